// Looking inside a model asset, and posing it, without an app.
//
// The pointers that these functions return belong to the asset, and last until it is freed or
// reloaded. They are NULL for a stale handle or an index out of range. Strings in them are never
// NULL. The structs may grow at their ends, so step through items by index, never by pointer
// arithmetic.
#ifndef DIORAMA_INSPECT_H
#define DIORAMA_INSPECT_H

#include <diorama/asset.h>
#include <diorama/camera.h>
#include <diorama/color.h>
#include <diorama/light.h>
#include <diorama/maths.h>

typedef struct DioAssetInfo {
    const char *name;   // the file's name without folder and ending
    const char *path;   // as given to the load
    const char *extras; // the scene's custom properties as JSON, or ""
    int32_t scene;      // which scene was loaded; -1 if the file has none
    int32_t scene_count;
    int32_t node_count;
    int32_t mesh_count;
    int32_t material_count;
    int32_t texture_count;
    int32_t skin_count;
    int32_t clip_count;
    int32_t light_count;
    int32_t camera_count;
    int32_t note_count;
    // Distinct pairs of geometry and material. Mirrored or blended ones may split.
    int32_t draw_calls;
} DioAssetInfo;

// Nodes are listed depth first, so a parent comes before its children. -1 means none.
typedef struct DioNodeInfo {
    const char *name;
    const char *extras; // JSON, or ""
    int32_t parent, mesh, skin, light, camera;
    int32_t instance_count; // copies of the mesh placed by EXT_mesh_gpu_instancing, or 0
    bool is_joint;
} DioNodeInfo;

typedef struct DioMeshInfo {
    const char *name;
    const char *extras;
    int32_t primitive_count;
    int32_t morph_target_count;
    int64_t vertex_count;
    int64_t triangle_count;
} DioMeshInfo;

typedef enum DioAlphaMode {
    DIO_ALPHA_OPAQUE = 0,
    DIO_ALPHA_MASK = 1,
    DIO_ALPHA_BLEND = 2,
} DioAlphaMode;

typedef struct DioMaterialInfo {
    const char *name;
    const char *extras;
    DioLinearColor base_color;
    float metallic, roughness;
    DioAlphaMode alpha_mode;
    bool double_sided, unlit;
    // Indices of textures, or -1.
    int32_t base_color_texture, metallic_roughness_texture, normal_texture, occlusion_texture;
    int32_t emissive_texture;
} DioMaterialInfo;

typedef struct DioTextureInfo {
    const char *name;
    int32_t width, height; // in texels; 0 if the texture has no image that can be read
} DioTextureInfo;

typedef struct DioClipInfo {
    const char *name; // unique in the asset
    const char *extras;
    float duration; // seconds: the largest key time
    int32_t channel_count;
} DioClipInfo;

// As authored, before the rules that docs/drawing.md gives for imported lights.
typedef struct DioLightInfo {
    const char *name;
    DioLightType type;
    DioLinearColor color;
    float intensity; // lux or candela
    float range;     // metres; 0 if the file gives none
} DioLightInfo;

typedef struct DioCameraInfo {
    const char *name;
    DioProjection projection;
} DioCameraInfo;

DIO_API const DioAssetInfo *dio_asset_info(DioAssets *assets, DioAsset asset);
DIO_API const char *dio_asset_scene_name(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioNodeInfo *dio_asset_node(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioMeshInfo *dio_asset_mesh(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioMaterialInfo *dio_asset_material(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioTextureInfo *dio_asset_texture(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioClipInfo *dio_asset_clip(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioLightInfo *dio_asset_light(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioCameraInfo *dio_asset_camera(DioAssets *assets, DioAsset asset, int32_t index);
DIO_API const DioNote *dio_asset_note(DioAssets *assets, DioAsset asset, int32_t index);

// A number in a material's extras, or `fallback`. An MTL's Ka and illum are there as "Ka_r",
// "Ka_g", "Ka_b" and "illum", and a block model's "tintindex".
DIO_API double dio_asset_material_number(DioAssets *assets, DioAsset asset, int32_t index,
                                         const char *key, double fallback);

// The index of a clip; or -1, with an error that lists the names there are.
DIO_API int32_t dio_asset_find_clip(DioAssets *assets, DioAsset asset, const char *name,
                                    DioError *error);

// Below, `clip` is a name, or NULL for the rest pose, and `time` is clamped to the clip.

// Writes each node's matrix in the model's space. `capacity` must be at least the node count.
DIO_API bool dio_asset_pose(DioAssets *assets, DioAsset asset, const char *clip, float time,
                            DioMat4 *matrices, int32_t capacity, DioError *error);

// Without triangles, everything is 0.
typedef struct DioMeasure {
    int64_t triangles; // every instance counts
    double area;       // square metres
    DioBounds bounds;
    DioVec3 centroid; // of the surface, weighted by area
} DioMeasure;

// Measures the triangles in the model's space, with morphs and skinning applied.
DIO_API bool dio_asset_measure(DioAssets *assets, DioAsset asset, const char *clip, float time,
                               DioMeasure *measure, DioError *error);

#endif
