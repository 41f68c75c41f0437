#include "studio.h"

#include "game/app.h"
#include "support/allocations.h"
#include "support/rigs.h"

#include <epoxy/gl.h>
#include <malloc.h>
#include <string.h>

static int count_gl_objects(void) {
    int count = 0;
    for (GLuint name = 1; name < 2000; name++)
        count += glIsProgram(name) + glIsBuffer(name) + glIsTexture(name) + glIsVertexArray(name);
    return count;
}

static size_t bytes_in_use(void) { return mallinfo2().uordblks; }

static void save_version(int number) {
    save_glb("arm.glb", arm_file(number % 2));
    save_model("moves.glb",
               (Export){.nodes = "{'name':'Hand'}", "Wave", .distance = (float)number});
    SAVE_IMAGE("tiles.png", (uint32_t)number, 0, 0);
    char layers[400];
    text_format(layers, sizeof layers,
                "<layer id='1' name='ground' width='4' height='4'><data encoding='csv'>"
                "1,1,1,1,0,0,0,0,0,0,0,0,0,0,0,0</data></layer><objectgroup id='2'><object id='%d' "
                "type='Trigger' width='8' height='8'><properties><property name='to' "
                "value='cave.tmx'/></properties></object></objectgroup>",
                number + 1);
    save_map("cave.tmx", layers);
    save_text("paint.glsl", "uniform float a; void surface(inout Surface s) { s.color.r = %d.0; }",
              number);
}

static const char *const names[] = {"arm.glb", "moves.glb", "tiles.png", "cave.tmx", "paint.glsl"};

static DioNode fill_world(DioApp *app) {
    save_version(1);
    dio_level_load(app, "cave.tmx", NULL, NULL);
    dio_sprite_load(app, "tiles.png", NULL, NULL);
    DioNode arm = dio_model_load(app, "arm.glb", NULL, NULL);
    assert_true(dio_model_load_clips(app, arm, "moves.glb", NULL));
    dio_clip_play(app, find(app, arm, "Hand"), "moves", NULL, NULL);
    dio_body_attach_meshes_3d(app, arm, DIO_SOLID_ALL, NULL, NULL);
    assert_int_not_equal(dio_material_load(app, "paint.glsl", NULL, NULL).id, 0);
    return arm;
}

static void reload_all(DioApp *app, int version) {
    save_version(version);
    for (int i = 0; i < 4; i++) reload(app, names[i]);
}

WORLD_TEST(nothing_grows_over_500_reloads) {
    fill_world(app);
    int version = 2;
    while (version < 8) reload_all(app, version++);
    world_draw(world);
    int objects = count_gl_objects();
    for (; version < 12; world_draw(world)) reload_all(app, version++);
    assert_int_equal(count_gl_objects(), objects);
    reload_all(app, version++);
    size_t bytes = bytes_in_use(); // with no picture from here on, since the driver keeps some
    while (version < 13 + 126) reload_all(app, version++);
    assert_in_range(bytes_in_use(), 0, bytes + 500 * 32);
    world_draw(world);
    assert_int_equal(app->scene.model_count, 1);
}

WORLD_TEST(a_shaders_programs_go_with_it) {
    save_version(0);
    DioMaterial paint = dio_material_load(app, "paint.glsl", NULL, NULL);
    dio_node_set_material(app, world_spawn(world, square_file(1, UNLIT)), paint, NULL);
    world_draw(world);
    int objects = count_gl_objects();
    for (int round = 1; round < 4; round++) {
        save_version(round);
        reload(app, "paint.glsl");
        world_draw(world);
    }
    assert_int_equal(count_gl_objects(), objects);
    assert_int_equal(app->scene.materials->shaders.count, 1);
    dio_material_destroy(app, paint);
    assert_int_equal(app->scene.materials->shaders.count, 0);
    assert_true(count_gl_objects() < objects);
}

WORLD_TEST(nothing_grows_over_500_reloads_of_a_shader_and_a_material_file) {
    static const char shader[] =
        "uniform float a; void surface(inout Surface s) { s.color.r = a; }";
    save_text("paint.glsl", shader);
    save_text("paint.diomat", "{'version':1}");
    DioMaterial paint = dio_material_load(app, "paint.glsl", NULL, NULL);
    dio_node_set_material(app, world_spawn(world, square_file(1, UNLIT)), paint, NULL);
    assert_true(dio_node_load_asset_material(app, world_spawn(world, square_file(1, UNLIT)),
                                             "paint.diomat", NULL));
    world_draw(world);
    int objects = count_gl_objects();
    size_t bytes = 0;
    for (int round = 0; round < 520; round++) {
        if (round == 20) bytes = bytes_in_use();
        save_text("paint.glsl", "%s // %d", shader, round);
        reload(app, "paint.glsl");
        reload(app, "paint.diomat");
    }
    assert_in_range(bytes_in_use(), 0, bytes + 500 * 32);
    world_draw(world);
    assert_int_equal(count_gl_objects(), objects);
}

WORLD_TEST(each_allocation_of_a_swap_can_fail_and_the_next_swap_mends_it) {
    DioNode arm = fill_world(app), hand = find(app, arm, "Hand"), cave = dio_level_current(app);
    DioLoadOptions again = dio_load_options();
    again.reload = true;
    long failures = 0;
    for (int step = 0; step < 2; step++) dio_app_step(app, 0);
    for (bool failed = true; failed; failures++) {
        save_version((int)failures + 2);
        for (int i = 0; i < 4; i++) dio_asset_load(dio_app_assets(app), names[i], &again, NULL);
        world->log[0] = '\0';
        reloads = 0;
        allocations = 0;
        doomed_allocation = failures + 1;
        dio_app_step(app, 0);
        failed = allocations >= doomed_allocation;
        doomed_allocation = 0;
        if (failed && reloads > 0) assert_contains(world->log, "out of memory");
        assert_true(dio_node_is_valid(app, cave));
        assert_string_equal(dio_clip_name(app, hand), "moves");
        dio_query_ray_3d(app, (DioVec3){3, 0, 5}, (DioVec3){3, 0, -5}, NULL, &(DioHit3d){0});
    }
    assert_true(failures > 10);
    assert_int_equal(app->scene.model_count, 1);
    assert_int_not_equal(dio_map_find_object(app, cave, (uint32_t)failures + 2).id, 0);
}

WORLD_TEST(a_steady_frame_with_live_reload_allocates_nothing) {
    fill_world(app);
    assert_true(dio_app_set_live_reload(app, true, NULL));
    save_text("paint.glsl", "// once this has come, all the files are being watched");
    await_reloads(app, 1);
    long before = 0;
    // The thread may still be taking up the last revision, but that must end.
    for (int tries = 0; tries == 0 || allocations != before; tries++) {
        assert_true(tries < 1000);
        before = allocations;
        for (int frame = 0; frame < 5; frame++) {
            dio_app_step(app, 0.02f);
            world_draw(world);
        }
    }
}
int main(void) {
    const struct CMUnitTest tests[] = {
        reload_test(nothing_grows_over_500_reloads),
        reload_test(a_shaders_programs_go_with_it),
        reload_test(nothing_grows_over_500_reloads_of_a_shader_and_a_material_file),
        reload_test(each_allocation_of_a_swap_can_fail_and_the_next_swap_mends_it),
        reload_test(a_steady_frame_with_live_reload_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
