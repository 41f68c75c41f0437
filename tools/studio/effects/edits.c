#include "edits.h"

#include "../vectors.h"
#include "files.h"
#include "playback.h"
#include "topics.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A model that would be this many times larger or smaller than what it replaces is fitted.
static const float misfit = 4;

DioEmitterOptions emitter_at(const Document *document, int32_t index) {
    DioEmitterOptions emitter = dio_emitter_options();
    dio_effect_get_emitter(document->studio->assets, tuning_of(document)->effect, index, &emitter,
                           NULL);
    return emitter;
}

DioEmitterOptions default_emitter(const Document *document) {
    DioEffectSettings settings = dio_effect_settings();
    dio_effect_get_settings(document->studio->assets, tuning_of(document)->effect, &settings, NULL);
    return settings.is_2d ? dio_emitter_options_2d() : dio_emitter_options();
}

EmitterLabel emitter_label(const Document *document, int32_t index) {
    EmitterLabel label;
    const char *name = emitter_at(document, index).name;
    if (name && *name)
        snprintf(label.text, sizeof label.text, "%s", name);
    else
        snprintf(label.text, sizeof label.text, "Emitter %d", index + 1);
    return label;
}

static bool conclude(Document *document, bool done, const DioField *field, const char *verb,
                     const char *what) {
    Tuning *tuning = tuning_of(document);
    tuning->refused = done ? NULL : field;
    if (done) {
        document_touch(document, "%s %s", verb, what);
        for (char *c = document->edit; (c = strchr(c, '_'));) *c = ' ';
    } else {
        drop_own_path(document, &tuning->refusal);
    }
    playback_refresh(document);
    return studio_check(document->studio, done, &tuning->refusal);
}

// What would stop a game from playing the effect goes back. But an effect that has a fault already
// may need several edits to mend it, and the choice of a model comes after the wish for one.
static bool try_emitter(Document *document, int32_t index, const DioEmitterOptions *emitter,
                        DioError *error) {
    DioAssets *assets = document->studio->assets;
    DioAsset effect = tuning_of(document)->effect;
    bool is_checked = document->fault.code == DIO_OK && !emitter_lacks_model(emitter);
    const char *text = dio_effect_text(assets, effect, error);
    char *before = text ? strdup(text) : NULL;
    if (!before) return text && fail_for_memory(error);
    bool is_set = dio_effect_set_emitter(assets, effect, index, emitter, error);
    bool is_good = is_set && (!is_checked || playback_check(document, error));
    if (is_set && !is_good) dio_effect_set_text(assets, effect, before, NULL);
    free(before);
    return is_good;
}

typedef struct ModelFacts {
    float extent; // 0 if it is unknown
    bool has_clips, has_clip;
} ModelFacts;

static ModelFacts learn_of(const Document *document, const char *text, const char *clip) {
    DioAssets *assets = document->studio->assets;
    DioError unwanted; // the check of the whole edit tells of it
    DioMeasure measure;
    ModelFacts facts = {0};
    DioAsset model = files_load_model(document, text, false, &unwanted);
    if (model.id != 0 && dio_asset_measure(assets, model, NULL, 0, &measure, &unwanted)) {
        DioVec3 size = from_to(measure.bounds.min, measure.bounds.max);
        facts = (ModelFacts){fmaxf(size.x, fmaxf(size.y, size.z)),
                             dio_asset_info(assets, model)->clip_count > 0,
                             clip && dio_asset_find_clip(assets, model, clip, &unwanted) >= 0};
    }
    dio_asset_release(assets, model);
    return facts;
}

// A billboard is 1 wide.
static float extent_of(const Document *document, const DioEmitterOptions *emitter) {
    return emitter_draws(emitter) == DIO_DRAW_MODEL
               ? learn_of(document, emitter->model, NULL).extent
               : 1;
}

static bool try_model(Document *document, int32_t index, DioEmitterOptions emitter,
                      DioError *error) {
    DioEmitterOptions before = emitter_at(document, index);
    ModelFacts facts = learn_of(document, emitter.model, emitter.clip);
    if (emitter.draw == DIO_DRAW_MODEL && !emitter.model) emitter.draw = DIO_DRAW_AUTO;
    if (!facts.has_clip) emitter.clip = NULL;
    if (!emitter.shape_model) emitter.shape_clip = NULL;
    if (!emitter.model && !emitter.shape_model) emitter.clip_files.count = 0;
    if (facts.has_clips && !learn_of(document, before.model, NULL).has_clips) {
        emitter.per_particle_phase = true;
        if (emitter.clip_speed == 0) emitter.clip_speed = 1;
    }
    float scale = extent_of(document, &before) / extent_of(document, &emitter);
    bool is_fitted = isnormal(scale) && (scale > misfit || scale < 1 / misfit);
    if (is_fitted) emitter.size = (DioRange){emitter.size.min * scale, emitter.size.max * scale};
    if (!try_emitter(document, index, &emitter, error)) return false;
    if (is_fitted) {
        studio_say(document->studio,
                   "Size is now %.3g, to keep the particles as large as they were; 1 is a model's "
                   "own size",
                   emitter.size.max);
    }
    return true;
}

void edit_emitter(Document *document, int32_t index, const DioEmitterOptions *emitter,
                  const DioField *field) {
    DioError *error = &tuning_of(document)->refusal;
    bool done = field->offset == offsetof(DioEmitterOptions, model)
                    ? try_model(document, index, *emitter, error)
                    : try_emitter(document, index, emitter, error);
    conclude(document, done, field, "Change", field->name);
}

void edit_settings(Document *document, const DioEffectSettings *settings, const DioField *field) {
    Tuning *tuning = tuning_of(document);
    bool done = dio_effect_set_settings(document->studio->assets, tuning->effect, settings,
                                        &tuning->refusal);
    conclude(document, done, field, "Change", field->name);
}

// "sparks 2" for "sparks", and "sparks 3" for that.
static EmitterLabel free_name(const Document *document, const char *wanted) {
    EmitterLabel name;
    snprintf(name.text, sizeof name.text, "%.80s", wanted);
    char *end = strrchr(name.text, ' ');
    if (!end || end[1 + strspn(end + 1, "0123456789")]) end = name.text + strlen(name.text);
    for (int number = 2; dio_effect_find_emitter(document->studio->assets,
                                                 tuning_of(document)->effect, name.text) >= 0;
         number++)
        snprintf(end, sizeof name.text - (size_t)(end - name.text), " %d", number);
    return name;
}

static void insert(Document *document, int32_t index, DioEmitterOptions emitter, const char *verb) {
    Tuning *tuning = tuning_of(document);
    EmitterLabel name =
        free_name(document, emitter.name && *emitter.name ? emitter.name : "emitter");
    emitter.name = name.text;
    bool done = dio_effect_insert_emitter(document->studio->assets, tuning->effect, index, &emitter,
                                          &tuning->refusal);
    if (conclude(document, done, NULL, verb, "Emitter")) tuning->chosen = index;
}

// A fountain that suits what the view was framed on.
void add_emitter(Document *document) {
    const Viewpoint *viewpoint = &document->viewpoint;
    float unit = viewpoint->is_2d ? 100 : 1;
    if (viewpoint->is_set) unit = powf(10, roundf(log10f(viewpoint->radius / 2)));
    DioEmitterOptions emitter = default_emitter(document);
    emitter.rate = 30;
    emitter.spread = 0.4f;
    emitter.speed = (DioRange){unit, 2 * unit};
    emitter.size = (DioRange){unit / 5, unit / 5};
    insert(document,
           dio_effect_emitter_count(document->studio->assets, tuning_of(document)->effect), emitter,
           "Add");
}

void duplicate_emitter(Document *document) {
    int32_t chosen = tuning_of(document)->chosen;
    insert(document, chosen + 1, emitter_at(document, chosen), "Duplicate");
}

void delete_emitter(Document *document) {
    Tuning *tuning = tuning_of(document);
    bool done = dio_effect_remove_emitter(document->studio->assets, tuning->effect, tuning->chosen,
                                          &tuning->refusal);
    conclude(document, done, NULL, "Delete", "Emitter");
}

void move_emitter(Document *document, int32_t to) {
    Tuning *tuning = tuning_of(document);
    bool done = dio_effect_move_emitter(document->studio->assets, tuning->effect, tuning->chosen,
                                        to, &tuning->refusal);
    if (conclude(document, done, NULL, "Move", "Emitter")) tuning->chosen = to;
}
