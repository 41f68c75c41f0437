#include "scene/light2d.h"

#include "core/options.h"

#include <stdlib.h>

#define LONGEST 1e9

static const DioField light_fields[] = {
    FIELD(DioLightOptions2d, color, COLOR, "white", .help = "Of its glow and its shading."),
    FIELD(DioLightOptions2d, intensity, FLOAT, "0.7", .max = 1e6,
          .help = "Multiplies the colour. It plays no part in cutting the darkness."),
    FIELD(DioLightOptions2d, radius_x, FLOAT, "100", .max = LONGEST,
          .help = "In the node's space."),
    FIELD(DioLightOptions2d, radius_y, FLOAT, "unset", .max = LONGEST, .optional = true,
          .help = "Unset makes it round."),
    FIELD(DioLightOptions2d, softness, FLOAT, "0", .max = 1,
          .help = "The share of the radius over which its cut fades. 0 is a hard edge."),
    FIELD(DioLightOptions2d, height, FLOAT, "unset", .max = LONGEST, .optional = true,
          .help = "Above the world, for shading. Unset is 0.075 of the larger radius."),
    FIELD(DioLightOptions2d, illumination_only, BOOL, "off",
          .help = "Cuts and shades, and does not glow."),
    FIELD(DioLightOptions2d, cast_shadows, BOOL, "off",
          .help = "Occluders and maps' collision shapes stop it."),
    FIELD(DioLightOptions2d, cone_angle, FLOAT, "6.2831855", .max = 6.2832,
          .help = "Radians from edge to edge, about the node's +X."),
    FIELD(DioLightOptions2d, cone_softness, FLOAT, "0.25", .max = 1,
          .help = "The share of the cone's angle over which it fades."),
    FIELD(DioLightOptions2d, flicker, FLOAT, "0", .max = 1,
          .help = "How far it dims and shrinks at random."),
    FIELD(DioLightOptions2d, flicker_rate, FLOAT, "8", .max = 1000, .help = "Changes in a second."),
};
static const DioFieldTable light_table =
    FIELD_TABLE(DioLightOptions2d, dio_light_options_2d, light_fields);

void dio_light_options_2d_init(DioLightOptions2d *options, size_t size) {
    options_init(&light_table, options, size);
}

bool light2d_options_read(const DioLightOptions2d *given, DioLightOptions2d *checked,
                          DioError *error) {
    return options_read(&light_table, given, checked, error);
}

bool light2d_options_write(const Light2d *light, DioLightOptions2d *given, DioError *error) {
    return options_write(&light_table, &light->options, given, error);
}

bool light2d_set(Light2d *light, const DioLightOptions2d *checked) {
    if (checked->cast_shadows && !light->shadow) light->shadow = calloc(1, sizeof *light->shadow);
    if (checked->cast_shadows && !light->shadow) return false;
    DioLinearColor linear = dio_color_to_linear(checked->color);
    light->options = *checked;
    light->linear_color = (DioVec3){linear.r, linear.g, linear.b};
    return true;
}

bool light2d_add(Scene *scene, uint32_t slot, const DioLightOptions2d *checked) {
    Light2d light = {.slot = slot, .seed = ++scene->lights_2d_made};
    if (!ARRAY_RESERVE(scene->lights_2d, 1) || !light2d_set(&light, checked)) return false;
    scene->details.items[slot].light2d = scene->lights_2d.count;
    scene->lights_2d.items[scene->lights_2d.count++] = light;
    return true;
}

Affine light2d_seeming_matrix(const Scene *scene, const Shot *shot, uint32_t slot,
                              const Affine *matrix) {
    Space space = order_space_of(scene, slot);
    if (space.anchor == DIO_ANCHOR_NONE && space.parallax.x == 1 && space.parallax.y == 1)
        return *matrix;
    Lens2d own = shot_lens(scene, shot, &space), world = shot_lens(scene, shot, &WORLD_SPACE);
    Affine in_view = lens_times(&own, matrix), from_view = lens_inverse(&world);
    return affine_multiply(&from_view, &in_view);
}

static float random_at(uint32_t seed, uint32_t tick) {
    uint32_t bits = seed * 0x9E3779B9U + tick * 0x85EBCA6BU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 12) * 0x297A2D39U;
    return (float)(bits >> 8) / (1 << 24);
}

float light2d_dimming(const Light2d *light, double time) {
    if (light->options.flicker == 0) return 0;
    double ticks = fmod(time * light->options.flicker_rate + random_at(light->seed, 0), 1 << 30);
    uint32_t tick = (uint32_t)ticks;
    float part = (float)(ticks - tick), from = random_at(light->seed, tick + 1);
    float eased = part * part * (3 - 2 * part);
    return light->options.flicker * (from + (random_at(light->seed, tick + 2) - from) * eased);
}
