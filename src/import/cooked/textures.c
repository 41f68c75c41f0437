#include "import/cooked/textures.h"

#include "import/cooked/products.h"
#include "import/placeholder.h"

#include <stdlib.h>

void textures_begin(Textures *textures, Import *import) {
    *textures = (Textures){.known.arena = &import->scratch};
    textures->set = texture_set_begin(import, &textures->set_error);
}

static Sampler read_sampler(Json object) {
    return (Sampler){
        .wrap_u = (TextureWrap)DOCUMENT_WORD(object, "wrap_u", wrap_words, WRAP_REPEAT),
        .wrap_v = (TextureWrap)DOCUMENT_WORD(object, "wrap_v", wrap_words, WRAP_REPEAT),
        .magnify_nearest = DOCUMENT_WORD(object, "magnify", nearest_words, false),
        .minify_nearest = DOCUMENT_WORD(object, "minify", nearest_words, false),
        .mipmaps = (MipmapMode)DOCUMENT_WORD(object, "mipmaps", mipmap_words, MIPMAP_LINEAR),
    };
}

static uint32_t add_image(Textures *textures, Document *document, Json reference) {
    char path[PATH_CAPACITY];
    DioError cause;
    if (!json_exists(reference)) return NO_INDEX;
    if (cooked_find(document, reference, PRODUCT_IMAGE, path, &cause)) {
        return texture_set_add_file(&textures->set, path);
    }
    if (document_ok(document)) {
        notes_add(document->notes, "image-missing", "%s. " PLACEHOLDER_REMARK, cause.message);
    }
    return NO_INDEX;
}

uint32_t textures_add(Textures *textures, Document *document, Json object, bool may_share) {
    ListedTexture listed;
    Texture *texture = &listed.texture;
    texture->name = document_text(document, json_member(object, "name"));
    listed.image_name = document_text(document, json_member(object, "image_name"));
    texture->sampler = read_sampler(object);
    texture->image = add_image(textures, document, json_member(object, "image"));

    Sampler sampler = texture->sampler;
    const char *key = arena_format(&document->import->scratch, "%u %u%u%u%u%u %s", texture->image,
                                   sampler.wrap_u, sampler.wrap_v, sampler.magnify_nearest,
                                   sampler.minify_nearest, sampler.mipmaps, texture->name);
    uint32_t *known = key ? key_table_value(&textures->known, key, strlen(key)) : NULL;
    if (!document_check_memory(document, known != NULL)) return NO_INDEX;
    if (may_share && *known != NO_INDEX) return *known;
    if (!document_check_memory(document, ARRAY_PUSH(textures->listed, listed))) return NO_INDEX;
    if (*known == NO_INDEX) *known = textures->listed.count - 1;
    return textures->listed.count - 1;
}

// The index in the prefab of one of the set's images; NO_INDEX if it was not decoded.
static uint32_t show(TextureSet *set, uint32_t image) {
    uint32_t texture = texture_set_texture(set, image, (Sampler){0});
    return texture == NO_INDEX ? NO_INDEX : set->textures.items[texture].image;
}

static void show_images(Textures *textures, Texture *shown) {
    TextureSet *set = &textures->set;
    for (uint32_t i = 0; i < textures->listed.count; i++) {
        const ListedTexture *listed = &textures->listed.items[i];
        uint32_t shown_before = set->shown.count;
        shown[i] = listed->texture;
        shown[i].image = show(set, listed->texture.image);
        const char *name = *listed->image_name ? listed->image_name : listed->texture.name;
        if (shown[i].image == shown_before && *name) set->shown.items[shown_before].name = name;
    }
}

static void settle_maps(Textures *textures, Texture *shown, Material *material) {
    TextureSet *set = &textures->set;
    for (int map = 0; map < MAP_COUNT; map++) {
        uint32_t index = material->maps[map].texture;
        if (index == NO_INDEX) continue;
        if (texture_set_image(set, textures->listed.items[index].texture.image)) continue;
        if (map == MAP_BASE_COLOR) {
            shown[index].image = show(set, texture_set_placeholder(set));
        } else {
            material_drop_map(material, (MaterialMap)map);
        }
    }
}

bool textures_end(Textures *textures, Document *document, Material *materials, uint32_t count) {
    Texture *shown = DOCUMENT_NEW(document, document->root, Texture, textures->listed.count);
    if (shown && texture_set_decode(&textures->set)) {
        show_images(textures, shown);
        for (uint32_t i = 0; i < count; i++) settle_maps(textures, shown, &materials[i]);
    }
    if (!texture_set_end(&textures->set, shown != NULL)) {
        json_report(document->root, textures->set_error.code, "%s", textures->set_error.message);
    }
    Prefab *prefab = document->import->prefab;
    prefab->textures = shown;
    prefab->texture_count = textures->listed.count;
    prefab->materials = materials;
    prefab->material_count = count;
    free(textures->listed.items);
    return document_ok(document);
}
