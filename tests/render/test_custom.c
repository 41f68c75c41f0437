// Custom materials.
#include "core/text.h"
#include "render/shading.h"
#include "support/rigs.h"
#include "support/scratch.h"
#include "support/world.h"

#include <string.h>

static DioMaterial dress(World *world, DioNode node, const char *source,
                         const DioMaterialOptions *options) {
    DioError error;
    DioMaterial material = dio_material_create(world->app, "test.glsl", source, options, &error);
    if (material.id == 0) fail_msg("%s", error.message);
    assert_true(dio_node_set_material(world->app, node, material, NULL));
    return material;
}

WORLD_TEST(a_surface_function_starts_from_the_meshs_material_and_is_lit_and_tinted) {
    DioNode square = world_spawn(
        world, square_file(2, "'pbrMetallicRoughness':{'baseColorFactor':[0.8,0.4,1,1]}"));
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, FRONT);
    dio_node_set_tint(app, square, (DioColor){1, 1, 0, 1});
    DioMaterial material =
        dress(world, square,
              "void surface(inout Surface s) {\n"
              "    s.color *= 0.5; s.metallic = 0.0; s.roughness = 0.7; s.emissive.b = 0.25;\n"
              "    s.normal += s.tangent;\n}",
              NULL);
    world_draw(world);
    DioVec3 tilted = {1, 0, 1};
    assert_linear(world_pixel(world, 0, 0), shade(0.4, 0, 0.7, tilted, FRONT),
                  shade(0.2, 0, 0.7, tilted, FRONT), 0.25 + shade(0, 0, 0.7, tilted, FRONT));
    dio_material_destroy(app, material);
    assert_true(dio_node_set_unlit(app, square, true, NULL));
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.8, 0.4, 0);
    assert_false(dio_material_set_float(app, material, "any", 1, &(DioError){0}));
}

WORLD_TEST(the_tangent_frame_follows_the_uvs_with_or_without_tangents) {
    for (int round = 0; round < 4; round++) {
        GltfBuilder builder = {0};
        add_square(&builder, 2);
        GLTF_FLOATS(&builder, "VEC4", 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1);
        DioNode square = world_spawn(
            world, gltf_finish(&builder,
                               "'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],'materials':[{" UNLIT
                               "}],'meshes':[{'primitives':[{'attributes':{" SQUARE_ATTRIBUTES
                               "%s},'indices':3,'material':0}]}]",
                               round & 1 ? ",'TANGENT':4" : ""));
        dio_node_set_scale(app, square, (DioVec3){round & 2 ? -1 : 1, 1, 1});
        dress(world, square,
              "void surface(inout Surface s) { s.color = vec3(s.tangent.x, s.bitangent.y, "
              "s.normal.z) * 0.4 + 0.5; }",
              NULL);
        world_draw(world);
        assert_linear(world_pixel(world, 1, 1), round & 2 ? 0.1 : 0.9, 0.9, 0.9);
        dio_node_destroy(app, square);
    }
}

WORLD_TEST(each_material_has_its_own_uniforms_of_every_type) {
    static const char source[] =
        "uniform highp float gain, steps[3]; uniform vec2 pair; uniform vec3 paint;\n"
        "uniform mat4 turn; uniform int pick; uniform vec4 unused;\n"
        "void surface(inout Surface s) { s.color = paint * gain + vec3(steps[pick], pair.y, "
        "turn[3].x); }";
    DioAsset asset = load_file(dio_app_assets(app), square_file(1, UNLIT));
    DioNode left = dio_model_spawn(app, asset, NULL, NULL),
            right = dio_model_spawn(app, asset, NULL, NULL);
    dio_node_set_position(app, right, (DioVec3){3, 0, 0});
    DioMaterial first = dress(world, left, source, NULL),
                second = dress(world, right, source, NULL);
    assert_true(dio_material_set_float(app, first, "gain", 0.5f, NULL));
    assert_true(dio_material_set_color(app, first, "paint", (DioColor){1, 0.5f, 0, 1}, NULL));
    assert_true(
        dio_material_set_floats(app, second, "steps", (float[]){0.1f, 0.2f, 0.3f}, 3, NULL));
    assert_true(dio_material_set_floats(app, second, "pair", (float[]){0, 0.6f}, 2, NULL));
    assert_true(dio_material_set_floats(app, second, "turn", (float[16]){[12] = 0.7f}, 16, NULL));
    assert_true(dio_material_set_float(app, second, "pick", 2, NULL));
    assert_true(dio_material_set_color(app, second, "unused", (DioColor){0}, NULL));
    assert_int_equal(world_draw(world)->mesh_draw_calls, 2);
    assert_linear(world_pixel(world, 0, 0), 0.5, srgb_to_linear(0.5) / 2, 0);
    assert_linear(world_pixel(world, 3, 0), 0.3, 0.6, 0.7);
    dio_node_set_material(app, right, first, NULL);
    assert_int_equal(world_draw(world)->mesh_draw_calls, 1);

    DioError error;
    assert_false(dio_material_set_float(app, first, "gian", 1, &error));
    assert_contains(error.message, "its uniforms are: gain, steps, pair");
    assert_false(dio_material_set_float(app, first, "pair", 1, &error));
    assert_contains(error.message, "\"pair\" takes 2 finite numbers, and was given 1");
    assert_false(dio_material_set_texture(app, first, "pair", (DioAsset){0}, &error));
}

WORLD_TEST(textures_are_images_or_what_a_camera_sees) {
    DioMaterialOptions options = dio_material_options();
    options.filter = DIO_FILTER_NEAREST;
    DioNode screen = world_spawn(world, square_file(2, UNLIT));
    DioMaterial material =
        dress(world, screen,
              "uniform sampler2D unset, picture;\n"
              "void surface(inout Surface s) { s.color = to_linear(texture(picture, s.uv).rgb) * "
              "texture(unset, s.uv).rgb; }",
              &options);
    DioAssets *assets = dio_app_assets(app);
    DioAsset image =
        dio_image_create(assets, 1, 2, (uint8_t[]){128, 0, 0, 0, 0, 255, 0, 255}, NULL);
    assert_true(dio_material_set_texture(app, material, "picture", image, NULL));
    dio_asset_release(assets, image);
    world_draw(world);
    assert_linear(world_pixel(world, 0, 1), srgb_to_linear(128 / 255.0), 0, 0);
    assert_linear(world_pixel(world, 0, -1), 0, 1, 0);

    DioCameraOptions lens = dio_camera_options();
    lens.image = dio_image_create(assets, 8, 8, NULL, NULL);
    lens.background = (DioColor){0, 0, 1, 1};
    dio_camera_create_2d(app, &lens, NULL);
    assert_true(dio_material_set_texture(app, material, "picture", lens.image, NULL));
    assert_false(dio_asset_is_valid(assets, image));
    world_draw(world);
    assert_linear(world_pixel(world, 0, 1), 0, 0, 1);
}

WORLD_TEST(a_vertex_function_runs_before_skinning_and_talks_to_the_surface) {
    DioNode arm = world_spawn(world, arm_file(false));
    dress(world, arm,
          "void vertex(inout Vertex v) { v.position.x += 1.0; v.offset.x = -v.time; v.custom.g = "
          "0.5; }\n"
          "void surface(inout Surface s) { s.color = s.custom.rgb + vec3(s.position.y / 4.0, 0.0, "
          "s.time / 4.0); }",
          NULL);
    DioClipOptions once = dio_clip_options();
    once.loop = false;
    dio_clip_play(app, arm, "Swing", &once, NULL);
    dio_app_step(app, 1);
    world_draw(world);
    assert_linear(world_pixel(world, -1, 3), (3 + 1 / 16.0) / 4, 0.5, 0.25);
    assert_grey(world_pixel(world, 0, 2), 0);
}

WORLD_TEST(reach_keeps_what_is_moved_into_view_from_being_culled) {
    DioNode square = world_spawn(world, square_file(1, UNLIT));
    dio_node_set_position(app, square, (DioVec3){20, 0, 0});
    DioMaterialOptions options = dio_material_options();
    for (int reach = 0; reach <= 20; reach += 20) {
        options.reach = (float)reach;
        dress(world, square, "void vertex(inout Vertex v) { v.offset = -v.origin; }", &options);
        world_draw(world);
        assert_grey(world_pixel(world, 0, 0), reach > 0);
    }
}

WORLD_TEST(reach_keeps_a_model_in_2d_from_being_cut_off) {
    dio_camera_use(app, dio_camera_create_2d(app, NULL, NULL), NULL);
    DioModelOptions flat = dio_model_options();
    flat.space = DIO_SPACE_2D;
    DioNode square =
        dio_model_spawn(app, load_file(dio_app_assets(app), square_file(4, UNLIT)), &flat, NULL);
    DioMaterialOptions options = dio_material_options();
    options.reach = 60;
    dress(world, square, "void vertex(inout Vertex v) { v.offset = vec3(40.0, 20.0, 30.0); }",
          &options);
    for (int x = -20; x <= 10; x += 30) {
        dio_node_set_position(app, square, (DioVec3){(float)x, 50, 0});
        world_draw(world);
        assert_grey(world->pixels[30][x + 40], 1);
    }
}

WORLD_TEST(options_choose_the_alpha_the_sides_and_the_lighting) {
    static const double wanted[][2] = {{0.5, 0.5}, {0.2, 0.5}, {0.275, 0.425}, {0.325, 0.575}};
    dio_app_set_background(app, dio_color_from_linear((DioLinearColor){0.2f, 0.2f, 0.2f, 1}));
    DioNode square = world_spawn(world, square_file(2, MATTE));
    dio_node_set_scale(app, square, (DioVec3){1, 1, -1});
    DioMaterialOptions options = dio_material_options();
    options.unlit = options.double_sided = true;
    for (int alpha = 0; alpha < 4; alpha++) {
        options.alpha = (DioMaterialAlpha)alpha;
        dress(world, square,
              "void surface(inout Surface s) { s.color = vec3(0.5); s.alpha = s.uv.x < 0.5 ? 0.25 "
              ": 0.75; }",
              &options);
        world_draw(world);
        assert_grey(world_pixel(world, -1, 0), wanted[alpha][0]);
        assert_grey(world_pixel(world, 1, 0), wanted[alpha][1]);
    }
}

WORLD_TEST(a_source_may_use_any_names_and_what_only_one_stage_has) {
    dress(world, world_spawn(world, square_file(2, UNLIT)),
          "\xEF\xBB\xBF// Names that the engine has too. } \xC3\xA9\r\n"
          "#define FOG \\\r\n  0.25\r\n#define TWICE(x) (unit(x) + unit(x))\n"
          "precision highp float;\n"
          "struct Lamp { float color; vec2 frame; };\n"
          "const Lamp frame = Lamp(FOG, vec2(1.0, 2.e-1)), color = frame;\n"
          "const float[2] shade = float[2](0.1, 0.2);\n"
          "float saturate(float x);\n"
          "float unit(float x) { return x; }\n"
          "float edge(vec2 uv) { if (uv.x < 0.5) discard; return fwidth(uv.x) * 0.0; }\n"
          "float index() { return float(gl_VertexID) * 0.0; }\n"
          "void vertex(inout Vertex v) { v.custom.x = saturate(TWICE(0.25)) + index(); }\n"
          "void surface(inout Surface s) { s.color = vec3(color.color, s.custom.x, frame.frame.y + "
          "shade[1] + edge(s.uv)); }\n"
          "float saturate(float x) { return x; }",
          NULL);
    dio_app_set_background(app, (DioColor){1, 0, 0, 1});
    world_draw(world);
    assert_linear(world_pixel(world, 1, 0), 0.25, 0.5, 0.4);
    assert_linear(world_pixel(world, -1, 0), 1, 0, 0);
}

WORLD_TEST(only_the_branches_that_are_taken_count) {
    DioMaterial material =
        dress(world, world_spawn(world, square_file(2, UNLIT)),
              "#define LEVEL 1 + 2\n#define GONE\n#undef GONE\n"
              "#if 0\nvoid main() { it's old\n#if 1\n(\n#endif\n#endif\n"
              "#ifdef GONE\nvoid vertex(inout Vertex v) {}\nuniform float paint;\n"
              "#elif LEVEL * 2 == 5 && !defined(GONE) && defined GL_ES && (1 << 3) - 2 - 1 >= 5\n"
              "uniform vec2 paint;\n#else\nuniform vec4 paint;\n#endif\n"
              "void surface(inout Surface s) {\n"
              "#ifndef LEVEL\nif (false) {\n#else\nif (true) {\n#endif\n"
              "s.color = vec3(paint, 0.0); } }",
              NULL);
    assert_true(dio_material_set_floats(app, material, "paint", (float[]){0.2f, 0.6f}, 2, NULL));
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.2, 0.6, 0);
}

WORLD_TEST(arrays_structs_and_macros_may_be_written_in_the_usual_ways) {
    DioMaterial material = dress(
        world, world_spawn(world, square_file(2, UNLIT)),
        "#define N 2\nconst int M = N - 1;\n"
        "uniform float reds[N], greens[3 * M]; uniform vec2[2] blues; uniform bool on;\n"
        "const highp float[2] halves = float[2](0.5, 0.5);\n"
        "const struct Pair { float on; } pair = Pair(1.0);\n"
        "float width(float x) { return fwidth(x); }\n"
        "float none() { return 0.0; }\n"
        "#define WIDTH(x) width(x)\n#define NOTHING none()\n"
        "void vertex(inout Vertex v) { v.offset.x = NOTHING; }\n"
        "void surface(inout Surface s) {\n"
        "    struct Hit { float reds[M]; } hit; hit.reds[0] = reds[1] + WIDTH(1.0);\n"
        "    if (on) s.color = vec3(hit.reds[0], greens[2], blues[1].y) * halves[1] * pair.on;\n}",
        NULL);
    assert_true(dio_material_set_floats(app, material, "reds", (float[]){0, 0.2f}, 2, NULL));
    assert_true(dio_material_set_floats(app, material, "greens", (float[]){0, 0, 0.6f}, 3, NULL));
    assert_true(dio_material_set_floats(app, material, "blues", (float[]){0, 0, 0, 1}, 4, NULL));
    assert_true(dio_material_set_float(app, material, "on", 1, NULL));
    world_draw(world);
    assert_linear(world_pixel(world, 0, 0), 0.1, 0.3, 0.5);
}

// Half floats end at 65,504.
WORLD_TEST(a_sources_low_precision_does_not_reach_the_engines_code) {
    DioNode square = world_spawn(world, square_file(2, UNLIT));
    dio_node_set_position(app, square, (DioVec3){1e5f, 0, 0});
    dio_node_set_position(app, world->camera, (DioVec3){1e5f, 0, 10});
    dress(world, square,
          "#ifdef GL_ES\nprecision mediump float;\n#endif\n"
          "void surface(inout Surface s) { s.color = vec3(s.position.x - 99999.5625); }",
          NULL);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0.5);
}

WORLD_TEST(an_error_is_the_first_one_alone_however_many_warnings_come_before) {
    char source[2048];
    size_t length = text_format(source, sizeof source, "void surface(inout Surface s) {\n");
    for (int i = 0; i < 40; i++)
        length += text_format(source + length, sizeof source - length,
                              "{ float error; s.alpha += error; }\n");
    text_format(source + length, sizeof source - length, "s.color = first;\ns.color = second;\n}");
    DioError error;
    assert_int_equal(dio_material_create(app, "m", source, NULL, &error).id, 0);
    assert_contains(error.message, "m:42: ");
    assert_contains(error.message, "first");
    assert_null(strstr(error.message, "second"));
    assert_null(strchr(error.message, '?'));
}

WORLD_TEST(a_mistake_is_an_error_with_the_users_file_and_line) {
    static const char *const cases[][2] = {
        {"uniform float a;\r\n/* two\r\nthree */\r\nvoid surface(inout Surface s) {\r\n s.color = "
         "b;\r\n}",
         "wave.glsl:5: "},
        {"void surface(inout Surface s) {}\n\nvoid vertex(inout Vertex v) {\nv.alpha = 1.0; }",
         "wave.glsl:4: "},
        {"#define A \\\n 1\nfloat unused() { return nothing; }\nvoid surface(inout Surface s) {}",
         "wave.glsl:3: "},
        {"\nvoid surface(inout Surface s) {\n if (true) {\n}",
         "wave.glsl:2: {: nothing closes this"},
        {"#version 300 es\n", "wave.glsl:1: version: the engine writes this"},
        {"\n\nuniform mat3 m;", "wave.glsl:3: mat3: a uniform is"},
        {"uniform vec4 many[500];", "at most"},
        {"void main() {}", "wave.glsl:1: main: write void surface"},
        {"", "wave.glsl: it has neither"},
        {"void surface(inout vec3 color) {}", "wave.glsl:1: surface: write void surface(inout"},
        {"\nvoid vertex(Vertex v) {}", "wave.glsl:2: vertex: write void vertex(inout"},
        {"float f(); void surface(inout Surface s) { s.alpha = f(); }",
         "/wave.glsl:"}, // only some drivers give a line for this
        {"#if 0\n#else\n#endif\nvoid surface(inout Surface s) { q; }", "wave.glsl:4: "},
        {"\n#ifdef A\n", "wave.glsl:2: ifdef: no #endif closes"},
        {"\n#else\n", "wave.glsl:2: else: no #if opens"},
        {"#define A A\n#if A\n#endif", "wave.glsl:2: if: write its condition"},
        {"void surface(inout Surface s) {}\nfloat a", "wave.glsl:2: a: the source ends"},
        {"void surface(inout Surface s) {}\n/* a", "wave.glsl:2: /*: nothing closes"},
        {"\nfloat f(float x {\n}\nfloat g() {}", "wave.glsl:2: (: nothing closes"},
        {"\nfloat\xC2\xA0x;", "wave.glsl:2: a character is not ASCII"},
        {"uniform float speed = 2.0;", "wave.glsl:1: speed: a uniform starts as 0"},
        {"uniform float a[N];", "wave.glsl:1: a: an array holds"},
        {"out vec4 color;", "wave.glsl:1: out: a material has only"},
        {"#extension GL_A : enable", "wave.glsl:1: extension: a material is one file"},
    };
    Scratch scratch = {0};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        DioError error;
        const char *path = scratch_write_text(
            &scratch, arena_format(&scratch.arena, "%zu/wave.glsl", i), cases[i][0]);
        assert_int_equal(dio_material_load(app, path, NULL, &error).id, 0);
        assert_contains(error.message, cases[i][1]);
    }
    scratch_remove(&scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_surface_function_starts_from_the_meshs_material_and_is_lit_and_tinted),
        world_test(the_tangent_frame_follows_the_uvs_with_or_without_tangents),
        world_test(each_material_has_its_own_uniforms_of_every_type),
        world_test(textures_are_images_or_what_a_camera_sees),
        world_test(a_vertex_function_runs_before_skinning_and_talks_to_the_surface),
        world_test(reach_keeps_what_is_moved_into_view_from_being_culled),
        world_test(reach_keeps_a_model_in_2d_from_being_cut_off),
        world_test(options_choose_the_alpha_the_sides_and_the_lighting),
        world_test(a_source_may_use_any_names_and_what_only_one_stage_has),
        world_test(only_the_branches_that_are_taken_count),
        world_test(arrays_structs_and_macros_may_be_written_in_the_usual_ways),
        world_test(a_sources_low_precision_does_not_reach_the_engines_code),
        world_test(an_error_is_the_first_one_alone_however_many_warnings_come_before),
        world_test(a_mistake_is_an_error_with_the_users_file_and_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
