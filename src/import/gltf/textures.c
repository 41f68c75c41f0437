#include "import/gltf/textures.h"

#include "import/gltf/images.h"

enum {
    NEAREST = 9728,
    LINEAR = 9729,
    NEAREST_MIPMAP_NEAREST = 9984,
    LINEAR_MIPMAP_NEAREST = 9985,
    NEAREST_MIPMAP_LINEAR = 9986,
    LINEAR_MIPMAP_LINEAR = 9987,
    REPEAT = 10497,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

typedef struct Source {
    bool is_used;
    uint32_t image; // the file's; NO_INDEX if the texture names none that could be supported
} Source;

// One of the `count` codes, of which the first is the default.
static uint32_t read_code(Gltf *gltf, Json value, const uint32_t *codes, size_t count) {
    uint32_t code = (uint32_t)json_as_whole(value, UINT32_MAX, codes[0]);
    for (size_t i = 0; i < count; i++) {
        if (code == codes[i]) return code;
    }
    gltf_note(gltf, value, "value-repaired", "%u is not allowed here, so %u is used", code,
              codes[0]);
    return codes[0];
}

static TextureWrap read_wrap(Gltf *gltf, Json value) {
    static const uint32_t codes[] = {REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT};
    uint32_t code = read_code(gltf, value, codes, COUNT_OF(codes));
    return code == REPEAT ? WRAP_REPEAT : code == CLAMP_TO_EDGE ? WRAP_CLAMP : WRAP_MIRROR;
}

static Sampler read_sampler(Gltf *gltf, Json json) {
    static const uint32_t magnifiers[] = {LINEAR, NEAREST};
    static const uint32_t minifiers[] = {LINEAR_MIPMAP_LINEAR,
                                         NEAREST_MIPMAP_LINEAR,
                                         LINEAR_MIPMAP_NEAREST,
                                         NEAREST_MIPMAP_NEAREST,
                                         LINEAR,
                                         NEAREST};
    Sampler sampler = {0};
    sampler.wrap_u = read_wrap(gltf, json_member(json, "wrapS"));
    sampler.wrap_v = read_wrap(gltf, json_member(json, "wrapT"));
    uint32_t up = read_code(gltf, json_member(json, "magFilter"), magnifiers, COUNT_OF(magnifiers));
    uint32_t down = read_code(gltf, json_member(json, "minFilter"), minifiers, COUNT_OF(minifiers));
    sampler.magnify_nearest = up == NEAREST;
    sampler.minify_nearest =
        down == NEAREST || down == NEAREST_MIPMAP_NEAREST || down == NEAREST_MIPMAP_LINEAR;
    sampler.mipmaps = down <= LINEAR                  ? MIPMAP_NONE
                      : down <= LINEAR_MIPMAP_NEAREST ? MIPMAP_NEAREST
                                                      : MIPMAP_LINEAR;
    return sampler;
}

static Texture *read_names_and_samplers(Gltf *gltf, JsonList list) {
    JsonList sampler_list = gltf_list(gltf, json_member(gltf->root, "samplers"));
    Sampler *samplers = GLTF_NEW(gltf, gltf->scratch, gltf->root, Sampler, sampler_list.count);
    Texture *textures = GLTF_NEW(gltf, gltf->keep, gltf->root, Texture, list.count);
    if (!samplers || !textures) return NULL;
    for (uint32_t i = 0; i < sampler_list.count; i++) {
        samplers[i] = read_sampler(gltf, sampler_list.items[i]);
    }
    for (uint32_t i = 0; i < list.count; i++) {
        Json json = list.items[i];
        uint32_t sampler =
            json_as_index(json_member(json, "sampler"), sampler_list.count, "samplers");
        textures[i].name = gltf_text(gltf, json_member(json, "name"));
        textures[i].image = NO_INDEX;
        if (sampler != NO_INDEX) textures[i].sampler = samplers[sampler];
    }
    return textures;
}

static uint32_t request_image(Images *images, Json texture) {
    Json extension = gltf_extension(texture, "EXT_texture_webp");
    uint32_t webp = json_as_index(json_member(extension, "source"), images->count, "images");
    uint32_t plain = json_as_index(json_member(texture, "source"), images->count, "images");
    if (webp != NO_INDEX && (images_request(images, webp) || plain == NO_INDEX)) return webp;
    if (plain != NO_INDEX) {
        images_request(images, plain);
    } else {
        gltf_note(images->gltf, texture, "texture-without-image",
                  "it has no PNG, JPEG or WebP image, so materials go without it");
    }
    return plain;
}

static void settle_map(Images *images, const Source *sources, Texture *textures, MaterialMap map,
                       Material *material) {
    const TextureUse *use = &material->maps[map];
    if (use->texture == NO_INDEX) return;
    uint32_t image = sources[use->texture].image;
    if (image != NO_INDEX && images_place(images, image) != NO_INDEX) return;
    if (image != NO_INDEX && map == MAP_BASE_COLOR) {
        textures[use->texture].image = images_placeholder(images);
    } else {
        material_drop_map(material, map);
    }
}

bool gltf_read_textures(Gltf *gltf, JsonList list, Material *materials, uint32_t material_count) {
    Images images;
    Texture *textures = read_names_and_samplers(gltf, list);
    Source *sources = GLTF_NEW(gltf, gltf->scratch, gltf->root, Source, list.count);
    if (!textures || !sources || !images_list(gltf, &images)) return false;
    gltf->prefab->textures = textures;
    gltf->prefab->texture_count = list.count;

    for (const Material *material = materials; material < materials + material_count; material++) {
        for (const TextureUse *use = material->maps; use < material->maps + MAP_COUNT; use++) {
            if (use->texture != NO_INDEX) sources[use->texture].is_used = true;
        }
    }
    for (uint32_t i = 0; i < list.count; i++) {
        sources[i].image = sources[i].is_used ? request_image(&images, list.items[i]) : NO_INDEX;
    }
    if (!images_decode(&images)) return false;

    for (uint32_t i = 0; i < list.count; i++) {
        if (sources[i].image == NO_INDEX) continue;
        uint32_t place = textures[i].image = images_place(&images, sources[i].image);
        if (place != NO_INDEX && !*textures[i].name) textures[i].name = images.decoded[place].name;
    }
    for (Material *material = materials; material < materials + material_count; material++) {
        for (int map = 0; map < MAP_COUNT; map++) {
            settle_map(&images, sources, textures, (MaterialMap)map, material);
        }
    }
    return gltf_ok(gltf);
}
