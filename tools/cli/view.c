#include "arguments.h"
#include "clips.h"
#include "help.h"
#include "terminal.h"
#include "viewer.h"

#include <diorama/effect_asset.h>
#include <diorama/event.h>
#include <diorama/input.h>
#include <diorama/stats.h>

static const Flag stats_flag = {
    "--stats", NULL, NULL, "Show the frame's times, draws and memory; S turns that on and off"};

typedef struct Controls {
    Viewer viewer;
    DioButton dragging;
    DioVec2 pointer;
} Controls;

static void print_controls(FILE *stream) {
    fputs("In the window:\n", stream);
    help_print_entry(stream, "Drag", "Orbit; in 2D, pan");
    help_print_entry(stream, "Right or middle drag", "Pan");
    help_print_entry(stream, "Wheel", "Zoom");
    help_print_entry(stream, "Left, Right", "The previous or the next clip");
    help_print_entry(stream, "1 to 9, 0", "The first to the ninth clip; the rest pose");
    help_print_entry(stream, "1, on a map", "Its actual size");
    help_print_entry(stream, "Space", "Pause or resume");
    help_print_entry(stream, "F", "Frame it");
    help_print_entry(stream, "R", "Restart an effect");
    help_print_entry(stream, "C", "The file's next camera");
    help_print_entry(stream, "S", "Show or hide the statistics");
    help_print_entry(stream, "Drop a file", "Show it, or read the same one again");
    help_print_entry(stream, "Escape", "Quit");
}

static void press_model_key(Viewer *viewer, DioKey key) {
    switch (key) {
    case DIO_KEY_LEFT: viewer_play_neighbour(viewer, -1); break;
    case DIO_KEY_RIGHT: viewer_play_neighbour(viewer, 1); break;
    case DIO_KEY_0: viewer_play(viewer, REST_POSE); break;
    case DIO_KEY_F: viewer_frame(viewer); break;
    case DIO_KEY_C: viewer_next_camera(viewer); break;
    default:
        if (key >= DIO_KEY_1 && key <= DIO_KEY_9) viewer_play(viewer, (int32_t)(key - DIO_KEY_1));
    }
}

static void press_key(Viewer *viewer, DioKey key) {
    if (key == DIO_KEY_SPACE) {
        viewer_toggle_pause(viewer);
    } else if (key == DIO_KEY_ESCAPE) {
        dio_app_quit(viewer->app);
    } else if (key == DIO_KEY_S) {
        dio_stats_set_visible(viewer->app, !dio_stats_is_visible(viewer->app));
    } else if (viewer->model.id) {
        press_model_key(viewer, key);
    } else if (key == DIO_KEY_R) {
        dio_effect_restart(viewer->app, viewer->effect);
    } else if (key == DIO_KEY_F && viewer_is_3d(viewer)) {
        viewer_frame(viewer);
    } else if (key == DIO_KEY_F) {
        map_view_frame(&viewer->map_view);
    } else if (key == DIO_KEY_1) {
        map_view_set_actual_size(&viewer->map_view);
    }
}

static void turn_wheel(Viewer *viewer, DioVec2 pointer, float notches) {
    if (viewer_is_3d(viewer)) {
        orbit_zoom(viewer_take_orbit(viewer), notches);
    } else {
        map_view_zoom(&viewer->map_view, pointer, notches);
    }
}

static void drag(Viewer *viewer, DioButton button, float dx, float dy) {
    if (!viewer_is_3d(viewer)) {
        if (button != DIO_BUTTON_NONE) map_view_pan(&viewer->map_view, dx, dy);
    } else if (button == DIO_BUTTON_LEFT) {
        orbit_turn(viewer_take_orbit(viewer), dx, dy);
    } else if (button == DIO_BUTTON_RIGHT || button == DIO_BUTTON_MIDDLE) {
        orbit_pan(viewer_take_orbit(viewer), dx, dy);
    }
}

static void handle_input(DioApp *app, const DioInputEvent *event, void *user) {
    (void)app;
    Controls *controls = user;
    Viewer *viewer = &controls->viewer;
    switch (event->type) {
    case DIO_INPUT_KEY_DOWN:
        if (!event->repeat) press_key(viewer, event->key);
        break;
    case DIO_INPUT_POINTER_DOWN: controls->dragging = event->button; break;
    case DIO_INPUT_POINTER_UP:
        if (event->button == controls->dragging) controls->dragging = DIO_BUTTON_NONE;
        break;
    case DIO_INPUT_POINTER_MOVE:
        controls->pointer = (DioVec2){event->x, event->y};
        drag(viewer, controls->dragging, event->dx, event->dy);
        break;
    case DIO_INPUT_WHEEL:
        if (event->dy != 0) turn_wheel(viewer, controls->pointer, event->dy);
        break;
    case DIO_INPUT_FILE_DROP: viewer_replace(viewer, event->path); break;
    case DIO_INPUT_RESIZE: viewer_fit_window(viewer); break;
    default: break;
    }
}

static void follow_reload(DioApp *app, const DioEvent *event, void *viewer) {
    (void)app, (void)event;
    viewer_follow_reload(viewer);
}

static ExitStatus run(const Arguments *arguments) {
    Settings settings;
    if (!settings_read(&settings, SETTINGS_FOR_VIEWING, arguments)) return EXIT_WRONG_USAGE;
    DioError error;
    DioApp *app = dio_app_create("Diorama", &settings.app, &error);
    // Only now, since asking connects to the display a second time.
    if (!app && !dio_display_is_available()) {
        say_error("there is no display to open a window on; to draw a picture without one, use "
                  "'diorama render [FILE] -o OUT.png'");
        return EXIT_FAILED;
    }
    if (!say_if_failed(app != NULL, &error)) return EXIT_FAILED;
    dio_assets_on_log(dio_app_assets(app), say_log, NULL);

    Controls controls = {.dragging = DIO_BUTTON_NONE};
    ExitStatus status = dio_assets_set_limits(dio_app_assets(app), &settings.limits, NULL)
                            ? viewer_open(&controls.viewer, app, &settings, arguments)
                            : EXIT_FAILED;
    if (status == EXIT_DONE) {
        print_controls(stderr);
        dio_app_on_input(app, handle_input, &controls);
        dio_event_subscribe(app, DIO_EVENT_ASSET_RELOADED, follow_reload, &controls.viewer, NULL,
                            NULL);
        dio_stats_set_visible(app, arguments_text(arguments, &stats_flag) != NULL);
        dio_app_set_live_reload(app, true, NULL);
        dio_app_run(app);
    }
    viewer_close(&controls.viewer);
    dio_app_destroy(app);
    return status;
}

static void print_more_help(void) {
    putchar('\n');
    print_controls(stdout);
    settings_print_help(SETTINGS_FOR_VIEWING);
}

static const Flag *const flags[] = {
    &size_flag,  &clip_flag, &camera_flag, &background_flag, &effects_flag,
    &swarm_flag, &set_flag,  &limit_flag,  &stats_flag,      NULL,
};

const Command view_command = {
    .name = "view",
    .synopsis = "[FILE]",
    .summary = "Open a window on FILE, or on the built-in scene",
    .example = "diorama view fox.glb --clip Run",
    .most_operands = 1,
    .flags = flags,
    .print_more_help = print_more_help,
    .run = run,
};
