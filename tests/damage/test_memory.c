// Each allocation in the load of each seed fails in turn. The sanitizer build finds the leaks.
#include "support/allocations.h"
#include "support/check.h"
#include "targets.h"

static Site site;

// False once the load makes fewer allocations than this.
static bool fail_allocation(const Seed *seed, const Reader *reader, long number, int *wrong) {
    DioError error;
    allocations = 0;
    doomed_allocation = number;
    bool loaded = try_to_load(&site, reader, seed->bytes, &error);
    doomed_allocation = 0;
    bool has_failed = allocations >= number;
    if (has_failed ? loaded || error.code != DIO_ERROR_MEMORY : !loaded) {
        print_error("%s, allocation %ld: %s\n", seed->name, number,
                    loaded ? "it loaded" : error.message);
        ++*wrong;
    }
    try_to_use(&site, reader, loaded);
    return has_failed;
}

TEST(each_allocation_fails_in_turn) {
    site.is_starved = true;
    site.draws = false;
    int wrong = 0;
    for (const Seed *seed = site.seeds; seed < site.seeds + site.seed_count; seed++) {
        const Reader *reader = reader_of_seed(seed);
        long number = 1;
        while (reader && fail_allocation(seed, reader, number, &wrong)) number++;
        assert_true(!reader || number > 1);
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_allocation_fails_in_turn)};
    site_open(&site);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    site_close(&site);
    return failures;
}
