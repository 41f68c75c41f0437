// The files that a run deals with, each with its project and its output folder.
#include "core/error.h"
#include "core/path_parts.h"
#include "import/project/kinds.h"
#include "import/project/run.h"

#include <stdlib.h>

// What the files of one folder share.
typedef struct Place {
    const char *below; // the folder, from the run's own
    const char *folder, *output;
    const char *real_folder, *real_output;
    RunProject *project;
} Place;

static RunProject *open_project(DioImport *run, const char *root) {
    for (RunProject *project = run->projects; project; project = project->next) {
        if (strcmp(project->root.folder, root) == 0) return project;
    }
    RunProject *project = ARENA_NEW(&run->arena, RunProject, 1);
    DioError *error = ARENA_NEW(&run->arena, DioError, 1);
    if (!project || !error) return NULL;
    if (!project_root_read(root, &run->arena, &project->root, &run->root_notes, error)) {
        if (error->code == DIO_ERROR_MEMORY) return NULL;
        project->error = error;
    }
    pthread_mutex_init(&project->lock, NULL);
    project->next = run->projects;
    return run->projects = project;
}

static bool enter(DioImport *run, const char *top, const char *below, Place *place) {
    Arena *arena = &run->arena;
    place->below = below;
    place->folder = path_join(top, below, arena);
    place->output = path_join(run->options.output ? run->options.output : top, below, arena);
    place->real_folder = path_real_folder(place->folder, arena);
    place->real_output = path_real_folder(place->output, arena);
    if (!place->real_folder || !place->real_output) return false;
    const char *root = run->options.project ? path_real_folder(run->options.project, arena)
                                            : project_root_find(place->real_folder, top, arena);
    return root && (place->project = open_project(run, root));
}

static bool add_file(DioImport *run, const Place *place, const char *name, int kind) {
    Arena *arena = &run->arena;
    const char *real = path_join(place->real_folder, name, arena);
    Source source = {.path = path_join(place->folder, name, arena),
                     .folder = place->folder,
                     .output = place->output,
                     .from_output = path_relative(place->real_output, real, arena),
                     .from_root = path_relative(place->project->root.folder, real, arena),
                     .project = place->project,
                     .kind = kind};
    return source.path && source.from_output && source.from_root && ARRAY_PUSH(run->files, source);
}

static bool refuse_output(DioImport *run, const Place *place, const char *name) {
    Source source = {.path = path_join(place->folder, name, &run->arena)};
    if (!source.path) return false;
    SourceOutcome outcome = {.status = DIO_IMPORT_FAILED};
    error_format(&outcome.error, DIO_ERROR_IO,
                 "%s: a link leads %s out of the output folder, and an import writes only inside "
                 "that; delete the link",
                 source.path, place->output);
    run_report(run, &source, &outcome, true);
    return true;
}

static bool add_files(DioImport *run, const PathList *files) {
    const char *top = path_real_folder(run->path, &run->arena), *output = run->options.output;
    if (!top || (output && !(output = path_real_folder(output, &run->arena)))) return false;
    // An output folder inside the imported one holds products, and no sources.
    bool skips_output = output && strcmp(output, top) != 0 && path_is_within(top, output);
    Place place = {0};
    for (uint32_t i = 0; i < files->count; i++) {
        int kind = entry_kind_of_name(files->items[i]);
        if (kind == ENTRY_NONE || entry_holds_own_id(kind)) continue;
        const char *below = path_folder(files->items[i], &run->arena);
        if (!below) return false;
        bool is_there = place.below && strcmp(place.below, below) == 0;
        if (!is_there && !enter(run, run->path, below, &place)) return false;
        if (skips_output && path_is_within(output, place.real_folder)) continue;
        const char *name = path_last_name(files->items[i]);
        bool uses_output = kind == DIO_ENTRY_SOURCE || kind == ENTRY_JSON;
        bool leaves_output = output && uses_output && !path_is_within(output, place.real_output);
        if (!(leaves_output ? refuse_output(run, &place, name) : add_file(run, &place, name, kind)))
            return false;
    }
    return true;
}

static bool report_unreadable(DioImport *run, const PathList *folders) {
    for (uint32_t i = 0; i < folders->count; i++) {
        Source folder = {.path = path_join(run->path, folders->items[i], &run->arena)};
        if (!folder.path) return false;
        SourceOutcome outcome = {.status = DIO_IMPORT_FAILED};
        error_format(&outcome.error, DIO_ERROR_IO,
                     "%s: the folder cannot be read; check its permissions", folder.path);
        run_report(run, &folder, &outcome, true);
    }
    return true;
}

static void tell_json_kinds(void *context, uint32_t begin, uint32_t end) {
    DioImport *run = context;
    for (Source *file = run->files.items + begin; file < run->files.items + end; file++) {
        if (file->kind != ENTRY_JSON || run->is_cancelled) continue;
        Arena scratch = {0};
        file->kind = source_kind_of_json(file, &scratch);
        arena_release(&scratch);
    }
}

bool run_list_files(DioImport *run, DioError *error) {
    if (!run->is_folder) {
        const char *top = path_folder(run->path, &run->arena);
        Place place;
        return (top && enter(run, top, "", &place) &&
                add_file(run, &place, path_last_name(run->path), entry_kind_of_name(run->path))) ||
               error_no_memory(error);
    }
    PathList files = {0}, unreadable = {0};
    bool listed =
        folder_walk(run->path, &run->arena, &files, &unreadable, error) &&
        ((add_files(run, &files) && report_unreadable(run, &unreadable)) || error_no_memory(error));
    free(files.items);
    free(unreadable.items);
    if (listed) jobs_run(run->source_options.jobs, run->files.count, 16, tell_json_kinds, run);
    return listed;
}
