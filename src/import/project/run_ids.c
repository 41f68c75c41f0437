// Ids for a folder's images, maps, sounds and fonts, which load as they are.
#include "core/error.h"
#include "core/file_mark.h"
#include "core/path_parts.h"
#include "import/key_table.h"
#include "import/project/kinds.h"
#include "import/project/run.h"

static bool is_product(const Source *file, bool *answer, DioError *error) {
    const Survey *survey = run_project_survey(file->project, error);
    const Surveyed *found = survey ? survey_find(survey, file->from_root) : NULL;
    *answer = found && found->is_product;
    return survey != NULL;
}

static bool give_id(DioImport *run, const Source *file, Arena *arena, Notes *notes, DioId *id,
                    DioError *error) {
    Meta old;
    bool is_generated = false;
    if (!meta_read(file->path, arena, &old, NULL, error)) return false;
    if (!old.sum && file->kind == DIO_ENTRY_IMAGE && !is_product(file, &is_generated, error))
        return false;
    if (is_generated) return true;
    Meta meta = old;
    if (!identity_settle(file->project, file->from_root, &meta, notes, error)) return false;
    *id = meta.id;
    if (meta.path == old.path) return true;
    run->has_given_ids = true;
    // If another import was first, its id stands.
    return meta_save(file->path, &old, &meta, arena, error) != META_FAILED &&
           (notes_finish(notes) || error_no_memory(error));
}

static void give_some(void *context, uint32_t begin, uint32_t end) {
    DioImport *run = context;
    for (const Source *file = run->files.items + begin; file < run->files.items + end; file++) {
        if (file->kind <= DIO_ENTRY_SOURCE || file->project->error || run->is_cancelled) continue;
        Arena scratch = {0};
        Notes notes = {.arena = &scratch};
        SourceOutcome outcome = {.status = DIO_IMPORT_COOKED};
        if (!give_id(run, file, &scratch, &notes, &outcome.record.id, &outcome.error))
            outcome.status = DIO_IMPORT_FAILED;
        outcome.record.notes = notes.items;
        outcome.record.note_count = notes.count;
        if (outcome.status == DIO_IMPORT_FAILED || notes.count > 0)
            run_report(run, file, &outcome, true);
        arena_release(&scratch);
    }
}

static bool list_products(const Source *source, KeyTable *products) {
    Arena scratch = {0};
    Record record;
    bool fits =
        record_read(record_path(source->output, source->from_output, &scratch), &scratch, &record);
    for (uint32_t i = 0; fits && i < record.products.count; i++) {
        const char *name = record.products.items[i].path;
        if (entry_kind_of_name(name) != DIO_ENTRY_IMAGE) continue;
        const char *path = path_join(source->output, name, &scratch);
        uint32_t *slot = path ? key_table_value(products, path, strlen(path)) : NULL;
        if ((fits = slot != NULL)) *slot = 0;
    }
    arena_release(&scratch);
    return fits;
}

// The records know most generated images, which spares a run with nothing to do the survey.
static bool drop_recorded_images(DioImport *run, Arena *arena) {
    KeyTable products = {.arena = arena};
    bool is_listed = false;
    for (uint32_t i = 0; i < run->files.count && !run->options.output; i++) {
        Source *image = &run->files.items[i];
        if (image->kind != DIO_ENTRY_IMAGE) continue;
        for (uint32_t s = 0; s < run->files.count && !is_listed; s++) {
            const Source *source = &run->files.items[s];
            if (source->kind == DIO_ENTRY_SOURCE && !list_products(source, &products)) return false;
        }
        is_listed = true;
        const uint32_t *slot = key_table_value(&products, image->path, strlen(image->path));
        if (!slot) return false;
        if (*slot == 0) image->kind = ENTRY_NONE;
    }
    return true;
}

bool run_give_ids(DioImport *run, DioError *error) {
    Arena scratch = {0};
    bool fits = drop_recorded_images(run, &scratch);
    arena_release(&scratch);
    if (!fits) return error_no_memory(error);
    jobs_run(run->source_options.jobs, run->files.count, 16, give_some, run);
    // Or the new .meta files would seem to have changed while a source was being read.
    if (run->has_given_ids) file_clock_await_tick();
    uint32_t count = 0;
    for (uint32_t i = 0; i < run->files.count; i++) {
        if (run->files.items[i].kind == DIO_ENTRY_SOURCE)
            run->files.items[count++] = run->files.items[i];
    }
    run->files.count = count;
    return true;
}
