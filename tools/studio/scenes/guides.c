// The lines that show where a selected camera looks, and how far a light reaches.
#include "../vectors.h"
#include "editor.h"

enum { CIRCLE_SIDES = 32 };
static const float length_in_pixels = 140;

typedef struct Pen {
    Space space;
    DioVec3 *points;
    int count;
} Pen;

static void line(Pen *pen, DioVec3 from, DioVec3 to) {
    pen->points[pen->count++] = space_point(&pen->space, from);
    pen->points[pen->count++] = space_point(&pen->space, to);
}

static DioVec3 on_circle(DioVec3 centre, int axis, float radius, int step) {
    float angle = 2 * HALF_TURN * (float)step / CIRCLE_SIDES;
    return moved(moved(centre, unit_axis((axis + 1) % 3), cosf(angle) * radius),
                 unit_axis((axis + 2) % 3), sinf(angle) * radius);
}

static void circle(Pen *pen, DioVec3 centre, int axis, float radius) {
    for (int i = 0; i < CIRCLE_SIDES; i++)
        line(pen, on_circle(centre, axis, radius, i), on_circle(centre, axis, radius, i + 1));
}

static void trace_camera(Pen *pen, const DioCameraOptions *camera, float length, float aspect) {
    bool converges = camera->projection == DIO_PROJECTION_PERSPECTIVE;
    float half =
        (converges ? tanf(camera->field_of_view / 2) * length : camera->height / 2) / camera->zoom;
    DioVec3 corners[4] = {{-half * aspect, -half, -length},
                          {half * aspect, -half, -length},
                          {half * aspect, half, -length},
                          {-half * aspect, half, -length}};
    for (int i = 0; i < 4; i++) {
        line(pen, corners[i], corners[(i + 1) % 4]);
        line(pen, converges ? vector(0, 0, 0) : vector(corners[i].x, corners[i].y, 0), corners[i]);
    }
}

static void trace_light(Pen *pen, DioApp *app, DioNode node, const DioLightOptions *light,
                        float length) {
    DioVec3 start = {0}, end = {0, 0, -length};
    float reach = isfinite(light->range) ? light->range : length;
    if (dio_light_has_type(app, node, DIO_LIGHT_POINT)) {
        for (int axis = 0; axis < 3; axis++) circle(pen, start, axis, reach);
    } else if (dio_light_has_type(app, node, DIO_LIGHT_SPOT)) {
        float radius = reach * sinf(light->outer_angle);
        end.z = -reach * cosf(light->outer_angle);
        circle(pen, end, 2, radius);
        for (int i = 0; i < CIRCLE_SIDES; i += 8) line(pen, start, on_circle(end, 2, radius, i));
    } else if (dio_light_has_type(app, node, DIO_LIGHT_DIRECTIONAL)) {
        circle(pen, start, 2, length / 6);
        for (int i = 0; i < CIRCLE_SIDES; i += 4)
            line(pen, on_circle(start, 2, length / 6, i), on_circle(end, 2, length / 6, i));
    }
}

int sight_selection_guides(SceneEditor *editor, DioVec3 points[MOST_GUIDE_POINTS]) {
    const View *view = &editor->studio->view;
    DioNode node = editor->selected.node;
    if (node.id == 0 || node.id == view->eye.id) return 0;
    Pen pen = {space_of(editor->app, node), points, 0};
    for (int i = 0; i < 3; i++) pen.space.axes[i] = unit_length(pen.space.axes[i]);
    float length = length_in_pixels * view_pixel_size(view, pen.space.origin);
    DioCameraOptions camera = dio_camera_options();
    DioLightOptions light = dio_light_options();
    DioError other_kind;
    if (dio_camera_get_options(editor->app, node, &camera, &other_kind)) {
        trace_camera(&pen, &camera, length, view->area.width / fmaxf(view->area.height, 1));
    } else if (dio_light_get_options(editor->app, node, &light, &other_kind)) {
        trace_light(&pen, editor->app, node, &light, length);
    }
    return pen.count;
}
