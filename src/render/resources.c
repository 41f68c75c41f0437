#include "render/resources.h"

#include "gpu/buffer.h"
#include "render/swarm_copies.h"

#include <stdlib.h>
#include <string.h>

static size_t material_stride(const Gpu *gpu) {
    size_t alignment = gpu->uniform_alignment;
    return (sizeof(MaterialUniforms) + alignment - 1) / alignment * alignment;
}

static void upload_materials(const Gpu *gpu, GpuModel *model) {
    const Prefab *prefab = model->revision->prefab;
    size_t stride = material_stride(gpu);
    model->materials = gpu_buffer_create(GPU_UNIFORMS, NULL, prefab->material_count * stride);
    for (uint32_t i = 0; i < prefab->material_count; i++) {
        const Material *material = &prefab->materials[i];
        MaterialUniforms uniforms = {.base_color = material->base_color,
                                     .emissive = material->emissive,
                                     .alpha_cutoff = material->alpha_cutoff,
                                     .metallic = material->metallic,
                                     .roughness = material->roughness,
                                     .normal_scale = material->normal_scale,
                                     .occlusion_strength = material->occlusion_strength};
        for (int row = 0; row < MAP_COUNT * 2; row++) {
            memcpy(uniforms.uv_rows[row / 2][row % 2], material->maps[row / 2].transform[row % 2],
                   sizeof(float[3]));
        }
        gpu_buffer_write(model->materials, GPU_UNIFORMS, i * stride, &uniforms, sizeof uniforms);
    }
}

static GpuTexture upload_map(const Resources *resources, GpuModel *model, const TextureUse *use,
                             bool srgb) {
    const Prefab *prefab = model->revision->prefab;
    uint32_t index = prefab->textures[use->texture].image;
    const Image *image = &prefab->images[index];
    GpuTexture *texture = &model->images[index][srgb];
    if (texture->id != 0) return *texture;
    if (!gpu_image_fits(resources->gpu, image)) {
        log_write(&resources->log, DIO_LOG_WARNING,
                  "%s: image \"%s\" is %ux%u, and is drawn smaller: the graphics driver allows %u",
                  prefab->path, image->name, image->width, image->height,
                  resources->gpu->largest_texture);
    }
    *texture = gpu_image_upload(resources->gpu, image, srgb);
    if (texture->id != 0) gpu_texture_make_mipmaps(*texture);
    return *texture;
}

bool resources_give_material(const Resources *resources, GpuModel *model, uint32_t material,
                             GpuPart *part, DioError *error) {
    *part = (GpuPart){.mesh = part->mesh,
                      .material = &model->revision->prefab->materials[material],
                      .gpu_mesh = part->gpu_mesh,
                      .material_offset = material * material_stride(resources->gpu),
                      .variants = {NO_INDEX, NO_INDEX}};
    for (unsigned map = 0; map < MAP_COUNT; map++) {
        if (!variant_reads_map(part->mesh, part->material, (MaterialMap)map)) continue;
        bool srgb = map == MAP_BASE_COLOR || map == MAP_EMISSIVE;
        part->maps[map] = upload_map(resources, model, &part->material->maps[map], srgb);
        if (part->maps[map].id == 0) return error_no_memory(error);
    }
    return true;
}

static bool upload_part(const Resources *resources, GpuModel *model, uint32_t index,
                        DioError *error) {
    const Prefab *prefab = model->revision->prefab;
    Part source = prefab->parts[index];
    GpuMesh *gpu_mesh = &model->meshes[source.mesh];
    GpuPart *part = &model->parts[index];
    *part = (GpuPart){.mesh = &prefab->meshes[source.mesh], .gpu_mesh = gpu_mesh};
    return resources_give_material(resources, model, source.material, part, error) &&
           (gpu_mesh->layout.id != 0 ||
            gpu_mesh_upload(gpu_mesh, resources->gpu, part->mesh, &model->arena, error));
}

VariantRequest resources_variant_request(const Prefab *prefab, const GpuPart *part, bool skinned) {
    uint32_t texture = part->material->maps[MAP_BASE_COLOR].texture;
    return (VariantRequest){part->mesh, part->material, skinned, part->gpu_mesh->targets != NULL,
                            .has_sharp_texels = texture != NO_INDEX &&
                                                prefab->textures[texture].sampler.magnify_nearest};
}

// `prefab` is the one that has the part's material.
static bool give_variant(Resources *resources, const Prefab *prefab, GpuPart *part, bool has_skin,
                         DioError *error) {
    bool skinned = has_skin && part->mesh->influence_stride > 0;
    if (part->variants[skinned] != NO_INDEX) return true;
    VariantRequest request = resources_variant_request(prefab, part, skinned);
    uint32_t offered = part->variants[skinned] = variants_find(&resources->variants, request);
    if (offered == NO_INDEX) return error_no_memory(error);
    VariantUse use = {.pass = resources->pass_needs};
    return variants_compile(&resources->variants, resources->gpu, offered, use, error);
}

static bool upload_node(Resources *resources, GpuModel *model, const PrefabNode *node,
                        DioError *error) {
    const Prefab *prefab = model->revision->prefab;
    const Shape *shape = &prefab->shapes[node->shape];
    for (uint32_t i = 0; i < shape->part_count; i++) {
        GpuPart *part = &model->parts[shape->parts[i]];
        if ((!part->gpu_mesh && !upload_part(resources, model, shape->parts[i], error)) ||
            !give_variant(resources, prefab, part, node->skin != NO_INDEX, error))
            return false;
    }
    return true;
}

struct DressedPart {
    DressedPart *next;
    DioAsset asset;
    uint32_t revision; // of that asset; 0 until the part is whole
    GpuPart part;
};

GpuPart *resources_dress(Resources *resources, GpuModel *model, GpuPart *part, bool has_skin,
                         Dress dress, DioError *error) {
    DressedPart *dressed = part->dressed;
    while (dressed && dressed->asset.id != dress.asset.id) dressed = dressed->next;
    if (!dressed) {
        dressed = ARENA_NEW(&model->arena, DressedPart, 1);
        if (!dressed) {
            (void)error_no_memory(error);
            return NULL;
        }
        *dressed = (DressedPart){part->dressed, dress.asset, .part = *part};
        part->dressed = dressed;
    }
    const AssetRevision *revision = dress.model->revision;
    if (dressed->revision != revision->number &&
        !resources_give_material(resources, dress.model, 0, &dressed->part, error))
        return NULL;
    dressed->revision = revision->number;
    return give_variant(resources, revision->prefab, &dressed->part, has_skin, error)
               ? &dressed->part
               : NULL;
}

static bool upload(Resources *resources, GpuModel *model, DioError *error) {
    const Prefab *prefab = model->revision->prefab;
    model->parts = ARENA_NEW(&model->arena, GpuPart, prefab->part_count);
    model->meshes = ARENA_NEW(&model->arena, GpuMesh, prefab->mesh_count);
    model->images = arena_zalloc(&model->arena, prefab->image_count, sizeof *model->images);
    if (!model->parts || !model->meshes || !model->images) return error_no_memory(error);
    upload_materials(resources->gpu, model);
    for (const PrefabNode *node = prefab->nodes; node < prefab->nodes + prefab->node_count;
         node++) {
        if (node->shape != NO_INDEX && !upload_node(resources, model, node, error)) return false;
    }
    return gpu_check("upload its meshes and textures", error);
}

static void release_objects(GpuModel *model) {
    const Prefab *prefab = model->revision->prefab;
    for (uint32_t i = 0; model->meshes && i < prefab->mesh_count; i++) {
        gpu_mesh_release(&model->meshes[i]);
    }
    for (uint32_t i = 0; model->images && i < prefab->image_count; i++) {
        gpu_texture_destroy(model->images[i][0]);
        gpu_texture_destroy(model->images[i][1]);
    }
    gpu_buffer_destroy(model->materials);
    arena_release(&model->arena);
    *model = (GpuModel){.revision = model->revision, .failed = true};
}

GpuModel *resources_upload(Resources *resources, AssetRevision *revision, DioError *error) {
    GpuModel *model = ARRAY_RESERVE(resources->models, 1) ? calloc(1, sizeof *model) : NULL;
    if (!model) {
        (void)error_no_memory(error);
        return NULL;
    }
    model->revision = revision;
    revision_hold(revision);
    revision->caches[CACHE_GPU].data = model;
    resources->models.items[resources->models.count++] = model;
    if (upload(resources, model, error)) return model;
    error_prefix(error, revision->prefab->path);
    release_objects(model);
    return NULL;
}

static void remove_model(Resources *resources, uint32_t index) {
    GpuModel *model = resources->models.items[index];
    release_objects(model);
    model->revision->caches[CACHE_GPU].data = NULL;
    revision_drop(model->revision);
    free(model);
    resources->models.items[index] = resources->models.items[--resources->models.count];
}

bool resources_try_upload(Resources *resources, AssetRevision *revision) {
    DioError ignored;
    if (resources_upload(resources, revision, &ignored)) return true;
    if (resources_find(revision)) remove_model(resources, resources->models.count - 1);
    return false;
}

GpuTexture resources_white(Resources *resources) {
    if (resources->white.id == 0)
        resources->white = gpu_texture_create(GPU_RGBA8, 1, 1, &(uint32_t){UINT32_MAX});
    return resources->white;
}

bool resources_bind_surface(Resources *resources, Surface *surface, uint32_t unit,
                            Sampler sampler) {
    if (!surfaces_upload(&resources->surfaces, resources->gpu, surface, &resources->log))
        return false;
    GpuTexture texture = {surface->texture};
    if (sampler.mipmaps != MIPMAP_NONE && !surface->has_mipmaps) {
        gpu_texture_make_mipmaps(texture);
        surface->has_mipmaps = true;
    }
    gpu_texture_bind(texture, unit,
                     sampler_cache_get(&resources->samplers, sampler, DIO_FILTER_AUTO));
    return true;
}

void resources_sweep(Resources *resources) {
    surfaces_sweep(&resources->surfaces);
    for (uint32_t i = resources->models.count; i-- > 0;) {
        if (resources->models.items[i]->revision->holders == 1) remove_model(resources, i);
    }
}

void resources_release(Resources *resources) {
    swarm_copies_sweep(resources, NULL);
    free(resources->swarm_copies.items);
    for (uint32_t i = resources->models.count; i-- > 0;) remove_model(resources, i);
    free(resources->models.items);
    variants_release(&resources->variants, resources->gpu);
    surfaces_release(&resources->surfaces);
    sampler_cache_release(&resources->samplers);
    gpu_texture_destroy(resources->white);
}
