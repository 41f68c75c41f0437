// A scratch project to import into, and ways to see what is in it.
#ifndef DIORAMA_TESTS_IMPORT_PROJECT_WORKSHOP_H
#define DIORAMA_TESTS_IMPORT_PROJECT_WORKSHOP_H

#include "asset/prefab.h"
#include "core/file.h"
#include "support/check.h"
#include "support/scratch.h"

#include <diorama/import.h>

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

// The result and the prefab last until the next import and the next load.
typedef struct Workshop {
    Scratch scratch;
    DioImportOptions options;
    DioImport *import;
    const DioImportResult *result; // the last that came
    int counts[DIO_IMPORT_REMOVED + 1];
    Prefab *prefab;
    DioError error;
} Workshop;

int workshop_open(void **state);
int workshop_close(void **state);

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare
#define WORKSHOP_TEST(name)                                                                        \
    static void name##_in(Workshop *shop);                                                         \
    static void name(void **state) { name##_in(*state); }                                          \
    static void name##_in(Workshop *shop)
#define workshop_test(name) cmocka_unit_test_setup_teardown(name, workshop_open, workshop_close)

// Names are from the project's root.
const char *shop_path(Workshop *shop, const char *name);
Bytes shop_read(Workshop *shop, const char *name);
void shop_write(Workshop *shop, const char *name, const char *text);
void shop_copy(Workshop *shop, const char *from, const char *to);
void shop_move(Workshop *shop, const char *from, const char *to);
void shop_remove(Workshop *shop, const char *name); // a file, or a folder and all in it

// Puts exports/yard_<number>.glb under a name.
void shop_export(Workshop *shop, int number, const char *name);

bool shop_try(Workshop *shop, const char *name);
void shop_import(Workshop *shop, const char *name);
const Prefab *shop_load(Workshop *shop, const char *name);

// The names and a hash of the bytes of every file below a folder that is not hidden.
const char *shop_contents(Workshop *shop, const char *folder);

// Of all that a prefab got from its products; 0 if it cannot be loaded.
uint64_t fingerprint_of(const char *path);

// The messages that have the code, one after another.
const char *notes_of(Workshop *shop, const DioNote *notes, int64_t count, const char *code);

#define assert_same_id(a, b) assert_string_equal(dio_id_text(a).chars, dio_id_text(b).chars)

#endif
