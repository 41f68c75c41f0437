// The cases that animate skinned models: pose, skin and crowd.
#include "bench.h"
#include "inputs.h"

#include "anim/deform.h"
#include "game/app.h"
#include "scene/playback.h"

#include <diorama/diorama.h>

#include <stdlib.h>

enum { MODELS = 1000, SKINNED_MODELS = 100 };

#define STEP (1.0f / 60)

typedef struct Herd {
    DioApp *app;
    AssetRevision *revision;
    DioNode *models;
    int32_t count;
    DioBounds at_rest;
    // For the skin case.
    Deformer deformer;
    Mesh mesh;
    uint32_t mesh_node;
    float *normals;
} Herd;

static DioAsset load_model(DioApp *app, const char *path, DioError *error) {
    if (path) return dio_asset_load(dio_app_assets(app), path, NULL, error);
    Glb glb = {0};
    DioAsset asset = {0};
    if (input_creature(&glb) || error_no_memory(error)) {
        asset = dio_asset_load_memory(dio_app_assets(app), "starfish.glb", glb.items, glb.count,
                                      NULL, error);
    }
    free(glb.items);
    return asset;
}

// Each model is at its own time: multiples of the golden ratio spread them evenly over the clip.
static bool set_up_herd(Run *run, const Settings *settings, int usual_count, DioError *error) {
    Herd *herd = run->state;
    int count = herd->count = sized(settings, usual_count);
    herd->models = ARENA_NEW(&run->arena, DioNode, (size_t)count);
    if (!herd->models) return error_no_memory(error);
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = settings->pixels;
    options.samples = 1;
    options.cast_ground_shadow = false;
    options.threads = settings->threads;
    herd->app = dio_app_create("diorama-bench", &options, error);
    DioAsset asset = herd->app ? load_model(herd->app, settings->model, error) : (DioAsset){0};
    if (asset.id == 0) return false;
    herd->revision = registry_get(&herd->app->assets->registry, asset);
    const Prefab *prefab = herd->revision->prefab;
    if (prefab->skin_count == 0 || prefab->clip_count == 0) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: this case needs a skin and a clip",
                         prefab->path);
    }
    uint32_t walk = prefab_find_clip(prefab, "Walk", error);
    const Clip *clip = &prefab->clips[walk == NO_INDEX ? 0 : walk];
    for (int i = 0; i < count; i++) {
        herd->models[i] = dio_model_spawn(herd->app, asset, NULL, error);
        if (i == 0) dio_node_bounds(herd->app, herd->models[0], &herd->at_rest);
        if (!herd->models[i].id ||
            !dio_clip_play(herd->app, herd->models[i], clip->name, NULL, error))
            return false;
        dio_clip_seek(herd->app, herd->models[i], clip->duration * (float)fmod(i * 0.618034, 1));
    }
    scene_settle(&herd->app->scene, 1);
    return true;
}

static void tear_down(Run *run) {
    Herd *herd = run->state;
    deformer_release(&herd->deformer);
    free(herd->normals);
    dio_app_destroy(herd->app);
}

static const Pose *pose_of(const Herd *herd, int model) {
    return &model_at(&herd->app->scene, app_slot(herd->app, herd->models[model]))->pose;
}

static bool set_up_pose(Run *run, const Settings *settings, DioError *error) {
    Herd *herd = run->state;
    if (!set_up_herd(run, settings, MODELS, error)) return false;
    const Rig *rig = pose_of(herd, 0)->rig;
    for (uint32_t s = 0; s < rig->skeleton_count; s++)
        run->items += (int64_t)herd->count * rig->skeletons[s].lane_count;
    return true;
}

// Everything that a frame does before it starts to draw, the skeletons' bounds included.
static bool pose(Run *run, DioError *error) {
    (void)error;
    Herd *herd = run->state;
    dio_app_step(herd->app, STEP);
    scene_settle(&herd->app->scene, 1);
    return true;
}

static bool pose_on_one_thread(Run *run, DioError *error) {
    Scene *scene = &((Herd *)run->state)->app->scene;
    JobPool *jobs = scene->jobs;
    scene->jobs = NULL;
    bool done = pose(run, error);
    scene->jobs = jobs;
    return done;
}

static bool add_up_joint_origins(Run *run, DioError *error) {
    (void)error;
    const Herd *herd = run->state;
    for (int i = 0; i < herd->count; i++) {
        const Pose *posed = pose_of(herd, i);
        for (uint32_t s = 0; s < posed->rig->skeleton_count; s++) {
            const Skeleton *skeleton = &posed->rig->skeletons[s];
            for (uint32_t lane = 0; lane < skeleton->lane_count; lane++) {
                const Affine *joint = &posed->matrices[skeleton->first_lane + lane];
                sums_add_vector(&run->sums, 0,
                                (float[]){joint->m[0][3], joint->m[1][3], joint->m[2][3]});
            }
        }
    }
    return true;
}

static void choose_largest_skinned_mesh(Herd *herd) {
    const Prefab *prefab = herd->revision->prefab;
    for (uint32_t n = 0; n < prefab->node_count; n++) {
        if (prefab->nodes[n].skin == NO_INDEX) continue;
        const Shape *shape = &prefab->shapes[prefab->nodes[n].shape];
        for (uint32_t i = 0; i < shape->part_count; i++) {
            const Mesh *mesh = &prefab->meshes[prefab->parts[shape->parts[i]].mesh];
            if (mesh->influence_stride == 0 || mesh->vertex_count <= herd->mesh.vertex_count)
                continue;
            herd->mesh = *mesh;
            herd->mesh_node = n;
        }
    }
}

static bool set_up_skin(Run *run, const Settings *settings, DioError *error) {
    Herd *herd = run->state;
    if (!set_up_herd(run, settings, SKINNED_MODELS, error)) return false;
    choose_largest_skinned_mesh(herd);
    Mesh *mesh = &herd->mesh;
    if (mesh->vertex_count == 0)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s", "the model has no skinned mesh");
    herd->deformer.jobs = herd->app->scene.jobs;
    run->items = (int64_t)herd->count * mesh->vertex_count;
    if (mesh->normals) return true;
    // The case is to skin normals too, so a mesh that has none is given some.
    mesh->normals = herd->normals = calloc((size_t)mesh->vertex_count * 3, sizeof(float));
    if (!herd->normals) return error_no_memory(error);
    for (size_t at = 0; at < (size_t)mesh->vertex_count * 3; at += 3) {
        vec3_store(herd->normals + at,
                   vec3_normalize(vec3_load(mesh->positions + at), (DioVec3){0, 1, 0}));
    }
    return true;
}

static bool skin(Run *run, DioError *error) {
    Herd *herd = run->state;
    for (int i = 0; i < herd->count; i++) {
        Deformed deformed;
        if (!deformer_run(&herd->deformer, pose_of(herd, i), herd->mesh_node, &herd->mesh, true,
                          &deformed)) {
            return error_no_memory(error);
        }
    }
    return true;
}

// Of the last model, and by corners, so that welding does not change the sums.
static bool add_up_corners(Run *run, DioError *error) {
    (void)error;
    const Herd *herd = run->state;
    for (uint32_t corner = 0; corner < herd->mesh.index_count; corner++) {
        size_t at = (size_t)mesh_index(&herd->mesh, corner) * 3;
        sums_add_vector(&run->sums, 0, herd->deformer.skinned_positions.items + at);
        sums_add_vector(&run->sums, 3, herd->deformer.skinned_normals.items + at);
    }
    return true;
}

// The layout is that of peers/raylib_driver.c, in units of the model's size.
static bool set_up_crowd(Run *run, const Settings *settings, DioError *error) {
    Herd *herd = run->state;
    if (!set_up_herd(run, settings, MODELS, error)) return false;
    const Prefab *prefab = herd->revision->prefab;
    for (uint32_t i = 0; i < prefab->material_count; i++)
        ((Material *)prefab->materials)[i].unlit = true;
    float spacing = vec3_length(vec3_sub(herd->at_rest.max, herd->at_rest.min));
    int columns = (int)ceil(sqrt(herd->count));
    float middle = (float)(columns - 1) / 2, spread = (float)columns / 32;
    for (int i = 0; i < herd->count; i++) {
        div_t place = div(i, columns);
        DioVec3 position = {(float)place.rem - middle, 0, (float)place.quot - middle};
        dio_node_set_position(herd->app, herd->models[i], vec3_scale(position, spacing));
    }
    DioCameraOptions lens = dio_camera_options();
    lens.near_plane = spacing / 2;
    lens.far_plane = spacing * 110 * spread;
    DioNode camera = dio_camera_create(herd->app, &lens, error);
    dio_node_set_position(herd->app, camera,
                          (DioVec3){0, spacing * 37 * spread, spacing * 37 * spread});
    dio_node_look_at(herd->app, camera, (DioVec3){0});
    run->items = herd->count;
    run->pictured = herd->app;
    return camera.id != 0;
}

static bool crowd(Run *run, DioError *error) {
    Herd *herd = run->state;
    dio_app_step(herd->app, STEP);
    if (!dio_app_draw(herd->app, error)) return false;
    const DioStats *stats = dio_app_stats(herd->app);
    run->draw_calls = stats->mesh_draw_calls;
    run->all_draw_calls = stats->draw_calls;
    return stats->culled == 0 ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s", "some of the models are out of view");
}

const Case pose_case = {.name = "pose",
                        .item = "joints",
                        .iterations = 300,
                        .state_size = sizeof(Herd),
                        .set_up = set_up_pose,
                        .iterate = pose,
                        .baseline = pose_on_one_thread,
                        .add_up = add_up_joint_origins,
                        .tear_down = tear_down,
                        .baseline_is_one_thread = true};

const Case skin_case = {.name = "skin",
                        .item = "vertices",
                        .iterations = 300,
                        .state_size = sizeof(Herd),
                        .set_up = set_up_skin,
                        .iterate = skin,
                        .add_up = add_up_corners,
                        .tear_down = tear_down};

const Case crowd_case = {.name = "crowd",
                         .item = "models",
                         .iterations = 30,
                         .state_size = sizeof(Herd),
                         .set_up = set_up_crowd,
                         .iterate = crowd,
                         .tear_down = tear_down};
