// A million particles under gravity and drag, being born and dying, and not drawn.
#include "bench.h"

#include "asset/effect.h"
#include "core/arena.h"
#include "core/simd.h"

#include <diorama/diorama.h>

#include <math.h>

#if SIMD_HAS_AVX2
#include <immintrin.h>
#endif

enum { PARTICLES = 1000000, STREAMS = 7, LANES = 8 };

#define STEP (1 / 60.0F)
#define GRAVITY (-9.8F)
#define DRAG 0.5F

typedef struct Fountain {
    DioApp *app;
    DioNode effect;
    Arena memory; // so the baseline has the same huge pages as the engine
    float *bare;  // the baseline's streams: position, velocity and age
} Fountain;

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Fountain *fountain = run->state;
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 64;
    options.threads = settings->threads;
    fountain->app = dio_app_create("particles", &options, error);
    if (!fountain->app) return false;

    // Lives of two seconds on average, so 8,333 are born and die in each step, in scattered places.
    DioEmitterOptions emitter = dio_emitter_options();
    int32_t count = sized(settings, PARTICLES / LANES) * LANES;
    run->items = count;
    emitter.max_particles = 2 * count < MOST_PARTICLES ? 2 * count : MOST_PARTICLES;
    emitter.lifetime = (DioRange){1, 3};
    emitter.rate = (float)count / 2;
    emitter.speed = (DioRange){4, 8};
    emitter.spread = 0.5F;
    emitter.gravity.y = GRAVITY;
    emitter.drag = DRAG;
    emitter.draw = DIO_DRAW_NONE;
    fountain->effect = dio_effect_spawn_emitter(fountain->app, &emitter, NULL, error);
    if (!fountain->effect.id || !dio_effect_seek(fountain->app, fountain->effect, 4, error))
        return false;
    fountain->bare = ARENA_NEW(&fountain->memory, float, STREAMS *(size_t)count);
    if (!fountain->bare) return error_no_memory(error);
    for (int i = 0; i < STREAMS * count; i++) fountain->bare[i] = 1;
    return true;
}

static bool step(Run *run, DioError *error) {
    const Fountain *fountain = run->state;
    dio_app_step(fountain->app, STEP);
    int32_t count = dio_effect_particle_count(fountain->app, fountain->effect);
    return fabs((double)(count - run->items)) < 5 * sqrt((double)run->items) ||
           error_set(error, DIO_ERROR_INVALID, "there are %d particles", count);
}

#if SIMD_HAS_AVX2
__attribute__((target("avx2,fma"))) static void bare_avx2(float *streams, size_t count) {
    __m256 step = _mm256_set1_ps(STEP), keep = _mm256_set1_ps(expf(-DRAG * STEP));
    __m256 gains[3] = {_mm256_set1_ps(0), _mm256_set1_ps(GRAVITY * STEP), _mm256_set1_ps(0)};
    for (float *at = streams; at < streams + count; at += LANES) {
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            float *position = at + axis * count, *velocity = at + (3 + axis) * count;
            __m256 speed = _mm256_fmadd_ps(_mm256_load_ps(velocity), keep, gains[axis]);
            _mm256_store_ps(velocity, speed);
            _mm256_store_ps(position, _mm256_fmadd_ps(speed, step, _mm256_load_ps(position)));
        }
        float *age = at + 6 * count;
        _mm256_store_ps(age, _mm256_add_ps(_mm256_load_ps(age), step));
    }
}
#endif

static void bare_portable(float *streams, size_t count) {
    float keep = expf(-DRAG * STEP);
    for (float *at = streams; at < streams + count; at++) {
        for (size_t axis = 0; axis < 3; axis++) {
            float *velocity = at + (3 + axis) * count;
            *velocity = *velocity * keep + (axis == 1 ? GRAVITY * STEP : 0);
            at[axis * count] += *velocity * STEP;
        }
        at[6 * count] += STEP;
    }
}

// 28 bytes a particle, on one thread, with no births or deaths.
static bool bare_loop(Run *run, DioError *error) {
    (void)error;
    void (*loop)(float *, size_t) = bare_portable;
#if SIMD_HAS_AVX2
    if (simd_detect() == SIMD_AVX2) loop = bare_avx2;
#endif
    loop(((Fountain *)run->state)->bare, (size_t)run->items);
    return true;
}

static void tear_down(Run *run) {
    Fountain *fountain = run->state;
    dio_app_destroy(fountain->app);
    arena_release(&fountain->memory);
}

const Case particles_case = {.name = "particles",
                             .item = "particles",
                             .iterations = 200,
                             .state_size = sizeof(Fountain),
                             .set_up = set_up,
                             .iterate = step,
                             .baseline = bare_loop,
                             .tear_down = tear_down};
