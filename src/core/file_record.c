#include "core/file_record.h"

#include <stdlib.h>
#include <string.h>

void file_record_init(FileRecord *record) {
    *record = (FileRecord){.lock = PTHREAD_MUTEX_INITIALIZER};
}

void file_record_release(FileRecord *record) {
    pthread_mutex_destroy(&record->lock);
    arena_release(&record->paths);
    free(record->seen.items);
}

void file_record_add(FileRecord *record, SeenFile file) {
    if (!record) return;
    pthread_mutex_lock(&record->lock);
    file.path = arena_copy_text(&record->paths, file.path, strlen(file.path));
    if (!file.path || !ARRAY_PUSH(record->seen, file)) record->out_of_memory = true;
    pthread_mutex_unlock(&record->lock);
}

static int by_path_then_time(const void *first, const void *second) {
    const SeenFile *a = *(const SeenFile *const *)first, *b = *(const SeenFile *const *)second;
    int order = strcmp(a->path, b->path);
    return order != 0 ? order : (a > b) - (a < b);
}

bool file_record_list(FileRecord *record, Arena *arena, SeenFiles *files) {
    uint32_t seen_count = record->seen.count, count = 0;
    const SeenFile **sorted = ARENA_NEW(&record->paths, const SeenFile *, seen_count);
    SeenFile *items = ARENA_NEW(arena, SeenFile, seen_count);
    if (!sorted || !items || record->out_of_memory) return false;
    for (uint32_t i = 0; i < seen_count; i++) sorted[i] = &record->seen.items[i];
    qsort(sorted, seen_count, sizeof *sorted, by_path_then_time);
    for (uint32_t i = 0; i < seen_count; i++) {
        if (i == 0 || strcmp(sorted[i - 1]->path, sorted[i]->path) != 0) {
            items[count] = *sorted[i];
            items[count].path = arena_copy_text(arena, sorted[i]->path, strlen(sorted[i]->path));
            if (!items[count++].path) return false;
        }
        items[count - 1].was_read |= sorted[i]->was_read;
    }
    *files = (SeenFiles){items, count};
    return true;
}
