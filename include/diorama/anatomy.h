// For tools: how the models at and under a node are built, in the pose that they have now.
#ifndef DIORAMA_ANATOMY_H
#define DIORAMA_ANATOMY_H

#include <diorama/pointer.h>

// Draws the triangles' edges over the meshes, and the effects' model particles, that are there now.
// It does nothing if there are none. DioStats counts the lines only in `draw_calls`.
DIO_API void dio_node_set_wireframe(DioApp *app, DioNode node, bool on);

// In the world. A joint at the top of its skeleton has its own place for its parent's.
typedef struct DioBone {
    DioVec3 parent, joint;
} DioBone;

// The joints of the models whose roots are there. The second gives how many it wrote.
DIO_API int32_t dio_node_bone_count(DioApp *app, DioNode node);
DIO_API int32_t dio_node_bones(DioApp *app, DioNode node, DioBone *bones, int32_t capacity);

// Writes the vertices' places and normals, in the world; for a mesh without normals, those of its
// triangles' centres. If they do not all fit, an even share of them does. Gives the number written,
// or -1 on failure.
DIO_API int32_t dio_node_normals(DioApp *app, DioNode node, DioRay *normals, int32_t capacity,
                                 DioError *error);

// As dio_node_bounds, but along the node's own axes and in its space.
DIO_API bool dio_node_local_bounds(DioApp *app, DioNode node, DioBounds *bounds);

#endif
