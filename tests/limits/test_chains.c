// A chain of 100,000 nodes, on a stack that could not hold three bytes for each; and many names.
#include "limits/yard.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINKS = 100000, STACK_SIZE = 256 << 10, PIXELS = 16 };

static DioApp *open_app(void) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = PIXELS;
    options.threads = 1;
    DioApp *app = dio_app_create("Limits", &options, NULL);
    assert_non_null(app);
    return app;
}

// Each link is 1/1024 along X from the last. The tip shows a triangle, and in a second the clip
// lifts the first link by 1.
static const char *write_chain(Yard *yard, bool is_skinned) {
    char *nodes = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&nodes, &size);
    assert_non_null(text);
    for (int i = 1; i < LINKS; i++)
        fprintf(text, "{'name':'n','children':[%d],'translation':[%s,0,0]},", i,
                i > 1 ? "0.0009765625" : "0");
    fclose(text);
    GltfBuilder builder = {0};
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    GLTF_FLOATS(&builder, "SCALAR", 0, 1, 2);
    GLTF_FLOATS(&builder, "VEC3", 0, 0, 0, 0, 1, 0, 0, 2, 0);
    GLTF_ARRAY(&builder, "VEC4", GLTF_U8, uint8_t, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GLTF_FLOATS(&builder, "VEC4", 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
    GltfFile file =
        gltf_finish(&builder,
                    "'nodes':[%s{'name':'tip','mesh':0%s}],%s"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0%s}}]}],"
                    "'animations':[{'name':'lift','samplers':[{'input':1,'output':2}],"
                    "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]",
                    nodes, is_skinned ? ",'skin':0" : "",
                    is_skinned ? yard_text(yard, "'skins':[{'joints':[0,%d]}],", LINKS - 2) : "",
                    is_skinned ? ",'JOINTS_0':3,'WEIGHTS_0':4" : "");
    free(nodes);
    return yard_write_glb(yard, "chain.glb", file);
}

// What the thread found. It asserts nothing itself, since cmocka would leave it by longjmp.
typedef struct Trial {
    const char *path, *pack;
    bool is_scene;
    DioError error;
    bool is_done, is_gone;
    int32_t node_count;
    int64_t triangles_drawn;
    DioMeasure measure;
    DioVec3 tip;
} Trial;

static bool inspect(Trial *trial, DioAssets *assets, DioAsset asset) {
    const DioAssetInfo *info = dio_asset_info(assets, asset);
    if (info) trial->node_count = info->node_count;
    return dio_asset_measure(assets, asset, "lift", 1, &trial->measure, &trial->error);
}

static bool use(Trial *trial, DioApp *app) {
    DioError *error = &trial->error;
    DioAssets *assets = dio_app_assets(app);
    if (trial->pack && !dio_pack_write(assets, &trial->path, 1, trial->pack, NULL, error))
        return false;
    DioAsset asset = dio_asset_load(assets, trial->path, NULL, error);
    if (!asset.id || (!trial->is_scene && !inspect(trial, assets, asset))) return false;
    DioNode root = trial->is_scene ? dio_scene_spawn(app, asset, (DioNode){0}, NULL, error)
                                   : dio_model_spawn(app, asset, NULL, error);
    if (!root.id || (!trial->is_scene && !dio_clip_play(app, root, "lift", NULL, error)))
        return false;
    for (int i = 0; i < 10; i++) dio_app_step(app, 0.1f);
    DioNode tip = dio_node_find(app, root, "tip");
    trial->tip = dio_node_world_position(app, tip);
    DioNode camera = dio_camera_create(app, NULL, error);
    dio_node_set_position(app, camera, (DioVec3){trial->tip.x, trial->tip.y, 5});
    uint8_t pixels[PIXELS * PIXELS * 4];
    if (!dio_app_read_pixels(app, pixels, sizeof pixels, error)) return false;
    trial->triangles_drawn = dio_app_stats(app)->triangles;
    dio_node_destroy(app, root);
    trial->is_gone = !dio_node_is_valid(app, tip);
    return true;
}

static void *run_trial(void *context) {
    Trial *trial = context;
    DioApp *app = open_app();
    trial->is_done = use(trial, app);
    dio_app_destroy(app);
    return NULL;
}

static void try_on_a_small_stack(Trial trial) {
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_trial, &trial), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    if (!trial.is_done) fail_msg("%s", trial.error.message);
    assert_vec3_near(trial.tip, (LINKS - 2) / 1024.0f, 1, 0, 1e-3);
    assert_true(trial.triangles_drawn >= 1);
    assert_true(trial.is_gone);
    if (trial.is_scene) return;
    assert_int_equal(trial.node_count, LINKS);
    assert_vec3_near(trial.measure.bounds.min, (LINKS - 2) / 1024.0f, 1, 0, 1e-3);
}

YARD_TEST(a_chain_as_gltf_cooked_and_in_a_scene) {
    const char *pack = scratch_path(&yard->scratch, "chain.diopack");
    try_on_a_small_stack((Trial){write_chain(yard, false), pack, .is_scene = false});
    try_on_a_small_stack((Trial){.path = yard_text(yard, "%s/chain.glb", pack)});
    try_on_a_small_stack(
        (Trial){yard_write(yard, "chain.dioscene", "%s",
                           "{'version':1,'items':[{'file':'chain.glb','clip':'lift'}]}"),
                .is_scene = true});
}

YARD_TEST(a_chain_of_joints) { try_on_a_small_stack((Trial){.path = write_chain(yard, true)}); }

YARD_TEST(names_are_found_while_others_come_and_go) {
    enum { COUNT = 3000 };
    static DioAsset loaded[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const char *name = yard_text(yard, "%d.bin", i);
        loaded[i] = dio_asset_load_memory(yard->assets, name, "x", 1, NULL, NULL);
        assert_true(dio_asset_add_name(yard->assets, loaded[i], name, NULL));
    }
    for (int i = 0; i < COUNT; i += 3)
        assert_true(dio_asset_unload(yard->assets, yard_text(yard, "%d.bin", i), NULL));
    for (int i = 0; i < COUNT; i++) {
        DioAsset found =
            dio_asset_load(yard->assets, yard_text(yard, "%d.bin", i), NULL, &yard->error);
        assert_int_equal(found.id, i % 3 ? loaded[i].id : 0);
    }
}

static void keep_error(DioApp *app, const char *name, DioAsset asset, const DioError *error,
                       void *user) {
    (void)app, (void)name, (void)asset;
    *(DioError *)user = error ? *error : (DioError){.code = DIO_ERROR_ARGUMENT};
}

YARD_TEST(a_background_load_keeps_the_limits_that_it_began_with) {
    DioManifestEntry entry = {
        .path = yard_write(yard, "two.gltf", "%s", "{'asset':{'version':'2.0'},'nodes':[{},{}]}")};
    DioApp *app = open_app();
    DioLimits limits = dio_limits();
    limits.nodes = 1;
    assert_true(dio_assets_set_limits(dio_app_assets(app), &limits, NULL));
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    options.on_asset = keep_error;
    options.user = &yard->error;
    assert_true(dio_preload(app, &entry, 1, DIO_STAGE_NONE, &options, NULL));
    assert_true(dio_assets_set_limits(dio_app_assets(app), NULL, NULL));
    while (dio_preload_progress(app) < 1) dio_app_step(app, 0.01f);
    assert_int_equal(yard->error.code, DIO_ERROR_LIMIT);
    dio_app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        yard_test(a_chain_as_gltf_cooked_and_in_a_scene),
        yard_test(a_chain_of_joints),
        yard_test(names_are_found_while_others_come_and_go),
        yard_test(a_background_load_keeps_the_limits_that_it_began_with),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
