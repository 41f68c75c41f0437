#include "packing.h"

#include "../content/paths.h"
#include "../content/task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The task owns all but the last two while it runs.
struct Packing {
    Task task;
    Path root, effect, output;
    DioLimits limits;
    bool allows_outside, is_written;
    DioError error;
    Messages notes;
    int file_count;
    uint64_t size;
    char files[2048];

    PackingState state;
    char report[4096];
};

static void count_entry(const DioPackEntry *entry, void *user) {
    Packing *packing = user;
    if (entry->prefab) return;
    enum { MOST_NAMED = 8 };
    size_t length = strlen(packing->files);
    if (packing->file_count <= MOST_NAMED) {
        snprintf(packing->files + length, sizeof packing->files - length, "\n    %s",
                 packing->file_count < MOST_NAMED ? entry->name : "...");
    }
    packing->file_count++;
    packing->size += entry->packed_size;
}

static void write_pack(void *context) {
    Packing *packing = context;
    DioAssets *assets = dio_assets_create(NULL, &packing->error);
    if (!assets) return;
    dio_assets_on_log(assets, messages_add, &packing->notes);
    DioPackOptions options = dio_pack_options();
    options.project = packing->root.text;
    options.outside = packing->allows_outside;
    const char *effect = packing->effect.text, *output = packing->output.text;
    packing->is_written = dio_assets_set_limits(assets, &packing->limits, &packing->error) &&
                          dio_pack_write(assets, &effect, 1, output, &options, &packing->error) &&
                          dio_pack_list(assets, output, count_entry, packing, &packing->error);
    dio_assets_destroy(assets);
}

static void run(Packing *packing) {
    packing->state = PACKING_BUSY;
    packing->notes.total = 0;
    snprintf(packing->report, sizeof packing->report, "Packing...");
    task_start(&packing->task, write_pack, packing);
}

void packing_start(Document *document, const char *output) {
    packing_end(document);
    Tuning *tuning = tuning_of(document);
    bool is_on_disk = !document_has_unsaved(document) && document->disk.state == DISK_AGREES;
    if (!is_on_disk && !document_save(document)) return;
    DioError error;
    Packing *packing = tuning->packing = calloc(1, sizeof *packing);
    if (!packing) {
        studio_check(document->studio, fail_for_memory(&error), &error);
        return;
    }
    document->is_kept = true;
    packing->limits = dio_limits();
    dio_assets_get_limits(document->studio->assets, &packing->limits, NULL);
    path_format(&packing->root, "%s", document->studio->root);
    path_format(&packing->effect, "%s", document->path);
    path_format(&packing->output, "%s", output);
    run(packing);
}

static void take_outcome(Studio *studio, Packing *packing) {
    const char *message = packing->error.message;
    // The rest of that message is advice for the command line.
    const char *advice = strstr(message, "; move it in");
    if (!packing->is_written && advice && strstr(advice, "--outside")) {
        packing->state = PACKING_NEEDS_CONSENT;
        snprintf(packing->report, sizeof packing->report, "%.*s.", (int)(advice - message),
                 message);
        return;
    }
    for (size_t age = MESSAGES_KEPT; age-- > 0;) {
        const Message *note = messages_at(&packing->notes, age);
        if (note) messages_add(note->level, note->text, &studio->messages);
    }
    if (!studio_check(studio, packing->is_written, &packing->error)) {
        packing->state = PACKING_FAILED;
        snprintf(packing->report, sizeof packing->report, "%s", message);
        return;
    }
    packing->state = PACKING_DONE;
    char summary[1024];
    snprintf(summary, sizeof summary, "Exported %.900s: %d file%s, %.1f KiB",
             studio_short_path(studio, packing->output.text), packing->file_count,
             packing->file_count == 1 ? "" : "s", (double)packing->size / 1024);
    studio_say(studio, "%s", summary);
    snprintf(packing->report, sizeof packing->report, "%s%s%s", summary, packing->files,
             packing->notes.total > 0 ? "\nThere are notes on it under View > Messages." : "");
}

PackingState packing_poll(Document *document, const char **report) {
    Packing *packing = tuning_of(document)->packing;
    if (!packing) return PACKING_NONE;
    if (task_collect(&packing->task)) take_outcome(document->studio, packing);
    document->studio->is_busy |= packing->state == PACKING_BUSY;
    *report = packing->report;
    return packing->state;
}

void packing_allow_outside(Document *document) {
    Packing *packing = tuning_of(document)->packing;
    packing->allows_outside = true;
    run(packing);
}

void packing_end(Document *document) {
    Packing *packing = tuning_of(document)->packing;
    if (packing) task_wait(&packing->task);
    free(packing);
    tuning_of(document)->packing = NULL;
}
