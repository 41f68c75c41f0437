#include "report.h"

static json_t *index_value(int32_t index) { return index < 0 ? json_null() : json_integer(index); }

static json_t *vector_value(DioVec3 vector) {
    return json_pack("[ooo]", value_from_float(vector.x), value_from_float(vector.y),
                     value_from_float(vector.z));
}

static json_t *extras_value(const char *extras) {
    if (!*extras) return json_null();
    size_t flags = JSON_DECODE_ANY | JSON_ALLOW_NUL;
    json_t *value = json_loads(extras, flags, NULL);
    // What jansson cannot hold, such as a 65-bit integer, is passed on as text.
    return value ? value : value_from_text(extras);
}

static json_t *scene_value(const Report *report, int32_t index) {
    const char *name = dio_asset_scene_name(report->assets, report->asset, index);
    return json_pack("{so}", "name", value_from_text(name));
}

// Kept out of clang-format's hands, which would part the keys from their values.
// clang-format off
static json_t *node_value(const Report *report, int32_t index) {
    const DioNodeInfo *node = dio_asset_node(report->assets, report->asset, index);
    return json_pack("{so so so so so so si sb so}",
        "name", value_from_text(node->name),
        "parent", index_value(node->parent),
        "mesh", index_value(node->mesh),
        "skin", index_value(node->skin),
        "light", index_value(node->light),
        "camera", index_value(node->camera),
        "instances", node->instance_count,
        "joint", node->is_joint,
        "extras", extras_value(node->extras));
}

static json_t *mesh_value(const Report *report, int32_t index) {
    const DioMeshInfo *mesh = dio_asset_mesh(report->assets, report->asset, index);
    return json_pack("{so si sI sI si so}",
        "name", value_from_text(mesh->name),
        "primitives", mesh->primitive_count,
        "vertices", (json_int_t)mesh->vertex_count,
        "triangles", (json_int_t)mesh->triangle_count,
        "morph_targets", mesh->morph_target_count,
        "extras", extras_value(mesh->extras));
}

static json_t *material_value(const Report *report, int32_t index) {
    const DioMaterialInfo *material = dio_asset_material(report->assets, report->asset, index);
    DioLinearColor color = material->base_color;
    return json_pack("{so s[oooo] so so ss sb sb so so so so so so}",
        "name", value_from_text(material->name),
        "base_color", value_from_float(color.r), value_from_float(color.g),
                      value_from_float(color.b), value_from_float(color.a),
        "metallic", value_from_float(material->metallic),
        "roughness", value_from_float(material->roughness),
        "alpha_mode", report_alpha_mode(material->alpha_mode),
        "double_sided", material->double_sided,
        "unlit", material->unlit,
        "base_color_texture", index_value(material->base_color_texture),
        "metallic_roughness_texture", index_value(material->metallic_roughness_texture),
        "normal_texture", index_value(material->normal_texture),
        "occlusion_texture", index_value(material->occlusion_texture),
        "emissive_texture", index_value(material->emissive_texture),
        "extras", extras_value(material->extras));
}

static json_t *texture_value(const Report *report, int32_t index) {
    const DioTextureInfo *texture = dio_asset_texture(report->assets, report->asset, index);
    return json_pack("{so si si}",
        "name", value_from_text(texture->name),
        "width", texture->width,
        "height", texture->height);
}

static json_t *clip_value(const Report *report, int32_t index) {
    const DioClipInfo *clip = dio_asset_clip(report->assets, report->asset, index);
    return json_pack("{so so si so}",
        "name", value_from_text(clip->name),
        "duration", value_from_float(clip->duration),
        "channels", clip->channel_count,
        "extras", extras_value(clip->extras));
}

static json_t *light_value(const Report *report, int32_t index) {
    const DioLightInfo *light = dio_asset_light(report->assets, report->asset, index);
    return json_pack("{so ss so so so}",
        "name", value_from_text(light->name),
        "type", report_light_type(light->type),
        "color", vector_value((DioVec3){light->color.r, light->color.g, light->color.b}),
        "intensity", value_from_float(light->intensity),
        "range", light->range > 0 ? value_from_float(light->range) : json_null());
}

static json_t *camera_value(const Report *report, int32_t index) {
    const DioCameraInfo *camera = dio_asset_camera(report->assets, report->asset, index);
    return json_pack("{so ss}",
        "name", value_from_text(camera->name),
        "projection", report_projection(camera->projection));
}

static json_t *note_value(const Report *report, int32_t index) {
    const DioNote *note = report_note(report, index);
    return json_pack("{so so}",
        "code", value_from_text(note->code),
        "message", value_from_text(note->message));
}
// clang-format on

void report_put_list(JsonWriter *writer, const Report *report, const char *key, int32_t count,
                     json_t *(*item_value)(const Report *report, int32_t index)) {
    writer_begin_list(writer, key);
    for (int32_t i = 0; i < count; i++) writer_put_item(writer, item_value(report, i));
    writer_end_list(writer);
}

void report_put_notes(JsonWriter *writer, const Report *report, int32_t count) {
    report_put_list(writer, report, "notes", count, note_value);
}

void report_put_measure(JsonWriter *writer, const DioMeasure *measure) {
    bool has_place = measure->triangles > 0;
    writer_put(writer, "triangles", json_integer(measure->triangles));
    writer_put(writer, "min", has_place ? vector_value(measure->bounds.min) : json_null());
    writer_put(writer, "max", has_place ? vector_value(measure->bounds.max) : json_null());
    writer_put(writer, "area", value_from_double(measure->area));
    writer_put(writer, "centroid", has_place ? vector_value(measure->centroid) : json_null());
}

bool report_print_json(const Report *report) {
    const DioAssetInfo *info = report->info;
    JsonWriter writer = {0};
    writer_put(&writer, "file", value_from_text(info->path));
    writer_put(&writer, "scene", index_value(info->scene));
    writer_put(&writer, "extras", extras_value(info->extras));
    writer_put(&writer, "clip", report->clip ? value_from_text(report->clip->name) : json_null());
    writer_put(&writer, "time", value_from_float(report->time));
    report_put_measure(&writer, &report->measure);
    writer_put(&writer, "draw_calls", json_integer(info->draw_calls));
    report_put_list(&writer, report, "scenes", info->scene_count, scene_value);
    report_put_list(&writer, report, "nodes", info->node_count, node_value);
    report_put_list(&writer, report, "meshes", info->mesh_count, mesh_value);
    report_put_list(&writer, report, "materials", info->material_count, material_value);
    report_put_list(&writer, report, "textures", info->texture_count, texture_value);
    report_put_list(&writer, report, "clips", info->clip_count, clip_value);
    report_put_list(&writer, report, "lights", info->light_count, light_value);
    report_put_list(&writer, report, "cameras", info->camera_count, camera_value);
    report_put_notes(&writer, report, info->note_count);
    return writer_finish(&writer);
}
