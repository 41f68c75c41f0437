// A game as it is shipped: this program is linked without the model importers, Draco and
// meshoptimizer, and plays sample.diopack, which version 0.1.0 wrote. Never write that again.
#include "support/world.h"

#include <stdio.h>
#include <string.h>

static DioAssets *mount(DioApp *app) {
    DioAssets *assets = dio_app_assets(app);
    assert_true(dio_pack_mount(assets, SOURCE_DIR "/tests/frozen/sample.diopack", NULL, NULL));
    return assets;
}

// The card is 4 metres wide, and its image, which was a file of its own, has a colour a quarter.
static void assert_card(World *world, double x) {
    world_draw(world);
    assert_linear(world_pixel(world, x - 1, 1), 1, 0, 0);
    assert_linear(world_pixel(world, x + 1, 1), 0, 1, 0);
    assert_linear(world_pixel(world, x - 1, -1), 0, 0, 1);
    assert_linear(world_pixel(world, x + 1, -1), 1, 1, 0);
    assert_grey(world_pixel(world, x, 2.5), 0);
}

WORLD_TEST(a_packed_model_is_drawn_by_the_name_of_its_source) {
    mount(app);
    assert_int_not_equal(dio_model_load(app, "models/card.gltf", NULL, NULL).id, 0);
    assert_card(world, 0);
    assert_string_equal(world->log, "");
}

WORLD_TEST(a_scene_finds_the_model_by_its_id_at_another_path) {
    mount(app);
    assert_int_not_equal(dio_scene_load(app, "hall.dioscene", (DioNode){0}, NULL, NULL).id, 0);
    assert_card(world, 1.5);
    assert_contains(world->log, "[reference-moved]");
}

WORLD_TEST(a_map_names_a_compressed_file_from_outside_its_project) {
    DioAssets *assets = mount(app);
    const DioMapInfo *map =
        dio_asset_map_info(assets, dio_asset_load(assets, "cave.tmx", NULL, NULL));
    assert_non_null(map);
    DioAsset motto =
        dio_asset_load(assets, dio_properties_string(map->properties, "motto", ""), NULL, NULL);
    size_t size = 0;
    assert_contains(dio_asset_bytes(assets, motto, &size, NULL), "Onwards! Onwards! ");
    assert_int_equal(size, 20 * strlen("Onwards! "));
}

static void assert_left_out(bool done, const DioError *error) {
    assert_false(done);
    assert_int_equal(error->code, DIO_ERROR_UNSUPPORTED);
    assert_contains(error->message,
                    "island.glb: this build of Diorama leaves out the model importers");
}

TEST(whatever_needs_an_importer_says_that_there_is_none) {
    const char *source = SOURCE_DIR "/art/island.glb";
    DioAssets *assets = dio_assets_create(NULL, NULL);
    DioError error;
    assert_left_out(dio_asset_load(assets, source, NULL, &error).id != 0, &error);
    assert_left_out(dio_import(source, NULL, &error), &error);
    assert_left_out(dio_pack_write(assets, &source, 1, "never.diopack", NULL, &error), &error);
    dio_assets_destroy(assets);
}

TEST(neither_library_is_loaded) {
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    bool has_a_library_that_it_needs = false;
    for (char line[4200]; fgets(line, sizeof line, maps);) {
        assert_null(strstr(line, "/libdraco"));
        assert_null(strstr(line, "/libmeshoptimizer"));
        has_a_library_that_it_needs |= strstr(line, "/libdeflate") != NULL;
    }
    fclose(maps);
    assert_true(has_a_library_that_it_needs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_packed_model_is_drawn_by_the_name_of_its_source),
        world_test(a_scene_finds_the_model_by_its_id_at_another_path),
        world_test(a_map_names_a_compressed_file_from_outside_its_project),
        cmocka_unit_test(whatever_needs_an_importer_says_that_there_is_none),
        cmocka_unit_test(neither_library_is_loaded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
