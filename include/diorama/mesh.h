// Meshes that the game makes: from its own arrays, from a built-in solid, or from one part of a
// model. Each is an ordinary model asset with one node, for dio_model_spawn and all the rest.
#ifndef DIORAMA_MESH_H
#define DIORAMA_MESH_H

#include <diorama/inspect.h>

// Start from {0}. Each array but `indices` has an item for each vertex.
typedef struct DioMeshArrays {
    int32_t vertex_count;
    const DioVec3 *positions;
    const DioVec3 *normals;       // of any length but 0; NULL is flat shading
    const DioVec2 *uvs;           // (0, 0) is the top left of a texture; may be NULL
    const DioLinearColor *colors; // NULL is white
    const float *tangents;        // four each, as in glTF; NULL makes them for a normal map
    int32_t index_count;
    // Three to a triangle, anticlockwise from the front. NULL takes the vertices three by three.
    const uint32_t *indices;
} DioMeshArrays;

typedef struct DioMeshOptions {
    DioOptionsHeader header;
    const char *name; // of the asset and its nodes; NULL is "Mesh", "Box" and so on
    // The two multiply each other, the texture and the vertex colours.
    DioColor tint;
    DioLinearColor factor;
    // Images, whose pixels are copied. Green is up in the normal map.
    DioAsset texture, normal_map;
    float uv_scale; // how many times they repeat
    float metallic, roughness;
    DioColor emissive;
    float emissive_strength;
    DioAlphaMode alpha_mode; // opaque becomes blend if the tint's or the factor's alpha is below 1
    float alpha_cutoff;
    bool double_sided, unlit;
    bool smooth;      // gives arrays without normals smooth ones, across shared vertices
    int32_t segments; // around a round solid
} DioMeshOptions;

DIO_API void dio_mesh_options_init(DioMeshOptions *options, size_t size);
static inline DioMeshOptions dio_mesh_options(void) {
    DioMeshOptions options;
    dio_mesh_options_init(&options, sizeof options);
    return options;
}

// Every dio_mesh_create function makes a new asset, which counts as one load for dio_asset_release.
// The arrays are checked and copied.
DIO_API DioAsset dio_mesh_create(DioAssets *assets, const DioMeshArrays *arrays,
                                 const DioMeshOptions *options, DioError *error);

// Solids are centred on the origin, and stand along Y. A plane faces +Y, and its size is along X
// and Z. A capsule's height includes its ends, and so is at least twice its radius.
DIO_API DioAsset dio_mesh_create_box(DioAssets *assets, DioVec3 size, const DioMeshOptions *options,
                                     DioError *error);
DIO_API DioAsset dio_mesh_create_plane(DioAssets *assets, DioVec2 size,
                                       const DioMeshOptions *options, DioError *error);
DIO_API DioAsset dio_mesh_create_sphere(DioAssets *assets, float radius,
                                        const DioMeshOptions *options, DioError *error);
DIO_API DioAsset dio_mesh_create_cylinder(DioAssets *assets, float radius, float height,
                                          const DioMeshOptions *options, DioError *error);
DIO_API DioAsset dio_mesh_create_cone(DioAssets *assets, float radius, float height,
                                      const DioMeshOptions *options, DioError *error);
DIO_API DioAsset dio_mesh_create_capsule(DioAssets *assets, float radius, float height,
                                         const DioMeshOptions *options, DioError *error);

// A model of a solid in one call, with its centre at `position`. All those of one kind share a
// white asset of unit size, and so a draw; the size and colour are those of the root's child.
DIO_API DioNode dio_mesh_spawn_box(DioApp *app, DioVec3 position, DioVec3 size, DioColor color,
                                   DioError *error);
DIO_API DioNode dio_mesh_spawn_plane(DioApp *app, DioVec3 position, DioVec2 size, DioColor color,
                                     DioError *error);
DIO_API DioNode dio_mesh_spawn_sphere(DioApp *app, DioVec3 position, float radius, DioColor color,
                                      DioError *error);
DIO_API DioNode dio_mesh_spawn_cylinder(DioApp *app, DioVec3 position, float radius, float height,
                                        DioColor color, DioError *error);
DIO_API DioNode dio_mesh_spawn_cone(DioApp *app, DioVec3 position, float radius, float height,
                                    DioColor color, DioError *error);
DIO_API DioNode dio_mesh_spawn_capsule(DioApp *app, DioVec3 position, float radius, float height,
                                       DioColor color, DioError *error);

// dio_mesh_create and dio_model_spawn in one call. The asset is freed with the model.
DIO_API DioNode dio_mesh_spawn(DioApp *app, const DioMeshArrays *arrays,
                               const DioMeshOptions *options, DioError *error);

// One piece of geometry with one material, where one of a model's nodes shows it. Skinning and
// morphs are applied, at rest. It may grow at its end.
typedef struct DioPartInfo {
    const char *name;       // the node's
    int32_t node, material; // for dio_asset_node and dio_asset_material
    DioMat4 world;          // from the vertices' space to the model's
    DioLinearColor color;   // the material's base colour factor
    DioMeshArrays arrays;   // always with indices
} DioPartInfo;

// Parts are in the order of their nodes. Anything but a model has none.
DIO_API int32_t dio_asset_part_count(DioAssets *assets, DioAsset asset);

// Valid until the asset is freed or reloaded. NULL for an index out of range.
DIO_API const DioPartInfo *dio_asset_part(DioAssets *assets, DioAsset asset, int32_t index);

// The index of the first part of the node with this name; or -1, with an error that lists the names
// there are.
DIO_API int32_t dio_asset_find_part(DioAssets *assets, DioAsset asset, const char *name,
                                    DioError *error);

// The part with its material, in its own space. It keeps the model's data alive, and copies none.
DIO_API DioAsset dio_mesh_create_from_part(DioAssets *assets, DioAsset model, int32_t part,
                                           DioError *error);

// A model of the part, whose root has the part's `world` transform. Those of one part share a draw.
DIO_API DioNode dio_mesh_spawn_part(DioApp *app, DioAsset model, int32_t part, DioError *error);

#endif
