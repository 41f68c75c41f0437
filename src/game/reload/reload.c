#include "game/reload/reload.h"

#include "game/meshes.h"
#include "game/reload/follow.h"
#include "game/reload/tracker.h"
#include "game/scenes/refresh.h"

#include <stdlib.h>

// Raw data is left alone unless it is a shader, since the game may be holding on to its bytes.
static bool is_worth_watching(const void *context, const AssetRevision *revision) {
    const Materials *materials = ((const DioApp *)context)->scene.materials;
    if (revision->content.type != DIO_ASSET_DATA) return true;
    for (uint32_t slot = 0; materials && slot < materials->items.count; slot++) {
        if (handle_slot_is_live(&materials->handles, slot) &&
            materials->items.items[slot].file.id == revision->asset.id)
            return true;
    }
    return false;
}

static void take_in(DioApp *app, Reread *reread) {
    if (reread->content.data) {
        if (registry_replace(&app->assets->registry, reread->asset, reread->content))
            assets_log_notes(app->assets, reread->asset);
        else
            (void)error_no_memory(&reread->error);
    }
    if (reread->notes[0]) log_write(&app->assets->log, DIO_LOG_NOTE, "%s", reread->notes);
    if (reread->error.code == DIO_OK) return;
    log_write(&app->assets->log, DIO_LOG_ERROR, "%s; the last good version stays in use",
              reread->error.message);
}

// Any callback may turn live reload off.
static void take_in_files(DioApp *app) {
    for (Reread reread; app->tracker && !app->destroyed;) {
        tracker_follow_registry(app->tracker, &app->assets->registry,
                                app->assets->files.confinement, is_worth_watching, app);
        if (!tracker_take(app->tracker, &reread)) break;
        take_in(app, &reread);
    }
}

// NULL unless the slot has an asset that was replaced.
static AssetRevision *replaced_at(const AssetRegistry *registry, uint32_t slot) {
    const AssetEntry *entry = &registry->entries.items[slot];
    return entry->is_replaced ? entry->current : NULL;
}

// Everything follows before the game hears of any. What its callbacks replace waits for the next
// step, so that this ends.
static void follow_and_tell(DioApp *app) {
    AssetRegistry *registry = &app->assets->registry;
    ARRAY(AssetRevision *) replaced = {0};
    if (!ARRAY_RESERVE(replaced, registry->entries.count)) return;
    DioError failure;
    bool meshes_followed = true;
    for (uint32_t slot = 0; slot < registry->entries.count; slot++) {
        const AssetRevision *revision = replaced_at(registry, slot);
        if (revision && revision->content.type == DIO_ASSET_IMAGE)
            meshes_followed &= meshes_follow_image(app->assets, revision->asset, &failure);
    }
    registry->any_is_replaced = false;
    for (uint32_t slot = 0; slot < registry->entries.count; slot++) {
        AssetRevision *revision = replaced_at(registry, slot);
        if (!revision) continue;
        registry->entries.items[slot].is_replaced = false;
        revision_hold(revision);
        replaced.items[replaced.count++] = revision;
    }
    if (!meshes_followed) app_report(app, &failure, NULL);
    for (uint32_t i = 0; i < replaced.count; i++) follow_asset(app, replaced.items[i]->asset);
    if (replaced.count > 0) scenes_refresh(app);
    for (uint32_t i = 0; i < replaced.count; i++) {
        AssetRevision *revision = replaced.items[i];
        DioEvent event = {.id = DIO_EVENT_ASSET_RELOADED,
                          .asset = revision->asset,
                          .asset_path = revision->content.path};
        if (!app->destroyed && registry_get(registry, event.asset)) bus_announce(app, &event);
        revision_drop(revision);
    }
    free(replaced.items);
}

void reload_step(DioApp *app) {
    take_in_files(app);
    if (app->assets->registry.any_is_replaced) follow_and_tell(app);
}

bool dio_app_set_live_reload(DioApp *app, bool on, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    if (!on) {
        tracker_destroy(app->tracker);
        app->tracker = NULL;
    } else if (!app->tracker && !app->destroyed) {
        app->tracker = tracker_create(&failure);
        if (!app->tracker) return app_report(app, &failure, error);
    }
    return true;
}
