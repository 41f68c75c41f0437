// The public functions that spawn maps, and those on their nodes and objects.
#include "game/maps.h"

#include "game/factories.h"

PlacedMap *maps_fill(DioApp *app, uint32_t root, DioAsset asset, const DioMapOptions *options,
                     DioError *error) {
    PlacedMap *map = root == NO_INDEX ? NULL : map_spawn_into(&app->scene, root, asset, options);
    if (!map || (options->text && !maps_add_texts(app, map))) {
        error_format(error, DIO_ERROR_MEMORY, "%s: out of memory",
                     registry_get(app->scene.registry, asset)->content.path);
    } else if (maps_add_lighting(app, map, options->lights, error)) {
        return map;
    }
    if (map) scene_destroy_node(&app->scene, root);
    return NULL;
}

void maps_start(DioApp *app, PlacedMap *map) {
    map->holders++;
    if (map->missing_font) {
        log_write(&app->assets->log, DIO_LOG_NOTE,
                  "%s: text in \"%s\" is drawn in the built-in font; to use that one, preload it "
                  "under that name [font-missing]",
                  map->revision->content.path, map->missing_font);
    }
    maps_note_lighting(app, map);
    factories_run(app, map);
    map_let_go(&app->scene, map);
}

static DioNode spawn(DioApp *app, DioAsset asset, const DioMapOptions *options,
                     const char *function, DioError *error) {
    DioMapOptions checked;
    const AssetRevision *revision = assets_require_any(app->assets, asset, function, error);
    if (!revision || !map_options_read(options, &checked, error)) return (DioNode){0};
    if (revision->content.type != DIO_ASSET_MAP) {
        assets_wrong_type(revision, "a map", function, error);
        return (DioNode){0};
    }
    PlacedMap *map = maps_fill(app, app_add_node(app, ""), asset, &checked, error);
    if (!map) return (DioNode){0};
    DioNode root = map->root.node;
    maps_start(app, map);
    return root;
}

// With a path, `asset` is not used.
static DioNode load_and_spawn(DioApp *app, const char *path, DioAsset asset,
                              const DioMapOptions *options, const char *function, DioError *error) {
    DioError failure;
    if (!app_require(app, function, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    app_hold(app);
    DioLoadOptions as_map = dio_load_options();
    as_map.type = DIO_ASSET_MAP;
    if (path) asset = dio_asset_load(app->assets, path, &as_map, &failure);
    DioNode root =
        !path || asset.id != 0 ? spawn(app, asset, options, function, &failure) : (DioNode){0};
    if (path) dio_asset_release(app->assets, asset);
    return app_finish_call(app, root.id != 0, &failure, error) ? root : (DioNode){0};
}

DioNode dio_map_spawn(DioApp *app, DioAsset asset, const DioMapOptions *options, DioError *error) {
    return load_and_spawn(app, NULL, asset, options, __func__, error);
}

DioNode dio_map_load(DioApp *app, const char *name, const DioMapOptions *options, DioError *error) {
    if (name) return load_and_spawn(app, name, (DioAsset){0}, options, __func__, error);
    app_report(app, &(DioError){DIO_ERROR_ARGUMENT, "dio_map_load: the path is NULL"}, error);
    return (DioNode){0};
}

DioAsset dio_map_asset(const DioApp *app, DioNode map) {
    const MapNode *found = app_map_node(app, map);
    return found ? found->map->asset : (DioAsset){0};
}

bool maps_refuse_waiting(const DioApp *app, DioNode node, const char *function, DioError *error) {
    const char *name = levels_waiting_in(app, node);
    if (!name) return false;
    error_format(error, DIO_ERROR_ARGUMENT,
                 "%s: the level %s was asked for in a step, and is empty until that ends; call "
                 "this from a subscription to DIO_EVENT_LEVEL_LOADED",
                 function, name);
    return true;
}

DioRect dio_map_bounds(const DioApp *app, DioNode map) {
    DioError early;
    if (maps_refuse_waiting(app, map, __func__, &early)) {
        log_write(&app->assets->log, DIO_LOG_WARNING, "%s", early.message);
        return (DioRect){0};
    }
    const MapNode *found = app_map_node(app, map);
    uint32_t root = found ? app_slot(app, found->map->root.node) : NO_INDEX;
    if (root == NO_INDEX) return (DioRect){0};
    const PlacedMap *placed = found->map;
    CellBox used = placed->data->used;
    for (uint32_t i = 0; i < placed->data->layer_count; i++) {
        if (placed->layers[i].tiles) used = cell_box_union(used, placed->layers[i].tiles->used);
    }
    Affine world = tree_world_now(&app->scene.tree, root);
    return affine_rect(&world, map_bounds(placed->data, used));
}

DioRect dio_asset_map_frame(const DioAssets *assets, DioAsset asset) {
    const AssetRevision *revision = assets ? registry_get(&assets->registry, asset) : NULL;
    bool is_map = revision && revision->content.type == DIO_ASSET_MAP;
    return is_map ? map_frame(revision->content.data) : (DioRect){0};
}

const char *dio_map_class(const DioApp *app, DioNode node) {
    const MapNode *found = app_map_node(app, node);
    if (!found) return "";
    if (found->object) return found->object->class_name;
    return found->layer ? found->layer->class_name : found->map->data->class_name;
}

const DioProperties *dio_map_properties(const DioApp *app, DioNode node) {
    const MapNode *found = app_map_node(app, node);
    return found ? map_node_properties(found) : NULL;
}

const DioMapObject *dio_map_object(const DioApp *app, DioNode node) {
    const MapNode *found = app_map_node(app, node);
    return found && found->object ? &found->map->object_views[found - found->map->objects] : NULL;
}

DioNode dio_map_find_object(const DioApp *app, DioNode map, uint32_t id) {
    const MapNode *found = app_map_node(app, map);
    uint32_t index = found ? map_find_object(found->map->data, id) : NO_INDEX;
    DioNode node = index == NO_INDEX ? (DioNode){0} : found->map->objects[index].node;
    return dio_node_is_valid(app, node) ? node : (DioNode){0};
}

DioNode dio_map_reference(const DioApp *app, DioNode node, const char *property) {
    const DioProperty *found = dio_properties_find(dio_map_properties(app, node), property);
    bool refers = found && found->type == DIO_PROPERTY_OBJECT && found->number > 0 &&
                  found->number <= UINT32_MAX;
    return refers ? dio_map_find_object(app, node, (uint32_t)found->number) : (DioNode){0};
}
