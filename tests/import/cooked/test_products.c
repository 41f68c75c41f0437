// What cooking writes, and that it loads as its source did.
#include "kitchen.h"

#include "import/cooked/cooked.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FROZEN SOURCE_DIR "/tests/frozen/"

static const char *cook_file(Desk *desk, const char *name, GltfFile file, const char **listing) {
    const char *source = write_source(&desk->scratch, name, file);
    const char *prefab = cook(&desk->scratch, source, listing);
    assert_int_equal(unlink(source), 0);
    return prefab;
}

static Bytes bytes_of(Desk *desk, const char *name) {
    return read_bytes(&desk->scratch, scratch_path(&desk->scratch, name));
}

static void assert_same_files(Desk *desk, const char *one, const char *other) {
    Bytes a = bytes_of(desk, one), b = bytes_of(desk, other);
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.data, b.data, a.size);
}

DESK_TEST(everything_survives_without_the_source) {
    const char *listing = NULL;
    const Prefab *prefab = desk_load(desk, cook_file(desk, "a.glb", sample_file(), &listing));
    assert_string_equal(listing, "a_Body_0.diomesh a_1_0.diomesh a_0.png a_m0.diomat "
                                 "a_Step.dioclip a.dioprefab");
    assert_is_the_sample(prefab);
    assert_int_equal(prefab->note_count, 3);
    assert_int_equal(cooked_id(bytes_of(desk, "a_1_0.diomesh")).bytes[1], 1);
    assert_int_equal(cooked_id(bytes_of(desk, "a_m0.diomat")).bytes[0], COOK_MATERIAL);
}

DESK_TEST(the_frozen_products_of_version_1_open) {
    assert_is_the_sample(desk_load(desk, FROZEN "sample.dioprefab"));
    assert_int_equal(desk->prefab->note_count, 3);
    const Prefab *alone = desk_load(desk, FROZEN "sample_Body_0.diomesh");
    assert_true(alone->node_count == 1 && alone->shapes[0].target_count == 1);
    assert_floats(alone->meshes[0].uvs[1], 2, 2, 3, 2, 2, 3);
    alone = desk_load(desk, FROZEN "sample_Step.dioclip");
    assert_string_equal(alone->nodes[alone->clips[0].channels[0].node].name, "Leg_2");
    assert_string_equal(alone->nodes[alone->clips[0].channels[1].node].name, "#1");
    alone = desk_load(desk, FROZEN "sample_m0.diomat");
    assert_true(alone->material_count == 1 && alone->materials[0].metallic == 0.4f);
    assert_int_equal(texel_of(image_of(alone, 0, MAP_NORMAL), 0), 0xFF0000FF);
}

DESK_TEST(the_bytes_do_not_depend_on_the_folder) {
    const char *listing = NULL;
    for (int i = 0; i < 2; i++) {
        const char *folder = i ? "other/deeper" : "one";
        Arena *arena = &desk->scratch.arena;
        cook_file(desk, arena_format(arena, "%s/a.glb", folder), sample_file(), &listing);
        desk_write(desk, arena_format(arena, "%s/b.png", folder), "damaged");
        desk_write(desk, arena_format(arena, "%s/b.mtl", folder), "newmtl m\nmap_Kd b.png");
        cook(&desk->scratch,
             desk_write(desk, arena_format(arena, "%s/b.obj", folder),
                        "mtllib b.mtl\n" TRIANGLE "vt 0 0\nusemtl m\nf 1/1 2/1 3/1"),
             NULL);
    }
    char names[256], *rest = NULL;
    text_format(names, sizeof names, "%s b.dioprefab b_0.png", listing);
    for (char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest)) {
        assert_same_files(desk, arena_format(&desk->scratch.arena, "one/%s", name),
                          arena_format(&desk->scratch.arena, "other/deeper/%s", name));
    }
    const Prefab *prefab = desk_load(desk, scratch_path(&desk->scratch, "one/b.dioprefab"));
    assert_note(prefab, "image-unreadable", "b.png: it is not a PNG");
    assert_int_equal(texel_of(image_of(prefab, 0, MAP_BASE_COLOR), 0), 0xFF00FFFF);
}

static GltfFile triangle_with(const char *material, const char *images) {
    GltfBuilder builder = {0};
    add_triangle(&builder);
    GLTF_FLOATS(&builder, "VEC2", 0, 0, 1, 0, 0, 1);
    return gltf_finish(
        &builder,
        SHOWING(
            "'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0") ",'materials':[{%s}],'"
                                                                       "textures':[{'source':0}],'"
                                                                       "images':[{'uri':'%s'}]",
        material, images);
}

#define PBR(members) "'pbrMetallicRoughness':{'metallicFactor':0" members "}"
#define TEXTURED PBR(",'baseColorTexture':{'index':0}")

DESK_TEST(an_image_on_disk_is_referred_to_and_an_inline_one_keeps_its_format) {
    const char *listing = NULL;
    desk_image(desk, "skin.png", 1, 0x102030FF);
    const char *prefab = cook_file(desk, "a.glb", triangle_with(TEXTURED, "skin.png"), &listing);
    assert_string_equal(listing, "a.diomesh a.dioprefab");
    desk_image(desk, "skin.png", 1, 0x405060FF);
    assert_int_equal(texel_of(image_of(desk_load(desk, prefab), 0, MAP_BASE_COLOR), 0), 0x405060FF);

    assert_int_equal(unlink(scratch_path(&desk->scratch, "skin.png")), 0);
    assert_note(desk_load(desk, prefab), "image-missing", "skin.png");
    assert_int_equal(texel_of(image_of(desk->prefab, 0, MAP_BASE_COLOR), 0), 0xFF00FFFF);

    const char *webp = "data:image/webp;base64,UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==";
    prefab = cook_file(desk, "b.glb", triangle_with(TEXTURED, webp), &listing);
    assert_string_equal(listing, "b.diomesh b_0.webp b.dioprefab");
    assert_int_equal(bytes_of(desk, "b_0.webp").size, 34);
    assert_int_equal(image_of(desk_load(desk, prefab), 0, MAP_BASE_COLOR)->width, 1);
}

DESK_TEST(a_material_has_a_file_only_if_it_says_more_than_the_prefab_can) {
    static const struct {
        const char *material;
        bool has_file;
    } cases[] = {
        {TEXTURED ",'doubleSided':true", false},
        {PBR(",'baseColorFactor':[1,0,0,0.5]") ",'alphaMode':'BLEND'", false},
        {"'extensions':{'KHR_materials_unlit':{}}", false},
        {"", true},
        {PBR(",'roughnessFactor':0.5"), true},
        {PBR(",'baseColorFactor':[1,0,0,0.5]"), true},
        {TEXTURED ",'alphaMode':'BLEND'", true},
        {TEXTURED ",'alphaMode':'MASK'", true},
        {PBR(",'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'rotation':1}}"
             "}"),
         true},
        {PBR("") ",'emissiveFactor':[0,0,1]", true},
        {PBR("") ",'occlusionTexture':{'index':0}", true},
    };
    desk_image(desk, "skin.png", 1, 0x102030FF);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *source =
            write_source(&desk->scratch, "a.glb", triangle_with(cases[i].material, "skin.png"));
        const char *listing = NULL;
        Material want = desk_load(desk, source)->materials[0];
        const Material *got = desk_load(desk, cook(&desk->scratch, source, &listing))->materials;
        assert_int_equal(strstr(listing, "a_m0.diomat") != NULL, cases[i].has_file);
        assert_true(got->alpha_mode == want.alpha_mode && got->unlit == want.unlit);
        assert_true(got->double_sided == want.double_sided);
        assert_true(want.unlit ||
                    (got->metallic == want.metallic && got->roughness == want.roughness));
        assert_memory_equal(&got->base_color, &want.base_color, sizeof want.base_color);
        check_floats_near(got->maps[0].transform, want.maps[0].transform[0], 3, __FILE__, __LINE__);
    }
    const char *text = (const char *)bytes_of(desk, "a_m0.diomat").data;
    assert_contains(
        text, "\"cull\": \"back\",\n  \"lit\": true,\n  \"metallic\": 0,\n  \"roughness\": 1,");
    assert_contains(text, "\"blend\": \"opaque\"");
    assert_contains(text, "\"depth_test\": true,\n  \"depth_write\": true");
}

// Every corner is a vertex of its own, the triangles are shuffled, and `flat` more, which have no
// area, all lie at the origin.
static GltfFile shuffled_grid(uint32_t side, size_t flat, const char *material) {
    static const uint32_t steps[6][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}};
    size_t count = (size_t)side * side * 2;
    float(*corners)[3] = calloc((count + flat) * 3, sizeof *corners);
    assert_non_null(corners);
    for (size_t i = 0; i < count * 3; i++) {
        size_t triangle = i / 3 * 7919 % count, cell = triangle / 2, row = cell / side;
        const uint32_t *step = steps[triangle % 2 * 3 + i % 3];
        corners[i][0] = (float)(cell % side + step[0]);
        corners[i][1] = (float)(row + step[1]);
    }
    GltfBuilder builder = {0};
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, corners, (count + flat) * 3 * sizeof *corners);
    free(corners);
    return gltf_finish(&builder,
                       SHOWING("'attributes':{'POSITION':0},'material':0") ",'materials':[{%s}]",
                       material);
}

static uint64_t code_of_triangle(const Mesh *mesh, size_t triangle) {
    uint64_t code = 0;
    for (size_t i = 0; i < 3; i++) {
        DioVec3 corner = corner_position(mesh, triangle * 3 + i);
        code = code << 16 | (uint64_t)corner.x << 8 | (uint64_t)corner.y;
    }
    return code;
}

static int compare_codes(const void *a, const void *b) { return memcmp(a, b, sizeof(uint64_t)); }

// In a first-in, first-out cache of 16.
static uint32_t cache_misses(const Mesh *mesh) {
    uint32_t entered[512] = {0}, misses = 0;
    for (uint32_t i = 0; i < mesh->index_count; i++) {
        uint32_t *at = &entered[mesh_index(mesh, i)];
        if (*at == 0 || misses - *at >= 16) *at = ++misses;
    }
    return misses;
}

// Cooking keeps each triangle. Gives the vertices then shaded for each triangle of the grid.
static double cook_shuffled_grid(Desk *desk, size_t flat, bool blends) {
    enum { SIDE = 20, IN_GRID = SIDE * SIDE * 2 };
    size_t count = IN_GRID + flat;
    GltfFile file = shuffled_grid(SIDE, flat, blends ? "'alphaMode':'BLEND'" : "");
    const char *source = write_source(&desk->scratch, "a.glb", file);
    uint64_t *before = arena_alloc(&desk->scratch.arena, count, sizeof *before);
    uint64_t *after = arena_alloc(&desk->scratch.arena, count, sizeof *after);
    const Mesh *mesh = desk_load(desk, source)->meshes;
    assert_int_equal(mesh->index_count, count * 3);
    for (size_t i = 0; i < count; i++) before[i] = code_of_triangle(mesh, i);
    mesh = desk_load(desk, cook(&desk->scratch, source, NULL))->meshes;
    assert_int_equal(mesh->index_count, count * 3);
    assert_int_equal(mesh->vertex_count, (SIDE + 1) * (SIDE + 1));
    for (size_t i = 0; i < count; i++) after[i] = code_of_triangle(mesh, i);
    if (!blends) {
        qsort(before, count, sizeof *before, compare_codes);
        qsort(after, count, sizeof *after, compare_codes);
    }
    assert_memory_equal(before, after, count * sizeof *before);
    return (double)cache_misses(mesh) / IN_GRID;
}

DESK_TEST(meshes_are_welded_and_ordered_and_blended_ones_keep_their_order) {
    assert_true(cook_shuffled_grid(desk, 1, false) < 0.8);
    assert_true(cook_shuffled_grid(desk, 1, true) > 2);
}

DESK_TEST(a_mesh_with_thousands_of_triangles_at_one_vertex_is_ordered_too) {
    assert_true(cook_shuffled_grid(desk, 5000, false) < 0.8);
}

// More arrays than meshoptimizer compares at once: vertex 3 differs from 0 only in the last target,
// vertex 4 from 1 only in the first, and vertex 5 from 2 in nothing.
DESK_TEST(vertices_that_differ_in_any_of_many_morph_targets_stay_apart) {
    GltfBuilder builder = {0};
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, (const float[18]){[12] = 1}, sizeof(float[18]));
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, (const float[18]){0}, sizeof(float[18]));
    gltf_add_accessor(&builder, "VEC3", GLTF_F32, (const float[18]){[9] = 2}, sizeof(float[18]));
    GLTF_ARRAY(&builder, "SCALAR", GLTF_U8, uint8_t, 0, 1, 2, 3, 4, 5);
    const char *targets = "{'POSITION':1}";
    for (int i = 1; i < 40; i++) {
        targets = arena_format(&desk->scratch.arena, "%s,{'POSITION':%d}", targets, i < 39 ? 2 : 3);
    }
    GltfFile file = gltf_finish(
        &builder, SHOWING("'attributes':{'POSITION':0},'indices':4,'targets':[%s]"), targets);
    const Mesh *mesh = desk_load(desk, cook_file(desk, "a.glb", file, NULL))->meshes;
    assert_corners(mesh, 0, 1, 2, 3, 4, 2);
    assert_floats(mesh->targets[39].positions + 9, 2, 0, 0);
}

DESK_TEST(the_scale_is_in_the_prefab_and_not_in_the_geometry) {
    desk_write(desk, "a.glb.meta", "{\"version\": 1, \"settings\": {\"scale\": 0.01}}");
    const Prefab *prefab = desk_load(desk, cook_file(desk, "a.glb", triangle_with("", ""), NULL));
    assert_contains((const char *)bytes_of(desk, "a.dioprefab").data, "\"scale\": 0.01,");
    assert_vec3_near(prefab->nodes[0].rest.scale, 0.01f, 0.01f, 0.01f, 0);
    assert_floats(prefab->meshes[0].positions, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

DESK_TEST(a_numbered_sibling_takes_no_authored_name) {
    GltfFile file = text_file("{'asset':{'version':'2.0'},'nodes':[{'name':'A'},{'name':'A'},"
                              "{'name':'A_2'},{'name':'A','children':[4]},{'name':'A'}]}");
    const Prefab *prefab = desk_load(desk, cook_file(desk, "a.gltf", file, NULL));
    static const char *const names[] = {"A", "A_3", "A_2", "A_4", "A"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(prefab->nodes[i].name, names[i]);
}

DESK_TEST(a_chain_of_nodes_needs_no_deep_stack) {
    enum { COUNT = 50000 };
    char *nodes = arena_alloc(&desk->scratch.arena, COUNT, 32), *end = nodes;
    for (int i = 1; i < COUNT; i++) end += text_format(end, 32, "{'children':[%d]},", i);
    GltfBuilder builder = {0};
    GLTF_FLOATS(&builder, "SCALAR", 0);
    GLTF_FLOATS(&builder, "VEC3", 1, 2, 3);
    GltfFile file = gltf_finish(&builder,
                                "'nodes':[%s{}],'animations':[{'samplers':[{'input':0,'output':1}],"
                                "'channels':[{'sampler':0,'target':{'node':%d,'path':'scale'}}]}]",
                                nodes, COUNT - 1);
    const Prefab *prefab = desk_load(desk, cook_file(desk, "a.glb", file, NULL));
    assert_int_equal(prefab->clips[0].channels[0].node, COUNT - 1);
}

DESK_TEST(a_copy_over_a_loaded_mesh_does_no_harm_even_if_that_was_read_only) {
    const char *prefab =
        cook_file(desk, "big.glb", shuffled_grid(220, 1, "'alphaMode':'BLEND'"), NULL);
    const char *path = scratch_path(&desk->scratch, "big.diomesh");
    uint64_t code = code_of_triangle(desk_load(desk, prefab)->meshes, 90000);
    assert_int_equal(chmod(path, 0444), 0);
    const Mesh *mesh = desk_load(desk, prefab)->meshes;
    assert_int_equal(chmod(path, 0644), 0);
    assert_int_equal(truncate(path, 0), 0);
    assert_int_equal(code_of_triangle(mesh, 90000), code);
}

typedef struct Edit {
    const char *from, *to, *message;
} Edit;

static void assert_edits_refused(Desk *desk, const char *name, const Edit *edits, size_t count) {
    const char *prefab = cook_file(desk, "a.glb", sample_file(), NULL);
    Bytes sound = bytes_of(desk, name);
    for (const Edit *at = edits; at < edits + count; at++) {
        edit(&desk->scratch, name, at->from, at->to);
        assert_null(desk_try(desk, prefab));
        assert_contains(desk->error.message, at->message);
        assert_int_equal(cooked_is_newer(bytes_of(desk, name)),
                         desk->error.code == DIO_ERROR_UNSUPPORTED);
        scratch_write(&desk->scratch, name, sound.data, sound.size);
    }
}

DESK_TEST(a_mistake_in_a_prefab_gets_its_line_and_key) {
    static const Edit edits[] = {
        {"\"scale\": 1,", "\"scale\": 0,", "a.dioprefab: line 5: scale: it must be from 1e-06"},
        {"\"scale\": 1,", "\"scale\": 1", "line 6"},
        {"\"version\": 1", "\"version\": 2", "line 3: version: 2 is from a newer Diorama"},
        {"\"parent\": 0", "\"parent\": 1", "nodes[1].parent: nodes go depth first"},
        {"\"shape\": 1", "\"shape\": 2", "nodes[4].shape: there is no shapes[2]"},
        {"\"shape\": 1", "\"shape\": 1, \"skin\": 0", "nodes[4].skin: a node with a skin needs"},
        {"[0, 0.6, 0, 0.8]", "[0, 0, 0, 0]", "nodes[0].rotation: it is all 0"},
        {"[0.25]", "[0.25, 1]", "nodes[3].weights: it must have 1 numbers"},
        {"\"morph_targets\": 1", "\"morph_targets\": 2",
         "shapes[0].parts[0]: the mesh has 1 morph"},
        {"\"material\": 1}]", "\"material\": 1}], \"morph_targets\": 4000000000",
         "nodes[4]: it asks for far more"},
        {"[1, 2],", "[1],", "skins[0].inverse_binds: there are 2 matrices for 1 joints"},
        {"[1, 2],", "[1, null],", "skins[0].joints[1]: it must be an index"},
        {"\"inner_angle\": 0.2", "\"inner_angle\": 0.5",
         "lights[0].inner_angle: it must be from 0 to 0.4"},
        {"\"near_plane\": 0.1", "\"near_plane\": 0.1, \"far_plane\": 0.1",
         "cameras[0].far_plane: it must be more than"},
        {"\"clip\": \"Step\"", "\"clip\": \"Run\"",
         "player.clip: none of its clips is called \"Run\""},
        {"\"clips\": [", "\"clips\": [\"./a_Step.dioclip\",",
         "clips[1]: clips[0] is the same file"},
        {"\"clips\": [", "\"clips\": [\"" FROZEN "sample_Step.dioclip\",",
         "clips[1]: clips[0] is called \"Step\" too"},
        {"\"meshes\": [", "\"meshes\": [\"a_1_0.diomesh\",",
         "meshes[2]: meshes[0] is the same file"},
        {"\"meshes\": [", "\"meshes\": [\"lfs.diomesh\",", "run `git lfs pull`"},
        {"\"meshes\": [", "\"meshes\": [\"a_Step.dioclip\",", "a_Step.dioclip is not a .diomesh"},
    };
    desk_write(desk, "lfs.diomesh", "version https://git-lfs.github.com/spec/v1");
    assert_edits_refused(desk, "a.dioprefab", edits, COUNT_OF(edits));
}

DESK_TEST(a_mistake_in_a_material_gets_its_file_line_and_key) {
    static const Edit edits[] = {
        {"0.6", "60", "a_m0.diomat: line 11: roughness: it must be from 0 to 1, not 60"},
        {"\"mask\"", "\"cutout\"", "line 15: blend: \"cutout\" is not one of opaque, mask, alpha"},
        {"\"uv_set\": 1", "\"uv_set\": 2", "maps.normal.uv_set"},
        {"\"version\": 1", "\"version\": 7", "from a newer Diorama"},
    };
    assert_edits_refused(desk, "a_m0.diomat", edits, COUNT_OF(edits));
}

DESK_TEST(r7_a_prefab_where_a_product_belongs_is_refused) {
    desk_write(desk, "b.dioprefab", "{\"version\": 1, \"clips\": [\"a.dioprefab\"]}");
    desk_write(desk, "c.diomat", "{\"format\": \"dioprefab\", \"version\": 1}");
    static const Edit edits[] = {
        {"\"meshes\": [", "\"meshes\": [\"a.dioprefab\",",
         "meshes[0]: a.dioprefab -> a.dioprefab: that is a prefab"},
        {"\"clips\": [", "\"clips\": [\"b.dioprefab\",",
         "a.dioprefab -> b.dioprefab: that is a prefab"},
        {"\"textures\": [", "\"textures\": [{\"image\": \"a.dioprefab\"},",
         "where an image belongs"},
        {"\"materials\": [", "\"materials\": [{\"file\": \"c.diomat\"},",
         "where a .diomat belongs"},
    };
    assert_edits_refused(desk, "a.dioprefab", edits, COUNT_OF(edits));
}

DESK_TEST(edits_that_can_be_followed_are_with_a_note_for_what_is_lost) {
    Scratch *scratch = &desk->scratch;
    const char *path = cook_file(desk, "a.glb", sample_file(), NULL);
    edit(scratch, "a.dioprefab", "{\n  \"format\": \"dioprefab\",", "\xEF\xBB\xBF{\r\n");
    edit(scratch, "a.dioprefab", "\"name\": \"Leg_2\"", "\"name\": \"Arm\"");
    edit(scratch, "a.dioprefab", "[0, 0.6, 0, 0.8]", "[0, 3, 0, 4e0]");
    edit(scratch, "a.dioprefab", "\"material\": 1", "\"material\": 0");
    edit(scratch, "a_m0.diomat", "\"roughness\"", "\"roughnes\"");
    edit(scratch, "a.dioprefab", "\"texture\": 0}", "\"texture\": 0}, {\"file\": \"a_m0.diomat\"}");
    const Prefab *prefab = desk_load(desk, path);
    assert_string_equal(prefab->materials[2].name, "Hide");
    assert_floats(&prefab->nodes[0].rest.rotation, 0, 0.6f, 0, 0.8f);
    assert_non_null(prefab->meshes[1].tangents);
    assert_note(prefab, "channels-unmatched", "1 of the 2 tracks of \"Step\"");
    assert_note(prefab, "unknown-key", "a_m0.diomat: line 11: roughnes");
    assert_note(prefab, "unknown-key", "the nearest is \"roughness\"");

    desk->request.scene = "Main";
    desk_load(desk, path);
    desk->request.scene = "Spare";
    desk_refuses(desk, path, DIO_ERROR_NOT_FOUND, "only the default scene");
}

DESK_TEST(a_binary_product_that_is_newer_or_claims_too_much_is_refused) {
    static const char *const names[] = {"a_Body_0.diomesh", "a_Step.dioclip"};
    const char *prefab = cook_file(desk, "a.glb", sample_file(), NULL);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        Bytes sound = bytes_of(desk, names[i]);
        uint8_t *bytes = arena_alloc(&desk->scratch.arena, sound.size, 1);
        for (size_t at = 8; at < 64; at += at == 12 ? 20 : 4) {
            memcpy(bytes, sound.data, sound.size);
            memcpy(bytes + at, &(uint32_t){UINT32_MAX}, 4);
            scratch_write(&desk->scratch, names[i], bytes, sound.size);
            desk_refuses(desk, prefab, at == 8 ? DIO_ERROR_UNSUPPORTED : DIO_ERROR_INVALID,
                         names[i]);
            assert_int_equal(cooked_is_newer((Bytes){bytes, sound.size}), at == 8);
            assert_contains(desk->error.message, at == 8 ? "update Diorama" : ": byte ");
        }
        scratch_write(&desk->scratch, names[i], sound.data, sound.size);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        desk_test(everything_survives_without_the_source),
        desk_test(the_frozen_products_of_version_1_open),
        desk_test(the_bytes_do_not_depend_on_the_folder),
        desk_test(an_image_on_disk_is_referred_to_and_an_inline_one_keeps_its_format),
        desk_test(a_material_has_a_file_only_if_it_says_more_than_the_prefab_can),
        desk_test(meshes_are_welded_and_ordered_and_blended_ones_keep_their_order),
        desk_test(a_mesh_with_thousands_of_triangles_at_one_vertex_is_ordered_too),
        desk_test(vertices_that_differ_in_any_of_many_morph_targets_stay_apart),
        desk_test(the_scale_is_in_the_prefab_and_not_in_the_geometry),
        desk_test(a_numbered_sibling_takes_no_authored_name),
        desk_test(a_chain_of_nodes_needs_no_deep_stack),
        desk_test(a_copy_over_a_loaded_mesh_does_no_harm_even_if_that_was_read_only),
        desk_test(a_mistake_in_a_prefab_gets_its_line_and_key),
        desk_test(a_mistake_in_a_material_gets_its_file_line_and_key),
        desk_test(r7_a_prefab_where_a_product_belongs_is_refused),
        desk_test(edits_that_can_be_followed_are_with_a_note_for_what_is_lost),
        desk_test(a_binary_product_that_is_newer_or_claims_too_much_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
