// What each import setting does, and the notes that suggest them.
#include "import/invariants.h"
#include "import/loading.h"
#include "support/scratch.h"

#include "asset/node_paths.h"
#include "import/settings/advice.h"

#include <stdlib.h>
#include <string.h>

static Prefab *load_with(GltfFile file, const char *setting, const char *value, bool for_cooking) {
    DioImportSettings settings = dio_import_settings();
    assert_true(dio_options_set(&settings, setting, value, NULL));
    ImportRequest request = {.path = "test.glb",
                             .bytes = file.bytes,
                             .size = file.size,
                             .settings = &settings,
                             .is_for_cooking = for_cooking};
    DioError error;
    Prefab *prefab = import_prefab(&request, &error);
    free(file.bytes);
    if (!prefab) fail_msg("%s", error.message);
    assert_prefab_is_sound(prefab);
    return prefab;
}

// Two objects, each with a clip of its own; the first starts at 1 s and the second at 2 s.
static GltfFile two_movers(const char *more_clips) {
    GltfBuilder builder = {0};
    add_triangle(&builder);
    GLTF_FLOATS(&builder, "SCALAR", 1, 2);
    GLTF_FLOATS(&builder, "SCALAR", 2, 4);
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 1, 0, 0);
#define MOVE(name, node, times)                                                                    \
    "{'name':'" name "','samplers':[{'input':" #times ",'output':3}],"                             \
    "'channels':[{'sampler':0,'target':{'node':" #node ",'path':'translation'}}]}"
    return gltf_finish(&builder,
                       "'nodes':[{'name':'A','mesh':0,'children':[1]},{'name':'B','mesh':0}],"
                       "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
                       "'animations':[" MOVE("a", 0, 1) "," MOVE("b", 1, 2) "%s]",
                       more_clips);
}

TEST(the_scale_is_a_node_above_the_rest_and_no_part_of_any_path) {
    Prefab *prefab = load_with(two_movers(""), "scale", "0.01", false);
    assert_int_equal(prefab->node_count, 3);
    assert_vec3_near(prefab->nodes[0].rest.scale, 0.01f, 0.01f, 0.01f, 0);
    assert_floats(prefab->meshes[0].positions, 0, 0, 0, 1, 0, 0, 0, 1, 0);
    assert_string_equal(prefab->nodes[prefab->clips[1].channels[0].node].name, "B");
    NodePaths paths;
    char path[64];
    assert_true(node_paths_make(&paths, prefab, &prefab->arena));
    node_paths_text(&paths, 2, path, sizeof path);
    assert_string_equal(path, "A/B");
    assert_int_equal(node_paths_child(&paths, NO_INDEX, "A"), 1);
    prefab_destroy(prefab);
}

TEST(the_scale_reaches_lamps_with_and_without_a_range) {
    GltfFile file = gltf_finish(
        &(GltfBuilder){0}, "%s",
        "'scenes':[{'nodes':[0,1]}],'nodes':[{'extensions':{'KHR_lights_punctual':{'light':0}}},"
        "{'extensions':{'KHR_lights_punctual':{'light':1}}}],'extensions':{'KHR_lights_punctual':"
        "{'lights':[{'type':'point','range':2},{'type':'point','intensity':2500}]}}");
    Prefab *prefab = load_with(file, "scale", "10", false);
    assert_near(prefab->lights[0].range, 20, 1e-5);
    assert_near(prefab->lights[1].range, 50, 1e-5); // the root of 2500 / 100, ten times
    prefab_destroy(prefab);
}

TEST(r8_clips_for_each_object_get_a_note_and_merge_in_step) {
    Prefab *prefab = load(two_movers(""));
    assert_contains(note_of(prefab, "clips-per-object"), "merge_clips");
    prefab_destroy(prefab);

    prefab = load(two_movers("," MOVE("again", 0, 2)));
    assert_null(note_of(prefab, "clips-per-object"));
    prefab_destroy(prefab);

    prefab = load_with(two_movers("," MOVE("again", 0, 2)), "merge_clips", "on", false);
    assert_true(prefab->clip_count == 2 && prefab->clips[0].channel_count == 2);
    assert_near(prefab->clips[0].duration, 4, 0);
    assert_contains(note_of(prefab, "clips-not-merged"), "again");
    prefab_destroy(prefab);
}

TEST(a_direct_load_follows_the_meta_file) {
    Scratch scratch = {0};
    GltfFile file = two_movers("");
    ImportRequest request = {.path = scratch_write(&scratch, "a.glb", file.bytes, file.size)};
    free(file.bytes);
    scratch_write_text(
        &scratch, "a.glb.meta",
        "{\"version\": 1, \"settings\": {\"merge_clips\": true, \"trim_clips\": true}}");
    Prefab *prefab = load_path(request.path, NULL);
    assert_no_notes(prefab);
    assert_floats(prefab->clips[0].channels[0].times, 0, 1);
    assert_floats(prefab->clips[0].channels[1].times, 1, 3);
    prefab_destroy(prefab);

    DioError error;
    scratch_write_text(&scratch, "a.glb.meta", "{\"version\": 1,\n\"settings\": {\"scale\": 0}}");
    assert_null(import_prefab(&request, &error));
    assert_contains(error.message, "a.glb.meta: line 2: settings.scale");
    scratch_write_text(&scratch, "a.glb.meta", "{\"version\": 2}");
    assert_null(import_prefab(&request, &error));
    assert_contains(error.message, "newer");
    scratch_remove(&scratch);
}

static void add_lit_triangle(GltfBuilder *builder) {
    add_triangle(builder);
    GLTF_FLOATS(builder, "VEC3", 0.6f, 0, 0.8f, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f);
    GLTF_FLOATS(builder, "VEC2", 0, 0, 1, 0.25f, 0, 1);
    GLTF_FLOATS(builder, "VEC4", 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1);
}

#define LIT "'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'TANGENT':3}"

TEST(flip_v_turns_coordinates_and_tangent_frames_over) {
    GltfBuilder builder = {0};
    add_lit_triangle(&builder);
    Prefab *prefab = load_with(gltf_finish(&builder, SHOWING(LIT)), "flip_v", "on", false);
    assert_floats(prefab->meshes[0].uvs[0], 0, 1, 1, 0.75f, 0, 0);
    assert_floats(prefab->meshes[0].tangents, 0, 1, 0, -1);
    prefab_destroy(prefab);
}

TEST(merge_static_bakes_places_and_mirrors_and_leaves_what_moves_or_is_marked) {
    GltfBuilder builder = {0};
    add_lit_triangle(&builder);
    GLTF_FLOATS(&builder, "SCALAR", 0, 1, 2);
    Prefab *prefab = load_with(
        gltf_finish(&builder,
                    "'nodes':[{'name':'Wall','mesh':0,'translation':[0,0,5],'children':[1]},"
                    "{'mesh':0,'scale':[-2,1,1]},{'name':'Lift','children':[3]},{'mesh':0},"
                    "{'mesh':0,'extras':{'class':'door'}}],'meshes':[{'primitives':[{" LIT "}]}],"
                    "'animations':[{'samplers':[{'input':4,'output':0}],"
                    "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]"),
        "merge_static", "on", false);
    const PrefabNode *nodes = prefab->nodes;
    assert_true(nodes[0].shape == NO_INDEX && nodes[1].shape == NO_INDEX);
    assert_true(nodes[3].shape != NO_INDEX && nodes[4].shape == nodes[3].shape);
    const Shape *shape = &prefab->shapes[nodes[5].shape];
    assert_int_equal(shape->part_count, 1);
    const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[0]].mesh];
    assert_floats(mesh->positions, 0, 0, 5, 1, 0, 5, 0, 1, 5, 0, 0, 5, -2, 0, 5, 0, 1, 5);
    assert_corners(mesh, 0, 1, 2, 5, 4, 3);
    // By the inverse transpose, (0.6 / -2, 0, 0.8).
    float length = sqrtf(0.3f * 0.3f + 0.8f * 0.8f);
    assert_floats(mesh->normals + 9, -0.3f / length, 0, 0.8f / length);
    assert_floats(mesh->tangents + 8, 0, 1, 0, 1, 0, 1, 0, -1);
    prefab_destroy(prefab);
}

static GltfFile four_colors(void) {
    GltfBuilder builder = {0};
    add_triangle(&builder);
#define PAINTED(n) "{'attributes':{'POSITION':0},'material':" #n "}"
#define PAINT(color) "{'pbrMetallicRoughness':{'baseColorFactor':[" color "]"
    return gltf_finish(
        &builder,
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" PAINTED(0) "," PAINTED(1) "," PAINTED(
            2) "," PAINTED(3) "]}],"
                              "'materials':[" PAINT("0.05,0.2,0.42,1") "}}," PAINT(
                                  "0.72,1,0,1") "}}," PAINT("0,0,0,1") "}}," PAINT("1,1,1,1") ",'"
                                                                                              "roug"
                                                                                              "hnes"
                                                                                              "sFac"
                                                                                              "tor'"
                                                                                              ":0."
                                                                                              "5}}"
                                                                                              "]");
}

TEST(the_palette_has_srgb_bytes_and_joins_what_differs_only_in_colour) {
    Prefab *prefab = load_with(four_colors(), "palette", "on", false);
    assert_true(prefab->material_count == 2 && prefab->mesh_count == 2 && prefab->image_count == 1);
    assert_true(prefab->images[0].width == 4 && prefab->images[0].height == 1);
    assert_memory_equal(prefab->images[0].pixels,
                        ((uint8_t[]){63, 124, 173, 255, 221, 255, 0, 255}), 8);
    assert_int_equal(prefab->meshes[0].index_count, 9);
    assert_floats(prefab->meshes[0].uvs[0] + 4, 0.125f, 0.5f, 0.375f, 0.5f);
    assert_floats(&prefab->materials[0].base_color, 1, 1, 1, 1);
    assert_near(prefab->materials[1].roughness, 0.5, 0);
    prefab_destroy(prefab);
}

static void assert_advice(Prefab *prefab, bool in_pixels, const char *code, const char *part) {
    Notes notes = {.arena = &prefab->arena};
    DioImportSettings settings = dio_import_settings();
    settings_advise(prefab, &settings, in_pixels, &notes);
    assert_int_equal(notes.count, code ? 1 : 0);
    for (uint32_t i = 0; code && i < notes.count; i++) {
        assert_string_equal(notes.items[i].code, code);
        assert_contains(notes.items[i].message, part);
    }
    prefab_destroy(prefab);
}

TEST(r8_many_static_meshes_or_flat_colours_get_a_note_that_names_the_setting) {
    assert_advice(load(four_colors()), false, "many-flat-colors", "palette");
    GltfBuilder builder = {0};
    char primitives[2048] = "";
    for (int i = 0; i < 20; i++) {
        char primitive[64];
        text_format(primitive, sizeof primitive, "{'attributes':{'POSITION':%d}}",
                    add_triangle(&builder));
        text_list_append(primitives, sizeof primitives, primitive);
    }
    assert_advice(load(gltf_finish(&builder, "'nodes':[{'mesh':0}],'meshes':[{'primitives':[%s]}]",
                                   primitives)),
                  false, "many-static-meshes", "merge_static");
}

TEST(a_size_that_does_not_suit_the_units_gets_the_scale_that_would) {
    assert_advice(load(two_movers("")), false, NULL, NULL);
    assert_advice(load(two_movers("")), true, "model-tiny", "scale=100 ");
    assert_advice(load_with(two_movers(""), "scale", "100", true), true, NULL, NULL);
    assert_advice(load_with(two_movers(""), "scale", "5000", true), false, "model-huge",
                  "scale=1 ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scale_is_a_node_above_the_rest_and_no_part_of_any_path),
        cmocka_unit_test(the_scale_reaches_lamps_with_and_without_a_range),
        cmocka_unit_test(r8_clips_for_each_object_get_a_note_and_merge_in_step),
        cmocka_unit_test(a_direct_load_follows_the_meta_file),
        cmocka_unit_test(flip_v_turns_coordinates_and_tangent_frames_over),
        cmocka_unit_test(merge_static_bakes_places_and_mirrors_and_leaves_what_moves_or_is_marked),
        cmocka_unit_test(the_palette_has_srgb_bytes_and_joins_what_differs_only_in_colour),
        cmocka_unit_test(r8_many_static_meshes_or_flat_colours_get_a_note_that_names_the_setting),
        cmocka_unit_test(a_size_that_does_not_suit_the_units_gets_the_scale_that_would),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
