#include "render/variants.h"

#include "core/error.h"
#include "render/uniforms.h"

#include <stdlib.h>

extern const unsigned char shader_blocks_glsl[], shader_varyings_glsl[], shader_lighting_glsl[];
extern const unsigned char shader_mesh_vert[], shader_mesh_frag[], shader_lights_2d_glsl[];
extern const unsigned char shader_hooks_glsl[], shader_fog_glsl[], shader_lamps_glsl[];
extern const unsigned char shader_sun_shadow_glsl[], shader_swarm_glsl[];

// A feature's bit is its place in this list, which starts with those of a pass. After them come a
// bit for each map, then one for each map that reads the second UV set, then the number of
// influences.
static const char *const switch_names[] = {
    "IN_2D",         "FOG",        "LAMPS",       "SUN_SHADOW",    "DEPTH_ONLY", "UNLIT",
    "NORMALS",       "TANGENTS",   "COLORS",      "MORPHS",        "UV0",        "UV1",
    "UV_TRANSFORMS", "ALPHA_MASK", "ALPHA_BLEND", "SIDES_IN_TURN", "ADDITIVE",   "SHARP_TEXELS"};
// Likewise for the PARTICLE_ bits.
static const char *const particle_names[] = {
    "SWARM",       "POSE_TABLE", "JOINT_TABLE", "ALONG_VELOCITY", "PARTICLE_QUADS",
    "BLENDS_ROWS", "OWN_TURNS",  "OWN_COLORS",  "EDGES",          "NO_METAL"};
enum {
    FEATURE_UNLIT = 1 << 5,
    FEATURE_NORMALS = 1 << 6,
    FEATURE_TANGENTS = 1 << 7,
    FEATURE_COLORS = 1 << 8,
    FEATURE_MORPHS = 1 << 9,
    FEATURE_UV0 = 1 << 10,
    FEATURE_UV1 = 1 << 11,
    FEATURE_UV_TRANSFORMS = 1 << 12,
    FEATURE_ALPHA_MASK = 1 << 13,
    FEATURE_ALPHA_BLEND = 1 << 14,
    FEATURE_SIDES_IN_TURN = 1 << 15,
    FEATURE_ADDITIVE = 1 << 16,
    FEATURE_SHARP_TEXELS = 1 << 17,
    MAPS_SHIFT = COUNT_OF(switch_names),
    UV_SETS_SHIFT = MAPS_SHIFT + MAP_COUNT,
    INFLUENCES_SHIFT = UV_SETS_SHIFT + MAP_COUNT,
};

#define VACANT UINT32_MAX // as features: indices are kept, so a place stays when its variant goes
#define MAP_BITS(map) ((1U << MAPS_SHIFT | 1U << UV_SETS_SHIFT) << (map))
#define ALL_MAP_BITS ((1U << INFLUENCES_SHIFT) - (1U << MAPS_SHIFT))

bool variant_reads_map(const Mesh *mesh, const Material *material, MaterialMap map) {
    if (material->maps[map].texture == NO_INDEX) return false;
    if (material->unlit) return map == MAP_BASE_COLOR;
    return map != MAP_NORMAL || mesh->tangents;
}

static uint32_t features_of(VariantRequest request) {
    const Mesh *mesh = request.mesh;
    const Material *material = request.material;
    uint32_t features = material->unlit ? FEATURE_UNLIT : 0;
    if (mesh->normals) features |= FEATURE_NORMALS;
    if (mesh->tangents) features |= FEATURE_TANGENTS;
    if (mesh->colors) features |= FEATURE_COLORS;
    if (request.has_sharp_texels) features |= FEATURE_SHARP_TEXELS;
    if (request.additive) features |= FEATURE_ADDITIVE;
    if (request.morphed) features |= FEATURE_MORPHS;
    if (material->alpha_mode == DIO_ALPHA_MASK) features |= FEATURE_ALPHA_MASK;
    if (material->alpha_mode == DIO_ALPHA_BLEND) features |= FEATURE_ALPHA_BLEND;
    if (material_draws_sides_in_turn(material)) features |= FEATURE_SIDES_IN_TURN;
    for (unsigned map = 0; map < MAP_COUNT; map++) {
        if (!variant_reads_map(mesh, material, (MaterialMap)map)) continue;
        const TextureUse *use = &material->maps[map];
        features |= 1U << (MAPS_SHIFT + map) | use->uv_set << (UV_SETS_SHIFT + map);
        features |= use->uv_set ? FEATURE_UV1 : FEATURE_UV0;
        if (texture_use_is_transformed(use)) features |= FEATURE_UV_TRANSFORMS;
    }
    uint32_t influences = request.skinned ? 1 : 0;
    while (request.skinned && influences < mesh->most_influences) influences *= 2;
    return features | influences << INFLUENCES_SHIFT;
}

static uint32_t with_material(uint32_t features, const DioMaterialOptions *options) {
    static const uint32_t of_alpha[] = {[DIO_MATERIAL_MASK] = FEATURE_ALPHA_MASK,
                                        [DIO_MATERIAL_BLEND] = FEATURE_ALPHA_BLEND,
                                        [DIO_MATERIAL_ADDITIVE] =
                                            FEATURE_ALPHA_BLEND | FEATURE_ADDITIVE};
    if (options->alpha >= DIO_MATERIAL_BLEND) features &= ~(uint32_t)FEATURE_ALPHA_MASK;
    return features | of_alpha[options->alpha] | FEATURE_UV0 | (options->unlit ? FEATURE_UNLIT : 0);
}

// Leaves out all that this use would not show, so that more parts share a program.
static uint32_t narrow(uint32_t features, VariantUse use) {
    features |= use.pass | (use.unlit || (use.pass & PASS_DEPTH_ONLY) ? FEATURE_UNLIT : 0);
    if (use.material) features = with_material(features, &use.material->options);
    uint32_t unused = 0;
    if (features & FEATURE_UNLIT)
        unused |= PASS_LAMPS | PASS_SUN_SHADOW | (ALL_MAP_BITS & ~MAP_BITS(MAP_BASE_COLOR));
    if (use.material) return features & ~unused;
    if (features & FEATURE_UNLIT) unused |= FEATURE_NORMALS;
    if (!(features & ~unused & MAP_BITS(MAP_NORMAL))) unused |= FEATURE_TANGENTS;
    if ((use.pass & PASS_DEPTH_ONLY) && !(features & (FEATURE_ALPHA_MASK | FEATURE_ALPHA_BLEND)))
        unused |= ALL_MAP_BITS | FEATURE_SHARP_TEXELS | FEATURE_COLORS | FEATURE_UV0 | FEATURE_UV1 |
                  FEATURE_UV_TRANSFORMS;
    return features & ~unused;
}

static void write_defines(const Variant *variant, char *text, size_t capacity) {
    uint32_t features = variant->features;
    static const char *const map_names[MAP_COUNT] = {"BASE_COLOR", "METALLIC_ROUGHNESS", "NORMAL",
                                                     "OCCLUSION", "EMISSIVE"};
    size_t length = text_format(text, capacity,
                                "#define JOINTS_A_ROW %d\n"
                                "#define MORPHS_A_ROW %d\n#define INFLUENCES %u\n",
                                JOINTS_A_ROW, MORPHS_A_ROW, features >> INFLUENCES_SHIFT);
    for (unsigned i = 0; i < COUNT_OF(switch_names); i++) {
        if (!(features >> i & 1)) continue;
        length += text_format(text + length, capacity - length, "#define %s\n", switch_names[i]);
    }
    for (unsigned i = 0; i < COUNT_OF(particle_names); i++) {
        if (!(variant->particle >> i & 1)) continue;
        length += text_format(text + length, capacity - length, "#define %s\n", particle_names[i]);
    }
    for (unsigned map = 0; map < MAP_COUNT; map++) {
        if (!(features >> (MAPS_SHIFT + map) & 1)) continue;
        length += text_format(text + length, capacity - length, "#define %s_MAP v_uv%u\n",
                              map_names[map], features >> (UV_SETS_SHIFT + map) & 1);
    }
}

static const char *piece(bool is_needed, const unsigned char *text) {
    return is_needed ? (const char *)text : "";
}

// The custom source comes before all of the engine's but its hooks, and so cannot lean on any.
static GpuProgram link_program(Gpu *gpu, const Variant *variant, DioError *error) {
    uint32_t features = variant->features;
    const Shader *shader = variant->shader;
    char defines[1024];
    write_defines(variant, defines, sizeof defines);
    const char *hooks = piece(true, shader_hooks_glsl), *blocks = piece(true, shader_blocks_glsl);
    const char *varyings = piece(true, shader_varyings_glsl);
    // The source may have lowered the precision.
    const char *resume = shader ? "#line 1\n#define CUSTOM\nprecision highp float;\n"
                                  "precision highp int;\nprecision highp sampler2D;\n"
                                : "";
    GpuProgramSource source = {
        .vertex =
            (const char *const[]){hooks, shader ? shader->vertex : "", resume, defines,
                                  "#define VARYING out\n", blocks, varyings,
                                  piece(variant->particle & PARTICLE_MODELS, shader_swarm_glsl),
                                  piece(true, shader_mesh_vert), NULL},
        .fragment = (const char *const[]){hooks, shader ? shader->fragment : "", resume, defines,
                                          "#define VARYING in\n", blocks, varyings,
                                          piece(features & PASS_IN_2D, shader_lights_2d_glsl),
                                          piece(features & PASS_LAMPS, shader_lamps_glsl),
                                          piece(features & PASS_SUN_SHADOW, shader_sun_shadow_glsl),
                                          piece(features & PASS_FOG, shader_fog_glsl),
                                          piece(true, shader_lighting_glsl),
                                          piece(true, shader_mesh_frag), NULL},
        .uniform_blocks = (const char *const[]){"Frame", "Material", NULL},
        .textures = (const char *const[]){
            "base_color_map", "metallic_roughness_map", "normal_map", "occlusion_map",
            "emissive_map", "joint_matrices", "morph_offsets", "morph_weights", "lights",
            "light_lists", "shadow_map", "pose_table", "joint_table", "weight_table", NULL}};
    return gpu_program_create(gpu, &source, error);
}

static bool compile(Variant *variant, Gpu *gpu, DioError *error) {
    const Shader *shader = variant->shader;
    if (shader && !variant->uniforms)
        variant->uniforms = calloc(shader->uniform_count + 1, sizeof *variant->uniforms);
    if (shader && !variant->uniforms) return error_no_memory(error);
    variant->program = link_program(gpu, variant, error);
    if (variant->program.id == 0 && shader) shader_explain(shader, error);
    if (variant->program.id == 0) return false;
    variant->swarm = gpu_uniform_find(variant->program, "swarm");
    for (uint32_t i = 0; shader && i < shader->uniform_count; i++) {
        const ShaderUniform *uniform = &shader->uniforms[i];
        variant->uniforms[i] = gpu_uniform_find(variant->program, uniform->name);
        if (uniform->type == SHADER_TEXTURE)
            gpu_uniform_set_int(variant->uniforms[i], (int32_t)(UNIT_CUSTOM + uniform->first));
    }
    return true;
}

static uint32_t find(Variants *variants, uint32_t features, uint32_t particle,
                     const Shader *shader) {
    for (uint32_t i = 0; i < variants->count; i++) {
        const Variant *other = &variants->items[i];
        if (other->features == features && other->particle == particle && other->shader == shader)
            return i;
    }
    Variant variant = {features, particle, .shader = shader};
    for (uint32_t i = 0; i < variants->count; i++) {
        if (variants->items[i].features != VACANT) continue;
        variants->items[i] = variant;
        return i;
    }
    return ARRAY_PUSH(*variants, variant) ? variants->count - 1 : NO_INDEX;
}

uint32_t variants_find(Variants *variants, VariantRequest request) {
    uint32_t no_metal = request.material->metallic == 0 ? VARIANT_NO_METAL : 0;
    return find(variants, features_of(request), request.particle | no_metal, NULL);
}

const Variant *variants_compile(Variants *variants, Gpu *gpu, uint32_t offered, VariantUse use,
                                DioError *error) {
    const Variant *whole = &variants->items[offered];
    uint32_t features = narrow(whole->features, use);
    uint32_t particle = whole->particle | (use.as_edges ? VARIANT_EDGES : 0);
    // A custom material may make it metal.
    if (use.material || (features & FEATURE_UNLIT)) particle &= ~(uint32_t)VARIANT_NO_METAL;
    uint32_t index = find(variants, features, particle, use.material ? use.material->shader : NULL);
    if (index == NO_INDEX) {
        (void)error_no_memory(error);
        return NULL;
    }
    Variant *variant = &variants->items[index];
    return variant->program.id != 0 || compile(variant, gpu, error) ? variant : NULL;
}

void variants_forget(Variants *variants, Gpu *gpu, const Shader *shader) {
    for (uint32_t i = 0; i < variants->count; i++) {
        Variant *variant = &variants->items[i];
        if (variant->shader != shader) continue;
        gpu_program_destroy(gpu, variant->program);
        free(variant->uniforms);
        *variant = (Variant){.features = VACANT};
    }
}

void variants_release(Variants *variants, Gpu *gpu) {
    for (uint32_t i = 0; i < variants->count; i++) {
        gpu_program_destroy(gpu, variants->items[i].program);
        free(variants->items[i].uniforms);
    }
    free(variants->items);
    *variants = (Variants){0};
}
