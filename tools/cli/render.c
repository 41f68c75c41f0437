#include "arguments.h"
#include "cameras.h"
#include "clips.h"
#include "crowd.h"
#include "effect_picture.h"
#include "extent.h"
#include "json_writer.h"
#include "maps.h"
#include "scenes.h"
#include "settings.h"
#include "source.h"
#include "swarm.h"
#include "terminal.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MOST_COPIES = 1000000, MOST_FRAMES = 1000000 };

static const Flag output_flag = {"--output", "-o", "OUT.png", "The picture to write"};
static const Flag frames_flag = {"--frames", NULL, "N",
                                 "N pictures of the clip, tiles or effect, from OUT_0000.png on"};
static const Flag fps_flag = {"--fps", NULL, "F", "Pictures a second for --frames (default 30)"};
static const Flag stats_flag = {"--stats", NULL, NULL,
                                "Print what the last picture took to draw, as JSON"};

typedef struct Request {
    const Arguments *arguments;
    Settings settings;
    const char *output;
    double time, fps;
    int32_t copies, frames, swarm;
    bool is_sequence, is_scene;
} Request;

static const char png_ending[] = ".png";

// The length of the path without its ".png", if it has one.
static size_t stem_length(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, png_ending) == 0 ? (size_t)(dot - path) : strlen(path);
}

static bool read_request(Request *request, const Arguments *arguments) {
    *request = (Request){
        .arguments = arguments,
        .output = arguments_text(arguments, &output_flag),
        .fps = 30,
        .copies = 1,
        .frames = 1,
        .is_sequence = arguments_text(arguments, &frames_flag) != NULL,
    };
    const char *file = arguments_operand(arguments, 0);
    request->is_scene = file && source_names_a_scene(file);
    if (!request->output) {
        say_error("render needs a picture to write: -o OUT.png");
        return false;
    }
    // This also keeps a slip such as "render -o fox.glb" from overwriting the model.
    if (request->output[stem_length(request->output)] == '\0') {
        say_error("render writes PNG, so '%s' must end in .png", request->output);
        return false;
    }
    if (!request->is_sequence && arguments_text(arguments, &fps_flag)) {
        say_error("--fps needs --frames, to say how many pictures to draw");
        return false;
    }
    if (arguments_text(arguments, &swarm_flag) && arguments_text(arguments, &copies_flag)) {
        say_error("--swarm makes particles and --copies makes nodes; give only one of them");
        return false;
    }
    return settings_read(&request->settings, SETTINGS_FOR_PICTURES, arguments) &&
           swarm_read(arguments, &request->settings, &request->swarm) &&
           clips_read_time(arguments, &request->time) &&
           arguments_number(arguments, &fps_flag, 0.001, 1e6, &request->fps) &&
           arguments_count(arguments, &copies_flag, MOST_COPIES, &request->copies) &&
           arguments_count(arguments, &frames_flag, MOST_FRAMES, &request->frames);
}

// Without a crowd the world has a map or a swarm, whose time only goes forwards, as a scene's does.
static void pose_frame(DioApp *app, const Request *request, const Crowd *crowd, int32_t frame) {
    double time = request->time + frame / request->fps;
    if (request->is_scene)
        effect_picture_advance(app, &request->settings, fmax(time - dio_app_time(app), 0));
    else if (crowd)
        crowd_pose(crowd, app, time);
    else
        dio_app_step(app, (float)fmax(time - dio_app_time(app), 0));
}

// If an extent is `given`, that is what it frames.
static bool frame_crowd(DioApp *app, const Request *request, const Crowd *crowd,
                        const Extent *given, DioVec3 side) {
    DioError error;
    DioCameraOptions lens = dio_camera_options();
    if (given)
        lens.field_of_view /= 3; // a flat field then fills the picture, and not only its front
    DioNode camera = dio_camera_create(app, &lens, &error);
    if (!say_if_failed(camera.id != 0, &error)) return false;
    if (given)
        return say_if_failed(dio_camera_frame(app, camera, given->bounds, side, &error), &error);
    if (!crowd->clip || request->frames == 1) {
        pose_frame(app, request, crowd, 0);
        return say_if_failed(dio_camera_frame_node(app, camera, dio_app_world(app), side, &error),
                             &error);
    }
    // Around every frame at once, so that the camera stands still.
    Extent extent = {0};
    for (int32_t frame = 0; frame < request->frames; frame++) {
        pose_frame(app, request, crowd, frame);
        extent_add(&extent, app, dio_app_world(app));
    }
    return !extent.has_triangles ||
           say_if_failed(dio_camera_frame(app, camera, extent.bounds, side, &error), &error);
}

static bool place_camera(DioApp *app, const Request *request, const Crowd *crowd,
                         const Extent *extent) {
    Cameras cameras;
    if (!cameras_collect(&cameras, app, crowd->models[0])) {
        say_error("out of memory");
        return false;
    }
    CameraChoice choice;
    bool placed =
        cameras_choose(&cameras, arguments_text(request->arguments, &camera_flag), &choice);
    if (placed && choice.index == FRAMING_CAMERA) {
        placed = frame_crowd(app, request, crowd, extent, choice.side);
    } else if (placed) {
        DioError error;
        placed =
            say_if_failed(dio_camera_use(app, cameras.items[choice.index].node, &error), &error);
    }
    cameras_free(&cameras);
    return placed;
}

static bool add_effects(DioApp *app, const Request *request, const Crowd *crowd) {
    DioError error;
    return say_if_failed(effects_apply(request->settings.effects, app, crowd->models[0], &error),
                         &error);
}

static bool write_picture(DioApp *app, const Request *request, int32_t frame) {
    const char *path = request->output;
    char numbered[PATH_MAX];
    if (request->is_sequence) {
        int digits = 4; // more if need be, so that the names sort in order
        for (int32_t rest = (request->frames - 1) / 10000; rest > 0; rest /= 10) digits++;
        size_t stem = stem_length(path);
        int length = snprintf(numbered, sizeof numbered, "%.*s_%0*d%s", (int)stem, path, digits,
                              frame, path + stem);
        if (length < 0 || (size_t)length >= sizeof numbered) {
            say_error("the path of the pictures is too long: %s", path);
            return false;
        }
        path = numbered;
    }
    DioError error;
    return say_if_failed(dio_app_screenshot(app, path, &error), &error);
}

static bool write_pictures(DioApp *app, const Request *request, const Crowd *crowd) {
    for (int32_t frame = 0; frame < request->frames; frame++) {
        if (request->is_sequence) say_progress("Frame", frame, request->frames);
        pose_frame(app, request, crowd, frame);
        if (!write_picture(app, request, frame)) return false;
    }
    if (request->is_sequence) say_progress("Frame", request->frames, request->frames);
    return true;
}

static bool print_stats(const DioApp *app) {
    const DioStats *stats = dio_app_stats(app);
    JsonWriter writer = {0};
    writer_put(&writer, "draw_calls", json_integer(stats->draw_calls));
    writer_put(&writer, "triangles", json_integer(stats->triangles));
    writer_put(&writer, "quads", json_integer(stats->quads));
    writer_put(&writer, "particles", json_integer(stats->particles));
    writer_put(&writer, "instances", json_integer(stats->instances));
    writer_put(&writer, "culled", json_integer(stats->culled));
    writer_put(&writer, "lights", json_integer(stats->lights));
    writer_put(&writer, "renderer", value_from_text(dio_app_renderer_name(app)));
    return writer_finish(&writer);
}

// The statistics tell without another visit to every vertex.
static void explain_empty_picture(DioApp *app, const Request *request, DioAsset asset) {
    const DioStats *stats = dio_app_stats(app);
    if (stats->triangles > 0 || stats->particles > 0) return;
    say_note("%s has no triangles%s, so the picture is only the background",
             request->is_scene ? arguments_operand(request->arguments, 0)
                               : dio_asset_info(dio_app_assets(app), asset)->path,
             stats->culled > 0 ? " in the camera's view" : "");
}

static bool give_blobs(DioApp *app, const Crowd *crowd, const DioBlobOptions *given) {
    DioError error;
    DioBlobOptions options = *given;
    for (int32_t i = 0; i < crowd->count; i++) {
        if (!say_if_failed(dio_blob_set_defaults(app, crowd->models[i], &options, &error), &error))
            return false;
        // The other copies then need not search for the light.
        if (i == 0) dio_blob_get_options(app, crowd->models[0], &options, NULL);
    }
    return true;
}

static bool render_model(DioApp *app, const Request *request, DioAsset asset) {
    const Arguments *arguments = request->arguments;
    DioAssets *assets = dio_app_assets(app);
    Crowd crowd = {
        .count = request->copies,
        .loops = request->is_sequence || arguments_text(arguments, &copies_flag),
    };
    const Flag *implies_a_clip = request->is_sequence ? &frames_flag : &time_flag;
    bool drawn = (request->is_scene ||
                  clips_choose(assets, asset, arguments, implies_a_clip, &crowd.clip)) &&
                 crowd_spawn(&crowd, app, asset, &request->settings) &&
                 give_blobs(app, &crowd, &request->settings.blobs) &&
                 place_camera(app, request, &crowd, NULL) && add_effects(app, request, &crowd) &&
                 write_pictures(app, request, &crowd);
    crowd_free(&crowd);
    if (drawn) explain_empty_picture(app, request, asset);
    return drawn;
}

// One hidden model gives the particles their size, their clip and the file's cameras.
static bool render_swarm(DioApp *app, const Request *given, DioAsset asset) {
    DioAssets *assets = dio_app_assets(app);
    Crowd one = {.count = 1, .loops = true};
    Swarm swarm = {.count = given->swarm};
    Request request = *given;
    DioError error;
    bool has_clips = dio_asset_info(assets, asset)->clip_count > 0;
    bool drawn =
        clips_choose(assets, asset, request.arguments, has_clips ? &swarm_flag : &time_flag,
                     &one.clip) &&
        crowd_spawn(&one, app, asset, &request.settings) &&
        say_if_failed(swarm_show(&swarm, app, one.models[0], &request.settings, &error), &error) &&
        place_camera(app, &request, &one, &swarm.extent) &&
        say_if_failed(effects_apply(request.settings.effects, app, swarm.node, &error), &error);
    double duration = one.clip ? one.clip->duration : 0;
    request.time = duration > 0 ? request.time - duration * floor(request.time / duration) : 0;
    crowd_free(&one);
    return drawn && write_pictures(app, &request, NULL);
}

static ExitStatus render_effect(DioApp *app, const Request *request, DioAsset asset) {
    const Arguments *arguments = request->arguments;
    if (!particles_check_flags(arguments, &request->settings,
                               particles_are_2d(dio_app_assets(app), asset)))
        return EXIT_WRONG_USAGE;
    if (request->time < 0) {
        say_error("an effect starts at time 0, so %s cannot be negative", time_flag.name);
        return EXIT_WRONG_USAGE;
    }
    EffectPicture picture = {.time = request->time};
    bool drawn = effect_picture_lay_out(&picture, app, asset, &request->settings, arguments,
                                        !request->is_sequence);
    for (int32_t frame = 0; drawn && frame < request->frames; frame++) {
        if (frame > 0) effect_picture_advance(app, &request->settings, 1 / request->fps);
        drawn = write_picture(app, request, frame);
        if (drawn && request->is_sequence) say_progress("Frame", frame + 1, request->frames);
    }
    if (drawn && !request->is_sequence && dio_effect_particle_count(app, picture.effect) == 0)
        say_note("%s has no particles at %g s", arguments_operand(arguments, 0), picture.time);
    return drawn && (!arguments_text(arguments, &stats_flag) || print_stats(app)) ? EXIT_DONE
                                                                                  : EXIT_FAILED;
}

static bool suits_a_map(const Request *request) {
    if (request->time >= 0) return maps_check_flags(request->arguments, &request->settings);
    say_error("a map's tiles start at time 0, so %s cannot be negative", time_flag.name);
    return false;
}

static bool suits_a_scene(const Request *request) {
    if (request->time >= 0) return scenes_check_flags(request->arguments);
    say_error("a scene starts at time 0, so %s cannot be negative", time_flag.name);
    return false;
}

static ExitStatus render(DioApp *app, const Request *request) {
    const Arguments *arguments = request->arguments;
    DioAssets *assets = dio_app_assets(app);
    dio_assets_on_log(assets, say_log, NULL);
    DioError error;
    DioAsset asset =
        source_load(assets, arguments_operand(arguments, 0), &request->settings.load, &error);
    if (!say_if_failed(asset.id != 0, &error)) return EXIT_FAILED;
    if (source_is_effect(assets, asset)) return render_effect(app, request, asset);
    bool is_map = source_is_map(assets, asset);
    if (is_map && !suits_a_map(request)) return EXIT_WRONG_USAGE;
    if (request->is_scene && !suits_a_scene(request)) return EXIT_WRONG_USAGE;
    bool drawn = is_map ? maps_lay_out_picture(app, asset, &request->settings) &&
                              write_pictures(app, request, NULL)
                 : request->swarm > 0 ? render_swarm(app, request, asset)
                                      : render_model(app, request, asset);
    return drawn && (!arguments_text(arguments, &stats_flag) || print_stats(app)) ? EXIT_DONE
                                                                                  : EXIT_FAILED;
}

static ExitStatus run(const Arguments *arguments) {
    Request request;
    if (!read_request(&request, arguments)) return EXIT_WRONG_USAGE;
    request.settings.app.headless = true;
    DioError error;
    DioApp *app = dio_app_create("Diorama", &request.settings.app, &error);
    if (!say_if_failed(app != NULL, &error)) return EXIT_FAILED;
    ExitStatus status = dio_assets_set_limits(dio_app_assets(app), &request.settings.limits, NULL)
                            ? render(app, &request)
                            : EXIT_FAILED;
    dio_app_destroy(app);
    return status;
}

static void print_more_help(void) { settings_print_help(SETTINGS_FOR_PICTURES); }

static const Flag *const flags[] = {
    &output_flag,     &size_flag,    &clip_flag,   &time_flag,  &camera_flag,
    &background_flag, &effects_flag, &copies_flag, &swarm_flag, &frames_flag,
    &fps_flag,        &set_flag,     &limit_flag,  &stats_flag, NULL,
};

const Command render_command = {
    .name = "render",
    .synopsis = "[FILE] -o OUT.png",
    .summary = "Draw FILE, or the built-in scene, without a display",
    .example = "diorama render fox.glb -o fox.png --clip Walk --time 0.4 --size 512x512",
    .most_operands = 1,
    .flags = flags,
    .print_more_help = print_more_help,
    .run = run,
};
