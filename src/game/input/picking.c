#include "game/input/picking.h"

#include "anim/reach.h"
#include "game/app.h"
#include "scene/copies.h"

// Of a triangle's size, so that rounding opens no crack between neighbours.
#define EDGE_SLACK 1e-5f

// Distances along it stay those of the world, since its direction is not normalised.
static bool ray_in_space(DioRay ray, const Affine *world, DioRay *local) {
    Affine inverse;
    if (!affine_invert(world, &inverse)) return false;
    *local = (DioRay){affine_vector(&inverse, vec3_sub(ray.origin, affine_column(world, 3))),
                      affine_vector(&inverse, ray.direction)};
    return true;
}

// 0 from inside, like the next.
static float distance_to_box(DioRay ray, DioVec3 center, DioVec3 half_size) {
    float from[3], along[3], half[3], enters = 0, leaves = INFINITY;
    vec3_store(from, vec3_sub(ray.origin, center));
    vec3_store(along, ray.direction);
    vec3_store(half, half_size);
    for (int axis = 0; axis < 3; axis++) {
        if (along[axis] == 0) {
            if (fabsf(from[axis]) > half[axis]) return INFINITY;
            continue;
        }
        float a = (-half[axis] - from[axis]) / along[axis];
        float b = (half[axis] - from[axis]) / along[axis];
        enters = float_max(float_min(a, b), enters);
        leaves = float_min(float_max(a, b), leaves);
    }
    return enters <= leaves ? enters : INFINITY;
}

// By the nearest approach, which stays exact for a small sphere far away.
static float distance_to_sphere(DioRay ray, DioVec3 center, float radius) {
    DioVec3 to_center = vec3_sub(center, ray.origin);
    float speed_squared = vec3_dot(ray.direction, ray.direction);
    float nearest = vec3_dot(to_center, ray.direction) / speed_squared;
    DioVec3 miss = vec3_sub(to_center, vec3_scale(ray.direction, nearest));
    float spare = radius * radius - vec3_dot(miss, miss);
    if (!(spare >= 0)) return INFINITY;
    float half_chord = sqrtf(spare / speed_squared);
    return nearest + half_chord >= 0 ? float_max(nearest - half_chord, 0) : INFINITY;
}

// Möller and Trumbore's test, from either side. An edge-on triangle gives NaN or infinity, and
// fails.
static inline float distance_to_triangle(DioRay ray, const DioVec3 corners[3]) {
    DioVec3 first = vec3_sub(corners[1], corners[0]), second = vec3_sub(corners[2], corners[0]);
    DioVec3 across = vec3_cross(ray.direction, second), from = vec3_sub(ray.origin, corners[0]);
    float scale = 1 / vec3_dot(first, across);
    float u = vec3_dot(from, across) * scale;
    if (!(u >= -EDGE_SLACK && u <= 1 + EDGE_SLACK)) return INFINITY;
    DioVec3 upright = vec3_cross(from, first);
    float v = vec3_dot(ray.direction, upright) * scale;
    float distance = vec3_dot(second, upright) * scale;
    return v >= -EDGE_SLACK && u + v <= 1 + EDGE_SLACK && distance >= 0 ? distance : INFINITY;
}

// A mesh that is scaled flat still shows, but has no space to bring the ray into.
static float distance_to_triangles(DioRay ray, const Mesh *mesh, const float *positions,
                                   const Affine *world) {
    bool is_flat = !ray_in_space(ray, world, &ray);
    float nearest = INFINITY;
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        DioVec3 corners[3];
        for (size_t i = 0; i < 3; i++) {
            corners[i] = vec3_load(positions + (size_t)mesh_index(mesh, first + i) * 3);
            if (is_flat) corners[i] = affine_point(world, corners[i]);
        }
        nearest = float_min(distance_to_triangle(ray, corners), nearest);
    }
    return nearest;
}

static bool is_shown(const NodeTree *tree, uint32_t slot, uint32_t cull_mask) {
    int8_t layer = LAYER_INHERITED;
    for (; slot != NO_INDEX; slot = tree->links[slot].parent) {
        if (tree->flags[slot] & NODE_HIDDEN) return false;
        if (layer == LAYER_INHERITED) layer = tree->layers[slot];
    }
    return (cull_mask >> (layer == LAYER_INHERITED ? 0 : layer) & 1) != 0;
}

// The lesser of `nearest` and its distance. Only a mesh whose box is hit is deformed.
static float nearer_part(Picker *picker, Scene *scene, const MeshNode *mesh_node, const Mesh *mesh,
                         DioRay ray, float nearest) {
    const Pose *pose = &mesh_node->model->pose;
    const PrefabNode *node = &mesh_node->model->revision->prefab->nodes[mesh_node->prefab_node];
    bool skinned = node->skin != NO_INDEX && mesh->influence_stride > 0;
    if ((skinned || mesh->target_count > 0) && !picker->posed) {
        scene_settle(scene, 1);
        picker->posed = true;
    }
    const float *weights = pose_weights_of(pose, mesh_node->prefab_node);
    DioBounds box = skinned   ? pose_skin_bounds(pose, node->skin, mesh, weights)
                    : weights ? bounds_grown(mesh->bounds, reach_of_morphs(mesh, weights))
                              : mesh->bounds;
    Copies copies =
        copies_now(scene, mesh_node,
                   skinned ? model_anchor_slot(scene, mesh_node, node->skin) : mesh_node->slot);
    Deformed deformed = {0};
    for (uint64_t copy = 0; copy < copies.count; copy++) {
        Affine world = copies_placement(&copies, copy);
        if (!(distance_to_box(ray, affine_point(&world, bounds_center(box)),
                              affine_half_size(&world, bounds_half_size(box))) < nearest)) {
            continue;
        }
        if (!deformed.positions && !deformer_run(&picker->deformer, pose, mesh_node->prefab_node,
                                                 mesh, false, &deformed)) {
            picker->failed = true;
            break;
        }
        nearest = float_min(distance_to_triangles(ray, mesh, deformed.positions, &world), nearest);
    }
    return nearest;
}

static float distance_to_meshes(Picker *picker, Scene *scene, uint32_t root, const Sight *sight) {
    float nearest = INFINITY;
    picker->deformer.jobs = scene->jobs;
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        uint32_t index = scene->details.items[slot].mesh;
        if (index == NO_INDEX || !is_shown(&scene->tree, slot, sight->cull_mask)) continue;
        const MeshNode *mesh_node = &scene->meshes.items[index];
        const Prefab *prefab = mesh_node->model->revision->prefab;
        const Shape *shape = &prefab->shapes[prefab->nodes[mesh_node->prefab_node].shape];
        for (uint32_t i = 0; i < shape->part_count; i++) {
            const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[i]].mesh];
            float distance = nearer_part(picker, scene, mesh_node, mesh, sight->ray, nearest);
            if (distance < nearest) picker->nearest_mesh = slot;
            nearest = distance;
        }
    }
    return nearest;
}

DioNode dio_node_pick(DioApp *app, DioNode root, DioRay ray, DioVec3 *point) {
    uint32_t slot = app_slot(app, root);
    if (slot == NO_INDEX) return (DioNode){0};
    Picker picker = {0};
    float distance =
        distance_to_meshes(&picker, &app->scene, slot, &(Sight){ray, .cull_mask = UINT32_MAX});
    deformer_release(&picker.deformer);
    if (picker.failed) log_write(&app->assets->log, DIO_LOG_ERROR, "%s: out of memory", __func__);
    if (picker.failed || !(distance < INFINITY)) return (DioNode){0};
    if (point) *point = vec3_add(ray.origin, vec3_scale(ray.direction, distance));
    return tree_node(&app->scene.tree, picker.nearest_mesh);
}

static float distance_to_billboards(const Scene *scene, uint32_t root, const Sight *sight) {
    float nearest = INFINITY;
    if (!billboards_exist(scene) || !(scene->tree.flags[root] & NODE_HOLDS_FLAT)) return nearest;
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        float distance =
            billboard_distance(scene, slot, &sight->axes, sight->ray.origin, sight->ray.direction);
        if (distance < nearest && is_shown(&scene->tree, slot, sight->cull_mask))
            nearest = distance;
    }
    return nearest;
}

static float distance_to_solid(const NodeTree *tree, uint32_t slot, const RegionShape *shape,
                               const Sight *sight) {
    Affine world = tree_world_now(tree, slot);
    DioRay ray;
    if (!is_shown(tree, slot, sight->cull_mask) || !ray_in_space(sight->ray, &world, &ray)) {
        return INFINITY;
    }
    return shape->kind == DIO_REGION_BOX ? distance_to_box(ray, shape->center, shape->half_size)
                                         : distance_to_sphere(ray, shape->center, shape->radius);
}

float pick_distance(Picker *picker, Scene *scene, uint32_t slot, const RegionShape *shape,
                    const Sight *sight) {
    if (tree_inherits(&scene->tree, slot, NODE_FLOATING)) return INFINITY;
    float distance = shape->kind == DIO_REGION_DRAWN
                         ? float_min(distance_to_meshes(picker, scene, slot, sight),
                                     distance_to_billboards(scene, slot, sight))
                         : distance_to_solid(&scene->tree, slot, shape, sight);
    return distance <= sight->length ? distance : INFINITY;
}

static bool holds_point(const Scene *scene, uint32_t slot, const RegionShape *shape,
                        DioVec2 point) {
    Affine world = tree_world_now(&scene->tree, slot), inverse;
    if (!affine_invert_2d(&world, &inverse)) return false;
    DioVec2 local = affine_point_2d(&inverse, point);
    if (shape->kind == DIO_REGION_DRAWN)
        return rect_contains(flat_at(scene, slot, NULL)->rect, local);
    DioVec2 from_center = vec2_sub(local, (DioVec2){shape->center.x, shape->center.y});
    if (shape->kind == DIO_REGION_SPHERE) return vec2_length(from_center) <= shape->radius;
    return fabsf(from_center.x) <= shape->half_size.x && fabsf(from_center.y) <= shape->half_size.y;
}

// Its box says little once it is posed or turned, so it goes by its triangles.
static bool model_holds_point(Picker *picker, Scene *scene, uint32_t root, const Shot *shot,
                              DioVec2 point) {
    Affine world = tree_world_now(&scene->tree, root);
    DioRect rect = flat_at(scene, root, NULL)->rect;
    float depth = 100 * affine_largest_scale(&world) *
                  (fabsf(rect.x) + fabsf(rect.y) + rect.width + rect.height);
    Sight sight = {{{point.x, point.y, world.m[2][3] - depth}, {0, 0, 1}},
                   .cull_mask = shot->options.cull_mask};
    return distance_to_meshes(picker, scene, root, &sight) < INFINITY;
}

bool pick_2d(Picker *picker, Scene *scene, uint32_t root, const RegionShape *shape,
             const Shot *shot, bool floating, DioVec2 screen, DioVec2 *point) {
    bool is_drawn = shape->kind == DIO_REGION_DRAWN;
    if (is_drawn && !(scene->tree.flags[root] & NODE_HOLDS_FLAT)) return false;
    for (uint32_t slot = root; slot != NO_INDEX;
         slot = is_drawn ? tree_next(&scene->tree, slot, root) : NO_INDEX) {
        const Flat *flat = flat_at(scene, slot, NULL);
        if ((is_drawn && !flat) || billboard_of(scene, flat)) continue;
        Space space = order_space_of(scene, slot);
        if ((space.anchor != DIO_ANCHOR_NONE) != floating ||
            (floating && space.camera != shot->camera))
            continue;
        Lens2d lens = shot_lens(scene, shot, &space);
        *point =
            lens_to_world(&lens, vec2_sub(screen, (DioVec2){shot->viewport.x, shot->viewport.y}));
        bool holds = is_drawn && flat->form == FORM_MODEL
                         ? model_holds_point(picker, scene, slot, shot, *point)
                         : holds_point(scene, slot, shape, *point);
        if (holds && is_shown(&scene->tree, slot, shot->options.cull_mask)) return true;
    }
    return false;
}
