// The game's own triangles.
#include "support/picture.h"

#include <math.h>
#include <string.h>

enum { WHITE = 0xFFFFFF, RED = 0xFF0000, GREEN = 0xFF00, BLUE = 0xFF, BLACK = 0 };

static const DioTriangleVertex square[] = {{{8, 8}, {0, 0}, {1, 1, 1, 1}},
                                           {{40, 8}, {1, 0}, {1, 1, 1, 1}},
                                           {{40, 40}, {1, 1}, {1, 1, 1, 1}},
                                           {{8, 40}, {0, 1}, {1, 1, 1, 1}}};
static const uint16_t as_a_fan[] = {0, 1, 2, 0, 2, 3};
static const uint32_t as_a_strip[] = {0, 1, 3, 3, 1, 2};

static DioTriangleBatch whole_square(void) {
    return (DioTriangleBatch){square, as_a_fan, .vertex_count = 4, .index_count = 6};
}

static DioAsset four_colors(DioApp *app) {
    const uint8_t pixels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    return dio_image_create(dio_app_assets(app), 2, 2, pixels, NULL);
}

PICTURE_TEST(either_kind_of_indices_or_none_shows_the_image_upright) {
    DioTriangleVertex listed[6];
    for (int i = 0; i < 6; i++) listed[i] = square[as_a_fan[5 - i]];
    DioTriangleBatch batches[] = {
        whole_square(),
        {square, .indices_32 = as_a_strip, .vertex_count = 4, .index_count = 6},
        {listed, .vertex_count = 6}};
    DioNode node = dio_triangles_create(app, NULL, 0, NULL);
    for (int i = 0; i < 3; i++) {
        batches[i].image = four_colors(app);
        assert_true(dio_triangles_set_batches(app, node, &batches[i], 1, NULL));
        dio_asset_release(dio_app_assets(app), batches[i].image);
        assert_memory_equal(&((DioRect[]){dio_node_rect(app, node)}), &((DioRect){8, 8, 32, 32}),
                            sizeof(DioRect));
        picture_draw(picture);
        assert_area(picture, 8, 8, 16, 16, RED);
        assert_area(picture, 24, 8, 16, 16, GREEN);
        assert_area(picture, 8, 24, 16, 16, BLUE);
        assert_area(picture, 24, 24, 16, 16, WHITE);
        assert_int_equal(picture_count(picture, BLACK), 64 * 64 - 32 * 32);
    }
    assert_true(dio_triangles_set_batches(app, node, NULL, 0, NULL));
    picture_draw(picture);
    assert_area(picture, 0, 0, 64, 64, BLACK);
}

PICTURE_TEST(batches_are_drawn_in_order_each_within_its_clip) {
    DioTriangleBatch batches[] = {whole_square(), {0}, whole_square(), whole_square()};
    batches[0].is_clipped = batches[2].is_clipped = batches[3].is_clipped = true;
    batches[0].clip = (DioRect){0, 10, 20, 4};
    batches[2].clip = (DioRect){12, 0, 3, 20};
    batches[2].image = four_colors(app);
    dio_node_set_position_2d(app, dio_triangles_create(app, batches, 4, NULL), (DioVec2){10, 0});
    dio_shape_create_rect(app, (DioRect){50, 50, 2, 2}, NULL, NULL);
    picture_draw(picture);
    assert_area(picture, 22, 8, 3, 12, RED);
    assert_area(picture, 18, 10, 4, 4, WHITE);
    assert_int_equal(picture_count(picture, RED), 3 * 12);
    assert_int_equal(picture_count(picture, WHITE), 9 * 4 + 4);
}

PICTURE_TEST(colours_are_mixed_as_srgb) {
    const DioTriangleVertex corners[] = {{{0, 0}, .color = {1, 0, 0, 1}},
                                         {{64, 0}, .color = {0, 1, 0, 1}},
                                         {{0, 64}, .color = {0, 0, 1, 0.5f}}};
    dio_triangles_create(app, &(DioTriangleBatch){corners, .vertex_count = 3}, 1, NULL);
    picture_draw(picture);
    const uint8_t *pixel = picture_pixel(picture, 10, 30);
    assert_near(pixel[0], 255 * (64 - 10.5 - 30.5) / 64, 1.5);
    assert_near(pixel[1], 255 * 10.5 / 64, 1.5);
    assert_near(pixel[2], 127.5 * 30.5 / 64, 1.5);
    assert_pixel(picture, 40, 40, BLACK);
}

static void assert_refused(DioApp *app, DioNode node, DioTriangleBatch batch, const char *cause) {
    DioError error;
    const DioTriangleBatch batches[] = {{0}, batch};
    assert_false(dio_triangles_set_batches(app, node, batches, 2, &error));
    assert_contains(error.message, "dio_triangles_set_batches");
    assert_contains(error.message, cause);
}

PICTURE_TEST(bad_batches_are_errors_and_change_nothing) {
    const DioTriangleBatch good = whole_square();
    DioNode node = dio_triangles_create(app, &good, 1, NULL);
    DioTriangleBatch bad[9];
    for (int i = 0; i < 9; i++) bad[i] = good;
    DioTriangleVertex wild[4];
    memcpy(wild, square, sizeof wild);
    wild[2].uv.x = NAN;
    bad[0].vertex_count = 3;
    bad[1].vertices = wild;
    bad[2].index_count = 5;
    bad[3].indices_32 = as_a_strip;
    bad[4].indices_16 = NULL;
    bad[5].vertices = NULL;
    bad[6].index_count = INT32_MAX - 1;
    bad[7].is_clipped = true;
    bad[7].clip.width = NAN;
    bad[8].image = dio_asset_load_memory(dio_app_assets(app), "a.txt", "a", 1, NULL, NULL);
    const char *const causes[] = {"index 5 of batch 1 is 3",
                                  "vertex 2 of batch 1",
                                  "multiple of 3",
                                  "both kinds",
                                  "no indices",
                                  "no vertices",
                                  "more than",
                                  "clip",
                                  "not as an image"};
    for (int i = 0; i < 9; i++) assert_refused(app, node, bad[i], causes[i]);
    DioError error;
    assert_false(dio_triangles_set_batches(app, node, NULL, 1, &error));
    assert_false(
        dio_triangles_set_batches(app, dio_node_create(app, NULL, NULL), &good, 1, &error));
    assert_int_equal(dio_triangles_create(app, &good, -1, &error).id, 0);
    picture_draw(picture);
    assert_int_equal(picture_count(picture, WHITE), 32 * 32);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(either_kind_of_indices_or_none_shows_the_image_upright),
        picture_test(batches_are_drawn_in_order_each_within_its_clip),
        picture_test(colours_are_mixed_as_srgb),
        picture_test(bad_batches_are_errors_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
