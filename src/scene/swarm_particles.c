#include "scene/swarm_particles.h"

#include "scene/swarm.h"

void swarm_particles_describe(Swarm *swarm) {
    SwarmParticles *particles = &swarm->particles;
    const DioEmitterOptions *options = swarm->emitter->sim.options;
    unsigned varying = emitter_varying_looks(&swarm->emitter->sim);
    particles->has_own_turns = (varying & LOOK_ROTATION) || isnan(options->rotation_axis.x);
    particles->has_own_colors = varying & LOOK_COLOR;
    particles->is_aligned = options->align_to_velocity;
    particles->stride = particles->is_aligned ? 3 : 2;
}

// The least and the greatest of each of four columns.
typedef struct Extremes {
    float low[4], high[4];
} Extremes;

// Item i of the four columns goes to out[i * stride]. It rounds `count` up to a multiple of 4.
static void interleave(const void *const columns[4], uint32_t count, Float4 *out, size_t stride) {
    const float *a = columns[0], *b = columns[1], *c = columns[2], *d = columns[3];
    for (size_t i = 0; i < count; i += 4, out += 4 * stride) {
        Float4 x = float4_load(a + i), y = float4_load(b + i);
        Float4 z = float4_load(c + i), w = float4_load(d + i);
        Float4 first = __builtin_shufflevector(x, y, 0, 4, 1, 5);
        Float4 second = __builtin_shufflevector(z, w, 0, 4, 1, 5);
        Float4 third = __builtin_shufflevector(x, y, 2, 6, 3, 7);
        Float4 fourth = __builtin_shufflevector(z, w, 2, 6, 3, 7);
        out[0] = __builtin_shufflevector(first, second, 0, 1, 4, 5);
        out[stride] = __builtin_shufflevector(first, second, 2, 3, 6, 7);
        out[2 * stride] = __builtin_shufflevector(third, fourth, 0, 1, 4, 5);
        out[3 * stride] = __builtin_shufflevector(third, fourth, 2, 3, 6, 7);
    }
}

static void widen(Extremes *extremes, const Float4 *places, uint32_t count, size_t stride) {
    Float4 low = float4_load(extremes->low), high = float4_load(extremes->high);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        low = float4_min(places[i * stride], low);
        high = float4_max(places[i * stride], high);
    }
    float4_store(extremes->low, low);
    float4_store(extremes->high, high);
}

// True if any is not opaque.
static bool pack_colors(const ParticleLooks *looks, uint32_t count, uint32_t *packed) {
    typedef int32_t Int4 __attribute__((vector_size(16)));
    typedef uint32_t Bits4 __attribute__((vector_size(16)));
    for (size_t i = 0; i < count; i += 4) {
        Bits4 bytes = {0};
        for (int channel = 0; channel < 4; channel++) {
            Float4 value = float4_max(float4_load(looks->color[channel] + i), (Float4){0});
            value = float4_min(value, (Float4){1, 1, 1, 1}) * 255 + 0.5f;
            bytes |= (Bits4) __builtin_convertvector(value, Int4) << 8 * channel;
        }
        memcpy(packed + i, &bytes, sizeof bytes);
    }
    uint32_t all = UINT32_MAX;
    for (size_t i = 0; i < count; i++) all &= packed[i];
    return all >> 24 != 0xFF;
}

static void turn_upright(float columns[3][PARTICLE_RUN], uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        columns[1][i] = -columns[1][i];
        columns[2][i] = -columns[2][i];
    }
}

// A column that is not wanted is filled from any other.
static void write_run(SwarmParticles *particles, ParticleLooks *looks, uint32_t count, bool is_2d,
                      Float4 *out) {
    uint32_t colors[PARTICLE_RUN];
    if (particles->has_own_colors) particles->is_fading |= pack_colors(looks, count, colors);
    if (is_2d) turn_upright(looks->position, count);
    const void *place[] = {looks->position[0], looks->position[1], looks->position[2], looks->size};
    const void *detail[] = {looks->life, looks->random,
                            particles->has_own_turns ? looks->rotation : looks->life,
                            particles->has_own_colors ? (const void *)colors : looks->life};
    interleave(place, count, out, particles->stride);
    interleave(detail, count, out + 1, particles->stride);
    if (!particles->is_aligned) return;
    if (is_2d) turn_upright(looks->velocity, count);
    const void *way[] = {looks->velocity[0], looks->velocity[1], looks->velocity[2], looks->life};
    interleave(way, count, out + 2, particles->stride);
}

static void take_shared_looks(SwarmParticles *particles, const ParticleLooks *looks) {
    DioColor color = {looks->color[0][0], looks->color[1][0], looks->color[2][0],
                      looks->color[3][0]};
    particles->rotation = looks->rotation[0];
    particles->color =
        particles->has_own_colors ? (DioLinearColor){1, 1, 1, 1} : dio_color_to_linear(color);
    particles->is_fading = particles->color.a < 1;
}

bool swarm_particles_update(const Scene *scene, Swarm *swarm) {
    SwarmParticles *particles = &swarm->particles;
    const Emitter *sim = &swarm->emitter->sim;
    if (particles->picture == scene->swarms->picture) return true;
    swarm_particles_describe(swarm);
    // By the emitter's room and not its count, so that this grows only when that does.
    if (!ARRAY_RESERVE(particles->records,
                       ((size_t)sim->particles.capacity + 3) * particles->stride))
        return false;
    particles->picture = scene->swarms->picture;
    particles->count = sim->particles.count;
    particles->to_world = emitter_to_world(scene, swarm->emitter);
    if (sim->is_2d) affine_turn_about_x(&particles->to_world);
    if (particles->count == 0) return true;

    ParticleLooks looks;
    float blend = effect_blend(scene, swarm->emitter->node, scene->effects->blend);
    emitter_looks(sim, 0, 1, blend, LOOK_ROTATION | LOOK_COLOR, &looks);
    take_shared_looks(particles, &looks);
    unsigned wanted = LOOK_SIZE | LOOK_RANDOM | (particles->has_own_turns ? LOOK_ROTATION : 0U) |
                      (particles->has_own_colors ? LOOK_COLOR : 0U) |
                      (particles->is_aligned ? LOOK_VELOCITY : 0U);
    Extremes extremes = {{INFINITY, INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, -INFINITY, 0}};
    for (uint32_t first = 0; first < particles->count; first += PARTICLE_RUN) {
        uint32_t left = particles->count - first, count = left < PARTICLE_RUN ? left : PARTICLE_RUN;
        Float4 *out = particles->records.items + (size_t)first * particles->stride;
        emitter_looks(sim, first, count, blend, wanted, &looks);
        write_run(particles, &looks, count, sim->is_2d, out);
        widen(&extremes, out, count, particles->stride);
    }
    particles->box = (DioBounds){vec3_load(extremes.low), vec3_load(extremes.high)};
    particles->largest_size = extremes.high[3];
    return true;
}

static Affine turn_about(DioVec3 axis, float angle) {
    Transform turn = TRANSFORM_IDENTITY;
    turn.rotation = dio_quat_from_axis_angle(vec3_normalize(axis, (DioVec3){0, 1, 0}), angle);
    return affine_from_transform(&turn);
}

Affine swarm_shared_turn(const Swarm *swarm) {
    return turn_about(swarm->emitter->sim.options->rotation_axis, swarm->particles.rotation);
}

// These two are also in shaders/swarm.glsl.
static DioVec3 random_axis(float random) {
    uint32_t bits = (uint32_t)(random * 0x1p24f) * 0x9E3779B1U;
    return (DioVec3){(float)(bits >> 24) - 127.5f, (float)(bits >> 16 & 255) - 127.5f,
                     (float)(bits >> 8 & 255) - 127.5f};
}

static Affine turn_along(DioVec3 velocity) {
    DioVec3 z = vec3_normalize(velocity, (DioVec3){0, 0, 1});
    DioVec3 x = vec3_normalize((DioVec3){z.z, 0, -z.x}, (DioVec3){1, 0, 0}), y = vec3_cross(z, x);
    return (Affine){{{x.x, y.x, z.x, 0}, {x.y, y.y, z.y, 0}, {x.z, y.z, z.z, 0}}};
}

Affine swarm_particle_matrix(const Swarm *swarm, const SwarmRecord *record) {
    const SwarmParticles *particles = &swarm->particles;
    const DioEmitterOptions *options = swarm->emitter->sim.options;
    DioVec3 axis =
        isnan(options->rotation_axis.x) ? random_axis(record->random) : options->rotation_axis;
    Affine turn =
        turn_about(axis, particles->has_own_turns ? record->rotation : particles->rotation);
    if (particles->is_aligned) {
        Affine along = turn_along(record->velocity);
        turn = affine_multiply(&along, &turn);
    }
    float size = float_max(record->size, 0), place[3];
    vec3_store(place,
               vec3_sub(record->position, vec3_scale(affine_vector(&turn, options->pivot), size)));
    for (int row = 0; row < 3; row++) {
        float4_store(turn.m[row], float4_load(turn.m[row]) * size);
        turn.m[row][3] = place[row];
    }
    return affine_multiply(&particles->to_world, &turn);
}
