#include "scene/light.h"

#include "asset/lamp_range.h"
#include "core/error.h"
#include "core/options.h"

#define MOST_INTENSITY 1e12f
#define LONGEST_RANGE 1e12f

static const DioField light_fields[] = {
    FIELD(DioLightOptions, color, COLOR, "white",
          .help = "The light's colour; for an ambient light, that from above."),
    FIELD(DioLightOptions, ground_color, COLOR, "white",
          .help = "An ambient light's colour from below."),
    FIELD(DioLightOptions, intensity, FLOAT, "1", .max = MOST_INTENSITY,
          .help = "1 shows a white matte surface that faces the light as white."),
    FIELD(DioLightOptions, range, FLOAT, "10", .max = LONGEST_RANGE,
          .help = "Metres at which a point or spot light has faded to nothing."),
    FIELD(DioLightOptions, inner_angle, FLOAT, "0", .max = PI / 2,
          .help = "Radians from a spot light's axis within which it is at full strength."),
    FIELD(DioLightOptions, outer_angle, FLOAT, "0.7853982", .max = PI / 2,
          .help = "Radians from a spot light's axis beyond which it is dark."),
    FIELD(DioLightOptions, cast_shadows, BOOL, "off", .help = "For a directional light only."),
    FIELD(DioLightOptions, shadow_distance, FLOAT, "50", .min = 1e-6, .max = 1e9,
          .help = "Metres from the camera at which shadows have faded out."),
    FIELD(DioLightOptions, shadow_cascades, INT, "3", .min = 1, .max = MOST_CASCADES,
          .help = "Shadow maps, each for a farther and larger part of the view."),
    FIELD(DioLightOptions, shadow_size, INT, "1024", .min = 64, .max = 8192,
          .help = "Texels along a side of each map."),
    FIELD(DioLightOptions, shadow_softness, FLOAT, "1.5", .max = 8,
          .help = "The radius of the blur at a shadow's edge, in texels."),
    FIELD(DioLightOptions, shadow_bias, FLOAT, "1", .max = 100,
          .help = "In texels. Raise it if surfaces shade themselves."),
};
static const DioFieldTable light_table =
    FIELD_TABLE(DioLightOptions, dio_light_options, light_fields);

void dio_light_options_init(DioLightOptions *options, size_t size) {
    options_init(&light_table, options, size);
}

bool light_options_read(const DioLightOptions *given, DioLightOptions *checked, DioError *error) {
    if (!options_read(&light_table, given, checked, error)) return false;
    if (checked->inner_angle <= checked->outer_angle) return true;
    return error_set(error, DIO_ERROR_ARGUMENT,
                     "DioLightOptions.inner_angle cannot be %g; it must not exceed outer_angle, %g",
                     checked->inner_angle, checked->outer_angle);
}

bool light_options_write(const Light *light, DioLightOptions *given, DioError *error) {
    return options_write(&light_table, &light->options, given, error);
}

static DioVec3 radiance_of(DioColor color, float intensity) {
    DioLinearColor linear = dio_color_to_linear(color);
    return vec3_scale((DioVec3){linear.r, linear.g, linear.b}, intensity);
}

void light_set(Light *light, const DioLightOptions *checked) {
    light->options = *checked;
    light->radiance = radiance_of(checked->color, checked->intensity);
    light->ground_radiance = radiance_of(checked->ground_color, checked->intensity);
}

static bool add(Scene *scene, Light light, const DioLightOptions *checked) {
    light_set(&light, checked);
    if (!ARRAY_PUSH(scene->lights, light)) return false;
    scene->details.items[light.slot].light = scene->lights.count - 1;
    return true;
}

bool light_add(Scene *scene, uint32_t slot, DioLightType type, const DioLightOptions *checked) {
    return add(scene, (Light){.slot = slot, .type = type}, checked);
}

// Files give lux and candela, which without an exposure would blow everything out to white.
DioLightOptions light_imported_options(const PrefabLight *source, float intensity_scale) {
    DioLightOptions options = dio_light_options();
    options.color = dio_color_from_linear(source->color);
    if (!isnan(intensity_scale)) {
        options.intensity = float_clamp(source->intensity * intensity_scale, 0, MOST_INTENSITY);
    }
    options.range = float_min(lamp_range(source), LONGEST_RANGE);
    options.outer_angle = float_min(source->outer_angle, PI / 2);
    options.inner_angle = float_min(source->inner_angle, options.outer_angle);
    return options;
}

bool light_add_imported(Scene *scene, uint32_t slot, const PrefabLight *source,
                        float intensity_scale, DioNode model_root) {
    DioLightOptions options = light_imported_options(source, intensity_scale);
    return add(scene, (Light){.slot = slot, .type = source->type, .range_scaler = model_root},
               &options);
}

bool light_add_fill(Scene *scene, uint32_t slot) {
    DioLightOptions options = dio_light_options();
    options.intensity = 0.3f;
    return add(scene, (Light){.slot = slot, .type = DIO_LIGHT_AMBIENT, .is_fill = true}, &options);
}

float light_world_scale(const Scene *scene, const Light *light) {
    uint32_t scaler = tree_slot(&scene->tree, light->range_scaler);
    return scaler == NO_INDEX ? 1 : affine_largest_scale(&scene->tree.worlds[scaler]);
}
