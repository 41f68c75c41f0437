// The statistics and their panel. Times are compared only with what they must contain.
#include "game/app.h"
#include "game/stats_panel.h"
#include "platform/clock.h"
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    WIDTH = 320,
    HEIGHT = 360,
    BYTES = WIDTH * HEIGHT * 4,
    PANEL_WIDTH = 216,
    PANEL_HEIGHT = 322
};

#define DAWDLE 0.004

static void dawdle(void) {
    for (double until = clock_seconds() + DAWDLE; clock_seconds() <= until;) clock_sleep(1);
}

static void dawdle_in_update(DioApp *app, DioNode node, float seconds, void *user) {
    (void)app, (void)node, (void)seconds, (void)user;
    dawdle();
}

static void dawdle_in_contact(DioApp *app, const DioContact2d *contact, void *user) {
    (void)app, (void)contact, (void)user;
    dawdle();
}

static double sum_of_phases(const DioStats *stats) {
    return stats->input_seconds + stats->update_seconds + stats->animation_seconds +
           stats->collision_seconds + stats->particle_seconds + stats->queued_seconds +
           stats->settle_seconds + stats->draw_seconds + stats->present_seconds;
}

PICTURE_TEST(a_callbacks_time_is_its_phases_and_the_games_own_is_only_the_frames) {
    DioNode nodes[] = {dio_node_create(app, NULL, NULL), dio_node_create(app, NULL, NULL)};
    for (int i = 0; i < 2; i++)
        dio_body_attach_box_2d(app, nodes[i], (DioRect){0, 0, 4, 4}, NULL, NULL);
    dio_body_on_contact_2d(app, nodes[0], dawdle_in_contact, NULL, NULL);
    dio_node_on_update(app, nodes[0], dawdle_in_update, NULL, NULL);
    for (int i = 0; i < 3; i++) {
        dio_app_step(app, 0.1f);
        dawdle();
    }
    const DioStats *stats = picture_draw(picture);
    assert_int_equal(stats->steps, 3);
    assert_true(stats->update_seconds >= 3 * DAWDLE && stats->collision_seconds >= DAWDLE);
    assert_true(stats->draw_seconds > 0 && stats->present_seconds == 0);
    assert_true(stats->frame_seconds >= sum_of_phases(stats) + 3 * DAWDLE);

    double before = clock_seconds();
    picture_draw(picture);
    picture_draw(picture);
    assert_true(stats->frame_seconds <= clock_seconds() - before);
    assert_int_equal(stats->steps, 0);
    assert_true(stats->collision_seconds == 0 && stats->queued_seconds == 0);
}

PICTURE_TEST(memory_rises_by_an_image_and_falls_when_it_goes) {
    enum { SIDE = 512, IMAGE = SIDE * SIDE * 4, PICTURE = PICTURE_PIXELS * PICTURE_PIXELS * 4 };
    picture_draw(picture);
    DioMemoryStats before = *dio_app_memory(app);
    assert_int_equal(before.gpu_bytes, PICTURE);
    DioAsset image = dio_image_create(dio_app_assets(app), SIDE, SIDE, NULL, NULL);
    DioNode sprite = dio_sprite_spawn(app, image, NULL, NULL);
    picture_draw(picture);
    const DioMemoryStats *now = dio_app_memory(app);
    assert_in_range(now->asset_bytes - before.asset_bytes, IMAGE, IMAGE + 65536);
    assert_int_equal(now->gpu_bytes, PICTURE + IMAGE);
    assert_in_range(now->process_bytes, now->asset_bytes, now->peak_process_bytes);
    dio_node_destroy(app, sprite);
    dio_asset_release(dio_app_assets(app), image);
    dio_app_step(app, 0);
    picture_draw(picture);
    assert_int_equal(dio_app_memory(app)->asset_bytes, before.asset_bytes);
    assert_int_equal(dio_app_memory(app)->gpu_bytes, PICTURE);
}

PICTURE_TEST(gpu_memory_has_a_meshs_arrays_and_every_sample_of_its_target) {
    DioAppOptions options = picture_options();
    options.samples = 4;
    app = picture_reopen(picture, &options);
    DioMeshArrays arrays = {3, (DioVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                            .normals = (DioVec3[]){{0, 0, 1}, {0, 0, 1}, {0, 0, 1}}};
    dio_mesh_spawn(app, &arrays, NULL, NULL);
    picture_draw(picture);
    // The picture, the resolved scene, and four samples of both colour and depth.
    int64_t targets = PICTURE_PIXELS * PICTURE_PIXELS * 4 * (1 + 1 + 4 + 4);
    assert_int_equal(dio_app_memory(app)->gpu_bytes,
                     targets + 6 * sizeof(DioVec3) + 3 * sizeof(uint16_t));
}

static void check_panel(Picture *picture) {
    DioApp *app = picture->app;
    static uint8_t plain[BYTES];
    DioStats without = *picture_draw(picture);
    DioMemoryStats memory = *dio_app_memory(app);
    uint32_t nodes = app->scene.details.count;
    memcpy(plain, picture->pixels, BYTES);

    dio_stats_set_visible(app, true);
    assert_true(dio_stats_is_visible(app));
    for (int frame = 0; frame < 2; frame++) {
        assert_memory_equal(picture_draw(picture), &without, offsetof(DioStats, frame_seconds));
        assert_memory_equal(dio_app_memory(app), &memory, offsetof(DioMemoryStats, process_bytes));
        int ink = 0;
        for (int at = 0; at < WIDTH * HEIGHT; at++) {
            int x = at % WIDTH, y = at / WIDTH;
            const uint8_t *pixel = picture_pixel(picture, x, y), *was = plain + (size_t)at * 4;
            if (x >= PANEL_WIDTH || y >= PANEL_HEIGHT) {
                assert_memory_equal(pixel, was, 4);
            } else if (x < 4 || y < 4) { // the margin is dark, whatever is beneath it
                assert_true(pixel[0] < 64 && pixel[1] < 64 && pixel[2] < 64);
            } else {
                ink += pixel[0] > 128 && pixel[2] > 128;
            }
        }
        assert_in_range(ink, 2000, PANEL_WIDTH * PANEL_HEIGHT / 4);
    }
    assert_int_equal(app->scene.details.count, nodes);

    dio_stats_set_visible(app, false);
    picture_draw(picture);
    assert_memory_equal(picture->pixels, plain, BYTES);
    assert_string_equal(picture->log, "");
}

static DioAppOptions large_options(void) {
    DioAppOptions options = picture_options();
    options.width = WIDTH;
    options.height = HEIGHT;
    options.background = (DioColor){1, 1, 1, 1};
    return options;
}

PICTURE_TEST(the_panel_changes_only_its_own_pixels_in_3d) {
    DioAppOptions options = large_options();
    app = picture_reopen(picture, &options);
    dio_mesh_spawn_box(app, (DioVec3){0}, (DioVec3){1, 1, 1}, (DioColor){1, 0, 0, 1}, NULL);
    check_panel(picture);
}

PICTURE_TEST(and_keeps_its_size_over_a_coarse_virtual_screen) {
    DioAppOptions options = large_options();
    options.screen_width = options.screen_height = 32;
    options.pixelated = true;
    app = picture_reopen(picture, &options);
    dio_shape_create_ellipse(app, (DioRect){2, 2, 28, 28}, NULL, NULL);
    check_panel(picture);
}

TEST(the_panel_shows_means_and_each_figure_on_a_line_of_its_own) {
    static uint8_t first[PANEL_HEIGHT][PANEL_WIDTH * 4];
    StatsPanel panel = {0};
    DioStats counts = {0};
    DioMemoryStats memory = {0};
    DioError error;
    stats_panel_add_frame(&panel, &(FrameTimes){0.25, {[PHASE_DRAW] = 0.125}});
    assert_true(stats_panel_paint(&panel, 1, &counts, &memory, &error));
    memcpy(first, panel.page.pixels, sizeof first);
    int64_t *figures[] = {&counts.draw_calls,   &counts.triangles,   &counts.quads,
                          &counts.particles,    &memory.asset_bytes, &memory.gpu_bytes,
                          &memory.process_bytes};
    int last_changed = 0;
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        stats_panel_add_frame(&panel, &(FrameTimes){0.25, {[PHASE_DRAW] = 0.25}});
        assert_false(stats_panel_is_due(&panel, 1));
        stats_panel_add_frame(&panel, &(FrameTimes){.whole = 0.25});
        assert_true(stats_panel_is_due(&panel, 1));
        *figures[i] = 1 << 20;
        assert_true(stats_panel_paint(&panel, 1, &counts, &memory, &error));
        *figures[i] = 0;
        int above = last_changed;
        for (int y = 0; y < PANEL_HEIGHT; y++) {
            if (memcmp(first[y], panel.page.pixels + y * sizeof *first, sizeof *first) == 0)
                continue;
            assert_true(y > above && y > PANEL_HEIGHT / 2);
            last_changed = y;
        }
        assert_true(last_changed > above);
    }
    stats_panel_release(&panel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(a_callbacks_time_is_its_phases_and_the_games_own_is_only_the_frames),
        picture_test(memory_rises_by_an_image_and_falls_when_it_goes),
        picture_test(gpu_memory_has_a_meshs_arrays_and_every_sample_of_its_target),
        picture_test(the_panel_changes_only_its_own_pixels_in_3d),
        picture_test(and_keeps_its_size_over_a_coarse_virtual_screen),
        cmocka_unit_test(the_panel_shows_means_and_each_figure_on_a_line_of_its_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
