// Swapping models and maps, with what a level adds to them: triggers, solids and factories.
#include "game/reload/follow.h"

#include "game/factories.h"
#include "game/maps.h"
#include "game/triggers.h"
#include "scene/camera.h"
#include "scene/map_flatten.h"
#include "scene/map_swap.h"
#include "scene/model_swap.h"
#include "scene/solid_meshes.h"

static Level *level_at(const DioApp *app, uint32_t root) {
    return app_slot(app, dio_level_current(app)) == root ? app->levels.current : NULL;
}

static void remove_sensors(DioApp *app, const Level *level) {
    for (const Trigger *trigger = level ? level->triggers : NULL; trigger; trigger = trigger->next)
        (level->is_2d ? dio_body_detach_2d : dio_body_detach_3d)(app, trigger->node);
}

static bool find_solid_order(const Level *level, SolidOrder *order) {
    if (!level || level->is_2d || level->options.solid == DIO_SOLID_NONE) return false;
    *order = (SolidOrder){level->root, level->options.solid,
                          .rules = {DIO_BODY_STATIC, 1, UINT32_MAX, false}};
    return true;
}

static void clear_meshes_under(Scene *scene, uint32_t top) {
    const NodeTree *tree = &scene->tree;
    for (uint32_t at = tree_next(tree, top, top); at != NO_INDEX; at = tree_next(tree, at, top)) {
        if (body3d_at(scene, at) && !solid_meshes_has_own_shape(scene, at))
            bodies3d_lose_node(scene, at);
    }
}

// A trigger's meshes are not solid, and those of what is no longer one may be.
static bool mend_solids(DioApp *app, const Level *level, const Trigger *former, DioError *error) {
    SolidOrder order;
    if (!find_solid_order(level, &order)) return true;
    for (const Trigger *trigger = level->triggers; trigger; trigger = trigger->next)
        clear_meshes_under(&app->scene, app_slot(app, trigger->node));
    for (; former; former = former->next) {
        uint32_t slot = app_slot(app, former->node);
        if (slot != NO_INDEX && !body3d_at(&app->scene, slot) &&
            !solid_meshes_attach(&app->scene, slot, order.which, order.rules, &(SolidTally){0},
                                 error))
            return false;
    }
    return true;
}

// They are armed anew, so that one does not fire for a body that was inside it all along.
static bool add_triggers_again(DioApp *app, Level *level, DioError *error) {
    if (!level) return true;
    const Trigger *former = level->triggers;
    Arena of_former = level->trigger_arena;
    level->trigger_arena = (Arena){0};
    level->triggers = NULL;
    level->triggers_are_armed = false;
    level->warnings[0] = '\0';
    bool added = triggers_add(app, level, error) && mend_solids(app, level, former, error);
    arena_release(&of_former);
    return added;
}

static void log_warnings(DioApp *app, Level *level) {
    if (!level) return;
    level->holders++;
    level_log_warnings(app, level);
    level_let_go(app, level);
}

// A node that is no longer a camera counts as one that was destroyed.
static void forget_unless_camera(const DioApp *app, DioNode *node) {
    if (!camera_at(&app->scene, app_slot(app, *node))) *node = (DioNode){0};
}

bool follow_model(DioApp *app, uint32_t root, DioError *error) {
    Level *level = level_at(app, root);
    DioNode node = tree_node(&app->scene.tree, root);
    SolidOrder order;
    ModelSwap swap = {.solid = find_solid_order(level, &order) ? &order : NULL,
                      .prepare = level ? factories_prepare_model : NULL};
    remove_sensors(app, level);
    bool sound = model_swap(&app->scene, root, &swap, error);
    forget_unless_camera(app, &app->camera);
    forget_unless_camera(app, &app->levels.resting_camera);
    sound &= add_triggers_again(app, level, error);
    log_warnings(app, level);
    if (level && swap.is_new && dio_node_is_valid(app, node))
        factories_run_on_some_nodes(app, node, swap.is_new);
    arena_release(&swap.arena);
    return sound;
}

static bool is_in_a_sensor(const Scene *scene, uint32_t slot, uint32_t root) {
    for (; slot != NO_INDEX && slot != root; slot = scene->tree.links[slot].parent) {
        if (solid_meshes_has_own_shape(scene, slot)) return true;
    }
    return false;
}

bool follow_scene(DioApp *app, uint32_t root, const DioNode *fresh, uint32_t count,
                  DioError *error) {
    Level *level = level_at(app, root);
    remove_sensors(app, level);
    bool sound = add_triggers_again(app, level, error);
    SolidOrder order;
    if (!find_solid_order(level, &order)) count = 0;
    for (uint32_t i = 0; i < count && sound; i++) {
        uint32_t slot = app_slot(app, fresh[i]);
        sound = slot == NO_INDEX || is_in_a_sensor(&app->scene, slot, root) ||
                solid_meshes_attach_one(&app->scene, slot, order, &(SolidTally){0}, error);
    }
    log_warnings(app, level);
    return sound;
}

// NULL on failure.
static PlacedMap *spawn_beside(DioApp *app, const PlacedMap *old, uint32_t root, DioError *error) {
    Scene *scene = &app->scene;
    if (scene->bodies && !bodies_refresh(scene)) {
        (void)error_no_memory(error);
        return NULL;
    }
    PlacedMap *fresh = maps_fill(app, graft_begin(scene, root), old->asset, &old->options, error);
    if (fresh && old->is_flattened) map_flatten(scene, fresh);
    return fresh;
}

bool follow_map(DioApp *app, uint32_t root, DioError *error) {
    Level *level = level_at(app, root);
    PlacedMap *old = map_node_at(&app->scene, root)->map;
    PlacedMap *fresh = spawn_beside(app, old, root, error);
    if (!fresh) return false;
    Arena arena = {0};
    const bool *is_new = NULL;
    remove_sensors(app, level);
    bool sound = map_swap(&app->scene, old, fresh, &arena, &is_new) || error_no_memory(error);
    sound &= add_triggers_again(app, level, error);
    if (level && app->levels.bounded_camera.id != 0) levels_bound_camera(app);
    if (is_new) {
        fresh->holders++;
        log_warnings(app, level);
        maps_note_lighting(app, fresh);
        factories_run_on_some(app, fresh, is_new);
        map_let_go(&app->scene, fresh);
    }
    arena_release(&arena);
    return sound;
}
