// 2D lights, and what the formulas of docs/lighting.md make of them, worked out apart from the
// engine.
#ifndef DIORAMA_TESTS_LAMPS_H
#define DIORAMA_TESTS_LAMPS_H

#include "support/picture.h"

typedef struct Lamp {
    double x, y, angle;
    DioLightOptions2d options;
} Lamp;

// What is under the lights at a point.
typedef struct Ground {
    double color[3];
    bool has_normal;
    double normal[3], normal_alpha, shininess; // X is right, Y down and Z towards the viewer
    double tint[3];                            // counts only with a normal
} Ground;

typedef struct Lighting {
    const Lamp *lamps;
    int count;
    DioColor darkness, base;
} Lighting;

// From 0 to 1. False where a hard edge is too near to say.
bool expected_color(const Lighting *lighting, Ground ground, double x, double y, double color[3]);

// That the last picture is within 2 of 255 of that, wherever it can be said.
#define assert_lit_as(picture, lighting, ground_at)                                                \
    check_lit_as(picture, lighting, ground_at, __FILE__, __LINE__)
void check_lit_as(const Picture *picture, const Lighting *lighting,
                  Ground (*ground_at)(int x, int y), const char *file, int line);

// White, round, hard-edged and without a glow.
Lamp plain_lamp(double x, double y, float radius);
DioNode place_lamp(DioApp *app, const Lamp *lamp);

// Makes all of the lighting in the app.
void set_lighting(DioApp *app, const Lighting *lighting);

DioAsset plain_image(DioApp *app, int width, int height, uint32_t rgba);

// A sprite whose position is its top left corner.
DioNode slab(DioApp *app, uint32_t rgb, float x, float y, float width, float height);

#define PITCH_BLACK ((DioColor){0, 0, 0, 1})
#define CLEAR ((DioColor){0, 0, 0, 0})

enum { BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF };

#endif
