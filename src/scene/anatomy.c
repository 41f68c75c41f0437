#include "scene/anatomy.h"

#include "anim/deform.h"
#include "scene/copies.h"
#include "scene/playback.h"

#include <stdlib.h>
#include <string.h>

static DioVec3 joint_place(const Scene *scene, const Model *model, uint32_t root, uint32_t node) {
    const Rig *rig = model->pose.rig;
    uint32_t anchor =
        model_part_slot(scene, model, rig->skeletons[rig->nodes[node].skeleton].anchor);
    Affine world = tree_world_now(&scene->tree, anchor == NO_INDEX ? root : anchor);
    return affine_point(&world, affine_column(&model->pose.matrices[rig->nodes[node].lane], 3));
}

uint32_t scene_list_bones(const Scene *scene, uint32_t root, DioBone *bones, uint32_t capacity) {
    uint32_t count = 0;
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        Model *model = model_at(scene, slot);
        if (!model || model->pose.rig->skeleton_count == 0) continue;
        if (count < capacity) playback_settle_model(scene, model);
        const Prefab *prefab = model->revision->prefab;
        const RigNode *nodes = model->pose.rig->nodes;
        for (uint32_t node = 0; node < prefab->node_count; node++) {
            if (nodes[node].skeleton == NO_INDEX || count++ >= capacity) continue;
            uint32_t parent = prefab->nodes[node].parent;
            if (parent == NO_INDEX || nodes[parent].skeleton != nodes[node].skeleton) parent = node;
            bones[count - 1] = (DioBone){joint_place(scene, model, slot, parent),
                                         joint_place(scene, model, slot, node)};
        }
    }
    return count;
}

// Every vertex or triangle of every copy has a number, and each `stride`th is taken.
typedef struct Sampling {
    const Scene *scene;
    uint64_t passed, next, stride; // with a stride of 0 they are only counted
    DioRay *normals;
    uint32_t count;
    Deformer deformer;
    ARRAY(bool) is_corner; // files often have other vertices too
} Sampling;

static DioRay vertex_normal(Deformed deformed, size_t vertex, const Affine *placement) {
    DioVec3 x = affine_column(placement, 0), y = affine_column(placement, 1),
            z = affine_column(placement, 2), own = vec3_load(deformed.normals + vertex * 3);
    DioVec3 by_cofactors =
        vec3_add(vec3_add(vec3_scale(vec3_cross(y, z), own.x), vec3_scale(vec3_cross(z, x), own.y)),
                 vec3_scale(vec3_cross(x, y), own.z));
    return (DioRay){affine_point(placement, vec3_load(deformed.positions + vertex * 3)),
                    by_cofactors};
}

static DioRay face_normal(Deformed deformed, const Mesh *mesh, size_t triangle,
                          const Affine *placement) {
    DioVec3 at[3];
    for (size_t i = 0; i < 3; i++) {
        size_t vertex = mesh_index(mesh, triangle * 3 + i);
        at[i] = affine_point(placement, vec3_load(deformed.positions + vertex * 3));
    }
    return (DioRay){vec3_scale(vec3_add(vec3_add(at[0], at[1]), at[2]), 1 / 3.0f),
                    vec3_cross(vec3_sub(at[1], at[0]), vec3_sub(at[2], at[0]))};
}

static bool mark_corners(Sampling *sampling, const Mesh *mesh) {
    if (!ARRAY_RESERVE(sampling->is_corner, mesh->vertex_count) || !sampling->is_corner.items)
        return false;
    bool *is_corner = sampling->is_corner.items;
    memset(is_corner, 0, mesh->vertex_count);
    for (size_t i = 0; i < mesh->index_count; i++) is_corner[mesh_index(mesh, i)] = true;
    return true;
}

static bool sample_mesh(Sampling *sampling, const MeshNode *mesh_node, const Mesh *mesh) {
    const Scene *scene = sampling->scene;
    Copies copies = copies_now(scene, mesh_node, mesh_node->slot);
    uint64_t each = mesh->normals ? mesh->vertex_count : mesh->index_count / 3;
    uint64_t first = sampling->passed;
    sampling->passed += each * copies.count;
    if (sampling->stride == 0 || sampling->next >= sampling->passed) return true;

    Deformed deformed;
    playback_settle_model(scene, mesh_node->model);
    if (!mark_corners(sampling, mesh) ||
        !deformer_run(&sampling->deformer, &mesh_node->model->pose, mesh_node->prefab_node, mesh,
                      mesh->normals != NULL, &deformed)) {
        return false;
    }
    if (deformed.is_skinned)
        copies =
            copies_now(scene, mesh_node, model_anchor_slot(scene, mesh_node, copies.node->skin));
    for (; sampling->next < sampling->passed; sampling->next += sampling->stride) {
        size_t item = (sampling->next - first) % each;
        if (mesh->normals && !sampling->is_corner.items[item]) continue;
        Affine placement = copies_placement(&copies, (sampling->next - first) / each);
        DioRay ray = mesh->normals ? vertex_normal(deformed, item, &placement)
                                   : face_normal(deformed, mesh, item, &placement);
        ray.direction = vec3_scale(vec3_normalize(ray.direction, (DioVec3){0, 1, 0}),
                                   affine_determinant(&placement) < 0 ? -1.0f : 1.0f);
        sampling->normals[sampling->count++] = ray;
    }
    return true;
}

static bool sample_under(Sampling *sampling, uint32_t root) {
    const Scene *scene = sampling->scene;
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        if (scene->details.items[slot].mesh == NO_INDEX) continue;
        const MeshNode *mesh_node = &scene->meshes.items[scene->details.items[slot].mesh];
        const Prefab *prefab = mesh_node->model->revision->prefab;
        const Shape *shape = &prefab->shapes[prefab->nodes[mesh_node->prefab_node].shape];
        for (uint32_t i = 0; i < shape->part_count; i++) {
            if (!sample_mesh(sampling, mesh_node,
                             &prefab->meshes[prefab->parts[shape->parts[i]].mesh]))
                return false;
        }
    }
    return true;
}

uint32_t scene_list_normals(const Scene *scene, uint32_t root, DioRay *normals, uint32_t capacity) {
    Sampling counting = {.scene = scene};
    sample_under(&counting, root);
    if (capacity == 0 || counting.passed == 0) return 0;
    Sampling sampling = {.scene = scene,
                         .stride = (counting.passed - 1) / capacity + 1,
                         .normals = normals,
                         .deformer.jobs = scene->jobs};
    bool sampled = sample_under(&sampling, root);
    deformer_release(&sampling.deformer);
    free(sampling.is_corner.items);
    return sampled ? sampling.count : NO_INDEX;
}
