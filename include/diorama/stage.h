// Stages: the screens of a game, such as its menu and its play.
//
// A stage owns the nodes, timers, tweens, subscriptions and pointer regions that are made in it,
// and they end when it exits unless they are persistent. What is made before any stage stays.
#ifndef DIORAMA_STAGE_H
#define DIORAMA_STAGE_H

#include <diorama/color.h>
#include <diorama/maths.h>
#include <diorama/options.h>

// Stage ids are int32_t. Until the game sets its own, LOADING is a progress bar and DEFAULT is
// empty.
enum {
    DIO_STAGE_NONE = -1,
    DIO_STAGE_LOADING = 0,
    DIO_STAGE_MENU = 1,
    DIO_STAGE_READY = 2,
    DIO_STAGE_PLAY = 3,
    DIO_STAGE_GAME_OVER = 4,
    DIO_STAGE_GAME_END = 5,
    DIO_STAGE_SCORE = 6,
    DIO_STAGE_CREDITS = 7,
    DIO_STAGE_SETTINGS = 8,
    DIO_STAGE_DEFAULT = 9,
    DIO_STAGE_USER = 100, // the first of the game's own
};

// Any callback may be NULL. Start it zeroed: it may grow at its end.
typedef struct DioStage {
    void (*enter)(DioApp *app, void *argument, void *user); // on every entry
    void (*exit)(DioApp *app, void *user);
    void (*update)(DioApp *app, float seconds, void *user); // last in each step
    // Before each picture, even while paused. `blend` is how far through the last step it shows.
    void (*draw)(DioApp *app, float blend, void *user);
    void *user;
    bool runs_when_paused; // its update goes on during a pause, and under a pushed stage
} DioStage;

// Copies the stage. It replaces any that has this id, from that one's next entry on.
DIO_API bool dio_stage_set_sized(DioApp *app, int32_t id, const DioStage *stage, size_t size,
                                 DioError *error);
static inline bool dio_stage_set(DioApp *app, int32_t id, const DioStage *stage, DioError *error) {
    return dio_stage_set_sized(app, id, stage, sizeof *stage, error);
}

typedef enum DioTransitionType {
    DIO_TRANSITION_NONE = 0,
    DIO_TRANSITION_FADE = 1,
    DIO_TRANSITION_MASK = 2, // the colour closes in on a hole, which then opens again
} DioTransitionType;

enum { DIO_MAX_MASK_POINTS = 64 };

// A mask needs a shape: both radii, or at least three points. Only its proportions count.
typedef struct DioTransitionOptions {
    DioOptionsHeader header;
    DioTransitionType type;
    float duration; // seconds to cover the old stage, and again to reveal the new one
    DioColor color;
    float center_x, center_y; // of the hole, from 0 at the picture's left or top to 1
    float radius_x, radius_y; // an ellipse
    const DioVec2 *points;    // a polygon around (0, 0), with Y down; copied
    int32_t point_count;
} DioTransitionOptions;

DIO_API void dio_transition_options_init(DioTransitionOptions *options, size_t size);
static inline DioTransitionOptions dio_transition_options(void) {
    DioTransitionOptions options;
    dio_transition_options_init(&options, sizeof options);
    return options;
}

// For all later changes. Here NULL means none.
DIO_API bool dio_stage_set_transition(DioApp *app, const DioTransitionOptions *transition,
                                      DioError *error);

typedef struct DioStageChangeOptions {
    DioOptionsHeader header;
    bool force; // changes at once, if no callback is running and there is no transition
    const DioTransitionOptions *transition; // for this change alone; NULL means the app's
} DioStageChangeOptions;

DIO_API void dio_stage_change_options_init(DioStageChangeOptions *options, size_t size);
static inline DioStageChangeOptions dio_stage_change_options(void) {
    DioStageChangeOptions options;
    dio_stage_change_options_init(&options, sizeof options);
    return options;
}

// At the end of the step, or once the transition has covered the picture, every stage exits, the
// top one first, and this one enters with `argument`. It overrides requests that are still waiting.
DIO_API bool dio_stage_change(DioApp *app, int32_t id, void *argument,
                              const DioStageChangeOptions *options, DioError *error);

// At the end of the step, enters a stage over the current one. Everything made before is then
// paused and still drawn, and the new stage takes the input.
DIO_API bool dio_stage_push(DioApp *app, int32_t id, void *argument, DioError *error);

// At the end of the step, exits the stage that was pushed last.
DIO_API bool dio_stage_pop(DioApp *app, DioError *error);

// The top stage; DIO_STAGE_NONE before the first has entered.
DIO_API int32_t dio_stage_current(const DioApp *app);

// Whether a request is waiting, or a transition is showing.
DIO_API bool dio_stage_is_changing(const DioApp *app);

#endif
