// A typical 3D frame: a sun, a sky's light, textured ground and animated, textured models with blob
// shadows, at 1280x720 with the default samples. The baseline is the same picture from shaders that
// also have the other maps, fog and lamps, none of which changes it.
#include "bench.h"
#include "inputs.h"

#include "core/vector.h"

#include <diorama/diorama.h>

#include <stdlib.h>

enum { CREATURES = 40, WIDTH = 1280, HEIGHT = 720 };

#define FIELD_SIDE 100.0f

typedef struct Scenes {
    DioApp *plain, *laden;
    uint8_t pattern[PATTERN_SIDE][PATTERN_SIDE][4];
    uint8_t pictures[2][HEIGHT][WIDTH][4];
} Scenes;

static bool add_ground(DioApp *app, const Scenes *scenes, bool is_laden, DioError *error) {
    DioAssets *assets = dio_app_assets(app);
    DioMeshOptions look = dio_mesh_options();
    look.uv_scale = 24;
    look.texture = dio_image_create(assets, PATTERN_SIDE, PATTERN_SIDE,
                                    (const uint8_t *)scenes->pattern, error);
    if (is_laden)
        look.normal_map = dio_image_create(assets, 1, 1, (uint8_t[]){128, 128, 255, 255}, error);
    DioAsset ground =
        dio_mesh_create_plane(assets, (DioVec2){4 * FIELD_SIDE, 4 * FIELD_SIDE}, &look, error);
    return look.texture.id && ground.id && dio_model_spawn(app, ground, NULL, error).id;
}

static DioAsset load_creature(DioApp *app, bool is_laden, DioError *error) {
    Glb glb = {0};
    DioAsset asset = {0};
    if (input_textured_creature(&glb, is_laden) || error_no_memory(error)) {
        asset = dio_asset_load_memory(dio_app_assets(app), "starfish.glb", glb.items, glb.count,
                                      NULL, error);
    }
    free(glb.items);
    return asset;
}

// In a sunflower's spiral, which fills a disc evenly with any number.
static bool add_creatures(DioApp *app, int32_t count, bool is_laden, DioError *error) {
    DioAsset creature = load_creature(app, is_laden, error);
    for (int32_t i = 0; creature.id && i < count; i++) {
        DioNode model = dio_model_spawn(app, creature, NULL, error);
        if (!model.id || !dio_clip_play(app, model, "Walk", NULL, error)) return false;
        float away = FIELD_SIDE / 2 * sqrtf((float)i / (float)count), angle = 2.399963f * (float)i;
        dio_node_set_position(app, model, (DioVec3){away * cosf(angle), 2, away * sinf(angle)});
        dio_clip_seek(app, model, (float)fmod(i * 0.618034, 1));
    }
    return creature.id != 0;
}

static bool add_lights(DioApp *app, DioError *error) {
    DioLightOptions sky = dio_light_options();
    sky.intensity = 0.4f;
    DioNode sun = dio_light_create(app, DIO_LIGHT_DIRECTIONAL, NULL, error);
    dio_node_look_at(app, sun, (DioVec3){-1, -2, -1});
    return sun.id && dio_light_create(app, DIO_LIGHT_AMBIENT, &sky, error).id;
}

static bool add_what_does_not_show(DioApp *app, DioNode camera, DioError *error) {
    DioFogOptions fog = dio_fog_options();
    fog.mode = DIO_FOG_LINEAR;
    fog.near_distance = 10 * FIELD_SIDE;
    fog.far_distance = 20 * FIELD_SIDE;
    DioNode lamp = dio_light_create(app, DIO_LIGHT_POINT, NULL, error);
    dio_node_set_position(app, lamp, (DioVec3){0, 10 * FIELD_SIDE, 0});
    return lamp.id && dio_camera_set_fog(app, camera, &fog, error);
}

static bool open_scene(Scenes *scenes, const Settings *settings, bool is_laden, DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = WIDTH;
    options.height = HEIGHT;
    options.threads = settings->threads;
    DioApp *app = dio_app_create("scene", &options, error);
    *(is_laden ? &scenes->laden : &scenes->plain) = app;
    DioNode camera = app ? dio_camera_create(app, NULL, error) : (DioNode){0};
    dio_node_set_position(app, camera, (DioVec3){0, 0.35f * FIELD_SIDE, 0.65f * FIELD_SIDE});
    dio_node_look_at(app, camera, (DioVec3){0});
    return camera.id && add_lights(app, error) && add_ground(app, scenes, is_laden, error) &&
           add_creatures(app, sized(settings, CREATURES), is_laden, error) &&
           (!is_laden || add_what_does_not_show(app, camera, error)) &&
           dio_app_read_pixels(app, (uint8_t *)scenes->pictures[is_laden], sizeof *scenes->pictures,
                               error);
}

// A normal map of 8 bits cannot be quite flat.
static bool pictures_agree(const Scenes *scenes, DioError *error) {
    const uint8_t *plain = (const uint8_t *)scenes->pictures[0];
    const uint8_t *laden = (const uint8_t *)scenes->pictures[1];
    int64_t difference = 0;
    for (size_t i = 0; i < sizeof *scenes->pictures; i++) difference += abs(plain[i] - laden[i]);
    return difference < (int64_t)sizeof *scenes->pictures ||
           error_set(error, DIO_ERROR_INVALID, "%s", "the baseline drew another picture");
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    Scenes *scenes = run->state;
    input_pattern(scenes->pattern);
    run->items = sized(settings, CREATURES);
    if (!open_scene(scenes, settings, false, error)) return false;
    run->pictured = scenes->plain;
    return open_scene(scenes, settings, true, error) && pictures_agree(scenes, error);
}

static bool frame(Run *run, DioError *error) {
    DioApp *app = ((Scenes *)run->state)->plain;
    dio_app_step(app, 1.0f / 60);
    if (!dio_app_draw(app, error)) return false;
    run->draw_calls = dio_app_stats(app)->mesh_draw_calls;
    run->all_draw_calls = dio_app_stats(app)->draw_calls;
    return true;
}

static bool laden_frame(Run *run, DioError *error) {
    DioApp *app = ((Scenes *)run->state)->laden;
    dio_app_step(app, 1.0f / 60);
    return dio_app_draw(app, error);
}

static void tear_down(Run *run) {
    Scenes *scenes = run->state;
    dio_app_destroy(scenes->plain);
    dio_app_destroy(scenes->laden);
}

const Case scene_case = {.name = "scene",
                         .item = "models",
                         .iterations = 15,
                         .state_size = sizeof(Scenes),
                         .set_up = set_up,
                         .iterate = frame,
                         .baseline = laden_frame,
                         .tear_down = tear_down};
