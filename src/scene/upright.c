#include "scene/upright.h"

#include "scene/bounds.h"

static void release_upright(Scene *scene, Flat *flat) {
    (void)flat;
    scene->upright_count--;
}

static const FlatKind upright_kind = {.release = release_upright};

typedef struct Extent {
    Affine from_world;
    DioBounds box;
} Extent;

static void extend(void *context, const DioVec3 *points, uint32_t count) {
    Extent *extent = context;
    for (uint32_t i = 0; i < count; i++) {
        extent->box = bounds_with_point(extent->box, affine_point(&extent->from_world, points[i]));
    }
}

bool upright_measure(Scene *scene, uint32_t root, DioRect *rect) {
    Extent extent = {.box = BOUNDS_EMPTY};
    Affine world = tree_world_now(&scene->tree, root);
    affine_invert(&world, &extent.from_world);
    if (!scene_visit_points(scene, root, extend, &extent)) return false;
    DioVec3 size = vec3_sub(extent.box.max, extent.box.min);
    *rect = bounds_is_empty(extent.box)
                ? (DioRect){0}
                : (DioRect){extent.box.min.x, extent.box.min.y, size.x, size.y};
    return true;
}

bool upright_make(Scene *scene, uint32_t root) {
    DioRect rect;
    Flat *flat =
        upright_measure(scene, root, &rect) ? flat_add(scene, root, &upright_kind, NULL) : NULL;
    if (!flat) return false;
    flat_set_form(scene, flat, FORM_MODEL, flat->paint);
    flat->rect = rect;
    scene->upright_count++;
    tree_set_upright(&scene->tree, root);
    return true;
}
