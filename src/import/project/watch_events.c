#include "import/project/watch_events.h"

#include "core/arena.h"

#include <string.h>

struct QueuedEvent {
    Arena arena; // holds this too
    QueuedEvent *next;
    DioWatchEvent event;
};

typedef struct Copier {
    Arena arena;
    bool failed;
} Copier;

static void *copy_bytes(Copier *copier, const void *bytes, size_t size) {
    void *copy = bytes ? arena_alloc(&copier->arena, size, 1) : NULL;
    copier->failed |= bytes && !copy;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static const char *copy_text(Copier *copier, const char *text) {
    return copy_bytes(copier, text, text ? strlen(text) + 1 : 0);
}

static const char *const *copy_texts(Copier *copier, const char *const *texts, int32_t count) {
    const char **copy = copy_bytes(copier, texts, (size_t)count * sizeof *texts);
    for (int32_t i = 0; copy && i < count; i++) copy[i] = copy_text(copier, texts[i]);
    return copy;
}

static const DioImportResult *copy_result(Copier *copier, const DioImportResult *result) {
    DioImportResult *copy = copy_bytes(copier, result, sizeof *result);
    if (!copy) return NULL;
    copy->source = copy_text(copier, result->source);
    copy->prefab = copy_text(copier, result->prefab);
    copy->products = copy_texts(copier, result->products, result->product_count);
    copy->inputs = copy_texts(copier, result->inputs, result->input_count);
    copy->error = copy_bytes(copier, result->error, sizeof *result->error);
    DioNote *notes = copy_bytes(copier, result->notes, (size_t)result->note_count * sizeof *notes);
    for (int32_t i = 0; notes && i < result->note_count; i++) {
        notes[i].code = copy_text(copier, notes[i].code);
        notes[i].message = copy_text(copier, notes[i].message);
    }
    copy->notes = notes;
    return copy;
}

// NULL if there is no memory.
static QueuedEvent *copy_event(DioWatchEvent event) {
    Copier copier = {0};
    event.path = copy_text(&copier, event.path);
    event.old_path = copy_text(&copier, event.old_path);
    event.result = copy_result(&copier, event.result);
    event.error = copy_bytes(&copier, event.error, sizeof *event.error);
    QueuedEvent *queued = ARENA_NEW(&copier.arena, QueuedEvent, 1);
    if (!queued || copier.failed) {
        arena_release(&copier.arena);
        return NULL;
    }
    *queued = (QueuedEvent){copier.arena, NULL, event};
    return queued;
}

static void free_event(QueuedEvent *queued) {
    Arena arena = queued ? queued->arena : (Arena){0};
    arena_release(&arena);
}

void watch_events_post(WatchEvents *events, DioWatchEvent event) {
    QueuedEvent *queued = copy_event(event);
    worker_lock(events->worker);
    events->lost_some |= !queued;
    if (queued) {
        *(events->first ? &events->last->next : &events->first) = queued;
        events->last = queued;
    }
    worker_wake_all(events->worker);
    worker_unlock(events->worker);
}

const DioWatchEvent *watch_events_take(WatchEvents *events, double seconds) {
    static const DioError no_memory = {DIO_ERROR_MEMORY, "out of memory: some events were lost"};
    static const DioWatchEvent loss = {DIO_WATCH_FAILED, "", .error = &no_memory};
    double end = worker_clock() + seconds;
    worker_lock(events->worker);
    free_event(events->taken);
    while (!events->first && !events->lost_some && worker_clock() < end)
        worker_wait(events->worker, end);
    events->taken = events->lost_some ? NULL : events->first;
    const DioWatchEvent *event = events->lost_some ? &loss : NULL;
    if (events->taken) {
        events->first = events->taken->next;
        event = &events->taken->event;
    }
    events->lost_some = false;
    worker_unlock(events->worker);
    return event;
}

void watch_events_release(WatchEvents *events) {
    free_event(events->taken);
    for (QueuedEvent *next = NULL; events->first; events->first = next) {
        next = events->first->next;
        free_event(events->first);
    }
}
