#include "misuse/playground.h"

#include "game/app.h"

#include <stdio.h>
#include <stdlib.h>

_Static_assert(offsetof(Playground, scene_root) == offsetof(Playground, nodes[NODE_KINDS - 1]) &&
                   offsetof(Playground, sparks) ==
                       offsetof(Playground, all_assets[ASSET_KINDS - 1]),
               "NODE_KINDS and ASSET_KINDS count the members");

static DioError error; // of the playground's own calls

static void check(void) {
    if (error.code == DIO_OK) return;
    fprintf(stderr, "the playground: %s\n", error.message);
    abort();
}

// They last from one world to the next, unless a call has released them.
static void load_assets(Playground *w) {
    const struct {
        DioAsset *asset;
        const char *path;
        DioAssetType type;
    } files[] = {
        {&w->sound, "beep.wav", DIO_ASSET_SOUND},      {&w->music, "tune.wav", DIO_ASSET_MUSIC},
        {&w->data, "wave.glsl", DIO_ASSET_DATA},       {&w->hero, "hero.glb", DIO_ASSET_MODEL},
        {&w->arm, "arm.glb", DIO_ASSET_MODEL},         {&w->image, "tile.png", DIO_ASSET_IMAGE},
        {&w->atlas, "atlas.json", DIO_ASSET_ATLAS},    {&w->font, "font.ttf", DIO_ASSET_FONT},
        {&w->tiles, "map.tmx", DIO_ASSET_MAP},         {&w->camp, "camp.dioscene", DIO_ASSET_SCENE},
        {&w->sparks, "sparks.diofx", DIO_ASSET_EFFECT}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (dio_asset_is_valid(w->assets, *files[i].asset)) continue;
        DioLoadOptions options = dio_load_options();
        options.type = files[i].type;
        *files[i].asset = dio_asset_load(w->assets, files[i].path, &options, &error);
    }
    if (!dio_asset_is_valid(w->assets, w->box))
        w->box = dio_mesh_create_box(w->assets, (DioVec3){1, 1, 1}, NULL, &error);
    if (!dio_asset_is_valid(w->assets, w->canvas))
        w->canvas = dio_image_create(w->assets, 8, 8, NULL, &error);
    if (registry_get(&w->assets->registry, w->sparks)->number > 1) { // it has been edited
        dio_effect_set_text(w->assets, w->sparks, playground_effect_text, &error);
        registry_get(&w->assets->registry, w->sparks)->number = 1;
    }
}

static void add_3d(Playground *w) {
    DioApp *app = w->app;
    w->camera = dio_camera_create(app, NULL, &error);
    dio_camera_use(app, w->camera, &error);
    dio_node_set_position(app, w->camera, (DioVec3){0, 1, 5});
    dio_camera_orbit(app, w->camera, (DioNode){0}, NULL, &error);
    DioLightOptions sun = playground_sun();
    w->light = dio_light_create(app, DIO_LIGHT_DIRECTIONAL, &sun, &error);
    DioModelOptions solid = dio_model_options();
    solid.space = DIO_SPACE_3D;
    solid.lights = true;
    w->model = dio_model_spawn(app, w->hero, &solid, &error);
    w->joint = dio_node_find(app, w->model, "Hand");
    dio_clip_play(app, w->model, "Swing", NULL, &error);
    dio_clip_add_event(app, w->model, "Swing", 0.5f, ignore_node, NULL, &error);
    w->scene_root = dio_scene_spawn(app, w->camp, (DioNode){0}, &solid, &error);
    w->instances = dio_instances_spawn(app, w->box, &solid, &error);
    dio_instances_add(app, w->instances,
                      (DioInstance[]){dio_instance_from_position((DioVec3){0, -1, 0})}, 1, &error);
    dio_body_attach_meshes_3d(app, w->instances, DIO_SOLID_ALL, NULL, &error);
    w->body_3d = dio_node_create(app, "body 3d", &error);
    dio_body_attach_capsule_3d(app, w->body_3d, (DioVec3){0}, 0.25f, 1, NULL, &error);
    dio_body_on_contact_3d(app, w->body_3d, ignore_contact_3d, NULL, &error);
    DioSpriteOptions facing = dio_sprite_options();
    facing.billboard = DIO_BILLBOARD_CAMERA;
    w->billboard = dio_sprite_spawn(app, w->image, &facing, &error);
    w->effect = dio_effect_spawn(app, w->sparks, NULL, &error);
    dio_effect_set_target(app, w->effect, w->model);
}

static void add_2d(Playground *w) {
    DioApp *app = w->app;
    DioCameraOptions over = dio_camera_options();
    over.order = 1;
    w->camera_2d = dio_camera_create_2d(app, &over, &error);
    w->map = dio_map_spawn(app, w->tiles, NULL, &error);
    w->tile_layer = dio_node_find(app, w->map, "ground");
    w->object = dio_node_find(app, w->map, "door");
    w->sprite = dio_sprite_spawn(app, w->atlas, NULL, &error);
    dio_clip_play(app, w->sprite, "Swing", NULL, &error);
    dio_clip_add_event(app, w->sprite, "Swing", 0.01f, ignore_node, NULL, &error);
    DioVec2 points[] = {{3, 3}, {9, 3}, {3, 9}};
    w->rect = dio_shape_create_rect(app, (DioRect){0, 0, 4, 4}, NULL, &error);
    w->line = dio_shape_create_line(app, points, 3, NULL, &error);
    w->occluder = dio_occluder_create(app, points, 3, &error);
    w->triangles = dio_triangles_create(app, (DioTriangleBatch[]){playground_batch(w)}, 1, &error);
    DioTextOptions text = dio_text_options();
    text.font = w->font;
    w->text = dio_text_create(app, "AB", &text, &error);
    DioLightOptions2d lamp = dio_light_options_2d();
    lamp.cast_shadows = true;
    w->light_2d = dio_light_create_2d(app, &lamp, &error);
    dio_stage_set_darkness(app, (DioColor){0.1f, 0, 0, 0.5f}, &error);
    static DioEmitterOptions few;
    if (!few.header.size) few = dio_emitter_options_2d();
    few.rate = 200;
    few.max_particles = 4;
    w->effect_2d = dio_effect_spawn_emitter_2d(app, &few, NULL, &error);
    w->body = dio_node_create(app, "body", &error);
    dio_body_attach_box_2d(app, w->body, (DioRect){0, -2, 2, 2}, NULL, &error);
    dio_body_on_contact_2d(app, w->body, ignore_contact, NULL, &error);
}

static void make_handles(DioApp *app, uint64_t handles[HANDLE_KINDS]) {
    DioNode node = dio_node_create(app, "empty", &error);
    handles[NODE_HANDLE] = node.id;
    handles[ASSET_HANDLE] = dio_image_create(dio_app_assets(app), 1, 1, NULL, &error).id;
    handles[MATERIAL_HANDLE] = dio_material_create(app, "wave", playground_shader, NULL, &error).id;
    handles[VOICE_HANDLE] = dio_sound_play(app, "beep.wav", NULL, &error).id;
    handles[TIMER_HANDLE] = dio_timer_every(app, 1, ignore_timer, NULL, NULL, &error).id;
    DioTweenOptions endless = dio_tween_options();
    endless.repeat = DIO_REPEAT_FOREVER;
    handles[TWEEN_HANDLE] = dio_tween_opacity(app, node, 0, 1, &endless, &error).id;
    handles[SUBSCRIPTION_HANDLE] =
        dio_event_subscribe(app, DIO_EVENT_USER, ignore_event, NULL, NULL, &error).id;
    handles[REGION_HANDLE] = dio_region_create(app, node, ignore_region, NULL, NULL, &error).id;
}

// With the stage, which takes the rest with it.
static void end_handles(DioApp *app, const uint64_t handles[HANDLE_KINDS]) {
    dio_asset_release(dio_app_assets(app), (DioAsset){handles[ASSET_HANDLE]});
    dio_material_destroy(app, (DioMaterial){handles[MATERIAL_HANDLE]});
    dio_voice_stop(app, (DioVoice){handles[VOICE_HANDLE]});
    dio_timer_cancel(app, (DioTimer){handles[TIMER_HANDLE]});
    DioStageChangeOptions now = dio_stage_change_options();
    now.force = true;
    dio_stage_set_transition(app, NULL, &error);
    dio_stage_change(app, DIO_STAGE_DEFAULT, NULL, &now, &error);
    dio_node_destroy(app, dio_app_world(app));
    while (dio_stage_is_changing(app)) dio_app_step(app, 1e9f);
}

static void end_tools(Playground *w) {
    dio_scene_file_destroy(w->scene);
    dio_project_destroy(w->project);
    dio_import_destroy(w->import);
    dio_import_watch_destroy(w->watch);
    w->scene = NULL;
    w->project = NULL;
    w->import = NULL;
    w->watch = NULL;
}

// Nothing public turns the clock back, or takes back a dio_app_quit.
static void reset_app(Playground *w) {
    DioApp *app = w->app;
    app->loop.quitting = false;
    app->loop.time = 0;
    app->pause = (Pause){.time_scale = 1};
    dio_assets_on_log(w->assets, NULL, NULL);
    dio_assets_set_limits(w->assets, NULL, &error);
    dio_app_set_live_reload(app, false, &error);
    dio_screen_set_resolution(app, 0, 0, DIO_SCALING_FIT, &error);
    dio_stats_set_visible(app, false);
    dio_music_stop(app, 0);
    dio_action_bind(app, "jump", "Space", &error);
    DioNode world = dio_app_world(app);
    dio_node_set_position(app, world, (DioVec3){0});
    dio_node_set_rotation(app, world, (DioQuat){0, 0, 0, 1});
    dio_node_set_scale(app, world, (DioVec3){1, 1, 1});
    dio_node_set_parallax(app, world, (DioVec2){1, 1});
    dio_node_set_floating(app, world, DIO_ANCHOR_NONE);
    dio_node_set_opacity(app, world, 1);
    dio_node_set_tint(app, world, (DioColor){1, 1, 1, 1});
    dio_node_set_visibility_layer(app, world, 0);
}

void playground_renew(Playground *w) {
    DioApp *app = w->app;
    end_tools(w);
    reset_app(w);
    end_handles(app, w->live);
    load_assets(w);
    make_handles(app, w->live);
    add_3d(w);
    add_2d(w);
    w->empty = (DioNode){w->live[NODE_HANDLE]};
    w->world = dio_app_world(app);
    w->group = dio_node_create(app, "group", &error);
    for (DioNode node = dio_node_first_child(app, w->world), next; node.id; node = next) {
        next = dio_node_next_sibling(app, node);
        if (node.id != w->group.id && node.id != w->camera.id && node.id != w->camera_2d.id)
            dio_node_set_parent(app, node, w->group, &error);
    }
    w->number = 0;
    w->color = (DioColor){0};
    dio_app_step(app, 0.02f);
    check();
}

void playground_open(Playground *w) {
    DioAppOptions options = playground_app_options();
    *w = (Playground){.other_app = dio_app_create("other", &options, &error),
                      .app = dio_app_create("misuse", &options, &error)};
    check();
    w->assets = dio_app_assets(w->app);
    make_handles(w->other_app, w->foreign);
    end_handles(w->app, w->stale);
    make_handles(w->app, w->stale);
    dio_material_create(w->app, "keeps the shader compiled", playground_shader, NULL, &error);
    end_handles(w->app, w->stale);
    dio_id_parse("11111111-1111-4111-8111-111111111111", &w->item);
    dio_id_parse("22222222-2222-4222-8222-222222222222", &w->group_item);
    dio_pack_write(w->assets, (const char *[]){"tile.png"}, 1, "small.diopack", NULL, &error);
    dio_import("project", NULL, &error);
    dio_stage_set(w->app, DIO_STAGE_USER, &(DioStage){0}, &error);
    dio_save_register_int(w->app, "integer", 1, &error);
    dio_save_register_number(w->app, "number", 1, &error);
    dio_save_register_bool(w->app, "boolean", true, &error);
    dio_save_register_string(w->app, "string", "hello", &error);
    playground_renew(w);
}

void playground_close(Playground *w) {
    end_tools(w);
    dio_references_destroy(w->references);
    dio_assets_destroy(w->spare_assets);
    dio_app_destroy(w->spare_app);
    dio_app_destroy(w->app);
    dio_app_destroy(w->other_app);
    *w = (Playground){0};
}

DioSceneFile *playground_scene(Playground *w) {
    if (!w->scene) {
        w->scene = dio_scene_file_create(w->assets, "edited.dioscene", &error);
        dio_scene_file_set_text(w->scene, playground_scene_text, &error);
        dio_scene_file_set(w->scene, w->item, "Rig", "tint", "red", &error);
    }
    check();
    return w->scene;
}

DioProject *playground_project(Playground *w) {
    if (!w->project) w->project = dio_project_open("project", NULL, &error);
    check();
    return w->project;
}

DioImport *playground_import(Playground *w) {
    DioImportOptions options = playground_import_options();
    if (!w->import) w->import = dio_import_start("project", &options, &error);
    dio_import_wait(w->import, &error);
    check();
    return w->import;
}

DioImportWatch *playground_watch(Playground *w) {
    DioImportOptions options = playground_import_options();
    if (!w->watch) w->watch = dio_import_watch_start("project", &options, &error);
    check();
    return w->watch;
}

void playground_enter_level(Playground *w) {
    static bool are_named;
    if (!are_named) {
        DioManifestEntry levels[] = {{"first", DIO_ASSET_MAP, "map.tmx"},
                                     {"middle", DIO_ASSET_MODEL, "arm.glb"},
                                     {"last", DIO_ASSET_SCENE, "camp.dioscene"}};
        DioPreloadOptions behind = dio_preload_options();
        behind.background = true;
        are_named = dio_preload(w->app, levels, 3, DIO_STAGE_NONE, &behind, &error);
        while (dio_preload_progress(w->app) < 1) dio_app_step(w->app, 0);
    }
    DioLevelOptions options = dio_level_options();
    options.spawn = "Rig";
    if (!dio_level_current(w->app).id) dio_level_load(w->app, "middle", &options, &error);
    check();
}

void playground_send(Playground *w, DioInputEvent event) {
    dio_input_send(w->app, &event, &error);
    dio_app_step(w->app, 0.02f);
    check();
}

void playground_record(Playground *w) {
    dio_replay_stop(w->app, &(DioError){0});
    dio_replay_record(w->app, "run.json", &error);
    for (int i = 0; i < 2; i++) dio_app_step(w->app, 0.02f);
    dio_replay_stop(w->app, &error);
    check();
}

void playground_show(Playground *w, DioAsset model) {
    if (model.id) dio_model_spawn(w->app, model, NULL, &error);
    dio_asset_release(w->assets, model);
    check();
}

void playground_break_scene(Playground *w) {
    const char *text = "{\"version\":1,\"items\":[{\"file\":\"missing.glb\"}]}";
    dio_scene_file_set_text(playground_scene(w), text, &error);
    dio_scene_file_check(w->scene, NULL, &error);
    check();
}
