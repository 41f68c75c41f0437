#include "import/cook/contents.h"

#include "core/hash.h"
#include "import/cook/vertex_arrays.h"

static uint64_t hash_word(uint64_t hash, uint64_t word) {
    return hash_bytes(hash, &word, sizeof word);
}

static uint64_t content_of_mesh(const Mesh *mesh) {
    uint64_t hash = hash_bytes(0, mesh->indices, (size_t)mesh->index_count * mesh->index_size);
    for (size_t i = 0; i < vertex_array_count(mesh); i++) {
        VertexArray array = vertex_array_at(mesh, i);
        if (array.data)
            hash = hash_bytes(hash + i, array.data, array.item_size * mesh->vertex_count);
    }
    return hash;
}

static uint64_t content_of_material(const Contents *contents, const Prefab *prefab,
                                    const Material *material) {
    const float factors[] = {material->metallic,
                             material->roughness,
                             material->normal_scale,
                             material->occlusion_strength,
                             material->alpha_cutoff,
                             (float)material->alpha_mode,
                             (float)material->double_sided,
                             (float)material->unlit};
    uint64_t hash = hash_bytes(0, factors, sizeof factors);
    hash = hash_bytes(hash, &material->base_color, sizeof material->base_color);
    hash = hash_bytes(hash, &material->emissive, sizeof material->emissive);
    for (const TextureUse *use = material->maps; use < material->maps + MAP_COUNT; use++) {
        hash = hash_bytes(hash, use->transform, sizeof use->transform);
        if (use->texture == NO_INDEX) continue;
        hash = hash_word(hash, contents->images[prefab->textures[use->texture].image]);
    }
    return hash;
}

bool contents_hash(Contents *contents, const Prefab *prefab, Arena *arena) {
    *contents = (Contents){ARENA_NEW(arena, uint64_t, prefab->mesh_count),
                           ARENA_NEW(arena, uint64_t, prefab->image_count),
                           ARENA_NEW(arena, uint64_t, prefab->material_count),
                           ARENA_NEW(arena, uint64_t, prefab->shape_count)};
    if (!contents->meshes || !contents->images || !contents->materials || !contents->shapes) {
        return false;
    }
    for (uint32_t i = 0; i < prefab->mesh_count; i++) {
        contents->meshes[i] = content_of_mesh(&prefab->meshes[i]);
    }
    for (uint32_t i = 0; i < prefab->image_count; i++) {
        const Image *image = &prefab->images[i];
        contents->images[i] =
            hash_bytes(image->width, image->pixels, (size_t)image->width * image->height * 4);
    }
    for (uint32_t i = 0; i < prefab->material_count; i++) {
        contents->materials[i] = content_of_material(contents, prefab, &prefab->materials[i]);
    }
    // Sums, here and for clips, since an exporter may list the same things in another order.
    for (uint32_t i = 0; i < prefab->shape_count; i++) {
        const Shape *shape = &prefab->shapes[i];
        for (uint32_t part = 0; part < shape->part_count; part++) {
            contents->shapes[i] += contents->meshes[prefab->parts[shape->parts[part]].mesh];
        }
    }
    return true;
}

uint64_t content_of_clip(const Clip *clip) {
    uint64_t sum = 0;
    for (uint32_t i = 0; i < clip->channel_count; i++) {
        const Channel *channel = &clip->channels[i];
        size_t size = channel->key_count * sizeof(float);
        size_t values = channel->interpolation == INTERPOLATION_CUBIC ? 3 : 1;
        uint64_t hash = hash_bytes(channel->path, channel->times, size);
        sum += hash_bytes(hash, channel->values, size * values * channel->width);
    }
    return sum;
}

uint64_t content_of_node(const Contents *contents, const Prefab *prefab, const PrefabNode *node) {
    uint64_t hash = node->shape == NO_INDEX ? 0 : contents->shapes[node->shape];
    if (node->light != NO_INDEX) {
        const PrefabLight *light = &prefab->lights[node->light];
        const float values[] = {(float)light->type, light->color.r,   light->color.g,
                                light->color.b,     light->intensity, light->range};
        hash = hash_bytes(hash, values, sizeof values);
    }
    if (node->camera != NO_INDEX) {
        const PrefabCamera *camera = &prefab->cameras[node->camera];
        const float values[] = {camera->field_of_view, camera->height, camera->near_plane};
        hash = hash_bytes(hash, values, sizeof values);
    }
    return hash;
}
