#include "game/factories.h"

#include "core/options.h"
#include "scene/lifetime.h"
#include "scene/model.h"
#include "scene/placed_item.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_NESTING = 16 };

typedef struct Factory {
    char *class_name;
    DioFactoryCallback callback;
    void *user;
    Scope scope;
} Factory;

// No item is used across a callback, so one may change the list freely.
struct Factories {
    ARRAY(Factory) list; // the newest last
    uint32_t depth;      // maps whose factories are running
    bool is_too_deep;    // and so all of those stop
};

static const DioField factory_fields[] = {
    FIELD(DioFactoryOptions, persistent, BOOL, "off", .help = PERSISTENT_HELP),
};
static const DioFieldTable factory_table =
    FIELD_TABLE(DioFactoryOptions, dio_factory_options, factory_fields);

void dio_factory_options_init(DioFactoryOptions *options, size_t size) {
    options_init(&factory_table, options, size);
}

// With a class, the owner's factory for it and any persistent one; without, what ends with it.
static void remove_factories(Factories *factories, uint32_t owner, const char *class_name) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < factories->list.count; i++) {
        Factory factory = factories->list.items[i];
        bool goes = class_name ? strcmp(factory.class_name, class_name) == 0 &&
                                     (factory.scope.owner == owner || factory.scope.persistent)
                               : scope_ends_with(factory.scope, owner);
        if (goes)
            free(factory.class_name);
        else
            factories->list.items[kept++] = factory;
    }
    factories->list.count = kept;
}

static bool set_factory(DioApp *app, const char *class_name, Factory factory, DioError *error) {
    if (!class_name || !class_name[0]) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_factory_set: the class is missing; give it as it is in the level");
    }
    if (!app->factories) app->factories = calloc(1, sizeof *app->factories);
    Factories *factories = app->factories;
    if (!factories) return error_no_memory(error);
    if (factory.callback) {
        factory.class_name = ARRAY_RESERVE(factories->list, 1) ? text_copy(class_name) : NULL;
        if (!factory.class_name) return error_no_memory(error);
    }
    remove_factories(factories, factory.scope.owner, class_name);
    if (factory.callback) factories->list.items[factories->list.count++] = factory;
    return true;
}

bool dio_factory_set(DioApp *app, const char *class_name, DioFactoryCallback callback, void *user,
                     const DioFactoryOptions *options, DioError *error) {
    DioError failure;
    DioFactoryOptions checked;
    return (app_require(app, __func__, &failure) &&
            options_read(&factory_table, options, &checked, &failure) &&
            set_factory(app, class_name,
                        (Factory){NULL, callback, user, scope_here(app, checked.persistent, false)},
                        &failure)) ||
           app_report(app, &failure, error);
}

static const Factory *find_factory(const Factories *factories, const DioMapObject *object) {
    const char *key = object->class_name[0] ? object->class_name : object->name;
    for (uint32_t i = factories->list.count; i-- > 0;) {
        if (strcmp(factories->list.items[i].class_name, key) == 0) return &factories->list.items[i];
    }
    return NULL;
}

static void run_factory(DioApp *app, const DioMapObject *object) {
    uint32_t slot = app_slot(app, object->node);
    const Factory *factory = find_factory(app->factories, object);
    if (!factory || !lifetime_is_alive(&app->scene, slot)) return;
    Caller caller = callback_begin(app, (Scope){.owner = app->scene.details.items[slot].owner});
    factory->callback(app, object, factory->user);
    callback_end(app, caller);
}

static void go_deeper(DioApp *app, const char *path) {
    Factories *factories = app->factories;
    if (++factories->depth <= DEEPEST_NESTING || factories->is_too_deep) return;
    factories->is_too_deep = true;
    log_write(&app->assets->log, DIO_LOG_ERROR,
              "%s: its factories were not run: maps are nested %d deep, so a factory probably "
              "loads the map that its object is in",
              path, DEEPEST_NESTING);
}

static bool may_go_on(const DioApp *app) { return !app->destroyed && !app->factories->is_too_deep; }

static void come_back(Factories *factories) {
    if (--factories->depth == 0) factories->is_too_deep = false;
}

void factories_run_on_some(DioApp *app, const PlacedMap *map, const bool *chosen) {
    if (!app->factories) return;
    go_deeper(app, map->revision->content.path);
    for (uint32_t i = 0; i < map->data->object_count && may_go_on(app); i++) {
        if (!chosen || chosen[i]) run_factory(app, &map->object_views[i]);
    }
    come_back(app->factories);
}

void factories_run(DioApp *app, const PlacedMap *map) { factories_run_on_some(app, map, NULL); }

const char *factories_class_of(const Extras *extras) {
    const Property *property = extras_find(extras, "class");
    return property && property->string ? property->string : "";
}

bool factories_prepare_model(Scene *scene, Model *model) {
    const Prefab *prefab = model->revision->prefab;
    for (uint32_t i = 0; i < prefab->node_count; i++) {
        if (model->nodes[i].id == 0 && factories_class_of(prefab->nodes[i].extras)[0] &&
            model_make_node(scene, model, i) == NO_INDEX)
            return false;
    }
    return true;
}

// The model lasts as long as its root.
void factories_run_on_some_nodes(DioApp *app, DioNode root, const bool *chosen) {
    if (!app->factories) return;
    const Model *model = model_at(&app->scene, app_slot(app, root));
    AssetRevision *revision = model->revision;
    const Prefab *prefab = revision->prefab;
    revision_hold(revision);
    go_deeper(app, prefab->path);
    for (uint32_t i = 0; i < prefab->node_count && may_go_on(app) && dio_node_is_valid(app, root);
         i++) {
        DioMapObject object = {.node = model->nodes[i],
                               .map = root,
                               .id = i,
                               .name = prefab->nodes[i].name,
                               .class_name = factories_class_of(prefab->nodes[i].extras),
                               .kind = DIO_MAP_OBJECT_POINT};
        if (!object.class_name[0] || (chosen && !chosen[i])) continue;
        object.layer = dio_node_parent(app, object.node);
        run_factory(app, &object);
    }
    come_back(app->factories);
    revision_drop(revision);
}

void factories_run_on_model(DioApp *app, DioNode root) {
    factories_run_on_some_nodes(app, root, NULL);
}

// A factory may destroy its node, so the texts are copies.
static void run_on_node(DioApp *app, DioNode root, DioNode node, uint32_t index) {
    uint32_t slot = app_slot(app, node);
    const char *class_name =
        slot == NO_INDEX ? "" : factories_class_of(placed_extras(&app->scene, slot));
    if (!class_name[0]) return;
    Arena texts = {0};
    DioMapObject object = {.node = node,
                           .layer = dio_node_parent(app, node),
                           .map = root,
                           .id = index,
                           .name = arena_format(&texts, "%s", dio_node_name(app, node)),
                           .class_name = arena_format(&texts, "%s", class_name),
                           .kind = DIO_MAP_OBJECT_POINT};
    if (object.name && object.class_name) {
        run_factory(app, &object);
    } else {
        log_write(&app->assets->log, DIO_LOG_ERROR, "out of memory, so no factory runs for \"%s\"",
                  dio_node_name(app, node));
    }
    arena_release(&texts);
}

void factories_run_on_nodes(DioApp *app, DioNode root, const DioNode *nodes, uint32_t count) {
    if (!app->factories || app->destroyed || !dio_node_is_valid(app, root)) return;
    go_deeper(app, placed_scene_at(&app->scene, app_slot(app, root))->path);
    for (uint32_t i = 0; i < count && may_go_on(app) && dio_node_is_valid(app, root); i++)
        run_on_node(app, root, nodes[i], i);
    come_back(app->factories);
}

void factories_release_owner(DioApp *app, uint32_t owner) {
    if (app->factories) remove_factories(app->factories, owner, NULL);
}

void factories_destroy(DioApp *app) {
    if (!app->factories) return;
    for (uint32_t i = 0; i < app->factories->list.count; i++)
        free(app->factories->list.items[i].class_name);
    free(app->factories->list.items);
    free(app->factories);
    app->factories = NULL;
}
