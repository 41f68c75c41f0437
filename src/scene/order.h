// The order in which flats are drawn. It is worked out again only when the tree is rearranged, or
// when nodes that are sorted by Y have passed each other and cannot just change places.
#ifndef DIORAMA_SCENE_ORDER_H
#define DIORAMA_SCENE_ORDER_H

#include "core/sort.h"
#include "scene/flat.h"

// What a node says about the place of its subtree in the picture.
typedef struct Stacking {
    int32_t z_order;
    bool sorts_by_y;
    uint8_t anchor;           // a DioAnchor
    bool has_parallax_origin; // for the nodes under it, in place of the world's
    DioVec2 parallax;
    DioVec2 parallax_origin; // in its own space
} Stacking;

// What a node's world matrix counts from, by its Stacking and those above it.
typedef struct Space {
    DioAnchor anchor; // NONE is the world
    uint32_t camera;  // the slot of the nearest one above, or NO_INDEX
    uint32_t origin;  // the slot of the nearest node that has a parallax origin, or NO_INDEX
    DioVec2 parallax;
} Space;

#define WORLD_SPACE ((Space){DIO_ANCHOR_NONE, NO_INDEX, NO_INDEX, {1, 1}})

// Neighbours in the order with one space, form and paint.
typedef struct FlatRun {
    uint32_t first, count, space;
} FlatRun;

typedef struct OrderVisit {
    uint32_t slot;
    uint32_t space;
    bool is_opened; // its children are on the stack already
} OrderVisit;

// A place in the order for a node whose parent sorts by Y.
typedef struct SortedPlace {
    uint32_t slot, birth; // the second counts among its siblings, and settles ties
    float y;              // as it was last sorted
    uint32_t group;       // the first place of the siblings that have its z order
    uint32_t flat, run;   // if it is one flat and no more; otherwise `run` is NO_INDEX
} SortedPlace;

typedef struct Order {
    ARRAY(Flat *) flats;
    ARRAY(FlatRun) runs;
    ARRAY(Space) spaces;
    ARRAY(SortedPlace) places;
    ARRAY(uint32_t) place_of_slot; // sound only where that place has the slot
    ARRAY(OrderVisit) stack;
    ARRAY(uint32_t) children;
    ARRAY(SortItem) sorting;
    bool is_stale; // set it after any change to a Stacking
} Order;

// Before the tree is resolved, while it still lists what has moved.
void order_follow_moves(Scene *scene);

// False, leaving the order empty, if there is no memory.
bool order_settle(Scene *scene);
void order_release(Order *order);

// These two go by the tree as it is now.
Space order_space_of(const Scene *scene, uint32_t slot);
bool order_is_in_front(const Scene *scene, uint32_t slot, uint32_t other);

#endif
