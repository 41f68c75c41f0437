// The public functions on shapes and triangles.
#include "game/app.h"

#include "scene/shape.h"
#include "scene/triangles.h"

enum { MOST_BATCHES = 1 << 20 };

// The box or the points, whichever the type takes.
typedef struct Geometry {
    ShapeNodeType type;
    DioRect box;
    const DioVec2 *points;
    int32_t count;
} Geometry;

static Flat *require_flat(const DioApp *app, DioNode node, const FlatKind *kind,
                          const char *function, DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    Flat *flat = flat_at(&app->scene, slot, kind);
    const char *noun = kind == &shape_node_kind ? "a shape" : "a node of triangles";
    if (!flat) app_wrong_kind(app, slot, noun, function, error);
    return flat;
}

static bool set_geometry(Flat *flat, Geometry geometry, const char *function, DioError *error) {
    bool was_set = shape_node_has_points(flat->data)
                       ? shape_node_set_points(flat, geometry.points, geometry.count, error)
                       : shape_node_set_box(flat, geometry.box, error);
    if (!was_set) error_prefix(error, function);
    return was_set;
}

// `slot` may be NO_INDEX.
static DioNode finish_node(DioApp *app, uint32_t slot, bool is_whole, const DioError *failure,
                           DioError *callers_error) {
    if (is_whole) return tree_node(&app->scene.tree, slot);
    if (slot != NO_INDEX) scene_destroy_node(&app->scene, slot);
    app_report(app, failure, callers_error);
    return (DioNode){0};
}

static DioNode create(DioApp *app, Geometry geometry, const DioShapeOptions *options,
                      const char *function, DioError *error) {
    DioError failure;
    DioShapeOptions checked;
    if (!app_require(app, function, &failure) ||
        !shape_node_options_read(options, &checked, &failure)) {
        return finish_node(app, NO_INDEX, false, &failure, error);
    }
    uint32_t slot = app_add_node(app, "Shape");
    Flat *flat =
        slot != NO_INDEX ? shape_node_add(&app->scene, slot, geometry.type, &checked) : NULL;
    bool is_whole =
        flat ? set_geometry(flat, geometry, function, &failure) : error_no_memory(&failure);
    return finish_node(app, slot, is_whole, &failure, error);
}

DioNode dio_shape_create_rect(DioApp *app, DioRect rect, const DioShapeOptions *options,
                              DioError *error) {
    return create(app, (Geometry){SHAPE_NODE_RECT, .box = rect}, options, __func__, error);
}

DioNode dio_shape_create_ellipse(DioApp *app, DioRect box, const DioShapeOptions *options,
                                 DioError *error) {
    return create(app, (Geometry){SHAPE_NODE_ELLIPSE, .box = box}, options, __func__, error);
}

DioNode dio_shape_create_polygon(DioApp *app, const DioVec2 *points, int32_t count,
                                 const DioShapeOptions *options, DioError *error) {
    Geometry geometry = {SHAPE_NODE_POLYGON, .points = points, .count = count};
    return create(app, geometry, options, __func__, error);
}

DioNode dio_shape_create_line(DioApp *app, const DioVec2 *points, int32_t count,
                              const DioShapeOptions *options, DioError *error) {
    Geometry geometry = {SHAPE_NODE_LINE, .points = points, .count = count};
    return create(app, geometry, options, __func__, error);
}

static bool change(DioApp *app, DioNode shape, bool by_points, Geometry geometry,
                   const char *function, DioError *error) {
    DioError failure;
    Flat *flat = require_flat(app, shape, &shape_node_kind, function, &failure);
    if (flat && shape_node_has_points(flat->data) != by_points) {
        const char *noun = by_points ? "a polygon or a line" : "a rectangle or an ellipse";
        app_wrong_kind(app, flat->slot, noun, function, &failure);
    } else if (flat && set_geometry(flat, geometry, function, &failure)) {
        return true;
    }
    return app_report(app, &failure, error);
}

bool dio_shape_set_rect(DioApp *app, DioNode shape, DioRect rect, DioError *error) {
    return change(app, shape, false, (Geometry){.box = rect}, __func__, error);
}

bool dio_shape_set_points(DioApp *app, DioNode shape, const DioVec2 *points, int32_t count,
                          DioError *error) {
    return change(app, shape, true, (Geometry){.points = points, .count = count}, __func__, error);
}

bool dio_shape_get_options(const DioApp *app, DioNode shape, DioShapeOptions *options,
                           DioError *error) {
    DioError failure;
    const Flat *flat = require_flat(app, shape, &shape_node_kind, __func__, &failure);
    return (flat && shape_node_options_write(flat->data, options, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_shape_set_options(DioApp *app, DioNode shape, const DioShapeOptions *options,
                           DioError *error) {
    DioError failure;
    DioShapeOptions checked;
    Flat *flat = require_flat(app, shape, &shape_node_kind, __func__, &failure);
    if (!flat || !shape_node_options_read(options, &checked, &failure)) {
        return app_report(app, &failure, error);
    }
    shape_node_set_options(flat, &checked);
    return true;
}

static bool set_batches(DioApp *app, Flat *flat, const DioTriangleBatch *batches, int32_t count,
                        const char *function, DioError *error) {
    if (count < 0 || (count > 0 && !batches)) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: %s", function,
                         count < 0 ? "the count is negative" : "batches is NULL");
    }
    if (count > MOST_BATCHES) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "%s: there are more than %d batches; share them among several nodes",
                         function, MOST_BATCHES);
    }
    for (int32_t i = 0; i < count; i++) {
        if (batches[i].image.id == 0) continue;
        const AssetRevision *image =
            assets_require_any(app->assets, batches[i].image, function, error);
        if (image && image->content.type == DIO_ASSET_IMAGE) continue;
        if (image) assets_wrong_type(image, "an image", function, error);
        return false;
    }
    if (triangles_set(&app->scene, flat, batches, (uint32_t)count, error)) return true;
    error_prefix(error, function);
    return false;
}

DioNode dio_triangles_create(DioApp *app, const DioTriangleBatch *batches, int32_t count,
                             DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) {
        return finish_node(app, NO_INDEX, false, &failure, error);
    }
    uint32_t slot = app_add_node(app, "Triangles");
    Flat *flat = slot != NO_INDEX ? triangles_add(&app->scene, slot) : NULL;
    bool is_whole = flat ? set_batches(app, flat, batches, count, __func__, &failure)
                         : error_no_memory(&failure);
    return finish_node(app, slot, is_whole, &failure, error);
}

bool dio_triangles_set_batches(DioApp *app, DioNode triangles, const DioTriangleBatch *batches,
                               int32_t count, DioError *error) {
    DioError failure;
    Flat *flat = require_flat(app, triangles, &triangles_kind, __func__, &failure);
    return (flat && set_batches(app, flat, batches, count, __func__, &failure)) ||
           app_report(app, &failure, error);
}
