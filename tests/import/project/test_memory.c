// Imports and listings under failing allocations.
#include "workshop.h"

#include "support/allocations.h"

#include <diorama/project.h>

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
        dio_project_close(project);
        if (allocations < doomed) break;
        assert_null(project);
        assert_int_equal(shop->error.code, DIO_ERROR_MEMORY);
    }
    assert_true(allocations > 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        workshop_test(each_allocation_of_an_import_can_fail_and_the_next_run_finishes),
        workshop_test(each_allocation_of_a_listing_can_fail_with_an_error_and_no_leak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
