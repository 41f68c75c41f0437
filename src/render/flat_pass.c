#include "render/flat_pass.h"

#include "render/particle_flats.h"
#include "render/tile_pass.h"
#include "render/upright_pass.h"

static void add_figure(Canvas *canvas, const Scene *scene, const Flat *flat) {
    const Figure *figure = flat->figure;
    Affine world = scene->tree.worlds[flat->slot];
    if (figure->quads.count == 0 ||
        !rects_meet(affine_rect(&world, figure->bounds), canvas_sees(canvas)))
        return;
    if (figure->snaps) world = canvas_snap(canvas, &world);
    const FigureQuad *quads = figure->quads.items;
    Paint paint = flat->paint;
    for (uint32_t i = 0; i < figure->pieces.count; i++) {
        const FigurePiece *piece = &figure->pieces.items[i];
        paint.surface = piece->surface;
        canvas_set_paint(canvas, paint);
        canvas_set_clip(canvas, piece->is_clipped ? &piece->clip : NULL, &world);
        canvas_add_figure(canvas, quads, piece->count, &world, scene->tree.looks[flat->slot].color);
        quads += piece->count;
    }
    canvas_set_clip(canvas, NULL, NULL);
}

static void add_run(Canvas *canvas, const Scene *scene, FlatRun run, uint32_t cull_mask) {
    Flat *const *flats = scene->order.flats.items + run.first;
    const Flat *first = flats[0];
    if (first->form == FORM_QUAD) {
        canvas_set_paint(canvas, first->paint);
        canvas_add_sprites(canvas, scene, flats, run.count, cull_mask);
        return;
    }
    for (uint32_t i = 0; i < run.count; i++) {
        const Flat *flat = flats[i];
        if (!(scene->tree.looks[flat->slot].layer_mask & cull_mask)) continue;
        if (flat->form == FORM_FIGURE) {
            add_figure(canvas, scene, flat);
        } else {
            tile_pass_draw(canvas, scene, flat);
        }
    }
}

static void add_sheet(Painter *painter, bool darkness, bool glows) {
    Canvas *canvas = painter->canvas;
    darkness &= painter->shading.darkness.a > 0;
    glows &= painter->shading.has_glows;
    if (!darkness && !glows) return;
    // Its corners are places, so that it is exact however far the view is from the origin.
    Lens2d lens = shot_lens(painter->scene, painter->shot, &WORLD_SPACE);
    lens.center = (DioVec2){0, 0};
    Quad quad =
        quad_of_rect((DioRect){0, 0, painter->area.size.x, painter->area.size.y}, (TexelBox){0});
    Affine from_view = lens_inverse(&lens);
    canvas_set_view(canvas, &painter->area, &lens);
    canvas_set_paint(canvas, (Paint){0});
    canvas_set_effects(canvas, EFFECT_SHEET);
    canvas_add(canvas, &quad, &from_view, (darkness ? 0xFF000000U : 0) | (glows ? 0xFF : 0));
}

// Something self-lit must be over the darkness and yet under its neighbours in front. So the
// darkness goes before the first such, and what follows darkens itself. True if that happened.
static bool add_runs(Painter *painter, bool floating) {
    const Scene *scene = painter->scene;
    const Order *order = &scene->order;
    bool darkness_is_due = !floating && painter->shading.darkness.a > 0;
    unsigned effects = 0;
    uint32_t current = NO_INDEX;
    Lens2d lens;
    for (uint32_t i = 0; i < order->runs.count; i++) {
        FlatRun run = order->runs.items[i];
        const Space *space = &order->spaces.items[run.space];
        Flat *const *flats = order->flats.items + run.first;
        if ((space->anchor != DIO_ANCHOR_NONE) != floating) continue;
        if (floating && space->camera != painter->shot->camera) continue;
        if (darkness_is_due && (flats[0]->paint.finish & FINISH_SELF_LIT)) {
            add_sheet(painter, true, false);
            canvas_set_effects(painter->canvas, effects = EFFECT_DARKENED);
            darkness_is_due = false;
            current = NO_INDEX;
        }
        if (run.space != current) {
            lens = shot_lens(scene, painter->shot, space);
            canvas_set_view(painter->canvas, &painter->area, &lens);
            current = run.space;
        }
        if (flats[0]->form == FORM_MODEL) {
            upright_pass_draw(painter, &lens, flats, run.count, effects, floating);
        } else if (flats[0]->form == FORM_EFFECT) {
            particle_flats_draw(painter, &lens, flats, run.count, effects, floating);
        } else {
            add_run(painter->canvas, scene, run, painter->shot->options.cull_mask);
        }
    }
    return effects != 0;
}

void flat_pass_add_world(Painter *painter) {
    LightView view = {painter->shot, painter->area.pixels.width, painter->area.pixels.height,
                      painter->time};
    painter->failed |=
        !light_pass_prepare(painter->lights, painter->world->resources->gpu, painter->scene, &view,
                            &painter->shading, painter->error);
    painter->stats->lights += painter->lights->bins.texels.count;
    canvas_set_shading(painter->canvas, &painter->shading);
    bool is_darkened = add_runs(painter, false);
    add_sheet(painter, !is_darkened, true);
    canvas_set_shading(painter->canvas, NULL);
}

void flat_pass_add_floating(Painter *painter) { add_runs(painter, true); }

void flat_pass_add_cover(Canvas *canvas, const CanvasArea *area, Paint paint, DioColor color) {
    if (color.a <= 0) return;
    const Image *image = paint.surface ? &paint.surface->image : &(Image){0};
    Quad quad = quad_of_rect((DioRect){0, 0, area->size.x, area->size.y},
                             (TexelBox){0, 0, (uint16_t)image->width, (uint16_t)image->height});
    canvas_set_view(canvas, area, &(Lens2d){.to_view = AFFINE_IDENTITY});
    canvas_set_paint(canvas, paint);
    canvas_add(canvas, &quad, &AFFINE_IDENTITY, color_pack(color));
}
