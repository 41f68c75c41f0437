#include "import/settings/steps.h"

#include "asset/prefab_edits.h"
#include "core/error.h"

// Takes the last of each `width` floats from `minuend`.
static bool flip_last(const float **array, uint32_t count, size_t width, float minuend,
                      Arena *arena) {
    if (!*array) return true;
    float *flipped = ARENA_COPY(arena, *array, count * width, 0);
    if (!flipped) return false;
    for (size_t i = width - 1; i < count * width; i += width) flipped[i] = minuend - flipped[i];
    *array = flipped;
    return true;
}

bool settings_flip_v(Import *import, DioError *error) {
    Prefab *prefab = import->prefab;
    Arena *arena = &prefab->arena;
    Mesh *meshes = ARENA_COPY(arena, prefab->meshes, prefab->mesh_count, 0);
    if (!meshes) return error_no_memory(error);
    for (uint32_t i = 0; i < prefab->mesh_count; i++) {
        Mesh *mesh = &meshes[i];
        if (!import_spend(import, mesh->vertex_count, sizeof(float[8]))) {
            return settings_refuse(import, "flip_v", error);
        }
        // A tangent's sign says which way V runs.
        if (!flip_last(&mesh->uvs[0], mesh->vertex_count, 2, 1, arena) ||
            !flip_last(&mesh->uvs[1], mesh->vertex_count, 2, 1, arena) ||
            !flip_last(&mesh->tangents, mesh->vertex_count, 4, 0, arena)) {
            return error_no_memory(error);
        }
    }
    prefab->meshes = meshes;
    return true;
}
