#include "scene/effects.h"

#include "scene/materials.h"
#include "scene/swarm_store.h"

#include <stdlib.h>

enum { FILE_PLACES = 5 + 2 * DIO_MAX_EMITTER_ITEMS };

static void list_assets(const EmitterFiles *files, DioAsset assets[FILE_PLACES]) {
    const DioAsset single[] = {files->image, files->model, files->model_material,
                               files->shape_model, files->shader};
    memcpy(assets, single, sizeof single);
    memcpy(assets + COUNT_OF(single), files->clip_files, sizeof files->clip_files);
    memcpy(assets + COUNT_OF(single) + DIO_MAX_EMITTER_ITEMS, files->textures,
           sizeof files->textures);
}

static uint64_t version_of(const Scene *scene, const EmitterFiles *files) {
    DioAsset assets[FILE_PLACES];
    list_assets(files, assets);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < FILE_PLACES; i++) {
        const AssetRevision *revision =
            assets[i].id ? registry_get(scene->registry, assets[i]) : NULL;
        if (revision) sum += revision->number;
    }
    return sum;
}

static void release_files(Scene *scene, const EmitterFiles *files) {
    CustomMaterial *material = materials_find(scene, files->material);
    if (material) materials_remove(scene, material);
    DioAsset assets[FILE_PLACES];
    list_assets(files, assets);
    for (uint32_t i = 0; i < FILE_PLACES; i++) {
        if (assets[i].id) registry_drop_use(scene->registry, assets[i]);
    }
}

static void destroy_emitter(Scene *scene, LiveEmitter *emitter) {
    for (int i = 0; i < PART_COUNT; i++) {
        const EmitterPart *part = emitter_parts[i];
        if (part && part->release) part->release(scene, emitter);
    }
    release_files(scene, &emitter->files);
    emitter_release(&emitter->sim);
    free(emitter);
}

EffectNode *effect_add(Scene *scene, uint32_t slot, DioAsset asset,
                       const DioEffectOptions *checked) {
    if (!scene->effects) scene->effects = calloc(1, sizeof *scene->effects);
    Effects *effects = scene->effects;
    if (!effects || !ARRAY_RESERVE(effects->nodes, 1) ||
        !ARRAY_RESERVE(effects->just_done, effects->nodes.count + 1))
        return NULL;
    EffectNode *node = malloc(sizeof *node);
    if (!node) return NULL;
    *node = (EffectNode){.slot = slot,
                         .asset = asset,
                         .state = checked->play ? DIO_EFFECT_PLAYING : DIO_EFFECT_DONE,
                         .needs_start = checked->play,
                         .speed = 1,
                         .intensity = 1,
                         .options = *checked,
                         .number = effects->made++};
    registry_add_use(scene->registry, asset);
    effects->nodes.items[effects->nodes.count++] = scene->details.items[slot].effect = node;
    return node;
}

bool effect_is_outdated(const Scene *scene, const EffectNode *node) {
    if (registry_get(scene->registry, node->asset) != node->revision) return true;
    for (uint32_t i = 0; i < node->emitter_count; i++) {
        const LiveEmitter *emitter = node->emitters[i];
        if (emitter->files_version && emitter->files_version != version_of(scene, &emitter->files))
            return true;
    }
    return false;
}

static uint32_t origin_of(const AssetRevision *revision) {
    const Effect *effect = revision->content.data;
    return effect->origin ? effect->origin : revision->number;
}

// Which of the node's emitters becomes one of the next revision's. Text carries no serials, so
// there the name tells, and failing that the place.
static uint32_t find_forebear(const EffectNode *node, const AssetRevision *next, uint32_t index) {
    const Effect *before = node->effect, *after = next->content.data;
    if (node->emitter_count == 0) return NO_INDEX;
    if (origin_of(node->revision) == origin_of(next)) {
        for (uint32_t i = 0; i < node->emitter_count; i++) {
            if (before->emitters[i].serial == after->emitters[index].serial) return i;
        }
        return NO_INDEX;
    }
    uint32_t named = effect_find_emitter(before, after->emitters[index].options.name);
    if (named != NO_INDEX || index >= node->emitter_count) return named;
    bool is_wanted = effect_find_emitter(after, before->emitters[index].options.name) != NO_INDEX;
    return is_wanted ? NO_INDEX : index;
}

static LiveEmitter *create_emitter(EffectNode *node, double time) {
    LiveEmitter *emitter = calloc(1, sizeof *emitter);
    if (!emitter) return NULL;
    emitter->node = node;
    emitter->sim.time = time;
    emitter->sim.clock = node->time;
    emitter->sim.motion.now = ticks_of(node->time);
    emitter->sim.has_begun = time > 0;
    return emitter;
}

// Without memory for them all, it has none.
static bool rearrange_emitters(Scene *scene, EffectNode *node, const AssetRevision *next) {
    uint32_t count = ((const Effect *)next->content.data)->emitter_count, made = 0;
    double time = node->emitter_count ? node->emitters[0]->sim.time : 0;
    LiveEmitter *emitters[MOST_EMITTERS];
    for (; made < count; made++) {
        uint32_t old = find_forebear(node, next, made);
        emitters[made] = old != NO_INDEX ? node->emitters[old] : create_emitter(node, time);
        if (old != NO_INDEX) node->emitters[old] = NULL;
        if (!emitters[made]) break;
    }
    for (uint32_t i = 0; i < node->emitter_count; i++) {
        if (node->emitters[i]) destroy_emitter(scene, node->emitters[i]);
    }
    for (uint32_t i = 0; made < count && i < made; i++) {
        if (emitters[i]->sim.options)
            destroy_emitter(scene, emitters[i]);
        else
            free(emitters[i]);
    }
    node->emitter_count = made < count ? 0 : count;
    for (uint32_t i = 0; i < node->emitter_count; i++) node->emitters[i] = emitters[i];
    return made == count;
}

static uint32_t seed_of(const EffectNode *node) {
    int32_t seed = node->options.seed >= 0 ? node->options.seed : node->effect->settings.seed;
    return seed_branch(seed >= 0 ? (uint32_t)seed : ~node->number, 0);
}

static bool change_simulation(EffectNode *node, uint32_t index) {
    const EffectEmitter *data = &node->effect->emitters[index];
    Emitter *sim = &node->emitters[index]->sim;
    sim->seed = seed_branch(seed_of(node), index);
    sim->is_sub_emitter = data->is_sub_emitter;
    for (int32_t i = 0; i < data->options.sub_emitters.count; i++)
        sim->targets[i] =
            data->targets[i] == NO_INDEX ? NULL : &node->emitters[data->targets[i]]->sim;
    const DioEmitterOptions *options = &data->options;
    if (node->is_2d && emitter_form(options) == DIO_DRAW_BILLBOARD && options->size.min == 1 &&
        options->size.max == 1 && options->speed.min == 1 && options->speed.max == 1)
        sim->troubles |= TROUBLE_TINY;
    sim->has_sought_ground = false;
    return emitter_change(sim, options, node->is_2d);
}

// The new files are loaded before the old are let go, so that those in both stay. Only the first
// error is kept.
static bool change_drawing(Scene *scene, EffectNode *node, uint32_t index,
                           const EffectUpdate *update, DioError *error) {
    LiveEmitter *emitter = node->emitters[index];
    EmitterFiles old = emitter->files;
    DioError later;
    emitter->files = (EmitterFiles){0};
    bool changed = update->load(update->context, node->effect, index, &emitter->files, error);
    emitter->files_version = version_of(scene, &emitter->files);
    for (int i = 0; i < PART_COUNT; i++) {
        const EmitterPart *part = emitter_parts[i];
        if (part && part->change)
            changed &= part->change(scene, emitter, update->log, changed ? error : &later);
    }
    release_files(scene, &old);
    if (!changed) effect_blame_emitter(node->effect, index, error);
    return changed;
}

bool effect_update(Scene *scene, EffectNode *node, const EffectUpdate *update, DioError *error) {
    AssetRevision *before = node->revision, *next = registry_get(scene->registry, node->asset);
    bool updated = rearrange_emitters(scene, node, next);
    revision_hold(next);
    node->revision = next;
    node->effect = next->content.data;
    node->is_2d = node->effect->settings.is_2d;
    for (uint32_t i = 0; i < node->emitter_count; i++) updated &= change_simulation(node, i);
    if (!updated) (void)error_no_memory(error);
    DioError later;
    for (uint32_t i = 0; i < node->emitter_count; i++)
        updated &= change_drawing(scene, node, i, update, updated ? error : &later);
    if (before) revision_drop(before);
    if (!updated) error_prefix(error, next->content.path);
    return updated;
}

bool effect_try(AssetRegistry *registry, const Effect *effect, const EffectUpdate *update,
                DioError *error) {
    Scene scene = {.registry = registry};
    EffectNode node = {.effect = effect};
    bool works = true;
    for (uint32_t i = 0; works && i < effect->emitter_count; i++) {
        LiveEmitter *emitter = node.emitters[i] = create_emitter(&node, 0);
        if (emitter) {
            node.emitter_count++;
            emitter->sim.options = &effect->emitters[i].options;
        }
        works = emitter
                    ? update->load(update->context, effect, i, &emitter->files, error) &&
                          emitter_parts[PART_MODELS]->change(&scene, emitter, update->log, error)
                    : error_no_memory(error);
        if (!works) effect_blame_emitter(effect, i, error);
    }
    for (uint32_t i = 0; i < node.emitter_count; i++) destroy_emitter(&scene, node.emitters[i]);
    store_release(&scene);
    return works;
}

void effect_remove(Scene *scene, EffectNode *node) {
    for (uint32_t i = 0; i < node->emitter_count; i++) destroy_emitter(scene, node->emitters[i]);
    if (node->revision) revision_drop(node->revision);
    registry_drop_use(scene->registry, node->asset);
    EffectNode **nodes = scene->effects->nodes.items;
    uint32_t count = --scene->effects->nodes.count, at = 0;
    while (nodes[at] != node) at++;
    for (; at < count; at++) nodes[at] = nodes[at + 1];
    scene->details.items[node->slot].effect = NULL;
    free(node);
}

void effects_release(Scene *scene) {
    if (!scene->effects) return;
    free(scene->effects->nodes.items);
    free(scene->effects->just_done.items);
    free(scene->effects);
    scene->effects = NULL;
}
