// 100,000 spinning, fading billboards of one emitter, all in view.
#include "bench.h"

#include "game/app.h"
#include "render/particle_quads.h"

#include <diorama/diorama.h>

enum { PARTICLES = 100000 };

typedef struct Cloud {
    DioApp *app;
    DioNode effect, camera;
    ParticleQuads list;
} Cloud;

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Cloud *cloud = run->state;
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = 64;
    options.samples = 1;
    options.threads = settings->threads;
    cloud->app = dio_app_create("", &options, error);
    if (!cloud->app) return false;
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.rate = 0;
    run->items = emitter.max_particles = sized(settings, PARTICLES);
    emitter.shape = DIO_EMIT_SPHERE;
    emitter.radius = 10;
    emitter.lifetime = (DioRange){100, 200};
    emitter.size = (DioRange){0.2f, 0.4f};
    emitter.spin = (DioRange){-1, 1};
    emitter.color_over_life = (DioGradient){2, {{0, {1, 1, 0.5f, 1}}, {1, {1, 0, 0, 0}}}};
    cloud->effect = dio_effect_spawn_emitter(cloud->app, &emitter, NULL, error);
    cloud->camera = cloud->effect.id ? dio_camera_create(cloud->app, NULL, error) : (DioNode){0};
    dio_node_set_position(cloud->app, cloud->camera, (DioVec3){0, 0, 40});
    return cloud->camera.id &&
           dio_effect_burst(cloud->app, cloud->effect, NULL, emitter.max_particles, error) &&
           dio_app_step(cloud->app, 0.1f) && dio_app_draw(cloud->app, error);
}

static bool all_were_drawn(const Run *run, int64_t count, DioError *error) {
    return count == run->items ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s", "some of the particles are out of view");
}

static bool frame(Run *run, DioError *error) {
    Cloud *cloud = run->state;
    if (!dio_app_draw(cloud->app, error)) return false;
    const DioStats *stats = dio_app_stats(cloud->app);
    run->all_draw_calls = stats->draw_calls;
    run->draw_calls = stats->mesh_draw_calls;
    return all_were_drawn(run, stats->particles, error);
}

// That frame's quads alone, without the driver.
static bool fill(Run *run, DioError *error) {
    Cloud *cloud = run->state;
    const Scene *scene = &cloud->app->scene;
    DioCameraOptions lens = dio_camera_options();
    View view =
        view_from_camera(&lens, &scene->tree.worlds[app_slot(cloud->app, cloud->camera)], 1);
    EmitterQuads quads;
    cloud->list.quads.count = 0;
    const EffectNode *node = effect_at(scene, app_slot(cloud->app, cloud->effect));
    return particle_quads_add(&cloud->list, scene, node->emitters[0], &view, &quads)
               ? all_were_drawn(run, quads.count, error)
               : error_no_memory(error);
}

static void tear_down(Run *run) {
    Cloud *cloud = run->state;
    particle_quads_release(&cloud->list);
    dio_app_destroy(cloud->app);
}

const Case billboards_case = {.name = "billboards",
                              .item = "particles",
                              .iterations = 15,
                              .state_size = sizeof(Cloud),
                              .set_up = set_up,
                              .iterate = frame,
                              .tear_down = tear_down};

const Case billboard_fill_case = {.name = "billboard-fill",
                                  .item = "particles",
                                  .iterations = 50,
                                  .state_size = sizeof(Cloud),
                                  .set_up = set_up,
                                  .iterate = fill,
                                  .tear_down = tear_down};
