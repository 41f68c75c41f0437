// Export Pack: the saved effect with all that it uses, written in the background.
#ifndef DIORAMA_STUDIO_EFFECTS_PACKING_H
#define DIORAMA_STUDIO_EFFECTS_PACKING_H

#include "tuning.h"

typedef enum PackingState {
    PACKING_NONE,
    PACKING_BUSY,
    PACKING_NEEDS_CONSENT, // to take files from outside the project; nothing has been written
    PACKING_FAILED,
    PACKING_DONE,
} PackingState;

// Saves the effect first. It reports a failure to start.
void packing_start(Document *document, const char *output);

// In each frame. `report` is for the user, and lasts until the next call.
PackingState packing_poll(Document *document, const char **report);

// After PACKING_NEEDS_CONSENT.
void packing_allow_outside(Document *document);

// Waits for it, if need be.
void packing_end(Document *document);

#endif
