// The public listing of a project.
#include "import/project/listing.h"
#include "core/error.h"
#include "core/options.h"
#include "core/path_parts.h"
#include "import/project/kinds.h"
#include "import/project/meta.h"
#include "import/project/record.h"
#include "import/project/root.h"
#include "import/project/survey.h"

#include <stdlib.h>

struct DioProject {
    Arena arena;
    ProjectRoot root;
    const char *output; // from the root of the file system
    DioProjectEntry *entries;
    const DioProjectEntry **by_id;
    uint32_t count, id_count;
};

static const DioField fields[] = {
    FIELD(DioProjectOptions, output, STRING, "",
          .help = "Where an import of the whole project put its products. Empty means beside the "
                  "sources."),
};

const DioFieldTable project_options_table =
    FIELD_TABLE(DioProjectOptions, dio_project_options, fields);

void dio_project_options_init(DioProjectOptions *options, size_t size) {
    options_init(&project_options_table, options, size);
}

static const char *copy(const char *text, Arena *arena) {
    return arena_copy_text(arena, text, strlen(text));
}

static bool set_error(DioProjectEntry *entry, DioErrorCode code, const char *message,
                      Arena *arena) {
    DioError *error = code == DIO_ERROR_MEMORY ? NULL : ARENA_NEW(arena, DioError, 1);
    if (error) error_format(error, code, "%s", message);
    entry->error = error;
    return error != NULL;
}

static bool add_notes(DioProjectEntry *entry, const DioNote *more, uint32_t count, Arena *arena) {
    if (count == 0) return true;
    DioNote *notes = ARENA_NEW(arena, DioNote, (size_t)entry->note_count + count);
    if (!notes) return false;
    for (int32_t i = 0; i < entry->note_count; i++) notes[i] = entry->notes[i];
    entry->notes = notes;
    for (uint32_t i = 0; i < count; i++) {
        DioNote note = {copy(more[i].code, arena), copy(more[i].message, arena)};
        if (!note.code || !note.message) return false;
        notes[entry->note_count++] = note;
    }
    return true;
}

static bool describe_meta(DioProjectEntry *entry, const Meta *meta, Arena *arena) {
    DioImportSettings *settings = ARENA_NEW(arena, DioImportSettings, 1);
    DioOrphan *orphans = ARENA_NEW(arena, DioOrphan, meta->orphan_count);
    if (!settings || !orphans) return false;
    *settings = meta->settings;
    entry->settings = settings;
    entry->orphans = orphans;
    for (const Thing *thing = meta->orphans; entry->orphan_count < (int64_t)meta->orphan_count;
         thing++) {
        const char *name = copy(*thing->path ? thing->path : thing->name, arena);
        if (!name) return false;
        orphans[entry->orphan_count++] =
            (DioOrphan){thing->id, thing_kind_names[thing->kind], name};
    }
    return true;
}

static bool read_record(const DioProject *project, const DioProjectEntry *entry, Arena *scratch,
                        Record *record) {
    const char *output = path_join(project->output, path_folder(entry->path, scratch), scratch);
    const char *source = path_between(output, entry->full_path, scratch);
    return record_read(record_path(output, source, scratch), scratch, record);
}

// A file that cannot be read is no asset of any kind that can be told.
static bool tell_json_kind(const DioProjectEntry *entry, const Record *record, Arena *scratch,
                           int *kind) {
    Bytes content;
    DioError error = {0};
    *kind = ENTRY_NONE;
    if (record->products.count > 0) {
        *kind = DIO_ENTRY_SOURCE;
    } else if (file_read(entry->full_path, scratch, &content, &error)) {
        *kind = entry_kind_of_json(content);
    }
    return error.code != DIO_ERROR_MEMORY;
}

static bool add_entry(DioProject *project, const Surveyed *asset, Arena *scratch) {
    Arena *arena = &project->arena;
    DioProjectEntry entry = {asset->path, path_join(project->root.folder, asset->path, arena),
                             .id = asset->id};
    Record record = {0};
    int kind = asset->kind;
    if (!entry.full_path) return false;
    if ((kind == DIO_ENTRY_SOURCE || kind == ENTRY_JSON) &&
        !read_record(project, &entry, scratch, &record)) {
        return false;
    }
    if (kind == ENTRY_JSON && !tell_json_kind(&entry, &record, scratch, &kind)) return false;
    if (kind == ENTRY_NONE) return true;
    entry.kind = (DioProjectEntryKind)kind;
    if (record.error_code && !set_error(&entry, record.error_code, record.error, arena))
        return false;
    if (!entry_holds_own_id(kind)) {
        Meta meta;
        DioError error;
        if (!meta_read(entry.full_path, scratch, &meta, NULL, &error) &&
            !set_error(&entry, error.code, error.message, arena)) {
            return false;
        }
        if (kind == DIO_ENTRY_SOURCE && !describe_meta(&entry, &meta, arena)) return false;
    }
    if (!add_notes(&entry, record.notes, record.note_count, arena)) return false;
    project->entries[project->count++] = entry;
    return true;
}

static int by_path(const void *path, const void *entry) {
    return strcmp(path, ((const DioProjectEntry *)entry)->path);
}

static DioProjectEntry *find(const DioProject *project, const char *path) {
    return bsearch(path, project->entries, project->count, sizeof(DioProjectEntry), by_path);
}

static bool join_products(DioProject *project, const Survey *survey) {
    const DioProjectEntry ***lists =
        ARENA_NEW(&project->arena, const DioProjectEntry **, project->count);
    if (!lists) return false;
    for (DioProjectEntry *entry = project->entries; entry < project->entries + project->count;
         entry++) {
        const Surveyed *asset = survey_find(survey, entry->path);
        DioProjectEntry *source = asset && asset->source ? find(project, asset->source) : NULL;
        if (!source || source->kind != DIO_ENTRY_SOURCE) continue;
        entry->source = source;
        source->product_count++;
        if (entry->kind == DIO_ENTRY_PREFAB) source->prefab = entry;
    }
    for (uint32_t i = 0; i < project->count; i++) {
        DioProjectEntry *entry = &project->entries[i];
        if (entry->product_count == 0) continue;
        lists[i] =
            ARENA_NEW(&project->arena, const DioProjectEntry *, (size_t)entry->product_count);
        if (!(entry->products = lists[i])) return false;
    }
    for (uint32_t i = 0; i < project->count; i++) {
        const DioProjectEntry *source = project->entries[i].source;
        if (source) *lists[source - project->entries]++ = &project->entries[i];
    }
    return true;
}

static int by_id_then_path(const void *first, const void *second) {
    const DioProjectEntry *a = *(const DioProjectEntry *const *)first,
                          *b = *(const DioProjectEntry *const *)second;
    int order = memcmp(&a->id, &b->id, sizeof a->id);
    return order != 0 ? order : (a > b) - (a < b);
}

// Leaves `by_id` with one entry for each id.
static bool index_ids(DioProject *project) {
    const DioProjectEntry **by_id = project->by_id;
    for (uint32_t i = 0; i < project->count; i++) by_id[i] = &project->entries[i];
    qsort(by_id, project->count, sizeof(const DioProjectEntry *), by_id_then_path);
    for (uint32_t i = 0; i < project->count; i++) {
        if (id_is_null(by_id[i]->id)) continue;
        const DioProjectEntry *first = project->id_count ? by_id[project->id_count - 1] : NULL;
        if (!first || !dio_id_equal(first->id, by_id[i]->id)) {
            by_id[project->id_count++] = by_id[i];
            continue;
        }
        DioNote note = {"id-shared",
                        arena_format(&project->arena, "it has the same id as \"%s\"", first->path)};
        DioProjectEntry *entry = &project->entries[by_id[i] - project->entries];
        if (!note.message || !add_notes(entry, &note, 1, &project->arena)) return false;
    }
    return true;
}

static bool add_entries(DioProject *project, const Survey *survey) {
    project->entries = ARENA_NEW(&project->arena, DioProjectEntry, survey->count);
    project->by_id = ARENA_NEW(&project->arena, const DioProjectEntry *, survey->count);
    bool fits = project->entries && project->by_id;
    for (uint32_t i = 0; fits && i < survey->count; i++) {
        Arena scratch = {0};
        fits = add_entry(project, &survey->assets[i], &scratch);
        arena_release(&scratch);
    }
    return fits && join_products(project, survey) && index_ids(project);
}

static bool list(DioProject *project, const char *folder, const DioProjectOptions *given,
                 DioError *error) {
    Arena *arena = &project->arena;
    DioProjectOptions options;
    if (!folder) return error_set(error, DIO_ERROR_ARGUMENT, "%s", "the project's folder is NULL");
    if (!options_read(&project_options_table, given, &options, error)) return false;
    if (file_stamp(*folder ? folder : ".").kind != FILE_FOLDER) {
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: there is no such folder; check the name and the working folder",
                         folder);
    }
    const char *root = project_root_find(folder, folder, arena);
    bool has_output = options.output && *options.output;
    project->output = has_output ? path_real_folder(options.output, arena) : root;
    if (!root || !project->output) return error_no_memory(error);
    Survey survey;
    return project_root_read(root, arena, &project->root, NULL, error) &&
           survey_take(root, NULL, arena, &survey, error) &&
           (add_entries(project, &survey) || error_no_memory(error));
}

DioProject *dio_project_open(const char *folder, const DioProjectOptions *options,
                             DioError *callers_error) {
    DioError error;
    DioProject *project = calloc(1, sizeof *project);
    if (project ? list(project, folder, options, &error) : error_no_memory(&error)) return project;
    dio_project_destroy(project);
    error_report(NULL, &error, callers_error);
    return NULL;
}

void dio_project_destroy(DioProject *project) {
    if (project) arena_release(&project->arena);
    free(project);
}

const char *dio_project_root(const DioProject *project) {
    return project ? project->root.folder : NULL;
}

DioUnits dio_project_units(const DioProject *project) {
    return project ? project->root.units : DIO_UNITS_METERS;
}

int32_t dio_project_entry_count(const DioProject *project) {
    return project ? (int32_t)project->count : 0;
}

const DioProjectEntry *dio_project_entry(const DioProject *project, int32_t index) {
    return project && (uint32_t)index < project->count ? &project->entries[index] : NULL;
}

const DioProjectEntry *dio_project_find(const DioProject *project, const char *path) {
    if (!project || !path) return NULL;
    const char *root = project->root.folder;
    if (path[0] == '/' && path_is_within(root, path)) {
        path += strlen(root);
        path += *path == '/';
    }
    return find(project, path);
}

static int by_id(const void *id, const void *entry) {
    return memcmp(id, &(*(const DioProjectEntry *const *)entry)->id, sizeof(DioId));
}

const DioProjectEntry *dio_project_find_id(const DioProject *project, DioId id) {
    if (!project) return NULL;
    const DioProjectEntry *const *found =
        bsearch(&id, project->by_id, project->id_count, sizeof(const DioProjectEntry *), by_id);
    return found ? *found : NULL;
}
