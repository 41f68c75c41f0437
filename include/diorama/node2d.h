// Nodes in 2D: pixels, with Y down. They are the same nodes as in 3D, seen along Z.
//
// Children are drawn over their parent, and siblings in their order, unless said otherwise here.
#ifndef DIORAMA_NODE2D_H
#define DIORAMA_NODE2D_H

#include <diorama/asset.h>
#include <diorama/node.h>

// As in node.h, but that they leave Z as it is.
DIO_API DioVec2 dio_node_position_2d(const DioApp *app, DioNode node);
DIO_API DioVec2 dio_node_world_position_2d(const DioApp *app, DioNode node);
DIO_API DioVec2 dio_node_scale_2d(const DioApp *app, DioNode node);
DIO_API void dio_node_set_position_2d(DioApp *app, DioNode node, DioVec2 position);
DIO_API void dio_node_set_scale_2d(DioApp *app, DioNode node, DioVec2 scale);

// Sets the node's parent and its position there, as a jump. It gives back the node, so that it can
// wrap the call that makes it; after a failure it gives null, and has changed nothing.
DIO_API DioNode dio_node_place_2d(DioApp *app, DioNode node, DioNode parent, DioVec2 position,
                                  DioError *error);

// Radians clockwise, read back from -pi to pi. Setting it replaces the node's whole rotation.
DIO_API float dio_node_angle(const DioApp *app, DioNode node);
DIO_API void dio_node_set_angle(DioApp *app, DioNode node, float angle);

// A node, with all that is under it, is drawn over its siblings of a lower order. One below 0 is
// drawn behind its parent. New nodes have 0.
DIO_API int32_t dio_node_z_order(const DioApp *app, DioNode node);
DIO_API void dio_node_set_z_order(DioApp *app, DioNode node, int32_t order);

// Of the node's children with one z order, those lower on the screen are drawn in front.
DIO_API void dio_node_set_sort_by_y(DioApp *app, DioNode node, bool on);

typedef enum DioAnchor {
    DIO_ANCHOR_NONE = 0,
    DIO_ANCHOR_TOP_LEFT = 1,
    DIO_ANCHOR_TOP = 2,
    DIO_ANCHOR_TOP_RIGHT = 3,
    DIO_ANCHOR_LEFT = 4,
    DIO_ANCHOR_CENTER = 5,
    DIO_ANCHOR_RIGHT = 6,
    DIO_ANCHOR_BOTTOM_LEFT = 7,
    DIO_ANCHOR_BOTTOM = 8,
    DIO_ANCHOR_BOTTOM_RIGHT = 9,
} DioAnchor;

// A floating node is drawn over the world, whether that is 2D or 3D, in screen units. Its position
// counts from this point of the screen, and not from its parent; if it is under a camera, from this
// point of that camera's picture, and it shows only there. NONE puts it back in the world.
DIO_API DioAnchor dio_node_floating(const DioApp *app, DioNode node);
DIO_API void dio_node_set_floating(DioApp *app, DioNode node, DioAnchor anchor);

// How far the node is drawn to scroll as a camera moves: 1 with the world, 0 not at all. Factors
// multiply down the tree. It is in its place when the view is centred on the origin.
DIO_API DioVec2 dio_node_parallax(const DioApp *app, DioNode node);
DIO_API void dio_node_set_parallax(DioApp *app, DioNode node, DioVec2 factor);

typedef enum DioBlend {
    DIO_BLEND_NORMAL = 0,
    DIO_BLEND_ADDITIVE = 1,
    DIO_BLEND_MULTIPLY = 2,
    DIO_BLEND_SCREEN = 3,
} DioBlend;

// These take a node that draws in 2D (a sprite, shape, text or map layer), and leave its children.
DIO_API bool dio_node_set_blend(DioApp *app, DioNode node, DioBlend blend, DioError *error);
DIO_API bool dio_node_set_filter(DioApp *app, DioNode node, DioFilter filter, DioError *error);

// The box that such a node takes up, in its own space; all 0 for any other node.
DIO_API DioRect dio_node_rect(const DioApp *app, DioNode node);

#endif
