// An emitter's options by topic, and which of them make a difference to it.
#ifndef DIORAMA_STUDIO_EFFECTS_TOPICS_H
#define DIORAMA_STUDIO_EFFECTS_TOPICS_H

#include <diorama/emitter.h>

typedef struct Topic {
    const char *title;
    const char *summary;
    bool starts_open;
    const char *options; // their names in order, with a space on either side of each
} Topic;

// NULL past the last. The first has no title, and the last has every option that no other names.
const Topic *topic_at(int index);

// Gives its options in turn, and then NULL. Start `cursor` at 0.
const DioField *topic_next(const Topic *topic, const DioEmitterOptions *emitter, int *cursor);

// True for any that it does not know.
bool option_applies(const DioEmitterOptions *emitter, const DioField *field);

// Never DIO_DRAW_AUTO.
DioParticleForm emitter_draws(const DioEmitterOptions *emitter);

// It is to draw a model or emit from one, and has none yet.
bool emitter_lacks_model(const DioEmitterOptions *emitter);

#endif
