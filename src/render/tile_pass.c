#include "render/tile_pass.h"

#include "core/float4.h"
#include "scene/map.h"

// Of a repeating image. Beyond these a copy is about a pixel, and larger ones stand in for them.
// The spare ones are for the view's edges.
enum { MOST_COPIES = 1 << 21, COPIES_A_PIXEL = 2, SPARE_COPIES = 1024 };

enum { BATCH = 2 * CHUNK_SIDE };

typedef struct LayerPass {
    Canvas *canvas;
    const PlacedMap *map;
    const Affine *world;
    PackedColor color;
    Paint paint;
} LayerPass;

// Tiles go to the canvas in batches of one paint.
typedef struct TilePass {
    LayerPass layer;
    uint32_t paint_key;
    FigureQuad *next;
    FigureQuad quads[BATCH]; // their colours are filled in once
} TilePass;

static void flush(TilePass *pass) {
    canvas_add_figure(pass->layer.canvas, pass->quads, (uint32_t)(pass->next - pass->quads),
                      pass->layer.world, PACKED_WHITE);
    pass->next = pass->quads;
}

static __attribute__((noinline)) void change_paint(TilePass *pass, const TileLook *look) {
    flush(pass);
    pass->paint_key = look->paint_key;
    canvas_set_paint(pass->layer.canvas, tile_look_paint(look, pass->layer.paint));
}

// Corners are whole pixels in the layer's space, so neighbours get the very same ones.
static void draw_run(const CellRun *run, void *user) {
    TilePass *pass = user;
    if (pass->next + run->count > pass->quads + BATCH) flush(pass);
    const PlacedMap *map = pass->layer.map;
    const TileLook *const *shown = map->shown;
    DioVec2 first = grid_cell_corner(&map->grid, run->first);
    float across = (float)((run->step.x - run->step.y) * map->grid.column_step);
    Float4 corner = {first.x, first.y, first.x, first.y}, step = {across, 0, across, 0};
    FigureQuad *next = pass->next;
    ptrdiff_t stride = run->stride, end = run->count * stride;
    for (ptrdiff_t at = 0; at != end; at += stride, corner += step) {
        Cell cell = run->cells[at];
        if (cell == 0) continue;
        const TileLook *look = shown[map_tile_index(map->data, cell)];
        if (look->paint_key != pass->paint_key) {
            pass->next = next;
            change_paint(pass, look);
            next = pass->next;
        }
        Quad *quad = &next++->quad;
        const DioVec2 *corners = look->quad.corners;
        if (cell >> TURN_SHIFT) {
            tile_corners(&look->fit, &map->looks->turns[cell >> TURN_SHIFT], quad->corners);
            corners = quad->corners;
        }
        float4_store(quad->corners, float4_load(corners) + corner);
        float4_store(quad->corners + 2, float4_load(corners + 2) + corner);
        quad->texels = look->quad.texels;
    }
    pass->next = next;
}

static void draw_tiles(const LayerPass *layer, const TileLayer *tiles, DioRect area) {
    TilePass pass;
    pass.layer = *layer;
    pass.paint_key = 0;
    pass.next = pass.quads;
    for (int i = 0; i < BATCH * 4; i++) pass.quads[i / 4].colors[i % 4] = layer->color;
    tile_layer_walk(tiles, area, draw_run, &pass);
    flush(&pass);
}

// The copies of an image along one axis.
typedef struct Copies {
    double size, first, count;
} Copies;

static Copies copies_in_view(double size, bool repeats, double start, double length) {
    if (!repeats) return (Copies){size, 0, start <= size && start + length >= 0};
    double first = floor(start / size);
    return (Copies){size, first, floor((start + length) / size) - first + 1};
}

static float edge_of(Copies copies, int32_t index) {
    return (float)((copies.first + index) * copies.size);
}

static void draw_image(LayerPass *pass, const MapLayer *layer, DioRect area) {
    Surface *surface = &pass->map->revision->surfaces[layer->image];
    double width = fmax(layer->image_size.x, 1), height = fmax(layer->image_size.y, 1);
    // A strip one texel wide looks the same stretched.
    if (layer->repeats_x && surface->image.width == 1) width = ceilf(area.width) + 1;
    if (layer->repeats_y && surface->image.height == 1) height = ceilf(area.height) + 1;
    Copies across = copies_in_view(width, layer->repeats_x, area.x, area.width);
    Copies down = copies_in_view(height, layer->repeats_y, area.y, area.height);
    if (across.count == 0 || down.count == 0) return;
    double most =
        fmin(MOST_COPIES, COPIES_A_PIXEL * canvas_pixel_count(pass->canvas) + SPARE_COPIES);
    while (across.count * down.count > most) {
        if (across.count > down.count)
            across = copies_in_view(2 * across.size, true, area.x, area.width);
        else
            down = copies_in_view(2 * down.size, true, area.y, area.height);
    }
    pass->paint.surface = surface;
    pass->paint.whole_image = true;
    canvas_set_paint(pass->canvas, pass->paint);
    Quad quad = {.texels = texels_of_box((TexelBox){0, 0, (uint16_t)surface->image.width,
                                                    (uint16_t)surface->image.height})};
    for (int32_t row = 0; row < (int32_t)down.count; row++) {
        for (int32_t column = 0; column < (int32_t)across.count; column++) {
            float left = edge_of(across, column), right = edge_of(across, column + 1);
            float top = edge_of(down, row), bottom = edge_of(down, row + 1);
            quad.corners[0] = (DioVec2){left, top};
            quad.corners[1] = (DioVec2){right, top};
            quad.corners[2] = (DioVec2){right, bottom};
            quad.corners[3] = (DioVec2){left, bottom};
            canvas_add(pass->canvas, &quad, pass->world, pass->color);
        }
    }
}

static void draw_background(const LayerPass *pass, DioRect area) {
    PackedColor color = color_pack(pass->map->data->background);
    FigureQuad quad = {quad_of_rect(area, (TexelBox){0}), {color, color, color, color}};
    canvas_set_paint(pass->canvas, pass->paint);
    canvas_add_figure(pass->canvas, &quad, 1, pass->world, pass->color);
}

void tile_pass_draw(Canvas *canvas, const Scene *scene, const Flat *layer) {
    const MapNode *node = layer->data;
    LayerPass pass = {canvas, node->map, &scene->tree.worlds[layer->slot],
                      scene->tree.looks[layer->slot].color, layer->paint};
    Affine from_world;
    if (!affine_invert_2d(pass.world, &from_world)) return;
    DioRect area = affine_rect(&from_world, canvas_sees(canvas));
    if (!rect_is_sound(area)) return;
    if (node->tiles)
        draw_tiles(&pass, node->tiles, area);
    else if (node->layer)
        draw_image(&pass, node->layer, area);
    else
        draw_background(&pass, node->map->data->infinite ? area : rect_overlap(area, layer->rect));
}
