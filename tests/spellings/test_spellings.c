// Every text format in every spelling: it gives the clean file's values, or says what is wrong.
#include "formats.h"

#include "asset/image_codec.h"
#include "core/array.h"
#include "core/error.h"

#include <iconv.h>
#include <locale.h>
#include <math.h>
#include <string.h>

// An outcome is NULL for the same values and no word; the same values and a note that says this;
// or else what the refusal must say.
#define NOTED(text) "note: " text
#define NEVER "" // nobody writes it in that syntax
#define EVERYWHERE(outcome)                                                                        \
    { outcome, outcome, outcome, outcome }
#define IN_JSON(outcome)                                                                           \
    { outcome, NEVER, NEVER, NEVER }

// What is left out is as in the clean file.
typedef struct Spelling {
    const char *label;
    const char *outcomes[SYNTAX_COUNT];
    const char *one, *half, *zero, *name, *image, *last_comma, *comment;
    const char *name_read, *image_file; // where they are not as they were written
    const char *before, *after, *line_end, *quote, *encoding;
    bool repeats_key, lacks_last_line_end;
} Spelling;

#define MARK "\xEF\xBB\xBF"
#define NFC "caf\xC3\xA9"
#define NFD "cafe\xCC\x81"
#define LATIN_1 "caf\xE9"
#define FAR_NAME "\xE6\xA3\xAE \xD0\x96\xF0\x9F\xA6\x8A"
#define OTHER_SPELLING EVERYWHERE(NOTED("was found as"))

static const Spelling spellings[] = {
    {"clean", .outcomes = {0}},
    {"a byte-order mark", .before = MARK},
    {"CRLF", .line_end = "\r\n"},
    {"CR alone", .line_end = "\r"},
    {"Notepad's UTF-8", .before = MARK, .line_end = "\r\n", .name = NFC},
    {"blanks before line ends", {[SYNTAX_GLSL] = NEVER}, .line_end = " \t\n"},
    {"empty lines around it", .before = "\n\r\n", .after = "\n \n"},
    {"no last line end", .lacks_last_line_end = true},
    {"Notepad's UTF-16",
     {"UTF-16", "UTF-16", NULL, "UTF-16"},
     .before = MARK,
     .line_end = "\r\n",
     .name = NFC,
     .encoding = "UTF-16LE"},
    {"UTF-16, high byte first",
     {"UTF-16", "UTF-16", NULL, "UTF-16"},
     .before = MARK,
     .encoding = "UTF-16BE"},
    {"UTF-16 without a mark", {"UTF-16", "UTF-16", NULL, "UTF-16"}, .encoding = "UTF-16LE"},

    {"a name beyond Latin", .name = FAR_NAME},
    {"a name in NFD", .name = NFD},
    {"a name in Latin-1", {"UTF-8", NULL, "UTF-8", NULL}, .name = LATIN_1, .name_read = NFC},
    {"a name in JSON's escapes", IN_JSON(NULL), .name = "caf\\u00E9\\/\\ud83e\\udd8a",
     .name_read = NFC "/\xF0\x9F\xA6\x8A"},
    {"a name in XML's escapes",
     {NEVER, NEVER, NULL, NEVER},
     .name = "caf&#233; &amp;",
     .name_read = NFC " &"},
    {"a path beyond Latin", .image = FAR_NAME ".png"},
    {"NFC for a file in NFD", OTHER_SPELLING, .image = NFC ".png", .image_file = NFD ".png"},
    {"NFD for a file in NFC", OTHER_SPELLING, .image = NFD ".png", .image_file = NFC ".png"},
    {"a folder in NFD and capitals", OTHER_SPELLING, .image = NFC "/a.png",
     .image_file = "CAFE\xCC\x81/a.png"},
    {"a file's name in Latin-1", OTHER_SPELLING, .image = NFC ".png", .image_file = LATIN_1 ".png"},
    {"a path from Windows",
     {"backslash must be doubled", NULL, NULL, NULL},
     .image = "art\\a.png",
     .image_file = "art/a.png"},

    {"1.0 for a whole number", {[SYNTAX_OBJ] = "\"1.0\" is not a corner"}, .one = "1.0"},
    {"an exponent in a whole number", {[SYNTAX_OBJ] = "is not a corner"}, .one = "0.01e2"},
    {"exponents", .half = "5E-1", .zero = "0e+0"},
    {"an exponent of three digits", .half = "5.000000e-001"},
    {"many digits", .half = "0.500000000000000000000000000001"},
    {"minus zero", .zero = "-0"},
    {"minus zero with a point", .zero = "-0.0"},
    {"a plus sign", {"plus sign"}, .one = "+1", .half = "+0.5"},
    {"no digit before the point", {"digit before its point"}, .half = ".5"},
    {"no digit after the point", {"digit after its point"}, .zero = "0."},
    {"a leading zero", {"leading zero"}, .one = "01", .half = "00.5"},
    {"a decimal comma",
     {"decimal comma", NOTED("a comma in a number"), "a number, not \"0,5\""},
     .half = "0,5"},
    {"NaN", {"no NaN", NEVER, "a number, not \"NaN\""}, .half = "NaN"},
    {"a minus from a web page",
     {"minus sign", NEVER, "must be a number"},
     .zero = "\xE2\x88\x92"
             "0"},

    {"a trailing comma", IN_JSON("trailing comma"), .last_comma = ",\n"},
    {"a line comment", {"comment", NEVER, NEVER, NULL}, .comment = "// it's {new}\n"},
    {"a block comment", {"comment", NEVER, NEVER, NULL}, .comment = "/* " NFC " */"},
    {"a comment first", {"comment", NEVER, NEVER, NULL}, .before = "// by me\n"},
    {"a comment after #", {"comment", NULL, NEVER, NEVER}, .comment = "# " LATIN_1 "\n"},
    {"an XML comment", {NEVER, NEVER, NULL, NEVER}, .comment = "<!-- " NFC " -->"},
    {"a no-break space", {"no-break space", NULL, NEVER, "not ASCII"}, .comment = "\xC2\xA0"},
    {"a merge conflict", IN_JSON("merge conflict"), .comment = "\n<<<<<<< HEAD\n"},
    {"a Markdown fence", IN_JSON("Markdown"), .after = "```\n"},
    {"a key twice", IN_JSON(NULL), .repeats_key = true},
    {"single quotes", {NEVER, NEVER, NULL, NEVER}, .quote = "'"},
    {"a key in single quotes", IN_JSON("double quotes"), .comment = "'a':1,"},
    {"a key in curly quotes", IN_JSON("double quotes"),
     .comment = "\xE2\x80\x9C"
                "a\xE2\x80\x9D:1,"},
    {"a key without quotes", IN_JSON("double quotes"), .comment = "a:1,"},
};

static const char *either(const char *given, const char *clean) { return given ? given : clean; }

static const char *fill_blank(Arena *arena, const Format *format, const Spelling *spelling,
                              char blank) {
    switch (blank) {
    case '1': return either(spelling->one, "1");
    case 'H': return either(spelling->half, "0.5");
    case '0': return either(spelling->zero, "0");
    case 'N': return either(spelling->name, "Fox");
    case 'P': return either(spelling->image, "a.png");
    case ',': return either(spelling->last_comma, "");
    case 'C': return either(spelling->comment, "");
    default:
        return spelling->repeats_key ? arena_format(arena, "\"%s\":0.25,", format->half_key) : "";
    }
}

static Bytes encode(Arena *arena, char *text, const char *encoding) {
    size_t left = strlen(text), capacity = 2 * left, room = capacity;
    if (!encoding) return (Bytes){(const uint8_t *)text, left};
    char *encoded = arena_alloc(arena, capacity, 1), *out = encoded;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    assert_int_equal(iconv(converter, &text, &left, &out, &room), 0);
    iconv_close(converter);
    return (Bytes){(const uint8_t *)encoded, capacity - room};
}

static Bytes spell(Arena *arena, const Format *format, const char *pattern,
                   const Spelling *spelling) {
    enum { CAPACITY = 2048 };
    char *text = arena_alloc(arena, CAPACITY, 1);
    size_t length = text_format(text, CAPACITY, "%s", either(spelling->before, ""));
    for (const char *at = pattern; *at && (at[1] || !spelling->lacks_last_line_end); at++) {
        char plain[] = {*at, '\0'};
        const char *piece = *at == '$'    ? fill_blank(arena, format, spelling, *++at)
                            : *at == '\n' ? either(spelling->line_end, "\n")
                            : *at == '\'' ? either(spelling->quote, "\"")
                                          : plain;
        assert_true(length + strlen(piece) < CAPACITY);
        length = (size_t)(stpcpy(text + length, piece) - text);
    }
    text_format(text + length, CAPACITY - length, "%s", either(spelling->after, ""));
    return encode(arena, text, spelling->encoding);
}

static const char *write_in(Game *game, int folder, const char *name, Bytes bytes) {
    name = arena_format(&game->scratch.arena, "%d/%s", folder, name);
    return scratch_write(&game->scratch, name, bytes.data, bytes.size);
}

// Gives the path to read.
static const char *write_files(Game *game, int folder, const Format *format,
                               const Spelling *spelling, Bytes text) {
    Arena *arena = &game->scratch.arena;
    if (strstr(format->text, "$P")) {
        static const uint8_t pixels[IMAGE_SIDE * IMAGE_SIDE * 4] = {255, 0, 0, 255};
        static Bytes png;
        static uint8_t png_bytes[256];
        if (!png.data) {
            Image image = {"", IMAGE_SIDE, IMAGE_SIDE, pixels};
            assert_true(image_encode_png(&image, arena, &png, &game->error));
            png.data = memcpy(png_bytes, png.data, png.size);
        }
        write_in(game, folder, either(spelling->image_file, either(spelling->image, "a.png")), png);
    }
    const char *path = write_in(game, folder, format->file, text);
    if (!format->opener) return path;
    Spelling plain = {.name = either(spelling->name_read, spelling->name)};
    return write_in(game, folder, format->opener,
                    spell(arena, format, format->opener_text, &plain));
}

// Only what the format has a blank for.
static const char *find_misreading(const Format *format, const Spelling *spelling,
                                   const Reading *reading) {
    const char *name = either(spelling->name_read, either(spelling->name, "Fox"));
    bool has_one = strstr(format->text, "$1") || format->syntax == SYNTAX_GLSL;
    bool has_name = strstr(format->text, "$N") && format->syntax != SYNTAX_GLSL;
    if (has_one && reading->one != 1) return "the whole number is wrong";
    if (strstr(format->text, "$H") && reading->half != 0.5) return "the fraction is wrong";
    if (strstr(format->text, "$0") && reading->zero != 0) return "the zero is wrong";
    if (has_name && strcmp(reading->name, name) != 0) return "the name is wrong";
    if (strstr(format->text, "$P") && !reading->has_image) return "the image is missing";
    return NULL;
}

static const char *outcome_of(const Format *format, const Spelling *spelling) {
    // In an array a decimal comma makes good JSON, with one number too many.
    bool is_in_array = format->syntax == SYNTAX_JSON && !strstr(format->text, ":$H");
    if (is_in_array && spelling->half && strchr(spelling->half, ',')) return "numbers, not";
    if (spelling->repeats_key && strcmp(format->file, "save.json") == 0)
        return NOTED("more than once");
    return spelling->outcomes[format->syntax];
}

// NULL if it goes as the table says.
static const char *find_fault(Game *game, const Format *format, const Spelling *spelling,
                              const char *path) {
    const char *outcome = outcome_of(format, spelling);
    const char *note = outcome && strncmp(outcome, NOTED(""), 6) == 0 ? outcome + 6 : NULL;
    Reading reading = {NAN, NAN, NAN, "", false};
    game->log[0] = '\0';
    bool is_read = format->read(game, path, &reading);
    if (outcome && !note) {
        // A model outlives an MTL file that cannot be read, with a note.
        if (is_read && format->opener && strstr(game->log, outcome)) return NULL;
        if (is_read) return "it was not refused";
        return strstr(game->error.message, outcome) ? NULL : game->error.message;
    }
    if (!is_read) return game->error.message;
    if (note ? !strstr(game->log, note) : game->log[0] != '\0')
        return game->log[0] ? game->log : "there is no note";
    return find_misreading(format, spelling, &reading);
}

static void try_all(Game *game) {
    Arena *arena = &game->scratch.arena;
    int tried = 0, faults = 0;
    for (const Format *format = formats; format->file; format++) {
        Bytes clean = spell(arena, format, format->text, spellings);
        for (const Spelling *spelling = spellings; spelling < spellings + COUNT_OF(spellings);
             spelling++) {
            const char *outcome = spelling->outcomes[format->syntax];
            Bytes text = spell(arena, format, format->text, spelling);
            bool lacks_blank = spelling != spellings && text.size == clean.size &&
                               memcmp(text.data, clean.data, text.size) == 0;
            if (lacks_blank || (outcome && !*outcome)) continue;
            const char *path = write_files(game, tried++, format, spelling, text);
            const char *fault = find_fault(game, format, spelling, path);
            if (fault) print_error("%s, with %s: %s\n", format->file, spelling->label, fault);
            faults += fault != NULL;
        }
    }
    print_message("%d files\n", tried);
    assert_int_equal(faults, 0);
}

GAME_TEST(each_spelling_reads_like_the_clean_file_or_is_named) { try_all(game); }

GAME_TEST(the_same_holds_in_a_decimal_comma_locale) {
    scratch_enter_comma_locale(&game->scratch);
    try_all(game);
    setlocale(LC_ALL, "C");
}

GAME_TEST(a_syntax_error_has_its_line_whatever_ends_the_lines) {
    static const char *const ends[] = {"\n", "\r\n", "\r"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const char *text =
            arena_format(&game->scratch.arena, "{%s%s\"" NFC "\": +1}", ends[i], ends[i]);
        dio_asset_load_memory(dio_app_assets(app), "a.diofx", text, strlen(text), NULL, error);
        assert_contains(error->message, "line 3, column 9");
    }
}

GAME_TEST(json_that_is_empty_or_cut_short_is_called_that) {
    static const char *const cases[][2] = {
        {MARK "\r\n", "it is empty"}, {"{\"a\": [1,", "cut short"}, {"{\"ver", "cut short"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        dio_asset_load_memory(dio_app_assets(app), "a.diofx", cases[i][0], strlen(cases[i][0]),
                              NULL, error);
        assert_contains(error->message, cases[i][1]);
    }
}

// Its records could not name it.
GAME_TEST(a_source_whose_name_is_not_utf8_is_not_imported) {
    scratch_write_text(&game->scratch, "p/" LATIN_1 ".obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    DioImport *import = dio_import_start(scratch_path(&game->scratch, "p"), NULL, error);
    const DioImportResult *result = dio_import_next(import, INFINITY);
    assert_int_equal(result->status, DIO_IMPORT_FAILED);
    assert_contains(result->error->message, "not UTF-8; rename it");
    assert_null(dio_import_next(import, INFINITY));
    dio_import_destroy(import);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        game_test(each_spelling_reads_like_the_clean_file_or_is_named),
        game_test(the_same_holds_in_a_decimal_comma_locale),
        game_test(a_syntax_error_has_its_line_whatever_ends_the_lines),
        game_test(json_that_is_empty_or_cut_short_is_called_that),
        game_test(a_source_whose_name_is_not_utf8_is_not_imported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
