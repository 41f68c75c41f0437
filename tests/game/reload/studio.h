// A folder that is the app's base folder, and ways to save files over those in it.
#ifndef DIORAMA_TESTS_RELOAD_STUDIO_H
#define DIORAMA_TESTS_RELOAD_STUDIO_H

#include "support/scratch.h"
#include "support/world.h"

extern Scratch studio;
extern int reloads; // events so far

#define reload_test(name) cmocka_unit_test_setup_teardown(name, studio_set_up, studio_tear_down)
int studio_set_up(void **state);
int studio_tear_down(void **state);
void studio_attach(DioApp *app);

// With ' for ".
void save_text(const char *name, const char *format, ...) PRINTF_LIKE(2, 3);
void save_glb(const char *name, GltfFile file);

// Columns of 16 by 16 pixels, in these colours, as 0xRRGGBB.
void save_image(const char *name, const uint32_t *colors, uint32_t count);
#define SAVE_IMAGE(name, ...)                                                                      \
    save_image(name, (uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)

// `tops` lists the nodes at the top. Mesh 0 is an unlit white square of this half width, facing +Z.
// A clip called `clip` slides node `driven` from x = 0 to `distance` in 2 s. Light 0 is a sun.
typedef struct Export {
    const char *tops, *nodes, *clip;
    float half, distance;
    int driven;
} Export;
void save_model(const char *name, Export export);

// 4 by 4 cells of 16 pixels. Tiles 1 to 3 are those of tiles.png.
void save_map(const char *name, const char *layers);

// With DioLoadOptions.reload, and then a step that takes no time.
void reload(DioApp *app, const char *name);

// Steps until there have been this many events, or until the log holds this text.
void await_reloads(DioApp *app, int count);
void await_log(World *world, const char *text);

// Fails the test if there is none.
DioNode find(DioApp *app, DioNode root, const char *name);

#endif
