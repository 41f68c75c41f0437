// Skinning on the CPU: where vertices end up, and the boxes that are used to cull them.
#include "support/world.h"

#include "anim/measure.h"
#include "game/assets.h"

#include <stdlib.h>
#include <string.h>

static int set_up(void **state) {
    *state = dio_assets_create(NULL, NULL);
    return *state ? 0 : 1;
}

static int tear_down(void **state) {
    dio_assets_destroy(*state);
    return 0;
}

#define SKINNED_SQUARE                                                                             \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':4,'WEIGHTS_0':5},'indices':"  \
    "3}]}]"

// Every corner follows joints 0 and 1 by these weights.
static void add_skinned_square(GltfBuilder *b, float half, float w0, float w1) {
    add_square(b, half);
    GLTF_ARRAY(b, "VEC4", GLTF_U8, uint8_t, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0);
    GLTF_FLOATS(b, "VEC4", w0, w1, 0, 0, w0, w1, 0, 0, w0, w1, 0, 0, w0, w1, 0, 0);
}

static DioMeasure measure(DioAssets *assets, DioAsset asset, const char *clip, float time) {
    DioMeasure result;
    assert_true(dio_asset_measure(assets, asset, clip, time, &result, NULL));
    return result;
}

static void m1_every_ancestor_counts_but_not_the_mesh_node(void **state) {
    GltfBuilder b = {0};
    add_skinned_square(&b, 100, 0, 1);
    GLTF_FLOATS(&b, "SCALAR", 0, 1);
    GLTF_FLOATS(&b, "VEC3", 0, 0, 100, 0, 0, 500);
    DioAsset asset = load_file(
        *state,
        gltf_finish(
            &b, "%s",
            "'scenes':[{'nodes':[0,5]}],'nodes':[{'translation':[5,0,0],'children':[1]},"
            "{'scale':[0.01,0.01,0.01],'children':[2]},{'translation':[100,0,0],'children':[3]},"
            "{'name':'no joint','translation':[0,200,0],'children':[4]},{'translation':[0,0,100]},"
            "{'mesh':0,'skin':0,'translation':[50,50,50],'scale':[7,7,7]}],'skins':[{'joints':[2,4]"
            "}],"
            "'animations':[{'name':'Clip','samplers':[{'input':6,'output':7}],"
            "'channels':[{'sampler':0,'target':{'node':4,'path':'translation'}}]}]"
            "," SKINNED_SQUARE));
    DioMeasure rest = measure(*state, asset, NULL, 0), moved = measure(*state, asset, "Clip", 0.5f);
    assert_vec3_near(rest.centroid, 6, 2, 1, 1e-5);
    assert_vec3_near(moved.centroid, 6, 2, 3, 1e-5);
    assert_near(rest.area, 4, 1e-5);
    assert_near(moved.area, 4, 1e-5);
}

static void m2_one_mesh_under_skins_with_equal_joint_names(void **state) {
    GltfBuilder b = {0};
    add_skinned_square(&b, 1, 0, 1);
    // The third skin shares a joint with each of the others, and names a skeleton that is no root.
    DioAsset asset = load_file(
        *state,
        gltf_finish(&b, "%s",
                    "'nodes':[{'name':'Bone','children':[1]},{'name':'Tip','translation':[10,0,0]},"
                    "{'name':'Bone','children':[3],'translation':[0,5,0]},{'name':'Tip','"
                    "translation':[0,15,0]},"
                    "{'mesh':0,'skin':0},{'mesh':0,'skin':1},{'mesh':0,'skin':2}],"
                    "'skins':[{'joints':[0,1]},{'joints':[2,3]},{'joints':[1,2],'skeleton':1}]"
                    "," SKINNED_SQUARE));
    DioMeasure result = measure(*state, asset, NULL, 0);
    assert_int_equal(result.triangles, 6);
    assert_vec3_near(result.bounds.max, 11, 21, 0, 1e-5);
    assert_vec3_near(result.centroid, 10 / 3.0f, 25 / 3.0f, 0, 1e-5);
}

static void m3_bad_weights_far_from_the_origin_make_no_spikes(void **state) {
    const float cases[][3] = {{0.49f, 0.49f, 3001}, {0, 0, 3000}};
    for (int i = 0; i < 2; i++) {
        GltfBuilder b = {0};
        add_skinned_square(&b, 1, cases[i][0], cases[i][1]);
        DioAsset asset = load_file(
            *state,
            gltf_finish(
                &b, "%s",
                "'nodes':[{'translation':[3000,0,0],'children':[1]},{'translation':[2,0,0]},"
                "{'mesh':0,'skin':0}],'skins':[{'joints':[0,1]}]," SKINNED_SQUARE));
        DioMeasure result = measure(*state, asset, NULL, 0);
        assert_vec3_near(result.bounds.min, cases[i][2] - 1, -1, 0, 1e-3);
        assert_vec3_near(result.bounds.max, cases[i][2] + 1, 1, 0, 1e-3);
    }
}

static void the_rest_pose_may_differ_from_the_bind_pose(void **state) {
    GltfBuilder b = {0};
    add_skinned_square(&b, 1, 1, 0);
    GLTF_FLOATS(&b, "MAT4", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0,
                0, 0, 1, 0, 0, 0, 0, 1);
    DioAsset asset = load_file(
        *state, gltf_finish(&b, "%s",
                            "'nodes':[{'rotation':[0,0,0.70710678,0.70710678],'children':[1]},{},{'"
                            "mesh':0,'skin':0}],"
                            "'skins':[{'joints':[0,1],'inverseBindMatrices':6}]," SKINNED_SQUARE));
    assert_vec3_near(measure(*state, asset, NULL, 0).centroid, 0, 3, 0, 1e-5);
}

enum { JOINTS = 21, VERTICES = 9003 };

static float random_between(uint32_t *seed, float low, float high) {
    *seed = *seed * 1664525 + 1013904223;
    return low + (high - low) * (float)(*seed >> 8) / (1 << 24);
}

// A random tree of turned and unevenly scaled joints, and random vertices with morph offsets.
static DioAsset load_random_rig(DioAssets *assets, uint32_t seed, int sets) {
    static float vectors[VERTICES * 3], weights[VERTICES * 4];
    static uint8_t joints[VERTICES * 4];
    GltfBuilder b = {0};
    for (int array = 0; array < 3; array++) {
        for (int i = 0; i < VERTICES * 3; i++) vectors[i] = random_between(&seed, -1, 1);
        gltf_add_accessor(&b, "VEC3", GLTF_F32, vectors, sizeof vectors);
    }
    for (int set = 0; set < sets; set++) {
        for (int i = 0; i < VERTICES * 4; i++) {
            joints[i] = (uint8_t)((i / 4 + 2 * (i % 4 + 4 * set)) % JOINTS);
            weights[i] = random_between(&seed, 0.01f, 1);
        }
        gltf_add_accessor(&b, "VEC4", GLTF_U8, joints, sizeof joints);
        gltf_add_accessor(&b, "VEC4", GLTF_F32, weights, sizeof weights);
    }
    char nodes[8192] = "", indices[256] = "";
    for (int j = 0; j < JOINTS; j++) {
        float r[9];
        for (int i = 0; i < 9; i++) r[i] = random_between(&seed, i < 6 ? -1 : 0.5f, 1.5f);
        DioQuat q = dio_quat_from_axis_angle(vec3_load(r + 3), r[0] * 3);
        text_format(strchr(nodes, 0), 256,
                    "{'translation':[%f,%f,%f],'rotation':[%f,%f,%f,%f],'scale':[%f,%f,%f]", r[0],
                    r[1], r[2], q.x, q.y, q.z, q.w, r[6], r[7], r[8]);
        if (2 * j + 2 < JOINTS)
            text_format(strchr(nodes, 0), 32, ",'children':[%d,%d]", 2 * j + 1, 2 * j + 2);
        text_format(strchr(nodes, 0), 8, "},");
        text_format(strchr(indices, 0), 8, "%s%d", j ? "," : "", j);
    }
    return load_file(assets,
                     gltf_finish(&b,
                                 "'nodes':[%s{'mesh':0,'skin':0}],'skins':[{'joints':[%s]}],'"
                                 "meshes':[{'weights':[3],'primitives':[{"
                                 "'targets':[{'POSITION':2}],'attributes':{'POSITION':0,'NORMAL':1,"
                                 "'JOINTS_0':3,'WEIGHTS_0':4%s}}]}]",
                                 nodes, indices, sets == 2 ? ",'JOINTS_1':5,'WEIGHTS_1':6" : ""));
}

// Scale, then turn, then move, for the joint and each of its ancestors: no matrices.
static DioVec3 carry(const Prefab *prefab, uint32_t node, DioVec3 v, bool is_point) {
    for (; node != NO_INDEX; node = prefab->nodes[node].parent) {
        const Transform *t = &prefab->nodes[node].rest;
        v = dio_quat_rotate(t->rotation,
                            (DioVec3){v.x * t->scale.x, v.y * t->scale.y, v.z * t->scale.z});
        if (is_point) v = vec3_add(v, t->position);
    }
    return v;
}

static DioVec3 skin_by_hand(const Prefab *prefab, size_t vertex, DioVec3 v, bool is_point) {
    const Mesh *mesh = &prefab->meshes[0];
    DioVec3 sum = {0};
    for (size_t i = vertex * mesh->influence_stride; i < (vertex + 1) * mesh->influence_stride;
         i++) {
        DioVec3 carried = carry(prefab, prefab->skins[0].joints[mesh->joints[i]], v, is_point);
        sum = vec3_add(sum, vec3_scale(carried, mesh->weights[i]));
    }
    return sum;
}

static void assert_inside(DioBounds box, DioVec3 point) {
    DioBounds widened = bounds_with_point(box, point);
    assert_near(vec3_length(vec3_sub(widened.min, box.min)) +
                    vec3_length(vec3_sub(widened.max, box.max)),
                0, 0);
}

static void random_rigs_skin_by_the_formula_within_their_bounds(void **state) {
    DioAssets *assets = *state;
    for (uint32_t seed = 1; seed <= 4; seed++) {
        AssetRevision *revision =
            registry_get(&assets->registry, load_random_rig(assets, seed, 1 + (int)seed % 2));
        const Prefab *prefab = revision->prefab;
        const Mesh *mesh = &prefab->meshes[0];
        assert_int_equal(mesh->influence_stride, seed % 2 ? 8 : 4);
        PosedPrefab posed;
        assert_true(posed_prefab_init(&posed, revision, NO_INDEX, 0));
        Deformer deformer = {.jobs = assets->jobs};
        Deformed out;
        assert_true(deformer_run(&deformer, &posed.pose, JOINTS, mesh, true, &out));
        DioBounds morphed_box =
            pose_skin_bounds(&posed.pose, 0, mesh, pose_weights_of(&posed.pose, JOINTS));
        for (size_t v = 0; v < mesh->vertex_count; v++) {
            DioVec3 rest = vec3_load(mesh->positions + v * 3);
            DioVec3 morphed =
                vec3_add(rest, vec3_scale(vec3_load(mesh->targets[0].positions + v * 3), 3));
            DioVec3 p = skin_by_hand(prefab, v, morphed, true);
            DioVec3 n = skin_by_hand(prefab, v, vec3_load(mesh->normals + v * 3), false);
            assert_vec3_near(vec3_load(out.positions + v * 3), p.x, p.y, p.z, 1e-4);
            assert_vec3_near(vec3_load(out.normals + v * 3), n.x, n.y, n.z, 1e-4);
            assert_inside(morphed_box, p);
            uint32_t strongest = prefab->skins[0].joints[mesh->joints[v * mesh->influence_stride]];
            assert_inside(posed.pose.bounds[0], carry(prefab, strongest, rest, true));
        }
        deformer_release(&deformer);
        posed_prefab_release(&posed);
    }
}

// Joint j moves by j along X, and vertex v has 1 + v % 4 of them, in equal shares.
static void a_run_of_any_length_is_skinned_and_nothing_beside_it_is_written(void **state) {
    (void)state;
    enum { MOST = 14, GUARD = 3 };
    alignas(32) DioMat4 palette[4] = {0};
    for (int j = 0; j < 4; j++) {
        palette[j].m[0] = palette[j].m[5] = palette[j].m[10] = 1;
        palette[j].m[12] = (float)j;
    }
    float in[MOST * 3], weights[MOST][4];
    uint16_t joints[MOST][4];
    for (int i = 0; i < MOST * 3; i++) in[i] = (float)(i + 1);
    for (int i = 0; i < MOST * 4; i++) {
        int used = 1 + i / 4 % 4;
        weights[i / 4][i % 4] = i % 4 < used ? 1 / (float)used : 0;
        joints[i / 4][i % 4] = (uint16_t)(i % 4 < used ? i % 4 : 0);
    }
    for (int count = 0; count <= MOST; count++) {
        float positions[MOST * 3 + 2 * GUARD] = {0}, normals[MOST * 3 + 2 * GUARD] = {0};
        SkinRun run = {in,
                       in,
                       (const uint16_t *)joints,
                       (const float *)weights,
                       4,
                       (uint32_t)count,
                       positions + GUARD,
                       normals + GUARD};
        anim_kernels(simd_detect())->skin(palette, &run);
        for (int i = -GUARD; i < MOST * 3 + GUARD; i++) {
            bool is_inside = i >= 0 && i < count * 3;
            float moved = is_inside && i % 3 == 0 ? (float)(i / 3 % 4) / 2 : 0;
            assert_near(normals[GUARD + i], is_inside ? in[i] : 0, 1e-4);
            assert_near(positions[GUARD + i], is_inside ? in[i] + moved : 0, 1e-4);
        }
    }
}

static void the_result_is_the_same_on_any_number_of_threads(void **state) {
    DioMeasure alone = {0};
    (void)state;
    for (int32_t threads = 1; threads <= 4; threads++) {
        DioAssetsOptions options = dio_assets_options();
        options.threads = threads;
        DioAssets *assets = dio_assets_create(&options, NULL);
        DioMeasure result = measure(assets, load_random_rig(assets, 7, 1), NULL, 0);
        if (threads == 1) alone = result;
        assert_true(result.area > 0);
        assert_near(result.area, alone.area, 0);
        dio_assets_destroy(assets);
    }
}

static void the_environment_chooses_the_kernels(void **state) {
    (void)state;
    bool forced = getenv("DIORAMA_SIMD") != NULL;
    bool portable = anim_kernels(simd_detect()) == anim_kernels(SIMD_BASELINE);
#if SIMD_HAS_AVX2
    assert_int_equal(portable,
                     forced || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma"));
#else
    assert_true(portable || forced);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(m1_every_ancestor_counts_but_not_the_mesh_node),
        cmocka_unit_test(m2_one_mesh_under_skins_with_equal_joint_names),
        cmocka_unit_test(m3_bad_weights_far_from_the_origin_make_no_spikes),
        cmocka_unit_test(the_rest_pose_may_differ_from_the_bind_pose),
        cmocka_unit_test(random_rigs_skin_by_the_formula_within_their_bounds),
        cmocka_unit_test(a_run_of_any_length_is_skinned_and_nothing_beside_it_is_written),
        cmocka_unit_test(the_result_is_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_environment_chooses_the_kernels),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
