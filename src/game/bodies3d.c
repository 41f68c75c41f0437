// The public functions that give nodes 3D bodies, and move them.
#include "game/app.h"

#include "core/options.h"
#include "game/body_options.h"
#include "scene/bodies3d_move.h"
#include "scene/model.h"
#include "scene/solid_meshes.h"

static const DioField move_fields[] = {
    FIELD(DioMoveOptions3d, top_down, BOOL, "off",
          .help = "No floors or ceilings: it slides along everything as a wall."),
    FIELD(DioMoveOptions3d, drop_through, BOOL, "off",
          .help = "One-way platforms do not hold it in this move."),
    FIELD(DioMoveOptions3d, max_slope, FLOAT, "0.875", .max = 1.5,
          .help = "Radians, and 50 degrees by default. Anything steeper is a wall."),
    FIELD(DioMoveOptions3d, up, VEC3, "0,1,0", .min = -SPACE_EXTENT, .max = SPACE_EXTENT,
          .help = "The direction against gravity, of any length."),
    FIELD(DioMoveOptions3d, step_height, FLOAT, "0.3", .max = 4096,
          .help = "Metres. It goes up and down steps that are no higher."),
};
static const DioFieldTable move_table =
    FIELD_TABLE(DioMoveOptions3d, dio_move_options_3d, move_fields);

void dio_move_options_3d_init(DioMoveOptions3d *options, size_t size) {
    options_init(&move_table, options, size);
}

// The node's slot, with the bodies up to date; or NO_INDEX.
static uint32_t prepare(DioApp *app, DioNode node, const char *function, DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX || bodies3d_refresh(&app->scene)) return slot;
    (void)error_no_memory(error);
    return NO_INDEX;
}

static Body3d *require_body(DioApp *app, DioNode node, const char *function, DioError *error) {
    uint32_t slot = prepare(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    Body3d *body = body3d_at(&app->scene, slot);
    if (!body) {
        app_wrong_kind(app, slot, "a 3D body; call dio_body_attach_capsule_3d or its like first",
                       function, error);
    }
    return body;
}

static float longest_side(DioVec3 size) {
    return float_max(fabsf(size.x), float_max(fabsf(size.y), fabsf(size.z)));
}

// Fitting scales a model's node, so a shape that was measured for the fitted size is scaled twice.
static void note_if_scaled_twice(DioApp *app, uint32_t slot, const Form3d *form,
                                 const char *function) {
    const Model *model = model_at(&app->scene, slot);
    if (!model || model->instances || vec3_equal(model->fitted_to, (DioVec3){0})) return;
    float given = form->kind == FORM_BOX
                      ? longest_side(vec3_sub(form->box.max, form->box.min))
                      : (float)(form->capsule.b.y - form->capsule.a.y + 2 * form->capsule.radius);
    float scale = longest_side(app->scene.tree.locals[slot].scale);
    float fitted = longest_side(model->fitted_to);
    if (!(fabsf(logf(given * scale / fitted)) > fabsf(logf(given / fitted)) + logf(2))) return;
    log_write(
        &app->assets->log, DIO_LOG_NOTE,
        "%s: \"%s\" was fitted with a scale of %g, which makes this shape %g long and not %g; "
        "divide the shape by that scale, or put the model under a plain node that has the "
        "body [body-scaled]",
        function, app->scene.details.items[slot].name, scale, given * scale, given);
}

// `fault` is what is wrong with the form, or NULL.
static bool attach(DioApp *app, DioNode node, Form3d form, const char *fault,
                   const DioBodyOptions *options, const char *function, DioError *error) {
    DioError failure;
    BodyRules rules;
    uint32_t slot = prepare(app, node, function, &failure);
    if (slot == NO_INDEX || !body_rules_read(options, &rules, &failure) ||
        !(!fault || error_set(&failure, DIO_ERROR_ARGUMENT, "%s: %s", function, fault)) ||
        !(bodies3d_attach(&app->scene, slot, form, rules) || error_no_memory(&failure))) {
        return app_report(app, &failure, error);
    }
    note_if_scaled_twice(app, slot, &form, function);
    return true;
}

bool dio_body_attach_box_3d(DioApp *app, DioNode node, DioBounds box, const DioBodyOptions *options,
                            DioError *error) {
    bool sound = bounds_is_in_space(box) && box.min.y <= box.max.y && box.min.z <= box.max.z;
    return attach(app, node, (Form3d){FORM_BOX, .box = box},
                  sound ? NULL
                        : "the box has a negative size, or a number that is NaN or beyond 1e9",
                  options, __func__, error);
}

static bool attach_round(DioApp *app, DioNode node, DioVec3 center, double radius, double height,
                         const DioBodyOptions *options, const char *function, DioError *error) {
    const char *fault = NULL;
    if (!(height >= 2 * radius && height <= 2 * SPACE_EXTENT))
        fault = "the height includes both ends, so it must be from twice the radius to 2e9";
    if (!(radius > 0 && radius <= SPACE_EXTENT))
        fault = "the radius must be above 0, and at most 1e9";
    if (!bounds_is_in_space((DioBounds){center, center})) fault = "the centre is NaN or beyond 1e9";
    Vec3d at = vec3d_of(center), reach = {0, height / 2 - radius, 0};
    Form3d form = {FORM_ROUND, .capsule = {vec3d_sub(at, reach), vec3d_add(at, reach), radius}};
    return attach(app, node, form, fault, options, function, error);
}

bool dio_body_attach_sphere_3d(DioApp *app, DioNode node, DioVec3 center, float radius,
                               const DioBodyOptions *options, DioError *error) {
    return attach_round(app, node, center, radius, 2.0 * radius, options, __func__, error);
}

bool dio_body_attach_capsule_3d(DioApp *app, DioNode node, DioVec3 center, float radius,
                                float height, const DioBodyOptions *options, DioError *error) {
    return attach_round(app, node, center, radius, height, options, __func__, error);
}

int32_t dio_body_attach_meshes_3d(DioApp *app, DioNode root, DioSolidMeshes which,
                                  const DioBodyOptions *options, DioError *error) {
    DioError failure;
    BodyRules rules;
    SolidTally tally = {0};
    uint32_t slot = prepare(app, root, __func__, &failure);
    if (slot == NO_INDEX || !body_rules_read(options, &rules, &failure) ||
        !(which == DIO_SOLID_ALL || which == DIO_SOLID_MARKED ||
          error_set(&failure, DIO_ERROR_ARGUMENT,
                    "%s: `which` must be DIO_SOLID_ALL or DIO_SOLID_MARKED", __func__)) ||
        !solid_meshes_attach(&app->scene, slot, which, rules, &tally, &failure)) {
        (void)app_report(app, &failure, error);
        return -1;
    }
    const NodeDetails *details = app->scene.details.items;
    if (tally.skinned > 0) {
        log_write(&app->assets->log, DIO_LOG_NOTE,
                  "%s: skinned meshes are not made solid (%u, the first being \"%s\"); give each a "
                  "capsule, or turn its property `solid` off [solid-skinned]",
                  __func__, tally.skinned, details[tally.first_skinned].name);
    } else if (tally.bodies == 0) {
        log_write(&app->assets->log, DIO_LOG_NOTE,
                  "%s: \"%s\" has no %s; a level that was asked for in a step is empty until that "
                  "ends [solid-none]",
                  __func__, details[slot].name,
                  which == DIO_SOLID_ALL ? "meshes" : "meshes with the property `solid`");
    }
    return (int32_t)tally.bodies;
}

bool dio_body_is_attached_3d(DioApp *app, DioNode node) {
    uint32_t slot = app_slot(app, node);
    return slot != NO_INDEX && body3d_at(&app->scene, slot);
}

void dio_body_detach_3d(DioApp *app, DioNode node) {
    if (dio_body_is_attached_3d(app, node)) bodies3d_lose_node(&app->scene, app_slot(app, node));
}

bool dio_body_get_options_3d(DioApp *app, DioNode node, DioBodyOptions *options, DioError *error) {
    DioError failure;
    const Body3d *body = require_body(app, node, __func__, &failure);
    if (!body) return app_report(app, &failure, error);
    return body_rules_write(body->rules, options, &failure) || app_report(app, &failure, error);
}

bool dio_body_set_options_3d(DioApp *app, DioNode node, const DioBodyOptions *options,
                             DioError *error) {
    DioError failure;
    BodyRules rules;
    Body3d *body = require_body(app, node, __func__, &failure);
    if (!body || !body_rules_read(options, &rules, &failure))
        return app_report(app, &failure, error);
    body3d_set_rules(app->scene.bodies_3d, body, rules);
    return true;
}

bool dio_body_on_contact_3d(DioApp *app, DioNode node, DioContactCallback3d callback, void *user,
                            DioError *error) {
    DioError failure;
    Body3d *body = require_body(app, node, __func__, &failure);
    if (!body) return app_report(app, &failure, error);
    body3d_set_callback(app->scene.bodies_3d, body, callback, user);
    return true;
}

static bool check_move(const Collider3d *collider, DioVec3 velocity, float seconds,
                       const DioMoveOptions3d *options, DioError *error) {
    const char *fault = NULL;
    if (collider->form.kind != FORM_ROUND && !collider->is_sensor)
        fault = "only a capsule or a sphere can slide; set the position of a box or a mesh instead";
    if (!vec3_is_finite(velocity)) fault = "the velocity is NaN or infinite";
    if (!(seconds >= 0 && seconds < INFINITY)) fault = "the time is negative, NaN or infinite";
    if (vec3_equal(options->up, (DioVec3){0}))
        fault = "up has no direction; for none, set top_down";
    return !fault || error_set(error, DIO_ERROR_ARGUMENT, "dio_body_move_3d: %s", fault);
}

bool dio_body_move_3d(DioApp *app, DioNode node, DioVec3 velocity, float seconds,
                      const DioMoveOptions3d *options, DioMove3d *result, DioError *error) {
    DioError failure;
    DioMoveOptions3d checked;
    DioMove3d move = {0};
    Body3d *body = require_body(app, node, __func__, &failure);
    bool moves = body && options_read(&move_table, options, &checked, &failure) &&
                 check_move(body3d_collider(app->scene.bodies_3d, body), velocity, seconds,
                            &checked, &failure);
    if (moves) move = bodies3d_move(&app->scene, body, velocity, seconds, &checked);
    if (result) *result = move;
    return moves || app_report(app, &failure, error);
}
