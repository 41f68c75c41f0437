// The public functions that give nodes bodies, and move them.
#include "game/app.h"

#include "core/options.h"
#include "core/rect.h"
#include "game/body_options.h"
#include "scene/bodies_move.h"
#include "scene/map.h"
#include "scene/map_solids.h"

#include <stdlib.h>

static const char *const type_names[] = {"moving", "static", "sensor", "moving_sensor", NULL};

static const DioField body_fields[] = {
    FIELD(DioBodyOptions, type, ENUM, "moving", .choices = type_names,
          .help = "Sensors block nothing. A contact needs a moving body or a moving sensor."),
    FIELD(DioBodyOptions, layers, MASK, "1", .help = "The collision layers that it is on."),
    FIELD(DioBodyOptions, mask, MASK, "0xFFFFFFFF",
          .help = "The layers that block it, and that it is told of."),
    FIELD(DioBodyOptions, one_way, BOOL, "off", .help = "Blocks only what comes from above."),
};
static const DioFieldTable body_table = FIELD_TABLE(DioBodyOptions, dio_body_options, body_fields);

#define UP_FIELD(member, text)                                                                     \
    FIELD(DioMoveOptions2d, member, FLOAT, text, .min = -PLANE_EXTENT, .max = PLANE_EXTENT,        \
          .help = "The direction against gravity, of any length.")

static const DioField move_fields[] = {
    FIELD(DioMoveOptions2d, top_down, BOOL, "off",
          .help = "No floors or ceilings: it slides along everything as a wall."),
    FIELD(DioMoveOptions2d, drop_through, BOOL, "off",
          .help = "One-way platforms do not hold it in this move."),
    FIELD(DioMoveOptions2d, max_slope, FLOAT, "0.875", .max = 1.5,
          .help = "Radians, and 50 degrees by default. Anything steeper is a wall."),
    UP_FIELD(up_x, "0"),
    UP_FIELD(up_y, "-1"),
    FIELD(DioMoveOptions2d, step_height, FLOAT, "0.5", .max = 4096,
          .help = "Pixels. It goes over lips and up steps that are no higher."),
};
static const DioFieldTable move_table =
    FIELD_TABLE(DioMoveOptions2d, dio_move_options_2d, move_fields);

void dio_body_options_init(DioBodyOptions *options, size_t size) {
    options_init(&body_table, options, size);
}

void dio_move_options_2d_init(DioMoveOptions2d *options, size_t size) {
    options_init(&move_table, options, size);
}

bool body_rules_read(const DioBodyOptions *options, BodyRules *rules, DioError *error) {
    DioBodyOptions checked;
    if (!options_read(&body_table, options, &checked, error)) return false;
    *rules = (BodyRules){checked.type, checked.layers, checked.mask, checked.one_way};
    return true;
}

bool body_rules_write(BodyRules rules, DioBodyOptions *options, DioError *error) {
    DioBodyOptions values = {
        .type = rules.type, .layers = rules.layers, .mask = rules.mask, .one_way = rules.one_way};
    return options_write(&body_table, &values, options, error);
}

// The node's slot, with the bodies up to date; or NO_INDEX.
static uint32_t prepare(DioApp *app, DioNode node, const char *function, DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX || bodies_refresh(&app->scene)) return slot;
    (void)error_no_memory(error);
    return NO_INDEX;
}

static Body *require_body(DioApp *app, DioNode node, const char *function, DioError *error) {
    uint32_t slot = prepare(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    Body *body = body_at(&app->scene, slot);
    if (!body) app_wrong_kind(app, slot, "a body; call dio_body_attach_2d first", function, error);
    return body;
}

typedef enum Outline { OWN, BOX, CAPSULE, ELLIPSE, POLYGON, POLYLINE } Outline;

typedef struct Request {
    const char *function;
    Outline outline;
    Box2d box;
    const DioVec2 *points;
    int32_t count;
} Request;

static bool check_box(const Request *request, DioError *error) {
    Box2d box = request->box;
    return (box.min.x <= box.max.x && box.min.y <= box.max.y && box2d_reach(box) <= PLANE_EXTENT) ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "%s: the shape has a negative size, or a number that is NaN or beyond %.0f",
                     request->function, PLANE_EXTENT);
}

static bool check_points(const Request *request, DioError *error) {
    int32_t fewest = request->outline == POLYGON ? 3 : 2;
    int32_t most = request->outline == POLYGON ? POLYGON_MOST_POINTS : 1 << 24;
    if (!request->points || request->count < fewest || request->count > most) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "%s: it takes %d to %d points, and was given %d", request->function,
                         fewest, most, request->points ? request->count : 0);
    }
    for (int32_t i = 0; i < request->count; i++) {
        DioVec2 point = request->points[i];
        if (vec2_is_finite(point) && vec2d_largest(vec2d_of(point)) <= PLANE_EXTENT) continue;
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: point %d is NaN or beyond %.0f",
                         request->function, i, PLANE_EXTENT);
    }
    return true;
}

// Leaves `shape` NULL if there is no memory.
static bool make_shape(const Request *request, Shape2d **shape, DioError *error) {
    if (!(request->outline >= POLYGON ? check_points : check_box)(request, error)) return false;
    uint32_t count = (uint32_t)request->count;
    bool hollow = false;
    switch (request->outline) {
    case CAPSULE: *shape = shape2d_capsule(request->box); break;
    case ELLIPSE: *shape = shape2d_ellipse(request->box); break;
    case POLYGON: *shape = shape2d_polygon(request->points, count, &hollow); break;
    case POLYLINE: *shape = shape2d_polyline(request->points, count, false); break;
    default: *shape = shape2d_box(request->box); break;
    }
    if (!hollow) return true;
    free(*shape);
    return error_set(
        error, DIO_ERROR_ARGUMENT,
        "%s: the polygon crosses itself or has no area; give its points in their order "
        "around it, or use dio_body_attach_polyline_2d",
        request->function);
}

// What had a body from the start has had its note too.
static bool attach_form_from_map(DioApp *app, uint32_t slot, BodyRules rules) {
    bool is_new = !body_at(&app->scene, slot), hollow = false;
    if (!map_solids_attach(&app->scene, slot, rules, &hollow)) return false;
    const MapNode *node = map_node_at(&app->scene, slot);
    if (hollow && is_new) {
        log_write(&app->assets->log, DIO_LOG_NOTE,
                  "%s: the polygon of object %u crosses itself, has no area or has over %d points, "
                  "so its body is only its outline; redraw it, or split it [solid-hollow]",
                  node->map->revision->content.path, node->object->id, POLYGON_MOST_POINTS);
    }
    return true;
}

static bool try_to_attach(DioApp *app, DioNode node, Request *request,
                          const DioBodyOptions *options, DioError *error) {
    BodyRules rules;
    uint32_t slot = prepare(app, node, request->function, error);
    if (slot == NO_INDEX || !body_rules_read(options, &rules, error)) return false;
    Scene *scene = &app->scene;
    if (request->outline == OWN) {
        if (map_solids_has_form(map_node_at(scene, slot)))
            return attach_form_from_map(app, slot, rules) || error_no_memory(error);
        request->box = box2d_of(dio_node_rect(app, node));
        if (vec2d_is_zero(box2d_size(request->box))) {
            return error_set(
                error, DIO_ERROR_ARGUMENT,
                "%s: the node \"%s\" has no shape of its own; use dio_body_attach_box_2d "
                "or one of its kind",
                request->function, scene->details.items[slot].name);
        }
    }
    Shape2d *shape = NULL;
    return make_shape(request, &shape, error) &&
           (bodies_attach(scene, slot, shape, NULL, rules) || error_no_memory(error));
}

static bool attach(DioApp *app, DioNode node, Request request, const DioBodyOptions *options,
                   DioError *error) {
    DioError failure;
    return try_to_attach(app, node, &request, options, &failure) ||
           app_report(app, &failure, error);
}

bool dio_body_attach_2d(DioApp *app, DioNode node, const DioBodyOptions *options, DioError *error) {
    return attach(app, node, (Request){__func__, .outline = OWN}, options, error);
}

bool dio_body_attach_box_2d(DioApp *app, DioNode node, DioRect box, const DioBodyOptions *options,
                            DioError *error) {
    return attach(app, node, (Request){__func__, BOX, .box = box2d_of(box)}, options, error);
}

bool dio_body_attach_circle_2d(DioApp *app, DioNode node, DioVec2 center, float radius,
                               const DioBodyOptions *options, DioError *error) {
    Box2d box = box2d_grow(box2d_at(vec2d_of(center)), radius);
    return attach(app, node, (Request){__func__, ELLIPSE, .box = box}, options, error);
}

bool dio_body_attach_capsule_2d(DioApp *app, DioNode node, DioRect box,
                                const DioBodyOptions *options, DioError *error) {
    return attach(app, node, (Request){__func__, CAPSULE, .box = box2d_of(box)}, options, error);
}

bool dio_body_attach_ellipse_2d(DioApp *app, DioNode node, DioRect box,
                                const DioBodyOptions *options, DioError *error) {
    return attach(app, node, (Request){__func__, ELLIPSE, .box = box2d_of(box)}, options, error);
}

bool dio_body_attach_polygon_2d(DioApp *app, DioNode node, const DioVec2 *points, int32_t count,
                                const DioBodyOptions *options, DioError *error) {
    return attach(app, node, (Request){__func__, POLYGON, .points = points, .count = count},
                  options, error);
}

bool dio_body_attach_polyline_2d(DioApp *app, DioNode node, const DioVec2 *points, int32_t count,
                                 const DioBodyOptions *options, DioError *error) {
    return attach(app, node, (Request){__func__, POLYLINE, .points = points, .count = count},
                  options, error);
}

bool dio_body_is_attached_2d(DioApp *app, DioNode node) {
    DioError failure;
    if (app_slot(app, node) == NO_INDEX) return false;
    uint32_t slot = prepare(app, node, __func__, &failure);
    return slot == NO_INDEX ? app_report(app, &failure, NULL) : body_at(&app->scene, slot) != NULL;
}

void dio_body_detach_2d(DioApp *app, DioNode node) {
    if (dio_body_is_attached_2d(app, node)) bodies_lose_node(&app->scene, app_slot(app, node));
}

bool dio_body_get_options_2d(DioApp *app, DioNode node, DioBodyOptions *options, DioError *error) {
    DioError failure;
    const Body *body = require_body(app, node, __func__, &failure);
    if (!body) return app_report(app, &failure, error);
    return body_rules_write(body->rules, options, &failure) || app_report(app, &failure, error);
}

bool dio_body_set_options_2d(DioApp *app, DioNode node, const DioBodyOptions *options,
                             DioError *error) {
    DioError failure;
    BodyRules rules;
    Body *body = require_body(app, node, __func__, &failure);
    if (!body || !body_rules_read(options, &rules, &failure))
        return app_report(app, &failure, error);
    body_set_rules(app->scene.bodies, body, rules);
    return true;
}

bool dio_body_on_contact_2d(DioApp *app, DioNode node, DioContactCallback2d callback, void *user,
                            DioError *error) {
    DioError failure;
    Body *body = require_body(app, node, __func__, &failure);
    if (!body) return app_report(app, &failure, error);
    body_set_callback(app->scene.bodies, body, callback, user);
    return true;
}

static bool check_move(const Body *body, DioVec2 velocity, float seconds,
                       const DioMoveOptions2d *options, DioError *error) {
    const char *fault = NULL;
    if (body->tiles) fault = "a tile layer cannot slide; set its position instead";
    if (!vec2_is_finite(velocity)) fault = "the velocity is NaN or infinite";
    if (!(seconds >= 0 && seconds < INFINITY)) fault = "the time is negative, NaN or infinite";
    if (options->up_x == 0 && options->up_y == 0)
        fault = "up has no direction; for none, set top_down";
    return !fault || error_set(error, DIO_ERROR_ARGUMENT, "dio_body_move_2d: %s", fault);
}

bool dio_body_move_2d(DioApp *app, DioNode node, DioVec2 velocity, float seconds,
                      const DioMoveOptions2d *options, DioMove2d *result, DioError *error) {
    DioError failure;
    DioMoveOptions2d checked;
    DioMove2d move = {0};
    Body *body = require_body(app, node, __func__, &failure);
    bool moved = body && options_read(&move_table, options, &checked, &failure) &&
                 check_move(body, velocity, seconds, &checked, &failure) &&
                 (bodies_move(&app->scene, body, velocity, seconds, &checked, &move) ||
                  error_no_memory(&failure));
    if (result) *result = move;
    return moved || app_report(app, &failure, error);
}
