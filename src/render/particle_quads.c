#include "render/particle_quads.h"

#include "render/particle_sitting.h"

#include <stdlib.h>

View particle_view_2d(DioRect sees) {
    DioVec2 center = rect_center(sees);
    float across = sees.width / 2, down = sees.height / 2;
    return (View){.eye = {center.x, center.y, 0},
                  .right = {1, 0, 0},
                  .up = {0, -1, 0},
                  .backward = {0, 0, -1},
                  .planes = {{1, -1}, {0, 0, 1, -1}, {0}, {across, across, down, down}}};
}

static ParticleSheet sheet_of_emitter(const Scene *scene, const LiveEmitter *emitter) {
    const DioEmitterOptions *options = emitter->sim.options;
    const Surface *surface = emitter_surface(scene, emitter);
    if (!surface) return (ParticleSheet){1, 1, {1, 1}, {0, 0}};
    uint32_t columns = (uint32_t)options->sheet_columns, rows = (uint32_t)options->sheet_rows;
    uint32_t frames = (uint32_t)options->sheet_frames;
    ParticleSheet sheet = {columns, frames > 0 && frames < columns * rows ? frames : columns * rows,
                           .cell = {1 / (float)columns, 1 / (float)rows}};
    // The canvas keeps to a frame by itself.
    bool is_on_canvas = emitter->node->is_2d && !emitter_is_shaded(scene, emitter);
    float texels = is_on_canvas ? 0 : options->filter == DIO_FILTER_NEAREST ? 0.02f : 0.5f;
    if (columns > 1) sheet.inset.x = texels / (float)surface->image.width;
    if (rows > 1) sheet.inset.y = texels / (float)surface->image.height;
    return sheet;
}

static void place_planes(Sitting *sitting) {
    const CustomMaterial *material = emitter_material(sitting->scene, sitting->emitter);
    const float(*planes)[VIEW_PLANES] = sitting->view->planes;
    for (int i = 0; i < SITTING_PLANES; i++) {
        DioVec3 normal = {planes[0][i], planes[1][i], planes[2][i]};
        float length = vec3_length(normal);
        if (length == 0) continue;
        vec3_store(sitting->planes[i], vec3_scale(normal, 1 / length));
        sitting->planes[i][3] = (planes[3][i] - vec3_dot(normal, sitting->eye)) / length +
                                (material ? material->options.reach : 0);
    }
}

static Sitting sitting_of(const Scene *scene, const LiveEmitter *emitter, const View *view) {
    const EffectNode *node = emitter->node;
    Sitting sitting = {scene,
                       emitter,
                       emitter->sim.options,
                       effect_blend(scene, node, scene->effects->blend),
                       node->is_2d,
                       affine_column(&scene->tree.worlds[node->slot], 3),
                       emitter_to_world(scene, emitter),
                       .view = view,
                       .nearer = node->is_2d ? (DioVec3){0, 1, 0} : view->backward,
                       .sheet = sheet_of_emitter(scene, emitter)};
    float(*m)[4] = sitting.to_quads.m;
    m[0][3] -= sitting.origin.x;
    m[1][3] -= sitting.origin.y;
    m[2][3] -= sitting.origin.z;
    if (node->is_2d) m[0][2] = m[1][2] = m[2][0] = m[2][1] = m[2][2] = m[2][3] = 0;
    for (int i = 0; i < 3; i++) {
        DioVec3 axis = affine_column(&sitting.to_quads, i);
        sitting.axes[i] = vec3_normalize(axis, affine_column(&AFFINE_IDENTITY, i));
        sitting.scale = float_max(sitting.scale, vec3_length(axis));
    }
    sitting.eye = vec3_sub(view->eye, sitting.origin);
    place_planes(&sitting);
    return sitting;
}

static bool sort_quads(ParticleQuads *list, uint32_t first) {
    uint32_t count = list->keys.count;
    if (count < 2) return true;
    if (!ARRAY_RESERVE(list->keys, count) || !ARRAY_RESERVE(list->unsorted, count)) return false;
    SortItem *keys = list->keys.items;
    ParticleQuad *quads = list->quads.items + first;
    for (uint32_t i = 0; i < count; i++) keys[i].value = i;
    sort_items(keys, keys + count, count);
    memcpy(list->unsorted.items, quads, count * sizeof *quads);
    for (uint32_t i = 0; i < count; i++) quads[i] = list->unsorted.items[keys[i].value];
    return true;
}

bool particle_quads_add(ParticleQuads *list, const Scene *scene, const LiveEmitter *emitter,
                        const View *view, EmitterQuads *added) {
    *added = (EmitterQuads){.first = list->quads.count};
    if (emitter->sim.particles.count == 0 && !emitter_trails(emitter)) return true;
    Sitting sitting = sitting_of(scene, emitter, view);
    list->keys.count = 0;
    bool made = emitter_form(sitting.options) == DIO_DRAW_BILLBOARD
                    ? particle_billboards_add(list, &sitting, added)
                    : particle_strips_add(list, &sitting, added);
    added->count = list->quads.count - added->first;
    added->center = vec3_add(added->center, sitting.origin);
    return made && sort_quads(list, added->first);
}

void particle_quads_release(ParticleQuads *list) {
    free(list->quads.items);
    free(list->keys.items);
    free(list->runs.items);
    free(list->unsorted.items);
}
