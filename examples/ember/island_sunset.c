#include "island_sunset.h"

#include <math.h>

// Each colour at the start, half way, late, and at sundown.
typedef uint32_t Shades[4];
static const Shades sky_top = {0x3A68BC, 0x44509F, 0x3A3480, 0x181A4C};
static const Shades horizon = {0xFFCC94, 0xFFA880, 0xF47C6C, 0xA84C74};
static const Shades sun_disc = {0xFFF6D4, 0xFFEAB0, 0xFFD080, 0xFF9450};
static const Shades sunlight = {0xFFD8A0, 0xFFB880, 0xFF9868, 0x904058};
static const Shades skylight = {0xA8B4F0, 0xACA8EC, 0xAC9CE8, 0x9490DC};
static const Shades cloud = {0xFFF0DC, 0xFFD4C0, 0xFFA898, 0x9C5888};

static DioColor shade(const Shades shades, float time) {
    int32_t from = (int32_t)fminf(3 * time, 2);
    return dio_color_lerp(dio_color_from_hex(shades[from]), dio_color_from_hex(shades[from + 1]),
                          3 * time - (float)from);
}

static void set_light_color(DioApp *app, DioNode light, DioColor color) {
    DioLightOptions options = dio_light_options();
    dio_light_get_options(app, light, &options, NULL);
    options.color = color;
    dio_light_set_options(app, light, &options, NULL);
}

Sunset sunset_create(DioApp *app, DioNode level, DioNode camera) {
    Sunset sunset = {.camera = camera,
                     .sun = dio_node_find(app, level, "Sun"),
                     .ambient = dio_node_find(app, level, "Skylight"),
                     .clouds = dio_node_find(app, level, "Clouds"),
                     .sea = dio_node_material(app, dio_node_find(app, level, "Sea"))};
    DioFogOptions fog = dio_fog_options();
    fog.near_distance = 14;
    fog.far_distance = 190;
    dio_camera_set_fog(app, camera, &fog, NULL);
    sunset_show(app, &sunset, 0);
    return sunset;
}

void sunset_show(DioApp *app, const Sunset *sunset, float time) {
    DioSkyOptions sky = dio_sky_options();
    sky.top = shade(sky_top, time);
    sky.horizon = sky.bottom = shade(horizon, time);
    sky.sharpness = 9;
    sky.sun_color = shade(sun_disc, time);
    sky.sun_direction = (DioVec3){-0.32f, 0.125f - 0.175f * time, -1};
    sky.sun_radius = 0.045f;
    dio_camera_set_sky(app, sunset->camera, &sky, NULL);

    // The light stays higher than the disc, or one tree's shadow would cover the island.
    dio_node_set_position(app, sunset->sun, (DioVec3){-0.9f, 0.7f - 0.3f * time, -0.8f});
    dio_node_look_at(app, sunset->sun, (DioVec3){0, 0, 0});
    set_light_color(app, sunset->sun, shade(sunlight, time));
    set_light_color(app, sunset->ambient, shade(skylight, time));
    dio_node_set_tint(app, sunset->clouds, shade(cloud, time));

    dio_material_set_color(app, sunset->sea, "sky", sky.horizon, NULL);
    dio_material_set_color(app, sunset->sea, "light", shade(skylight, time), NULL);
    dio_material_set_color(app, sunset->sea, "glint", shade(sunlight, time), NULL);
}
