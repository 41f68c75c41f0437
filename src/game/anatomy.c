// The public functions that show how models are built.
#include "scene/anatomy.h"

#include "game/app.h"
#include "scene/bounds.h"
#include "scene/effect_node.h"

void dio_node_set_wireframe(DioApp *app, DioNode node, bool on) {
    uint32_t root = app_slot(app, node);
    if (root == NO_INDEX) return;
    Scene *scene = &app->scene;
    materials_restyle(scene, root, STYLE_WIREFRAME, on ? STYLE_WIREFRAME : 0);
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        EffectNode *effect = effect_at(scene, slot);
        if (effect) effect->has_wireframe = on;
    }
}

int32_t dio_node_bone_count(DioApp *app, DioNode node) {
    uint32_t root = app_slot(app, node);
    return root == NO_INDEX ? 0 : (int32_t)scene_list_bones(&app->scene, root, NULL, 0);
}

int32_t dio_node_bones(DioApp *app, DioNode node, DioBone *bones, int32_t capacity) {
    uint32_t root = app_slot(app, node), room = bones && capacity > 0 ? (uint32_t)capacity : 0;
    uint32_t count = root == NO_INDEX ? 0 : scene_list_bones(&app->scene, root, bones, room);
    return (int32_t)(count < room ? count : room);
}

int32_t dio_node_normals(DioApp *app, DioNode node, DioRay *normals, int32_t capacity,
                         DioError *error) {
    DioError failure;
    uint32_t root = app_require_slot(app, node, __func__, &failure);
    if (root != NO_INDEX) {
        uint32_t room = normals && capacity > 0 ? (uint32_t)capacity : 0;
        uint32_t count = scene_list_normals(&app->scene, root, normals, room);
        if (count != NO_INDEX) return (int32_t)count;
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return -1;
}

bool dio_node_local_bounds(DioApp *app, DioNode node, DioBounds *bounds) {
    if (!bounds) return false;
    *bounds = (DioBounds){0};
    uint32_t slot = app_slot(app, node);
    if (slot == NO_INDEX) return false;
    DioBounds found;
    bool measured = scene_bounds_within(&app->scene, slot, &found);
    if (!measured) log_write(&app->assets->log, DIO_LOG_ERROR, "%s: out of memory", __func__);
    if (!measured || bounds_is_empty(found)) return false;
    *bounds = found;
    return true;
}
