// Which frame a sprite shows, how long its asset lives, and what it refuses.
#include "badge.h"

#include "game/app.h"
#include "scene/sprite.h"

#include <stdio.h>

// Takes a step after each digit but the last.
static void check_frames(DioApp *app, DioNode sprite, float step, const char *digits) {
    char shown[64] = "";
    for (size_t i = 0; digits[i]; i++) {
        if (i > 0) dio_app_step(app, step);
        shown[i] = (char)('0' + dio_sprite_frame_index(app, sprite));
    }
    assert_string_equal(shown, digits);
}

static void play(DioApp *app, DioNode sprite, const char *clip, float speed, bool loop) {
    DioClipOptions options = dio_clip_options();
    options.speed = speed;
    options.loop = loop;
    assert_true(dio_clip_play(app, sprite, clip, &options, NULL));
}

PICTURE_TEST(each_frame_shows_for_its_time_in_either_direction) {
    DioNode sprite = spawn_at(app, badge_load(app), NULL, 20, 30);
    play(app, sprite, "all", 1, true);
    check_frames(app, sprite, 1 / 60.0f, "0000001111112222220000001111112222220");
    play(app, sprite, "all", -1, true);
    check_frames(app, sprite, 1 / 60.0f, "2222221111110000002222221111110000002");
    play(app, sprite, "back", 1, true);
    check_frames(app, sprite, 0.1f, "0121012101");
    play(app, sprite, "back", 1, false);
    check_frames(app, sprite, 0.1f, "0121000");
    play(app, sprite, "all", 1, false);
    check_frames(app, sprite, 0.1f, "01222");
    picture_draw(picture);
    assert_pixel(picture, 21, 24, badge_color(1, 0)); // by the last frame's pivot
}

PICTURE_TEST(stopping_returns_to_the_frame_given_and_giving_one_stops) {
    DioNode sprite = spawn_at(app, badge_load(app), NULL, 0, 0);
    assert_true(dio_sprite_set_frame(app, sprite, "trimmed", NULL));
    play(app, sprite, "all", 1, true);
    play(app, sprite, "back", 1, true);
    dio_clip_seek(app, sprite, 0.25f);
    check_frames(app, sprite, 0, "2");
    dio_clip_stop(app, sprite);
    check_frames(app, sprite, 0.1f, "111");
    play(app, sprite, "all", 1, true);
    dio_sprite_set_frame_index(app, sprite, 2, NULL);
    check_frames(app, sprite, 0.1f, "222");
    assert_null(dio_clip_name(app, sprite));
}

PICTURE_TEST(a_step_visits_only_the_sprites_that_are_animating) {
    DioAsset badge = badge_load(app);
    for (int i = 0; i < 40; i++) {
        DioNode sprite = spawn_at(app, badge, NULL, 0, 0);
        if (i % 4 > 0) play(app, sprite, "all", 1, i % 4 > 1);
        if (i % 4 == 2) dio_clip_pause(app, sprite);
    }
    dio_app_step(app, 1);
    dio_app_step(app, 1);
    assert_int_equal(app->scene.sprites->awake.count, 10);
}

PICTURE_TEST(a_clip_of_the_sprites_own_takes_the_place_of_the_atlass) {
    DioNode sprite = spawn_at(app, badge_load(app), NULL, 0, 0);
    assert_true(dio_sprite_add_clip(app, sprite, "all", (int32_t[]){2, 0}, 2, 0.2f, NULL));
    assert_true(dio_sprite_add_clip(app, sprite, "more", (int32_t[]){1}, 1, 1, NULL));
    play(app, sprite, "all", 1, true);
    check_frames(app, sprite, 0.1f, "22002");
    DioError error;
    assert_false(dio_clip_play(app, sprite, "none", NULL, &error));
    assert_contains(error.message, "\"none\"; the sprite's clips are: all, back, more");
    assert_false(dio_sprite_add_clip(app, sprite, "all", (int32_t[]){0}, 1, 1, &error));
    assert_contains(error.message, "already given a clip called \"all\"");
}

PICTURE_TEST(another_image_keeps_the_options_the_frame_and_a_clip_that_fits) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset first = dio_image_create(assets, 8, 2, NULL, NULL);
    DioSpriteOptions options = corner_options();
    options.frame_width = 2;
    options.flip_x = true;
    options.blend = DIO_BLEND_SCREEN;
    DioNode sprite = spawn_at(app, first, &options, 0, 0);
    dio_asset_release(assets, first);
    dio_sprite_add_clip(app, sprite, "run", (int32_t[]){1, 3}, 2, 1, NULL);
    play(app, sprite, "run", 1, true);
    check_frames(app, sprite, 1, "13");
    assert_true(dio_sprite_set_image(app, sprite, dio_sprite_asset(app, sprite), NULL, NULL));
    assert_true(
        dio_sprite_set_image(app, sprite, dio_image_create(assets, 9, 5, NULL, NULL), NULL, NULL));
    assert_false(dio_asset_is_valid(assets, first));
    check_frames(app, sprite, 1, "313");
    options = dio_sprite_options();
    assert_true(dio_sprite_get_options(app, sprite, &options, NULL));
    assert_true(options.flip_x && options.blend == DIO_BLEND_SCREEN && options.anchor_x == 0);
    assert_true(dio_node_rect(app, sprite).height == 5);
    assert_true(
        dio_sprite_set_image(app, sprite, dio_image_create(assets, 4, 2, NULL, NULL), NULL, NULL));
    check_frames(app, sprite, 1, "000");
    DioError error;
    assert_false(dio_clip_play(app, sprite, "run", NULL, &error));
    assert_contains(error.message, "there is no frame 3; the grid has 2");
}

PICTURE_TEST(another_atlas_carries_on_with_its_clips_of_the_same_names) {
    DioAsset first = badge_load(app);
    DioNode sprite = spawn_at(app, first, NULL, 0, 0);
    dio_asset_release(dio_app_assets(app), first);
    DioClipOptions options = dio_clip_options();
    options.next = "back";
    dio_clip_play(app, sprite, "all", &options, NULL);
    check_frames(app, sprite, 0.1f, "01");
    assert_true(dio_sprite_set_image(app, sprite, badge_load(app), NULL, NULL));
    check_frames(app, sprite, 0.1f, "1201210");
    assert_string_equal(dio_node_name(app, sprite), "badge");
}

static DioAsset fire(DioApp *app, const char *name) {
    DioNode bullet = dio_sprite_load(app, name, NULL, NULL);
    DioAsset asset = dio_sprite_asset(app, bullet);
    assert_int_not_equal(asset.id, 0);
    dio_node_destroy(app, bullet);
    return asset;
}

PICTURE_TEST(a_file_is_read_once_and_kept_until_the_last_stage_that_used_it_exits) {
    Scratch scratch = {0};
    DioAssets *assets = dio_app_assets(app);
    const char *atlas_path = badge_write(&scratch),
               *image_path = scratch_path(&scratch, "badge.png");
    dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){0}, NULL);
    dio_stage_set(app, DIO_STAGE_MENU, &(DioStage){0}, NULL);
    dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, NULL);
    dio_app_step(app, 0);
    DioAsset atlas = fire(app, atlas_path);
    assert_int_equal(remove(atlas_path), 0);
    dio_stage_push(app, DIO_STAGE_MENU, NULL, NULL);
    dio_app_step(app, 0);
    assert_int_equal(fire(app, atlas_path).id, atlas.id);
    DioAsset image = fire(app, image_path);
    dio_stage_pop(app, NULL);
    dio_app_step(app, 0);
    assert_true(dio_asset_is_valid(assets, atlas) && !dio_asset_is_valid(assets, image));
    dio_stage_change(app, DIO_STAGE_MENU, NULL, NULL, NULL);
    dio_app_step(app, 0);
    assert_false(dio_asset_is_valid(assets, atlas));
    scratch_remove(&scratch);
}

PICTURE_TEST(a_path_follows_the_base_folder_and_a_name_comes_before_it) {
    Scratch folders[2] = {0};
    DioAssets *assets = dio_app_assets(app);
    DioAsset loaded[2];
    for (int i = 0; i < 2; i++) {
        badge_write(&folders[i]);
        dio_assets_set_folder(assets, DIO_ASSET_AUTO, folders[i].folder, NULL);
        loaded[i] = fire(app, "badge.png");
    }
    assert_int_not_equal(loaded[0].id, loaded[1].id);
    dio_asset_add_name(assets, loaded[0], "badge.png", NULL);
    assert_int_equal(fire(app, "badge.png").id, loaded[0].id);
    for (int i = 0; i < 2; i++) scratch_remove(&folders[i]);
}

static void check_refused(DioApp *app, DioAsset asset, const char *option, const char *value,
                          const char *message) {
    DioSpriteOptions options = dio_sprite_options();
    DioError error;
    assert_true(dio_options_set(&options, option, value, NULL));
    assert_int_equal(dio_sprite_spawn(app, asset, &options, &error).id, 0);
    assert_contains(error.message, message);
    assert_int_equal(dio_node_first_child(app, dio_app_world(app)).id, 0);
}

PICTURE_TEST(g12_options_that_do_not_fit_the_asset_say_what_there_is) {
    DioAsset badge = badge_load(app);
    check_refused(app, badge, "frame", "gem",
                  "\"gem\"; its frames are: plain, trimmed.png, turned");
    check_refused(app, badge, "frame_index", "3", "there is no frame 3; it has 3");
    check_refused(app, badge, "region_width", "9", "is not within \"plain\", which is 8x6");
    check_refused(app, badge, "frame_height", "7",
                  "no frame of 0x7 with a margin of 0 fits in 8x6");
    check_refused(app, badge, "border_top", "7", "overlap in a frame of 8x6");
    check_refused(app, dio_image_create(dio_app_assets(app), 1, 1, NULL, NULL), "frame_index", "1",
                  "set frame_width and frame_height");
    check_refused(app, (DioAsset){0}, "flip_x", "on", "dio_sprite_spawn: the asset is null");
    check_refused(app, dio_asset_load_memory(dio_app_assets(app), "a.txt", "a", 1, NULL, NULL),
                  "flip_x", "on", "a.txt was loaded as raw data, not as an image or an atlas");
}

PICTURE_TEST(bad_arguments_change_nothing) {
    DioNode sprite = spawn_at(app, badge_load(app), NULL, 0, 0), world = dio_app_world(app);
    DioError error;
    assert_int_equal(dio_sprite_load(NULL, "a.png", NULL, &error).id, 0);
    assert_int_equal(dio_sprite_load(app, NULL, NULL, &error).id, 0);
    assert_int_equal(dio_sprite_load(app, "no such image.png", NULL, &error).id, 0);
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_false(dio_sprite_set_frame(app, sprite, NULL, &error));
    assert_false(dio_sprite_set_frame_index(app, sprite, -1, &error));
    assert_false(dio_sprite_set_frame_index(app, world, 0, &error));
    assert_contains(error.message, "the node \"World\" is not a sprite");
    assert_false(dio_sprite_get_options(app, sprite, NULL, &error));
    assert_false(dio_sprite_add_clip(app, sprite, "a", NULL, 1, 1, &error));
    assert_false(dio_sprite_add_clip(app, sprite, "a", (int32_t[]){0}, 0, 1, &error));
    assert_false(dio_sprite_add_clip(app, sprite, "a", (int32_t[]){0}, 1, NAN, &error));
    assert_false(dio_sprite_add_clip(app, sprite, "a", (int32_t[]){0, 3}, 2, 1, &error));
    dio_sprite_set_size(app, sprite, (DioVec2){-1, 1});
    dio_sprite_set_anchor(app, sprite, (DioVec2){0, INFINITY});
    assert_contains(picture->log, "dio_sprite_set_anchor: (0, inf) is not within");
    assert_true(dio_node_rect(app, sprite).x == -4 && dio_clip_count(app, sprite) == 2);
    dio_node_destroy(app, sprite);
    picture->log[0] = '\0';
    dio_sprite_set_flip(app, sprite, true, true);
    dio_sprite_set_flip(NULL, sprite, true, true);
    assert_int_equal(dio_sprite_frame_index(app, sprite), -1);
    assert_string_equal(picture->log, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(each_frame_shows_for_its_time_in_either_direction),
        picture_test(stopping_returns_to_the_frame_given_and_giving_one_stops),
        picture_test(a_step_visits_only_the_sprites_that_are_animating),
        picture_test(a_clip_of_the_sprites_own_takes_the_place_of_the_atlass),
        picture_test(another_image_keeps_the_options_the_frame_and_a_clip_that_fits),
        picture_test(another_atlas_carries_on_with_its_clips_of_the_same_names),
        picture_test(a_file_is_read_once_and_kept_until_the_last_stage_that_used_it_exits),
        picture_test(a_path_follows_the_base_folder_and_a_name_comes_before_it),
        picture_test(g12_options_that_do_not_fit_the_asset_say_what_there_is),
        picture_test(bad_arguments_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
