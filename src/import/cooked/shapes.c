// A prefab's meshes, and the shapes that pair them with materials.
#include "import/cooked/binary.h"
#include "import/cooked/products.h"
#include "import/cooked/sections.h"
#include "import/key_table.h"
#include "import/mesh_tangents.h"

typedef struct Shapes {
    Document *document;
    Mesh *meshes;
    Part *parts;
    KeyTable part_of_pair;
} Shapes;

static bool read_meshes(Shapes *shapes) {
    Document *document = shapes->document;
    Prefab *prefab = document->import->prefab;
    Json list = json_member(document->root, "meshes");
    prefab->meshes = shapes->meshes = DOCUMENT_NEW(document, list, Mesh, json_count(list));
    if (!shapes->meshes) return false;
    JSON_EACH_ITEM(reference, list) {
        uint32_t first = NO_INDEX;
        Blob *blob = cooked_open(document, reference, PRODUCT_MESH, prefab->mesh_count, &first);
        if (first != NO_INDEX) return json_invalid(reference, "meshes[%u] is the same file", first);
        if (!blob) return false;
        blob->kept = true;
        DioError cause;
        Mesh *mesh = &shapes->meshes[prefab->mesh_count++];
        if (cooked_read_mesh(document->import, blob->bytes, mesh, &cause)) continue;
        cooked_blame(reference, blob, &cause);
        return false;
    }
    return true;
}

// For a normal map that was added to a material after the import.
static bool add_missing_tangents(Document *document, Mesh *mesh, const Material *material) {
    const TextureUse *map = &material->maps[MAP_NORMAL];
    if (mesh->tangents || map->texture == NO_INDEX) return true;
    TangentUvs uvs = tangent_uvs_of(map);
    return document_check_memory(
        document, mesh_generate_tangents(mesh, &uvs, &document->import->prefab->arena));
}

static uint32_t read_part(Shapes *shapes, Json object, uint32_t target_count) {
    static const char *const keys[] = {"mesh", "material", NULL};
    Document *document = shapes->document;
    Prefab *prefab = document->import->prefab;
    document_check_keys(document, object, keys);
    Part part;
    part.mesh = document_index(json_required(object, "mesh"), prefab->mesh_count, "meshes");
    part.material =
        document_index(json_required(object, "material"), prefab->material_count, "materials");
    if (!document_ok(document)) return NO_INDEX;
    Mesh *mesh = &shapes->meshes[part.mesh];
    if (mesh->target_count != 0 && mesh->target_count != target_count) {
        json_report_invalid(object, "the mesh has %u morph targets, but \"morph_targets\" is %u",
                            mesh->target_count, target_count);
    }
    uint32_t *index = key_table_value(&shapes->part_of_pair, &part, sizeof part);
    if (!document_check_memory(document, index != NULL)) return NO_INDEX;
    if (*index == NO_INDEX) shapes->parts[ *index = prefab->part_count++] = part;
    add_missing_tangents(document, mesh, &prefab->materials[part.material]);
    return *index;
}

static bool read_shape(Shapes *shapes, Json object, Shape *shape) {
    static const char *const keys[] = {"name", "extras", "morph_targets", "parts", NULL};
    Document *document = shapes->document;
    document_check_keys(document, object, keys);
    shape->name = document_text(document, json_member(object, "name"));
    shape->extras = document_extras(document, object);
    shape->target_count =
        (uint32_t)json_as_whole(json_member(object, "morph_targets"), NO_INDEX - 1, 0);
    Json list = json_member(object, "parts");
    uint32_t *parts = DOCUMENT_NEW(document, list, uint32_t, json_count(list));
    if (!parts) return false;
    shape->parts = parts;
    JSON_EACH_ITEM(part, list)
    parts[shape->part_count++] = read_part(shapes, part, shape->target_count);
    return document_ok(document);
}

bool cooked_read_shapes(Document *document) {
    Prefab *prefab = document->import->prefab;
    Shapes shapes = {.document = document, .part_of_pair.arena = &document->import->scratch};
    if (!read_meshes(&shapes)) return false;
    Json list = json_member(document->root, "shapes");
    size_t most_parts = 0;
    JSON_EACH_ITEM(object, list) most_parts += json_count(json_member(object, "parts"));
    prefab->parts = shapes.parts = DOCUMENT_NEW(document, list, Part, most_parts);
    Shape *read = DOCUMENT_NEW(document, list, Shape, json_count(list));
    if (!read) return false;
    prefab->shapes = read;
    JSON_EACH_ITEM(object, list) {
        if (!read_shape(&shapes, object, &read[prefab->shape_count++])) return false;
    }
    return true;
}
