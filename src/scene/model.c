#include "scene/model.h"

#include "anim/borrowing.h"
#include "core/options.h"
#include "scene/bounds.h"
#include "scene/camera.h"
#include "scene/instances.h"
#include "scene/light.h"
#include "scene/materials.h"
#include "scene/playback.h"
#include "scene/pose_mix.h"
#include "scene/upright.h"

#include <stdlib.h>
#include <string.h>

const char *const model_space_names[] = {"auto", "3d", "2d", NULL};

static const DioField model_fields[] = {
    FIELD(DioModelOptions, scale, FLOAT, "1", .min = 1e-9, .max = 1e9,
          .help = "Multiplies the size of the whole model."),
    FIELD(DioModelOptions, filter, ENUM, "auto", .choices = filter_names,
          .help = "The filter of the model's textures."),
    FIELD(DioModelOptions, lights, BOOL, "on",
          .help = "Brings in the file's lights, with a fill light named Ambient."),
    FIELD(DioModelOptions, light_intensity_scale, FLOAT, "unset", .max = 1e9, .optional = true,
          .help =
              "Multiplies the lights' authored intensities. Unset gives each an intensity of 1."),
    FIELD(DioModelOptions, space, ENUM, "auto", .choices = model_space_names,
          .help = "Which cameras show it. Auto is 2D in a 2D world with no 3D camera."),
    FIELD(DioModelOptions, size, FLOAT, "0", .max = 1e9,
          .help = "Fits the model so that its longest side at rest is this, before the scale. 0 "
                  "leaves it as authored."),
    FIELD(DioModelOptions, unlit, BOOL, "off",
          .help = "Shows the model's colours as they are, without lights."),
};
static const DioFieldTable model_table =
    FIELD_TABLE(DioModelOptions, dio_model_options, model_fields);

void dio_model_options_init(DioModelOptions *options, size_t size) {
    options_init(&model_table, options, size);
}

bool model_options_read(const DioModelOptions *given, DioModelOptions *checked, DioError *error) {
    return options_read(&model_table, given, checked, error);
}

// Returns where an array starts, and moves `size` past it.
static size_t reserve(size_t *size, size_t count, size_t item_size) {
    size_t start = *size;
    *size += (count * item_size + 31) / 32 * 32;
    return start;
}

static Model *allocate(Rig *rig) {
    size_t size = 0;
    reserve(&size, 1, sizeof(Model));
    size_t stale = reserve(&size, rig->skeleton_count, sizeof(bool));
    size_t palettes = reserve(&size, rig->prefab->skin_count, sizeof(PaletteUse));
    size_t pose = reserve(&size, 1, pose_memory_size(rig));
    size_t nodes = reserve(&size, rig->prefab->node_count, sizeof(DioNode));
    size_t followers = reserve(&size, (size_t)rig->block_count * LANES, sizeof(uint32_t));
    void *memory = aligned_alloc(32, size);
    if (!memory) return NULL;
    memset(memory, 0, size);
    char *bytes = memory;
    Model *model = memory;
    model->stale_skeletons = (bool *)(bytes + stale);
    model->palettes = (PaletteUse *)(bytes + palettes);
    model->nodes = (DioNode *)(bytes + nodes);
    model->followers = (uint32_t *)(bytes + followers);
    model->awake_index = model->player.subtree = NO_INDEX;
    model->rig = rig;
    pose_init(&model->pose, rig, bytes + pose);
    return model;
}

static uint32_t add_member(Scene *scene, Model *model, uint32_t parent, const Transform *local,
                           const char *name) {
    uint32_t slot = scene_add_node(scene, parent, local);
    if (slot == NO_INDEX) return NO_INDEX;
    scene->details.items[slot].model = model;
    scene->details.items[slot].name = name;
    scene->details.items[slot].owner = scene->details.items[parent].owner;
    model->node_count++;
    return slot;
}

// Its parent must have a scene node.
static uint32_t add_prefab_node(Scene *scene, Model *model, uint32_t index) {
    const PrefabNode *node = &model->revision->prefab->nodes[index];
    const RigNode *rig_node = &model->pose.rig->nodes[index];
    DioNode parent = node->parent == NO_INDEX ? model->root : model->nodes[node->parent];
    Transform local =
        rig_node->lane == NO_INDEX ? node->rest : lane_read(model->pose.locals, rig_node->lane);
    uint32_t parent_slot = tree_slot(&scene->tree, parent);
    uint32_t slot = add_member(scene, model, parent_slot, &local, node->name);
    if (slot == NO_INDEX) return NO_INDEX;
    scene->details.items[slot].prefab_node = index;
    model->nodes[index] = tree_node(&scene->tree, slot);
    if (rig_node->lane != NO_INDEX) model->followers[model->follower_count++] = index;
    tree_set_flag(&scene->tree, slot, NODE_JOINT, rig_node->skeleton != NO_INDEX);
    return slot;
}

uint32_t model_make_node(Scene *scene, Model *model, uint32_t prefab_node) {
    const PrefabNode *nodes = model->revision->prefab->nodes;
    playback_sample_now(model);
    uint32_t at = prefab_node;
    while (nodes[at].parent != NO_INDEX && model->nodes[nodes[at].parent].id == 0) {
        at = nodes[at].parent;
    }
    while (model->nodes[prefab_node].id == 0) {
        if (nodes[at].subtree_end <= prefab_node) {
            at = nodes[at].subtree_end; // a sibling of the branch that leads to it
        } else if (add_prefab_node(scene, model, at++) == NO_INDEX) {
            return NO_INDEX;
        }
    }
    return tree_slot(&scene->tree, model->nodes[prefab_node]);
}

static bool add_contents(Scene *scene, Model *model, uint32_t slot,
                         const DioModelOptions *options) {
    const Prefab *prefab = model->revision->prefab;
    uint32_t index = scene->details.items[slot].prefab_node;
    const PrefabNode *node = &prefab->nodes[index];
    if (node->shape != NO_INDEX && prefab->shapes[node->shape].part_count > 0) {
        MeshNode mesh = {slot, index, model, options->unlit ? STYLE_UNLIT : 0};
        if (!ARRAY_PUSH(scene->meshes, mesh)) return false;
        scene->details.items[slot].mesh = scene->meshes.count - 1;
    }
    if (node->camera != NO_INDEX &&
        !camera_add_imported(scene, slot, &prefab->cameras[node->camera])) {
        return false;
    }
    return node->light == NO_INDEX || !options->lights ||
           light_add_imported(scene, slot, &prefab->lights[node->light],
                              options->light_intensity_scale, model->root);
}

static bool add_nodes(Scene *scene, Model *model, const DioModelOptions *options) {
    uint32_t lights_before = scene->lights.count;
    for (uint32_t i = 0; i < model->revision->prefab->node_count; i++) {
        if (model->pose.rig->nodes[i].on_demand) continue;
        uint32_t slot = add_prefab_node(scene, model, i);
        if (slot == NO_INDEX || !add_contents(scene, model, slot, options)) return false;
    }
    if (scene->lights.count == lights_before) return true;
    uint32_t root = tree_slot(&scene->tree, model->root);
    uint32_t fill = add_member(scene, model, root, &TRANSFORM_IDENTITY, "Ambient");
    return fill != NO_INDEX && light_add_fill(scene, fill);
}

static bool enter_space(Scene *scene, uint32_t root, DioModelSpace space) {
    if (space == DIO_SPACE_2D) return upright_make(scene, root);
    return space == DIO_SPACE_3D ||
           ARRAY_PUSH(scene->undecided_models, tree_node(&scene->tree, root));
}

// False if there is no memory.
static bool start_player(Scene *scene, Model *model) {
    const Prefab *prefab = model->revision->prefab;
    DioError error;
    return !prefab->player_starts ||
           playback_play(scene, (ModelPart){model, NO_INDEX},
                         prefab->clips[prefab->player_clip].name, NULL, &error) ||
           error.code != DIO_ERROR_MEMORY;
}

bool model_spawn_into(Scene *scene, uint32_t root, DioAsset asset, const DioModelOptions *options) {
    AssetRevision *revision = registry_get(scene->registry, asset);
    float fit = 1;
    DioVec3 box = {options->size, options->size, options->size};
    Rig *rig = bounds_fit_scale(scene, revision, box, &fit) ? rig_of(revision) : NULL;
    uint32_t asleep = scene->model_count - scene->awake_models.count;
    Model *model = rig && ARRAY_RESERVE(scene->awake_models, asleep + 1) ? allocate(rig) : NULL;
    if (!model) {
        scene_destroy_node(scene, root);
        return false;
    }
    NodeDetails *details = &scene->details.items[root];
    details->model = model;
    if (!details->own_name) details->name = revision->prefab->name;
    tree_set_scale(&scene->tree, root,
                   vec3_scale(scene->tree.locals[root].scale, options->scale * fit));
    model->node_count = 1;
    model->root = tree_node(&scene->tree, root);
    model->filter = options->filter;
    model->options = *options;
    model->fitted_to = box;
    model->asset = asset;
    model->revision = revision;
    revision_hold(revision);
    registry_add_use(scene->registry, asset);
    scene->model_count++;
    playback_repose(scene, model);
    if (add_nodes(scene, model, options) && enter_space(scene, root, options->space) &&
        start_player(scene, model)) {
        return true;
    }
    scene_destroy_node(scene, root);
    return false;
}

static bool enlarge_pose(Model *model, const Rig *rig) {
    size_t size = pose_memory_size(rig);
    size_t followers = reserve(&size, (size_t)rig->block_count * LANES, sizeof(uint32_t));
    char *memory = aligned_alloc(32, size);
    Blender blender = {0};
    if (!memory || (model->mix && !blender_init(&blender, rig))) {
        free(memory);
        return false;
    }
    if (model->mix) {
        blender_release(&model->mix->blender);
        model->mix->blender = blender;
    }
    free(model->larger_pose);
    model->larger_pose = memory;
    model->followers = (uint32_t *)(void *)(memory + followers);
    model->follower_count = 0;
    for (uint32_t n = 0; n < rig->prefab->node_count; n++) {
        if (rig->nodes[n].lane == NO_INDEX || model->nodes[n].id == 0) continue;
        model->followers[model->follower_count++] = n;
    }
    pose_init(&model->pose, rig, memory);
    return true;
}

bool model_take_rig(Scene *scene, Model *model, Rig *rig) {
    if (rig->block_count > model->rig->block_count && !enlarge_pose(model, rig)) return false;
    rig_hold(rig, scene->registry);
    rig_let_go(model->rig, scene->registry);
    model->pose.rig = model->rig = rig;
    playback_repose(scene, model);
    return true;
}

void model_lose_node(Scene *scene, Model *model, uint32_t slot) {
    ModelPart part = model_part_at(scene, slot);
    if (part.model) playback_lose_part(scene, model, part.subtree);
    if (--model->node_count > 0) return;
    playback_forget(scene, model);
    player_release(&model->player);
    pose_mix_destroy(model->mix);
    free(model->larger_pose);
    rig_let_go(model->rig, scene->registry);
    scene->model_count--;
    registry_drop_use(scene->registry, model->asset);
    revision_drop(model->revision);
    instances_destroy(model->instances);
    free(model);
}

Model *model_at(const Scene *scene, uint32_t slot) {
    Model *model = scene->details.items[slot].model;
    return model && tree_slot(&scene->tree, model->root) == slot ? model : NULL;
}

ModelPart model_part_at(const Scene *scene, uint32_t slot) {
    const NodeDetails *details = &scene->details.items[slot];
    if (model_at(scene, slot)) return (ModelPart){details->model, NO_INDEX};
    return (ModelPart){details->prefab_node == NO_INDEX ? NULL : details->model,
                       details->prefab_node};
}

const Extras *model_extras(const Scene *scene, uint32_t slot) {
    const NodeDetails *details = &scene->details.items[slot];
    if (!details->model) return NULL;
    const Prefab *prefab = details->model->revision->prefab;
    if (details->prefab_node != NO_INDEX) return prefab->nodes[details->prefab_node].extras;
    return model_at(scene, slot) ? prefab->extras : NULL;
}
