// The app behind the public DioApp.
#ifndef DIORAMA_GAME_APP_H
#define DIORAMA_GAME_APP_H

#include "core/magnitude.h"
#include "game/assets.h"
#include "game/bus.h"
#include "game/level.h"
#include "game/meter.h"
#include "game/node_updates.h"
#include "game/pacer.h"
#include "game/pause.h"
#include "game/stages.h"
#include "game/timers.h"
#include "game/tweens.h"
#include "platform/window.h"
#include "render/renderer.h"

typedef struct Input Input;
typedef struct Loader Loader;
typedef struct Audio Audio;
typedef struct Saves Saves;
typedef struct Factories Factories;
typedef struct KeptAssets KeptAssets;
typedef struct Tracker Tracker;
typedef struct StatsPanel StatsPanel;

typedef struct Loop {
    Pacer pacer;
    double time;
    bool quitting, in_frame, refusing;
    bool stepping;       // the queued work included
    DioError last_error; // of a frame; a fault that lasts is logged once
    DioCloseCallback on_close;
    void *close_user;
} Loop;

struct DioApp {
    Scene scene;
    DioAssets *assets;
    Arena texts;           // of the options
    DioAppOptions options; // `name` is never NULL
    Window *window;
    Renderer *renderer;
    DioNode camera;
    bool camera_is_automatic;
    Shots shots;            // of the last picture or query
    uint32_t hints_given;   // a bit for each
    double longest_warm_up; // seconds
    DioStats stats;
    DioMemoryStats memory;
    Meter meter;
    bool shows_stats;
    StatsPanel *stats_panel; // from the first picture that shows it

    Loop loop;
    Pause pause;
    Stages stages;
    Levels levels;
    Roster subscriptions, node_updates;
    Timers timers;
    Roster tweens;
    uint64_t tweens_made;
    Input *input;
    Loader *loader; // this and the next four are NULL until the game first uses them
    Audio *audio;
    Saves *saves;
    Factories *factories;
    KeptAssets *kept_assets;
    Tracker *tracker; // while live reload is on

    uint32_t callback_depth; // the game's callbacks that are running
    uint32_t holds;          // calls under way that may run a callback
    bool destroyed;          // by a callback, and so to be freed once nothing holds it
};

// A function that runs a callback and then goes on holds the app meanwhile. app_let_go is false if
// that freed it.
void app_hold(DioApp *app);
bool app_let_go(DioApp *app);

// Ends a public function that holds the app: reports a failure, lets go, and returns `done`.
bool app_finish_call(DioApp *app, bool done, const DioError *failure, DioError *callers_error);

// error_report with the app's log; `app` may be NULL. Returns false.
bool app_report(const DioApp *app, const DioError *error, DioError *callers_error);

// False, with an error that names `function`, if `app` is NULL.
bool app_require(const DioApp *app, const char *function, DioError *error);

// NO_INDEX if `app` is NULL or the handle is stale.
static inline uint32_t app_slot(const DioApp *app, DioNode node) {
    return app ? tree_slot(&app->scene.tree, node) : NO_INDEX;
}

// The same, with an error that names `function`.
uint32_t app_require_slot(const DioApp *app, DioNode node, const char *function, DioError *error);

// NO_INDEX if there is nothing to change, or nothing sound to change it to.
static inline uint32_t app_slot_to_change(DioApp *app, DioNode node, bool sound,
                                          const char *function) {
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX || sound) return slot;
    log_write(&app->assets->log, DIO_LOG_ERROR,
              "%s: \"%s\" was given " IMMODERATE ", or a rotation of length 0, and stays as it was",
              function, app->scene.details.items[slot].name);
    return NO_INDEX;
}

// An error saying that a node is not of the kind that `function` takes.
void app_wrong_kind(const DioApp *app, uint32_t slot, const char *kind, const char *function,
                    DioError *error);

// For a function that has no error to fill, and did not find its kind of node: a stale handle is
// harmless, but any other node is a mistake, and is logged.
void app_log_wrong_kind(const DioApp *app, DioNode node, const char *kind, const char *function);

// A child of the world; NO_INDEX if there is no memory. `name` must outlive it.
uint32_t app_add_node(DioApp *app, const char *name);

// dio_asset_load, reading a path as a model whatever its ending. The app must be held.
DioAsset app_load_model(DioApp *app, const char *name, DioError *error);

Screen app_screen(const DioApp *app);

// Prepares the driver for what is in the world, for a moment at most. It may run the log callback.
void app_warm_up(DioApp *app);

// All that a picture does before culling and drawing. False if there is no memory.
bool app_settle(DioApp *app, float blend);

// Draws the world `blend` of the way through the last step. The app must be held.
bool app_draw(DioApp *app, float blend, bool offscreen, DioError *error);

#endif
