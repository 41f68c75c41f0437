#include "arguments.h"
#include "help.h"
#include "import_report.h"
#include "import_watch.h"
#include "limit_flag.h"
#include "terminal.h"

#include <math.h>
#include <string.h>

static const Flag project_flag = {"--project", NULL, "DIR",
                                  "The project's root (default: the nearest folder upwards with a "
                                  "diorama.json, or else the source's own)"};
static const Flag scale_flag = {"--scale", NULL, "N", "The same as --set scale=N"};
static const Flag setting_flag = {"--set", NULL, "SETTING=VALUE",
                                  "Save one of the settings below in the .meta; may be repeated"};
static const Flag force_flag = {"--force", NULL, NULL, "Cook even what is up to date"};
static const Flag watch_flag = {"--watch", NULL, NULL,
                                "Go on importing what changes, until Ctrl+C"};
static const Flag depfile_flag = {"--depfile", NULL, "F", "Write a rule for Make or Ninja"};
static const Flag stamp_flag = {"--stamp", NULL, "F",
                                "Write F on success, and make it that rule's target"};
static const Flag json_flag = {"--json", NULL, NULL, "Print one JSON object, for a program"};

// Only what was given goes in the list, so each .meta keeps its other settings.
static bool read_setting(const Argument *argument, Line *list) {
    const char *value = argument->text, *equals = strchr(value, '=');
    Line name = {0};
    if (argument->flag == &scale_flag) {
        line_add(&name, "scale");
    } else if (equals && equals != value) {
        line_add(&name, "%.*s", (int)(equals - value), value);
        value = equals + 1;
    } else {
        say_error("--set takes SETTING=VALUE, not '%s'", value);
        return false;
    }
    DioImportSettings trial = dio_import_settings();
    DioError error;
    if (!dio_options_set(&trial, name.text, value, &error)) {
        say_error("%s %s: %s", argument->flag->name, argument->text, error.message);
        return false;
    }
    line_add_item(list, "%s=%s", name.text, value);
    return true;
}

static bool read_options(const Arguments *arguments, Line *settings, DioImportOptions *options) {
    for (const Argument *item = arguments->items; item < arguments->items + arguments->count;
         item++) {
        bool is_setting = item->flag == &scale_flag || item->flag == &setting_flag;
        if (is_setting && !read_setting(item, settings)) return false;
    }
    *options = dio_import_options();
    options->output = arguments_operand(arguments, 1);
    options->project = arguments_text(arguments, &project_flag);
    options->set = settings->text;
    options->depfile = arguments_text(arguments, &depfile_flag);
    options->stamp = arguments_text(arguments, &stamp_flag);
    options->force = arguments_text(arguments, &force_flag) != NULL;
    return true;
}

static bool import_once(const char *path, const DioImportOptions *options, bool as_json) {
    DioError error;
    DioImport *import = dio_import_start(path, options, &error);
    if (!say_if_failed(import != NULL, &error)) return false;
    ImportReport report = {.as_json = as_json};
    for (const DioImportResult *result; (result = dio_import_next(import, INFINITY));)
        import_report_add(&report, result, dio_import_progress(import));
    bool succeeded = dio_import_wait(import, &error);
    if (!succeeded && report.counts[DIO_IMPORT_FAILED] == 0) say_error("%s", error.message);
    succeeded = import_report_finish(&report) && succeeded;
    dio_import_destroy(import);
    return succeeded;
}

static ExitStatus run(const Arguments *arguments) {
    Line settings = {0};
    DioImportOptions options;
    DioLimits limits;
    if (!read_options(arguments, &settings, &options) || !limit_flag_read(&limits, arguments))
        return EXIT_WRONG_USAGE;
    options.limits = &limits;
    bool as_json = arguments_text(arguments, &json_flag) != NULL;
    if (arguments_text(arguments, &watch_flag)) {
        if (!as_json) return import_and_watch(arguments_operand(arguments, 0), &options);
        say_error("%s", "--json prints its object at the end, and --watch has none; leave one out");
        return EXIT_WRONG_USAGE;
    }
    return import_once(arguments_operand(arguments, 0), &options, as_json) ? EXIT_DONE
                                                                           : EXIT_FAILED;
}

static void print_more_help(void) {
    DioImportSettings settings = dio_import_settings();
    fputs("\nSettings for --set, with their defaults:\n", stdout);
    for (int32_t i = 0; i < dio_options_field_count(&settings); i++) {
        const DioField *field = dio_options_field(&settings, i);
        Line term = {0};
        line_add(&term, "%s=%s", field->name, field->default_text);
        help_print_entry(stdout, term.text, field->help);
    }
}

static const Flag *const flags[] = {&project_flag, &scale_flag,   &setting_flag, &force_flag,
                                    &watch_flag,   &depfile_flag, &stamp_flag,   &limit_flag,
                                    &json_flag,    NULL};

const Command import_command = {
    .name = "import",
    .synopsis = "PATH [OUTDIR]",
    .summary = "Cook a model, or all that are in a folder",
    .example = "diorama import models/fox.glb --scale 0.01",
    .least_operands = 1,
    .most_operands = 2,
    .flags = flags,
    .print_more_help = print_more_help,
    .run = run,
};
