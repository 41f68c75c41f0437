#include "same_prefab.h"

#include "core/hash.h"
#include "support/check.h"

#include <string.h>

// These compare a member of `a` and `b`.
#define SAME(member) assert_true(a->member == b->member)
#define SAME_TEXT(member) assert_string_equal(a->member, b->member)
#define SAME_EXTRAS() assert_string_equal(extras_json(a->extras), extras_json(b->extras))
#define SAME_FLOATS(member) assert_true(floats_are_equal(&a->member, &b->member, sizeof a->member))
#define SAME_ARRAY(member, count)                                                                  \
    assert_true(floats_are_equal(a->member, b->member, (size_t)(count) * sizeof *a->member))

static bool floats_are_equal(const void *a, const void *b, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (((const float *)a)[i] != ((const float *)b)[i]) return false;
    }
    return true;
}

static uint64_t hash_item(uint64_t hash, const void *array, size_t index, size_t size) {
    return array ? hash_bytes(hash, (const char *)array + index * size, size) : hash + 1;
}

static uint64_t hash_vertex(const Mesh *mesh, uint32_t vertex) {
    uint64_t hash = hash_item(0, mesh->positions, vertex, 12);
    hash = hash_item(hash, mesh->normals, vertex, 12);
    hash = hash_item(hash, mesh->tangents, vertex, 16);
    hash = hash_item(hash_item(hash, mesh->uvs[0], vertex, 8), mesh->uvs[1], vertex, 8);
    hash = hash_item(hash, mesh->colors, vertex, 16);
    hash = hash_item(hash, mesh->joints, vertex, sizeof(uint16_t) * mesh->influence_stride);
    hash = hash_item(hash, mesh->weights, vertex, sizeof(float) * mesh->influence_stride);
    for (uint32_t i = 0; i < mesh->target_count; i++) {
        const MorphTarget *target = &mesh->targets[i];
        hash = hash_item(hash, target->positions, vertex, 12);
        hash =
            hash_item(hash_item(hash, target->normals, vertex, 12), target->tangents, vertex, 12);
    }
    return hash;
}

// Any corner of a triangle may come first, but its winding counts.
static uint64_t hash_triangles(const Mesh *mesh, bool in_order) {
    uint64_t sum = 0;
    for (size_t first = 0; first < mesh->index_count; first += 3) {
        uint64_t corners[5];
        for (size_t i = 0; i < 5; i++)
            corners[i] = hash_vertex(mesh, mesh_index(mesh, first + i % 3));
        for (size_t i = 0; i < 3; i++)
            sum += hash_bytes(in_order ? first : 0, corners + i, 3 * sizeof *corners);
    }
    return sum;
}

typedef struct Pair {
    const Prefab *a, *b;
} Pair;

// The two things that the members of `a` and `b` refer to, if they do.
#define FOLLOW(compare, list, member)                                                              \
    do {                                                                                           \
        assert_int_equal(a->member == NO_INDEX, b->member == NO_INDEX);                            \
        if (a->member != NO_INDEX)                                                                 \
            compare(pair, &pair.a->list[a->member], &pair.b->list[b->member]);                     \
    } while (0)

static void compare_images(Pair pair, const Image *a, const Image *b) {
    (void)pair;
    if (*a->name) SAME_TEXT(name); // any other is called after its product
    SAME(width);
    SAME(height);
    assert_memory_equal(a->pixels, b->pixels, (size_t)a->width * a->height * 4);
}

static void compare_textures(Pair pair, const Texture *a, const Texture *b) {
    SAME_TEXT(name);
    SAME(sampler.wrap_u);
    SAME(sampler.wrap_v);
    SAME(sampler.magnify_nearest);
    SAME(sampler.minify_nearest);
    SAME(sampler.mipmaps);
    FOLLOW(compare_images, images, image);
}

static void compare_maps(Pair pair, const TextureUse *a, const TextureUse *b) {
    FOLLOW(compare_textures, textures, texture);
    if (a->texture == NO_INDEX) return;
    SAME(uv_set);
    SAME_FLOATS(transform);
}

static void compare_materials(Pair pair, const Material *a, const Material *b) {
    SAME_TEXT(name);
    SAME_EXTRAS();
    SAME_FLOATS(base_color);
    SAME_FLOATS(emissive);
    SAME(alpha_mode);
    SAME(double_sided);
    SAME(unlit);
    if (!a->unlit) SAME(metallic);
    if (!a->unlit) SAME(roughness);
    SAME(normal_scale);
    SAME(occlusion_strength);
    if (a->alpha_mode == DIO_ALPHA_MASK) SAME(alpha_cutoff);
    for (int map = 0; map < MAP_COUNT; map++) compare_maps(pair, &a->maps[map], &b->maps[map]);
}

static void compare_parts(Pair pair, const Part *a, const Part *b) {
    FOLLOW(compare_materials, materials, material);
    bool blends = pair.a->materials[a->material].alpha_mode == DIO_ALPHA_BLEND;
    assert_int_equal(hash_triangles(&pair.a->meshes[a->mesh], blends),
                     hash_triangles(&pair.b->meshes[b->mesh], blends));
}

static void compare_shapes(Pair pair, const Shape *a, const Shape *b) {
    SAME_TEXT(name);
    SAME_EXTRAS();
    SAME(target_count);
    SAME(part_count);
    for (uint32_t i = 0; i < a->part_count; i++) FOLLOW(compare_parts, parts, parts[i]);
}

static void compare_skins(Pair pair, const Skin *a, const Skin *b) {
    (void)pair;
    SAME_TEXT(name);
    SAME(joint_count);
    assert_memory_equal(a->joints, b->joints, a->joint_count * sizeof *a->joints);
    SAME_ARRAY(inverse_binds, a->joint_count);
}

static void compare_lights(Pair pair, const PrefabLight *a, const PrefabLight *b) {
    (void)pair;
    SAME_TEXT(name);
    SAME(type);
    SAME_FLOATS(color);
    SAME(intensity);
    SAME(range);
    if (a->type != DIO_LIGHT_SPOT) return;
    SAME(inner_angle);
    SAME(outer_angle);
}

static void compare_cameras(Pair pair, const PrefabCamera *a, const PrefabCamera *b) {
    (void)pair;
    SAME_TEXT(name);
    SAME(projection);
    SAME(field_of_view);
    SAME(height);
    SAME(near_plane);
    SAME(far_plane);
}

static bool has_earlier_namesake(const Prefab *prefab, const PrefabNode *node) {
    for (const PrefabNode *other = prefab->nodes; other < node; other++) {
        if (other->parent == node->parent && strcmp(other->name, node->name) == 0) return true;
    }
    return false;
}

static void compare_nodes(Pair pair, const PrefabNode *a, const PrefabNode *b) {
    if (*a->name && has_earlier_namesake(pair.a, a)) {
        assert_true(strncmp(a->name, b->name, strlen(a->name)) == 0);
        assert_int_equal(b->name[strlen(a->name)], '_');
    } else {
        SAME_TEXT(name);
    }
    SAME_EXTRAS();
    SAME(parent);
    SAME(subtree_end);
    SAME_FLOATS(rest.position);
    SAME_FLOATS(rest.rotation);
    SAME_FLOATS(rest.scale);
    SAME(instance_count);
    SAME_ARRAY(instances, a->instance_count);
    FOLLOW(compare_shapes, shapes, shape);
    FOLLOW(compare_skins, skins, skin);
    FOLLOW(compare_lights, lights, light);
    FOLLOW(compare_cameras, cameras, camera);
    if (a->shape != NO_INDEX) SAME_ARRAY(weights, pair.a->shapes[a->shape].target_count);
}

static void compare_channel(const Channel *a, const Clip *clip) {
    const Channel *b = clip->channels, *end = b + clip->channel_count;
    while (b < end && (b->node != a->node || b->path != a->path)) b++;
    assert_true(b < end);
    SAME(interpolation);
    SAME(width);
    SAME(key_count);
    SAME_ARRAY(times, a->key_count);
    SAME_ARRAY(values, a->key_count * a->width * (a->interpolation == INTERPOLATION_CUBIC ? 3 : 1));
}

static void compare_clips(const Clip *a, const Clip *b) {
    SAME_TEXT(name);
    SAME_EXTRAS();
    SAME(duration);
    SAME(channel_count);
    for (uint32_t i = 0; i < a->channel_count; i++) compare_channel(&a->channels[i], b);
}

void assert_same_prefab(const Prefab *source, const Prefab *cooked) {
    const Prefab *a = source, *b = cooked;
    SAME_EXTRAS();
    SAME(scale);
    SAME(scene_count);
    SAME_TEXT(scene_names[0]);
    SAME(node_count);
    SAME(clip_count);
    for (uint32_t i = 0; i < a->node_count; i++)
        compare_nodes((Pair){a, b}, &a->nodes[i], &b->nodes[i]);
    for (uint32_t i = 0; i < a->clip_count; i++) compare_clips(&a->clips[i], &b->clips[i]);
}
