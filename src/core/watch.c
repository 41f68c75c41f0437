#include "core/watch.h"

#include "core/error.h"
#include "core/path.h"
#include "core/watch_hints.h"
#include "core/watch_table.h"
#include "core/worker.h"

#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

// Seconds.
#define LONGEST_OPEN 5.0 // of quiet, after which a file that is still open counts as settled
#define LONGEST_HOLD 2.0 // that a settled file waits for others, which may never stop changing

// Between two sweeps: at least so many seconds, and so many times what the last one cost.
typedef struct Pace {
    double seconds, costs;
} Pace;
static const Pace HINTED = {2, 500}, POLLING = {0.25, 50}, URGENT = {0.02, 5};

struct Watch {
    WatchTable table;
    ARRAY(Watched *) folders;
    ARRAY(Watched *) unlisted; // in a sweep
    ARRAY(WatchChange) changes;
    Hints hints;
    double settle, swept_at, sweep_cost;
    uint32_t sweeps, waits;
    bool is_polling; // some folder gives no hints
    bool needs_sweep, lacked_memory;
};

Watch *watch_create(double settle, DioError *error) {
    Watch *watch = calloc(1, sizeof *watch);
    if (watch ? hints_open(&watch->hints, error) : error_no_memory(error)) {
        watch->settle = settle;
        watch->swept_at = worker_clock();
        watch->waits = 1;
        return watch;
    }
    free(watch);
    return NULL;
}

void watch_destroy(Watch *watch) {
    if (!watch) return;
    hints_close(&watch->hints);
    watch_table_release(&watch->table);
    free(watch->folders.items);
    free(watch->unlisted.items);
    free(watch->changes.items);
    free(watch);
}

// A folder's time changes with all that is in it.
static FileStamp telling_part(FileStamp stamp) {
    return stamp.kind == FILE_REGULAR ? stamp : (FileStamp){.kind = stamp.kind};
}

static Sight sight_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (Sight){0};
    Sight sight = {.stamp = telling_part(file_stamp_of(&status))};
    if (sight.stamp.kind != FILE_REGULAR) return sight;
    sight.inode = (uint64_t)status.st_ino;
    sight.touched =
        (int64_t)((uint64_t)status.st_ctim.tv_sec * 1000000000U + (uint64_t)status.st_ctim.tv_nsec);
    return sight;
}

static bool exists(Sight sight) { return sight.stamp.kind != FILE_ABSENT; }

static bool is_same_file(Sight a, Sight b) {
    return a.inode == b.inode && file_stamps_equal(a.stamp, b.stamp);
}

static void unsettle(Watched *file) {
    file->is_pending = true;
    file->seen_since = worker_clock();
}

static void look(Watch *watch, Watched *file) {
    Sight sight = sight_of(file->path);
    file->sweep = watch->sweeps;
    if (is_same_file(sight, file->seen) && sight.touched == file->seen.touched) return;
    file->seen = sight;
    unsettle(file);
}

static void let_go_of_hints(Watch *watch, Watched *folder) {
    int number = folder->hint_number;
    folder->hint_number = HINTS_NO_FOLDER;
    for (uint32_t i = 0; number >= 0 && i < watch->folders.count; i++) {
        if (watch->folders.items[i]->hint_number == number) return; // another path to it
    }
    if (number >= 0) hints_unsubscribe(&watch->hints, number);
}

// Once in each sweep, since another folder may have taken its name. NULL if there is no memory.
static Watched *require_folder(Watch *watch, const char *path) {
    Watched *folder =
        ARRAY_RESERVE(watch->folders, 1) ? watch_table_require(&watch->table, path) : NULL;
    watch->lacked_memory |= !folder;
    if (!folder || (folder->is_folder && folder->sweep == watch->sweeps)) return folder;
    if (!folder->is_folder) {
        folder->is_folder = true;
        folder->hint_number = HINTS_NO_FOLDER;
        watch->folders.items[watch->folders.count++] = folder;
    }
    folder->sweep = watch->sweeps;
    int number = hints_subscribe(&watch->hints, path[0] ? path : ".");
    if (number != folder->hint_number) let_go_of_hints(watch, folder);
    folder->hint_number = number;
    watch->is_polling |= number == HINTS_REFUSED;
    return folder;
}

static void require_folder_of(Watch *watch, const char *file) {
    char path[PATH_CAPACITY];
    const char *slash = strrchr(file, '/');
    text_format(path, sizeof path, "%.*s", slash ? (int)(slash + 1 - file) : 0, file);
    require_folder(watch, path);
}

static bool join(char path[PATH_CAPACITY], const Watched *folder, const char *name) {
    size_t start = strlen(folder->path), size = strlen(name) + 1;
    if (start + size >= PATH_CAPACITY) return false; // leaves room for a slash
    memcpy(path, folder->path, start);
    memcpy(path + start, name, size);
    return true;
}

static Watched *require_file_in_tree(Watch *watch, const char *path) {
    Watched *file = watch_table_require(&watch->table, path);
    watch->lacked_memory |= !file;
    if (file) file->is_in_tree = true;
    return file;
}

static bool is_real_folder(const struct dirent *entry, const char *path) {
    struct stat status;
    if (entry->d_type != DT_UNKNOWN) return entry->d_type == DT_DIR;
    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static void plan_to_list(Watch *watch, const char *path) {
    Watched *folder = require_folder(watch, path);
    if (!folder) return;
    folder->is_in_tree = true;
    watch->lacked_memory |= !ARRAY_PUSH(watch->unlisted, folder);
}

// With `is_known`, what it finds for the first time is no news.
static void list_folders(Watch *watch, bool is_known) {
    while (watch->unlisted.count > 0) {
        const Watched *folder = watch->unlisted.items[--watch->unlisted.count];
        DIR *listing = opendir(folder->path[0] ? folder->path : ".");
        for (const struct dirent *entry = NULL; listing && (entry = readdir(listing));) {
            char path[PATH_CAPACITY];
            if (entry->d_name[0] == '.' || !join(path, folder, entry->d_name)) continue;
            if (is_real_folder(entry, path)) {
                memcpy(path + strlen(path), "/", 2);
                plan_to_list(watch, path);
                continue;
            }
            uint32_t count = watch->table.all.count;
            Watched *file = require_file_in_tree(watch, path);
            if (file && is_known && watch->table.all.count > count)
                file->told = file->seen = sight_of(path);
            else if (file)
                look(watch, file);
        }
        if (listing) closedir(listing);
    }
}

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool is_needed(const Watch *watch, const Watched *watched) {
    if (watched->holders > 0) return true;
    if (watched->is_folder) return watched->sweep == watch->sweeps;
    return watched->is_in_tree && (watched->is_pending || exists(watched->told));
}

static void forget_unneeded(Watch *watch) {
    for (uint32_t i = watch->folders.count; i-- > 0;) {
        if (is_needed(watch, watch->folders.items[i])) continue;
        let_go_of_hints(watch, watch->folders.items[i]);
        watch->folders.items[i] = watch->folders.items[--watch->folders.count];
    }
    for (uint32_t i = watch->table.all.count; i-- > 0;) {
        if (!is_needed(watch, watch->table.all.items[i])) watch_table_remove(&watch->table, i);
    }
}

static void sweep(Watch *watch) {
    double began = processor_seconds();
    watch->sweeps++;
    watch->is_polling = watch->needs_sweep = false;
    for (uint32_t i = 0; i < watch->folders.count; i++) {
        const Watched *folder = watch->folders.items[i];
        if (folder->holders > 0) plan_to_list(watch, folder->path);
    }
    list_folders(watch, false);
    for (uint32_t i = 0; i < watch->table.all.count; i++) {
        Watched *file = watch->table.all.items[i];
        if (file->is_folder || file->sweep == watch->sweeps) continue;
        if (file->holders > 0) require_folder_of(watch, file->path);
        look(watch, file);
    }
    forget_unneeded(watch);
    watch->swept_at = worker_clock();
    watch->sweep_cost = processor_seconds() - began;
}

static double time_of_next_sweep(const Watch *watch) {
    Pace pace = watch->needs_sweep ? URGENT : watch->is_polling ? POLLING : HINTED;
    return watch->swept_at + fmax(pace.seconds, pace.costs * watch->sweep_cost);
}

bool watch_add_folder(Watch *watch, const char *path) {
    char prefix[PATH_CAPACITY];
    size_t length = strlen(path);
    text_format(prefix, sizeof prefix, "%s%s", path, !length || path[length - 1] == '/' ? "" : "/");
    watch->lacked_memory = false;
    plan_to_list(watch, prefix);
    if (watch->unlisted.count > 0) watch->unlisted.items[0]->holders++;
    list_folders(watch, true);
    return !watch->lacked_memory;
}

static bool names_a_folder(const char *path) { return !path[0] || path[strlen(path) - 1] == '/'; }

bool watch_add_file(Watch *watch, const char *path, FileStamp as_read) {
    if (names_a_folder(path)) return true;
    require_folder_of(watch, path); // first, so that nothing falls between the look and the hints
    uint32_t count = watch->table.all.count;
    Watched *file = watch_table_require(&watch->table, path);
    if (!file) return false;
    if (watch->table.all.count > count)
        file->told = file->seen = sight_of(path);
    else
        look(watch, file);
    file->holders++;
    if (!file->is_pending && !file_stamps_equal(file->seen.stamp, telling_part(as_read))) {
        file->told = (Sight){.stamp = telling_part(as_read)};
        unsettle(file);
    }
    return true;
}

void watch_forget_file(Watch *watch, const char *path) {
    if (!names_a_folder(path)) watch_table_find(&watch->table, path)->holders--;
}

static void take_hint(void *context, Hint hint) {
    Watch *watch = context;
    watch->needs_sweep |= hint.kind == HINT_ANYTHING;
    for (uint32_t i = 0; hint.kind != HINT_ANYTHING && i < watch->folders.count; i++) {
        const Watched *folder = watch->folders.items[i];
        char path[PATH_CAPACITY];
        if (folder->hint_number != hint.folder || !join(path, folder, hint.name)) continue;
        Watched *file = folder->is_in_tree && hint.name[0] != '.'
                            ? require_file_in_tree(watch, path)
                            : watch_table_find(&watch->table, path);
        if (!file) continue;
        look(watch, file);
        if (hint.kind != HINT_TOUCHED) file->is_open = hint.kind == HINT_WRITING;
    }
}

static double time_of_settling(const Watch *watch, const Watched *file) {
    return file->seen_since + (file->is_open ? fmax(LONGEST_OPEN, watch->settle) : watch->settle);
}

// The files of one export are told together. INFINITY if there is nothing to tell.
static double time_to_tell(const Watch *watch) {
    double first = INFINITY, last = 0;
    for (uint32_t i = 0; i < watch->table.all.count; i++) {
        const Watched *file = watch->table.all.items[i];
        if (!file->is_pending) continue;
        first = fmin(first, time_of_settling(watch, file));
        last = fmax(last, time_of_settling(watch, file));
    }
    return isinf(first) ? first : fmin(last, first + LONGEST_HOLD);
}

static void look_again(Watch *watch) {
    if (watch->is_polling || watch->needs_sweep) {
        sweep(watch);
        return;
    }
    for (uint32_t i = 0; i < watch->table.all.count; i++) {
        if (watch->table.all.items[i]->is_pending) look(watch, watch->table.all.items[i]);
    }
}

static Watched *file_of(const WatchChange *change) {
    return (Watched *)(void *)(change->path - offsetof(Watched, path));
}

// Before it went, or else now.
static Sight sight_of_change(const WatchChange *change) {
    return change->kind == WATCH_DELETED ? file_of(change)->told : file_of(change)->seen;
}

static int by_inode_then_kind(const void *first, const void *second) {
    const WatchChange *a = first, *b = second;
    uint64_t of_a = sight_of_change(a).inode, of_b = sight_of_change(b).inode;
    return of_a != of_b ? (of_a > of_b) - (of_a < of_b) : (int)a->kind - (int)b->kind;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const WatchChange *)a)->path, ((const WatchChange *)b)->path);
}

static uint32_t join_moves(WatchChange *changes, uint32_t count) {
    qsort(changes, count, sizeof *changes, by_inode_then_kind);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        WatchChange *before = kept > 0 ? &changes[kept - 1] : NULL;
        if (before && before->kind == WATCH_NEW && changes[i].kind == WATCH_DELETED &&
            is_same_file(sight_of_change(before), sight_of_change(&changes[i]))) {
            *before = (WatchChange){WATCH_MOVED, before->path, changes[i].path};
        } else {
            changes[kept++] = changes[i];
        }
    }
    qsort(changes, kept, sizeof *changes, by_path);
    return kept;
}

static void tell(Watch *watch, double now) {
    for (uint32_t i = 0; i < watch->table.all.count; i++) {
        Watched *file = watch->table.all.items[i];
        if (!file->is_pending || time_of_settling(watch, file) > now) continue;
        WatchKind kind = !exists(file->seen)  ? WATCH_DELETED
                         : exists(file->told) ? WATCH_CHANGED
                                              : WATCH_NEW;
        if (!exists(file->seen) && !exists(file->told))
            file->is_pending = file->is_open = false; // an exporter's temporary file
        else if (ARRAY_PUSH(watch->changes, (WatchChange){kind, file->path, NULL}))
            file->told_in = watch->waits;
        else
            unsettle(file);
    }
    if (watch->changes.count == 0) return;
    watch->changes.count = join_moves(watch->changes.items, watch->changes.count);
    for (uint32_t i = 0; i < watch->table.all.count; i++) {
        Watched *file = watch->table.all.items[i];
        if (file->told_in != watch->waits) continue;
        file->told = file->seen;
        file->is_pending = file->is_open = false;
    }
}

WatchChanges watch_wait(Watch *watch, double seconds) {
    double end = worker_clock() + seconds;
    watch->changes.count = 0;
    watch->waits++;
    forget_unneeded(watch);
    for (;;) {
        hints_take(&watch->hints, take_hint, watch);
        double now = worker_clock();
        if (now >= time_of_next_sweep(watch)) sweep(watch);
        if (now >= time_to_tell(watch)) look_again(watch);
        if (now >= time_to_tell(watch)) tell(watch, now);
        if (watch->changes.count > 0 || now >= end) break;
        double next = fmin(end, fmin(time_to_tell(watch), time_of_next_sweep(watch)));
        if (!hints_sleep(&watch->hints, next - worker_clock())) break;
    }
    return (WatchChanges){watch->changes.items, watch->changes.count};
}

bool watch_told_of(const Watch *watch, const char *path) {
    const Watched *file = watch_table_find(&watch->table, path);
    return file && file->told_in == watch->waits;
}

void watch_interrupt(Watch *watch) { hints_interrupt(&watch->hints); }
