#include "import_report.h"

#include "json_writer.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>

static const char *const status_keys[] = {"up_to_date", "cooked", "failed", "missing", "removed"};

static void say_result(const ImportReport *report, const DioImportResult *result) {
    if (result->error) say_error("%s", result->error->message);
    if (report->as_json) return;
    for (int32_t i = 0; i < result->note_count; i++)
        say_note("%s: %s [%s]", result->source, result->notes[i].message, result->notes[i].code);
    if (result->status == DIO_IMPORT_MISSING) {
        say_note("%s is gone; its products stay until its .meta is deleted too", result->source);
    } else if (result->status == DIO_IMPORT_REMOVED) {
        print_line("%s is gone, and so are its products", result->source);
    } else if (result->prefab) {
        print_line("%s -> %s", result->source, result->prefab);
    }
}

static bool keep(ImportReport *report, const DioImportResult *result) {
    if (report->count == report->capacity) {
        size_t capacity = report->capacity ? 2 * report->capacity : 64;
        void *grown = realloc((void *)report->results, capacity * sizeof(const DioImportResult *));
        if (!grown) return false;
        report->results = (const DioImportResult **)grown;
        report->capacity = capacity;
    }
    report->results[report->count++] = result;
    return true;
}

void import_report_add(ImportReport *report, const DioImportResult *result,
                       DioImportProgress progress) {
    report->counts[result->status]++;
    report->out_of_memory |= report->as_json && !keep(report, result);
    if (result->status != DIO_IMPORT_UP_TO_DATE) {
        if (progress.total > 1) say_progress("source", progress.total, progress.total);
        say_result(report, result);
        fflush(stdout);
    }
    if (progress.total > 1) say_progress("source", progress.done, progress.total);
}

static json_t *texts_value(const char *const *texts, int32_t count) {
    json_t *list = json_array();
    for (int32_t i = 0; list && i < count; i++) {
        if (json_array_append_new(list, value_from_text(texts[i])) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static json_t *notes_value(const DioImportResult *result) {
    json_t *list = json_array();
    for (int32_t i = 0; list && i < result->note_count; i++) {
        json_t *note = json_pack("{so so}", "code", value_from_text(result->notes[i].code),
                                 "message", value_from_text(result->notes[i].message));
        if (json_array_append_new(list, note) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static json_t *result_value(const DioImportResult *result) {
    bool has_id = !dio_id_is_null(result->id);
    return json_pack("{so ss so so so so so}", "source", value_from_text(result->source), "status",
                     status_keys[result->status], "id",
                     has_id ? json_string(dio_id_text(result->id).chars) : json_null(), "prefab",
                     result->prefab ? value_from_text(result->prefab) : json_null(), "products",
                     texts_value(result->products, result->product_count), "notes",
                     notes_value(result), "error",
                     result->error ? value_from_text(result->error->message) : json_null());
}

static int by_source(const void *a, const void *b) {
    return strcmp((*(const DioImportResult *const *)a)->source,
                  (*(const DioImportResult *const *)b)->source);
}

static bool print_json(const ImportReport *report) {
    if (report->count > 1)
        qsort((void *)report->results, report->count, sizeof(const DioImportResult *), by_source);
    JsonWriter writer = {.lost_a_value = report->out_of_memory};
    for (int status = 0; status <= DIO_IMPORT_REMOVED; status++)
        writer_put(&writer, status_keys[status], json_integer(report->counts[status]));
    writer_begin_list(&writer, "sources");
    for (size_t i = 0; i < report->count; i++)
        writer_put_item(&writer, result_value(report->results[i]));
    writer_end_list(&writer);
    return writer_finish(&writer);
}

static void print_counts(const ImportReport *report) {
    static const char *const words[] = {"up to date", "cooked", "failed", "missing", "removed"};
    Line line = {0};
    int total = 0;
    for (int status = 0; status <= DIO_IMPORT_REMOVED; status++) {
        if (report->counts[status])
            line_add_item(&line, "%d %s", report->counts[status], words[status]);
        total += report->counts[status];
    }
    if (total == 0) say_note("%s", "there is no glTF, OBJ or block model to import");
    if (total > 1 || report->counts[DIO_IMPORT_UP_TO_DATE]) print_line("%s", line.text);
}

bool import_report_finish(ImportReport *report) {
    bool printed = !report->as_json || print_json(report);
    if (!report->as_json) print_counts(report);
    free((void *)report->results);
    *report = (ImportReport){.as_json = report->as_json};
    return printed;
}
