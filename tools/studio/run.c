#include "run.h"

#include "content/browser.h"
#include "panels/window.h"
#include "studio.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

// With nothing happening, a slow pace spares the battery, and the processor for imports.
static const double busy_frame = 1 / 60.0, idle_frame = 1 / 10.0, idle_after = 1;

typedef struct Run {
    Studio *studio;
    Panels *panels;
    double last_activity;
    char title[512];
} Run;

static double read_clock(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double now(void) { return read_clock(CLOCK_MONOTONIC); }

static void take_input(DioApp *app, const DioInputEvent *event, void *user) {
    (void)app;
    Run *run = user;
    run->last_activity = now();
    if (event->type == DIO_INPUT_FILE_DROP) drops_add(run->studio->browser->drops, event->path);
    panels_take_input(run->panels, event);
}

static bool ask_before_closing(DioApp *app, void *user) {
    (void)app;
    Run *run = user;
    run->last_activity = now();
    panels_ask_to_quit(run->panels);
    return false;
}

static void update_title(Run *run) {
    const Document *active = run->studio->active;
    char title[sizeof run->title];
    snprintf(title, sizeof title, "%s%s%s%s - Diorama",
             active && document_has_unsaved(active) ? "*" : "",
             active ? file_name_of(active->path) : "", active ? " - " : "",
             file_name_of(run->studio->root));
    if (strcmp(title, run->title) == 0) return;
    memcpy(run->title, title, sizeof title);
    dio_app_set_title(run->studio->app, title);
}

// `log` gets a line for each frame, of seconds: when it began, how long it took, how much of that
// came before the engine's own frame, and for how much of it this thread was running.
static void run_frames(Run *run, FILE *log) {
    Studio *studio = run->studio;
    for (double last = now() - busy_frame;;) {
        double start = now(), own_start = read_clock(CLOCK_THREAD_CPUTIME_ID);
        float seconds = (float)(start - last);
        last = start;
        studio_update(studio, seconds);
        panels_run_frame(run->panels, seconds);
        view_apply(&studio->view);
        update_title(run);
        double panels_end = now();
        if (!dio_app_frame(studio->app)) return;
        if (log) {
            fprintf(log, "%f %f %f %f\n", start, now() - start, panels_end - start,
                    read_clock(CLOCK_THREAD_CPUTIME_ID) - own_start);
        }
        if (studio->is_busy) run->last_activity = start;
        double rest =
            start + (start - run->last_activity > idle_after ? idle_frame : busy_frame) - now();
        if (rest > 0) nanosleep(&(struct timespec){.tv_nsec = (long)(rest * 1e9)}, NULL);
    }
}

bool studio_run(const StudioRequest *request, DioError *error) {
    Painter painter;
    painter_start(&painter, request->limits);
    DioAppOptions options = dio_app_options();
    options.width = (int32_t)((float)request->width * request->scale);
    options.height = (int32_t)((float)request->height * request->scale);
    options.live_reload = true;
    options.pause_on_blur = false;
    DioApp *app = dio_app_create("Diorama", &options, error);
    // It may show any file. But a confined app imports nothing itself, which leaves that to the
    // content's watch, and that takes in nothing from outside the project.
    bool is_ready = app && dio_assets_confine(dio_app_assets(app), "/", error) &&
                    dio_assets_set_limits(dio_app_assets(app), request->limits, error);
    Run run = {.studio = is_ready ? studio_create(app, &painter, request->folder, error) : NULL,
               .last_activity = now()};
    run.panels = run.studio ? panels_create(run.studio, request->scale, error) : NULL;
    if (run.panels) {
        dio_app_on_input(app, take_input, &run);
        dio_app_on_close(app, ask_before_closing, &run);
        panels_run_frame(run.panels, (float)busy_frame); // so that the view has its size
        if (request->file) studio_open(run.studio, request->file);
        const char *log_path = getenv("DIORAMA_STUDIO_FRAMES");
        FILE *log = log_path ? fopen(log_path, "w") : NULL;
        run_frames(&run, log);
        if (log) fclose(log);
        panels_destroy(run.panels);
    }
    studio_destroy(run.studio);
    dio_app_destroy(app);
    painter_stop(&painter);
    return run.panels != NULL;
}
