// Measuring posed meshes, vertex by vertex. A `root` stands for everything at and under it as it is
// now, at a cost that the rest of the scene does not add to. All are false if there is no memory.
#ifndef DIORAMA_SCENE_BOUNDS_H
#define DIORAMA_SCENE_BOUNDS_H

#include "scene/scene.h"

// Takes some of the triangles' corners, in the world's space.
typedef void (*PointVisitor)(void *context, const DioVec3 *points, uint32_t count);

bool scene_visit_points(Scene *scene, uint32_t root, PointVisitor visit, void *context);

// In the world's space; empty if there are no meshes.
bool scene_bounds(Scene *scene, uint32_t root, DioBounds *bounds);

// The same in the space of `root` itself.
bool scene_bounds_within(Scene *scene, uint32_t root, DioBounds *bounds);

// Of the meshes' triangles, in the world's space.
bool scene_measure(Scene *scene, uint32_t root, DioMeasure *measure);

// The largest even scale at which a model asset, at rest, is no larger than `size` along any axis
// for which that is above 0. `scale` stays as it is if nothing limits it.
bool bounds_fit_scale(const Scene *scene, AssetRevision *revision, DioVec3 size, float *scale);

#endif
