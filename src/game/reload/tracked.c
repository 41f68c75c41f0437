#include "game/reload/tracked.h"

#include "core/error.h"

#include <stdlib.h>
#include <string.h>

// Without those in packs, which never change. False if there is no memory.
static bool fill_set(FileSet *set, SeenFiles files) {
    set->items = ARENA_NEW(&set->arena, SeenFile, files.count);
    for (uint32_t i = 0; set->items && i < files.count; i++) {
        SeenFile file = files.items[i];
        if (file.is_packed) continue;
        file.path = arena_copy_text(&set->arena, file.path, strlen(file.path));
        if (!file.path) return false;
        set->items[set->count++] = file;
    }
    return set->items != NULL;
}

static void clear_set(FileSet *set, Watch *watch) {
    for (uint32_t i = 0; i < set->watched; i++) watch_forget_file(watch, set->items[i].path);
    arena_release(&set->arena);
    *set = (FileSet){0};
}

static bool watch_set(FileSet *set, Watch *watch) {
    for (; set->watched < set->count; set->watched++) {
        const SeenFile *file = &set->items[set->watched];
        if (!watch_add_file(watch, file->path, file->stamp)) return false;
    }
    return true;
}

static bool set_has_changed(const FileSet *set, const Watch *watch) {
    for (uint32_t i = 0; i < set->watched; i++) {
        if (watch_told_of(watch, set->items[i].path)) return true;
    }
    return false;
}

static bool set_is_as_read(const FileSet *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        const SeenFile *file = &set->items[i];
        if (file->was_read && !file_stamps_equal(file_stamp(file->path), file->stamp)) return false;
    }
    return true;
}

Tracked *tracked_create(const AssetRevision *revision) {
    Tracked *tracked = calloc(1, sizeof *tracked);
    if (!tracked) return NULL;
    const ImportRequest *request = source_copy_request(revision->content.request, &tracked->arena);
    if (!request || !fill_set(&tracked->loaded, revision->content.files)) {
        tracked_destroy(tracked, NULL);
        return NULL;
    }
    tracked->asset = revision->asset;
    tracked->number = revision->number;
    tracked->source = (AssetSource){.type = revision->content.type, .request = *request};
    return tracked;
}

void tracked_discard(Reread *reread) {
    if (reread) content_destroy(reread->content);
    free(reread);
}

void tracked_destroy(Tracked *tracked, Watch *watch) {
    tracked_discard(tracked->posted);
    tracked_discard(tracked->made);
    clear_set(&tracked->loaded, watch);
    clear_set(&tracked->tried, watch);
    arena_release(&tracked->arena);
    free(tracked);
}

bool tracked_watch(Tracked *tracked, Watch *watch) {
    return watch_set(&tracked->loaded, watch) && watch_set(&tracked->tried, watch);
}

static void read_again(Tracked *tracked, Watch *watch) {
    Reread *reread = calloc(1, sizeof *reread);
    if (!reread) return;
    FileRecord record;
    file_record_init(&record);
    AssetSource source = tracked->source;
    source.request.files.record = &record;
    reread->asset = tracked->asset;
    reread->content = source_read(&source, &reread->error);
    clear_set(&tracked->tried, watch);
    SeenFiles wanted;
    if (file_record_list(&record, &tracked->tried.arena, &wanted))
        (void)fill_set(&tracked->tried, wanted);
    file_record_release(&record);
    // A file that changed under the read will be told of again, when it has settled.
    bool is_whole = set_is_as_read(&tracked->tried);
    tracked_discard(is_whole ? tracked->made : reread);
    if (is_whole) tracked->made = reread;
}

void tracked_catch_up(Tracked *tracked, Watch *watch) {
    if (set_has_changed(&tracked->loaded, watch) || set_has_changed(&tracked->tried, watch))
        read_again(tracked, watch);
}
