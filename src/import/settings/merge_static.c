#include "import/settings/steps.h"

#include "asset/prefab_edits.h"
#include "import/settings/joiner.h"

Affine *rest_matrices_make(const Prefab *prefab, Arena *arena) {
    Affine *matrices = ARENA_NEW(arena, Affine, prefab->node_count);
    for (uint32_t i = 0; matrices && i < prefab->node_count; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        Affine local = affine_from_transform(&node->rest);
        matrices[i] =
            node->parent == NO_INDEX ? local : affine_multiply(&matrices[node->parent], &local);
    }
    return matrices;
}

// Custom properties mark what the game looks for, so such a node keeps its own meshes.
bool *static_nodes_find(const Prefab *prefab, Arena *arena) {
    bool *is_loose = ARENA_NEW(arena, bool, prefab->node_count);
    bool *is_static = ARENA_NEW(arena, bool, prefab->node_count);
    if (!is_loose || !is_static) return NULL;
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        const Clip *clip = &prefab->clips[i];
        for (uint32_t c = 0; c < clip->channel_count; c++) {
            if (clip->channels[c].path != PATH_WEIGHTS) is_loose[clip->channels[c].node] = true;
        }
    }
    for (uint32_t i = 0; i < prefab->skin_count; i++) {
        const Skin *skin = &prefab->skins[i];
        for (uint32_t j = 0; j < skin->joint_count; j++) is_loose[skin->joints[j]] = true;
    }
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        if (node->extras || (node->parent != NO_INDEX && is_loose[node->parent]))
            is_loose[i] = true;
        if (is_loose[i] || node->shape == NO_INDEX) continue;
        const Shape *shape = &prefab->shapes[node->shape];
        is_static[i] = node->skin == NO_INDEX && node->instance_count == 0 &&
                       shape->target_count == 0 && !shape->extras;
    }
    return is_static;
}

static bool is_finite(const Mesh *mesh) {
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        if (!vec3_is_finite(vec3_load(mesh->positions + i * 3))) return false;
    }
    return true;
}

// The nodes stay, empty, for the game to find.
static void take_shapes(const Prefab *prefab, const bool *is_static, const Affine *matrices,
                        PrefabNode *nodes, JoinItem *items) {
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        if (!is_static[i]) continue;
        const Shape *shape = &prefab->shapes[nodes[i].shape];
        for (uint32_t p = 0; p < shape->part_count; p++) {
            Part part = prefab->parts[shape->parts[p]];
            *items++ = (JoinItem){.piece = {&prefab->meshes[part.mesh], &matrices[i], NULL},
                                  .material = part.material};
        }
        nodes[i].shape = NO_INDEX;
    }
}

bool settings_merge_static(Import *import, DioError *error) {
    Prefab *prefab = import->prefab;
    const bool *is_static = static_nodes_find(prefab, &import->scratch);
    const Affine *matrices = rest_matrices_make(prefab, &import->scratch);
    if (!is_static || !matrices) return error_no_memory(error);
    size_t count = 0;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        if (is_static[i]) count += prefab->shapes[prefab->nodes[i].shape].part_count;
    }
    if (count == 0) return true;
    Joiner joiner;
    if (!joiner_begin(&joiner, import, "merge_static", count, error)) return false;
    JoinItem *items = ARENA_NEW(&import->scratch, JoinItem, count);
    uint32_t *parts = ARENA_NEW(&prefab->arena, uint32_t, count);
    PrefabNode *nodes = ARENA_COPY(&prefab->arena, prefab->nodes, prefab->node_count, 1);
    Shape *shapes = ARENA_COPY(&prefab->arena, prefab->shapes, prefab->shape_count, 1);
    if (!items || !parts || !nodes || !shapes) return error_no_memory(error);
    take_shapes(prefab, is_static, matrices, nodes, items);

    Shape *merged = &shapes[prefab->shape_count];
    *merged = (Shape){.name = "Static", .parts = parts};
    if (!joiner_join(&joiner, items, (uint32_t)count, parts, &merged->part_count, error))
        return false;
    for (uint32_t i = 0; i < merged->part_count; i++) {
        if (is_finite(&prefab->meshes[prefab->parts[parts[i]].mesh])) continue;
        return error_set(error, DIO_ERROR_LIMIT, "%s",
                         "its nodes' scales are too large for merge_static; turn that off");
    }
    nodes[prefab->node_count] = prefab_empty_node("Static", prefab->node_count + 1);
    nodes[prefab->node_count++].shape = prefab->shape_count++;
    prefab->nodes = nodes;
    prefab->shapes = shapes;
    return prefab_drop_unshown(prefab, &import->scratch) || error_no_memory(error);
}
