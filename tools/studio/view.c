#include "view.h"

#include "space.h"
#include "vectors.h"

static const float field_of_view = 0.7f, zoom_of_a_notch = 0.85f, margin = 1.08f;
static const DioColor backdrop = {0.17f, 0.18f, 0.21f, 1};

static float pixels_a_unit(const View *view) {
    return dio_screen_area(view->app).width / fmaxf(dio_screen_size(view->app).x, 1);
}

static float area_height(const View *view) { return fmaxf(view->area.height, 1); }

static DioQuat rotation_of(const Viewpoint *viewpoint) {
    if (viewpoint->is_2d) return (DioQuat){0, 0, 0, 1};
    return dio_quat_multiply(dio_quat_from_axis_angle(vector(0, 1, 0), viewpoint->yaw),
                             dio_quat_from_axis_angle(vector(1, 0, 0), -viewpoint->pitch));
}

static DioVec3 backwards(const Viewpoint *viewpoint) {
    return dio_quat_rotate(rotation_of(viewpoint), vector(0, 0, 1));
}

bool view_create(View *view, DioApp *app, DioError *error) {
    *view = (View){.app = app, .camera = dio_camera_create(app, NULL, error), .area = {0, 0, 1, 1}};
    return view->camera.id != 0;
}

// Its place and its lens, but the view's own viewport.
static bool borrow_eye(View *view, const DioCameraOptions *own) {
    DioCameraOptions lens = dio_camera_options();
    Space space = space_of(view->app, view->eye);
    Placement placement;
    DioError no_camera;
    if (!dio_camera_get_options(view->app, view->eye, &lens, &no_camera) ||
        !space_placement(&space, vector(1, 1, 1), &placement))
        return false;
    lens.viewport_x = own->viewport_x;
    lens.viewport_y = own->viewport_y;
    lens.viewport_width = own->viewport_width;
    lens.viewport_height = own->viewport_height;
    if (lens.background.a == 0) lens.background = own->background;
    placement.scale = vector(1, 1, 1);
    placement_give(view->app, view->camera, placement);
    return dio_camera_set_options(view->app, view->camera, &lens, NULL);
}

void view_apply(View *view) {
    static const Viewpoint idle = {.distance = 1, .radius = 1};
    const Viewpoint *viewpoint =
        view->viewpoint && view->viewpoint->is_set ? view->viewpoint : &idle;
    DioRect window = dio_screen_area(view->app);
    DioCameraOptions lens = dio_camera_options();
    lens.viewport_x = clamped(view->area.x / window.width, 0, 0.99f);
    lens.viewport_y = clamped(view->area.y / window.height, 0, 0.99f);
    lens.viewport_width = clamped(view->area.width / window.width, 0.001f, 1 - lens.viewport_x);
    lens.viewport_height = clamped(view->area.height / window.height, 0.001f, 1 - lens.viewport_y);
    lens.background = backdrop;
    if (view->eye.id != 0 && borrow_eye(view, &lens)) return;
    DioVec3 place = viewpoint->target;
    if (viewpoint->is_2d) {
        lens.projection = DIO_PROJECTION_2D;
        lens.zoom = area_height(view) / pixels_a_unit(view) / viewpoint->distance;
    } else {
        lens.field_of_view = field_of_view;
        lens.near_plane = viewpoint->distance / 100;
        lens.far_plane = (viewpoint->distance + viewpoint->radius) * 50;
        place = moved(place, backwards(viewpoint), viewpoint->distance);
    }
    dio_camera_set_options(view->app, view->camera, &lens, NULL);
    dio_node_set_position(view->app, view->camera, place);
    dio_node_set_rotation(view->app, view->camera, rotation_of(viewpoint));
}

// The least at which each corner of a box around the target is in view, with the margin.
static float fitting_distance(const Viewpoint *viewpoint, DioVec3 size, float aspect) {
    DioQuat rotation = rotation_of(viewpoint);
    DioQuat to_camera = {-rotation.x, -rotation.y, -rotation.z, rotation.w};
    float slope = tanf(field_of_view / 2) / margin, distance = viewpoint->radius * 1.05f;
    for (unsigned i = 0; i < 8; i++) {
        DioVec3 corner = dio_quat_rotate(to_camera, vector(i & 1 ? size.x / 2 : -size.x / 2,
                                                           i & 2 ? size.y / 2 : -size.y / 2,
                                                           i & 4 ? size.z / 2 : -size.z / 2));
        distance =
            fmaxf(distance, corner.z + fmaxf(fabsf(corner.y), fabsf(corner.x) / aspect) / slope);
    }
    return distance;
}

void view_frame(View *view, DioBounds bounds) {
    Viewpoint *viewpoint = view->viewpoint;
    if (!viewpoint) return;
    DioVec3 size = from_to(bounds.min, bounds.max);
    float aspect = fmaxf(view->area.width, 1) / area_height(view);
    if (!viewpoint->is_set) {
        viewpoint->yaw = HALF_TURN / 5;
        viewpoint->pitch = HALF_TURN / 8;
    }
    viewpoint->is_set = true;
    viewpoint->target = moved(bounds.min, size, 0.5f);
    viewpoint->radius = isnormal(length_of(size)) ? length_of(size) / 2 : 1;
    viewpoint->distance = viewpoint->is_2d ? fmaxf(fmaxf(size.y, size.x / aspect), 16) * margin
                                           : fitting_distance(viewpoint, size, aspect);
    view_apply(view);
}

void view_frame_node(View *view, DioNode node) {
    if (!view->viewpoint) return;
    DioVec3 place = dio_node_world_position(view->app, node);
    float reach = view->viewpoint->is_2d ? 200 : 2;
    DioBounds bounds = {moved(place, vector(1, 1, 1), -reach),
                        moved(place, vector(1, 1, 1), reach)};
    DioError nothing_to_frame;
    if (view->viewpoint->is_2d) {
        view_frame(view, bounds); // so that the camera is a 2D one
        if (!dio_camera_frame_node(view->app, view->camera, node, vector(0, 0, 1),
                                   &nothing_to_frame))
            return;
        DioRect seen = dio_camera_view(view->app, view->camera);
        bounds = (DioBounds){{seen.x, seen.y, 0}, {seen.x + seen.width, seen.y + seen.height, 0}};
    } else {
        DioBounds meshes;
        if (dio_node_bounds(view->app, node, &meshes)) bounds = meshes;
    }
    view_frame(view, bounds);
}

void view_turn(View *view, DioVec2 drag) {
    Viewpoint *viewpoint = view->viewpoint;
    if (!viewpoint) return;
    view->eye = (DioNode){0};
    if (viewpoint->is_2d) {
        view_pan(view, drag);
        return;
    }
    float radians = HALF_TURN / area_height(view);
    viewpoint->yaw = remainderf(viewpoint->yaw - drag.x * radians, 2 * HALF_TURN);
    viewpoint->pitch = clamped(viewpoint->pitch + drag.y * radians, -HALF_TURN / 2, HALF_TURN / 2);
}

void view_pan(View *view, DioVec2 drag) {
    Viewpoint *viewpoint = view->viewpoint;
    if (!viewpoint) return;
    view->eye = (DioNode){0};
    DioVec3 direction = vector(-drag.x, viewpoint->is_2d ? -drag.y : drag.y, 0);
    viewpoint->target = moved(viewpoint->target, dio_quat_rotate(rotation_of(viewpoint), direction),
                              view_pixel_size(view, viewpoint->target));
}

// What is under the pointer, as far away as the target, stays there.
void view_zoom(View *view, float notches, DioVec2 pointer) {
    Viewpoint *viewpoint = view->viewpoint;
    if (!viewpoint || !viewpoint->is_set) return;
    DioVec2 offset = {pointer.x - view->area.x - view->area.width / 2,
                      pointer.y - view->area.y - view->area.height / 2};
    view_pan(view, (DioVec2){-offset.x, -offset.y});
    viewpoint->distance = clamped(viewpoint->distance * powf(zoom_of_a_notch, notches),
                                  viewpoint->radius / 200, viewpoint->radius * 200);
    view_pan(view, offset);
}

bool view_project(const View *view, DioVec3 point, DioVec2 *pixel) {
    DioScreenPoint screen;
    if (!dio_screen_project(view->app, view->camera, point, &screen) || !screen.in_front)
        return false;
    *pixel = dio_vec2_scale(screen.position, pixels_a_unit(view));
    return true;
}

DioRay view_ray(const View *view, DioVec2 pixel) {
    DioVec2 screen = {pixel.x / pixels_a_unit(view), pixel.y / pixels_a_unit(view)};
    DioRay ray = {.direction = {0, 0, 1}};
    if (view->viewpoint && view->viewpoint->is_2d) {
        dio_screen_unproject(view->app, view->camera, screen, 0, &ray.origin);
        ray.origin.z = -1;
    } else {
        dio_screen_to_camera_ray(view->app, view->camera, screen, &ray);
    }
    return ray;
}

static float pixel_size_through_eye(const View *view, DioVec3 point) {
    DioScreenPoint at;
    DioVec3 top, bottom;
    float height = area_height(view) / pixels_a_unit(view);
    if (!dio_screen_project(view->app, view->camera, point, &at) ||
        !dio_screen_unproject(view->app, view->camera, (DioVec2){0, 0}, at.depth, &top) ||
        !dio_screen_unproject(view->app, view->camera, (DioVec2){0, height}, at.depth, &bottom))
        return 1;
    return length_of(from_to(top, bottom)) / area_height(view);
}

float view_pixel_size(const View *view, DioVec3 point) {
    const Viewpoint *viewpoint = view->viewpoint;
    if (!viewpoint) return 1;
    if (view->eye.id != 0) return pixel_size_through_eye(view, point);
    if (viewpoint->is_2d) return viewpoint->distance / area_height(view);
    float depth =
        viewpoint->distance - dot(from_to(viewpoint->target, point), backwards(viewpoint));
    return 2 * fabsf(depth) * tanf(field_of_view / 2) / area_height(view);
}
