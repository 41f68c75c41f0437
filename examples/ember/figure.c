#include "figure.h"

DioNode figure_create(DioApp *app, const char *clip, DioNode parent, DioVec2 at) {
    DioNode figure = dio_sprite_load(app, "figures.json", NULL, NULL);
    dio_clip_play(app, figure, clip, NULL, NULL);
    return dio_node_place_2d(app, figure, parent, at, NULL);
}

void figure_show(DioApp *app, DioNode figure, const char *clip, float towards) {
    dio_clip_switch(app, figure, clip, NULL, NULL);
    if (towards != 0) dio_sprite_set_flip(app, figure, towards < 0, false);
}

DioNode light_create(DioApp *app, DioNode parent, DioVec2 at, DioColor color, float radius) {
    DioLightOptions2d glow = dio_light_options_2d();
    glow.color = color;
    glow.softness = 1;
    glow.flicker = 0.12f;
    DioLightOptions2d wide = glow;
    glow.radius_x = 18;
    glow.intensity = 0.25f;
    wide.radius_x = radius;
    wide.intensity = 1.2f;
    wide.height = radius / 4;
    wide.illumination_only = wide.cast_shadows = true;
    DioNode light = dio_node_place_2d(app, dio_light_create_2d(app, &wide, NULL), parent, at, NULL);
    dio_node_set_parent(app, dio_light_create_2d(app, &glow, NULL), light, NULL);
    return light;
}

void burst_at(DioApp *app, const char *effect, DioNode node) {
    DioEffectOptions once = dio_effect_options();
    once.destroy_when_done = true;
    DioVec2 at = dio_vec2_add(dio_node_world_position_2d(app, node), (DioVec2){0, -7});
    DioNode burst = dio_effect_load(app, effect, &once, NULL);
    dio_node_place_2d(app, burst, dio_level_current(app), at, NULL);
    dio_node_set_self_lit(app, burst, true, NULL);
}
