// Draws the three kinds of thing that blend in 3D, merged from far to near.
#ifndef DIORAMA_RENDER_BLENDED_PASS_H
#define DIORAMA_RENDER_BLENDED_PASS_H

#include "render/billboard_pass.h"
#include "render/particle_pass.h"

// All three are prepared, and the Frame block is bound.
typedef struct BlendedPass {
    Resources *resources;
    const MeshPass *meshes;
    BillboardPass *billboards;
    ParticlePass *particles;
    DioStats *stats;
    DioError *error;
} BlendedPass;

// `range` has the blended meshes. Solid billboards go before it all.
bool blended_pass_draw(const BlendedPass *pass, MeshRange range);

#endif
