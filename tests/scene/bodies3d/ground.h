// Solids for tests, made through the public API, and a character to walk among them.
#ifndef DIORAMA_TESTS_BODIES3D_GROUND_H
#define DIORAMA_TESTS_BODIES3D_GROUND_H

#include "oracle.h"
#include "support/picture.h"

#include "core/vector.h"

#define STEP (1.0f / 60)
#define GRAVITY 20.0f
#define RADIUS 0.3f
#define HEIGHT 1.8f
#define V3(...) ((DioVec3){__VA_ARGS__})
#define BOX(...) box_between((const float[]){__VA_ARGS__})

#define assert_node(got, want) assert_int_equal((got).id, (want).id)

static inline DioBounds box_between(const float *ends) {
    return (DioBounds){vec3_load(ends), vec3_load(ends + 3)};
}

void soup_add(Soup *soup, DioVec3 a, DioVec3 b, DioVec3 c);
void soup_add_quad(Soup *soup, DioVec3 a, DioVec3 b, DioVec3 c, DioVec3 d);
void soup_add_box(Soup *soup, DioBounds box);

// Across the whole box, rising along X.
void soup_add_ramp(Soup *soup, DioBounds box);

DioAsset soup_asset(DioApp *app, const Soup *soup);

// Returns the model's root.
DioNode add_soup(DioApp *app, const Soup *soup);

DioNode add_box(DioApp *app, const char *name, DioBodyType type, DioBounds box);
DioNode add_floor(DioApp *app);
void shift(DioApp *app, DioNode node, DioVec3 by);

// Its node is at its feet.
typedef struct Hero {
    DioApp *app;
    DioNode node;
    DioMoveOptions3d options;
    DioMove3d move; // the latest
} Hero;

Hero add_hero(DioApp *app, DioVec3 place);
DioVec3 hero_place(const Hero *hero);

// For some steps under gravity. Returns in how many of them it was off the floor.
int hero_run(Hero *hero, float speed_x, float speed_z, int steps);

#endif
