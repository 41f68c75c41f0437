// Whole pictures against the formulas, under few lights and under many.
#include "lamps.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 150, HEIGHT = 100, MOST = 1000, SHININESS = 12 };

static Lamp lamps[MOST];

// The more there are, the smaller and dimmer, so that few pixels are white. With `shaped`, some are
// turned ellipses and some have cones.
static Lighting scatter(int count, bool shaped, float intensity) {
    DioRandom random = dio_random_seed((uint64_t)count, 0);
    float radius = 60 / powf((float)count, 0.35f);
    for (int i = 0; i < count; i++) {
        Lamp *lamp = &lamps[i];
        *lamp = (Lamp){WIDTH / 2.0 + 0.3, HEIGHT / 2.0 - 0.2, 0, dio_light_options_2d()};
        if (i > 0) lamp->x = dio_random_float(&random, -5, WIDTH + 5);
        if (i > 0) lamp->y = dio_random_float(&random, -5, HEIGHT + 5);
        DioLightOptions2d *options = &lamp->options;
        options->radius_x = radius * dio_random_float(&random, 0.7f, 1.3f);
        options->color = (DioColor){1, dio_random_float(&random, 0, 1), (float)(i % 3) / 2, 1};
        options->intensity = intensity * dio_random_float(&random, 0.5f, 1);
        options->softness = i % 8 == 1 ? 0 : dio_random_float(&random, 0.3f, 1);
        options->illumination_only = i % 5 == 4;
        if (i % 2 == 1) options->height = radius * dio_random_float(&random, 0.1f, 1);
        if (!shaped) continue;
        lamp->angle = dio_random_float(&random, -3, 3);
        if (i % 3 != 1)
            options->radius_y = options->radius_x * dio_random_float(&random, 0.3f, 1.5f);
        if (i % 4 == 2) options->cone_angle = dio_random_float(&random, 1, 5);
    }
    return (Lighting){lamps, count, {0.1f, 0, 0.3f, 0.8f}, {0.1f, 0.15f, 0.2f, 1}};
}

static DioApp *reopen_wide(Picture *picture) {
    DioAppOptions options = picture_options();
    options.width = WIDTH;
    options.height = HEIGHT;
    return picture_reopen(picture, &options);
}

static Ground plain_at(int x, int y) {
    (void)x;
    (void)y;
    return (Ground){.color = {0x60 / 255.0, 0x80 / 255.0, 0x40 / 255.0}};
}

static void check_plain(Picture *picture, int count) {
    for (int shaped = 0; shaped <= 1; shaped++) {
        DioApp *app = reopen_wide(picture);
        slab(app, 0x608040, 0, 0, WIDTH, HEIGHT);
        Lighting lighting = scatter(count, shaped, 0.4f);
        set_lighting(app, &lighting);
        picture_draw(picture);
        assert_lit_as(picture, &lighting, plain_at);
    }
}

PICTURE_TEST(one_light_cuts_and_glows) { check_plain(picture, 1); }
PICTURE_TEST(thirty_three_lights_cut_and_glow) { check_plain(picture, 33); }
PICTURE_TEST(a_thousand_lights_cut_and_glow) { check_plain(picture, MOST); }

static void texels_at(int x, int y, uint8_t color[4], uint8_t normal[4]) {
    memcpy(color, (uint8_t[]){(uint8_t)(x % 50 * 5), (uint8_t)(y * 2), 90, 255}, 4);
    memcpy(normal,
           (uint8_t[]){(uint8_t)(128 + 90 * sin(x * 0.4)), (uint8_t)(128 + 90 * cos(y * 0.3)), 220,
                       (uint8_t)(255 - x * y % 200)},
           4);
}

static Ground bumps_at(int x, int y) {
    uint8_t c[4], n[4];
    texels_at(x, y, c, n);
    return (Ground){{c[0] / 255.0, c[1] / 255.0, c[2] / 255.0},
                    true,
                    {2 * n[0] / 255.0 - 1, 1 - 2 * n[1] / 255.0, 2 * n[2] / 255.0 - 1},
                    n[3] / 255.0,
                    SHININESS,
                    {1, 0.8, 0.6}};
}

static Ground matte_at(int x, int y) {
    Ground ground = bumps_at(x, y);
    ground.shininess = 0;
    return ground;
}

static void add_bumps(DioApp *app, float shininess) {
    static uint8_t colors[HEIGHT][WIDTH][4], normals[HEIGHT][WIDTH][4];
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        texels_at(i % WIDTH, i / WIDTH, colors[i / WIDTH][i % WIDTH],
                  normals[i / WIDTH][i % WIDTH]);
    DioSpriteOptions options = dio_sprite_options();
    options.anchor_x = options.anchor_y = 0;
    options.shininess = shininess;
    DioAssets *assets = dio_app_assets(app);
    DioNode sprite = dio_sprite_spawn(
        app, dio_image_create(assets, WIDTH, HEIGHT, (uint8_t *)colors, NULL), &options, NULL);
    dio_node_set_tint(app, sprite, (DioColor){1, 0.8f, 0.6f, 1});
    assert_true(dio_sprite_set_normal_map(
        app, sprite, dio_image_create(assets, WIDTH, HEIGHT, (uint8_t *)normals, NULL), NULL));
}

// Shading alone, matte and shiny; then under the darkness and glows; then after something self-lit,
// which has the sprite darken itself.
static void check_bumps(Picture *picture, int count) {
    for (int round = 0; round < 4; round++) {
        DioApp *app = reopen_wide(picture);
        if (round == 3) dio_node_set_self_lit(app, slab(app, WHITE, 0, 0, 9, 9), true, NULL);
        add_bumps(app, round == 0 ? 0 : SHININESS);
        Lighting lighting = scatter(count, round % 2 == 1, round < 2 ? 2 : 0.5f);
        for (int i = 0; i < count && round < 2; i++) lamps[i].options.illumination_only = true;
        if (round < 2) lighting.darkness.a = 0;
        set_lighting(app, &lighting);
        picture_draw(picture);
        assert_lit_as(picture, &lighting, round == 0 ? matte_at : bumps_at);
    }
}

PICTURE_TEST(one_light_shades) { check_bumps(picture, 1); }
PICTURE_TEST(l3_thirty_three_lights_all_shade) { check_bumps(picture, 33); }
PICTURE_TEST(l3_a_thousand_lights_all_shade) { check_bumps(picture, MOST); }

PICTURE_TEST(two_half_cuts_leave_a_quarter_of_the_darkness) {
    slab(app, WHITE, 0, 0, 64, 64);
    Lamp pair[] = {plain_lamp(22.5, 32.5, 20), plain_lamp(42.5, 32.5, 20)};
    pair[0].options.softness = pair[1].options.softness = 1;
    set_lighting(app, &(Lighting){pair, 2, PITCH_BLACK, PITCH_BLACK});
    picture_draw(picture);
    assert_pixel(picture, 12, 32, 0x808080);
    assert_pixel(picture, 32, 32, 0xBFBFBF);
    assert_pixel(picture, 32, 2, BLACK);
}

static Ground grey_at(int x, int y) {
    (void)x;
    (void)y;
    return (Ground){.color = {0x40 / 255.0, 0x40 / 255.0, 0x40 / 255.0}};
}

PICTURE_TEST(hundreds_of_lights_on_one_pixel_all_count) {
    slab(app, 0x404040, 0, 0, 64, 64);
    for (int i = 0; i < 300; i++) {
        lamps[i] = (Lamp){30 + i % 7, 30 + i % 5, 0, dio_light_options_2d()};
        lamps[i].options.intensity = 0.002f;
    }
    Lighting lighting = {lamps, 300, PITCH_BLACK, PITCH_BLACK};
    set_lighting(app, &lighting);
    picture_draw(picture);
    assert_lit_as(picture, &lighting, grey_at);
}

PICTURE_TEST(a_light_goes_with_its_parent_and_the_camera_far_from_the_origin) {
    DioNode holder = dio_node_create(app, NULL, NULL),
            camera = dio_camera_create_2d(app, NULL, NULL);
    DioVec2 far = {200000, -100000};
    slab(app, 0x404040, far.x - 100, far.y - 100, 200, 200);
    Lamp own = plain_lamp(2, 0, 6);
    own.options.radius_y = 3;
    own.options.softness = 0.5f;
    dio_node_set_parent(app, place_lamp(app, &own), holder, NULL);
    dio_node_set_position_2d(app, holder, far);
    dio_node_set_scale_2d(app, holder, (DioVec2){2, 2});
    dio_node_set_position_2d(app, camera, far);
    dio_node_set_angle(app, camera, 0.5f);
    dio_camera_set_zoom(app, camera, 1.5f, NULL);
    dio_stage_set_darkness(app, PITCH_BLACK, NULL);
    picture_draw(picture);
    Lamp seen = {32 + 6 * cos(0.5), 32 - 6 * sin(0.5), -0.5, own.options};
    seen.options.radius_x = 18;
    seen.options.radius_y = 9;
    assert_lit_as(picture, (&(Lighting){&seen, 1, PITCH_BLACK, PITCH_BLACK}), grey_at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(one_light_cuts_and_glows),
        picture_test(thirty_three_lights_cut_and_glow),
        picture_test(a_thousand_lights_cut_and_glow),
        picture_test(one_light_shades),
        picture_test(l3_thirty_three_lights_all_shade),
        picture_test(l3_a_thousand_lights_all_shade),
        picture_test(two_half_cuts_leave_a_quarter_of_the_darkness),
        picture_test(hundreds_of_lights_on_one_pixel_all_count),
        picture_test(a_light_goes_with_its_parent_and_the_camera_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
