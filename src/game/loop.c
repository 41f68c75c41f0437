// Frames and steps.
#include "game/app.h"

#include "game/audio/audio.h"
#include "game/cameras.h"
#include "game/clips.h"
#include "game/contacts.h"
#include "game/effects/running.h"
#include "game/input/input.h"
#include "game/loading/loader.h"
#include "game/reload/reload.h"
#include "game/save/saves.h"
#include "platform/clock.h"
#include "scene/lifetime.h"
#include "scene/map.h"

#include <float.h>
#include <string.h>

enum { MINIMIZED_SLEEP_MS = 15 };

// Any hold is a call further up the stack that is running a callback.
static bool refuse_nesting(DioApp *app, const char *function) {
    if (app->holds == 0) return false;
    if (app->loop.refusing) return true; // the log callback tried too
    app->loop.refusing = true;
    log_write(&app->assets->log, DIO_LOG_ERROR,
              "%s cannot be called from a callback; return from the callback instead", function);
    app->loop.refusing = false;
    return true;
}

static void run_world(DioApp *app, float unscaled_seconds) {
    float seconds = float_min(unscaled_seconds * app->pause.time_scale, FLT_MAX);
    levels_begin_step(app);
    input_step(app);
    meter_charge(&app->meter, PHASE_INPUT);
    float elapsed = pause_stops_time(app) ? 0 : seconds;
    app->loop.time += elapsed;
    app->scene.clock = (WorldClock){app->loop.time, elapsed};
    timers_step(app, seconds);
    tweens_step(app, seconds);
    bus_announce(app, &(DioEvent){.id = DIO_EVENT_UPDATE, .seconds = seconds});
    node_updates_step(app, seconds);
    meter_charge(&app->meter, PHASE_UPDATE);
    clips_step(app, seconds);
    maps_step(&app->scene, seconds);
    meter_charge(&app->meter, PHASE_ANIMATION);
    contacts_step(app);
    contacts3d_step(app);
    meter_charge(&app->meter, PHASE_COLLISION);
    stages_update(app, seconds);
    cameras_step(app, seconds, unscaled_seconds);
    meter_charge(&app->meter, PHASE_UPDATE);
    effects_step(app, seconds);
    meter_charge(&app->meter, PHASE_PARTICLES);
}

static void do_queued_work(DioApp *app, float unscaled_seconds) {
    lifetime_destroy_doomed(&app->scene);
    reload_step(app);
    levels_step(app, unscaled_seconds);
    loader_step(app);
    stages_step(app, unscaled_seconds);
    audio_step(app, unscaled_seconds);
    saves_step(app);
}

static void step(DioApp *app, float seconds) {
    meter_skip(&app->meter);
    app->meter.steps++;
    seconds = input_before_step(app, seconds);
    cameras_decide_models(app);
    app->loop.stepping = true;
    pause_begin_step(app, seconds);
    tree_begin_step(&app->scene.tree);
    run_world(app, seconds);
    tree_end_step(&app->scene.tree);
    do_queued_work(app, seconds);
    pause_end_step(app);
    meter_charge(&app->meter, PHASE_QUEUED);
    app->loop.stepping = false;
}

static void show(DioApp *app) {
    if (window_is_minimized(app->window)) {
        clock_sleep(MINIMIZED_SLEEP_MS); // nothing waits for the display now
        return;
    }
    DioError failure;
    float blend = pacer_blend(&app->loop.pacer, app->options.step);
    if (app_draw(app, blend, app->options.headless, &failure)) return;
    if (strcmp(failure.message, app->loop.last_error.message) == 0) return;
    app->loop.last_error = failure;
    app_report(app, &failure, NULL);
}

static bool agrees_to_close(DioApp *app) {
    if (!app->loop.on_close) return true;
    Caller before = callback_begin(app, (Scope){.persistent = true});
    bool agrees = app->loop.on_close(app, app->loop.close_user);
    callback_end(app, before);
    return agrees;
}

bool dio_app_frame(DioApp *app) {
    if (!app || app->loop.quitting) return false;
    Loop *loop = &app->loop;
    if (refuse_nesting(app, __func__)) return false;
    app_hold(app);
    loop->in_frame = true;
    meter_skip(&app->meter);
    input_poll(app);
    meter_charge(&app->meter, PHASE_INPUT);
    if (window_take_close_request(app->window) && agrees_to_close(app)) loop->quitting = true;
    uint32_t steps = pacer_steps_due(&loop->pacer, clock_seconds(), app->options.step);
    for (; steps > 0 && !loop->quitting; steps--) step(app, app->options.step);
    if (!loop->quitting) show(app);
    loop->in_frame = false;
    return app_let_go(app) && !loop->quitting;
}

void dio_app_run(DioApp *app) {
    while (dio_app_frame(app)) {}
}

bool dio_app_step(DioApp *app, float seconds) {
    if (!app || refuse_nesting(app, __func__)) return false;
    app_hold(app);
    if (seconds >= 0 && seconds < INFINITY) {
        step(app, seconds);
    } else {
        log_write(&app->assets->log, DIO_LOG_ERROR, "%s: a step cannot last %g seconds", __func__,
                  seconds);
    }
    return app_let_go(app) && !app->loop.quitting;
}

void dio_app_quit(DioApp *app) {
    if (app) app->loop.quitting = true;
}

void dio_app_on_close(DioApp *app, DioCloseCallback callback, void *user) {
    if (!app) return;
    app->loop.on_close = callback;
    app->loop.close_user = user;
}

double dio_app_time(const DioApp *app) { return app ? app->loop.time : 0; }
