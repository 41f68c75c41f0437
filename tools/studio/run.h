// The studio as a whole, for the command.
#ifndef DIORAMA_STUDIO_RUN_H
#define DIORAMA_STUDIO_RUN_H

#include <diorama/load_limits.h>

typedef struct StudioRequest {
    const char *folder;
    const char *file;        // to open at once, or NULL
    int32_t width, height;   // of the window, before the scale
    float scale;             // of the panels, on top of the display's own
    const DioLimits *limits; // on its loads, imports, thumbnails and packs
} StudioRequest;

// Returns when the user quits.
bool studio_run(const StudioRequest *request, DioError *error);

#endif
