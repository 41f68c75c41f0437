// An emitter's curves and gradients, sampled so that many particles can read them at once.
#ifndef DIORAMA_FX_TABLES_H
#define DIORAMA_FX_TABLES_H

#include <diorama/emitter.h>

enum { TABLE_SPANS = 256 };

typedef struct Table {
    const float *samples; // TABLE_SPANS + 2, the last two alike; NULL if it is `constant`
    float constant;
} Table;

// A gradient is a table for each channel.
typedef struct Tables {
    Table lifetime_over_duration, speed_over_duration;
    Table speed_over_life, size_over_duration, size_over_life;
    Table rotation_over_duration, rotation_over_life;
    Table color_range[4], color_over_duration[4], color_over_life[4];
    float *memory; // free it with free()
} Tables;

// False if there is no memory.
bool tables_make(Tables *tables, const DioEmitterOptions *options);

bool curve_is_constant(const DioCurve *curve);

static inline bool gradient_varies(const Table channels[4]) {
    return channels[0].samples || channels[1].samples || channels[2].samples || channels[3].samples;
}

#endif
