// What `inspect` found, and its two forms: one for a person and one for a program.
#ifndef DIORAMA_CLI_REPORT_H
#define DIORAMA_CLI_REPORT_H

#include "json_writer.h"

#include <diorama/inspect.h>
#include <diorama/map_inspect.h>
#include <diorama/scene_file.h>

typedef struct Report {
    DioAssets *assets;
    DioAsset asset;
    DioSceneFile *scene;   // or NULL; of the rest, a scene has only `measure`
    const char *effect;    // an effect's path, or NULL; as for a map, the rest is then unused
    const DioMapInfo *map; // NULL for a model; if not, the rest is unused
    const DioAssetInfo *info;
    const DioClipInfo *clip; // that `measure` was taken in; NULL for the rest pose
    float time;              // seconds, within the clip
    DioMeasure measure;
} Report;

void report_print_text(const Report *report);
void report_print_measure(const Report *report);
void report_print_map_text(const Report *report);
void report_print_effect_text(const Report *report);

// These say what is wrong when they fail.
bool report_print_json(const Report *report);
bool report_print_map_json(const Report *report);
bool report_print_effect_json(const Report *report);

void report_put_list(JsonWriter *writer, const Report *report, const char *key, int32_t count,
                     json_t *(*item_value)(const Report *report, int32_t index));
void report_put_measure(JsonWriter *writer, const DioMeasure *measure);
void report_put_notes(JsonWriter *writer, const Report *report, int32_t count);

static inline const DioNote *report_note(const Report *report, int32_t index) {
    return report->map ? &report->map->notes[index]
                       : dio_asset_note(report->assets, report->asset, index);
}

// Both forms use glTF's words for these.
static inline const char *report_alpha_mode(DioAlphaMode mode) {
    return mode == DIO_ALPHA_BLEND ? "blend" : mode == DIO_ALPHA_MASK ? "mask" : "opaque";
}

static inline const char *report_projection(DioProjection projection) {
    return projection == DIO_PROJECTION_ORTHOGRAPHIC ? "orthographic" : "perspective";
}

static inline const char *report_light_type(DioLightType type) {
    switch (type) {
    case DIO_LIGHT_DIRECTIONAL: return "directional";
    case DIO_LIGHT_POINT: return "point";
    case DIO_LIGHT_SPOT: return "spot";
    case DIO_LIGHT_AMBIENT: return "ambient";
    }
    return "unknown";
}

#endif
