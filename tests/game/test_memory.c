// The engine's allocations, counted and made to fail.
#include "game/app.h"
#include "game/stats_panel.h"
#include "support/allocations.h"
#include "support/rigs.h"
#include "support/wav.h"
#include "support/world.h"

#include <stdlib.h>

static void wander(DioApp *app, DioNode node, float seconds, void *user) {
    (void)user;
    dio_node_set_position(app, node, (DioVec3){dio_node_position(app, node).x + seconds, 0, 0});
}

WORLD_TEST(a_steady_frame_allocates_nothing) {
    DioAsset arm = load_file(dio_app_assets(app), arm_file(true));
    DioAsset glass = load_file(dio_app_assets(app), square_file(1, "'alphaMode':'BLEND'"));
    for (int i = 0; i < 100; i++) {
        dio_clip_play(app, dio_model_spawn(app, arm, NULL, NULL), "Swing", NULL, NULL);
        dio_model_spawn(app, glass, NULL, NULL);
    }
    DioNode lamp = world_add_light(world, DIO_LIGHT_POINT, 1, (DioVec3){0, 0, 1});
    dio_node_on_update(app, lamp, wander, NULL, NULL);
    allocations = 0;
    assert_true(dio_app_frame(app));
    assert_true(allocations > 0);
    allocations = 0;
    for (int frame = 0; frame < 20; frame++) {
        dio_app_step(app, 0.1f);
        assert_true(dio_app_frame(app));
    }
    assert_int_equal(dio_app_stats(app)->instances, 300);
    assert_int_equal(allocations, 0);
}

static void count_up(DioApp *app, DioTimer timer, void *user) {
    (void)app, (void)timer;
    ++*(int *)user;
}

static DioNode made(DioNode node) {
    assert_true(node.id != 0);
    return node;
}

static void add_3d_things(World *world) {
    DioApp *app = world->app;
    DioAssets *assets = dio_app_assets(app);
    DioLightOptions sun = dio_light_options();
    sun.cast_shadows = true;
    sun.shadow_size = 64;
    made(dio_light_create(app, DIO_LIGHT_DIRECTIONAL, &sun, NULL));
    world_add_light(world, DIO_LIGHT_POINT, 1, (DioVec3){0, 0, 1});
    dio_camera_set_fog(app, world->camera, NULL, NULL);
    dio_camera_set_sky(app, world->camera, NULL, NULL);
    dio_camera_set_bloom(app, world->camera, NULL, NULL);
    dio_app_set_cast_ground_shadow(app, true);

    DioAsset arm = load_file(assets, arm_file(true));
    DioNode model = made(dio_model_spawn(app, arm, NULL, NULL));
    DioNode set = made(dio_instances_spawn(app, arm, NULL, NULL));
    assert_true(dio_clip_play(app, model, "Swing", NULL, NULL) &&
                dio_clip_play(app, set, "Swing", NULL, NULL));
    dio_instances_scatter(app, set, 20, (DioBounds){{-3, 0, -3}, {3, 0, 3}}, NULL, NULL);
    DioNode glass = world_spawn(world, square_file(1, "'alphaMode':'BLEND'"));
    const char *source = "void surface(inout Surface s) { s.color.r = s.uv.x; }";
    assert_true(
        dio_node_set_material(app, glass, dio_material_create(app, "", source, NULL, NULL), NULL));
    assert_int_equal(dio_body_attach_meshes_3d(app, glass, DIO_SOLID_ALL, NULL, NULL), 1);

    DioEmitterOptions emitter = dio_emitter_options();
    emitter.rate = 40;
    emitter.lifetime = (DioRange){0.2f, 0.2f};
    made(dio_effect_spawn_emitter(app, &emitter, NULL, NULL));
    assert_true(dio_asset_add_name(assets, arm, "arm", NULL));
    emitter.model = "arm";
    made(dio_effect_spawn_emitter(app, &emitter, NULL, NULL));
    DioSpriteOptions billboard = dio_sprite_options();
    billboard.billboard = DIO_BILLBOARD_CAMERA;
    made(dio_sprite_spawn(app, dio_image_create(assets, 2, 2, NULL, NULL), &billboard, NULL));
}

static void count_contact(DioApp *app, const DioContact2d *contact, void *user) {
    (void)app, (void)contact;
    ++*(int *)user;
}

// In a view of their own. Gives a sprite with a body, which is sorted by Y against another.
static DioNode add_2d_things(DioApp *app, int *contacts) {
    DioAssets *assets = dio_app_assets(app);
    DioCameraOptions inset = dio_camera_options();
    inset.viewport_width = 0.5f;
    made(dio_camera_create_2d(app, &inset, NULL));
    DioAsset map = dio_asset_load(assets, SOURCE_DIR "/art/dungeon/dungeon.tmx", NULL, NULL);
    made(dio_map_spawn(app, map, NULL, NULL));
    made(dio_light_create_2d(app, NULL, NULL));
    assert_true(dio_stage_set_darkness(app, (DioColor){0, 0, 0, 0.5f}, NULL));
    made(dio_shape_create_ellipse(app, (DioRect){0, 0, 8, 8}, NULL, NULL));
    dio_node_set_sort_by_y(app, dio_app_world(app), true);
    DioAsset image = dio_image_create(assets, 2, 2, NULL, NULL);
    DioNode sprite = {0};
    for (int i = 0; i < 2; i++) {
        sprite = made(dio_sprite_spawn(app, image, NULL, NULL));
        assert_true(dio_body_attach_box_2d(app, sprite, (DioRect){0, 0, 2, 2}, NULL, NULL));
    }
    assert_true(dio_body_on_contact_2d(app, sprite, count_contact, contacts, NULL));
    return sprite;
}

WORLD_TEST(nor_does_a_frame_with_everything_at_once) {
    static float tweened;
    int contacts = 0, ticks = 0;
    Scratch scratch = {0};
    add_3d_things(world);
    DioNode sprite = add_2d_things(app, &contacts);
    DioNode score = made(dio_text_create(app, "0", NULL, NULL));
    DioVoice voice = dio_sound_play(app, wav_write_level(&scratch, "hum.wav", 100, 20), NULL, NULL);
    DioTweenOptions slowly = dio_tween_options();
    dio_tween_float(app, &tweened, 1, 100, &slowly, NULL);
    dio_timer_every(app, 0.1f, count_up, &ticks, NULL, NULL);
    assert_true(voice.id && dio_app_set_live_reload(app, true, NULL));
    dio_stats_set_visible(app, true);
    for (int frame = 0; frame < 20; frame++) {
        if (frame == 10) allocations = contacts = ticks = 0;
        dio_node_set_position_2d(app, sprite, (DioVec2){0, frame % 2 ? 9 : -1});
        assert_true(dio_text_set_string(app, score, frame % 2 ? "1" : "2", NULL));
        assert_true(
            dio_input_send(app, &(DioInputEvent){.type = DIO_INPUT_POINTER_MOVE, .x = 9}, NULL));
        assert_true(
            dio_query_sweep_3d(app, (DioVec3){0, 0, 5}, (DioVec3){0, 0, -5}, 1, NULL, NULL));
        dio_app_step(app, 0.1f);
        assert_true(dio_app_draw(app, NULL));
        app->stats_panel->sum.whole += STATS_PANEL_SECONDS; // so that it is painted again
    }
    assert_int_equal(allocations, 0);
    const DioStats *stats = dio_app_stats(app);
    assert_true(stats->triangles && stats->particles && stats->quads > 4 && stats->billboards);
    assert_true(contacts >= 10 && ticks >= 9 && tweened > 0);
    scratch_remove(&scratch);
}

WORLD_TEST(a_hundred_thousand_tweens_allocate_nothing_as_they_run_end_and_are_replaced) {
    enum { COUNT = 100000 };
    static float values[COUNT];
    int ticks = 0;
    DioTweenOptions options = dio_tween_options();
    dio_timer_every(app, 0.1f, count_up, &ticks, NULL, NULL);
    for (int round = 1; round <= 2; round++) {
        for (int i = 0; i < COUNT; i++)
            dio_tween_float(app, &values[i], (float)round, 1, &options, NULL);
        if (round == 1) dio_app_step(app, 0), allocations = 0;
        for (int step = 0; step < 4; step++) dio_app_step(app, 0.25f);
        assert_true(values[0] == (float)round && values[COUNT - 1] == (float)round);
    }
    assert_int_equal(ticks, 20);
    assert_int_equal(allocations, 0);
}

static bool use_stages(DioApp *app, DioNode model, DioError *error) {
    static float value;
    static int ticks;
    return dio_stage_set(app, DIO_STAGE_PLAY, &(DioStage){0}, error) &&
           dio_stage_change(app, DIO_STAGE_PLAY, NULL, NULL, error) &&
           dio_timer_after(app, 1, count_up, &ticks, NULL, error).id &&
           dio_node_on_update(app, model, wander, NULL, error) &&
           dio_tween_float_through(app, &value, (float[]){1, 2}, 2, 1, NULL, error).id;
}

static bool use_model(DioApp *app, GltfFile file, DioError *error) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset asset = dio_asset_load_memory(assets, "arm.glb", file.bytes, file.size, NULL, error);
    DioNode model = asset.id ? dio_model_spawn(app, asset, NULL, error) : (DioNode){0};
    DioMeasure measure;
    dio_stats_set_visible(app, true);
    return model.id && dio_clip_play(app, model, "Swing", NULL, error) &&
           dio_asset_measure(assets, asset, "Reach", 1, &measure, error) &&
           dio_node_create(app, "named", error).id &&
           dio_light_create(app, DIO_LIGHT_POINT, NULL, error).id && dio_app_draw(app, error) &&
           use_stages(app, model, error);
}

TEST(each_allocation_can_fail_with_an_error_and_no_leak) {
    GltfFile file = arm_file(true);
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 8;
    options.threads = options.samples = 1;
    options.shader_cache = false; // it rightly carries on without memory
    DioApp *keeps_the_driver_loaded = dio_app_create("", &options, NULL);
    long failures = 0;
    for (bool done = false; !done; failures++) {
        DioError error = {0};
        allocations = 0;
        doomed_allocation = failures + 1;
        DioApp *app = dio_app_create("", &options, &error);
        done = app && use_model(app, file, &error);
        assert_int_equal(done, allocations < doomed_allocation);
        assert_int_equal(error.code, done ? DIO_OK : DIO_ERROR_MEMORY);
        doomed_allocation = 0;
        dio_app_destroy(app);
    }
    assert_true(failures > 40);
    dio_app_destroy(keeps_the_driver_loaded);
    free(file.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_steady_frame_allocates_nothing),
        world_test(nor_does_a_frame_with_everything_at_once),
        world_test(a_hundred_thousand_tweens_allocate_nothing_as_they_run_end_and_are_replaced),
        cmocka_unit_test(each_allocation_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
