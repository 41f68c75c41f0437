#include "import/project/source.h"

#include "core/error.h"
#include "core/file_mark.h"
#include "core/hash.h"
#include "core/options.h"
#include "core/path_parts.h"
#include "core/utf8.h"
#include "import/project/cooking.h"
#include "import/project/inputs.h"
#include "import/project/kinds.h"
#include "import/project/settings_text.h"
#include "import/project/stage.h"

enum { MOST_ATTEMPTS = 4 };

static uint64_t basis_of(uint32_t importer_version, DioUnits units, uint64_t meta_sum) {
    uint64_t facts[] = {importer_version, units, meta_sum};
    return hash_bytes(hash_bytes(0, facts, sizeof facts), dio_version(), strlen(dio_version()));
}

uint64_t source_basis(const Source *source, const SourceOptions *options, uint64_t meta_sum) {
    return basis_of(options->importer_version, source->project->root.units, meta_sum);
}

bool source_check_product(const char *product, Arena *arena, DioError *error) {
    Record record;
    const char *source = record_of_product(product, arena, &record);
    const char *folder = path_folder(source, arena);
    if (!folder) return error_no_memory(error);
    if (!*source || file_stamp(source).kind != FILE_REGULAR) return true;
    Bytes meta;
    uint64_t sum = 0;
    if (!meta_read_bytes(source, arena, &meta, &sum, error)) return false;
    // The units change only the notes.
    bool has_basis = record.basis == basis_of(IMPORTER_VERSION, DIO_UNITS_METERS, sum) ||
                     record.basis == basis_of(IMPORTER_VERSION, DIO_UNITS_PIXELS, sum);
    return (has_basis && inputs_compare(folder, record.inputs) != FILES_CHANGED) ||
           error_set(error, DIO_ERROR_INVALID,
                     "%s: it is out of date; import %s into that folder again", product, source);
}

static bool read_record(const Source *source, Arena *arena, Record *record) {
    return record_read(record_path(source->output, source->from_output, arena), arena, record);
}

static bool have_same_products(const Record *a, const Record *b) {
    if (a->basis != b->basis || a->products.count != b->products.count) return false;
    for (uint32_t i = 0; i < a->products.count; i++) {
        if (a->products.items[i].sum != b->products.items[i].sum) return false;
    }
    return true;
}

// It only saves the next run some reading, so a failure does not matter.
static void save_marks(const Source *source, const Record *record, Arena *arena) {
    Stage stage;
    Record latest;
    DioError ignored;
    if (!stage_open(&stage, source->output, arena, &ignored)) return;
    if (read_record(source, arena, &latest) &&
        (record->kind != DIO_ENTRY_SOURCE ? latest.products.count == 0
                                          : have_same_products(record, &latest))) {
        stage_save_record(&stage, record, &ignored);
    }
    stage_close(&stage);
}

int source_kind_of_json(const Source *source, Arena *arena) {
    Record record;
    if (!read_record(source, arena, &record)) return DIO_ENTRY_SOURCE;
    // What was a source stays one, so that a file that is cut short is reported.
    if (record.products.count > 0) return DIO_ENTRY_SOURCE;
    FileMark mark = file_mark(source->path);
    if (record.kind != DIO_ENTRY_SOURCE && record.inputs.count == 1 &&
        record.inputs.items[0].mark == mark.strict) {
        return record.kind;
    }
    int64_t started = file_clock_after(source->path);
    Bytes content;
    DioError left_for_the_import;
    if (!file_read(source->path, arena, &content, &left_for_the_import)) return DIO_ENTRY_SOURCE;
    RecordedFile input = {path_last_name(source->path), mark.strict, record_sum(content)};
    record = (Record){source->from_output, entry_kind_of_json(content), .inputs = {&input, 1}};
    if (record.kind != DIO_ENTRY_SOURCE && !file_changed_since(mark, started))
        save_marks(source, &record, arena);
    return record.kind;
}

static bool has_the_settings(const Source *source, const char *set, Arena *arena) {
    Meta meta;
    DioError left_for_the_cooking;
    if (!meta_read(source->path, arena, &meta, NULL, &left_for_the_cooking)) return false;
    DioImportSettings wanted = meta.settings;
    return settings_set_from_text(&wanted, set, &left_for_the_cooking) &&
           options_are_equal(&wanted, &meta.settings);
}

// Any doubt is settled by cooking, which says what is wrong.
// Sets `doubt` if it could not find out.
static bool is_up_to_date(const Source *source, const SourceOptions *options, Arena *arena,
                          Record *record, DioError *doubt) {
    Bytes meta;
    uint64_t meta_sum = 0;
    if (!read_record(source, arena, record)) return error_no_memory(doubt);
    if (record->products.count == 0 || record->error_code ||
        !meta_read_bytes(source->path, arena, &meta, &meta_sum, doubt) ||
        record->basis != source_basis(source, options, meta_sum) ||
        !identity_is_same_place(&source->project->root, record->path, source->from_root) ||
        (options->set && !options->sets_only_new &&
         !has_the_settings(source, options->set, arena))) {
        return false;
    }
    Sameness inputs = inputs_compare(source->folder, record->inputs);
    if (inputs == FILES_CHANGED) return false;
    Sameness products = products_compare(source->output, record->products);
    if (products == FILES_CHANGED) return false;
    if (inputs == FILES_TOUCHED || products == FILES_TOUCHED) save_marks(source, record, arena);
    return true;
}

static bool finish_left_over(const Source *source, Arena *arena, DioError *error) {
    Stage stage;
    if (!stage_is_left_over(source->output)) return true;
    if (!stage_open(&stage, source->output, arena, error)) return false;
    stage_close(&stage);
    return true;
}

// For dio_project_open. The products that the record lists stay the source's own.
static void record_failure(const Source *source, const DioError *error, Arena *arena) {
    if (entry_kind_of_name(source->path) != DIO_ENTRY_SOURCE && source->kind != DIO_ENTRY_SOURCE)
        return;
    Stage stage;
    Record record;
    DioError ignored;
    if (!stage_open(&stage, source->output, arena, &ignored)) return;
    if (read_record(source, arena, &record) &&
        (record.error_code != error->code || strcmp(record.error, error->message) != 0)) {
        record.source = source->from_output;
        record.kind = DIO_ENTRY_SOURCE;
        record.error_code = error->code;
        record.error = error->message;
        stage_save_record(&stage, &record, &ignored);
    }
    stage_close(&stage);
}

// The .meta and the record are JSON, in which no other name would come back as it was.
static bool check_name(const Source *source, DioError *error) {
    return utf8_is_valid(source->from_output) ||
           error_set(error, DIO_ERROR_INVALID, "%s", "its path is not UTF-8; rename it");
}

static DioImportStatus import(const Source *source, const SourceOptions *options, Arena *arena,
                              Record *record, Cooking **put_off, DioError *error) {
    if (source->project->error) {
        *error = *source->project->error;
        return DIO_IMPORT_FAILED;
    }
    if (!check_name(source, error) || !finish_left_over(source, arena, error))
        return DIO_IMPORT_FAILED;
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        DioError doubt = {0};
        if (!options->force && is_up_to_date(source, options, arena, record, &doubt))
            return DIO_IMPORT_UP_TO_DATE;
        if (doubt.code == DIO_ERROR_MEMORY) {
            error_format(error, doubt.code, "%s: out of memory", source->path);
            return DIO_IMPORT_FAILED;
        }
        CookingEnd end = source_cook(source, options, arena, record, put_off, error);
        if (end != COOKING_OVERTAKEN)
            return end == COOKING_FAILED ? DIO_IMPORT_FAILED : DIO_IMPORT_COOKED;
        file_clock_await_tick();
    }
    return DIO_IMPORT_FAILED;
}

void source_import(const Source *source, const SourceOptions *options, Arena *arena,
                   SourceOutcome *outcome, Cooking **put_off) {
    outcome->record = (Record){0};
    outcome->status = import(source, options, arena, &outcome->record, put_off, &outcome->error);
    if (outcome->status != DIO_IMPORT_FAILED) return;
    if (strncmp(outcome->error.message, source->path, strlen(source->path)) != 0)
        error_prefix(&outcome->error, source->path);
    outcome->record = (Record){.id = outcome->record.id, .inputs = outcome->record.inputs};
    record_failure(source, &outcome->error, arena);
}
