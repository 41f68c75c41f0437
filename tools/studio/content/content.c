#include "content.h"

#include "task.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { EVENTS_A_FRAME = 2000, CHANGE_BUCKETS = 4096 };

typedef struct Reimport {
    struct Reimport *next;
    DioImport *import;
    uint64_t shown_by; // the revision that will show its outcome; 0 until it has finished
    char source[];
} Reimport;

struct Content {
    Studio *studio;
    DioImportWatch *watch;
    DioProject *project;
    uint64_t revision;
    bool is_watch_busy, has_been_idle;
    bool is_outdated, wants_listing;
    Reimport *reimports;
    uint32_t changes[CHANGE_BUCKETS]; // by the hash of a path: sharing one only costs a redraw
    uint32_t image_changes;

    Task listing; // owns the two below
    DioProject *listed;
    DioError listing_error;
};

// Without the file, each import of one source would take its own folder for the whole project.
static void settle_root(Studio *studio) {
    Path folder, file;
    struct stat status;
    path_format(&folder, "%s", studio->root);
    for (; folder.text[0]; path_cut_to_folder(&folder)) {
        path_format(&file, "%s/diorama.json", folder.text);
        if (stat(file.text, &status) != 0 || !S_ISREG(status.st_mode)) continue;
        studio->root[strlen(folder.text)] = '\0';
        return;
    }
    path_format(&file, "%s/diorama.json", studio->root);
    FILE *stream = fopen(file.text, "wx");
    bool wrote = stream && fputs("{\n  \"version\": 1\n}\n", stream) >= 0;
    if (stream && fclose(stream) == 0 && wrote) {
        studio_say(studio, "Wrote diorama.json, which marks this folder as a project");
        return;
    }
    DioError error;
    fail_with(&error, DIO_ERROR_IO,
              "%s cannot be written: %s; without it, a game may not find "
              "assets that have moved",
              file.text, strerror(errno));
    if (stream) remove(file.text);
    studio_check(studio, false, &error);
}

static DioImportOptions import_options(const Content *content, DioLimits *limits) {
    dio_assets_get_limits(content->studio->assets, limits, NULL);
    DioImportOptions options = dio_import_options();
    options.project = content->studio->root;
    options.limits = limits;
    options.outside = false;
    return options;
}

Content *content_create(Studio *studio, DioError *error) {
    Content *content = calloc(1, sizeof *content);
    if (!content) {
        fail_for_memory(error);
        return NULL;
    }
    settle_root(studio);
    content->studio = studio;
    content->is_watch_busy = content->wants_listing = true;
    content->is_outdated = true; // the first listing may come before the watch has begun
    DioLimits limits = dio_limits();
    DioImportOptions options = import_options(content, &limits);
    content->watch = dio_import_watch_start(studio->root, &options, error);
    if (content->watch) return content;
    free(content);
    return NULL;
}

void content_destroy(Content *content) {
    if (!content) return;
    dio_import_watch_destroy(content->watch);
    for (Reimport *reimport = content->reimports, *next = NULL; reimport; reimport = next) {
        next = reimport->next;
        dio_import_destroy(reimport->import);
        free(reimport);
    }
    if (task_wait(&content->listing)) dio_project_destroy(content->listed);
    dio_project_destroy(content->project);
    free(content);
}

static void report_result(Content *content, const DioImportResult *result) {
    Studio *studio = content->studio;
    const char *name = studio_short_path(studio, result->source);
    if (result->error) {
        messages_add(DIO_LOG_ERROR, studio_short_path(studio, result->error->message),
                     &studio->messages);
    } else if (result->status == DIO_IMPORT_MISSING) {
        studio_say(studio, "%s is gone; what was made from it stays", name);
    } else if (result->status == DIO_IMPORT_COOKED && content->has_been_idle) {
        studio_say(studio, "Imported %s", name);
    }
}

static uint32_t bucket_of(const char *path) {
    uint32_t hash = 2166136261U; // FNV-1a
    for (; *path; path++) hash = (hash ^ (uint8_t)*path) * 16777619U;
    return hash % CHANGE_BUCKETS;
}

static void count_change(Content *content, const char *path) {
    content->changes[bucket_of(path)]++;
    content->image_changes += path_ends_with(path, ".png") || path_ends_with(path, ".jpg") ||
                              path_ends_with(path, ".jpeg") || path_ends_with(path, ".webp");
}

static void take_event(Content *content, const DioWatchEvent *event) {
    content->is_watch_busy = event->type != DIO_WATCH_IDLE;
    if (event->type == DIO_WATCH_IDLE) {
        content->has_been_idle = true;
        content->wants_listing |= content->is_outdated;
        content->is_outdated = false;
        return;
    }
    content->is_outdated = true;
    if (!event->result || event->result->status == DIO_IMPORT_COOKED)
        count_change(content, event->path);
    if (event->error) studio_check(content->studio, false, event->error);
    if (event->result) report_result(content, event->result);
}

static void follow_reimports(Content *content) {
    for (Reimport **link = &content->reimports; *link;) {
        Reimport *reimport = *link;
        if (!reimport->shown_by && dio_import_progress(reimport->import).finished) {
            DioError error;
            const DioImportResult *result = dio_import_next(reimport->import, 0);
            if (result)
                report_result(content, result);
            else
                studio_check(content->studio, dio_import_wait(reimport->import, &error), &error);
            reimport->shown_by = content->revision + 1 + content->listing.is_started;
            content->wants_listing = true;
        }
        if (!reimport->shown_by || reimport->shown_by > content->revision) {
            link = &reimport->next;
            continue;
        }
        *link = reimport->next;
        dio_import_destroy(reimport->import);
        free(reimport);
    }
}

static void list(void *context) {
    Content *content = context;
    content->listed = dio_project_open(content->studio->root, NULL, &content->listing_error);
}

void content_update(Content *content) {
    const DioWatchEvent *event = NULL;
    for (int i = 0; i < EVENTS_A_FRAME && (event = dio_import_watch_next(content->watch, 0)); i++)
        take_event(content, event);
    if (task_collect(&content->listing)) {
        content->revision++;
        if (studio_check(content->studio, content->listed != NULL, &content->listing_error)) {
            dio_project_destroy(content->project);
            content->project = content->listed;
        }
    }
    follow_reimports(content);
    if (content->wants_listing && !content->listing.is_started) {
        content->wants_listing = false;
        task_start(&content->listing, list, content);
    }
}

const DioProject *content_project(const Content *content) { return content->project; }

const DioProjectEntry *content_find(const Content *content, const char *path) {
    return dio_project_find(content->project, path);
}

uint64_t content_revision(const Content *content) { return content->revision; }

// A listing does not say what a scene, an effect or a map refers to, so any change may bear on it.
uint64_t content_version_of(const Content *content, const DioProjectEntry *entry) {
    const DioProjectEntry *source = entry->source ? entry->source : entry;
    uint64_t version = 1 + (uint64_t)content->changes[bucket_of(entry->full_path)];
    if (entry->kind == DIO_ENTRY_IMAGE) return version;
    if (source->kind != DIO_ENTRY_SOURCE) return 1 + content->revision;
    for (int32_t i = 0; i < source->product_count; i++)
        version += content->changes[bucket_of(source->products[i]->full_path)];
    return version + content->image_changes;
}

void content_refresh(Content *content) { content->wants_listing = true; }

static void start_reimport(Content *content, const char *source, bool allows_outside) {
    DioError error;
    DioLimits limits = dio_limits();
    DioImportOptions options = import_options(content, &limits);
    options.outside = allows_outside;
    options.force = true;
    Reimport *reimport = calloc(1, sizeof *reimport + strlen(source) + 1);
    if (!reimport) {
        studio_check(content->studio, fail_for_memory(&error), &error);
        return;
    }
    memcpy(reimport->source, source, strlen(source) + 1);
    reimport->import = dio_import_start(source, &options, &error);
    if (!studio_check(content->studio, reimport->import != NULL, &error)) {
        free(reimport);
        return;
    }
    reimport->next = content->reimports;
    content->reimports = reimport;
}

void content_reimport(Content *content, const char *source) {
    start_reimport(content, source, false);
}

void content_reimport_by_hand(Content *content, const char *source) {
    start_reimport(content, source, true);
}

bool content_is_reimporting(const Content *content, const char *source) {
    const Reimport *reimport = content->reimports;
    while (reimport && strcmp(reimport->source, source) != 0) reimport = reimport->next;
    return reimport != NULL;
}

DioImportProgress content_progress(const Content *content) {
    DioImportProgress progress = dio_import_watch_progress(content->watch);
    if (progress.finished) progress.done = progress.total = 0;
    progress.finished = progress.finished && !content->is_watch_busy && !content->reimports &&
                        !content->wants_listing && !content->listing.is_started;
    return progress;
}

const char *content_usable_path(const DioProjectEntry *entry) {
    return (entry->prefab ? entry->prefab : entry)->full_path;
}

bool content_new_path(Studio *studio, const char *wanted, Path *path, DioError *error) {
    return path_find_free(studio->root, wanted, path, error) &&
           path_make_folders(path->text, error);
}

bool search_matches(const char *search, const char *text) {
    for (const char *word = search; *(word += strspn(word, " "));) {
        size_t length = strcspn(word, " ");
        const char *start = text;
        while (*start && strncasecmp(start, word, length) != 0) start++;
        if (!*start) return false;
        word += length;
    }
    return true;
}
