// Lights in the scene, and how a file's lights become them.
#ifndef DIORAMA_SCENE_LIGHT_H
#define DIORAMA_SCENE_LIGHT_H

#include "scene/scene.h"

enum { MOST_CASCADES = 4 };

bool light_options_read(const DioLightOptions *given, DioLightOptions *checked, DioError *error);
bool light_options_write(const Light *light, DioLightOptions *given, DioError *error);

void light_set(Light *light, const DioLightOptions *checked);

DioLightOptions light_imported_options(const PrefabLight *source, float intensity_scale);

// These make the node a light, and are false if there is no memory.
bool light_add(Scene *scene, uint32_t slot, DioLightType type, const DioLightOptions *checked);
bool light_add_imported(Scene *scene, uint32_t slot, const PrefabLight *source,
                        float intensity_scale, DioNode model_root);
bool light_add_fill(Scene *scene, uint32_t slot);

// What its lengths are multiplied by. The scene must be settled.
float light_world_scale(const Scene *scene, const Light *light);

#endif
