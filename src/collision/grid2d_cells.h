// How a grid's cells are named and searched, for grid2d.c and grid2d_pairs.c alone.
#ifndef DIORAMA_COLLISION_GRID2D_CELLS_H
#define DIORAMA_COLLISION_GRID2D_CELLS_H

#include "collision/grid2d.h"

// Cells are counted from far to the top left, so that truncating rounds down.
#define MIDDLE_CELL 0x1p30

enum { FEW_BOXES = 6 };

static inline uint32_t cell_at(double pixels, double cells_a_pixel) {
    return (uint32_t)(pixels * cells_a_pixel + MIDDLE_CELL);
}

static inline uint64_t cell_key(uint32_t column, uint32_t row) {
    return (uint64_t)row << 32 | column;
}
static inline uint32_t row_of(const GridItem *item) { return (uint32_t)(item->cell >> 32); }

// The cells of a row have consecutive buckets, starting from this one.
static inline uint32_t row_hash(uint32_t tier, uint32_t row) {
    return (uint32_t)((row + ((uint64_t)tier << 20)) * 0x9E3779B97F4A7C15U >> 32);
}

static inline uint32_t bucket_index(const Grid2d *grid, const GridItem *item) {
    return (row_hash(item->tier, row_of(item)) + (uint32_t)item->cell) & (2 * grid->capacity - 1);
}

static inline bool matter(GridKind a, GridKind b) { return (a.seeks & b.is) | (b.seeks & a.is); }

// Without branches, which here would go either way at random.
static inline bool meets(const Box2d *a, const Box2d *b) {
    return (int)(a->min.x <= b->max.x) & (int)(b->min.x <= a->max.x) & (int)(a->min.y <= b->max.y) &
           (int)(b->min.y <= a->max.y);
}

typedef struct CellRange {
    uint32_t left, right, top, bottom; // inclusive
} CellRange;

// The cells whose boxes may meet `box`, which is within the plane. False if it is quicker to try
// each of the tier's boxes.
static inline bool cells_near(const GridTier *tier, const Box2d *box, CellRange *cells) {
    if (tier->count <= FEW_BOXES) return false;
    Vec2d scale = tier->cells_a_pixel, corner = vec2d_sub(box->min, tier->largest);
    *cells = (CellRange){cell_at(corner.x, scale.x), cell_at(box->max.x, scale.x),
                         cell_at(corner.y, scale.y), cell_at(box->max.y, scale.y)};
    return (uint64_t)(cells->right - cells->left + 1) * (cells->bottom - cells->top + 1) <=
           tier->count;
}

// These three add ids at `found`, and return the new end.
static inline uint32_t *search_list(const Grid2d *grid, const GridTier *tier, const Box2d *box,
                                    uint32_t *found) {
    for (uint32_t id = tier->first; id != NO_INDEX; id = grid->items[id].in_tier.next) {
        *found = id;
        found += meets(box, &grid->items[id].box);
    }
    return found;
}

static inline uint32_t *search_row(const Grid2d *grid, uint32_t tier, uint32_t row, uint32_t left,
                                   uint32_t right, const Box2d *box, uint32_t *found) {
    const uint32_t *buckets = grid->buckets;
    const GridItem *items = grid->items;
    uint32_t hash = row_hash(tier, row), mask = 2 * grid->capacity - 1;
    for (uint32_t column = left; column <= right; column++) {
        for (uint32_t id = buckets[(hash + column) & mask]; id != NO_INDEX;
             id = items[id].in_bucket.next) {
            if (items[id].cell != cell_key(column, row) || items[id].tier != tier) continue;
            *found = id;
            found += meets(box, &items[id].box);
        }
    }
    return found;
}

__attribute__((always_inline)) static inline uint32_t *
search_tier(const Grid2d *grid, uint32_t index, const Box2d *box, uint32_t *found) {
    CellRange cells;
    if (!cells_near(&grid->tiers[index], box, &cells))
        return search_list(grid, &grid->tiers[index], box, found);
    for (uint32_t row = cells.top; row <= cells.bottom; row++)
        found = search_row(grid, index, row, cells.left, cells.right, box, found);
    return found;
}

#endif
