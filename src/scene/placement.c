#include "scene/placement.h"

static Affine world_to_parent(const NodeTree *tree, uint32_t slot) {
    if (tree->flags[slot] & NODE_FLOATING) return AFFINE_IDENTITY;
    Affine parent = tree_world_now(tree, tree->links[slot].parent);
    Affine inverse;
    affine_invert(&parent, &inverse);
    return inverse;
}

void placement_set_world_position(NodeTree *tree, uint32_t slot, DioVec3 position) {
    Affine to_parent = world_to_parent(tree, slot);
    tree_set_position(tree, slot, affine_point(&to_parent, position));
}

void placement_face(NodeTree *tree, uint32_t slot, DioVec3 forward) {
    placement_orient(tree, slot, forward, (DioVec3){0, 1, 0});
}

void placement_orient(NodeTree *tree, uint32_t slot, DioVec3 forward, DioVec3 up) {
    Affine to_parent = world_to_parent(tree, slot);
    tree_set_rotation(
        tree, slot,
        quat_looking_along(affine_vector(&to_parent, forward), affine_vector(&to_parent, up)));
}

void placement_turn(NodeTree *tree, uint32_t slot, float heading, float share) {
    Affine world = tree_world_now(tree, slot), to_parent = world_to_parent(tree, slot);
    DioVec3 front = affine_column(&world, 2), up = {0, 1, 0};
    float angle = share * remainderf(heading - atan2f(front.x, front.z), 2 * PI);
    if (!isfinite(angle)) return;
    DioQuat turn = dio_quat_from_axis_angle(vec3_normalize(affine_vector(&to_parent, up), up),
                                            affine_determinant(&to_parent) < 0 ? -angle : angle);
    tree_set_rotation(tree, slot,
                      quat_normalize(dio_quat_multiply(turn, tree->locals[slot].rotation)));
}
