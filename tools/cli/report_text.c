#include "report_list.h"

#include <inttypes.h>
#include <stdio.h>

static void add_reference(Line *line, const char *kind, int32_t index, const char *name) {
    line_add_item(line, "%s %d", kind, index);
    if (!*name) return;
    line_add(line, " ");
    line_add_name(line, name);
}

static void add_extras(Line *line, const char *extras) {
    if (!*extras) return;
    line_add_item(line, "extras ");
    line_add_name(line, extras);
}

static void describe_scene(const Report *report, int32_t index, Row *row) {
    line_add_name(&row->name, dio_asset_scene_name(report->assets, report->asset, index));
    if (index != report->info->scene) return;
    line_add_item(&row->details, "shown here");
    add_extras(&row->details, report->info->extras);
}

static void describe_node(const Report *report, int32_t index, Row *row) {
    DioAssets *assets = report->assets;
    DioAsset asset = report->asset;
    const DioNodeInfo *node = dio_asset_node(assets, asset, index);
    int depth = 0;
    int32_t ancestor = node->parent;
    for (; ancestor >= 0 && depth < DEEPEST_INDENT; depth++) {
        ancestor = dio_asset_node(assets, asset, ancestor)->parent;
    }
    line_add(&row->name, "%*s", 2 * depth, "");
    line_add_name(&row->name, node->name);

    Line *details = &row->details;
    if (ancestor >= 0) line_add_item(details, "under node %d", node->parent);
    if (node->is_joint) line_add_item(details, "joint");
    if (node->mesh >= 0) {
        add_reference(details, "mesh", node->mesh, dio_asset_mesh(assets, asset, node->mesh)->name);
    }
    if (node->instance_count > 0) add_count(details, node->instance_count, "instance", "instances");
    if (node->skin >= 0) line_add_item(details, "skin %d", node->skin);
    if (node->light >= 0) {
        const char *name = dio_asset_light(assets, asset, node->light)->name;
        add_reference(details, "light", node->light, name);
    }
    if (node->camera >= 0) {
        const char *name = dio_asset_camera(assets, asset, node->camera)->name;
        add_reference(details, "camera", node->camera, name);
    }
    add_extras(details, node->extras);
}

static void describe_mesh(const Report *report, int32_t index, Row *row) {
    const DioMeshInfo *mesh = dio_asset_mesh(report->assets, report->asset, index);
    line_add_name(&row->name, mesh->name);
    add_count(&row->details, mesh->triangle_count, "triangle", "triangles");
    add_count(&row->details, mesh->vertex_count, "vertex", "vertices");
    add_count(&row->details, mesh->primitive_count, "primitive", "primitives");
    if (mesh->morph_target_count > 0) {
        add_count(&row->details, mesh->morph_target_count, "morph target", "morph targets");
    }
    add_extras(&row->details, mesh->extras);
}

static void add_texture(Line *line, const char *use, int32_t texture) {
    if (texture >= 0) line_add_item(line, "%s texture %d", use, texture);
}

static void describe_material(const Report *report, int32_t index, Row *row) {
    const DioMaterialInfo *material = dio_asset_material(report->assets, report->asset, index);
    Line *details = &row->details;
    line_add_name(&row->name, material->name);
    add_color(details, dio_color_from_linear(material->base_color));
    if (material->unlit) {
        line_add_item(details, "unlit");
    } else {
        line_add_item(details, "metallic %.3g, roughness %.3g", material->metallic,
                      material->roughness);
    }
    line_add_item(details, "%s", report_alpha_mode(material->alpha_mode));
    if (material->double_sided) line_add_item(details, "double-sided");
    add_texture(details, "colour", material->base_color_texture);
    add_texture(details, "metallic-roughness", material->metallic_roughness_texture);
    add_texture(details, "normal", material->normal_texture);
    add_texture(details, "occlusion", material->occlusion_texture);
    add_texture(details, "emissive", material->emissive_texture);
    add_extras(details, material->extras);
}

static void describe_texture(const Report *report, int32_t index, Row *row) {
    const DioTextureInfo *texture = dio_asset_texture(report->assets, report->asset, index);
    line_add_name(&row->name, texture->name);
    if (texture->width > 0) {
        line_add_item(&row->details, "%dx%d", texture->width, texture->height);
    } else {
        line_add_item(&row->details, "no image");
    }
}

static void describe_clip(const Report *report, int32_t index, Row *row) {
    const DioClipInfo *clip = dio_asset_clip(report->assets, report->asset, index);
    line_add_name(&row->name, clip->name);
    line_add_item(&row->details, "%.4g s", clip->duration);
    add_count(&row->details, clip->channel_count, "channel", "channels");
    add_extras(&row->details, clip->extras);
}

static void describe_light(const Report *report, int32_t index, Row *row) {
    const DioLightInfo *light = dio_asset_light(report->assets, report->asset, index);
    line_add_name(&row->name, light->name);
    line_add_item(&row->details, "%s", report_light_type(light->type));
    add_color(&row->details, dio_color_from_linear(light->color));
    line_add_item(&row->details, "%g %s", light->intensity,
                  light->type == DIO_LIGHT_DIRECTIONAL ? "lux" : "candela");
    if (light->range > 0) line_add_item(&row->details, "range %g m", light->range);
}

static void describe_camera(const Report *report, int32_t index, Row *row) {
    const DioCameraInfo *camera = dio_asset_camera(report->assets, report->asset, index);
    line_add_name(&row->name, camera->name);
    line_add_item(&row->details, "%s", report_projection(camera->projection));
}

void report_print_measure(const Report *report) {
    const DioMeasure *measure = &report->measure;
    putchar('\n');
    if (report->clip) {
        print_line("In %s at %g s", report->clip->name, report->time);
    } else {
        print_line("%s", report->scene ? "As it starts" : "At rest");
    }
    printf("  Triangles   %" PRId64 "\n", measure->triangles);
    if (report->info) printf("  Draw calls  %d\n", report->info->draw_calls);
    if (measure->triangles == 0) return;
    DioVec3 min = measure->bounds.min, max = measure->bounds.max, centroid = measure->centroid;
    printf("  Size        %g x %g x %g m\n", max.x - min.x, max.y - min.y, max.z - min.z);
    printf("  Bounds      (%g, %g, %g) to (%g, %g, %g)\n", min.x, min.y, min.z, max.x, max.y,
           max.z);
    printf("  Centroid    (%g, %g, %g)\n", centroid.x, centroid.y, centroid.z);
    printf("  Area        %g square metres\n", measure->area);
}

// The size and the notes come last, where a long tree does not scroll them away.
void report_print_text(const Report *report) {
    const DioAssetInfo *info = report->info;
    print_line("%s", info->path);
    print_list(report, "Scenes", info->scene_count, describe_scene);
    print_list(report, "Nodes", info->node_count, describe_node);
    print_list(report, "Meshes", info->mesh_count, describe_mesh);
    print_list(report, "Materials", info->material_count, describe_material);
    print_list(report, "Textures", info->texture_count, describe_texture);
    print_list(report, "Clips", info->clip_count, describe_clip);
    print_list(report, "Lights", info->light_count, describe_light);
    print_list(report, "Cameras", info->camera_count, describe_camera);
    report_print_measure(report);
    print_notes(report, info->note_count);
}
