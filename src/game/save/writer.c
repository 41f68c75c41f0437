#include "game/save/writer.h"

#include "core/error.h"

#include <math.h>
#include <string.h>

// Seconds.
#define QUIET_BEFORE_SEALING 0.1 // long enough for a run of sets to end, or for a step to come
#define LONGEST_OPEN 1.0
#define REST_AFTER_WRITING 0.5 // spares the disk when a value changes in every step
#define REST_AFTER_FAILING 1.0

// Everything down to `run` needs the lock.
static void seal(SaveWriter *writer) {
    if (!writer->open_keys) return;
    writer->sealed_batch++;
    for (SaveKey *key = writer->open_keys; key; key = key->next_open) {
        save_slot_put(&key->sealed, key->current.value);
        key->batch = writer->sealed_batch;
        key->is_open = false;
    }
    writer->open_keys = NULL;
}

static bool is_behind(const SaveWriter *writer) {
    return writer->written_batch < writer->sealed_batch;
}

// NULL if there is no memory.
static SaveChange *copy_unwritten(const SaveWriter *writer, Arena *arena, uint32_t *count) {
    SaveChange *changes = arena_alloc(arena, writer->keys.all.count, sizeof *changes);
    for (uint32_t i = 0; changes && i < writer->keys.all.count; i++) {
        const SaveKey *key = writer->keys.all.items[i];
        if (key->batch <= writer->written_batch) continue;
        SaveValue value = key->sealed.value;
        if (value.type == SAVE_STRING) {
            value.string = arena_copy_text(arena, value.string, strlen(value.string));
            if (!value.string) return NULL;
        }
        changes[(*count)++] = (SaveChange){key->name, value};
    }
    return changes;
}

static void record_outcome(SaveWriter *writer, const DioError *failure,
                           const SaveWarning *warning) {
    SaveNews *news = &writer->news;
    if (warning->message[0]) news->warning = *warning;
    if (strcmp(failure->message, writer->failure.message) != 0) {
        news->recovered = failure->code == DIO_OK;
        if (!news->recovered) news->failure = *failure;
    }
    writer->failure = *failure;
    writer->has_news = news->warning.message[0] || news->failure.code != DIO_OK || news->recovered;
}

// It lets go of the lock while it uses the disk.
static void attempt_write(SaveWriter *writer) {
    Arena arena = {0};
    uint32_t count = 0;
    SaveChange *changes = copy_unwritten(writer, &arena, &count);
    uint64_t batch = writer->sealed_batch;
    writer->attempts_begun++;
    writer->write_at = INFINITY;
    worker_unlock(&writer->worker);

    DioError failure = {0};
    SaveWarning warning = {""};
    bool written = changes ? save_disk_write(&writer->disk, changes, count, &warning, &failure)
                           : error_no_memory(&failure);
    arena_release(&arena);

    worker_lock(&writer->worker);
    if (written) writer->written_batch = batch;
    double rest = written ? REST_AFTER_WRITING : REST_AFTER_FAILING;
    writer->write_at = fmin(writer->write_at, worker_clock() + rest); // a flush may be waiting
    writer->attempts_ended++;
    record_outcome(writer, &failure, &warning);
    worker_wake_all(&writer->worker);
}

static void *run(void *context) {
    SaveWriter *writer = context;
    worker_lock(&writer->worker);
    while (!writer->stopping) {
        double now = worker_clock();
        if (now >= writer->seal_at) seal(writer);
        if (is_behind(writer) && now >= writer->write_at) {
            attempt_write(writer);
            continue;
        }
        worker_wait(&writer->worker, fmin(writer->open_keys ? writer->seal_at : INFINITY,
                                          is_behind(writer) ? writer->write_at : INFINITY));
    }
    seal(writer);
    if (is_behind(writer)) attempt_write(writer);
    worker_unlock(&writer->worker);
    return NULL;
}

void save_writer_init(SaveWriter *writer) { worker_init(&writer->worker); }

void save_writer_release(SaveWriter *writer) {
    worker_lock(&writer->worker);
    writer->stopping = true;
    worker_wake_all(&writer->worker);
    worker_unlock(&writer->worker);
    worker_release(&writer->worker);
    save_keys_release(&writer->keys);
    save_disk_release(&writer->disk);
}

SaveKey *save_writer_add(SaveWriter *writer, const char *name, SaveValue value) {
    worker_lock(&writer->worker);
    SaveKey *key = save_keys_add(&writer->keys, name, value);
    worker_unlock(&writer->worker);
    return key;
}

static void open_key(SaveWriter *writer, SaveKey *key, bool in_step) {
    bool is_first = !writer->open_keys;
    if (!key->is_open) {
        key->is_open = true;
        key->next_open = writer->open_keys;
        writer->open_keys = key;
    }
    if (in_step) {
        writer->seal_at = INFINITY;
        return;
    }
    double now = worker_clock();
    if (is_first) {
        writer->opened_at = now;
        worker_wake_all(&writer->worker);
    }
    writer->seal_at = fmin(now + QUIET_BEFORE_SEALING, writer->opened_at + LONGEST_OPEN);
}

bool save_writer_set(SaveWriter *writer, SaveKey *key, SaveValue value, bool in_step,
                     DioError *error) {
    if (!worker_start(&writer->worker, run, writer, error)) return false;
    worker_lock(&writer->worker);
    bool fits = save_slot_reserve(&key->sealed, value) && save_slot_reserve(&key->current, value);
    if (fits) {
        save_slot_put(&key->current, value);
        open_key(writer, key, in_step);
    }
    worker_unlock(&writer->worker);
    writer->set_since_step = true;
    return fits || error_no_memory(error);
}

void save_writer_end_step(SaveWriter *writer) {
    if (!writer->set_since_step) return;
    writer->set_since_step = false;
    worker_lock(&writer->worker);
    // A thread that is behind already knows when to wake.
    if (!is_behind(writer)) worker_wake_all(&writer->worker);
    seal(writer);
    worker_unlock(&writer->worker);
}

bool save_writer_flush(SaveWriter *writer, DioError *error) {
    worker_lock(&writer->worker);
    seal(writer);
    uint64_t fresh_attempt = writer->attempts_begun + 1;
    if (is_behind(writer)) writer->write_at = 0;
    worker_wake_all(&writer->worker);
    while (is_behind(writer) && writer->attempts_ended < fresh_attempt) {
        worker_wait(&writer->worker, INFINITY);
    }
    bool written = !is_behind(writer);
    if (!written) {
        *error = writer->failure;
        writer->news.failure.code = DIO_OK;
    }
    worker_unlock(&writer->worker);
    return written;
}

bool save_writer_take_news(SaveWriter *writer, SaveNews *news) {
    if (!writer->has_news) return false;
    worker_lock(&writer->worker);
    *news = writer->news;
    writer->news = (SaveNews){0};
    writer->has_news = false;
    worker_unlock(&writer->worker);
    return true;
}
