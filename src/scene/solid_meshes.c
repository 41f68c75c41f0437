#include "scene/solid_meshes.h"

#include "core/error.h"
#include "scene/copies.h"

#include <stdlib.h>

typedef struct ShapeMeshes {
    uint32_t count;
    Mesh3d of_shapes[];
} ShapeMeshes;

static void destroy_meshes(void *data) {
    ShapeMeshes *meshes = data;
    for (uint32_t i = 0; i < meshes->count; i++) mesh3d_release(&meshes->of_shapes[i]);
    free(meshes);
}

static DioVec3 corner_of(const Mesh *mesh, size_t corner) {
    return vec3_load(mesh->positions + 3 * (size_t)mesh_index(mesh, corner));
}

static bool build_mesh(Mesh3d *built, const Prefab *prefab, const Shape *shape) {
    ARRAY(Triangle3d) triangles = {0};
    bool ready = true;
    for (uint32_t part = 0; ready && part < shape->part_count; part++) {
        const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[part]].mesh];
        ready = ARRAY_RESERVE(triangles, mesh->index_count / 3);
        for (size_t i = 0; ready && i + 2 < mesh->index_count; i += 3) {
            Triangle3d triangle = {corner_of(mesh, i), corner_of(mesh, i + 1),
                                   corner_of(mesh, i + 2)};
            ready = ARRAY_PUSH(triangles, triangle);
        }
    }
    ready = ready && mesh3d_build(built, triangles.items, triangles.count);
    free(triangles.items);
    return ready;
}

// NULL if there is no memory.
static const Mesh3d *mesh_of(AssetRevision *revision, uint32_t shape) {
    const Prefab *prefab = revision->prefab;
    ShapeMeshes *meshes = revision->caches[CACHE_SOLIDS].data;
    if (!meshes) {
        meshes = calloc(1, sizeof *meshes + prefab->shape_count * sizeof(Mesh3d));
        if (!meshes) return NULL;
        meshes->count = prefab->shape_count;
        revision->caches[CACHE_SOLIDS] = (AssetCache){meshes, destroy_meshes};
    }
    Mesh3d *mesh = &meshes->of_shapes[shape];
    return mesh->nodes || build_mesh(mesh, prefab, &prefab->shapes[shape]) ? mesh : NULL;
}

// NULL if the node shows none.
static const MeshNode *mesh_node_at(const Scene *scene, uint32_t slot) {
    uint32_t index = slot == NO_INDEX ? NO_INDEX : scene->details.items[slot].mesh;
    return index == NO_INDEX ? NULL : &scene->meshes.items[index];
}

static const PrefabNode *source_of(const MeshNode *mesh) {
    return &mesh->model->revision->prefab->nodes[mesh->prefab_node];
}

// Those that a scene file has given the node, if it has; they include the model's own.
static const Extras *extras_at(const Scene *scene, DioNode node, const Extras *in_file) {
    uint32_t slot = tree_slot(&scene->tree, node);
    const NodeDetails *details = slot == NO_INDEX ? NULL : &scene->details.items[slot];
    return details && details->item && details->extras ? details->extras : in_file;
}

// The node's own, or its mesh's, or that of the nearest node above it in its file, or of the
// nearest item above that in its scene.
static const Property *property_of(const Scene *scene, uint32_t slot, const char *key) {
    const Model *model = scene->details.items[slot].model;
    const Prefab *prefab = model->revision->prefab;
    uint32_t own = scene->details.items[slot].prefab_node;
    for (uint32_t at = own; at != NO_INDEX; at = prefab->nodes[at].parent) {
        const Property *found =
            extras_find(extras_at(scene, model->nodes[at], prefab->nodes[at].extras), key);
        if (!found && at == own)
            found = extras_find(prefab->shapes[prefab->nodes[at].shape].extras, key);
        if (found) return found;
    }
    const Property *found = extras_find(extras_at(scene, model->root, prefab->extras), key);
    for (uint32_t at = tree_slot(&scene->tree, model->root);
         !found && at != NO_INDEX && scene->details.items[at].item;
         at = scene->tree.links[at].parent)
        found = extras_find(scene->details.items[at].extras, key);
    return found;
}

// Leaves `value` alone if there is no such property.
static bool read_number(const Scene *scene, uint32_t slot, const char *key, double *value,
                        DioError *error) {
    const Property *found = property_of(scene, slot, key);
    if (!found) return true;
    if (!found->string && found->number >= INT32_MIN && found->number <= UINT32_MAX &&
        found->number == floor(found->number)) {
        *value = found->number;
        return true;
    }
    const NodeDetails *details = &scene->details.items[slot];
    return error_set(
        error, DIO_ERROR_INVALID,
        "%s: the property \"%s\" of the node \"%s\" is not a boolean or a whole number "
        "of 32 bits; change its type where the file was made",
        details->model->revision->prefab->path, key, details->name);
}

static bool read_rules(const Scene *scene, uint32_t slot, BodyRules *rules, DioError *error) {
    double solid = 0, layers = rules->layers, mask = rules->mask, one_way = rules->one_way;
    if (!read_number(scene, slot, "solid", &solid, error) ||
        !read_number(scene, slot, "collision_layers", &layers, error) ||
        !read_number(scene, slot, "collision_mask", &mask, error) ||
        !read_number(scene, slot, "one_way", &one_way, error)) {
        return false;
    }
    *rules =
        (BodyRules){rules->type, (uint32_t)(int64_t)layers, (uint32_t)(int64_t)mask, one_way != 0};
    return true;
}

static bool is_wanted(const Scene *scene, const MeshNode *mesh, DioSolidMeshes which) {
    const Property *solid = property_of(scene, mesh->slot, "solid");
    return solid ? solid->number != 0 : which == DIO_SOLID_ALL;
}

static bool fill_with_node(Form3d *form, const MeshNode *mesh_node) {
    const PrefabNode *node = source_of(mesh_node);
    const Mesh3d *mesh = mesh_of(mesh_node->model->revision, node->shape);
    if (!mesh || !mesh_group_begin(&form->meshes, copy_count_of(node))) return false;
    for (uint32_t i = 0; i < copy_count_of(node); i++)
        mesh_group_add(&form->meshes,
                       (MeshCopy){mesh, placement_of_copy(node, &AFFINE_IDENTITY, i), -1});
    form->box = mesh_group_end(&form->meshes);
    return true;
}

static const MeshNode *solid_member(const Scene *scene, const Model *set, uint32_t index,
                                    DioSolidMeshes which) {
    const MeshNode *mesh = mesh_node_at(scene, tree_slot(&scene->tree, set->nodes[index]));
    return mesh && source_of(mesh)->skin == NO_INDEX && is_wanted(scene, mesh, which) ? mesh : NULL;
}

static bool fill_with_set(Form3d *form, const Scene *scene, const Model *set,
                          DioSolidMeshes which) {
    uint32_t node_count = set->revision->prefab->node_count;
    uint64_t total = 0;
    for (uint32_t n = 0; n < node_count; n++) {
        const MeshNode *member = solid_member(scene, set, n, which);
        if (!member) continue;
        if (!mesh_of(set->revision, source_of(member)->shape)) return false;
        total += (uint64_t)set->instances->count * copy_count_of(source_of(member));
    }
    if (!mesh_group_begin(&form->meshes, total)) return false;
    for (uint32_t n = 0; n < node_count; n++) {
        const MeshNode *member = solid_member(scene, set, n, which);
        if (!member) continue;
        const Mesh3d *mesh = mesh_of(set->revision, source_of(member)->shape);
        Copies copies = copies_now(scene, member, member->slot);
        copies.root = AFFINE_IDENTITY;
        for (uint64_t i = 0; i < copies.count; i++) {
            int32_t instance = (int32_t)(i / copy_count_of(copies.node));
            mesh_group_add(&form->meshes, (MeshCopy){mesh, copies_placement(&copies, i), instance});
        }
    }
    form->box = mesh_group_end(&form->meshes);
    return true;
}

bool solid_meshes_follow_sets(Scene *scene) {
    Bodies3d *bodies = scene->bodies_3d;
    for (uint32_t i = 0; i < bodies->sets.count; i++) {
        Body3d *body = &bodies->all.items[bodies->sets.items[i]];
        const Model *set = model_at(scene, body->slot);
        if (body->set_changes == set->instances->changes) continue;
        // One that is scaled to nothing shows no copies, so it waits until it grows.
        Affine world = tree_world_now(&scene->tree, body->slot), inverse;
        if (!affine_invert(&world, &inverse)) continue;
        if (!fill_with_set(&body3d_collider(bodies, body)->form, scene, set, body->order.which))
            return false;
        body->set_changes = set->instances->changes;
        body3d_place(scene, body);
    }
    return true;
}

// The set's one body takes the rules of its first solid mesh, and is filled afterwards.
static bool attach_set(Scene *scene, const Model *set, SolidOrder order, BodyRules rules,
                       SolidTally *tally) {
    Bodies3d *bodies = scene->bodies_3d;
    uint32_t slot = tree_slot(&scene->tree, set->root);
    if (!ARRAY_RESERVE(bodies->sets, 1) ||
        !bodies3d_attach(scene, slot, (Form3d){FORM_MESHES, .box = BOUNDS_EMPTY}, rules)) {
        return false;
    }
    Body3d *body = body3d_at(scene, slot);
    body->is_set = true;
    body->order = order;
    body->set_changes = set->instances->changes - 1;
    bodies->sets.items[bodies->sets.count++] = body3d_ref(bodies, body).index;
    tally->bodies++;
    return true;
}

static bool attach_node(Scene *scene, const MeshNode *mesh, SolidOrder order, BodyRules rules,
                        SolidTally *tally) {
    const Model *model = mesh->model;
    if (source_of(mesh)->skin != NO_INDEX) {
        if (tally->skinned++ == 0) tally->first_skinned = mesh->slot;
        return true;
    }
    if (model->instances) {
        uint32_t first = 0;
        while (!solid_member(scene, model, first, order.which)) first++;
        return first != mesh->prefab_node || tree_slot(&scene->tree, model->root) == NO_INDEX ||
               attach_set(scene, model, order, rules, tally);
    }
    Form3d form = {.kind = FORM_MESHES};
    if (!fill_with_node(&form, mesh)) {
        mesh_group_release(&form.meshes);
        return false;
    }
    tally->bodies++;
    if (!bodies3d_attach(scene, mesh->slot, form, rules)) return false;
    body3d_at(scene, mesh->slot)->order = order;
    return true;
}

bool solid_meshes_has_own_shape(const Scene *scene, uint32_t slot) {
    const Body3d *body = body3d_at(scene, slot);
    return body && body3d_collider(scene->bodies_3d, body)->form.kind != FORM_MESHES;
}

bool solid_meshes_covers(const Scene *scene, uint32_t slot, SolidOrder order, BodyRules *rules) {
    const MeshNode *mesh = mesh_node_at(scene, slot);
    DioError left_for_attaching;
    *rules = order.rules;
    if (mesh) (void)read_rules(scene, slot, rules, &left_for_attaching);
    return mesh && source_of(mesh)->skin == NO_INDEX && is_wanted(scene, mesh, order.which);
}

bool solid_meshes_attach_one(Scene *scene, uint32_t slot, SolidOrder order, SolidTally *tally,
                             DioError *error) {
    const MeshNode *mesh = mesh_node_at(scene, slot);
    BodyRules rules = order.rules;
    if (!mesh) return true;
    if (!read_rules(scene, slot, &rules, error)) return false;
    return !is_wanted(scene, mesh, order.which) || attach_node(scene, mesh, order, rules, tally) ||
           error_no_memory(error);
}

bool solid_meshes_attach(Scene *scene, uint32_t root, DioSolidMeshes which, BodyRules rules,
                         SolidTally *tally, DioError *error) {
    SolidOrder order = {tree_node(&scene->tree, root), which, rules};
    for (uint32_t slot = root; slot != NO_INDEX;) {
        if (slot != root && solid_meshes_has_own_shape(scene, slot)) {
            slot = tree_after_subtree(&scene->tree, slot, root);
            continue;
        }
        if (!solid_meshes_attach_one(scene, slot, order, tally, error)) return false;
        slot = tree_next(&scene->tree, slot, root);
    }
    return solid_meshes_follow_sets(scene) || error_no_memory(error);
}
