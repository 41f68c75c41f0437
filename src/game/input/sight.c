// From the camera's own numbers: inverting its projection would lose precision, and fail when the
// far plane is infinite.
#include "game/input/sight.h"

#include "game/cameras.h"
#include "scene/camera.h"

typedef struct Lens {
    const DioCameraOptions *options;
    DioVec3 eye, right, up, forward;
    DioVec2 middle;   // of the viewport, on the screen
    float pixel_size; // in metres; with perspective, at a depth of one metre
    bool is_perspective;
} Lens;

static Lens lens_of(const Shot *shot) {
    const Affine *world = &shot->world;
    const DioCameraOptions *options = &shot->options;
    DioVec3 forward = vec3_scale(vec3_normalize(affine_column(world, 2), (DioVec3){0, 0, 1}), -1);
    DioQuat facing = quat_looking_along(forward, affine_column(world, 1));
    bool is_perspective = options->projection == DIO_PROJECTION_PERSPECTIVE;
    float span = is_perspective ? 2 * tanf(options->field_of_view / 2) : options->height;
    return (Lens){.options = options,
                  .eye = affine_column(world, 3),
                  .right = dio_quat_rotate(facing, (DioVec3){1, 0, 0}),
                  .up = dio_quat_rotate(facing, (DioVec3){0, 1, 0}),
                  .forward = forward,
                  .middle = rect_center(shot->viewport),
                  .pixel_size = span / shot->viewport.height,
                  .is_perspective = is_perspective};
}

bool sight_list_shots(DioApp *app) {
    return app && cameras_provide(app) && cameras_list_shots(app, SHOT_NOW);
}

// NULL if the screen has none of the kind.
static const Shot *shot_under(DioApp *app, DioVec2 screen, bool is_2d) {
    if (!sight_list_shots(app)) return NULL;
    const Shot *found = NULL;
    for (uint32_t i = 0; i < app->shots.list.count; i++) {
        const Shot *shot = &app->shots.list.items[i];
        if (shot->image || shot_is_2d(shot) != is_2d) continue;
        if (!found || rect_contains(shot->viewport, screen)) found = shot;
    }
    return found;
}

// The points that lie under a point of the screen.
typedef struct Line {
    DioVec3 start, a_metre_deeper;
} Line;

static Line line_under(const Lens *lens, DioVec2 screen) {
    DioVec3 aside =
        vec3_add(vec3_scale(lens->right, (screen.x - lens->middle.x) * lens->pixel_size),
                 vec3_scale(lens->up, (lens->middle.y - screen.y) * lens->pixel_size));
    return lens->is_perspective ? (Line){lens->eye, vec3_add(lens->forward, aside)}
                                : (Line){vec3_add(lens->eye, aside), lens->forward};
}

static DioVec3 line_at(Line line, float depth) {
    return vec3_add(line.start, vec3_scale(line.a_metre_deeper, depth));
}

bool sight_through(const Shot *shot, DioVec2 screen, Sight *sight) {
    Lens lens = lens_of(shot);
    Line line = line_under(&lens, screen);
    const DioCameraOptions *options = lens.options;
    *sight = (Sight){
        {line_at(line, options->near_plane), vec3_normalize(line.a_metre_deeper, lens.forward)},
        (options->far_plane - options->near_plane) * vec3_length(line.a_metre_deeper),
        options->cull_mask,
        billboard_axes(&shot->world)};
    return vec3_is_finite(sight->ray.origin);
}

static DioScreenPoint project_3d(const Shot *shot, DioVec3 point) {
    Lens lens = lens_of(shot);
    DioVec3 offset = vec3_sub(point, lens.eye);
    float depth = vec3_dot(offset, lens.forward), near_plane = lens.options->near_plane;
    float pixel_size =
        lens.pixel_size * (lens.is_perspective ? float_max(fabsf(depth), near_plane) : 1);
    DioVec2 position = {lens.middle.x + vec3_dot(offset, lens.right) / pixel_size,
                        lens.middle.y - vec3_dot(offset, lens.up) / pixel_size};
    return (DioScreenPoint){position, depth, depth >= near_plane,
                            depth >= near_plane && depth <= lens.options->far_plane &&
                                rect_contains(shot->viewport, position)};
}

static DioScreenPoint project_2d(const Scene *scene, const Shot *shot, DioVec3 point) {
    Lens2d lens = shot_lens(scene, shot, &WORLD_SPACE);
    DioVec2 in_view =
        affine_point_2d(&lens.to_view, vec2_sub((DioVec2){point.x, point.y}, lens.center));
    DioVec2 position = vec2_add(in_view, (DioVec2){shot->viewport.x, shot->viewport.y});
    return (DioScreenPoint){position, 0, true, rect_contains(shot->viewport, position)};
}

static DioVec2 unproject_2d(const Scene *scene, const Shot *shot, DioVec2 screen) {
    Lens2d lens = shot_lens(scene, shot, &WORLD_SPACE);
    return lens_to_world(&lens, vec2_sub(screen, (DioVec2){shot->viewport.x, shot->viewport.y}));
}

static bool answer(DioVec2 found, DioVec2 *out) {
    if (!vec2_is_finite(found)) return false;
    if (out) *out = found;
    return true;
}

// False if the node is no camera.
static bool shot_of_node(DioApp *app, DioNode camera, Shot *shot) {
    const Camera *found = app ? camera_at(&app->scene, app_slot(app, camera)) : NULL;
    if (!found) return false;
    cameras_settle_guesses(app);
    *shot = shot_of(&app->scene, found, app_screen(app).size, SHOT_NOW);
    return true;
}

bool dio_screen_project(DioApp *app, DioNode camera, DioVec3 point, DioScreenPoint *screen) {
    Shot shot;
    if (!vec3_is_finite(point) || !shot_of_node(app, camera, &shot)) return false;
    DioScreenPoint found =
        shot_is_2d(&shot) ? project_2d(&app->scene, &shot, point) : project_3d(&shot, point);
    if (!vec2_is_finite(found.position)) return false;
    if (screen) *screen = found;
    return true;
}

bool dio_screen_unproject(DioApp *app, DioNode camera, DioVec2 screen, float depth,
                          DioVec3 *point) {
    Shot shot;
    if (!isfinite(depth) || !shot_of_node(app, camera, &shot)) return false;
    DioVec3 found;
    if (shot_is_2d(&shot)) {
        DioVec2 flat = unproject_2d(&app->scene, &shot, screen);
        found = (DioVec3){flat.x, flat.y, 0};
    } else {
        Lens lens = lens_of(&shot);
        found = line_at(line_under(&lens, screen), depth);
    }
    if (!vec3_is_finite(found)) return false;
    if (point) *point = found;
    return true;
}

bool dio_screen_from_world(DioApp *app, DioVec3 point, DioVec2 *screen) {
    if (!app || !cameras_provide(app)) return false;
    if (dio_node_is_valid(app, app->camera)) {
        DioScreenPoint found;
        return dio_screen_project(app, app->camera, point, &found) && found.in_front &&
               answer(found.position, screen);
    }
    return shots_leave_plain_world(&app->scene) && answer((DioVec2){point.x, point.y}, screen);
}

bool dio_screen_to_world_2d(DioApp *app, DioVec2 screen, DioVec2 *point) {
    const Shot *shot = shot_under(app, screen, true);
    return shot && answer(unproject_2d(&app->scene, shot, screen), point);
}

bool dio_screen_to_layer_2d(DioApp *app, DioNode layer, DioVec2 screen, DioVec2 *point) {
    const Shot *shot = shot_under(app, screen, true);
    if (!shot || !dio_node_is_valid(app, layer)) return false;
    Space space = order_space_of(&app->scene, app_slot(app, layer));
    Lens2d lens = shot_lens(&app->scene, shot, &space);
    DioVec2 corner = {shot->viewport.x, shot->viewport.y};
    return answer(lens_to_world(&lens, vec2_sub(screen, corner)), point);
}

static bool answer_ray(const Shot *shot, DioVec2 screen, DioRay *ray) {
    Sight sight;
    if (!shot || !sight_through(shot, screen, &sight)) return false;
    if (ray) *ray = sight.ray;
    return true;
}

bool dio_screen_to_ray(DioApp *app, DioVec2 screen, DioRay *ray) {
    return answer_ray(shot_under(app, screen, false), screen, ray);
}

bool dio_screen_to_camera_ray(DioApp *app, DioNode camera, DioVec2 screen, DioRay *ray) {
    Shot shot;
    return shot_of_node(app, camera, &shot) && !shot_is_2d(&shot) && answer_ray(&shot, screen, ray);
}

bool dio_screen_to_plane(DioApp *app, DioVec2 screen, DioVec3 on_plane, DioVec3 normal,
                         DioVec3 *point) {
    DioRay ray;
    if (!dio_screen_to_ray(app, screen, &ray)) return false;
    float distance =
        vec3_dot(vec3_sub(on_plane, ray.origin), normal) / vec3_dot(ray.direction, normal);
    DioVec3 found = vec3_add(ray.origin, vec3_scale(ray.direction, distance));
    if (!(distance >= 0 && vec3_is_finite(found))) return false;
    if (point) *point = found;
    return true;
}
