// Cameras in the scene.
#ifndef DIORAMA_SCENE_CAMERA_H
#define DIORAMA_SCENE_CAMERA_H

#include "scene/scene.h"

#define LEAST_ZOOM 1e-4f
#define MOST_ZOOM 1e4f

bool camera_options_read(const DioCameraOptions *given, DioCameraOptions *checked, DioError *error);
bool camera_options_write(const Camera *camera, DioCameraOptions *given, DioError *error);

DioCameraOptions camera_imported_options(const PrefabCamera *source);

// These make the node a camera, and are false if there is no memory.
bool camera_add(Scene *scene, uint32_t slot, const DioCameraOptions *checked);
bool camera_add_imported(Scene *scene, uint32_t slot, const PrefabCamera *source);

static inline bool camera_options_are_extra(const DioCameraOptions *options) {
    return options->viewport_width < 1 || options->viewport_height < 1 || options->order != 0 ||
           options->image.id != 0;
}

// NULL if the node is no camera, or `slot` is NO_INDEX.
static inline Camera *camera_at(const Scene *scene, uint32_t slot) {
    uint32_t index = slot == NO_INDEX ? NO_INDEX : scene->details.items[slot].camera;
    return index == NO_INDEX ? NULL : &scene->cameras.items[index];
}

void camera_set_zoom(const Scene *scene, Camera *camera, float zoom);

static inline float camera_shake_reach(const Shake *shake) {
    return shake->elapsed < shake->duration
               ? shake->strength * (1 - shake->elapsed / shake->duration)
               : 0;
}

// Along the camera's right and up.
DioVec2 camera_shake_offset(const Camera *camera);
DioColor camera_veil_color(const Veil *veil);

#endif
