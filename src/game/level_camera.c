// The camera that a level is seen through.
#include "game/level_parts.h"

#include "game/boom.h"
#include "scene/camera.h"
#include "scene/placement.h"

static bool is_2d(const Camera *camera) { return camera->options.projection == DIO_PROJECTION_2D; }

static bool suits(const DioApp *app, const Level *level, const Camera *camera) {
    return camera && is_2d(camera) == level->is_2d && level_spares(app, camera->slot);
}

static Camera *camera_of(const DioApp *app, DioNode node) {
    return camera_at(&app->scene, app_slot(app, node));
}

// The app's own; or else the one that it had when it was last in this space, or the oldest that the
// game has made.
static LevelCamera find_existing(const DioApp *app, const Level *level) {
    const Scene *scene = &app->scene;
    const Levels *levels = &app->levels;
    if (suits(app, level, camera_of(app, app->camera)))
        return (LevelCamera){app->camera, app->camera_is_automatic};
    if (suits(app, level, camera_of(app, levels->resting_camera)))
        return (LevelCamera){levels->resting_camera, levels->resting_camera_is_automatic};
    const Camera *oldest = NULL;
    for (uint32_t i = 0; i < scene->cameras.count; i++) {
        const Camera *camera = &scene->cameras.items[i];
        if (suits(app, level, camera) && !camera_options_are_extra(&camera->options) &&
            !scene->details.items[camera->slot].model && !scene->details.items[camera->slot].item &&
            (!oldest || camera->serial < oldest->serial))
            oldest = camera;
    }
    return (LevelCamera){oldest ? tree_node(&scene->tree, oldest->slot) : (DioNode){0}, false};
}

// A scene's own cameras come before those that came with its models, and an extra one is left to be
// that.
static Camera *find_own(const Scene *scene, uint32_t root) {
    Camera *of_a_model = NULL;
    for (uint32_t at = root; at != NO_INDEX; at = tree_next(&scene->tree, at, root)) {
        Camera *camera = camera_at(scene, at);
        if (!camera || is_2d(camera) || camera_options_are_extra(&camera->options)) continue;
        if (!scene->details.items[at].model) return camera;
        if (!of_a_model) of_a_model = camera;
    }
    return of_a_model;
}

// Its distances are in the world, and so must grow with the level.
static DioNode adopt_own(DioApp *app, const Level *level, Camera *camera) {
    camera->options.near_plane *= level->options.scale;
    camera->options.far_plane *= level->options.scale;
    camera->options.height *= level->options.scale;
    return tree_node(&app->scene.tree, camera->slot);
}

// An automatic one that the game has neither moved nor set to follow anything.
static bool is_idle(const DioApp *app, const Camera *camera) {
    return !camera->boom && camera->target.id == 0 &&
           vec3_equal(app->scene.tree.locals[camera->slot].position, camera->guessed.position);
}

// A camera that was made for an empty world is for this level, whichever kind that is.
static void settle_guess(DioApp *app, const Level *level) {
    Camera *camera = camera_of(app, app->camera);
    if (!camera || !camera->is_guess) return;
    if (level->is_2d) cameras_turn_guess_2d(app, camera);
    camera->is_guess = false;
}

bool level_camera_choose(DioApp *app, const Level *level, LevelCamera *choice) {
    Scene *scene = &app->scene;
    uint32_t root = app_slot(app, level->root);
    settle_guess(app, level);
    *choice = (LevelCamera){0};
    if (!camera_of(app, app->camera) && shots_have_extra_on_screen(scene)) return true;
    *choice = find_existing(app, level);
    Camera *camera = camera_of(app, choice->node);
    if (camera && (level->is_2d || !choice->is_automatic || !is_idle(app, camera))) return true;
    Camera *own = level->is_2d ? NULL : find_own(scene, root);
    if (own) {
        *choice = (LevelCamera){adopt_own(app, level, own), true};
        return true;
    }
    if (camera) return cameras_frame_automatically(app, camera, root);
    // The first picture makes one that also shows what the game has added by then.
    if (!level->is_2d && !flats_are_in_world(scene)) return true;
    *choice = (LevelCamera){cameras_add_automatic(app, level->is_2d, root), true};
    uint32_t slot = app_slot(app, choice->node);
    if (slot != NO_INDEX) scene->details.items[slot].owner = scene->details.items[root].owner;
    return slot != NO_INDEX;
}

void level_camera_use(DioApp *app, LevelCamera choice) {
    const Camera *old = camera_of(app, app->camera);
    if (old && is_2d(old) != app->levels.current->is_2d) {
        app->levels.resting_camera = app->camera;
        app->levels.resting_camera_is_automatic = app->camera_is_automatic;
    } else if (old && app->camera.id != choice.node.id && app->camera_is_automatic) {
        scene_destroy_node(&app->scene, old->slot);
    }
    app->camera = choice.node;
    app->camera_is_automatic = choice.is_automatic;
    levels_bound_camera(app);
}

static bool rects_are_equal(DioRect a, DioRect b) {
    return a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height;
}

// Bounds that the game has given a camera stay.
void levels_bound_camera(DioApp *app) {
    Levels *levels = &app->levels;
    Camera *camera = camera_of(app, levels->bounded_camera);
    if (camera && rects_are_equal(camera->bounds, levels->bounds)) camera->has_bounds = false;
    levels->bounded_camera = (DioNode){0};
    camera = camera_of(app, app->camera);
    if (dio_level_current(app).id == 0 || !levels->current->is_map ||
        !levels->current->options.set_viewport_bounds || !camera || !is_2d(camera) ||
        camera->has_bounds)
        return;
    DioRect bounds = dio_map_bounds(app, levels->current->root);
    if (!rect_is_sound(bounds) || bounds.width == 0 || bounds.height == 0) return;
    camera->has_bounds = true;
    camera->bounds = levels->bounds = bounds;
    levels->bounded_camera = app->camera;
}

static void move_by(DioVec3 *point, DioVec3 shift) { *point = vec3_add(*point, shift); }

void level_cameras_jump(DioApp *app, uint32_t slot, DioVec3 shift) {
    NodeTree *tree = &app->scene.tree;
    for (uint32_t i = 0; i < app->scene.cameras.count; i++) {
        Camera *camera = &app->scene.cameras.items[i];
        uint32_t target = cameras_target_of(app, camera);
        if (target == NO_INDEX || !tree_is_within(tree, target, slot) ||
            tree_is_within(tree, camera->slot, slot))
            continue;
        DioVec3 place = dio_node_world_position(app, tree_node(tree, camera->slot));
        move_by(&place, shift);
        if (!camera->boom) {
            move_by(&camera->last_aim, shift);
            place = camera->last_aim;
        } else if (camera->boom->kind == BOOM_ORBIT) {
            move_by(&camera->boom->orbit.anchor, shift);
            move_by(&camera->boom->orbit.arm.center, shift);
        } else {
            move_by(&camera->boom->chase.position, shift);
            move_by(&camera->boom->chase.last_position, shift);
        }
        placement_set_world_position(tree, camera->slot, place);
        tree_snap(tree, camera->slot);
    }
}
