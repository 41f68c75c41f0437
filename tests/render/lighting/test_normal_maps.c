// Normal maps on sprites.
#include "dome.h"

#include <math.h>

static const float quarter_turn = 1.5707963f;

static DioNode in_the_middle(DioApp *app, const char *path, const DioSpriteOptions *options) {
    DioError error;
    DioNode sprite = dio_sprite_load(app, path, options, &error);
    if (!sprite.id) fail_msg("%s", error.message);
    dio_node_set_position_2d(app, sprite, (DioVec2){32, 32});
    return sprite;
}

static DioNode dome_sprite(DioApp *app, Scratch *scratch, DomeForm form, DioSpriteOptions options) {
    options.normal_map = dome_write(scratch, "normals.png", form);
    return in_the_middle(app, dome_write(scratch, "white.png", DOME_WHITE), &options);
}

static void check_every_turn(Picture *picture, DioNode sprite, double shininess) {
    for (int way = 0; way < 32; way++) {
        dio_sprite_set_flip(picture->app, sprite, way & 1, way & 2);
        dio_node_set_scale_2d(picture->app, sprite, (DioVec2){way & 4 ? -1 : 1, 1});
        dio_node_set_angle(picture->app, sprite, (float)(way >> 3) * quarter_turn);
        picture_draw(picture);
        assert_dome(picture, shininess);
    }
}

DOME_TEST(l1_a_flipped_or_turned_sprite_is_lit_on_the_side_of_the_light) {
    DioSpriteOptions options = dio_sprite_options();
    options.shininess = 8;
    check_every_turn(picture, dome_sprite(app, scratch, DOME_GREEN_UP, options), 8);
}

DOME_TEST(l1_and_so_is_one_that_a_turned_camera_sees) {
    dome_sprite(app, scratch, DOME_GREEN_UP, dio_sprite_options());
    DioNode camera = dio_camera_create_2d(app, NULL, NULL),
            light = dio_node_find(app, dio_app_world(app), "Light");
    dio_node_set_position_2d(app, camera, (DioVec2){32, 32});
    DioVec2 offset = {8 - 32, 20 - 32};
    for (int turns = 1; turns < 4; turns++) {
        offset = (DioVec2){-offset.y, offset.x};
        dio_node_set_position_2d(app, light, (DioVec2){32 + offset.x, 32 + offset.y});
        dio_node_set_angle(app, camera, (float)turns * quarter_turn);
        picture_draw(picture);
        assert_dome(picture, 0);
    }
}

PICTURE_TEST(l1_at_any_angle_a_slope_is_brightest_when_it_faces_the_light) {
    DioSpriteOptions options = dio_sprite_options();
    options.width = 40;
    options.height = 10;
    DioNode sprite = dio_sprite_spawn(app, plain_image(app, 4, 4, 0xFFFFFFFF), &options, NULL);
    dio_sprite_set_normal_map(app, sprite, plain_image(app, 4, 4, 0xE0B0C0FF), NULL);
    dio_node_set_position_2d(app, sprite, (DioVec2){32.5f, 32.5f});
    Lamp lamp = dome_lamp();
    Lighting lighting = {&lamp, 1, CLEAR, CLEAR};
    set_lighting(app, &lighting);
    double x = 2 * 0xE0 / 255.0 - 1, y = 1 - 2 * 0xB0 / 255.0, want[3];
    for (int i = 0; i < 12; i++) {
        double angle = i * 0.53;
        dio_node_set_angle(app, sprite, (float)angle);
        picture_draw(picture);
        Ground ground = {{1, 1, 1},
                         true,
                         {x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle),
                          2 * 0xC0 / 255.0 - 1},
                         .tint = {1, 1, 1}};
        assert_true(expected_color(&lighting, ground, 32.5, 32.5, want));
        assert_near(picture_pixel(picture, 32, 32)[0], want[0] * 255, 2);
    }
}

static const char *write_atlas(Scratch *scratch, bool rotated) {
    dome_write(scratch, "white.png", DOME_WHITE);
    dome_write(scratch, "own.png", rotated ? DOME_TURNED : DOME_GREEN_UP);
    return scratch_write_text(
        scratch, "dome.json",
        arena_format(&scratch->arena,
                     "{\"frames\":[{\"frame\":{\"x\":0,\"y\":0,\"w\":16,\"h\":16},\"rotated\":%s}],"
                     "\"meta\":{\"image\":\"white.png\",\"normalMap\":\"own.png\"}}",
                     rotated ? "true" : "false"));
}

DOME_TEST(l1_a_frame_that_is_rotated_in_its_atlas_is_lit_upright) {
    check_every_turn(picture, in_the_middle(app, write_atlas(scratch, true), NULL), 0);
}

DOME_TEST(an_atlass_own_normal_map_wins) {
    DioSpriteOptions options = dio_sprite_options();
    options.normal_map = dome_write(scratch, "other.png", DOME_GREEN_DOWN);
    in_the_middle(app, write_atlas(scratch, false), &options);
    picture_draw(picture);
    assert_dome(picture, 0);
}

DOME_TEST(l2_one_option_turns_green_round) {
    DioSpriteOptions options = dio_sprite_options();
    options.green_down = true;
    check_every_turn(picture, dome_sprite(app, scratch, DOME_GREEN_DOWN, options), 0);
}

DOME_TEST(nine_slices_and_new_options_keep_the_normal_map) {
    DioSpriteOptions options = dio_sprite_options();
    DioNode sprite = dome_sprite(app, scratch, DOME_GREEN_UP, options);
    options.border_left = options.border_right = options.border_top = 3;
    options.width = DOME + 0.001f;
    options.shininess = 20.5f;
    assert_true(dio_sprite_set_options(app, sprite, &options, NULL));
    assert_true(picture_draw(picture)->quads > 1);
    assert_dome(picture, 20.5);
    options = dio_sprite_options();
    assert_true(dio_sprite_get_options(app, sprite, &options, NULL));
    assert_near(options.shininess, 20.5, 0);
    assert_true(dio_sprite_set_normal_map(app, sprite, (DioAsset){0}, NULL));
    picture_draw(picture);
    assert_area(picture, 24, 24, DOME, DOME, WHITE);
}

PICTURE_TEST(a_highlight_is_bright_on_black_and_needs_a_normal_map) {
    DioSpriteOptions options = dio_sprite_options();
    options.shininess = 30;
    options.width = options.height = 200;
    DioNode sprite = dio_sprite_spawn(app, plain_image(app, 1, 1, 0xFF), &options, NULL);
    Lamp pair[] = {plain_lamp(16.5, 32.5, 15), plain_lamp(48.5, 32.5, 15)};
    pair[0].options.color = (DioColor){1, 0, 0, 1};
    pair[1].options.color = (DioColor){0, 0, 1, 1};
    pair[0].options.intensity = pair[1].options.intensity = 1;
    set_lighting(app, &(Lighting){pair, 2, CLEAR, CLEAR});
    picture_draw(picture);
    assert_area(picture, 0, 0, 64, 64, BLACK);
    dio_sprite_set_normal_map(app, sprite, plain_image(app, 1, 1, 0x8080FFFF), NULL);
    picture_draw(picture);
    assert_pixel(picture, 16, 32, RED);
    assert_pixel(picture, 48, 32, BLUE);
}

DOME_TEST(lit_unlit_and_shiny_sprites_share_a_draw_call) {
    DioSpriteOptions options = dio_sprite_options();
    DioAsset white = dio_sprite_asset(app, dome_sprite(app, scratch, DOME_GREEN_UP, options));
    DioNode plain = dio_sprite_spawn(app, white, NULL, NULL);
    options.shininess = 5;
    dome_sprite(app, scratch, DOME_GREEN_UP, options);
    options.self_lit = true;
    dio_node_set_position_2d(app, dome_sprite(app, scratch, DOME_GREEN_UP, options),
                             (DioVec2){64, 64});
    assert_int_equal(picture_draw(picture)->draw_calls, 1);
    assert_area(picture, 0, 0, 8, 8, WHITE);
    assert_area(picture, 56, 56, 8, 8, WHITE);
    dio_node_destroy(app, plain);
    dio_node_set_floating(app, slab(app, BLACK, 56, 56, 8, 8), DIO_ANCHOR_TOP_LEFT);
    picture_draw(picture);
    assert_dome(picture, 5);
}

DOME_TEST(a_normal_map_of_another_size_is_an_error_that_changes_nothing) {
    DioError error;
    DioNode sprite = dome_sprite(app, scratch, DOME_GREEN_UP, dio_sprite_options());
    DioAsset small = plain_image(app, 8, 16, 0xFF);
    assert_false(dio_sprite_set_normal_map(app, sprite, small, &error));
    assert_contains(error.message, "white.png: it is 16x16, and its normal map");
    assert_contains(error.message, "is 8x16");
    assert_false(dio_sprite_set_image(app, sprite, small, NULL, &error));
    assert_contains(error.message, "normals.png is 16x16");
    DioSpriteOptions options = dio_sprite_options();
    options.normal_map = scratch_path(scratch, "normals.png");
    assert_int_equal(dio_sprite_spawn(app, small, &options, &error).id, 0);
    options.normal_map = "nowhere.png";
    assert_int_equal(dio_sprite_spawn(app, small, &options, &error).id, 0);
    assert_contains(error.message, "nowhere.png");
    picture_draw(picture);
    assert_dome(picture, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(l1_a_flipped_or_turned_sprite_is_lit_on_the_side_of_the_light),
        picture_test(l1_and_so_is_one_that_a_turned_camera_sees),
        picture_test(l1_at_any_angle_a_slope_is_brightest_when_it_faces_the_light),
        picture_test(l1_a_frame_that_is_rotated_in_its_atlas_is_lit_upright),
        picture_test(an_atlass_own_normal_map_wins),
        picture_test(l2_one_option_turns_green_round),
        picture_test(nine_slices_and_new_options_keep_the_normal_map),
        picture_test(a_highlight_is_bright_on_black_and_needs_a_normal_map),
        picture_test(lit_unlit_and_shiny_sprites_share_a_draw_call),
        picture_test(a_normal_map_of_another_size_is_an_error_that_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
