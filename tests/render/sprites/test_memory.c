// The allocations of sprites, counted and made to fail.
#include "badge.h"

#include "support/allocations.h"

static void count_up(DioApp *app, DioNode node, void *user) {
    (void)app, (void)node;
    ++*(int *)user;
}

PICTURE_TEST(animating_and_firing_allocate_nothing_once_they_are_steady) {
    Scratch scratch = {0};
    const char *path = badge_write(&scratch);
    int laps = 0;
    DioSpriteOptions wide = corner_options();
    wide.width = 20;
    DioClipOptions counted = dio_clip_options();
    counted.on_done = count_up;
    counted.user = &laps;
    for (int i = 0; i < 100; i++) {
        DioNode sprite = dio_sprite_load(app, path, i % 2 ? &wide : NULL, NULL);
        dio_clip_play(app, sprite, "all", &counted, NULL);
    }
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 10) allocations = 0;
        DioNode bullet = dio_sprite_load(app, path, NULL, NULL);
        dio_app_step(app, 0.1f);
        assert_true(dio_app_draw(app, NULL));
        dio_node_destroy(app, bullet);
    }
    assert_int_equal(allocations, 0);
    assert_int_equal(laps, 600);
    scratch_remove(&scratch);
}

static bool use_sprites(DioApp *app, const char *path, DioError *error) {
    DioSpriteOptions wide = corner_options();
    wide.width = 20;
    wide.border_left = 1;
    DioNode panel = dio_sprite_load(app, path, &wide, error);
    DioNode sprite = panel.id ? dio_sprite_load(app, path, NULL, error) : panel;
    if (!sprite.id || !dio_clip_play(app, panel, "all", NULL, error)) return false;
    DioAsset image = dio_image_create(dio_app_assets(app), 4, 4, NULL, error);
    return image.id && dio_sprite_add_clip(app, sprite, "a", (int32_t[]){0}, 1, 1, error) &&
           dio_sprite_set_image(app, sprite, image, &wide, error) && dio_app_draw(app, error);
}

PICTURE_TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    Scratch scratch = {0};
    const char *path = badge_write(&scratch);
    DioAppOptions options = picture_options();
    options.shader_cache = false; // it rightly carries on without memory
    long failures = 0;
    for (bool done = false; !done; failures++) {
        DioApp *fresh = dio_app_create("", &options, NULL);
        DioError error = {0};
        allocations = 0;
        doomed_allocation = failures + 1;
        done = use_sprites(fresh, path, &error);
        assert_int_equal(done, allocations < doomed_allocation);
        doomed_allocation = 0;
        assert_int_equal(error.code, done ? DIO_OK : DIO_ERROR_MEMORY);
        dio_app_destroy(fresh);
    }
    assert_true(failures > 15);
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(animating_and_firing_allocate_nothing_once_they_are_steady),
        picture_test(each_allocation_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
