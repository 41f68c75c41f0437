// Minecraft block models.
#include "desk.h"

#include "support/world.h"

#include <string.h>

#define BLOCK "'from':[0,0,0],'to':[16,16,16]"
#define SOUTH "'faces':{'south':{'texture':'#a'}}"
#define ELEMENTS "'elements':[{" BLOCK "," SOUTH "}]"
#define RED 0xFF0000FF
#define GREEN 0x00FF00FF
#define BLUE 0x0000FFFF

static const char *write_element(Desk *desk, const char *members) {
    return desk_write(desk, "a.json", "{'textures':{'a':'a'},'elements':[{%s}]}", members);
}

static const Mesh *load_element(Desk *desk, const char *members) {
    desk_image(desk, "a.png", 1, RED);
    return desk_load(desk, write_element(desk, members))->meshes;
}

// In sixteenths.
static void assert_uv_at(const Mesh *mesh, DioVec3 position, float u, float v) {
    size_t corner = 0;
    for (; corner < mesh->index_count; corner++) {
        if (vec3_equal(vec3_scale(corner_position(mesh, corner), 16), position)) break;
    }
    assert_true(corner < mesh->index_count);
    assert_floats(corner_uv(mesh, corner), u / 16, v / 16);
}

DESK_TEST(each_face_looks_outwards_and_shows_its_share_of_an_upright_texture) {
    static const struct {
        const char *name;
        DioVec3 normal, top_left, bottom_right;
        float uv[4];
    } faces[] = {
        {"down", {0, -1, 0}, {1, 2, 12}, {5, 2, 3}, {1, 4, 5, 13}},
        {"up", {0, 1, 0}, {1, 9, 3}, {5, 9, 12}, {1, 3, 5, 12}},
        {"north", {0, 0, -1}, {5, 9, 3}, {1, 2, 3}, {11, 7, 15, 14}},
        {"south", {0, 0, 1}, {1, 9, 12}, {5, 2, 12}, {1, 7, 5, 14}},
        {"west", {-1, 0, 0}, {1, 9, 3}, {1, 2, 12}, {3, 7, 12, 14}},
        {"east", {1, 0, 0}, {5, 9, 12}, {5, 2, 3}, {4, 7, 13, 14}},
    };
    for (size_t i = 0; i < COUNT_OF(faces); i++) {
        char members[128];
        text_format(members, sizeof members,
                    "'from':[1,2,3],'to':[5,9,12],'faces':{'%s':{'texture':'#a'}}", faces[i].name);
        const Mesh *mesh = load_element(desk, members);
        assert_int_equal(mesh->index_count, 6);
        assert_true(vec3_equal(corner_normal(mesh, 0), faces[i].normal));
        assert_true(vec3_dot(triangle_area(mesh, 0), faces[i].normal) > 0);
        assert_true(vec3_dot(triangle_area(mesh, 1), faces[i].normal) > 0);
        assert_uv_at(mesh, faces[i].top_left, faces[i].uv[0], faces[i].uv[1]);
        assert_uv_at(mesh, faces[i].bottom_right, faces[i].uv[2], faces[i].uv[3]);
        assert_no_notes(desk->prefab);
    }
}

DESK_TEST(a_faces_rotation_turns_its_texture_clockwise) {
    const DioVec3 clockwise[] = {{0, 16, 16}, {16, 16, 16}, {16, 0, 16}, {0, 0, 16}};
    for (int turns = 0; turns < 4; turns++) {
        char members[160];
        text_format(members, sizeof members,
                    BLOCK ",'faces':{'south':{'texture':'a','uv':[8,2,4,6],'rotation':%d}}",
                    turns * 90);
        const Mesh *mesh = load_element(desk, members);
        assert_uv_at(mesh, clockwise[turns], 8, 2);
        assert_uv_at(mesh, clockwise[(turns + 1) % 4], 4, 2);
    }
}

DESK_TEST(an_element_turns_about_its_origin_and_may_be_rescaled) {
    const Mesh *mesh =
        load_element(desk, BLOCK ",'rotation':{'origin':[0,0,16],'axis':'x','angle':-22.5}," SOUTH);
    double angle = M_PI / 8;
    assert_vec3_near(corner_position(mesh, 0), 0, cos(angle), 1 - sin(angle), 1e-6);
    assert_vec3_near(corner_normal(mesh, 0), 0, sin(angle), cos(angle), 1e-6);

    // A plant's cross reaches from corner to corner.
    mesh = load_element(desk,
                        "'from':[0,0,8],'to':[16,16,8],'faces':{'south':{'texture':'#a'},"
                        "'up':{'texture':'#a'}},'rotation':{'axis':'y','angle':45,'rescale':true}");
    assert_int_equal(mesh->index_count, 6);
    assert_vec3_near(corner_position(mesh, 0), 0, 1, 1, 1e-6);
    assert_vec3_near(corner_position(mesh, 2), 1, 0, 0, 1e-6);

    // (0, 1, 1) goes to (0, -1, 1) about X, and then to (1, 0, 1) about Z.
    mesh = load_element(desk, BLOCK ",'rotation':{'origin':[0,0,0],'x':90,'z':90}," SOUTH);
    assert_vec3_near(corner_position(mesh, 0), 1, 0, 1, 1e-6);

    mesh = load_element(desk, "'from':[16,0,0],'to':[0,16,16]," SOUTH);
    assert_vec3_near(corner_normal(mesh, 0), 0, 0, -1, 0);
}

DESK_TEST(materials_are_matte_and_sharp_and_follow_their_texels) {
    static const struct {
        const char *members;
        uint32_t texel;
        DioAlphaMode mode;
    } cases[] = {
        {"'textures':{'a':'a'}", RED, DIO_ALPHA_OPAQUE},
        {"'textures':{'a':'a'}", 0, DIO_ALPHA_MASK},
        {"'textures':{'a':'a'}", 0x80, DIO_ALPHA_BLEND},
        {"'textures':{'a':'a'},'render_type':'minecraft:cutout'", 0x80, DIO_ALPHA_MASK},
        {"'textures':{'a':'a'},'render_type':'solid'", 0, DIO_ALPHA_OPAQUE},
        {"'textures':{'a':{'sprite':'a','force_translucent':true}}", 0, DIO_ALPHA_BLEND},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desk_image(desk, "a.png", 2, RED, cases[i].texel);
        const Prefab *prefab =
            desk_load(desk, desk_write(desk, "a.json", "{%s," ELEMENTS "}", cases[i].members));
        assert_int_equal(prefab->materials->alpha_mode, cases[i].mode);
        assert_true(prefab->materials->metallic == 0 && prefab->materials->roughness == 1);
        Sampler sampler = texture_of(prefab, 0, MAP_BASE_COLOR)->sampler;
        assert_true(sampler.magnify_nearest && sampler.minify_nearest &&
                    sampler.wrap_u == WRAP_CLAMP);
        assert_no_notes(prefab);
    }
    load_element(desk, "'from':[0,0,0],'to':[32,16,16]," SOUTH);
    assert_int_equal(texture_of(desk->prefab, 0, MAP_BASE_COLOR)->sampler.wrap_u, WRAP_REPEAT);
}

DESK_TEST(tints_light_and_other_members_reach_the_game_or_a_note) {
    desk_image(desk, "a.png", 1, RED);
    const Prefab *prefab = desk_load(
        desk, desk_write(desk, "a.json",
                         "{'credit':'Ann','loader':'x','display':{'gui':{}},'textures':{'a':'a','b'"
                         ":'a'},'elements':["
                         "{" BLOCK
                         ",'faces':{'up':{'texture':'#a','cullface':'up'},'down':{'texture':'#b'},"
                         "'east':{'texture':'#a','tintindex':0,'forge_data':{}}}},"
                         "{" BLOCK ",'light_emission':3,'shade':false," SOUTH "}]}"));
    assert_int_equal(prefab->part_count, 3);
    assert_int_equal(prefab->meshes[0].index_count, 12);
    assert_string_equal(prefab->materials[1].extras->json, "{\"tintindex\":0}");
    assert_floats(&prefab->materials[2].emissive, 0.2f, 0.2f, 0.2f);
    assert_int_equal(texel_of(image_of(prefab, 2, MAP_EMISSIVE), 0), RED);
    assert_vec3_near(corner_normal(&prefab->meshes[2], 0), 0, 1, 0, 0);
    assert_string_equal(prefab->extras->json, "{\"credit\":\"Ann\",\"display\":{\"gui\":{}}}");
    assert_string_equal(extras_find(prefab->extras, "credit")->string, "Ann");
    assert_note(prefab, "tint-unset", "tintindex 0");
    assert_note(prefab, "member-ignored", "loader: ");
    assert_note(prefab, "member-ignored", "elements[0].faces.east.forge_data: ");
    assert_int_equal(prefab->note_count, 3);
}

DESK_TEST(f1_a_child_fills_in_its_parents_variables_across_a_pack) {
    desk_image(desk, "assets/minecraft/textures/block/stone.png", 1, RED);
    desk_image(desk, "assets/mod/textures/block/stone.png", 1, GREEN);
    desk_image(desk, "assets/other/textures/deep/er/ice.png", 1, BLUE);
    desk_write(
        desk, "assets/minecraft/models/block/cube.json",
        "{'parent':'block/block','textures':{'top':'block/gone'},'elements':[{" BLOCK
        ",'faces':{'down':{'texture':'#low'},'up':{'texture':'#top'},'north':{'texture':'#n'}}}]}");
    desk_write(desk, "assets/mod/models/block/cube.json",
               "{'parent':'block/cube','textures':{'top':'#all','low':'block/stone'}}");
    const Prefab *prefab =
        desk_load(desk, desk_write(desk, "assets/mod/models/item/x/a.json",
                                   "{'parent':'mod:block/cube','textures':{'all':'mod:block/"
                                   "stone','n':'other:deep/er/ice'}}"));
    const uint32_t texels[] = {RED, GREEN, BLUE};
    for (uint32_t i = 0; i < 3; i++) {
        assert_int_equal(texel_of(image_of(prefab, i, MAP_BASE_COLOR), 0), texels[i]);
    }
    assert_no_notes(prefab);

    prefab = desk_load(
        desk, desk_write(desk, "assets/mod/models/b.json",
                         "{'parent':'mod:block/cube','textures':{'a':'#low'}," ELEMENTS "}"));
    assert_true(prefab->part_count == 1 && prefab->meshes->index_count == 6);
    assert_int_equal(texel_of(image_of(prefab, 0, MAP_BASE_COLOR), 0), RED);
}

DESK_TEST(f2_f3_a_texture_is_found_elsewhere_or_gets_a_checker) {
    desk_image(desk, "ice.png", 1, BLUE);
    const char *const cases[][4] = {
        {"'a':'ICE'", "path-case", "\"ICE.png\" was found as", "ice.png"},
        {"'a':'mod:block/ice'", "path-guessed", "assets/mod/textures/block/ice.png", "ice.png"},
        {"'a':'C:/art/ice.png'", "path-absolute", "C:/art/ice.png", "ice.png"},
        {"'a':'block/gone'", "image-missing", "assets/minecraft/textures/block/gone.png",
         "placeholder"},
        {"'a':'#b'", "texture-unbound", "faces.south.texture: the variable \"b\" has no value",
         "placeholder"},
        {"'a':'#b','b':'#a'", "texture-unbound", "cycle", "placeholder"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Prefab *prefab = desk_load(
            desk, desk_write(desk, "a.json", "{'textures':{%s}," ELEMENTS "}", cases[i][0]));
        assert_note(prefab, cases[i][1], cases[i][2]);
        assert_string_equal(image_of(prefab, 0, MAP_BASE_COLOR)->name, cases[i][3]);
    }
    desk->request.texture = "ice.png";
    assert_no_notes(desk_load(desk, desk->request.path));
    assert_int_equal(texel_of(image_of(desk->prefab, 0, MAP_BASE_COLOR), 0), BLUE);
}

DESK_TEST(f3_a_missing_parent_is_an_error_only_if_it_has_the_shape) {
    const Prefab *prefab =
        desk_load(desk, desk_write(desk, "a.json", "{'parent':'mod:block/a'," ELEMENTS "}"));
    assert_note(prefab, "parent-missing", "assets/mod/models/block/a.json");
    desk_refuses(desk, desk_write(desk, "a.json", "{'parent':'block/cube_all'}"),
                 DIO_ERROR_NOT_FOUND,
                 "a.json: parent: the model has no elements of its own, and \"block/cube_all\" was "
                 "not found");
    desk_refuses(desk, desk_write(desk, "a.json", "{'parent':'minecraft:item/generated'}"),
                 DIO_ERROR_UNSUPPORTED, "load the texture as a sprite");
}

DESK_TEST(a_cycle_or_a_fault_in_a_parent_names_it) {
    const char *path = desk_write(desk, "m/models/block/a.json", "{'parent':'m:block/b'}");
    desk_write(desk, "m/models/block/b.json", "{'parent':'m:block/c'}");
    desk_write(desk, "m/models/block/c.json", "{'parent':'m:block/b'}");
    desk_refuses(desk, path, DIO_ERROR_INVALID,
                 "c.json: parent: the parents go round in a cycle (b.json, c.json)");
    desk_write(desk, "m/models/block/c.json", "{\n'elements':[}");
    desk_refuses(desk, path, DIO_ERROR_INVALID, "c.json: line 2");
    desk_write(desk, "m/models/block/c.json", "{'elements':[{'to':[1,1,1]}]}");
    desk_refuses(desk, path, DIO_ERROR_INVALID, "c.json: elements[0]: \"from\" is missing");
    for (int i = 0; i < 40; i++) {
        const char *name = arena_format(&desk->scratch.arena, "%d.json", 39 - i);
        path = desk_write(desk, name, "{'parent':'%d','textures':{}}", 40 - i);
    }
    desk_refuses(desk, path, DIO_ERROR_LIMIT, "more than 31 parents");
}

DESK_TEST(an_animated_strip_shows_its_first_frame) {
    desk_image(desk, "a.png", 1, RED, GREEN, BLUE);
    const char *path = write_element(desk, BLOCK "," SOUTH);
    assert_int_equal(image_of(desk_load(desk, path), 0, MAP_BASE_COLOR)->height, 3);
    assert_note(desk->prefab, "texture-animated", "is used whole");
    static const struct {
        const char *animation;
        uint32_t texel;
    } cases[] = {
        {"", RED}, {"'frames':[2,0]", BLUE}, {"'height':1,'frames':[{'index':1,'time':2}]", GREEN}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desk_write(desk, "a.png.mcmeta", "{'animation':{%s}}", cases[i].animation);
        const Image *image = image_of(desk_load(desk, path), 0, MAP_BASE_COLOR);
        assert_int_equal(image->height, 1);
        assert_int_equal(texel_of(image, 0), cases[i].texel);
        assert_note(desk->prefab, "texture-animated", "a.png has 3 frames");
    }
    desk_write(desk, "a.png.mcmeta", "{'animation':{'frames':[3]}}");
    assert_int_equal(image_of(desk_load(desk, path), 0, MAP_BASE_COLOR)->height, 3);
    assert_note(desk->prefab, "mcmeta-unreadable", "a.png.mcmeta: animation.frames[0]");
}

DESK_TEST(f4_bad_models_and_their_look_alikes_are_explained) {
    const char *const cases[][2] = {
        {"'from':[0,0],'to':[1,1,1]," SOUTH, "elements[0].from: it must have 3 numbers"},
        {"'from':[0,0,1e30],'to':[1,1,1]," SOUTH, "elements[0].from: 1e+30 is too far out"},
        {BLOCK ",'faces':{'top':{}}", "elements[0].faces.top: a face is down, up"},
        {BLOCK ",'faces':{'up':{}}", "elements[0].faces.up: \"texture\" is missing"},
        {BLOCK ",'faces':{'up':{'texture':'#a','rotation':45}}", "rotation: it must be 0, 90"},
        {BLOCK ",'rotation':{'axis':'w','angle':1}," SOUTH, "elements[0].rotation.axis"},
        {BLOCK ",\n\n" SOUTH ",", "line 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desk_refuses(desk, write_element(desk, cases[i][0]), DIO_ERROR_INVALID, cases[i][1]);
    }
    const char *const others[][2] = {
        {"{'meta':{'model_format':'java_block'}," ELEMENTS "}", "a Blockbench project"},
        {"{'format_version':'1.12.0','minecraft:geometry':[]}", "Bedrock geometry"},
        {"{'variants':{'':{'model':'block/a'}}}", "a list of block states"},
    };
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        desk_refuses(desk, desk_write(desk, "a.json", "%s", others[i][0]), DIO_ERROR_UNSUPPORTED,
                     others[i][1]);
    }
    assert_null(desk_try(desk, desk_write_utf16(desk, "a.json", "{\"parent\":\"block/a\"}")));
    assert_contains(desk->error.message, "UTF-16");
    assert_int_equal(
        desk_load(desk, desk_write(desk, "A.JSON", "\xEF\xBB\xBF{\r\n" ELEMENTS "\r}"))->part_count,
        1);
}

DESK_TEST(json_is_told_apart_by_its_content) {
    desk_image(desk, "a.png", 1, RED);
    static const struct {
        const char *text;
        DioAssetType type;
    } cases[] = {
        {"{'textures':{'a':'a'}," ELEMENTS "}", DIO_ASSET_MODEL},
        {"{'parent':'0','textures':{}}", DIO_ASSET_MODEL},
        {"{'textures':[{'image':'a.png','frames':[{'filename':'a','frame':{'x':0,'y':0,'w':1,'h':1}"
         "}]}],"
         "'meta':{}}",
         DIO_ASSET_ATLAS},
        {"{'layers':[],'tilesets':[],'orientation':'orthogonal','tilewidth':1,'tileheight':1,"
         "'width':1,'height':1}",
         DIO_ASSET_MAP},
        {"{'elements':[{'from':'fire','to':'water'}],'parent':'magic'}", DIO_ASSET_DATA},
        {"{'note':'parent','quest':{'parent':'block/a','textures':{}}}", DIO_ASSET_DATA},
    };
    DioAssets *assets = dio_assets_create(NULL, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *name = arena_format(&desk->scratch.arena, "%zu.json", i);
        const char *path = desk_write(desk, name, "%s", cases[i].text);
        assert_int_equal(dio_asset_type(assets, dio_asset_load(assets, path, NULL, NULL)),
                         cases[i].type);
        Bytes text;
        assert_true(file_read(path, &desk->scratch.arena, &text, &desk->error));
        DioAsset copy = dio_asset_load_memory(assets, path, text.data, text.size, NULL, NULL);
        assert_int_equal(dio_asset_type(assets, copy), cases[i].type);
    }
    dio_assets_destroy(assets);
}

// Both show a square metre with red at its top left, and a hole at its bottom right.
WORLD_TEST(both_formats_are_drawn_upright_as_a_model_a_level_and_from_a_manifest) {
    Desk desk = {0};
    uint32_t texels[16 * 16];
    for (size_t i = 0; i < COUNT_OF(texels); i++) {
        texels[i] = (const uint32_t[]){RED, GREEN, BLUE, 0xFFFFFF00}[i / 128 * 2 + i % 16 / 8];
    }
    desk_write_image(&desk, "a.png", 16, texels, COUNT_OF(texels));
    desk_write(&desk, "a.mtl", "newmtl m\nmap_Kd a.png\nmap_d a.png");
    const char *const paths[] = {
        write_element(&desk, BLOCK "," SOUTH),
        desk_write(&desk, "a.obj",
                   "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                   "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4")};
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, (DioVec3){0, 0, 5});
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    for (int run = 0; run < 6; run++) {
        const char *name = paths[run % 2];
        if (run >= 4) {
            DioManifestEntry entry = {"thing", DIO_ASSET_AUTO, name};
            assert_true(dio_preload(app, &entry, 1, DIO_STAGE_NONE, &options, NULL));
            name = entry.name;
        }
        DioNode node = run / 2 == 1 ? dio_level_load(app, name, NULL, NULL)
                                    : dio_model_load(app, name, NULL, NULL);
        world_draw(world);
        const uint8_t *red = world_pixel(world, 0.125, 0.75),
                      *green = world_pixel(world, 0.75, 0.75);
        const uint8_t *blue = world_pixel(world, 0.125, 0.125);
        assert_true(red[0] > 200 && red[1] < 60 && green[1] > 200 && green[0] < 60);
        assert_true(blue[2] > 200 && blue[0] < 60);
        assert_grey(world_pixel(world, 0.75, 0.125), 0);
        dio_node_destroy(app, node);
    }
    assert_string_equal(world->log, "");
    scratch_remove(&desk.scratch);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(each_face_looks_outwards_and_shows_its_share_of_an_upright_texture),
        desk_test(a_faces_rotation_turns_its_texture_clockwise),
        desk_test(an_element_turns_about_its_origin_and_may_be_rescaled),
        desk_test(materials_are_matte_and_sharp_and_follow_their_texels),
        desk_test(tints_light_and_other_members_reach_the_game_or_a_note),
        desk_test(f1_a_child_fills_in_its_parents_variables_across_a_pack),
        desk_test(f2_f3_a_texture_is_found_elsewhere_or_gets_a_checker),
        desk_test(f3_a_missing_parent_is_an_error_only_if_it_has_the_shape),
        desk_test(a_cycle_or_a_fault_in_a_parent_names_it),
        desk_test(an_animated_strip_shows_its_first_frame),
        desk_test(f4_bad_models_and_their_look_alikes_are_explained),
        desk_test(json_is_told_apart_by_its_content),
        world_test(both_formats_are_drawn_upright_as_a_model_a_level_and_from_a_manifest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
