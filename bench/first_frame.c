// `diorama view` from its start to its first frame, against a bare window and context. Both are
// ended there by first_frame/stop.c. The untimed iterations fill the caches of shaders.
#include "bench.h"
#include "first_frame/stop.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct Launch {
    const char *model;
    char **environment, **frames; // the second is a spare place at the end of the first
} Launch;

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Launch *launch = run->state;
    size_t count = 0;
    while (environ[count]) count++;
    *launch = (Launch){settings->model, .environment = ARENA_NEW(&run->arena, char *, count + 3)};
    if (!launch->environment) return error_no_memory(error);
    static char preload[] = "LD_PRELOAD=" STOP_LIBRARY;
    memcpy((void *)launch->environment, (const void *)environ, count * sizeof *environ);
    launch->environment[count] = preload;
    launch->frames = &launch->environment[count + 1];
    run->items = 1;
    return true;
}

static bool reach_first_frame(const Launch *launch, const char *const *words, DioError *error) {
    posix_spawn_file_actions_t quiet;
    pid_t child = 0;
    int status = 0, cause = posix_spawn_file_actions_init(&quiet);
    if (cause != 0) return error_no_memory(error);
    cause = posix_spawn_file_actions_addopen(&quiet, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (cause == 0)
        cause =
            posix_spawn(&child, words[0], &quiet, NULL, (char *const *)words, launch->environment);
    posix_spawn_file_actions_destroy(&quiet);
    if (cause == 0 && waitpid(child, &status, 0) != child) cause = errno;
    if (cause != 0) return error_set(error, DIO_ERROR_IO, "%s: %s", words[0], strerror(cause));
    return (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_AT_FIRST_FRAME) ||
           error_set(error, DIO_ERROR_PLATFORM,
                     "%s showed no frame; run it to see why, and without a display use xvfb-run -a",
                     words[0]);
}

static bool view(Run *run, DioError *error) {
    const Launch *launch = run->state;
    return reach_first_frame(launch, (const char *[]){DIORAMA_PROGRAM, "view", launch->model, NULL},
                             error);
}

// Less the start, which is its baseline, this is ten steady frames.
static bool view_eleven_frames(Run *run, DioError *error) {
    const Launch *launch = run->state;
    static char frames[] = FRAMES_VARIABLE "=11";
    *launch->frames = frames;
    bool shown = view(run, error);
    *launch->frames = NULL;
    return shown;
}

static bool bare_window(Run *run, DioError *error) {
    return reach_first_frame(run->state, (const char *[]){BARE_WINDOW_PROGRAM, NULL}, error);
}

static void tear_down(Run *run) { (void)run; }

const Case view_case = {.name = "view",
                        .item = "starts",
                        .iterations = 11,
                        .state_size = sizeof(Launch),
                        .set_up = set_up,
                        .iterate = view,
                        .baseline = bare_window,
                        .tear_down = tear_down,
                        .needs_display = true};

const Case view_frames_case = {.name = "view-frames",
                               .item = "starts",
                               .iterations = 5,
                               .state_size = sizeof(Launch),
                               .set_up = set_up,
                               .iterate = view_eleven_frames,
                               .baseline = view,
                               .tear_down = tear_down,
                               .needs_display = true};
