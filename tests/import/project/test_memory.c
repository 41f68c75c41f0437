// Imports and listings under failing allocations.
#include "workshop.h"

#include "support/allocations.h"

#include <diorama/project.h>
#include <diorama/references.h>

#include <string.h>

static void fill_project(Workshop *shop) {
    shop_remove(shop, "art");
    shop_export(shop, 1, "art/yard.glb");
    shop_import(shop, "art");
    shop_move(shop, "art/yard.glb.meta", "art/moved/yard.glb.meta");
    shop_remove(shop, "art/yard.glb");
    shop_export(shop, 2, "art/moved/yard.glb");
}

WORKSHOP_TEST(each_allocation_of_an_import_can_fail_and_the_next_run_finishes) {
    shop->options.threads = 1;
    shop->options.depfile = shop_path(shop, "rules.d");
    const char *prefab = shop_path(shop, "art/moved/yard.dioprefab");
    const char *folder = shop_path(shop, "art");
    fill_project(shop);
    shop_import(shop, "art");
    uint64_t wanted = fingerprint_of(prefab);
    long failures = 0;
    for (long doomed = 1;; doomed++) {
        fill_project(shop);
        allocations = 0;
        doomed_allocation = doomed;
        DioImport *import = dio_import_start(folder, &shop->options, &shop->error);
        bool succeeded = import && dio_import_wait(import, &shop->error);
        dio_import_destroy(import);
        doomed_allocation = 0;
        if (allocations < doomed) break;
        if (!succeeded) assert_int_equal(shop->error.code, DIO_ERROR_MEMORY);
        failures += !succeeded;
        if (!succeeded) shop_import(shop, "art");
        assert_true(wanted && fingerprint_of(prefab) == wanted);
    }
    assert_true(failures > 20);
}

WORKSHOP_TEST(so_can_each_of_a_first_import_of_several_sources) {
    shop->options.threads = 1;
    const char *folder = shop_path(shop, "art");
    for (long doomed = 1;; doomed++) {
        shop_remove(shop, "art");
        shop_write(shop, "art/a.obj", TRIANGLE);
        shop_write(shop, "art/b.obj", TRIANGLE "f 3 2 1\n");
        allocations = 0;
        doomed_allocation = doomed;
        DioImport *import = dio_import_start(folder, &shop->options, &shop->error);
        bool succeeded = import && dio_import_wait(import, &shop->error);
        dio_import_destroy(import);
        doomed_allocation = 0;
        if (allocations < doomed) break;
        if (!succeeded) assert_int_equal(shop->error.code, DIO_ERROR_MEMORY);
        if (!succeeded) shop_import(shop, "art");
        assert_int_equal(shop_load(shop, "art/a.dioprefab")->meshes[0].index_count, 3);
        assert_int_equal(shop_load(shop, "art/b.dioprefab")->meshes[0].index_count, 6);
    }
}

WORKSHOP_TEST(each_allocation_of_a_listing_can_fail_with_an_error_and_no_leak) {
    fill_project(shop);
    shop_write(shop, "art/sky.png", "only its name matters");
    shop_import(shop, "art");
    const char *root = shop_path(shop, "");
    for (long doomed = 1;; doomed++) {
        allocations = 0;
        doomed_allocation = doomed;
        DioProject *project = dio_project_open(root, NULL, &shop->error);
        doomed_allocation = 0;
        dio_project_destroy(project);
        if (allocations < doomed) break;
        assert_null(project);
        assert_int_equal(shop->error.code, DIO_ERROR_MEMORY);
    }
    assert_true(allocations > 5);
}

WORKSHOP_TEST(a_models_references_are_listed_or_else_an_allocation_has_failed) {
    shop_write(shop, "art/pot.obj",
               "mtllib Clay.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    shop_write(shop, "art/clay.mtl", "newmtl a\nmap_Kd gone.png\n");
    const char *source = shop_path(shop, "art/pot.obj");
    const DioReferences *found = NULL;
    for (long doomed = 1;; doomed++) {
        allocations = 0;
        doomed_allocation = doomed;
        found = dio_references_open(source, &shop->error);
        doomed_allocation = 0;
        if (allocations < doomed) break;
        assert_true(found ? found->count == 1 : shop->error.code == DIO_ERROR_MEMORY);
        dio_references_destroy(found);
    }
    assert_int_equal(found->count, 1);
    assert_string_equal(found->items[0].referrer, source);
    assert_string_equal(found->items[0].text, "Clay.mtl");
    assert_string_equal(found->items[0].path, shop_path(shop, "art/clay.mtl"));
    bool tells_of_image = false;
    for (int32_t i = 0; i < found->note_count; i++)
        tells_of_image |= strcmp(found->notes[i].code, "image-missing") == 0;
    assert_true(tells_of_image);
    dio_references_destroy(found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(each_allocation_of_an_import_can_fail_and_the_next_run_finishes),
        workshop_test(so_can_each_of_a_first_import_of_several_sources),
        workshop_test(each_allocation_of_a_listing_can_fail_with_an_error_and_no_leak),
        workshop_test(a_models_references_are_listed_or_else_an_allocation_has_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
