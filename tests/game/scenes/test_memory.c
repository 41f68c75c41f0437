#include "set.h"

#include "support/allocations.h"

static void write_scenes(void) {
    write_text("red.diomat", "{'format':'diomat','version':1,'color':[0.5,0,0],'lit':false}");
    write_scene("inner.dioscene", "{'file':'tile.glb','material':'red.diomat'}");
    write_scene("a.dioscene",
                "{'name':'Arm','file':'arm.glb','clip':'Swing','overrides':["
                " {'target':'Rig/Shoulder/Hand','properties':{'hp':1}},{'target':'Gone'}]},"
                "{'kind':'point_light','children':[{'file':'inner.dioscene'}]},"
                "{'name':'Trigger','properties':{'to':'inner.dioscene'}},{'file':'gone.glb'}");
}

SET_TEST(a_scene_allocates_nothing_in_a_steady_frame) {
    write_scenes();
    assert_true(dio_level_load(app, "a.dioscene", NULL, NULL).id != 0);
    for (int frame = 0; frame < 6; frame++) {
        if (frame == 3) allocations = 0;
        assert_true(dio_app_step(app, 0.01f) && dio_app_draw(app, NULL));
    }
    assert_int_equal(allocations, 0);
}

static void doom(long allocation) {
    allocations = 0;
    doomed_allocation = allocation;
}

SET_TEST(each_allocation_of_a_spawn_can_fail_with_an_error_and_leave_nothing) {
    write_scenes();
    DioNode parent = dio_node_create(app, NULL, NULL), root = {0};
    long failures = 0;
    for (; root.id == 0; failures++) {
        DioError error = {0};
        doom(failures + 1);
        root = dio_scene_load(app, "a.dioscene", parent, NULL, &error);
        bool was_reached = allocations >= doomed_allocation;
        doom(0);
        if (was_reached && error.code != DIO_ERROR_MEMORY)
            fail_msg("allocation %ld: \"%s\"; the log has: %s", failures + 1, error.message,
                     world->log);
        assert_int_equal(dio_node_first_child(app, parent).id, root.id);
    }
    assert_true(failures > 20);
}

static bool edit(DioSceneFile *scene, DioApp *app, DioNode root, const char *tile,
                 DioError *error) {
    DioId item, copy;
    return dio_scene_file_place(scene, DIO_SCENE_ROOT, tile, &item, error) &&
           dio_scene_file_set(scene, item, "Face", "properties.hp", "many", error) &&
           dio_scene_file_duplicate(scene, item, &copy, error) &&
           dio_scene_file_check(scene, &(DioMeasure){0}, error) &&
           dio_scene_file_show(scene, app, root, error) && dio_scene_file_save(scene, NULL, error);
}

SET_TEST(each_allocation_of_an_edit_can_fail_with_an_error_and_spare_the_file) {
    write_scenes();
    const char *path = path_of("a.dioscene"), *tile = path_of("tile.glb"), *old = read_text(path);
    DioAssets *assets = dio_app_assets(app);
    static const char *const models[] = {"tile.glb", "arm.glb", "red.diomat"};
    for (int i = 0; i < 3; i++) assert_true(dio_asset_load(assets, models[i], NULL, NULL).id != 0);
    DioNode root = dio_node_create(app, NULL, NULL);
    long failures = 0;
    for (bool was_reached = true; was_reached; failures++) {
        DioError error = {0};
        doom(failures + 1);
        DioSceneFile *scene = dio_scene_file_open(assets, path, &error);
        bool done = scene && edit(scene, app, root, tile, &error);
        was_reached = allocations >= doomed_allocation;
        doom(0);
        dio_scene_file_destroy(scene);
        if (done) { // a file's id is done without if it cannot be read
            assert_contains(read_text(path), "many");
            write_text("a.dioscene", "%s", old);
        } else {
            assert_true(was_reached && error.code == DIO_ERROR_MEMORY);
            assert_string_equal(read_text(path), old);
        }
    }
    assert_true(failures > 20);
    assert_near(dio_node_property_number(app, find(app, root, "Hand"), "hp", 0), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        set_test(a_scene_allocates_nothing_in_a_steady_frame),
        set_test(each_allocation_of_a_spawn_can_fail_with_an_error_and_leave_nothing),
        set_test(each_allocation_of_an_edit_can_fail_with_an_error_and_spare_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
