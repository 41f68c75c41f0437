#include "import/gltf/steps.h"
#include "import/gltf/textures.h"
#include "import/specular_glossiness.h"

#define HUGE_FACTOR 1e15f // two of these multiply to a finite number

typedef struct Reading {
    Gltf *gltf;
    uint32_t texture_count;
    Material *material;
} Reading;

static Json specular_glossiness_of(Json material) {
    return gltf_extension(material, "KHR_materials_pbrSpecularGlossiness");
}

// Scale first, then rotate, then offset. V runs down, which turns the rotation round.
static void read_transform(Json extension, TextureUse *use) {
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    json_as_floats(json_member(extension, "offset"), offset, 2);
    json_as_floats(json_member(extension, "scale"), scale, 2);
    float angle = json_as_float(json_member(extension, "rotation"), 0);
    const float rows[2][3] = {{cosf(angle) * scale[0], sinf(angle) * scale[1], offset[0]},
                              {-sinf(angle) * scale[0], cosf(angle) * scale[1], offset[1]}};
    memcpy(use->transform, rows, sizeof rows);
}

// Leaves uv_set as the file's TEXCOORD number, until choose_uv_sets.
static void read_map(const Reading *reading, Json json, MaterialMap map) {
    if (!json_exists(json)) return;
    TextureUse *use = &reading->material->maps[map];
    use->texture = json_as_index(json_required(json, "index"), reading->texture_count, "textures");
    use->uv_set = (uint32_t)json_as_whole(json_member(json, "texCoord"), UINT16_MAX, 0);
    Json transform = gltf_extension(json, "KHR_texture_transform");
    if (!json_exists(transform)) return;
    read_transform(transform, use);
    use->uv_set =
        (uint32_t)json_as_whole(json_member(transform, "texCoord"), UINT16_MAX, use->uv_set);
}

static void read_base_color(const Reading *reading, Json factor, Json texture) {
    float rgba[4] = {1, 1, 1, 1};
    gltf_factors(reading->gltf, factor, rgba, 4, 1);
    reading->material->base_color = (DioLinearColor){rgba[0], rgba[1], rgba[2], rgba[3]};
    read_map(reading, texture, MAP_BASE_COLOR);
}

static void read_surface(const Reading *reading, Json json) {
    Json older = specular_glossiness_of(json);
    if (json_exists(older)) {
        read_base_color(reading, json_member(older, "diffuseFactor"),
                        json_member(older, "diffuseTexture"));
        // It waits in this place to be decoded, until convert_older_surface.
        read_map(reading, json_member(older, "specularGlossinessTexture"), MAP_METALLIC_ROUGHNESS);
        return;
    }
    Json pbr = json_member(json, "pbrMetallicRoughness");
    Material *material = reading->material;
    read_base_color(reading, json_member(pbr, "baseColorFactor"),
                    json_member(pbr, "baseColorTexture"));
    material->metallic = gltf_number(reading->gltf, json_member(pbr, "metallicFactor"), 1, 0, 1);
    material->roughness = gltf_number(reading->gltf, json_member(pbr, "roughnessFactor"), 1, 0, 1);
    read_map(reading, json_member(pbr, "metallicRoughnessTexture"), MAP_METALLIC_ROUGHNESS);
}

static void read_emission(const Reading *reading, Json json) {
    float color[3] = {0, 0, 0};
    gltf_factors(reading->gltf, json_member(json, "emissiveFactor"), color, 3, HUGE_FACTOR);
    Json extension = gltf_extension(json, "KHR_materials_emissive_strength");
    float strength =
        gltf_number(reading->gltf, json_member(extension, "emissiveStrength"), 1, 0, HUGE_FACTOR);
    reading->material->emissive = vec3_scale(vec3_load(color), strength);
    read_map(reading, json_member(json, "emissiveTexture"), MAP_EMISSIVE);
}

static void read_material(const Reading *reading, Json json) {
    static const char *const alpha_modes[] = {
        [DIO_ALPHA_OPAQUE] = "OPAQUE",
        [DIO_ALPHA_MASK] = "MASK",
        [DIO_ALPHA_BLEND] = "BLEND",
    };
    Gltf *gltf = reading->gltf;
    Material *material = reading->material;
    material->name = gltf_text(gltf, json_member(json, "name"));
    material->extras = gltf_extras(gltf, json_member(json, "extras"));
    read_surface(reading, json);
    read_emission(reading, json);
    Json normal = json_member(json, "normalTexture");
    read_map(reading, normal, MAP_NORMAL);
    material->normal_scale = json_as_float(json_member(normal, "scale"), 1);
    Json occlusion = json_member(json, "occlusionTexture");
    read_map(reading, occlusion, MAP_OCCLUSION);
    material->occlusion_strength = gltf_number(gltf, json_member(occlusion, "strength"), 1, 0, 1);
    material->alpha_mode = (DioAlphaMode)json_as_choice(json_member(json, "alphaMode"), alpha_modes,
                                                        COUNT_OF(alpha_modes), DIO_ALPHA_OPAQUE);
    material->alpha_cutoff =
        gltf_number(gltf, json_member(json, "alphaCutoff"), 0.5f, 0, HUGE_FACTOR);
    material->double_sided = json_as_bool(json_member(json, "doubleSided"), false);
    material->unlit = json_exists(gltf_extension(json, "KHR_materials_unlit"));
}

static void convert_older_surface(Gltf *gltf, Json older, Material *material) {
    float specular[3] = {1, 1, 1};
    gltf_factors(gltf, json_member(older, "specularFactor"), specular, 3, 1);
    float glossiness = gltf_number(gltf, json_member(older, "glossinessFactor"), 1, 0, 1);
    TextureUse *map = &material->maps[MAP_METALLIC_ROUGHNESS];
    bool has_map = json_exists(json_member(older, "specularGlossinessTexture"));
    // Without the map that they were meant to scale, the factors alone would make a mirror.
    SpecularGlossiness mean = has_map ? (SpecularGlossiness){{0.04f, 0.04f, 0.04f}, 0.5f}
                                      : (SpecularGlossiness){{1, 1, 1}, 1};
    if (map->texture != NO_INDEX) {
        const Prefab *prefab = gltf->prefab;
        mean = specular_glossiness_mean(&prefab->images[prefab->textures[map->texture].image]);
    }
    *map = material_default().maps[MAP_METALLIC_ROUGHNESS];
    DioVec3 color = {specular[0] * mean.specular.x, specular[1] * mean.specular.y,
                     specular[2] * mean.specular.z};
    specular_glossiness_convert((SpecularGlossiness){color, glossiness * mean.glossiness},
                                material);
    gltf_note(gltf, older, "specular-glossiness",
              "it is converted to metallic-roughness%s; export that for an exact result",
              has_map ? ", with the mean of its specular and glossiness map" : "");
}

static uint32_t find_set(const uint32_t *sets, uint32_t count, uint32_t set) {
    for (uint32_t i = 0; i < count; i++) {
        if (sets[i] == set) return i;
    }
    return NO_INDEX;
}

// A mesh has two UV sets. TEXCOORD_0 and _1 keep their places, and higher ones take a free place.
static UvChoice choose_uv_sets(Gltf *gltf, Json json, Material *material) {
    uint32_t used[MESH_UV_SETS], count = 0;
    for (int map = 0; map < MAP_COUNT; map++) {
        TextureUse *use = &material->maps[map];
        if (use->texture == NO_INDEX || find_set(used, count, use->uv_set) != NO_INDEX) continue;
        if (count < MESH_UV_SETS) {
            used[count++] = use->uv_set;
            continue;
        }
        gltf_note(gltf, json, "uv-sets-exceeded",
                  "a material can use %d UV sets, so a map on TEXCOORD_%u is left out",
                  MESH_UV_SETS, use->uv_set);
        material_drop_map(material, (MaterialMap)map);
    }
    UvChoice choice = {{0, 1}};
    for (uint32_t i = 0, place = 0; i < count; i++) {
        if (used[i] < MESH_UV_SETS) continue;
        if (find_set(used, count, place) != NO_INDEX) place++;
        choice.sets[place++] = used[i];
    }
    for (TextureUse *use = material->maps; use < material->maps + MAP_COUNT; use++) {
        if (use->texture != NO_INDEX)
            use->uv_set = find_set(choice.sets, MESH_UV_SETS, use->uv_set);
    }
    return choice;
}

bool gltf_read_materials(Gltf *gltf) {
    JsonList list = gltf_list(gltf, json_member(gltf->root, "materials"));
    JsonList textures = gltf_list(gltf, json_member(gltf->root, "textures"));
    size_t with_default = (size_t)list.count + 1;
    Material *materials = GLTF_NEW(gltf, gltf->keep, gltf->root, Material, with_default);
    UvChoice *uv_choices = GLTF_NEW(gltf, gltf->scratch, gltf->root, UvChoice, with_default);
    if (!materials || !uv_choices) return false;
    for (size_t i = 0; i < with_default; i++) materials[i] = material_default();
    for (uint32_t i = 0; i < list.count; i++) {
        read_material(&(Reading){gltf, textures.count, &materials[i]}, list.items[i]);
    }
    if (!gltf_read_textures(gltf, textures, materials, list.count)) return false;
    for (uint32_t i = 0; i < list.count; i++) {
        Json older = specular_glossiness_of(list.items[i]);
        if (json_exists(older)) convert_older_surface(gltf, older, &materials[i]);
        uv_choices[i] = choose_uv_sets(gltf, list.items[i], &materials[i]);
    }
    uv_choices[list.count] = (UvChoice){{0, 1}};
    gltf->prefab->materials = materials;
    gltf->material_count = gltf->prefab->material_count = list.count;
    gltf->uv_choices = uv_choices;
    return gltf_ok(gltf);
}
