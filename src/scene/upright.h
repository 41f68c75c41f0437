// Models in the 2D world. The root of one is a flat, and so sorts with the sprites; it draws every
// mesh under it, those of other models too.
#ifndef DIORAMA_SCENE_UPRIGHT_H
#define DIORAMA_SCENE_UPRIGHT_H

#include "scene/scene.h"

// Takes the root of a model that is not 2D yet. False if there is no memory.
bool upright_make(Scene *scene, uint32_t root);

// Around the meshes at and under a node, in its own space. False if there is no memory.
bool upright_measure(Scene *scene, uint32_t root, DioRect *rect);

static inline bool upright_holds(const Scene *scene, uint32_t slot) {
    return scene->upright_count > 0 && tree_inherits(&scene->tree, slot, NODE_UPRIGHT);
}

#endif
