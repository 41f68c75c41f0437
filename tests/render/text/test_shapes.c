// Shapes and lines, by their pixels against areas and distances.
#include "core/array.h"
#include "support/picture.h"

#include <math.h>

enum { WHITE = 0xFFFFFF, RED = 0xFF0000, BLACK = 0, ALL = PICTURE_PIXELS * PICTURE_PIXELS };

static const DioColor half_white = {1, 1, 1, 0.5f};

// Of one channel, in full pixels.
static double ink(const Picture *picture, int channel) {
    double sum = 0;
    for (int i = 0; i < ALL; i++) sum += picture->pixels[4 * i + channel];
    return sum / 255;
}

static int brightest(const Picture *picture) {
    int most = 0;
    for (int i = 0; i < ALL; i++)
        most = picture->pixels[4 * i] > most ? picture->pixels[4 * i] : most;
    return most;
}

// Draws the shape, and destroys it.
static double area_of(Picture *picture, DioNode shape) {
    assert_int_not_equal(shape.id, 0);
    picture_draw(picture);
    dio_node_destroy(picture->app, shape);
    return ink(picture, 0);
}

static DioShapeOptions outline_only(float width, DioOutlineSide side) {
    DioShapeOptions options = dio_shape_options();
    options.color.a = 0;
    options.outline_color = half_white;
    options.outline_width = width;
    options.outline_side = side;
    return options;
}

PICTURE_TEST(an_upright_rectangle_on_whole_pixels_is_exact) {
    DioNode rect = dio_shape_create_rect(app, (DioRect){4, 6, 20, 10}, NULL, NULL);
    for (int scale = 1; scale <= 2; scale++) {
        dio_node_set_scale_2d(app, rect, (DioVec2){(float)scale, (float)scale});
        picture_draw(picture);
        assert_area(picture, 4 * scale, 6 * scale, 20 * scale, 10 * scale, WHITE);
        assert_int_equal(picture_count(picture, BLACK), ALL - 200 * scale * scale);
    }
    dio_node_set_scale_2d(app, rect, (DioVec2){1, 1});
    assert_true(dio_shape_set_rect(app, rect, (DioRect){3, 3, 1, 1}, NULL));
    picture_draw(picture);
    assert_pixel(picture, 3, 3, WHITE);
    assert_int_equal(picture_count(picture, BLACK), ALL - 1);
}

PICTURE_TEST(an_outline_lies_on_the_side_that_is_asked_for) {
    DioShapeOptions options = dio_shape_options();
    options.outline_color = dio_color_from_hex(RED);
    DioNode rect = dio_shape_create_rect(app, (DioRect){10, 10, 30, 20}, NULL, NULL);
    const int cases[][3] = {{DIO_OUTLINE_INSIDE, 1, 0},
                            {DIO_OUTLINE_INSIDE, 4, 0},
                            {DIO_OUTLINE_CENTER, 4, 2},
                            {DIO_OUTLINE_OUTSIDE, 4, 4}};
    for (int i = 0; i < 4; i++) {
        int out = cases[i][2], in = cases[i][1] - out;
        options.outline_side = cases[i][0];
        options.outline_width = (float)cases[i][1];
        assert_true(dio_shape_set_options(app, rect, &options, NULL));
        assert_near(dio_node_rect(app, rect).width, 30 + 2 * out, 0);
        picture_draw(picture);
        int inner = (30 - 2 * in) * (20 - 2 * in), outer = (30 + 2 * out) * (20 + 2 * out);
        assert_area(picture, 10 + in, 10 + in, 30 - 2 * in, 20 - 2 * in, WHITE);
        assert_int_equal(picture_count(picture, RED), outer - inner);
        assert_int_equal(picture_count(picture, BLACK), ALL - outer);
    }
}

PICTURE_TEST(shapes_have_their_areas) {
    DioRect box = {5.3f, 8.6f, 50, 31};
    DioShapeOptions options = dio_shape_options();
    assert_near(area_of(picture, dio_shape_create_rect(app, box, NULL, NULL)), 1550, 1);
    assert_near(area_of(picture, dio_shape_create_ellipse(app, box, NULL, NULL)), M_PI / 4 * 1550,
                5);
    options.corner_radius = 10;
    assert_near(area_of(picture, dio_shape_create_rect(app, box, &options, NULL)),
                1550 - (4 - M_PI) * 100, 3);
    options.corner_radius = 1000;
    assert_near(area_of(picture, dio_shape_create_rect(app, box, &options, NULL)),
                19 * 31 + M_PI * 15.5 * 15.5, 4);
    DioRect hair = {5, 8.2f, 50, 0.3f};
    assert_near(area_of(picture, dio_shape_create_rect(app, hair, NULL, NULL)), 15, 1);
    assert_near(area_of(picture, dio_shape_create_rect(app, (DioRect){5, 5, 0, 9}, NULL, NULL)), 0,
                0);

    DioVec2 dart[] = {{5, 5}, {55, 30}, {5, 55}, {25, 30}, {25, 30}, {5, 5}};
    assert_near(area_of(picture, dio_shape_create_polygon(app, dart, 6, NULL, NULL)), 750, 3);
    assert_pixel(picture, 15, 30, BLACK);
    for (int i = 0; i < 6; i++) dart[i].x = 60 - dart[i].x;
    assert_near(area_of(picture, dio_shape_create_polygon(app, dart, 6, NULL, NULL)), 750, 3);
}

PICTURE_TEST(a_circle_is_round_and_fades_over_one_pixel_at_any_scale) {
    DioNode circle = dio_shape_create_ellipse(app, (DioRect){-1, -1, 2, 2}, NULL, NULL);
    dio_node_set_position_2d(app, circle, (DioVec2){32, 32});
    picture_draw(picture);
    dio_node_set_scale_2d(app, circle, (DioVec2){28, 28});
    picture_draw(picture);
    for (int y = 0; y < PICTURE_PIXELS; y++) {
        for (int x = 0; x < PICTURE_PIXELS; x++) {
            double cover = fmin(fmax(28.5 - hypot(x - 31.5, y - 31.5), 0), 1);
            assert_near(picture_pixel(picture, x, y)[0] / 255.0, cover, 0.07);
        }
    }
    DioShapeOptions options = outline_only(0.1f, DIO_OUTLINE_INSIDE);
    options.color = dio_color_from_hex(RED);
    options.outline_color.a = 1;
    options.antialias = false;
    assert_true(dio_shape_set_options(app, circle, &options, NULL));
    picture_draw(picture);
    int red = picture_count(picture, RED), white = picture_count(picture, WHITE);
    assert_int_equal(red + white + picture_count(picture, BLACK), ALL);
    assert_near(red, M_PI * 25.2 * 25.2, 20);
}

PICTURE_TEST(a_fill_does_not_show_past_its_outline) {
    DioShapeOptions options = dio_shape_options();
    options.outline_width = 1;
    dio_shape_create_ellipse(app, (DioRect){4, 4, 56, 56}, &options, NULL);
    picture_draw(picture);
    assert_near(ink(picture, 0), M_PI * 27 * 27, 7);
}

PICTURE_TEST(a_translucent_outline_is_painted_once) {
    DioShapeOptions options = outline_only(6, DIO_OUTLINE_INSIDE);
    DioRect box = {8, 8, 48, 48};
    assert_near(2 * area_of(picture, dio_shape_create_ellipse(app, box, &options, NULL)),
                M_PI * (24 * 24 - 18 * 18), 6);
    assert_near(brightest(picture), 128, 1);

    // The sides are 30, 40 and 50, so the largest circle inside has a radius of 10.
    const DioVec2 triangle[] = {{12, 12}, {52, 12}, {12, 42}};
    assert_near(2 * area_of(picture, dio_shape_create_polygon(app, triangle, 3, &options, NULL)),
                600 * (1 - 0.4 * 0.4), 5);
    assert_near(brightest(picture), 128, 1);
    options.outline_width = 500;
    assert_near(2 * area_of(picture, dio_shape_create_polygon(app, triangle, 3, &options, NULL)),
                600, 5);
    options = outline_only(5, DIO_OUTLINE_OUTSIDE);
    options.join = DIO_JOIN_ROUND;
    assert_near(2 * area_of(picture, dio_shape_create_polygon(app, triangle, 3, &options, NULL)),
                120 * 5 + M_PI * 25, 5);
    assert_near(brightest(picture), 128, 1);
}

PICTURE_TEST(joins_and_caps_add_their_areas) {
    const DioVec2 bend[] = {{10, 15}, {45, 15}, {45, 50}};
    const double joins[] = {25, M_PI * 25 / 4, 12.5}, caps[] = {0, M_PI * 25, 100};
    DioShapeOptions options = dio_shape_options();
    options.color = half_white;
    options.thickness = 10;
    for (int i = 0; i < 9; i++) {
        options.join = i / 3;
        options.cap = i % 3;
        double area = area_of(picture, dio_shape_create_line(app, bend, 3, &options, NULL));
        assert_near(area * 255 / 128, 700 - 25 + joins[i / 3] + caps[i % 3], 2.5);
        assert_near(brightest(picture), 128, 1);
        area = area_of(picture, dio_shape_create_line(app, bend, 1, &options, NULL));
        assert_near(area * 255 / 128, caps[i % 3], 2.5);
    }
}

PICTURE_TEST(a_line_that_ends_where_it_starts_is_joined_there_and_may_have_an_outline) {
    const DioVec2 square[] = {{10, 10}, {40, 10}, {40, 40}, {10, 40}, {10, 10}};
    DioShapeOptions options = dio_shape_options();
    options.thickness = 4;
    options.outline_width = 2;
    options.outline_color = dio_color_from_hex(RED);
    DioNode line = dio_shape_create_line(app, square, 5, &options, NULL);
    picture_draw(picture);
    assert_int_equal(picture_count(picture, WHITE), 120 * 4);
    assert_int_equal(picture_count(picture, RED), 120 * 4);
    assert_true(dio_shape_set_points(app, line, square, 2, NULL));
    picture_draw(picture);
    assert_area(picture, 10, 8, 30, 4, WHITE);
    assert_int_equal(picture_count(picture, RED), 34 * 8 - 30 * 4);
}

PICTURE_TEST(a_thin_line_grows_fainter_and_a_sharp_corner_is_bevelled) {
    DioShapeOptions options = dio_shape_options();
    options.thickness = 0.25f;
    const DioVec2 slant[] = {{5, 5}, {53, 41}}, hairpin[] = {{5, 28}, {40, 30}, {5, 32}};
    assert_near(area_of(picture, dio_shape_create_line(app, slant, 2, &options, NULL)), 15, 0.5);
    options.thickness = 6;
    area_of(picture, dio_shape_create_line(app, hairpin, 3, &options, NULL));
    assert_pixel(picture, 38, 30, WHITE);
    assert_area(picture, 42, 0, 22, 64, BLACK);
}

PICTURE_TEST(an_outline_crosses_a_bevel_at_its_full_width) {
    DioShapeOptions options = dio_shape_options();
    options.thickness = 10;
    options.outline_width = 3;
    options.outline_color = dio_color_from_hex(RED);
    options.join = DIO_JOIN_BEVEL;
    // The bevel is half the thickness times the sine of half the corner's angle from the point.
    static const float spreads[] = {0, 1, 30};
    for (size_t i = 0; i < COUNT_OF(spreads); i++) {
        float spread = spreads[i], tip = 45 - 5 * spread / hypotf(spread, 40);
        const DioVec2 points[] = {{tip - 40, 32 - spread}, {tip, 32}, {tip - 40, 32 + spread}};
        area_of(picture, dio_shape_create_line(app, points, 3, &options, NULL));
        assert_area(picture, 42, 29, 2, 6, WHITE);
        assert_area(picture, 45, 29, 3, 6, RED);
        assert_area(picture, 48, 0, 16, 64, BLACK);
    }
}

static double distance_to(const DioVec2 *points, int count, double x, double y) {
    double least = INFINITY;
    for (int i = 1; i < count; i++) {
        double px = x - points[i - 1].x, dx = points[i].x - points[i - 1].x;
        double py = y - points[i - 1].y, dy = points[i].y - points[i - 1].y;
        double t = fmin(fmax((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
        least = fmin(least, hypot(px - t * dx, py - t * dy));
    }
    return least;
}

// A GPU's rounding may miss or repeat the odd pixel where translucent patches were cut. Opaque
// ones overlap by a hair instead, which can show only in the fading edge.
PICTURE_TEST(a_thick_line_that_wanders_over_itself_covers_what_is_near_it_once) {
    DioShapeOptions options = dio_shape_options();
    options.thickness = 9;
    options.join = DIO_JOIN_ROUND;
    options.cap = DIO_CAP_ROUND;
    DioRandom random = dio_random_seed(5, 0);
    for (int round = 0; round < 20; round++) {
        DioVec2 points[40] = {{32, 32}};
        float stride = 2 + (float)round;
        for (int i = 1; i < 40; i++) {
            points[i] = (DioVec2){points[i - 1].x + dio_random_float(&random, -stride, stride),
                                  points[i - 1].y + dio_random_float(&random, -stride, stride)};
        }
        options.color.a = round % 2 ? 0.5f : 1;
        area_of(picture, dio_shape_create_line(app, points, 40, &options, NULL));
        int wrong = 0;
        for (int i = 0; i < ALL; i++) {
            int x = i % PICTURE_PIXELS, y = i / PICTURE_PIXELS;
            double cover = fmin(fmax(5 - distance_to(points, 40, x + 0.5, y + 0.5), 0), 1);
            wrong += fabs(picture_pixel(picture, x, y)[0] / 255.0 - cover * options.color.a) >
                     (round % 2 ? 0.05 : 0.26);
        }
        assert_in_range(wrong, 0, round % 2 ? 2 : 0);
    }
}

PICTURE_TEST(misuse_is_an_error_and_changes_nothing) {
    DioError error;
    const DioVec2 bow[] = {{0, 0}, {9, 0}, {0, 9}, {9, 9}}, wild[] = {{0, 0}, {NAN, 0}, {1, 1}};
    DioNode polygon = dio_shape_create_polygon(app, bow, 3, NULL, NULL);
    assert_false(dio_shape_set_points(app, polygon, bow, 4, &error));
    assert_contains(error.message, "dio_shape_set_points: the edges that start at points 1 and 3");
    assert_false(dio_shape_set_points(app, polygon, wild, 3, &error));
    assert_contains(error.message, "point 1");
    assert_false(dio_shape_set_points(app, polygon, NULL, 3, &error));
    assert_false(dio_shape_set_points(app, polygon, bow, -1, &error));
    assert_false(dio_shape_set_points(app, polygon, bow, INT32_MAX, &error));
    assert_false(dio_shape_set_rect(app, polygon, (DioRect){0, 0, 1, 1}, &error));
    assert_contains(error.message, "a rectangle or an ellipse");
    assert_int_equal(dio_shape_create_rect(app, (DioRect){0, 0, -1, 1}, NULL, &error).id, 0);
    assert_int_equal(dio_shape_create_ellipse(app, (DioRect){0, 0, INFINITY, 1}, NULL, &error).id,
                     0);
    assert_int_equal(dio_shape_create_line(NULL, bow, 2, NULL, &error).id, 0);
    DioShapeOptions options = dio_shape_options();
    assert_false(
        dio_shape_get_options(app, dio_text_create(app, "", NULL, NULL), &options, &error));
    options.thickness = -1;
    assert_false(dio_shape_set_options(app, polygon, &options, &error));
    assert_true(dio_shape_get_options(app, polygon, &options, NULL) && options.thickness == 1);
    assert_near(area_of(picture, polygon), 40.5, 1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(an_upright_rectangle_on_whole_pixels_is_exact),
        picture_test(an_outline_lies_on_the_side_that_is_asked_for),
        picture_test(shapes_have_their_areas),
        picture_test(a_circle_is_round_and_fades_over_one_pixel_at_any_scale),
        picture_test(a_fill_does_not_show_past_its_outline),
        picture_test(a_translucent_outline_is_painted_once),
        picture_test(joins_and_caps_add_their_areas),
        picture_test(a_line_that_ends_where_it_starts_is_joined_there_and_may_have_an_outline),
        picture_test(a_thin_line_grows_fainter_and_a_sharp_corner_is_bevelled),
        picture_test(an_outline_crosses_a_bevel_at_its_full_width),
        picture_test(a_thick_line_that_wanders_over_itself_covers_what_is_near_it_once),
        picture_test(misuse_is_an_error_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
