#include "game/bus.h"

#include "core/options.h"
#include "game/app.h"

enum { DEEPEST_NESTING = 64 };

typedef struct Subscription {
    RosterItem item;
    int32_t event;
    bool once;
    DioEventCallback callback;
    void *user;
} Subscription;

static const DioField subscription_fields[] = {
    FIELD(DioSubscriptionOptions, once, BOOL, "off", .help = "Ends after its first event."),
    FIELD(DioSubscriptionOptions, persistent, BOOL, "off", .help = PERSISTENT_HELP),
    FIELD(DioSubscriptionOptions, runs_when_paused, BOOL, "off", .help = RUNS_WHEN_PAUSED_HELP),
};
static const DioFieldTable subscription_table =
    FIELD_TABLE(DioSubscriptionOptions, dio_subscription_options, subscription_fields);

void dio_subscription_options_init(DioSubscriptionOptions *options, size_t size) {
    options_init(&subscription_table, options, size);
}

void bus_init(Roster *subscriptions) {
    roster_init(subscriptions, HANDLE_SUBSCRIPTION, sizeof(Subscription), NULL);
}

static bool deliver(DioApp *app, const DioEvent *event, DioError *error) {
    Roster *roster = &app->subscriptions;
    if (roster->walks >= DEEPEST_NESTING) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "event %d was not delivered: events are nested %d deep, so a callback "
                         "probably causes the event that it answers",
                         event->id, DEEPEST_NESTING);
    }
    uint32_t count = roster_begin_walk(roster);
    for (uint32_t i = 0; i < count; i++) {
        Subscription *found = roster_at(roster, i);
        if (found->event != event->id || roster_has_ended(found)) continue;
        if (event->id == DIO_EVENT_UPDATE && scope_is_held(app, found->item.scope)) continue;
        if (found->once) roster_end(roster, found);
        Caller caller = callback_begin(app, found->item.scope);
        found->callback(app, event, found->user);
        callback_end(app, caller);
    }
    roster_end_walk(roster);
    return true;
}

void bus_announce(DioApp *app, const DioEvent *event) {
    DioError failure;
    if (!deliver(app, event, &failure)) app_report(app, &failure, NULL);
}

void bus_resized(DioApp *app) {
    DioEvent event = {.id = DIO_EVENT_RESIZE};
    dio_app_size(app, &event.width, &event.height);
    bus_announce(app, &event);
}

bool dio_event_emit(DioApp *app, int32_t id, void *data, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    bool done =
        id >= DIO_EVENT_USER
            ? deliver(app, &(DioEvent){.id = id, .data = data}, &failure)
            : error_set(&failure, DIO_ERROR_ARGUMENT,
                        "%s: %d is not one of the game's events, which start at DIO_EVENT_USER",
                        __func__, id);
    return app_finish_call(app, done, &failure, error);
}

static bool check_subscription(int32_t id, DioEventCallback callback, DioError *error) {
    if (!callback)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_event_subscribe: the callback is NULL");
    if (id >= DIO_EVENT_USER || (id >= 0 && id <= DIO_EVENT_ASSET_RELOADED)) return true;
    return error_set(
        error, DIO_ERROR_ARGUMENT,
        "dio_event_subscribe: there is no event %d; the game's own start at DIO_EVENT_USER", id);
}

DioSubscription dio_event_subscribe(DioApp *app, int32_t id, DioEventCallback callback, void *user,
                                    const DioSubscriptionOptions *options, DioError *error) {
    DioError failure;
    DioSubscriptionOptions checked;
    if (app_require(app, __func__, &failure) && check_subscription(id, callback, &failure) &&
        options_read(&subscription_table, options, &checked, &failure)) {
        Subscription *added = roster_add(
            &app->subscriptions, scope_here(app, checked.persistent, checked.runs_when_paused));
        if (added) {
            *added = (Subscription){added->item, id, checked.once, callback, user};
            return (DioSubscription){roster_handle(&app->subscriptions, added)};
        }
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return (DioSubscription){0};
}

void dio_subscription_cancel(DioApp *app, DioSubscription subscription) {
    if (app) roster_end(&app->subscriptions, roster_find(&app->subscriptions, subscription.id));
}

bool dio_subscription_is_active(const DioApp *app, DioSubscription subscription) {
    return app && roster_find(&app->subscriptions, subscription.id);
}
