#include "scene/effect_bounds.h"

#include "scene/effect_quads.h"
#include "scene/swarm.h"

typedef struct Measure {
    const DioEmitterOptions *options;
    const Trails *trails;
    Affine to_world;
    float unit;         // what a length in the options comes to
    DioVec3 outline[8]; // of a particle of size 1, about its position, in the world
    uint32_t outline_count;
    DioVec3 beam_end, beam_arc;
    PointVisitor visit;
    void *context;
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

// The corners of a model's box, and the poles of the ball that a quad may turn in.
static void trace_outline(Measure *measure, const Scene *scene, const LiveEmitter *emitter) {
    const Swarm *swarm = swarm_of(emitter);
    DioBounds shape = swarm ? shape_of_model(measure->options, swarm->info.bounds)
                            : shape_of_quads(scene, emitter);
    measure->outline_count = swarm ? 8 : 6;
    for (uint32_t i = 0; i < measure->outline_count; i++) {
        DioVec3 point = {i & 1 ? shape.max.x : shape.min.x, i & 2 ? shape.max.y : shape.min.y,
                         i & 4 ? shape.max.z : shape.min.z};
        if (!swarm) {
            DioVec3 end = i & 1 ? shape.max : shape.min;
            point =
                (DioVec3){i / 2 == 0 ? end.x : 0, i / 2 == 1 ? end.y : 0, i / 2 == 2 ? end.z : 0};
        }
        if (emitter->node->is_2d) point.y = -point.y;
        measure->outline[i] = affine_vector(&measure->to_world, point);
    }
}

static void add(const Measure *measure, DioVec3 place, float size) {
    DioVec3 points[8];
    for (uint32_t i = 0; i < measure->outline_count; i++)
        points[i] = vec3_add(place, vec3_scale(measure->outline[i], size));
    measure->visit(measure->context, points, measure->outline_count);
}

static void add_trail(const Measure *measure, const Trail *trail) {
    TrailPoint points[MOST_TRAIL_POINTS + 4];
    DioVec3 gravity = vec3_scale(measure->options->trail_gravity, measure->unit);
    for (uint32_t i = trail_points(measure->trails, trail, trail->age, NULL, points); i-- > 0;)
        add(measure, trail_place(&points[i], measure->options, &measure->to_world, gravity),
            trail->size);
}

static void add_beam(const Measure *measure, DioVec3 start, float size) {
    enum { SAMPLES = 8 };
    float radius = vec3_length(measure->outline[0]);
    float stray =
        radius > 0 ? (float)M_SQRT2 * measure->options->beam_jitter * measure->unit / radius : 0;
    for (int i = 1; i <= SAMPLES; i++) {
        float along = (float)i / SAMPLES, bow = 4 * along * (1 - along);
        add(measure,
            vec3_add(vec3_lerp(start, measure->beam_end, along),
                     vec3_scale(measure->beam_arc, bow)),
            size + (i < SAMPLES ? stray : 0));
    }
}

static void add_particle(const Measure *measure, const ParticleLooks *looks, uint32_t i) {
    const DioEmitterOptions *options = measure->options;
    DioVec3 place =
        affine_point(&measure->to_world, (DioVec3){looks->position[0][i], looks->position[1][i],
                                                   looks->position[2][i]});
    add(measure, place, looks->size[i]);
    if (emitter_form(options) == DIO_DRAW_BEAM) {
        add_beam(measure, place, looks->size[i]);
    } else if (emitter_form(options) == DIO_DRAW_BILLBOARD &&
               options->facing == DIO_FACE_VELOCITY) {
        DioVec3 velocity = affine_vector(
            &measure->to_world,
            (DioVec3){looks->velocity[0][i], looks->velocity[1][i], looks->velocity[2][i]});
        float seconds = float_min(options->stretch, looks->age[i]);
        add(measure, vec3_sub(place, vec3_scale(velocity, seconds)), looks->size[i]);
    }
}

static Measure measure_of(const Scene *scene, const LiveEmitter *emitter) {
    const DioEmitterOptions *options = emitter->sim.options;
    Affine node = tree_world_now(&scene->tree, emitter->node->slot);
    uint32_t target = tree_slot(&scene->tree, emitter->node->target);
    Affine aimed_at = target == NO_INDEX ? node : tree_world_now(&scene->tree, target);
    Measure measure = {
        options, emitter_trails(emitter),
        options->space == DIO_EMITTER_LOCAL ? node : AFFINE_IDENTITY,
        .beam_end = affine_point(&aimed_at, target == NO_INDEX ? options->beam_end : (DioVec3){0}),
        .beam_arc = affine_vector(&node, options->beam_arc)};
    measure.unit = affine_largest_scale(&measure.to_world) * emitter->sim.scale;
    trace_outline(&measure, scene, emitter);
    return measure;
}

static void visit_emitter(const Scene *scene, const LiveEmitter *emitter, PointVisitor visit,
                          void *context) {
    if (!emitter_draws_quads(emitter) && !swarm_of(emitter)) return;
    Measure measure = measure_of(scene, emitter);
    measure.visit = visit;
    measure.context = context;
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
}

void effects_visit_points(const Scene *scene, uint32_t root, PointVisitor visit, void *context) {
    for (uint32_t i = 0; i < effects_count(scene); i++) {
        const EffectNode *node = scene->effects->nodes.items[i];
        if (!tree_is_within(&scene->tree, node->slot, root)) continue;
        for (uint32_t k = 0; k < node->emitter_count; k++)
            visit_emitter(scene, node->emitters[k], visit, context);
    }
}

static void enclose(void *context, const DioVec3 *points, uint32_t count) {
    DioBounds *box = context;
    for (uint32_t i = 0; i < count; i++) *box = bounds_with_point(*box, points[i]);
}

DioBounds effects_bounds(const Scene *scene, uint32_t root) {
    DioBounds box = BOUNDS_EMPTY;
    effects_visit_points(scene, root, enclose, &box);
    return box;
}
