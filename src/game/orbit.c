// The camera that turns about a point or a node.
#include "game/boom.h"

#include "core/options.h"
#include "game/damping.h"
#include "game/input/orbit_controls.h"
#include "scene/camera.h"

#define QUARTER_TURN 1.5708 // rounded up, so that any spelling of it passes
#define LARGEST_YAW 1e6

// For a camera that starts at the centre, as a new one does.
static const Arm default_arm = {.pitch = 0.4f, .length = 10};

#define NUMBER(member, value, least, most, ...)                                                    \
    FIELD(DioOrbitOptions, member, FLOAT, value, .min = (least), .max = (most), __VA_ARGS__)

static const DioField orbit_fields[] = {
    FIELD(DioOrbitOptions, center, VEC3, "0,0,0", .min = -FARTHEST_OFFSET, .max = FARTHEST_OFFSET,
          .help = "What it turns about: in the world, or counted from the target."),
    NUMBER(yaw, "unset", -LARGEST_YAW, LARGEST_YAW, .optional = true,
           .help = "Radians from the +Z side towards +X. Unset goes by where the camera is."),
    NUMBER(pitch, "unset", -QUARTER_TURN, QUARTER_TURN, .optional = true,
           .help = "Radians above the level. Unset goes by where the camera is."),
    NUMBER(distance, "unset", SHORTEST_ARM, FARTHEST_OFFSET, .optional = true,
           .help = "Metres from the centre. Unset goes by where the camera is."),
    NUMBER(min_yaw, "-inf", -INFINITY, LARGEST_YAW, .help = "The least yaw."),
    NUMBER(max_yaw, "inf", -LARGEST_YAW, INFINITY, .help = "The greatest yaw."),
    NUMBER(min_pitch, "-1.5", -QUARTER_TURN, QUARTER_TURN, .help = "The least pitch."),
    NUMBER(max_pitch, "1.5", -QUARTER_TURN, QUARTER_TURN, .help = "The greatest pitch."),
    NUMBER(min_distance, "0.1", SHORTEST_ARM, FARTHEST_OFFSET, .help = "The least distance."),
    NUMBER(max_distance, "1e6", SHORTEST_ARM, FARTHEST_OFFSET, .help = "The greatest distance."),
    NUMBER(damping, "inf", 0, INFINITY,
           .help = "The gap in the angles and the distance shrinks by exp(-damping) in a second."),
    NUMBER(center_damping, "inf", 0, INFINITY, .help = "The same for the centre."),
    FIELD(DioOrbitOptions, controls, BOOL, "off",
          .help = "A drag and a stick turn it, and the wheel changes its distance."),
    FIELD(DioOrbitOptions, drag_action, STRING, "",
          .help = "The action that is held to drag. Empty is \"orbit drag\": Mouse Left."),
    FIELD(DioOrbitOptions, turn_action, STRING, "",
          .help = "The action that turns it. Empty is \"orbit turn\": Pad Right Stick."),
    NUMBER(drag_speed, "3.1415927", -1000, 1000,
           .help = "Radians for a drag as long as the viewport is high."),
    NUMBER(turn_speed, "2.5", -1000, 1000, .help = "Radians a second, with the stick right over."),
    NUMBER(wheel_factor, "0.85", 0.01, 100,
           .help = "What a notch forwards multiplies the distance by. 1 ignores the wheel."),
    FIELD(DioOrbitOptions, invert_y, BOOL, "off", .help = "Swaps up and down in the controls."),
    WALL_FIELDS(DioOrbitOptions),
};
static const DioFieldTable orbit_table =
    FIELD_TABLE(DioOrbitOptions, dio_orbit_options, orbit_fields);

void dio_orbit_options_init(DioOrbitOptions *options, size_t size) {
    options_init(&orbit_table, options, size);
}

static bool check_limits(const char *name, float least, float most, DioError *error) {
    return least <= most ||
           error_set(error, DIO_ERROR_ARGUMENT, "DioOrbitOptions.min_%s is %g, above max_%s at %g",
                     name, least, name, most);
}

static bool read_options(const DioOrbitOptions *given, DioOrbitOptions *checked, DioError *error) {
    return options_read(&orbit_table, given, checked, error) &&
           check_limits("yaw", checked->min_yaw, checked->max_yaw, error) &&
           check_limits("pitch", checked->min_pitch, checked->max_pitch, error) &&
           check_limits("distance", checked->min_distance, checked->max_distance, error);
}

static bool turns_freely(const DioOrbitOptions *options) {
    return isinf(options->min_yaw) && isinf(options->max_yaw);
}

static DioOrbit within_limits(const DioOrbitOptions *options, DioOrbit orbit) {
    return (DioOrbit){orbit.center, float_clamp(orbit.yaw, options->min_yaw, options->max_yaw),
                      float_clamp(orbit.pitch, options->min_pitch, options->max_pitch),
                      float_clamp(orbit.distance, options->min_distance, options->max_distance)};
}

static float same_angle_near(float angle, float other) {
    return other + remainderf(angle - other, WHOLE_TURN);
}

// Moves the arm towards a goal and an anchor that came steadily to these in the time given.
static void advance(DioApp *app, Camera *camera, DioOrbit goal, DioVec3 anchor, float seconds,
                    float unscaled_seconds) {
    Orbiting *orbit = &camera->boom->orbit;
    DioOrbit last = orbit->goal;
    Arm *arm = &orbit->arm;
    Damping damping = damping_over(orbit->options.damping, unscaled_seconds);
    float length = arm->length;
    arm->center = damped_point(damping_over(orbit->options.center_damping, seconds), arm->center,
                               vec3_add(orbit->anchor, last.center), vec3_add(anchor, goal.center));
    arm->yaw = damped(damping, arm->yaw, last.yaw, goal.yaw);
    arm->pitch = damped(damping, arm->pitch, last.pitch, goal.pitch);
    arm->length = damped(damping, arm->length, last.distance, goal.distance);
    if (turns_freely(&orbit->options)) { // or the angles would grow until they lost precision
        float whole_turns = goal.yaw - remainderf(goal.yaw, WHOLE_TURN);
        goal.yaw -= whole_turns;
        arm->yaw -= whole_turns;
    }
    orbit->goal = goal;
    orbit->anchor = anchor;
    if (camera->options.projection == DIO_PROJECTION_ORTHOGRAPHIC && arm->length != length) {
        float zoom = camera->options.zoom * length / arm->length;
        camera_set_zoom(&app->scene, camera, float_clamp(zoom, LEAST_ZOOM, MOST_ZOOM));
    }
    boom_place(app, camera, *arm);
}

static DioVec3 anchor_of(const DioApp *app, uint32_t target, DioVec3 last) {
    if (target == NO_INDEX) return last;
    Affine world = tree_world_now(&app->scene.tree, target);
    DioVec3 position = affine_column(&world, 3);
    return vec3_is_finite(position) ? position : last;
}

void orbit_step(DioApp *app, Camera *camera, float seconds, float unscaled_seconds) {
    Orbiting *orbit = &camera->boom->orbit;
    DioOrbit goal =
        orbit->options.controls ? orbit_controls_steer(app, camera, unscaled_seconds) : orbit->goal;
    advance(app, camera, within_limits(&orbit->options, goal),
            anchor_of(app, cameras_target_of(app, camera), orbit->anchor), seconds,
            unscaled_seconds);
}

static void start(Orbiting *orbit, DioVec3 eye) {
    const DioOrbitOptions *options = &orbit->options;
    DioVec3 offset = options->center;
    DioVec3 center = vec3_add(orbit->anchor, offset);
    Arm now = arm_between(center, eye);
    if (!(now.length >= SHORTEST_ARM)) now = default_arm;
    if (isfinite(options->min_yaw + options->max_yaw))
        now.yaw = same_angle_near(now.yaw, (options->min_yaw + options->max_yaw) / 2);
    DioOrbit goal = {offset, isnan(options->yaw) ? now.yaw : options->yaw,
                     isnan(options->pitch) ? now.pitch : options->pitch,
                     isnan(options->distance) ? now.length : options->distance};
    orbit->goal = within_limits(options, goal);
    orbit->arm = (Arm){center, orbit->goal.yaw, orbit->goal.pitch, orbit->goal.distance};
}

bool dio_camera_orbit(DioApp *app, DioNode camera, DioNode target, const DioOrbitOptions *options,
                      DioError *error) {
    DioError failure;
    Boom boom = {.kind = BOOM_ORBIT};
    Orbiting *orbit = &boom.orbit;
    Camera *found = boom_require_camera(app, camera, target, __func__, &failure);
    if (!found || !read_options(options, &orbit->options, &failure) ||
        (orbit->options.controls && !orbit_controls_bind(app, orbit, &failure)))
        return app_report(app, &failure, error);
    orbit->options.drag_action = orbit->options.turn_action = NULL;
    orbit->anchor = anchor_of(app, app_slot(app, target), (DioVec3){0, 0, 0});
    start(orbit, dio_node_world_position(app, camera));
    if (!boom_attach(found, &boom, target, &failure)) return app_report(app, &failure, error);
    boom_place(app, found, orbit->arm);
    tree_snap(&app->scene.tree, found->slot);
    return true;
}

static Orbiting *orbit_of(const Camera *camera) {
    return camera && camera->boom && camera->boom->kind == BOOM_ORBIT ? &camera->boom->orbit : NULL;
}

DioOrbit dio_orbit_goal(const DioApp *app, DioNode camera) {
    const Orbiting *orbit = app ? orbit_of(camera_at(&app->scene, app_slot(app, camera))) : NULL;
    return orbit ? orbit->goal : (DioOrbit){0};
}

bool dio_orbit_set_goal(DioApp *app, DioNode camera, DioOrbit goal, DioError *error) {
    DioError failure;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (!found) return app_report(app, &failure, error);
    Orbiting *orbit = orbit_of(found);
    if (!orbit || !vec3_is_finite(goal.center) ||
        !vec3_is_finite((DioVec3){goal.yaw, goal.pitch, goal.distance})) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: %s", __func__,
                     orbit ? "the goal must be finite"
                           : "the camera does not orbit; call dio_camera_orbit first");
        return app_report(app, &failure, error);
    }
    orbit->goal = within_limits(&orbit->options, goal);
    if (turns_freely(&orbit->options)) orbit->arm.yaw = same_angle_near(orbit->arm.yaw, goal.yaw);
    advance(app, found, orbit->goal, orbit->anchor, 0, 0); // moves only what has no damping
    return true;
}
