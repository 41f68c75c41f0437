from sandbox import SandboxTest

HEADER = """
#include <stdbool.h>
#include <stdint.h>
#define DIO_API extern
#define DIO_HALF 0.5f
#ifdef __cplusplus
#define DIO_NOWHERE (DioPoint{})
#endif
enum { DIO_MOST = 1 << 3 };
typedef enum DioSide { DIO_LEFT, DIO_RIGHT } DioSide;
typedef struct DioOptionsHeader { const void *table; } DioOptionsHeader;
typedef struct DioPoint { float x, y; } DioPoint;
typedef struct DioHopOptions { DioOptionsHeader header; float height; } DioHopOptions;
// It may grow at its end.
typedef struct DioEvent { int32_t id; } DioEvent;
// The structs may grow at their ends.
typedef struct DioInfo { int32_t count; } DioInfo;
typedef struct DioMeasure { double area; } DioMeasure;
typedef void (*DioCallback)(int32_t id, void *user);
DIO_API const DioInfo *dio_info(DioMeasure *measure);
DIO_API bool dio_hop(DioPoint to, float seconds);
static inline int dio_one(void) { return 1; }
"""
OPTIONS = """## DioHopOptions
| `height` | 0 to 9 | 1 | Metres. |
| `side` | left, right | left | Which way. |
"""
COMMAND = r"""#!/bin/sh
if [ "$1" = --help ]; then printf 'Commands:\n  view [FILE]  Shows it\n'; exit; fi
printf 'Flags:\n  -o, --output OUT  Where\n  --stats           Counts\n'
"""
SOURCE = """
void add(Notes *notes, const char *code, const char *text);
void f(void) { add(pick(a, "b"), "orphan", "gone"); say("%s [far-away]"); code = "too-big"; }
"""
FILES = {"include/diorama/hop.h": HEADER, "include/diorama/empty.h": "", "docs/options.md": OPTIONS,
         "build/diorama": COMMAND, "src/notes.c": SOURCE}

# What is replaced, with what, and the complaint.
BREAKS = [
    ("DIO_API bool dio_hop(DioPoint to, float seconds);", "", "function dio_hop was removed"),
    ("float seconds", "double seconds", "function dio_hop was changed"),
    ("DIO_API bool dio_hop", "DIO_API int dio_hop", "function dio_hop was changed"),
    ("DIO_API bool dio_hop", "static inline bool dio_hop", "function dio_hop was removed"),
    ("dio_one(void)", "dio_one(int more)", "inline dio_one was changed"),
    ("id, void *user", "id", "type DioCallback was changed"),
    ("float x, y;", "float y, x;", "field DioPoint.x was changed"),
    ("float x, y;", "float x;", "field DioPoint.y was removed"),
    ("int32_t id; }", "uint32_t id; }", "field DioEvent.id was changed"),
    ("float x, y;", "float x, y, z;", "field DioPoint.z was added to a struct that may not grow"),
    ("double area;", "double area, volume;", "field DioMeasure.volume was added to a struct that may not"),
    ("float height;", "float width, height;", "field DioHopOptions.height was changed"),
    ("float height;", "float height; bool twice;", "field DioHopOptions.twice is at 12, inside the 16 bytes"),
    ("float height; }", "float height; } __attribute__((aligned(32)))", "struct DioHopOptions was changed"),
    ("// It may grow at its end.", "", "struct DioEvent was changed"),
    ("DIO_LEFT, DIO_RIGHT", "DIO_LEFT, DIO_MIDDLE, DIO_RIGHT", "value DIO_RIGHT was changed"),
    ("DIO_LEFT, DIO_RIGHT", "DIO_LEFT", "value DIO_RIGHT was removed"),
    ("1 << 3", "1 << 4", "value DIO_MOST was changed from `8` to `16`"),
    ("0.5f", "0.6f", "macro DIO_HALF was changed"),
    ("DIO_NOWHERE", "DIO_NO_PLACE", "macro DIO_NOWHERE in C++ was removed"),
    ("`height`", "`rise`", "option DioHopOptions.height was removed"),
    ("| 1 |", "| 2 |", "option DioHopOptions.height was changed"),
    ("left, right", "left, east", "choice DioHopOptions.side=right was removed"),
    ("view", "show", "command diorama view was removed"),
    ("-o, --output", "--output", "flag diorama view -o was removed"),
    ("--stats  ", "--stats N", "flag diorama view --stats was changed"),
    ('"orphan"', '"lost"', "note orphan was removed"),
    ("far-away", "too-far", "note far-away was removed"),
    ("too-big", "too-large", "note too-big was removed"),
]
ADDITIONS = [
    ("static inline", "DIO_API void dio_new(void);\nstatic inline"),
    ("DIO_RIGHT }", "DIO_RIGHT, DIO_MIDDLE }"),
    ("float height;", "float height; uint8_t padding_1[4]; bool twice;"),
    ("int32_t id; }", "int32_t id, more; }"),
    ("int32_t count;", "int32_t count, more;"),
    ("left, right", "left, right, middle"),
]


class ApiTest(SandboxTest):
    def setUp(self):
        super().setUp()
        self.edit()
        self.assertEqual(self.check("--record", "--unreleased"), (0, ""))
        self.listing = self.root / "api/listing.txt"

    def edit(self, *changes):
        files = FILES
        for old, new in changes:
            self.assertIn(old, "".join(files.values()))
            files = {name: text.replace(old, new) for name, text in files.items()}
        for name, text in files.items():
            self.write(name, text).chmod(0o755)

    def check(self, *flags):
        done = self.run_script("check_api.py", "--root", self.root, *flags)
        return done.returncode, done.stdout

    def assert_fails(self, complaint, *flags):
        status, output = self.check(*flags)
        self.assertEqual(status, 1)
        self.assertIn(complaint, output)

    def test_comments_and_the_names_of_parameters_may_change(self):
        self.edit(("float seconds", "float time"), ("Metres", "Feet"), ("enum {", "// The most.\nenum {"))
        self.assertEqual(self.check(), (0, ""))

    def test_each_kind_of_break_fails(self):
        for old, new, complaint in BREAKS:
            with self.subTest(complaint):
                self.edit((old, new))
                self.assert_fails(complaint)

    def test_a_removed_header_fails(self):
        (self.root / "include/diorama/empty.h").unlink()
        self.assert_fails("header empty.h was removed")

    def test_additions_fail_until_they_are_recorded(self):
        self.edit(*ADDITIONS)
        self.assert_fails("function dio_new is new")
        self.assertEqual(self.check("--record"), (0, ""))
        self.assertEqual(self.check(), (0, ""))
        self.edit()
        self.assert_fails("function dio_new was removed")

    def test_a_break_is_recorded_only_with_the_flag(self):
        before = self.listing.read_text()
        self.edit(BREAKS[0][:2])
        self.assert_fails(BREAKS[0][2], "--record")
        self.assertEqual(self.listing.read_text(), before)
        self.assertEqual(self.check("--record", "--unreleased"), (0, ""))
        self.assertEqual(self.check(), (0, ""))

    def test_the_flag_excuses_only_what_came_after_the_release(self):
        self.assertEqual(self.check("--release"), (0, ""))
        self.edit(*ADDITIONS)
        self.assertEqual(self.check("--record"), (0, ""))
        self.edit()
        self.assertEqual(self.check("--record", "--unreleased"), (0, ""))
        self.edit(BREAKS[0][:2])
        self.assert_fails("the last release", "--record", "--unreleased", "--release")

    def test_a_missing_listing_fails(self):
        self.listing.unlink()
        self.assert_fails("listing.txt", "--record")

    def test_what_cannot_be_listed_fails(self):
        for old, new in (("float x, y;", "int x : 2;"), ("enum { DIO_MOST = 1 << 3 }", "int dio_most")):
            self.edit((old, new))
            self.assertEqual(self.check("--record", "--unreleased")[0], 1)
