// Rectangles, ellipses, polygons, lines and the game's own triangles, as 2D nodes. Positions and
// lengths are in the node's units, and arrays are copied.
#ifndef DIORAMA_SHAPE_H
#define DIORAMA_SHAPE_H

#include <diorama/color.h>
#include <diorama/node2d.h>

typedef enum DioOutlineSide {
    DIO_OUTLINE_INSIDE = 0,
    DIO_OUTLINE_CENTER = 1,
    DIO_OUTLINE_OUTSIDE = 2,
} DioOutlineSide;

typedef enum DioLineJoin {
    DIO_JOIN_MITER = 0, // bevelled where the corner is sharper than 29 degrees
    DIO_JOIN_ROUND = 1,
    DIO_JOIN_BEVEL = 2,
} DioLineJoin;

typedef enum DioLineCap {
    DIO_CAP_BUTT = 0, // stops at the point; the others go on for half the thickness
    DIO_CAP_ROUND = 1,
    DIO_CAP_SQUARE = 2,
} DioLineCap;

typedef struct DioShapeOptions {
    DioOptionsHeader header;
    DioColor color; // of the fill, or of a line; transparent leaves only the outline
    float outline_width;
    DioColor outline_color;
    DioOutlineSide outline_side; // of the edge; a line's outline is always outside it
    float corner_radius;         // of a rectangle
    float thickness;             // of a line
    DioLineJoin join;
    DioLineCap cap;
    bool antialias;
} DioShapeOptions;

DIO_API void dio_shape_options_init(DioShapeOptions *options, size_t size);
static inline DioShapeOptions dio_shape_options(void) {
    DioShapeOptions options;
    dio_shape_options_init(&options, sizeof options);
    return options;
}

// An ellipse fills the box that it is given.
DIO_API DioNode dio_shape_create_rect(DioApp *app, DioRect rect, const DioShapeOptions *options,
                                      DioError *error);
DIO_API DioNode dio_shape_create_ellipse(DioApp *app, DioRect box, const DioShapeOptions *options,
                                         DioError *error);

// It may be concave and wind either way, but its edges must not cross. Up to 16,384 points; fewer
// than 3 draw nothing.
DIO_API DioNode dio_shape_create_polygon(DioApp *app, const DioVec2 *points, int32_t count,
                                         const DioShapeOptions *options, DioError *error);

// Through up to 16,384 points. If the last is the first again, the two ends are joined.
DIO_API DioNode dio_shape_create_line(DioApp *app, const DioVec2 *points, int32_t count,
                                      const DioShapeOptions *options, DioError *error);

// The first takes a rectangle or an ellipse, and the second a polygon or a line. Like
// dio_shape_set_options they are fit for every frame, and a failure changes nothing.
DIO_API bool dio_shape_set_rect(DioApp *app, DioNode shape, DioRect rect, DioError *error);
DIO_API bool dio_shape_set_points(DioApp *app, DioNode shape, const DioVec2 *points, int32_t count,
                                  DioError *error);

// `options` must have come from dio_shape_options.
DIO_API bool dio_shape_get_options(const DioApp *app, DioNode shape, DioShapeOptions *options,
                                   DioError *error);
DIO_API bool dio_shape_set_options(DioApp *app, DioNode shape, const DioShapeOptions *options,
                                   DioError *error);

typedef struct DioTriangleVertex {
    DioVec2 position;
    DioVec2 uv;     // from (0, 0) at the image's top left to (1, 1); past those its edge goes on
    DioColor color; // multiplies the image
} DioTriangleVertex;

// Start it zeroed. Every three indices make a triangle, or without indices every three vertices.
typedef struct DioTriangleBatch {
    const DioTriangleVertex *vertices;
    const uint16_t *indices_16; // at most one of these two
    const uint32_t *indices_32;
    int32_t vertex_count, index_count;
    DioAsset image; // a DIO_ASSET_IMAGE, which may be released afterwards; none is plain white
    bool is_clipped;
    DioRect clip; // when the node is turned, the upright box around it on the screen clips
} DioTriangleBatch;

// A node that draws batches in their order. There may be none.
DIO_API DioNode dio_triangles_create(DioApp *app, const DioTriangleBatch *batches, int32_t count,
                                     DioError *error);

// Replaces them all, allocating only for more than the node has had. A failure changes nothing.
DIO_API bool dio_triangles_set_batches(DioApp *app, DioNode triangles,
                                       const DioTriangleBatch *batches, int32_t count,
                                       DioError *error);

#endif
