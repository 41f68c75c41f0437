// Products under failing allocations and damage.
#include "kitchen.h"

#include "support/allocations.h"

static const char *const names[] = {"a.dioprefab", "a_Body_0.diomesh", "a_Step.dioclip",
                                    "a_m0.diomat"};

static void cook_sample(Desk *desk) {
    cook(&desk->scratch, write_source(&desk->scratch, "a.glb", sample_file()), NULL);
}

DESK_TEST(each_allocation_of_a_load_can_fail_with_an_error_and_no_leak) {
    cook_sample(desk);
    edit(&desk->scratch, "a_m0.diomat", "\"lit\"", "\"unknown\"");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = scratch_path(&desk->scratch, names[i]);
        long doomed = 0;
        for (bool was_reached = true; was_reached;) {
            allocations = 0;
            doomed_allocation = ++doomed;
            const Prefab *prefab = desk_try(desk, path);
            was_reached = allocations >= doomed;
            doomed_allocation = 0;
            assert_true(prefab || (was_reached && desk->error.code == DIO_ERROR_MEMORY));
            // A reference whose id cannot be checked goes by its path.
            if (prefab && i == 0) assert_is_the_sample(prefab);
        }
        assert_true(doomed > 3);
    }
}

static bool cook_in_memory(const char *source, DioError *error) {
    Prefab *prefab = import_prefab(&(ImportRequest){.path = source, .is_for_cooking = true}, error);
    if (!prefab) return false;
    Arena arena = {0};
    CookPlan plan;
    Bytes bytes;
    bool done = cook_plan(prefab, &arena, &plan) && name_things(&plan, &arena);
    error->code = done ? DIO_ERROR_INVALID : DIO_ERROR_MEMORY;
    for (uint32_t i = 0; done && i < plan.product_count; i++) {
        done = cook_encode(&plan, i, &arena, &bytes, error);
    }
    arena_release(&arena);
    prefab_destroy(prefab);
    return done;
}

DESK_TEST(each_allocation_of_a_cook_can_fail_with_an_error_and_no_leak) {
    const char *source = write_source(&desk->scratch, "a.glb", sample_file());
    long failures = 0;
    for (bool done = false; !done; failures++) {
        allocations = 0;
        doomed_allocation = failures + 1;
        done = cook_in_memory(source, &desk->error);
        assert_int_equal(done, allocations < doomed_allocation);
        doomed_allocation = 0;
        if (!done) assert_int_equal(desk->error.code, DIO_ERROR_MEMORY);
    }
    assert_true(failures > 20);
}

static bool loads(Desk *desk, const char *path, const uint8_t *bytes, size_t size) {
    desk->request.bytes = bytes;
    desk->request.size = size;
    return desk_try(desk, path) != NULL;
}

DESK_TEST(every_truncation_is_refused) {
    cook_sample(desk);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = scratch_path(&desk->scratch, names[i]);
        Bytes whole = read_bytes(&desk->scratch, path);
        size_t needed = whole.size - (whole.data[0] == '{'); // text ends in a line break
        for (size_t size = 0; size < needed; size++)
            assert_false(loads(desk, path, whole.data, size));
        assert_true(loads(desk, path, whole.data, needed));
    }
}

// In text only the digits change, since the parser's own tests cover the rest.
DESK_TEST(with_any_byte_changed_it_is_refused_or_sound) {
    cook_sample(desk);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = scratch_path(&desk->scratch, names[i]);
        Bytes whole = read_bytes(&desk->scratch, path);
        bool is_text = whole.data[0] == '{';
        const char *values = is_text ? "1290" : "\x01\x7F\xFF\0";
        uint8_t *changed = arena_alloc(&desk->scratch.arena, whole.size, 1);
        int refused = 0;
        for (size_t at = 1; at < whole.size; at++) {
            bool starts_number =
                strchr(" [", whole.data[at - 1]) && strchr("0123456789", whole.data[at]);
            for (size_t value = 0; value < 4 && (!is_text || starts_number); value++) {
                memcpy(changed, whole.data, whole.size);
                changed[at] = (uint8_t)values[value];
                refused += !loads(desk, path, changed, whole.size);
            }
        }
        assert_true(refused > 10);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(each_allocation_of_a_load_can_fail_with_an_error_and_no_leak),
        desk_test(each_allocation_of_a_cook_can_fail_with_an_error_and_no_leak),
        desk_test(every_truncation_is_refused),
        desk_test(with_any_byte_changed_it_is_refused_or_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
