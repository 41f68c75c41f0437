// A folder of generated files, and a set of assets to load them with.
#ifndef DIORAMA_TESTS_LIMITS_YARD_H
#define DIORAMA_TESTS_LIMITS_YARD_H

#include "support/check.h"
#include "support/gltf_builder.h"
#include "support/scratch.h"

#include <diorama/diorama.h>

typedef struct Yard {
    Scratch scratch;
    DioAssets *assets;
    DioError error;
} Yard;

#define YARD_TEST(name)                                                                            \
    static void name##_body(Yard *yard);                                                           \
    static void name(void **state) { name##_body(*state); }                                        \
    static void name##_body(Yard *yard)
#define yard_test(name) cmocka_unit_test_setup_teardown(name, yard_set_up, yard_tear_down)

int yard_set_up(void **state);
int yard_tear_down(void **state);

// These texts last as long as the folder.
const char *yard_text(Yard *yard, const char *format, ...) PRINTF_LIKE(2, 3);
const char *yard_repeat(Yard *yard, const char *piece, size_t count);

// Each returns the path. In the first, ' stands for ".
const char *yard_write(Yard *yard, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);
const char *yard_write_glb(Yard *yard, const char *name, GltfFile file);

#endif
