#include "anim/merge.h"

#include "anim/vertex_tangents.h"
#include "core/error.h"

#include <stdlib.h>
#include <string.h>

enum { JOINTS_A_BANK = UINT16_MAX + 1 }; // as many as one mesh can name

// One copy of one part.
typedef struct Piece {
    const Mesh *mesh;
    uint32_t merged;
    uint32_t first_joint;               // in the palette
    uint32_t first_vertex, first_index; // in its merged mesh
    bool is_skinned;
} Piece;

typedef struct Group {
    MergedMesh merged;
    uint32_t same_material; // the group before it that more can join, or NO_INDEX
} Group;

// While the plan is made, a merged mesh's arrays only say which it is to have.
typedef struct Plan {
    const Prefab *prefab;
    MergedModel *model;
    ARRAY(Piece) pieces;
    ARRAY(Group) groups;
    ARRAY(MergedJoint) joints;
    uint32_t *last_groups; // for each material
    uint32_t *skin_starts; // for each skin, where it was last put in the palette
    uint32_t bank;         // the first joint of the current one
    DioError *error;
} Plan;

static bool make_room(Plan *plan, uint32_t count) {
    if (plan->joints.count - plan->bank + count > JOINTS_A_BANK) plan->bank = plan->joints.count;
    return ARRAY_RESERVE(plan->joints, count);
}

static bool is_in_bank(const Plan *plan, uint32_t joint) {
    return joint != NO_INDEX && joint >= plan->bank;
}

// These two give a place in the palette, or NO_INDEX if there is no memory.
static uint32_t place_skin(Plan *plan, uint32_t index) {
    const Skin *skin = &plan->prefab->skins[index];
    if (is_in_bank(plan, plan->skin_starts[index])) return plan->skin_starts[index];
    uint32_t count = skin->joint_count < JOINTS_A_BANK ? skin->joint_count : JOINTS_A_BANK;
    if (!make_room(plan, count)) return NO_INDEX;
    plan->skin_starts[index] = plan->joints.count;
    for (uint32_t j = 0; j < count; j++)
        plan->joints.items[plan->joints.count++] =
            (MergedJoint){skin->joints[j], &skin->inverse_binds[j]};
    return plan->skin_starts[index];
}

static uint32_t place_rigid(Plan *plan, MergedJoint joint) {
    uint32_t last = plan->joints.count - 1;
    if (is_in_bank(plan, last) && plan->joints.items[last].node == joint.node &&
        plan->joints.items[last].inner == joint.inner) {
        return last;
    }
    if (!make_room(plan, 1)) return NO_INDEX;
    plan->joints.items[plan->joints.count++] = joint;
    return last + 1;
}

// A mesh with morph targets stays by itself, and so keeps the targets that it has.
static uint32_t find_group(Plan *plan, uint32_t node, Part part) {
    const Mesh *mesh = &plan->prefab->meshes[part.mesh];
    uint32_t *last = &plan->last_groups[part.material];
    bool is_alone = mesh->target_count > 0;
    for (uint32_t i = is_alone ? NO_INDEX : *last; i != NO_INDEX;
         i = plan->groups.items[i].same_material) {
        const MergedMesh *other = &plan->groups.items[i].merged;
        if (other->first_joint == plan->bank && !other->mesh.normals == !mesh->normals) return i;
    }
    Group group = {{.mesh = {.normals = mesh->normals,
                             .targets = mesh->targets,
                             .target_count = mesh->target_count,
                             .most_influences = 1,
                             .index_size = sizeof(uint32_t)},
                    .material = part.material,
                    .first_joint = plan->bank,
                    .node = node},
                   *last};
    if (!ARRAY_PUSH(plan->groups, group)) return NO_INDEX;
    if (!is_alone) *last = plan->groups.count - 1;
    return plan->groups.count - 1;
}

static void widen(Mesh *merged, const Mesh *mesh, bool is_skinned) {
    merged->vertex_count += mesh->vertex_count;
    merged->index_count += mesh->index_count;
    if (mesh->colors) merged->colors = mesh->colors;
    for (int set = 0; set < MESH_UV_SETS; set++) {
        if (mesh->uvs[set]) merged->uvs[set] = mesh->uvs[set];
    }
    if (is_skinned && mesh->most_influences > merged->most_influences)
        merged->most_influences = mesh->most_influences;
}

static bool plan_piece(Plan *plan, uint32_t index, uint32_t copy, Part part) {
    const PrefabNode *node = &plan->prefab->nodes[index];
    const Mesh *mesh = &plan->prefab->meshes[part.mesh];
    MergedModel *model = plan->model;
    if (mesh->vertex_count > MOST_MERGED_VERTICES - model->vertex_count ||
        mesh->index_count > 8 * MOST_MERGED_VERTICES - model->index_count) {
        return error_set(plan->error, DIO_ERROR_LIMIT,
                         "%s: it has more than %d vertices or %d triangles, counting every copy, "
                         "which is too many for particles; export a simpler model",
                         plan->prefab->path, MOST_MERGED_VERTICES, 8 * MOST_MERGED_VERTICES / 3);
    }
    model->vertex_count += mesh->vertex_count;
    model->index_count += mesh->index_count;
    Piece piece = {mesh, .is_skinned = node->skin != NO_INDEX && mesh->influence_stride > 0};
    MergedJoint rigid = {index, node->instance_count ? &node->instances[copy] : NULL};
    piece.first_joint = piece.is_skinned ? place_skin(plan, node->skin) : place_rigid(plan, rigid);
    piece.merged = piece.first_joint == NO_INDEX ? NO_INDEX : find_group(plan, index, part);
    if (piece.merged == NO_INDEX) return error_no_memory(plan->error);
    Mesh *merged = &plan->groups.items[piece.merged].merged.mesh;
    piece.first_vertex = merged->vertex_count;
    piece.first_index = merged->index_count;
    widen(merged, mesh, piece.is_skinned);
    merged->joint_limit = plan->joints.count - plan->bank;
    return ARRAY_PUSH(plan->pieces, piece) || error_no_memory(plan->error);
}

static bool plan_pieces(Plan *plan, Arena *scratch) {
    const Prefab *prefab = plan->prefab;
    plan->last_groups = ARENA_NEW(scratch, uint32_t, prefab->material_count);
    plan->skin_starts = ARENA_NEW(scratch, uint32_t, prefab->skin_count);
    if (!plan->last_groups || !plan->skin_starts) return error_no_memory(plan->error);
    memset(plan->last_groups, 0xFF, prefab->material_count * sizeof(uint32_t));
    memset(plan->skin_starts, 0xFF, prefab->skin_count * sizeof(uint32_t));
    for (uint32_t n = 0; n < prefab->node_count; n++) {
        const PrefabNode *node = &prefab->nodes[n];
        if (node->shape == NO_INDEX) continue;
        const Shape *shape = &prefab->shapes[node->shape];
        for (uint32_t copy = 0; shape->part_count > 0 && copy < copy_count_of(node); copy++) {
            for (uint32_t i = 0; i < shape->part_count; i++) {
                if (!plan_piece(plan, n, copy, prefab->parts[shape->parts[i]])) return false;
            }
        }
    }
    return true;
}

// A merged mesh's arrays, while they can be written.
typedef struct Arrays {
    float *positions, *normals, *tangents, *uvs[MESH_UV_SETS], *colors, *weights;
    uint16_t *joints;
    uint32_t *indices;
} Arrays;

static float *new_floats(Arena *arena, const Mesh *mesh, bool is_wanted, uint32_t width, bool *ok) {
    float *floats = is_wanted ? ARENA_NEW(arena, float, (size_t)mesh->vertex_count *width) : NULL;
    *ok &= floats || !is_wanted;
    return floats;
}

static bool make_arrays(Arena *arena, Mesh *mesh, Arrays *arrays) {
    bool ok = true;
    uint32_t stride = mesh->influence_stride = mesh->most_influences > 4 ? 8 : 4;
    mesh->positions = arrays->positions = new_floats(arena, mesh, true, 3, &ok);
    mesh->normals = arrays->normals = new_floats(arena, mesh, mesh->normals, 3, &ok);
    mesh->tangents = arrays->tangents = new_floats(arena, mesh, true, 4, &ok);
    for (int set = 0; set < MESH_UV_SETS; set++)
        mesh->uvs[set] = arrays->uvs[set] = new_floats(arena, mesh, mesh->uvs[set], 2, &ok);
    mesh->colors = arrays->colors = new_floats(arena, mesh, mesh->colors, 4, &ok);
    mesh->weights = arrays->weights = new_floats(arena, mesh, true, stride, &ok);
    mesh->joints = arrays->joints = ARENA_NEW(arena, uint16_t, (size_t)mesh->vertex_count * stride);
    mesh->indices = arrays->indices = ARENA_NEW(arena, uint32_t, mesh->index_count);
    return ok && arrays->joints && arrays->indices;
}

static void copy_floats(float *to, const float *from, const Piece *piece, size_t width) {
    if (!from) return;
    memcpy(to + piece->first_vertex * width, from, piece->mesh->vertex_count * width * sizeof *to);
}

static void copy_influences(const Arrays *arrays, const MergedMesh *merged, const Piece *piece) {
    const Mesh *mesh = piece->mesh;
    uint32_t stride = merged->mesh.influence_stride,
             base = piece->first_joint - merged->first_joint;
    for (size_t v = 0; v < mesh->vertex_count; v++) {
        size_t from = v * mesh->influence_stride, to = (piece->first_vertex + v) * stride;
        for (uint32_t i = 0; i < stride; i++) {
            bool is_given = piece->is_skinned && i < mesh->influence_stride;
            uint32_t joint = piece->is_skinned ? mesh->joints[from + (is_given ? i : 0)] : 0;
            arrays->joints[to + i] = (uint16_t)(base + joint);
            arrays->weights[to + i] = is_given ? mesh->weights[from + i] : i == 0 ? 1.0f : 0.0f;
        }
    }
}

static bool copy_piece(const Arrays *arrays, const MergedMesh *merged, const Piece *piece,
                       bool is_mirrored) {
    const Mesh *mesh = piece->mesh;
    size_t first = piece->first_vertex;
    copy_floats(arrays->positions, mesh->positions, piece, 3);
    copy_floats(arrays->normals, mesh->normals, piece, 3);
    copy_floats(arrays->tangents, mesh->tangents, piece, 4);
    copy_floats(arrays->colors, mesh->colors, piece, 4);
    for (int set = 0; set < MESH_UV_SETS; set++)
        copy_floats(arrays->uvs[set], mesh->uvs[set], piece, 2);
    for (size_t i = 0; arrays->colors && !mesh->colors && i < (size_t)mesh->vertex_count * 4; i++)
        arrays->colors[first * 4 + i] = 1;
    copy_influences(arrays, merged, piece);
    for (size_t corner = 0; corner < mesh->index_count; corner++) {
        size_t from = is_mirrored ? corner - corner % 3 + (3 - corner % 3) % 3 : corner;
        arrays->indices[piece->first_index + corner] = piece->first_vertex + mesh_index(mesh, from);
    }
    return mesh->tangents || vertex_tangents(mesh, arrays->tangents + first * 4);
}

static bool build(const Plan *plan, const PosedPrefab *rest, Arena *scratch) {
    MergedModel *model = plan->model;
    Arrays *arrays = ARENA_NEW(scratch, Arrays, plan->groups.count);
    model->meshes = ARENA_NEW(&model->arena, MergedMesh, plan->groups.count);
    model->joints = ARENA_NEW(&model->arena, MergedJoint, plan->joints.count);
    if (!arrays || !model->meshes || !model->joints) return false;
    for (; model->joint_count < plan->joints.count; model->joint_count++)
        model->joints[model->joint_count] = plan->joints.items[model->joint_count];
    for (uint32_t first_vertex = 0; model->mesh_count < plan->groups.count; model->mesh_count++) {
        MergedMesh *merged = &model->meshes[model->mesh_count];
        *merged = plan->groups.items[model->mesh_count].merged;
        merged->first_vertex = first_vertex;
        merged->first_target = model->target_count;
        first_vertex += merged->mesh.vertex_count;
        model->target_count += merged->mesh.target_count;
        model->has_normals |= merged->mesh.normals != NULL;
        if (!make_arrays(&model->arena, &merged->mesh, &arrays[model->mesh_count])) return false;
    }
    for (uint32_t i = 0; i < plan->pieces.count; i++) {
        const Piece *piece = &plan->pieces.items[i];
        // One joint stands for a whole skin, as it does when the model is a node.
        uint32_t joint = piece->first_joint + (piece->is_skinned ? piece->mesh->joints[0] : 0U);
        Affine matrix = merged_joint_matrix(model->joints[joint], rest);
        if (!copy_piece(&arrays[piece->merged], &model->meshes[piece->merged], piece,
                        affine_determinant(&matrix) < 0)) {
            return false;
        }
    }
    return true;
}

bool merged_model_init(MergedModel *model, AssetRevision *revision, DioError *error) {
    *model = (MergedModel){0};
    Plan plan = {revision->prefab, model, .error = error};
    PosedPrefab rest;
    bool merged = (posed_prefab_init(&rest, revision, NO_INDEX, 0) || error_no_memory(error)) &&
                  plan_pieces(&plan, &rest.arena) &&
                  (build(&plan, &rest, &rest.arena) || error_no_memory(error));
    posed_prefab_release(&rest);
    free(plan.pieces.items);
    free(plan.groups.items);
    free(plan.joints.items);
    return merged;
}

void merged_model_release(MergedModel *model) { arena_release(&model->arena); }
