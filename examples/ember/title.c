// The title screen: the fox looks out to the island, under the game's name.
#include "screens.h"

#include "figure.h"
#include "menu.h"
#include "sounds.h"
#include "widgets.h"

#include <stdio.h>

// A light passes over it, and its normal map makes the letters glint.
static void add_name(DioApp *app, DioNode picture) {
    DioSpriteOptions relief = dio_sprite_options();
    relief.normal_map = "title/name_normals.png";
    relief.shininess = 12;
    DioNode name = dio_sprite_load(app, "title/name.png", &relief, NULL);
    dio_node_place_2d(app, name, picture, (DioVec2){160, -20}, NULL);
    DioTweenOptions drop = dio_tween_options();
    drop.easing = DIO_EASE_BOUNCE_OUT;
    dio_tween_position_2d(app, name, (DioVec2){160, 36}, 1, &drop, NULL);

    DioLightOptions2d glint = dio_light_options_2d();
    glint.radius_x = 110;
    glint.height = 18;
    glint.intensity = 0.7f;
    glint.illumination_only = true;
    DioNode light = dio_light_create_2d(app, &glint, NULL);
    dio_node_place_2d(app, light, name, (DioVec2){-90, -22}, NULL);
    DioTweenOptions sweep = dio_tween_options();
    sweep.easing = DIO_EASE_SINUSOIDAL_IN_OUT;
    sweep.repeat = DIO_REPEAT_FOREVER;
    sweep.yoyo = true;
    dio_tween_position_2d(app, light, (DioVec2){90, -22}, 3, &sweep, NULL);
}

static void add_picture(DioApp *app) {
    DioNode picture = dio_node_create(app, "Picture", NULL);
    dio_node_set_scale_2d(app, picture, (DioVec2){2, 2});
    dio_stage_set_base_light(app, dio_color_from_hex(0xD8CCD0), NULL);
    DioNode dusk = dio_sprite_load(app, "title/dusk.png", NULL, NULL);
    dio_node_place_2d(app, dusk, picture, (DioVec2){160, 90}, NULL);

    DioNode fox = figure_create(app, "fox stand", picture, (DioVec2){68, 147});
    light_create(app, figure_create(app, "lantern", fox, (DioVec2){9, -2}), (DioVec2){0, -4}, GOLD,
                 60);
    DioNode embers = dio_effect_load(app, "effects/embers.diofx", NULL, NULL);
    dio_node_place_2d(app, embers, fox, (DioVec2){9, -6}, NULL);
    add_name(app, picture);
}

static void play(DioApp *app) { dio_stage_change(app, STAGE_PLAY, NULL, NULL, NULL); }

void title_enter(DioApp *app, void *argument, void *user) {
    (void)argument, (void)user;
    play_music(app, "title");
    add_picture(app);

    DioNode page = page_create(app, DIO_ANCHOR_TOP);
    label_create(app, "Relight the beacon before the sun sets", SMALL, CREAM, page,
                 (DioVec2){0, 120});
    static const MenuItem items[] = {
        {"Play", play}, {"Full screen", switch_full_screen}, {"Quit", dio_app_quit}};
    panel_create(app, (DioRect){-78, 146, 156, 92}, page);
    menu_create(app, items, COUNT(items), page, (DioVec2){0, 166});

    char best[40];
    snprintf(best, sizeof best, "Best score  %d", (int)dio_save_get_int(app, BEST_SCORE, NULL));
    label_create(app, best, SMALL, GOLD, page, (DioVec2){0, 294});
    panel_create(app, (DioRect){-156, 308, 312, 44}, page);
    controls_create(app, page, (DioVec2){0, 318});
}
