#include "viewer.h"

#include "arguments.h"
#include "clips.h"
#include "maps.h"
#include "particles.h"
#include "scenes.h"
#include "source.h"

#include <diorama/timing.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

// NULL for a scene.
static const DioAssetInfo *model_info(const Viewer *viewer) {
    return dio_asset_info(dio_app_assets(viewer->app), dio_model_asset(viewer->app, viewer->model));
}

static int32_t clip_count(const DioAssetInfo *info) { return info ? info->clip_count : 0; }

static void add_file_name(Line *line, const char *path) {
    const char *slash = strrchr(path, '/');
    line_add_name(line, slash ? slash + 1 : path);
}

static void show_title(const Viewer *viewer) {
    Line title = {0};
    if (model_info(viewer)) {
        const char *clip = dio_clip_name(viewer->app, viewer->model);
        add_file_name(&title, model_info(viewer)->path);
        line_add(&title, " - ");
        line_add_name(&title, clip ? clip : "rest pose");
    } else {
        title = viewer->file_name;
    }
    if (viewer->paused) line_add(&title, " (paused)");
    if (viewer->camera != FRAMING_CAMERA) {
        line_add(&title, " - camera ");
        line_add_name(&title, cameras_name(&viewer->cameras, viewer->camera));
    }
    line_add(&title, " - Diorama");
    dio_app_set_title(viewer->app, title.text);
}

static void use_camera(Viewer *viewer, int32_t camera) {
    viewer->camera = camera;
    bool is_orbit = camera == FRAMING_CAMERA;
    dio_camera_use(viewer->app,
                   is_orbit ? viewer->orbit.camera : viewer->cameras.items[camera].node, NULL);
    DioError error;
    DioNode shown = viewer->model.id ? viewer->model : viewer->effect;
    if (viewer->swarm.node.id) shown = viewer->swarm.node;
    (void)say_if_failed(effects_apply(viewer->settings.effects, viewer->app, shown, &error),
                        &error);
    show_title(viewer);
}

static void remove_nodes(Viewer *viewer) {
    swarm_clear(&viewer->swarm, viewer->app);
    dio_node_destroy(viewer->app, viewer->model);
    dio_node_destroy(viewer->app, viewer->effect);
    viewer->model = viewer->effect = (DioNode){0};
}

// Puts a model of the asset, at rest, in place of the old one. It takes the load over.
static bool spawn(Viewer *viewer, DioAsset asset, DioError *error) {
    DioNode model = settings_spawn_model(&viewer->settings, viewer->app, asset, error);
    dio_asset_release(dio_app_assets(viewer->app), asset);
    if (!model.id) return false;
    if (!dio_blob_set_defaults(viewer->app, model, &viewer->settings.blobs, error)) {
        dio_node_destroy(viewer->app, model);
        return false;
    }
    Cameras cameras;
    if (!cameras_collect(&cameras, viewer->app, model)) {
        dio_node_destroy(viewer->app, model);
        *error = (DioError){DIO_ERROR_MEMORY, "out of memory"};
        return false;
    }
    cameras_free(&viewer->cameras);
    remove_nodes(viewer);
    map_view_clear(&viewer->map_view);
    dio_app_resume(viewer->app);
    viewer->model = model;
    viewer->cameras = cameras;
    viewer->camera = FRAMING_CAMERA;
    return true;
}

static int32_t first_clip(const DioAssetInfo *info) { return clip_count(info) > 0 ? 0 : REST_POSE; }

static void frame_from(Viewer *viewer, DioVec3 side) {
    orbit_frame(&viewer->orbit, &viewer->extent, side);
    viewer->stays_framed = true;
}

static void start_showing(Viewer *viewer, int32_t clip, CameraChoice camera) {
    viewer_play(viewer, clip);
    frame_from(viewer, camera.side);
    use_camera(viewer, camera.index);
    if (!viewer->extent.has_triangles && model_info(viewer)) {
        say_note("%s has no triangles, so the window shows only the background",
                 model_info(viewer)->path);
    }
}

// It takes the load over. A map that was read again keeps its view.
static bool show_map(Viewer *viewer, DioAsset asset, const char *path, bool is_reload,
                     DioError *error) {
    bool shown = map_view_show(&viewer->map_view, asset, &viewer->settings.map, error);
    dio_asset_release(dio_app_assets(viewer->app), asset);
    if (!shown) return false;
    remove_nodes(viewer);
    viewer->camera = FRAMING_CAMERA;
    viewer->file_name = (Line){0};
    add_file_name(&viewer->file_name, path);
    if (!is_reload) {
        viewer->paused = false;
        dio_app_resume(viewer->app);
        map_view_frame(&viewer->map_view);
    }
    show_title(viewer);
    return true;
}

static void play_again(DioApp *app, DioNode effect, void *user) {
    (void)user;
    dio_effect_play(app, effect);
}

static DioRect rect_of(const Extent *extent) {
    DioVec3 min = extent->bounds.min, size = extent_size(extent);
    return (DioRect){min.x, min.y, fmaxf(size.x, 1), fmaxf(size.y, 1)};
}

// It takes the load over. With `side` NULL the view stays as it is.
static bool show_effect(Viewer *viewer, DioAsset asset, const char *path, const DioVec3 *side,
                        DioError *error) {
    DioApp *app = viewer->app;
    bool is_3d = !particles_are_2d(dio_app_assets(app), asset);
    DioNode effect = dio_effect_spawn(app, asset, NULL, error);
    dio_asset_release(dio_app_assets(app), asset);
    Survey survey;
    if (!effect.id || !particles_survey(app, effect, &survey, error) ||
        (!is_3d && !map_view_show_box(&viewer->map_view, rect_of(&survey.extent), error))) {
        dio_node_destroy(app, effect);
        return false;
    }
    if (!side && is_3d != viewer->effect_is_3d) side = &default_camera.side;
    remove_nodes(viewer);
    map_view_clear(&viewer->map_view);
    dio_effect_on_done(app, effect, play_again, NULL, NULL);
    dio_app_resume(app);
    viewer->effect = effect;
    viewer->effect_is_3d = is_3d;
    viewer->extent = survey.extent;
    viewer->paused = false;
    viewer->camera = FRAMING_CAMERA;
    viewer->file_name = (Line){0};
    add_file_name(&viewer->file_name, path);
    if (side && is_3d) frame_from(viewer, *side);
    if (side && !is_3d) map_view_frame(&viewer->map_view);
    if (is_3d) use_camera(viewer, FRAMING_CAMERA);
    show_title(viewer);
    return true;
}

static ExitStatus open_effect(Viewer *viewer, DioAsset asset, const Arguments *arguments) {
    if (!particles_check_flags(arguments, &viewer->settings,
                               particles_are_2d(dio_app_assets(viewer->app), asset)))
        return EXIT_WRONG_USAGE;
    DioError error;
    CameraChoice camera;
    bool opened =
        cameras_choose(&viewer->cameras, arguments_text(arguments, &camera_flag), &camera) &&
        say_if_failed(
            show_effect(viewer, asset, arguments_operand(arguments, 0), &camera.side, &error),
            &error);
    return opened ? EXIT_DONE : EXIT_FAILED;
}

static bool open_model(Viewer *viewer, DioAsset asset, const Arguments *arguments) {
    DioError error;
    if (!say_if_failed(spawn(viewer, asset, &error), &error)) return false;
    const char *clip_text = arguments_text(arguments, &clip_flag);
    int32_t clip = first_clip(model_info(viewer));
    CameraChoice camera;
    if ((clip_text && !clips_find(dio_app_assets(viewer->app), asset, clip_text, &clip)) ||
        !cameras_choose(&viewer->cameras, arguments_text(arguments, &camera_flag), &camera)) {
        return false;
    }
    start_showing(viewer, clip, camera);
    return true;
}

ExitStatus viewer_open(Viewer *viewer, DioApp *app, const Settings *settings,
                       const Arguments *arguments) {
    const char *path = arguments_operand(arguments, 0);
    *viewer = (Viewer){.app = app, .settings = *settings, .map_view.app = app};
    if (!swarm_read(arguments, &viewer->settings, &viewer->swarm.count)) return EXIT_WRONG_USAGE;
    if (path) viewer->real_path = realpath(path, NULL);

    DioAssets *assets = dio_app_assets(app);
    DioError error;
    DioAsset asset = source_load(assets, path, &settings->load, &error);
    if (!say_if_failed(asset.id && orbit_create(&viewer->orbit, app, &error), &error))
        return EXIT_FAILED;
    if (path && source_is_effect(assets, asset)) return open_effect(viewer, asset, arguments);
    if (path && source_is_scene(assets, asset)) {
        if (!scenes_check_flags(arguments)) return EXIT_WRONG_USAGE;
        add_file_name(&viewer->file_name, path);
    }
    bool is_map = path && source_is_map(assets, asset);
    if (is_map && !maps_check_flags(arguments, settings)) return EXIT_WRONG_USAGE;
    bool opened = is_map ? say_if_failed(show_map(viewer, asset, path, false, &error), &error)
                         : open_model(viewer, asset, arguments);
    return opened ? EXIT_DONE : EXIT_FAILED;
}

void viewer_close(Viewer *viewer) {
    cameras_free(&viewer->cameras);
    free(viewer->real_path);
}

// The clip of the asset that has this name, or failing that its first.
static int32_t clip_named(DioAssets *assets, DioAsset asset, const char *name) {
    DioError ignored;
    int32_t clip = name ? dio_asset_find_clip(assets, asset, name, &ignored) : -1;
    return clip >= 0 ? clip : first_clip(dio_asset_info(assets, asset));
}

static bool show_model_again(Viewer *viewer, DioAsset asset, DioError *error) {
    DioAssets *assets = dio_app_assets(viewer->app);
    int32_t clip = clip_named(assets, asset, dio_clip_name(viewer->app, viewer->model));
    int32_t camera = viewer->camera;
    if (!spawn(viewer, asset, error)) return false;
    if (viewer->paused && !model_info(viewer)) dio_app_pause(viewer->app);
    viewer_play(viewer, viewer->rest_was_chosen ? REST_POSE : clip);
    use_camera(viewer, camera < viewer->cameras.count ? camera : FRAMING_CAMERA);
    return true;
}

static bool show_another_model(Viewer *viewer, DioAsset asset, DioError *error) {
    if (!spawn(viewer, asset, error)) return false;
    viewer->paused = false;
    start_showing(viewer, first_clip(model_info(viewer)), default_camera);
    return true;
}

static bool load(Viewer *viewer, const char *path, bool is_same, DioError *error) {
    DioAssets *assets = dio_app_assets(viewer->app);
    // A scene chosen by --set was the old file's.
    DioLoadOptions options = is_same ? viewer->settings.load : dio_load_options();
    options.reload = true; // even another may be the old file, under a second name
    DioAsset asset = source_load(assets, path, &options, error);
    if (!asset.id) return false;
    bool had_model = viewer->model.id != 0;
    Line old_name = viewer->file_name;
    viewer->file_name = (Line){0};
    add_file_name(&viewer->file_name, path);
    const DioVec3 *side = is_same && viewer->effect.id ? NULL : &default_camera.side;
    bool shown = source_is_effect(assets, asset) ? show_effect(viewer, asset, path, side, error)
                 : source_is_map(assets, asset)
                     ? show_map(viewer, asset, path, is_same && !had_model, error)
                 : is_same && had_model ? show_model_again(viewer, asset, error)
                                        : show_another_model(viewer, asset, error);
    if (shown) viewer->settings.load = options;
    if (!shown) viewer->file_name = old_name;
    return shown;
}

void viewer_replace(Viewer *viewer, const char *path) {
    char *real_path = realpath(path, NULL);
    bool is_same = real_path && viewer->real_path && strcmp(real_path, viewer->real_path) == 0;
    DioError error;
    if (load(viewer, path, is_same, &error)) {
        free(viewer->real_path);
        viewer->real_path = real_path;
        return;
    }
    free(real_path);
    say_error("%s", error.message);
    // Whoever drops a file is looking at the window, and may have no terminal.
    Line title = {0};
    line_add(&title, "Error: %s - Diorama", error.message);
    dio_app_set_title(viewer->app, title.text);
}

void viewer_follow_reload(Viewer *viewer) {
    DioApp *app = viewer->app;
    if (!viewer->model.id) {
        show_title(viewer);
        return;
    }
    DioNode in_use = viewer->camera == FRAMING_CAMERA ? (DioNode){0}
                                                      : viewer->cameras.items[viewer->camera].node;
    cameras_free(&viewer->cameras);
    if (!cameras_collect(&viewer->cameras, app, viewer->model)) say_error("%s", "out of memory");
    viewer->camera = viewer->cameras.count - 1;
    while (viewer->camera >= 0 && viewer->cameras.items[viewer->camera].node.id != in_use.id)
        viewer->camera--;
    const char *playing = dio_clip_name(app, viewer->model);
    DioAsset asset = dio_model_asset(app, viewer->model); // null for a scene
    int32_t clip = asset.id ? clip_named(dio_app_assets(app), asset, playing) : REST_POSE;
    if ((playing || !asset.id) && !viewer->swarm.node.id) {
        viewer->clip = clip;
        viewer->extent = extent_over_clip(app, viewer->model);
        orbit_enclose(&viewer->orbit, &viewer->extent);
    } else {
        viewer_play(viewer, viewer->rest_was_chosen ? REST_POSE : clip);
    }
    if (in_use.id && viewer->camera == FRAMING_CAMERA) use_camera(viewer, FRAMING_CAMERA);
    show_title(viewer);
}

// Particles have no rest pose, unless their model has no clips.
static bool is_skipped(const Viewer *viewer, int32_t clip) {
    return clip == REST_POSE && viewer->swarm.count > 0 && clip_count(model_info(viewer)) > 0;
}

// If that fails, the model shows by itself.
static void show_swarm(Viewer *viewer) {
    DioError error;
    bool shown = swarm_show(&viewer->swarm, viewer->app, viewer->model, &viewer->settings, &error);
    dio_node_set_visible(viewer->app, viewer->model, !say_if_failed(shown, &error));
    if (!shown) return;
    viewer->extent = viewer->swarm.extent;
    if (viewer->paused) dio_app_pause(viewer->app);
    use_camera(viewer, viewer->camera);
}

void viewer_play(Viewer *viewer, int32_t clip) {
    DioApp *app = viewer->app;
    if (is_skipped(viewer, clip)) return;
    if (clip >= clip_count(model_info(viewer))) return;
    viewer->clip = clip;
    viewer->rest_was_chosen = clip == REST_POSE && clip_count(model_info(viewer)) > 0;
    if (clip == REST_POSE) {
        if (model_info(viewer)) dio_clip_stop(app, viewer->model);
    } else {
        DioAsset asset = dio_model_asset(app, viewer->model);
        const char *name = dio_asset_clip(dio_app_assets(app), asset, clip)->name;
        dio_clip_play(app, viewer->model, name, NULL, NULL);
        if (viewer->paused) dio_clip_pause(app, viewer->model);
    }
    viewer->extent = extent_over_clip(app, viewer->model);
    if (viewer->swarm.count > 0 && model_info(viewer)) show_swarm(viewer);
    orbit_enclose(&viewer->orbit, &viewer->extent);
    show_title(viewer);
}

void viewer_play_neighbour(Viewer *viewer, int32_t step) {
    int32_t poses = clip_count(model_info(viewer)) + 1;
    int32_t next = (viewer->clip + 1 + step + poses) % poses - 1;
    viewer_play(viewer, is_skipped(viewer, next) ? (step + poses) % poses - 1 : next);
}

void viewer_toggle_pause(Viewer *viewer) {
    viewer->paused = !viewer->paused;
    if (!model_info(viewer) || viewer->swarm.node.id) {
        (viewer->paused ? dio_app_pause : dio_app_resume)(viewer->app);
    } else if (viewer->paused) {
        dio_clip_pause(viewer->app, viewer->model);
    } else {
        dio_clip_resume(viewer->app, viewer->model);
    }
    show_title(viewer);
}

void viewer_next_camera(Viewer *viewer) {
    int32_t next = viewer->camera + 1;
    use_camera(viewer, next < viewer->cameras.count ? next : FRAMING_CAMERA);
}

Orbit *viewer_take_orbit(Viewer *viewer) {
    if (viewer->camera != FRAMING_CAMERA) {
        orbit_continue_from(&viewer->orbit, viewer->cameras.items[viewer->camera].node);
        use_camera(viewer, FRAMING_CAMERA);
    }
    viewer->stays_framed = false;
    return &viewer->orbit;
}

void viewer_frame(Viewer *viewer) { frame_from(viewer, orbit_side(viewer_take_orbit(viewer))); }

void viewer_fit_window(Viewer *viewer) {
    if (viewer_is_3d(viewer) && viewer->stays_framed)
        frame_from(viewer, orbit_side(&viewer->orbit));
    if (!viewer_is_3d(viewer) && viewer->map_view.stays_framed) map_view_frame(&viewer->map_view);
}
