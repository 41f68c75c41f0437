#include "arguments.h"
#include "clips.h"
#include "report.h"
#include "scenes.h"
#include "settings.h"
#include "source.h"
#include "terminal.h"

#include <diorama/effect_asset.h>

#include <math.h>

static const Flag json_flag = {"--json", NULL, NULL, "Print one JSON object, for a program"};

// The notes are part of the report.
static void say_all_but_notes(DioLogLevel level, const char *message, void *user) {
    if (level != DIO_LOG_NOTE) say_log(level, message, user);
}

static bool inspect_map(const Report *report, const Arguments *arguments) {
    if (arguments_text(arguments, &clip_flag) || arguments_text(arguments, &time_flag)) {
        say_error("%s is a map, which has no clips; leave out --clip and --time",
                  report->map->path);
        return false;
    }
    if (arguments_text(arguments, &json_flag)) return report_print_map_json(report);
    report_print_map_text(report);
    return true;
}

static bool inspect_effect(DioAssets *assets, DioAsset asset, const Arguments *arguments) {
    Report report = {.assets = assets, .asset = asset, .effect = arguments_operand(arguments, 0)};
    if (arguments_text(arguments, &clip_flag) || arguments_text(arguments, &time_flag)) {
        say_error("%s is an effect, which inspect does not play; leave out --clip and --time, or "
                  "use 'diorama render --time S --stats'",
                  report.effect);
        return false;
    }
    DioError error;
    dio_assets_on_log(assets, say_log, NULL); // the report has no notes of the files that it names
    if (!say_if_failed(dio_effect_check(assets, asset, &error), &error)) return false;
    if (arguments_text(arguments, &json_flag)) return report_print_effect_json(&report);
    report_print_effect_text(&report);
    return true;
}

static bool inspect(DioAssets *assets, const Arguments *arguments, const DioLoadOptions *options,
                    double time) {
    if (source_names_a_scene(arguments_operand(arguments, 0)))
        return scenes_inspect(assets, arguments, arguments_text(arguments, &json_flag));
    DioError error;
    DioAsset asset = source_load(assets, arguments_operand(arguments, 0), options, &error);
    if (!say_if_failed(asset.id != 0, &error)) return false;
    if (source_is_effect(assets, asset)) return inspect_effect(assets, asset, arguments);

    Report report = {.assets = assets, .asset = asset, .info = dio_asset_info(assets, asset)};
    report.map = dio_asset_map_info(assets, asset);
    if (report.map) return inspect_map(&report, arguments);
    if (!report.info) return false; // there was no memory, and the log has said so
    if (!clips_choose(assets, asset, arguments, &time_flag, &report.clip)) return false;
    const char *clip = report.clip ? report.clip->name : NULL;
    if (report.clip) report.time = (float)fmin(fmax(time, 0), report.clip->duration);
    bool measured = dio_asset_measure(assets, asset, clip, report.time, &report.measure, &error);
    if (!say_if_failed(measured, &error)) return false;

    if (arguments_text(arguments, &json_flag)) return report_print_json(&report);
    report_print_text(&report);
    return true;
}

static ExitStatus run(const Arguments *arguments) {
    Settings settings;
    double time = 0;
    if (!settings_read(&settings, SETTINGS_FOR_LOADING, arguments) ||
        !clips_read_time(arguments, &time)) {
        return EXIT_WRONG_USAGE;
    }
    DioError error;
    DioAssets *assets = dio_assets_create(NULL, &error);
    if (!say_if_failed(assets != NULL, &error)) return EXIT_FAILED;
    dio_assets_on_log(assets, say_all_but_notes, NULL);
    bool inspected = dio_assets_set_limits(assets, &settings.limits, NULL) &&
                     inspect(assets, arguments, &settings.load, time);
    dio_assets_destroy(assets);
    return inspected ? EXIT_DONE : EXIT_FAILED;
}

static void print_more_help(void) { settings_print_help(SETTINGS_FOR_LOADING); }

static const Flag *const flags[] = {&json_flag, &clip_flag,  &time_flag,
                                    &set_flag,  &limit_flag, NULL};

const Command inspect_command = {
    .name = "inspect",
    .synopsis = "FILE",
    .summary = "List what is in FILE, and measure it",
    .example = "diorama inspect fox.glb --clip Walk --time 0.4 --json",
    .least_operands = 1,
    .most_operands = 1,
    .flags = flags,
    .print_more_help = print_more_help,
    .run = run,
};
