#include "render/particle_flats.h"

#include "render/upright_pass.h"

enum { QUADS_AT_ONCE = 128 };

// What takes a particle's quad to the canvas's.
typedef struct Conversion {
    DioVec2 image_size;
    DioVec2 cell; // of its sheet, in texels
    float gain;   // of sRGB values
    bool is_additive;
} Conversion;

// Light that is added can be brighter than its alpha.
static PackedColor premultiplied(uint64_t color, const Conversion *conversion) {
    float alpha = (float)(uint32_t)(color >> 48) * (255.0f / 65535);
    float scale = conversion->gain * alpha / 65535, most = conversion->is_additive ? 255 : alpha;
    PackedColor packed = (uint32_t)(alpha + 0.5f) << 24;
    for (int i = 0; i < 3; i++) {
        float value = (float)(uint32_t)(color >> 16 * i & 0xFFFF) * scale;
        packed |= (uint32_t)(float_min(value, most) + 0.5f) << 8 * i;
    }
    return packed;
}

static uint16_t edge_of_cell(float texel, float cell, float after) {
    return (uint16_t)(((float)(int32_t)(texel / cell) + after) * cell + 0.5f);
}

static void convert(FigureQuad *out, const ParticleQuad *quad, const Conversion *conversion) {
    const ParticleVertex *corners = quad->corners;
    DioVec2 size = conversion->image_size, cell = conversion->cell;
    DioVec2 middle = vec2_scale(vec2_add(corners[TOP_LEFT].uv, corners[BOTTOM_RIGHT].uv), 0.5f);
    float x = float_min(middle.x * size.x, size.x - 0.5f), y = middle.y * size.y;
    TexelBox limits = {edge_of_cell(x, cell.x, 0), edge_of_cell(y, cell.y, 0),
                       edge_of_cell(x, cell.x, 1), edge_of_cell(y, cell.y, 1)};
    for (int k = 0; k < 4; k++) {
        out->quad.corners[k] = (DioVec2){corners[k].position.x, corners[k].position.y};
        out->quad.texels.corners[k] = (DioVec2){corners[k].uv.x * size.x, corners[k].uv.y * size.y};
        out->quad.texels.limits[k] = limits;
        out->colors[k] = k > 0 && corners[k].color == corners[k - 1].color
                             ? out->colors[k - 1]
                             : premultiplied(corners[k].color, conversion);
    }
}

static Conversion conversion_of(const Scene *scene, const LiveEmitter *emitter, Paint paint) {
    const DioEmitterOptions *options = emitter->sim.options;
    DioVec2 size = {(float)paint.surface->image.width, (float)paint.surface->image.height};
    DioVec2 cell = {size.x / (float)options->sheet_columns, size.y / (float)options->sheet_rows};
    return (Conversion){size, emitter_surface(scene, emitter) ? cell : size,
                        powf(options->brightness, 1 / 2.2f), paint.blend == DIO_BLEND_ADDITIVE};
}

// What the game has set for the node goes before the emitter's own.
static Paint paint_of(Painter *painter, const Flat *flat, const LiveEmitter *emitter) {
    Paint paint = particle_paint(&painter->world->particles.soft, painter->scene, emitter,
                                 (DioFilter)flat->paint.filter);
    paint.finish = flat->paint.finish;
    if (flat->paint.blend != DIO_BLEND_NORMAL) paint.blend = flat->paint.blend;
    return paint;
}

static void add_emitter(Painter *painter, const Flat *flat, const LiveEmitter *emitter) {
    const Scene *scene = painter->scene;
    ParticleQuads *list = &painter->world->particles.list;
    View view = particle_view_2d(canvas_sees(painter->canvas));
    EmitterQuads quads;
    list->quads.count = 0;
    if (!particle_quads_add(list, scene, emitter, &view, &quads)) {
        painter->failed = !error_no_memory(painter->error);
        return;
    }
    if (quads.count == 0) return;
    painter->stats->particles += quads.particle_count;
    painter->stats->triangles += 2 * (int64_t)quads.count;
    Paint paint = paint_of(painter, flat, emitter);
    Conversion conversion = conversion_of(scene, emitter, paint);
    Affine to_world = AFFINE_IDENTITY;
    for (int row = 0; row < 2; row++) to_world.m[row][3] = scene->tree.worlds[flat->slot].m[row][3];
    canvas_set_paint(painter->canvas, paint);
    FigureQuad some[QUADS_AT_ONCE];
    for (uint32_t first = 0; first < quads.count; first += QUADS_AT_ONCE) {
        uint32_t count = quads.count - first < QUADS_AT_ONCE ? quads.count - first : QUADS_AT_ONCE;
        for (uint32_t i = 0; i < count; i++)
            convert(&some[i], &list->quads.items[first + i], &conversion);
        canvas_add_figure(painter->canvas, some, count, &to_world,
                          scene->tree.looks[flat->slot].color);
    }
}

// Of the quads that the pass has prepared, with room for what a custom material may do to them.
static DioBounds box_of(const ParticlePass *pass, const Affine *node) {
    DioBounds box = BOUNDS_EMPTY;
    DioVec3 origin = {node->m[0][3], node->m[1][3], 0};
    for (uint32_t i = 0; i < pass->list.quads.count; i++) {
        for (int k = 0; k < 4; k++)
            box = bounds_with_point(
                box, vec3_add(origin, pass->list.quads.items[i].corners[k].position));
    }
    const CustomMaterial *material = pass->draws.items[0].material;
    return bounds_grown(box, material ? material->options.reach : 0);
}

static void draw_shaded(Painter *painter, const Lens2d *lens, const Flat *flat,
                        const LiveEmitter *emitter, unsigned effects, bool floating) {
    ParticlePass *pass = &painter->world->particles;
    View view = particle_view_2d(canvas_sees(painter->canvas));
    DioFilter filter = (DioFilter)flat->paint.filter;
    ParticleShot shot = {painter->scene, &view, painter->area.surface, PASS_IN_2D,
                         filter == DIO_FILTER_AUTO ? painter->options->filter : filter};
    if (!particle_pass_prepare_2d(pass, &shot, emitter, painter->stats, painter->error)) {
        painter->failed = true;
    } else if (pass->draws.count > 0) {
        Paint paint = flat->paint;
        if (paint.blend == DIO_BLEND_NORMAL) paint.blend = pass->draws.items[0].paint.blend;
        upright_pass_draw_quads(painter, lens,
                                box_of(pass, &painter->scene->tree.worlds[flat->slot]), paint,
                                effects, floating);
    }
}

void particle_flats_draw(Painter *painter, const Lens2d *lens, Flat *const *flats, uint32_t count,
                         unsigned effects, bool floating) {
    for (uint32_t i = 0; i < count; i++) {
        const EffectNode *node = flats[i]->data;
        if (!(painter->scene->tree.looks[node->slot].layer_mask & painter->shot->options.cull_mask))
            continue;
        for (uint32_t k = 0; k < node->emitter_count; k++) {
            const LiveEmitter *emitter = node->emitters[k];
            if (emitter_draws_quads(emitter) && emitter_is_shaded(painter->scene, emitter))
                draw_shaded(painter, lens, flats[i], emitter, effects, floating);
            else if (emitter_draws_quads(emitter))
                add_emitter(painter, flats[i], emitter);
            Swarm *swarm = swarm_of(emitter);
            if (swarm)
                upright_pass_draw_swarm(painter, lens, swarm, flats[i]->paint, effects, floating);
        }
    }
}
