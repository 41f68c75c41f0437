#include "crowd.h"

#include "extent.h"
#include "terminal.h"

#include <math.h>
#include <stdlib.h>

const Flag copies_flag = {"--copies", NULL, "N",
                          "A grid of N models, each at its own time in the clip"};

// Rows run along +X and follow each other along -Z, in a grid that is at least as wide as it is
// deep.
static void lay_out(const Crowd *crowd, DioApp *app) {
    Extent extent = extent_over_clip(app, crowd->models[0]);
    DioVec3 size = extent_size(&extent);
    float gap = fmaxf(size.x, fmaxf(size.y, size.z)) / 4;
    if (!isnormal(gap)) return;
    float cell_width = size.x + gap, cell_depth = size.z + gap;
    float slimness = fmaxf(cell_depth / cell_width, 1);
    int32_t columns = (int32_t)ceilf(sqrtf((float)crowd->count * slimness));
    for (int32_t i = 1; i < crowd->count; i++) {
        int32_t column = i % columns, row = i / columns;
        DioVec3 place = {(float)column * cell_width, 0, (float)-row * cell_depth};
        dio_node_set_position(app, crowd->models[i], place);
    }
}

bool crowd_spawn(Crowd *crowd, DioApp *app, DioAsset asset, const Settings *settings) {
    crowd->models = calloc((size_t)crowd->count, sizeof *crowd->models);
    if (!crowd->models) {
        say_error("out of memory");
        return false;
    }
    Settings spawning = *settings;
    DioClipOptions playing = dio_clip_options();
    playing.loop = crowd->loops;
    for (int32_t i = 0; i < crowd->count; i++) {
        DioError error;
        DioNode model = settings_spawn_model(&spawning, app, asset, &error);
        bool ready = model.id && (!crowd->clip ||
                                  dio_clip_play(app, model, crowd->clip->name, &playing, &error));
        if (!say_if_failed(ready, &error)) return false;
        crowd->models[i] = model;
        spawning.model.lights = false; // a sun for each copy would burn the picture out
    }
    if (crowd->count > 1) lay_out(crowd, app);
    return true;
}

void crowd_pose(const Crowd *crowd, DioApp *app, double time) {
    // Its multiples spread evenly over 0..1 for any count, and keep neighbours out of step.
    const double golden_share = 0.6180339887498949;
    if (!crowd->clip) return;
    double duration = crowd->clip->duration;
    for (int32_t i = 0; i < crowd->count; i++) {
        double own_time = time + duration * golden_share * i;
        // Wrapped here too, since a float would lose the fraction of a late time.
        if (crowd->loops && duration > 0) own_time = fmod(own_time, duration);
        dio_clip_seek(app, crowd->models[i], (float)own_time);
    }
}

void crowd_free(Crowd *crowd) {
    free(crowd->models);
    crowd->models = NULL;
}
