#include "fx/emitter.h"

#include "fx/head_count.h"
#include "fx/kernels.h"

#include <stdlib.h>

// Past this, running the last step backwards to draw it would lose too many digits.
#define MOST_REVERSIBLE_DRAG 20

static float highest_of(const DioCurve *curve) {
    float highest = 0;
    for (int32_t i = 0; i < curve->count; i++) highest = float_max(curve->keys[i].value, highest);
    return highest;
}

double emitter_longest_life(const DioEmitterOptions *options) {
    return (double)options->lifetime.max * highest_of(&options->lifetime_over_duration);
}

uint32_t emitter_expected_count(const DioEmitterOptions *options) {
    double life = emitter_longest_life(options);
    double emitting = options->loop ? life : fmin(life, options->duration);
    double rounds = options->loop ? floor(life / options->duration) + 1 : 1;
    double count = 2 + emitting * options->rate * highest_of(&options->rate_over_duration);
    for (int32_t i = 0; i < options->bursts.count; i++) {
        const DioBurst *burst = &options->bursts.items[i];
        count += rounds * burst->count * (burst->repeat + 1);
    }
    return (uint32_t)fmin(count, options->max_particles);
}

static unsigned streams_of(const DioEmitterOptions *options, const Tables *tables, bool has_pace) {
    bool is_pushed = options->noise > 0 || options->attractors.count || options->vortices.count;
    bool needs_previous = has_pace || is_pushed || options->collision != DIO_COLLIDE_NONE ||
                          options->drag > MOST_REVERSIBLE_DRAG;
    bool needs_phases = tables->size_over_duration.samples ||
                        tables->rotation_over_duration.samples ||
                        gradient_varies(tables->color_over_duration);
    return (needs_previous ? STREAM_PREVIOUS : 0U) | (needs_phases ? STREAM_PHASES : 0U);
}

bool emitter_change(Emitter *emitter, const DioEmitterOptions *options, bool is_2d) {
    if (!emitter->options) {
        emitter->kernels = particle_kernels();
        emitter->scale = 1;
    } else if (emitter->options->space != options->space || emitter->is_2d != is_2d) {
        emitter_clear(emitter);
    }
    emitter->options = options;
    emitter->is_2d = is_2d;
    free(emitter->tables.memory);
    bool has_tables = tables_make(&emitter->tables, options);
    const Table *pace = &emitter->tables.speed_over_life;
    emitter->motion.pace = pace->samples || pace->constant != 1 ? pace : NULL;
    emitter->streams = streams_of(options, &emitter->tables, emitter->motion.pace != NULL);

    uint32_t room = emitter->is_sub_emitter ? 1 : emitter_expected_count(options);
    const ParticleWatcher *watcher = emitter->watcher;
    if (room < emitter->particles.capacity) room = emitter->particles.capacity;
    if (has_tables &&
        (!watcher || !watcher->reserve || watcher->reserve(emitter->watcher_context, room)) &&
        particles_reserve(&emitter->particles, room, emitter->streams))
        return true;
    emitter_clear(emitter);
    particles_release(&emitter->particles);
    return false;
}

void emitter_release(Emitter *emitter) {
    particles_release(&emitter->particles);
    mesh_shape_release(&emitter->mesh);
    free(emitter->tables.memory);
    free(emitter->orders.items);
    *emitter = (Emitter){0};
}

bool emitter_watch(Emitter *emitter, const ParticleWatcher *watcher, void *context) {
    emitter->watcher = NULL;
    if (!watcher) return true;
    if (watcher->reserve && !watcher->reserve(context, emitter->particles.capacity)) return false;
    emitter->watcher = watcher;
    emitter->watcher_context = context;
    for (uint32_t i = 0; watcher->born && i < emitter->particles.count; i++)
        watcher->born(context, i);
    return true;
}

void emitter_clear(Emitter *emitter) {
    emitter->particles.count = emitter->orders.count = 0;
    const ParticleWatcher *watcher = emitter->watcher;
    if (watcher && watcher->cleared) watcher->cleared(emitter->watcher_context);
}

void emitter_rewind(Emitter *emitter, bool afresh) {
    emitter->time = 0;
    emitter->has_begun = false;
    emitter->by_time = emitter->by_distance = (Flow){0};
    emitter->starts = afresh ? 0 : emitter->starts + 1;
    if (!afresh) return;
    emitter_clear(emitter);
    emitter->clock = emitter->step = 0;
    emitter->bursts_asked = emitter->motion.now = 0;
}

void emitter_order(Emitter *emitter, BirthOrder order) {
    if (!emitter->options->enabled || order.count == 0) return;
    if (emitter->orders.count >= (uint32_t)emitter->options->max_particles) {
        emitter->troubles |= TROUBLE_FULL;
    } else if (!ARRAY_PUSH(emitter->orders, order)) {
        emitter->troubles |= TROUBLE_NO_MEMORY;
    }
}

void emitter_looks(const Emitter *emitter, uint32_t first, uint32_t count, float blend,
                   unsigned wanted, ParticleLooks *looks) {
    if (count > 0) emitter->kernels->looks(emitter, first, count, blend, wanted, looks);
}

unsigned emitter_varying_looks(const Emitter *emitter) {
    const DioEmitterOptions *options = emitter->options;
    const Tables *tables = &emitter->tables;
    bool turns = options->rotation.min != options->rotation.max || options->spin.min != 0 ||
                 options->spin.max != 0 || tables->rotation_over_duration.samples ||
                 tables->rotation_over_life.samples;
    bool shades = gradient_varies(tables->color_range) ||
                  gradient_varies(tables->color_over_duration) ||
                  gradient_varies(tables->color_over_life);
    return (turns ? LOOK_ROTATION : 0U) | (shades ? LOOK_COLOR : 0U);
}
