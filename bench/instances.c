// 100,000 trees of which a tenth are in view, against bare OpenGL drawing only that tenth.
#include "bench.h"

#include "game/app.h"
#include "game/cameras.h"
#include "render/world_pass.h"

#include <diorama/diorama.h>

#include <epoxy/gl.h>
#include <string.h>

// A cone has as many triangles round it as segments, and two fewer in its base.
enum { TREES = 100000, SEGMENTS = 11, TRIANGLES = 2 * SEGMENTS - 2, TARGET = 64 };

#define FOREST_RADIUS 500.0f

typedef struct Forest {
    DioApp *app;
    // The baseline has a context of its own. The engine's pass draws in it once, which leaves the
    // shader, its uniforms and a buffer of the trees in view bound for bare OpenGL.
    DioApp *bare;
    Gpu gpu;
    Resources resources;
    WorldPass pass;
    int64_t in_view;
    uint8_t picture[TARGET][TARGET][4];
} Forest;

// Evenly over a disc.
static bool plant(DioApp *app, DioInstance *tree, void *user) {
    (void)app, (void)user;
    float distance = FOREST_RADIUS * sqrtf(tree->position.x), angle = 2 * PI * tree->position.z;
    tree->position = (DioVec3){distance * cosf(angle), 2, distance * sinf(angle)};
    return true;
}

// The camera is in the middle, and sees a tenth of the way round.
static bool open_forest(DioApp **opened, const Settings *settings, DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = TARGET;
    options.samples = 1;
    options.cast_ground_shadow = false;
    options.threads = settings->threads;
    DioApp *app = *opened = dio_app_create("instances", &options, error);
    if (!app) return false;
    DioCameraOptions lens = dio_camera_options();
    lens.field_of_view = 2 * PI / 10;
    lens.far_plane = 2 * FOREST_RADIUS;
    DioNode camera = dio_camera_create(app, &lens, error);
    dio_node_set_position(app, camera, (DioVec3){0, 20, 0});
    DioMeshOptions look = dio_mesh_options();
    look.segments = SEGMENTS;
    DioAsset tree = dio_mesh_create_cone(dio_app_assets(app), 1, 4, &look, error);
    DioNode set = tree.id && camera.id ? dio_instances_spawn(app, tree, NULL, error) : (DioNode){0};
    DioScatterOptions scatter = dio_scatter_options();
    scatter.place = plant;
    int32_t trees = sized(settings, TREES);
    return set.id && dio_instances_scatter(app, set, trees, (DioBounds){.max = {1, 0, 1}}, &scatter,
                                           error) == trees;
}

static void draw_bare(const Forest *forest) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glDrawElementsInstanced(GL_TRIANGLES, TRIANGLES * 3, GL_UNSIGNED_SHORT, NULL,
                            (GLsizei)forest->in_view);
    glFinish();
}

static bool set_up_baseline(Forest *forest, DioError *error) {
    DioApp *app = forest->bare;
    gpu_init(&forest->gpu);
    forest->resources.gpu = &forest->gpu;
    if (!world_pass_init(&forest->pass, &forest->resources, error)) return false;
    scene_settle(&app->scene, 1);
    if (!cameras_list_shots(app, 1)) return error_no_memory(error);
    const GpuTarget *target =
        world_pass_target(&forest->pass, 0, (GpuRect){0, 0, TARGET, TARGET}, 1, error);
    if (!target) return false;
    gpu_target_clear(&forest->gpu, (float[4]){0});
    DioStats stats = {0};
    if (!world_pass_draw(&forest->pass, &app->scene, app->shots.list.items, 0, &app->options,
                         &stats, error)) {
        return false;
    }
    forest->in_view = stats.instances;
    gpu_target_read(target, (uint8_t *)forest->picture);
    gpu_target_bind(&forest->gpu, target);
    draw_bare(forest);
    uint8_t again[sizeof forest->picture];
    glReadPixels(0, 0, TARGET, TARGET, GL_RGBA, GL_UNSIGNED_BYTE, again);
    bool shows_trees = false;
    for (size_t i = 3; i < sizeof again; i += 4) shows_trees |= again[i] == 255;
    return (shows_trees && memcmp(again, forest->picture, sizeof again) == 0) ||
           error_set(error, DIO_ERROR_PLATFORM, "%s", "the baseline drew another picture");
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Forest *forest = run->state;
    run->items = sized(settings, TREES);
    return open_forest(&forest->bare, settings, error) && set_up_baseline(forest, error) &&
           open_forest(&forest->app, settings, error);
}

static bool frame(Run *run, DioError *error) {
    Forest *forest = run->state;
    dio_app_step(forest->app, 1.0f / 60);
    if (!dio_app_draw(forest->app, error)) return false;
    const DioStats *stats = dio_app_stats(forest->app);
    run->draw_calls = stats->mesh_draw_calls;
    run->all_draw_calls = stats->draw_calls;
    double tenth = (double)run->items / 10; // and they are planted at random
    return (stats->triangles == forest->in_view * TRIANGLES &&
            fabs((double)stats->instances - tenth) < tenth / 10 + 4 * sqrt(tenth)) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%lld trees are in view, and not a tenth",
                     (long long)stats->instances);
}

static bool bare_frame(Run *run, DioError *error) {
    Forest *forest = run->state;
    if (!window_make_current(forest->bare->window, error)) return false;
    draw_bare(forest);
    return true;
}

static void tear_down(Run *run) {
    Forest *forest = run->state;
    dio_app_destroy(forest->app);
    DioError ignored;
    if (forest->resources.gpu && window_make_current(forest->bare->window, &ignored)) {
        world_pass_release(&forest->pass);
        resources_release(&forest->resources);
    }
    dio_app_destroy(forest->bare);
}

const Case instances_case = {.name = "instances",
                             .item = "instances",
                             .iterations = 30,
                             .state_size = sizeof(Forest),
                             .set_up = set_up,
                             .iterate = frame,
                             .baseline = bare_frame,
                             .tear_down = tear_down};
