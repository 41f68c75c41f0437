// Bodies for tests, made through the public API, and a character to walk among them.
#ifndef DIORAMA_TESTS_BODIES_YARD_H
#define DIORAMA_TESTS_BODIES_YARD_H

#include "support/picture.h"

#include <math.h>

#define STEP (1.0f / 60)
#define GRAVITY 900.0f

#define assert_at(app, node, want_x, want_y, slack)                                                \
    assert_vec3_near(dio_node_world_position(app, node), want_x, want_y, 0, slack)
#define assert_vec2_near(got, want_x, want_y, slack)                                               \
    assert_vec3_near(widen(got), want_x, want_y, 0, slack)
#define assert_node(got, want) assert_int_equal((got).id, (want).id)

static inline DioVec3 widen(DioVec2 v) { return (DioVec3){v.x, v.y, 0}; }

DioBodyOptions of_type(DioBodyType type);
DioNode add_node(DioApp *app, const char *name, float x, float y);

// The node is at the box's top left corner.
DioNode add_box(DioApp *app, const char *name, DioBodyType type, DioRect box);
DioNode add_wall(DioApp *app, DioRect box);
DioNode add_one_way(DioApp *app, DioRect box);
DioNode add_triangle(DioApp *app, DioVec2 a, DioVec2 b, DioVec2 c);

void set_layers(DioApp *app, DioNode node, uint32_t layers, uint32_t mask);
void shift(DioApp *app, DioNode node, float x, float y);

typedef enum Build { BUILD_BOX, BUILD_CAPSULE, BUILD_CIRCLE, BUILD_ELLIPSE, BUILD_COUNT } Build;

// Its node is at its feet. It is 12 wide, and 20 tall unless it is a circle.
typedef struct Hero {
    DioApp *app;
    DioNode node;
    DioMoveOptions2d options;
    DioMove2d move; // the latest
} Hero;

Hero add_hero(DioApp *app, Build build, float x, float y);
DioVec2 hero_place(const Hero *hero);

// By this many pixels, in one move.
DioMove2d hero_move(Hero *hero, float x, float y);

// For some steps under gravity, at this speed across.
DioMove2d hero_run(Hero *hero, float speed, int steps);

// "+name " for each beginning and "-name " for each end; a tile has ":column,row" after the name.
typedef struct Diary {
    char text[1024];
    DioContact2d last;
} Diary;

void write_diary(DioApp *app, const DioContact2d *contact, void *user); // a Diary

// Runs a step, and checks and clears what was written.
#define assert_step_tells(app, diary, want)                                                        \
    do {                                                                                           \
        dio_app_step(app, STEP);                                                                   \
        assert_string_equal((diary).text, want);                                                   \
        (diary).text[0] = '\0';                                                                    \
    } while (0)

#endif
