// Under DIORAMA_GL_LIMITS=webgl2, what is too large is split, drawn smaller with a warning, or
// refused. The figures are OpenGL ES 3.0's.
#include "witness.h"

#include "game/app.h"
#include "gpu/device.h"
#include "support/picture.h"
#include "support/rigs.h"
#include "support/world.h"

#include <epoxy/gl.h>
#include <stdlib.h>
#include <string.h>

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF };

static DioApp *reopen(Picture *picture, const char *limits, DioAppOptions options) {
    setenv("DIORAMA_GL_LIMITS", limits, 1);
    options.tone_mapping = options.cast_ground_shadow = false;
    picture->log[0] = '\0';
    witness_start();
    return picture_reopen(picture, &options);
}

static int set_up(void **state) {
    setenv("DIORAMA_GL_LIMITS", "webgl2", 1);
    witness_start();
    return picture_set_up(state);
}

static int tear_down(void **state) {
    picture_tear_down(state);
    assert_in_range(demands.side, 0, 2048);
    assert_in_range(demands.samples, 0, 4);
    assert_in_range(demands.block_bytes, 0, 16384);
    assert_in_range(demands.attribute, 0, 15);
    assert_in_range(demands.unit, 0, 31);
    assert_in_range(demands.stride, 0, 255); // WebGL's own rule
    assert_int_equal(demands.misalignment, 0);
    return 0;
}

#define LIMITED_TEST(name) PICTURE_TEST(name)
#define limited_test(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

// For limits that would take gigabytes to reach.
static Gpu *gpu_of(DioApp *app) { return (Gpu *)renderer_gpu(app->renderer); }

// It shows x and y from -4 to 4.
static void look_in_3d(DioApp *app) {
    DioCameraOptions lens = dio_camera_options();
    lens.projection = DIO_PROJECTION_ORTHOGRAPHIC;
    lens.height = 8;
    lens.far_plane = 100;
    DioNode camera = dio_camera_create(app, &lens, NULL);
    dio_node_set_position(app, camera, (DioVec3){0, 0, 10});
    assert_true(dio_camera_use(app, camera, NULL));
}

static DioNode spawn(DioApp *app, GltfFile file) {
    return dio_model_spawn(app, load_file(dio_app_assets(app), file), NULL, NULL);
}

static void assert_refused(DioApp *app, const char *saying) {
    DioError error;
    assert_false(dio_app_draw(app, &error));
    assert_int_equal(error.code, DIO_ERROR_LIMIT);
    assert_contains(error.message, saying);
}

typedef struct Snapshot {
    uint8_t pixels[PICTURE_PIXELS * PICTURE_PIXELS * 4];
    int64_t draw_calls;
} Snapshot;

static Snapshot snapshot_of(Picture *picture) {
    Snapshot snapshot = {.draw_calls = picture_draw(picture)->draw_calls};
    memcpy(snapshot.pixels, picture->pixels, sizeof snapshot.pixels);
    assert_in_range(picture_count(picture, 0), 0, PICTURE_PIXELS * PICTURE_PIXELS - 100);
    return snapshot;
}

static void assert_same_picture(Picture *picture, const Snapshot *wanted) {
    picture_draw(picture);
    assert_memory_equal(picture->pixels, wanted->pixels, sizeof wanted->pixels);
}

LIMITED_TEST(the_variables_are_checked_and_the_limits_show_in_the_name) {
    assert_contains(dio_app_renderer_name(app), "with WebGL2's limits");
    setenv("DIORAMA_GL_LIMITS", "webgl", 1);
    DioError error;
    DioAppOptions options = picture_options();
    assert_null(dio_app_create("test", &options, &error));
    assert_contains(error.message, "DIORAMA_GL_LIMITS is \"webgl\"; set it to webgl2");
}

// Red and green above, blue and white below.
static uint8_t *quarters(uint32_t width, uint32_t height) {
    static const uint8_t colors[4][4] = {
        {255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}};
    uint8_t *pixels = malloc((size_t)width * height * 4);
    assert_non_null(pixels);
    for (size_t i = 0; i < (size_t)width * height; i++)
        memcpy(pixels + 4 * i, colors[(i % width >= width / 2) + 2 * (i / width >= height / 2)], 4);
    return pixels;
}

static void assert_quarters(Picture *picture) {
    picture_draw(picture);
    assert_area(picture, 2, 2, 28, 28, RED);
    assert_area(picture, 34, 2, 28, 28, GREEN);
    assert_area(picture, 2, 34, 28, 28, BLUE);
    assert_area(picture, 34, 34, 28, 28, WHITE);
}

static DioAsset image_of_quarters(DioApp *app, uint32_t width, uint32_t height) {
    uint8_t *pixels = quarters(width, height);
    DioAsset image =
        dio_image_create(dio_app_assets(app), (int32_t)width, (int32_t)height, pixels, NULL);
    free(pixels);
    return image;
}

static DioSpriteOptions filling_the_picture(void) {
    DioSpriteOptions options = dio_sprite_options();
    options.anchor_x = options.anchor_y = 0;
    options.width = options.height = PICTURE_PIXELS;
    return options;
}

LIMITED_TEST(only_the_long_side_of_an_image_is_halved) {
    DioSpriteOptions options = filling_the_picture();
    dio_sprite_spawn(app, image_of_quarters(app, 2048, 2), &options, NULL);
    assert_quarters(picture);
    assert_string_equal(picture->log, "");
    static const uint32_t sizes[][2] = {{2049, 2}, {2, 4097}, {9000, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        dio_sprite_spawn(app, image_of_quarters(app, sizes[i][0], sizes[i][1]), &options, NULL);
        assert_quarters(picture);
        char warning[100];
        text_format(warning, sizeof warning,
                    "%ux%u, and is drawn coarser: the graphics driver allows 2048", sizes[i][0],
                    sizes[i][1]);
        assert_contains(picture->log, warning);
    }
}

LIMITED_TEST(a_frame_of_a_halved_page_keeps_its_place_and_follows_writes) {
    DioSpriteOptions options = filling_the_picture();
    options.region_x = 2048 - 32;
    options.region_width = 64;
    options.region_height = 2;
    DioAsset page = image_of_quarters(app, 4096, 2);
    dio_sprite_spawn(app, page, &options, NULL);
    assert_quarters(picture);
    const uint8_t blue[] = {0, 0, 255, 255, 0, 0, 255, 255};
    assert_true(dio_image_write(dio_app_assets(app), page, 2048 + 10, 0, 2, 1, blue, NULL));
    picture_draw(picture);
    assert_area(picture, 42, 0, 2, 32, BLUE);
    assert_int_equal(picture_count(picture, BLUE), 32 * 32 + 2 * 32);
}

LIMITED_TEST(a_models_image_is_halved_too) {
    GltfBuilder b = {0};
    add_square(&b, 4);
    uint8_t *pixels = quarters(2100, 128);
    gltf_add_image(&b, 2100, 128, pixels);
    free(pixels);
    look_in_3d(app);
    spawn(app,
          finish_square(&b, UNLIT ",'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
                        "'textures':[{'source':0,'sampler':0}],'samplers':[{'minFilter':9728}]"));
    assert_quarters(picture);
    assert_contains(picture->log,
                    "2100x128, and is drawn smaller: the graphics driver allows 2048");
}

// A square from -1 to 1, whose corners are the last vertices. The last target, which has all the
// weight, moves it 2 to the right.
static GltfFile morphing_square(size_t vertices, int targets) {
    DioVec3 *positions = calloc(vertices, sizeof *positions);
    assert_non_null(positions);
    GltfBuilder b = {0};
    uint32_t first = (uint32_t)vertices - 4;
    for (uint32_t i = 0; i < 4; i++) positions[first + i] = (DioVec3){2, 0, 0};
    gltf_add_accessor(&b, "VEC3", GLTF_F32, positions, vertices * sizeof *positions);
    for (uint32_t i = 0; i < 4; i++)
        positions[first + i] = (DioVec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, 0};
    gltf_add_accessor(&b, "VEC3", GLTF_F32, positions, vertices * sizeof *positions);
    for (size_t i = 0; i < vertices; i++) positions[i] = (DioVec3){0, 0, 1};
    gltf_add_accessor(&b, "VEC3", GLTF_F32, positions, vertices * sizeof *positions);
    free(positions);
    // With few indices, the importer would drop the unused vertices.
    size_t count = vertices / 6 * 6 + 6;
    uint32_t *indices = calloc(count, sizeof *indices);
    assert_non_null(indices);
    for (size_t i = 0; i < 6; i++) indices[i] = first + (uint32_t[]){0, 1, 2, 2, 1, 3}[i];
    gltf_add_accessor(&b, "SCALAR", GLTF_U32, indices, count * sizeof *indices);
    free(indices);
    Arena arena = {0};
    const char *shapes = "{'POSITION':0}", *weights = "1";
    for (int i = 1; i < targets; i++) {
        shapes = arena_format(&arena, "{'POSITION':1},%s", shapes);
        weights = arena_format(&arena, "0,%s", weights);
    }
    GltfFile file =
        gltf_finish(&b,
                    "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'materials':[{" UNLIT "}],"
                    "'meshes':[{'weights':[%s],'primitives':[{'attributes':{'POSITION':1,'NORMAL':"
                    "2},'indices':3,'material':0,'targets':[%s]}]}]",
                    weights, shapes);
    arena_release(&arena);
    return file;
}

LIMITED_TEST(morph_targets_are_split_over_rows_until_they_do_not_fit) {
    look_in_3d(app);
    spawn(app, morphing_square(5000, 3));
    picture_draw(picture);
    assert_area(picture, 40, 24, 16, 16, WHITE);
    assert_int_equal(picture_count(picture, WHITE), 16 * 16);
    assert_int_equal(demands.index, 4999);
    spawn(app, morphing_square(4097, 683));
    assert_refused(app,
                   "683 morph targets of 4097 vertices do not fit in a texture of 2048 a side");
    picture_draw(picture);
    assert_int_equal(picture_count(picture, WHITE), 16 * 16);
}

static DioVec3 spot(int index, int columns) {
    int row = index / columns;
    return (DioVec3){(float)(index % columns) * 7 / (float)columns - 3.5f,
                     (float)row * 7 / (float)columns - 3.5f, 1};
}

static void add_arms(DioApp *app) {
    look_in_3d(app);
    DioAsset arm = load_file(dio_app_assets(app), arm_file(false));
    for (int i = 0; i < 1600; i++) {
        DioNode model = dio_model_spawn(app, arm, NULL, NULL);
        dio_node_set_position(app, model, spot(i, 40));
        dio_node_set_scale(app, model, (DioVec3){0.1f, 0.1f, 0.1f});
        dio_clip_play(app, model, "Swing", NULL, NULL);
        dio_clip_seek(app, model, (float)(i % 10) / 10);
    }
}

static void add_morphs(DioApp *app) {
    look_in_3d(app);
    DioAsset square = load_file(dio_app_assets(app), morphing_square(4, 1));
    for (int i = 0; i < 2100; i++) dio_model_spawn(app, square, NULL, NULL);
}

static void add_lamps(DioApp *app) {
    look_in_3d(app);
    spawn(app, square_file(4, MATTE));
    DioLightOptions options = dio_light_options();
    options.range = 1.05f;
    for (int i = 0; i < 1089; i++)
        dio_node_set_position(app, dio_light_create(app, DIO_LIGHT_POINT, &options, NULL),
                              spot(i, 33));
}

static void add_lights_2d(DioApp *app) {
    DioLightOptions2d options = dio_light_options_2d();
    options.radius_x = 2;
    for (int i = 0; i < 625; i++) {
        DioVec3 at = spot(i, 25);
        dio_node_set_position(app, dio_light_create_2d(app, &options, NULL),
                              (DioVec3){32 + 8 * at.x, 32 + 8 * at.y, 0});
    }
}

static void add_huge_text(DioApp *app) {
    DioTextOptions options = dio_text_options();
    options.size = 100;
    DioNode text = dio_text_create(app, "HUGE glyphs", &options, NULL);
    dio_node_set_scale(app, text, (DioVec3){40, 40, 1});
    dio_node_set_position(app, text, (DioVec3){-600, -2000, 0});
}

// One has a table of vertices, and the other one of joints.
static void add_swarms(DioApp *app) {
    look_in_3d(app);
    DioAssets *assets = dio_app_assets(app);
    assert_true(dio_asset_add_name(assets, load_file(assets, arm_file(true)), "arm", NULL));
    DioEmitterOptions options = dio_emitter_options();
    options.model = "arm";
    options.per_particle_phase = true;
    options.baked_frames = 240;
    DioEffectSettings settings = dio_effect_settings();
    settings.seed = 1;
    for (int i = 0; i < 2; i++) {
        DioNode swarm = dio_effect_spawn_emitter(app, &options, &settings, NULL);
        assert_true(dio_effect_burst(app, swarm, NULL, 5, NULL));
        assert_int_equal(dio_effect_swarm_at(app, swarm, 0)->posing,
                         i == 0 ? DIO_POSING_TABLE : DIO_POSING_JOINTS);
        options.pose_table_limit = 0;
    }
    dio_app_step(app, 0.1f);
}

LIMITED_TEST(tables_and_glyph_pages_give_the_picture_that_they_give_without_the_limits) {
    static void (*const scenes[])(DioApp *) = {add_arms, add_lamps, add_lights_2d, add_huge_text,
                                               add_swarms};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        scenes[i](reopen(picture, "", picture_options()));
        Snapshot unlimited = snapshot_of(picture);
        scenes[i](reopen(picture, "webgl2", picture_options()));
        assert_same_picture(picture, &unlimited);
        assert_in_range(demands.side, 1024, 2048);
    }
}

LIMITED_TEST(a_table_with_more_rows_than_a_texture_is_refused) {
    static const struct {
        void (*add)(DioApp *app);
        const char *saying;
    } cases[] = {{add_arms, "the joints in view do not fit"},
                 {add_morphs, "the morph targets in view do not fit"},
                 {add_lamps, "the 1089 lights in view do not fit"},
                 {add_lights_2d, "the 625 2D lights in view do not fit"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        DioApp *small = reopen(picture, "webgl2", picture_options());
        cases[i].add(small);
        gpu_of(small)->largest_texture = 2;
        assert_refused(small, cases[i].saying);
        gpu_of(small)->largest_texture = 2048;
        snapshot_of(picture);
    }
}

LIMITED_TEST(a_target_that_is_too_large_is_refused_and_the_app_goes_on) {
    DioCameraOptions lens = dio_camera_options();
    lens.image = image_of_quarters(app, 2, 2049);
    DioNode camera = dio_camera_create_2d(app, &lens, NULL);
    assert_refused(app, "a camera's image: a picture of 2x2049 is too large");
    dio_node_destroy(app, camera);
    picture_draw(picture);

    DioAppOptions options = picture_options();
    options.pixelated = true;
    options.screen_width = options.screen_height = 2049;
    DioApp *coarse = reopen(picture, "webgl2", options);
    assert_refused(coarse, "2049x2049 is too large; the graphics driver allows 2048 a side");
    assert_true(dio_screen_set_resolution(coarse, 2048, 8, DIO_SCALING_FIT, NULL));
    picture_draw(picture);

    options = picture_options();
    options.width = 2049;
    assert_refused(reopen(picture, "webgl2", options), "2049x64 is too large");
}

static void add_sun(DioApp *app, int32_t shadow_size) {
    DioLightOptions options = dio_light_options();
    options.cast_shadows = true;
    options.shadow_size = shadow_size;
    dio_node_rotate(app, dio_light_create(app, DIO_LIGHT_DIRECTIONAL, &options, NULL),
                    (DioVec3){0, 1, 0}, 0.5f);
}

static void add_shadow(Picture *picture, int32_t shadow_size, int32_t samples) {
    DioAppOptions options = picture_options();
    options.samples = samples;
    DioApp *app = reopen(picture, "webgl2", options);
    look_in_3d(app);
    spawn(app, square_file(4, MATTE));
    dio_node_set_position(app, spawn(app, square_file(1.1f, MATTE)), (DioVec3){0, 0, 2});
    add_sun(app, shadow_size);
}

LIMITED_TEST(shadow_maps_and_samples_are_lowered_with_one_warning_each) {
    add_shadow(picture, 1024, 4);
    Snapshot largest = snapshot_of(picture);
    assert_string_equal(picture->log, "");
    add_shadow(picture, 4096, 16);
    assert_same_picture(picture, &largest);
    assert_contains(picture->log, "shadow_size is 4096, and 1024 is used");
    assert_contains(picture->log, "samples is 16, and 4 are used");
    picture->log[0] = '\0';
    picture_draw(picture);
    assert_string_equal(picture->log, "");
}

// 50 quads each of billboards, of plain particles and of lit ones.
static void add_quads(DioApp *app) {
    look_in_3d(app);
    DioSpriteOptions sprite = dio_sprite_options();
    sprite.billboard = DIO_BILLBOARD_CAMERA;
    sprite.pixels_per_meter = 4;
    DioAsset image = image_of_quarters(app, 2, 2);
    for (int i = 0; i < 50; i++)
        dio_node_set_position(app, dio_sprite_spawn(app, image, &sprite, NULL), spot(3 * i, 13));
    for (int lit = 0; lit < 2; lit++) {
        DioEmitterOptions options = dio_emitter_options();
        options.lit = lit;
        assert_true(dio_options_set(&options, "rate", "0", NULL) &&
                    dio_options_set(&options, "size", "0.5", NULL));
        DioNode effect = dio_effect_spawn_emitter(app, &options, NULL, NULL);
        for (int i = 0; i < 50; i++)
            assert_true(dio_effect_add_particle(app, effect, NULL, spot(3 * i + 1 + lit, 13),
                                                (DioVec3){0}, NULL));
    }
    dio_app_step(app, 0.01f);
}

LIMITED_TEST(quads_beyond_the_largest_index_are_split_and_a_mesh_is_refused) {
    assert_int_equal(gpu_of(app)->most_vertices, 1 << 24);
    add_quads(reopen(picture, "", picture_options()));
    Snapshot whole = snapshot_of(picture);
    assert_int_equal(demands.index, 199);
    DioApp *small = reopen(picture, "webgl2", picture_options());
    gpu_of(small)->most_vertices = 64;
    add_quads(small);
    assert_same_picture(picture, &whole);
    assert_int_equal(dio_app_stats(small)->draw_calls, whole.draw_calls + 3 + 3 + 3);
    spawn(small, morphing_square(64, 1));
    picture_draw(picture);
    spawn(small, morphing_square(65, 1));
    assert_refused(small, "a mesh has 65 vertices, and the graphics driver can index 64; split it");
    assert_int_equal(demands.index, 63);
}

// With every attribute and map, a morph target, and eight joints for each vertex.
static GltfFile heaviest_model(void) {
    GltfBuilder b = {0};
    add_square(&b, 1);
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
    GLTF_ARRAY(&b, "VEC4", GLTF_U8, uint8_t, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3);
    GLTF_ARRAY(&b, "VEC4", GLTF_U8, uint8_t, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7, 4, 5, 6, 7);
    float eighths[16];
    for (int i = 0; i < 16; i++) eighths[i] = 0.125f;
    gltf_add_accessor(&b, "VEC4", GLTF_F32, eighths, sizeof eighths);
    GLTF_FLOATS(&b, "SCALAR", 0, 1);
    gltf_add_image(&b, 1, 1, (uint8_t[]){128, 128, 255, 255});
    return gltf_finish(&b, "'scenes':[{'nodes':[0]}],'nodes':[{'children':[1,2,3,4,5,6,7,8,9]},{'"
                           "mesh':0,'skin':0},{},{},{},{},{},{},{},{}],"
                           "'skins':[{'joints':[2,3,4,5,6,7,8,9]}],'textures':[{'source':0}],"
                           "'materials':[{'alphaMode':'BLEND','doubleSided':true,'"
                           "pbrMetallicRoughness':{'baseColorTexture':{'index':0},"
                           "'metallicRoughnessTexture':{'index':0}},'normalTexture':{'index':0},'"
                           "occlusionTexture':{'index':0,'texCoord':1},"
                           "'emissiveTexture':{'index':0},'emissiveFactor':[1,1,1]}],"
                           "'meshes':[{'primitives':[{'attributes':{" SQUARE_ATTRIBUTES
                           ",'TEXCOORD_1':2,'TANGENT':4,'COLOR_0':4,"
                           "'JOINTS_0':5,'JOINTS_1':6,'WEIGHTS_0':7,'WEIGHTS_1':7},'targets':[{'"
                           "POSITION':1}],'indices':3,'material':0}]}],"
                           "'animations':[{'samplers':[{'input':8,'output':8}],'channels':[{'"
                           "sampler':0,'target':{'node':1,'path':'weights'}}]}]");
}

// All that a material may have, in both stages.
static const char heaviest_shader[] =
    "uniform vec4 values[192]; uniform sampler2D a, b, c, d, e, f, g, h;\n"
    "vec4 all_of(vec2 p) { return values[int(p.x)] + texture(a, p) + texture(b, p) + texture(c, "
    "p)\n"
    " + texture(d, p) + texture(e, p) + texture(f, p) + texture(g, p) + texture(h, p); }\n"
    "void vertex(inout Vertex v) { v.custom = all_of(v.uv); }\n"
    "void surface(inout Surface s) { s.color *= all_of(s.uv).rgb + s.custom.rgb; }\n";

LIMITED_TEST(the_heaviest_programs_fit_in_each_stage) {
    DioAppOptions options = picture_options();
    options.graphics = DIO_GRAPHICS_CORE;
    options.shader_cache = false;
    DioApp *core = reopen(picture, "webgl2", options);
    look_in_3d(core);
    add_sun(core, 64);
    dio_light_create(core, DIO_LIGHT_POINT, NULL, NULL);
    DioAssets *assets = dio_app_assets(core);
    DioAsset model = load_file(assets, heaviest_model());
    DioMaterial material = dio_material_create(core, "all", heaviest_shader, NULL, NULL);
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.model = "heavy";
    emitter.per_particle_phase = true;
    emitter.pose_table_limit = 0;
    assert_true(dio_asset_add_name(assets, model, "heavy", NULL));
    DioNode swarm = dio_effect_spawn_emitter(core, &emitter, NULL, NULL);
    assert_true(
        dio_node_set_material(core, dio_model_spawn(core, model, NULL, NULL), material, NULL) &&
        dio_effect_set_material(core, swarm, NULL, material, NULL) &&
        dio_effect_burst(core, swarm, NULL, 1, NULL));
    dio_app_step(core, 0.01f);
    assert_int_equal(picture_draw(picture)->particles, 1);
    StageDemands vertex, fragment;
    if (!witness_stages(&vertex, &fragment)) skip();
    assert_in_range(vertex.vectors, 193, 256);
    assert_in_range(fragment.vectors, 192, 224);
    assert_in_range(vertex.samplers, 11, 16);
    assert_int_equal(fragment.samplers, 16);
    assert_in_range(vertex.outputs, 9, 16); // with gl_Position
    assert_in_range(fragment.inputs, 9, 15);
    assert_in_range(vertex.blocks, 1, 12);
    assert_in_range(fragment.blocks, 2, 12);
    assert_in_range(demands.attribute, 14, 15);
}

// tests/CMakeLists.txt runs this, to see that a GL error ends a test: in the call, or on a driver
// that cannot report it there, with the next picture or the app.
static int raise_an_error(const char *noticed_in) {
    DioAppOptions options = picture_options();
    DioApp *app = dio_app_create("test", &options, NULL);
    if (strcmp(noticed_in, "call") != 0) glDisable(GL_DEBUG_OUTPUT);
    glEnable(0);
    if (strcmp(noticed_in, "picture") == 0) dio_app_draw(app, NULL);
    if (strcmp(noticed_in, "end") == 0) dio_app_destroy(app);
    _Exit(0);
}

int main(int count, char **words) {
    if (count == 2) return raise_an_error(words[1]);
    const struct CMUnitTest tests[] = {
        limited_test(the_variables_are_checked_and_the_limits_show_in_the_name),
        limited_test(only_the_long_side_of_an_image_is_halved),
        limited_test(a_frame_of_a_halved_page_keeps_its_place_and_follows_writes),
        limited_test(a_models_image_is_halved_too),
        limited_test(morph_targets_are_split_over_rows_until_they_do_not_fit),
        limited_test(tables_and_glyph_pages_give_the_picture_that_they_give_without_the_limits),
        limited_test(a_table_with_more_rows_than_a_texture_is_refused),
        limited_test(a_target_that_is_too_large_is_refused_and_the_app_goes_on),
        limited_test(shadow_maps_and_samples_are_lowered_with_one_warning_each),
        limited_test(quads_beyond_the_largest_index_are_split_and_a_mesh_is_refused),
        limited_test(the_heaviest_programs_fit_in_each_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
