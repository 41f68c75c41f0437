// The data that the mesh shaders read, laid out as shaders/blocks.glsl and mesh.vert declare it.
#ifndef DIORAMA_RENDER_UNIFORMS_H
#define DIORAMA_RENDER_UNIFORMS_H

#include "asset/material.h"
#include "core/transform.h"

enum {
    MOST_SUNS = 32,
    JOINTS_A_ROW = 512, // three texels each, within the 2,048 that ES 3.0 promises
    MORPHS_A_ROW = 1024,
};

typedef enum UniformBlock { BLOCK_FRAME, BLOCK_MATERIAL } UniformBlock;

// The material's maps take the units before these.
enum {
    UNIT_JOINT_MATRICES = MAP_COUNT,
    UNIT_MORPH_OFFSETS,
    UNIT_MORPH_WEIGHTS,
    UNIT_LIGHTS, // these two hold either the 2D lights or the lamps
    UNIT_LIGHT_LISTS,
    UNIT_SHADOW_MAP,
    UNIT_POSE_TABLE, // these three are for models as particles
    UNIT_JOINT_TABLE,
    UNIT_WEIGHT_TABLE,
    UNIT_CUSTOM = 16, // and those after it
};

typedef enum Attribute {
    ATTRIBUTE_POSITION,
    ATTRIBUTE_NORMAL,
    ATTRIBUTE_TANGENT,
    ATTRIBUTE_UV0,
    ATTRIBUTE_UV1,
    ATTRIBUTE_COLOR,
    ATTRIBUTE_JOINTS0,
    ATTRIBUTE_WEIGHTS0,
    ATTRIBUTE_JOINTS1,
    ATTRIBUTE_WEIGHTS1,
    ATTRIBUTE_INSTANCE_ROW0, // and the two rows after it
    ATTRIBUTE_INSTANCE_TINT = ATTRIBUTE_INSTANCE_ROW0 + 3,
    ATTRIBUTE_INSTANCE_DATA,
} Attribute;

typedef struct SunUniforms {
    DioVec3 radiance;
    float unused;
    DioVec3 direction;
    float padding;
} SunUniforms;

// As shaders/lamps.glsl reads it.
typedef struct ClusterUniforms {
    float cells_to_a_pixel, columns, rows, slices;
    float nearest, inverse_span, unused[2];
} ClusterUniforms;

typedef struct SkyColors {
    DioLinearColor horizon, top, bottom; // the first has the sharpness for its alpha
} SkyColors;

// As shaders/fog.glsl reads it.
typedef struct FogUniforms {
    float scale, offset, density, falloff;
    float log_thickness, spread, unused[2];
    SkyColors colors;
} FogUniforms;

#define NO_FOG ((FogUniforms){.offset = 1})

// As shaders/sun_shadow.glsl reads it.
typedef struct ShadowUniforms {
    float ends[4], texels[4];
    float radius_in_map, taps, bias, radius;
    Affine cascades[4];
} ShadowUniforms;

// What every mesh in a pass needs of its shader.
enum {
    PASS_IN_2D = 1 << 0,
    PASS_FOG = 1 << 1,
    PASS_LAMPS = 1 << 2,
    PASS_SUN_SHADOW = 1 << 3,
    PASS_DEPTH_ONLY = 1 << 4,
};

// From a place to the cell of the picture whose list of 2D lights holds for it.
typedef struct LightGrid {
    float to_cell[4];
    DioVec2 origin, size;
} LightGrid;

typedef struct FrameUniforms {
    DioMat4 view_projection;
    DioVec3 eye;
    float time;
    float backward[4], forward[4], sky[4], ground[4];
    uint32_t sun_count, tone_mapping, needs, padding; // the third has the PASS_ bits
    LightGrid grid;                                   // in 2D, as are the next
    float slice_depth, has_lights_2d, unused[2];
    ClusterUniforms clusters;
    FogUniforms fog;
    ShadowUniforms shadow;
    SunUniforms suns[MOST_SUNS];
} FrameUniforms;

typedef struct MaterialUniforms {
    DioLinearColor base_color;
    DioVec3 emissive;
    float alpha_cutoff;
    float metallic, roughness, normal_scale, occlusion_strength;
    float uv_rows[MAP_COUNT][2][4];
} MaterialUniforms;

enum { SIDE_BACK, SIDE_FRONT };

typedef struct Instance {
    Affine world;
    DioLinearColor tint;
    uint32_t first_joint;
    uint32_t first_morph, morph_count;
    uint16_t side;  // which faces to draw, for materials that draw their two sides in turn
    uint16_t slice; // in 2D, its model's place in the order
} Instance;

// One active morph target of one instance.
typedef struct MorphUse {
    float rows[3]; // where its positions, normals and tangents start in the mesh's texture, or -1
    float weight;
} MorphUse;

#endif
