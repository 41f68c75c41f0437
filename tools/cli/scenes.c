#include "scenes.h"

#include "arguments.h"
#include "clips.h"
#include "report_list.h"
#include "swarm.h"

#include <stdio.h>

bool scenes_check_flags(const Arguments *arguments) {
    if (arguments_text(arguments, &swarm_flag)) {
        say_error("%s is a scene, and %s is only for models; leave it out",
                  arguments_operand(arguments, 0), swarm_flag.name);
        return false;
    }
    if (!arguments_text(arguments, &clip_flag)) return true;
    say_error("%s is a scene, whose items play their own clips; leave out %s",
              arguments_operand(arguments, 0), clip_flag.name);
    return false;
}

static int32_t count_problems(const DioSceneFile *scene) {
    int32_t count = 0;
    while (dio_scene_file_problem(scene, count)) count++;
    return count;
}

static void describe_item(const Report *report, int32_t index, Row *row) {
    const DioSceneItem *item = dio_scene_file_item(report->scene, index);
    line_pad(&row->name, 2 * (item->depth < DEEPEST_INDENT ? item->depth : DEEPEST_INDENT));
    line_add_name(&row->name, item->name);
    line_add_item(&row->details, "%s%s%s", item->kind_name, *item->path ? " " : "", item->path);
    DioId id = item->id;
    int32_t override = -1;
    const DioSceneValue *value = NULL;
    for (int32_t i = 0; (value = dio_scene_file_value(report->scene, id, i)); i++) {
        if (value->override != override)
            line_add(&row->details, "; %s%s:", value->target, value->is_orphan ? " (gone)" : "");
        line_add(&row->details, "%s %s=%s", i == 0 && value->override < 0 ? ":" : "", value->name,
                 value->text);
        override = value->override;
    }
}

static void describe_problem(const Report *report, int32_t index, Row *row) {
    const DioSceneProblem *problem = dio_scene_file_problem(report->scene, index);
    line_add_name(&row->name, problem->code);
    line_add_item(&row->details, "%s", problem->message);
}

static void print_text(const Report *report, const DioSceneInfo *info) {
    print_line("%s", info->path);
    print_list(report, "Items", info->item_count, describe_item);
    report_print_measure(report);
    print_list(report, "Notes", count_problems(report->scene), describe_problem);
}

static json_t *id_value(DioId id) {
    return dio_id_equal(id, DIO_SCENE_ROOT) ? json_null() : json_string(dio_id_text(id).chars);
}

// clang-format off
static json_t *settings_value(DioSceneFile *scene, DioId item) {
    json_t *list = json_array();
    const DioSceneValue *value = NULL;
    for (int32_t i = 0; list && (value = dio_scene_file_value(scene, item, i)); i++) {
        json_t *entry = json_pack("{so so so sb}",
            "target", *value->target ? value_from_text(value->target) : json_null(),
            "name", value_from_text(value->name),
            "text", value_from_text(value->text),
            "orphan", value->is_orphan);
        if (json_array_append_new(list, entry) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static json_t *item_value(const Report *report, int32_t index) {
    const DioSceneItem *item = dio_scene_file_item(report->scene, index);
    json_t *value = json_pack("{so so so ss so}",
        "id", id_value(item->id),
        "parent", id_value(item->parent),
        "name", value_from_text(item->name),
        "kind", item->kind_name,
        "file", *item->path ? value_from_text(item->path) : json_null());
    if (json_object_set_new(value, "settings", settings_value(report->scene, item->id)) == 0)
        return value;
    json_decref(value);
    return NULL;
}

static json_t *problem_value(const Report *report, int32_t index) {
    const DioSceneProblem *problem = dio_scene_file_problem(report->scene, index);
    return json_pack("{so so so}",
        "code", value_from_text(problem->code),
        "message", value_from_text(problem->message),
        "item", id_value(problem->item));
}
// clang-format on

static bool print_json(const Report *report, DioSceneInfo info) {
    JsonWriter writer = {0};
    writer_put(&writer, "file", value_from_text(info.path));
    writer_put(&writer, "id", id_value(info.id));
    report_put_measure(&writer, &report->measure);
    writer_put(&writer, "settings", settings_value(report->scene, DIO_SCENE_ROOT));
    report_put_list(&writer, report, "items", info.item_count, item_value);
    report_put_list(&writer, report, "notes", count_problems(report->scene), problem_value);
    return writer_finish(&writer);
}

bool scenes_inspect(DioAssets *assets, const Arguments *arguments, bool as_json) {
    const char *path = arguments_operand(arguments, 0);
    if (!scenes_check_flags(arguments)) return false;
    if (arguments_text(arguments, &time_flag)) {
        say_error("%s is a scene, which inspect measures as it starts; leave out %s", path,
                  time_flag.name);
        return false;
    }
    DioError error;
    Report report = {.assets = assets, .scene = dio_scene_file_open(assets, path, &error)};
    bool is_checked = report.scene && dio_scene_file_check(report.scene, &report.measure, &error);
    const DioSceneInfo *info =
        say_if_failed(is_checked, &error) ? dio_scene_file_info(report.scene) : NULL;
    bool done = info && (!as_json || print_json(&report, *info));
    if (info && !as_json) print_text(&report, info);
    dio_scene_file_destroy(report.scene);
    return done;
}
