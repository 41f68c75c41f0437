#include "scene/camera.h"

#include "core/error.h"
#include "core/options.h"

#include <float.h>

#define NARROWEST_VIEW 1e-4f
#define WIDEST_VIEW 3.14f

static const char *const projection_names[] = {"perspective", "orthographic", "2d", NULL};

#define VIEWPORT_FIELD(member, text)                                                               \
    FIELD(DioCameraOptions, member, FLOAT, text, .max = 1,                                         \
          .help = "The part of the screen, or of its image, that it draws in.")

static const DioField camera_fields[] = {
    FIELD(DioCameraOptions, projection, ENUM, "perspective", .choices = projection_names,
          .help = "Whether things shrink with distance, or the camera shows the 2D world."),
    FIELD(DioCameraOptions, field_of_view, FLOAT, "0.7853982", .min = NARROWEST_VIEW,
          .max = WIDEST_VIEW, .help = "Radians from the bottom of a perspective view to its top."),
    FIELD(DioCameraOptions, height, FLOAT, "10", .min = FLT_MIN, .max = FLT_MAX,
          .help = "Metres from the bottom of an orthographic view to its top."),
    FIELD(DioCameraOptions, near_plane, FLOAT, "0.1", .min = -FLT_MAX, .max = FLT_MAX,
          .help = "Metres to the nearest thing drawn; above 0 in perspective."),
    FIELD(DioCameraOptions, far_plane, FLOAT, "1000", .min = -FLT_MAX, .max = INFINITY,
          .help = "Metres to the farthest thing drawn; may be infinite in perspective."),
    FIELD(DioCameraOptions, cull_mask, MASK, "0xFFFFFFFF",
          .help = "A bit for each visibility layer that the camera shows."),
    FIELD(DioCameraOptions, zoom, FLOAT, "1", .min = LEAST_ZOOM, .max = MOST_ZOOM,
          .help = "2 shows things twice as large."),
    VIEWPORT_FIELD(viewport_x, "0"),
    VIEWPORT_FIELD(viewport_y, "0"),
    VIEWPORT_FIELD(viewport_width, "1"),
    VIEWPORT_FIELD(viewport_height, "1"),
    FIELD(DioCameraOptions, order, INT, "0", .min = -1000, .max = 1000,
          .help = "A camera of a higher order is drawn over one of a lower."),
    FIELD(DioCameraOptions, background, COLOR, "transparent", .help = "Of its viewport."),
    FIELD(DioCameraOptions, parallax, BOOL, "on",
          .help = "Off shows every 2D node in its own place."),
    FIELD(DioCameraOptions, darkness, BOOL, "on",
          .help = "Off leaves out the 2D darkness, as a minimap would."),
    FIELD(DioCameraOptions, max_rows, INT, "0", .max = 16384,
          .help =
              "A higher 3D picture is drawn this many pixels high and enlarged. 0 is no limit."),
    FIELD(DioCameraOptions, samples, INT, "0", .max = 32,
          .help = "Samples a pixel in 3D. 0 is the app's."),
};
static const DioFieldTable camera_table =
    FIELD_TABLE(DioCameraOptions, dio_camera_options, camera_fields);

void dio_camera_options_init(DioCameraOptions *options, size_t size) {
    options_init(&camera_table, options, size);
}

bool camera_options_read(const DioCameraOptions *given, DioCameraOptions *checked,
                         DioError *error) {
    if (!options_read(&camera_table, given, checked, error)) return false;
    if (checked->viewport_x + checked->viewport_width > 1.0001f ||
        checked->viewport_y + checked->viewport_height > 1.0001f) {
        return error_set(
            error, DIO_ERROR_ARGUMENT,
            "DioCameraOptions has a viewport of %g by %g at (%g, %g); it must end within 0 to 1",
            checked->viewport_width, checked->viewport_height, checked->viewport_x,
            checked->viewport_y);
    }
    if (checked->projection == DIO_PROJECTION_2D) return true;
    bool perspective = checked->projection == DIO_PROJECTION_PERSPECTIVE;
    const char *rule = NULL;
    if (checked->near_plane >= checked->far_plane) rule = "near_plane must be less than far_plane";
    if (perspective && checked->near_plane <= 0) rule = "in perspective near_plane must be above 0";
    if (!perspective && isinf(checked->far_plane))
        rule = "an orthographic far_plane must be finite";
    if (!rule) return true;
    return error_set(error, DIO_ERROR_ARGUMENT, "DioCameraOptions has planes at %g and %g; %s",
                     checked->near_plane, checked->far_plane, rule);
}

bool camera_options_write(const Camera *camera, DioCameraOptions *given, DioError *error) {
    return options_write(&camera_table, &camera->options, given, error);
}

bool camera_add(Scene *scene, uint32_t slot, const DioCameraOptions *checked) {
    Camera camera = {slot, ++scene->cameras_made, *checked, .previous_zoom = checked->zoom,
                     .zoom_step = scene->tree.step - 1};
    if (!ARRAY_PUSH(scene->cameras, camera)) return false;
    scene->details.items[slot].camera = scene->cameras.count - 1;
    return true;
}

DioCameraOptions camera_imported_options(const PrefabCamera *source) {
    DioCameraOptions options = dio_camera_options();
    options.projection = source->projection;
    if (source->projection == DIO_PROJECTION_PERSPECTIVE) {
        options.field_of_view = float_clamp(source->field_of_view, NARROWEST_VIEW, WIDEST_VIEW);
    } else {
        options.height = source->height;
    }
    options.near_plane = source->near_plane;
    options.far_plane = source->far_plane;
    return options;
}

bool camera_add_imported(Scene *scene, uint32_t slot, const PrefabCamera *source) {
    DioCameraOptions options = camera_imported_options(source);
    return camera_add(scene, slot, &options);
}

void camera_set_zoom(const Scene *scene, Camera *camera, float zoom) {
    if (!scene->tree.in_step) {
        camera->previous_zoom = zoom;
    } else if (camera->zoom_step != scene->tree.step) {
        camera->previous_zoom = camera->options.zoom;
        camera->zoom_step = scene->tree.step;
    }
    camera->options.zoom = zoom;
}

// Sines whose periods never line up, at about 20 a second.
DioVec2 camera_shake_offset(const Camera *camera) {
    const Shake *shake = &camera->shake;
    float reach = camera_shake_reach(shake), time = shake->clock;
    if (reach == 0) return (DioVec2){0, 0};
    return (DioVec2){reach * (0.6f * sinf(time * 113 + 1) + 0.4f * sinf(time * 67 + 4)),
                     reach * (0.6f * sinf(time * 97 + 2) + 0.4f * sinf(time * 139 + 5))};
}

// Through premultiplied values, so that the colour of what is transparent does not show.
DioColor camera_veil_color(const Veil *veil) {
    if (veil->elapsed >= veil->duration) return veil->to;
    float progress = veil->elapsed / veil->duration;
    float before = veil->from.a * (1 - progress), after = veil->to.a * progress;
    float share = before + after > 0 ? after / (before + after) : 0;
    DioColor from = veil->from, to = veil->to;
    return color_clamped((DioColor){from.r + (to.r - from.r) * share,
                                    from.g + (to.g - from.g) * share,
                                    from.b + (to.b - from.b) * share, before + after});
}
