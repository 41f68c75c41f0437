// Transitions and the loading screen, as pixels. The picture is white, and twice as wide as high.
#include "game/cameras.h"
#include "support/world.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 128, HEIGHT = 64 };

typedef struct Display {
    DioApp *app;
    uint8_t pixels[HEIGHT][WIDTH][4];
} Display;

#define SCREEN_TEST(name)                                                                          \
    static void name##_body(Display *screen);                                                      \
    static void name(void **state) { name##_body(*state); }                                        \
    static void name##_body(Display *screen)
#define screen_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static int set_up(void **state) {
    Display *screen = *state = calloc(1, sizeof *screen);
    assert_non_null(screen);
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = WIDTH;
    options.height = HEIGHT;
    options.background = (DioColor){1, 1, 1, 1};
    screen->app = dio_app_create("test", &options, NULL);
    assert_true(dio_stage_change(screen->app, DIO_STAGE_DEFAULT, NULL, NULL, NULL));
    dio_app_step(screen->app, 0);
    return 0;
}

static int tear_down(void **state) {
    dio_app_destroy(((Display *)*state)->app);
    free(*state);
    return 0;
}

// The draw calls that the picture took.
static int64_t advance(Display *screen, float seconds) {
    dio_app_step(screen->app, seconds);
    assert_true(
        dio_app_read_pixels(screen->app, (uint8_t *)screen->pixels, sizeof screen->pixels, NULL));
    return dio_app_stats(screen->app)->draw_calls;
}

static void begin(Display *screen, DioTransitionOptions transition) {
    transition.duration = 1;
    DioStageChangeOptions change = dio_stage_change_options();
    change.transition = &transition;
    assert_true(dio_stage_change(screen->app, DIO_STAGE_DEFAULT, NULL, &change, NULL));
}

static void assert_all(const Display *screen, double r, double g, double b, double a) {
    const double want[] = {r, g, b, a};
    const uint8_t *bytes = (const uint8_t *)screen->pixels;
    for (size_t i = 0; i < sizeof screen->pixels; i++)
        assert_near(bytes[i], 255 * want[i % 4], 1.5);
}

SCREEN_TEST(a_fade_mixes_srgb_values_evenly_and_costs_a_draw_only_while_it_shows) {
    int64_t plain = advance(screen, 0);
    assert_int_equal(plain, 0); // with no 3D camera, an empty picture is only cleared
    DioTransitionOptions fade = dio_transition_options();
    fade.color = (DioColor){0, 0.2f, 0.6f, 1};
    begin(screen, fade);
    for (int i = 1; i <= 8; i++) {
        double coverage = 1 - fabs(i - 4.0) / 4;
        assert_int_equal(advance(screen, 0.25f), plain + (i < 8));
        assert_all(screen, 1 - coverage, 1 - 0.8 * coverage, 1 - 0.4 * coverage, 1);
    }
}

SCREEN_TEST(a_fade_over_transparency_keeps_its_colour) {
    dio_app_set_background(screen->app, (DioColor){0, 0, 0, 0});
    DioTransitionOptions fade = dio_transition_options();
    fade.color = (DioColor){1, 0.5f, 0, 0.8f};
    begin(screen, fade);
    advance(screen, 0.75f);
    assert_all(screen, 1, 0.5, 0, 0.6);
}

typedef bool (*InHole)(double x, double y);

// Each pixel against the share of it that is in the hole, found by sampling.
static void assert_hole(const Display *screen, InHole in_hole) {
    enum { SIDE = 8 };
    int partial = 0;
    double area = 0, shown = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double share = 0, got = screen->pixels[y][x][0] / 255.0;
            for (int down = 0; down < SIDE; down++) {
                for (int across = 0; across < SIDE; across++) {
                    share += in_hole(x + (across + 0.5) / SIDE, y + (down + 0.5) / SIDE);
                }
            }
            share /= SIDE * SIDE;
            if (fabs(got - share) > 0.3) fail_msg("(%d, %d) shows %g, not %g", x, y, got, share);
            partial += got > 0.1 && got < 0.9;
            area += share;
            shown += got;
        }
    }
    assert_near(shown, area, area / 100);
    assert_true(partial > 20);
}

static DioTransitionOptions mask_at(float x, float y) {
    DioTransitionOptions mask = dio_transition_options();
    mask.type = DIO_TRANSITION_MASK;
    mask.center_x = x;
    mask.center_y = y;
    return mask;
}

static bool in_circle(double x, double y) { return hypot(x - 64, y - 32) < 0.25 * hypot(64, 32); }

SCREEN_TEST(a_round_hole_is_round_in_a_wide_picture_and_closes_completely) {
    DioTransitionOptions mask = mask_at(0.5f, 0.5f);
    mask.radius_x = mask.radius_y = 1e-20f;
    begin(screen, mask);
    advance(screen, 1.0f / 8192);
    assert_true(screen->pixels[0][0][0] > 250);
    advance(screen, 0.75f - 1.0f / 8192);
    assert_hole(screen, in_circle);
    advance(screen, 0.25f);
    assert_all(screen, 0, 0, 0, 1);
    advance(screen, 0.25f);
    assert_hole(screen, in_circle);
}

// The farthest corner is 96 to the right and 48 down.
static bool in_tall_ellipse(double x, double y) {
    return hypot(x - 32, (y - 16) / 2) < 0.125 * hypot(96, 48 / 2.0);
}

SCREEN_TEST(an_ellipse_can_be_off_centre) {
    DioTransitionOptions mask = mask_at(0.25f, 0.25f);
    mask.radius_x = 3;
    mask.radius_y = 6;
    begin(screen, mask);
    advance(screen, 0.875f);
    assert_hole(screen, in_tall_ellipse);
}

// The corner at (96, 48) is on the diamond's edge when that reaches 144.
static bool in_diamond(double x, double y) { return fabs(x - 32) + fabs(y - 16) < 144 / 4.0; }

SCREEN_TEST(a_polygon_starts_where_a_corner_of_the_picture_touches_it) {
    DioTransitionOptions mask = mask_at(0.25f, 0.25f);
    mask.points = (DioVec2[]){{5, 0}, {0, 5}, {-5, 0}, {0, -5}};
    mask.point_count = 4;
    begin(screen, mask);
    advance(screen, 0.75f);
    assert_hole(screen, in_diamond);
}

// A hook, parts of which cannot be seen from its centre. The picture first touches the edge at
// x = 1, so at the start a unit is 64 pixels.
static const DioVec2 hook[] = {{-2, -1},    {4, -1},     {4, 3}, {3, 3}, {3, 0}, {2, 0},
                               {2, -0.75f}, {1, -0.75f}, {1, 2}, {1, 2}, {-2, 2}};

static bool in_hook(double x, double y) {
    x = (x - 64) / (64 * 0.15);
    y = (y - 32) / (64 * 0.15);
    double bottom = x < 1 ? 2 : x < 2 ? -0.75 : x < 3 ? 0 : 3;
    return x > -2 && x < 4 && y > -1 && y < bottom;
}

SCREEN_TEST(a_concave_polygon_keeps_its_shape_whichever_way_it_winds) {
    enum { COUNT = sizeof hook / sizeof *hook };
    DioVec2 reversed[COUNT];
    for (int i = 0; i < COUNT; i++) reversed[i] = hook[COUNT - 1 - i];
    for (int way = 0; way < 2; way++) {
        DioTransitionOptions mask = mask_at(0.5f, 0.5f);
        mask.points = way ? reversed : hook;
        mask.point_count = COUNT;
        begin(screen, mask);
        advance(screen, 1.0f / 8192);
        for (int y = 0; y < HEIGHT; y++) assert_true(screen->pixels[y][WIDTH - 1][0] > 250);
        advance(screen, 0.85f - 1.0f / 8192);
        assert_hole(screen, in_hook);
        advance(screen, 1);
        assert_all(screen, 0, 0, 0, 1);
        advance(screen, 1);
    }
}

static bool in_corner_diamond(double x, double y) { return x + y < (128 + 64) / 4.0; }

SCREEN_TEST(a_hole_can_close_on_a_corner_with_the_most_points) {
    DioVec2 points[DIO_MAX_MASK_POINTS];
    for (int i = 0; i < DIO_MAX_MASK_POINTS; i++) {
        double angle = 2 * M_PI * i / DIO_MAX_MASK_POINTS;
        double reach = fabs(cos(angle)) + fabs(sin(angle));
        points[i] = (DioVec2){(float)(cos(angle) / reach), (float)(sin(angle) / reach)};
    }
    DioTransitionOptions mask = mask_at(0, 0);
    mask.points = points;
    mask.point_count = DIO_MAX_MASK_POINTS;
    begin(screen, mask);
    advance(screen, 0.75f);
    assert_hole(screen, in_corner_diamond);
}

SCREEN_TEST(the_loading_screen_is_opaque_and_under_a_transition) {
    dio_app_set_background(screen->app, (DioColor){1, 1, 1, 0.5f});
    assert_true(dio_stage_change(screen->app, DIO_STAGE_LOADING, NULL, NULL, NULL));
    assert_int_equal(advance(screen, 0), 1);
    for (int x = 0; x < WIDTH; x++) {
        for (int y = 0; y < HEIGHT; y++) assert_int_equal(screen->pixels[y][x][3], 255);
        assert_true(screen->pixels[4][x][0] < 50);
    }
    int bar = screen->pixels[HEIGHT / 2][WIDTH / 2][1];
    assert_true(bar > 60);
    begin(screen, dio_transition_options());
    assert_int_equal(advance(screen, 0.5f), 1);
    int dimmed = screen->pixels[HEIGHT / 2][WIDTH / 2][1];
    assert_near(dimmed, bar / 2.0, 1.5);
}

// The public way to a given progress is a race with the loader.
static int count_filled(Display *screen, float progress) {
    DioApp *app = screen->app;
    assert_true(cameras_list_shots(app, SHOT_NOW));
    PictureRequest request = {&app->options,
                              app_screen(app),
                              &app->shots,
                              true,
                              {.shows_loading = true, .progress = progress},
                              0};
    DioError error;
    assert_true(renderer_draw(app->renderer, &app->scene, &request, &app->stats, &error));
    assert_true(renderer_read_pixels(app->renderer, (uint8_t *)screen->pixels, &error));
    int filled = 0;
    for (int x = 0; x < WIDTH; x++) filled += screen->pixels[HEIGHT / 2][x][0] > 128;
    return filled;
}

SCREEN_TEST(the_bar_fills_evenly_from_the_left) {
    assert_int_equal(count_filled(screen, 0), 0);
    int full = count_filled(screen, 1);
    assert_true(full > WIDTH / 4);
    assert_near(count_filled(screen, 0.75f), 0.75 * full, 2);
    assert_near(count_filled(screen, 0.25f), 0.25 * full, 3);
    assert_true(screen->pixels[HEIGHT / 2][(WIDTH - full) / 2 + 2][0] > 128);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        screen_test(a_fade_mixes_srgb_values_evenly_and_costs_a_draw_only_while_it_shows),
        screen_test(a_fade_over_transparency_keeps_its_colour),
        screen_test(a_round_hole_is_round_in_a_wide_picture_and_closes_completely),
        screen_test(an_ellipse_can_be_off_centre),
        screen_test(a_polygon_starts_where_a_corner_of_the_picture_touches_it),
        screen_test(a_concave_polygon_keeps_its_shape_whichever_way_it_winds),
        screen_test(a_hole_can_close_on_a_corner_with_the_most_points),
        screen_test(the_loading_screen_is_opaque_and_under_a_transition),
        screen_test(the_bar_fills_evenly_from_the_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
