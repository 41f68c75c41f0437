// Getting a scene's shaders ready before they are needed. Linking is not enough: many drivers make
// their machine code at the first draw, for that draw's target, blending and samplers. So each part
// is rehearsed: drawn once through the real pass, as a single triangle with no area.
#ifndef DIORAMA_RENDER_WARM_UP_H
#define DIORAMA_RENDER_WARM_UP_H

#include "render/canvas.h"
#include "render/mesh_pass.h"
#include "render/particle_pass.h"
#include "scene/scene.h"

typedef struct WarmUp {
    Resources *resources;
    MeshPass *pass;
    DrawList *list;
    FrameUniforms *frame;
    DioFilter filter; // the app's
    bool (*out_of_time)(void *context);
    void *context;
} WarmUp;

// The target of a pass with these needs must be bound. With `fading`, opaque parts are rehearsed as
// they are drawn once their node's opacity falls.
void warm_up_meshes(const WarmUp *warm_up, const Scene *scene, uint32_t needs, bool fading);

// Likewise for billboards, trails and beams. The Frame block must be bound.
void warm_up_particles(const WarmUp *warm_up, const Scene *scene, ParticlePass *pass,
                       uint32_t needs);

// The shaders of the 2D lighting that the scene has, wherever its lights are. `area` is of the
// bound target. `warm` has a bit for each that is ready, and starts 0.
void warm_up_lighting(const WarmUp *warm_up, const Scene *scene, Canvas *canvas, LightPass *lights,
                      const CanvasArea *area, uint64_t *warm);

#endif
