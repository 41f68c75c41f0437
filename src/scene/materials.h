// Custom materials, and how a mesh node differs from what its asset says.
#ifndef DIORAMA_SCENE_MATERIALS_H
#define DIORAMA_SCENE_MATERIALS_H

#include "asset/shader.h"
#include "scene/scene.h"

#include <diorama/material.h>

// Mesh nodes of one style can be drawn together. 0 is as authored.
typedef uint32_t Style;
enum {
    STYLE_UNLIT = 1 << 0,
    STYLE_NO_SHADOW = 1 << 1,
    STYLE_DRESSED = 1 << 2, // see NodeDetails.dress
    STYLE_BLENDS = 1 << 3,  // as its custom material says
    STYLE_WIREFRAME = 1 << 4,
    STYLE_MATERIAL_SHIFT = 5, // the rest is that one's slot, plus 1
};

typedef struct MaterialTexture {
    DioAsset image;
    AssetRevision *revision; // NULL for none
} MaterialTexture;

typedef struct CustomMaterial {
    const Shader *shader;
    DioMaterialOptions options;
    float *values;
    DioAsset file; // that its source is from, which counts one use; or null
    MaterialTexture textures[SHADER_MOST_TEXTURES];
} CustomMaterial;

typedef struct KeptShader {
    const Shader *shader;
    Arena arena;
    uint32_t users; // materials
} KeptShader;

struct Materials {
    HandlePool handles;
    ARRAY(CustomMaterial) items; // by slot
    ARRAY(KeptShader) shaders;
    float reach; // the largest that any has
};

// NULL if it has none.
static inline const CustomMaterial *style_material(const Materials *materials, Style style) {
    uint32_t number = style >> STYLE_MATERIAL_SHIFT;
    return number ? &materials->items.items[number - 1] : NULL;
}

// The shader that has this source, which is read if it is new. NULL on failure.
const Shader *materials_shader(Scene *scene, const char *name, const char *source, DioError *error);

// Frees the shaders that no material has. The renderer keeps programs by their shader's address, so
// `forget` is told of each first.
void materials_sweep(Scene *scene, void (*forget)(void *context, const Shader *shader),
                     void *context);

// `file` may be null. Null if there is no memory.
DioMaterial materials_add(Scene *scene, const Shader *shader, DioAsset file,
                          const DioMaterialOptions *checked);

// Uniforms that keep their name and type keep their values. False, changing nothing, if there is no
// memory.
bool materials_set_shader(Scene *scene, CustomMaterial *material, const Shader *shader);

// NULL for a stale handle.
CustomMaterial *materials_find(const Scene *scene, DioMaterial material);

// The style's bits that stand for it; 0 for NULL.
Style materials_style(const Scene *scene, const CustomMaterial *material);

void materials_set_texture(Scene *scene, MaterialTexture *texture, DioAsset image);
void materials_remove(Scene *scene, CustomMaterial *material);

// Replaces the bits of `mask` in every mesh at and under a node. False if there is no mesh.
bool materials_restyle(Scene *scene, uint32_t root, Style mask, Style bits);

// Of the first mesh at or under a node that has one; or null.
DioMaterial materials_first(const Scene *scene, uint32_t root);

#define STYLE_OF_MATERIAL                                                                          \
    (~(Style)(STYLE_UNLIT | STYLE_NO_SHADOW | STYLE_DRESSED | STYLE_WIREFRAME))

void materials_release(Scene *scene);

#endif
