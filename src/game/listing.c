// The public descriptions of an asset's contents, made when they are first asked for.
#include "game/assets.h"

#include <diorama/inspect.h>

typedef struct Listing {
    DioAssetInfo info;
    DioNodeInfo *nodes;
    DioMeshInfo *meshes;
    DioMaterialInfo *materials;
    DioTextureInfo *textures;
    DioClipInfo *clips;
    DioLightInfo *lights;
    DioCameraInfo *cameras;
} Listing;

static int32_t public_index(uint32_t index) { return index == NO_INDEX ? -1 : (int32_t)index; }

static void list_nodes(const Prefab *prefab, DioNodeInfo *nodes) {
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        const PrefabNode *node = &prefab->nodes[i];
        nodes[i] = (DioNodeInfo){.name = node->name,
                                 .extras = extras_json(node->extras),
                                 .parent = public_index(node->parent),
                                 .mesh = public_index(node->shape),
                                 .skin = public_index(node->skin),
                                 .light = public_index(node->light),
                                 .camera = public_index(node->camera),
                                 .instance_count = (int32_t)node->instance_count};
    }
    for (uint32_t index = 0; index < prefab->skin_count; index++) {
        const Skin *skin = &prefab->skins[index];
        for (uint32_t i = 0; i < skin->joint_count; i++) nodes[skin->joints[i]].is_joint = true;
    }
}

static DioMeshInfo describe_shape(const Prefab *prefab, const Shape *shape) {
    DioMeshInfo info = {.name = shape->name,
                        .extras = extras_json(shape->extras),
                        .primitive_count = (int32_t)shape->part_count,
                        .morph_target_count = (int32_t)shape->target_count};
    for (uint32_t i = 0; i < shape->part_count; i++) {
        const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[i]].mesh];
        info.vertex_count += mesh->vertex_count;
        info.triangle_count += mesh->index_count / 3;
    }
    return info;
}

static DioMaterialInfo describe_material(const Material *material) {
    const TextureUse *maps = material->maps;
    return (DioMaterialInfo){.name = material->name,
                             .extras = extras_json(material->extras),
                             .base_color = material->base_color,
                             .metallic = material->metallic,
                             .roughness = material->roughness,
                             .alpha_mode = material->alpha_mode,
                             .double_sided = material->double_sided,
                             .unlit = material->unlit,
                             .base_color_texture = public_index(maps[MAP_BASE_COLOR].texture),
                             .metallic_roughness_texture =
                                 public_index(maps[MAP_METALLIC_ROUGHNESS].texture),
                             .normal_texture = public_index(maps[MAP_NORMAL].texture),
                             .occlusion_texture = public_index(maps[MAP_OCCLUSION].texture),
                             .emissive_texture = public_index(maps[MAP_EMISSIVE].texture)};
}

static DioTextureInfo describe_texture(const Prefab *prefab, const Texture *texture) {
    if (texture->image == NO_INDEX) return (DioTextureInfo){.name = texture->name};
    const Image *image = &prefab->images[texture->image];
    return (DioTextureInfo){texture->name[0] ? texture->name : image->name, (int32_t)image->width,
                            (int32_t)image->height};
}

static int32_t count_draws(const Prefab *prefab, bool *part_is_shown) {
    int32_t draws = 0;
    for (uint32_t n = 0; n < prefab->node_count; n++) {
        if (prefab->nodes[n].shape == NO_INDEX) continue;
        const Shape *shape = &prefab->shapes[prefab->nodes[n].shape];
        for (uint32_t i = 0; i < shape->part_count; i++) {
            draws += !part_is_shown[shape->parts[i]];
            part_is_shown[shape->parts[i]] = true;
        }
    }
    return draws;
}

static void list_items(const Prefab *prefab, Listing *listing) {
    list_nodes(prefab, listing->nodes);
    for (uint32_t i = 0; i < prefab->shape_count; i++) {
        listing->meshes[i] = describe_shape(prefab, &prefab->shapes[i]);
    }
    for (uint32_t i = 0; i < prefab->material_count; i++) {
        listing->materials[i] = describe_material(&prefab->materials[i]);
    }
    for (uint32_t i = 0; i < prefab->texture_count; i++) {
        listing->textures[i] = describe_texture(prefab, &prefab->textures[i]);
    }
    for (uint32_t i = 0; i < prefab->clip_count; i++) {
        const Clip *clip = &prefab->clips[i];
        listing->clips[i] = (DioClipInfo){clip->name, extras_json(clip->extras), clip->duration,
                                          (int32_t)clip->channel_count};
    }
    for (uint32_t i = 0; i < prefab->light_count; i++) {
        const PrefabLight *light = &prefab->lights[i];
        listing->lights[i] =
            (DioLightInfo){light->name, light->type, light->color, light->intensity, light->range};
    }
    for (uint32_t i = 0; i < prefab->camera_count; i++) {
        listing->cameras[i] =
            (DioCameraInfo){prefab->cameras[i].name, prefab->cameras[i].projection};
    }
}

static Listing *make_listing(Prefab *prefab) {
    Arena *arena = &prefab->arena;
    Listing *listing = ARENA_NEW(arena, Listing, 1);
    bool *part_is_shown = ARENA_NEW(arena, bool, prefab->part_count);
    if (!listing || !part_is_shown) return NULL;
    *listing = (Listing){.nodes = ARENA_NEW(arena, DioNodeInfo, prefab->node_count),
                         .meshes = ARENA_NEW(arena, DioMeshInfo, prefab->shape_count),
                         .materials = ARENA_NEW(arena, DioMaterialInfo, prefab->material_count),
                         .textures = ARENA_NEW(arena, DioTextureInfo, prefab->texture_count),
                         .clips = ARENA_NEW(arena, DioClipInfo, prefab->clip_count),
                         .lights = ARENA_NEW(arena, DioLightInfo, prefab->light_count),
                         .cameras = ARENA_NEW(arena, DioCameraInfo, prefab->camera_count)};
    if (!listing->nodes || !listing->meshes || !listing->materials || !listing->textures ||
        !listing->clips || !listing->lights || !listing->cameras) {
        return NULL;
    }
    list_items(prefab, listing);
    listing->info = (DioAssetInfo){.name = prefab->name,
                                   .path = prefab->path,
                                   .extras = extras_json(prefab->extras),
                                   .scene = public_index(prefab->scene),
                                   .scene_count = (int32_t)prefab->scene_count,
                                   .node_count = (int32_t)prefab->node_count,
                                   .mesh_count = (int32_t)prefab->shape_count,
                                   .material_count = (int32_t)prefab->material_count,
                                   .texture_count = (int32_t)prefab->texture_count,
                                   .skin_count = (int32_t)prefab->skin_count,
                                   .clip_count = (int32_t)prefab->clip_count,
                                   .light_count = (int32_t)prefab->light_count,
                                   .camera_count = (int32_t)prefab->camera_count,
                                   .note_count = (int32_t)prefab->note_count,
                                   .draw_calls = count_draws(prefab, part_is_shown)};
    return listing;
}

static const Listing *listing_of(DioAssets *assets, DioAsset asset) {
    AssetRevision *revision = assets ? registry_get(&assets->registry, asset) : NULL;
    if (!revision || !revision->prefab) return NULL;
    AssetCache *cache = &revision->caches[CACHE_LISTING];
    if (!cache->data) cache->data = make_listing(revision->prefab);
    if (cache->data) return cache->data;
    log_write(&assets->log, DIO_LOG_ERROR, "%s: out of memory", revision->prefab->path);
    return NULL;
}

const DioAssetInfo *dio_asset_info(DioAssets *assets, DioAsset asset) {
    const Listing *listing = listing_of(assets, asset);
    return listing ? &listing->info : NULL;
}

#define ITEM(listing, items, count, index)                                                         \
    ((listing) && (index) >= 0 && (index) < (listing)->info.count ? &(listing)->items[index] : NULL)

const DioNodeInfo *dio_asset_node(DioAssets *assets, DioAsset asset, int32_t index) {
    const Listing *listing = listing_of(assets, asset);
    return ITEM(listing, nodes, node_count, index);
}

const DioMeshInfo *dio_asset_mesh(DioAssets *assets, DioAsset asset, int32_t index) {
    const Listing *listing = listing_of(assets, asset);
    return ITEM(listing, meshes, mesh_count, index);
}

const DioMaterialInfo *dio_asset_material(DioAssets *assets, DioAsset asset, int32_t index) {
    const Listing *listing = listing_of(assets, asset);
    return ITEM(listing, materials, material_count, index);
}

double dio_asset_material_number(DioAssets *assets, DioAsset asset, int32_t index, const char *key,
                                 double fallback) {
    if (!key || !dio_asset_material(assets, asset, index)) return fallback;
    const Prefab *prefab = registry_get(&assets->registry, asset)->prefab;
    const Property *property = extras_find(prefab->materials[index].extras, key);
    return property && !property->string ? property->number : fallback;
}

const DioTextureInfo *dio_asset_texture(DioAssets *assets, DioAsset asset, int32_t index) {
    const Listing *listing = listing_of(assets, asset);
    return ITEM(listing, textures, texture_count, index);
}

const DioClipInfo *dio_asset_clip(DioAssets *assets, DioAsset asset, int32_t index) {
    const Listing *listing = listing_of(assets, asset);
    return ITEM(listing, clips, clip_count, index);
}

const DioLightInfo *dio_asset_light(DioAssets *assets, DioAsset asset, int32_t index) {
    const Listing *listing = listing_of(assets, asset);
    return ITEM(listing, lights, light_count, index);
}

const DioCameraInfo *dio_asset_camera(DioAssets *assets, DioAsset asset, int32_t index) {
    const Listing *listing = listing_of(assets, asset);
    return ITEM(listing, cameras, camera_count, index);
}

static const Prefab *prefab_of(const DioAssets *assets, DioAsset asset) {
    const AssetRevision *revision = assets ? registry_get(&assets->registry, asset) : NULL;
    return revision ? revision->prefab : NULL;
}

const char *dio_asset_scene_name(DioAssets *assets, DioAsset asset, int32_t index) {
    const Prefab *prefab = prefab_of(assets, asset);
    return prefab && (uint32_t)index < prefab->scene_count ? prefab->scene_names[index] : NULL;
}

const DioNote *dio_asset_note(DioAssets *assets, DioAsset asset, int32_t index) {
    const AssetRevision *revision = assets ? registry_get(&assets->registry, asset) : NULL;
    const AssetContent *content = revision ? &revision->content : NULL;
    return content && (uint32_t)index < content->note_count ? &content->notes[index] : NULL;
}
