// A particle effect's report, in both forms.
#include "report_list.h"

#include <diorama/effect_asset.h>

#include <math.h>
#include <stdio.h>

static DioEmitterOptions emitter_at(const Report *report, int32_t index) {
    DioEmitterOptions emitter = dio_emitter_options();
    dio_effect_get_emitter(report->assets, report->asset, index, &emitter, NULL);
    if (emitter.draw == DIO_DRAW_AUTO)
        emitter.draw = emitter.model && *emitter.model ? DIO_DRAW_MODEL : DIO_DRAW_BILLBOARD;
    return emitter;
}

static DioEffectSettings settings_of(const Report *report) {
    DioEffectSettings settings = dio_effect_settings();
    dio_effect_get_settings(report->assets, report->asset, &settings, NULL);
    return settings;
}

static const char *choice(const DioEmitterOptions *emitter, const char *field, unsigned value) {
    return dio_options_find(emitter, field)->choices[value];
}

static const char *or_empty(const char *text) { return text ? text : ""; }

// The first emitter that sets this one off, or -1.
static int32_t parent_of(const Report *report, int32_t index) {
    for (int32_t i = 0; i < dio_effect_emitter_count(report->assets, report->asset); i++) {
        DioEmitterOptions other = emitter_at(report, i);
        for (int32_t k = 0; k < other.sub_emitters.count; k++) {
            const char *name = other.sub_emitters.items[k].emitter;
            if (dio_effect_find_emitter(report->assets, report->asset, name) == index) return i;
        }
    }
    return -1;
}

// The files that an emitter names, with NULL after them.
typedef struct FileNames {
    const char *items[2 * DIO_MAX_EMITTER_ITEMS + 6];
} FileNames;

static FileNames files_of(const DioEmitterOptions *emitter) {
    FileNames all = {{emitter->image, emitter->model, emitter->model_material, emitter->shape_model,
                      emitter->material}},
              named = {0};
    size_t count = 5, kept = 0;
    for (int32_t i = 0; i < emitter->clip_files.count; i++)
        all.items[count++] = emitter->clip_files.items[i];
    for (int32_t i = 0; i < emitter->uniforms.count; i++)
        all.items[count++] = emitter->uniforms.items[i].image;
    for (size_t i = 0; i < count; i++) {
        if (*or_empty(all.items[i])) named.items[kept++] = all.items[i];
    }
    return named;
}

static int32_t note_count(const Report *report) {
    int32_t count = 0;
    while (report_note(report, count)) count++;
    return count;
}

static void describe_births(Line *line, const DioEmitterOptions *emitter) {
    if (emitter->rate > 0) line_add_item(line, "%g a second", emitter->rate);
    if (emitter->rate_per_distance > 0)
        line_add_item(line, "%g for each unit moved", emitter->rate_per_distance);
    if (emitter->bursts.count > 0) add_count(line, emitter->bursts.count, "burst", "bursts");
    line_add_item(line, emitter->loop ? "looping" : "once");
}

static void describe_emitter(const Report *report, int32_t index, Row *row) {
    DioEmitterOptions emitter = emitter_at(report, index);
    Line *line = &row->details;
    line_add_name(&row->name, or_empty(emitter.name));
    if (!emitter.enabled) line_add_item(line, "disabled");
    line_add_item(line, "%s",
                  emitter.draw == DIO_DRAW_NONE ? "not drawn"
                                                : choice(&emitter, "draw", emitter.draw));
    line_add_item(line, "from a %s", choice(&emitter, "shape", emitter.shape));
    int32_t parent = parent_of(report, index);
    if (parent >= 0)
        line_add_item(line, "set off by emitter %d", parent);
    else
        describe_births(line, &emitter);
    line_add_item(line, "lives %g", emitter.lifetime.min);
    if (emitter.lifetime.max > emitter.lifetime.min) line_add(line, " to %g", emitter.lifetime.max);
    line_add(line, " s");
    FileNames files = files_of(&emitter);
    for (const char **file = files.items; *file; file++) line_add_item(line, "%s", *file);
}

void report_print_effect_text(const Report *report) {
    DioEffectSettings settings = settings_of(report);
    Line line = {0};
    line_add_item(&line, "A %s effect", settings.is_2d ? "2D" : "3D");
    if (settings.seed >= 0) line_add_item(&line, "seed %d", settings.seed);
    if (settings.prewarm > 0) line_add_item(&line, "pre-warmed for %g s", settings.prewarm);
    print_line("%s", report->effect);
    print_line("%s", line.text);
    print_list(report, "Emitters", dio_effect_emitter_count(report->assets, report->asset),
               describe_emitter);
    print_notes(report, note_count(report));
}

static json_t *files_value(const DioEmitterOptions *emitter) {
    FileNames files = files_of(emitter);
    json_t *list = json_array();
    for (const char **file = files.items; list && *file; file++) {
        if (json_array_append_new(list, value_from_text(*file)) == 0) continue;
        json_decref(list);
        list = NULL;
    }
    return list;
}

static json_t *emitter_value(const Report *report, int32_t index) {
    DioEmitterOptions emitter = emitter_at(report, index);
    int32_t parent = parent_of(report, index);
    // clang-format off
    return json_pack("{so sb ss ss ss so so so sb so si s[oo] si so}",
        "name", value_from_text(or_empty(emitter.name)),
        "enabled", emitter.enabled,
        "draw", choice(&emitter, "draw", emitter.draw),
        "shape", choice(&emitter, "shape", emitter.shape),
        "space", choice(&emitter, "space", emitter.space),
        "parent", parent < 0 ? json_null() : json_integer(parent),
        "delay", value_from_float(emitter.delay),
        "duration", value_from_float(emitter.duration),
        "loop", emitter.loop,
        "rate", value_from_float(emitter.rate),
        "bursts", emitter.bursts.count,
        "lifetime", value_from_float(emitter.lifetime.min), value_from_float(emitter.lifetime.max),
        "max_particles", emitter.max_particles,
        "files", files_value(&emitter));
    // clang-format on
}

bool report_print_effect_json(const Report *report) {
    DioEffectSettings settings = settings_of(report);
    DioId id = dio_effect_id(report->assets, report->asset);
    JsonWriter writer = {0};
    writer_put(&writer, "file", value_from_text(report->effect));
    writer_put(&writer, "id",
               dio_id_is_null(id) ? json_null() : json_string(dio_id_text(id).chars));
    writer_put(&writer, "is_2d", json_boolean(settings.is_2d));
    writer_put(&writer, "seed", settings.seed < 0 ? json_null() : json_integer(settings.seed));
    writer_put(&writer, "prewarm", value_from_float(settings.prewarm));
    report_put_list(&writer, report, "emitters",
                    dio_effect_emitter_count(report->assets, report->asset), emitter_value);
    report_put_notes(&writer, report, note_count(report));
    return writer_finish(&writer);
}
