#include "core/polygon.h"

#include <math.h>
#include <stdlib.h>

// Looking at every corner again can only help a polygon that touches itself.
enum { MOST_FRESH_STARTS = 4 };

struct PolygonCorner {
    uint32_t previous, next;
    uint32_t round; // in which it is next tried as an ear
    bool is_clipped;
};

// Around the dents of a stretch of the outline. With none, its left is beyond its right.
struct PolygonBox {
    float left, top, right, bottom;
};

static const PolygonBox no_dents = {INFINITY, INFINITY, -INFINITY, -INFINITY};

typedef struct Clipper {
    const DioVec2 *points;
    PolygonCorner *corners;
    // Only a dent, which is a corner that was not convex at the start, can spoil an ear. Box i is
    // around boxes 2i and 2i + 1, and box count + i around corner i.
    PolygonBox *boxes;
    uint32_t count, left, any_left;
    double winding; // 1 or -1
    uint32_t *indices;
} Clipper;

bool polygon_work_reserve(PolygonWork *work, uint32_t count) {
    return ARRAY_RESERVE(work->corners, count) && ARRAY_RESERVE(work->sorted, 2 * (size_t)count) &&
           ARRAY_RESERVE(work->rounds, 2 * (size_t)count) &&
           ARRAY_RESERVE(work->boxes, 2 * (size_t)count);
}

void polygon_work_release(PolygonWork *work) {
    free(work->corners.items);
    free(work->sorted.items);
    free(work->rounds.items);
    free(work->boxes.items);
    *work = (PolygonWork){0};
}

static double turn(DioVec2 a, DioVec2 b, DioVec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool same(DioVec2 a, DioVec2 b) { return a.x == b.x && a.y == b.y; }

double polygon_double_area(const DioVec2 *points, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 2; i < count; i++) sum += turn(points[0], points[i - 1], points[i]);
    return sum;
}

static double turn_at(const Clipper *clipper, uint32_t at) {
    const PolygonCorner *corner = &clipper->corners[at];
    const DioVec2 *points = clipper->points;
    return clipper->winding * turn(points[corner->previous], points[at], points[corner->next]);
}

// A repeated point, or the tip of a spike without width. A point in the middle of a straight edge
// is neither: it stays, so that the triangles meet at it.
static bool is_empty(const Clipper *clipper, uint32_t at) {
    DioVec2 a = clipper->points[clipper->corners[at].previous], b = clipper->points[at];
    DioVec2 c = clipper->points[clipper->corners[at].next];
    double onward =
        ((double)b.x - a.x) * ((double)c.x - b.x) + ((double)b.y - a.y) * ((double)c.y - b.y);
    return turn(a, b, c) == 0 && onward <= 0;
}

static float lesser(float a, float b) { return a < b ? a : b; }
static float greater(float a, float b) { return a > b ? a : b; }

static PolygonBox box_of(DioVec2 point) { return (PolygonBox){point.x, point.y, point.x, point.y}; }

static PolygonBox box_around(PolygonBox a, PolygonBox b) {
    return (PolygonBox){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                        greater(a.bottom, b.bottom)};
}

static void join_boxes(PolygonBox *boxes, size_t at) {
    boxes[at] = box_around(boxes[2 * at], boxes[2 * at + 1]);
}

// Whether the box is wholly on the outer side of the edge, judged by its innermost corner.
static bool is_beyond(PolygonBox box, DioVec2 from, DioVec2 to, double winding) {
    DioVec2 corner = {(to.y > from.y) == (winding > 0) ? box.left : box.right,
                      (to.x > from.x) == (winding > 0) ? box.bottom : box.top};
    return !(winding * turn(from, to, corner) >= 0);
}

static bool is_ear(const Clipper *clipper, uint32_t at) {
    if (!(turn_at(clipper, at) > 0)) return false;
    DioVec2 a = clipper->points[clipper->corners[at].previous], b = clipper->points[at];
    DioVec2 c = clipper->points[clipper->corners[at].next];
    PolygonBox ear = box_around(box_of(a), box_around(box_of(b), box_of(c)));
    double winding = clipper->winding;
    size_t waiting[2 * 32] = {1};
    for (int count = 1; count > 0;) {
        size_t index = waiting[--count];
        PolygonBox box = clipper->boxes[index];
        if (box.left > ear.right || box.right < ear.left || box.top > ear.bottom ||
            box.bottom < ear.top || is_beyond(box, a, b, winding) ||
            is_beyond(box, b, c, winding) || is_beyond(box, c, a, winding)) {
            continue;
        }
        if (index < clipper->count) {
            waiting[count++] = 2 * index;
            waiting[count++] = 2 * index + 1;
        } else {
            DioVec2 dent = {box.left, box.top};
            if (!same(dent, a) && !same(dent, b) && !same(dent, c)) return false;
        }
    }
    return true;
}

static void forget_dent(Clipper *clipper, uint32_t at) {
    size_t index = (size_t)clipper->count + at;
    if (!clipper->boxes || clipper->boxes[index].left > clipper->boxes[index].right) return;
    clipper->boxes[index] = no_dents;
    while (index /= 2) join_boxes(clipper->boxes, index);
}

static void clip(Clipper *clipper, uint32_t at) {
    PolygonCorner *corner = &clipper->corners[at];
    *clipper->indices++ = corner->previous;
    *clipper->indices++ = at;
    *clipper->indices++ = corner->next;
    clipper->corners[corner->previous].next = corner->next;
    clipper->corners[corner->next].previous = corner->previous;
    corner->is_clipped = true;
    forget_dent(clipper, at);
    clipper->any_left = corner->next;
    clipper->left--;
}

// From `at` onwards, until `span` corners in a row are sound. Leaves `any_left` just after the last
// that it clipped.
static void clip_empty_corners(Clipper *clipper, uint32_t at, uint32_t span) {
    while (span > 0 && clipper->left > 2) {
        const PolygonCorner *corner = &clipper->corners[at];
        if (is_empty(clipper, at)) {
            clip(clipper, at);
            at = corner->previous;
            span = span < 2 ? 2 : span;
        } else {
            at = corner->next;
            span--;
        }
    }
}

// Only the neighbours of a clipped ear can become ears. They wait for the next round, which keeps
// the triangles small, and so the search for dents in them short.
static void clip_in_rounds(Clipper *clipper, uint32_t *now, uint32_t *later) {
    PolygonCorner *corners = clipper->corners;
    uint32_t count = clipper->left;
    for (uint32_t i = 0, at = clipper->any_left; i < count; i++, at = corners[at].next) {
        now[i] = at;
        corners[at].round = 0;
    }
    for (uint32_t round = 0; count > 0; round++) {
        uint32_t waiting = 0;
        for (uint32_t i = 0; i < count && clipper->left > 2; i++) {
            uint32_t at = now[i];
            if (corners[at].is_clipped || corners[at].round != round) continue;
            if (!is_ear(clipper, at)) continue;
            clip(clipper, at);
            clip_empty_corners(clipper, corners[at].previous, 2);
            uint32_t neighbours[] = {corners[clipper->any_left].previous, clipper->any_left};
            for (int n = 0; n < 2; n++) {
                if (corners[neighbours[n]].round == round + 1) continue;
                corners[neighbours[n]].round = round + 1;
                later[waiting++] = neighbours[n];
            }
        }
        uint32_t *done = now;
        now = later;
        later = done;
        count = waiting;
    }
}

bool polygon_triangulate(PolygonWork *work, const DioVec2 *points, uint32_t count,
                         uint32_t *indices) {
    if (count < 3) return true;
    if (!polygon_work_reserve(work, count)) return false;
    PolygonCorner *corners = work->corners.items;
    for (uint32_t i = 0; i < count; i++) {
        corners[i] = (PolygonCorner){.previous = i > 0 ? i - 1 : count - 1,
                                     .next = i + 1 < count ? i + 1 : 0};
    }
    Clipper clipper = {.points = points, .corners = corners, .count = count, .left = count};
    clipper.indices = indices;
    clipper.winding = polygon_double_area(points, count) < 0 ? -1 : 1;
    clip_empty_corners(&clipper, 0, count + 1);

    clipper.boxes = work->boxes.items;
    for (uint32_t i = 0; i < count; i++) {
        bool is_dent = !corners[i].is_clipped && turn_at(&clipper, i) <= 0;
        clipper.boxes[(size_t)count + i] = is_dent ? box_of(points[i]) : no_dents;
    }
    for (uint32_t i = count - 1; i > 0; i--) join_boxes(clipper.boxes, i);

    for (int start = 0; start < MOST_FRESH_STARTS && clipper.left > 2; start++) {
        clip_in_rounds(&clipper, work->rounds.items, work->rounds.items + count);
    }
    while (clipper.left > 2) clip(&clipper, clipper.any_left);
    return true;
}

static bool straddles(DioVec2 from, DioVec2 to, DioVec2 p, DioVec2 q) {
    return turn(from, to, p) * turn(from, to, q) < 0;
}

bool polygon_find_crossing(PolygonWork *work, const DioVec2 *points, uint32_t count,
                           uint32_t edges[2]) {
    if (count < 4) return false;
    SortItem *by_left = work->sorted.items;
    for (uint32_t i = 0; i < count; i++) {
        by_left[i] =
            (SortItem){sort_key_of_float(fminf(points[i].x, points[(i + 1) % count].x)), i};
    }
    sort_items(by_left, by_left + count, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t one = by_left[i].value;
        DioVec2 a = points[one], b = points[(one + 1) % count];
        uint32_t right = sort_key_of_float(fmaxf(a.x, b.x));
        for (uint32_t j = i + 1; j < count && by_left[j].key <= right; j++) {
            uint32_t other = by_left[j].value;
            DioVec2 c = points[other], d = points[other + 1 < count ? other + 1 : 0];
            if (!straddles(a, b, c, d) || !straddles(c, d, a, b)) continue;
            edges[0] = one < other ? one : other;
            edges[1] = one < other ? other : one;
            return true;
        }
    }
    return false;
}
