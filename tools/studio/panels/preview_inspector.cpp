// What is known about the previewed file, with a source's import settings.
#include "fields.h"
#include "overlay_tools.h"
#include "preview_panels.h"

extern "C" {
#include "../kinds.h"
}

#include <cstdio>
#include <cstring>

static void fact(const char *label, const char *format, ...) IM_FMTARGS(2);
static void fact(const char *label, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    ImGui::TextDisabled("%s", label);
    ImGui::SameLine(ImGui::GetWindowContentRegionMax().x * 0.42f);
    paragraph(text);
    place("%s: %s", label, text);
}

// Its id stays the same as the count changes.
static bool counted_section(const char *label, int32_t count, bool starts_open) {
    if (count == 0) return false;
    char text[96];
    snprintf(text, sizeof text, "%s (%d)###%s", label, count, label);
    bool is_open = ImGui::CollapsingHeader(text, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
    place("%s", label);
    return is_open;
}

// A name from a file is no label: it may hold "##".
static bool list_row(int32_t index, const char *name, const char *detail, bool is_chosen = false) {
    ImVec2 least = ImGui::GetCursorScreenPos();
    float end = least.x + ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(detail).x;
    ImGui::PushID(index);
    bool is_pressed = ImGui::Selectable("##row", is_chosen);
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return is_pressed;
    if (least.x + ImGui::CalcTextSize(name).x > end - points(6)) tooltip(name);
    ImVec4 room(least.x, least.y, end - points(6), least.y + ImGui::GetFrameHeight());
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, least, ImGui::GetColorU32(ImGuiCol_Text), name,
                                        nullptr, 0, &room);
    ImGui::GetWindowDrawList()->AddText(ImVec2(end, least.y), color_quiet, detail);
    return is_pressed;
}

static void show_origin(Document *document, const DioProjectEntry &source) {
    char text[640];
    snprintf(
        text, sizeof text,
        "Read-only: it is generated from %s, and each import replaces it. To change it, change "
        "that file or its import settings.",
        file_name_of(source.path));
    paragraph(text, color_warning);
    place("read-only");
    if (button("Go to Source", source.path)) studio_open_soon(document->studio, source.full_path);
}

static void show_settings(Document *document, const DioProjectEntry *entry) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    if (!section("Import settings")) return;
    bool is_readable = preview->settings_fault.code == DIO_OK;
    if (is_readable) {
        DioImportSettings defaults = dio_import_settings();
        FieldsView view = {};
        view.studio = studio;
        view.options = &preview->settings;
        view.defaults = &defaults;
        if (FieldChange change = edit_fields(view); change.field)
            document_touch(document, "%s %s", change.is_reset ? "Reset" : "Change",
                           change.field->name);
    } else if (!entry || !entry->error) {
        paragraph(preview->settings_fault.message, color_error);
    } else {
        paragraph("They cannot be read until the error above is mended.", color_quiet);
    }
    bool has_unsaved = document_has_unsaved(document);
    if (button("Save and Reimport",
               "Writes these settings, and imports the model with them (Ctrl+S)", has_unsaved)) {
        document_save(document);
    }
    ImGui::SameLine();
    if (button(
            "Reimport",
            "Imports it again with the saved settings. A change to the file does that by itself.",
            !content_is_reimporting(studio->content, document->path))) {
        content_reimport_by_hand(studio->content, document->path);
    }
}

static void show_note(const Studio *studio, const DioNote *note) {
    if (!note) return;
    char text[2048];
    shorten_paths(studio->root, note->message, text, sizeof text);
    paragraph(text, color_warning);
    place("note: %s", note->code);
    tooltip(note->code);
}

static void show_notes(const Document *document, const DioProjectEntry *entry) {
    const DioMapInfo *map =
        dio_asset_map_info(document->studio->assets, preview_of(document)->asset);
    int32_t listed = entry ? entry->note_count : 0, loaded = map ? map->note_count : 0;
    if (!counted_section("Notes", listed + loaded, true)) return;
    for (int32_t i = 0; i < listed; i++) show_note(document->studio, &entry->notes[i]);
    for (int32_t i = 0; i < loaded; i++) show_note(document->studio, &map->notes[i]);
}

static void show_model_facts(const Document *document) {
    DioAssets *assets = document->studio->assets;
    const Preview *preview = preview_of(document);
    const DioAssetInfo *info = dio_asset_info(assets, preview->asset);
    if (!info) return;
    char sides[3][32];
    write_length(sides[0], sizeof sides[0], preview->box.max.x - preview->box.min.x);
    write_length(sides[1], sizeof sides[1], preview->box.max.y - preview->box.min.y);
    write_length(sides[2], sizeof sides[2], preview->box.max.z - preview->box.min.z);
    fact("Size at rest", "%s x %s x %s", sides[0], sides[1], sides[2]);
    int64_t vertices = 0;
    for (int32_t i = 0; i < info->mesh_count; i++) {
        if (const DioMeshInfo *mesh = dio_asset_mesh(assets, preview->asset, i))
            vertices += mesh->vertex_count;
    }
    fact("Meshes", "%d, of %s", info->mesh_count, counted(vertices, "vertex", "vertices"));
    fact("Materials", "%d, with %s", info->material_count,
         counted(info->texture_count, "texture", "textures"));
    if (int32_t joints = dio_node_bone_count(document->studio->app, preview->node))
        fact("Joints", "%d", joints);
    if (info->light_count) fact("Lights", "%d", info->light_count);
    if (info->camera_count) fact("Cameras", "%d", info->camera_count);
}

static void show_material_facts(DioAssets *assets, DioAsset asset) {
    static const char *const alphas[] = {"Solid", "Cut out", "Blended"};
    const DioMaterialInfo *material = dio_asset_material(assets, asset, 0);
    if (!material) return;
    fact("Metallic", "%.3g", material->metallic);
    fact("Roughness", "%.3g", material->roughness);
    fact("Surface", "%s%s%s", alphas[material->alpha_mode], material->unlit ? ", unlit" : "",
         material->double_sided ? ", two-sided" : "");
    const struct {
        const char *label;
        int32_t texture;
    } maps[] = {{"Colour map", material->base_color_texture},
                {"Metal map", material->metallic_roughness_texture},
                {"Normal map", material->normal_texture},
                {"Occlusion map", material->occlusion_texture},
                {"Emission map", material->emissive_texture}};
    for (const auto &map : maps) {
        if (const DioTextureInfo *texture = dio_asset_texture(assets, asset, map.texture))
            fact(map.label, "%d x %d px", texture->width, texture->height);
    }
}

static void show_facts(const Document *document) {
    DioAssets *assets = document->studio->assets;
    const Preview *preview = preview_of(document);
    if (preview->stage != PREVIEW_SHOWN || !section("About")) return;
    if (path_ends_with(document->path, ".diomat")) {
        show_material_facts(assets, preview->asset);
    } else if (preview->type == DIO_ASSET_MODEL) {
        show_model_facts(document);
    } else if (preview->type == DIO_ASSET_IMAGE) {
        fact("Size", "%.0f x %.0f px", preview->box.max.x * 2, preview->box.max.y * 2);
    } else if (preview->type == DIO_ASSET_ATLAS) {
        fact("Frames", "%d", dio_atlas_frame_count(assets, preview->asset));
    } else if (const DioMapInfo *map = dio_asset_map_info(assets, preview->asset)) {
        fact("Size", "%d x %d tiles%s", map->width, map->height, map->infinite ? ", infinite" : "");
        fact("Tile", "%d x %d px", map->tile_width, map->tile_height);
        fact("Layers", "%d", map->layer_count);
        fact("Tilesets", "%d", map->tileset_count);
        fact("Objects", "%d", map->object_count);
    } else if (preview->type == DIO_ASSET_FONT) {
        fact("Sample sizes", "12, 16, 24 and 48 px");
    } else {
        fact("Loads as", "%s",
             preview->type == DIO_ASSET_SOUND ? "A sound, held in memory"
                                              : "Music, decoded as it plays");
    }
}

static void show_clips(Document *document) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    int32_t count = dio_clip_count(studio->app, preview->node);
    if (!counted_section("Clips", count, count <= 8)) return;
    ImGui::PushID("clips");
    for (int32_t i = -1; i < count; i++) {
        const char *name = dio_clip_name_at(studio->app, preview->node, i);
        const DioClipInfo *clip = dio_asset_clip(studio->assets, preview->asset, i);
        const DioAtlasClip *run = dio_atlas_clip(studio->assets, preview->asset, i);
        char length[32] = "";
        if (clip || run)
            snprintf(length, sizeof length, "%.2f s", clip ? clip->duration : run->duration);
        const char *label = name ? name : name_of_no_clip(document);
        if (list_row(i, label, length, strcmp(name ? name : "", preview->clip) == 0))
            preview_choose_clip(document, name, true);
        place("clips: %s", label);
    }
    ImGui::PopID();
}

static void show_frames(const Document *document) {
    DioAssets *assets = document->studio->assets;
    DioAsset atlas = preview_of(document)->asset;
    int32_t count = dio_atlas_frame_count(assets, atlas);
    if (!preview_shows(document, DIO_ASSET_ATLAS) || !counted_section("Frames", count, false))
        return;
    for (int32_t i = 0; i < count; i++) {
        if (const DioAtlasFrame *frame = dio_atlas_frame(assets, atlas, i))
            ImGui::Text("%s  (%d x %d)", frame->name, frame->width, frame->height);
    }
}

static const char *kind_of_product(const DioProjectEntry &product) {
    switch (product.kind) {
    case DIO_ENTRY_PREFAB: return "prefab";
    case DIO_ENTRY_MESH: return "mesh";
    case DIO_ENTRY_MATERIAL: return "material";
    case DIO_ENTRY_CLIP: return "clip";
    default: return "image";
    }
}

static void show_orphans(const DioProjectEntry &source) {
    if (!counted_section("Orphans", source.orphan_count, true)) return;
    paragraph("The file no longer has these. What refers to one works again if it comes back.",
              color_quiet);
    for (int32_t i = 0; i < source.orphan_count; i++) {
        ImGui::TextWrapped("%s (%s)", source.orphans[i].name, source.orphans[i].kind);
        place("orphan: %s", source.orphans[i].name);
    }
}

static void show_products(Document *document, const DioProjectEntry &source) {
    if (!counted_section("Products", source.product_count, true)) return;
    for (int32_t i = 0; i < source.product_count; i++) {
        const DioProjectEntry &product = *source.products[i];
        if (list_row(i, file_name_of(product.path), kind_of_product(product)))
            studio_open_soon(document->studio, product.full_path);
        place("product: %s", file_name_of(product.path));
    }
}

void show_preview_inspector(Document *document) {
    const DioProjectEntry *entry = content_find(document->studio->content, document->path);
    paragraph(studio_short_path(document->studio, document->path), color_accent);
    if (entry && entry->source) show_origin(document, *entry->source);
    if (entry && entry->error) {
        paragraph(entry->error->message, color_error);
        place("import error: %s", entry->error->message);
    }
    if (document->kind == &source_kind) show_settings(document, entry);
    show_notes(document, entry);
    if (entry) show_orphans(*entry);
    show_facts(document);
    show_clips(document);
    show_frames(document);
    if (entry) show_products(document, *entry);
}
