// The event bus, for the engine's events and the game's own.
#ifndef DIORAMA_EVENT_H
#define DIORAMA_EVENT_H

#include <diorama/asset.h>
#include <diorama/node.h>
#include <diorama/options.h>

// Event ids are int32_t.
enum {
    DIO_EVENT_UPDATE = 0,        // in each step, after timers and tweens
    DIO_EVENT_STAGE_CHANGED = 1, // after a change, push or pop of a stage
    DIO_EVENT_PAUSE = 2,
    DIO_EVENT_RESUME = 3,
    DIO_EVENT_LEVEL_LOADED = 4,
    DIO_EVENT_BLUR = 5, // the window lost the focus
    DIO_EVENT_FOCUS = 6,
    DIO_EVENT_RESIZE = 7,
    DIO_EVENT_ASSET_RELOADED = 8, // once all that shows it has followed
    DIO_EVENT_USER = 100,         // the first of the game's own
};

// Valid during the callback. Fields that do not belong to the event are 0. It may grow at its end.
typedef struct DioEvent {
    int32_t id;
    float seconds;                 // UPDATE
    int32_t stage, previous_stage; // STAGE_CHANGED
    int32_t width, height;         // RESIZE, in pixels
    const char *level_name;        // LEVEL_LOADED
    DioNode level;
    void *data;     // the game's own events
    DioAsset asset; // ASSET_RELOADED
    const char *asset_path;
} DioEvent;

typedef void (*DioEventCallback)(DioApp *app, const DioEvent *event, void *user);

// An id of 0 is no subscription.
typedef struct DioSubscription {
    uint64_t id;
} DioSubscription;

typedef struct DioSubscriptionOptions {
    DioOptionsHeader header;
    bool once;
    bool persistent;       // outlives the stage that made it
    bool runs_when_paused; // gets UPDATE during a pause; other events always arrive
} DioSubscriptionOptions;

DIO_API void dio_subscription_options_init(DioSubscriptionOptions *options, size_t size);
static inline DioSubscriptionOptions dio_subscription_options(void) {
    DioSubscriptionOptions options;
    dio_subscription_options_init(&options, sizeof options);
    return options;
}

// Callbacks run in the order in which they were subscribed. One that is subscribed during an event
// does not get that one.
DIO_API DioSubscription dio_event_subscribe(DioApp *app, int32_t id, DioEventCallback callback,
                                            void *user, const DioSubscriptionOptions *options,
                                            DioError *error);

DIO_API void dio_subscription_cancel(DioApp *app, DioSubscription subscription);
DIO_API bool dio_subscription_is_active(const DioApp *app, DioSubscription subscription);

// Delivers one of the game's own events before it returns.
DIO_API bool dio_event_emit(DioApp *app, int32_t id, void *data, DioError *error);

#endif
