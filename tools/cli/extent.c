#include "extent.h"

#include <diorama/diorama.h>

#include <math.h>

enum { POSES_A_CLIP = 16 };

void extent_add_box(Extent *extent, DioBounds box) {
    if (extent->has_triangles) {
        DioVec3 min = extent->bounds.min, max = extent->bounds.max;
        box.min =
            (DioVec3){fminf(min.x, box.min.x), fminf(min.y, box.min.y), fminf(min.z, box.min.z)};
        box.max =
            (DioVec3){fmaxf(max.x, box.max.x), fmaxf(max.y, box.max.y), fmaxf(max.z, box.max.z)};
    }
    *extent = (Extent){box, true};
}

void extent_add(Extent *extent, DioApp *app, DioNode node) {
    DioBounds box;
    if (dio_node_bounds(app, node, &box)) extent_add_box(extent, box);
}

Extent extent_over_clip(DioApp *app, DioNode model) {
    Extent extent = {0};
    DioAssets *assets = dio_app_assets(app);
    DioAsset asset = dio_model_asset(app, model);
    const char *name = dio_clip_name(app, model);
    const DioClipInfo *clip =
        name ? dio_asset_clip(assets, asset, dio_asset_find_clip(assets, asset, name, NULL)) : NULL;
    if (!clip) {
        extent_add(&extent, app, model);
        return extent;
    }
    // Just short of the end, where a looping clip would be back at its start.
    float last_time = clip->duration * 0.9999f;
    float time = dio_clip_time(app, model);
    for (int pose = 0; pose <= POSES_A_CLIP; pose++) {
        dio_clip_seek(app, model, last_time * (float)pose / POSES_A_CLIP);
        extent_add(&extent, app, model);
    }
    dio_clip_seek(app, model, time);
    return extent;
}

DioVec3 extent_size(const Extent *extent) {
    DioVec3 min = extent->bounds.min, max = extent->bounds.max;
    return (DioVec3){max.x - min.x, max.y - min.y, max.z - min.z};
}
