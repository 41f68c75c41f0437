// The public functions on cameras, and the choice of the one to draw with.
#include "game/cameras.h"

#include "scene/billboard.h"
#include "scene/bounds.h"
#include "scene/camera.h"
#include "scene/effect_bounds.h"
#include "scene/effect_quads.h"
#include "scene/framing.h"
#include "scene/placement.h"
#include "scene/upright.h"

static const DioVec3 default_side = {1, 0.66f, 1};

Camera *cameras_require(const DioApp *app, DioNode node, const char *function, DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    if (slot == NO_INDEX) return NULL;
    Camera *camera = camera_at(&app->scene, slot);
    if (!camera) app_wrong_kind(app, slot, "a camera", function, error);
    return camera;
}

static Shot shot_now(const DioApp *app, const Camera *camera) {
    return shot_of(&app->scene, camera, app_screen(app).size, SHOT_NOW);
}

static void put_origin_at_top_left(DioApp *app, const Camera *camera) {
    DioRect view = shot_now(app, camera).viewport;
    float zoom = camera->options.zoom;
    tree_set_position(&app->scene.tree, camera->slot,
                      (DioVec3){view.width / 2 / zoom, view.height / 2 / zoom, 0});
}

static DioNode add_camera(DioApp *app, const DioCameraOptions *checked) {
    uint32_t slot = app_add_node(app, "Camera");
    if (slot == NO_INDEX) return (DioNode){0};
    if (!camera_add(&app->scene, slot, checked)) {
        scene_destroy_node(&app->scene, slot);
        return (DioNode){0};
    }
    if (checked->projection == DIO_PROJECTION_2D)
        put_origin_at_top_left(app, camera_at(&app->scene, slot));
    return tree_node(&app->scene.tree, slot);
}

static bool read_options(const DioApp *app, const DioCameraOptions *given,
                         DioCameraOptions *checked, const char *function, DioError *error) {
    if (!camera_options_read(given, checked, error)) return false;
    if (checked->image.id == 0) return true;
    const AssetRevision *image = assets_require_any(app->assets, checked->image, function, error);
    if (!image) return false;
    if (image->content.type == DIO_ASSET_IMAGE) return true;
    assets_wrong_type(image, "an image", function, error);
    return false;
}

static DioNode create(DioApp *app, const DioCameraOptions *options, bool is_2d,
                      const char *function, DioError *error) {
    DioError failure;
    DioCameraOptions checked;
    if (app_require(app, function, &failure) &&
        read_options(app, options, &checked, function, &failure)) {
        if (is_2d) checked.projection = DIO_PROJECTION_2D;
        DioNode camera = add_camera(app, &checked);
        bool has_choice = dio_node_is_valid(app, app->camera) && !app->camera_is_automatic;
        if (camera.id != 0 && !has_choice && !camera_options_are_extra(&checked))
            dio_camera_use(app, camera, NULL);
        if (camera.id != 0) return camera;
        (void)error_no_memory(&failure);
    }
    app_report(app, &failure, error);
    return (DioNode){0};
}

DioNode dio_camera_create(DioApp *app, const DioCameraOptions *options, DioError *error) {
    return create(app, options, false, __func__, error);
}

DioNode dio_camera_create_2d(DioApp *app, const DioCameraOptions *options, DioError *error) {
    return create(app, options, true, __func__, error);
}

bool dio_camera_use(DioApp *app, DioNode camera, DioError *error) {
    DioError failure;
    if (!cameras_require(app, camera, __func__, &failure)) return app_report(app, &failure, error);
    app->camera = camera;
    app->camera_is_automatic = false;
    levels_bound_camera(app);
    return true;
}

static float aspect_of(const DioApp *app, const Camera *camera) {
    DioRect viewport = shot_now(app, camera).viewport;
    return viewport.width > 0 && viewport.height > 0 ? viewport.width / viewport.height : 1;
}

static void frame_rect(DioApp *app, Camera *camera, DioRect rect) {
    Shot shot = shot_now(app, camera);
    shot.options.zoom = 1;
    Affine turn = shot_lens(&app->scene, &shot, &WORLD_SPACE).to_view;
    DioRect turned = affine_rect(&turn, rect);
    float zoom =
        float_min(shot.viewport.width / turned.width, shot.viewport.height / turned.height);
    if (isfinite(zoom))
        camera_set_zoom(&app->scene, camera, float_clamp(zoom, LEAST_ZOOM, MOST_ZOOM));
    DioVec2 center = rect_center(rect);
    placement_set_world_position(&app->scene.tree, camera->slot, (DioVec3){center.x, center.y, 0});
}

// Around the flats at and under the node that are in the world; a point at the node if none is.
static DioRect rect_of_flats(const Scene *scene, uint32_t root) {
    Affine world = tree_world_now(&scene->tree, root);
    DioRect all = affine_rect(&world, (DioRect){0});
    bool is_first = true;
    for (uint32_t slot = root; slot != NO_INDEX; slot = tree_next(&scene->tree, slot, root)) {
        const Flat *flat = flat_at(scene, slot, NULL);
        if (!flat || flat->is_3d || tree_inherits(&scene->tree, slot, NODE_FLOATING)) continue;
        world = tree_world_now(&scene->tree, slot);
        DioRect rect = affine_rect(&world, flat->rect);
        DioBounds box = flat->form == FORM_EFFECT ? effects_bounds(scene, slot) : BOUNDS_EMPTY;
        if (!bounds_is_empty(box))
            rect = (DioRect){box.min.x, box.min.y, box.max.x - box.min.x, box.max.y - box.min.y};
        if (!rect_is_sound(rect)) continue;
        all = is_first ? rect : rect_union(all, rect);
        is_first = false;
    }
    return all;
}

static bool is_sound(DioBounds box) {
    DioVec3 size = vec3_sub(box.max, box.min);
    return isfinite(vec3_length(size)) && size.x >= 0 && size.y >= 0 && size.z >= 0;
}

// Without meshes or particles it frames a box two metres wide around the node. False if there is no
// memory.
static bool frame_node(DioApp *app, Camera *camera, uint32_t slot, DioVec3 side) {
    if (camera->options.projection == DIO_PROJECTION_2D) {
        frame_rect(app, camera, rect_of_flats(&app->scene, slot));
        return true;
    }
    FrameRequest request = {.side = side, .aspect = aspect_of(app, camera)};
    if (!scene_bounds(&app->scene, slot, &request.box)) return false;
    if (is_sound(request.box)) return frame_meshes(&app->scene, camera, request, slot);
    request.box = effects_bounds(&app->scene, slot);
    if (is_sound(request.box)) {
        frame_effects(&app->scene, camera, request, slot);
        return true;
    }
    DioVec3 origin = dio_node_world_position(app, tree_node(&app->scene.tree, slot));
    request.box = bounds_grown((DioBounds){origin, origin}, 1);
    frame_box(&app->scene, camera, request);
    return true;
}

static bool has_3d_nodes(const Scene *scene) {
    return scene->meshes.count > 0 || billboards_are_in_world(scene) || effects_are_in_3d(scene);
}

static bool guess_was_moved(const Scene *scene, const Camera *camera) {
    return !vec3_equal(scene->tree.locals[camera->slot].position, camera->guessed.position);
}

// What the game has changed of its place stays.
void cameras_turn_guess_2d(DioApp *app, Camera *camera) {
    NodeTree *tree = &app->scene.tree;
    DioQuat now = tree->locals[camera->slot].rotation, guessed = camera->guessed.rotation;
    camera->is_guess = false;
    camera->options.projection = DIO_PROJECTION_2D;
    if (now.x == guessed.x && now.y == guessed.y && now.z == guessed.z)
        tree_set_rotation(tree, camera->slot, TRANSFORM_IDENTITY.rotation);
    if (!guess_was_moved(&app->scene, camera)) put_origin_at_top_left(app, camera);
    tree_snap(tree, camera->slot);
}

void cameras_settle_guesses(DioApp *app) {
    Scene *scene = &app->scene;
    Camera *camera = camera_at(scene, app_slot(app, app->camera));
    if (!camera || !camera->is_guess) return;
    bool has_3d = has_3d_nodes(scene);
    camera->is_guess = !has_3d;
    // A game that has placed it among models means it to be 3D.
    if (flats_are_in_world(scene) && !(has_3d && guess_was_moved(scene, camera)))
        cameras_turn_guess_2d(app, camera);
}

bool cameras_frame_automatically(DioApp *app, Camera *camera, uint32_t slot) {
    if (!frame_node(app, camera, slot, default_side)) return false;
    camera->guessed = app->scene.tree.locals[camera->slot];
    return true;
}

DioNode cameras_add_automatic(DioApp *app, bool is_2d, uint32_t framed) {
    DioCameraOptions options = dio_camera_options();
    if (is_2d) options.projection = DIO_PROJECTION_2D;
    DioNode node = add_camera(app, &options);
    Camera *camera = camera_at(&app->scene, app_slot(app, node));
    if (!camera || is_2d || cameras_frame_automatically(app, camera, framed)) return node;
    scene_destroy_node(&app->scene, camera->slot);
    return (DioNode){0};
}

static bool make_automatic_camera(DioApp *app) {
    bool is_2d = flats_are_in_world(&app->scene);
    DioNode node = cameras_add_automatic(app, is_2d, WORLD_SLOT);
    Camera *camera = camera_at(&app->scene, app_slot(app, node));
    if (!camera) return false;
    camera->is_guess = !is_2d && !has_3d_nodes(&app->scene);
    app->camera = node;
    app->camera_is_automatic = true;
    return true;
}

DioNode dio_app_camera(DioApp *app) {
    if (!app) return (DioNode){0};
    cameras_settle_guesses(app);
    if (dio_node_is_valid(app, app->camera) || make_automatic_camera(app)) return app->camera;
    log_write(&app->assets->log, DIO_LOG_ERROR, "%s: out of memory", __func__);
    return (DioNode){0};
}

bool cameras_decide_models(DioApp *app) {
    Scene *scene = &app->scene;
    cameras_settle_guesses(app);
    if (scene->undecided_models.count == 0) return true;
    if (!cameras_list_shots(app, SHOT_NOW)) return false;
    bool has_3d = false, has_2d = false;
    for (uint32_t i = 0; i < app->shots.list.count; i++) {
        const Shot *shot = &app->shots.list.items[i];
        if (shot->camera != NO_INDEX) *(shot_is_2d(shot) ? &has_2d : &has_3d) = true;
    }
    bool is_2d = !has_3d && (has_2d || flats_are_in_world(scene));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->undecided_models.count && !has_3d; i++) {
        DioNode model = scene->undecided_models.items[i];
        uint32_t root = app_slot(app, model);
        if (root != NO_INDEX && !(is_2d && upright_make(scene, root)))
            scene->undecided_models.items[kept++] = model;
    }
    scene->undecided_models.count = kept;
    return !is_2d || kept == 0;
}

bool cameras_provide(DioApp *app) {
    bool provided = dio_node_is_valid(app, app->camera) || !has_3d_nodes(&app->scene) ||
                    shots_have_extra_on_screen(&app->scene) || flats_are_in_world(&app->scene) ||
                    make_automatic_camera(app);
    return cameras_decide_models(app) && provided;
}

bool cameras_list_shots(DioApp *app, float blend) {
    const Camera *main = camera_at(&app->scene, app_slot(app, app->camera));
    return shots_list(&app->shots, &app->scene, main, app_screen(app).size, blend);
}

bool dio_camera_get_options(const DioApp *app, DioNode camera, DioCameraOptions *options,
                            DioError *error) {
    DioError failure;
    const Camera *found = cameras_require(app, camera, __func__, &failure);
    return (found && camera_options_write(found, options, &failure)) ||
           app_report(app, &failure, error);
}

bool dio_camera_set_options(DioApp *app, DioNode camera, const DioCameraOptions *options,
                            DioError *error) {
    DioError failure;
    DioCameraOptions checked;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (!found || !read_options(app, options, &checked, __func__, &failure)) {
        return app_report(app, &failure, error);
    }
    camera_set_zoom(&app->scene, found, checked.zoom);
    found->is_guess &= checked.projection == found->options.projection;
    found->options = checked;
    return true;
}

DioRect dio_camera_view(const DioApp *app, DioNode camera) {
    const Camera *found = app ? camera_at(&app->scene, app_slot(app, camera)) : NULL;
    if (!found || found->options.projection != DIO_PROJECTION_2D) return (DioRect){0};
    Shot shot = shot_now(app, found);
    Lens2d lens = shot_lens(&app->scene, &shot, &WORLD_SPACE);
    return lens_sees(&lens, (DioVec2){shot.viewport.width, shot.viewport.height});
}

static bool check_side(const Camera *camera, DioVec3 side, const char *function, DioError *error) {
    bool is_2d = camera->options.projection == DIO_PROJECTION_2D;
    return (is_2d ? vec3_is_finite(side) : isnormal(vec3_dot(side, side))) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: the side (%g, %g, %g) is not a direction",
                     function, side.x, side.y, side.z);
}

bool dio_camera_frame(DioApp *app, DioNode camera, DioBounds bounds, DioVec3 side,
                      DioError *error) {
    DioError failure;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (found) cameras_settle_guesses(app);
    if (!found || !check_side(found, side, __func__, &failure))
        return app_report(app, &failure, error);
    if (!is_sound(bounds)) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: the box must be finite, with min at most max", __func__);
        return app_report(app, &failure, error);
    }
    if (found->options.projection == DIO_PROJECTION_2D) {
        DioVec3 size = vec3_sub(bounds.max, bounds.min);
        frame_rect(app, found, (DioRect){bounds.min.x, bounds.min.y, size.x, size.y});
    } else {
        frame_box(&app->scene, found, (FrameRequest){bounds, side, aspect_of(app, found)});
    }
    return true;
}

bool dio_camera_frame_node(DioApp *app, DioNode camera, DioNode node, DioVec3 side,
                           DioError *error) {
    DioError failure;
    Camera *found = cameras_require(app, camera, __func__, &failure);
    if (found) cameras_settle_guesses(app);
    uint32_t slot = found ? app_require_slot(app, node, __func__, &failure) : NO_INDEX;
    bool framed = slot != NO_INDEX && check_side(found, side, __func__, &failure) &&
                  (frame_node(app, found, slot, side) || error_no_memory(&failure));
    return framed || app_report(app, &failure, error);
}
