// Emitters whose particles a test places by hand.
#ifndef DIORAMA_TESTS_EMITTERS_H
#define DIORAMA_TESTS_EMITTERS_H

#include "support/check.h"

#include <diorama/diorama.h>

// One that emits nothing by itself, and whose particles live for 100 seconds, changed by
// `settings`: "size=2;blend=additive". Its image is "white". There is also "corners": 2 by 2
// texels, of red and green over blue and white.
DioEmitterOptions emitter_with(DioApp *app, const char *settings);

DioNode emit(DioApp *app, const char *settings);
DioNode emit_2d(DioApp *app, const char *settings);

// Both return the effect.
DioNode launch(DioApp *app, DioNode effect, DioVec3 position, DioVec3 velocity);
DioNode place(DioApp *app, DioNode effect, float x, float y, float z);

void run_for(DioApp *app, int sixtieths);

#endif
