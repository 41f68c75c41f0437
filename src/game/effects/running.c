#include "game/effects/running.h"

#include "game/effects/backlog.h"
#include "game/effects/files.h"
#include "scene/effect_play.h"
#include "scene/effects.h"
#include "scene/lifetime.h"

#include <diorama/level.h>

static bool update(DioApp *app, EffectNode *node, DioError *error) {
    EffectUpdate how = {emitter_files_load, &(FileSource){app->assets, app}, &app->assets->log};
    return effect_update(&app->scene, node, &how, error);
}

static void follow(DioApp *app, EffectNode *node) {
    DioError failure;
    if (effect_is_outdated(&app->scene, node) && !update(app, node, &failure))
        app_report(app, &failure, NULL);
}

static void tell_troubles(const DioApp *app, const EffectNode *node) {
    for (uint32_t i = 0; i < node->emitter_count; i++) {
        LiveEmitter *emitter = node->emitters[i];
        unsigned news = emitter->sim.troubles & ~emitter->troubles_told;
        emitter->troubles_told |= news;
        const char *path = node->revision->content.path;
        if (news & TROUBLE_FULL) {
            log_write(&app->assets->log, DIO_LOG_WARNING,
                      "%s: emitters[%u] has reached its max_particles of %d, and leaves births "
                      "out; raise that, or lower its rate or lifetime",
                      path, i, emitter->sim.options->max_particles);
        }
        bool has_level = news && dio_level_current(app).id != 0;
        if (news & (has_level ? TROUBLE_NO_STATIC_GROUND : TROUBLE_NO_GROUND)) {
            log_write(&app->assets->log, DIO_LOG_WARNING,
                      "%s: emitters[%u] collides with the ground, but no %s ground is solid on the "
                      "layers of its collision_mask; %s, or set its collision to plane",
                      path, i, node->is_2d ? "2D" : "3D",
                      node->is_2d ? "give the map's tiles shapes in Tiled's collision editor"
                                  : "load the level with the option solid set to all");
        }
        if (news & TROUBLE_TINY) {
            log_write(&app->assets->log, DIO_LOG_WARNING,
                      "%s: emitters[%u] is in 2D, where its size and speed of 1 are a pixel; start "
                      "from dio_emitter_options_2d, or raise them",
                      path, i);
        }
        if (news & TROUBLE_NO_MEMORY) {
            log_write(&app->assets->log, DIO_LOG_ERROR,
                      "%s: emitters[%u] is out of memory, and leaves births out", path, i);
        }
    }
}

static void announce_done(DioApp *app, DioNode handle) {
    Scene *scene = &app->scene;
    uint32_t slot = app_slot(app, handle);
    const EffectNode *node = effect_at(scene, slot);
    if (!node || node->state != DIO_EFFECT_DONE || !lifetime_is_alive(scene, slot)) return;
    if (node->on_done) {
        Caller caller =
            callback_begin(app, (Scope){.owner = scene->details.items[slot].owner,
                                        .persistent = scene->tree.flags[slot] & NODE_PERSISTENT});
        node->on_done(app, handle, node->user);
        callback_end(app, caller);
    }
    node = effect_at(scene, app_slot(app, handle));
    if (node && node->state == DIO_EFFECT_DONE && node->options.destroy_when_done)
        lifetime_destroy(scene, slot);
}

void effects_step(DioApp *app, float seconds) {
    Scene *scene = &app->scene;
    if (effects_count(scene) == 0) return;
    Effects *effects = scene->effects;
    Backlog backlog;
    backlog_open(&backlog, &app->assets->log);
    for (uint32_t i = 0; i < effects->nodes.count; i++) {
        EffectNode *node = effects->nodes.items[i];
        follow(app, node);
        bool runs = node->state != DIO_EFFECT_DONE && !node->is_paused &&
                    !lifetime_is_held(scene, node->slot);
        if (runs && effect_step(scene, node, seconds, app->options.step))
            effects->just_done.items[effects->just_done.count++] =
                tree_node(&scene->tree, node->slot);
        tell_troubles(app, node);
    }
    backlog_close(&backlog);
    for (uint32_t i = 0; i < effects->just_done.count && !app->destroyed; i++)
        announce_done(app, effects->just_done.items[i]);
    effects->just_done.count = 0;
}

void effects_prepare(DioApp *app) {
    Scene *scene = &app->scene;
    Backlog backlog;
    backlog_open(&backlog, &app->assets->log);
    for (uint32_t i = 0; i < effects_count(scene); i++) {
        EffectNode *node = scene->effects->nodes.items[i];
        follow(app, node);
        effect_start(scene, node, app->options.step);
        tell_troubles(app, node);
    }
    backlog_close(&backlog);
}

EffectNode *effects_refresh(DioApp *app, DioNode node) {
    EffectNode *effect = app ? effect_at(&app->scene, app_slot(app, node)) : NULL;
    if (!effect) return NULL;
    Backlog backlog;
    backlog_open(&backlog, &app->assets->log);
    follow(app, effect);
    backlog_close(&backlog);
    return effect_at(&app->scene, app_slot(app, node));
}

bool effects_attach(DioApp *app, uint32_t slot, DioAsset asset, const DioEffectOptions *checked,
                    DioError *error) {
    Backlog backlog;
    backlog_open(&backlog, &app->assets->log);
    EffectNode *node = effect_add(&app->scene, slot, asset, checked);
    bool attached = node ? update(app, node, error) : error_no_memory(error);
    backlog_close(&backlog);
    return attached;
}
