// Restyling meshes: custom materials in GLSL, and plainer switches. docs/materials.md describes the
// shader's side.
#ifndef DIORAMA_MATERIAL_H
#define DIORAMA_MATERIAL_H

#include <diorama/asset.h>
#include <diorama/color.h>
#include <diorama/node.h>

// A shader with its own values for the uniforms. It lasts until it, or the app, is destroyed.
typedef struct DioMaterial {
    uint64_t id;
} DioMaterial;

typedef enum DioMaterialAlpha {
    DIO_MATERIAL_INHERIT = 0, // as the mesh's own material has it
    DIO_MATERIAL_MASK = 1,
    DIO_MATERIAL_BLEND = 2,
    DIO_MATERIAL_ADDITIVE = 3,
} DioMaterialAlpha;

typedef struct DioMaterialOptions {
    DioOptionsHeader header;
    DioMaterialAlpha alpha;
    bool unlit, double_sided; // off leaves each as the mesh has it
    DioFilter filter;         // for its own textures, which repeat
    float reach;              // metres that its vertex function may move a vertex, for culling
} DioMaterialOptions;

DIO_API void dio_material_options_init(DioMaterialOptions *options, size_t size);
static inline DioMaterialOptions dio_material_options(void) {
    DioMaterialOptions options;
    dio_material_options_init(&options, sizeof options);
    return options;
}

// The source is copied, and compiled at once unless another material has the same. A mistake
// in it is an error with `name` and the line.
DIO_API DioMaterial dio_material_create(DioApp *app, const char *name, const char *source,
                                        const DioMaterialOptions *options, DioError *error);

// The same from a file: an asset's name, or a path.
DIO_API DioMaterial dio_material_load(DioApp *app, const char *name,
                                      const DioMaterialOptions *options, DioError *error);

// Meshes that had it go back to their own materials.
DIO_API void dio_material_destroy(DioApp *app, DioMaterial material);

// Uniforms start as 0. `count` is the number of floats in the whole uniform; a mat4 goes column by
// column.
DIO_API bool dio_material_set_floats(DioApp *app, DioMaterial material, const char *uniform,
                                     const float *values, int32_t count, DioError *error);
DIO_API bool dio_material_set_float(DioApp *app, DioMaterial material, const char *uniform,
                                    float value, DioError *error);

// Into a vec3 or a vec4, as linear light.
DIO_API bool dio_material_set_color(DioApp *app, DioMaterial material, const char *uniform,
                                    DioColor color, DioError *error);

// An image, which may be a camera's, lives as long as it is set. A null one reads as white.
DIO_API bool dio_material_set_texture(DioApp *app, DioMaterial material, const char *uniform,
                                      DioAsset image, DioError *error);

// These three are for the meshes that are at and under the node now; it is an error if there are
// none. A null material gives them their own again.
DIO_API bool dio_node_set_material(DioApp *app, DioNode node, DioMaterial material,
                                   DioError *error);
DIO_API bool dio_node_set_unlit(DioApp *app, DioNode node, bool on, DioError *error);
DIO_API bool dio_node_set_cast_sun_shadow(DioApp *app, DioNode node, bool on, DioError *error);

// The custom material of the first mesh at or under the node that has one, such as one that a
// .dioscene gave it. Null if there is none.
DIO_API DioMaterial dio_node_material(const DioApp *app, DioNode node);

// Draws the same meshes with the material of an asset in place of their own: a .diomat, or any
// model that has one material. A custom material goes over it. The meshes keep the asset loaded,
// and a null one gives them their own again.
DIO_API bool dio_node_set_asset_material(DioApp *app, DioNode node, DioAsset asset,
                                         DioError *error);
DIO_API bool dio_node_load_asset_material(DioApp *app, DioNode node, const char *name,
                                          DioError *error);

#endif
