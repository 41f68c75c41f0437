// A quad for each particle. A run is first worked on as arrays, which the compiler vectorises, and
// then those in view are written out, a corner in two stores.
#include "render/particle_sitting.h"

enum { RUNS_A_JOB = 8 };

typedef struct Billboards {
    const Sitting *sitting;
    ParticleQuads *list;
    bool follows_velocity, sorts;
    bool spins;                     // if not, the rotation is in `right` and `up` already
    Float4 right, up;               // for a size of 1
    float left, bottom, top, reach; // of the quad from its pivot, for a width of 1
} Billboards;

typedef struct Run {
    ParticleLooks looks;
    float cosine[PARTICLE_RUN], sine[PARTICLE_RUN];
    float margin[PARTICLE_RUN]; // by which it is inside the view
    uint32_t life[PARTICLE_RUN], red_green[PARTICLE_RUN], blue_alpha[PARTICLE_RUN];
} Run;

static Float4 float4_of(DioVec3 v) { return (Float4){v.x, v.y, v.z, 0}; }

static void transform(float (*restrict xyz)[PARTICLE_RUN], uint32_t count, Affine a) {
    for (uint32_t i = 0; i < count; i++) {
        DioVec3 v = affine_point(&a, (DioVec3){xyz[0][i], xyz[1][i], xyz[2][i]});
        xyz[0][i] = v.x, xyz[1][i] = v.y, xyz[2][i] = v.z;
    }
}

// Taylor's series for half of the angle, doubled. It is good to a ten-thousandth of the size.
static void turn(Run *run, uint32_t count, float sign) {
    for (uint32_t i = 0; i < count; i++) {
        float turns = run->looks.rotation[i] * (sign / (2 * (float)M_PI));
        // Less the nearest whole number; twice, since a huge one is rounded coarsely at first.
        for (int pass = 0; pass < 2; pass++) turns -= (turns + 0x1.8p23F) - 0x1.8p23F;
        float x = turns * (float)M_PI, xx = x * x;
        float sine =
            x * (1 + xx * (-1 / 6.0f + xx * (1 / 120.0f + xx * (-1 / 5040.0f + xx / 362880))));
        float cosine = 1 + xx * (-0.5f + xx * (1 / 24.0f + xx * (-1 / 720.0f + xx / 40320)));
        run->sine[i] = 2 * sine * cosine;
        run->cosine[i] = 1 - 2 * sine * sine;
    }
}

static void measure_margins(const Billboards *billboards, Run *run, uint32_t count) {
    const Sitting *sitting = billboards->sitting;
    const ParticleLooks *looks = &run->looks;
    float planes[SITTING_PLANES][4], reach = billboards->reach * sitting->scale;
    memcpy(planes, sitting->planes, sizeof planes);
    for (uint32_t i = 0; i < count; i++) {
        float least = INFINITY;
#pragma GCC unroll 6
        for (int p = 0; p < SITTING_PLANES; p++) {
            least = float_min(least, planes[p][0] * looks->position[0][i] +
                                         planes[p][1] * looks->position[1][i] +
                                         planes[p][2] * looks->position[2][i] + planes[p][3]);
        }
        run->margin[i] = least + reach * fabsf(looks->size[i]);
    }
    float stretch = sitting->options->stretch;
    for (uint32_t i = 0; billboards->follows_velocity && i < count; i++) {
        run->margin[i] += stretch * (fabsf(looks->velocity[0][i]) + fabsf(looks->velocity[1][i]) +
                                     fabsf(looks->velocity[2][i]));
    }
}

static void prepare(const Billboards *billboards, Run *run, uint32_t first, uint32_t count) {
    const Sitting *sitting = billboards->sitting;
    ParticleLooks *looks = &run->looks;
    unsigned wanted = LOOK_SIZE | LOOK_COLOR | LOOK_RANDOM |
                      (billboards->spins ? LOOK_ROTATION : 0) |
                      (billboards->follows_velocity ? LOOK_VELOCITY : 0);
    emitter_looks(&sitting->emitter->sim, first, count, sitting->blend, wanted, looks);
    Affine matrix = sitting->to_quads;
    transform(looks->position, count, matrix);
    matrix.m[0][3] = matrix.m[1][3] = matrix.m[2][3] = 0;
    if (billboards->follows_velocity) transform(looks->velocity, count, matrix);
    if (billboards->spins) turn(run, count, sitting->is_2d ? -1 : 1);
    measure_margins(billboards, run, count);
    for (uint32_t i = 0; i < count; i++) {
        run->life[i] = pack_shares(looks->life[i], looks->random[i]);
        run->red_green[i] = pack_shares(looks->color[0][i], looks->color[1][i]);
        run->blue_alpha[i] = pack_shares(looks->color[2][i], looks->color[3][i]);
    }
}

// Its top leads, and what it gains in length trails behind, but never past where it was born.
static Float4 face_along_velocity(const Billboards *billboards, const ParticleLooks *looks,
                                  uint32_t i, DioVec3 place, Float4 *right, Float4 *up) {
    const Sitting *sitting = billboards->sitting;
    DioVec3 velocity = {looks->velocity[0][i], looks->velocity[1][i], looks->velocity[2][i]};
    DioVec3 to_eye = vec3_normalize(sitting_to_eye(sitting, place), sitting->view->backward);
    DioVec3 side = vec3_cross(velocity, to_eye);
    float speed = vec3_length(side);
    if (!(speed > 1e-12f)) return (Float4){0};
    side = vec3_scale(side, 1 / speed);
    Float4 ahead = float4_of(vec3_cross(to_eye, side));
    *right = float4_of(side) * sitting->scale;
    *up = ahead * sitting->scale;
    return ahead * (speed * float_min(sitting->options->stretch, looks->age[i]));
}

typedef uint32_t Bits4 __attribute__((vector_size(16)));

// The UVs of a frame's corners, each in the low half of its vector.
static void corners_of_frame(DioRect frame, Float4 uvs[4]) {
    float right = frame.x + frame.width, bottom = frame.y + frame.height;
    uvs[TOP_LEFT] = (Float4){frame.x, frame.y};
    uvs[BOTTOM_LEFT] = (Float4){frame.x, bottom};
    uvs[BOTTOM_RIGHT] = (Float4){right, bottom};
    uvs[TOP_RIGHT] = (Float4){right, frame.y};
}

static QuadRun write_run(const Billboards *given, const Run *run, uint32_t count,
                         ParticleQuad *restrict quads, SortItem *restrict keys) {
    const Billboards billboards = *given;
    const Sitting *sitting = billboards.sitting;
    const ParticleLooks *looks = &run->looks;
    bool is_animated = sitting->sheet.frames > 1;
    Float4 uvs[4], sum = {0};
    corners_of_frame(sitting_frame(sitting, 0, 0, 0), uvs);
    uint32_t written = 0;
    for (uint32_t i = 0; i < count; i++) {
        float size = looks->size[i];
        if (!(run->margin[i] >= 0) || size == 0 || run->blue_alpha[i] >> 16 == 0) continue;
        DioVec3 place = {looks->position[0][i], looks->position[1][i], looks->position[2][i]};
        Float4 right = billboards.right, up = billboards.up, behind = {0};
        if (billboards.follows_velocity) {
            behind = face_along_velocity(given, looks, i, place, &right, &up);
        } else if (billboards.spins) {
            right = billboards.right * run->cosine[i] + billboards.up * run->sine[i];
            up = billboards.up * run->cosine[i] - billboards.right * run->sine[i];
        }
        if (is_animated) {
            corners_of_frame(
                sitting_frame(sitting, looks->age[i], looks->life[i], looks->random[i]), uvs);
        }
        right *= size, up *= size;
        Float4 left = float4_of(place) + right * billboards.left;
        Float4 top = left + up * billboards.top, bottom = left + up * billboards.bottom - behind;
        Float4 corners[4] = {top, bottom, bottom + right, top + right};
        Bits4 life = {0, 0, 0, run->life[i]}, color = {0, 0, run->red_green[i], run->blue_alpha[i]};
#pragma GCC unroll 4
        for (int k = 0; k < 4; k++) {
            Bits4 halves[2] = {((Bits4)corners[k] & (Bits4){~0U, ~0U, ~0U, 0}) | life,
                               (Bits4)uvs[k] | color};
            memcpy(&quads[written].corners[k].position, &halves[0], sizeof *halves);
            memcpy(&quads[written].corners[k].uv, &halves[1], sizeof *halves);
        }
        if (billboards.sorts) keys[written].key = sitting_sort_key(sitting, place, looks->age[i]);
        sum += float4_of(place);
        written++;
    }
    return (QuadRun){written, {sum[0], sum[1], sum[2]}};
}

// Each run is written where it would be if nothing were culled.
static void write_runs(void *context, uint32_t begin, uint32_t end) {
    const Billboards *billboards = context;
    const ParticleQuads *list = billboards->list;
    uint32_t total = billboards->sitting->emitter->sim.particles.count;
    Run run;
    for (uint32_t index = begin, first = begin * PARTICLE_RUN; index < end;
         index++, first += PARTICLE_RUN) {
        uint32_t count = total - first < PARTICLE_RUN ? total - first : PARTICLE_RUN;
        prepare(billboards, &run, first, count);
        list->runs.items[index] =
            write_run(billboards, &run, count, list->quads.items + list->quads.count + first,
                      billboards->sorts ? list->keys.items + first : NULL);
    }
}

static void choose_axes(Billboards *billboards) {
    const Sitting *sitting = billboards->sitting;
    DioVec3 right = sitting->view->right, up = sitting->view->up;
    if (sitting->options->facing == DIO_FACE_UPRIGHT) {
        up = sitting->axes[1];
        right = vec3_normalize(vec3_cross(up, sitting->view->backward), right);
    } else if (sitting->options->facing == DIO_FACE_FLAT) {
        right = sitting->axes[0];
        up = vec3_scale(sitting->axes[2], -1);
    }
    billboards->right = float4_of(right) * sitting->scale;
    billboards->up = float4_of(up) * sitting->scale;
    if (!sitting->is_2d) return;
    billboards->right = float4_of(affine_column(&sitting->to_quads, 0));
    billboards->up = -float4_of(affine_column(&sitting->to_quads, 1));
}

static void turn_all_alike(Billboards *billboards) {
    const Sitting *sitting = billboards->sitting;
    ParticleLooks looks;
    emitter_looks(&sitting->emitter->sim, 0, 1, sitting->blend, LOOK_ROTATION, &looks);
    float angle = sitting->is_2d ? -looks.rotation[0] : looks.rotation[0];
    Float4 right = billboards->right, up = billboards->up;
    billboards->right = right * cosf(angle) + up * sinf(angle);
    billboards->up = up * cosf(angle) - right * sinf(angle);
}

static Billboards billboards_of(ParticleQuads *list, const Sitting *sitting) {
    const DioEmitterOptions *options = sitting->options;
    float half = emitter_aspect(sitting->scene, sitting->emitter) / 2;
    DioVec2 pivot = {options->pivot.x, sitting->is_2d ? -options->pivot.y : options->pivot.y};
    Billboards billboards = {sitting,
                             list,
                             options->facing == DIO_FACE_VELOCITY,
                             options->sort != DIO_SORT_NONE,
                             .left = -0.5f - pivot.x,
                             .bottom = -half - pivot.y,
                             .top = half - pivot.y,
                             .reach = hypotf(0.5f + fabsf(pivot.x), half + fabsf(pivot.y))};
    choose_axes(&billboards);
    if (billboards.follows_velocity) return billboards;
    billboards.spins = emitter_varying_looks(&sitting->emitter->sim) & LOOK_ROTATION;
    if (!billboards.spins) turn_all_alike(&billboards);
    return billboards;
}

bool particle_billboards_add(ParticleQuads *list, const Sitting *sitting, EmitterQuads *added) {
    Billboards billboards = billboards_of(list, sitting);
    uint32_t total = sitting->emitter->sim.particles.count, kept = 0;
    uint32_t run_count = (total + PARTICLE_RUN - 1) / PARTICLE_RUN;
    if (!ARRAY_RESERVE(list->quads, total) || !ARRAY_RESERVE(list->runs, run_count) ||
        (billboards.sorts && !ARRAY_RESERVE(list->keys, total)))
        return false;
    jobs_run(sitting->scene->jobs, run_count, RUNS_A_JOB, write_runs, &billboards);
    ParticleQuad *quads = list->quads.items + list->quads.count;
    SortItem *keys = list->keys.items;
    DioVec3 sum = {0};
    for (uint32_t index = 0; index < run_count; index++) {
        QuadRun run = list->runs.items[index];
        uint32_t first = index * PARTICLE_RUN;
        if (kept != first) memmove(quads + kept, quads + first, run.count * sizeof *quads);
        if (billboards.sorts) memmove(keys + kept, keys + first, run.count * sizeof *keys);
        sum = vec3_add(sum, run.sum);
        kept += run.count;
    }
    list->quads.count += kept;
    list->keys.count = billboards.sorts ? kept : 0;
    added->particle_count = kept;
    if (kept > 0) added->center = vec3_scale(sum, 1 / (float)kept);
    return true;
}
