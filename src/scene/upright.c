#include "scene/upright.h"

#include "scene/bounds.h"

static void release_upright(Scene *scene, Flat *flat) {
    (void)flat;
    scene->upright_count--;
}

static const FlatKind upright_kind = {.release = release_upright};

bool upright_measure(Scene *scene, uint32_t root, DioRect *rect) {
    DioBounds box;
    if (!scene_bounds_within(scene, root, &box)) return false;
    DioVec3 size = vec3_sub(box.max, box.min);
    *rect = bounds_is_empty(box) ? (DioRect){0} : (DioRect){box.min.x, box.min.y, size.x, size.y};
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
