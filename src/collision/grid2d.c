#include "collision/grid2d.h"

#include "collision/grid2d_cells.h"

#include <stdlib.h>
#include <string.h>

// Cells are 5, 20, 80... pixels, so that the common sizes of 16 and 64 fit with a little to spare.
#define SMALLEST_CELL 5.0

static double cell_size(uint32_t size) { return SMALLEST_CELL * (double)(1U << 2 * size); }

static uint32_t size_for(double extent) {
    uint32_t size = 0;
    while (size + 1 < GRID_SIZES && extent > cell_size(size)) size++;
    return size;
}

// Each tier in use costs every search a little, so only very thin boxes get thin cells.
static uint32_t shape_for(Vec2d extent) {
    uint32_t x = size_for(extent.x), y = size_for(extent.y);
    if (x <= y + 2 && y <= x + 2) x = y = x > y ? x : y;
    return x * GRID_SIZES + y;
}

static uint32_t *bucket_of(const Grid2d *grid, const GridItem *item) {
    return &grid->buckets[bucket_index(grid, item)];
}

#define LINK(grid, id, head, list)                                                                 \
    do {                                                                                           \
        uint32_t *first = (head);                                                                  \
        (grid)->items[id].list = (GridLink){NO_INDEX, *first};                                     \
        if (*first != NO_INDEX) (grid)->items[*first].list.previous = (id);                        \
        *first = (id);                                                                             \
    } while (0)

#define UNLINK(grid, id, head, list)                                                               \
    do {                                                                                           \
        GridLink link = (grid)->items[id].list;                                                    \
        *(link.previous == NO_INDEX ? (head) : &(grid)->items[link.previous].list.next) =          \
            link.next;                                                                             \
        if (link.next != NO_INDEX) (grid)->items[link.next].list.previous = link.previous;         \
    } while (0)

bool grid2d_reserve(Grid2d *grid, uint32_t count) {
    if (count <= grid->capacity) return true;
    size_t capacity = 64;
    while (capacity < count) capacity *= 2;
    if (capacity > INT32_MAX || !array_resize(&grid->items, capacity, sizeof *grid->items) ||
        !array_resize(&grid->buckets, 2 * capacity, sizeof *grid->buckets) ||
        !array_resize(&grid->copies, capacity, sizeof *grid->copies) ||
        !array_resize(&grid->first_copies, 2 * capacity + 1, sizeof *grid->first_copies)) {
        return false;
    }
    for (size_t id = grid->capacity; id < capacity; id++)
        grid->items[id] = (GridItem){.tier = NO_INDEX};
    grid->capacity = (uint32_t)capacity;
    memset(grid->buckets, 0xFF, 2 * capacity * sizeof *grid->buckets);
    for (uint32_t id = 0; id < capacity; id++) {
        if (grid2d_has(grid, id)) LINK(grid, id, bucket_of(grid, &grid->items[id]), in_bucket);
    }
    return true;
}

void grid2d_release(Grid2d *grid) {
    free(grid->items);
    free(grid->buckets);
    free(grid->copies);
    free(grid->first_copies);
}

void grid2d_remove(Grid2d *grid, uint32_t id) {
    if (!grid2d_has(grid, id)) return;
    GridItem *item = &grid->items[id];
    GridTier *tier = &grid->tiers[item->tier];
    UNLINK(grid, id, bucket_of(grid, item), in_bucket);
    UNLINK(grid, id, &tier->first, in_tier);
    if (--tier->count == 0) {
        uint32_t place = 0;
        while (grid->used_tiers[place] != item->tier) place++;
        grid->used_tiers[place] = grid->used_tiers[--grid->used_tier_count];
    }
    item->tier = NO_INDEX;
}

static bool is_lent_to(const GridTier *tier, uint32_t shape, GridKind kind) {
    return tier->count > 0 && tier->shape == shape && tier->kind.is == kind.is &&
           tier->kind.seeks == kind.seeks;
}

// Kinds that matter to themselves can share: a crowd of them has as many pairs as it costs.
static uint32_t tier_for(const Grid2d *grid, uint32_t present, uint32_t shape, GridKind kind) {
    if (matter(kind, kind)) return shape;
    if (present != NO_INDEX && is_lent_to(&grid->tiers[present], shape, kind)) return present;
    for (uint32_t i = 0; i < grid->used_tier_count; i++) {
        uint32_t index = grid->used_tiers[i];
        if (is_lent_to(&grid->tiers[index], shape, kind)) return index;
    }
    for (uint32_t index = GRID_COMMON_TIERS; index < GRID_TIERS; index++) {
        if (grid->tiers[index].count == 0) return index;
    }
    return shape;
}

static void join_tier(Grid2d *grid, uint32_t id, uint32_t index, uint32_t shape) {
    GridTier *tier = &grid->tiers[index];
    if (tier->count == 0) {
        *tier = (GridTier){.first = NO_INDEX,
                           .shape = shape,
                           .cells_a_pixel = {1 / cell_size(shape / GRID_SIZES),
                                             1 / cell_size(shape % GRID_SIZES)}};
        grid->used_tiers[grid->used_tier_count++] = (uint16_t)index;
    }
    tier->count++;
    grid->items[id].tier = index;
    LINK(grid, id, &tier->first, in_tier);
}

void grid2d_put(Grid2d *grid, uint32_t id, Box2d box, GridKind kind) {
    GridItem *item = &grid->items[id];
    Vec2d extent = box2d_size(box);
    uint32_t shape = shape_for(extent), index = tier_for(grid, item->tier, shape, kind);
    bool joins = item->tier != index;
    if (joins) {
        grid2d_remove(grid, id);
        join_tier(grid, id, index, shape);
    }
    GridTier *tier = &grid->tiers[index];
    tier->kind = (GridKind){tier->kind.is | kind.is, tier->kind.seeks | kind.seeks};
    tier->largest =
        (Vec2d){double_max(tier->largest.x, extent.x), double_max(tier->largest.y, extent.y)};
    item->box = box;
    uint64_t cell = cell_key(cell_at(box.min.x, tier->cells_a_pixel.x),
                             cell_at(box.min.y, tier->cells_a_pixel.y));
    if (!joins && cell == item->cell) return;
    if (!joins) UNLINK(grid, id, bucket_of(grid, item), in_bucket);
    item->cell = cell;
    LINK(grid, id, bucket_of(grid, item), in_bucket);
}

// The same for the cells along a slanting motion; it may find more than that meets.
static uint32_t *search_tier_along(const Grid2d *grid, uint32_t index, Box2d box, Vec2d motion,
                                   uint32_t *found) {
    const GridTier *tier = &grid->tiers[index];
    Box2d swept = box2d_within_plane(box2d_sweep(box, motion));
    Box2d corners = {vec2d_sub(box.min, tier->largest), box.max};
    Vec2d scale = tier->cells_a_pixel, size = box2d_size(corners);
    double columns = size.x * scale.x + 1, rows = size.y * scale.y + 1;
    double cells =
        columns * rows + fabs(motion.x) * scale.x * rows + fabs(motion.y) * scale.y * columns;
    if (!(2 * cells < tier->count)) return search_list(grid, tier, &swept, found);
    uint32_t bottom = cell_at(swept.max.y, scale.y);
    for (uint32_t row = cell_at(swept.min.y - tier->largest.y, scale.y); row <= bottom; row++) {
        double top = (row - MIDDLE_CELL) / scale.y, rounding = 1e-6 / scale.y;
        Box2d span = box2d_within_plane(
            box2d_sweep_between(corners, motion, top - rounding, top + 1 / scale.y + rounding));
        found = search_row(grid, index, row, cell_at(span.min.x, scale.x),
                           cell_at(span.max.x, scale.x), &swept, found);
    }
    return found;
}

uint32_t grid2d_find(const Grid2d *grid, Box2d box, Vec2d motion, GridKind kind, uint32_t *found) {
    bool is_still = vec2d_is_zero(motion);
    if (is_still) box = box2d_within_plane(box);
    uint32_t *end = found, count = 0;
    for (uint32_t i = 0; i < grid->used_tier_count; i++) {
        uint32_t tier = grid->used_tiers[i];
        if (!matter(kind, grid->tiers[tier].kind)) continue;
        end = is_still ? search_tier(grid, tier, &box, end)
                       : search_tier_along(grid, tier, box, motion, end);
    }
    if (is_still) return (uint32_t)(end - found);
    for (const uint32_t *id = found; id < end; id++) {
        if (box2d_sweep_meets(box, motion, grid->items[*id].box)) found[count++] = *id;
    }
    return count;
}
