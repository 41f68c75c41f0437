// The events of a watched import, on their way from its thread to the caller's.
#ifndef DIORAMA_IMPORT_PROJECT_WATCH_EVENTS_H
#define DIORAMA_IMPORT_PROJECT_WATCH_EVENTS_H

#include "core/worker.h"

#include <diorama/import_watch.h>

typedef struct QueuedEvent QueuedEvent;

// Start it zeroed but for `worker`, whose lock guards the rest.
typedef struct WatchEvents {
    Worker *worker;
    QueuedEvent *first, *last, *taken;
    bool lost_some; // for want of memory; the next event says so
} WatchEvents;

// Copies all that the event points to.
void watch_events_post(WatchEvents *events, DioWatchEvent event);

// As dio_import_watch_next.
const DioWatchEvent *watch_events_take(WatchEvents *events, double seconds);

void watch_events_release(WatchEvents *events);

#endif
