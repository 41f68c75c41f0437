// Placing a camera, and setting its planes, so that something fills its view.
#ifndef DIORAMA_SCENE_FRAMING_H
#define DIORAMA_SCENE_FRAMING_H

#include "scene/scene.h"

typedef struct FrameRequest {
    DioBounds box; // the camera looks at its centre
    DioVec3 side;  // from there to the camera
    float aspect;  // the view's width over its height
} FrameRequest;

void frame_box(Scene *scene, Camera *camera, FrameRequest request);

// Comes as close as the meshes under `root` allow, which the box must hold. False without memory.
bool frame_meshes(Scene *scene, Camera *camera, FrameRequest request, uint32_t root);

// The same for particles.
void frame_effects(Scene *scene, Camera *camera, FrameRequest request, uint32_t root);

#endif
