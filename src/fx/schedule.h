// When particles are born. Each birth has its own moment and seed, which do not depend on where
// steps begin and end.
#ifndef DIORAMA_FX_SCHEDULE_H
#define DIORAMA_FX_SCHEDULE_H

#include "fx/step.h"

// Those of the step, which began at the emitter's time `start`, and those that have been ordered.
void schedule_births(Step *step, double start);

#endif
