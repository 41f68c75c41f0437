#include "arguments.h"
#include "limit_flag.h"
#include "terminal.h"

#include <diorama/app.h>

#include <stdlib.h>

static const Flag open_flag = {"--open", NULL, "FILE", "An asset to open at once"};
static const Flag scale_flag = {
    "--ui-scale", NULL, "N", "Enlarges the panels: 2 suits double DPI (default: GDK_SCALE, or 1)"};

#ifdef DIORAMA_STUDIO
#include "../studio/run.h"

// X11 gives a window no density of its own, but desktops leave theirs here.
static double desktop_scale(void) {
    const char *text = getenv("GDK_SCALE");
    long scale = text ? strtol(text, NULL, 10) : 1;
    return scale >= 1 && scale <= 4 ? (double)scale : 1;
}

static ExitStatus run(const Arguments *arguments) {
    double scale = desktop_scale();
    if (!arguments_number(arguments, &scale_flag, 0.5, 4, &scale)) return EXIT_WRONG_USAGE;
    DioLimits limits;
    if (!limit_flag_read(&limits, arguments)) return EXIT_WRONG_USAGE;
    if (!dio_display_is_available()) {
        say_error("there is no display to open the studio on; set DISPLAY or WAYLAND_DISPLAY, or "
                  "use 'diorama import' and 'diorama render', which need none");
        return EXIT_FAILED;
    }
    const char *folder = arguments_operand(arguments, 0),
               *named = arguments_text(arguments, &open_flag);
    char *file = named ? realpath(named, NULL) : NULL;
    if (named && !file) {
        say_error("%s: there is no such file to open", named);
        return EXIT_FAILED;
    }
    StudioRequest request = {folder ? folder : ".", file, 1280, 720, (float)scale, &limits};
    DioError error;
    bool done = say_if_failed(studio_run(&request, &error), &error);
    free(file);
    return done ? EXIT_DONE : EXIT_FAILED;
}
#else
static ExitStatus run(const Arguments *arguments) {
    (void)arguments;
    say_error("this build has no studio; configure it with -DDIORAMA_STUDIO=ON");
    return EXIT_FAILED;
}
#endif

static const Flag *const flags[] = {&open_flag, &scale_flag, &limit_flag, NULL};

const Command studio_command = {
    .name = "studio",
    .synopsis = "[DIR]",
    .summary = "Open the editor on a project, or on the working folder",
    .example = "diorama studio assets",
    .most_operands = 1,
    .flags = flags,
    .run = run,
};
