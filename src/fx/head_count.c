#include "fx/head_count.h"

#include "fx/emitter.h"

#include <math.h>

enum {
    UNITS_A_SECOND = 100, // that a node is taken to move
    TOUCHES_A_LIFE = 4,
    FEWEST = 2 * PARTICLE_RUN, // that an emitter has room for
};

static double own_count(const DioEmitterOptions *options) {
    return emitter_expected_count(options) +
           emitter_longest_life(options) * options->rate_per_distance * UNITS_A_SECOND;
}

// A parent that lives less long than its children sets off several generations of them at once.
static double set_off_by(const DioEmitterOptions *parent, double parent_count,
                         const DioSubEmitter *link, const DioEmitterOptions *child) {
    double generations = 1 + emitter_longest_life(child) / fmax(emitter_longest_life(parent), 1e-6);
    return parent_count * link->count * generations *
           (link->at == DIO_PARTICLE_COLLISION ? TOUCHES_A_LIFE : 1);
}

uint64_t effect_head_count(const Effect *effect) {
    double set_off[MOST_EMITTERS] = {0}, total = 0;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        const EffectEmitter *emitter = &effect->emitters[effect->order[i]];
        const DioEmitterOptions *options = &emitter->options;
        double count = emitter->is_sub_emitter ? set_off[effect->order[i]] : own_count(options);
        count = fmin(count, options->max_particles);
        for (int32_t link = 0; link < options->sub_emitters.count; link++) {
            uint32_t target = emitter->targets[link];
            if (target == NO_INDEX) continue;
            set_off[target] += set_off_by(options, count, &options->sub_emitters.items[link],
                                          &effect->emitters[target].options);
        }
        if (emitter_form(options) == DIO_DRAW_TRAIL) count *= 1 + options->trail_points / 2.0;
        if (emitter_form(options) == DIO_DRAW_BEAM) count *= options->beam_segments;
        total += fmax(count, FEWEST);
    }
    return (uint64_t)total;
}
