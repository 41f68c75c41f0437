// Bones and normals as they are posed now. diorama/anatomy.h has the contracts.
#ifndef DIORAMA_SCENE_ANATOMY_H
#define DIORAMA_SCENE_ANATOMY_H

#include "scene/scene.h"

#include <diorama/anatomy.h>

uint32_t scene_list_bones(const Scene *scene, uint32_t root, DioBone *bones, uint32_t capacity);

// NO_INDEX if there is no memory.
uint32_t scene_list_normals(const Scene *scene, uint32_t root, DioRay *normals, uint32_t capacity);

#endif
