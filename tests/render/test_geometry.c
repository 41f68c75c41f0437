// Placing, deforming, culling and batching meshes, on pixels and draw counts.
#include "render/shading.h"
#include "support/rigs.h"
#include "support/world.h"

#include <string.h>

static int count_lit(const World *world) {
    int count = 0;
    for (int i = 0; i < WORLD_PIXELS * WORLD_PIXELS; i++)
        count += world->pixels[i / WORLD_PIXELS][i % WORLD_PIXELS][0] > 0;
    return count;
}

WORLD_TEST(back_faces_show_only_when_double_sided_and_are_lit_as_fronts) {
    DioNode single = world_spawn(world, square_file(1, MATTE));
    DioNode both = world_spawn(world, square_file(1, MATTE ",'doubleSided':true"));
    dio_node_set_position(app, both, (DioVec3){2.5f, 0, 0});
    dio_node_set_rotation(app, single, (DioQuat){0, 1, 0, 0});
    dio_node_set_rotation(app, both, (DioQuat){0, 1, 0, 0});
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 0.5f, FRONT);
    world_add_light(world, DIO_LIGHT_AMBIENT, 0.1f, FRONT);
    world_draw(world);
    assert_grey(world_pixel(world, 0, 0), 0);
    assert_grey(world_pixel(world, 2.5, 0), 0.1 + 0.5 * 0.97);
}

WORLD_TEST(m5_a_primitive_of_more_than_65535_vertices_is_drawn_whole) {
    enum { SIDE = 300 };
    static float positions[SIDE * SIDE][3];
    static uint32_t indices[(SIDE - 1) * (SIDE - 1)][6];
    for (uint32_t v = 0; v < SIDE * SIDE; v++) {
        uint32_t x = v % SIDE, y = v / SIDE;
        vec3_store(positions[v], (DioVec3){8.0f * (float)x / (SIDE - 1) - 4,
                                           8.0f * (float)y / (SIDE - 1) - 4, 0});
        uint32_t quad[] = {v, v + 1, v + SIDE, v + 1, v + SIDE + 1, v + SIDE};
        if (x < SIDE - 1 && y < SIDE - 1) memcpy(indices[y * (SIDE - 1) + x], quad, sizeof quad);
    }
    GltfBuilder b = {0};
    gltf_add_accessor(&b, "VEC3", GLTF_F32, positions, sizeof positions);
    gltf_add_accessor(&b, "SCALAR", GLTF_U32, indices, sizeof indices);
    // As its own morph target too, which takes several rows of the morph texture.
    world_spawn(world,
                gltf_finish(&b, "%s",
                            "'nodes':[{'mesh':0}],'meshes':[{'weights':[-0.25],'primitives':[{'"
                            "attributes':{'POSITION':0},'indices':1,"
                            "'targets':[{'POSITION':0}],'material':0}]}],'materials':[{" UNLIT
                            "}]"));
    assert_int_equal(world_draw(world)->triangles, 2 * (SIDE - 1) * (SIDE - 1));
    assert_int_equal(count_lit(world), 48 * 48);
}

// The square, with normals that lean towards +X.
static void add_leaning_square(GltfBuilder *b) {
    add_square(b, 0.5f);
    GLTF_FLOATS(b, "VEC3", 0.6f, 0, 0.8f, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f, 0.6f, 0, 0.8f);
}

WORLD_TEST(m6_mirrored_and_uneven_scales_keep_faces_and_normals_right) {
    GltfBuilder b = {0};
    add_leaning_square(&b);
    GLTF_FLOATS(&b, "VEC3", -2, -2, 0, 2, -2, 0);
    GLTF_FLOATS(&b, "VEC3", 1, 1, 1, -1, 1, 1);
    world_spawn(
        world,
        gltf_finish(&b, "%s",
                    "'nodes':[{'scale':[-1,1,1],'children':[1,2]},{'mesh':0,'translation':[2,2,0]},"
                    "{'mesh':0,'translation':[-2,2,0],'scale':[-1,1,1]},{'mesh':0,'scale':[3,1,1]},"
                    "{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION'"
                    ":5,'SCALE':6}}}}],"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':4},'indices':3,'"
                    "material':0}]}],'materials':[{" MATTE "}]"));
    DioVec3 l = {1, 0, 1}, plain = {0.6f, 0, 0.8f}, mirrored = {-0.6f, 0, 0.8f};
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, l);
    assert_int_equal(world_draw(world)->mesh_draw_calls, 2);
    assert_grey(world_pixel(world, -2, 2), shade_matte(mirrored, l));
    assert_grey(world_pixel(world, 2, 2), shade_matte(plain, l));
    assert_grey(world_pixel(world, 1, 0), shade_matte((DioVec3){0.2f, 0, 0.8f}, l));
    assert_grey(world_pixel(world, -2, -2), shade_matte(plain, l));
    assert_grey(world_pixel(world, 2, -2), shade_matte(mirrored, l));
}

WORLD_TEST(m6_a_mirrored_or_stretched_joint_keeps_faces_and_normals_right) {
    GltfBuilder b = {0};
    add_leaning_square(&b);
    gltf_add_accessor(&b, "VEC4", GLTF_U8, (uint8_t[16]){0}, 16);
    GLTF_FLOATS(&b, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    DioNode model = world_spawn(
        world,
        gltf_finish(&b, "%s",
                    "'nodes':[{'scale':[-3,1,1]},{'mesh':0,'skin':0,'scale':[1,-1,1]}],'skins':[{'"
                    "joints':[0]}],"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':4,'JOINTS_0':5,'"
                    "WEIGHTS_0':6},'indices':3,'material':0}]}],'materials':[{" MATTE "}]"));
    DioVec3 l = {1, 0, 1};
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, l);
    world_draw(world);
    assert_grey(world_pixel(world, 1, 0), shade_matte((DioVec3){-0.2f, 0, 0.8f}, l));
    // A quarter turn outside the stretch, which shows the order of the two matrices.
    dio_node_set_rotation(app, model, (DioQuat){0, 0, 1, 1});
    world_draw(world);
    assert_grey(world_pixel(world, 0, 1), shade_matte((DioVec3){0, -0.2f, 0.8f}, l));
    dio_node_set_rotation(app, model, (DioQuat){0, 0, 0, 1});
    dio_node_set_scale(app, model, (DioVec3){-1, 1, 1});
    world_draw(world);
    assert_grey(world_pixel(world, 1, 0), shade_matte((DioVec3){0.2f, 0, 0.8f}, l));
}

WORLD_TEST(m15_no_normals_is_flat_shading_and_no_uvs_is_0_0) {
    GltfBuilder b = {0};
    GLTF_FLOATS(&b, "VEC3", -3, 0, 0, 0, -3, 2, 0, 3, 2, 3, 0, 0);
    GLTF_ARRAY(&b, "SCALAR", GLTF_U8, uint8_t, 0, 1, 2, 3, 2, 1);
    gltf_add_image(&b, 2, 1, (uint8_t[]){255, 255, 255, 255, 0, 0, 0, 255});
    world_spawn(world,
                gltf_finish(&b, "%s",
                            "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'"
                            "POSITION':0},'indices':1,'material':0}]}],"
                            "'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,'"
                            "baseColorTexture':{'index':0}}}],"
                            "'textures':[{'source':0,'sampler':0}],'samplers':[{'wrapS':33071}]"));
    DioVec3 l = {1, 0, 1};
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, l);
    world_draw(world);
    assert_grey(world_pixel(world, -0.25, 0), shade_matte((DioVec3){-2, 0, 3}, l));
    assert_grey(world_pixel(world, 0.25, 0), shade_matte((DioVec3){2, 0, 3}, l));
}

WORLD_TEST(m4_eight_influences_among_600_joints_deform_on_the_gpu) {
    enum { JOINTS = 600 };
    // Of 255, four influences of 30 pull 4.25 m to the right and three pull 8.5 m up.
    GltfBuilder b = {0};
    add_square(&b, 0.5f);
    uint16_t joints[2][4][4];
    uint8_t weights[2][4][4];
    for (int i = 0; i < 32; i++) {
        int influence = i / 16 * 4 + i % 4;
        joints[i / 16][i / 4 % 4][i % 4] = (uint16_t)(JOINTS - 8 + influence);
        weights[i / 16][i / 4 % 4][i % 4] = influence == 0 ? 45 : 30;
    }
    for (int set = 0; set < 2; set++) {
        gltf_add_accessor(&b, "VEC4", GLTF_U16, joints[set], sizeof joints[set]);
        gltf_add_accessor(&b, "VEC4", GLTF_U8 | GLTF_NORMALIZED, weights[set], sizeof weights[set]);
    }
    static char nodes[JOINTS * 40], indices[JOINTS * 5];
    for (int j = 0; j < JOINTS; j++) {
        text_format(strchr(nodes, 0), 40, "{'translation':[%g,%g,0]},", j >= JOINTS - 4 ? 4.25 : 0,
                    j > JOINTS - 8 && j < JOINTS - 4 ? 8.5 : 0);
        text_format(strchr(indices, 0), 6, "%s%d", j ? "," : "", j);
    }
    DioNode model = world_spawn(
        world,
        gltf_finish(&b,
                    "'nodes':[%s{'mesh':0,'skin':0}],'skins':[{'joints':[%s]}],'materials':[{" UNLIT
                    "}],'meshes':[{'primitives':[{"
                    "'attributes':{'POSITION':0,'JOINTS_0':4,'WEIGHTS_0':5,'JOINTS_1':6,'WEIGHTS_1'"
                    ":7},'indices':3,'material':0}]}]",
                    nodes, indices));
    world_draw(world);
    DioBounds box;
    assert_true(dio_node_bounds(app, model, &box));
    assert_vec3_near(bounds_center(box), 2, 3, 0, 1e-5);
    assert_int_equal(count_lit(world), 64);
    assert_grey(world_pixel(world, 1.5, 2.5), 1);
    assert_grey(world_pixel(world, 2.375, 3.375), 1);
}

WORLD_TEST(m3_a_skinned_model_3_km_away_is_drawn_as_at_the_origin) {
    DioNode model = world_spawn(world, arm_file(true));
    dio_node_set_position(app, model, (DioVec3){3000, 3000, 3000});
    dio_node_set_position(app, world->camera, (DioVec3){3000, 3000, 3010});
    world_draw(world);
    assert_int_equal(count_lit(world), 2 * 64);
    assert_grey(world_pixel(world, 1.5, -0.5), 1);
}

WORLD_TEST(m9_a_mesh_carried_outside_its_rest_bounds_is_not_culled) {
    DioNode model = world_spawn(world, arm_file(false));
    dio_node_set_position(app, model, (DioVec3){-51, 0, 0});
    assert_int_equal(world_draw(world)->culled, 1);
    dio_clip_play(app, model, "Reach", NULL, NULL);
    dio_app_step(app, 1);
    assert_int_equal(world_draw(world)->culled, 0);
    assert_grey(world_pixel(world, 0, 0), 1);
}

WORLD_TEST(m9_morphs_move_and_shade_each_instance_and_are_not_culled) {
    GltfBuilder b = {0};
    add_square(&b, 0.5f);
    GLTF_FLOATS(&b, "VEC3", 20, 0, 0, 20, 0, 0, 20, 0, 0, 20, 0, 0);
    GLTF_FLOATS(&b, "VEC3", 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0);
    world_spawn(world,
                gltf_finish(&b, "%s",
                            "'nodes':[{'mesh':0,'translation':[-40,0,0],'weights':[2,0]},{'mesh':0,"
                            "'weights':[0.1,0.75]}],"
                            "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'"
                            "indices':3,'material':0,"
                            "'targets':[{'POSITION':4},{'NORMAL':5}]}]}],'materials':[{" MATTE
                            "}]"));
    DioVec3 l = {0, 2, 1};
    world_add_light(world, DIO_LIGHT_DIRECTIONAL, 1, l);
    assert_int_equal(world_draw(world)->mesh_draw_calls, 1);
    assert_grey(world_pixel(world, 0, 0), shade_matte(FRONT, l));
    assert_grey(world_pixel(world, 2, 0), shade_matte((DioVec3){0, 0.75f, 1}, l));
}

WORLD_TEST(a_thousand_skinned_models_at_their_own_times_are_one_draw) {
    DioAsset asset = load_file(dio_app_assets(app), arm_file(false));
    for (int i = 0; i < 1000; i++) {
        DioNode model = dio_model_spawn(app, asset, NULL, NULL);
        dio_clip_play(app, model, "Swing", NULL, NULL);
        dio_clip_seek(app, model, i == 999 ? 0.999f : 0);
    }
    const DioStats *stats = world_draw(world);
    assert_int_equal(stats->mesh_draw_calls, 1);
    assert_int_equal(stats->draw_calls, 2);
    assert_int_equal(stats->triangles, 2000);
    assert_grey(world_pixel(world, 2, 0), 1);
    assert_grey(world_pixel(world, 0, 2), 1);
    assert_grey(world_pixel(world, 1.25, 1.25), 0);
}

WORLD_TEST(what_is_outside_any_plane_is_culled_and_what_touches_is_not) {
    DioAsset asset = load_file(dio_app_assets(app), square_file(1, UNLIT));
    const DioVec3 places[] = {{5.1f, 0, 0}, {-5.1f, 0, 0}, {0, 5.1f, 0}, {0, -5.1f, 0},
                              {0, 0, 11},   {0, 0, -91},   {4.8f, 0, 0}, {0, -4.8f, -89}};
    for (int i = 0; i < 8; i++)
        dio_node_set_position(app, dio_model_spawn(app, asset, NULL, NULL), places[i]);
    const DioStats *stats = world_draw(world);
    assert_int_equal(stats->culled, 6);
    assert_int_equal(stats->instances, 2);
    assert_int_equal(count_lit(world), 2 * 2 * 16);
}

WORLD_TEST(visibility_and_layers_are_inherited) {
    DioNode model = world_spawn(world, square_file(1, UNLIT)),
            square = dio_node_find(app, model, "Square");
    DioCameraOptions lens = dio_camera_options();
    dio_camera_get_options(app, world->camera, &lens, NULL);
    lens.cull_mask = 1U << 31;
    dio_camera_set_options(app, world->camera, &lens, NULL);
    assert_int_equal(world_draw(world)->instances, 0);
    dio_node_set_visibility_layer(app, model, 31);
    assert_int_equal(world_draw(world)->instances, 1);
    dio_node_set_visibility_layer(app, square, 31);
    dio_node_set_visible(app, model, false);
    assert_int_equal(world_draw(world)->instances, 0);
    assert_true(dio_node_is_visible(app, square));
    assert_int_equal(dio_node_visibility_layer(app, square), 31);
}

WORLD_TEST(multisampling_averages_an_edge_in_linear_light) {
    app = world_reopen(world, 4, 1);
    dio_node_set_position(app, world_spawn(world, square_file(1, UNLIT)), (DioVec3){0.0625f, 0, 0});
    world_draw(world);
    assert_grey(world_pixel(world, 0.875, 0), 1);
    assert_grey(world_pixel(world, 1, 0), 0.5);
}

WORLD_TEST(perspective_shrinks_by_distance_to_an_infinite_far_plane) {
    DioCameraOptions lens = dio_camera_options();
    lens.field_of_view = PI / 2;
    lens.far_plane = INFINITY;
    assert_true(dio_camera_set_options(app, world->camera, &lens, NULL));
    dio_node_set_scale(app, world->camera, (DioVec3){3, 2, 5});
    DioNode model = world_spawn(world, square_file(5, UNLIT));
    world_draw(world);
    assert_int_equal(count_lit(world), 32 * 32);
    dio_node_set_position(app, model, (DioVec3){0, 0, 10 - 4e5f});
    dio_node_set_scale(app, model, (DioVec3){1e4f, 1e4f, 1e4f});
    world_draw(world);
    assert_int_equal(count_lit(world), 8 * 8);
}

WORLD_TEST(a_files_camera_is_used_only_when_chosen) {
    GltfBuilder b = {0};
    add_square(&b, 1);
    DioNode model = world_spawn(
        world,
        gltf_finish(&b, "%s",
                    "'nodes':[{'mesh':0},{'name':'Close','camera':0,'translation':[0,0,5]}],'"
                    "meshes':[{'primitives':[" SQUARE "]}],"
                    "'materials':[{" UNLIT "}],'cameras':[{'type':'orthographic','orthographic':{'"
                    "xmag':2,'ymag':2,'znear':0,'zfar':9}}]"));
    world_draw(world);
    assert_int_equal(count_lit(world), 16 * 16);
    assert_true(dio_camera_use(app, dio_node_find(app, model, "Close"), NULL));
    world_draw(world);
    assert_int_equal(count_lit(world), 32 * 32);
}

WORLD_TEST(without_a_camera_a_model_of_any_size_is_framed) {
    const float sizes[] = {1e-4f, 1, 1e5f};
    dio_app_set_default_lights(app, true);
    for (int i = 0; i < 3; i++) {
        dio_node_destroy(app, dio_app_world(app));
        world_spawn(world, square_file(sizes[i], MATTE));
        world_draw(world);
        assert_in_range(count_lit(world), 900, 3000);
        for (int edge = 0; edge < WORLD_PIXELS; edge++) {
            assert_int_equal(world->pixels[0][edge][0] + world->pixels[WORLD_PIXELS - 1][edge][0] +
                                 world->pixels[edge][0][0] +
                                 world->pixels[edge][WORLD_PIXELS - 1][0],
                             0);
        }
        DioVec3 eye = dio_node_world_position(app, dio_app_camera(app));
        assert_true(eye.x > 0 && eye.y > 0 && eye.z > 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(back_faces_show_only_when_double_sided_and_are_lit_as_fronts),
        world_test(m5_a_primitive_of_more_than_65535_vertices_is_drawn_whole),
        world_test(m6_mirrored_and_uneven_scales_keep_faces_and_normals_right),
        world_test(m6_a_mirrored_or_stretched_joint_keeps_faces_and_normals_right),
        world_test(m15_no_normals_is_flat_shading_and_no_uvs_is_0_0),
        world_test(m4_eight_influences_among_600_joints_deform_on_the_gpu),
        world_test(m3_a_skinned_model_3_km_away_is_drawn_as_at_the_origin),
        world_test(m9_a_mesh_carried_outside_its_rest_bounds_is_not_culled),
        world_test(m9_morphs_move_and_shade_each_instance_and_are_not_culled),
        world_test(a_thousand_skinned_models_at_their_own_times_are_one_draw),
        world_test(what_is_outside_any_plane_is_culled_and_what_touches_is_not),
        world_test(visibility_and_layers_are_inherited),
        world_test(multisampling_averages_an_edge_in_linear_light),
        world_test(perspective_shrinks_by_distance_to_an_infinite_far_plane),
        world_test(a_files_camera_is_used_only_when_chosen),
        world_test(without_a_camera_a_model_of_any_size_is_framed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
