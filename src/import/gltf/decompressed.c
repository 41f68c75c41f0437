#include "import/gltf/decompressed.h"

#include "import/gltf/buffers.h"
#include "import/gltf/draco.h"

// Roughly what the decoder holds while it works.
enum { BYTES_A_TRIANGLE = 64, BYTES_A_VERTEX = 32 };

static bool check_status(Gltf *gltf, Json draco, DracoStatus status) {
    if (status == DRACO_DAMAGED) return json_invalid(draco, "the Draco data is damaged");
    if (status == DRACO_TOO_LARGE) return gltf_spend(gltf, draco, UINT64_MAX, 1);
    if (status == DRACO_OTHER_VERSION) {
        return json_fail(draco, DIO_ERROR_UNSUPPORTED,
                         "the Draco data is not of version 2.2; compress it again with a current "
                         "exporter, or export it uncompressed");
    }
    return gltf_check_memory(gltf, status == DRACO_OK);
}

// The file's accessor still says how wide the values are, and whether they are normalised.
static Accessor *take_attribute(Gltf *gltf, Json draco, const DracoMesh *mesh, uint32_t id,
                                const Accessor *described, Arena *arena) {
    Elements elements = described->elements;
    if (!draco_describe(mesh, id, &elements) || elements.width != described->elements.width) {
        json_report_invalid(draco, "the Draco data has no attribute %u of %u components", id,
                            described->elements.width);
        return NULL;
    }
    Accessor *accessor = GLTF_NEW(gltf, arena, draco, Accessor, 1);
    uint8_t *data = gltf_alloc(gltf, arena, draco, elements.count, elements.stride);
    if (!accessor || !data) return NULL;
    if (!draco_copy_values(mesh, id, &elements, data)) check_status(gltf, draco, DRACO_DAMAGED);
    elements.data = data;
    *accessor = (Accessor){.json = described->json, .type = described->type, .elements = elements};
    return accessor;
}

static bool take_arrays(Gltf *gltf, Json draco, const DracoMesh *mesh, uint32_t triangle_count,
                        const Recipe *recipe, Arena *arena, Sources *sources) {
    if (triangle_count == 0 || triangle_count > UINT32_MAX / 3) {
        return check_status(gltf, draco, DRACO_DAMAGED);
    }
    uint32_t *corners = gltf_alloc(gltf, arena, draco, triangle_count, 3 * sizeof *corners);
    sources->indices = GLTF_NEW(gltf, arena, draco, Accessor, 1);
    if (!corners || !sources->indices) return false;
    draco_copy_corners(mesh, corners);
    Elements indices = {
        (uint8_t *)corners, sizeof *corners, triangle_count * 3, 1, COMPONENT_U32, false};
    *sources->indices = (Accessor){.json = draco, .type = TYPE_SCALAR, .elements = indices};
    sources->topology = TOPOLOGY_TRIANGLES;

    for (uint32_t slot = 0; slot < SLOT_COUNT; slot++) {
        Accessor **attribute = &sources->attributes[slot];
        if (!*attribute || recipe->draco_ids[slot] == NO_INDEX) continue;
        *attribute = take_attribute(gltf, draco, mesh, recipe->draco_ids[slot], *attribute, arena);
    }
    return gltf_ok(gltf);
}

bool gltf_decompress(Gltf *gltf, Json primitive, const Recipe *recipe, Arena *arena,
                     Sources *sources) {
    Json draco = gltf_extension(primitive, "KHR_draco_mesh_compression");
    const GltfView *view = gltf_view(gltf, json_member(draco, "bufferView"));
    if (!view) return false;
    Bytes bytes = view->bytes;
    view->blob->spent += bytes.size;
    DracoCounts counts = {0};
    DracoMesh *mesh = NULL;
    bool done = check_status(gltf, draco, draco_peek(bytes.data, bytes.size, &counts)) &&
                gltf_spend(gltf, draco, counts.triangles, BYTES_A_TRIANGLE) &&
                gltf_spend(gltf, draco, counts.vertices, BYTES_A_VERTEX) &&
                check_status(gltf, draco,
                             draco_decode(bytes.data, bytes.size,
                                          budget_left(&gltf->import->budget), &mesh, &counts)) &&
                take_arrays(gltf, draco, mesh, counts.triangles, recipe, arena, sources);
    draco_destroy(mesh);
    return done;
}
