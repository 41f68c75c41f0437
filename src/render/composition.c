#include "render/composition.h"

#include "render/flat_pass.h"

static int32_t nearest(float pixel) { return (int32_t)floorf(pixel + 0.5f); }

// `part` is in the units of `whole`.
static CanvasArea part_of(const CanvasArea *whole, DioRect part) {
    GpuRect all = whole->pixels;
    float across = (float)all.width / whole->size.x, down = (float)all.height / whole->size.y;
    int32_t left = nearest(part.x * across), right = nearest((part.x + part.width) * across);
    int32_t top = nearest(part.y * down), bottom = nearest((part.y + part.height) * down);
    CanvasArea area = *whole;
    area.size = (DioVec2){part.width, part.height};
    area.pixels =
        (GpuRect){all.x + left, all.y + (whole->top_row_first ? top : all.height - bottom),
                  right - left, bottom - top};
    return area;
}

static CanvasArea all_of(uint32_t width, uint32_t height, const Surface *surface) {
    return (CanvasArea){{0, 0, (int32_t)width, (int32_t)height},
                        {(float)width, (float)height},
                        .top_row_first = surface != NULL,
                        surface};
}

static CanvasArea screen_area(const Screen *screen) {
    CanvasArea picture = all_of(screen->width, screen->height, NULL);
    CanvasArea area = part_of(&picture, screen->area);
    area.size = screen->size;
    return area;
}

static CanvasArea coarse_area(const Screen *screen) {
    CanvasArea area = all_of((uint32_t)screen->size.x, (uint32_t)screen->size.y, NULL);
    area.top_row_first = true;
    return area;
}

GpuRect composition_size_of(const Screen *screen, const Shot *shot) {
    CanvasArea whole = shot->image
                           ? all_of(shot->image->image.width, shot->image->image.height, NULL)
                       : screen->is_pixelated ? coarse_area(screen)
                                              : screen_area(screen);
    return part_of(&whole, shot->viewport).pixels;
}

static Gpu *gpu_of(const Painter *painter) { return painter->world->resources->gpu; }

// With `pixels` NULL, all of the bound target.
static void clear(Gpu *gpu, const GpuRect *pixels, DioColor color) {
    if (pixels) gpu_set_scissor(pixels);
    gpu_target_clear(gpu,
                     (float[]){color.r * color.a, color.g * color.a, color.b * color.a, color.a});
    if (pixels) gpu_set_scissor(NULL);
}

// `beneath` is the plain colour that the area still has, or NULL. Meshes blend with it in linear
// light.
static void draw_meshes(Painter *painter, const DioColor *beneath) {
    canvas_flush(painter->canvas);
    const GpuTarget *target = painter_mesh_target(painter);
    if (!target) {
        gpu_target_bind(gpu_of(painter), painter->output);
        return;
    }
    DioColor background = painter->shot->options.background;
    bool replaces = background.a == 1 || (beneath && background.a == 0);
    DioLinearColor back = dio_color_to_linear(beneath && background.a == 0 ? *beneath : background);
    clear(gpu_of(painter), NULL, (DioColor){back.r, back.g, back.b, back.a});
    painter->failed |=
        !world_pass_draw(painter->world, painter->scene, painter->shot, painter->mesh_target,
                         painter->options, painter->stats, painter->error);
    world_pass_present(painter->world, target, painter->output, &painter->area, !replaces);
}

static bool has_pixels(const CanvasArea *area) {
    return area->pixels.width > 0 && area->pixels.height > 0;
}

// False if it covers no pixel.
static bool take_up_shot(Painter *painter, const Shot *shot, const CanvasArea *whole) {
    painter->shot = shot;
    painter->area = part_of(whole, shot->viewport);
    painter->mesh_target = NO_INDEX;
    return has_pixels(&painter->area);
}

static void draw_shot(Painter *painter, const DioColor *beneath) {
    const Shot *shot = painter->shot;
    if (shot_is_2d(shot)) {
        flat_pass_add_cover(painter->canvas, &painter->area, (Paint){0}, shot->options.background);
        flat_pass_add_world(painter);
    } else {
        draw_meshes(painter, beneath);
    }
    if (shot->camera != NO_INDEX) flat_pass_add_floating(painter);
}

static void add_effects(Canvas *canvas, const Shot *shot, const CanvasArea *whole) {
    CanvasArea area = part_of(whole, shot->viewport);
    if (!has_pixels(&area)) return;
    flat_pass_add_cover(canvas, &area, (Paint){0}, shot->flash);
    flat_pass_add_cover(canvas, &area, (Paint){0}, shot->fade);
}

// Of the shots, in their order, those that draw into `whole`. Its colour is `background`.
static void draw_shots(Painter *painter, const Shots *shots, const GpuTarget *output,
                       const CanvasArea *whole, DioColor background) {
    const Shot *end = shots->list.items + shots->list.count;
    const DioColor *beneath = &background;
    painter->output = output;
    canvas_begin(painter->canvas, painter->options->filter);
    for (const Shot *shot = shots->list.items; shot < end; shot++) {
        if (shot->image != whole->surface || !take_up_shot(painter, shot, whole)) continue;
        draw_shot(painter, beneath);
        beneath = NULL;
    }
    if (!whole->surface && take_up_shot(painter, &shots->floating, whole))
        flat_pass_add_floating(painter);
    for (const Shot *shot = shots->list.items; shot < end; shot++) {
        if (shot->image == whole->surface) add_effects(painter->canvas, shot, whole);
    }
    painter->failed |= !canvas_end(painter->canvas, painter->error);
}

static void draw_images(Painter *painter, const Shots *shots) {
    Gpu *gpu = gpu_of(painter);
    for (uint32_t i = 0; i < shots->list.count; i++) {
        Surface *image = shots->list.items[i].image;
        bool is_first = image != NULL;
        for (uint32_t k = 0; k < i; k++) is_first &= shots->list.items[k].image != image;
        if (!is_first) continue;
        GpuTarget target =
            surfaces_target(&painter->world->resources->surfaces, gpu, image, painter->error);
        if (target.framebuffer == 0) {
            error_prefix(painter->error, "a camera's image");
            painter->failed = true;
            continue;
        }
        CanvasArea whole = all_of(image->image.width, image->image.height, image);
        gpu_target_bind(gpu, &target);
        clear(gpu, NULL, (DioColor){0});
        draw_shots(painter, shots, &target, &whole, (DioColor){0});
        painter->output = NULL;
        image->has_mipmaps = false;
    }
}

// The bars beside a screen of another shape are black.
static void clear_output(Gpu *gpu, const GpuTarget *output, const CanvasArea *area,
                         DioColor color) {
    bool has_bars = (uint32_t)area->pixels.width != output->shape.width ||
                    (uint32_t)area->pixels.height != output->shape.height;
    gpu_target_bind(gpu, output);
    if (has_bars) clear(gpu, NULL, (DioColor){0, 0, 0, 1});
    clear(gpu, has_bars ? &area->pixels : NULL, color);
}

static bool draw_pixelated(Painter *painter, const PictureRequest *request, const GpuTarget *output,
                           GpuTarget *coarse) {
    Gpu *gpu = gpu_of(painter);
    CanvasArea small = coarse_area(&request->screen), area = screen_area(&request->screen);
    GpuTargetShape shape = {.width = (uint32_t)small.pixels.width,
                            .height = (uint32_t)small.pixels.height};
    if (!gpu_target_prepare(gpu, coarse, shape, painter->error)) return false;
    clear_output(gpu, coarse, &small, request->options->background);
    draw_shots(painter, request->shots, coarse, &small, request->options->background);
    clear_output(gpu, output, &area, (DioColor){0});
    Surface surface = {.image = {.width = shape.width, .height = shape.height},
                       .texture = coarse->color.id};
    canvas_begin(painter->canvas, DIO_FILTER_NEAREST);
    flat_pass_add_cover(painter->canvas, &area, (Paint){.surface = &surface},
                        (DioColor){1, 1, 1, 1});
    return canvas_end(painter->canvas, painter->error);
}

void composition_draw(Painter *painter, const PictureRequest *request, const GpuTarget *output,
                      GpuTarget *coarse) {
    draw_images(painter, request->shots);
    if (request->screen.is_pixelated) {
        if (!draw_pixelated(painter, request, output, coarse)) painter->failed = true;
    } else {
        CanvasArea area = screen_area(&request->screen);
        clear_output(gpu_of(painter), output, &area, request->options->background);
        draw_shots(painter, request->shots, output, &area, request->options->background);
    }
    gpu_target_bind(gpu_of(painter), output);
}
