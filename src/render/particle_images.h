// What an emitter's quads show: its own image, or else a soft dot, or a soft band for a ribbon.
#ifndef DIORAMA_RENDER_PARTICLE_IMAGES_H
#define DIORAMA_RENDER_PARTICLE_IMAGES_H

#include "scene/effect_quads.h"

// Zero it to start.
typedef struct SoftImages {
    Surface dot, band; // only the GPU has their pixels
} SoftImages;

// `filter` is what AUTO means for an image of the emitter's own.
Paint particle_paint(SoftImages *soft, const Scene *scene, const LiveEmitter *emitter,
                     DioFilter filter);

void soft_images_release(SoftImages *soft);

#endif
