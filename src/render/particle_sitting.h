// One emitter before one camera: what particle_quads.c works out once, for the makers of each form.
#ifndef DIORAMA_RENDER_PARTICLE_SITTING_H
#define DIORAMA_RENDER_PARTICLE_SITTING_H

#include "render/particle_quads.h"

enum { SITTING_PLANES = 6 };

// How the image is cut into frames, in UVs.
typedef struct ParticleSheet {
    uint32_t columns, frames;
    DioVec2 cell;
    DioVec2 inset; // keeps a frame's neighbours from showing
} ParticleSheet;

// Places and directions are those of the quads: from the effect's node, along the world's axes.
typedef struct Sitting {
    const Scene *scene;
    const LiveEmitter *emitter;
    const DioEmitterOptions *options;
    float blend;
    bool is_2d;
    DioVec3 origin;  // the node, in the world
    Affine to_quads; // from the emitter's space
    float scale;     // of that
    DioVec3 axes[3]; // of that, as unit vectors
    const View *view;
    DioVec3 eye;
    DioVec3 nearer;                  // the way in which depth sorts
    float planes[SITTING_PLANES][4]; // facing inwards, with unit normals
    ParticleSheet sheet;
} Sitting;

// Each appends the quads in view, with a key in list->keys for each if the emitter sorts, and fills
// `particle_count` and `center`, from the node. False if there is no memory.
bool particle_billboards_add(ParticleQuads *list, const Sitting *sitting, EmitterQuads *added);
bool particle_strips_add(ParticleQuads *list, const Sitting *sitting, EmitterQuads *added);

// Of any length.
static inline DioVec3 sitting_to_eye(const Sitting *sitting, DioVec3 place) {
    return sitting->view->is_perspective ? vec3_sub(sitting->eye, place) : sitting->view->backward;
}

static inline uint32_t sitting_sort_key(const Sitting *sitting, DioVec3 place, float age) {
    DioParticleSort sort = sitting->options->sort;
    return sort_key_of_float(sort == DIO_SORT_DEPTH             ? vec3_dot(place, sitting->nearer)
                             : sort == DIO_SORT_OLDEST_IN_FRONT ? age
                                                                : -age);
}

// The part of the image that a particle shows now.
static inline DioRect sitting_frame(const Sitting *sitting, float age, float life, float random) {
    const ParticleSheet *sheet = &sitting->sheet;
    const DioEmitterOptions *options = sitting->options;
    float frames = (float)sheet->frames;
    uint32_t frame =
        (uint32_t)(isnan(options->sheet_rate) ? float_clamp(life * frames, 0, frames - 1)
                                              : float_clamp(age * options->sheet_rate, 0, 1e9f));
    if (options->sheet_random_start) frame += (uint32_t)(random * frames);
    frame %= sheet->frames;
    uint32_t row = frame / sheet->columns, column = frame % sheet->columns;
    return (DioRect){(float)column * sheet->cell.x + sheet->inset.x,
                     (float)row * sheet->cell.y + sheet->inset.y,
                     sheet->cell.x - 2 * sheet->inset.x, sheet->cell.y - 2 * sheet->inset.y};
}

// Two numbers from 0 to 1, with the first in the low half.
static inline uint32_t pack_shares(float low, float high) {
    return (uint32_t)(int32_t)(low * 65535 + 0.5f) | (uint32_t)(int32_t)(high * 65535 + 0.5f) << 16;
}

#endif
