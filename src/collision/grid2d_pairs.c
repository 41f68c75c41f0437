// Finds the pairs of boxes that meet.
//
// A few leads each follow the buckets' lists. For a crowd that would read memory in no order, so
// the boxes are first copied in the order of their buckets. A row of cells is then one run of
// copies, and leads taken in that order move along the rows around them.
#include "collision/grid2d_cells.h"

#include <string.h>

enum {
    BATCH = 64,
    CROWD_SHARE = 8, // a crowd is one lead for so many places in the grid, or more
};

// Bits for places in `used_tiers`.
typedef struct TierSet {
    uint64_t words[GRID_TIERS / 64];
} TierSet;

typedef struct Pairing {
    const Grid2d *grid;
    bool has_copies;
    TierSet searched_from[GRID_TIERS];
    uint32_t *scratch;
    GridPair batch[BATCH];
    uint32_t batch_count;
    PairVisitor visit;
    void *user;
} Pairing;

// Tiers of smaller cells are lower.
static uint32_t rank_of(const Grid2d *grid, uint32_t tier) {
    return grid->tiers[tier].shape * GRID_TIERS + tier;
}

// A pair of leads is found from the lower tier, so nothing need look down into a tier of leads.
static TierSet tiers_to_search(const Grid2d *grid, uint32_t own, const uint32_t *leads_in) {
    TierSet set = {0};
    for (uint32_t i = 0; leads_in[own] > 0 && i < grid->used_tier_count; i++) {
        uint32_t tier = grid->used_tiers[i];
        if (matter(grid->tiers[own].kind, grid->tiers[tier].kind) &&
            (rank_of(grid, tier) >= rank_of(grid, own) ||
             leads_in[tier] < grid->tiers[tier].count)) {
            set.words[i / 64] |= (uint64_t)1 << i % 64;
        }
    }
    return set;
}

static GridCopy copy_of(const Grid2d *grid, uint32_t id) {
    const GridItem *item = &grid->items[id];
    return (GridCopy){item->box, id, row_of(item), item->tier, item->leads};
}

// A counting sort. Returns how many there are.
static uint32_t copy_by_bucket(Grid2d *grid) {
    uint32_t *firsts = grid->first_copies, bucket_count = 2 * grid->capacity;
    memset(firsts, 0, ((size_t)bucket_count + 1) * sizeof *firsts);
    for (uint32_t id = 0; id < grid->capacity; id++) {
        if (grid2d_has(grid, id)) firsts[bucket_index(grid, &grid->items[id])]++;
    }
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) firsts[bucket + 1] += firsts[bucket];
    for (uint32_t id = 0; id < grid->capacity; id++) {
        if (grid2d_has(grid, id))
            grid->copies[--firsts[bucket_index(grid, &grid->items[id])]] = copy_of(grid, id);
    }
    return firsts[bucket_count];
}

static void add_pair(Pairing *pairing, const GridCopy *lead, const GridCopy *other) {
    bool is_later = other->tier == lead->tier
                        ? other->id > lead->id
                        : rank_of(pairing->grid, other->tier) > rank_of(pairing->grid, lead->tier);
    if (other->leads && !is_later) return;
    pairing->batch[pairing->batch_count++] = (GridPair){lead->id, other->id};
    if (pairing->batch_count < BATCH) return;
    pairing->visit(pairing->batch, BATCH, pairing->user);
    pairing->batch_count = 0;
}

// Adds places in `copies` at `found`. Other rows and tiers share the buckets.
static inline uint32_t *search_copies(const Grid2d *grid, uint32_t first_bucket,
                                      uint32_t end_bucket, uint32_t tier, uint32_t row,
                                      const Box2d *box, uint32_t *found) {
    const GridCopy *copies = grid->copies;
    uint32_t end = grid->first_copies[end_bucket];
    for (uint32_t place = grid->first_copies[first_bucket]; place < end; place++) {
        const GridCopy *copy = &copies[place];
        *found = place;
        found += (int)meets(box, &copy->box) & (int)(copy->row == row) & (int)(copy->tier == tier);
    }
    return found;
}

// The cells are no more than the tier's boxes, so a row never comes round to its first bucket.
static void pair_among_copies(Pairing *pairing, const GridCopy *lead, const Box2d *box,
                              uint32_t tier, CellRange cells) {
    const Grid2d *grid = pairing->grid;
    uint32_t *end = pairing->scratch, bucket_count = 2 * grid->capacity;
    for (uint32_t row = cells.top; row <= cells.bottom; row++) {
        uint32_t first = (row_hash(tier, row) + cells.left) & (bucket_count - 1);
        uint32_t after = first + (cells.right - cells.left + 1);
        if (after > bucket_count) {
            end = search_copies(grid, 0, after - bucket_count, tier, row, box, end);
            after = bucket_count;
        }
        end = search_copies(grid, first, after, tier, row, box, end);
    }
    for (const uint32_t *place = pairing->scratch; place < end; place++)
        add_pair(pairing, lead, &grid->copies[*place]);
}

static void pair_in_tier(Pairing *pairing, const GridCopy *lead, const Box2d *box, uint32_t tier) {
    const Grid2d *grid = pairing->grid;
    CellRange cells;
    if (pairing->has_copies && cells_near(&grid->tiers[tier], box, &cells)) {
        pair_among_copies(pairing, lead, box, tier, cells);
        return;
    }
    const uint32_t *end = search_tier(grid, tier, box, pairing->scratch);
    for (const uint32_t *id = pairing->scratch; id < end; id++) {
        GridCopy other = copy_of(grid, *id);
        add_pair(pairing, lead, &other);
    }
}

static void pair_lead(Pairing *pairing, const GridCopy *lead) {
    const Grid2d *grid = pairing->grid;
    const TierSet *set = &pairing->searched_from[lead->tier];
    Box2d box = box2d_grow(lead->box, plane_slop(box2d_reach(lead->box)));
    for (uint32_t first = 0; first < grid->used_tier_count; first += 64) {
        for (uint64_t bits = set->words[first / 64]; bits; bits &= bits - 1)
            pair_in_tier(pairing, lead, &box,
                         grid->used_tiers[first + (uint32_t)__builtin_ctzll(bits)]);
    }
}

void grid2d_pair(Grid2d *grid, const uint32_t *leads, uint32_t lead_count, uint32_t *scratch,
                 PairVisitor visit, void *user) {
    uint32_t leads_in[GRID_TIERS] = {0};
    for (uint32_t i = 0; i < lead_count; i++) {
        grid->items[leads[i]].leads = true;
        if (grid2d_has(grid, leads[i])) leads_in[grid->items[leads[i]].tier]++;
    }
    Pairing pairing; // too large to clear for each step
    pairing.grid = grid;
    pairing.has_copies = lead_count > grid->capacity / CROWD_SHARE;
    pairing.scratch = scratch;
    pairing.batch_count = 0;
    pairing.visit = visit;
    pairing.user = user;
    for (uint32_t i = 0; i < grid->used_tier_count; i++) {
        pairing.searched_from[grid->used_tiers[i]] =
            tiers_to_search(grid, grid->used_tiers[i], leads_in);
    }
    if (pairing.has_copies) {
        uint32_t count = copy_by_bucket(grid);
        for (const GridCopy *copy = grid->copies; copy < grid->copies + count; copy++) {
            if (copy->leads) pair_lead(&pairing, copy);
        }
    } else {
        for (const uint32_t *id = leads; id < leads + lead_count; id++) {
            GridCopy copy = copy_of(grid, *id);
            if (grid2d_has(grid, *id)) pair_lead(&pairing, &copy);
        }
    }
    if (pairing.batch_count > 0) visit(pairing.batch, pairing.batch_count, user);
    for (uint32_t i = 0; i < lead_count; i++) grid->items[leads[i]].leads = false;
}
