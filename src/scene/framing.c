#include "scene/framing.h"

#include "scene/effect_bounds.h"
#include "scene/placement.h"

#define MARGIN 1.12f

typedef struct Fit {
    DioVec3 center, right, up, back;
    float radius, aspect, slope;
    // The least that keep every point so far in view: for perspective, and for orthographic.
    float distance, half_height;
} Fit;

static Fit begin_fit(const Camera *camera, FrameRequest request) {
    float radius = vec3_length(bounds_half_size(request.box));
    Fit fit = {.center = bounds_center(request.box),
               .back = vec3_normalize(request.side, (DioVec3){0, 0, 1}),
               .radius = radius > 0 ? radius : 1,
               .aspect = request.aspect,
               .slope = tanf(camera->options.field_of_view / 2)};
    DioQuat rotation = quat_looking_along(vec3_scale(fit.back, -1), (DioVec3){0, 1, 0});
    fit.right = dio_quat_rotate(rotation, (DioVec3){1, 0, 0});
    fit.up = vec3_cross(fit.back, fit.right);
    fit.distance = 1.1f * fit.radius;
    fit.half_height = 1e-3f * fit.radius;
    return fit;
}

static void fit_points(void *context, const DioVec3 *points, uint32_t count) {
    Fit fit = *(Fit *)context;
    for (uint32_t i = 0; i < count; i++) {
        DioVec3 at = vec3_sub(points[i], fit.center);
        float reach = MARGIN * float_max(fabsf(vec3_dot(at, fit.up)),
                                         fabsf(vec3_dot(at, fit.right)) / fit.aspect);
        fit.half_height = float_max(reach, fit.half_height);
        fit.distance = float_max(vec3_dot(at, fit.back) + reach / fit.slope, fit.distance);
    }
    *(Fit *)context = fit;
}

static void apply_fit(Scene *scene, Camera *camera, const Fit *fit) {
    DioCameraOptions *options = &camera->options;
    float distance = fit->distance;
    if (options->projection == DIO_PROJECTION_ORTHOGRAPHIC) {
        options->height = 2 * fit->half_height;
        distance = 2 * fit->radius;
    }
    // Loose enough for the model to animate or turn, and tight enough for the depth buffer.
    options->near_plane = float_max((distance - fit->radius) / 8, fit->radius / 50);
    options->far_plane = distance + 20 * fit->radius;
    placement_set_world_position(&scene->tree, camera->slot,
                                 vec3_add(fit->center, vec3_scale(fit->back, distance)));
    placement_face(&scene->tree, camera->slot, vec3_scale(fit->back, -1));
}

void frame_box(Scene *scene, Camera *camera, FrameRequest request) {
    Fit fit = begin_fit(camera, request);
    DioVec3 low = request.box.min, high = request.box.max;
    for (int i = 0; i < 8; i++) {
        DioVec3 corner = {i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
        fit_points(&fit, &corner, 1);
    }
    apply_fit(scene, camera, &fit);
}

bool frame_meshes(Scene *scene, Camera *camera, FrameRequest request, uint32_t root) {
    Fit fit = begin_fit(camera, request);
    if (!scene_visit_points(scene, root, fit_points, &fit)) return false;
    apply_fit(scene, camera, &fit);
    return true;
}

void frame_effects(Scene *scene, Camera *camera, FrameRequest request, uint32_t root) {
    Fit fit = begin_fit(camera, request);
    effects_visit_points(scene, root, fit_points, &fit);
    apply_fit(scene, camera, &fit);
}
