#include "effects.h"

#include "arguments.h"
#include "cameras.h"
#include "extent.h"
#include "terminal.h"

#include <diorama/diorama.h>

#include <math.h>
#include <string.h>

const Flag effects_flag = {"--effects", NULL, "LIST",
                           "Any of shadows, sky, fog and bloom, with commas; or all"};

static const char added_name[] = "(added for shadows)";

static bool is_word(const char *text, size_t length, const char *word) {
    return strlen(word) == length && strncmp(text, word, length) == 0;
}

bool effects_read(Effects *effects, const Arguments *arguments) {
    *effects = (Effects){0};
    for (const char *at = arguments_text(arguments, &effects_flag); at;) {
        size_t length = strcspn(at, ",");
        if (is_word(at, length, "all")) {
            *effects = (Effects){true, true, true, true};
        } else if (is_word(at, length, "shadows")) {
            effects->shadows = true;
        } else if (is_word(at, length, "sky")) {
            effects->sky = true;
        } else if (is_word(at, length, "fog")) {
            effects->fog = true;
        } else if (is_word(at, length, "bloom")) {
            effects->bloom = true;
        } else {
            say_error("%s takes shadows, sky, fog, bloom or all, not '%.*s'", effects_flag.name,
                      (int)length, at);
            return false;
        }
        at = at[length] ? at + length + 1 : NULL;
    }
    return true;
}

// Depths from the camera to the middle of the world's meshes, and from there to their edge.
typedef struct Reach {
    float middle, radius;
} Reach;

static Reach reach_from(DioApp *app, DioNode camera) {
    DioBounds box;
    DioNode world = dio_app_world(app);
    Extent extent = {0};
    extent_add(&extent, app, world);
    if (dio_effect_bounds(app, world, &box)) extent_add_box(&extent, box);
    if (!extent.has_triangles) return (Reach){1, 1};
    box = extent.bounds;
    DioVec3 eye = dio_node_world_position(app, camera);
    float middle =
        hypotf(hypotf((box.min.x + box.max.x) / 2 - eye.x, (box.min.y + box.max.y) / 2 - eye.y),
               (box.min.z + box.max.z) / 2 - eye.z);
    float across =
        hypotf(hypotf(box.max.x - box.min.x, box.max.y - box.min.y), box.max.z - box.min.z);
    return (Reach){fminf(middle, 1e8f), fminf(fmaxf(across / 2, 1e-6f), 1e8f)};
}

static DioNode add_light(DioApp *app, DioNode model, DioLightType type, float intensity,
                         DioError *error) {
    DioLightOptions options = dio_light_options();
    options.intensity = intensity;
    DioNode light = dio_light_create(app, type, &options, error);
    bool added = light.id && dio_node_set_name(app, light, added_name, error) &&
                 dio_node_set_parent(app, light, model, error);
    return added ? light : (DioNode){0};
}

// The brightest directional light under the model; else a new one, with a fill if it had no lights.
static DioNode find_sun(DioApp *app, DioNode model, DioError *error) {
    DioNode sun = {0};
    float brightest = -1;
    bool has_lights = false;
    for (DioNode node = model; node.id; node = next_under(app, model, node)) {
        DioLightOptions options = dio_light_options();
        DioError ignored;
        if (!dio_light_get_options(app, node, &options, &ignored)) continue;
        has_lights = true;
        if (!dio_light_has_type(app, node, DIO_LIGHT_DIRECTIONAL) || options.intensity <= brightest)
            continue;
        brightest = options.intensity;
        sun = node;
    }
    if (sun.id || (!has_lights && !add_light(app, model, DIO_LIGHT_AMBIENT, 0.45f, error).id))
        return sun;
    sun = add_light(app, model, DIO_LIGHT_DIRECTIONAL, 0.8f, error);
    if (!sun.id) return sun;
    DioVec3 at = dio_node_world_position(app, sun);
    dio_node_look_at(app, sun, (DioVec3){at.x + 0.4f, at.y - 0.75f, at.z - 0.55f});
    return sun;
}

static bool cast_shadows(DioApp *app, DioNode model, Reach reach, DioError *error) {
    DioNode sun = find_sun(app, model, error);
    DioLightOptions options = dio_light_options();
    if (!sun.id || !dio_light_get_options(app, sun, &options, error)) return false;
    // A light that came with the model measures in the model's units.
    bool is_added = strcmp(dio_node_name(app, sun), added_name) == 0;
    float unit = is_added ? 1 : fabsf(dio_node_scale(app, model).x);
    options.cast_shadows = true;
    options.shadow_size = 2048;
    options.shadow_distance =
        fminf(fmaxf(1.5f * (reach.middle + reach.radius) / unit, 1e-5f), 1e9f);
    return dio_light_set_options(app, sun, &options, error);
}

bool effects_apply(Effects effects, DioApp *app, DioNode model, DioError *error) {
    DioNode camera = dio_app_camera(app);
    Reach reach = effects.shadows || effects.fog ? reach_from(app, camera) : (Reach){0};
    DioFogOptions fog = dio_fog_options();
    fog.near_distance = fmaxf(reach.middle - reach.radius / 2, 0);
    fog.far_distance = reach.middle + 2 * reach.radius;
    return (!effects.shadows || cast_shadows(app, model, reach, error)) &&
           (!effects.sky || dio_camera_set_sky(app, camera, NULL, error)) &&
           (!effects.fog || dio_camera_set_fog(app, camera, &fog, error)) &&
           (!effects.bloom || dio_camera_set_bloom(app, camera, NULL, error));
}
