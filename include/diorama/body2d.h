// 2D collision: bodies on nodes, their contacts, queries, and characters that move and slide.
//
// Shapes are in their node's space and follow its transform. Velocities, queries and results are in
// the world, in pixels. Nothing moves by itself: there is no rigid-body dynamics.
#ifndef DIORAMA_BODY2D_H
#define DIORAMA_BODY2D_H

#include <diorama/body.h>
#include <diorama/map.h>

// Each of these gives the node a body. If it has one, that takes the new shape and options, and
// keeps its callback and contacts. A body ends with its node, and counts even while hidden.
//
// This one takes the node's own shape: that of a map's object or tile layer, or else the box that
// dio_node_rect gives now.
DIO_API bool dio_body_attach_2d(DioApp *app, DioNode node, const DioBodyOptions *options,
                                DioError *error);
DIO_API bool dio_body_attach_box_2d(DioApp *app, DioNode node, DioRect box,
                                    const DioBodyOptions *options, DioError *error);
DIO_API bool dio_body_attach_circle_2d(DioApp *app, DioNode node, DioVec2 center, float radius,
                                       const DioBodyOptions *options, DioError *error);

// These fill a box. A capsule is rounded at the ends of the longer side.
DIO_API bool dio_body_attach_capsule_2d(DioApp *app, DioNode node, DioRect box,
                                        const DioBodyOptions *options, DioError *error);
DIO_API bool dio_body_attach_ellipse_2d(DioApp *app, DioNode node, DioRect box,
                                        const DioBodyOptions *options, DioError *error);

// The points are copied. A polygon may be concave and wound either way, but not cross itself.
DIO_API bool dio_body_attach_polygon_2d(DioApp *app, DioNode node, const DioVec2 *points,
                                        int32_t count, const DioBodyOptions *options,
                                        DioError *error);
DIO_API bool dio_body_attach_polyline_2d(DioApp *app, DioNode node, const DioVec2 *points,
                                         int32_t count, const DioBodyOptions *options,
                                         DioError *error);

// Does nothing if the node has no body.
DIO_API void dio_body_detach_2d(DioApp *app, DioNode node);

// A map's solid tile layers and objects have static bodies from the start.
DIO_API bool dio_body_is_attached_2d(DioApp *app, DioNode node);
DIO_API bool dio_body_get_options_2d(DioApp *app, DioNode node, DioBodyOptions *options,
                                     DioError *error);
DIO_API bool dio_body_set_options_2d(DioApp *app, DioNode node, const DioBodyOptions *options,
                                     DioError *error);

// What was met, and where.
typedef struct DioHit2d {
    DioNode node;
    uint32_t layers; // that it is on
    bool is_tile;    // then `node` is a tile layer, and `cell` says which tile
    DioCell cell;
    DioVec2 point;  // on its surface
    DioVec2 normal; // out of it, of length 1
    float distance; // that a ray went to meet it; otherwise 0
} DioHit2d;

// Valid during the callback. It may grow at its end.
typedef struct DioContact2d {
    bool began;   // or else it has ended
    DioNode node; // whose callback this is
    // At an end, it is as it was at the beginning, and its node may have been destroyed. If `node`
    // itself is a tile layer, `other.cell` is the cell of that.
    DioHit2d other;
} DioContact2d;

typedef void (*DioContactCallback2d)(DioApp *app, const DioContact2d *contact, void *user);

// Calls `callback`, after the nodes' updates, when a body or tile in the mask begins or ceases to
// touch this one; with a sensor, to overlap it. It replaces the body's last one; NULL sets none.
DIO_API bool dio_body_on_contact_2d(DioApp *app, DioNode node, DioContactCallback2d callback,
                                    void *user, DioError *error);

typedef struct DioMoveOptions2d {
    DioOptionsHeader header;
    bool top_down;     // there are no floors or ceilings, and it slides along everything as a wall
    bool drop_through; // one-way platforms do not hold it in this move
    float max_slope;   // radians; anything steeper is a wall
    float up_x, up_y;  // against gravity
    float step_height; // pixels; it goes over lips and up steps that are no higher
} DioMoveOptions2d;

DIO_API void dio_move_options_2d_init(DioMoveOptions2d *options, size_t size);
static inline DioMoveOptions2d dio_move_options_2d(void) {
    DioMoveOptions2d options;
    dio_move_options_2d_init(&options, sizeof options);
    return options;
}

typedef struct DioMove2d {
    DioVec2 velocity; // what is left of it, to go on with in the next step
    bool on_floor, on_wall, on_ceiling;
    bool stuck;                    // it overlaps something solid and has no way out: it is crushed
    DioHit2d floor, wall, ceiling; // the last of each that it met, or all 0
    DioVec2 floor_velocity;        // of the platform that carried it
} DioMove2d;

// Moves the node at `velocity`, in pixels a second, sliding along the solid bodies in its mask. A
// sensor goes through them all. `result` may be NULL; after a failure it is all 0.
DIO_API bool dio_body_move_2d(DioApp *app, DioNode node, DioVec2 velocity, float seconds,
                              const DioMoveOptions2d *options, DioMove2d *result, DioError *error);

// Queries see nodes where they are now. Given bad arguments they find nothing, and log an error.
//
// The first thing between two points, leaving out any that `from` is inside. `hit` may be NULL.
DIO_API bool dio_query_ray_2d(DioApp *app, DioVec2 from, DioVec2 to, const DioQueryOptions *options,
                              DioHit2d *hit);

// These fill `hits`, oldest body first, until it is full, and return how many they filled. A point
// on an edge is inside; a box that only touches something does not find it.
DIO_API int32_t dio_query_point_2d(DioApp *app, DioVec2 point, const DioQueryOptions *options,
                                   DioHit2d *hits, int32_t capacity);
DIO_API int32_t dio_query_box_2d(DioApp *app, DioRect box, const DioQueryOptions *options,
                                 DioHit2d *hits, int32_t capacity);

#endif
