// 10,000 animated models as particles, each at its own phase, against the same emitter with a still
// mesh.
#include "bench.h"
#include "inputs.h"

#include "core/vector.h"

#include <diorama/diorama.h>

#include <stdlib.h>

enum { PARTICLES = 10000, TARGET = 64 };

#define STEP (1.0f / 60)
#define LIFETIME 4.0f

typedef struct Swarms {
    DioApp *animated, *still;
} Swarms;

static DioAsset load_model(DioAssets *assets, const char *path, DioError *error) {
    if (path) return dio_asset_load(assets, path, NULL, error);
    Glb glb = {0};
    DioAsset asset = {0};
    if (input_creature(&glb) || error_no_memory(error))
        asset = dio_asset_load_memory(assets, "starfish.glb", glb.items, glb.count, NULL, error);
    free(glb.items);
    return asset;
}

// They are born and die all the time, and move over a field that is all in view.
static bool open_swarm(DioApp **opened, const Settings *settings, bool is_animated,
                       DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = TARGET;
    options.samples = 1;
    options.threads = settings->threads;
    DioApp *app = *opened = dio_app_create("swarm", &options, error);
    DioAsset model = app ? load_model(dio_app_assets(app), settings->model, error) : (DioAsset){0};
    if (!model.id || !dio_asset_add_name(dio_app_assets(app), model, "model", error)) return false;
    const DioAssetInfo *info = dio_asset_info(dio_app_assets(app), model);
    DioMeasure measure;
    if (!dio_asset_measure(dio_app_assets(app), model, NULL, 0, &measure, error)) return false;
    if (info->clip_count == 0)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: this case needs a clip", info->path);
    float size = 1 / vec3_length(vec3_sub(measure.bounds.max, measure.bounds.min));
    DioError no_walk;
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.model = "model";
    if (dio_asset_find_clip(dio_app_assets(app), model, "Walk", &no_walk) >= 0)
        emitter.clip = "Walk";
    emitter.per_particle_phase = is_animated;
    emitter.clip_speed = is_animated ? 1 : 0;
    emitter.max_particles = 2 * sized(settings, PARTICLES);
    emitter.rate = (float)sized(settings, PARTICLES) / LIFETIME;
    emitter.lifetime = (DioRange){LIFETIME, LIFETIME};
    emitter.size = (DioRange){size, size};
    emitter.shape = DIO_EMIT_BOX;
    emitter.box_size = (DioVec3){100, 0, 100};
    emitter.direction = (DioVec3){0, 0, 1};
    DioEffectSettings effect = dio_effect_settings();
    effect.seed = 1;
    effect.prewarm = LIFETIME + 1;
    DioNode camera = dio_camera_create(app, NULL, error);
    DioBounds field = {{-60, -5, -60}, {60, 5, 60}};
    return camera.id && dio_camera_frame(app, camera, field, (DioVec3){1, 1, 1}, error) &&
           dio_effect_spawn_emitter(app, &emitter, &effect, error).id;
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Swarms *swarms = run->state;
    run->items = sized(settings, PARTICLES);
    return open_swarm(&swarms->still, settings, false, error) &&
           open_swarm(&swarms->animated, settings, true, error);
}

static const DioStats *frame_of(const Run *run, DioApp *app, DioError *error) {
    dio_app_step(app, STEP);
    if (!dio_app_draw(app, error)) return NULL;
    const DioStats *stats = dio_app_stats(app);
    if (llabs(stats->particles - run->items) <= 2) return stats;
    error_format(error, DIO_ERROR_ARGUMENT, "%lld particles were drawn, and not %lld",
                 (long long)stats->particles, (long long)run->items);
    return NULL;
}

static bool frame(Run *run, DioError *error) {
    const DioStats *stats = frame_of(run, ((Swarms *)run->state)->animated, error);
    if (!stats) return false;
    run->draw_calls = stats->mesh_draw_calls;
    run->all_draw_calls = stats->draw_calls;
    return true;
}

static bool still_frame(Run *run, DioError *error) {
    return frame_of(run, ((Swarms *)run->state)->still, error);
}

static void tear_down(Run *run) {
    Swarms *swarms = run->state;
    dio_app_destroy(swarms->animated);
    dio_app_destroy(swarms->still);
}

const Case swarm_case = {.name = "swarm",
                         .item = "particles",
                         .iterations = 10,
                         .state_size = sizeof(Swarms),
                         .set_up = set_up,
                         .iterate = frame,
                         .baseline = still_frame,
                         .tear_down = tear_down};
