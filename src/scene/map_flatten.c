#include "scene/map_flatten.h"

#include "scene/appearance.h"

static void lift(Scene *scene, uint32_t slot, uint32_t root) {
    NodeTree *tree = &scene->tree;
    DioVec3 position = tree->locals[slot].position;
    DioColor tint = scene->details.items[slot].tint;
    float opacity = scene->details.items[slot].opacity;
    for (uint32_t at = tree->links[slot].parent; at != root; at = tree->links[at].parent) {
        const NodeDetails *above = &scene->details.items[at];
        position = vec3_add(position, tree->locals[at].position);
        tint = (DioColor){tint.r * above->tint.r, tint.g * above->tint.g, tint.b * above->tint.b,
                          tint.a * above->tint.a};
        opacity *= above->opacity;
        if (tree->flags[at] & NODE_HIDDEN) tree_set_hidden(tree, slot, true);
    }
    tree_set_parent(tree, slot, root);
    tree_set_position(tree, slot, position);
    appearance_set_tint(scene, slot, tint);
    appearance_set_opacity(scene, slot, opacity);
}

// So that a position means the same in the layer as among its objects, with which it is sorted.
static void move_to_origin(NodeTree *tree, uint32_t slot, uint32_t root) {
    DioVec3 position = {0};
    for (uint32_t at = tree->links[slot].parent; at != root; at = tree->links[at].parent)
        position = vec3_sub(position, tree->locals[at].position);
    tree_set_position(tree, slot, position);
}

void map_flatten(Scene *scene, PlacedMap *map) {
    NodeTree *tree = &scene->tree;
    uint32_t root = tree_slot(tree, map->root.node);
    for (uint32_t i = 0; i < map->data->layer_count; i++) {
        if (map->layers[i].layer->kind != DIO_MAP_LAYER_OBJECTS) continue;
        uint32_t layer = tree_slot(tree, map->layers[i].node);
        while (tree->links[layer].first_child != NO_INDEX)
            lift(scene, tree->links[layer].first_child, root);
        move_to_origin(tree, layer, root);
        tree_mark_upwards(tree, layer, NODE_HOLDS_FLAT);
    }
    map->is_flattened = true;
    map_note_as_authored(scene, map);
    scene->order.is_stale = true;
}

uint32_t map_host_of(const Scene *scene, uint32_t slot) {
    const NodeTree *tree = &scene->tree;
    const MapNode *node = map_node_at(scene, slot);
    if (!node || !node->object || !node->map->is_flattened) return NO_INDEX;
    uint32_t root = tree->links[slot].parent;
    if (map_node_at(scene, root) != &node->map->root) return NO_INDEX;
    // The game may have destroyed the layer, or moved it out of its map or under an object.
    uint32_t layer = tree_slot(tree, node->map->layers[node->object->layer].node), at = layer;
    while (map_node_at(scene, at) && map_node_at(scene, at)->layer) at = tree->links[at].parent;
    return at == root ? layer : NO_INDEX;
}
