// 2D lights in the scene.
#ifndef DIORAMA_SCENE_LIGHT2D_H
#define DIORAMA_SCENE_LIGHT2D_H

#include "scene/shot.h"

bool light2d_options_read(const DioLightOptions2d *given, DioLightOptions2d *checked,
                          DioError *error);
bool light2d_options_write(const Light2d *light, DioLightOptions2d *given, DioError *error);

// These two are false, and change nothing, if there is no memory.
bool light2d_add(Scene *scene, uint32_t slot, const DioLightOptions2d *checked);
bool light2d_set(Light2d *light, const DioLightOptions2d *checked);

// NULL if the node is no 2D light, or `slot` is NO_INDEX.
static inline Light2d *light2d_at(const Scene *scene, uint32_t slot) {
    uint32_t index = slot == NO_INDEX ? NO_INDEX : scene->details.items[slot].light2d;
    return index == NO_INDEX ? NULL : &scene->lights_2d.items[index];
}

static inline DioVec2 light2d_radii(const DioLightOptions2d *options) {
    return (DioVec2){options->radius_x,
                     isnan(options->radius_y) ? options->radius_x : options->radius_y};
}

static inline bool light2d_has_cone(const DioLightOptions2d *options) {
    return options->cone_angle < 2 * PI - 1e-3f;
}

// Moves a node's world matrix to where it seems to be in the world, if it has parallax or floats.
Affine light2d_seeming_matrix(const Scene *scene, const Shot *shot, uint32_t slot,
                              const Affine *matrix);

// How far its flicker has it dimmed at this time, from 0 to the option.
float light2d_dimming(const Light2d *light, double time);

#endif
