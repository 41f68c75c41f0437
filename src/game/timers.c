#include "game/timers.h"

#include "core/options.h"
#include "game/app.h"

#include <diorama/timing.h>

#include <stdlib.h>

#define SHORTEST_INTERVAL 1e-4f

enum { MOST_FIRINGS = 100000 }; // of one timer in one step, so that a vast step ends

// Each counts down by itself, since a pause holds some and not others.
typedef struct Timer {
    RosterItem item;
    double remaining;
    float interval; // 0 for a timeout
    bool has_skipped;
    DioTimerCallback callback;
    void *user;
} Timer;

static const DioField timer_fields[] = {
    FIELD(DioTimerOptions, persistent, BOOL, "off", .help = PERSISTENT_HELP),
    FIELD(DioTimerOptions, runs_when_paused, BOOL, "off", .help = RUNS_WHEN_PAUSED_HELP),
};
static const DioFieldTable timer_table =
    FIELD_TABLE(DioTimerOptions, dio_timer_options, timer_fields);

void dio_timer_options_init(DioTimerOptions *options, size_t size) {
    options_init(&timer_table, options, size);
}

void timers_init(Timers *timers) {
    *timers = (Timers){0};
    roster_init(&timers->roster, HANDLE_TIMER, sizeof(Timer), NULL);
}

void timers_release(Timers *timers) {
    roster_release(&timers->roster);
    free(timers->due.items);
}

static bool is_earlier(DueTimer a, DueTimer b) {
    return a.when != b.when ? a.when < b.when : a.place < b.place;
}

static void queue_if_due(Timers *timers, uint32_t place) {
    const Timer *timer = roster_at(&timers->roster, place);
    if (timer->remaining > TIME_SLACK) return;
    DueTimer due = {round(timer->remaining * 1e6), place};
    DueTimer *heap = timers->due.items;
    uint32_t at = timers->due.count++;
    for (; at > 0 && is_earlier(due, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = due;
}

static uint32_t take_earliest(Timers *timers) {
    DueTimer *heap = timers->due.items;
    uint32_t earliest = heap[0].place, count = --timers->due.count, at = 0;
    for (uint32_t child = 1; child < count; at = child, child = 2 * at + 1) {
        if (child + 1 < count && is_earlier(heap[child + 1], heap[child])) child++;
        if (!is_earlier(heap[child], heap[count])) break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return earliest;
}

static bool is_counting(const DioApp *app, const Timer *timer) {
    return !roster_has_ended(timer) && !scope_is_held(app, timer->item.scope);
}

// True the first time that the timer has to.
static bool skip_excess(Timer *timer) {
    double earliest = -(MOST_FIRINGS - 1.0) * timer->interval;
    if (timer->interval == 0 || timer->remaining > earliest - timer->interval) return false;
    timer->remaining = earliest + fmod(timer->remaining, timer->interval);
    bool is_first = !timer->has_skipped;
    timer->has_skipped = true;
    return is_first;
}

void timers_step(DioApp *app, float seconds) {
    Timers *timers = &app->timers;
    uint32_t count = roster_begin_walk(&timers->roster);
    bool must_warn = false;
    for (uint32_t place = 0; place < count; place++) {
        Timer *timer = roster_at(&timers->roster, place);
        if (!is_counting(app, timer)) continue;
        timer->remaining -= seconds;
        must_warn |= skip_excess(timer);
        queue_if_due(timers, place);
    }
    if (must_warn) {
        log_write(&app->assets->log, DIO_LOG_WARNING,
                  "a timer fires only %d times in a step of %g seconds; take shorter steps",
                  MOST_FIRINGS, seconds);
    }
    while (timers->due.count > 0) {
        uint32_t place = take_earliest(timers);
        Timer *timer = roster_at(&timers->roster, place);
        if (!is_counting(app, timer)) continue; // an earlier callback cancelled it, or paused
        DioTimer handle = {roster_handle(&timers->roster, timer)};
        if (timer->interval > 0) {
            timer->remaining += timer->interval;
            queue_if_due(timers, place);
        } else {
            roster_end(&timers->roster, timer);
        }
        Caller caller = callback_begin(app, timer->item.scope);
        timer->callback(app, handle, timer->user);
        callback_end(app, caller);
    }
    roster_end_walk(&timers->roster);
}

static Timer *add_timer(DioApp *app, Timer wanted, float shortest, const DioTimerOptions *options,
                        const char *function, DioError *error) {
    DioTimerOptions checked;
    if (!app_require(app, function, error) || !options_read(&timer_table, options, &checked, error))
        return NULL;
    if (!wanted.callback || !(wanted.remaining >= shortest && isfinite(wanted.remaining))) {
        error_format(
            error, DIO_ERROR_ARGUMENT,
            "%s needs a callback, and a finite time of at least %g seconds; it was given %g",
            function, shortest, wanted.remaining);
        return NULL;
    }
    Timers *timers = &app->timers;
    Timer *timer = ARRAY_RESERVE(timers->due, (size_t)timers->roster.count + 1)
                       ? roster_add(&timers->roster,
                                    scope_here(app, checked.persistent, checked.runs_when_paused))
                       : NULL;
    if (!timer) {
        (void)error_no_memory(error);
        return NULL;
    }
    wanted.item = timer->item;
    *timer = wanted;
    return timer;
}

static DioTimer start(DioApp *app, Timer wanted, float shortest, const DioTimerOptions *options,
                      const char *function, DioError *error) {
    DioError failure;
    const Timer *timer = add_timer(app, wanted, shortest, options, function, &failure);
    if (timer) return (DioTimer){roster_handle(&app->timers.roster, timer)};
    app_report(app, &failure, error);
    return (DioTimer){0};
}

DioTimer dio_timer_after(DioApp *app, float seconds, DioTimerCallback callback, void *user,
                         const DioTimerOptions *options, DioError *error) {
    Timer timeout = {.remaining = seconds, .callback = callback, .user = user};
    return start(app, timeout, 0, options, __func__, error);
}

DioTimer dio_timer_every(DioApp *app, float seconds, DioTimerCallback callback, void *user,
                         const DioTimerOptions *options, DioError *error) {
    Timer interval = {
        .remaining = seconds, .interval = seconds, .callback = callback, .user = user};
    return start(app, interval, SHORTEST_INTERVAL, options, __func__, error);
}

static Timer *find_timer(const DioApp *app, DioTimer timer) {
    return app ? roster_find(&app->timers.roster, timer.id) : NULL;
}

void dio_timer_cancel(DioApp *app, DioTimer timer) {
    if (app) roster_end(&app->timers.roster, find_timer(app, timer));
}

bool dio_timer_is_active(const DioApp *app, DioTimer timer) {
    return find_timer(app, timer) != NULL;
}

float dio_timer_remaining(const DioApp *app, DioTimer timer) {
    const Timer *found = find_timer(app, timer);
    return found && found->remaining > 0 ? (float)found->remaining : 0;
}
