#include "import/gltf/instances.h"

#include "import/gltf/accessors.h"

typedef struct Columns {
    const float *positions, *rotations, *scales;
    uint32_t count; // NO_INDEX until an attribute has told
} Columns;

static const float *read_column(Gltf *gltf, Json attribute, AccessorType type, Columns *columns) {
    Accessor *accessor = gltf_accessor(gltf, attribute, type);
    if (!accessor) return NULL;
    uint32_t count = accessor->elements.count;
    if (columns->count != NO_INDEX && count != columns->count) {
        json_report_invalid(attribute, "it has %u elements, but another attribute has %u", count,
                            columns->count);
        return NULL;
    }
    columns->count = count;
    return accessor_floats(gltf, accessor, accessor->elements.width, NON_FINITE_FAILS,
                           gltf->scratch);
}

static Columns read_columns(Gltf *gltf, Json attributes) {
    Columns columns = {.count = NO_INDEX};
    JSON_EACH_MEMBER(attribute, attributes) {
        JsonText name = json_key(attribute);
        if (json_text_is(name, "TRANSLATION")) {
            columns.positions = read_column(gltf, attribute, TYPE_VEC3, &columns);
        } else if (json_text_is(name, "ROTATION")) {
            columns.rotations = read_column(gltf, attribute, TYPE_VEC4, &columns);
        } else if (json_text_is(name, "SCALE")) {
            columns.scales = read_column(gltf, attribute, TYPE_VEC3, &columns);
        } else {
            notes_add(&gltf->import->notes, "attribute-unused",
                      "the instance attribute %s is not used", name.chars);
        }
    }
    return columns;
}

static Affine instance_at(const Columns *columns, size_t i) {
    Transform transform = TRANSFORM_IDENTITY;
    if (columns->positions) transform.position = vec3_load(columns->positions + i * 3);
    if (columns->scales) transform.scale = vec3_load(columns->scales + i * 3);
    if (columns->rotations) {
        const float *q = columns->rotations + i * 4;
        transform.rotation = quat_normalize((DioQuat){q[0], q[1], q[2], q[3]});
    }
    return affine_from_transform(&transform);
}

// A scale near the largest float overflows as it is turned.
static bool is_finite(const Affine *matrix) {
    return vec3_is_finite(vec3_load(matrix->m[0])) && vec3_is_finite(vec3_load(matrix->m[1])) &&
           vec3_is_finite(vec3_load(matrix->m[2]));
}

void gltf_read_instances(Gltf *gltf, Json extension, PrefabNode *node) {
    if (node->shape == NO_INDEX || node->skin != NO_INDEX) {
        gltf_note(gltf, extension, "instances-ignored", "%s",
                  node->shape == NO_INDEX ? "the node has no mesh to make copies of"
                                          : "a skinned mesh is drawn once; give each copy a node");
        return;
    }
    Columns columns = read_columns(gltf, json_required(extension, "attributes"));
    if (columns.count == NO_INDEX) return;
    if (columns.count == 0) {
        gltf_note(gltf, extension, "instances-ignored", "there are none, so the mesh is not drawn");
        node->shape = NO_INDEX;
        node->weights = NULL;
        return;
    }
    Affine *instances = gltf_alloc(gltf, gltf->keep, extension, columns.count, sizeof *instances);
    if (!instances) return;
    for (size_t i = 0; i < columns.count; i++) {
        instances[i] = instance_at(&columns, i);
        if (is_finite(&instances[i])) continue;
        json_report_invalid(extension, "the scale of instance %zu is too large", i);
        return;
    }
    node->instances = instances;
    node->instance_count = columns.count;
}
