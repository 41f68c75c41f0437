// Occluders that are given as polygons.
#include "lamps.h"

#include <math.h>

static DioNode light_room(DioApp *app, double x, double y) {
    slab(app, WHITE, 0, 0, 64, 64);
    dio_stage_set_darkness(app, PITCH_BLACK, NULL);
    Lamp lamp = plain_lamp(x, y, 100);
    lamp.options.cast_shadows = true;
    return place_lamp(app, &lamp);
}

static DioNode wall(DioApp *app, float x, float y, float width, float height) {
    DioVec2 corners[] = {{0, 0}, {width, 0}, {width, height}, {0, height}};
    DioNode node = dio_occluder_create(app, corners, 4, NULL);
    dio_node_set_position_2d(app, node, (DioVec2){x, y});
    return node;
}

static double side_of(DioVec2 a, DioVec2 b, double x, double y) {
    return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

// Lit unless the way from the light has gone into the polygon and out again.
static bool is_lit(const DioVec2 *points, int count, DioVec2 light, double x, double y) {
    int crossings = 0;
    for (int i = 0; i < count; i++) {
        DioVec2 a = points[i], b = points[(i + 1) % count], end = {(float)x, (float)y};
        crossings += side_of(a, b, light.x, light.y) * side_of(a, b, x, y) < 0 &&
                     side_of(light, end, a.x, a.y) * side_of(light, end, b.x, b.y) < 0;
    }
    return crossings < 2;
}

static void check_shadow(Picture *picture, const DioVec2 *points, int count, DioVec2 light) {
    int seen[2] = {0};
    picture_draw(picture);
    for (int at = 0; at < 64 * 64; at++) {
        int x = at % 64, y = at / 64, lit = 0;
        for (int k = 0; k < 9; k++) {
            int column = k % 3, row = k / 3;
            lit += is_lit(points, count, light, x + 0.501 * column, y + 0.502 * row);
        }
        if (lit % 9 != 0) continue;
        assert_pixel(picture, x, y, lit ? WHITE : BLACK);
        seen[lit / 9]++;
    }
    assert_true(seen[0] > 30 && seen[1] > 500);
}

PICTURE_TEST(a_concave_wall_of_either_winding_shades_what_is_behind_it) {
    DioVec2 points[] = {{20, 20}, {44, 22}, {40, 44}, {34, 44}, {36, 28}, {22, 30}}, back[6];
    for (int i = 0; i < 6; i++) back[i] = points[5 - i];
    DioNode light = light_room(app, 0, 0);
    for (int winding = 0; winding < 2; winding++) {
        DioNode node = dio_occluder_create(app, winding ? back : points, 6, NULL);
        for (int i = 0; i < 8; i++) {
            DioVec2 at = {32.2f + 23 * cosf((float)i * 0.8f), 32.1f + 23 * sinf((float)i * 0.8f)};
            if (i == 7) at = (DioVec2){28.3f, 36.4f};
            dio_node_set_position_2d(app, light, at);
            check_shadow(picture, points, 6, at);
        }
        dio_node_destroy(app, node);
    }
}

PICTURE_TEST(an_occluder_moves_turns_and_mirrors_with_its_node) {
    light_room(app, 6.2, 30.4);
    DioNode node = wall(app, 30, 20, 16, 4);
    picture_draw(picture);
    dio_node_set_angle(app, node, 1.5707963f);
    dio_node_set_scale_2d(app, node, (DioVec2){1, -2});
    check_shadow(picture, (DioVec2[]){{30, 20}, {38, 20}, {38, 36}, {30, 36}}, 4,
                 (DioVec2){6.2f, 30.4f});
    dio_node_set_visible(app, node, false);
    picture_draw(picture);
    assert_area(picture, 0, 0, 64, 64, WHITE);
}

PICTURE_TEST(walls_that_touch_are_lit_as_one_and_leave_no_crack) {
    light_room(app, 8, 32);
    for (int row = -8; row < 16; row++) {
        wall(app, 24, (float)row * 8, 8, 8);
        wall(app, 32, (float)row * 8, 8, 8);
    }
    picture_draw(picture);
    assert_area(picture, 0, 0, 40, 64, WHITE);
    assert_area(picture, 41, 0, 23, 64, BLACK);
}

PICTURE_TEST(a_torch_on_a_wall_shines_out_of_its_own_side) {
    light_room(app, 26, 32);
    wall(app, 24, -200, 16, 400);
    picture_draw(picture);
    assert_area(picture, 0, 0, 39, 64, WHITE);
    assert_area(picture, 41, 0, 23, 64, BLACK);
}

PICTURE_TEST(nor_does_it_come_out_in_the_next_room_or_behind_a_corner) {
    DioNode light = light_room(app, 0, 0);
    wall(app, -200, 16, 400, 16);
    wall(app, 16, 32, 8, 200);
    const DioVec2 places[] = {{40, 26}, {30, 29}, {40, 32}, {24, 32}, {22, 50}};
    for (int i = 0; i < 5; i++) {
        dio_node_set_position_2d(app, light, places[i]);
        picture_draw(picture);
        assert_area(picture, 25, 33, 39, 31, WHITE);
        assert_area(picture, 0, 33, 15, 31, BLACK);
        assert_area(picture, 0, 0, 64, 15, BLACK);
    }
}

PICTURE_TEST(a_light_in_the_middle_of_a_post_shines_all_round) {
    light_room(app, 32, 32);
    wall(app, 28, 28, 8, 8);
    picture_draw(picture);
    assert_area(picture, 0, 0, 64, 64, WHITE);
}

PICTURE_TEST(a_light_inside_a_round_pot_leaves_no_streak_before_a_post) {
    DioVec2 pot[24];
    for (int i = 0; i < 24; i++) {
        float angle = ((float)i + 0.5f) * DIO_PI / 12;
        pot[i] = (DioVec2){20 + 9 * cosf(angle), 52 + 9 * sinf(angle)};
    }
    light_room(app, 22.2, 53.6);
    dio_occluder_create(app, pot, 24, NULL);
    wall(app, 41, 10, 10, 10);
    picture_draw(picture);
    assert_area(picture, 24, 21, 40, 19, WHITE);
    assert_area(picture, 50, 0, 4, 4, BLACK);
}

PICTURE_TEST(an_occluder_with_parallax_is_where_it_is_drawn) {
    light_room(app, 8, 32);
    // The view's centre is at 32, so half the parallax moves it 16 to the right.
    dio_node_set_parallax(app, wall(app, 20, -200, 4, 400), (DioVec2){0.5f, 1});
    picture_draw(picture);
    assert_area(picture, 0, 0, 39, 64, WHITE);
    assert_area(picture, 41, 0, 23, 64, BLACK);
}

PICTURE_TEST(occluders_that_no_light_asks_for_get_a_hint) {
    DioNode light = light_room(app, 8, 32);
    wall(app, 20, 20, 4, 4);
    picture_draw(picture);
    assert_string_equal(picture->log, "");
    dio_light_set_options_2d(app, light, NULL, NULL);
    picture_draw(picture);
    assert_contains(picture->log, "turn on a light's cast_shadows");
}

PICTURE_TEST(two_points_are_a_thin_wall_for_the_lights_that_ask) {
    light_room(app, 8, 32);
    dio_occluder_create(app, (DioVec2[]){{32, -200}, {32, 200}}, 2, NULL);
    Lamp careless = plain_lamp(28, 8, 8);
    place_lamp(app, &careless);
    picture_draw(picture);
    assert_area(picture, 0, 0, 31, 64, WHITE);
    assert_area(picture, 33, 20, 31, 44, BLACK);
    assert_pixel(picture, 34, 8, WHITE);
}

PICTURE_TEST(a_shadow_has_no_glow_and_no_shading) {
    DioNode floor = slab(app, WHITE, 0, 0, 64, 64);
    dio_sprite_set_normal_map(app, floor, plain_image(app, 1, 1, 0x8080FFFF), NULL);
    Lamp lamp = {8, 32, 0, dio_light_options_2d()};
    lamp.options.cast_shadows = true;
    set_lighting(app, &(Lighting){&lamp, 1, CLEAR, {0.25f, 0.25f, 0.25f, 1}});
    wall(app, 24, -200, 4, 400);
    picture_draw(picture);
    assert_true(picture_pixel(picture, 26, 32)[0] > 200);
    assert_area(picture, 29, 0, 35, 64, 0x404040);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_concave_wall_of_either_winding_shades_what_is_behind_it),
        picture_test(an_occluder_moves_turns_and_mirrors_with_its_node),
        picture_test(walls_that_touch_are_lit_as_one_and_leave_no_crack),
        picture_test(a_torch_on_a_wall_shines_out_of_its_own_side),
        picture_test(nor_does_it_come_out_in_the_next_room_or_behind_a_corner),
        picture_test(a_light_in_the_middle_of_a_post_shines_all_round),
        picture_test(a_light_inside_a_round_pot_leaves_no_streak_before_a_post),
        picture_test(an_occluder_with_parallax_is_where_it_is_drawn),
        picture_test(occluders_that_no_light_asks_for_get_a_hint),
        picture_test(two_points_are_a_thin_wall_for_the_lights_that_ask),
        picture_test(a_shadow_has_no_glow_and_no_shading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
