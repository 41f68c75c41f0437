// Draws billboards, trails and beams with the mesh shader: one draw for each emitter.
#ifndef DIORAMA_RENDER_PARTICLE_PASS_H
#define DIORAMA_RENDER_PARTICLE_PASS_H

#include "render/particle_frames.h"
#include "render/particle_images.h"
#include "render/resources.h"

#include <diorama/app.h>

typedef struct ParticleDraw {
    const CustomMaterial *material; // or NULL
    Paint paint;
    bool is_lit;
    uint32_t first_quad, quad_count;
    uint32_t first_frame; // NO_INDEX if its shader reads none
} ParticleDraw;

// What the draws of one shot have in common.
typedef struct ParticleShot {
    const Scene *scene;
    const View *view;
    const Surface *target; // that is being drawn into, and so cannot be read; may be NULL
    uint32_t needs;        // PASS_ bits
    DioFilter filter;      // the app's
} ParticleShot;

// Zero it to start.
typedef struct ParticlePass {
    ParticleQuads list;
    SoftImages soft;
    ARRAY(QuadFrames) frames;
    ARRAY(ParticleDraw) draws;
    ARRAY(Instance) instances; // one for each draw
    ARRAY(SortItem) order;     // of the draws, from far to near, with a DrawList's keys
    uint32_t next;             // in that, the first that is yet to be drawn
    uint32_t needs;
    DioFilter filter;
    GpuLayout layouts[2]; // without frames, and with them
    GpuBuffer vertices, frame_vertices, indices, instance_vertices, material;
    uint32_t indexed_quads;
} ParticlePass;

// Collects and uploads the 3D effects in view, adding to `stats`.
bool particle_pass_prepare(ParticlePass *pass, const ParticleShot *shot, DioStats *stats,
                           DioError *error);

// The same for one emitter of a 2D effect, whose view is from particle_view_2d.
bool particle_pass_prepare_2d(ParticlePass *pass, const ParticleShot *shot,
                              const LiveEmitter *emitter, DioStats *stats, DioError *error);

// The sort key of the next draw; NULL if there are no more.
static inline const uint32_t *particle_pass_next_key(const ParticlePass *pass) {
    return pass->next < pass->order.count ? &pass->order.items[pass->next].key : NULL;
}

// The Frame block must be bound, here and below.
bool particle_pass_draw_next(ParticlePass *pass, Resources *resources, DioError *error);

// Draws an empty quad as the emitter would, to prepare the driver. It needs no view.
void particle_pass_rehearse(ParticlePass *pass, Resources *resources, const ParticleShot *shot,
                            const LiveEmitter *emitter);

void particle_pass_release(ParticlePass *pass);

#endif
