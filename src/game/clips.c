#include "game/clips.h"

#include "anim/repertoire.h"
#include "scene/lifetime.h"
#include "scene/playback.h"
#include "scene/pose_mix.h"
#include "scene/sprite_clips.h"

// A model, a part of one or a sprite; none of them for any other node.
typedef struct Performer {
    ModelPart part;
    Sprite *sprite;
    ClipPlayer *player; // the part's
    Playhead *head;     // this and `player` are NULL until it has needed them
    const char *clip;   // the current one, or NULL
    float duration;
} Performer;

static Performer performer_of(const DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return (Performer){0};
    Performer found = {model_part_at(&app->scene, slot), .sprite = sprite_at(&app->scene, slot)};
    if (found.part.model) found.player = pose_mix_find_player(found.part.model, found.part.subtree);
    if (found.player) {
        const ClipProgram *program = found.player->program;
        found.head = &found.player->head;
        found.clip = program ? program->clip->name : NULL;
        found.duration = program ? program->clip->duration : 0;
    } else if (found.sprite && found.sprite->player) {
        const SheetClip *clip = found.sprite->player->clip;
        found.head = &found.sprite->player->head;
        found.clip = clip ? clip->name : NULL;
        found.duration = clip ? sheet_clip_duration(clip) : 0;
    }
    return found;
}

static Performer require_performer(const DioApp *app, DioNode node, const char *function,
                                   DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    Performer found = performer_of(app, node);
    if (slot != NO_INDEX && !found.part.model && !found.sprite) {
        app_wrong_kind(
            app, slot,
            "a model, a node of one or a sprite; pass the node that the spawn or load gave",
            function, error);
    }
    return found;
}

// For functions that have no error to fill: a stale handle is harmless, a wrong node is a mistake.
static Performer performer_to_control(const DioApp *app, DioNode node, const char *function) {
    DioError failure;
    if (app_slot(app, node) == NO_INDEX) return (Performer){0};
    Performer found = require_performer(app, node, function, &failure);
    if (!found.part.model && !found.sprite) app_report(app, &failure, NULL);
    return found;
}

static void wake(Scene *scene, Performer performer) {
    if (performer.part.model) playback_wake(scene, performer.part.model);
    if (performer.sprite) sprite_clips_wake(scene, performer.sprite);
}

static const char *clip_of_player(const Model *model) {
    const Prefab *prefab = model ? model->revision->prefab : NULL;
    return prefab && prefab->clip_count > 0 ? prefab->clips[prefab->player_clip].name : "";
}

static bool play(DioApp *app, DioNode node, const char *clip, const DioClipOptions *options,
                 const char *function, DioError *error) {
    DioError failure;
    Performer found = require_performer(app, node, function, &failure);
    if (!clip) clip = clip_of_player(found.part.model);
    return (found.part.model && playback_play(&app->scene, found.part, clip, options, &failure)) ||
           (found.sprite &&
            sprite_clips_play(&app->scene, found.sprite, clip, options, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_clip_play(DioApp *app, DioNode node, const char *clip, const DioClipOptions *options,
                   DioError *error) {
    return play(app, node, clip, options, __func__, error);
}

bool dio_clip_switch(DioApp *app, DioNode node, const char *clip, const DioClipOptions *options,
                     DioError *error) {
    Performer found = performer_of(app, node);
    if (!clip) clip = clip_of_player(found.part.model);
    return (found.clip && strcmp(found.clip, clip) == 0) ||
           play(app, node, clip, options, __func__, error);
}

static void stop(DioApp *app, DioNode node, float fade, const char *function) {
    Performer found = performer_to_control(app, node, function);
    if (!found.part.model && !found.sprite) return;
    if (!(fade >= 0 && fade <= LONGEST_FADE)) {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: %g is not a time from 0 to %g", function,
                  fade, LONGEST_FADE);
    } else if (found.sprite) {
        sprite_clips_stop(found.sprite);
        sprite_show(&app->scene, found.sprite);
    } else if (found.player && !playback_stop(&app->scene, found.part.model, found.player, fade)) {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: out of memory, so the clip stops at once",
                  function);
    }
}

void dio_clip_stop(DioApp *app, DioNode node) { stop(app, node, 0, __func__); }

void dio_clip_fade_out(DioApp *app, DioNode node, float seconds) {
    stop(app, node, seconds, __func__);
}

void dio_clip_pause(DioApp *app, DioNode node) {
    Performer found = performer_to_control(app, node, __func__);
    if (found.clip) found.head->paused = true;
}

void dio_clip_resume(DioApp *app, DioNode node) {
    Performer found = performer_to_control(app, node, __func__);
    if (!found.clip) return;
    found.head->paused = false;
    wake(&app->scene, found);
}

void dio_clip_seek(DioApp *app, DioNode node, float time) {
    Performer found = performer_to_control(app, node, __func__);
    if (!found.part.model && !found.sprite) return;
    if (!isfinite(time)) {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: %g is not a time", __func__, time);
    } else if (found.clip && found.player) {
        playback_seek(&app->scene, found.part.model, found.player, time);
    } else if (found.clip) {
        sprite_clips_seek(&app->scene, found.sprite, time);
    }
}

void dio_clip_set_speed(DioApp *app, DioNode node, float speed) {
    Performer found = performer_to_control(app, node, __func__);
    if (!found.clip) return;
    if (fabsf(speed) <= LARGEST_SPEED) {
        playhead_set_speed(found.head, speed, found.duration);
        wake(&app->scene, found);
    } else {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: %g is not a speed from %g to %g", __func__,
                  speed, -LARGEST_SPEED, LARGEST_SPEED);
    }
}

static bool add_event(DioApp *app, DioNode node, const char *clip, float time, ClipCall call,
                      DioError *error) {
    static const char function[] = "dio_clip_add_event";
    Performer found = require_performer(app, node, function, error);
    ClipSpan span = {0};
    Playhead *head = found.part.model ? playback_prepare(found.part, clip, &span, error)
                     : found.sprite
                         ? sprite_clips_prepare(&app->scene, found.sprite, clip, &span, error)
                         : NULL;
    if (!head) return false;
    if (!call.callback)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: callback is NULL", function);
    // A duration that was read off a screen may have been rounded up.
    if (!(time >= 0 && time <= span.duration + 0.005f)) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: %g is not a time in \"%s\", which lasts %g seconds", function, time,
                         clip, span.duration);
    }
    return playhead_add_cue(head, found.duration, clip, float_min(time, span.duration), call) ||
           error_no_memory(error);
}

bool dio_clip_add_event(DioApp *app, DioNode node, const char *clip, float time,
                        DioClipCallback callback, void *user, DioError *error) {
    DioError failure;
    return add_event(app, node, clip ? clip : "", time, (ClipCall){callback, user}, &failure) ||
           app_report(app, &failure, error);
}

void dio_clip_remove_events(DioApp *app, DioNode node, const char *clip) {
    const Playhead *head = performer_to_control(app, node, __func__).head;
    if (head && head->cues) cues_remove(head->cues, clip);
}

const char *dio_clip_name(const DioApp *app, DioNode node) { return performer_of(app, node).clip; }

float dio_clip_time(const DioApp *app, DioNode node) {
    const Playhead *head = performer_of(app, node).head;
    return head ? head->time : 0;
}

float dio_clip_duration(const DioApp *app, DioNode node) {
    return performer_of(app, node).duration;
}

bool dio_clip_is_playing(const DioApp *app, DioNode node) {
    Performer found = performer_of(app, node);
    return found.clip && playhead_is_moving(found.head);
}

int32_t dio_clip_count(const DioApp *app, DioNode node) {
    Performer found = performer_of(app, node);
    if (found.sprite) return (int32_t)sprite_clips_count(found.sprite);
    const Model *model = found.part.model;
    return model ? (int32_t)repertoire_count(model->rig, found.part.subtree) : 0;
}

const char *dio_clip_name_at(const DioApp *app, DioNode node, int32_t index) {
    Performer found = performer_of(app, node);
    if (found.sprite) return sprite_clips_name(found.sprite, (uint32_t)index);
    const Model *model = found.part.model;
    return model ? repertoire_name(model->rig, found.part.subtree, (uint32_t)index) : NULL;
}

static void call(DioApp *app, DioNode node, ClipCall due) {
    Scene *scene = &app->scene;
    uint32_t slot = app_slot(app, node);
    if (app->destroyed || !lifetime_is_alive(scene, slot)) return;
    Scope scope = {.owner = scene->details.items[slot].owner,
                   .persistent = tree_inherits(&scene->tree, slot, NODE_PERSISTENT)};
    Caller caller = callback_begin(app, scope);
    due.callback(app, node, due.user);
    callback_end(app, caller);
}

// A callback can move or free the playhead, so that is found again after each.
static void call_all_due(DioApp *app, uint32_t slot) {
    DioNode node = tree_node(&app->scene.tree, slot);
    Playhead *head = performer_of(app, node).head;
    if (head && head->cues && head->cues->skipped_laps) {
        head->cues->skipped_laps = false;
        log_write(
            &app->assets->log, DIO_LOG_WARNING,
            "the clip of \"%s\" looped over %d times in one step, and its events run for only "
            "that many; lower its speed",
            dio_node_name(app, node), MOST_LAPS_A_STEP);
    }
    ClipCall due;
    while ((head = performer_of(app, node).head) && playhead_take_call(head, &due)) {
        call(app, node, due);
    }
}

// NO_INDEX if no player of the model is due.
static uint32_t first_due_slot(const Scene *scene, Model *model) {
    for (uint32_t i = 0; i < pose_mix_player_count(model); i++) {
        const ClipPlayer *player = pose_mix_player(model, i);
        if (player->head.is_due) return model_part_slot(scene, model, player->subtree);
    }
    return NO_INDEX;
}

static bool call_those_due(DioApp *app) {
    Scene *scene = &app->scene;
    bool any = false;
    for (uint32_t i = 0; i < scene->awake_models.count;) {
        uint32_t slot = first_due_slot(scene, scene->awake_models.items[i]);
        if (slot == NO_INDEX) {
            i++;
        } else {
            call_all_due(app, slot);
            any = true;
        }
    }
    for (uint32_t i = 0; scene->sprites && i < scene->sprites->awake.count; i++) {
        const SpritePlayer *player = scene->sprites->awake.items[i];
        if (!player->head.is_due) continue;
        call_all_due(app, player->sprite->slot);
        any = true;
    }
    return any;
}

void clips_step(DioApp *app, float seconds) {
    bool any_due = playback_step(&app->scene, seconds);
    any_due |= sprite_clips_step(&app->scene, seconds);
    // A callback can reorder the lists, so go on until a pass finds none. None can make one due.
    while (any_due) any_due = call_those_due(app);
}
