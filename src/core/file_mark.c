#include "core/file_mark.h"

#include "core/hash.h"

#include <sys/stat.h>
#include <time.h>

// Unsigned, since a time past the year 2262 overflows.
static int64_t nanoseconds(struct timespec time) {
    return (int64_t)((uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec);
}

static int64_t now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return nanoseconds(time);
}

FileMark file_mark(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return (FileMark){0};
    FileMark mark = {.stamp = file_stamp_of(&status)};
    if (mark.stamp.kind != FILE_REGULAR) return mark;
    uint64_t facts[] = {mark.stamp.size, (uint64_t)mark.stamp.modified, status.st_ino};
    mark.changed = nanoseconds(status.st_ctim);
    mark.lasting = hash_bytes(0, facts, sizeof facts);
    mark.strict = hash_bytes(mark.lasting, &mark.changed, sizeof mark.changed);
    return mark;
}

int64_t file_clock(void) { return now(CLOCK_REALTIME_COARSE); }

void file_clock_await_tick(void) {
    int64_t start = now(CLOCK_REALTIME);
    // Counted, since the clock may be set back meanwhile.
    for (int waits = 0; waits < 50 && file_clock() <= start; waits++)
        nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
}

// A time in the future is that of a file server's own clock, and tells nothing.
bool file_changed_since(FileMark mark, int64_t time) {
    return mark.changed >= time && mark.changed <= now(CLOCK_REALTIME);
}

int64_t file_clock_after(const char *path) {
    int64_t time = file_clock();
    if (!file_changed_since(file_mark(path), time)) return time;
    file_clock_await_tick();
    return file_clock();
}
