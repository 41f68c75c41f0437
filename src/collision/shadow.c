#include "collision/shadow.h"

#include "core/polygon.h"

#include <stdlib.h>
#include <string.h>

#define UNSHADED 1e30f
#define JOIN 0.02f // walls that are closer than this along a ray touch

bool walls_add(Walls *walls, const DioVec2 *points, uint32_t count, const Affine *matrix) {
    if (!ARRAY_RESERVE(walls->points, count) || !ARRAY_RESERVE(walls->list, 1)) return false;
    bool mirrors = matrix->m[0][0] * matrix->m[1][1] < matrix->m[0][1] * matrix->m[1][0];
    bool reverses = (polygon_double_area(points, count) < 0) != mirrors;
    DioVec2 *placed = walls->points.items + walls->points.count;
    DioRect box = {0};
    for (uint32_t i = 0; i < count; i++) {
        placed[i] = affine_point_2d(matrix, points[reverses ? count - 1 - i : i]);
        if (!vec2_is_finite(placed[i])) return true;
        DioRect point = {placed[i].x, placed[i].y, 0, 0};
        box = i == 0 ? point : rect_union(box, point);
    }
    walls->list.items[walls->list.count++] = (Wall){walls->points.count, count, walls->owner, box};
    walls->points.count += count;
    return true;
}

void walls_release(Walls *walls) {
    free(walls->list.items);
    free(walls->points.items);
}

void shadow_work_release(ShadowWork *work) {
    free(work->edges.items);
    free(work->crossings.items);
}

static DioVec2 direction_of(uint32_t ray) {
    float turn = ((float)ray + 0.5f) * (4.0f / SHADOW_RAYS);
    float x = turn < 2 ? 1 - turn : turn - 3, y = 1 - fabsf(x);
    return (DioVec2){x, turn < 2 ? y : -y};
}

// The first ray at or after a point's direction.
static uint32_t ray_after(DioVec2 point) {
    float x = point.x / (fabsf(point.x) + fabsf(point.y));
    return (uint32_t)((point.y >= 0 ? 1 - x : 3 + x) * (SHADOW_RAYS / 4.0f) + 0.5f) % SHADOW_RAYS;
}

static uint64_t mix_in(uint64_t key, DioVec2 point) {
    uint64_t bits = 0;
    memcpy(&bits, &point, sizeof bits);
    key = (key ^ bits) * 0x9E3779B97F4A7C15U;
    return key ^ key >> 29;
}

// Whole walls, however far they go on, since that is what tells inside from outside.
static bool gather_edges(ShadowWork *work, DioVec2 light, DioRect reach, const Walls *walls,
                         uint32_t carrier, uint64_t *key) {
    work->edges.count = 0;
    for (const Wall *wall = walls->list.items; wall < walls->list.items + walls->list.count;
         wall++) {
        if (!rects_meet(wall->box, reach) || (carrier != 0 && wall->owner == carrier)) continue;
        if (!ARRAY_RESERVE(work->edges, wall->count)) return false;
        const DioVec2 *points = walls->points.items + wall->first;
        DioVec2 from = vec2_sub(points[wall->count - 1], light);
        for (uint32_t i = 0; i < wall->count; i++) {
            DioVec2 to = vec2_sub(points[i], light);
            work->edges.items[work->edges.count++] = (ShadowEdge){.from = from, .to = to};
            *key = mix_in(*key, from = to);
        }
        ++*key;
    }
    return true;
}

static void find_rays(ShadowEdge *edge) {
    float turn = vec2_cross(edge->from, edge->to);
    if (!isnormal(turn)) return;
    edge->first_ray = ray_after(turn > 0 ? edge->from : edge->to);
    edge->ray_count = (ray_after(turn > 0 ? edge->to : edge->from) - edge->first_ray) % SHADOW_RAYS;
    // No edge spans more than half of them, but rounding can turn a tiny one round.
    if (edge->ray_count > SHADOW_RAYS * 3 / 4) edge->ray_count = 0;
}

static bool find_crossings(ShadowWork *work) {
    ShadowEdge *edges = work->edges.items;
    uint32_t *ends = work->ends;
    memset(ends, 0, sizeof work->ends);
    size_t total = 0;
    for (uint32_t i = 0; i < work->edges.count; i++) {
        find_rays(&edges[i]);
        for (uint32_t k = 0; k < edges[i].ray_count; k++)
            ends[(edges[i].first_ray + k) % SHADOW_RAYS]++;
        total += edges[i].ray_count;
    }
    if (!ARRAY_RESERVE(work->crossings, total + 1)) return false;
    for (uint32_t ray = 0, start = 0; ray < SHADOW_RAYS; ray++) {
        start += ends[ray];
        ends[ray] = start - ends[ray];
    }
    for (uint32_t i = 0; i < work->edges.count; i++) {
        const ShadowEdge *edge = &edges[i];
        DioVec2 along = vec2_sub(edge->to, edge->from);
        float turn = vec2_cross(edge->from, edge->to);
        float farthest = float_max(fabsf(edge->from.x) + fabsf(edge->from.y),
                                   fabsf(edge->to.x) + fabsf(edge->to.y));
        for (uint32_t k = 0; k < edge->ray_count; k++) {
            uint32_t ray = (edge->first_ray + k) % SHADOW_RAYS;
            float length = float_min(fabsf(turn / vec2_cross(direction_of(ray), along)), farthest);
            work->crossings.items[ends[ray]++] =
                turn > 0 ? (Crossing){length * 1.0001f + JOIN, -1} : (Crossing){length, 1};
        }
    }
    return true;
}

// Shell's sort, since a ray has a handful of crossings, or now and then thousands.
static void sort_crossings(Crossing *crossings, uint32_t count) {
    uint32_t gap = 1;
    while (gap < count / 8) gap = gap * 3 + 1;
    for (; gap > 0; gap /= 3) {
        for (uint32_t i = gap; i < count; i++) {
            Crossing crossing = crossings[i];
            uint32_t at = i;
            for (; at >= gap && crossings[at - gap].length > crossing.length; at -= gap)
                crossings[at] = crossings[at - gap];
            crossings[at] = crossing;
        }
    }
}

static RayPath follow_ray(Crossing *crossings, uint32_t count) {
    sort_crossings(crossings, count);
    int32_t depth = 0;
    for (uint32_t i = 0; i < count; i++) depth -= crossings[i].change;
    bool starts_inside = depth > 0;
    if (!starts_inside) depth = 0;
    RayPath path = {0, UNSHADED, UNSHADED};
    for (uint32_t i = 0; i < count; i++) {
        if (depth == 0) path.entry = crossings[i].length;
        depth += crossings[i].change;
        if (depth > 0) continue;
        if (!starts_inside) return (RayPath){path.escape, path.entry, crossings[i].length};
        starts_inside = false;
        path.escape = crossings[i].length;
    }
    return path;
}

static bool follow_rays(ShadowWork *work, RayPath *paths) {
    if (!find_crossings(work)) return false;
    for (uint32_t ray = 0, start = 0; ray < SHADOW_RAYS; start = work->ends[ray++])
        paths[ray] = follow_ray(work->crossings.items + start, work->ends[ray] - start);
    return true;
}

// Towards where the rays get out soonest; none if no side is much nearer than the rest.
static DioVec2 way_out(const RayPath *paths) {
    DioVec2 sum = {0, 0};
    float total = 0;
    for (uint32_t ray = 0; ray < SHADOW_RAYS; ray++) {
        DioVec2 direction = direction_of(ray);
        float scale = vec2_length(direction), length = paths[ray].escape * scale + 0.5f;
        float weight = 1 / (length * length * scale * scale); // rays crowd where they are longest
        sum = vec2_add(sum, vec2_scale(direction, weight / scale));
        total += weight;
    }
    return vec2_length(sum) > 0.1f * total ? sum : (DioVec2){0, 0};
}

// A little way into the open, by the shortest ray that leads that way.
static DioVec2 place_outside(const RayPath *paths, DioVec2 out) {
    uint32_t best = 0;
    float best_gain = 0;
    for (uint32_t ray = 0; ray < SHADOW_RAYS; ray++) {
        DioVec2 direction = direction_of(ray);
        float scale = vec2_length(direction);
        float gain = vec2_dot(direction, out) / scale / (paths[ray].escape * scale + 0.5f);
        if (gain <= best_gain) continue;
        best_gain = gain;
        best = ray;
    }
    RayPath path = paths[best];
    float margin = float_min(float_max(path.escape, 1), (path.entry - path.escape) / 2);
    return vec2_scale(direction_of(best), path.escape + margin);
}

// How far it is to the first wall towards a point, going by the rays on either side of it.
static float sight_towards(const RayPath *paths, DioVec2 point) {
    if (!isnormal(fabsf(point.x) + fabsf(point.y))) return UNSHADED;
    uint32_t ray = ray_after(point);
    return float_max(paths[ray].entry, paths[(ray - 1) % SHADOW_RAYS].entry) + JOIN;
}

static bool is_in_sight(const RayPath *paths, DioVec2 point) {
    return fabsf(point.x) + fabsf(point.y) <= sight_towards(paths, point);
}

// Whether either end of a ray's way through the open can be seen from `eye`. That is beside the
// light, so a post may hide the far end from it alone: it then looks short of the post.
static bool is_way_in_sight(const RayPath *from_eye, DioVec2 eye, DioVec2 direction, float start,
                            float end) {
    DioVec2 last = vec2_sub(vec2_scale(direction, end), eye);
    if (is_in_sight(from_eye, vec2_sub(vec2_scale(direction, start), eye)) ||
        is_in_sight(from_eye, last)) {
        return true;
    }
    float shorter = 0.8f * sight_towards(from_eye, last);
    return shorter > start && shorter < end &&
           is_in_sight(from_eye, vec2_sub(vec2_scale(direction, shorter), eye));
}

// A ray may run along inside the wall and come out in another room. So it goes on only if its way
// through the open can be seen from the light's own side.
static bool keep_to_one_side(float *reaches, float farthest, ShadowWork *work) {
    DioVec2 out = way_out(work->paths);
    if (out.x == 0 && out.y == 0) return true;
    DioVec2 eye = place_outside(work->paths, out);
    for (uint32_t i = 0; i < work->edges.count; i++) {
        ShadowEdge *edge = &work->edges.items[i];
        *edge = (ShadowEdge){.from = vec2_sub(edge->from, eye), .to = vec2_sub(edge->to, eye)};
    }
    if (!follow_rays(work, work->outside)) return false;
    for (uint32_t ray = 0; ray < SHADOW_RAYS; ray++) {
        RayPath path = work->paths[ray];
        float end = float_clamp(farthest, path.escape, path.entry);
        if (path.escape > 0 &&
            !is_way_in_sight(work->outside, eye, direction_of(ray), path.escape, end)) {
            reaches[ray] = path.escape;
        }
    }
    return true;
}

bool shadow_cast(Shadow *shadow, DioVec2 light, DioRect reach, const Walls *walls, uint32_t carrier,
                 ShadowWork *work) {
    float farthest = (reach.width + reach.height) / 2;
    uint64_t key = mix_in(1, (DioVec2){farthest, 1});
    if (!gather_edges(work, light, reach, walls, carrier, &key)) return false;
    if (key == shadow->key) return true;
    if (!follow_rays(work, work->paths)) return false;
    float *reaches = shadow->reaches + 1;
    bool is_inside = false;
    for (uint32_t ray = 0; ray < SHADOW_RAYS; ray++) {
        reaches[ray] = work->paths[ray].exit;
        is_inside |= work->paths[ray].escape > 0;
    }
    shadow->key = 0;
    if (is_inside && !keep_to_one_side(reaches, farthest, work)) return false;
    reaches[-1] = reaches[SHADOW_RAYS - 1];
    reaches[SHADOW_RAYS] = reaches[0];
    shadow->key = key;
    return true;
}
