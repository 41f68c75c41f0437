#include "render/cascades.h"

enum {
    MOST_TAPS = 32,
    DEPTH_IN_RADII = 16, // how far towards the sun a map tells depths apart
};

Cascades cascades_of(const DioLightOptions *options, const Gpu *gpu) {
    uint32_t size = (uint32_t)options->shadow_size, count = (uint32_t)options->shadow_cascades;
    uint32_t most = gpu->largest_target / (count > 1 ? 2 : 1);
    return (Cascades){count, .size = size < most ? size : most};
}

// Square, so that the blur is round.
GpuTargetShape cascades_shape(const Cascades *cascades) {
    uint32_t side = cascades->size * (cascades->count > 1 ? 2 : 1);
    return (GpuTargetShape){side, side, .only_depth = true};
}

GpuRect cascades_viewport(const Cascades *cascades, uint32_t index) {
    int32_t size = (int32_t)cascades->size;
    return (GpuRect){(int32_t)(index % 2) * size, (int32_t)(index / 2) * size, size, size};
}

// In perspective each goes a little under three times as far as the last, which leaves texels about
// the same size in the picture.
static float end_of(const View *view, float farthest, uint32_t index, uint32_t count) {
    if (index + 1 >= count) return farthest;
    float share = view->is_perspective ? powf(0.36f, (float)(count - 1 - index))
                                       : (float)(index + 1) / (float)count;
    return view->near_plane + (farthest - view->near_plane) * share;
}

typedef struct Ball {
    float depth, radius;
} Ball;

// A ball keeps its size as the camera turns, so that shadows do not shimmer.
static Ball ball_around(const View *view, float start, float end) {
    float corner = view->half_size.x * view->half_size.x + view->half_size.y * view->half_size.y;
    float depth = float_min((start + end) / 2 * (view->is_perspective ? 1 + corner : 1), end);
    return (Ball){depth, sqrtf((end - depth) * (end - depth) +
                               corner * (view->is_perspective ? end * end : 1))};
}

// For the same reason, a map moves by whole texels.
static DioVec3 snap(DioVec3 point, DioVec3 axis, float texel) {
    double along = (double)point.x * axis.x + (double)point.y * axis.y + (double)point.z * axis.z;
    return vec3_sub(point, vec3_scale(axis, (float)remainder(along, texel)));
}

static View view_from_sun(DioVec3 center, DioVec3 to_sun, float radius, float texel,
                          uint32_t cull_mask) {
    DioVec3 right = vec3_normalize((DioVec3){to_sun.z, 0, -to_sun.x}, (DioVec3){1, 0, 0});
    DioVec3 up = vec3_cross(to_sun, right);
    center = snap(snap(center, right, texel), up, texel);
    Affine world = {{{right.x, up.x, to_sun.x, center.x},
                     {right.y, up.y, to_sun.y, center.y},
                     {right.z, up.z, to_sun.z, center.z}}};
    DioCameraOptions camera = {.projection = DIO_PROJECTION_ORTHOGRAPHIC,
                               .height = 2 * radius,
                               .near_plane = -DEPTH_IN_RADII * radius,
                               .far_plane = radius,
                               .cull_mask = cull_mask};
    View view = view_from_camera(&camera, &world, 1);
    view_open_front(&view);
    view.is_of_sun = true;
    return view;
}

// From a position relative to `eye` to the cascade's part of the texture, and a depth from 0 to 1.
static Affine matrix_of(const Cascades *cascades, uint32_t index, DioVec3 eye) {
    const View *sun = &cascades->views[index];
    GpuTargetShape shape = cascades_shape(cascades);
    GpuRect part = cascades_viewport(cascades, index);
    float half = (float)cascades->size / 2, width = (float)shape.width,
          height = (float)shape.height;
    Affine to_map = {{{half / width, 0, 0, ((float)part.x + half) / width},
                      {0, half / height, 0, ((float)part.y + half) / height},
                      {0, 0, 0.5f, 0.5f}}};
    Affine to_clip = affine_from_columns(sun->view_projection.m);
    DioVec3 origin = affine_point(&to_clip, vec3_sub(eye, sun->eye));
    to_clip.m[0][3] = origin.x;
    to_clip.m[1][3] = origin.y;
    to_clip.m[2][3] = origin.z;
    return affine_multiply(&to_map, &to_clip);
}

void cascades_fit(Cascades *cascades, const Scene *scene, const Light *sun, const View *view,
                  ShadowUniforms *uniforms) {
    float softness = sun->options.shadow_softness, size = (float)cascades->size;
    float farthest =
        float_min(sun->options.shadow_distance * light_world_scale(scene, sun), view->far_plane);
    farthest = float_max(farthest, view->near_plane + fabsf(view->near_plane) * 1e-3f + 1e-6f);
    // Room for the blur, the lift and the snapping, so that no tap strays into another map.
    float border = float_min(2 * softness + 4, size / 3), start = view->near_plane;
    for (uint32_t i = 0; i < MOST_CASCADES; i++)
        uniforms->ends[i] = end_of(view, farthest, i, cascades->count);
    for (uint32_t i = 0; i < cascades->count; i++) {
        Ball ball = ball_around(view, start, uniforms->ends[i]);
        float texel = uniforms->texels[i] = 2 * ball.radius / (size - 2 * border);
        cascades->views[i] =
            view_from_sun(vec3_sub(view->eye, vec3_scale(view->backward, ball.depth)),
                          light_direction_to(scene, sun), texel * size / 2, texel, view->cull_mask);
        uniforms->cascades[i] = matrix_of(cascades, i, view->eye);
        start = uniforms->ends[i] - 0.1f * fabsf(uniforms->ends[i]); // where it starts to give way
    }
    GpuTargetShape shape = cascades_shape(cascades);
    uniforms->radius = softness;
    uniforms->radius_in_map = softness / (float)shape.width;
    uniforms->taps =
        float_clamp(ceilf(3.5f * softness * softness), softness > 0 ? 4 : 1, MOST_TAPS);
    uniforms->bias = sun->options.shadow_bias;
}
