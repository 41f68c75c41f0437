// The draw of one of a swarm's meshes. The mesh pass has set its state, shader and material.
#ifndef DIORAMA_RENDER_SWARM_PASS_H
#define DIORAMA_RENDER_SWARM_PASS_H

#include "render/resources.h"

// `uniforms` is the variant's. `instance` is the one that stands for the particles.
void swarm_pass_draw(Gpu *gpu, GpuUniform uniforms, const GpuPart *part, const Instance *instance,
                     bool as_edges);

#endif
