// Metallic-roughness materials, and the textures that they refer to.
#ifndef DIORAMA_ASSET_MATERIAL_H
#define DIORAMA_ASSET_MATERIAL_H

#include "asset/extras.h"

#include <diorama/inspect.h>

typedef enum TextureWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } TextureWrap;
typedef enum MipmapMode { MIPMAP_LINEAR, MIPMAP_NEAREST, MIPMAP_NONE } MipmapMode;

// Zeroed, it is the default: repeating, linear, with mipmaps.
typedef struct Sampler {
    TextureWrap wrap_u, wrap_v;
    bool magnify_nearest, minify_nearest;
    MipmapMode mipmaps;
} Sampler;

typedef struct Texture {
    const char *name;
    uint32_t image; // NO_INDEX if it has none that can be read; no material refers to it then
    Sampler sampler;
} Texture;

typedef enum MaterialMap {
    MAP_BASE_COLOR,         // sRGB, with alpha
    MAP_METALLIC_ROUGHNESS, // roughness in green, metallic in blue
    MAP_NORMAL,
    MAP_OCCLUSION, // in red
    MAP_EMISSIVE,  // sRGB
    MAP_COUNT
} MaterialMap;

typedef struct TextureUse {
    uint32_t texture;      // NO_INDEX for none
    uint32_t uv_set;       // 0 or 1
    float transform[2][3]; // the rows of the matrix that takes (u, v, 1) to the texture
} TextureUse;

typedef struct Material {
    const char *name;
    const Extras *extras; // or NULL
    DioLinearColor base_color;
    float metallic, roughness;
    DioVec3 emissive; // linear, times the emissive strength
    float normal_scale, occlusion_strength;
    DioAlphaMode alpha_mode;
    float alpha_cutoff;
    bool double_sided, unlit;
    bool skips_depth_test, inverts_depth_write; // only a .diomat can ask for these
    TextureUse maps[MAP_COUNT];
} Material;

// For field tables: the names of DioFilter's values, then NULL.
extern const char *const filter_names[];

// False, with an error that names `function`, for a value that is not a DioFilter.
bool filter_check(DioFilter filter, const char *function, DioError *error);

// glTF's defaults: white, fully metallic and rough, opaque, with no textures.
Material material_default(void);

// Leaves a map out, with the factors that would mislead without it.
void material_drop_map(Material *material, MaterialMap map);

static inline bool material_writes_depth(const Material *material) {
    return (material->alpha_mode != DIO_ALPHA_BLEND) != material->inverts_depth_write;
}

bool texture_use_is_transformed(const TextureUse *use);

#endif
