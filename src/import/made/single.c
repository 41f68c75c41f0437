#include "import/made/single.h"

#include "import/mesh_tangents.h"

typedef struct Single {
    PrefabNode node;
    Shape shape;
    uint32_t shape_parts[1];
    Part part;
    Mesh mesh;
    Material material;
} Single;

bool single_prepare(Prefab *prefab) {
    void *empty = arena_alloc(&prefab->arena, 0, 1);
    // Readers add a count of 0 to these, which C does not allow with NULL.
    prefab->parts = empty;
    prefab->meshes = empty;
    prefab->materials = empty;
    prefab->skins = empty;
    prefab->clips = empty;
    prefab->lights = empty;
    prefab->cameras = empty;
    return empty != NULL;
}

Prefab *single_create(const char *name) {
    Prefab *prefab = prefab_create(name);
    if (!prefab || !single_prepare(prefab)) {
        prefab_destroy(prefab);
        return NULL;
    }
    prefab->name = prefab->path; // it is no file's, so a dot starts no ending
    return prefab;
}

bool single_fill(Prefab *prefab, const Mesh *mesh, const Material *material) {
    Single *single = ARENA_NEW(&prefab->arena, Single, 1);
    if (!single) return false;
    single->node = (PrefabNode){.name = prefab->name,
                                .rest = TRANSFORM_IDENTITY,
                                .parent = NO_INDEX,
                                .subtree_end = 1,
                                .light = NO_INDEX,
                                .camera = NO_INDEX,
                                .skin = NO_INDEX};
    single->shape = (Shape){.name = prefab->name, .parts = single->shape_parts, .part_count = 1};
    single->shape.target_count = mesh->target_count;
    if (mesh->target_count > 0) {
        single->node.weights = ARENA_NEW(&prefab->arena, float, mesh->target_count);
        if (!single->node.weights) return false;
    }
    single->mesh = *mesh;
    single->material = *material;
    prefab->nodes = &single->node;
    prefab->shapes = &single->shape;
    prefab->parts = &single->part;
    prefab->meshes = &single->mesh;
    prefab->materials = &single->material;
    prefab->node_count = prefab->shape_count = prefab->part_count = 1;
    prefab->mesh_count = prefab->material_count = 1;
    if (mesh->tangents || material->maps[MAP_NORMAL].texture == NO_INDEX) return true;
    TangentUvs uvs = tangent_uvs_of(&material->maps[MAP_NORMAL]);
    return mesh_generate_tangents(&single->mesh, &uvs, &prefab->arena);
}
