// Writes a .diomat, and the materials and textures within a .dioprefab.
#include "import/cook/encoders.h"

static bool has_map(const Material *material, MaterialMap map) {
    return material->maps[map].texture != NO_INDEX;
}

bool material_needs_file(const Material *material) {
    Material plain = cooked_material_default();
    for (int map = MAP_BASE_COLOR + 1; map < MAP_COUNT; map++) {
        if (has_map(material, (MaterialMap)map)) return true;
    }
    const TextureUse *base = &material->maps[MAP_BASE_COLOR];
    bool is_mapped_plainly = base->uv_set == 0 && !texture_use_is_transformed(base);
    bool is_matte = material->metallic == plain.metallic && material->roughness == plain.roughness;
    DioVec3 glow = material->emissive;
    return (has_map(material, MAP_BASE_COLOR) && !is_mapped_plainly) ||
           (!is_matte && !material->unlit) || glow.x != 0 || glow.y != 0 || glow.z != 0 ||
           material->alpha_mode != alpha_mode_of_opacity(material->base_color.a) ||
           material->skips_depth_test || material->inverts_depth_write;
}

static void write_word_unless_first(JsonWriter *writer, const char *key, const char *const *words,
                                    uint32_t value) {
    if (value != 0) json_write_text(writer, key, words[value]);
}

static void write_image(JsonWriter *writer, const CookPlan *plan, const Texture *texture) {
    uint32_t link = plan->link_of_image[texture->image];
    if (link != NO_INDEX) {
        reference_write(writer, "image", plan->links[link].reference);
    } else {
        write_product(writer, "image", &plan->things[plan->thing_of_image[texture->image]]);
    }
    const char *name = plan->prefab->images[texture->image].name;
    if (*name && strcmp(name, texture->name) != 0) json_write_text(writer, "image_name", name);
}

void write_texture(JsonWriter *writer, const CookPlan *plan, const Texture *texture) {
    const Sampler *sampler = &texture->sampler;
    write_name(writer, texture->name);
    if (texture->image != NO_INDEX) write_image(writer, plan, texture);
    write_word_unless_first(writer, "wrap_u", wrap_words, sampler->wrap_u);
    write_word_unless_first(writer, "wrap_v", wrap_words, sampler->wrap_v);
    write_word_unless_first(writer, "magnify", nearest_words, sampler->magnify_nearest);
    write_word_unless_first(writer, "minify", nearest_words, sampler->minify_nearest);
    write_word_unless_first(writer, "mipmaps", mipmap_words, sampler->mipmaps);
}

static void write_shared_fields(JsonWriter *writer, const Material *material) {
    DioLinearColor color = material->base_color;
    write_name(writer, material->name);
    json_write_floats(writer, "color", (const float[]){color.r, color.g, color.b}, 3);
    json_write_float(writer, "opacity", color.a);
    json_write_text(writer, "cull", double_sided_words[material->double_sided]);
    json_write_bool(writer, "lit", !material->unlit);
}

void write_plain_material(JsonWriter *writer, const Material *material) {
    write_shared_fields(writer, material);
    if (has_map(material, MAP_BASE_COLOR)) {
        json_write_whole(writer, "texture", material->maps[MAP_BASE_COLOR].texture);
    }
    write_extras(writer, material->extras);
}

static void write_maps(JsonWriter *writer, const CookPlan *plan, const Material *material) {
    json_begin_object(writer, "maps", JSON_LINES);
    for (int map = 0; map < MAP_COUNT; map++) {
        const TextureUse *use = &material->maps[map];
        if (use->texture == NO_INDEX) continue;
        json_begin_object(writer, map_words[map], JSON_LINES);
        write_texture(writer, plan, &plan->prefab->textures[use->texture]);
        if (use->uv_set != 0) json_write_whole(writer, "uv_set", use->uv_set);
        if (texture_use_is_transformed(use)) {
            float rows[6];
            memcpy(rows, use->transform, sizeof rows);
            json_write_floats(writer, "transform", rows, 6);
        }
        json_end(writer);
    }
    json_end(writer);
}

bool encode_material(const Encoding *encoding) {
    const Material *material = &encoding->plan->prefab->materials[encoding->thing->index];
    DioVec3 glow = material->emissive;
    JsonWriter writer = {0};
    encoding_begin_json(encoding, &writer, MATERIAL_FORMAT, MATERIAL_VERSION);
    write_shared_fields(&writer, material);
    json_write_float(&writer, "metallic", material->metallic);
    json_write_float(&writer, "roughness", material->roughness);
    json_write_floats(&writer, "emissive", (const float[]){glow.x, glow.y, glow.z}, 3);
    json_write_float(&writer, "normal_scale", material->normal_scale);
    json_write_float(&writer, "occlusion_strength", material->occlusion_strength);
    json_write_text(&writer, "blend", blend_words[material->alpha_mode]);
    json_write_float(&writer, "alpha_cutoff", material->alpha_cutoff);
    json_write_bool(&writer, "depth_test", !material->skips_depth_test);
    json_write_bool(&writer, "depth_write", material_writes_depth(material));
    write_maps(&writer, encoding->plan, material);
    write_extras(&writer, material->extras);
    json_end(&writer);
    return json_finish(&writer, encoding->arena, encoding->bytes, encoding->error);
}
