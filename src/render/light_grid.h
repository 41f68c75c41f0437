// The 2D lights that a shot sees, binned by the cells of its picture, so that a pixel pays only for
// those that reach it. Plain data, as shaders/lights_2d.glsl reads it.
#ifndef DIORAMA_RENDER_LIGHT_GRID_H
#define DIORAMA_RENDER_LIGHT_GRID_H

#include "render/cell_lists.h"
#include "render/uniforms.h"
#include "scene/shot.h"

enum { LIGHTS_A_ROW = 256, TEXELS_A_LIGHT = 6 };

// What a shader must be able to do for them; each takes in those before it.
typedef enum LightFeatures {
    LIGHTS_NONE,
    LIGHTS_ROUND,
    LIGHTS_SHAPED,
    LIGHTS_SHADOWS
} LightFeatures;

typedef struct LightTexels {
    DioVec2 place;
    float height, inverse_radius;
    DioVec3 color;
    float hardness;
    float to_disc[4]; // from an offset to the unit disc
    DioVec2 axis;
    float cone_scale, cone_offset;
    float reaches; // where its shadow is in the lists, or 0
    float model_z, unused[2];
    DioVec3 radiance; // the colour in linear light, for models
    float padding;
} LightTexels;

typedef struct SeenLight {
    const Light2d *light;
    DioVec2 axes[2]; // of its ellipse, in the world
    DioVec2 center;
    DioRect reach; // in the world, at its brightest
} SeenLight;

// Start it zeroed.
typedef struct LightBins {
    ARRAY(SeenLight) seen;
    ARRAY(LightTexels) texels; // of the same
    CellLists lists;           // the shadows follow them
    LightGrid grid;
    LightFeatures features;
    Walls walls;
    ShadowWork shadow_work;
} LightBins;

typedef struct LightView {
    const Shot *shot;
    int32_t width, height; // in pixels
    double time;
} LightView;

// The first fills `seen`, `texels` and `features`, and the second the rest. Both are false if there
// is no memory.
bool light_bins_gather(LightBins *bins, const Scene *scene, const LightView *view);
bool light_bins_fill(LightBins *bins, const Scene *scene, const LightView *view);

void light_bins_release(LightBins *bins);

// What the lights' own options call for, in view or not.
LightFeatures light_features_of(const DioLightOptions2d *options);

#endif
