#include "render/collect.h"

#include "anim/reach.h"
#include "render/placed_box.h"
#include "render/swarm_list.h"
#include "scene/copies.h"
#include "scene/upright.h"

enum { PALETTES_A_JOB = 64, CENTER_SAMPLES = 8 };

typedef struct Collector {
    const Scene *scene;
    const View *view;
    DrawList *list;
    // Of the node being collected.
    const MeshNode *mesh_node;
    const GpuModel *gpu_model;
    const PrefabNode *node;
    const float *weights;
    uint16_t slice;
    float slice_depth; // how much nearer that puts it
} Collector;

static bool request_palette(DrawList *list, Model *model, uint32_t skin, Instance *instance) {
    PaletteUse *use = &model->palettes[skin];
    if (use->picture != list->picture) {
        uint32_t count = model->revision->prefab->skins[skin].joint_count;
        *use = (PaletteUse){list->picture, list->joints.count};
        if (!ARRAY_RESERVE(list->joints, count) ||
            !ARRAY_PUSH(list->palettes, (PaletteRequest){&model->pose, skin, use->first})) {
            return false;
        }
        list->joints.count += count;
    }
    instance->first_joint = use->first;
    return true;
}

static bool list_morphs(const Collector *collector, const GpuPart *part, Instance *instance) {
    DrawList *list = collector->list;
    instance->first_morph = list->morphs.count;
    for (uint32_t t = 0; t < part->mesh->target_count; t++) {
        MorphUse use = part->gpu_mesh->targets[t];
        use.weight = collector->weights[t];
        if (use.weight != 0 && !ARRAY_PUSH(list->morphs, use)) return false;
    }
    instance->morph_count = list->morphs.count - instance->first_morph;
    return true;
}

// One joint stands for them all: no winding is right for a mesh that is mirrored only in places.
static bool skin_mirrors(const Model *model, uint32_t skin, const Mesh *mesh) {
    uint32_t joint = mesh->joints[0];
    const Affine *posed =
        affine_at(model->pose.matrices, model->pose.rig->skins[skin].joints[joint]);
    const Affine *inverse_bind = &model->revision->prefab->skins[skin].inverse_binds[joint];
    return matrix_mirrors(posed) != matrix_mirrors(inverse_bind);
}

// A skinned part is culled by its whole skeleton's box, which would tie it in depth with the
// others.
static DioVec3 skinned_center(const Model *model, uint32_t skin, const Mesh *mesh) {
    const Skin *source = &model->revision->prefab->skins[skin];
    const uint32_t *posed = model->pose.rig->skins[skin].joints;
    uint32_t stride = (mesh->vertex_count - 1) / CENTER_SAMPLES + 1, samples = 0;
    DioVec3 sum = {0};
    for (size_t v = 0; v < mesh->vertex_count; v += stride, samples++) {
        uint32_t joint = mesh->joints[v * mesh->influence_stride];
        DioVec3 bound = affine_point(&source->inverse_binds[joint], bounds_center(mesh->bounds));
        sum = vec3_add(sum, affine_point(affine_at(model->pose.matrices, posed[joint]), bound));
    }
    return vec3_scale(sum, 1 / (float)samples);
}

static bool is_skinned(const PrefabNode *node, const Mesh *mesh) {
    return node->skin != NO_INDEX && mesh->influence_stride > 0;
}

// In the space of the node in slot `space`.
static inline __attribute__((always_inline)) DioBounds
posed_box(const Collector *collector, const Mesh *mesh, uint32_t *space) {
    const MeshNode *mesh_node = collector->mesh_node;
    if (is_skinned(collector->node, mesh)) {
        *space = model_anchor_slot(collector->scene, mesh_node, collector->node->skin);
        return pose_skin_bounds(&mesh_node->model->pose, collector->node->skin, mesh,
                                collector->weights);
    }
    *space = mesh_node->slot;
    return collector->weights
               ? bounds_grown(mesh->bounds, reach_of_morphs(mesh, collector->weights))
               : mesh->bounds;
}

// What the copies of one part have in common.
typedef struct Showing {
    GpuPart *part;
    Box4 box; // in the space of the node in slot `space`
    uint32_t space;
    bool skinned, needs_morphs;
} Showing;

static inline __attribute__((always_inline)) Showing begin_showing(const Collector *collector,
                                                                   GpuPart *part) {
    uint32_t space = NO_INDEX;
    DioBounds box = posed_box(collector, part->mesh, &space);
    return (Showing){part, box4_of(box), space, is_skinned(collector->node, part->mesh),
                     part->gpu_mesh->targets && collector->weights};
}

static inline Instance begin_instance(const Collector *collector) {
    return (Instance){.tint = collector->scene->tree.world_tints[collector->mesh_node->slot].linear,
                      .slice = collector->slice};
}

// The instance has its matrix and tint, and is used again for the part's next copy.
static inline __attribute__((always_inline)) bool
add_if_seen(const Collector *collector, Showing *showing, Instance *instance) {
    Box4 box = box4_placed(&instance->world, showing->box);
    DioVec3 center = float4_xyz(box.center);
    if (!view_sees(collector->view, center, float4_xyz(box.half))) {
        collector->list->culled++;
        return true;
    }
    GpuPart *part = showing->part;
    Model *model = collector->mesh_node->model;
    uint32_t skin = collector->node->skin;
    bool skinned = showing->skinned;
    Style style = collector->mesh_node->style;
    bool blended = part->material->alpha_mode == DIO_ALPHA_BLEND || instance->tint.a < 1 ||
                   (style & STYLE_BLENDS);
    if (showing->needs_morphs && !list_morphs(collector, part, instance)) return false;
    showing->needs_morphs = false;
    if (skinned && !request_palette(collector->list, model, skin, instance)) return false;
    if (skinned && blended)
        center = affine_point(&instance->world, skinned_center(model, skin, part->mesh));
    bool mirrored =
        matrix_mirrors(&instance->world) != (skinned && skin_mirrors(model, skin, part->mesh));
    return draw_list_add(collector->list, collector->gpu_model, part,
                         (BatchKey){skinned, mirrored, blended, (uint8_t)model->filter, style},
                         instance, view_depth(collector->view, center) - collector->slice_depth);
}

static bool is_identity(const Affine *matrix) {
    for (int i = 0; i < 12; i++) {
        if (matrix->m[i / 4][i % 4] != (i / 4 == i % 4 ? 1.0f : 0.0f)) return false;
    }
    return true;
}

// An opaque instance of a cluster that is all in view. Those like it need no test and no search for
// their batch.
typedef struct Leader {
    bool exists, mirrors;
} Leader;

static inline __attribute__((always_inline)) bool
add_from_cluster(const Collector *collector, Showing *showing, Instance *instance,
                 bool is_all_in_view, Leader *leader) {
    DrawList *list = collector->list;
    if (leader->exists && instance->tint.a >= 1 &&
        matrix_mirrors(&instance->world) == leader->mirrors)
        return draw_list_add_neighbour(list, instance);
    uint32_t collected = list->collected.count, blended = list->blended.count;
    if (!add_if_seen(collector, showing, instance)) return false;
    leader->exists =
        is_all_in_view && list->collected.count > collected && list->blended.count == blended;
    if (leader->exists) leader->mirrors = matrix_mirrors(&instance->world);
    return true;
}

// `inner` places the part in each instance of the set.
static bool collect_clusters(const Collector *collector, Showing *showing, const Copies *copies,
                             Affine inner, Instance *instance) {
    const InstanceSet *set = copies->set;
    Box4 part = box4_placed(&inner, showing->box);
    float reach = vec3_length(float4_xyz(part.center)) + vec3_length(float4_xyz(part.half));
    bool moves_part = !is_identity(&inner), moves_set = !is_identity(&copies->root);
    Float4 tint =
        float4_load(&collector->scene->tree.world_tints[collector->mesh_node->slot].linear);
    for (uint32_t i = 0; i < instances_cluster_count(set); i++) {
        Box4 box = box4_placed(&copies->root, box4_of(cluster_box(&set->clusters[i], reach)));
        Ranks ranks = instances_ranks(set, i);
        if (!view_sees(collector->view, float4_xyz(box.center), float4_xyz(box.half))) {
            collector->list->culled += ranks.end - ranks.first;
            continue;
        }
        bool is_all_in_view =
            view_holds(collector->view, float4_xyz(box.center), float4_xyz(box.half));
        Leader leader = {0};
        for (uint32_t rank = ranks.first; rank < ranks.end; rank++) {
            const Placed *placed = &set->placed[rank];
            instance->world =
                moves_part ? affine_multiply(&placed->matrix, &inner) : placed->matrix;
            if (moves_set) instance->world = affine_multiply(&copies->root, &instance->world);
            float4_store(&instance->tint, tint * float4_load(&placed->tint));
            if (instance->tint.a > 0 &&
                !add_from_cluster(collector, showing, instance, is_all_in_view, &leader))
                return false;
        }
    }
    return true;
}

static __attribute__((noinline)) bool collect_part_of_set(const Collector *collector,
                                                          GpuPart *part) {
    Showing showing = begin_showing(collector, part);
    Copies copies = copies_as_drawn(collector->scene, collector->mesh_node, showing.space);
    Instance instance = begin_instance(collector);
    instances_settle(copies.set);
    for (uint32_t copy = 0; copies.count > 0 && copy < copy_count_of(copies.node); copy++) {
        Affine inner = placement_of_copy(copies.node, &copies.space, copy);
        if (!collect_clusters(collector, &showing, &copies, inner, &instance)) return false;
    }
    return true;
}

static bool collect_part(const Collector *collector, GpuPart *part) {
    if (collector->mesh_node->model->instances) return collect_part_of_set(collector, part);
    Showing showing = begin_showing(collector, part);
    Instance instance = begin_instance(collector);
    const Affine *space = &collector->scene->tree.worlds[showing.space];
    for (uint32_t copy = 0; copy < copy_count_of(collector->node); copy++) {
        instance.world = placement_of_copy(collector->node, space, copy);
        if (!add_if_seen(collector, &showing, &instance)) return false;
    }
    return true;
}

static inline const Shape *turn_to(Collector *collector, const MeshNode *mesh_node) {
    const Prefab *prefab = mesh_node->model->revision->prefab;
    collector->mesh_node = mesh_node;
    collector->node = &prefab->nodes[mesh_node->prefab_node];
    collector->weights = pose_weights_of(&mesh_node->model->pose, mesh_node->prefab_node);
    return &prefab->shapes[collector->node->shape];
}

static bool is_shown(const NodeTree *tree, const View *view, uint32_t slot) {
    return (tree->layer_masks[slot] & view->cull_mask) && tree->world_tints[slot].linear.a > 0;
}

// Its model is NULL if the node is to keep its own materials after all.
static bool find_dress(const Collector *collector, Resources *resources, Dress *dress,
                       DioError *error) {
    *dress = (Dress){.asset = collector->scene->details.items[collector->mesh_node->slot].dress};
    AssetRevision *revision = registry_get(collector->scene->registry, dress->asset);
    if (!revision || revision->prefab->material_count == 0) return true;
    GpuModel *model = resources_find(revision);
    if (!model) model = resources_upload(resources, revision, error);
    if (model && !model->failed) dress->model = model;
    return model != NULL;
}

static __attribute__((noinline)) bool collect_dressed(Collector *collector, const Shape *shape,
                                                      Resources *resources, DioError *error) {
    GpuModel *own = resources_find(collector->mesh_node->model->revision);
    Dress dress;
    if (!find_dress(collector, resources, &dress, error)) return false;
    if (dress.model) collector->gpu_model = dress.model;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        GpuPart *part = &own->parts[shape->parts[i]];
        if (dress.model) {
            part = resources_dress(resources, own, part, collector->node->skin != NO_INDEX, dress,
                                   error);
        }
        if (!part) return false;
        if (!collect_part(collector, part)) return error_no_memory(error);
    }
    return true;
}

static inline __attribute__((always_inline)) bool collect_node(Collector *collector,
                                                               const MeshNode *mesh_node,
                                                               Resources *resources,
                                                               DioError *error) {
    AssetRevision *revision = mesh_node->model->revision;
    const GpuModel *gpu_model = resources_find(revision);
    if (!gpu_model) gpu_model = resources_upload(resources, revision, error);
    if (!gpu_model) return false;
    if (gpu_model->failed || !is_shown(&collector->scene->tree, collector->view, mesh_node->slot))
        return true;
    collector->gpu_model = gpu_model;
    const Shape *shape = turn_to(collector, mesh_node);
    if (mesh_node->style & STYLE_DRESSED)
        return collect_dressed(collector, shape, resources, error);
    for (uint32_t i = 0; i < shape->part_count; i++) {
        if (!collect_part(collector, &gpu_model->parts[shape->parts[i]]))
            return error_no_memory(error);
    }
    return true;
}

static void write_palettes(void *context, uint32_t begin, uint32_t end) {
    const DrawList *list = context;
    for (uint32_t i = begin; i < end; i++) {
        const PaletteRequest *request = &list->palettes.items[i];
        pose_write_palette(request->pose, request->skin, list->joints.items + request->first);
    }
}

static bool finish(const Scene *scene, DrawList *list, DioError *error) {
    jobs_run(scene->jobs, list->palettes.count, PALETTES_A_JOB, write_palettes, list);
    return draw_list_finish(list) || error_no_memory(error);
}

bool collect_meshes(const Scene *scene, const View *view, Resources *resources, DrawList *list,
                    DioError *error) {
    draw_list_begin(list);
    Collector collector = {.scene = scene, .view = view, .list = list};
    for (uint32_t i = 0; i < scene->meshes.count; i++) {
        const MeshNode *mesh_node = &scene->meshes.items[i];
        if (upright_holds(scene, mesh_node->slot)) continue;
        if (!collect_node(&collector, mesh_node, resources, error)) return false;
    }
    return swarm_list_add_all(scene, view, resources, list, error) && finish(scene, list, error);
}

bool collect_slices(const Scene *scene, const View *view, Slices slices, Resources *resources,
                    DrawList *list, DioError *error) {
    draw_list_begin(list);
    Collector collector = {.scene = scene, .view = view, .list = list};
    for (const SlicedMesh *mesh = slices.meshes; mesh < slices.meshes + slices.count; mesh++) {
        collector.slice = mesh->slice;
        collector.slice_depth = slices.depth * (float)mesh->slice;
        if (!collect_node(&collector, mesh->node, resources, error)) return false;
    }
    return finish(scene, list, error);
}

DioBounds collect_bounds(const Scene *scene, const MeshNode *mesh_node) {
    Collector collector = {.scene = scene};
    const Prefab *prefab = mesh_node->model->revision->prefab;
    const Shape *shape = turn_to(&collector, mesh_node);
    DioBounds all = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        uint32_t space = NO_INDEX;
        DioBounds box =
            posed_box(&collector, &prefab->meshes[prefab->parts[shape->parts[i]].mesh], &space);
        Copies copies = copies_as_drawn(scene, mesh_node, space);
        for (uint64_t copy = 0; copy < copies.count; copy++) {
            Affine world = copies_placement(&copies, copy);
            DioVec3 center = affine_point(&world, bounds_center(box));
            DioVec3 half = affine_half_size(&world, bounds_half_size(box));
            all = bounds_union(all, (DioBounds){vec3_sub(center, half), vec3_add(center, half)});
        }
    }
    return all;
}
