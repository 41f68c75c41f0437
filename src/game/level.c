// The public functions on levels: taking a request, and waiting for its turn.
#include "game/level_parts.h"

#include "game/input/input.h"
#include "game/scenes/prefetch.h"
#include "game/scenes/spawn.h"
#include "game/triggers.h"

#include <string.h>

void level_let_go(DioApp *app, Level *level) {
    if (!level || --level->holders > 0) return;
    if (level->spawn) spawn_release(level->spawn);
    if (level->reading) name_retire(app->assets, level->reading);
    dio_asset_release(app->assets, level->asset);
    arena_release(&level->trigger_arena);
    Arena arena = level->arena;
    arena_release(&arena);
}

static void drop_waiting(DioApp *app) {
    Level *level = app->levels.waiting;
    app->levels.waiting = NULL;
    if (level) dio_node_destroy(app, level->root);
    level_let_go(app, level);
}

void levels_release(DioApp *app) {
    drop_waiting(app);
    level_let_go(app, app->levels.current);
    app->levels.current = NULL;
}

static bool is_level_type(DioAssetType type) {
    return type == DIO_ASSET_MODEL || type == DIO_ASSET_MAP || type == DIO_ASSET_SCENE;
}

// A path is read as a model unless it is plainly a map or a scene, so that any other file gets the
// importer's explanation.
static bool find_type(DioApp *app, const char *path, DioAssetType *type, DioError *error) {
    Arena texts = {0};
    AssetSource source;
    bool found = source_find(app->assets, path, DIO_ASSET_AUTO, NULL, &texts, &source);
    *type = found && is_level_type(source.type) ? source.type : DIO_ASSET_MODEL;
    arena_release(&texts);
    return found || error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", path);
}

static bool start_reading(DioApp *app, Level *level, DioError *error) {
    DioAssetType type = DIO_ASSET_AUTO;
    if (names_find(app->assets, level->name)) return true;
    if (!find_type(app, level->name, &type, error)) return false;
    level->reading = name_start_unlisted(app->assets, level->name, type);
    return level->reading || error_no_memory(error);
}

static bool is_still_reading(const DioApp *app, const Level *level) {
    NamedAsset *named = level->reading ? level->reading : names_find(app->assets, level->name);
    return named && !prefetch_is_ready(app->assets, named) &&
           jobs_have_workers(app->assets->jobs) && !input_needs_determinism(app);
}

// What the scene places is loaded now, so that a cycle is heard of as soon as a bad file would be.
static bool load_parts(DioApp *app, Level *level, const AssetRevision *scene, DioError *error) {
    level->spawn = ARENA_NEW(&level->arena, Spawn, 1);
    if (!level->spawn) return error_no_memory(error);
    spawn_init(level->spawn, app, &app->scene, app->assets);
    return parts_gather(&level->spawn->parts, scene->content.data, error);
}

// What was read in the background stands, even if its path now leads elsewhere.
static DioAsset take_asset(DioApp *app, const Level *level, DioError *error) {
    if (level->reading && level->reading->state == NAME_READY) {
        registry_add_load(&app->assets->registry, level->reading->asset);
        return level->reading->asset;
    }
    DioLoadOptions options = dio_load_options();
    if (!names_find(app->assets, level->name) && !find_type(app, level->name, &options.type, error))
        return (DioAsset){0};
    return dio_asset_load(app->assets, level->name, &options, error);
}

// It logs the file's notes.
static bool load_asset(DioApp *app, Level *level, DioError *error) {
    DioAssets *assets = app->assets;
    if (level->asset.id != 0) return true;
    NamedAsset *named = level->reading ? level->reading : names_find(assets, level->name);
    if (named) prefetch_finish(assets, named);
    level->asset = take_asset(app, level, error);
    if (level->asset.id == 0) return false;
    if (level->reading && level->reading->has_notes_to_log) assets_log_notes(assets, level->asset);
    if (level->reading) prefetch_log_notes(assets, level->reading);
    const AssetRevision *revision =
        assets_require_any(assets, level->asset, "dio_level_load", error);
    if (!revision) return false;
    level->is_map = revision->content.type == DIO_ASSET_MAP;
    if (revision->content.type == DIO_ASSET_SCENE) return load_parts(app, level, revision, error);
    if (revision->prefab || level->is_map) return true;
    assets_wrong_type(revision, "a model, a scene or a map", "dio_level_load", error);
    return false;
}

static uint32_t find_container(const DioApp *app, const Level *level, DioError *error) {
    const Scene *scene = &app->scene;
    const DioLevelOptions *options = &level->options;
    if (options->container) {
        for (uint32_t at = WORLD_SLOT; at != NO_INDEX;
             at = tree_next(&scene->tree, at, WORLD_SLOT)) {
            if (strcmp(scene->details.items[at].name, options->container) == 0 &&
                level_spares(app, at))
                return at;
        }
        error_format(error, DIO_ERROR_NOT_FOUND,
                     "%s: there is no container \"%s\"; give that name to a node outside the old "
                     "level, or to a persistent one",
                     level->name, options->container);
        return NO_INDEX;
    }
    if (options->container_node.id == 0) return WORLD_SLOT;
    uint32_t slot =
        app_require_slot(app, options->container_node, "DioLevelOptions.container_node", error);
    if (slot == NO_INDEX || level_spares(app, slot)) return slot;
    error_format(error, DIO_ERROR_ARGUMENT,
                 "%s: the container \"%s\" would go with the old level; make it persistent",
                 level->name, scene->details.items[slot].name);
    return NO_INDEX;
}

static bool add_root(DioApp *app, Level *level, DioError *error) {
    uint32_t container = find_container(app, level, error);
    if (container == NO_INDEX) return false;
    level->root = dio_node_create(app, NULL, error);
    uint32_t root = app_slot(app, level->root), old = app_slot(app, dio_level_current(app));
    if (root == NO_INDEX) return false;
    tree_set_parent(&app->scene.tree, root, container);
    // A pause menu that restarts the level must not take it along when it is popped.
    NodeDetails *details = app->scene.details.items;
    if (old != NO_INDEX && app->stages.stack.count > 1) details[root].owner = details[old].owner;
    return true;
}

static Level *create(const char *name) {
    Arena arena = {0};
    Level *level = ARENA_NEW(&arena, Level, 1);
    if (level) level->name = arena_copy_text(&arena, name, strlen(name));
    if (!level || !level->name) {
        arena_release(&arena);
        return NULL;
    }
    level->arena = arena;
    level->holders = 1;
    return level;
}

// A file that is wanted at once is read now, even in a step, so that the caller hears if it is bad.
Level *level_request(DioApp *app, const char *name, const DioLevelOptions *options,
                     LevelTiming timing, DioError *error) {
    if (!name || !name[0]) {
        error_format(error, DIO_ERROR_ARGUMENT, "%s", "the level's name is NULL or empty");
        return NULL;
    }
    Level *level = create(name);
    if (!level) {
        (void)error_no_memory(error);
        return NULL;
    }
    level->timing = timing;
    if (!level_options_read(options, level, error) ||
        !(timing == LEVEL_AT_ONCE ? load_asset : start_reading)(app, level, error) ||
        !add_root(app, level, error)) {
        level_let_go(app, level);
        return NULL;
    }
    drop_waiting(app);
    app->levels.waiting = level;
    return level;
}

// The caller takes over the hold on the level, which was the waiting one.
static bool carry_out(DioApp *app, Level *level, DioError *error) {
    app->levels.waiting = NULL;
    if (load_asset(app, level, error) && level_change(app, level, error)) return true;
    dio_node_destroy(app, level->root);
    return false;
}

static void finish_waiting(DioApp *app) {
    Level *level = app->levels.waiting;
    Scope scope = {.owner = app->scene.details.items[app_slot(app, level->root)].owner};
    DioError failure;
    bool done = carry_out(app, level, &failure);
    if (level->callback && !app->destroyed) {
        Caller caller = callback_begin(app, scope);
        level->callback(app, level->name, done ? level->root : (DioNode){0}, done ? NULL : &failure,
                        level->user);
        callback_end(app, caller);
    } else if (!done) {
        if (level->trigger_place[0]) error_prefix(&failure, level->trigger_place);
        app_report(app, &failure, NULL);
    }
    // The time that loading took must not be made up for, or it would swallow the reveal.
    if (level->transition.curtain.type != DIO_TRANSITION_NONE) pacer_forget_delay(&app->loop.pacer);
    level_let_go(app, level);
}

void levels_begin_step(DioApp *app) {
    if (dio_level_current(app).id != 0) triggers_arm(app, app->levels.current);
}

// The game, or the exit of a stage, may have destroyed either root.
static void forget_what_is_gone(DioApp *app) {
    Levels *levels = &app->levels;
    if (levels->waiting && !dio_node_is_valid(app, levels->waiting->root)) drop_waiting(app);
    if (!levels->current || dio_level_current(app).id != 0) return;
    level_let_go(app, levels->current);
    levels->current = NULL;
    levels_bound_camera(app);
}

void levels_step(DioApp *app, float unscaled_seconds) {
    forget_what_is_gone(app);
    Levels *levels = &app->levels;
    const Level *level = levels->waiting;
    bool covers = level && level->transition.curtain.type != DIO_TRANSITION_NONE;
    if (!covers) cover_open(&levels->cover, unscaled_seconds);
    if (!level || (covers && !cover_close(&levels->cover, &level->transition, unscaled_seconds)))
        return;
    if (level->timing != LEVEL_IN_BACKGROUND || !is_still_reading(app, level)) finish_waiting(app);
}

const char *levels_waiting_in(const DioApp *app, DioNode node) {
    const Level *level = app ? app->levels.waiting : NULL;
    return level && level->root.id == node.id ? level->name : NULL;
}

static DioNode refuse(const DioApp *app, const DioError *failure, DioError *error) {
    app_report(app, failure, error);
    return (DioNode){0};
}

DioNode dio_level_load(DioApp *app, const char *name, const DioLevelOptions *options,
                       DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure)) return refuse(app, &failure, error);
    app_hold(app);
    Level *level = level_request(app, name, options, LEVEL_AT_ONCE, &failure);
    DioNode root = level ? level->root : (DioNode){0};
    bool done = level != NULL;
    if (level && !app->scene.tree.in_step) {
        done = carry_out(app, level, &failure);
        level_let_go(app, level);
    }
    return app_finish_call(app, done, &failure, error) ? root : (DioNode){0};
}

bool dio_level_load_in_background(DioApp *app, const char *name, DioLevelCallback callback,
                                  void *user, const DioLevelOptions *options, DioError *error) {
    DioError failure;
    Level *level = app_require(app, __func__, &failure)
                       ? level_request(app, name, options, LEVEL_IN_BACKGROUND, &failure)
                       : NULL;
    if (!level) return app_report(app, &failure, error);
    level->callback = callback;
    level->user = user;
    return true;
}

static const Level *require_current(const DioApp *app, const char *function, DioError *error) {
    if (!app_require(app, function, error)) return NULL;
    if (dio_level_current(app).id != 0) return app->levels.current;
    error_format(error, DIO_ERROR_NOT_FOUND, "%s: there is no level; load one with dio_level_load",
                 function);
    return NULL;
}

DioNode dio_level_reload(DioApp *app, const DioLevelOptions *options, DioError *error) {
    DioError failure;
    const Level *level = require_current(app, __func__, &failure);
    if (!level) return refuse(app, &failure, error);
    return dio_level_load(app, level->name, options ? options : &level->options, error);
}

// By its name, or else by its file, since a trigger may have given a path.
static uint32_t place_among_names(const DioApp *app, const Level *level) {
    const AssetNames *names = &app->assets->names;
    const PlacedScene *placed = placed_scene_at(&app->scene, app_slot(app, level->root));
    DioAsset asset = placed          ? placed->asset
                     : level->is_map ? dio_map_asset(app, level->root)
                                     : dio_model_asset(app, level->root);
    uint32_t place = NO_INDEX;
    for (uint32_t i = names->count; i-- > 0;) {
        if (strcmp(names->items[i]->name, level->name) == 0) return i;
        if (names->items[i]->asset.id == asset.id) place = i;
    }
    return place;
}

static const char *find_neighbour(const DioApp *app, bool is_next, const char *function,
                                  DioError *error) {
    const Level *level = require_current(app, function, error);
    if (!level) return NULL;
    const AssetNames *names = &app->assets->names;
    uint32_t place = place_among_names(app, level);
    if (place == NO_INDEX) {
        error_format(error, DIO_ERROR_NOT_FOUND,
                     "%s: \"%s\" is in no manifest; give the levels, in order, to dio_preload",
                     function, level->name);
        return NULL;
    }
    for (uint32_t i = place; (is_next ? ++i : --i) < names->count;) {
        const NamedAsset *named = names->items[i];
        if (named->manifest == names->items[place]->manifest && is_level_type(named->source.type))
            return named->name;
    }
    error_format(error, DIO_ERROR_NOT_FOUND, "%s: \"%s\" is the %s level of its manifest", function,
                 level->name, is_next ? "last" : "first");
    return NULL;
}

DioNode dio_level_next(DioApp *app, const DioLevelOptions *options, DioError *error) {
    DioError failure;
    const char *name = find_neighbour(app, true, __func__, &failure);
    return name ? dio_level_load(app, name, options, error) : refuse(app, &failure, error);
}

DioNode dio_level_previous(DioApp *app, const DioLevelOptions *options, DioError *error) {
    DioError failure;
    const char *name = find_neighbour(app, false, __func__, &failure);
    return name ? dio_level_load(app, name, options, error) : refuse(app, &failure, error);
}

DioNode dio_level_current(const DioApp *app) {
    const Level *level = app ? app->levels.current : NULL;
    return level && dio_node_is_valid(app, level->root) ? level->root : (DioNode){0};
}

const char *dio_level_name(const DioApp *app) {
    return dio_level_current(app).id != 0 ? app->levels.current->name : NULL;
}

DioNode dio_level_spawn_point(const DioApp *app) {
    DioNode point =
        dio_level_current(app).id != 0 ? app->levels.current->spawn_point : (DioNode){0};
    return dio_node_is_valid(app, point) ? point : (DioNode){0};
}

bool dio_level_get_options(const DioApp *app, DioLevelOptions *options, DioError *error) {
    DioError failure;
    const Level *level = require_current(app, __func__, &failure);
    return (level && level_options_write(level, options, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_level_is_changing(const DioApp *app) {
    return app && (app->levels.waiting || app->levels.cover.coverage > 0);
}
