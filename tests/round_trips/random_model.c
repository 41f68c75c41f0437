#include "random_model.h"

#include "asset/image_codec.h"
#include "support/check.h"
#include "support/gltf_builder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NODES = 12, MOST_MESHES = 3, MOST_VERTICES = 12, MOST_KEYS = 4, MOST_TARGETS = 2 };
enum { JSON_CAPACITY = 1 << 16, MOST_FLOATS = 16 * MOST_NODES };

typedef struct Maker {
    Dice *dice;
    Scratch *scratch;
    GltfBuilder builder;
    char json[JSON_CAPACITY];
    size_t length;
    uint32_t node_count, joint_count, mesh_count, material_count, texture_count;
    uint32_t mesh_targets[MOST_MESHES], node_targets[MOST_NODES];
    bool is_skinned[MOST_MESHES];
} Maker;

// Every member and item is put with a comma after it, which a closing bracket takes away.
static void put(Maker *maker, const char *format, ...) PRINTF_LIKE(2, 3);
static void put(Maker *maker, const char *format, ...) {
    if (strchr("]}", format[0]) && maker->json[maker->length - 1] == ',') maker->length--;
    va_list arguments;
    va_start(arguments, format);
    maker->length += text_format_list(maker->json + maker->length, JSON_CAPACITY - maker->length,
                                      format, arguments);
    va_end(arguments);
    assert_true(maker->length < JSON_CAPACITY);
}

static bool maybe(Maker *maker) { return dice_flip(maker->dice); }
static uint32_t below(Maker *maker, uint32_t count) { return dice_below(maker->dice, count); }

static void maybe_number(Maker *maker, const char *key, float least, float most) {
    if (maybe(maker)) put(maker, "'%s':%.9g,", key, dice_float(maker->dice, least, most));
}

static void put_numbers(Maker *maker, const char *key, const float *numbers, uint32_t count) {
    put(maker, "'%s':[", key);
    for (uint32_t i = 0; i < count; i++) put(maker, "%.9g,", numbers[i]);
    put(maker, "],");
}

static void maybe_numbers(Maker *maker, const char *key, uint32_t count, float least, float most) {
    float numbers[4] = {0};
    for (uint32_t i = 0; i < count; i++) numbers[i] = dice_float(maker->dice, least, most);
    if (count > 0 && maybe(maker)) put_numbers(maker, key, numbers, count);
}

static void open_named(Maker *maker) {
    Dice *dice = maker->dice;
    const char *name = maybe(maker) ? dice_text(dice) : dice_file_name(dice);
    put(maker, "{'name':%s,", quote_as_json(dice->arena, name));
    if (below(maker, 3) == 0) put(maker, "'extras':%s,", dice_json(dice));
}

typedef enum Form { FORM_ANY, FORM_UNIT, FORM_TANGENT, FORM_SHARES, FORM_POSITIVE } Form;

static void fill(Maker *maker, float *item, uint32_t width, Form form) {
    float sum = 0;
    for (uint32_t i = 0; i < width; i++) {
        item[i] = dice_between(maker->dice, form >= FORM_SHARES ? 0.1f : -1, 1);
        if (form == FORM_SHARES && i > 0 && maybe(maker)) item[i] = 0;
        if (form != FORM_TANGENT || i < 3) sum += form == FORM_SHARES ? item[i] : item[i] * item[i];
    }
    if (form == FORM_ANY || form == FORM_POSITIVE) return;
    for (uint32_t i = 0; i < width; i++) item[i] /= form == FORM_SHARES ? sum : sqrtf(sum);
    if (form == FORM_TANGENT) item[3] = item[3] < 0 ? -1 : 1;
}

// The last item is the first again, so that there are vertices to weld.
static void put_floats(Maker *maker, const char *key, uint32_t count, uint32_t width, Form form) {
    static const char *const types[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    float values[MOST_FLOATS];
    for (size_t i = 0; i < count; i++) fill(maker, values + i * width, width, form);
    if (count > 4) memcpy(values + (size_t)(count - 1) * width, values, width * sizeof(float));
    put(maker, "'%s':%d,", key,
        gltf_add_accessor(&maker->builder, types[width], GLTF_F32, values,
                          sizeof(float) * count * width));
}

static void put_image(Maker *maker, uint32_t index) {
    uint8_t pixels[4 * 4 * 4];
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = (uint8_t)below(maker, 256);
    Image image = {"", 1 + below(maker, 4), 0, pixels};
    image.height = 1 + below(maker, 4);
    Bytes png = {0};
    DioError error;
    Arena *arena = maker->dice->arena;
    assert_true(image_encode_png(&image, arena, &png, &error));
    open_named(maker);
    if (maybe(maker)) {
        put(maker, "'bufferView':%d,", gltf_add_view(&maker->builder, png.data, png.size));
    } else {
        const char *file = arena_format(arena, "art/%s %u.png", dice_file_name(maker->dice), index);
        scratch_write(maker->scratch, file, png.data, png.size);
        put(maker, "'uri':%s,", quote_as_json(arena, file));
    }
    put(maker, "},");
}

static void put_textures(Maker *maker) {
    static const int wraps[] = {10497, 33071, 33648};
    static const int filters[] = {9728, 9729, 9984, 9985, 9986, 9987};
    uint32_t image_count = 1 + below(maker, 3);
    maker->texture_count = 1 + below(maker, 3);
    put(maker, "'images':[");
    for (uint32_t i = 0; i < image_count; i++) put_image(maker, i);
    put(maker, "],'samplers':[");
    for (uint32_t i = 0; i < maker->texture_count; i++) {
        put(maker, "{'wrapS':%d,", DICE_PICK(maker->dice, wraps));
        put(maker, "'wrapT':%d,", DICE_PICK(maker->dice, wraps));
        put(maker, "'magFilter':%d,", filters[below(maker, 2)]);
        put(maker, "'minFilter':%d},", DICE_PICK(maker->dice, filters));
    }
    put(maker, "],'textures':[");
    for (uint32_t i = 0; i < maker->texture_count; i++) {
        open_named(maker);
        put(maker, "'source':%u,'sampler':%u},", below(maker, image_count), i);
    }
    put(maker, "],");
}

static void maybe_map(Maker *maker, const char *key, const char *factor) {
    if (below(maker, 3) > 0) return;
    put(maker, "'%s':{'index':%u,", key, below(maker, maker->texture_count));
    if (below(maker, 3) == 0) put(maker, "%s", "'texCoord':1,");
    if (factor) maybe_number(maker, factor, 0, 1);
    if (below(maker, 3) == 0) {
        put(maker, "'extensions':{'KHR_texture_transform':{");
        maybe_numbers(maker, "offset", 2, -2, 2);
        maybe_numbers(maker, "scale", 2, -2, 2);
        maybe_number(maker, "rotation", -3, 3);
        put(maker, "}},");
    }
    put(maker, "},");
}

// A plain one fits in the prefab, and any other needs a file of its own.
static void put_material(Maker *maker) {
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND"};
    bool is_plain = maybe(maker);
    open_named(maker);
    put(maker, "'alphaMode':'%s',", DICE_PICK(maker->dice, modes));
    put(maker, "'doubleSided':%s,", maybe(maker) ? "true" : "false");
    maybe_number(maker, "alphaCutoff", 0, 1);
    put(maker, "'pbrMetallicRoughness':{");
    maybe_numbers(maker, "baseColorFactor", 4, 0, 1);
    maybe_map(maker, "baseColorTexture", NULL);
    if (is_plain) {
        put(maker, "'metallicFactor':0},");
    } else {
        maybe_number(maker, "metallicFactor", 0, 1);
        maybe_number(maker, "roughnessFactor", 0, 1);
        maybe_map(maker, "metallicRoughnessTexture", NULL);
        put(maker, "},");
        maybe_numbers(maker, "emissiveFactor", 3, 0, 1);
        maybe_map(maker, "normalTexture", "scale");
        maybe_map(maker, "occlusionTexture", "strength");
        maybe_map(maker, "emissiveTexture", NULL);
    }
    put(maker, "'extensions':{'KHR_materials_emissive_strength':{");
    maybe_number(maker, "emissiveStrength", 0, 1000);
    put(maker, "}%s}},", below(maker, 4) == 0 ? ",'KHR_materials_unlit':{}" : "");
}

static void put_influences(Maker *maker, uint32_t vertex_count) {
    for (uint32_t set = 0, sets = 1 + below(maker, 2); set < sets; set++) {
        uint8_t joints[4 * MOST_VERTICES];
        for (uint32_t i = 0; i < 4 * vertex_count; i++)
            joints[i] = (uint8_t)below(maker, maker->joint_count);
        put(maker, "'JOINTS_%u':%d,", set,
            gltf_add_accessor(&maker->builder, "VEC4", GLTF_U8, joints, (size_t)4 * vertex_count));
        put_floats(maker, set ? "WEIGHTS_1" : "WEIGHTS_0", vertex_count, 4, FORM_SHARES);
    }
}

static void put_primitive(Maker *maker, uint32_t mesh) {
    uint32_t count = 3 * (1 + below(maker, MOST_VERTICES / 3));
    bool has_normals = maybe(maker), has_tangents = has_normals && maybe(maker);
    put(maker, "{'attributes':{");
    put_floats(maker, "POSITION", count, 3, FORM_ANY);
    if (has_normals) put_floats(maker, "NORMAL", count, 3, FORM_UNIT);
    if (has_tangents) put_floats(maker, "TANGENT", count, 4, FORM_TANGENT);
    for (uint32_t set = 0, sets = below(maker, 3); set < sets; set++)
        put_floats(maker, set ? "TEXCOORD_1" : "TEXCOORD_0", count, 2, FORM_ANY);
    if (maybe(maker)) put_floats(maker, "COLOR_0", count, 3 + below(maker, 2), FORM_POSITIVE);
    if (maker->is_skinned[mesh]) put_influences(maker, count);
    put(maker, "},'mode':%u,", maybe(maker) ? 4 : 4 + below(maker, 3));
    if (below(maker, 4) > 0) put(maker, "'material':%u,", below(maker, maker->material_count));
    if (maybe(maker)) {
        uint32_t indices[30] = {0, 1, 2}, index_count = 3 * (1 + below(maker, 10));
        for (uint32_t i = 3; i < index_count; i++) indices[i] = below(maker, count);
        put(maker, "'indices':%d,",
            gltf_add_accessor(&maker->builder, "SCALAR", GLTF_U32, indices,
                              index_count * sizeof *indices));
    }
    put(maker, "'targets':[");
    for (uint32_t target = 0; target < maker->mesh_targets[mesh]; target++) {
        put(maker, "{");
        if (below(maker, 4) > 0) put_floats(maker, "POSITION", count, 3, FORM_ANY);
        if (has_normals && maybe(maker)) put_floats(maker, "NORMAL", count, 3, FORM_ANY);
        if (has_tangents && maybe(maker)) put_floats(maker, "TANGENT", count, 3, FORM_ANY);
        put(maker, "},");
    }
    put(maker, "]},");
}

static void put_mesh(Maker *maker, uint32_t mesh) {
    maker->mesh_targets[mesh] = below(maker, MOST_TARGETS + 1);
    maker->is_skinned[mesh] = below(maker, 3) == 0;
    open_named(maker);
    maybe_numbers(maker, "weights", maker->mesh_targets[mesh], -1, 1);
    put(maker, "'primitives':[");
    for (uint32_t left = 1 + below(maker, 3); left > 0; left--) put_primitive(maker, mesh);
    put(maker, "]},");
}

static void put_optics(Maker *maker) {
    static const char *const types[] = {"point", "directional", "spot"};
    put(maker, "'extensions':{'KHR_lights_punctual':{'lights':[");
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        open_named(maker);
        maybe_numbers(maker, "color", 3, 0, 1);
        maybe_number(maker, "intensity", 0, 1e9f);
        maybe_number(maker, "range", 1e-3f, 1e9f);
        put(maker, "'type':'%s','spot':{", types[i]);
        maybe_number(maker, "innerConeAngle", 0, 0.5f);
        maybe_number(maker, "outerConeAngle", 0.6f, (float)M_PI_2);
        put(maker, "}},");
    }
    put(maker, "]}},'cameras':[");
    open_named(maker);
    put(maker, "'type':'perspective','perspective':{'yfov':%.9g,",
        dice_float(maker->dice, 1e-3f, 3.14f));
    put(maker, "'znear':%.9g,", dice_float(maker->dice, 1e-6f, 1));
    maybe_number(maker, "zfar", 2, 1e30f);
    put(maker, "}},");
    open_named(maker);
    put(maker, "'type':'orthographic','orthographic':{'xmag':1,'znear':0,'zfar':9,'ymag':%.9g}}],",
        dice_float(maker->dice, 1e-3f, 1e6f));
}

static void put_node_content(Maker *maker, uint32_t node) {
    uint32_t mesh = node == 0 ? 0 : below(maker, 2 * maker->mesh_count);
    bool has_mesh = mesh < maker->mesh_count, has_skin = has_mesh && maker->is_skinned[mesh];
    if (has_mesh) {
        maker->node_targets[node] = maker->mesh_targets[mesh];
        put(maker, "'mesh':%u,", mesh);
        maybe_numbers(maker, "weights", maker->node_targets[node], -1, 1);
    }
    if (has_skin) put(maker, "'skin':%u,", below(maker, 2));
    if (below(maker, 5) == 0) put(maker, "'camera':%u,", below(maker, 2));
    put(maker, "'extensions':{");
    if (below(maker, 4) == 0) put(maker, "'KHR_lights_punctual':{'light':%u},", below(maker, 3));
    if (has_mesh && !has_skin && below(maker, 4) == 0) {
        uint32_t count = 1 + below(maker, 3);
        put(maker, "'EXT_mesh_gpu_instancing':{'attributes':{");
        put_floats(maker, "TRANSLATION", count, 3, FORM_ANY);
        put_floats(maker, "ROTATION", count, 4, FORM_UNIT);
        put(maker, "}},");
    }
    put(maker, "},");
}

static void put_nodes(Maker *maker) {
    uint32_t parents[MOST_NODES] = {0}; // its own index for none
    for (uint32_t node = 0; node < maker->node_count; node++)
        parents[node] = below(maker, node + 1);
    put(maker, "'nodes':[");
    for (uint32_t node = 0; node < maker->node_count; node++) {
        open_named(maker);
        float rotation[4], scale[3];
        fill(maker, rotation, 4, FORM_UNIT);
        fill(maker, scale, 3, maybe(maker) ? FORM_POSITIVE : FORM_ANY);
        maybe_numbers(maker, "translation", 3, -4, 4);
        if (maybe(maker)) put_numbers(maker, "rotation", rotation, 4);
        if (maybe(maker)) put_numbers(maker, "scale", scale, 3);
        put_node_content(maker, node);
        put(maker, "'children':[");
        for (uint32_t child = node + 1; child < maker->node_count; child++) {
            if (parents[child] == node) put(maker, "%u,", child);
        }
        put(maker, "]},");
    }
    put(maker, "],'scenes':[");
    open_named(maker);
    put(maker, "'nodes':[");
    for (uint32_t node = 0; node < maker->node_count; node++) {
        if (parents[node] == node) put(maker, "%u,", node);
    }
    put(maker, "]}],");
}

static void put_skin(Maker *maker) {
    float binds[MOST_NODES][4][4] = {0};
    uint32_t first = below(maker, maker->node_count);
    open_named(maker);
    put(maker, "'joints':[");
    for (uint32_t joint = 0; joint < maker->joint_count; joint++) {
        put(maker, "%u,", (first + joint) % maker->node_count);
        for (int column = 0; column < 4; column++) fill(maker, binds[joint][column], 3, FORM_ANY);
        binds[joint][3][3] = 1;
    }
    put(maker, "],'inverseBindMatrices':%d},",
        gltf_add_accessor(&maker->builder, "MAT4", GLTF_F32, binds,
                          maker->joint_count * sizeof *binds));
}

static void put_sampler(Maker *maker, uint32_t node, uint32_t path) {
    static const char *const interpolations[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    uint32_t interpolation = below(maker, 3), key_count = 1 + below(maker, MOST_KEYS);
    float times[MOST_KEYS] = {maybe(maker) ? 0 : 0.25f};
    for (uint32_t key = 1; key < key_count; key++)
        times[key] = times[key - 1] + dice_between(maker->dice, 0.01f, 1);
    put(maker, "{'interpolation':'%s','input':%d,", interpolations[interpolation],
        gltf_add_accessor(&maker->builder, "SCALAR", GLTF_F32, times, key_count * sizeof *times));
    uint32_t count = key_count * (interpolation == 2 ? 3 : 1);
    if (path == 3)
        put_floats(maker, "output", count * maker->node_targets[node], 1, FORM_ANY);
    else
        put_floats(maker, "output", count, path == 1 ? 4 : 3, path == 1 ? FORM_UNIT : FORM_ANY);
    put(maker, "},");
}

static void put_clip(Maker *maker) {
    static const char *const paths[] = {"translation", "rotation", "scale", "weights"};
    uint32_t driven[4 * MOST_NODES], count = 0, rarity = 2 + below(maker, 12);
    open_named(maker);
    put(maker, "'samplers':[");
    for (uint32_t i = 0; i < 4 * maker->node_count; i++) {
        if (below(maker, rarity) > 0 || (i % 4 == 3 && maker->node_targets[i / 4] == 0)) continue;
        put_sampler(maker, i / 4, i % 4);
        driven[count++] = i;
    }
    put(maker, "],'channels':[");
    for (uint32_t i = 0; i < count; i++) {
        put(maker, "{'sampler':%u,'target':{'node':%u,'path':'%s'}},", i, driven[i] / 4,
            paths[driven[i] % 4]);
    }
    put(maker, "]},");
}

const char *write_random_model(Dice *dice, Scratch *scratch) {
    Maker *maker = ARENA_NEW(dice->arena, Maker, 1);
    assert_non_null(maker);
    maker->dice = dice;
    maker->scratch = scratch;
    maker->node_count = 1 + below(maker, MOST_NODES);
    maker->joint_count = 1 + below(maker, maker->node_count);
    maker->mesh_count = 1 + below(maker, MOST_MESHES);
    maker->material_count = 1 + below(maker, 4);
    put_textures(maker);
    put(maker, "'materials':[");
    for (uint32_t i = 0; i < maker->material_count; i++) put_material(maker);
    put(maker, "],'meshes':[");
    for (uint32_t i = 0; i < maker->mesh_count; i++) put_mesh(maker, i);
    put(maker, "],");
    put_optics(maker);
    put_nodes(maker);
    put(maker, "'skins':[");
    for (int i = 0; i < 2; i++) put_skin(maker);
    put(maker, "],'animations':[");
    for (uint32_t left = below(maker, 4); left > 0; left--) put_clip(maker);
    put(maker, "]");
    GltfFile file = gltf_finish(&maker->builder, "%s", maker->json);
    const char *name = arena_format(dice->arena, "%s.glb", dice_file_name(dice));
    const char *path = scratch_write(scratch, name, file.bytes, file.size);
    free(file.bytes);
    return path;
}
