#include "fx/trails.h"

#include "core/array.h"
#include "core/vector.h"

#include <stdlib.h>
#include <string.h>

// A picture is up to a step behind the newest mark, so the ring has a few more than are shown.
enum { SPARE_MARKS = 4 };
#define LEAST_INTERVAL (1.0f / 120)

static size_t stride_of(const Trails *trails) {
    return sizeof(Trail) + trails->ring_size * sizeof(TrailMark);
}

static TrailMark mark_lerp(const TrailMark *a, const TrailMark *b, float t) {
    return (TrailMark){vec3_lerp(a->position, b->position, t),
                       vec3_lerp(a->velocity, b->velocity, t)};
}

static float age_of_mark(const Trails *trails, const Trail *trail, uint32_t mark) {
    return trail->first_age + (float)mark * trails->interval;
}

static void extend(const Trails *trails, Trail *trail, TrailMark head, float age) {
    if (trail->mark_count == 0) {
        float back = float_min(age, trails->step);
        trail->head = head;
        trail->head.position = vec3_sub(head.position, vec3_scale(head.velocity, back));
        trail->first_age = trail->head_age = age - back;
        trail->marks[trail->mark_count++] = trail->head;
    }
    if (age <= trail->head_age) return;
    uint32_t due = (uint32_t)((age - trail->first_age) / trails->interval) + 1;
    if (due > trail->mark_count + trails->ring_size) trail->mark_count = due - trails->ring_size;
    for (; trail->mark_count < due; trail->mark_count++) {
        float share = (age_of_mark(trails, trail, trail->mark_count) - trail->head_age) /
                      (age - trail->head_age);
        trail->marks[trail->mark_count % trails->ring_size] = mark_lerp(&trail->head, &head, share);
    }
    trail->head = head;
    trail->head_age = age;
}

static TrailMark mark_of(const Particles *particles, uint32_t i) {
    float *const *at = particles->position, *const *velocity = particles->velocity;
    return (TrailMark){{at[0][i], at[1][i], at[2][i]},
                       {velocity[0][i], velocity[1][i], velocity[2][i]}};
}

static bool reserve(void *context, uint32_t capacity) {
    Trails *trails = context;
    if (capacity <= trails->living.capacity) return true;
    if (!array_resize(&trails->living.bytes, capacity, stride_of(trails))) return false;
    trails->living.capacity = capacity;
    return true;
}

static void born(void *context, uint32_t index) {
    Trails *trails = context;
    *trails_at(trails, &trails->living, index) = (Trail){0};
}

// Without memory the trail goes with its particle.
static void died(void *context, uint32_t index) {
    Trails *trails = context;
    Trail *trail = trails_at(trails, &trails->living, index);
    TrailArray *orphaned = &trails->orphaned;
    if (trail->mark_count == 0 || trail->size == 0 || trail->color.a == 0) return;
    if (orphaned->count == orphaned->capacity &&
        !array_grow(&orphaned->bytes, &orphaned->capacity, (size_t)orphaned->count + 1,
                    stride_of(trails)))
        return;
    extend(trails, trail, mark_of(&trails->emitter->particles, index), trail->age + trails->step);
    memcpy(trails_at(trails, orphaned, orphaned->count++), trail, stride_of(trails));
}

static void moved(void *context, uint32_t from, uint32_t to) {
    Trails *trails = context;
    memmove(trails_at(trails, &trails->living, to), trails_at(trails, &trails->living, from),
            stride_of(trails));
}

static void cleared(void *context) { ((Trails *)context)->orphaned.count = 0; }

static const ParticleWatcher watcher = {reserve, born, died, moved, cleared};

void trails_release(Trails *trails) {
    if (trails->emitter && trails->emitter->watcher == &watcher)
        (void)emitter_watch(trails->emitter, NULL, NULL);
    free(trails->living.bytes);
    free(trails->orphaned.bytes);
    *trails = (Trails){0};
}

bool trails_follow(Trails *trails, Emitter *emitter) {
    const DioEmitterOptions *options = emitter->options;
    float interval =
        float_max(options->trail_time / (float)(options->trail_points - 1), LEAST_INTERVAL);
    uint32_t ring_size = (uint32_t)options->trail_points + SPARE_MARKS;
    if (emitter->watcher == &watcher && interval == trails->interval &&
        ring_size == trails->ring_size)
        return true;
    trails_release(trails);
    *trails = (Trails){emitter, interval, ring_size, .step = 0};
    if (emitter_watch(emitter, &watcher, trails)) return true;
    trails_release(trails);
    return false;
}

void trails_begin_step(Trails *trails, float seconds) { trails->step = seconds; }

static void extend_runs(void *context, uint32_t begin, uint32_t end) {
    const Trails *trails = context;
    const Particles *particles = &trails->emitter->particles;
    ParticleLooks looks;
    for (uint32_t first = begin; first < end; first += PARTICLE_RUN) {
        uint32_t count = end - first < PARTICLE_RUN ? end - first : PARTICLE_RUN;
        emitter_looks(trails->emitter, first, count, 1, LOOK_SIZE | LOOK_COLOR | LOOK_RANDOM,
                      &looks);
        for (uint32_t i = 0; i < count; i++) {
            Trail *trail = trails_at(trails, &trails->living, first + i);
            extend(trails, trail, mark_of(particles, first + i), looks.age[i]);
            trail->age = looks.age[i];
            trail->size = looks.size[i];
            trail->random = looks.random[i];
            trail->color = (DioColor){looks.color[0][i], looks.color[1][i], looks.color[2][i],
                                      looks.color[3][i]};
        }
    }
}

void trails_end_step(Trails *trails, JobPool *jobs) {
    jobs_run(jobs, trails->emitter->particles.count, 8 * PARTICLE_RUN, extend_runs, trails);
    TrailArray *orphaned = &trails->orphaned;
    for (uint32_t i = orphaned->count; i-- > 0;) {
        Trail *trail = trails_at(trails, orphaned, i);
        bool has_gone = trail->age - trail->head_age >= trails->emitter->options->trail_time;
        trail->age += trails->step;
        if (has_gone)
            memmove(trail, trails_at(trails, orphaned, --orphaned->count), stride_of(trails));
    }
    trails->step = 0;
}

// The newest mark that is no later than `age`, or else the oldest that is left.
static uint32_t mark_before(const Trails *trails, const Trail *trail, float age) {
    uint32_t count = trail->mark_count;
    uint32_t oldest = count > trails->ring_size ? count - trails->ring_size : 0;
    uint32_t mark = (uint32_t)float_max((age - trail->first_age) / trails->interval, 0);
    return mark < oldest ? oldest : mark < count ? mark : count - 1;
}

static TrailMark mark_at_age(const Trails *trails, const Trail *trail, float age) {
    uint32_t mark = mark_before(trails, trail, age);
    bool is_last = mark + 1 == trail->mark_count;
    float from = age_of_mark(trails, trail, mark);
    float span = is_last ? trail->head_age - from : trails->interval;
    return mark_lerp(&trail->marks[mark % trails->ring_size],
                     is_last ? &trail->head : &trail->marks[(mark + 1) % trails->ring_size],
                     span > 0 ? float_clamp((age - from) / span, 0, 1) : 0);
}

uint32_t trail_points(const Trails *trails, const Trail *trail, float age, const TrailMark *head,
                      TrailPoint *points) {
    float newest = float_min(age, trail->head_age);
    float oldest = float_max(age - trails->emitter->options->trail_time, trail->first_age);
    if (trail->mark_count == 0 || newest <= oldest) return 0;
    uint32_t count = 0, last = mark_before(trails, trail, oldest);
    points[count++] = (TrailPoint){head ? *head : mark_at_age(trails, trail, newest), age - newest};
    for (uint32_t mark = mark_before(trails, trail, newest);
         mark > last && count < MOST_TRAIL_POINTS + 3; mark--) {
        float since = age - age_of_mark(trails, trail, mark);
        // One that is almost at an end would give that end a direction by rounding error.
        if (float_min(since - points[0].since, age - oldest - since) > trails->interval / 16)
            points[count++] = (TrailPoint){trail->marks[mark % trails->ring_size], since};
    }
    points[count++] = (TrailPoint){mark_at_age(trails, trail, oldest), age - oldest};
    return count;
}

DioVec3 trail_place(const TrailPoint *point, const DioEmitterOptions *options, const Affine *matrix,
                    DioVec3 gravity) {
    float seconds = point->since, drag = options->trail_drag, decay = drag * seconds;
    // How far it has gone for each unit of velocity, and of acceleration.
    float coasted = seconds * (1 - decay / 2), fallen = seconds * seconds * (0.5f - decay / 6);
    if (decay > 0.01f) {
        coasted = (1 - expf(-decay)) / drag;
        fallen = (seconds - coasted) / drag;
    }
    DioVec3 drift = vec3_scale(point->mark.velocity, options->trail_inertia * coasted);
    return vec3_add(affine_point(matrix, vec3_add(point->mark.position, drift)),
                    vec3_scale(gravity, fallen));
}
