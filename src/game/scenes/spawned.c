// The public functions on spawned scenes.
#include "core/path.h"
#include "game/factories.h"
#include "game/reload/follow.h"
#include "game/scenes/refresh.h"
#include "game/scenes/spawn.h"
#include "scene/lifetime.h"
#include "scene/model.h"

#include <stdlib.h>

static void start(DioApp *app, Spawn *spawn, DioNode root) {
    spawn_announce(spawn);
    factories_run_on_nodes(app, root, spawn->fresh.items, spawn->fresh.count);
}

static DioNode spawn_under(DioApp *app, DioAsset asset, DioNode parent,
                           const DioModelOptions *options, DioError *error) {
    static const char function[] = "dio_scene_spawn";
    const AssetRevision *revision = assets_require_any(app->assets, asset, function, error);
    if (revision && revision->content.type != DIO_ASSET_SCENE) {
        assets_wrong_type(revision, "a scene", function, error);
        return (DioNode){0};
    }
    DioModelOptions checked;
    if (!revision || !model_options_read(options, &checked, error)) return (DioNode){0};
    uint32_t above = parent.id == 0 ? WORLD_SLOT : app_require_slot(app, parent, function, error);
    if (above == NO_INDEX) return (DioNode){0};
    uint32_t slot = scene_add_node(&app->scene, above, &TRANSFORM_IDENTITY);
    if (slot == NO_INDEX) {
        (void)error_no_memory(error);
        return (DioNode){0};
    }
    DioNode root = tree_node(&app->scene.tree, slot);
    Spawn spawn;
    spawn_init(&spawn, app, &app->scene, app->assets);
    bool done = spawn_fill(&spawn, slot, asset, &checked, error);
    if (done) start(app, &spawn, root);
    if (!done) scene_destroy_node(&app->scene, slot);
    spawn_release(&spawn);
    return done ? root : (DioNode){0};
}

DioNode dio_scene_spawn(DioApp *app, DioAsset scene, DioNode parent, const DioModelOptions *options,
                        DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    app_hold(app);
    DioNode root = spawn_under(app, scene, parent, options, &failure);
    app_finish_call(app, root.id != 0, &failure, error);
    return root;
}

DioNode dio_scene_load(DioApp *app, const char *name, DioNode parent,
                       const DioModelOptions *options, DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    app_hold(app);
    DioLoadOptions as_scene = dio_load_options();
    as_scene.type = DIO_ASSET_SCENE;
    DioAsset asset = dio_asset_load(app->assets, name, &as_scene, error);
    DioNode root =
        asset.id != 0 ? dio_scene_spawn(app, asset, parent, options, error) : (DioNode){0};
    dio_asset_release(app->assets, asset);
    app_let_go(app);
    return root;
}

static void refresh(DioApp *app, DioNode root) {
    uint32_t slot = app_slot(app, root);
    if (app->destroyed || !lifetime_is_alive(&app->scene, slot)) return;
    const AssetRevision *revision =
        registry_get(&app->assets->registry, placed_scene_at(&app->scene, slot)->asset);
    Spawn spawn;
    spawn_init(&spawn, app, &app->scene, app->assets);
    DioError error;
    bool done = spawn_update(&spawn, slot, revision->content.data, &error);
    if (done && spawn.has_changed) {
        done = follow_scene(app, slot, spawn.fresh.items, spawn.fresh.count, &error);
        start(app, &spawn, root);
    }
    if (!done) app_report(app, &error, NULL);
    spawn_release(&spawn);
}

void scenes_refresh(DioApp *app) {
    ARRAY(DioNode) roots = {0};
    bool listed = true;
    for (uint32_t slot = 0; slot < app->scene.details.count && listed; slot++) {
        const PlacedItem *item = placed_item_at(&app->scene, slot);
        if (item && item->root.id == 0 && item->scene && item->scene->asset.id != 0)
            listed = ARRAY_PUSH(roots, item->node);
    }
    if (!listed) log_write(&app->assets->log, DIO_LOG_ERROR, "%s: out of memory", __func__);
    for (uint32_t i = 0; i < roots.count; i++) refresh(app, roots.items[i]);
    free(roots.items);
}

static DioNode find_target(DioApp *app, DioNode node, const char *target) {
    Scene *scene = &app->scene;
    Model *model = model_at(scene, app_slot(app, node));
    Arena scratch = {0};
    NodePaths paths;
    uint32_t index = model && node_paths_make(&paths, model->revision->prefab, &scratch)
                         ? node_at_path(&paths, target)
                         : NO_INDEX;
    arena_release(&scratch);
    if (index == NO_INDEX) return (DioNode){0};
    if (model->nodes[index].id == 0) model_make_node(scene, model, index);
    return dio_node_is_valid(app, model->nodes[index]) ? model->nodes[index] : (DioNode){0};
}

DioNode dio_scene_find_node(DioApp *app, DioNode root, DioId item, const char *target) {
    const PlacedScene *placed = app ? placed_scene_at(&app->scene, app_slot(app, root)) : NULL;
    if (placed && id_is_null(item) && !(target && target[0])) return root;
    for (uint32_t i = 0; placed && i < placed->members.count; i++) {
        const SceneMember *member = &placed->members.items[i];
        if (!dio_id_equal(member->id, item) || !dio_node_is_valid(app, member->node)) continue;
        return target && target[0] ? find_target(app, member->node, target) : member->node;
    }
    return (DioNode){0};
}

static bool write_target(const Scene *scene, uint32_t item, uint32_t slot, char *target,
                         size_t capacity) {
    if (capacity == 0) return false;
    target[0] = '\0';
    ModelPart part = model_part_at(scene, slot);
    if (!part.model || part.model != model_at(scene, item) || part.subtree == NO_INDEX) return true;
    Arena scratch = {0};
    NodePaths paths;
    char path[PATH_CAPACITY];
    bool done = node_paths_make(&paths, part.model->revision->prefab, &scratch);
    if (done) node_paths_text(&paths, part.subtree, path, sizeof path);
    arena_release(&scratch);
    return done && text_format(target, capacity, "%s", path) < capacity;
}

bool dio_scene_find_item(const DioApp *app, DioNode root, DioNode node, DioId *item, char *target,
                         size_t capacity) {
    uint32_t slot = app_slot(app, node);
    for (uint32_t at = slot; at != NO_INDEX; at = app->scene.tree.links[at].parent) {
        const PlacedItem *placed = placed_item_at(&app->scene, at);
        if (!placed || root.id == 0 || placed->root.id != root.id) continue;
        if (item) *item = placed->id;
        return !target || write_target(&app->scene, at, slot, target, capacity);
    }
    return false;
}
