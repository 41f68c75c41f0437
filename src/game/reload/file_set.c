#include "game/reload/file_set.h"

#include <string.h>

bool file_set_fill(FileSet *set, SeenFiles files) {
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

void file_set_clear(FileSet *set, Watch *watch) {
    for (uint32_t i = 0; i < set->watched; i++) watch_forget_file(watch, set->items[i].path);
    arena_release(&set->arena);
    *set = (FileSet){0};
}

bool file_set_watch(FileSet *set, Watch *watch) {
    for (; set->watched < set->count; set->watched++) {
        const SeenFile *file = &set->items[set->watched];
        if (!watch_add_file(watch, file->path, file->stamp)) return false;
    }
    return true;
}

bool file_set_has_changed(const FileSet *set, const Watch *watch) {
    for (uint32_t i = 0; i < set->watched; i++) {
        if (watch_told_of(watch, set->items[i].path)) return true;
    }
    return false;
}

bool file_set_is_as_read(const FileSet *set) {
    for (uint32_t i = 0; i < set->count; i++) {
        const SeenFile *file = &set->items[i];
        if (file->was_read && !file_stamps_equal(file_stamp(file->path), file->stamp)) return false;
    }
    return true;
}
