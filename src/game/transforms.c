// The public functions on where nodes are.
#include "game/app.h"

#include "scene/bounds.h"
#include "scene/placement.h"

static Transform local_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? TRANSFORM_IDENTITY : app->scene.tree.locals[slot];
}

DioVec3 dio_node_position(const DioApp *app, DioNode node) { return local_of(app, node).position; }

DioQuat dio_node_rotation(const DioApp *app, DioNode node) { return local_of(app, node).rotation; }

DioVec3 dio_node_scale(const DioApp *app, DioNode node) { return local_of(app, node).scale; }

static __attribute__((noinline)) void move(DioApp *app, DioNode node, DioVec3 position,
                                           const char *function) {
    uint32_t slot = app_slot_to_change(app, node, vec3_is_moderate(position), function);
    if (slot != NO_INDEX) tree_set_position(&app->scene.tree, slot, position);
}

// Games move thousands of nodes in every step, and those need no more than a few stores.
#define SHORTCUT_BOUND (LARGEST_MAGNITUDE * LARGEST_MAGNITUDE / 2) // of a square; move() is exact
static inline bool is_shifting(const DioApp *app, DioNode node) {
    return app && handle_matches(&app->scene.tree.handles, node.id) &&
           tree_is_shifting(&app->scene.tree, (uint32_t)node.id);
}

void dio_node_set_position(DioApp *app, DioNode node, DioVec3 position) {
    if (is_shifting(app, node) && vec3_dot(position, position) < SHORTCUT_BOUND) {
        *tree_position_to_shift(&app->scene.tree, (uint32_t)node.id) = position;
    } else {
        move(app, node, position, __func__);
    }
}

DioVec2 dio_node_world_position_2d(const DioApp *app, DioNode node) {
    DioVec3 position = dio_node_world_position(app, node);
    return (DioVec2){position.x, position.y};
}

DioVec2 dio_node_scale_2d(const DioApp *app, DioNode node) {
    DioVec3 scale = dio_node_scale(app, node);
    return (DioVec2){scale.x, scale.y};
}

DioVec2 dio_node_position_2d(const DioApp *app, DioNode node) {
    DioVec3 position = dio_node_position(app, node);
    return (DioVec2){position.x, position.y};
}

// A DioVec2 that the compiler leaves in the register that it came in.
typedef float Float2 __attribute__((vector_size(8)));

static __attribute__((noinline)) void move_2d(DioApp *app, DioNode node, Float2 position) {
    DioVec3 whole = {position[0], position[1], dio_node_position(app, node).z};
    move(app, node, whole, "dio_node_set_position_2d");
}

void dio_node_set_position_2d(DioApp *app, DioNode node, DioVec2 position) {
    Float2 both;
    memcpy(&both, &position, sizeof both);
    // A number near the bound overflows here, and only finite numbers leave no bit set when they
    // are taken from themselves.
    Float2 raised = both * 0x1p89f;
    // NOLINTNEXTLINE(misc-redundant-expression)
    if (is_shifting(app, node) && (uint64_t)(raised - raised) == 0) {
        memcpy(tree_position_to_shift(&app->scene.tree, (uint32_t)node.id), &both, sizeof both);
    } else {
        move_2d(app, node, both);
    }
}

float dio_node_angle(const DioApp *app, DioNode node) {
    DioVec3 right = dio_quat_rotate(dio_node_rotation(app, node), (DioVec3){1, 0, 0});
    return atan2f(right.y, right.x);
}

void dio_node_set_angle(DioApp *app, DioNode node, float angle) {
    uint32_t slot = app_slot_to_change(app, node, isfinite(angle), __func__);
    DioQuat rotation = {0, 0, sinf(angle / 2), cosf(angle / 2)};
    if (slot != NO_INDEX) tree_set_rotation(&app->scene.tree, slot, rotation);
}

void dio_node_set_scale_2d(DioApp *app, DioNode node, DioVec2 scale) {
    uint32_t slot = app_slot_to_change(app, node, vec2_is_moderate(scale), __func__);
    if (slot == NO_INDEX) return;
    NodeTree *tree = &app->scene.tree;
    tree_set_scale(tree, slot, (DioVec3){scale.x, scale.y, tree->locals[slot].scale.z});
}

void dio_node_set_rotation(DioApp *app, DioNode node, DioQuat rotation) {
    uint32_t slot = app_slot_to_change(app, node, isnormal(quat_dot(rotation, rotation)), __func__);
    if (slot != NO_INDEX) tree_set_rotation(&app->scene.tree, slot, quat_normalize(rotation));
}

void dio_node_rotate(DioApp *app, DioNode node, DioVec3 axis, float angle) {
    bool sound = isnormal(vec3_length(axis)) && isfinite(angle);
    uint32_t slot = app_slot_to_change(app, node, sound, __func__);
    if (slot == NO_INDEX) return;
    NodeTree *tree = &app->scene.tree;
    DioQuat turn = dio_quat_from_axis_angle(axis, angle);
    tree_set_rotation(tree, slot,
                      quat_normalize(dio_quat_multiply(tree->locals[slot].rotation, turn)));
}

void dio_node_set_scale(DioApp *app, DioNode node, DioVec3 scale) {
    uint32_t slot = app_slot_to_change(app, node, vec3_is_moderate(scale), __func__);
    if (slot != NO_INDEX) tree_set_scale(&app->scene.tree, slot, scale);
}

void dio_node_look_at(DioApp *app, DioNode node, DioVec3 target) {
    uint32_t slot = app_slot_to_change(app, node, vec3_is_moderate(target), __func__);
    if (slot == NO_INDEX) return;
    DioVec3 forward = vec3_sub(target, dio_node_world_position(app, node));
    if (vec3_dot(forward, forward) > 0) placement_face(&app->scene.tree, slot, forward);
}

void dio_node_turn_towards(DioApp *app, DioNode node, DioVec3 direction, float rate,
                           float seconds) {
    bool sound = vec3_is_moderate(direction) && rate >= 0 && seconds >= 0 && isfinite(seconds);
    uint32_t slot = app_slot_to_change(app, node, sound, __func__);
    if (slot == NO_INDEX || (direction.x == 0 && direction.z == 0)) return;
    float share = isinf(rate) ? 1 : -expm1f(-rate * seconds);
    placement_turn(&app->scene.tree, slot, atan2f(direction.x, direction.z), share);
}

void dio_node_snap(DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    if (slot != NO_INDEX) tree_snap(&app->scene.tree, slot);
}

static Affine world_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot == NO_INDEX ? AFFINE_IDENTITY : tree_world_now(&app->scene.tree, slot);
}

DioMat4 dio_node_world_matrix(const DioApp *app, DioNode node) {
    Affine world = world_of(app, node);
    return affine_to_mat4(&world);
}

DioVec3 dio_node_world_position(const DioApp *app, DioNode node) {
    Affine world = world_of(app, node);
    return affine_column(&world, 3);
}

bool dio_node_bounds(DioApp *app, DioNode node, DioBounds *bounds) {
    if (!bounds) return false;
    *bounds = (DioBounds){0};
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return false;
    DioBounds found;
    if (!scene_bounds(&app->scene, slot, &found)) {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: out of memory", __func__);
        return false;
    }
    if (bounds_is_empty(found)) return false;
    *bounds = found;
    return true;
}
