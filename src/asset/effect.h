// A particle effect as plain data.
#ifndef DIORAMA_ASSET_EFFECT_H
#define DIORAMA_ASSET_EFFECT_H

#include "asset/content.h"
#include "asset/reference.h"
#include "core/options.h"

#include <diorama/effect.h>

enum { MOST_EMITTERS = 64, MOST_PARTICLES = 1 << 24 };

// A member of the file that this version does not know, kept to be written back.
typedef struct UnknownKey {
    const char *group; // the item of an emitter's list that holds it, as "bursts[0]"; or NULL
    const char *key, *json;
} UnknownKey;

typedef struct UnknownKeys {
    const UnknownKey *items;
    uint32_t count;
} UnknownKeys;

typedef struct EffectEmitter {
    DioEmitterOptions options; // valid, with `draw` as it was given: see emitter_form
    UnknownKeys unknown;
    uint32_t serial; // stays with it through the API's changes; 0 if it was read from text
    uint32_t targets[DIO_MOST_ITEMS]; // the emitter that each of its sub-emitters names
    bool is_sub_emitter;
} EffectEmitter;

typedef struct Effect {
    const char *path; // that its emitters' paths count from
    DioId id;
    DioEffectSettings settings;
    EffectEmitter *emitters;
    uint32_t emitter_count;       // from 1 to MOST_EMITTERS
    uint8_t order[MOST_EMITTERS]; // each emitter comes before those that it sets off
    AssetReference *references;   // the ids of the files that its emitters name, where known
    uint32_t reference_count;
    UnknownKeys unknown;
} Effect;

extern const DioFieldTable emitter_options_table, effect_settings_table;

// Never DIO_DRAW_AUTO.
static inline DioParticleForm emitter_form(const DioEmitterOptions *options) {
    if (options->draw != DIO_DRAW_AUTO) return options->draw;
    return options->model && *options->model ? DIO_DRAW_MODEL : DIO_DRAW_BILLBOARD;
}

#endif
