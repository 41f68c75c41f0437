#include "import/settings/joiner.h"

#include "asset/prefab_edits.h"
#include "import/mesh_measure.h"
#include "import/settings/steps.h"

#include <stdlib.h>

enum { MOST_JOINED = INT32_MAX };

bool joiner_begin(Joiner *joiner, Import *import, const char *setting, size_t room,
                  DioError *error) {
    Prefab *prefab = import->prefab;
    if (room > MOST_JOINED || !import_spend(import, room, sizeof(Mesh) + sizeof(JoinItem))) {
        return settings_refuse(import, setting, error);
    }
    *joiner = (Joiner){import, setting,
                       ARENA_COPY(&prefab->arena, prefab->meshes, prefab->mesh_count, room),
                       ARENA_COPY(&prefab->arena, prefab->parts, prefab->part_count, room)};
    if (!joiner->meshes || !joiner->parts) return error_no_memory(error);
    prefab->meshes = joiner->meshes;
    prefab->parts = joiner->parts;
    return true;
}

uint32_t joiner_add_part(Joiner *joiner, const Mesh *mesh, uint32_t material) {
    Prefab *prefab = joiner->import->prefab;
    joiner->meshes[prefab->mesh_count] = *mesh;
    joiner->parts[prefab->part_count] = (Part){prefab->mesh_count++, material};
    return prefab->part_count++;
}

// A mesh without normals is shaded flat, so it cannot join one that has them.
static uint64_t gathering_of(const JoinItem *item) {
    const Mesh *mesh = item->piece.mesh;
    return (uint64_t)item->material << 8 |
           (item->piece.placement ? 0 : mesh->influence_stride << 1) | (mesh->normals != NULL);
}

static int compare_items(const void *first, const void *second) {
    const JoinItem *a = first, *b = second;
    if (gathering_of(a) != gathering_of(b)) return gathering_of(a) < gathering_of(b) ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

static bool join_run(Joiner *joiner, const JoinItem *items, uint32_t count, uint32_t *part,
                     DioError *error) {
    Import *import = joiner->import;
    MeshPiece *pieces = ARENA_NEW(&import->scratch, MeshPiece, count);
    if (!pieces) return error_no_memory(error);
    uint64_t size = 0;
    for (uint32_t i = 0; i < count; i++) {
        pieces[i] = items[i].piece;
        size += (uint64_t)pieces[i].mesh->vertex_count + pieces[i].mesh->index_count;
        if (size > MOST_JOINED ||
            !import_spend(import, pieces[i].mesh->index_count, sizeof(uint32_t)) ||
            !import_spend(import, pieces[i].mesh->vertex_count,
                          mesh_vertex_bytes(pieces[i].mesh))) {
            return settings_refuse(import, joiner->setting, error);
        }
    }
    Mesh mesh;
    if (!mesh_join(&mesh, pieces, count, &import->prefab->arena, import->simd)) {
        return error_no_memory(error);
    }
    *part = joiner_add_part(joiner, &mesh, items->material);
    return true;
}

bool joiner_join(Joiner *joiner, JoinItem *items, uint32_t count, uint32_t *parts,
                 uint32_t *part_count, DioError *error) {
    for (uint32_t i = 0; i < count; i++) items[i].order = i;
    qsort(items, count, sizeof *items, compare_items);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && gathering_of(&items[end]) == gathering_of(&items[first])) end++;
        if (!join_run(joiner, items + first, end - first, &parts[(*part_count)++], error))
            return false;
    }
    return true;
}
