// A world, and a folder in which to write assets and pack them.
#ifndef DIORAMA_TESTS_PACK_SHELF_H
#define DIORAMA_TESTS_PACK_SHELF_H

#include "support/scratch.h"
#include "support/world.h"

// The scratch folder is the working one meanwhile.
typedef struct Shelf {
    World *world;
    DioAssets *assets;
    Scratch scratch;
    int first_folder;
} Shelf;

// The body of a SHELF_TEST sees `shelf` and `assets`.
#define SHELF_TEST(name)                                                                           \
    static void name##_body(Shelf *shelf, DioAssets *assets);                                      \
    static void name(void **state) { name##_body(*state, ((Shelf *)*state)->assets); }             \
    static void name##_body(__attribute__((unused)) Shelf *shelf,                                  \
                            __attribute__((unused)) DioAssets *assets)
#define shelf_test(name) cmocka_unit_test_setup_teardown(name, shelf_set_up, shelf_tear_down)

int shelf_set_up(void **state);
int shelf_tear_down(void **state);

// Gives it an app, whose assets take the place of its own.
DioApp *shelf_open_world(Shelf *shelf, int32_t threads);

// With ' standing for ".
void put_text(Shelf *shelf, const char *name, const char *text);
void put_image(Shelf *shelf, const char *name, uint32_t rgb);

// An unlit square 4 metres wide that shows the image at this path.
void put_card(Shelf *shelf, const char *name, const char *image);

// Packs a folder and then renames it, so that nothing can be loaded from it.
void pack_away(Shelf *shelf, const char *folder, const char *pack);

// The text of a data file, or the message of the failure to load it.
const char *text_of(Shelf *shelf, const char *name);

#endif
