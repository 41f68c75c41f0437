#include "collision/bvh.h"

// Below this depth items are halved by count, so no tree is deeper than BVH_DEEPEST.
enum { BINS = 16, DEEPEST_BY_AREA = 48 };

// More items than this are cut where a sample of them would be, which saves two passes a level.
enum { MOST_WEIGHED = 512, SAMPLE = 256 };

typedef struct Binning {
    int axis;
    float low, scale;
} Binning;

static float along(DioVec3 v, int axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

static int bin_of(const BvhItem *item, Binning binning) {
    float center = (along(item->box.min, binning.axis) + along(item->box.max, binning.axis)) / 2;
    return (int)float_clamp((center - binning.low) * binning.scale, 0, BINS - 1);
}

// The first bin of the far side, by the surface area heuristic; or 0 if nothing parts them.
static int best_cut(const BvhItem *items, uint32_t count, Binning binning) {
    DioBounds boxes[BINS], side = BOUNDS_EMPTY;
    uint32_t counts[BINS] = {0}, held = 0;
    float far_costs[BINS], least = INFINITY;
    for (int bin = 0; bin < BINS; bin++) boxes[bin] = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        int bin = bin_of(&items[i], binning);
        boxes[bin] = bounds_union(boxes[bin], items[i].box);
        counts[bin]++;
    }
    for (int bin = BINS - 1; bin > 0; bin--) {
        side = bounds_union(side, boxes[bin]);
        held += counts[bin];
        far_costs[bin] = held ? bounds_cost(side) * (float)held : INFINITY;
    }
    int cut = 0;
    side = BOUNDS_EMPTY;
    held = 0;
    for (int bin = 1; bin < BINS; bin++) {
        if (counts[bin - 1] == 0) continue;
        side = bounds_union(side, boxes[bin - 1]);
        held += counts[bin - 1];
        float cost = bounds_cost(side) * (float)held + far_costs[bin];
        if (cost >= least) continue;
        least = cost;
        cut = bin;
    }
    return cut;
}

// One from each stretch, at places that follow no rows of a grid.
static void take_sample(const BvhItem *items, uint32_t count, BvhItem sample[SAMPLE]) {
    uint32_t stretch = count / SAMPLE;
    for (uint32_t i = 0; i < SAMPLE; i++) {
        uint32_t within = (uint32_t)((uint64_t)(i * 0x9E3779B9U) * stretch >> 32);
        sample[i] = items[(uint64_t)i * count / SAMPLE + within];
    }
}

// As best_cut, along the axis on which the centres are most spread.
static int choose_cut(const BvhItem *items, uint32_t count, Binning *binning) {
    DioBounds centers = BOUNDS_EMPTY;
    for (uint32_t i = 0; i < count; i++)
        centers = bounds_with_point(centers, bounds_center(items[i].box));
    DioVec3 size = vec3_sub(centers.max, centers.min);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    if (!(along(size, axis) > 0)) return 0;
    *binning = (Binning){axis, along(centers.min, axis), BINS / along(size, axis)};
    return best_cut(items, count, *binning);
}

// Not inline, or every level of the recursion would hold a sample.
static __attribute__((noinline)) int choose_cut_by_sample(const BvhItem *items, uint32_t count,
                                                          Binning *binning) {
    BvhItem sample[SAMPLE];
    take_sample(items, count, sample);
    return choose_cut(sample, SAMPLE, binning);
}

// Returns how many are on the near side, which is never none or all.
static uint32_t divide(BvhItem *items, uint32_t count) {
    Binning binning = {0};
    int cut = count > MOST_WEIGHED ? choose_cut_by_sample(items, count, &binning) : 0;
    if (cut == 0) cut = choose_cut(items, count, &binning);
    if (cut == 0) return count / 2;
    uint32_t near = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (bin_of(&items[i], binning) >= cut) continue;
        BvhItem item = items[i];
        items[i] = items[near];
        items[near++] = item;
    }
    return near > 0 && near < count ? near : count / 2;
}

typedef struct Builder {
    BvhNode *nodes;
    BvhItem *items;
    uint32_t node_count, leaf_size;
} Builder;

static void build(Builder *builder, BvhNode *node, uint32_t first, uint32_t count, int depth) {
    BvhItem *items = builder->items + first;
    if (count <= builder->leaf_size) {
        *node = (BvhNode){BOUNDS_EMPTY, first, count};
        for (uint32_t i = 0; i < count; i++) node->box = bounds_union(node->box, items[i].box);
        return;
    }
    uint32_t near = depth < DEEPEST_BY_AREA ? divide(items, count) : count / 2;
    uint32_t children = builder->node_count;
    BvhNode *pair = &builder->nodes[children];
    builder->node_count += 2;
    build(builder, &pair[0], first, near, depth + 1);
    build(builder, &pair[1], first + near, count - near, depth + 1);
    *node = (BvhNode){bounds_union(pair[0].box, pair[1].box), children, 0};
}

uint32_t bvh_build(BvhNode *nodes, BvhItem *items, uint32_t count, uint32_t leaf_size) {
    Builder builder = {nodes, items, 1, leaf_size};
    build(&builder, nodes, 0, count, 0);
    return builder.node_count;
}

const BvhNode *bvh_walk_next(BvhWalk *walk) {
    const Probe3d *probe = walk->probe;
    while (walk->depth > 0) {
        const BvhNode *node = walk->waiting[--walk->depth].node;
        double entry = walk->waiting[walk->depth].entry;
        while (entry <= *probe->limit) {
            if (node->count) return node;
            const BvhNode *pair = &walk->nodes[node->first];
            double a = probe3d_entry(probe, &pair[0].box), b = probe3d_entry(probe, &pair[1].box);
            node = &pair[b < a];
            entry = lesser(a, b);
            walk->waiting[walk->depth].node = &pair[b >= a];
            walk->waiting[walk->depth].entry = greater(a, b);
            walk->depth += greater(a, b) < INFINITY;
        }
    }
    return NULL;
}
