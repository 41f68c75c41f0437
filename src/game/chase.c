// The camera that stays behind a node.
#include "game/boom.h"

#include "core/options.h"
#include "game/damping.h"

static const DioField chase_fields[] = {
    FIELD(DioChaseOptions, offset, VEC3, "0,2.5,-5", .min = -FARTHEST_OFFSET,
          .max = FARTHEST_OFFSET,
          .help = "Metres from the target to the camera: across its heading, up, and along it."),
    FIELD(DioChaseOptions, look, VEC3, "0,1,0", .min = -FARTHEST_OFFSET, .max = FARTHEST_OFFSET,
          .help = "The same, to what is looked at."),
    FIELD(DioChaseOptions, damping, FLOAT, "10", .max = INFINITY,
          .help = "The gap to the target's position shrinks by exp(-damping) in a second."),
    FIELD(DioChaseOptions, turn_damping, FLOAT, "4", .max = INFINITY,
          .help = "The same for its heading. 0 keeps the heading that it starts with."),
    WALL_FIELDS(DioChaseOptions),
};
static const DioFieldTable chase_table =
    FIELD_TABLE(DioChaseOptions, dio_chase_options, chase_fields);

void dio_chase_options_init(DioChaseOptions *options, size_t size) {
    options_init(&chase_table, options, size);
}

// A target that points straight up or down has none, and keeps its last.
static float heading_of(const Affine *world, float last) {
    DioVec3 front = affine_column(world, 2);
    return hypotf(front.x, front.z) > 1e-3f * fabsf(front.y) ? atan2f(front.x, front.z) : last;
}

static Arm arm_in_own_space(const DioChaseOptions *options) {
    return arm_between(options->look, options->offset);
}

static void place(DioApp *app, const Camera *camera) {
    const Chasing *chase = &camera->boom->chase;
    Arm arm = arm_in_own_space(&chase->options);
    DioQuat turn = dio_quat_from_axis_angle((DioVec3){0, 1, 0}, chase->heading);
    arm.center = vec3_add(chase->position, dio_quat_rotate(turn, arm.center));
    arm.yaw += chase->heading;
    boom_place(app, camera, arm);
}

// The heading is damped as an angle, so the camera swings around the target and never through it.
void chase_step(DioApp *app, Camera *camera, float seconds) {
    uint32_t target = cameras_target_of(app, camera);
    if (target == NO_INDEX) return;
    Chasing *chase = &camera->boom->chase;
    Affine world = tree_world_now(&app->scene.tree, target);
    DioVec3 position = affine_column(&world, 3);
    if (!vec3_is_finite(position)) return;
    chase->position = damped_point(damping_over(chase->options.damping, seconds), chase->position,
                                   chase->last_position, position);
    chase->last_position = position;

    float last = chase->last_heading, heading = heading_of(&world, last);
    chase->heading = damped(damping_over(chase->options.turn_damping, seconds),
                            last + remainderf(chase->heading - last, WHOLE_TURN), last,
                            last + remainderf(heading - last, WHOLE_TURN));
    chase->last_heading = heading;
    place(app, camera);
}

bool dio_camera_chase(DioApp *app, DioNode camera, DioNode target, const DioChaseOptions *options,
                      DioError *error) {
    DioError failure;
    Boom boom = {.kind = BOOM_CHASE};
    Chasing *chase = &boom.chase;
    Camera *found = boom_require_camera(app, camera, target, __func__, &failure);
    if (!found || !options_read(&chase_table, options, &chase->options, &failure))
        return app_report(app, &failure, error);
    if (target.id == 0) return dio_camera_follow(app, camera, target, NULL, error);
    if (arm_in_own_space(&chase->options).length < SHORTEST_ARM) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: the camera would be at the point that it looks at; make the offset and "
                     "the look differ",
                     __func__);
        return app_report(app, &failure, error);
    }
    Affine world = tree_world_now(&app->scene.tree, app_slot(app, target));
    chase->position = chase->last_position = affine_column(&world, 3);
    chase->heading = chase->last_heading = heading_of(&world, 0);
    if (!boom_attach(found, &boom, target, &failure)) return app_report(app, &failure, error);
    place(app, found);
    tree_snap(&app->scene.tree, found->slot);
    return true;
}
