#include "scene/billboard.h"

static const DioVec3 x_axis = {1, 0, 0}, y_axis = {0, 1, 0};

BillboardAxes billboard_axes(const Affine *camera) {
    DioVec3 backward = vec3_normalize(affine_column(camera, 2), (DioVec3){0, 0, 1});
    DioQuat facing = quat_looking_along(vec3_scale(backward, -1), affine_column(camera, 1));
    DioVec3 right = dio_quat_rotate(facing, x_axis), level = vec3_cross(y_axis, backward);
    bool is_vertical = vec3_length(level) < 1e-3f;
    return (BillboardAxes){right, dio_quat_rotate(facing, y_axis),
                           is_vertical ? right : vec3_normalize(level, right)};
}

bool billboards_are_in_world(const Scene *scene) {
    for (uint32_t i = 0; billboards_exist(scene) && i < scene->flats.count; i++) {
        if (billboard_of(scene, &scene->flats.items[i])) return true;
    }
    return false;
}

// One that turns keeps the scale of its world matrix, and of its rotation only its own roll: how
// its X and Y lie against its parent's Y. Reading that from the matrices keeps it smooth.
static BillboardPlane plane_of(const Sprite *sprite, const Affine *world, const Affine *parent,
                               const BillboardAxes *axes) {
    DioVec3 origin = affine_column(world, 3);
    DioVec3 x = affine_column(world, 0), y = affine_column(world, 1);
    float pixel = 1 / sprite->billboard.pixels_per_meter;
    if (sprite->billboard.mode == DIO_BILLBOARD_FIXED)
        return (BillboardPlane){origin, vec3_scale(x, pixel), vec3_scale(y, -pixel)};
    float width = vec3_length(x) * (affine_determinant(world) < 0 ? -1.0f : 1.0f);
    float height = vec3_length(y);
    DioVec3 parent_up = affine_column(parent, 1);
    DioVec2 roll = {vec3_dot(y, parent_up) / height, vec3_dot(x, parent_up) / width};
    float length = vec2_length(roll);
    roll = length > 1e-3f * vec3_length(parent_up) ? vec2_scale(roll, 1 / length) : (DioVec2){1, 0};

    bool is_upright = sprite->billboard.mode == DIO_BILLBOARD_UPRIGHT;
    DioVec3 right = is_upright ? axes->level_right : axes->right;
    DioVec3 up = is_upright ? y_axis : axes->up;
    return (BillboardPlane){
        origin,
        vec3_scale(vec3_add(vec3_scale(right, roll.x), vec3_scale(up, roll.y)), width * pixel),
        vec3_scale(vec3_sub(vec3_scale(right, roll.y), vec3_scale(up, roll.x)), height * pixel)};
}

BillboardPlane billboard_plane_drawn(const Scene *scene, const Sprite *sprite,
                                     const BillboardAxes *axes) {
    const NodeTree *tree = &scene->tree;
    uint32_t parent = tree->links[sprite->slot].parent;
    return plane_of(sprite, &tree->worlds[sprite->slot], &tree->worlds[parent], axes);
}

BillboardPlane billboard_plane_now(const Scene *scene, const Sprite *sprite,
                                   const BillboardAxes *axes) {
    const NodeTree *tree = &scene->tree;
    Affine world = tree_world_now(tree, sprite->slot);
    Affine parent = tree_world_now(tree, tree->links[sprite->slot].parent);
    return plane_of(sprite, &world, &parent, axes);
}

float billboard_distance(const Scene *scene, uint32_t slot, const BillboardAxes *axes,
                         DioVec3 origin, DioVec3 direction) {
    const Flat *flat = flat_at(scene, slot, NULL);
    const Sprite *sprite = billboard_of(scene, flat);
    if (!sprite) return INFINITY;
    BillboardPlane plane = billboard_plane_now(scene, sprite, axes);
    DioVec3 normal = vec3_cross(plane.across, plane.down), from = vec3_sub(origin, plane.origin);
    float distance = -vec3_dot(from, normal) / vec3_dot(direction, normal);
    DioVec3 hit = vec3_add(from, vec3_scale(direction, distance));
    DioVec2 pixel = vec2_scale((DioVec2){vec3_dot(vec3_cross(hit, plane.down), normal),
                                         vec3_dot(vec3_cross(plane.across, hit), normal)},
                               1 / vec3_dot(normal, normal));
    return distance >= 0 && rect_contains(flat->rect, pixel) ? distance : INFINITY;
}

bool billboard_corners(const Scene *scene, uint32_t slot, DioVec3 corners[8]) {
    const Flat *flat = flat_at(scene, slot, NULL);
    const Sprite *sprite = billboard_of(scene, flat);
    if (!sprite) return false;
    BillboardPlane plane =
        billboard_plane_now(scene, sprite, &(BillboardAxes){x_axis, y_axis, x_axis});
    DioRect rect = flat->rect;
    DioBounds box = BOUNDS_EMPTY;
    for (int i = 0; i < 4; i++) {
        DioVec3 at = billboard_offset(&plane, (DioVec2){rect.x + (i & 1 ? rect.width : 0),
                                                        rect.y + (i & 2 ? rect.height : 0)});
        DioVec3 opposite = at;
        if (sprite->billboard.mode == DIO_BILLBOARD_UPRIGHT) {
            at.z = at.x;
            opposite = (DioVec3){-at.x, at.y, -at.x};
        } else if (sprite->billboard.mode == DIO_BILLBOARD_CAMERA) {
            at.x = at.y = at.z = vec3_length(at);
            opposite = vec3_scale(at, -1);
        }
        box = bounds_with_point(bounds_with_point(box, at), opposite);
    }
    for (int i = 0; i < 8; i++) {
        corners[i] = vec3_add(plane.origin, (DioVec3){i & 1 ? box.max.x : box.min.x,
                                                      i & 2 ? box.max.y : box.min.y,
                                                      i & 4 ? box.max.z : box.min.z});
    }
    return true;
}
