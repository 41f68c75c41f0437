#include "game/reload/tracker.h"

#include "core/error.h"
#include "core/worker.h"
#include "game/reload/tracked.h"
#include "platform/audio_device.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

#define RETRY_SECONDS 1.0 // after there was no memory to watch a file

struct Tracker {
    Worker worker;
    atomic_bool is_ending;

    // The main thread's.
    ARRAY(Tracked *) by_slot; // of the registry; NULL for none
    uint64_t file_changes;
    uint32_t next_to_take;

    // Under the lock, as are the results in each.
    Tracked *arrivals;
    atomic_uint result_count;

    // The thread's.
    Watch *watch;
    Tracked *tracked;
    bool used_audio;
};

static void admit_arrivals(Tracker *tracker) {
    worker_lock(&tracker->worker);
    Tracked *arrivals = tracker->arrivals;
    tracker->arrivals = NULL;
    worker_unlock(&tracker->worker);
    while (arrivals) {
        Tracked *next = arrivals->next;
        arrivals->next = tracker->tracked;
        tracker->tracked = arrivals;
        arrivals = next;
    }
}

// False if some are still to be watched.
static bool tend_list(Tracker *tracker) {
    bool is_whole = true;
    admit_arrivals(tracker);
    for (Tracked **link = &tracker->tracked; *link && !tracker->is_ending;) {
        Tracked *tracked = *link;
        if (tracked->is_dropped) {
            *link = tracked->next;
            tracked_destroy(tracked, tracker->watch);
        } else {
            is_whole &= tracked_watch(tracked, tracker->watch);
            link = &tracked->next;
        }
    }
    return is_whole;
}

static void post_results(Tracker *tracker) {
    worker_lock(&tracker->worker);
    for (Tracked *tracked = tracker->tracked; tracked; tracked = tracked->next) {
        if (!tracked->made || tracked->is_dropped) continue;
        if (!tracked->posted) tracker->result_count++;
        tracked_supersede(&tracked->posted, tracked->made);
        tracked->made = NULL;
    }
    worker_unlock(&tracker->worker);
}

static void *run(void *context) {
    Tracker *tracker = context;
    while (!tracker->is_ending) {
        bool is_whole = tend_list(tracker);
        post_results(tracker);
        if (watch_wait(tracker->watch, is_whole ? INFINITY : RETRY_SECONDS).count == 0) continue;
        for (Tracked *each = tracker->tracked; each && !tracker->is_ending; each = each->next) {
            if (each->is_dropped) continue;
            tracker->used_audio |= asset_types[each->source.type].needs_audio;
            tracked_catch_up(each, tracker->watch);
        }
    }
    if (tracker->used_audio) audio_forget_thread();
    return NULL;
}

Tracker *tracker_create(DioError *error) {
    Tracker *tracker = calloc(1, sizeof *tracker);
    if (!tracker) {
        (void)error_no_memory(error);
        return NULL;
    }
    worker_init(&tracker->worker);
    tracker->watch = watch_create(WATCH_SETTLE_SECONDS, error);
    if (tracker->watch && worker_start(&tracker->worker, run, tracker, error)) return tracker;
    tracker_destroy(tracker);
    return NULL;
}

static void destroy_all(Tracked *list, Watch *watch) {
    for (Tracked *next = NULL; list; list = next) {
        next = list->next;
        tracked_destroy(list, watch);
    }
}

void tracker_destroy(Tracker *tracker) {
    if (!tracker) return;
    tracker->is_ending = true;
    if (tracker->watch) watch_interrupt(tracker->watch);
    worker_release(&tracker->worker);
    destroy_all(tracker->arrivals, tracker->watch);
    destroy_all(tracker->tracked, tracker->watch);
    watch_destroy(tracker->watch);
    free(tracker->by_slot.items);
    free(tracker);
}

static void replace(Tracker *tracker, Tracked **place, Tracked *next) {
    worker_lock(&tracker->worker);
    if (*place && (*place)->posted) tracker->result_count--;
    if (*place) (*place)->is_dropped = true; // from here on the thread may free it
    if (next) {
        next->next = tracker->arrivals;
        tracker->arrivals = next;
    }
    worker_unlock(&tracker->worker);
    *place = next;
}

void tracker_follow_registry(Tracker *tracker, const AssetRegistry *registry,
                             const struct Confinement *confinement, TrackerFilter filter,
                             const void *context) {
    if (tracker->file_changes == registry->file_changes) return;
    bool is_whole = true;
    for (uint32_t slot = 0; slot < registry->entries.count; slot++) {
        if (slot == tracker->by_slot.count && !ARRAY_PUSH(tracker->by_slot, NULL)) {
            is_whole = false;
            break;
        }
        Tracked **place = &tracker->by_slot.items[slot];
        const AssetRevision *now = registry->entries.items[slot].current;
        if (*place && now && (*place)->asset.id == now->asset.id &&
            (*place)->number == now->number &&
            (*place)->source.request.files.confinement == confinement)
            continue;
        bool is_wanted = now && now->content.request && filter(context, now);
        if (is_wanted || *place)
            replace(tracker, place, is_wanted ? tracked_create(now, confinement) : NULL);
        is_whole &= !is_wanted || *place;
    }
    if (is_whole) tracker->file_changes = registry->file_changes;
    watch_interrupt(tracker->watch);
}

bool tracker_take(Tracker *tracker, Reread *reread) {
    if (tracker->result_count == 0) return false;
    worker_lock(&tracker->worker);
    Tracked *tracked = NULL;
    while (!tracked || !tracked->posted) {
        tracker->next_to_take = (tracker->next_to_take + 1) % tracker->by_slot.count;
        tracked = tracker->by_slot.items[tracker->next_to_take];
    }
    *reread = *tracked->posted;
    free(tracked->posted);
    tracked->posted = NULL;
    tracker->result_count--;
    worker_unlock(&tracker->worker);
    return true;
}
