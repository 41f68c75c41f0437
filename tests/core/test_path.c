#include "core/path.h"
#include "support/check.h"
#include "support/scratch.h"

#include <string.h>
#include <sys/stat.h>

typedef struct Outcome {
    const char *name; // inside the scratch folder, or NULL
    DioNote note;     // the first
    DioError error;
} Outcome;

static Outcome resolve_as(Scratch *scratch, const char *text, ReferenceSyntax syntax) {
    Outcome outcome = {0};
    Notes notes = {.arena = &scratch->arena};
    char found[PATH_CAPACITY];
    Reference reference = {scratch_path(scratch, "models/hero.gltf"), text, .syntax = syntax};
    if (path_resolve(reference, found, &notes, &outcome.error)) {
        outcome.name = arena_format(&scratch->arena, "%s", found + strlen(scratch->folder) + 1);
    }
    outcome.note = notes.count > 0 ? notes.items[0] : (DioNote){"", ""};
    return outcome;
}

static Outcome resolve(Scratch *scratch, const char *uri) {
    return resolve_as(scratch, uri, REFERENCE_URI);
}

static void assert_found(Outcome outcome, const char *name, const char *note_code) {
    assert_non_null(outcome.name);
    assert_string_equal(outcome.name, name);
    assert_string_equal(outcome.note.code, note_code);
}

TEST(f1_escapes_spaces_and_separators) {
    Scratch scratch = {0};
    scratch_write_text(&scratch, "models/my maps/bö❤.png", "");
    scratch_write_text(&scratch, "shared/wood.png", "");
    const char *const spellings[] = {"my maps/bö❤.png", "my%20maps/b%C3%b6%E2%9D%A4.png",
                                     "my maps\\bö❤.png", "my%20maps%5Cbö❤.png",
                                     "my maps\\\\bö❤.png"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        assert_found(resolve(&scratch, spellings[i]), "models/my maps/bö❤.png", "");
    }
    assert_found(resolve(&scratch, "../shared/wood.png"), "models/../shared/wood.png", "");
    scratch_remove(&scratch);
}

TEST(f1_escapes_are_decoded_once_and_only_in_uris) {
    Scratch scratch = {0};
    scratch_write_text(&scratch, "models/a b.png", "");
    assert_null(resolve(&scratch, "a%2520b.png").name);
    scratch_write_text(&scratch, "models/a%20b.png", "");
    assert_found(resolve(&scratch, "a%2520b.png"), "models/a%20b.png", "");
    assert_found(resolve(&scratch, "a%20b.png"), "models/a b.png", "");
    assert_found(resolve_as(&scratch, "a%20b.png", REFERENCE_PLAIN), "models/a%20b.png", "");
    assert_null(resolve(&scratch, "a b.png%00.jpg").name);
    scratch_remove(&scratch);
}

TEST(f1_a_percent_sign_that_was_not_escaped) {
    Scratch scratch = {0};
    scratch_write_text(&scratch, "models/100%.png", "");
    scratch_write_text(&scratch, "models/50%black.png", "");
    scratch_write_text(&scratch, "models/50%faded.png", "");
    assert_found(resolve(&scratch, "100%.png"), "models/100%.png", "");
    assert_found(resolve(&scratch, "50%black.png"), "models/50%black.png", "");
    assert_found(resolve(&scratch, "50%faded.png"), "models/50%faded.png", "");
    scratch_remove(&scratch);
}

TEST(f2_another_letter_case) {
    Scratch scratch = {0};
    scratch_write_text(&scratch, "models/Maps/Ärmel.PNG", "");
    Outcome outcome = resolve(&scratch, "maps/ärmel.png");
    assert_found(outcome, "models/Maps/Ärmel.PNG", "path-case");
    assert_contains(outcome.note.message, "maps/ärmel.png");
    assert_contains(outcome.note.message, "Maps/Ärmel.PNG");

    scratch_write_text(&scratch, "models/Maps/ärmel.png", "");
    assert_found(resolve(&scratch, "Maps/ärmel.png"), "models/Maps/ärmel.png", "");
    scratch_remove(&scratch);
}

TEST(f2_an_absolute_path_from_another_computer) {
    Scratch scratch = {0};
    scratch_write_text(&scratch, "models/wood.png", "");
    scratch_write_text(&scratch, "models/textures/Bark.png", "");
    const char *const spellings[] = {"C:\\Users\\Ada\\wood.png", "/Users/ada/art/wood.png",
                                     "file:///C:/My%20Art/WOOD.png", "\\\\studio\\art\\wood.png"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        Outcome outcome = resolve(&scratch, spellings[i]);
        assert_found(outcome, "models/wood.png", "path-absolute");
        assert_contains(outcome.note.message, spellings[i]);
        assert_contains(outcome.note.message, "models/wood.png");
    }
    assert_found(resolve(&scratch, "D:/art/textures/bark.png"), "models/textures/Bark.png",
                 "path-absolute");
    scratch_remove(&scratch);
}

TEST(f2_an_absolute_path_that_exists_yields_to_a_copy_beside_the_source) {
    Scratch scratch = {0};
    const char *original = scratch_write_text(&scratch, "art/wood.png", "");
    assert_found(resolve(&scratch, original), "art/wood.png", "path-absolute");
    scratch_write_text(&scratch, "models/wood.png", "");
    assert_found(resolve(&scratch, original), "models/wood.png", "path-absolute");
    scratch_remove(&scratch);
}

TEST(f3_a_missing_file_is_named) {
    Scratch scratch = {0};
    Outcome outcome = resolve(&scratch, "maps/gone.png");
    assert_int_equal(outcome.error.code, DIO_ERROR_NOT_FOUND);
    assert_contains(outcome.error.message, "maps/gone.png");
    assert_null(resolve(&scratch, "").name);
    scratch_remove(&scratch);
}

TEST(references_lead_only_to_regular_files) {
    Scratch scratch = {0};
    scratch_write_text(&scratch, "models/maps/wood.png", "");
    assert_int_equal(mkfifo(scratch_path(&scratch, "models/pipe"), 0600), 0);
    assert_null(resolve(&scratch, "pipe").name);
    assert_null(resolve(&scratch, scratch_path(&scratch, "models/pipe")).name);
    assert_null(resolve(&scratch, "maps").name);

    Outcome outcome = resolve(&scratch, "https://example.invalid/maps/wood.png");
    assert_int_equal(outcome.error.code, DIO_ERROR_UNSUPPORTED);
    assert_contains(outcome.error.message, "network");
    scratch_remove(&scratch);
}

TEST(paths_of_every_length_near_the_limit_fail_cleanly) {
    Scratch scratch = {0};
    scratch_write_text(&scratch, "models/a", "");
    for (size_t length = PATH_CAPACITY - 80; length < PATH_CAPACITY + 2; length++) {
        char text[PATH_CAPACITY + 2] = "";
        memset(text, 'a', length);
        assert_null(resolve(&scratch, text).name);
        for (size_t i = 0; i < length; i++) text[i] = "./"[i % 2];
        assert_null(resolve(&scratch, text).name);
    }
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(f1_escapes_spaces_and_separators),
        cmocka_unit_test(f1_escapes_are_decoded_once_and_only_in_uris),
        cmocka_unit_test(f1_a_percent_sign_that_was_not_escaped),
        cmocka_unit_test(f2_another_letter_case),
        cmocka_unit_test(f2_an_absolute_path_from_another_computer),
        cmocka_unit_test(f2_an_absolute_path_that_exists_yields_to_a_copy_beside_the_source),
        cmocka_unit_test(f3_a_missing_file_is_named),
        cmocka_unit_test(references_lead_only_to_regular_files),
        cmocka_unit_test(paths_of_every_length_near_the_limit_fail_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
