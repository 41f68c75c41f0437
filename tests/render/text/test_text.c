// Text nodes, by their pixels. At size 10 a glyph of the test font is a block of 8 by 7 pixels,
// whose top left is (1, 1) from the text's.
#include "core/array.h"
#include "support/font_builder.h"
#include "support/picture.h"
#include "support/scratch.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WHITE = 0xFFFFFF, RED = 0xFF0000, BLACK = 0, ALL = PICTURE_PIXELS * PICTURE_PIXELS };

static DioTextOptions blocks(DioApp *app) {
    DioTextOptions options = dio_text_options();
    options.font = font_load(dio_app_assets(app), NULL, 0);
    options.size = 10;
    return options;
}

static void assert_only_white(const Picture *picture, int count) {
    assert_int_equal(picture_count(picture, WHITE), count);
    assert_int_equal(picture_count(picture, BLACK), ALL - count);
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)); text++) count++;
    return count;
}

PICTURE_TEST(glyphs_land_on_their_pixels_in_one_draw_call) {
    int64_t calls_for_none = picture_draw(picture)->draw_calls;
    const int kern[] = {0, 1, 0, 20, 1, 1, 6, 0, 0, GLYPH_A, GLYPH_B, 300};
    DioTextOptions options = blocks(app);
    options.font = font_load(dio_app_assets(app), &(FontTable){"kern", kern, 12}, 1);
    dio_text_create(app, "AB C\nD", &options, NULL);
    dio_node_set_position_2d(app, dio_text_create(app, "A", &options, NULL),
                             (DioVec2){30.3f, 39.6f});
    assert_int_equal(picture_draw(picture)->draw_calls, calls_for_none + 1);
    assert_area(picture, 1, 1, 8, 7, WHITE);
    assert_area(picture, 14, 1, 8, 7, WHITE);
    assert_area(picture, 29, 1, 8, 7, WHITE);
    assert_area(picture, 1, 13, 8, 7, WHITE);
    assert_area(picture, 31, 41, 8, 7, WHITE);
    assert_only_white(picture, 5 * 56);
    assert_string_equal(picture->log, "");
}

PICTURE_TEST(scaled_text_is_as_sharp_and_has_the_same_box) {
    DioTextOptions options = blocks(app);
    DioNode text = dio_text_create(app, "A", &options, NULL);
    picture_draw(picture);
    dio_node_set_scale_2d(app, text, (DioVec2){6, 6});
    picture_draw(picture);
    assert_area(picture, 6, 6, 48, 42, WHITE);
    assert_only_white(picture, 48 * 42);
    assert_near(dio_node_rect(app, text).width, 10, 1e-5);

    options.size = 5000;
    options.anchor_x = options.anchor_y = 0.5f;
    assert_true(dio_text_set_options(app, text, &options, NULL));
    picture_draw(picture);
    assert_only_white(picture, ALL);
}

PICTURE_TEST(text_is_sharp_under_a_zoom_and_a_virtual_resolution) {
    assert_true(dio_screen_set_resolution(app, 32, 32, DIO_SCALING_INTEGER, NULL));
    DioNode camera = dio_camera_create_2d(app, NULL, NULL);
    dio_node_set_position_2d(app, camera, (DioVec2){3.03f, 0.02f});
    assert_true(dio_camera_set_zoom(app, camera, 2, NULL));
    DioTextOptions options = blocks(app);
    dio_text_create(app, "A", &options, NULL);
    dio_node_set_floating(app, dio_text_create(app, "A", &options, NULL), DIO_ANCHOR_TOP_LEFT);
    picture_draw(picture);
    assert_area(picture, 2, 2, 16, 14, WHITE);
    assert_area(picture, 24, 36, 32, 28, WHITE);
    assert_only_white(picture, 16 * 14 + 32 * 28);
}

PICTURE_TEST(every_outline_lies_under_every_glyph) {
    DioTextOptions options = blocks(app);
    options.outline_width = 4;
    options.outline_color = dio_color_from_hex(RED);
    dio_node_set_position_2d(app, dio_text_create(app, "AB\nC", &options, NULL), (DioVec2){9, 9});
    picture_draw(picture);
    assert_int_equal(picture_count(picture, WHITE), 3 * 56);
    assert_area(picture, 6, 10, 4, 7, RED);
    assert_area(picture, 18, 10, 2, 7, RED);
    assert_area(picture, 20, 6, 8, 4, RED);
    assert_area(picture, 0, 0, 64, 6, BLACK);
    assert_pixel(picture, 6, 6, BLACK); // the corner is round
}

PICTURE_TEST(an_outline_does_not_show_through_faded_or_translucent_letters) {
    DioTextOptions options = blocks(app);
    options.outline_width = 2;
    options.outline_color = dio_color_from_hex(RED);
    options.color = dio_color_from_hex(0x00FF00);
    DioNode text = dio_text_create(app, "A", &options, NULL);
    dio_node_set_position_2d(app, text, (DioVec2){9, 9});
    picture_draw(picture);
    dio_node_set_opacity(app, text, 0.6f);
    picture_draw(picture);
    assert_area(picture, 10, 10, 8, 7, 0x009900);
    assert_area(picture, 8, 10, 2, 7, 0x990000);
    dio_node_set_opacity(app, text, 1);
    options.color.a = 0;
    assert_true(dio_text_set_options(app, text, &options, NULL));
    picture_draw(picture);
    assert_area(picture, 10, 10, 8, 7, BLACK);
    assert_area(picture, 8, 10, 2, 7, RED);
}

PICTURE_TEST(under_a_steady_zoom_of_any_size_text_is_as_if_made_that_large) {
    static const float zooms[] = {1.25f, 2.5f, 0.625f, 320};
    static uint8_t want[4 * ALL];
    for (size_t i = 0; i < COUNT_OF(zooms); i++) {
        DioTextOptions options = dio_text_options();
        options.size = 20;
        DioNode text = dio_text_create(app, "Wag", &options, NULL);
        picture_draw(picture);
        memcpy(want, picture->pixels, sizeof want);
        options.size /= zooms[i];
        assert_true(dio_text_set_options(app, text, &options, NULL));
        dio_node_set_scale_2d(app, text, (DioVec2){zooms[i], zooms[i]});
        picture_draw(picture);
        picture_draw(picture);
        assert_true(picture_count(picture, BLACK) < ALL - 100);
        for (int k = 0; k < 4 * ALL; k++) assert_near(picture->pixels[k], want[k], 2);
        dio_node_destroy(app, text);
    }
}

PICTURE_TEST(a_box_aligns_and_clips) {
    DioTextOptions options = blocks(app);
    options.width = 15;
    options.height = 5;
    options.align = DIO_TEXT_RIGHT;
    options.wrap = false;
    options.clip = true;
    dio_node_set_position_2d(app, dio_text_create(app, "AB", &options, NULL), (DioVec2){20, 20});
    picture_draw(picture);
    assert_area(picture, 20, 21, 4, 4, WHITE);
    assert_area(picture, 26, 21, 8, 4, WHITE);
    assert_only_white(picture, 12 * 4);
}

PICTURE_TEST(rules_run_the_length_of_each_line) {
    // The underline's top is 100 below the baseline, and it is 100 thick.
    const int post[16] = {3, 0, 0, 0, -100, 100};
    DioTextOptions options = blocks(app);
    options.font = font_load(dio_app_assets(app), &(FontTable){"post", post, 16}, 1);
    options.underline = true;
    DioNode text = dio_text_create(app, "A B\nC", &options, NULL);
    picture_draw(picture);
    assert_area(picture, 0, 9, 25, 1, WHITE);
    assert_area(picture, 0, 21, 10, 1, WHITE);
    assert_only_white(picture, 3 * 56 + 35);
    options.underline = false;
    options.strikeout = true;
    assert_true(dio_text_set_options(app, text, &options, NULL));
    picture_draw(picture);
    assert_area(picture, 0, 5, 25, 1, WHITE);
    assert_only_white(picture, 3 * 56 + 9 + 2);
}

PICTURE_TEST(a_new_string_has_its_box_at_once_and_shows_next) {
    DioTextOptions options = blocks(app);
    options.anchor_x = 1;
    DioNode text = dio_text_create(app, "ABC", &options, NULL);
    dio_node_set_position_2d(app, text, (DioVec2){60, 0});
    picture_draw(picture);
    assert_true(dio_text_set_string(app, text, dio_text_string(app, text) + 1, NULL));
    assert_string_equal(dio_text_string(app, text), "BC");
    assert_near(dio_node_rect(app, text).x, -20, 1e-5);
    DioTextMetrics metrics;
    assert_true(dio_text_measure(app, "A\nABC", &options, &metrics, NULL));
    assert_near(metrics.width, 30, 1e-5);
    picture_draw(picture);
    assert_area(picture, 41, 1, 8, 7, WHITE);
    assert_only_white(picture, 2 * 56);
    assert_true(dio_text_set_string(app, text, "", NULL));
    picture_draw(picture);
    assert_only_white(picture, 0);
}

PICTURE_TEST(a_text_keeps_its_glyphs_while_another_goes_through_many_sizes) {
    DioTextOptions options = blocks(app);
    dio_text_create(app, "A", &options, NULL);
    DioNode growing = dio_text_create(app, "ABCD", &options, NULL);
    dio_node_set_position_2d(app, growing, (DioVec2){100, 100});
    for (int size = 340; size < 380; size++) {
        options.size = (float)size;
        assert_true(dio_text_set_options(app, growing, &options, NULL));
        picture_draw(picture);
        assert_only_white(picture, 56);
    }
    options.size = 50;
    assert_true(dio_text_set_options(app, growing, &options, NULL));
    dio_node_set_position_2d(app, growing, (DioVec2){10, 10});
    picture_draw(picture);
    assert_area(picture, 15, 15, 40, 35, WHITE);
}

PICTURE_TEST(a_text_keeps_its_font_alive_and_takes_up_a_reload_when_set) {
    DioAssets *assets = dio_app_assets(app);
    Scratch scratch = {0};
    FontFile file = font_build(NULL, 0);
    const char *path = scratch_write(&scratch, "blocks.ttf", file.bytes, file.size);
    DioTextOptions options = blocks(app);
    options.font = dio_asset_load(assets, path, NULL, NULL);
    DioNode text = dio_text_create(app, "A", &options, NULL);

    const int kern[] = {0, 1, 0, 20, 1, 1, 6, 0, 0, GLYPH_A, GLYPH_B, 300};
    file = font_build(&(FontTable){"kern", kern, 12}, 1);
    scratch_write(&scratch, "blocks.ttf", file.bytes, file.size);
    DioLoadOptions again = dio_load_options();
    again.reload = true;
    dio_asset_load(assets, path, &again, NULL);
    for (int loads = 0; loads < 2; loads++) dio_asset_release(assets, options.font);
    assert_true(dio_text_set_string(app, text, "AB", NULL));
    picture_draw(picture);
    assert_area(picture, 11, 1, 8, 7, WHITE);

    assert_true(dio_text_get_options(app, text, &options, NULL) &&
                dio_text_set_options(app, text, &options, NULL));
    picture_draw(picture);
    assert_area(picture, 14, 1, 8, 7, WHITE);
    dio_node_destroy(app, text);
    assert_false(dio_asset_is_valid(assets, options.font));
    scratch_remove(&scratch);
}

PICTURE_TEST(a_font_can_be_named_and_is_read_once) {
    Scratch scratch = {0};
    FontFile file = font_build(NULL, 0);
    char path[1024];
    snprintf(path, sizeof path, "%s", scratch_write(&scratch, "a.ttf", file.bytes, file.size));
    DioTextOptions options = dio_text_options();
    options.font_name = path;
    options.size = 10;
    DioNode text = dio_text_create(app, "A", &options, NULL);
    scratch_remove(&scratch);
    DioTextMetrics metrics;
    assert_true(dio_text_measure(app, "AB", &options, &metrics, NULL));
    assert_near(metrics.width, 20, 1e-5);

    DioError error;
    options.font_name = "nowhere.ttf";
    assert_false(dio_text_set_options(app, text, &options, &error));
    assert_contains(error.message, "nowhere.ttf");
    assert_true(dio_text_get_options(app, text, &options, NULL) &&
                dio_text_set_options(app, text, &options, NULL));
    picture_draw(picture);
    assert_area(picture, 1, 1, 8, 7, WHITE);
    assert_only_white(picture, 56);
}

PICTURE_TEST(fonts_can_be_preloaded_on_other_threads) {
    DioAppOptions threaded = picture_options();
    threaded.threads = 3;
    DioApp *own = picture_reopen(picture, &threaded);
    Scratch scratch = {0};
    FontFile file = font_build(NULL, 0);
    const DioManifestEntry manifest[] = {
        {"title", .path = scratch_write(&scratch, "a.ttf", file.bytes, file.size)},
        {"body", .path = scratch_write(&scratch, "b.otf", file.bytes, file.size)}};
    assert_true(dio_preload(own, manifest, 2, DIO_STAGE_NONE, NULL, NULL));
    for (int i = 0; i < 2; i++) {
        DioTextOptions options = dio_text_options();
        options.font = dio_asset_load(dio_app_assets(own), manifest[i].name, NULL, NULL);
        DioTextMetrics metrics;
        assert_true(dio_text_measure(own, "AB", &options, &metrics, NULL));
        assert_near(metrics.width, 2 * 16, 1e-5);
    }
    scratch_remove(&scratch);
}

PICTURE_TEST(missing_and_damaged_glyphs_are_drawn_and_warned_of_once) {
    DioTextOptions options = blocks(app);
    FontFile file = font_build(NULL, 0);
    file.bytes[file.glyphs + GLYPH_B * GLYPH_BYTES] = 0x7F; // thousands of contours
    options.font =
        dio_asset_load_memory(dio_app_assets(app), "hurt.ttf", file.bytes, file.size, NULL, NULL);
    options.size = 30;
    DioNode text = dio_text_create(app, "", &options, NULL);
    const char *const strings[] = {"x", "y", "\xFF", "漢", "語", "B"};
    for (int i = 0; i < 6; i++) {
        assert_true(dio_text_set_string(app, text, strings[i], NULL));
        picture_draw(picture);
        assert_true(picture_count(picture, BLACK) < ALL - 50);
    }
    assert_int_equal(occurrences(picture->log, "\n"), 2);
    assert_contains(picture->log, "hurt.ttf has no glyph for U+0078");
    assert_contains(picture->log, "hurt.ttf has no glyph for U+6F22");
}

static void destroy_app(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message;
    Picture *picture = user;
    dio_app_destroy(picture->app);
    picture->app = NULL;
}

PICTURE_TEST(the_warning_may_destroy_the_app) {
    DioTextOptions options = blocks(app);
    dio_assets_on_log(dio_app_assets(app), destroy_app, picture);
    dio_text_create(app, "x漢", &options, NULL);
    assert_null(picture->app);
}

PICTURE_TEST(misuse_is_an_error_and_changes_nothing) {
    DioError error;
    DioTextMetrics metrics;
    DioTextOptions options = dio_text_options();
    DioNode text = dio_text_create(app, "kept", NULL, NULL);
    assert_int_equal(dio_text_create(NULL, "A", NULL, &error).id, 0);
    assert_false(dio_text_measure(app, "A", NULL, NULL, &error));
    assert_false(dio_text_measure(NULL, "A", NULL, &metrics, &error));
    assert_false(dio_text_get_options(app, text, NULL, &error));
    assert_false(dio_text_set_string(app, text, NULL, &error));
    assert_false(dio_text_set_string(app, dio_node_create(app, "Empty", NULL), "A", &error));
    assert_contains(error.message, "a text");
    options.size = NAN;
    assert_false(dio_text_set_options(app, text, &options, &error));
    assert_contains(error.message, "DioTextOptions.size");
    options = dio_text_options();
    options.font = dio_image_create(dio_app_assets(app), 1, 1, NULL, NULL);
    assert_false(dio_text_set_options(app, text, &options, &error));
    assert_contains(error.message, "not as a font");
    dio_asset_release(dio_app_assets(app), options.font);
    assert_int_equal(dio_text_create(app, "A", &options, &error).id, 0);

    char *novel = calloc((1 << 20) + 2, 1);
    assert_non_null(novel);
    assert_false(dio_text_set_string(app, text, memset(novel, 'a', (1 << 20) + 1), &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    free(novel);
    assert_string_equal(dio_text_string(app, text), "kept");
    dio_node_destroy(app, text);
    assert_null(dio_text_string(app, text));
    assert_null(dio_text_string(NULL, text));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(glyphs_land_on_their_pixels_in_one_draw_call),
        picture_test(scaled_text_is_as_sharp_and_has_the_same_box),
        picture_test(text_is_sharp_under_a_zoom_and_a_virtual_resolution),
        picture_test(every_outline_lies_under_every_glyph),
        picture_test(an_outline_does_not_show_through_faded_or_translucent_letters),
        picture_test(under_a_steady_zoom_of_any_size_text_is_as_if_made_that_large),
        picture_test(a_box_aligns_and_clips),
        picture_test(rules_run_the_length_of_each_line),
        picture_test(a_new_string_has_its_box_at_once_and_shows_next),
        picture_test(a_text_keeps_its_glyphs_while_another_goes_through_many_sizes),
        picture_test(a_text_keeps_its_font_alive_and_takes_up_a_reload_when_set),
        picture_test(a_font_can_be_named_and_is_read_once),
        picture_test(fonts_can_be_preloaded_on_other_threads),
        picture_test(missing_and_damaged_glyphs_are_drawn_and_warned_of_once),
        picture_test(the_warning_may_destroy_the_app),
        picture_test(misuse_is_an_error_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
