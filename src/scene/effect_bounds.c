#include "scene/effect_bounds.h"

#include "scene/effect_quads.h"

typedef struct Measure {
    const DioEmitterOptions *options;
    const Trails *trails;
    Affine to_world;
    float unit;      // what a length in the options comes to
    DioBounds shape; // of a particle of size 1, about its position, in the world
    DioVec3 beam_end, beam_arc;
    DioBounds box;
} Measure;

static DioBounds cube(float half) { return bounds_grown((DioBounds){0}, half); }

static DioBounds shape_of_model(const DioEmitterOptions *options, DioBounds model) {
    if (bounds_is_empty(model)) return cube(0);
    DioVec3 min = vec3_sub(model.min, options->pivot), max = vec3_sub(model.max, options->pivot);
    DioVec3 far = {float_max(-min.x, max.x), float_max(-min.y, max.y), float_max(-min.z, max.z)};
    if (options->align_to_velocity || options->rotation_axis.x != 0 ||
        options->rotation_axis.z != 0)
        return cube(vec3_length(far));
    float around = hypotf(far.x, far.z);
    return (DioBounds){{-around, min.y, -around}, {around, max.y, around}};
}

static DioBounds shape_of_quads(const Scene *scene, const LiveEmitter *emitter) {
    const DioEmitterOptions *options = emitter->sim.options;
    if (emitter_form(options) != DIO_DRAW_BILLBOARD) {
        float widest = 0;
        for (int32_t i = 0; i < options->trail_width.count; i++)
            widest = float_max(widest, options->trail_width.keys[i].value);
        return cube(widest / 2);
    }
    DioBounds shape = cube(hypotf(0.5f + fabsf(options->pivot.x),
                                  emitter_aspect(scene, emitter) / 2 + fabsf(options->pivot.y)));
    if (options->facing == DIO_FACE_FLAT && !emitter->node->is_2d) shape.min.y = shape.max.y = 0;
    return shape;
}

static void add(Measure *measure, DioVec3 place, float size) {
    measure->box = bounds_union(measure->box,
                                (DioBounds){vec3_add(place, vec3_scale(measure->shape.min, size)),
                                            vec3_add(place, vec3_scale(measure->shape.max, size))});
}

static void add_trail(Measure *measure, const Trail *trail) {
    TrailPoint points[MOST_TRAIL_POINTS + 4];
    DioVec3 gravity = vec3_scale(measure->options->trail_gravity, measure->unit);
    for (uint32_t i = trail_points(measure->trails, trail, trail->age, NULL, points); i-- > 0;)
        add(measure, trail_place(&points[i], measure->options, &measure->to_world, gravity),
            trail->size);
}

static void add_particle(Measure *measure, const ParticleLooks *looks, uint32_t i) {
    const DioEmitterOptions *options = measure->options;
    DioVec3 place =
        affine_point(&measure->to_world, (DioVec3){looks->position[0][i], looks->position[1][i],
                                                   looks->position[2][i]});
    add(measure, place, looks->size[i]);
    if (emitter_form(options) == DIO_DRAW_BEAM) {
        // A parabola is within the triangle of its ends and twice its bow.
        DioVec3 middle = vec3_lerp(place, measure->beam_end, 0.5f);
        add(measure, measure->beam_end, looks->size[i]);
        add(measure, vec3_add(middle, vec3_scale(measure->beam_arc, 2)), looks->size[i]);
    } else if (emitter_form(options) == DIO_DRAW_BILLBOARD &&
               options->facing == DIO_FACE_VELOCITY) {
        DioVec3 velocity = affine_vector(
            &measure->to_world,
            (DioVec3){looks->velocity[0][i], looks->velocity[1][i], looks->velocity[2][i]});
        float seconds = float_min(options->stretch, looks->age[i]);
        add(measure, vec3_sub(place, vec3_scale(velocity, seconds)), looks->size[i]);
    }
}

static Measure measure_of(const Scene *scene, const LiveEmitter *emitter, DioBounds model) {
    const DioEmitterOptions *options = emitter->sim.options;
    Affine node = tree_world_now(&scene->tree, emitter->node->slot);
    uint32_t target = tree_slot(&scene->tree, emitter->node->target);
    Affine aimed_at = target == NO_INDEX ? node : tree_world_now(&scene->tree, target);
    Measure measure = {
        options,
        emitter_trails(emitter),
        options->space == DIO_EMITTER_LOCAL ? node : AFFINE_IDENTITY,
        .beam_end = affine_point(&aimed_at, target == NO_INDEX ? options->beam_end : (DioVec3){0}),
        .beam_arc = affine_vector(&node, options->beam_arc),
        .box = BOUNDS_EMPTY};
    measure.unit = affine_largest_scale(&measure.to_world) * emitter->sim.scale;
    bool is_model = !emitter_draws_quads(emitter);
    DioBounds shape = is_model ? shape_of_model(options, model) : shape_of_quads(scene, emitter);
    DioVec3 center = bounds_center(shape);
    if (emitter->node->is_2d) center.y = -center.y;
    center = affine_vector(&measure.to_world, center);
    DioVec3 half = affine_half_size(&measure.to_world, bounds_half_size(shape));
    measure.shape = (DioBounds){vec3_sub(center, half), vec3_add(center, half)};
    return measure;
}

DioBounds emitter_bounds(const Scene *scene, const LiveEmitter *emitter, DioBounds model) {
    DioParticleForm form = emitter_form(emitter->sim.options);
    if (form == DIO_DRAW_NONE) return BOUNDS_EMPTY;
    Measure measure = measure_of(scene, emitter, model);
    const Trails *trails = measure.trails;
    uint32_t total = emitter->sim.particles.count;
    ParticleLooks looks;
    for (uint32_t first = 0; first < total; first += PARTICLE_RUN) {
        uint32_t count = total - first < PARTICLE_RUN ? total - first : PARTICLE_RUN;
        emitter_looks(&emitter->sim, first, count, 1, LOOK_SIZE | LOOK_VELOCITY, &looks);
        for (uint32_t i = 0; i < count; i++) add_particle(&measure, &looks, i);
    }
    for (uint32_t i = 0; trails && i < total; i++)
        add_trail(&measure, trails_at(trails, &trails->living, i));
    for (uint32_t i = 0; trails && i < trails->orphaned.count; i++)
        add_trail(&measure, trails_at(trails, &trails->orphaned, i));
    return form == DIO_DRAW_BEAM && total > 0
               ? bounds_grown(measure.box,
                              (float)M_SQRT2 * measure.options->beam_jitter * measure.unit)
               : measure.box;
}
