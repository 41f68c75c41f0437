#include "import/settings/steps.h"

#include "asset/prefab_edits.h"

// Which items of an array are wanted, and then where each has gone.
typedef struct Renumbering {
    uint32_t *places;
    uint32_t count;
} Renumbering;

static void *keep_wanted(Renumbering wanted, const void *items, size_t size, uint32_t *count,
                         Arena *arena) {
    *count = 0;
    for (uint32_t i = 0; i < wanted.count; i++) {
        wanted.places[i] = wanted.places[i] ? (*count)++ : NO_INDEX;
    }
    char *kept = arena_alloc(arena, *count, size);
    for (size_t i = 0; kept && i < wanted.count; i++) {
        if (wanted.places[i] == NO_INDEX) continue;
        memcpy(kept + wanted.places[i] * size, (const char *)items + i * size, size);
    }
    return kept;
}

static Renumbering none_wanted(uint32_t count, Arena *scratch) {
    return (Renumbering){ARENA_NEW(scratch, uint32_t, count), count};
}

static bool drop_shapes(Prefab *prefab, Arena *scratch, Shape **shapes) {
    Renumbering wanted = none_wanted(prefab->shape_count, scratch);
    PrefabNode *nodes = ARENA_COPY(&prefab->arena, prefab->nodes, prefab->node_count, 0);
    if (!wanted.places || !nodes) return false;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        if (nodes[i].shape != NO_INDEX) wanted.places[nodes[i].shape] = true;
    }
    prefab->shapes = *shapes =
        keep_wanted(wanted, prefab->shapes, sizeof(Shape), &prefab->shape_count, &prefab->arena);
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        if (nodes[i].shape != NO_INDEX) nodes[i].shape = wanted.places[nodes[i].shape];
    }
    prefab->nodes = nodes;
    return *shapes != NULL;
}

static bool drop_parts(Prefab *prefab, Arena *scratch, Shape *shapes, Part **parts) {
    Renumbering wanted = none_wanted(prefab->part_count, scratch);
    if (!wanted.places) return false;
    for (uint32_t i = 0; i < prefab->shape_count; i++) {
        for (uint32_t p = 0; p < shapes[i].part_count; p++)
            wanted.places[shapes[i].parts[p]] = true;
    }
    prefab->parts = *parts =
        keep_wanted(wanted, prefab->parts, sizeof(Part), &prefab->part_count, &prefab->arena);
    for (uint32_t i = 0; i < prefab->shape_count; i++) {
        uint32_t *own = ARENA_NEW(&prefab->arena, uint32_t, shapes[i].part_count);
        if (!own) return false;
        for (uint32_t p = 0; p < shapes[i].part_count; p++)
            own[p] = wanted.places[shapes[i].parts[p]];
        shapes[i].parts = own;
    }
    return *parts != NULL;
}

bool prefab_drop_unshown(Prefab *prefab, Arena *scratch) {
    Shape *shapes = NULL;
    Part *parts = NULL;
    Renumbering meshes = none_wanted(prefab->mesh_count, scratch);
    Renumbering materials = none_wanted(prefab->material_count, scratch);
    if (!meshes.places || !materials.places || !drop_shapes(prefab, scratch, &shapes) ||
        !drop_parts(prefab, scratch, shapes, &parts)) {
        return false;
    }
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        meshes.places[parts[i].mesh] = materials.places[parts[i].material] = true;
    }
    Arena *arena = &prefab->arena;
    prefab->meshes = keep_wanted(meshes, prefab->meshes, sizeof(Mesh), &prefab->mesh_count, arena);
    prefab->materials =
        keep_wanted(materials, prefab->materials, sizeof(Material), &prefab->material_count, arena);
    for (uint32_t i = 0; i < prefab->part_count; i++) {
        parts[i] = (Part){meshes.places[parts[i].mesh], materials.places[parts[i].material]};
    }
    return prefab->meshes && prefab->materials;
}
