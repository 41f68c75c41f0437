// Which 2D lights a shot sees, and what the shaders need to know of each.
#include "render/light_grid.h"

#include "scene/light2d.h"
#include "scene/upright.h"

#define HARDEST 1e9f
#define USUAL_HEIGHT 0.075f // of the larger radius
#define FLICKER_SHRINK 0.2f // of the radius, when it is dimmed to nothing

LightFeatures light_features_of(const DioLightOptions2d *options) {
    if (options->cast_shadows) return LIGHTS_SHADOWS;
    DioVec2 radii = light2d_radii(options);
    return radii.x != radii.y || light2d_has_cone(options) ? LIGHTS_SHAPED : LIGHTS_ROUND;
}

// From the light's own space to where it seems to be in the world.
static Affine matrix_of(const Scene *scene, const Shot *shot, uint32_t slot) {
    Affine matrix = scene->tree.worlds[slot];
    // A torch in a model's hand must not be seen edge on, or grow with the model's scale.
    if (upright_holds(scene, slot)) {
        DioVec3 at = affine_column(&matrix, 3);
        DioVec3 x =
            vec3_normalize((DioVec3){matrix.m[0][0], matrix.m[1][0], 0}, (DioVec3){1, 0, 0});
        matrix = (Affine){{{x.x, -x.y, 0, at.x}, {x.y, x.x, 0, at.y}, {0, 0, 1, at.z}}};
    }
    return light2d_seeming_matrix(scene, shot, slot, &matrix);
}

static void describe_cone(const DioLightOptions2d *options, DioVec2 axis, LightTexels *texels) {
    texels->cone_offset = 1;
    if (!light2d_has_cone(options)) return;
    float outer = cosf(options->cone_angle / 2);
    float inner = cosf(options->cone_angle / 2 * (1 - options->cone_softness));
    texels->axis = vec2_scale(axis, 1 / vec2_length(axis));
    texels->cone_scale = 1 / float_max(inner - outer, 1e-5f);
    texels->cone_offset = -outer * texels->cone_scale;
}

// False if it has no area.
static bool describe(SeenLight *seen, const Affine *matrix, double time, LightTexels *texels) {
    const DioLightOptions2d *options = &seen->light->options;
    DioVec2 *axes = seen->axes, radii = light2d_radii(options);
    float larger = float_max(vec2_length(axes[0]), vec2_length(axes[1]));
    float height =
        larger *
        (isnan(options->height) ? USUAL_HEIGHT : options->height / float_max(radii.x, radii.y));
    float dimming = light2d_dimming(seen->light, time), size = 1 - FLICKER_SHRINK * dimming;
    axes[0] = vec2_scale(axes[0], size);
    axes[1] = vec2_scale(axes[1], size);
    float area = vec2_cross(axes[0], axes[1]), intensity = options->intensity * (1 - dimming);
    if (!isnormal(area)) return false;
    float hardness = float_min(1 / options->softness, HARDEST);
    DioColor color = options->color;
    *texels = (LightTexels){
        .height = height,
        .inverse_radius = 1 / (larger * size),
        .color = vec3_scale((DioVec3){color.r, color.g, color.b}, intensity),
        .hardness = options->illumination_only ? -fabsf(hardness) : fabsf(hardness),
        .to_disc = {axes[1].y / area, -axes[0].y / area, -axes[1].x / area, axes[0].x / area},
        .model_z = height - matrix->m[2][3],
        .radiance = vec3_scale(seen->light->linear_color, intensity)};
    describe_cone(options, axes[0], texels);
    return true;
}

static bool is_round(const DioVec2 axes[2]) {
    float first = vec2_dot(axes[0], axes[0]), slack = 1e-4f * first;
    return fabsf(first - vec2_dot(axes[1], axes[1])) <= slack &&
           fabsf(vec2_dot(axes[0], axes[1])) <= slack;
}

bool light_bins_gather(LightBins *bins, const Scene *scene, const LightView *view) {
    bins->seen.count = bins->texels.count = 0;
    bins->features = LIGHTS_NONE;
    if (scene->lights_2d.count == 0) return true;
    const Shot *shot = view->shot;
    Lens2d lens = shot_lens(scene, shot, &WORLD_SPACE);
    DioRect sees = lens_sees(&lens, (DioVec2){shot->viewport.width, shot->viewport.height});
    for (uint32_t i = 0; i < scene->lights_2d.count; i++) {
        const Light2d *light = &scene->lights_2d.items[i];
        if (!(scene->tree.layer_masks[light->slot] & shot->options.cull_mask)) continue;
        Affine matrix = matrix_of(scene, shot, light->slot);
        DioVec2 radii = light2d_radii(&light->options);
        DioVec2 x = {matrix.m[0][0] * radii.x, matrix.m[1][0] * radii.x};
        DioVec2 y = {matrix.m[0][1] * radii.y, matrix.m[1][1] * radii.y};
        DioVec2 half = {vec2_length((DioVec2){x.x, y.x}), vec2_length((DioVec2){x.y, y.y})};
        DioVec2 center = {matrix.m[0][3], matrix.m[1][3]};
        DioRect reach = {center.x - half.x, center.y - half.y, 2 * half.x, 2 * half.y};
        if (!rects_meet(reach, sees)) continue;
        SeenLight seen = {light, {x, y}, center, reach};
        LightTexels texels;
        if (!describe(&seen, &matrix, view->time, &texels)) continue;
        texels.place = vec2_sub(center, lens.center);
        if (!ARRAY_PUSH(bins->seen, seen) || !ARRAY_PUSH(bins->texels, texels)) return false;
        LightFeatures needs = light_features_of(&light->options);
        if (needs == LIGHTS_ROUND && !is_round(seen.axes)) needs = LIGHTS_SHAPED;
        if (needs > bins->features) bins->features = needs;
    }
    return true;
}
