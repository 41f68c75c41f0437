#include "import_watch.h"

#include "import_report.h"
#include "terminal.h"

#include <diorama/import_watch.h>

#include <signal.h>
#include <stdio.h>

#define SIGNAL_SECONDS 0.1 // between looks for one

// The signals wait to be looked for, so that no import is cut short. Once they are let through
// again, a second one ends the command at once.
static void hold_signals(sigset_t *held) {
    sigemptyset(held);
    sigaddset(held, SIGINT);
    sigaddset(held, SIGTERM);
    sigprocmask(SIG_BLOCK, held, NULL);
}

static bool take_signal(const sigset_t *held) {
    sigset_t pending;
    sigpending(&pending);
    if (!sigismember(&pending, SIGINT) && !sigismember(&pending, SIGTERM)) return false;
    sigwait(held, &(int){0});
    return true;
}

ExitStatus import_and_watch(const char *path, const DioImportOptions *options) {
    sigset_t held;
    hold_signals(&held);
    DioError error;
    DioImportWatch *watch = dio_import_watch_start(path, options, &error);
    if (!say_if_failed(watch != NULL, &error)) return EXIT_FAILED;
    ImportReport report = {0};
    for (bool is_first = true; !take_signal(&held);) {
        const DioWatchEvent *event = dio_import_watch_next(watch, SIGNAL_SECONDS);
        if (!event) continue;
        if (event->result) {
            DioImportProgress progress = dio_import_watch_progress(watch);
            import_report_add(&report, event->result, is_first ? progress : (DioImportProgress){0});
        }
        if (event->error) say_error("%s", event->error->message);
        if (event->type == DIO_WATCH_IDLE && is_first) {
            import_report_finish(&report);
            print_line("watching %s; Ctrl+C ends it", path);
            fflush(stdout);
            is_first = false;
        }
    }
    sigprocmask(SIG_UNBLOCK, &held, NULL);
    dio_import_watch_destroy(watch);
    return EXIT_DONE;
}
