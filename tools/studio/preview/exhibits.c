#include "exhibits.h"

#include "../vectors.h"

#include <stdio.h>

enum { CHECKS = 24 }; // along an image's longer side

static bool adopt(const Document *document, DioNode parent, DioNode node, DioError *error) {
    return node.id != 0 && dio_node_set_parent(document->studio->app, node, parent, error);
}

static DioBounds box_of(DioRect rect) {
    return (DioBounds){{rect.x, rect.y, 0}, {rect.x + rect.width, rect.y + rect.height, 0}};
}

static Counts count_model(DioAssets *assets, DioAsset asset) {
    const DioAssetInfo *info = dio_asset_info(assets, asset);
    Counts counts = {.draws = info ? info->draw_calls : 0};
    for (int32_t i = 0; info && i < info->node_count; i++) {
        const DioNodeInfo *node = dio_asset_node(assets, asset, i);
        const DioMeshInfo *mesh = node ? dio_asset_mesh(assets, asset, node->mesh) : NULL;
        if (mesh)
            counts.triangles +=
                mesh->triangle_count * (node->instance_count ? node->instance_count : 1);
    }
    return counts;
}

// A file of clips may have joints and nothing to draw.
static void measure_skeleton(Document *document) {
    Preview *preview = preview_of(document);
    DioBone bones[256];
    int32_t count = dio_node_bones(document->studio->app, preview->node, bones, 256);
    for (int32_t i = 0; i < count; i++) {
        DioBounds box = i ? preview->box : (DioBounds){bones[0].joint, bones[0].joint};
        preview->box =
            (DioBounds){least_of(box.min, bones[i].joint), most_of(box.max, bones[i].joint)};
        preview->overlays.skeleton = true;
    }
}

static void measure_model(Document *document) {
    Preview *preview = preview_of(document);
    preview->counts = count_model(document->studio->assets, preview->asset);
    dio_clip_stop(document->studio->app, preview->node);
    if (!dio_node_bounds(document->studio->app, preview->node, &preview->box))
        measure_skeleton(document);
}

static bool make_model(Document *document, DioError *error) {
    Preview *preview = preview_of(document);
    DioModelOptions options = dio_model_options();
    options.space = DIO_SPACE_3D;
    preview->node = dio_model_spawn(document->studio->app, preview->asset, &options, error);
    if (!adopt(document, document->root, preview->node, error)) return false;
    measure_model(document);
    return true;
}

// What is transparent shows these.
static bool add_checks(Document *document, DioNode parent, DioRect rect, DioError *error) {
    Studio *studio = document->studio;
    float side = fmaxf(fmaxf(rect.width, rect.height), 1) / CHECKS;
    int columns = (int)fmaxf(roundf(rect.width / side), 1),
        rows = (int)fmaxf(roundf(rect.height / side), 1);
    uint8_t pixels[CHECKS * CHECKS][4];
    for (int i = 0; i < columns * rows; i++) {
        pixels[i][0] = pixels[i][1] = pixels[i][2] = (i / columns + i % columns) % 2 ? 84 : 104;
        pixels[i][3] = 255;
    }
    DioAsset image = dio_image_create(studio->assets, columns, rows, pixels[0], error);
    if (image.id == 0) return false;
    DioSpriteOptions options = dio_sprite_options();
    options.anchor_x = options.anchor_y = 0;
    options.width = rect.width;
    options.height = rect.height;
    options.filter = DIO_FILTER_NEAREST;
    DioNode checks = dio_sprite_spawn(studio->app, image, &options, error);
    dio_asset_release(studio->assets, image);
    dio_node_set_position_2d(studio->app, checks, (DioVec2){rect.x, rect.y});
    return adopt(document, parent, checks, error);
}

// In rows, around the origin. An image is an atlas of one frame.
static bool lay_out_frames(Document *document, DioError *error) {
    Studio *studio = document->studio;
    Preview *preview = preview_of(document);
    int32_t count = dio_atlas_frame_count(studio->assets, preview->asset);
    DioVec2 cell = {1, 1};
    for (int32_t i = 0; i < count; i++) {
        const DioAtlasFrame *frame = dio_atlas_frame(studio->assets, preview->asset, i);
        if (!frame) return fail_for_memory(error);
        cell = (DioVec2){fmaxf(cell.x, (float)frame->width), fmaxf(cell.y, (float)frame->height)};
    }
    float gap = count > 1 ? ceilf(fmaxf(cell.x, cell.y) / 16) : 0;
    cell = (DioVec2){cell.x + gap, cell.y + gap};
    int32_t columns =
        (int32_t)clamped(ceilf(sqrtf((float)count * cell.y / cell.x)), 1, fmaxf((float)count, 1));
    int32_t rows = (count - 1) / columns + 1;
    DioRect all = {0, 0, cell.x * (float)columns, cell.y * (float)rows};
    all.x = -all.width / 2;
    all.y = -all.height / 2;
    preview->box = box_of(all);
    if (!add_checks(document, document->root, all, error)) return false;
    preview->still = dio_node_create(studio->app, NULL, error);
    if (!adopt(document, document->root, preview->still, error)) return false;
    DioSpriteOptions options = dio_sprite_options();
    options.anchor_x = options.anchor_y = 0.5f;
    for (int32_t i = 0; i < count; i++) {
        int32_t column = i % columns, row = i / columns;
        options.frame_index = i;
        DioNode sprite = dio_sprite_spawn(studio->app, preview->asset, &options, error);
        if (!adopt(document, preview->still, sprite, error)) return false;
        dio_node_set_position_2d(studio->app, sprite,
                                 (DioVec2){all.x + cell.x * ((float)column + 0.5f),
                                           all.y + cell.y * ((float)row + 0.5f)});
    }
    return true;
}

static bool make_atlas(Document *document, DioError *error) {
    Preview *preview = preview_of(document);
    if (!lay_out_frames(document, error)) return false;
    preview->node = dio_sprite_spawn(document->studio->app, preview->asset, NULL, error);
    return adopt(document, document->root, preview->node, error);
}

static bool make_map(Document *document, DioError *error) {
    Preview *preview = preview_of(document);
    DioMapOptions options = dio_map_options();
    options.parallax = false;
    preview->box = box_of(dio_asset_map_frame(document->studio->assets, preview->asset));
    return adopt(document, document->root,
                 dio_map_spawn(document->studio->app, preview->asset, &options, error), error);
}

static bool add_line(Document *document, const char *string, float size, DioError *error) {
    DioApp *app = document->studio->app;
    Preview *preview = preview_of(document);
    DioTextOptions options = dio_text_options();
    options.font = preview->asset;
    options.size = size;
    options.color = (DioColor){1, 1, 1, 1};
    options.anchor_x = options.anchor_y = 0;
    options.width = preview->box.max.x;
    options.wrap = true;
    DioNode text = dio_text_create(app, string, &options, error);
    if (!adopt(document, document->root, text, error)) return false;
    dio_node_set_position_2d(app, text, (DioVec2){0, preview->box.max.y});
    preview->box.max.y += dio_node_rect(app, text).height + 12;
    return true;
}

static bool make_font(Document *document, DioError *error) {
    static const float sizes[] = {12, 16, 24, 48};
    Preview *preview = preview_of(document);
    const char *sample =
        preview->sample[0] ? preview->sample : "The quick brown fox jumps over the lazy dog";
    preview->box = box_of((DioRect){0, 0, 560, 0});
    bool made = add_line(document,
                         "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n"
                         "0123456789 .,:;!?'\"()+-*/&@%",
                         28, error);
    for (size_t i = 0; made && i < sizeof sizes / sizeof *sizes; i++)
        made = add_line(document, sample, sizes[i], error);
    return made;
}

void exhibit_clear(Document *document) {
    DioApp *app = document->studio->app;
    for (DioNode child = dio_node_first_child(app, document->root); child.id != 0;) {
        DioNode next = dio_node_next_sibling(app, child);
        dio_node_destroy(app, child);
        child = next;
    }
    Preview *preview = preview_of(document);
    preview->node = preview->still = (DioNode){0};
    preview->box = (DioBounds){0};
    preview->counts = (Counts){0};
}

bool exhibit_make(Document *document, DioError *error) {
    exhibit_clear(document);
    switch (preview_of(document)->type) {
    case DIO_ASSET_MODEL: return make_model(document, error);
    case DIO_ASSET_IMAGE: return lay_out_frames(document, error);
    case DIO_ASSET_ATLAS: return make_atlas(document, error);
    case DIO_ASSET_MAP: return make_map(document, error);
    case DIO_ASSET_FONT: return make_font(document, error);
    case DIO_ASSET_SOUND:
    case DIO_ASSET_MUSIC: return true;
    default:
        return fail_with(
            error, DIO_ERROR_UNSUPPORTED,
            "%s: there is nothing to show, since it is not a model, an image, an atlas, "
            "a map, a font or a sound",
            file_name_of(document->path));
    }
}

bool exhibit_refresh(Document *document, DioError *error) {
    Preview *preview = preview_of(document);
    if (preview->type == DIO_ASSET_MODEL)
        measure_model(document);
    else if (preview->type == DIO_ASSET_MAP)
        preview->box = box_of(dio_asset_map_frame(document->studio->assets, preview->asset));
    else
        return exhibit_make(document, error);
    return true;
}
