// A prefab's lights and cameras.
#include "import/cooked/sections.h"

#include <float.h>

#define LEAST 1e-6f // of an angle or a length that cannot be 0
#define FARTHEST 4e30f

static PrefabLight read_light(Document *document, Json object) {
    static const char *const keys[] = {"name",  "type",        "color",       "intensity",
                                       "range", "inner_angle", "outer_angle", NULL};
    document_check_keys(document, object, keys);
    PrefabLight light = {.name = document_text(document, json_member(object, "name"))};
    light.type = (DioLightType)DOCUMENT_WORD(object, "type", light_words, DIO_LIGHT_POINT);
    DioVec3 color = document_color(object, "color", (DioVec3){1, 1, 1}, FLT_MAX);
    light.color = (DioLinearColor){color.x, color.y, color.z, 1};
    light.intensity = document_number(object, "intensity", 1, 0, FLT_MAX);
    light.range = document_number(object, "range", 0, 0, FLT_MAX);
    light.outer_angle = document_number(object, "outer_angle", PI / 4, 0, PI / 2);
    light.inner_angle = document_number(object, "inner_angle", 0, 0, light.outer_angle);
    return light;
}

bool cooked_read_lights(Document *document) {
    Prefab *prefab = document->import->prefab;
    Json list = json_member(document->root, "lights");
    PrefabLight *lights = DOCUMENT_NEW(document, list, PrefabLight, json_count(list));
    if (!lights) return false;
    JSON_EACH_ITEM(object, list) lights[prefab->light_count++] = read_light(document, object);
    prefab->lights = lights;
    return document_ok(document);
}

static PrefabCamera read_camera(Document *document, Json object) {
    static const char *const keys[] = {
        "name", "projection", "field_of_view", "height", "near_plane", "far_plane", NULL};
    document_check_keys(document, object, keys);
    PrefabCamera camera = {.name = document_text(document, json_member(object, "name"))};
    camera.projection = (DioProjection)DOCUMENT_WORD(object, "projection", projection_words,
                                                     DIO_PROJECTION_PERSPECTIVE);
    bool is_perspective = camera.projection == DIO_PROJECTION_PERSPECTIVE;
    json_required(object, is_perspective ? "field_of_view" : "height");
    json_required(object, "near_plane");
    if (!is_perspective) json_required(object, "far_plane");
    camera.field_of_view = document_number(object, "field_of_view", 0, LEAST, PI - 0.01f);
    camera.height = document_number(object, "height", 0, LEAST, FARTHEST);
    camera.near_plane =
        document_number(object, "near_plane", 1, is_perspective ? LEAST : 0, FARTHEST);
    camera.far_plane = document_number(object, "far_plane", INFINITY, 0, FLT_MAX);
    if (camera.far_plane <= camera.near_plane) {
        json_report_invalid(json_member(object, "far_plane"),
                            "it must be more than \"near\", which is %g", camera.near_plane);
    }
    return camera;
}

bool cooked_read_cameras(Document *document) {
    Prefab *prefab = document->import->prefab;
    Json list = json_member(document->root, "cameras");
    PrefabCamera *cameras = DOCUMENT_NEW(document, list, PrefabCamera, json_count(list));
    if (!cameras) return false;
    JSON_EACH_ITEM(object, list) cameras[prefab->camera_count++] = read_camera(document, object);
    prefab->cameras = cameras;
    return document_ok(document);
}
