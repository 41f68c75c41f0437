// Every reader of the table in fuzz/, on its seeds and on damaged copies of them. The table's own
// checks end the process; the sanitizer build also finds overruns and leaks.
#include "mutate.h"
#include "support/check.h"
#include "targets.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

enum { CHANGES_A_SEED = 60, LARGEST_DRAFT = 8192 };

static Site site;

// The body sees `seed` and its `reader`.
#define EACH_SEED                                                                                  \
    for (const Seed *seed = site.seeds; seed < site.seeds + site.seed_count; seed++)               \
        for (const Reader *reader = reader_of_seed(seed); reader; reader = NULL)

static bool is_text(Bytes bytes) { return !memchr(bytes.data, 0, bytes.size); }

TEST(every_reader_has_a_seed_and_every_seed_loads) {
    bool has_seed[MOST_SEEDS] = {0};
    site.draws = true;
    EACH_SEED {
        assert_ptr_equal(reader_for(reader->target, seed->bytes), reader);
        DioError error;
        if (!try_to_load(&site, reader, seed->bytes, &error)) fail_msg("%s", error.message);
        try_to_use(&site, reader, true);
        has_seed[reader - readers] = true;
    }
    for (const Reader *reader = readers; reader->target; reader++) {
        if (!has_seed[reader - readers]) fail_msg("no seed ends in %s", reader->endings);
    }
}

// Each is named "<target>-<what it broke>".
TEST(what_the_fuzzers_found_stays_mended) {
    site.draws = true;
    DIR *folder = opendir(SOURCE_DIR "/fuzz/findings");
    assert_non_null(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (name[0] == '.') continue;
        Arena *arena = &site.scratch.arena;
        Bytes input;
        const char *path = arena_format(arena, SOURCE_DIR "/fuzz/findings/%s", name);
        assert_true(file_read(path, arena, &input, &(DioError){0}));
        const Reader *reader = reader_for(arena_copy_text(arena, name, strcspn(name, "-")), input);
        assert_non_null(reader);
        print_message("%s\n", name);
        try_input(&site, reader, input);
        count++;
    }
    closedir(folder);
    assert_true(count > 0);
}

// OBJ, MTL and GLSL have no end mark. The rest are files that are repaired, or done without.
static bool may_load_when_cut(const Reader *reader) {
    static const char *const endings[] = {".obj ",    ".mtl ",         ".glsl ",
                                          ".mcmeta ", ".record.json ", ".save.json "};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (strcmp(reader->endings, endings[i]) == 0) return true;
    }
    return false;
}

TEST(every_truncation) {
    site.draws = false;
    EACH_SEED {
        size_t whole = seed->bytes.size - is_text(seed->bytes); // less the last line's end
        for (size_t size = 0; size < whole; size++) {
            bool loaded = try_input(&site, reader, (Bytes){seed->bytes.data, size});
            if (loaded && !may_load_when_cut(reader)) {
                fail_msg("%s loads when it is cut to %zu bytes", seed->name, size);
            }
        }
    }
}

static void change_bytes(Draft *draft, DioRandom *random) {
    for (int32_t left = dio_random_int(random, 1, 3); left > 0; left--) {
        draft->bytes[dio_random_next(random) % draft->size] ^=
            (uint8_t)dio_random_int(random, 1, 255);
    }
    mend_framing(draft);
}

TEST(seeded_changes_of_bytes_and_of_values) {
    site.draws = false;
    uint8_t bytes[LARGEST_DRAFT];
    int tried = 0, loaded = 0;
    EACH_SEED {
        DioRandom random = dio_random_seed(seed->bytes.size, 0);
        for (int round = 0; round < CHANGES_A_SEED; round++, tried++) {
            Draft draft = {bytes, seed->bytes.size, sizeof bytes};
            memcpy(bytes, seed->bytes.data, draft.size);
            if (round % 2) {
                change_bytes(&draft, &random);
            } else {
                mutate(&draft, seed->bytes, &random);
            }
            loaded += try_input(&site, reader, (Bytes){bytes, draft.size});
        }
    }
    // Both ends of the readers were reached.
    assert_in_range(loaded, tried / 5, tried * 4 / 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reader_has_a_seed_and_every_seed_loads),
        cmocka_unit_test(what_the_fuzzers_found_stays_mended),
        cmocka_unit_test(every_truncation),
        cmocka_unit_test(seeded_changes_of_bytes_and_of_values),
    };
    site_open(&site);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    site_close(&site);
    return failures;
}
