// The broad phase: which boxes are near a place.
//
// A box is filed under the one cell that holds its top left corner, in the tier whose cells are
// just larger than it; long, thin boxes have tiers of long, thin cells. The cells of all tiers
// share one hash table. So filing a box takes constant time and no memory, and one at rest costs
// nothing.
//
// Boxes that have no interest in their own kind get tiers of their own, which those with no
// interest in them pass over. So a crowd of bullets is never searched for each bullet.
#ifndef DIORAMA_COLLISION_GRID2D_H
#define DIORAMA_COLLISION_GRID2D_H

#include "collision/plane.h"
#include "core/array.h"

// There is a common tier for each shape of cell. The rest are lent to kinds while they last.
enum {
    GRID_SIZES = 16,
    GRID_COMMON_TIERS = GRID_SIZES * GRID_SIZES,
    GRID_TIERS = GRID_COMMON_TIERS + 128,
};

// Two kinds matter to each other if either seeks a bit that the other is.
typedef struct GridKind {
    uint64_t is, seeks;
} GridKind;

#define GRID_ANY_KIND ((GridKind){UINT64_MAX, UINT64_MAX})

typedef struct GridLink {
    uint32_t previous, next;
} GridLink;

typedef struct GridItem {
    Box2d box;
    uint64_t cell;
    uint32_t tier; // NO_INDEX unless it is filed
    bool leads;    // during grid2d_pair
    GridLink in_bucket, in_tier;
} GridItem;

// What pairing a crowd needs of an item.
typedef struct GridCopy {
    Box2d box;
    uint32_t id, row, tier;
    bool leads;
} GridCopy;

typedef struct GridTier {
    uint32_t first, count;
    uint32_t shape; // of its cells: the index of the common tier that has the same
    GridKind kind;  // all the bits of its boxes
    Vec2d largest, cells_a_pixel;
} GridTier;

// A zeroed one is empty.
typedef struct Grid2d {
    GridItem *items; // by id
    uint32_t *buckets;
    GridCopy *copies; // during grid2d_pair, for a crowd: the items in the order of their buckets
    uint32_t *first_copies; // of each bucket, and then their count
    uint32_t capacity;      // a power of two; there are twice as many buckets
    GridTier tiers[GRID_TIERS];
    uint16_t used_tiers[GRID_TIERS];
    uint32_t used_tier_count;
} Grid2d;

// Makes room for ids below `count`. False if there is no memory.
bool grid2d_reserve(Grid2d *grid, uint32_t count);
void grid2d_release(Grid2d *grid);

// Adds or moves a box, which must be within PLANE_EXTENT.
void grid2d_put(Grid2d *grid, uint32_t id, Box2d box, GridKind kind);
void grid2d_remove(Grid2d *grid, uint32_t id);

// Lists, once each, the boxes that `box` meets along the motion, and returns how many. It may leave
// out those that do not matter to `kind`. `found` has room for one more than all. Their order
// follows from the calls made so far, and from nothing else.
uint32_t grid2d_find(const Grid2d *grid, Box2d box, Vec2d motion, GridKind kind, uint32_t *found);

typedef struct GridPair {
    uint32_t lead, other;
} GridPair;

// It gets a few at a time, so that it can wait for the memory of all of them at once.
typedef void (*PairVisitor)(const GridPair *pairs, uint32_t count, void *user);

// Visits, once each, the pairs of boxes within a slop of each other of which one or both are among
// the distinct `leads`. It may leave out those that do not matter to each other. `scratch` is as
// `found` above.
void grid2d_pair(Grid2d *grid, const uint32_t *leads, uint32_t lead_count, uint32_t *scratch,
                 PairVisitor visit, void *user);

static inline bool grid2d_has(const Grid2d *grid, uint32_t id) {
    return grid->items[id].tier != NO_INDEX;
}

#endif
