// Changes to an open effect. Each shows at once and can be undone, or is refused and says why.
#ifndef DIORAMA_STUDIO_EFFECTS_EDITS_H
#define DIORAMA_STUDIO_EFFECTS_EDITS_H

#include "tuning.h"

// Its texts last until the next change.
DioEmitterOptions emitter_at(const Document *document, int32_t index);

// For 2D or 3D, as the effect is.
DioEmitterOptions default_emitter(const Document *document);

typedef struct EmitterLabel {
    char text[96];
} EmitterLabel;

// Its name, or else its number.
EmitterLabel emitter_label(const Document *document, int32_t index);

// `field` is the one that differs. A new model is set up to animate.
void edit_emitter(Document *document, int32_t index, const DioEmitterOptions *emitter,
                  const DioField *field);
void edit_settings(Document *document, const DioEffectSettings *settings, const DioField *field);

// These work on the chosen emitter, and choose the one that results.
void add_emitter(Document *document);
void duplicate_emitter(Document *document);
void delete_emitter(Document *document);
void move_emitter(Document *document, int32_t to);

#endif
