#include "drops.h"

#include "content.h"
#include "copying.h"
#include "task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct Dropped {
    struct Dropped *next;
    Path path;
} Dropped;

struct Drops {
    Studio *studio;
    DropStatus status;
    Dropped *waiting;
    bool is_agreed, is_given_up;
    Path arriving; // is being imported, or ""
    bool has_arrived;

    Task task; // owns the rest
    const DioReferences *references;
    char planned_for[sizeof((DropStatus *)NULL)->typed];
    CopyPlan plan;
    CopyProgress progress;
    bool is_done;
    DioError error;
};

Drops *drops_create(Studio *studio) {
    Drops *drops = calloc(1, sizeof *drops);
    if (drops) drops->studio = studio;
    return drops;
}

static void end_drop(Drops *drops) {
    copy_plan_release(&drops->plan);
    copy_plan_release(&drops->status.plan);
    dio_references_destroy(drops->references);
    drops->references = NULL;
    drops->status = (DropStatus){0};
    drops->is_agreed = drops->is_given_up = false;
}

void drops_destroy(Drops *drops) {
    if (!drops) return;
    drops_cancel(drops, true);
    task_wait(&drops->task);
    end_drop(drops);
    free(drops);
}

static bool is_model(const char *path) {
    return path_ends_with(path, ".glb") || path_ends_with(path, ".gltf") ||
           path_ends_with(path, ".obj") || path_ends_with(path, ".json");
}

// The project's root has no links in it, so a path is compared with it in that form.
static void resolve_folder(const char *given, Path *path) {
    path_format(path, "%.*s.", (int)(file_name_of(given) - given), given);
    char *folder = realpath(path->text, NULL);
    if (folder)
        path_format(path, "%s/%s", folder[1] ? folder : "", file_name_of(given));
    else
        path_format(path, "%s", given);
    free(folder);
}

// Models go first, since the other files may be theirs.
void drops_add(Drops *drops, const char *path) {
    Dropped *dropped = malloc(sizeof *dropped), **link = &drops->waiting;
    if (!dropped) {
        DioError error;
        studio_check(drops->studio, fail_for_memory(&error), &error);
        return;
    }
    resolve_folder(path, &dropped->path);
    while (*link && (!is_model(path) || is_model((*link)->path.text))) link = &(*link)->next;
    dropped->next = *link;
    *link = dropped;
}

static void remove_waiting(Dropped **link) {
    Dropped *dropped = *link;
    *link = dropped->next;
    free(dropped);
}

static void forget_companions(Drops *drops) {
    for (int32_t i = 0; drops->waiting && i < drops->references->count; i++) {
        Path path;
        resolve_folder(drops->references->items[i].path, &path);
        Dropped **link = &drops->waiting;
        while (*link && strcmp((*link)->path.text, path.text) != 0) link = &(*link)->next;
        if (*link) remove_waiting(link);
    }
}

static void read_source(void *context) {
    Drops *drops = context;
    drops->references = dio_references_open(drops->status.source.text, &drops->error);
}

static void make_plan(void *context) {
    Drops *drops = context;
    drops->is_done = copy_plan_make(&drops->plan, drops->studio->root, drops->status.source.text,
                                    drops->references, drops->planned_for, &drops->error);
}

static int count_files(const DioReferences *references, const char *root) {
    int count = 0;
    for (int32_t i = 0; references && i < references->count; i++) {
        Path path;
        resolve_folder(references->items[i].path, &path);
        count += !root || path_is_inside(root, path.text);
    }
    return count;
}

// The importer is the judge of whether the plan was good.
static void copy_files(void *context) {
    Drops *drops = context;
    const char *root = drops->studio->root, *model = drops->status.plan.files[0].to;
    drops->is_done = copying_run(&drops->status.plan, root, &drops->progress, &drops->error);
    if (!drops->is_done) return;
    const DioReferences *found = dio_references_open(model, &drops->error);
    if (found && count_files(found, root) < count_files(drops->references, NULL)) {
        drops->is_done = fail_with(&drops->error, DIO_ERROR_NOT_FOUND,
                                   "%s was copied, but does not find all of its files in the "
                                   "project; export it with relative paths, and drop it again",
                                   model);
    }
    dio_references_destroy(found);
}

static void await_import(Drops *drops, const char *path, bool is_source) {
    if (is_source) content_reimport(drops->studio->content, path);
    path_format(&drops->arriving, "%s", path);
    drops->has_arrived = false;
    end_drop(drops);
}

static void refuse(Drops *drops) {
    drops->status.stage = DROP_REFUSED;
    drops->status.problem = drops->error;
    studio_check(drops->studio, false, &drops->error);
}

static void begin_drop(Drops *drops) {
    DropStatus *status = &drops->status;
    status->source = drops->waiting->path;
    remove_waiting(&drops->waiting);
    const char *path = status->source.text;
    const DioProjectEntry *entry = content_find(drops->studio->content, path);
    struct stat found;
    bool is_folder = stat(path, &found) == 0 && S_ISDIR(found.st_mode);
    if (entry && entry->kind != DIO_ENTRY_SOURCE) {
        await_import(drops, path, false);
    } else if (is_model(path) && !is_folder) {
        status->stage = DROP_READING;
        task_start(&drops->task, read_source, drops);
    } else {
        fail_with(
            &drops->error, DIO_ERROR_UNSUPPORTED,
            "%s is %s. Drop .glb, .gltf, .obj or block .json files, exporting as glTF if need "
            "be. To add images, sounds, maps or whole folders, put them in %s.",
            path, is_folder ? "a folder" : "not a model that can be dropped here",
            drops->studio->root);
        refuse(drops);
    }
}

static void take_references(Drops *drops) {
    DropStatus *status = &drops->status;
    const char *path = status->source.text, *root = drops->studio->root;
    bool stays_put = path_is_inside(root, path) && !strstr(path + strlen(root), "/.");
    if (drops->references) forget_companions(drops);
    if (stays_put && (drops->references || content_find(drops->studio->content, path))) {
        await_import(drops, path, true);
    } else if (drops->references) {
        status->stage = DROP_ASKING;
        status->references = drops->references;
        snprintf(status->typed, sizeof status->typed, "models/%s", file_name_of(path));
        drops->planned_for[0] = '\0';
    } else {
        refuse(drops);
    }
}

static void take_plan(Drops *drops) {
    DropStatus *status = &drops->status;
    status->problem = drops->is_done ? (DioError){0} : drops->error;
    copy_plan_release(drops->is_done ? &status->plan : &drops->plan);
    if (drops->is_done) status->plan = drops->plan;
    drops->plan = (CopyPlan){0};
}

static void take_outcome(Drops *drops) {
    const DropStatus *status = &drops->status;
    if (status->stage == DROP_COPYING && drops->is_done) {
        await_import(drops, status->plan.files[0].to, true);
    } else if (drops->is_given_up) {
        end_drop(drops);
    } else if (status->stage == DROP_READING) {
        take_references(drops);
    } else if (status->stage == DROP_ASKING) {
        take_plan(drops);
    } else {
        refuse(drops);
    }
}

static void start_copy(Drops *drops) {
    drops->status.stage = DROP_COPYING;
    drops->progress.bytes = 0;
    drops->progress.is_cancelled = false;
    task_start(&drops->task, copy_files, drops);
}

static void follow_typing(Drops *drops) {
    DropStatus *status = &drops->status;
    if (!drops->task.is_started && strcmp(status->typed, drops->planned_for) != 0) {
        memcpy(drops->planned_for, status->typed, sizeof status->typed);
        task_start(&drops->task, make_plan, drops);
    }
    status->is_plan_current = !drops->task.is_started && status->problem.code == DIO_OK;
    if (drops->task.is_started || !drops->is_agreed) return;
    drops->is_agreed = false;
    if (status->is_plan_current && copy_plan_count_replaced(&status->plan) == 0) start_copy(drops);
}

static float share_copied(const Drops *drops) {
    const CopyPlan *plan = &drops->status.plan;
    uint64_t total = 1;
    for (int i = 0; i < plan->file_count; i++)
        total += plan->files[i].occupant == OCCUPANT_SAME ? 0 : plan->files[i].size;
    return (float)drops->progress.bytes / (float)total;
}

const char *drops_update(Drops *drops) {
    DropStatus *status = &drops->status;
    if (drops->has_arrived) drops->arriving.text[0] = '\0';
    if (task_collect(&drops->task)) take_outcome(drops);
    if (status->stage == DROP_NONE && drops->waiting) begin_drop(drops);
    if (status->stage == DROP_ASKING) follow_typing(drops);
    if (status->stage == DROP_COPYING) status->copied = share_copied(drops);
    status->waiting = 0;
    for (const Dropped *dropped = drops->waiting; dropped; dropped = dropped->next)
        status->waiting++;
    drops->studio->is_busy |= drops->task.is_started;
    drops->has_arrived = drops->arriving.text[0] &&
                         !content_is_reimporting(drops->studio->content, drops->arriving.text);
    return drops->has_arrived ? drops->arriving.text : NULL;
}

DropStatus *drops_status(Drops *drops) { return &drops->status; }

void drops_agree(Drops *drops, bool replaces) {
    const DropStatus *status = &drops->status;
    if (status->stage != DROP_ASKING) return;
    drops->is_agreed = !replaces;
    if (replaces && status->is_plan_current && strcmp(status->typed, drops->planned_for) == 0)
        start_copy(drops);
}

void drops_cancel(Drops *drops, bool all) {
    while (all && drops->waiting) remove_waiting(&drops->waiting);
    drops->progress.is_cancelled = drops->is_given_up = true;
    if (!drops->task.is_started) end_drop(drops);
}
