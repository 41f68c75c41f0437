// What cameras do over time: zooming, following, keeping to bounds, shaking, flashing and fading.
#include "game/cameras.h"

#include "core/options.h"
#include "game/boom.h"
#include "game/damping.h"
#include "scene/camera.h"
#include "scene/lifetime.h"
#include "scene/placement.h"

#include <float.h>
#include <stdlib.h>

static const DioField follow_fields[] = {
    FIELD(DioFollowOptions, offset, VEC3, "0,0,0", .min = -1e12, .max = 1e12,
          .help = "From the target to the camera, in the world. With all 0, a 3D camera keeps the "
                  "offset that it has."),
    FIELD(DioFollowOptions, dead_zone, VEC3, "0,0,0", .max = INFINITY,
          .help = "The size of the box that the target moves freely in."),
    FIELD(DioFollowOptions, damping, FLOAT, "inf", .max = INFINITY,
          .help = "The gap shrinks by exp(-damping) in a second. Infinity closes it at once."),
    FIELD(DioFollowOptions, jump, BOOL, "on",
          .help = "Starts on the target, and not from where it is."),
};
static const DioFieldTable follow_table =
    FIELD_TABLE(DioFollowOptions, dio_follow_options, follow_fields);

void dio_follow_options_init(DioFollowOptions *options, size_t size) {
    options_init(&follow_table, options, size);
}

static DioVec3 position_of(const DioApp *app, uint32_t slot) {
    Affine world = tree_world_now(&app->scene.tree, slot);
    return affine_column(&world, 3);
}

static DioVec3 within_bounds(const DioApp *app, const Camera *camera, DioVec3 at) {
    if (!camera->has_bounds || camera->options.projection != DIO_PROJECTION_2D) return at;
    Shot shot = shot_of(&app->scene, camera, app_screen(app).size, SHOT_NOW);
    DioVec2 center = shot_center_within(&shot, camera->bounds, (DioVec2){at.x, at.y});
    return (DioVec3){center.x, center.y, at.z};
}

static DioVec3 aim_of(const DioApp *app, const Camera *camera, uint32_t target) {
    const DioFollowOptions *follow = &camera->follow;
    return vec3_add(position_of(app, target), follow->offset);
}

static float nearest_in_zone(float at, float aim, float zone) {
    return float_clamp(at, aim - zone / 2, aim + zone / 2);
}

// The goal is kept in the bounds before the damping, so that the camera eases up to an edge.
static DioVec3 goal_of(const DioApp *app, const Camera *camera, DioVec3 at, DioVec3 aim) {
    const DioFollowOptions *follow = &camera->follow;
    return within_bounds(app, camera,
                         (DioVec3){nearest_in_zone(at.x, aim.x, follow->dead_zone.x),
                                   nearest_in_zone(at.y, aim.y, follow->dead_zone.y),
                                   nearest_in_zone(at.z, aim.z, follow->dead_zone.z)});
}

static void move_to(DioApp *app, const Camera *camera, DioVec3 to) {
    if (vec3_is_finite(to) && !vec3_equal(to, position_of(app, camera->slot)))
        placement_set_world_position(&app->scene.tree, camera->slot, to);
}

static void follow(DioApp *app, Camera *camera, uint32_t target, float seconds) {
    DioVec3 last_aim = camera->last_aim, aim = aim_of(app, camera, target);
    camera->last_aim = aim;
    if (lifetime_is_held(&app->scene, camera->slot)) return;
    DioVec3 at = within_bounds(app, camera, position_of(app, camera->slot));
    move_to(app, camera,
            damped_point(damping_over(camera->follow.damping, seconds), at,
                         goal_of(app, camera, at, last_aim), goal_of(app, camera, at, aim)));
}

// So that pushing against an edge builds up nothing to undo. A camera that rides on another node is
// left alone, or it would lose its place there.
static void keep_in_bounds(DioApp *app, const Camera *camera) {
    if (camera->has_bounds && app->scene.tree.links[camera->slot].parent == WORLD_SLOT)
        move_to(app, camera, within_bounds(app, camera, position_of(app, camera->slot)));
}

uint32_t cameras_target_of(const DioApp *app, const Camera *camera) {
    uint32_t target = app_slot(app, camera->target);
    // A target that has been put under the camera would be chased for ever.
    return target != NO_INDEX && tree_is_within(&app->scene.tree, target, camera->slot) ? NO_INDEX
                                                                                        : target;
}

void cameras_step(DioApp *app, float seconds, float unscaled_seconds) {
    cameras_settle_guesses(app);
    for (uint32_t i = 0; i < app->scene.cameras.count; i++) {
        Camera *camera = &app->scene.cameras.items[i];
        uint32_t target = cameras_target_of(app, camera);
        if (camera->boom) {
            boom_step(app, camera, seconds, unscaled_seconds);
        } else if (target != NO_INDEX) {
            follow(app, camera, target, seconds);
        } else {
            keep_in_bounds(app, camera);
        }
        camera->shake.elapsed += unscaled_seconds;
        camera->shake.clock = fmodf(camera->shake.clock + unscaled_seconds, 100);
        camera->flash.elapsed += unscaled_seconds;
        camera->fade.elapsed += unscaled_seconds;
    }
}

bool cameras_check_target(const DioApp *app, const Camera *camera, DioNode target,
                          const char *function, DioError *error) {
    if (target.id == 0) return true;
    char role[64];
    text_format(role, sizeof role, "%s's target", function);
    uint32_t slot = app_require_slot(app, target, role, error);
    if (slot == NO_INDEX) return false;
    return !tree_is_within(&app->scene.tree, slot, camera->slot) ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "%s: \"%s\" is the camera or is under it, and so moves with it", function,
                     dio_node_name(app, target));
}

// With none, a 3D camera would be inside its target.
static DioVec3 usual_offset(const DioApp *app, const Camera *camera, DioNode target) {
    if (camera->options.projection == DIO_PROJECTION_2D || camera->is_guess) return (DioVec3){0};
    if (!camera->boom && camera->target.id == target.id) return camera->follow.offset;
    return vec3_sub(position_of(app, camera->slot), position_of(app, app_slot(app, target)));
}

bool dio_camera_follow(DioApp *app, DioNode camera, DioNode target, const DioFollowOptions *options,
                       DioError *error) {
    DioError failure;
    DioFollowOptions checked;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (!found || !cameras_check_target(app, found, target, __func__, &failure) ||
        !options_read(&follow_table, options, &checked, &failure))
        return app_report(app, &failure, error);
    cameras_settle_guesses(app);
    if (target.id && vec3_equal(checked.offset, (DioVec3){0}))
        checked.offset = usual_offset(app, found, target);
    free(found->boom);
    found->boom = NULL;
    found->target = target;
    found->follow = checked;
    if (target.id == 0) return true;
    found->last_aim = aim_of(app, found, app_slot(app, target));
    if (!checked.jump) return true;
    move_to(app, found, within_bounds(app, found, found->last_aim));
    tree_snap(&app->scene.tree, found->slot);
    return true;
}

static bool check_range(const char *what, float value, float least, float most,
                        const char *function, DioError *error) {
    return (value >= least && value <= most) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: %s cannot be %g; it goes from %g to %g",
                     function, what, value, least, most);
}

float dio_camera_zoom(const DioApp *app, DioNode camera) {
    const Camera *found = app ? camera_at(&app->scene, app_slot(app, camera)) : NULL;
    return found ? found->options.zoom : 0;
}

bool dio_camera_set_zoom(DioApp *app, DioNode camera, float zoom, DioError *error) {
    DioError failure;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (!found || !check_range("zoom", zoom, LEAST_ZOOM, MOST_ZOOM, __func__, &failure))
        return app_report(app, &failure, error);
    camera_set_zoom(&app->scene, found, zoom);
    return true;
}

bool dio_camera_set_bounds(DioApp *app, DioNode camera, const DioRect *bounds, DioError *error) {
    DioError failure;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (!found) return app_report(app, &failure, error);
    if (bounds && found->options.projection != DIO_PROJECTION_2D && !found->is_guess) {
        app_wrong_kind(app, found->slot, "a 2D camera", __func__, &failure);
        return app_report(app, &failure, error);
    }
    if (bounds && !rect_is_sound(*bounds)) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: the box must be finite, with no size below 0", __func__);
        return app_report(app, &failure, error);
    }
    if (bounds && bounds->width == 0 && bounds->height == 0) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: the box is 0 by 0, which would hold the camera still; give NULL for no "
                     "bounds",
                     __func__);
        return app_report(app, &failure, error);
    }
    if (bounds && found->is_guess) cameras_turn_guess_2d(app, found);
    found->has_bounds = bounds != NULL;
    if (bounds) found->bounds = *bounds;
    return true;
}

bool dio_camera_shake(DioApp *app, DioNode camera, float strength, float seconds, DioError *error) {
    DioError failure;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (!found || !check_range("strength", strength, 0, 1e12f, __func__, &failure) ||
        !check_range("seconds", seconds, 0, FLT_MAX, __func__, &failure)) {
        return app_report(app, &failure, error);
    }
    if (strength >= camera_shake_reach(&found->shake))
        found->shake = (Shake){strength, 0, seconds, found->shake.clock};
    return true;
}

static Camera *require_veil(DioApp *app, DioNode camera, DioColor color, float seconds,
                            const char *function, DioError *error) {
    Camera *found = cameras_require(app, camera, function, error);
    bool is_sound = found && check_range("seconds", seconds, 0, FLT_MAX, function, error) &&
                    color_check(color, function, error);
    return is_sound ? found : NULL;
}

bool dio_camera_flash(DioApp *app, DioNode camera, DioColor color, float seconds, DioError *error) {
    DioError failure;
    Camera *found = require_veil(app, camera, color, seconds, __func__, &failure);
    if (!found) return app_report(app, &failure, error);
    found->flash = (Veil){.from = color, .duration = seconds};
    return true;
}

bool dio_camera_fade(DioApp *app, DioNode camera, DioColor color, float seconds, DioError *error) {
    DioError failure;
    Camera *found = require_veil(app, camera, color, seconds, __func__, &failure);
    if (!found) return app_report(app, &failure, error);
    found->fade = (Veil){camera_veil_color(&found->fade), color, 0, seconds};
    return true;
}

DioVec3 dio_camera_steer(const DioApp *app, DioNode camera, DioVec2 stick) {
    DioError ignored;
    const Camera *found = cameras_require(app, camera, __func__, &ignored);
    if (!found || !isfinite(stick.x) || !isfinite(stick.y)) return (DioVec3){0, 0, 0};
    bool is_2d = found->options.projection == DIO_PROJECTION_2D;
    Affine world = tree_world_now(&app->scene.tree, found->slot);
    DioVec3 right = affine_column(&world, 0);
    right = vec3_normalize(is_2d ? (DioVec3){right.x, right.y, 0} : (DioVec3){right.x, 0, right.z},
                           (DioVec3){1, 0, 0});
    DioVec3 ahead = is_2d ? (DioVec3){right.y, -right.x, 0} : (DioVec3){right.z, 0, -right.x};
    return vec3_add(vec3_scale(right, stick.x), vec3_scale(ahead, stick.y));
}
