#include "fx/tables.h"

#include "core/array.h"

#include <stdlib.h>

enum { TABLE_SAMPLES = TABLE_SPANS + 2 };

bool curve_is_constant(const DioCurve *curve) {
    for (int32_t i = 1; i < curve->count; i++) {
        if (curve->keys[i].value != curve->keys[0].value) return false;
    }
    return true;
}

static DioCurve channel_of(const DioGradient *gradient, int channel) {
    DioCurve curve = {.count = gradient->count};
    for (int32_t i = 0; i < gradient->count; i++) {
        DioColor color = gradient->keys[i].color;
        const float channels[] = {color.r, color.g, color.b, color.a};
        curve.keys[i] = (DioCurveKey){gradient->keys[i].time, channels[channel]};
    }
    return curve;
}

typedef struct Baker {
    float *memory; // NULL only counts
    size_t used;
} Baker;

static Table bake(Baker *baker, const DioCurve *curve) {
    if (curve_is_constant(curve)) return (Table){.constant = curve->keys[0].value};
    float *samples = baker->memory ? baker->memory + baker->used : NULL;
    baker->used += TABLE_SAMPLES;
    for (int i = 0; samples && i < TABLE_SAMPLES; i++)
        samples[i] = dio_curve_sample(curve, (float)i / TABLE_SPANS);
    return (Table){.samples = samples};
}

static void bake_gradient(Baker *baker, const DioGradient *gradient, Table channels[4]) {
    for (int channel = 0; channel < 4; channel++) {
        DioCurve curve = channel_of(gradient, channel);
        channels[channel] = bake(baker, &curve);
    }
}

static void bake_all(Baker *baker, const DioEmitterOptions *options, Tables *tables) {
    tables->lifetime_over_duration = bake(baker, &options->lifetime_over_duration);
    tables->speed_over_duration = bake(baker, &options->speed_over_duration);
    tables->speed_over_life = bake(baker, &options->speed_over_life);
    tables->size_over_duration = bake(baker, &options->size_over_duration);
    tables->size_over_life = bake(baker, &options->size_over_life);
    tables->rotation_over_duration = bake(baker, &options->rotation_over_duration);
    tables->rotation_over_life = bake(baker, &options->rotation_over_life);
    bake_gradient(baker, &options->color_range, tables->color_range);
    bake_gradient(baker, &options->color_over_duration, tables->color_over_duration);
    bake_gradient(baker, &options->color_over_life, tables->color_over_life);
    tables->memory = baker->memory;
}

bool tables_make(Tables *tables, const DioEmitterOptions *options) {
    Baker baker = {0};
    bake_all(&baker, options, tables);
    if (baker.used == 0) return true;
    baker = (Baker){.memory = malloc(baker.used * sizeof(float))};
    bake_all(&baker, options, tables);
    return baker.memory != NULL;
}
