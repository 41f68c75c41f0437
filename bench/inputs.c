#include "inputs.h"

#include "asset/image_codec.h"
#include "core/text.h"
#include "core/vector.h"

#include <stdlib.h>
#include <string.h>

typedef struct Writer {
    Glb json, views, accessors, binary;
    uint32_t accessor_count;
    size_t accessor_start;
    bool failed;
} Writer;

static void put_bytes(Writer *writer, Glb *out, const void *bytes, size_t size) {
    if (size == 0) return;
    if (!ARRAY_RESERVE(*out, size) || !out->items) {
        writer->failed = true;
        return;
    }
    memcpy(out->items + out->count, bytes, size);
    out->count += (uint32_t)size;
}

// With ' standing for ".
static void put_text(Writer *writer, Glb *out, const char *format, ...) PRINTF_LIKE(3, 4);
static void put_text(Writer *writer, Glb *out, const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *c = strchr(text, '\''); c; c = strchr(c, '\'')) *c = '"';
    put_bytes(writer, out, text, strlen(text));
}

#define PUT(writer, Type, ...)                                                                     \
    put_bytes(writer, &(writer)->binary, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}))

// Makes an accessor of everything put since the last one.
static void end_accessor(Writer *writer, uint32_t count, const char *members) {
    const char *comma = writer->accessor_count ? "," : "";
    put_text(writer, &writer->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu}", comma,
             writer->accessor_start, writer->binary.count - writer->accessor_start);
    put_text(writer, &writer->accessors, "%s{'bufferView':%u,'count':%u,%s}", comma,
             writer->accessor_count++, count, members);
    writer->accessor_start = writer->binary.count;
}

static void put_chunk(Writer *writer, Glb *glb, const char *tag, const Glb *chunk) {
    put_bytes(writer, glb, &chunk->count, 4);
    put_bytes(writer, glb, tag, 4);
    put_bytes(writer, glb, chunk->items, chunk->count);
}

static bool finish(Writer *writer, Glb *glb) {
    Glb *json = &writer->json;
    uint32_t binary_size = writer->binary.count;
    if (binary_size > 0) {
        put_text(writer, json, ",'buffers':[{'byteLength':%u}],'bufferViews':[", binary_size);
        put_bytes(writer, json, writer->views.items, writer->views.count);
        put_text(writer, json, "],'accessors':[");
        put_bytes(writer, json, writer->accessors.items, writer->accessors.count);
        put_text(writer, json, "]");
    }
    put_text(writer, json, ",'asset':{'version':'2.0'},'scene':0}");
    put_bytes(writer, json, "   ", (4 - json->count % 4) % 4);
    const uint32_t header[] = {0x46546C67, 2,
                               20 + json->count + (binary_size ? 8 + binary_size : 0)};
    put_bytes(writer, glb, header, sizeof header);
    put_chunk(writer, glb, "JSON", json);
    if (binary_size > 0) put_chunk(writer, glb, "BIN", &writer->binary);
    free(json->items);
    free(writer->views.items);
    free(writer->accessors.items);
    free(writer->binary.items);
    return !writer->failed;
}

#define FLOATS(type) "'componentType':5126,'type':'" type "'"

static void put_quads(Writer *writer, uint32_t first, uint32_t across, uint32_t down) {
    for (uint32_t quad = 0; quad < across * down; quad++) {
        uint32_t a = first + quad / across * (across + 1) + quad % across, b = a + across + 1;
        PUT(writer, uint32_t, a, b, a + 1, a + 1, b, b + 1);
    }
}

enum { ARMS = 4, ARM_JOINTS = 6, JOINTS = ARMS * ARM_JOINTS, SIDES = 6, RINGS = 13, KEYS = 18 };
enum { ARM_VERTICES = (SIDES + 1) * RINGS, CREATURE_VERTICES = ARMS * ARM_VERTICES };

static DioVec3 arm_direction(int arm) {
    return (DioVec3){cosf((float)arm * PI / 2), 0, sinf((float)arm * PI / 2)};
}

static DioVec3 outward_at(int vertex) {
    DioQuat around = dio_quat_from_axis_angle(arm_direction(vertex / ARM_VERTICES),
                                              (float)(vertex % (SIDES + 1)) * -2 * PI / SIDES);
    return dio_quat_rotate(around, (DioVec3){0, 1, 0});
}

static int ring_of(int vertex) { return vertex % ARM_VERTICES / (SIDES + 1); }

static void put_creature_mesh(Writer *writer) {
    for (int v = 0; v < CREATURE_VERTICES; v++) {
        DioVec3 along = vec3_scale(arm_direction(v / ARM_VERTICES), (float)ring_of(v) / 2);
        PUT(writer, DioVec3,
            vec3_add(along, vec3_scale(outward_at(v), 1 - (float)ring_of(v) / RINGS)));
    }
    end_accessor(writer, CREATURE_VERTICES, FLOATS("VEC3") ",'min':[-6,-1,-6],'max':[6,1,6]");
    for (int v = 0; v < CREATURE_VERTICES; v++) PUT(writer, DioVec3, outward_at(v));
    end_accessor(writer, CREATURE_VERTICES, FLOATS("VEC3"));
    for (int v = 0; v < CREATURE_VERTICES; v++) {
        int first = v / ARM_VERTICES * ARM_JOINTS + ring_of(v) * 3 / RINGS;
        for (int i = 0; i < 4; i++) PUT(writer, uint8_t, (uint8_t)(first + i));
    }
    end_accessor(writer, CREATURE_VERTICES, "'componentType':5121,'type':'VEC4'");
    for (int v = 0; v < CREATURE_VERTICES; v++) PUT(writer, float, 0.2f, 0.4f, 0.3f, 0.1f);
    end_accessor(writer, CREATURE_VERTICES, FLOATS("VEC4"));
    for (uint32_t arm = 0; arm < ARMS; arm++)
        put_quads(writer, arm * ARM_VERTICES, SIDES, RINGS - 1);
    end_accessor(writer, ARMS * SIDES * (RINGS - 1) * 6, "'componentType':5125,'type':'SCALAR'");
}

static void put_creature_rig(Writer *writer) {
    for (int joint = 0; joint < JOINTS; joint++) {
        DioVec3 back = vec3_scale(arm_direction(joint / ARM_JOINTS), (float)-(joint % ARM_JOINTS));
        PUT(writer, float, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, back.x, back.y, back.z, 1);
    }
    end_accessor(writer, JOINTS, FLOATS("MAT4"));
    for (int key = 0; key < KEYS; key++) PUT(writer, float, (float)key / (KEYS - 1));
    end_accessor(writer, KEYS, FLOATS("SCALAR") ",'min':[0],'max':[1]");
    for (int joint = 0; joint < JOINTS; joint++) {
        for (int key = 0; key < KEYS; key++) {
            float angle = 0.3f * sinf((float)key * 2 * PI / (KEYS - 1) + (float)joint);
            PUT(writer, DioQuat,
                dio_quat_from_axis_angle(arm_direction(joint / ARM_JOINTS + 1), angle));
        }
        end_accessor(writer, KEYS, FLOATS("VEC4"));
    }
}

void input_pattern(uint8_t pixels[PATTERN_SIDE][PATTERN_SIDE][4]) {
    for (int y = 0; y < PATTERN_SIDE; y++) {
        for (int x = 0; x < PATTERN_SIDE; x++) {
            uint8_t check = (x / 32 + y / 32) % 2 ? 220 : 130;
            memcpy(pixels[y][x], (uint8_t[]){check, (uint8_t)(96 + y / 2), (uint8_t)(x / 2), 255},
                   4);
        }
    }
}

// As a view, after those of the accessors.
static void put_image(Writer *writer, uint32_t side, const void *pixels) {
    Arena arena = {0};
    Bytes png = {0};
    DioError ignored;
    writer->failed |= !image_encode_png(&(Image){"", side, side, pixels}, &arena, &png, &ignored);
    put_text(writer, &writer->views, ",{'buffer':0,'byteOffset':%u,'byteLength':%zu}",
             writer->binary.count, png.size);
    put_bytes(writer, &writer->binary, png.data, png.size);
    put_bytes(writer, &writer->binary, "\0\0\0", (4 - png.size % 4) % 4);
    arena_release(&arena);
}

typedef enum Look { LOOK_PLAIN, LOOK_TEXTURED, LOOK_EVERY_MAP } Look;

// The UVs are the next accessor.
static void put_creature_material(Writer *writer, Look look) {
    for (int v = 0; v < CREATURE_VERTICES; v++)
        PUT(writer, float, (float)(v % (SIDES + 1)) / SIDES, (float)ring_of(v) / (RINGS - 1));
    end_accessor(writer, CREATURE_VERTICES, FLOATS("VEC2"));
    static uint8_t pattern[PATTERN_SIDE][PATTERN_SIDE][4];
    input_pattern(pattern);
    put_image(writer, PATTERN_SIDE, pattern);
    put_image(writer, 1, (uint8_t[]){255, 255, 255, 255});
    put_image(writer, 1, (uint8_t[]){128, 128, 255, 255});
    for (uint32_t i = 0; i < 3; i++) {
        put_text(writer, &writer->json, "%s{'bufferView':%u,'mimeType':'image/png'}",
                 i ? "," : ",'images':[", writer->accessor_count + i);
    }
    put_text(writer, &writer->json,
             "],'textures':[{'source':0},{'source':1},{'source':2}],'materials':[{"
             "'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'metallicFactor':0,"
             "'roughnessFactor':0.6%s}]",
             look == LOOK_TEXTURED
                 ? "}"
                 : ",'metallicRoughnessTexture':{'index':1}},'occlusionTexture':{'index':1},"
                   "'emissiveTexture':{'index':1},'normalTexture':{'index':2}");
}

static bool make_creature(Glb *glb, Look look) {
    enum { BINDS = 5, TIMES = 6, FIRST_CURVE = 7, UVS = FIRST_CURVE + JOINTS };
    Writer w = {0};
    put_creature_mesh(&w);
    put_creature_rig(&w);
    put_text(&w, &w.json, "{'scenes':[{'nodes':[%d,%d]}],'nodes':[", JOINTS, JOINTS + 1);
    for (int joint = 0; joint < JOINTS; joint++) {
        DioVec3 step = joint % ARM_JOINTS ? arm_direction(joint / ARM_JOINTS) : (DioVec3){0};
        put_text(&w, &w.json, "{'translation':[%f,0,%f]", step.x, step.z);
        if (joint % ARM_JOINTS < ARM_JOINTS - 1)
            put_text(&w, &w.json, ",'children':[%d]", joint + 1);
        put_text(&w, &w.json, "},");
    }
    put_text(&w, &w.json,
             "{'children':[0,6,12,18]},{'mesh':0,'skin':0}],'meshes':[{'primitives':[{'indices':4,"
             "'attributes':{'POSITION':0,'NORMAL':1,'JOINTS_0':2,'WEIGHTS_0':3");
    if (look != LOOK_PLAIN) put_text(&w, &w.json, ",'TEXCOORD_0':%d},'material':0", UVS);
    put_text(&w, &w.json, "%s}]}],'skins':[{'inverseBindMatrices':%d,'joints':[0",
             look == LOOK_PLAIN ? "}" : "", BINDS);
    for (int joint = 1; joint < JOINTS; joint++) put_text(&w, &w.json, ",%d", joint);
    put_text(&w, &w.json, "]}],'animations':[{'name':'Walk','samplers':[");
    for (int joint = 0; joint < JOINTS; joint++) {
        put_text(&w, &w.json, "%s{'input':%d,'output':%d}", joint ? "," : "", TIMES,
                 FIRST_CURVE + joint);
    }
    put_text(&w, &w.json, "],'channels':[");
    for (int joint = 0; joint < JOINTS; joint++) {
        put_text(&w, &w.json, "%s{'sampler':%d,'target':{'node':%d,'path':'rotation'}}",
                 joint ? "," : "", joint, joint);
    }
    put_text(&w, &w.json, "]}]");
    if (look != LOOK_PLAIN) put_creature_material(&w, look);
    return finish(&w, glb);
}

bool input_creature(Glb *glb) { return make_creature(glb, LOOK_PLAIN); }

bool input_textured_creature(Glb *glb, bool has_every_map) {
    return make_creature(glb, has_every_map ? LOOK_EVERY_MAP : LOOK_TEXTURED);
}

bool input_grid(Glb *glb, int32_t rows) {
    uint32_t vertices = (GRID_COLUMNS + 1) * ((uint32_t)rows + 1);
    Writer w = {0};
    for (int z = 0; z <= rows; z++) {
        for (int x = 0; x <= GRID_COLUMNS; x++)
            PUT(&w, float, (float)x, (float)((x + z) % 2), (float)z);
    }
    char members[128];
    text_format(members, sizeof members, FLOATS("VEC3") ",'min':[0,0,0],'max':[%d,1,%d]",
                GRID_COLUMNS, rows);
    end_accessor(&w, vertices, members);
    for (uint32_t v = 0; v < vertices; v++) PUT(&w, float, 0, 1, 0);
    end_accessor(&w, vertices, FLOATS("VEC3"));
    put_quads(&w, 0, GRID_COLUMNS, (uint32_t)rows);
    end_accessor(&w, GRID_COLUMNS * (uint32_t)rows * 6, "'componentType':5125,'type':'SCALAR'");
    put_text(&w, &w.json,
             "{'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'meshes':[{'primitives':[{"
             "'attributes':{'POSITION':0,'NORMAL':1},'indices':2}]}]");
    return finish(&w, glb);
}

bool input_obj_grid(Glb *text, int32_t columns, int32_t rows) {
    Writer w = {0};
    for (int z = 0; z <= rows; z++) {
        for (int x = 0; x <= columns; x++) {
            float u = (float)x / (float)columns, v = (float)z / (float)rows, wave = 40 * u + 30 * v;
            DioVec3 n =
                vec3_normalize((DioVec3){-2 * cosf(wave), 1, -3 * cosf(wave)}, (DioVec3){0});
            put_text(&w, text, "v %f %f %f\nvt %f %f\nvn %.4f %.4f %.4f\n", 20 * u, sinf(wave),
                     10 * v, u, v, n.x, n.y, n.z);
        }
    }
    for (int cell = 0; cell < columns * rows; cell++) {
        int a = cell + cell / columns + 1, b = a + columns + 1, c = b + 1, d = a + 1;
        put_text(&w, text, "f %d/%d/%d %d/%d/%d %d/%d/%d\n", a, a, a, b, b, b, c, c, c);
        put_text(&w, text, "f %d/%d/%d %d/%d/%d %d/%d/%d\n", a, a, a, c, c, c, d, d, d);
    }
    return !w.failed;
}

bool input_nodes(Glb *glb, int32_t count) {
    enum { CHILDREN = 8 };
    Writer w = {0};
    put_text(&w, &w.json, "{'scenes':[{'nodes':[0]}],'nodes':[");
    for (int n = 0; n < count; n++) {
        float x = (float)n, size = 1 + sinf(x) / 2;
        DioQuat q = dio_quat_from_axis_angle((DioVec3){1, 2, 3}, x);
        put_text(&w, &w.json,
                 "%s{'name':'node_%d','translation':[%.4f,%.4f,%.4f],'rotation':[%f,%f,%f,%f],"
                 "'scale':[%.3f,%.3f,%.3f]",
                 n ? "," : "", n, 90 * sinf(x), 9 * cosf(x), 90 * cosf(3 * x), q.x, q.y, q.z, q.w,
                 size, size, size);
        int first = n * CHILDREN + 1;
        for (int child = first; child < first + CHILDREN && child < count; child++) {
            put_text(&w, &w.json, "%s%d", child == first ? ",'children':[" : ",", child);
        }
        put_text(&w, &w.json, "%s}", first < count ? "]" : "");
    }
    put_text(&w, &w.json, "]");
    return finish(&w, glb);
}
