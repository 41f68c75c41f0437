#include "swarm.h"

#include "arguments.h"
#include "terminal.h"

#include <diorama/diorama.h>

#include <math.h>

enum { MOST_PARTICLES = 1000000 };

// An emitter finds it by this, since its path would not tell of --set options or the built-in
// scene.
static const char model_name[] = "(the swarm's model)";

const Flag swarm_flag = {"--swarm", NULL, "N",
                         "N of the model as particles, each at a random point in the clip"};

bool swarm_read(const Arguments *arguments, Settings *settings, int32_t *count) {
    *count = 0;
    if (!arguments_count(arguments, &swarm_flag, MOST_PARTICLES, count)) return false;
    if (*count == 0) return true;
    settings->model.lights = false; // particles bring none, so the default rig shines
    if (settings->model.unlit)
        say_note("unlit=on changes nothing with %s: particles keep their materials",
                 swarm_flag.name);
    return true;
}

typedef struct Grid {
    int32_t columns;
    float cell_width, cell_depth, gap;
} Grid;

// About as wide as it is deep, with its last row as full as it can be.
static Grid grid_for(const Extent *one, int32_t count) {
    DioVec3 size = extent_size(one);
    float gap = fmaxf(size.x, fmaxf(size.y, size.z)) / 3;
    if (!isnormal(gap)) return (Grid){.columns = count};
    Grid grid = {0, size.x + gap, size.z + gap, gap};
    float square = sqrtf((float)count * grid.cell_width / grid.cell_depth);
    int32_t rows = (int32_t)fmaxf(fminf(square, (float)count / 2), 1);
    grid.columns = (count + rows - 1) / rows;
    return grid;
}

// Every other column is half a cell back, and all but the first model stray within the gaps, or a
// large swarm would be all moire.
static DioVec3 place_in(Grid grid, int32_t index, DioRandom *random) {
    int32_t column = index % grid.columns, row = index / grid.columns;
    float stray = index > 0 ? 0.45f * grid.gap : 0;
    float across = dio_random_float(random, -1, 1), back = dio_random_float(random, -1, 1);
    return (DioVec3){(float)column * grid.cell_width + stray * across, 0,
                     stray * back - ((float)row + (float)(column % 2) / 2) * grid.cell_depth};
}

static DioVec3 moved(DioVec3 point, DioVec3 by) {
    return (DioVec3){point.x + by.x, point.y + by.y, point.z + by.z};
}

static bool lay_out(Swarm *swarm, DioApp *app, const Extent *one, DioError *error) {
    Grid grid = grid_for(one, swarm->count);
    DioRandom random = dio_random_seed(1, 0);
    swarm->extent = (Extent){0};
    for (int32_t i = 0; i < swarm->count; i++) {
        DioVec3 place = place_in(grid, i, &random);
        if (!dio_effect_add_particle(app, swarm->node, NULL, place, (DioVec3){0}, error))
            return false;
        extent_add_box(&swarm->extent,
                       (DioBounds){moved(one->bounds.min, place), moved(one->bounds.max, place)});
    }
    return true;
}

static DioEmitterOptions emitter_like(DioApp *app, DioNode model, const Settings *settings) {
    DioEmitterOptions emitter = dio_emitter_options();
    emitter.model = model_name;
    emitter.space = DIO_EMITTER_LOCAL;
    emitter.rate = 0;
    float longest = (float)dio_options_find(&emitter, "lifetime")->max;
    emitter.lifetime = (DioRange){longest, longest};
    emitter.clip = dio_clip_name(app, model);
    emitter.per_particle_phase = emitter.clip != NULL;
    emitter.clip_speed = emitter.clip ? 1 : 0;
    emitter.filter = settings->model.filter;
    emitter.cast_sun_shadow = true;
    emitter.cast_ground_shadow = settings->blobs.cast_ground_shadow == DIO_BLOB_INHERIT
                                     ? settings->app.cast_ground_shadow
                                     : settings->blobs.cast_ground_shadow == DIO_BLOB_ON;
    return emitter;
}

void swarm_clear(Swarm *swarm, DioApp *app) {
    if (!swarm->node.id) return;
    dio_node_destroy(app, swarm->node);
    dio_asset_unload(dio_app_assets(app), model_name, NULL);
    swarm->node = (DioNode){0};
}

bool swarm_show(Swarm *swarm, DioApp *app, DioNode model, const Settings *settings,
                DioError *error) {
    dio_node_set_visible(app, model, true);
    Extent one = extent_over_clip(app, model);
    dio_node_set_visible(app, model, false);
    DioEmitterOptions emitter = emitter_like(app, model, settings);
    emitter.max_particles = swarm->count;
    DioEffectSettings same_every_time = dio_effect_settings();
    same_every_time.seed = 1;
    swarm_clear(swarm, app);
    DioAssets *assets = dio_app_assets(app);
    if (!dio_asset_add_name(assets, dio_model_asset(app, model), model_name, error)) return false;
    swarm->node = dio_effect_spawn_emitter(app, &emitter, &same_every_time, error);
    if (!swarm->node.id) dio_asset_unload(assets, model_name, NULL);
    if (!swarm->node.id) return false;
    dio_node_set_scale(app, swarm->node, dio_node_scale(app, model));
    return dio_blob_set_defaults(app, swarm->node, &settings->blobs, error) &&
           lay_out(swarm, app, &one, error);
}
