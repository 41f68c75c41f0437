#include "render/gpu_memory.h"

#include "render/swarm_copies.h"

enum { TEXEL = 4 }; // of colour or of depth

size_t gpu_memory_of_target(const GpuTarget *target) {
    GpuTargetShape shape = target->shape;
    size_t depths = !shape.depth ? 0 : shape.samples > 0 ? shape.samples : 1;
    return (size_t)shape.width * shape.height * TEXEL * (1 + shape.samples + depths);
}

size_t gpu_memory_of_world_pass(const WorldPass *pass) {
    size_t bytes = gpu_memory_of_target(&pass->shadow_map);
    for (uint32_t i = 0; i < pass->targets.count; i++) {
        const ShotTargets *targets = &pass->targets.items[i];
        bytes += gpu_memory_of_target(&targets->picture);
        for (int level = 0; level < BLOOM_LEVELS; level++)
            bytes += gpu_memory_of_target(&targets->bloom.levels[level]);
    }
    return bytes;
}

static size_t of_image(const Gpu *gpu, Image image, bool has_mipmaps) {
    while (!gpu_image_fits(gpu, &image)) {
        image.width = (image.width + 1) / 2;
        image.height = (image.height + 1) / 2;
    }
    size_t width = image.width, height = image.height, texels = width * height;
    while (has_mipmaps && width * height > 1) {
        width = width > 1 ? width / 2 : 1;
        height = height > 1 ? height / 2 : 1;
        texels += width * height;
    }
    return texels * TEXEL;
}

static size_t of_model(const Gpu *gpu, const GpuModel *model) {
    if (model->failed) return 0;
    const Prefab *prefab = model->revision->prefab;
    size_t bytes = 0;
    for (uint32_t i = 0; i < prefab->mesh_count; i++) bytes += model->meshes[i].bytes;
    for (uint32_t i = 0; i < prefab->image_count; i++) {
        for (int srgb = 0; srgb < 2; srgb++) {
            if (model->images[i][srgb].id != 0) bytes += of_image(gpu, prefab->images[i], true);
        }
    }
    return bytes;
}

size_t gpu_memory_of_resources(const Resources *resources) {
    size_t bytes = 0;
    for (uint32_t i = 0; i < resources->models.count; i++)
        bytes += of_model(resources->gpu, resources->models.items[i]);
    for (uint32_t i = 0; i < resources->swarm_copies.count; i++)
        bytes += resources->swarm_copies.items[i]->bytes;
    for (uint32_t i = 0; i < resources->surfaces.copies.count; i++) {
        const Surface *surface = resources->surfaces.copies.items[i].surface;
        bytes += of_image(resources->gpu, surface->image, surface->has_mipmaps);
    }
    return bytes;
}
