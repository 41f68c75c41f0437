// The lines that trails and beams run along.
#include "render/particle_ribbon.h"

// A beam's coarse jitter has a corner at every so many joints.
enum { JOINTS_A_BEND = 4, JITTER_SALT = 1000 };

typedef struct Strips {
    const Sitting *sitting;
    ParticleQuads *list;
    DioVec3 gravity;  // on trails
    DioVec3 end, arc; // of beams
    float unit;       // what a length in the options comes to
    uint32_t shown;
    DioVec3 sum; // of the middles of those
    ParticleRibbon ribbon;
} Strips;

static void trace_trail(Strips *strips, const Trail *trail, const TrailMark *head) {
    const Sitting *sitting = strips->sitting;
    const DioEmitterOptions *options = sitting->options;
    ParticleRibbon *ribbon = &strips->ribbon;
    TrailPoint points[MOST_RIBBON_JOINTS];
    ribbon->count =
        trail_points(emitter_trails(sitting->emitter), trail, ribbon->age, head, points);
    for (uint32_t i = 0; i < ribbon->count; i++) {
        ribbon->joints[i] =
            (RibbonJoint){trail_place(&points[i], options, &sitting->to_quads, strips->gravity),
                          points[i].since / points[ribbon->count - 1].since};
    }
}

// From -1 to 1. A few large bends with small ones on them look like lightning.
static float stray(uint32_t seed, uint32_t joint) {
    uint32_t bend = joint / JOINTS_A_BEND * JOINTS_A_BEND;
    float from = particle_random(seed, 2 * bend);
    float to = particle_random(seed, 2 * (bend + JOINTS_A_BEND));
    float coarse = from + (to - from) * (float)(joint - bend) / JOINTS_A_BEND;
    return 1.4f * coarse + 0.6f * particle_random(seed, 2 * joint + 1) - 1;
}

static void trace_beam(Strips *strips, DioVec3 start, uint32_t seed) {
    const DioEmitterOptions *options = strips->sitting->options;
    ParticleRibbon *ribbon = &strips->ribbon;
    uint32_t segments = (uint32_t)options->beam_segments;
    DioVec3 way = vec3_normalize(vec3_sub(strips->end, start), (DioVec3){1, 0, 0});
    DioVec3 aside = vec3_normalize((DioVec3){-way.y, way.x, 0}, (DioVec3){1, 0, 0});
    DioVec3 out = strips->sitting->is_2d ? (DioVec3){0} : vec3_cross(way, aside);
    uint32_t tick = (uint32_t)float_clamp(ribbon->age * options->beam_jitter_rate, 0, 1e9f);
    seed = (uint32_t)(particle_random(seed, JITTER_SALT + tick) * 0x1p24F);
    for (uint32_t i = 0; i <= segments; i++) {
        float along = (float)i / (float)segments, bow = 4 * along * (1 - along);
        DioVec3 place =
            vec3_add(vec3_lerp(start, strips->end, along), vec3_scale(strips->arc, bow));
        float reach = options->beam_jitter * strips->unit * float_min(2 * bow, 1);
        if (reach > 0) {
            place = vec3_add(place, vec3_add(vec3_scale(aside, reach * stray(seed, i)),
                                             vec3_scale(out, reach * stray(~seed, i))));
        }
        ribbon->joints[i] = (RibbonJoint){place, along};
    }
    ribbon->count = segments + 1;
}

static bool add_ribbon(Strips *strips) {
    const ParticleRibbon *ribbon = &strips->ribbon;
    uint32_t before = strips->list->quads.count;
    if (!particle_ribbon_add(strips->list, strips->sitting, ribbon)) return false;
    if (strips->list->quads.count == before) return true;
    DioVec3 tail = ribbon->joints[ribbon->count - 1].place;
    strips->sum = vec3_add(strips->sum, vec3_lerp(ribbon->joints[0].place, tail, 0.5f));
    strips->shown++;
    return true;
}

static bool add_run(Strips *strips, uint32_t first, uint32_t count) {
    const Sitting *sitting = strips->sitting;
    const Emitter *emitter = &sitting->emitter->sim;
    const Trails *trails = emitter_trails(sitting->emitter);
    ParticleRibbon *ribbon = &strips->ribbon;
    ParticleLooks looks;
    emitter_looks(emitter, first, count, sitting->blend, LOOK_ALL & ~LOOK_ROTATION, &looks);
    for (uint32_t i = 0; i < count; i++) {
        TrailMark head = {{looks.position[0][i], looks.position[1][i], looks.position[2][i]},
                          {looks.velocity[0][i], looks.velocity[1][i], looks.velocity[2][i]}};
        ribbon->size = looks.size[i];
        ribbon->age = looks.age[i];
        ribbon->life = looks.life[i];
        ribbon->random = looks.random[i];
        ribbon->color =
            (DioColor){looks.color[0][i], looks.color[1][i], looks.color[2][i], looks.color[3][i]};
        if (trails) {
            trace_trail(strips, trails_at(trails, &trails->living, first + i), &head);
        } else {
            trace_beam(strips, affine_point(&sitting->to_quads, head.position),
                       emitter->particles.origins[first + i].seed);
        }
        if (!add_ribbon(strips)) return false;
    }
    return true;
}

static bool add_orphans(Strips *strips, const Trails *trails) {
    const Sitting *sitting = strips->sitting;
    ParticleRibbon *ribbon = &strips->ribbon;
    for (uint32_t i = 0; i < trails->orphaned.count; i++) {
        const Trail *trail = trails_at(trails, &trails->orphaned, i);
        ribbon->size = trail->size;
        ribbon->age = trail->age - (1 - sitting->blend) * sitting->emitter->sim.step;
        ribbon->life = 1;
        ribbon->random = trail->random;
        ribbon->color = trail->color;
        trace_trail(strips, trail, NULL);
        if (!add_ribbon(strips)) return false;
    }
    return true;
}

static void aim(Strips *strips) {
    const Sitting *sitting = strips->sitting;
    const NodeTree *tree = &sitting->scene->tree;
    const EffectNode *node = sitting->emitter->node;
    uint32_t target = tree_slot(tree, node->target);
    strips->unit = sitting->scale * sitting->emitter->sim.scale;
    strips->gravity = vec3_scale(sitting->options->trail_gravity, strips->unit);
    strips->arc = affine_vector(&tree->worlds[node->slot], sitting->options->beam_arc);
    strips->end = target == NO_INDEX
                      ? affine_vector(&tree->worlds[node->slot], sitting->options->beam_end)
                      : vec3_sub(affine_column(&tree->worlds[target], 3), sitting->origin);
    if (sitting->is_2d) strips->gravity.z = strips->arc.z = strips->end.z = 0;
}

bool particle_strips_add(ParticleQuads *list, const Sitting *sitting, EmitterQuads *added) {
    const Trails *trails = emitter_trails(sitting->emitter);
    if (!trails && emitter_form(sitting->options) == DIO_DRAW_TRAIL) return true;
    Strips strips = {sitting, list, .shown = 0};
    aim(&strips);
    if (trails && !add_orphans(&strips, trails)) return false;
    uint32_t orphans = strips.shown, total = sitting->emitter->sim.particles.count;
    for (uint32_t first = 0; first < total; first += PARTICLE_RUN) {
        if (!add_run(&strips, first, total - first < PARTICLE_RUN ? total - first : PARTICLE_RUN))
            return false;
    }
    added->particle_count = strips.shown - orphans;
    if (strips.shown > 0) added->center = vec3_scale(strips.sum, 1 / (float)strips.shown);
    return true;
}
