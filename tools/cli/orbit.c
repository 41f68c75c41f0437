#include "orbit.h"

#include <diorama/app.h>

#include <math.h>

static const float half_turn = 3.14159265f;
static const float zoom_of_a_notch = 0.85f;
static const float nearest_zoom = 1e-3f, farthest_zoom = 1e3f; // in radii of the model

static float clamp(float value, float least, float most) {
    return fminf(fmaxf(value, least), most);
}

static DioVec3 moved(DioVec3 point, DioVec3 direction, float distance) {
    return (DioVec3){point.x + direction.x * distance, point.y + direction.y * distance,
                     point.z + direction.z * distance};
}

static float length(DioVec3 vector) { return hypotf(hypotf(vector.x, vector.y), vector.z); }

static DioQuat rotation(const Orbit *orbit) {
    return dio_quat_multiply(dio_quat_from_axis_angle((DioVec3){0, 1, 0}, orbit->yaw),
                             dio_quat_from_axis_angle((DioVec3){1, 0, 0}, -orbit->pitch));
}

static bool is_orthographic(const Orbit *orbit) {
    return orbit->lens.projection == DIO_PROJECTION_ORTHOGRAPHIC;
}

static float window_height(const Orbit *orbit) {
    int32_t width = 0, height = 0;
    dio_app_size(orbit->app, &width, &height);
    return fmaxf((float)height, 1);
}

DioVec3 orbit_side(const Orbit *orbit) {
    return dio_quat_rotate(rotation(orbit), (DioVec3){0, 0, 1});
}

// How far in front of `eye` the model's centre is.
static float depth_of_centre(const Orbit *orbit, DioVec3 eye) {
    DioVec3 side = orbit_side(orbit), offset = moved(eye, orbit->centre, -1);
    return side.x * offset.x + side.y * offset.y + side.z * offset.z;
}

static void place_camera(Orbit *orbit) {
    DioVec3 eye = moved(orbit->target, orbit_side(orbit), orbit->distance);
    dio_node_set_position(orbit->app, orbit->camera, eye);
    dio_node_set_rotation(orbit->app, orbit->camera, rotation(orbit));

    // Twice the radius, for the poses between those that were measured.
    float depth = depth_of_centre(orbit, eye), reach = 2 * orbit->radius;
    orbit->lens.near_plane = fmaxf(depth - reach, fminf(orbit->distance, reach) / 100);
    orbit->lens.far_plane = fmaxf(depth + reach, orbit->lens.near_plane * 1.01f);
    dio_camera_set_options(orbit->app, orbit->camera, &orbit->lens, NULL);
}

static void measure(Orbit *orbit, const Extent *extent) {
    DioVec3 size = extent_size(extent);
    orbit->centre = moved(extent->bounds.min, size, 0.5f);
    orbit->radius = isnormal(length(size)) ? length(size) / 2 : 1;
}

bool orbit_create(Orbit *orbit, DioApp *app, DioError *error) {
    *orbit = (Orbit){.app = app, .lens = dio_camera_options(), .distance = 1, .radius = 1};
    orbit->camera = dio_camera_create(app, NULL, error);
    return orbit->camera.id != 0;
}

void orbit_frame(Orbit *orbit, const Extent *extent, DioVec3 side) {
    measure(orbit, extent);
    dio_camera_set_options(orbit->app, orbit->camera, NULL, NULL);
    // The pose gives a closer fit than the box, unless the clip strays well beyond it.
    Extent pose = {0};
    DioNode world = dio_app_world(orbit->app);
    extent_add(&pose, orbit->app, world);
    if (length(extent_size(extent)) <= 1.1f * length(extent_size(&pose))) {
        dio_camera_frame_node(orbit->app, orbit->camera, world, side, NULL);
    } else {
        dio_camera_frame(orbit->app, orbit->camera, extent->bounds, side, NULL);
    }
    orbit_continue_from(orbit, orbit->camera);
}

void orbit_enclose(Orbit *orbit, const Extent *extent) {
    measure(orbit, extent);
    place_camera(orbit);
}

void orbit_continue_from(Orbit *orbit, DioNode camera) {
    DioMat4 world = dio_node_world_matrix(orbit->app, camera);
    DioVec3 side = {world.m[8], world.m[9], world.m[10]};
    float level = hypotf(side.x, side.z);
    orbit->pitch = atan2f(side.y, level);
    // Seen from straight above or below, only the camera's X axis tells which way it is turned.
    bool is_vertical = level < 1e-3f * fabsf(side.y);
    orbit->yaw = is_vertical ? atan2f(-world.m[2], world.m[0]) : atan2f(side.x, side.z);

    DioVec3 eye = dio_node_world_position(orbit->app, camera);
    orbit->distance = fmaxf(depth_of_centre(orbit, eye), orbit->radius / 10);
    orbit->target = moved(eye, orbit_side(orbit), -orbit->distance);
    dio_camera_get_options(orbit->app, camera, &orbit->lens, NULL);
    place_camera(orbit);
}

void orbit_turn(Orbit *orbit, float dx, float dy) {
    float radians_a_pixel = half_turn / window_height(orbit);
    orbit->yaw = remainderf(orbit->yaw - dx * radians_a_pixel, 2 * half_turn);
    orbit->pitch = clamp(orbit->pitch + dy * radians_a_pixel, -half_turn / 2, half_turn / 2);
    place_camera(orbit);
}

// What is as far away as the target stays under the pointer.
void orbit_pan(Orbit *orbit, float dx, float dy) {
    float view_height = is_orthographic(orbit)
                            ? orbit->lens.height
                            : 2 * orbit->distance * tanf(orbit->lens.field_of_view / 2);
    DioVec3 direction = dio_quat_rotate(rotation(orbit), (DioVec3){-dx, dy, 0});
    orbit->target = moved(orbit->target, direction, view_height / window_height(orbit));
    place_camera(orbit);
}

void orbit_zoom(Orbit *orbit, float notches) {
    float *scale = is_orthographic(orbit) ? &orbit->lens.height : &orbit->distance;
    *scale = clamp(*scale * powf(zoom_of_a_notch, notches), orbit->radius * nearest_zoom,
                   orbit->radius * farthest_zoom);
    place_camera(orbit);
}
