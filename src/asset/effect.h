// A particle effect as plain data.
#ifndef DIORAMA_ASSET_EFFECT_H
#define DIORAMA_ASSET_EFFECT_H

#include "asset/content.h"
#include "asset/reference.h"
#include "core/options.h"

#include <diorama/effect_asset.h>

enum { MOST_EMITTERS = 64, MOST_PARTICLES = 1 << 24, EFFECT_VERSION = 1 };
enum { LONGEST_LIFE = 30000 }; // seconds: within half the range of a particle's clock

// A member of the file that this version does not know, kept to be written back.
typedef struct UnknownKey {
    const DioField *list; // if it is in an item of one of an emitter's lists, and which
    uint32_t item;
    const char *key, *json;
} UnknownKey;

typedef struct UnknownKeys {
    UnknownKey *items;
    uint32_t count;
} UnknownKeys;

typedef struct EffectEmitter {
    DioEmitterOptions options; // valid, with `draw` as it was given: see emitter_form
    UnknownKeys unknown;
    uint32_t line;   // where it starts in its file; 0 once the effect has been changed
    uint32_t serial; // stays with it through changes
    uint32_t targets[DIO_MAX_EMITTER_ITEMS]; // the emitter that each of its sub-emitters names
    bool is_sub_emitter;
} EffectEmitter;

typedef struct Effect {
    const char *path; // that its emitters' paths count from; NULL if it has no file
    DioId id;
    DioEffectSettings settings;
    EffectEmitter *emitters;
    uint32_t emitter_count;       // from 1 to MOST_EMITTERS
    uint8_t order[MOST_EMITTERS]; // each emitter comes before those that it sets off
    AssetReference *references;   // the ids of the files that its emitters name, where known
    uint32_t reference_count;
    UnknownKeys unknown;
    // The revision that was last read from text, if this is not that one. Serials mean the same
    // only among revisions that come from one.
    uint32_t origin;
    uint64_t file_sum; // of its file, as it was read or last saved; 0 if it came from elsewhere
    const char *text;  // as it would be saved; NULL until that is asked for
} Effect;

extern const DioFieldTable emitter_options_table, effect_settings_table;

static inline bool option_is_given(const char *text) { return text && text[0]; }

static inline DioEmitterOptions emitter_defaults(const DioEffectSettings *settings) {
    return settings->is_2d ? dio_emitter_options_2d() : dio_emitter_options();
}

// Never DIO_DRAW_AUTO.
static inline DioParticleForm emitter_form(const DioEmitterOptions *options) {
    if (options->draw != DIO_DRAW_AUTO) return options->draw;
    return option_is_given(options->model) ? DIO_DRAW_MODEL : DIO_DRAW_BILLBOARD;
}

// An option that names a file.
typedef struct EmitterFile {
    const char **text; // in the options; never empty
    const char *key;
    DioAssetType type;
    bool is_used; // by the way that the emitter is set up
} EmitterFile;

enum { MOST_EMITTER_FILES = 5 + 2 * DIO_MAX_EMITTER_ITEMS };

uint32_t emitter_list_files(DioEmitterOptions *options, EmitterFile files[MOST_EMITTER_FILES]);

// With its id, if that is known.
AssetReference effect_reference(const Effect *effect, const char *path);

// NO_INDEX if no emitter has this name.
uint32_t effect_find_emitter(const Effect *effect, const char *name);

// That error, with the names that there are.
void effect_lacks_emitter(const Effect *effect, const char *name, DioError *error);

// Puts the emitter's line and index before the message.
void effect_blame_emitter(const Effect *effect, uint32_t index, DioError *error);

typedef struct EffectFault {
    uint32_t emitter, sub_emitter; // the second is NO_INDEX if it is the emitter's name
} EffectFault;

// Fills in `targets`, `is_sub_emitter` and `order`. It fails for a name that is used twice or is
// not there, and for emitters that set each other off.
bool effect_link(Effect *effect, EffectFault *fault, DioError *error);

// A linked copy that owns all that it points to; none on failure.
AssetContent effect_copy(const Effect *draft, const char *name, DioError *error);

#endif
