// Small files that ask for too much, under a cap on memory; cycles; and each limit, set low.
#include "limits/yard.h"
#include "support/wav.h"

#include "asset/image_codec.h"
#include "core/array.h"
#include "import/pack/zip_writer.h"

#include <libdeflate.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#include <zstd.h>

#define MIB ((size_t)1 << 20)
#define TMX(inside)                                                                                \
    "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>" inside      \
    "</map>"
#define SHOWN(primitive) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" primitive "}]}]"
#define GLTF(members) "{'asset':{'version':'2.0'}," members "}"

// The process gets 1 GiB, and no more than 64 MiB beyond what it has, so that a reader fails here
// if it so much as reserves what a file claims. The sanitizers cannot run under a cap.
static void cap_memory(bool on) {
#if defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    on = false;
#endif
#elif defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    on = false;
#endif
    struct rlimit cap;
    assert_int_equal(getrlimit(RLIMIT_AS, &cap), 0);
    cap.rlim_cur = cap.rlim_max;
    if (on) {
        char pages[64] = "";
        FILE *status = fopen("/proc/self/statm", "r");
        assert_non_null(status);
        assert_non_null(fgets(pages, sizeof pages, status));
        fclose(status);
        size_t room = strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) + 64 * MIB;
        cap.rlim_cur = room < 1024 * MIB ? room : 1024 * MIB;
    }
    assert_int_equal(setrlimit(RLIMIT_AS, &cap), 0);
}

// A scene is tried out too, since that is when its files are read.
static bool loads(Yard *yard, const char *path) {
    yard->error = (DioError){0};
    if (strstr(path, ".dioscene")) {
        DioSceneFile *scene = dio_scene_file_open(yard->assets, path, &yard->error);
        bool works = scene && dio_scene_file_check(scene, NULL, &yard->error);
        dio_scene_file_destroy(scene);
        return works;
    }
    DioAsset asset = dio_asset_load(yard->assets, path, NULL, &yard->error);
    dio_asset_release(yard->assets, asset);
    return asset.id != 0;
}

static void assert_refused(Yard *yard, const char *path, DioErrorCode code, const char *words) {
    cap_memory(true);
    bool loaded = loads(yard, path);
    cap_memory(false);
    if (loaded || yard->error.code != code) fail_msg("%s gave \"%s\"", path, yard->error.message);
    assert_contains(yard->error.message, strrchr(path, '/') + 1);
    assert_contains(yard->error.message, words);
}

static void assert_over(Yard *yard, const char *path, const char *limit) {
    assert_refused(yard, path, DIO_ERROR_LIMIT, yard_text(yard, "the limit %s", limit));
}

static void set_limit(Yard *yard, const char *name, const char *value) {
    DioLimits limits = dio_limits();
    assert_true(dio_assets_get_limits(yard->assets, &limits, NULL));
    assert_true(dio_options_set(&limits, name, value, NULL));
    assert_true(dio_assets_set_limits(yard->assets, &limits, NULL));
}

static void put_big_endian(uint8_t *at, uint32_t number) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(number >> (24 - 8 * i));
}

// A real PNG of one pixel, whose header says otherwise, with `padding` zeros after it.
static const char *write_png(Yard *yard, const char *name, uint32_t side, size_t padding) {
    Bytes png;
    Image pixel = {"", 1, 1, (const uint8_t[]){1, 2, 3, 4}};
    assert_true(image_encode_png(&pixel, &yard->scratch.arena, &png, &yard->error));
    uint8_t *bytes = arena_zalloc(&yard->scratch.arena, png.size + padding, 1);
    assert_non_null(bytes);
    memcpy(bytes, png.data, png.size);
    put_big_endian(bytes + 16, side);
    put_big_endian(bytes + 20, side);
    put_big_endian(bytes + 29, libdeflate_crc32(0, bytes + 12, 17));
    return scratch_write(&yard->scratch, name, bytes, png.size + padding);
}

YARD_TEST(a_model_that_claims_a_billion_vertices) {
    assert_over(yard,
                yard_write(yard, "zeros.gltf",
                           GLTF("'accessors':[{'type':'VEC3','componentType':5126,'count':1e9,"
                                "'sparse':{'count':0}}]," SHOWN("'attributes':{'POSITION':0}"))),
                "decoded_mib=256");
    static const char *const counts[] = {"1000000000", "15000000"};
    for (int i = 0; i < 2; i++) {
        const char *path = yard_write(
            yard, "meshopt.gltf",
            GLTF("'buffers':[{'byteLength':3,'uri':'data:application/octet-stream;base64,oAAA'}],"
                 "'bufferViews':[{'buffer':0,'byteLength':3,'extensions':{'EXT_meshopt_compression'"
                 ":{'buffer':0,'byteLength':3,'byteStride':12,'mode':'ATTRIBUTES','count':%s}}}],"
                 "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':3}]"
                 "," SHOWN("'attributes':{'POSITION':0}")),
            counts[i]);
        assert_refused(yard, path, i ? DIO_ERROR_INVALID : DIO_ERROR_LIMIT,
                       i ? "too short" : "decoded_mib");
    }
}

YARD_TEST(draco_data_that_lists_a_wide_attribute) {
    // 40,000 triangles that all use the first of 100,000 vertices, each of 10 times 255 floats.
    enum { CORNERS = 120000, ATTRIBUTES = 10, ATTRIBUTE_SIZE = 5, SIZE = CORNERS + 200 };
    static const char header[] = "DRACO\2\2\1\0\0\0\xC0\xB8\x02\xA0\x8D\x06\1";
    uint8_t *stream = arena_zalloc(&yard->scratch.arena, SIZE, 1);
    assert_non_null(stream);
    memcpy(stream, header, sizeof header);
    uint8_t *at = stream + sizeof header - 1 + CORNERS;
    *at++ = 1; // decoder
    *at++ = ATTRIBUTES;
    for (int i = 0; i < ATTRIBUTES; i++, at += ATTRIBUTE_SIZE)
        memcpy(at, (uint8_t[]){4, 9, 255, 0, (uint8_t)i}, ATTRIBUTE_SIZE);
    GltfBuilder builder = {0};
    gltf_add_view(&builder, stream, SIZE);
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, (float[9]){0}, sizeof(float[9]));
    GltfFile file =
        gltf_finish(&builder, "%s",
                    SHOWN("'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':{"
                          "'bufferView':0,'attributes':{'POSITION':0}}}"));
    assert_over(yard, yard_write_glb(yard, "draco.glb", file), "decoded_mib");
}

YARD_TEST(a_file_that_is_named_again_and_again_earns_nothing_more) {
    yard_write(yard, "data.bin", "%s", yard_repeat(yard, "x", MIB / 16));
    const char *buffer = "{'uri':'data.bin','byteLength':1}";
    const char *path = yard_write(yard, "again.gltf", GLTF("'buffers':[%s%s]"),
                                  yard_repeat(yard, yard_text(yard, "%s,", buffer), 400), buffer);
    set_limit(yard, "decoded_mib", "1");
    assert_refused(yard, path, DIO_ERROR_LIMIT, "too many times");
}

YARD_TEST(nodes_and_parts_that_multiply) {
    GltfBuilder builder = {0};
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    GltfFile file = gltf_finish(
        &builder,
        "'nodes':[%s{'mesh':0}],'meshes':[{'primitives':[%s{'attributes':{'POSITION':0}}]}]",
        yard_repeat(yard, "{'mesh':0},", 3000),
        yard_repeat(yard, "{'attributes':{'POSITION':0}},", 3000));
    assert_over(yard, yard_write_glb(yard, "square.glb", file), "copies=8000000");
}

// 25,600 triangles count as 100 more copies.
YARD_TEST(a_large_mesh_counts_as_many_copies) {
    const char *path = yard_write(
        yard, "forest.gltf", "%s",
        GLTF("'accessors':[{'type':'VEC3','componentType':5126,'count':3},{'type':'SCALAR',"
             "'componentType':5123,'count':76800}],'nodes':[{'mesh':0},{'mesh':0}],"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}]"));
    set_limit(yard, "copies", "202");
    assert_true(loads(yard, path));
    set_limit(yard, "copies", "201");
    assert_over(yard, path, "copies=201");
}

YARD_TEST(properties_that_each_placement_would_copy) {
    const char *text = yard_repeat(yard, "x", 100000);
    yard_write(yard, "item.dioscene", "{'version':1,'items':[{'properties':{'a':'%s'}}]}", text);
    yard_write(yard, "root.dioscene", "{'version':1,'properties':{'a':'%s'}}", text);
    yard_write(yard, "extras.gltf",
               GLTF("'scenes':[{'nodes':[0],'extras':{'a':'%s'}}],'nodes':[{}]"), text);
    static const char *const items[] = {"{'file':'item.dioscene'},", "{'file':'root.dioscene'},",
                                        "{'file':'extras.gltf','properties':{'b':1}},"};
#define CROWD(item, count)                                                                         \
    yard_write(yard, "crowd.dioscene", "{'version':1,'items':[%s{}]}",                             \
               yard_repeat(yard, item, count))
    for (size_t i = 0; i < COUNT_OF(items); i++) {
        assert_true(loads(yard, CROWD(items[i], 10)));
        assert_over(yard, CROWD(items[i], 2000), "decoded_mib=256");
    }
    assert_true(loads(yard, CROWD("{'file':'extras.gltf'},", 2000)));
    // What a file spells out, it has earned.
    set_limit(yard, "decoded_mib", "1");
    assert_true(loads(yard, CROWD("{},", 2000)));
}

YARD_TEST(a_long_prewarm_counts_the_particles_several_times) {
#define WARMED "{'version':1,'prewarm':%d,'emitters':[{'rate':5000,'max_particles':900}]}"
    set_limit(yard, "particles", "9000");
    assert_true(loads(yard, yard_write(yard, "warm.diofx", WARMED, 40)));
    assert_refused(yard, yard_write(yard, "hot.diofx", WARMED, 41), DIO_ERROR_LIMIT,
                   "lower its prewarm");
}

YARD_TEST(an_effect_that_would_not_load_does_not_replace_its_file) {
    const char *path = yard_write(yard, "a.diofx", "%s", "{'version':1,'emitters':[{}]}");
    DioEmitterOptions options = dio_emitter_options();
    options.rate = 9000;
    options.max_particles = 9000;
    DioAsset effect = dio_effect_create(yard->assets, &options, 1, NULL, NULL);
    set_limit(yard, "particles", "8000");
    assert_false(dio_effect_save(yard->assets, effect, path, &yard->error));
    assert_contains(yard->error.message, "particles=8000 (DioLimits, --limit). It is not saved");
    assert_true(loads(yard, path));
    set_limit(yard, "particles", "9000");
    assert_true(dio_effect_save(yard->assets, effect, path, NULL));
}

YARD_TEST(a_lossy_webp_is_counted_once_and_a_lossless_one_twice) {
    static const char lossy[] = "RIFF\x16\0\0\0WEBPVP8 \x0A\0\0\0\x10\0\0\x9D\1\x2A\4\0\4\0";
    static const char lossless[] = "RIFF\x12\0\0\0WEBPVP8L\6\0\0\0\x2F\3\xC0\0\0\0";
    const Bytes files[] = {{(const uint8_t *)lossy, sizeof lossy - 1},
                           {(const uint8_t *)lossless, sizeof lossless - 1}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Image image = {0};
        assert_true(image_measure(files[i], &image, &yard->error));
        assert_int_equal(image_decoding_size(files[i], &image), (i + 1) * 4 * 4 * 4);
    }
}

YARD_TEST(a_map_earns_cells_by_its_size) {
    const char *path =
        yard_write(yard, "a.tmx", "%s", TMX("<layer><data encoding='csv'>0,0,0,0</data></layer>"));
    set_limit(yard, "map_cells", "1");
    assert_true(loads(yard, path));
}

YARD_TEST(a_vast_meta_file_is_not_read) {
    const char *path = yard_write(yard, "a.gltf", "%s", GLTF("'nodes':[{}]"));
    assert_int_equal(truncate(yard_write(yard, "a.gltf.meta", "%s", "{"), 513 * MIB), 0);
    assert_false(dio_import(path, NULL, &yard->error));
    assert_contains(yard->error.message, "a.gltf.meta: 537919488 bytes are more than the 512 MiB");
}

YARD_TEST(images_that_claim_or_unpack_to_too_much) {
    assert_over(yard, write_png(yard, "wide.png", 1000000, 0),
                "image_side=16384 is at its highest");
    assert_refused(yard, write_png(yard, "short.png", 8192, 0), DIO_ERROR_INVALID, "cannot hold");
    assert_over(yard, write_png(yard, "bomb.png", 16384, 40000), "pixels_mib=512");
    static const char jpeg[] = "\xFF\xD8\xFF\xC0\0\x0B\x08\x20\0\x20\0\1\1\x11\0"
                               "\xFF\xDA\0\x08\1\1\0\0\x3F\0\0\xFF\xD9";
    assert_refused(yard, scratch_write(&yard->scratch, "short.jpg", jpeg, sizeof jpeg),
                   DIO_ERROR_INVALID, "cannot hold 8192x8192");
    static const char webp[] =
        "RIFF\x1A\0\0\0WEBPVP8L\x0E\0\0\0\x2F\xFF\xFF\xFF\x0F\0\0\0\0\0\0\0\0";
    assert_over(yard, scratch_write(&yard->scratch, "bomb.webp", webp, sizeof webp), "pixels_mib");

    yard_write(yard, "bomb.mtl", "%s", "newmtl m\nmap_Kd bomb.png\n");
    const char *const users[] = {
        yard_write(yard, "bomb.obj", "%s",
                   "mtllib bomb.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n"),
        yard_write(yard, "bomb.gltf", "%s",
                   GLTF("'images':[{'uri':'bomb.png'}],'textures':[{'source':0}],"
                        "'materials':[{'emissiveTexture':{'index':0}}]")),
        yard_write(yard, "bomb.tmx", "%s",
                   TMX("<imagelayer><image source='bomb.png'/></imagelayer>")),
        yard_write(
            yard, "atlas.json", "%s",
            "{'frames':{'a':{'frame':{'x':0,'y':0,'w':1,'h':1}}},'meta':{'image':'bomb.png'}}")};
    for (size_t i = 0; i < COUNT_OF(users); i++) assert_over(yard, users[i], "pixels_mib=512");
}

static const char *base64(Yard *yard, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char *text = arena_zalloc(&yard->scratch.arena, size * 2 + 4, 1);
    assert_non_null(text);
    for (size_t bit = 0; bit < size * 8; bit += 6) {
        unsigned pair =
            (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        text[bit / 6] = digits[pair >> (10 - bit % 8) & 63];
    }
    return yard_text(yard, "%s%s", text, yard_repeat(yard, "=", (3 - size % 3) % 3));
}

YARD_TEST(layers_that_claim_or_unpack_to_too_much) {
    static const char *const encodings[] = {
        "encoding='csv'", "encoding='base64'", "encoding='base64' compression='zlib'",
        "encoding='base64' compression='gzip'", "encoding='base64' compression='zstd'"};
#define LAYER TMX("<layer width='%d' height='%d'><data %s>%s</data></layer>")
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        assert_over(yard, yard_write(yard, "vast.tmx", LAYER, 30000, 30000, encodings[i], "0000"),
                    "map_cells=100000000");
        assert_refused(yard, yard_write(yard, "short.tmx", LAYER, 8000, 8000, encodings[i], "0000"),
                       DIO_ERROR_INVALID, i < 2 ? "call for 64000000" : "damaged");
    }
    assert_refused(
        yard,
        yard_write(yard, "short.tmj", "%s",
                   "{'orientation':'orthogonal','width':8000,'height':8000,'tilewidth':8,"
                   "'tileheight':8,'layers':[{'type':'tilelayer','data':[0]}]}"),
        DIO_ERROR_INVALID, "has 1 cells");

    // Frames may follow each other, so this is 2 GiB for a layer of four cells.
    uint8_t frame[128];
    void *zeros = arena_zalloc(&yard->scratch.arena, MIB, 1);
    size_t size = ZSTD_compress(frame, sizeof frame, zeros, MIB, 1);
    assert_false(ZSTD_isError(size));
    uint8_t *frames = arena_alloc(&yard->scratch.arena, 2048, size);
    assert_non_null(frames);
    for (size_t i = 0; i < 2048; i++) memcpy(frames + i * size, frame, size);
    const char *bomb = base64(yard, frames, 2048 * size);
    assert_refused(yard, yard_write(yard, "bomb.tmx", LAYER, 2, 2, encodings[4], bomb),
                   DIO_ERROR_INVALID, "more than 4 cells");
    // At its best ratio, an honest layer still fits the room that is made for it.
    assert_true(loads(yard, yard_write(yard, "empty.tmx", LAYER, 512, 512, encodings[4],
                                       base64(yard, frame, size))));
}

YARD_TEST(a_thin_layer_pays_for_the_chunks_that_it_starts) {
    const char *path = yard_write(
        yard, "thin.tmx",
        TMX("<tileset firstgid='1' tilewidth='8' tileheight='8' tilecount='1'><image "
            "source='no.png'/>"
            "</tileset><layer width='1' height='32000'><data encoding='csv'>%s</data></layer>"),
        yard_repeat(yard, "1,", 32000));
    assert_true(loads(yard, path));
    set_limit(yard, "expansion", "0");
    set_limit(yard, "decoded_mib", "3"); // 1,000 chunks of 4 KiB
    assert_over(yard, path, "decoded_mib=3");
}

YARD_TEST(xml_entities_and_deep_nesting) {
    assert_refused(
        yard,
        yard_write(yard, "laughs.tmx", "%s",
                   "<!DOCTYPE map [<!ENTITY a 'ha'><!ENTITY b '&a;&a;&a;'>]>" TMX("&b;")),
        DIO_ERROR_UNSUPPORTED, "entities");
    enum { DEEP = 100000 };
    const char *arrays =
        yard_text(yard, "%s%s", yard_repeat(yard, "[", DEEP), yard_repeat(yard, "]", DEEP));
    static const char *const names[] = {"a.gltf", "a.dioprefab", "a.diomat",
                                        "a.tmj",  "a.diofx",     "a.dioscene"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_over(yard, yard_write(yard, names[i], "{'extras':%s}", arrays), "nesting=256");
    assert_over(yard, yard_write(yard, "groups.tmx", TMX("%s"), yard_repeat(yard, "<group>", DEEP)),
                "nesting=256");
    assert_refused(yard,
                   yard_write(yard, "groups.tmx", TMX("%s%s"), yard_repeat(yard, "<group>", 200),
                              yard_repeat(yard, "</group>", 200)),
                   DIO_ERROR_LIMIT, "groups nest more than 64");
    assert_refused(
        yard,
        yard_write(yard, "classes.tmx", TMX("%s%s"),
                   yard_repeat(yard, "<properties><property name='a' type='class'>", 100),
                   yard_repeat(yard, "</property></properties>", 100)),
        DIO_ERROR_LIMIT, "classes nest");
}

YARD_TEST(cycles_of_nodes_parents_templates_and_scenes) {
    assert_refused(yard,
                   yard_write(yard, "ring.gltf", "%s",
                              GLTF("'nodes':[{'children':[1]},{'children':[2]},{'children':[0]}]")),
                   DIO_ERROR_INVALID, "nodes[");
    assert_refused(yard,
                   yard_write(yard, "ring.dioprefab", "%s",
                              "{'version':1,'nodes':[{'parent':1},{'parent':0}]}"),
                   DIO_ERROR_INVALID, "nodes[0].parent");
    yard_write(yard, "m/models/block/egg.json", "%s", "{'parent':'m:block/hen'}");
    assert_refused(yard,
                   yard_write(yard, "m/models/block/hen.json", "%s", "{'parent':'m:block/egg'}"),
                   DIO_ERROR_INVALID, "cycle (hen.json, egg.json)");
    yard_write(yard, "b.dioscene", "%s", "{'version':1,'items':[{'file':'a.dioscene'}]}");
    assert_refused(
        yard, yard_write(yard, "a.dioscene", "%s", "{'version':1,'items':[{'file':'b.dioscene'}]}"),
        DIO_ERROR_INVALID, "contains itself");
    assert_refused(
        yard,
        yard_write(yard, "ring.diofx", "%s",
                   "{'version':1,'emitters':[{'name':'a','sub_emitters':[{'emitter':'b'}]},"
                   "{'name':'b','sub_emitters':[{'emitter':'a'}]}]}"),
        DIO_ERROR_INVALID, "sub_emitters");
    // Tiled never follows a template's own template, so this ends either way.
    yard_write(yard, "self.tx", "%s", "<template><object template='self.tx'/></template>");
    const char *path = yard_write(yard, "self.tmx", "%s",
                                  TMX("<objectgroup><object template='self.tx'/></objectgroup>"));
    assert_true(loads(yard, path) || yard->error.code == DIO_ERROR_INVALID);
}

#define FLOOD "'rate':100000,'lifetime':1000,'max_particles':16000000"

YARD_TEST(effects_and_scenes_that_multiply) {
    assert_over(yard,
                yard_write(yard, "flood.diofx", "%s", "{'version':1,'emitters':[{" FLOOD "}]}"),
                "particles=4000000");
    assert_over(yard,
                yard_write(yard, "chain.diofx", "%s",
                           "{'version':1,'emitters':[{'rate':5000,'sub_emitters':[{'emitter':'b',"
                           "'count':5000}]},{'name':'b','max_particles':16000000}]}"),
                "particles");
    const char *many = "{'version':1,'emitters':[{'rate':1e6,'max_particles':1e6,'draw':'%s'}]}";
    assert_true(loads(yard, yard_write(yard, "snow.diofx", many, "billboard")));
    assert_over(yard, yard_write(yard, "beams.diofx", many, "beam"), "particles");
    yard_write(yard, "rain.diofx", "%s", "{'version':1,'emitters':[{'name':'a','rate':90000}]}");
    GltfBuilder builder = {0};
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, arena_zalloc(&yard->scratch.arena, 90000, 12),
                      (size_t)90000 * 12);
    yard_write_glb(yard, "grass.glb",
                   gltf_finish(&builder, "%s",
                               "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{"
                               "'attributes':{'TRANSLATION':1}}}}],"
                               "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}]"));
    yard_write(yard, "many.gltf", GLTF("'nodes':[%s{}]"), yard_repeat(yard, "{},", 20000));
    static const char *const cases[][2] = {
        {"rain.diofx", "particles"}, {"grass.glb", "copies"}, {"many.gltf", "nodes=1000000"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *item = yard_text(yard, "{'file':'%s'},", cases[i][0]);
        assert_over(yard,
                    yard_write(yard, "crowd.dioscene", "{'version':1,'items':[%s{}]}",
                               yard_repeat(yard, item, 100)),
                    cases[i][1]);
    }
    assert_over(
        yard,
        yard_write(yard, "fussy.dioscene",
                   "{'version':1,'items':[{'file':'many.gltf','overrides':[%s{'target':'#1'}]}]}",
                   yard_repeat(yard, "{'target':'#1'},", 26000)),
        "copies=8000000");
    DioSceneFile *scene = dio_scene_file_open(
        yard->assets,
        yard_write(yard, "louder.dioscene", "%s",
                   "{'version':1,'items':[{'file':'rain.diofx','overrides':[{'target':'a',"
                   "'emitter':{" FLOOD "}}]}]}"),
        NULL);
    assert_true(dio_scene_file_check(scene, NULL, NULL));
    const DioSceneProblem *problem = dio_scene_file_problem(scene, 0);
    assert_non_null(problem);
    assert_contains(problem->message, "the limit particles=4000000");
    dio_scene_file_destroy(scene);
}

YARD_TEST(a_pack_whose_file_unpacks_a_thousandfold) {
    size_t size = 16 * MIB;
    uint8_t *zeros = arena_zalloc(&yard->scratch.arena, size, 1);
    uint8_t *packed = arena_alloc(&yard->scratch.arena, MIB, 1);
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    ZipData data = {{packed, libdeflate_deflate_compress(deflater, zeros, size, packed, MIB)},
                    size,
                    libdeflate_crc32(0, zeros, size),
                    8};
    libdeflate_free_compressor(deflater);
    ZipWriter writer;
    assert_true(
        zip_writer_begin(&writer, scratch_path(&yard->scratch, "bomb.diopack"), &yard->error));
    assert_true(zip_writer_add(&writer, "zeros.bin", data, &yard->error));
    assert_true(zip_data_make((Bytes){zeros, size}, true, &yard->scratch.arena, &data));
    assert_true(zip_writer_add(&writer, "ours.bin", data, &yard->error));
    assert_true(zip_writer_end(&writer, true, &yard->error));
    const char *path = scratch_path(&yard->scratch, "bomb.diopack/zeros.bin");
    assert_over(yard, path, "expansion=256");
    assert_true(loads(yard, scratch_path(&yard->scratch, "bomb.diopack/ours.bin")));
    set_limit(yard, "expansion", "1032");
    assert_true(loads(yard, path));
    set_limit(yard, "file_mib", "15");
    assert_over(yard, path, "file_mib=15");
}

YARD_TEST(sounds_and_fonts_that_claim_too_much) {
    assert_true(
        loads(yard, wav_write_level(&yard->scratch, "first.wav", 1, 0.01))); // opens the device
    assert_refused(yard, wav_write(&yard->scratch, "slow.wav", (Wav){1, 1, 50000, 0, 0}),
                   DIO_ERROR_INVALID, "1 Hz");
    // The header of a stream at 48 kHz, and then those of frames of 32,768 samples.
    static const char start[] = "fLaC\x80\0\0\x22\x80\0\x80\0\0\0\0\0\0\0\x0B\xB8\x02\xF0";
    enum { FRAMES = 10000, FRAME_SIZE = 16 };
    uint8_t *flac = arena_zalloc(&yard->scratch.arena, FRAMES + 3, FRAME_SIZE);
    assert_non_null(flac);
    memcpy(flac, start, sizeof start);
    for (size_t i = 3; i < FRAMES + 3; i++) memcpy(flac + i * FRAME_SIZE, "\xFF\xF8\xFA", 4);
    assert_over(yard,
                scratch_write(&yard->scratch, "long.flac", flac, (size_t)(FRAMES + 3) * FRAME_SIZE),
                "decoded_mib");

    const char *path = wav_write_level(&yard->scratch, "streamed.wav", 1, 0.01);
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    assert_int_equal(fseek(file, 40, SEEK_SET), 0); // to the length of the data
    assert_int_equal(fwrite("\xFE\xFF\xFF\x7F", 4, 1, file), 1);
    fclose(file);
    cap_memory(true);
    bool loaded = loads(yard, path);
    cap_memory(false);
    assert_true(loaded);

    static const char woff[64] = "wOFF\0\1\0\0\0\0\0\x40\0\1\0\0\x7F\xFF\xFF\xFC";
    assert_over(yard, scratch_write(&yard->scratch, "bomb.woff", woff, sizeof woff), "expansion");
}

YARD_TEST(each_limit_admits_its_value_and_no_more) {
    uint8_t *pixels = arena_zalloc(&yard->scratch.arena, (size_t)1024 * 512, 4);
    const char *png = scratch_path(&yard->scratch, "a.png");
    assert_true(image_write_png(&(Image){"", 1024, 512, pixels}, png, &yard->error));
    const char *obj =
        yard_write(yard, "a.obj", "%s",
                   "v 0 0 0\nv 1 0 0\nv 0 1 0\no a\nf 1 2 3\no b\nf 1 2 3\no c\nf 1 2 3\n");
    const struct {
        const char *path, *limit;
        int value;
    } cases[] = {
        {yard_write(yard, "a.bin", "%s", yard_repeat(yard, "x", 2 * MIB)), "file_mib", 2},
        {png, "pixels_mib", 2},
        {png, "image_side", 1024},
        {obj, "nodes", 3},
        {obj, "copies", 3},
        {yard_write(yard, "a.tmx", "%s", TMX("<objectgroup><object/><object/></objectgroup>")),
         "nodes", 3},
        {yard_write(yard, "b.tmx", TMX("%s"),
                    yard_repeat(yard, "<layer><data encoding='csv'>0,0,0,0</data></layer>", 3)),
         "map_cells", 12},
        {yard_write(yard, "c.tmx", TMX("%s%s"), yard_repeat(yard, "<group>", 9),
                    yard_repeat(yard, "</group>", 9)),
         "nesting", 10},
        {yard_write(yard, "a.gltf", "%s", GLTF("'extras':[[[[[[[[[1]]]]]]]]]")), "nesting", 10},
        {yard_write(yard, "a.diofx", "%s",
                    "{'version':1,'emitters':[{'rate':5000,'max_particles':900}]}"),
         "particles", 900},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(dio_assets_set_limits(yard->assets, NULL, NULL));
        set_limit(yard, "expansion", "0");
        set_limit(yard, cases[i].limit, yard_text(yard, "%d", cases[i].value));
        if (!loads(yard, cases[i].path)) fail_msg("%s", yard->error.message);
        set_limit(yard, cases[i].limit, yard_text(yard, "%d", cases[i].value - 1));
        assert_refused(
            yard, cases[i].path, DIO_ERROR_LIMIT,
            yard_text(yard, "raise the limit %s=%d", cases[i].limit, cases[i].value - 1));
    }
}

YARD_TEST(limits_reach_imports_packs_and_loads_from_memory) {
    static const char text[] = "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{},{},{}]}";
    const char *path = yard_write(yard, "three.gltf", "%s", text);
    const char *pack = scratch_path(&yard->scratch, "out.diopack");
    for (int32_t nodes = 2; nodes <= 3; nodes++) {
        DioLimits limits = dio_limits();
        limits.nodes = nodes;
        assert_true(dio_assets_set_limits(yard->assets, &limits, NULL));
        DioImportOptions options = dio_import_options();
        options.limits = &limits;
        DioError errors[3] = {0};
        dio_asset_load_memory(yard->assets, "three.gltf", text, strlen(text), NULL, &errors[0]);
        dio_pack_write(yard->assets, &path, 1, pack, NULL, &errors[1]);
        dio_import(path, &options, &errors[2]);
        for (int i = 0; i < 3; i++)
            assert_int_equal(errors[i].code, nodes == 2 ? DIO_ERROR_LIMIT : DIO_OK);
    }
    DioLimits wrong = dio_limits();
    wrong.nodes = 0;
    assert_false(dio_assets_set_limits(yard->assets, &wrong, &yard->error));
    assert_contains(yard->error.message, "nodes");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(a_model_that_claims_a_billion_vertices),
        yard_test(draco_data_that_lists_a_wide_attribute),
        yard_test(a_file_that_is_named_again_and_again_earns_nothing_more),
        yard_test(nodes_and_parts_that_multiply),
        yard_test(a_large_mesh_counts_as_many_copies),
        yard_test(properties_that_each_placement_would_copy),
        yard_test(a_long_prewarm_counts_the_particles_several_times),
        yard_test(an_effect_that_would_not_load_does_not_replace_its_file),
        yard_test(a_lossy_webp_is_counted_once_and_a_lossless_one_twice),
        yard_test(a_map_earns_cells_by_its_size),
        yard_test(a_vast_meta_file_is_not_read),
        yard_test(images_that_claim_or_unpack_to_too_much),
        yard_test(layers_that_claim_or_unpack_to_too_much),
        yard_test(a_thin_layer_pays_for_the_chunks_that_it_starts),
        yard_test(xml_entities_and_deep_nesting),
        yard_test(cycles_of_nodes_parents_templates_and_scenes),
        yard_test(effects_and_scenes_that_multiply),
        yard_test(a_pack_whose_file_unpacks_a_thousandfold),
        yard_test(sounds_and_fonts_that_claim_too_much),
        yard_test(each_limit_admits_its_value_and_no_more),
        yard_test(limits_reach_imports_packs_and_loads_from_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
