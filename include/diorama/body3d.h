// 3D collision: bodies on nodes, solid meshes, contacts, queries, and characters that move and
// slide. It is the twin of body2d.h.
//
// Shapes are in their node's space and follow its transform. Velocities, queries and results are in
// the world. Nothing moves by itself: there is no rigid-body dynamics.
#ifndef DIORAMA_BODY3D_H
#define DIORAMA_BODY3D_H

#include <diorama/body.h>
#include <diorama/node.h>

// Each of these gives the node a body. If it has one, that takes the new shape and options, and
// keeps its callback and contacts. A body ends with its node, and counts even while hidden.
DIO_API bool dio_body_attach_box_3d(DioApp *app, DioNode node, DioBounds box,
                                    const DioBodyOptions *options, DioError *error);

// These stay round under an uneven scale: the radius takes the largest that applies to it. A
// capsule stands along the node's Y axis, and its height includes both ends.
DIO_API bool dio_body_attach_sphere_3d(DioApp *app, DioNode node, DioVec3 center, float radius,
                                       const DioBodyOptions *options, DioError *error);
DIO_API bool dio_body_attach_capsule_3d(DioApp *app, DioNode node, DioVec3 center, float radius,
                                        float height, const DioBodyOptions *options,
                                        DioError *error);

// A mesh is marked by the property `solid` in the extras of itself, its node or a node above that
// in its file. One where that is off is left out either way.
typedef enum DioSolidMeshes {
    DIO_SOLID_NONE = 0,
    DIO_SOLID_MARKED = 1,
    DIO_SOLID_ALL = 2,
} DioSolidMeshes;

// Gives a body of its triangles to each node from `root` down that shows a mesh, and one to each
// instanced set. It passes over nodes below the root that have a body of another shape, with all
// under them. Meshes are static or sensors: the two moving types become those. Returns how many
// bodies it gave; or -1, and then those that it gave before the failure stay. NONE is refused.
DIO_API int32_t dio_body_attach_meshes_3d(DioApp *app, DioNode root, DioSolidMeshes which,
                                          const DioBodyOptions *options, DioError *error);

// Does nothing if the node has no body.
DIO_API void dio_body_detach_3d(DioApp *app, DioNode node);

DIO_API bool dio_body_is_attached_3d(DioApp *app, DioNode node);
DIO_API bool dio_body_get_options_3d(DioApp *app, DioNode node, DioBodyOptions *options,
                                     DioError *error);
DIO_API bool dio_body_set_options_3d(DioApp *app, DioNode node, const DioBodyOptions *options,
                                     DioError *error);

// What was met, and where.
typedef struct DioHit3d {
    DioNode node;
    uint32_t layers;  // that it is on
    int32_t instance; // its index, if `node` is an instanced set; or else -1
    DioVec3 point;    // on its surface
    DioVec3 normal;   // out of it, of length 1
    float distance;   // that a ray or a sweep went to meet it; otherwise 0
} DioHit3d;

// Valid during the callback. It may grow at its end.
typedef struct DioContact3d {
    bool began;     // or else it has ended
    DioNode node;   // whose callback this is
    DioHit3d other; // at an end, as it was at the beginning; its node may have been destroyed
} DioContact3d;

typedef void (*DioContactCallback3d)(DioApp *app, const DioContact3d *contact, void *user);

// Calls `callback`, after the nodes' updates, when a body in the mask begins or ceases to touch
// this one; with a sensor, to overlap it. It replaces the body's last one; NULL sets none.
DIO_API bool dio_body_on_contact_3d(DioApp *app, DioNode node, DioContactCallback3d callback,
                                    void *user, DioError *error);

typedef struct DioMoveOptions3d {
    DioOptionsHeader header;
    bool top_down;     // there are no floors or ceilings, and it slides along everything as a wall
    bool drop_through; // one-way platforms do not hold it in this move
    float max_slope;   // radians; anything steeper is a wall
    DioVec3 up;        // against gravity
    float step_height; // metres; it goes up and down steps that are no higher
} DioMoveOptions3d;

DIO_API void dio_move_options_3d_init(DioMoveOptions3d *options, size_t size);
static inline DioMoveOptions3d dio_move_options_3d(void) {
    DioMoveOptions3d options;
    dio_move_options_3d_init(&options, sizeof options);
    return options;
}

typedef struct DioMove3d {
    DioVec3 velocity; // what is left of it, to go on with in the next step
    bool on_floor, on_wall, on_ceiling;
    bool stuck;                    // it overlaps something solid and has no way out: it is crushed
    DioHit3d floor, wall, ceiling; // the last of each that it met, or all 0
    DioVec3 floor_velocity;        // of the platform that carried it
} DioMove3d;

// Moves a capsule or a sphere at `velocity`, in metres a second, sliding along the solid bodies in
// its mask. A sensor, of any shape, goes through them all. `result` may be NULL; after a failure it
// is all 0.
DIO_API bool dio_body_move_3d(DioApp *app, DioNode node, DioVec3 velocity, float seconds,
                              const DioMoveOptions3d *options, DioMove3d *result, DioError *error);

// Queries see nodes where they are now. Given bad arguments they find nothing, and log an error.
//
// The first thing between two points, leaving out any box, sphere or capsule that `from` is inside.
// A triangle is met from either side. `hit` may be NULL.
DIO_API bool dio_query_ray_3d(DioApp *app, DioVec3 from, DioVec3 to, const DioQueryOptions *options,
                              DioHit3d *hit);

// The same for a sphere whose centre goes between them. What it overlaps at the start stops it only
// if it would go deeper.
DIO_API bool dio_query_sweep_3d(DioApp *app, DioVec3 from, DioVec3 to, float radius,
                                const DioQueryOptions *options, DioHit3d *hit);

// Fills `hits` with the bodies that a sphere overlaps, oldest first, until it is full, and returns
// how many it filled. The radius may be 0.
DIO_API int32_t dio_query_sphere_3d(DioApp *app, DioVec3 center, float radius,
                                    const DioQueryOptions *options, DioHit3d *hits,
                                    int32_t capacity);

#endif
