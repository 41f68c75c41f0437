#include "core/watch_hints.h"

#include "core/error.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// After a hint: an exporter's thousands of small writes then come as one.
enum { GATHER_MS = 10 };

#ifdef __linux__
#include <sys/inotify.h>

static int open_source(void) { return inotify_init1(IN_NONBLOCK | IN_CLOEXEC); }

int hints_subscribe(Hints *hints, const char *folder) {
    if (hints->source < 0) return HINTS_REFUSED;
    int number = inotify_add_watch(hints->source, folder,
                                   IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE |
                                       IN_MOVE | IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR);
    if (number >= 0) return number;
    return errno == ENOENT || errno == ENOTDIR ? HINTS_NO_FOLDER : HINTS_REFUSED;
}

void hints_unsubscribe(Hints *hints, int folder) { inotify_rm_watch(hints->source, folder); }

static HintKind kind_of(const struct inotify_event *event) {
    if (event->len == 0 || (event->mask & IN_ISDIR)) return HINT_ANYTHING;
    if (event->mask & IN_MODIFY) return HINT_WRITING;
    return event->mask & IN_ATTRIB ? HINT_TOUCHED : HINT_WRITTEN;
}

void hints_take(Hints *hints, void (*take)(void *context, Hint hint), void *context) {
    _Alignas(struct inotify_event) char events[32 << 10];
    ssize_t size = hints->source < 0 ? 0 : read(hints->source, events, sizeof events);
    for (ssize_t at = 0; at < size;) {
        const struct inotify_event *event = (const void *)(events + at);
        take(context, (Hint){kind_of(event), event->wd, event->name});
        at += (ssize_t)(sizeof *event + event->len);
    }
}
#else
static int open_source(void) { return -1; }

int hints_subscribe(Hints *hints, const char *folder) {
    (void)hints, (void)folder;
    return HINTS_REFUSED;
}

void hints_unsubscribe(Hints *hints, int folder) { (void)hints, (void)folder; }

void hints_take(Hints *hints, void (*take)(void *context, Hint hint), void *context) {
    (void)hints, (void)take, (void)context;
}
#endif

bool hints_open(Hints *hints, DioError *error) {
    if (pipe(hints->alarm) != 0)
        return error_set(error, DIO_ERROR_PLATFORM, "cannot watch files: %s", strerror(errno));
    for (int end = 0; end < 2; end++) {
        fcntl(hints->alarm[end], F_SETFL, O_NONBLOCK);
        fcntl(hints->alarm[end], F_SETFD, FD_CLOEXEC);
    }
    const char *choice = getenv("DIORAMA_WATCH");
    hints->source = choice && strcmp(choice, "poll") == 0 ? -1 : open_source();
    return true;
}

void hints_close(Hints *hints) {
    if (hints->source >= 0) close(hints->source);
    close(hints->alarm[0]);
    close(hints->alarm[1]);
}

bool hints_sleep(Hints *hints, double seconds) {
    struct pollfd ends[] = {{hints->alarm[0], POLLIN, 0}, {hints->source, POLLIN, 0}};
    if (poll(ends, 2, (int)ceil(1000 * fmin(fmax(seconds, 0), 3600))) <= 0) return true;
    if (ends[0].revents == 0 && poll(ends, 1, GATHER_MS) <= 0) return true;
    char rings[64];
    while (read(hints->alarm[0], rings, sizeof rings) > 0) {}
    return false;
}

void hints_interrupt(Hints *hints) {
    ssize_t written = write(hints->alarm[1], "", 1);
    (void)written; // a full pipe wakes the sleeper too
}
