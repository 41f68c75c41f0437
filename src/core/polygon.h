// Cuts polygons into triangles, by clipping ears.
#ifndef DIORAMA_CORE_POLYGON_H
#define DIORAMA_CORE_POLYGON_H

#include "core/array.h"
#include "core/sort.h"

#include <diorama/maths.h>

// Of one that is to be solid: splitting it may take time by the square of this.
enum { POLYGON_MOST_POINTS = 16384 };

typedef struct PolygonCorner PolygonCorner;
typedef struct PolygonBox PolygonBox;

// Memory that one call leaves for the next. Start it zeroed.
typedef struct PolygonWork {
    ARRAY(PolygonCorner) corners;
    ARRAY(PolygonBox) boxes;
    ARRAY(SortItem) sorted;
    ARRAY(uint32_t) rounds;
} PolygonWork;

// After it, nothing below allocates for up to `count` points. False if there is no memory.
bool polygon_work_reserve(PolygonWork *work, uint32_t count);
void polygon_work_release(PolygonWork *work);

// Twice the area: positive if the points go from +X towards +Y, which on the screen is clockwise.
double polygon_double_area(const DioVec2 *points, uint32_t count);

// Writes the three indices of each of `count - 2` triangles, which wind as the polygon does and
// cover it exactly. It may be concave, and may touch itself; repeated points make triangles without
// area. One that crosses itself, or holds NaN, still gets that many, but they cover something else.
// Fewer than 3 points make none. False if there is no memory.
bool polygon_triangulate(PolygonWork *work, const DioVec2 *points, uint32_t count,
                         uint32_t *indices);

// True, with the points at which they start, if two edges pass through each other between their
// ends. `work` must have been reserved.
bool polygon_find_crossing(PolygonWork *work, const DioVec2 *points, uint32_t count,
                           uint32_t edges[2]);

#endif
