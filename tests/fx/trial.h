// What the tests of effects share.
#ifndef DIORAMA_TESTS_FX_TRIAL_H
#define DIORAMA_TESTS_FX_TRIAL_H

#include "core/vector.h"
#include "support/world.h"

#define STEP (1 / 60.0F)
#define V3(x, y, z) ((DioVec3){x, y, z})
#define RANGE(min, max) ((DioRange){min, max})

// Never drawn, and long-lived.
DioEmitterOptions steady(float rate);

// `count` at the start, and no more.
DioEmitterOptions burst_of(int32_t count);

// Options as text: "name=value", with semicolons between them.
void set(DioEmitterOptions *emitter, const char *options);

// With a seed of 7.
DioNode play_all(DioApp *app, const DioEmitterOptions *emitters, int32_t count, bool is_2d);
DioNode play(DioApp *app, DioEmitterOptions emitter);
DioNode play_2d(DioApp *app, DioEmitterOptions emitter);

void run(DioApp *app, int steps);

// By emitter, and then from the oldest. They last until the next call.
typedef struct Census {
    const DioParticle *all;
    int32_t count;
} Census;
Census census(const DioApp *app, DioNode node);

// Fails unless there is just one.
DioParticle only(const DioApp *app, DioNode node);

// Equal only if every particle is the same, to the bit, and in the same place in the arrays.
uint64_t fingerprint(const DioApp *app, DioNode node);

int count_of(const char *text, const char *part);

#endif
