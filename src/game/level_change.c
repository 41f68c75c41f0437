// Builds a level beside the old one, and only then puts it in that one's place.
#include "game/level_parts.h"

#include "game/factories.h"
#include "game/maps.h"
#include "game/scenes/spawn.h"
#include "game/triggers.h"
#include "scene/blob_rules.h"
#include "scene/camera.h"
#include "scene/find.h"
#include "scene/lifetime.h"
#include "scene/map_flatten.h"
#include "scene/model.h"
#include "scene/placement.h"
#include "scene/solid_meshes.h"

#include <diorama/body3d.h>

#include <string.h>

void level_warn(Level *level, const char *format, ...) {
    static const char more[] = "there are more warnings, which will show once these are mended\n";
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    size_t used = strlen(level->warnings), room = sizeof level->warnings - used;
    if (strlen(line) + 1 + sizeof more <= room) {
        text_format(level->warnings + used, room, "%s\n", line);
    } else if (!strstr(level->warnings, more)) {
        text_format(level->warnings + used, room, "%s", more);
    }
}

void level_log_warnings(DioApp *app, const Level *level) {
    for (const char *line = level->warnings; *line;) {
        size_t length = strcspn(line, "\n");
        log_write(&app->assets->log, DIO_LOG_WARNING, "%.*s", (int)length, line);
        line += length + 1;
    }
}

bool level_spares(const DioApp *app, uint32_t slot) {
    const NodeTree *tree = &app->scene.tree;
    if (!lifetime_is_alive(&app->scene, slot)) return false;
    uint32_t old = app_slot(app, dio_level_current(app));
    for (; slot != NO_INDEX; slot = tree->links[slot].parent) {
        if (slot == old) return false;
        if (tree->flags[slot] & NODE_PERSISTENT) break;
    }
    return true;
}

static bool lacks_memory(const Level *level, DioError *error) {
    return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", level->name);
}

static bool fill_from_map(DioApp *app, Level *level, uint32_t root, DioError *error) {
    DioMapOptions options = dio_map_options();
    options.scale = level->options.scale;
    options.filter = level->options.filter;
    options.lights = level->options.lights;
    PlacedMap *map = maps_fill(app, root, level->asset, &options, error);
    if (map && level->options.flatten) map_flatten(&app->scene, map);
    level->is_2d = true;
    return map != NULL;
}

// Or from a scene, which takes the same options.
static bool fill_from_model(DioApp *app, Level *level, uint32_t root, DioError *error) {
    Scene *scene = &app->scene;
    const Camera *camera = camera_at(scene, app_slot(app, app->camera));
    level->is_2d = level->options.space == DIO_SPACE_AUTO
                       ? camera && camera->options.projection == DIO_PROJECTION_2D
                       : level->options.space == DIO_SPACE_2D;
    DioModelOptions options = dio_model_options();
    options.scale = level->options.scale;
    options.filter = level->options.filter;
    options.lights = level->options.lights;
    options.light_intensity_scale = level->options.light_intensity_scale;
    options.unlit = level->options.unlit;
    options.space = level->is_2d ? DIO_SPACE_2D : DIO_SPACE_3D;
    if (!level->options.right_handed) {
        DioVec3 scale = scene->tree.locals[root].scale;
        tree_set_scale(&scene->tree, root, (DioVec3){-scale.x, scale.y, scale.z});
    }
    bool is_scene =
        scene->details.items[root].blob_rule != NO_INDEX || blob_rule_set(scene, root, true, NULL);
    if (is_scene && level->spawn)
        return spawn_fill(level->spawn, root, level->asset, &options, error);
    return (is_scene && model_spawn_into(scene, root, level->asset, &options) &&
            factories_prepare_model(scene, model_at(scene, root))) ||
           lacks_memory(level, error);
}

static bool find_spawn_point(DioApp *app, Level *level, uint32_t root, DioError *error) {
    const char *name = level->options.spawn;
    uint32_t slot = NO_INDEX;
    if (!name) return true;
    if (!scene_find(&app->scene, root, name, &slot)) return lacks_memory(level, error);
    if (slot != NO_INDEX) {
        level->spawn_point = tree_node(&app->scene.tree, slot);
    } else {
        level_warn(level,
                   "%s: there is no \"%s\" to arrive at; give the spawn option the name of %s",
                   level->name, name, level->is_map ? "an object" : "a node");
    }
    return true;
}

// After the triggers, whose meshes it then passes over.
static bool add_solids(DioApp *app, Level *level, uint32_t root, DioError *error) {
    if (level->is_2d || level->options.solid == DIO_SOLID_NONE) return true;
    bool is_all = level->options.solid == DIO_SOLID_ALL;
    BodyRules rules = {DIO_BODY_STATIC, 1, UINT32_MAX, false};
    SolidTally tally = {0};
    if (!bodies3d_refresh(&app->scene)) return lacks_memory(level, error);
    if (!solid_meshes_attach(&app->scene, root, level->options.solid, rules, &tally, error))
        return false;
    if (tally.skinned > 0) {
        level_warn(level,
                   "%s: skinned meshes are not made solid (%u, the first being \"%s\"); give each "
                   "a capsule, and turn its property \"solid\" off",
                   level->name, tally.skinned, app->scene.details.items[tally.first_skinned].name);
    } else if (tally.bodies == 0 && !is_all) {
        level_warn(level,
                   "%s: no mesh is marked as solid; give them a custom property \"solid\", and "
                   "export with Custom Properties",
                   level->name);
    }
    return true;
}

// All that can fail.
static bool build(DioApp *app, Level *level, LevelCamera *camera, DioError *error) {
    uint32_t root = app_slot(app, level->root);
    if (!(level->is_map ? fill_from_map : fill_from_model)(app, level, root, error)) return false;
    level_note_misplaced_options(level);
    return find_spawn_point(app, level, root, error) && triggers_add(app, level, error) &&
           add_solids(app, level, root, error) &&
           (level_camera_choose(app, level, camera) || lacks_memory(level, error));
}

static void take_the_place(DioApp *app, Level *level) {
    Scene *scene = &app->scene;
    uint32_t root = app_slot(app, level->root), old = app_slot(app, dio_level_current(app));
    if (!level_spares(app, root)) tree_set_parent(&scene->tree, root, WORLD_SLOT);
    if (old != NO_INDEX) lifetime_destroy_sparing_persistent(scene, old);
    level_let_go(app, app->levels.current);
    app->levels.current = level;
    level->holders++;
    // Its nodes keep the asset from here on.
    if (level->reading) name_retire(app->assets, level->reading);
    dio_asset_release(app->assets, level->asset);
    level->reading = NULL;
    level->asset = (DioAsset){0};
}

static bool has_body_for(DioApp *app, const Level *level, DioNode node) {
    const NodeTree *tree = &app->scene.tree;
    uint32_t top = app_slot(app, node);
    for (uint32_t at = top; at != NO_INDEX; at = tree_next(tree, at, top)) {
        if ((level->is_2d ? dio_body_is_attached_2d : dio_body_is_attached_3d)(app,
                                                                               tree_node(tree, at)))
            return true;
    }
    return false;
}

static void bring_traveller(DioApp *app, const Level *level, bool changes_space) {
    NodeTree *tree = &app->scene.tree;
    uint32_t slot = app_slot(app, level->options.traveler);
    if (slot == NO_INDEX || level->spawn_point.id == 0 ||
        tree_is_within(tree, app_slot(app, level->root), slot))
        return;
    DioVec3 from = dio_node_world_position(app, level->options.traveler);
    DioVec3 to = dio_node_world_position(app, level->spawn_point);
    if (level->is_2d && !changes_space) to.z = from.z;
    placement_set_world_position(tree, slot, to);
    tree_snap(tree, slot);
    level_cameras_jump(app, slot, vec3_sub(to, from));
}

// Only now, so that a light of the old level is not taken for the new one's.
static void give_blobs(DioApp *app, Level *level) {
    DioBlobOptions blobs;
    DioError failure;
    if (level->is_2d || !level_blob_options(level, &blobs) ||
        dio_blob_set_defaults(app, level->root, &blobs, &failure))
        return;
    level_warn(level, "%s: %s", level->name, failure.message);
    blobs.shadow_light = NULL;
    dio_blob_set_defaults(app, level->root, &blobs, &failure);
}

// Any callback, the log's too, may put another level in its place.
static bool stands(const DioApp *app, const Level *level) {
    return !app->destroyed && dio_node_is_valid(app, level->root);
}

static void start(DioApp *app, Level *level) {
    give_blobs(app, level);
    if (level->spawn) spawn_announce(level->spawn);
    level_log_warnings(app, level);
    if (!stands(app, level)) return;
    uint32_t root = app_slot(app, level->root);
    if (level->is_map) {
        maps_start(app, map_node_at(&app->scene, root)->map);
    } else if (level->spawn) {
        factories_run_on_nodes(app, level->root, level->spawn->fresh.items,
                               level->spawn->fresh.count);
        spawn_release(level->spawn);
        level->spawn = NULL;
    } else {
        factories_run_on_model(app, level->root);
    }
    if (!stands(app, level)) return;
    bus_announce(
        app,
        &(DioEvent){.id = DIO_EVENT_LEVEL_LOADED, .level_name = level->name, .level = level->root});
}

bool level_change(DioApp *app, Level *level, DioError *error) {
    if (!stands(app, level)) return true; // the log's callback has ended it
    const Level *old = app->levels.current;
    LevelCamera camera;
    if (!build(app, level, &camera, error)) return false;
    bool changes_space = old && old->is_2d != level->is_2d;
    // A body that has walked into a trigger is of no use in the other space.
    if (level->timing == LEVEL_BY_TRIGGER && changes_space &&
        !has_body_for(app, level, level->options.traveler))
        level->options.traveler = (DioNode){0};
    take_the_place(app, level);
    level_camera_use(app, camera);
    bring_traveller(app, level, changes_space);
    start(app, level);
    return true;
}
