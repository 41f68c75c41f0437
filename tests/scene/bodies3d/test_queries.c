// Rays, sweeps and overlaps against brute force, and which meshes are made solid.
#include "ground.h"
#include "support/gltf_builder.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

static DioVec3 random_point(DioRandom *random, float reach) {
    float xyz[3];
    for (int i = 0; i < 3; i++) xyz[i] = dio_random_float(random, -reach, reach);
    return vec3_load(xyz);
}

// Uneven, and as often as not mirrored.
static DioInstance random_place(DioRandom *random) {
    DioInstance place = dio_instance_from_position(random_point(random, 6));
    DioVec3 axis = random_point(random, 1), s = random_point(random, 1.5f);
    place.rotation = dio_quat_from_axis_angle(axis, dio_random_float(random, 0, 6));
    place.scale =
        V3(s.x + copysignf(0.3f, s.x), s.y + copysignf(0.3f, s.y), s.z + copysignf(0.3f, s.z));
    return place;
}

static void put_node(DioApp *app, DioNode node, DioInstance place) {
    dio_node_set_position(app, node, place.position);
    dio_node_set_rotation(app, node, place.rotation);
    dio_node_set_scale(app, node, place.scale);
}

static void add_placed(Soup *world, const Soup *own, DioInstance place) {
    for (int i = 0; i < own->count; i++) {
        DioVec3 p = own->corners[i], s = place.scale;
        p = dio_quat_rotate(place.rotation, V3(p.x * s.x, p.y * s.y, p.z * s.z));
        world->corners[world->count++] = vec3_add(p, place.position);
    }
}

// Returns how many of the three met something.
static int compare_queries(DioApp *app, const Soup *world, DioRandom *random) {
    DioVec3 from = random_point(random, 8), to = random_point(random, 8);
    float radius = dio_random_float(random, 0.02f, 1);
    double gap = oracle_distance(world, from);
    DioHit3d hits[32];
    int32_t count = dio_query_sphere_3d(app, from, radius, NULL, hits, 32);
    assert_int_equal(count > 0, gap <= radius);
    double nearest = INFINITY;
    for (int i = 0; i < count; i++)
        nearest = fmin(nearest, vec3_length(vec3_sub(hits[i].point, from)));
    if (count > 0) assert_near(nearest, gap, 1e-4);
    int met = count > 0;
    for (int i = 0; i < (gap > radius ? 2 : 1); i++) {
        float size = i ? radius : 0;
        double want = oracle_sweep(world, from, to, size);
        assert_int_equal(dio_query_sweep_3d(app, from, to, size, NULL, hits), want < INFINITY);
        if (want == INFINITY) continue;
        met++;
        assert_near(hits->distance, want, 1e-3);
        assert_near(oracle_distance(world, hits->point), 0, 1e-4);
        DioVec3 way = vec3_normalize(vec3_sub(to, from), from);
        DioVec3 center = vec3_add(from, vec3_scale(way, (float)want));
        assert_vec3_near(vec3_add(hits->point, vec3_scale(hits->normal, size)), center.x, center.y,
                         center.z, 1e-3);
        assert_true(vec3_dot(hits->normal, way) < 0);
    }
    return met;
}

PICTURE_TEST(queries_agree_with_brute_force_as_meshes_move_and_go) {
    enum { NODES = 10, INSTANCES = 8 };
    static Soup own, world;
    DioRandom random = dio_random_seed(3, 0);
    for (int i = 0; i < 40; i++) { // some are lines, and some points
        DioVec3 a = random_point(&random, 2), b = vec3_add(a, random_point(&random, 1.5f));
        DioVec3 c = vec3_add(a, random_point(&random, 1.5f));
        soup_add(&own, a, i % 10 == 0 ? a : b,
                 i % 5 == 0    ? a
                 : i % 13 == 0 ? vec3_lerp(a, b, 0.5f)
                               : c);
    }
    DioAsset asset = soup_asset(app, &own);
    DioNode nodes[NODES] = {0}, set = dio_instances_spawn(app, asset, NULL, NULL);
    int met = 0;
    for (int round = 0; round < 8; round++) {
        world.count = 0;
        for (int i = 0; i < NODES; i++) {
            if (round == 0 || dio_random_int(&random, 0, 3) == 0) {
                dio_node_destroy(app, nodes[i]);
                nodes[i] = dio_model_spawn(app, asset, NULL, NULL);
                assert_int_equal(
                    dio_body_attach_meshes_3d(app, nodes[i], DIO_SOLID_ALL, NULL, NULL), 1);
            }
            DioInstance place = random_place(&random);
            put_node(app, nodes[i], place);
            add_placed(&world, &own, place);
        }
        if (round == 0)
            assert_int_equal(dio_body_attach_meshes_3d(app, set, DIO_SOLID_ALL, NULL, NULL), 1);
        DioVec3 offset = random_point(&random, 2);
        dio_node_set_position(app, set, offset);
        dio_instances_clear(app, set);
        for (int i = 0; i < (round + 5) % INSTANCES; i++) {
            DioInstance place = random_place(&random);
            assert_int_equal(dio_instances_add(app, set, &place, 1, NULL), i);
            place.position = vec3_add(place.position, offset);
            add_placed(&world, &own, place);
        }
        for (int i = 0; i < 150; i++) met += compare_queries(app, &world, &random);
    }
    assert_true(met > 1000);
}

PICTURE_TEST(no_ray_slips_through_a_shared_edge_or_corner) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset ball = dio_mesh_create_sphere(assets, 1, NULL, NULL);
    dio_body_attach_meshes_3d(app, dio_model_spawn(app, ball, NULL, NULL), DIO_SOLID_ALL, NULL,
                              NULL);
    const DioMeshArrays *arrays = &dio_asset_part(assets, ball, 0)->arrays;
    assert_true(arrays->index_count > 300);
    for (int32_t i = 0; i + 1 < arrays->index_count; i++) {
        DioVec3 a = arrays->positions[arrays->indices[i]],
                b = arrays->positions[arrays->indices[i + 1]];
        assert_true(dio_query_ray_3d(app, V3(0, 0, 0), vec3_scale(a, 2), NULL, NULL));
        if (i % 3 < 2) assert_true(dio_query_ray_3d(app, V3(0, 0, 0), vec3_add(a, b), NULL, NULL));
    }
}

// More triangles than the hierarchy weighs one by one, with a step of its own height in each cell.
PICTURE_TEST(every_triangle_of_a_large_mesh_is_found) {
    enum { SIDE = 50, CELLS = SIDE * SIDE };
    static DioVec3 corners[CELLS][3];
    for (int i = 0; i < CELLS; i++) {
        div_t cell = div(i, SIDE);
        float x = (float)cell.rem, y = (float)(i * 7 % 13), z = (float)cell.quot;
        memcpy(corners[i], (DioVec3[]){{x, y, z}, {x, y, z + 1}, {x + 1, y, z}}, sizeof *corners);
    }
    DioMeshArrays arrays = {.vertex_count = 3 * CELLS, .positions = (const DioVec3 *)corners};
    dio_body_attach_meshes_3d(app, dio_mesh_spawn(app, &arrays, NULL, NULL), DIO_SOLID_ALL, NULL,
                              NULL);
    for (int i = 0; i < CELLS; i++) {
        float x = corners[i][0].x + 0.25f, z = corners[i][0].z + 0.25f;
        DioHit3d hit;
        assert_true(dio_query_ray_3d(app, V3(x, 20, z), V3(x, -1, z), NULL, &hit));
        assert_near(hit.point.y, i * 7 % 13, 1e-4);
    }
}

PICTURE_TEST(queries_go_by_layers_and_leave_out_what_they_start_in) {
    DioNode floor = add_floor(app),
            mist = add_box(app, "mist", DIO_BODY_SENSOR, BOX(-1, -1, -1, 1, 4, 1));
    DioNode hero = add_hero(app, V3(0, 0, 0)).node;
    DioQueryOptions options = dio_query_options();
    DioHit3d hits[3];
    assert_true(dio_query_ray_3d(app, V3(0, 9, 0), V3(0, -9, 0), &options, hits));
    assert_node(hits->node, hero);
    assert_vec3_near(hits->point, 0, HEIGHT, 0, 1e-5);
    assert_true(dio_query_ray_3d(app, V3(0, 1, 0), V3(0, -9, 0), &options, hits));
    assert_node(hits->node, floor);
    options.sensors = true;
    assert_true(dio_query_ray_3d(app, V3(0, 9, 0), V3(0, -9, 0), &options, hits));
    assert_near(hits->distance, 5, 1e-5);
    assert_int_equal(dio_query_sphere_3d(app, V3(0, 0, 0), 0.5f, &options, hits, 2), 2);
    assert_node(hits[0].node, floor);
    assert_node(hits[1].node, mist);
    assert_int_equal(dio_query_sphere_3d(app, V3(0, 1, 0), 0, &options, hits, 3), 2);
    options.mask = 2;
    assert_false(dio_query_ray_3d(app, V3(0, 9, 0), V3(0, -9, 0), &options, NULL));
    dio_node_set_scale(app, hero, V3(2, -3, 1));
    assert_true(dio_query_ray_3d(app, V3(0, -9, 0), V3(0, 9, 0), NULL, hits));
    assert_near(hits->point.y, -3 * HEIGHT, 1e-5);
    dio_node_set_scale(app, floor, V3(0, 0, 0));
    assert_false(dio_query_ray_3d(app, V3(9, 9, 0), V3(9, -9, 0), NULL, NULL));
}

// Each node shows one level triangle, 10 farther along X than the last.
static DioAsset load_marked(DioApp *app, const char *layers) {
    GltfBuilder builder = {0};
    GLTF_FLOATS(&builder, "VEC3", -1, 0, -1, 0, 0, 1, 1, 0, -1);
    GltfFile file = gltf_finish(
        &builder,
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]},"
        "{'primitives':[{'attributes':{'POSITION':0}}],'extras':{'solid':1}}],"
        "'nodes':[{'name':'plain','mesh':0},"
        "{'name':'group','children':[2,3],'extras':{'solid':true,'collision_layers':%s}},"
        "{'name':'child','mesh':0,'translation':[10,0,0]},"
        "{'mesh':0,'translation':[20,0,0],'extras':{'solid':false}},"
        "{'mesh':1,'translation':[30,0,0]}],'scenes':[{'nodes':[0,1,4]}]",
        layers);
    Scratch scratch = {0};
    const char *path = scratch_write(&scratch, "marked.glb", file.bytes, file.size);
    DioAsset asset = dio_asset_load(dio_app_assets(app), path, NULL, NULL);
    scratch_remove(&scratch);
    free(file.bytes);
    return asset;
}

static DioHit3d ground_at(DioApp *app, float x, float z) {
    DioHit3d hit;
    dio_query_ray_3d(app, V3(x, 9, z), V3(x, -9, z), NULL, &hit);
    return hit;
}

PICTURE_TEST(extras_say_which_meshes_are_solid) {
    DioAsset asset = load_marked(app, "4");
    DioNode level = dio_model_spawn(app, asset, NULL, NULL);
    assert_int_equal(dio_body_attach_meshes_3d(app, level, DIO_SOLID_MARKED, NULL, NULL), 2);
    static const uint32_t layers[] = {0, 4, 0, 1};
    for (int i = 0; i < 4; i++)
        assert_int_equal(ground_at(app, 10 * (float)i, 0).layers, layers[i]);
    assert_node(ground_at(app, 10, 0).node, dio_node_find(app, level, "child"));
    assert_int_equal(ground_at(app, 10, 0).instance, -1);
    assert_int_equal(dio_body_attach_meshes_3d(app, level, DIO_SOLID_ALL, NULL, NULL), 3);
    assert_true(ground_at(app, 0, 0).node.id && !ground_at(app, 20, 0).node.id);

    DioNode set = dio_instances_spawn(app, asset, NULL, NULL);
    DioInstance places[] = {dio_instance_from_position(V3(0, 1, 10)),
                            dio_instance_from_position(V3(0, 2, 20))};
    dio_instances_add(app, set, places, 2, NULL);
    assert_int_equal(dio_body_attach_meshes_3d(app, set, DIO_SOLID_MARKED, NULL, NULL), 1);
    assert_node(ground_at(app, 30, 20).node, set);
    assert_int_equal(ground_at(app, 10, 20).instance, 1);
    assert_false(ground_at(app, 0, 20).node.id);
    dio_instances_remove(app, set, 0, NULL);
    assert_true(ground_at(app, 10, 20).instance == 0 && !ground_at(app, 10, 10).node.id);

    DioError error;
    level = dio_model_spawn(app, load_marked(app, "'four'"), NULL, NULL);
    assert_int_equal(dio_body_attach_meshes_3d(app, level, DIO_SOLID_ALL, NULL, &error), -1);
    assert_contains(error.message, "\"collision_layers\" of the node \"child\"");
}

PICTURE_TEST(a_skinned_mesh_is_left_out_with_a_note) {
    DioNode island = dio_model_load(app, SOURCE_DIR "/art/island.glb", NULL, NULL);
    assert_true(dio_body_attach_meshes_3d(app, island, DIO_SOLID_ALL, NULL, NULL) > 0);
    assert_contains(picture->log, "[solid-skinned]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        picture_test(queries_agree_with_brute_force_as_meshes_move_and_go),
        picture_test(no_ray_slips_through_a_shared_edge_or_corner),
        picture_test(every_triangle_of_a_large_mesh_is_found),
        picture_test(queries_go_by_layers_and_leave_out_what_they_start_in),
        picture_test(extras_say_which_meshes_are_solid),
        picture_test(a_skinned_mesh_is_left_out_with_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
