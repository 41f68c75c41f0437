// Light and darkness in 2D. Darkness lies over the world and under floating nodes. Any number of
// lights cut holes in it, glow, and shade what has a normal map. docs/lighting.md has the formulas.
#ifndef DIORAMA_LIGHT2D_H
#define DIORAMA_LIGHT2D_H

#include <diorama/color.h>
#include <diorama/node2d.h>

// Both belong to the stage: a pushed one starts with those beneath it, and an exit undoes them. A
// map's own properties take their place until the map is destroyed or they are set again.

// Its alpha is how dark it is. It starts transparent.
DIO_API DioColor dio_stage_darkness(const DioApp *app);
DIO_API bool dio_stage_set_darkness(DioApp *app, DioColor darkness, DioError *error);

// How bright a normal-mapped pixel is where no light reaches. It starts black.
DIO_API DioColor dio_stage_base_light(const DioApp *app);
DIO_API bool dio_stage_set_base_light(DioApp *app, DioColor base, DioError *error);

// Lengths are in the node's space, so a light turns and grows with its node.
typedef struct DioLightOptions2d {
    DioOptionsHeader header;
    DioColor color;
    float intensity;
    float radius_x, radius_y; // NaN for the second makes it round
    float softness;           // the share of the radius over which its cut fades; 0 is a hard edge
    float height;             // above the world; NaN is 0.075 of the larger radius
    bool illumination_only;   // cuts and shades, and does not glow
    bool cast_shadows;
    float cone_angle;    // radians from edge to edge, about the node's +X; 2 pi is all round
    float cone_softness; // the share of that over which it fades
    float flicker;       // from 0 to 1: how far it dims and shrinks at random
    float flicker_rate;  // changes in a second of game time
} DioLightOptions2d;

DIO_API void dio_light_options_2d_init(DioLightOptions2d *options, size_t size);
static inline DioLightOptions2d dio_light_options_2d(void) {
    DioLightOptions2d options;
    dio_light_options_2d_init(&options, sizeof options);
    return options;
}

// It shines for as long as its node is visible. The node's tint and opacity play no part.
DIO_API DioNode dio_light_create_2d(DioApp *app, const DioLightOptions2d *options, DioError *error);

// `options` must have come from dio_light_options_2d. A map's object of the class Light2d stands
// for its light, which is its child.
DIO_API bool dio_light_get_options_2d(const DioApp *app, DioNode light, DioLightOptions2d *options,
                                      DioError *error);
DIO_API bool dio_light_set_options_2d(DioApp *app, DioNode light, const DioLightOptions2d *options,
                                      DioError *error);

// A node that casts shadows and draws nothing, as a map's collision shapes do. The points are
// copied: a polygon, which may be concave, or just two for a thin wall. What it covers stays lit.
DIO_API DioNode dio_occluder_create(DioApp *app, const DioVec2 *points, int32_t count,
                                    DioError *error);

// Keeps the darkness and shading off a sprite, shape, text, map layer or 2D model.
DIO_API bool dio_node_set_self_lit(DioApp *app, DioNode node, bool on, DioError *error);

#endif
