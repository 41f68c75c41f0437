// A mesh, a clip or a material that is loaded by itself, as a model.
#include "import/cooked/cooked.h"

#include "import/cooked/binary.h"
#include "import/cooked/materials.h"
#include "import/made/arrays.h"
#include "import/made/single.h"
#include "import/made/solids.h"

enum { BALL_SEGMENTS = 48 };

static bool begin(Import *import, DioError *error) {
    import->prefab->id = cooked_id(import->source->bytes);
    return single_prepare(import->prefab) || error_no_memory(error);
}

bool cooked_read_lone_mesh(Import *import, DioError *error) {
    Mesh mesh;
    Material material = cooked_material_default();
    import->source->kept = true;
    return begin(import, error) && cooked_read_mesh(import, import->source->bytes, &mesh, error) &&
           (single_fill(import->prefab, &mesh, &material) || error_no_memory(error));
}

// Morph weights belong to a shape, so their node gets one that has no parts.
static bool add_shapes(Prefab *prefab, const CookedClip *read) {
    Shape *shapes = ARENA_NEW(&prefab->arena, Shape, read->node_count);
    if (!shapes) return false;
    prefab->shapes = shapes;
    for (uint32_t i = 0; i < read->clip.channel_count; i++) {
        const Channel *channel = &read->channels[i];
        if (channel->path != PATH_WEIGHTS) continue;
        PrefabNode *node = &read->nodes[channel->node];
        node->shape = prefab->shape_count++;
        node->weights = ARENA_NEW(&prefab->arena, float, channel->width);
        shapes[node->shape] = (Shape){.name = node->name,
                                      .parts = ARENA_NEW(&prefab->arena, uint32_t, 0),
                                      .target_count = channel->width};
        if (!node->weights || !shapes[node->shape].parts) return false;
    }
    return true;
}

bool cooked_read_lone_clip(Import *import, DioError *error) {
    Prefab *prefab = import->prefab;
    CookedClip *read = ARENA_NEW(&prefab->arena, CookedClip, 1);
    if (!read) return error_no_memory(error);
    import->source->kept = true;
    if (!begin(import, error) ||
        !cooked_read_clip(import, import->source->bytes, &prefab->arena, read, error)) {
        return false;
    }
    prefab->nodes = read->nodes;
    prefab->node_count = read->node_count;
    prefab->clips = &read->clip;
    prefab->clip_ids = &read->id;
    prefab->clip_count = 1;
    return add_shapes(prefab, read) || error_no_memory(error);
}

// A ball shows the material.
bool cooked_read_lone_material(Import *import, DioError *error) {
    Prefab *prefab = import->prefab;
    if (!begin(import, error)) return false;
    Document document = {.import = import, .path = import->request->path, .notes = &import->notes};
    if (document_open(&document, import->source->bytes, MATERIAL_FORMAT, MATERIAL_VERSION, error)) {
        prefab->id = json_as_id(json_member(document.root, "id"));
        cooked_read_one_material(&document);
    }
    if (!document_close(&document)) return false;
    DioMeshArrays arrays;
    Mesh ball;
    if (!solid_build(solid_round(SOLID_SPHERE, 0.5f, 1), BALL_SEGMENTS, &import->scratch,
                     &arrays)) {
        return error_no_memory(error);
    }
    if (!mesh_from_arrays(&ball, &arrays, false, &prefab->arena, error)) return false;
    ball.uvs[1] = ball.uvs[0];
    return single_fill(prefab, &ball, prefab->materials) || error_no_memory(error);
}
