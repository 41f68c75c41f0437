// Meshes that are drawn with the material of another asset, such as a .diomat.
#ifndef DIORAMA_SCENE_DRESS_H
#define DIORAMA_SCENE_DRESS_H

#include "scene/scene.h"

// For one node that has a mesh.
void dress_mesh(Scene *scene, uint32_t slot, DioAsset asset);

// For the meshes at and under a node, each of which keeps the asset loaded. A null one gives them
// their own materials again. False if there is no mesh.
bool dress_meshes(Scene *scene, uint32_t root, DioAsset asset);

#endif
