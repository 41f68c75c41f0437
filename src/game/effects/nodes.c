// The public functions that spawn and play effects.
#include "core/path.h"
#include "game/effects/drafts.h"
#include "game/effects/running.h"
#include "game/kept_assets.h"
#include "scene/effect_play.h"

static const DioField effect_fields[] = {
    FIELD(DioEffectOptions, seed, INT, "-1", .min = -1, .max = INT32_MAX,
          .help = "In place of the effect's own, unless it is -1."),
    FIELD(DioEffectOptions, play, BOOL, "on", .help = "Off waits for dio_effect_play."),
    FIELD(DioEffectOptions, destroy_when_done, BOOL, "off",
          .help = "Destroys the node once its last particle has died."),
};
static const DioFieldTable effect_table =
    FIELD_TABLE(DioEffectOptions, dio_effect_options, effect_fields);

void dio_effect_options_init(DioEffectOptions *options, size_t size) {
    options_init(&effect_table, options, size);
}

static DioNode spawn(DioApp *app, DioAsset asset, const DioEffectOptions *options,
                     const char *function, DioError *error) {
    DioEffectOptions checked;
    const AssetRevision *revision = effect_require(app->assets, asset, function, error);
    if (!revision || !options_read(&effect_table, options, &checked, error)) return (DioNode){0};
    uint32_t slot = app_add_node(app, "");
    DioNode node = slot == NO_INDEX ? (DioNode){0} : tree_node(&app->scene.tree, slot);
    if (slot == NO_INDEX ||
        !scene_rename_node(&app->scene, slot, path_file_name(revision->content.path))) {
        (void)error_no_memory(error);
    } else if (effects_attach(app, slot, asset, &checked, error)) {
        return node;
    }
    slot = app_slot(app, node);
    if (slot != NO_INDEX) scene_destroy_node(&app->scene, slot);
    return (DioNode){0};
}

static bool begin_call(DioApp *app, const char *function, DioError *callers_error) {
    DioError failure;
    if (!app_require(app, function, &failure)) return app_report(app, &failure, callers_error);
    app_hold(app);
    return true;
}

DioNode dio_effect_spawn(DioApp *app, DioAsset effect, const DioEffectOptions *options,
                         DioError *error) {
    if (!begin_call(app, __func__, error)) return (DioNode){0};
    DioError failure;
    DioNode node = spawn(app, effect, options, __func__, &failure);
    app_finish_call(app, node.id != 0, &failure, error);
    return node;
}

DioNode dio_effect_load(DioApp *app, const char *name, const DioEffectOptions *options,
                        DioError *error) {
    if (!begin_call(app, __func__, error)) return (DioNode){0};
    DioError failure;
    error_format(&failure, DIO_ERROR_ARGUMENT, "%s: the name is NULL", __func__);
    DioAsset asset = name ? kept_assets_load(app, name, DIO_ASSET_EFFECT, &failure) : (DioAsset){0};
    DioNode node = asset.id != 0 ? spawn(app, asset, options, __func__, &failure) : (DioNode){0};
    app_finish_call(app, node.id != 0, &failure, error);
    return node;
}

static DioNode emit(DioApp *app, const DioEmitterOptions *emitter,
                    const DioEffectSettings *settings, const char *function, DioError *error) {
    if (!begin_call(app, function, error)) return (DioNode){0};
    DioError failure;
    DioAsset asset = dio_effect_create(app->assets, emitter, 1, settings, &failure);
    DioNode node = asset.id != 0 ? spawn(app, asset, NULL, function, &failure) : (DioNode){0};
    dio_asset_release(app->assets, asset);
    app_finish_call(app, node.id != 0, &failure, error);
    return node;
}

DioNode dio_effect_spawn_emitter(DioApp *app, const DioEmitterOptions *emitter,
                                 const DioEffectSettings *settings, DioError *error) {
    return emit(app, emitter, settings, __func__, error);
}

DioNode dio_effect_spawn_emitter_2d(DioApp *app, const DioEmitterOptions *emitter,
                                    const DioEffectSettings *settings, DioError *error) {
    DioError failure;
    DioEffectSettings flat;
    if (!options_read(&effect_settings_table, settings, &flat, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    flat.is_2d = true;
    return emit(app, emitter, &flat, __func__, error);
}

static EffectNode *effect_of(const DioApp *app, DioNode node) {
    return app ? effect_at(&app->scene, app_slot(app, node)) : NULL;
}

static EffectNode *effect_to_change(const DioApp *app, DioNode node, const char *function) {
    EffectNode *effect = effect_of(app, node);
    if (!effect) app_log_wrong_kind(app, node, "an effect", function);
    return effect;
}

// Up to date with its asset. The app must be held.
static EffectNode *require_effect(DioApp *app, DioNode node, const char *function,
                                  DioError *error) {
    EffectNode *effect = effects_refresh(app, node);
    uint32_t slot = effect ? NO_INDEX : app_require_slot(app, node, function, error);
    if (slot != NO_INDEX) app_wrong_kind(app, slot, "an effect", function, error);
    return effect;
}

DioAsset dio_effect_asset(const DioApp *app, DioNode node) {
    const EffectNode *effect = effect_of(app, node);
    return effect ? effect->asset : (DioAsset){0};
}

DioEffectState dio_effect_state(const DioApp *app, DioNode node) {
    const EffectNode *effect = effect_of(app, node);
    return !effect ? DIO_EFFECT_DONE : effect->is_paused ? DIO_EFFECT_PAUSED : effect->state;
}

void dio_effect_play(DioApp *app, DioNode node) {
    EffectNode *effect = effect_to_change(app, node, __func__);
    if (!effect) return;
    if (!effect->is_paused && effect->state != DIO_EFFECT_PLAYING) effect_rewind(effect, false);
    effect->is_paused = false;
}

void dio_effect_pause(DioApp *app, DioNode node) {
    EffectNode *effect = effect_to_change(app, node, __func__);
    if (effect && effect->state != DIO_EFFECT_DONE) effect->is_paused = true;
}

void dio_effect_resume(DioApp *app, DioNode node) {
    EffectNode *effect = effect_to_change(app, node, __func__);
    if (effect) effect->is_paused = false;
}

void dio_effect_stop(DioApp *app, DioNode node, bool clear) {
    EffectNode *effect = effect_to_change(app, node, __func__);
    if (!effect || effect->state == DIO_EFFECT_DONE) return;
    effect->state = DIO_EFFECT_STOPPING;
    effect->is_paused = effect->needs_start = false;
    for (uint32_t i = 0; clear && i < effect->emitter_count; i++)
        emitter_clear(&effect->emitters[i]->sim);
}

void dio_effect_restart(DioApp *app, DioNode node) {
    EffectNode *effect = effect_to_change(app, node, __func__);
    if (!effect) return;
    effect_rewind(effect, true);
    effect->is_paused = false;
}

double dio_effect_time(const DioApp *app, DioNode node) {
    const EffectNode *effect = effect_of(app, node);
    return effect ? effect->time - effect->started_at : 0;
}

bool dio_effect_seek(DioApp *app, DioNode node, double seconds, DioError *error) {
    if (!begin_call(app, __func__, error)) return false;
    DioError failure;
    EffectNode *effect = require_effect(app, node, __func__, &failure);
    bool can = effect && ((seconds >= 0 && seconds <= LONGEST_LEAP) ||
                          error_set(&failure, DIO_ERROR_ARGUMENT,
                                    "%s: the time is %g, and must be from 0 to %d seconds",
                                    __func__, seconds, LONGEST_LEAP));
    if (can) {
        effect_rewind(effect, true);
        effect_start(&app->scene, effect, app->options.step);
        effect_leap(&app->scene, effect, seconds, app->options.step);
    }
    return app_finish_call(app, can, &failure, error);
}

static EffectNode *effect_to_scale(DioApp *app, DioNode node, float factor, const char *function) {
    EffectNode *effect = effect_to_change(app, node, function);
    if (!effect || (factor >= 0 && is_moderate(factor))) return effect;
    log_write(&app->assets->log, DIO_LOG_ERROR, "%s: it cannot be %g, and stays as it was",
              function, factor);
    return NULL;
}

void dio_effect_set_speed(DioApp *app, DioNode node, float speed) {
    EffectNode *effect = effect_to_scale(app, node, speed, __func__);
    if (effect) effect->speed = speed;
}

void dio_effect_set_intensity(DioApp *app, DioNode node, float intensity) {
    EffectNode *effect = effect_to_scale(app, node, intensity, __func__);
    if (effect) effect->intensity = intensity;
}

void dio_effect_set_target(DioApp *app, DioNode node, DioNode target) {
    EffectNode *effect = effect_to_change(app, node, __func__);
    if (effect) effect->target = target;
}

float dio_effect_speed(const DioApp *app, DioNode node) {
    const EffectNode *effect = effect_of(app, node);
    return effect ? effect->speed : 0;
}

float dio_effect_intensity(const DioApp *app, DioNode node) {
    const EffectNode *effect = effect_of(app, node);
    return effect ? effect->intensity : 0;
}

DioNode dio_effect_target(const DioApp *app, DioNode node) {
    const EffectNode *effect = effect_of(app, node);
    return effect && app_slot(app, effect->target) != NO_INDEX ? effect->target : (DioNode){0};
}

void dio_effect_set_destroy_when_done(DioApp *app, DioNode node, bool destroy) {
    EffectNode *effect = effect_to_change(app, node, __func__);
    if (effect) effect->options.destroy_when_done = destroy;
}

bool dio_effect_on_done(DioApp *app, DioNode node, DioEffectCallback callback, void *user,
                        DioError *error) {
    DioError failure;
    EffectNode *effect = require_effect(app, node, __func__, &failure);
    if (!effect) return app_report(app, &failure, error);
    effect->on_done = callback;
    effect->user = user;
    return true;
}

// With `name` NULL, the first.
static LiveEmitter *require_emitter(DioApp *app, DioNode node, const char *name,
                                    const char *function, DioError *error) {
    EffectNode *effect = require_effect(app, node, function, error);
    if (!effect) return NULL;
    uint32_t index = name ? effect_find_emitter(effect->effect, name) : 0;
    if (index < effect->emitter_count) return effect->emitters[index];
    effect_lacks_emitter(effect->effect, name, error);
    error_prefix(error, effect->revision->content.path);
    return NULL;
}

bool dio_effect_set_material(DioApp *app, DioNode node, const char *emitter, DioMaterial material,
                             DioError *error) {
    if (!begin_call(app, __func__, error)) return false;
    DioError failure;
    LiveEmitter *named = require_emitter(app, node, emitter, __func__, &failure);
    bool can = named && (material.id == 0 || materials_find(&app->scene, material) ||
                         error_set(&failure, DIO_ERROR_ARGUMENT,
                                   "%s: the material has been destroyed", __func__));
    for (uint32_t i = 0; can && i < named->node->emitter_count; i++) {
        LiveEmitter *each = named->node->emitters[i];
        if (!emitter || each == named) each->given_material = material;
    }
    return app_finish_call(app, can, &failure, error);
}

static bool order_births(DioApp *app, DioNode node, const char *name, BirthOrder order,
                         const char *function, DioError *error) {
    LiveEmitter *named = require_emitter(app, node, name, function, error);
    if (!named) return false;
    EffectNode *effect = named->node;
    effect_start(&app->scene, effect, app->options.step);
    Emitter *emitter = &named->sim;
    if (!order.is_exact) order.position = dio_node_world_position(app, node);
    order.clock = emitter->clock;
    order.seed = seed_branch(~emitter->seed, emitter->bursts_asked++);
    emitter_order(emitter, order);
    effect_catch_up(&app->scene, effect);
    if (effect->state == DIO_EFFECT_DONE) effect->state = DIO_EFFECT_STOPPING;
    return true;
}

bool dio_effect_burst(DioApp *app, DioNode node, const char *emitter, int32_t count,
                      DioError *error) {
    if (!begin_call(app, __func__, error)) return false;
    DioError failure;
    bool done =
        count >= 0
            ? order_births(app, node, emitter, (BirthOrder){.count = (uint32_t)count}, __func__,
                           &failure)
            : error_set(&failure, DIO_ERROR_ARGUMENT, "%s: the count is %d", __func__, count);
    return app_finish_call(app, done, &failure, error);
}

bool dio_effect_add_particle(DioApp *app, DioNode node, const char *emitter, DioVec3 position,
                             DioVec3 velocity, DioError *error) {
    if (!begin_call(app, __func__, error)) return false;
    DioError failure;
    BirthOrder order = {position, velocity, .count = 1, .is_exact = true};
    bool done = vec3_is_moderate(position) && vec3_is_moderate(velocity)
                    ? order_births(app, node, emitter, order, __func__, &failure)
                    : error_set(&failure, DIO_ERROR_ARGUMENT,
                                "%s: the position or the velocity has " IMMODERATE, __func__);
    return app_finish_call(app, done, &failure, error);
}
