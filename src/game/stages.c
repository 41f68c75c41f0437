#include "game/stages.h"

#include "game/app.h"
#include "game/audio/audio.h"
#include "game/factories.h"
#include "game/input/input.h"
#include "game/kept_assets.h"
#include "game/loading/loader.h"
#include "scene/lifetime.h"

#include <diorama/timing.h>

#include <stdlib.h>
#include <string.h>

bool stages_find(const Stages *stages, int32_t id, KnownStage *found) {
    for (uint32_t i = 0; i < stages->known.count; i++) {
        *found = stages->known.items[i];
        if (found->id == id) return true;
    }
    *found = (KnownStage){.id = id, .is_loading_screen = id == DIO_STAGE_LOADING};
    return id == DIO_STAGE_LOADING || id == DIO_STAGE_DEFAULT;
}

static Scope scope_of(const ActiveStage *active) {
    return (Scope){.owner = active->owner,
                   .runs_when_paused = active->stage.callbacks.runs_when_paused};
}

static void release_owned(DioApp *app, uint32_t owner) {
    lifetime_release_owner(&app->scene, owner);
    roster_end_owner(&app->timers.roster, owner);
    roster_end_owner(&app->tweens, owner);
    tweens_prune(app);
    roster_end_owner(&app->subscriptions, owner);
    input_release_owner(app, owner);
    audio_release_owner(app, owner);
    factories_release_owner(app, owner);
    kept_assets_release_owner(app, owner);
}

static void exit_top(DioApp *app) {
    Stages *stages = &app->stages;
    ActiveStage top = stages->stack.items[stages->stack.count - 1];
    if (top.stage.callbacks.exit) {
        Caller caller = callback_begin(app, scope_of(&top));
        top.stage.callbacks.exit(app, top.stage.callbacks.user);
        callback_end(app, caller);
    }
    stages->stack.count--;
    app->scene.owner = stages_top_owner(stages);
    pause_note_exit(app, top.owner);
    release_owned(app, top.owner);
    app->scene.ambience = top.ambience_beneath;
    if (dio_node_is_valid(app, app->camera)) return;
    app->camera = top.camera_beneath;
    app->camera_is_automatic = top.camera_was_automatic;
}

void stages_exit_all(DioApp *app) {
    while (app->stages.stack.count > 0) exit_top(app);
}

static void enter(DioApp *app, const StageRequest *request) {
    Stages *stages = &app->stages;
    ActiveStage entered = {.owner = ++stages->last_owner,
                           .camera_beneath = app->camera,
                           .camera_was_automatic = app->camera_is_automatic,
                           .ambience_beneath = app->scene.ambience};
    stages_find(stages, request->id, &entered.stage);
    stages->stack.items[stages->stack.count++] = entered;
    app->scene.owner = entered.owner;
    if (stages->stack.count > 1) pause_note_push(app, entered.owner);
    if (entered.stage.callbacks.enter) {
        Caller caller = callback_begin(app, scope_of(&entered));
        stages->entering = true;
        entered.stage.callbacks.enter(app, request->argument, entered.stage.callbacks.user);
        stages->entering = false;
        callback_end(app, caller);
    }
    app_warm_up(app);
    // The time that loading took must not be made up for, or it would swallow the reveal.
    pacer_forget_delay(&app->loop.pacer);
}

void stages_carry_out_first_request(DioApp *app) {
    Stages *stages = &app->stages;
    StageRequest request = stages->requests.items[0];
    memmove(stages->requests.items, stages->requests.items + 1,
            --stages->requests.count * sizeof request);
    DioEvent event = {.id = DIO_EVENT_STAGE_CHANGED, .previous_stage = dio_stage_current(app)};
    if (request.action == STAGE_CHANGE && stages->stack.count > 0) {
        dio_app_resume(app); // "quit to title" from a pause menu must not leave the title paused
        stages_exit_all(app);
    }
    input_note_stage_change(app);
    if (request.action != STAGE_POP) {
        enter(app, &request);
    } else if (stages->stack.count > 1) {
        exit_top(app);
    } else {
        log_write(&app->assets->log, DIO_LOG_WARNING, "%s",
                  "dio_stage_pop did nothing: by its turn, no stage was pushed");
    }
    event.stage = dio_stage_current(app);
    bus_announce(app, &event);
}

void stages_step(DioApp *app, float unscaled_seconds) {
    Stages *stages = &app->stages;
    for (uint32_t i = 0; i < stages->requests.count; i++) stages->requests.items[i].due = true;
    bool covering = stages->requests.count > 0 &&
                    stages->requests.items[0].action == STAGE_CHANGE &&
                    stages->requested.curtain.type != DIO_TRANSITION_NONE;
    if (!covering) cover_open(&stages->cover, unscaled_seconds);
    if (covering && !cover_close(&stages->cover, &stages->requested, unscaled_seconds)) return;
    // What these callbacks ask for waits a step, so two stages that change to each other cannot
    // hang.
    while (stages->requests.count > 0 && stages->requests.items[0].due && !app->destroyed) {
        stages_carry_out_first_request(app);
    }
}

void stages_update(DioApp *app, float seconds) {
    for (uint32_t i = 0; i < app->stages.stack.count; i++) {
        ActiveStage active = app->stages.stack.items[i];
        if (!active.stage.callbacks.update || scope_is_held(app, scope_of(&active))) continue;
        Caller caller = callback_begin(app, scope_of(&active));
        active.stage.callbacks.update(app, seconds, active.stage.callbacks.user);
        callback_end(app, caller);
    }
}

void stages_draw(DioApp *app, float blend) {
    if (app->stages.drawing) return; // a draw callback may take a screenshot
    app->stages.drawing = true;
    for (uint32_t i = 0; i < app->stages.stack.count; i++) {
        ActiveStage active = app->stages.stack.items[i];
        if (!active.stage.callbacks.draw) continue;
        Caller caller = callback_begin(app, scope_of(&active));
        active.stage.callbacks.draw(app, blend, active.stage.callbacks.user);
        callback_end(app, caller);
    }
    app->stages.drawing = false;
}

Overlay stages_overlay(const DioApp *app, float blend) {
    const Stages *stages = &app->stages;
    const Cover *cover = &stages->cover;
    const Cover *triggers = &app->levels.cover;
    if (triggers->coverage + triggers->previous_coverage >
        cover->coverage + cover->previous_coverage)
        cover = triggers;
    double before = cover->previous_coverage;
    return (Overlay){.shows_loading =
                         stages->stack.count > 0 &&
                         stages->stack.items[stages->stack.count - 1].stage.is_loading_screen,
                     .progress = loader_progress(app),
                     .curtain = &cover->showing.curtain,
                     .coverage = (float)(before + (cover->coverage - before) * blend)};
}

void stages_release(Stages *stages) {
    free(stages->known.items);
    free(stages->stack.items);
    free(stages->requests.items);
}
