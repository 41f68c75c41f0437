// An effect that is open. It is a copy of its own, so scenes show only what has been saved.
#ifndef DIORAMA_STUDIO_EFFECTS_TUNING_H
#define DIORAMA_STUDIO_EFFECTS_TUNING_H

#include "../preview/overlays.h"
#include "../preview/playhead.h"

enum { WHOLE_EFFECT = -1 };

typedef struct Packing Packing;

typedef struct Tuning {
    DioAsset effect; // null for as long as the file has never been readable
    DioAsset played; // the same, but with every clip on the effect's clock, and so the playhead's
    DioNode node;    // plays that; null while the document has a fault
    int32_t chosen;  // an emitter, or WHOLE_EFFECT

    Playhead playhead;
    Overlays overlays;
    double seek_cost; // of the last one, in seconds
    bool needs_seek;

    uint64_t revision; // of the content, when a fault was last looked into

    const DioField *refused; // the option whose last change went back, or NULL
    DioError refusal;
    char search[64];
    bool wants_rename;

    bool is_reloading; // the files of this emitter, once they are imported:
    int32_t reloaded;
    Packing *packing; // or NULL
} Tuning;

static inline Tuning *tuning_of(const Document *document) { return (Tuning *)document->state; }

#endif
