// Pointer regions: nodes that can be hovered over, clicked and touched.
#ifndef DIORAMA_REGION_H
#define DIORAMA_REGION_H

#include <diorama/input.h>
#include <diorama/node.h>
#include <diorama/options.h>
#include <diorama/pointer.h>

// An id of 0 is no region.
typedef struct DioRegion {
    uint64_t id;
} DioRegion;

typedef enum DioRegionEventType {
    DIO_REGION_ENTER = 0,
    DIO_REGION_LEAVE = 1,
    DIO_REGION_DOWN = 2,
    DIO_REGION_UP = 3,    // follows each DOWN, wherever the pointer has gone
    DIO_REGION_CLICK = 4, // follows an UP that is still over the region
} DioRegionEventType;

// Valid during the callback. More types may be added, and it may grow at its end.
typedef struct DioRegionEvent {
    DioRegionEventType type;
    DioRegion region;
    DioNode node;
    DioButton button; // DOWN, UP and CLICK; a finger is the left one
    int32_t finger;   // 0 for the mouse
    DioVec2 screen;
    DioVec3 point; // that the pointer is over, in the world or from a floating node's anchor; 0 if
                   // it is not over the region
} DioRegionEvent;

typedef void (*DioRegionCallback)(DioApp *app, const DioRegionEvent *event, void *user);

typedef enum DioRegionShape {
    DIO_REGION_DRAWN = 0,  // at and under the node: meshes as posed, and the rects of 2D nodes
    DIO_REGION_BOX = 1,    // in 2D, a rectangle
    DIO_REGION_SPHERE = 2, // in 2D, a circle
} DioRegionShape;

typedef struct DioRegionOptions {
    DioOptionsHeader header;
    DioRegionShape shape;
    DioVec3 center;    // of a box or sphere, in the node's space
    DioVec3 size;      // of a box
    float radius;      // of a sphere
    bool pass_through; // regions behind it get the pointer too, after it
    bool persistent;   // outlives the stage that made it
    bool runs_when_paused;
} DioRegionOptions;

DIO_API void dio_region_options_init(DioRegionOptions *options, size_t size);
static inline DioRegionOptions dio_region_options(void) {
    DioRegionOptions options;
    dio_region_options_init(&options, sizeof options);
    return options;
}

// The callback runs at the start of a step. The region in front takes the pointer, leaving out
// those that are hidden, paused or under a pushed stage. A region ends with its node or its stage.
DIO_API DioRegion dio_region_create(DioApp *app, DioNode node, DioRegionCallback callback,
                                    void *user, const DioRegionOptions *options, DioError *error);

DIO_API void dio_region_destroy(DioApp *app, DioRegion region);
DIO_API bool dio_region_is_valid(const DioApp *app, DioRegion region);

// The node whose mesh a ray meets first, at or under `root`, as DIO_REGION_DRAWN would see it on
// any layer; or null. It needs no region and no body. `point`, which may be NULL, is in the world.
DIO_API DioNode dio_node_pick(DioApp *app, DioNode root, DioRay ray, DioVec3 *point);

#endif
