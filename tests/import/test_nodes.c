#include "import/loading.h"

#include <stdio.h>
#include <stdlib.h>

#define JSON_FILE(...) gltf_finish(&(GltfBuilder){0}, __VA_ARGS__)

#define TWO_SCENES                                                                                 \
    "'nodes':[{'name':'Sun'},{'name':'Moon'}],"                                                    \
    "'scenes':[{'name':'Day','nodes':[0]},{'name':'Night','nodes':[1],'extras':{'dark':true}}]"

TEST(nodes_are_depth_first_in_the_scenes_order) {
    Prefab *prefab = load(JSON_FILE("'scenes':[{'nodes':[3,1,3]}],'nodes':[{'name':'d'},"
                                    "{'name':'e'},{'name':'c'},{'name':'a','children':[4,0]},"
                                    "{'name':'b','children':[2]},{'name':'unused'}]"));
    assert_int_equal(prefab->node_count, 5);
    const uint32_t parents[] = {NO_INDEX, 0, 1, 0, NO_INDEX}, ends[] = {4, 3, 3, 4, 5};
    for (int i = 0; i < 5; i++) {
        assert_int_equal(prefab->nodes[i].name[0], 'a' + i);
        assert_int_equal(prefab->nodes[i].parent, parents[i]);
        assert_int_equal(prefab->nodes[i].subtree_end, ends[i]);
    }
    assert_contains(note_of(prefab, "nodes-unused"), "1 of the 6");
    prefab_destroy(prefab);
}

static void assert_scene_has(GltfFile file, const char *scene, const char *node) {
    DioError error;
    Prefab *prefab = try_load(file, scene, &error);
    assert_non_null(prefab);
    assert_int_equal(prefab->node_count, 1);
    assert_string_equal(prefab->nodes[0].name, node);
    prefab_destroy(prefab);
}

TEST(a_scene_is_chosen_by_name_index_or_default) {
    assert_scene_has(JSON_FILE(TWO_SCENES), NULL, "Sun");
    assert_scene_has(JSON_FILE(TWO_SCENES), "Night", "Moon");
    assert_scene_has(JSON_FILE(TWO_SCENES ",'scene':1"), "0", "Sun");

    Prefab *prefab = load(JSON_FILE(TWO_SCENES ",'scene':1.0"));
    assert_int_equal(prefab->scene, 1);
    assert_string_equal(extras_json(prefab->extras), "{\"dark\":true}");
    assert_contains(note_of(prefab, "other-scenes"), "0 \"Day\"");
    prefab_destroy(prefab);

    DioError error;
    assert_null(try_load(JSON_FILE(TWO_SCENES), "2", &error));
    assert_int_equal(error.code, DIO_ERROR_NOT_FOUND);
    assert_contains(error.message, "0 \"Day\", 1 \"Night\"");
}

TEST(without_scenes_every_root_is_loaded) {
    Prefab *prefab = load(JSON_FILE("'nodes':[{},{'children':[0]},{}]"));
    assert_int_equal(prefab->node_count, 3);
    assert_int_equal(prefab->scene, NO_INDEX);
    assert_no_notes(prefab);
    prefab_destroy(prefab);
}

TEST(meshes_that_no_node_shows_are_not_decoded) {
    Prefab *prefab = load(JSON_FILE("'meshes':[{'primitives':[{'attributes':{'POSITION':99}}]}]"));
    assert_int_equal(prefab->shape_count, 0);
    assert_non_null(note_of(prefab, "meshes-unused"));
    prefab_destroy(prefab);
}

TEST(a_scene_root_that_has_a_parent_appears_once) {
    Prefab *prefab = load(JSON_FILE("'scenes':[{'nodes':[1,0,3]}],'nodes':[{'children':[1]},{},"
                                    "{'children':[3,4]},{},{}]"));
    assert_int_equal(prefab->node_count, 4);
    assert_contains(note_of(prefab, "root-has-parent"), "scenes[0].nodes[0]");
    prefab_destroy(prefab);
}

TEST(anything_but_trees_is_refused) {
    assert_refused(JSON_FILE("'nodes':[{'children':[0]}]"), DIO_ERROR_INVALID, "cycle");
    assert_refused(JSON_FILE("'scenes':[{'nodes':[1]}],"
                             "'nodes':[{},{'children':[2]},{'children':[0,1]}]"),
                   DIO_ERROR_INVALID, "nodes[2]: it is its own ancestor");
    assert_refused(JSON_FILE("'nodes':[{'children':[2]},{'children':[2]},{}]"), DIO_ERROR_INVALID,
                   "nodes[1].children[0]: nodes[2] is already a child of nodes[0]");
    assert_refused(JSON_FILE("'nodes':[{'children':[1]}]"), DIO_ERROR_INVALID, "no nodes[1]");
}

TEST(an_error_gives_the_file_the_place_the_cause_and_the_way_out) {
    assert_refused(JSON_FILE("'nodes':[{},{'rotation':[0,0,1]}]"), DIO_ERROR_INVALID,
                   "test.glb: nodes[1].rotation: it must have 4 numbers, not 3; export the model");
}

TEST(a_chain_of_100000_nodes_each_with_a_fault) {
    enum { COUNT = 100000 };
    char *nodes = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&nodes, &size);
    for (int i = 1; i < COUNT; i++) fprintf(text, "{'rotation':[0,0,0,2],'children':[%d]},", i);
    fclose(text);
    Prefab *prefab = load(JSON_FILE("'nodes':[%s{}]", nodes));
    free(nodes);
    assert_int_equal(prefab->nodes[0].subtree_end, COUNT);
    assert_int_equal(prefab->nodes[COUNT - 1].parent, COUNT - 2);
    assert_contains(prefab->notes[prefab->note_count - 1].message, "99983 more");
    prefab_destroy(prefab);
}

TEST(m6_a_matrix_is_split_with_its_mirroring) {
    Prefab *prefab = load(JSON_FILE("'nodes':[{'matrix':[0,2,0,0,3,0,0,0,0,0,4,0,5,6,7,1]}]"));
    Affine matrix = affine_from_transform(&prefab->nodes[0].rest);
    assert_floats(&matrix, 0, 3, 0, 5, 2, 0, 0, 6, 0, 0, 4, 7);
    assert_no_notes(prefab);
    prefab_destroy(prefab);

    prefab =
        load(JSON_FILE("'nodes':[{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1],'scale':[2,2,2]}]"));
    assert_contains(note_of(prefab, "matrix-shear"), "nodes[0].matrix");
    assert_contains(note_of(prefab, "value-repaired"), "in place of");
    prefab_destroy(prefab);
}

TEST(of_two_extras_with_one_key_the_last_counts) {
    Prefab *prefab = load(JSON_FILE("'nodes':[{'extras':{'hp':1,'hp':2}}]"));
    assert_near(extras_find(prefab->nodes[0].extras, "hp")->number, 2, 0);
    prefab_destroy(prefab);
}

TEST(extras_are_kept_as_text_and_as_properties) {
    Prefab *prefab = load(
        JSON_FILE("'nodes':[{'extras':{'hp': 2.5, 'boss':true,'loot':[1],'kind':'orc',"
                  "'extensions':{'MY_own':{}}}},{'extras':7},{}],'samplers':[{'extras':{'a':1}}]"));
    const Extras *extras = prefab->nodes[0].extras;
    assert_string_equal(extras->json, "{\"hp\":2.5,\"boss\":true,\"loot\":[1],\"kind\":\"orc\","
                                      "\"extensions\":{\"MY_own\":{}}}");
    assert_int_equal(extras->property_count, 3);
    assert_near(extras_find(extras, "hp")->number, 2.5, 0);
    assert_near(extras_find(extras, "boss")->number, 1, 0);
    assert_string_equal(extras_find(extras, "kind")->string, "orc");
    assert_string_equal(extras_json(prefab->nodes[1].extras), "7");
    assert_null(prefab->nodes[2].extras);
    assert_int_equal(prefab->note_count, 1);
    assert_contains(note_of(prefab, "extras-unused"), "samplers[0].extras");
    prefab_destroy(prefab);
}

TEST(lights_and_their_defaults) {
    Prefab *prefab =
        load(JSON_FILE("'nodes':[{'extensions':{'KHR_lights_punctual':{'light':1}}}],"
                       "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'spot','spot':{}},"
                       "{'name':'Lamp','type':'point','color':[1,0.5,0],'intensity':800,'range':9},"
                       "{'type':'spot','spot':{'innerConeAngle':1,'outerConeAngle':0.5}}]}}"));
    const PrefabLight *lights = prefab->lights;
    assert_int_equal(prefab->nodes[0].light, 1);
    assert_int_equal(lights[0].type, DIO_LIGHT_SPOT);
    assert_true(lights[0].intensity == 1 && lights[0].range == 0 && lights[0].inner_angle == 0);
    assert_near(lights[0].outer_angle, PI / 4, 1e-6);
    assert_string_equal(lights[1].name, "Lamp");
    assert_floats(&lights[1].color, 1, 0.5f, 0);
    assert_true(lights[1].intensity == 800 && lights[1].range == 9);
    assert_contains(note_of(prefab, "value-repaired"), "lights[2].spot.innerConeAngle");
    prefab_destroy(prefab);
}

TEST(cameras_of_both_kinds) {
    Prefab *prefab = load(JSON_FILE(
        "'nodes':[{'camera':1}],'cameras':[{'type':'perspective','perspective':{'yfov':0.7,"
        "'znear':0.1}},{'type':'orthographic','orthographic':{'xmag':9,'ymag':2,'znear':0,"
        "'zfar':50}},{'type':'perspective','perspective':{'yfov':45,'znear':0,'zfar':0}}]"));
    const PrefabCamera *cameras = prefab->cameras;
    assert_int_equal(prefab->nodes[0].camera, 1);
    assert_true(cameras[0].field_of_view == 0.7f && isinf(cameras[0].far_plane));
    assert_int_equal(cameras[1].projection, DIO_PROJECTION_ORTHOGRAPHIC);
    assert_true(cameras[1].height == 4 && cameras[1].far_plane == 50);
    assert_contains(note_of(prefab, "value-repaired"), "cameras[2].perspective.yfov");
    prefab_destroy(prefab);
}

static GltfFile instanced_file(const char *attributes) {
    GltfBuilder b = {0};
    add_triangle(&b);
    GLTF_FLOATS(&b, "VEC3", 1, 2, 3, 4, 5, 6);
    GLTF_ARRAY(&b, "VEC4", GLTF_I8 | GLTF_NORMALIZED, int8_t, 0, 0, 0, 127, 0, 0, 90, 90);
    int index = gltf_add_view(&b, (uint8_t[]){1}, 1);
    int value = gltf_add_view(&b, (float[]){-1, 2, 3}, 12);
    add_accessor_json(&b,
                      "'type':'VEC3','componentType':5126,'count':2,'sparse':{'count':1,'indices':"
                      "{'bufferView':%d,'componentType':5121},'values':{'bufferView':%d}}",
                      index, value);
    return gltf_finish(
        &b,
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'nodes':[{'mesh':0,"
        "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{%s}}}}]",
        attributes);
}

TEST(instances_from_plain_normalised_and_sparse_accessors) {
    Prefab *prefab = load(instanced_file("'TRANSLATION':1,'ROTATION':2,'SCALE':3,'_ID':1"));
    assert_int_equal(prefab->nodes[0].instance_count, 2);
    assert_floats(&prefab->nodes[0].instances[1], 0, -2, 0, 4, -1, 0, 0, 5, 0, 0, 3, 6);
    assert_contains(note_of(prefab, "attribute-unused"), "_ID");
    prefab_destroy(prefab);
    assert_refused(instanced_file("'TRANSLATION':1,'SCALE':0"), DIO_ERROR_INVALID,
                   "attributes.SCALE: it has 3 elements");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_are_depth_first_in_the_scenes_order),
        cmocka_unit_test(a_scene_is_chosen_by_name_index_or_default),
        cmocka_unit_test(without_scenes_every_root_is_loaded),
        cmocka_unit_test(meshes_that_no_node_shows_are_not_decoded),
        cmocka_unit_test(a_scene_root_that_has_a_parent_appears_once),
        cmocka_unit_test(anything_but_trees_is_refused),
        cmocka_unit_test(an_error_gives_the_file_the_place_the_cause_and_the_way_out),
        cmocka_unit_test(a_chain_of_100000_nodes_each_with_a_fault),
        cmocka_unit_test(m6_a_matrix_is_split_with_its_mirroring),
        cmocka_unit_test(of_two_extras_with_one_key_the_last_counts),
        cmocka_unit_test(extras_are_kept_as_text_and_as_properties),
        cmocka_unit_test(lights_and_their_defaults),
        cmocka_unit_test(cameras_of_both_kinds),
        cmocka_unit_test(instances_from_plain_normalised_and_sparse_accessors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
