#include "scene/model_swap.h"

#include "core/error.h"
#include "scene/bounds.h"
#include "scene/graft.h"
#include "scene/instances.h"
#include "scene/materials.h"
#include "scene/playback_swap.h"
#include "scene/solid_swap.h"
#include "scene/upright.h"

typedef struct Swap {
    Scene *scene;
    Model *old, *fresh; // the old one is freed with its last node, and so must not be read by then
    const Prefab *before, *after;
    uint32_t root;
    Counterparts nodes;
    DioNode *old_nodes, old_fill;
    Authored *authored; // for each old node
    bool *is_new;
    bool had_lights;
    Style style; // for new meshes
    float old_scale, new_scale;
    SolidSurvey solids;
} Swap;

bool model_is_behind(const Model *model, const AssetRevision *current) {
    if (model->asset.id == current->asset.id && model->revision != current) return true;
    for (const Rig *rig = model->rig; rig->loan.extended; rig = rig->loan.extended) {
        if (rig->loan.source.id == current->asset.id && rig->loan.revision != current) return true;
    }
    return false;
}

static uint32_t slot_of(const Swap *swap, DioNode node) {
    return tree_slot(&swap->scene->tree, node);
}

static DioNode fill_light_of(const Scene *scene, const Model *model) {
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        const Light *light = &scene->lights.items[i];
        if (light->is_fill && scene->details.items[light->slot].model == model)
            return tree_node(&scene->tree, light->slot);
    }
    return (DioNode){0};
}

// What all its meshes have, or else what it was spawned with.
static Style common_style(const Swap *swap) {
    Style spawned = swap->old->options.unlit ? STYLE_UNLIT : 0, common = spawned;
    bool is_first = true;
    for (uint32_t i = 0; i < swap->before->node_count; i++) {
        uint32_t slot = slot_of(swap, swap->old_nodes[i]);
        uint32_t mesh = slot == NO_INDEX ? NO_INDEX : swap->scene->details.items[slot].mesh;
        if (mesh == NO_INDEX) continue;
        Style style = swap->scene->meshes.items[mesh].style & ~(Style)STYLE_DRESSED;
        if (!is_first && style != common) return spawned;
        common = style;
        is_first = false;
    }
    return common;
}

static bool survey_old(Swap *swap, Arena *arena) {
    const Prefab *prefab = swap->before;
    swap->old_nodes = ARENA_NEW(arena, DioNode, prefab->node_count);
    swap->authored = ARENA_NEW(arena, Authored, prefab->node_count);
    swap->is_new = ARENA_NEW(arena, bool, swap->after->node_count);
    if (!swap->old_nodes || !swap->authored || !swap->is_new ||
        !counterparts_of_nodes(prefab, swap->after, arena, &swap->nodes))
        return false;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        DioNode parent = node->parent == NO_INDEX ? swap->old->root : swap->old_nodes[node->parent];
        swap->old_nodes[i] = swap->old->nodes[i];
        swap->authored[i] = (Authored){node->rest, parent, {1, 1, 1, 1}, 1, false};
        swap->had_lights |= node->light != NO_INDEX;
    }
    playback_note_driven(swap->scene, swap->old, swap->authored);
    swap->old_fill = fill_light_of(swap->scene, swap->old);
    swap->style = common_style(swap);
    return true;
}

// The part of the root's scale, or of each instance's, that fits it to the box.
static bool find_scale(const Scene *scene, const Model *model, DioVec3 box, float *scale) {
    *scale = 1;
    return bounds_fit_scale(scene, model->revision, box, scale);
}

// All that can fail, but for the spawn.
static bool prepare(Swap *swap, ModelSwap *request) {
    Scene *scene = swap->scene;
    for (uint32_t i = 0; i < swap->after->node_count; i++) {
        uint32_t old = swap->nodes.of_new[i];
        swap->is_new[i] = old == NO_INDEX;
        if (old != NO_INDEX && swap->old_nodes[old].id != 0 && swap->fresh->nodes[i].id == 0 &&
            model_make_node(scene, swap->fresh, i) == NO_INDEX)
            return false;
    }
    return (!request->prepare || request->prepare(scene, swap->fresh)) &&
           find_scale(scene, swap->old, swap->old->fitted_to, &swap->old_scale) &&
           find_scale(scene, swap->fresh, swap->old->fitted_to, &swap->new_scale) &&
           solid_swap_survey(scene, swap->old, request->solid, &request->arena, &swap->solids) &&
           playback_carry_over(scene, swap->old, swap->fresh, swap->nodes);
}

static void exchange_meshes(Swap *swap, uint32_t old, uint32_t fresh) {
    Scene *scene = swap->scene;
    const NodeDetails *details = &scene->details.items[old];
    if (details->mesh == NO_INDEX || scene->details.items[fresh].mesh == NO_INDEX) {
        GRAFT_EXCHANGE(scene, meshes, mesh, old, fresh);
        return;
    }
    scene->meshes.items[details->mesh].model = swap->fresh;
    scene->meshes.items[details->mesh].prefab_node = details->prefab_node;
}

static bool lights_are_equal(const PrefabLight *a, const PrefabLight *b) {
    return a->type == b->type && a->color.r == b->color.r && a->color.g == b->color.g &&
           a->color.b == b->color.b && a->intensity == b->intensity && a->range == b->range &&
           a->inner_angle == b->inner_angle && a->outer_angle == b->outer_angle;
}

// What the game has set stays until the file changes the light, and its shadows even then.
static void exchange_lights(Swap *swap, uint32_t old, uint32_t fresh, const PrefabNode *before,
                            const PrefabNode *after) {
    Scene *scene = swap->scene;
    uint32_t of_old = scene->details.items[old].light, of_fresh = scene->details.items[fresh].light;
    if (of_old != NO_INDEX && of_fresh != NO_INDEX) {
        if (lights_are_equal(&swap->before->lights[before->light],
                             &swap->after->lights[after->light]))
            return;
        const DioLightOptions *from = &scene->lights.items[of_old].options;
        DioLightOptions *to = &scene->lights.items[of_fresh].options;
        to->cast_shadows = from->cast_shadows;
        to->shadow_distance = from->shadow_distance;
        to->shadow_cascades = from->shadow_cascades;
        to->shadow_size = from->shadow_size;
        to->shadow_softness = from->shadow_softness;
        to->shadow_bias = from->shadow_bias;
    }
    GRAFT_EXCHANGE(scene, lights, light, old, fresh);
}

static bool cameras_are_equal(const PrefabCamera *a, const PrefabCamera *b) {
    return a->projection == b->projection && a->field_of_view == b->field_of_view &&
           a->height == b->height && a->near_plane == b->near_plane && a->far_plane == b->far_plane;
}

static void exchange_cameras(Swap *swap, uint32_t old, uint32_t fresh, const PrefabNode *before,
                             const PrefabNode *after) {
    Scene *scene = swap->scene;
    uint32_t of_old = scene->details.items[old].camera,
             of_fresh = scene->details.items[fresh].camera;
    if (of_old == NO_INDEX || of_fresh == NO_INDEX) {
        GRAFT_EXCHANGE(scene, cameras, camera, old, fresh);
    } else if (!cameras_are_equal(&swap->before->cameras[before->camera],
                                  &swap->after->cameras[after->camera])) {
        Camera *kept = &scene->cameras.items[of_old];
        const Camera *given = &scene->cameras.items[of_fresh];
        kept->options.projection = given->options.projection;
        kept->options.field_of_view = given->options.field_of_view;
        kept->options.height = given->options.height;
        kept->options.near_plane = given->options.near_plane;
        kept->options.far_plane = given->options.far_plane;
    }
}

// Each model keeps its count of nodes, since the fresh node goes as one of the old model's.
static void exchange_models(Swap *swap, uint32_t old, uint32_t fresh) {
    NodeDetails *kept = &swap->scene->details.items[old],
                *gone = &swap->scene->details.items[fresh];
    uint32_t old_index = kept->prefab_node;
    gone->model = kept->model;
    kept->model = swap->fresh;
    kept->prefab_node = gone->prefab_node;
    gone->prefab_node = old_index;
}

static void graft_inner_node(Swap *swap, uint32_t index) {
    NodeTree *tree = &swap->scene->tree;
    uint32_t old_index = swap->nodes.of_new[index];
    uint32_t old = old_index == NO_INDEX ? NO_INDEX : slot_of(swap, swap->old_nodes[old_index]);
    uint32_t fresh = slot_of(swap, swap->fresh->nodes[index]);
    if (old == NO_INDEX) return;
    const PrefabNode *before = &swap->before->nodes[old_index], *after = &swap->after->nodes[index];
    exchange_models(swap, old, fresh);
    exchange_meshes(swap, old, fresh);
    exchange_lights(swap, old, fresh, before, after);
    exchange_cameras(swap, old, fresh, before, after);
    tree_set_flag(tree, old, NODE_JOINT, tree->flags[fresh] & NODE_JOINT);
    swap->fresh->nodes[index] = swap->old_nodes[old_index];
    graft_node(swap->scene, old, fresh, &swap->authored[old_index]);
}

static void graft_root(Swap *swap) {
    Scene *scene = swap->scene;
    Model *old = swap->old, *fresh = swap->fresh;
    uint32_t fresh_root = slot_of(swap, fresh->root);
    materials_restyle(scene, fresh_root, ~(Style)0, swap->style);
    for (uint32_t i = 0; i < scene->lights.count; i++) {
        Light *light = &scene->lights.items[i];
        if (light->range_scaler.id == fresh->root.id) light->range_scaler = old->root;
    }
    fresh->root = old->root;
    fresh->options = old->options;
    fresh->filter = old->filter;
    fresh->fitted_to = old->fitted_to;
    fresh->instances = old->instances;
    old->instances = NULL;
    float growth = swap->new_scale / swap->old_scale;
    if (growth != 1 && isnormal(growth) && fresh->instances) {
        instances_set_fit(fresh->instances, fresh->instances->fit * growth);
    } else if (growth != 1 && isnormal(growth)) {
        tree_set_scale(&scene->tree, swap->root,
                       vec3_scale(scene->tree.locals[swap->root].scale, growth));
    }
    exchange_models(swap, swap->root, fresh_root);
    graft_node(scene, swap->root, fresh_root, NULL);
}

static void graft_fill_light(Swap *swap) {
    DioNode fill = fill_light_of(swap->scene, swap->fresh);
    uint32_t old = slot_of(swap, swap->old_fill), fresh = slot_of(swap, fill);
    if (old != NO_INDEX && fresh != NO_INDEX) {
        exchange_models(swap, old, fresh);
        graft_node(swap->scene, old, fresh, NULL);
    } else if (swap->had_lights) { // either the game or the file has done away with it
        graft_prune(swap->scene, old == NO_INDEX ? fill : swap->old_fill, false);
    }
}

static void prune(Swap *swap) {
    for (uint32_t i = swap->before->node_count; i-- > 0;) {
        if (swap->nodes.of_old[i] != NO_INDEX) continue;
        bool is_for_factories = extras_find(swap->before->nodes[i].extras, "class") != NULL;
        graft_prune(swap->scene, swap->old_nodes[i], is_for_factories);
    }
    for (uint32_t i = 0; i < swap->after->node_count; i++) { // what the game destroyed stays so
        uint32_t old = swap->nodes.of_new[i];
        if (old != NO_INDEX && swap->old_nodes[old].id != 0 &&
            slot_of(swap, swap->old_nodes[old]) == NO_INDEX)
            graft_prune(swap->scene, swap->fresh->nodes[i], true);
    }
}

static bool spawn_beside(Swap *swap) {
    DioModelOptions options = swap->old->options;
    options.space = DIO_SPACE_3D;
    options.size = 0;
    uint32_t root = graft_begin(swap->scene, swap->root);
    if (root == NO_INDEX || !model_spawn_into(swap->scene, root, swap->old->asset, &options))
        return false;
    swap->fresh = model_at(swap->scene, root);
    return true;
}

static bool measure_again(Scene *scene, uint32_t root) {
    Flat *flat = flat_at(scene, root, NULL);
    return !flat || flat->form != FORM_MODEL || upright_measure(scene, root, &flat->rect);
}

bool model_swap(Scene *scene, uint32_t root, ModelSwap *request, DioError *error) {
    Model *old = model_at(scene, root);
    AssetRevision *old_revision = old->revision;
    Swap swap = {scene, old, .before = old_revision->prefab,
                 .after = registry_get(scene->registry, old->asset)->prefab, .root = root};
    if (!survey_old(&swap, &request->arena) || !spawn_beside(&swap) || !prepare(&swap, request)) {
        if (swap.fresh) scene_destroy_node(scene, slot_of(&swap, swap.fresh->root));
        return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", swap.after->path);
    }
    revision_hold(old_revision);
    graft_root(&swap);
    for (uint32_t i = 0; i < swap.after->node_count; i++) graft_inner_node(&swap, i);
    graft_fill_light(&swap);
    prune(&swap);
    playback_show_carried(scene, swap.fresh);
    request->is_new = swap.is_new;
    bool is_solid = solid_swap_follow(scene, swap.fresh, &swap.solids, swap.nodes, error);
    revision_drop(old_revision);
    return (measure_again(scene, root) || error_no_memory(error)) && is_solid;
}
