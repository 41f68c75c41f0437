#include "scene/graft.h"

#include "scene/appearance.h"
#include "scene/lifetime.h"

Authored graft_describe(const Scene *scene, uint32_t slot) {
    const NodeTree *tree = &scene->tree;
    const NodeDetails *details = &scene->details.items[slot];
    return (Authored){tree->locals[slot], tree_node(tree, tree->links[slot].parent), details->tint,
                      details->opacity, (tree->flags[slot] & NODE_HIDDEN) != 0};
}

uint32_t graft_begin(Scene *scene, uint32_t root) {
    uint32_t fresh = scene_add_node(scene, WORLD_SLOT, &TRANSFORM_IDENTITY);
    if (fresh != NO_INDEX) scene->details.items[fresh].owner = scene->details.items[root].owner;
    return fresh;
}

// With NO_INDEX for `sibling`, it becomes the last child.
static void place_before(NodeTree *tree, uint32_t slot, uint32_t parent, uint32_t sibling) {
    tree_set_parent(tree, slot, parent);
    NodeLinks *links = tree->links;
    if (sibling == NO_INDEX) return;
    links[parent].last_child = links[slot].previous_sibling;
    links[links[parent].last_child].next_sibling = NO_INDEX;
    uint32_t before = links[sibling].previous_sibling;
    *(before == NO_INDEX ? &links[parent].first_child : &links[before].next_sibling) = slot;
    links[slot].previous_sibling = before;
    links[slot].next_sibling = sibling;
    links[sibling].previous_sibling = slot;
}

static bool colors_are_equal(DioColor a, DioColor b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

static void take_values(Scene *scene, uint32_t slot, const Authored *before, Authored after) {
    NodeTree *tree = &scene->tree;
    Authored now = graft_describe(scene, slot);
    if (vec3_equal(now.local.position, before->local.position))
        tree_set_position(tree, slot, after.local.position);
    if (quat_equal(now.local.rotation, before->local.rotation))
        tree_set_rotation(tree, slot, after.local.rotation);
    if (vec3_equal(now.local.scale, before->local.scale))
        tree_set_scale(tree, slot, after.local.scale);
    if (colors_are_equal(now.tint, before->tint)) appearance_set_tint(scene, slot, after.tint);
    if (now.opacity == before->opacity) appearance_set_opacity(scene, slot, after.opacity);
    if (now.is_hidden == before->is_hidden) tree_set_hidden(tree, slot, after.is_hidden);
}

static void take_place(NodeTree *tree, uint32_t old, uint32_t fresh, const Authored *before) {
    uint32_t parent = tree->links[old].parent, next_parent = tree->links[fresh].parent;
    if (parent != tree_slot(tree, before->parent)) return;
    // The game may have put the new parent under it.
    if (next_parent == parent || !tree_is_within(tree, next_parent, old))
        place_before(tree, old, next_parent, fresh);
}

void graft_node(Scene *scene, uint32_t old, uint32_t fresh, const Authored *before) {
    NodeTree *tree = &scene->tree;
    NodeDetails *details = scene->details.items;
    if (!details[old].own_name) details[old].name = details[fresh].name;
    tree_mark_upwards(tree, old, tree->flags[fresh] & NODE_HOLDS_FLAT);
    scene->order.is_stale |= (tree->flags[old] & NODE_HOLDS_FLAT) != 0;
    if (before) {
        take_values(scene, old, before, graft_describe(scene, fresh));
        take_place(tree, old, fresh, before);
    }
    // The old children follow one by one, which leaves the game's own last.
    uint32_t first_old = tree->links[old].first_child;
    while (tree->links[fresh].first_child != NO_INDEX)
        place_before(tree, tree->links[fresh].first_child, old, first_old);
    scene_destroy_node(scene, fresh);
}

static void lift(NodeTree *tree, uint32_t slot, uint32_t parent) {
    Affine above = affine_from_transform(&tree->locals[parent]);
    Affine own = affine_from_transform(&tree->locals[slot]), both = affine_multiply(&above, &own);
    tree_set_parent(tree, slot, tree->links[parent].parent);
    if (tree->flags[slot] & NODE_FLOATING) return;
    affine_decompose(&both, &tree->locals[slot]);
    tree_snap(tree, slot);
}

void graft_prune(Scene *scene, DioNode old, bool takes_children) {
    NodeTree *tree = &scene->tree;
    uint32_t slot = tree_slot(tree, old);
    if (slot == NO_INDEX) return;
    while (!takes_children && tree->links[slot].first_child != NO_INDEX)
        lift(tree, tree->links[slot].first_child, slot);
    lifetime_destroy_sparing_persistent(scene, slot);
}
