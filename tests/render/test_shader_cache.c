// Warming shaders up and keeping them on disk, judged by counts of compiles.
#include "core/checksum.h"
#include "core/file.h"
#include "game/cameras.h"
#include "gpu/device.h"
#include "support/rigs.h"
#include "support/scratch.h"
#include "support/world.h"

#include <fcntl.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The last pass's, the overlay's, and one for each of the stage's three models.
enum { PROGRAMS = 5 };

static Scratch scratch;

static const Gpu *gpu_of(const World *world) { return renderer_gpu(world->app->renderer); }

static int set_up(void **state) {
    setenv("XDG_CACHE_HOME", scratch_path(&scratch, "cache"), 1);
    return world_set_up(state);
}

static int tear_down(void **state) {
    world_tear_down(state);
    scratch_remove(&scratch);
    return 0;
}
#define cache_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void spawn_models(DioApp *app, void *argument, void *user) {
    (void)argument;
    world_spawn(user, square_file(1, MATTE));
    world_spawn(user, arm_file(false));
    dio_node_set_visible(app, world_spawn(user, square_file(3, "'alphaMode':'BLEND'")), false);
    world_add_light(user, DIO_LIGHT_DIRECTIONAL, 0.5f, (DioVec3){0, 0, 5});
    ((World *)user)->log[0] = '\0'; // the importer's notes
}

static void enter_stage(World *world) {
    DioStage stage = {.enter = spawn_models, .user = world};
    world->app->longest_warm_up = INFINITY; // however slow the machine is
    assert_true(dio_stage_set(world->app, DIO_STAGE_PLAY, &stage, NULL));
    assert_true(dio_stage_change(world->app, DIO_STAGE_PLAY, NULL, NULL, NULL));
    dio_app_step(world->app, 0);
}

// An offscreen picture fails on any OpenGL error.
static void assert_picture(World *world) {
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0.97 * 0.5);
    assert_grey(world_pixel(world, 2, 0), 1);
    assert_grey(world_pixel(world, -2, 2), 0);
    assert_string_equal(world->log, "");
}

static void run_game(World *world, int compiled) {
    world_reopen(world, 1, 1);
    enter_stage(world);
    assert_picture(world);
    assert_int_equal(gpu_of(world)->programs_compiled, compiled);
    assert_int_equal(gpu_of(world)->programs_loaded, PROGRAMS - compiled);
}

static void fill_cache(World *world) {
    if (gpu_of(world)->program_cache.format_count == 0) skip();
    enter_stage(world);
    assert_int_equal(gpu_of(world)->programs_compiled, PROGRAMS);
}

WORLD_TEST(a_stage_is_compiled_and_rehearsed_before_its_first_picture_hidden_models_too) {
    DioStats before = *world_draw(world);
    int64_t draws = gpu_of(world)->draw_calls;
    enter_stage(world);
    assert_int_equal(gpu_of(world)->programs_compiled, PROGRAMS);
    // Three parts, the two opaque ones fading, the last pass and the overlay.
    assert_int_equal(gpu_of(world)->draw_calls - draws, 7);
    assert_memory_equal(dio_app_stats(app), &before, sizeof before);
    draws = gpu_of(world)->draw_calls;
    app_warm_up(app);
    assert_int_equal(gpu_of(world)->draw_calls, draws);
    assert_picture(world);
    assert_int_equal(dio_app_stats(app)->draw_calls, 3);
    assert_int_equal(gpu_of(world)->programs_compiled, PROGRAMS);
}

static void add_billboard(DioApp *app) {
    DioSpriteOptions options = dio_sprite_options();
    options.billboard = DIO_BILLBOARD_CAMERA;
    DioAsset image = dio_image_create(dio_app_assets(app), 1, 1, (uint8_t[]){9, 9, 9, 255}, NULL);
    assert_int_not_equal(dio_sprite_spawn(app, image, &options, NULL).id, 0);
}

static void assert_warm_up_is_enough(World *world) {
    world->app->longest_warm_up = INFINITY;
    app_warm_up(world->app);
    int64_t compiled = gpu_of(world)->programs_compiled;
    world_draw(world);
    assert_int_equal(gpu_of(world)->programs_compiled, compiled);
}

WORLD_TEST(billboards_every_camera_and_only_a_shining_sun_are_warmed_up) {
    add_billboard(app);
    assert_warm_up_is_enough(world);
    assert_int_equal(dio_app_stats(app)->billboards, 1);

    world_spawn(world, square_file(1, MATTE));
    DioLightOptions casts = dio_light_options();
    casts.cast_shadows = true;
    dio_node_set_visible(app, dio_light_create(app, DIO_LIGHT_DIRECTIONAL, &casts, NULL), false);
    DioCameraOptions lens = dio_camera_options();
    lens.viewport_width = 0.5f;
    DioNode second = dio_camera_create(app, &lens, NULL);
    dio_node_set_position(app, second, (DioVec3){0, 0, 5});
    dio_camera_set_fog(app, second, NULL, NULL);
    dio_camera_set_sky(app, second, NULL, NULL);
    dio_camera_set_bloom(app, second, NULL, NULL);
    assert_warm_up_is_enough(world);
}

static bool count_down(void *left) { return (*(int *)left)-- <= 0; }

WORLD_TEST(what_there_is_no_time_to_warm_up_is_compiled_when_it_is_drawn) {
    spawn_models(app, NULL, world);
    assert_true(cameras_list_shots(app, SHOT_NOW));
    PictureRequest request = {&app->options, app_screen(app), &app->shots, .offscreen = true};
    renderer_warm_up(app->renderer, &app->scene, &request, count_down, &(int){0});
    assert_int_equal(gpu_of(world)->programs_compiled, 1);
    renderer_warm_up(app->renderer, &app->scene, &request, count_down, &(int){3});
    assert_int_equal(gpu_of(world)->programs_compiled, 2);
    assert_picture(world);
}

WORLD_TEST(a_second_run_compiles_nothing_and_draws_the_same) {
    fill_cache(world);
    assert_picture(world);
    static uint8_t first[sizeof world->pixels];
    memcpy(first, world->pixels, sizeof first);
    run_game(world, 0);
    assert_memory_equal(world->pixels, first, sizeof first);
}

// A file is a checksum, a key, a format and a size, and then the driver's bytes.
enum { KEY_AT = 8, FORMAT_AT = 16, BINARY_AT = 24 };

typedef struct Damage {
    size_t flipped_byte, cut_to;
    bool mends_checksum;
} Damage;

static void damage_file(const char *path, Damage damage) {
    Bytes file;
    DioError error;
    assert_true(file_read(path, &scratch.arena, &file, &error));
    uint8_t *bytes = (uint8_t *)file.data;
    bytes[damage.flipped_byte] ^= 0x10;
    uint64_t sum = checksum_add(CHECKSUM_START, bytes + KEY_AT, file.size - KEY_AT);
    if (damage.mends_checksum) memcpy(bytes, &sum, sizeof sum);
    file.size = damage.cut_to ? damage.cut_to : file.size;
    assert_true(file_write_as(FILE_DISPOSABLE, path, file, &error));
}

WORLD_TEST(damaged_and_stale_programs_are_compiled_again_and_replaced) {
    fill_cache(world);
    const Damage damages[PROGRAMS] = {{.flipped_byte = 200},
                                      {.cut_to = 10},
                                      {.flipped_byte = KEY_AT, .mends_checksum = true},
                                      {.flipped_byte = FORMAT_AT, .mends_checksum = true},
                                      // Mesa's own mark of the build that made it.
                                      {.flipped_byte = BINARY_AT + 8, .mends_checksum = true}};
    glob_t files;
    assert_int_equal(glob(scratch_path(&scratch, "cache/diorama/shaders/*"), 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, PROGRAMS);
    for (int i = 0; i < PROGRAMS; i++) damage_file(files.gl_pathv[i], damages[i]);
    globfree(&files);
    run_game(world, PROGRAMS);
    run_game(world, 0);
}

WORLD_TEST(a_cache_that_cannot_be_written_does_no_harm) {
    setenv("XDG_CACHE_HOME", scratch_write_text(&scratch, "a file", ""), 1);
    run_game(world, PROGRAMS);
    run_game(world, PROGRAMS);
}

WORLD_TEST(the_cache_is_neither_read_nor_written_when_it_is_off) {
    DioAppOptions options = app->options;
    options.shader_cache = false;
    const char *homes[] = {scratch_path(&scratch, "cache"), scratch_path(&scratch, "unused")};
    for (int i = 0; i < 2; i++) {
        setenv("XDG_CACHE_HOME", homes[i], 1);
        DioApp *uncached = dio_app_create("test", &options, NULL);
        assert_non_null(uncached);
        assert_int_equal(renderer_gpu(uncached->renderer)->programs_compiled, 1);
        dio_app_destroy(uncached);
    }
    assert_int_not_equal(access(homes[1], F_OK), 0);
}

static const char *add_old_file(const char *name, time_t used) {
    const char *path = scratch_write_text(&scratch, name, "");
    assert_int_equal(truncate(path, PROGRAM_CACHE_MOST_BYTES / 2), 0);
    assert_int_equal(utimensat(AT_FDCWD, path, (struct timespec[]){{used, 0}, {used, 0}}, 0), 0);
    return path;
}

WORLD_TEST(a_full_cache_drops_what_has_been_unused_longest) {
    const char *newer = add_old_file("cache/diorama/shaders/a", 2000);
    const char *older = add_old_file("cache/diorama/shaders/b", 1000);
    fill_cache(world);
    assert_int_equal(access(newer, F_OK), 0);
    assert_int_not_equal(access(older, F_OK), 0);
    run_game(world, 0);
}

int main(void) {
    // Mesa offers binaries only while its own cache works, so that stays where it was.
    char folder[PATH_CAPACITY];
    DioError error;
    if (folder_of_user(USER_CACHE, "", folder, &error) && folder_create(folder, &error)) {
        setenv("MESA_SHADER_CACHE_DIR", folder, 0);
    }
    const struct CMUnitTest tests[] = {
        cache_test(a_stage_is_compiled_and_rehearsed_before_its_first_picture_hidden_models_too),
        cache_test(billboards_every_camera_and_only_a_shining_sun_are_warmed_up),
        cache_test(what_there_is_no_time_to_warm_up_is_compiled_when_it_is_drawn),
        cache_test(a_second_run_compiles_nothing_and_draws_the_same),
        cache_test(damaged_and_stale_programs_are_compiled_again_and_replaced),
        cache_test(a_cache_that_cannot_be_written_does_no_harm),
        cache_test(the_cache_is_neither_read_nor_written_when_it_is_off),
        cache_test(a_full_cache_drops_what_has_been_unused_longest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
