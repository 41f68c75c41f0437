#include "import/cooked/materials.h"

#include "import/cooked/products.h"
#include "import/cooked/textures.h"

#include <float.h>

#define BRIGHTEST 1e31f // above any that a source can give, and far from overflowing

#define PLAIN_KEYS "name", "extras", "color", "opacity", "cull", "lit"

static Material read_plain_fields(Document *document, Json object) {
    Material material = cooked_material_default();
    material.name = document_text(document, json_member(object, "name"));
    material.extras = document_extras(document, object);
    DioVec3 color = document_color(object, "color", (DioVec3){1, 1, 1}, BRIGHTEST);
    float opacity = document_number(object, "opacity", 1, 0, 1);
    material.base_color = (DioLinearColor){color.x, color.y, color.z, opacity};
    material.alpha_mode = alpha_mode_of_opacity(opacity);
    material.double_sided = DOCUMENT_WORD(object, "cull", double_sided_words, false);
    material.unlit = !json_as_bool(json_member(object, "lit"), true);
    return material;
}

static void read_map(Textures *textures, Document *document, Json object, TextureUse *use) {
    static const char *const keys[] = {TEXTURE_KEYS, "uv_set", "transform", NULL};
    if (!json_exists(object)) return;
    document_check_keys(document, object, keys);
    json_required(object, "image");
    use->texture = textures_add(textures, document, object, true);
    use->uv_set = (uint32_t)json_as_whole(json_member(object, "uv_set"), MESH_UV_SETS - 1, 0);
    float rows[6] = {1, 0, 0, 0, 1, 0};
    json_as_floats(json_member(object, "transform"), rows, 6);
    memcpy(use->transform, rows, sizeof rows);
}

static Material read_whole(Textures *textures, Document *document) {
    static const char *const keys[] = {"format",
                                       "version",
                                       "id",
                                       PLAIN_KEYS,
                                       "metallic",
                                       "roughness",
                                       "emissive",
                                       "blend",
                                       "alpha_cutoff",
                                       "depth_test",
                                       "depth_write",
                                       "normal_scale",
                                       "occlusion_strength",
                                       "maps",
                                       NULL};
    Json root = document->root;
    document_check_keys(document, root, keys);
    json_as_id(json_member(root, "id"));
    Material material = read_plain_fields(document, root);
    material.metallic = document_number(root, "metallic", material.metallic, 0, 1);
    material.roughness = document_number(root, "roughness", material.roughness, 0, 1);
    material.emissive = document_color(root, "emissive", material.emissive, BRIGHTEST);
    material.normal_scale = document_number(root, "normal_scale", 1, -FLT_MAX, FLT_MAX);
    material.occlusion_strength = document_number(root, "occlusion_strength", 1, 0, 1);
    material.alpha_mode =
        (DioAlphaMode)DOCUMENT_WORD(root, "blend", blend_words, material.alpha_mode);
    material.alpha_cutoff =
        document_number(root, "alpha_cutoff", material.alpha_cutoff, 0, FLT_MAX);
    material.skips_depth_test = !json_as_bool(json_member(root, "depth_test"), true);
    bool writes = material_writes_depth(&material);
    material.inverts_depth_write = json_as_bool(json_member(root, "depth_write"), writes) != writes;
    Json maps = json_member(root, "maps");
    if (json_exists(maps)) document_check_keys(document, maps, map_words);
    for (int map = 0; map < MAP_COUNT; map++) {
        read_map(textures, document, json_member(maps, map_words[map]), &material.maps[map]);
    }
    return material;
}

// Its notes have lines, so they need its name too.
static void pass_notes_on(Document *from, Document *to) {
    if (!document_check_memory(to, notes_finish(from->notes))) return;
    for (uint32_t i = 0; i < from->notes->count; i++) {
        const DioNote *note = &from->notes->items[i];
        notes_add(to->notes, note->code, "%s: %s", path_file_name(from->path), note->message);
    }
}

static void read_file(Textures *textures, Document *prefab, Json reference, Material *materials,
                      uint32_t index) {
    uint32_t first = NO_INDEX;
    const Blob *blob = cooked_open(prefab, reference, PRODUCT_MATERIAL, index, &first);
    if (first != NO_INDEX) materials[index] = materials[first];
    if (!blob) return;
    DioError cause;
    Notes notes = {.arena = &prefab->import->scratch};
    Document document = {.import = prefab->import, .path = blob->path, .notes = &notes};
    if (document_open(&document, blob->bytes, MATERIAL_FORMAT, MATERIAL_VERSION, &cause)) {
        materials[index] = read_whole(textures, &document);
    }
    if (!document_close(&document)) cooked_blame(reference, blob, &cause);
    pass_notes_on(&document, prefab);
}

static void read_entry(Textures *textures, Document *prefab, Json entry, uint32_t texture_count,
                       Material *materials, uint32_t index) {
    static const char *const keys[] = {PLAIN_KEYS, "texture", "file", NULL};
    Json file = json_member(entry, "file");
    if (json_exists(file)) {
        document_check_keys(prefab, entry, (const char *const[]){"file", NULL});
        read_file(textures, prefab, file, materials, index);
        return;
    }
    document_check_keys(prefab, entry, keys);
    materials[index] = read_plain_fields(prefab, entry);
    materials[index].maps[MAP_BASE_COLOR].texture =
        json_as_index(json_member(entry, "texture"), texture_count, "textures");
}

bool cooked_read_materials(Document *prefab) {
    static const char *const texture_keys[] = {TEXTURE_KEYS, NULL};
    Json entries = json_member(prefab->root, "materials");
    Material *materials = DOCUMENT_NEW(prefab, entries, Material, json_count(entries));
    Textures textures;
    textures_begin(&textures, prefab->import);
    JSON_EACH_ITEM(entry, json_member(prefab->root, "textures")) {
        document_check_keys(prefab, entry, texture_keys);
        if (textures_add(&textures, prefab, entry, false) == NO_INDEX) break;
    }
    uint32_t texture_count = textures.listed.count, count = 0;
    JSON_EACH_ITEM(entry, entries) {
        if (!materials || !document_ok(prefab)) break;
        read_entry(&textures, prefab, entry, texture_count, materials, count++);
    }
    return textures_end(&textures, prefab, materials, count);
}

bool cooked_read_one_material(Document *material) {
    Material *read = DOCUMENT_NEW(material, material->root, Material, 1);
    if (!read) return false;
    Textures textures;
    textures_begin(&textures, material->import);
    *read = read_whole(&textures, material);
    return textures_end(&textures, material, read, 1);
}
