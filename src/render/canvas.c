#include "render/canvas.h"

#include "core/simd.h"

#include <stdlib.h>

// The most is 15 MB of vertices. More than that at once would save nothing.
enum { FEWEST_QUADS = 256, MOST_QUADS = 1 << 17 };

struct Canvas {
    QuadStreams streams;
    uint32_t capacity;
    QuadDraw open;         // what the quads that are added now belong to
    ARRAY(QuadDraw) draws; // before that one; it has room for one more
    ARRAY(FinishSpan) spans;
    Finish finish;
    Shading shading;
    bool is_shaded;
    CanvasArea area;
    Lens2d lens;
    DioRect sees;
    DioFilter filter;
    QuadPass pass;
    Resources *resources;
    SpriteKernel add_sprites;
    int64_t quads_drawn, normals_used;
    bool failed;
    DioError error;
};

#define RESIZE(array, count) array_resize(&(array), count, sizeof *(array))

static bool resize(Canvas *canvas, uint32_t capacity) {
    QuadStreams *streams = &canvas->streams;
    bool resized = RESIZE(streams->positions, capacity) && RESIZE(streams->texels, capacity) &&
                   RESIZE(streams->limits, capacity) && RESIZE(streams->colors, capacity);
    if (resized) canvas->capacity = capacity;
    return resized;
}

Canvas *canvas_create(Resources *resources) {
    Canvas *canvas = calloc(1, sizeof *canvas);
    if (!canvas) return NULL;
    canvas->resources = resources;
    canvas->add_sprites = streams_add_sprites;
#if SIMD_HAS_AVX2
    if (simd_detect() == SIMD_AVX2) canvas->add_sprites = streams_add_sprites_avx2;
#endif
    if (resize(canvas, FEWEST_QUADS) && ARRAY_RESERVE(canvas->draws, 1) &&
        ARRAY_RESERVE(canvas->spans, 1))
        return canvas;
    canvas_destroy(canvas);
    return NULL;
}

void canvas_destroy(Canvas *canvas) {
    if (!canvas) return;
    quad_pass_release(&canvas->pass, canvas->resources->gpu);
    free(canvas->streams.positions);
    free(canvas->streams.texels);
    free(canvas->streams.limits);
    free(canvas->streams.colors);
    free(canvas->draws.items);
    free(canvas->spans.items);
    free(canvas);
}

void canvas_flush(Canvas *canvas) {
    if (canvas->streams.count == 0) return;
    canvas->draws.items[canvas->draws.count] = canvas->open;
    QuadBatch batch = {&canvas->streams,    canvas->capacity,        canvas->draws.items,
                       canvas->spans.items, canvas->draws.count + 1, canvas->spans.count,
                       &canvas->shading};
    canvas->failed |= !quad_pass_draw(&canvas->pass, canvas->resources, &batch, &canvas->error);
    canvas->quads_drawn += canvas->streams.count;
    canvas->streams.count = canvas->draws.count = canvas->open.first = 0;
    canvas->spans.items[0] = (FinishSpan){0, canvas->finish};
    canvas->spans.count = 1;
}

// For at least one more quad. Without memory it only takes more draw calls.
static __attribute__((noinline)) void make_room(Canvas *canvas) {
    if (canvas->capacity == MOST_QUADS || !resize(canvas, canvas->capacity * 2))
        canvas_flush(canvas);
}

// What has no normal map can share a draw with what has one.
static bool takes_paint(Paint *open, Paint next) {
    if (open->surface != next.surface || open->blend != next.blend || open->filter != next.filter ||
        open->whole_image != next.whole_image ||
        (open->normals && next.normals && open->normals != next.normals)) {
        return false;
    }
    if (next.normals) open->normals = next.normals;
    return true;
}

static bool takes_draw(QuadDraw *open, const QuadDraw *next) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false alarm costs one draw call
    return memcmp(&open->view, &next->view, sizeof open->view) == 0 &&
           open->effects == next->effects && open->is_clipped == next->is_clipped &&
           memcmp(&open->clip, &next->clip, sizeof open->clip) == 0 &&
           takes_paint(&open->paint, next->paint);
}

// What was culled whole leaves an empty draw, which must not part its neighbours.
static void open_draw(Canvas *canvas, QuadDraw next) {
    if (takes_draw(&canvas->open, &next)) return;
    bool is_empty = canvas->open.first == canvas->streams.count;
    if (is_empty && canvas->draws.count > 0 &&
        takes_draw(&canvas->draws.items[canvas->draws.count - 1], &next)) {
        canvas->open = canvas->draws.items[--canvas->draws.count];
        return;
    }
    if (!is_empty && ARRAY_RESERVE(canvas->draws, 2)) {
        canvas->draws.items[canvas->draws.count++] = canvas->open;
    } else if (!is_empty) {
        canvas_flush(canvas);
    }
    next.first = canvas->streams.count;
    next.is_skipped = next.paint.surface && next.paint.surface == canvas->area.surface;
    canvas->open = next;
}

void canvas_begin(Canvas *canvas, DioFilter filter) {
    canvas->filter = filter == DIO_FILTER_AUTO ? DIO_FILTER_NEAREST : filter;
    canvas->open = (QuadDraw){0};
    canvas->failed = false;
}

bool canvas_end(Canvas *canvas, DioError *error) {
    canvas_flush(canvas);
    if (canvas->failed) *error = canvas->error;
    return !canvas->failed;
}

void canvas_set_view(Canvas *canvas, const CanvasArea *area, const Lens2d *lens) {
    canvas->area = *area;
    canvas->lens = *lens;
    canvas->sees = lens_sees(lens, area->size);
    float down = area->top_row_first ? 1 : -1;
    float x = 2 / area->size.x, y = 2 * down / area->size.y;
    const float(*m)[4] = lens->to_view.m;
    QuadDraw next = canvas->open;
    next.view = (QuadView){{m[0][0] * x, m[1][0] * y, m[0][1] * x, m[1][1] * y},
                           lens->center,
                           {m[0][3] * x - 1, m[1][3] * y - down},
                           area->pixels,
                           {2 / (float)area->pixels.width, 2 * down / (float)area->pixels.height}};
    open_draw(canvas, next);
}

static void set_finish(Canvas *canvas, Finish finish) {
    if (finish == canvas->finish) return;
    if (!ARRAY_RESERVE(canvas->spans, 1)) canvas_flush(canvas);
    uint32_t first = canvas->streams.count;
    if (canvas->spans.count > 0 && canvas->spans.items[canvas->spans.count - 1].first == first)
        canvas->spans.count--;
    canvas->spans.items[canvas->spans.count++] = (FinishSpan){first, canvas->finish = finish};
}

void canvas_set_shading(Canvas *canvas, const Shading *shading) {
    bool is_lit = quad_draw_is_lit(&canvas->open);
    for (uint32_t i = 0; i < canvas->draws.count; i++)
        is_lit |= quad_draw_is_lit(&canvas->draws.items[i]);
    if (is_lit) canvas_flush(canvas);
    canvas->open.paint.normals = NULL;
    canvas->open.effects = 0;
    canvas->is_shaded = shading != NULL;
    if (shading) canvas->shading = *shading;
}

void canvas_set_effects(Canvas *canvas, unsigned effects) {
    QuadDraw next = canvas->open;
    next.effects = effects;
    open_draw(canvas, next);
}

void canvas_set_paint(Canvas *canvas, Paint paint) {
    if (!canvas->is_shaded || (paint.finish & FINISH_SELF_LIT)) paint.normals = NULL;
    set_finish(canvas,
               paint.normals ? paint.finish | FINISH_NORMALS : paint.finish & FINISH_SELF_LIT);
    canvas->normals_used += paint.normals != NULL;
    paint.finish = 0;
    if (paint.filter == DIO_FILTER_AUTO) paint.filter = (uint8_t)canvas->filter;
    if (!paint.surface) paint.filter = DIO_FILTER_NEAREST;
    if (paint.filter == DIO_FILTER_NEAREST) paint.whole_image = false;
    if (takes_paint(&canvas->open.paint, paint)) return;
    QuadDraw next = canvas->open;
    next.paint = paint;
    open_draw(canvas, next);
}

// From a node's space to the area's pixels.
static Affine to_pixels(const Canvas *canvas, const Affine *world) {
    Affine matrix = lens_times(&canvas->lens, world);
    for (int column = 0; column < 4; column++) {
        matrix.m[0][column] *= (float)canvas->area.pixels.width / canvas->area.size.x;
        matrix.m[1][column] *= (float)canvas->area.pixels.height / canvas->area.size.y;
    }
    return matrix;
}

static int32_t nearest_within(float pixel, int32_t most) {
    return (int32_t)(float_clamp(pixel, 0, (float)most) + 0.5f);
}

void canvas_set_clip(Canvas *canvas, const DioRect *clip, const Affine *world) {
    if (!clip && !canvas->open.is_clipped) return;
    QuadDraw next = canvas->open;
    next.is_clipped = clip != NULL;
    next.clip = (GpuRect){0};
    if (clip) {
        Affine matrix = to_pixels(canvas, world);
        DioRect box = affine_rect(&matrix, *clip);
        GpuRect all = canvas->area.pixels;
        int32_t left = nearest_within(box.x, all.width), top = nearest_within(box.y, all.height);
        int32_t right = nearest_within(box.x + box.width, all.width);
        int32_t bottom = nearest_within(box.y + box.height, all.height);
        next.clip = (GpuRect){all.x + left,
                              all.y + (canvas->area.top_row_first ? top : all.height - bottom),
                              right > left ? right - left : 0, bottom > top ? bottom - top : 0};
    }
    open_draw(canvas, next);
}

DioRect canvas_sees(const Canvas *canvas) { return canvas->sees; }

double canvas_pixel_count(const Canvas *canvas) {
    return (double)canvas->area.pixels.width * canvas->area.pixels.height;
}

Affine canvas_snap(const Canvas *canvas, const Affine *world) {
    Affine matrix = to_pixels(canvas, world), snapped = *world;
    float(*m)[4] = matrix.m;
    if (fabsf(m[0][1]) > 1e-4f || fabsf(m[1][0]) > 1e-4f || m[0][0] == 0 || m[1][1] == 0)
        return snapped;
    DioVec2 shift = {(floorf(m[0][3] + 0.5f) - m[0][3]) / m[0][0],
                     (floorf(m[1][3] + 0.5f) - m[1][3]) / m[1][1]};
    DioVec2 origin = affine_point_2d(world, shift);
    snapped.m[0][3] = origin.x;
    snapped.m[1][3] = origin.y;
    return snapped;
}

void canvas_add(Canvas *canvas, const Quad *quad, const Affine *world, PackedColor color) {
    QuadStreams *streams = &canvas->streams;
    if (streams->count == canvas->capacity) make_room(canvas);
    PackedColor *colors = streams->colors[streams->count];
    for (int corner = 0; corner < 4; corner++) colors[corner] = color;
    streams_write(streams, quad, world);
    streams->count++;
}

static void multiply_colors(PackedColor colors[4], PackedColor tint) {
    uint8_t bytes[16], factors[16];
    memcpy(bytes, colors, sizeof bytes);
    memcpy(factors, (PackedColor[4]){tint, tint, tint, tint}, sizeof factors);
    for (int i = 0; i < 16; i++) bytes[i] = (uint8_t)((bytes[i] * factors[i] + 127) / 255);
    memcpy(colors, bytes, sizeof bytes);
}

void canvas_add_figure(Canvas *canvas, const FigureQuad *quads, uint32_t count, const Affine *world,
                       PackedColor color) {
    QuadStreams *streams = &canvas->streams;
    Affine matrix = *world; // which the stores below then cannot be thought to change
    for (const FigureQuad *quad = quads; quad < quads + count; quad++) {
        if (streams->count == canvas->capacity) make_room(canvas);
        PackedColor *colors = streams->colors[streams->count];
        streams_write(streams, &quad->quad, &matrix);
        memcpy(colors, quad->colors, sizeof quad->colors);
        if (color != PACKED_WHITE) multiply_colors(colors, color);
        streams->count++;
    }
}

void canvas_add_sprites(Canvas *canvas, const Scene *scene, Flat *const *flats, uint32_t count,
                        uint32_t cull_mask) {
    SpriteRun run = {flats, 0, &scene->tree, cull_mask, canvas->sees};
    for (; count > 0; count -= run.count, run.flats += run.count) {
        // With little room left, a long run of culled sprites would go a few at a time.
        uint32_t wanted = count < FEWEST_QUADS ? count : FEWEST_QUADS;
        if (canvas->capacity - canvas->streams.count < wanted) make_room(canvas);
        uint32_t room = canvas->capacity - canvas->streams.count;
        run.count = count < room ? count : room;
        canvas->add_sprites(&canvas->streams, &run);
    }
}

int64_t canvas_quads_drawn(const Canvas *canvas) { return canvas->quads_drawn; }

int64_t canvas_normals_used(const Canvas *canvas) { return canvas->normals_used; }
