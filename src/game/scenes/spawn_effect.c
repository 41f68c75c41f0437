// Placed effects, and the overrides on their emitters.
#include "game/scenes/spawn.h"

#include "core/limits.h"
#include "game/effects/particle_limit.h"

// Overrides change the asset, so the item gets one of its own. Null on failure.
static DioAsset copy_effect(DioAssets *assets, const ScenePart *part, DioError *error) {
    const char *text = dio_effect_text(assets, part->asset, error);
    if (!text) return (DioAsset){0};
    AssetSource source = source_in_memory(&(ImportRequest){.path = part->revision->content.path,
                                                           .bytes = text,
                                                           .size = strlen(text),
                                                           .files = assets->files},
                                          DIO_ASSET_EFFECT);
    AssetContent content = source_read(&source, error);
    DioAsset copy = content.data ? registry_add(&assets->registry, content, NULL) : (DioAsset){0};
    if (content.data && copy.id == 0) (void)error_no_memory(error);
    return copy;
}

static bool override_emitter(const Placing *placing, DioAsset effect) {
    if (placing->target == NO_INDEX) return placing_report_orphan(placing);
    DioAssets *assets = placing->spawn->parts.assets;
    int32_t index = (int32_t)placing->target;
    DioEmitterOptions emitter = dio_emitter_options();
    DioError error;
    bool done = dio_effect_get_emitter(assets, effect, index, &emitter, &error);
    Subject subject = host_subject(&placing->host, placing->target);
    for (const Setting *at = placing->settings->options; at; at = at->next) {
        if (subject_takes(subject, at->section, at->field))
            memcpy((char *)&emitter + at->field->offset, at->value, at->field->size);
    }
    done = done && dio_effect_set_emitter(assets, effect, index, &emitter, &error);
    return (done || placing_refuse(placing, &error)) && placing_check_settings(placing);
}

static bool override_emitters(const Placing *item, DioAsset effect) {
    Placing placing = *item;
    for (const Override *each = item->host.item->overrides; each; each = each->next) {
        placing.settings = &each->settings;
        placing.override++;
        placing.target_name = each->target.path;
        placing.target = host_find_target(&item->host, each->target);
        if (!override_emitter(&placing, effect)) return false;
    }
    return true;
}

static bool spawn_effect(Placing *placing, DioAsset effect) {
    DioApp *app = placing->spawn->app;
    DioEffectOptions options = dio_effect_options();
    section_apply(placing->settings, SECTION_EFFECT, &options);
    DioError error;
    if (app) placing->slot = app_slot(app, dio_effect_spawn(app, effect, &options, &error));
    return (app ? placing->slot != NO_INDEX
                : dio_effect_check(placing->spawn->parts.assets, effect, &error)) ||
           (error.code != DIO_ERROR_MEMORY &&
            placing_report(placing, "reference-broken", "its effect is left out: %s",
                           error.message));
}

// Overrides may ask for more than the effect's file did, which is all that parts_gather saw.
static bool spawn_overridden(Placing *placing, DioAsset effect) {
    Spawn *spawn = placing->spawn;
    const DioAssets *assets = spawn->parts.assets;
    uint64_t total = spawn->overridden_particles +
                     effect_particle_cost(registry_get(&assets->registry, effect)->content.data);
    if (total > limit_of(assets->files.limits, LIMIT_PARTICLES)) {
        return placing_report(placing, "option-refused",
                              "its effect is left out, as its overrides ask for too many "
                              "particles; lower max_particles%s",
                              limit_text(assets->files.limits, LIMIT_PARTICLES).text);
    }
    spawn->overridden_particles = total;
    return spawn_effect(placing, effect);
}

bool placing_create_effect(Placing *placing) {
    const ScenePart *part = placing->host.part;
    if (!placing->host.item->overrides) return spawn_effect(placing, part->asset);
    DioAssets *assets = placing->spawn->parts.assets;
    DioError error;
    DioAsset copy = copy_effect(assets, part, &error);
    bool done = copy.id != 0 ? override_emitters(placing, copy) && spawn_overridden(placing, copy)
                             : placing_refuse(placing, &error);
    // Its overrides are no reload for the game to hear of.
    if (copy.id != 0) {
        AssetRegistry *registry = &assets->registry;
        registry->entries.items[handle_to_slot(&registry->handles, copy.id)].is_replaced = false;
    }
    dio_asset_release(assets, copy);
    return done;
}
