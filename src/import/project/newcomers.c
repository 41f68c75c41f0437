#include "import/project/newcomers.h"

#include "core/file_steps.h"
#include "import/project/cooking.h"

#include <stdlib.h>
#include <string.h>

// Those of one folder that are in its stage.
typedef struct Batch {
    Stage stage;
    Newcomer *members[MOST_NEWCOMERS];
    const Record *records[MOST_NEWCOMERS];
    const char *metas[MOST_NEWCOMERS], *drafts[MOST_NEWCOMERS]; // NULL if the .meta stays as it is
    uint32_t count;
    DioError ignored;
} Batch;

// It has the name that meta_save would give it, so either clears away what the other left.
static bool write_draft(Batch *batch, Newcomer *newcomer, Bytes text) {
    const char *meta = meta_path(newcomer->source->path, &newcomer->arena);
    const char *draft = meta ? arena_format(&newcomer->arena, "%s.tmp", meta) : NULL;
    if (!draft || !file_remove(draft, &batch->ignored)) return false;
    if (!file_create(draft, text, &batch->ignored)) {
        file_remove(draft, &batch->ignored);
        return false;
    }
    file_copy_mode(meta, draft);
    batch->metas[batch->count] = meta;
    batch->drafts[batch->count] = draft;
    return true;
}

static void add(Batch *batch, Newcomer *newcomer) {
    Bytes meta;
    if (!cooking_stage_newcomer(newcomer->cooking, &batch->stage, &meta) ||
        (meta.data && !write_draft(batch, newcomer, meta)))
        return;
    batch->members[batch->count] = newcomer;
    batch->records[batch->count++] = &newcomer->outcome.record;
}

static bool save_metas(Batch *batch) {
    const char *any = NULL;
    bool saved = true;
    for (uint32_t i = 0; saved && i < batch->count; i++)
        saved = !batch->drafts[i] || file_sync(batch->drafts[i], &batch->ignored);
    for (uint32_t i = 0; i < batch->count; i++) {
        if (!batch->drafts[i]) continue;
        any = batch->metas[i];
        saved = saved && file_move(batch->drafts[i], any, &batch->ignored);
        if (!saved) file_remove(batch->drafts[i], &batch->ignored);
    }
    return saved && (!any || file_sync_name(any));
}

static bool fill_stage(Batch *batch, Newcomer **newcomers, uint32_t count) {
    FileLock metas;
    if (!stage_begin_newcomers(&batch->stage, &batch->ignored) ||
        !file_lock_folder(&metas, newcomers[0]->source->folder, STAGE_LOCK_SECONDS,
                          &batch->ignored))
        return false;
    for (uint32_t i = 0; i < count; i++) add(batch, newcomers[i]);
    bool saved = save_metas(batch);
    file_unlock(metas);
    return saved;
}

static void write_folder(Newcomer **newcomers, uint32_t count) {
    Batch batch = {0};
    if (!stage_open(&batch.stage, newcomers[0]->source->output, &newcomers[0]->arena,
                    &batch.ignored))
        return;
    bool done = fill_stage(&batch, newcomers, count) &&
                stage_commit_newcomers(&batch.stage, (Newcomers){batch.records, batch.count},
                                       &batch.ignored);
    stage_close(&batch.stage);
    for (uint32_t i = 0; i < batch.count; i++) batch.members[i]->is_written = done;
}

static int compare_folders(const Source *a, const Source *b) {
    int order = strcmp(a->folder, b->folder);
    return order != 0 ? order : strcmp(a->output, b->output);
}

static int by_folder_then_path(const void *left, const void *right) {
    const Source *a = (*(Newcomer *const *)left)->source, *b = (*(Newcomer *const *)right)->source;
    int order = compare_folders(a, b);
    return order != 0 ? order : strcmp(a->path, b->path);
}

void newcomers_write(Newcomer **newcomers, uint32_t count) {
    qsort((void *)newcomers, count, sizeof *newcomers, by_folder_then_path);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               compare_folders(newcomers[first]->source, newcomers[end]->source) == 0)
            end++;
        write_folder(newcomers + first, end - first);
    }
    for (uint32_t i = 0; i < count; i++) cooking_release(newcomers[i]->cooking);
}
