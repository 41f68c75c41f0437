// What is drawn over the finished scene, in sRGB: the loading screen, and then a transition.
#ifndef DIORAMA_RENDER_OVERLAY_H
#define DIORAMA_RENDER_OVERLAY_H

#include <diorama/stage.h>

// A transition as it was asked for, with its own copy of the points.
typedef struct Curtain {
    DioTransitionType type; // a MASK has both radii above 0, or at least three points around (0, 0)
    DioColor color;
    DioVec2 center, radii;
    DioVec2 points[DIO_MAX_MASK_POINTS];
    uint32_t point_count; // 0 for an ellipse
} Curtain;

typedef struct Overlay {
    bool shows_loading;
    float progress; // 0 to 1
    const Curtain *curtain;
    // At 0 nothing is hidden, and `curtain` is not read. A fade's alpha is the colour's times this.
    // A mask's hole shrinks in proportion, from just holding the whole picture to nothing at 1.
    float coverage;
} Overlay;

#endif
