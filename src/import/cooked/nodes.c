// A prefab's nodes and skins.
#include "import/cooked/sections.h"
#include "import/cooked/tree.h"

typedef struct Nodes {
    Document *document;
    const Prefab *prefab;
    PrefabNode *items;
    DioId *ids;
    uint32_t *joint_limits; // for each shape
} Nodes;

static const Affine *read_matrices(Document *document, Json list) {
    Affine *matrices = DOCUMENT_NEW(document, list, Affine, json_count(list)), *next = matrices;
    if (!matrices) return NULL;
    JSON_EACH_ITEM(item, list) {
        float rows[12] = {0};
        if (!json_exists(item)) json_report_invalid(item, "%s", "it must be 12 numbers, not null");
        json_as_floats(item, rows, 12);
        memcpy(next++, rows, sizeof rows);
    }
    return matrices;
}

static bool read_skin(Document *document, Json object, Skin *skin) {
    static const char *const keys[] = {"name", "joints", "inverse_binds", NULL};
    document_check_keys(document, object, keys);
    Json list = json_required(object, "joints"), binds = json_required(object, "inverse_binds");
    if (json_count(list) == 0) return json_invalid(list, "%s", "a skin needs at least one joint");
    if (json_count(binds) != json_count(list)) {
        return json_invalid(binds, "there are %u matrices for %u joints", json_count(binds),
                            json_count(list));
    }
    uint32_t *joints = DOCUMENT_NEW(document, list, uint32_t, json_count(list));
    if (!joints) return false;
    skin->name = document_text(document, json_member(object, "name"));
    skin->joints = joints;
    skin->inverse_binds = read_matrices(document, binds);
    uint32_t node_count = document->import->prefab->node_count;
    JSON_EACH_ITEM(joint, list)
    joints[skin->joint_count++] = document_index(joint, node_count, "nodes");
    return document_ok(document);
}

static bool read_skins(Document *document) {
    Prefab *prefab = document->import->prefab;
    Json list = json_member(document->root, "skins");
    Skin *skins = DOCUMENT_NEW(document, list, Skin, json_count(list));
    if (!skins) return false;
    prefab->skins = skins;
    JSON_EACH_ITEM(object, list) {
        if (!read_skin(document, object, &skins[prefab->skin_count++])) return false;
    }
    return true;
}

static Transform read_transform(Json object) {
    float position[3] = {0, 0, 0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    json_as_floats(json_member(object, "position"), position, 3);
    json_as_floats(json_member(object, "rotation"), rotation, 4);
    json_as_floats(json_member(object, "scale"), scale, 3);
    Transform rest = {vec3_load(position),
                      {rotation[0], rotation[1], rotation[2], rotation[3]},
                      vec3_load(scale)};
    if (!cooked_normalize_rotation(&rest.rotation)) {
        json_report_invalid(json_member(object, "rotation"), "%s",
                            "it is all 0, and no turn is [0, 0, 0, 1]");
    }
    return rest;
}

static void read_shown(const Nodes *nodes, Json object, PrefabNode *node) {
    const Prefab *prefab = nodes->prefab;
    Json instances = json_member(object, "instances"), weights = json_member(object, "weights");
    node->shape = json_as_index(json_member(object, "shape"), prefab->shape_count, "shapes");
    node->instance_count = json_count(instances);
    if (node->instance_count > 0) node->instances = read_matrices(nodes->document, instances);
    uint32_t count = node->shape == NO_INDEX ? 0 : prefab->shapes[node->shape].target_count;
    float *read = count > 0 ? DOCUMENT_NEW(nodes->document, object, float, count) : NULL;
    if (document_ok(nodes->document)) json_as_floats(weights, read, count);
    node->weights = read;
}

static void read_skin_use(const Nodes *nodes, Json value, PrefabNode *node) {
    const Prefab *prefab = nodes->prefab;
    node->skin = json_as_index(value, prefab->skin_count, "skins");
    if (node->skin == NO_INDEX) return;
    if (node->shape == NO_INDEX || node->instance_count > 0) {
        json_report_invalid(value, "%s", "a node with a skin needs a shape, and no instances");
    } else if (nodes->joint_limits[node->shape] > prefab->skins[node->skin].joint_count) {
        json_report_invalid(value, "the shape uses %u joints, but the skin has %u",
                            nodes->joint_limits[node->shape],
                            prefab->skins[node->skin].joint_count);
    }
}

static bool read_node(const Nodes *nodes, Json object, uint32_t index) {
    static const char *const keys[] = {"name",  "id",     "parent", "position", "rotation",
                                       "scale", "shape",  "skin",   "weights",  "instances",
                                       "light", "camera", "extras", NULL};
    Document *document = nodes->document;
    const Prefab *prefab = nodes->prefab;
    PrefabNode *node = &nodes->items[index];
    document_check_keys(document, object, keys);
    nodes->ids[index] = json_as_id(json_member(object, "id"));
    node->name = document_text(document, json_member(object, "name"));
    node->extras = document_extras(document, object);
    node->rest = read_transform(object);
    node->light = json_as_index(json_member(object, "light"), prefab->light_count, "lights");
    node->camera = json_as_index(json_member(object, "camera"), prefab->camera_count, "cameras");
    read_shown(nodes, object, node);
    read_skin_use(nodes, json_member(object, "skin"), node);
    Json parent = json_member(object, "parent");
    node->parent = json_as_index(parent, prefab->node_count, "nodes");
    if (cooked_link_node(nodes->items, index, prefab->node_count)) return document_ok(document);
    return json_invalid(
        parent, "%s",
        "nodes go depth first, so it must be the node before this, or one above that");
}

static void find_joint_limits(const Prefab *prefab, uint32_t *limits) {
    for (uint32_t i = 0; i < prefab->shape_count; i++) {
        const Shape *shape = &prefab->shapes[i];
        for (uint32_t part = 0; part < shape->part_count; part++) {
            uint32_t limit = prefab->meshes[prefab->parts[shape->parts[part]].mesh].joint_limit;
            if (limit > limits[i]) limits[i] = limit;
        }
    }
}

bool cooked_read_nodes(Document *document) {
    Prefab *prefab = document->import->prefab;
    Json list = json_member(document->root, "nodes");
    prefab->node_count = json_count(list);
    Nodes nodes = {.document = document, .prefab = prefab};
    prefab->nodes = nodes.items = DOCUMENT_NEW(document, list, PrefabNode, prefab->node_count);
    prefab->node_ids = nodes.ids = DOCUMENT_NEW(document, list, DioId, prefab->node_count);
    nodes.joint_limits = ARENA_NEW(&document->import->scratch, uint32_t, prefab->shape_count);
    bool has_memory = nodes.items && nodes.ids && nodes.joint_limits;
    if (!document_check_memory(document, has_memory) || !read_skins(document)) return false;
    find_joint_limits(prefab, nodes.joint_limits);
    uint32_t index = 0;
    JSON_EACH_ITEM(object, list) {
        if (!read_node(&nodes, object, index++)) return false;
    }
    return true;
}
