#include "uses.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TRIED = 8 };

// NOLINTNEXTLINE(misc-no-recursion): the reader limits how deep classes go
static void read_properties(const DioProperties *properties) {
    for (int32_t i = 0; i < dio_properties_count(properties); i++) {
        const DioProperty *property = dio_properties_at(properties, i);
        require_text(property->name);
        require_text(property->text);
        read_properties(property->members);
    }
}

static void touch_layer(Site *site, DioNode level, const DioMapLayerInfo *info) {
    DioNode layer = dio_node_find(site->app, level, info->name);
    if (!layer.id || info->kind != DIO_MAP_LAYER_TILES) return;
    DioCell cell = dio_map_cell_from_point(site->app, layer, (DioVec2){5, 5});
    DioTile tile = dio_map_tile(site->app, layer, cell);
    dio_map_cell_center(site->app, layer, cell);
    dio_map_set_tile(site->app, layer, (DioCell){1, 0}, tile, NULL);
}

void use_map(Site *site, const Reader *reader) {
    DioNode level = dio_level_load(site->app, reader->entry, NULL, NULL);
    const DioMapInfo *info = dio_asset_map_info(site->assets, site->asset);
    require(info || site->is_starved, "a map has its info");
    if (!info) return;
    read_properties(info->properties);
    for (int32_t i = 0; i < info->object_count; i++) {
        read_properties(dio_asset_map_object(site->assets, site->asset, i)->properties);
    }
    if (!level.id) return;
    for (int32_t i = 0; i < info->layer_count && i < MOST_TRIED; i++) {
        touch_layer(site, level, dio_asset_map_layer(site->assets, site->asset, i));
    }
    DioNode walker = dio_node_create(site->app, "Walker", NULL);
    dio_body_attach_circle_2d(site->app, walker, (DioVec2){0, 0}, 1.5f, NULL, NULL);
    dio_body_move_2d(site->app, walker, (DioVec2){20, 14}, 1, NULL, NULL, NULL);
    DioHit2d hit;
    dio_query_ray_2d(site->app, (DioVec2){-9, -7}, (DioVec2){40, 30}, NULL, &hit);
    site_play(site);
}

void use_atlas(Site *site, const Reader *reader) {
    (void)reader;
    for (int32_t i = 0; i < MOST_TRIED; i++) {
        DioNode sprite = dio_sprite_spawn(site->app, site->asset, NULL, NULL);
        dio_sprite_set_frame_index(site->app, sprite, i, NULL);
        if (i % 2) dio_sprite_set_size(site->app, sprite, (DioVec2){11, 7});
        const char *clip = dio_clip_name_at(site->app, sprite, i / 2);
        DioClipOptions options = dio_clip_options();
        options.loop = i % 2;
        if (clip) dio_clip_play(site->app, sprite, clip, &options, NULL);
    }
    site_play(site);
}

// What is written must read back, and then be written the same. `again` is NULL if it did not.
static void require_same_text(const Site *site, char *first, const char *again,
                              const DioError *error) {
    if (!site->is_starved) {
        require(first && again, error->message);
        require(strcmp(first, again) == 0, first);
    }
    free(first);
}

static char *copy_of(const char *text) { return text ? strdup(text) : NULL; }

void use_effect(Site *site, const Reader *reader) {
    (void)reader;
    DioApp *app = site->app;
    dio_effect_check(site->assets, site->asset, NULL);
    DioNode effect = dio_effect_spawn(app, site->asset, NULL, NULL);
    if (effect.id) {
        dio_app_step(app, 0.1f);
        dio_node_set_position(app, effect, (DioVec3){0.5f, 0.25f, -3});
        site_play(site);
        DioBounds bounds;
        dio_effect_bounds(app, effect, &bounds);
        dio_effect_kill_sphere(app, effect, (DioVec3){0, 0, -3}, 1);
        dio_effect_seek(app, effect, 0.1, NULL);
    }
    DioError error = {0};
    char *text = copy_of(dio_effect_text(site->assets, site->asset, &error));
    bool read = text && dio_effect_set_text(site->assets, site->asset, text, &error);
    require_same_text(site, text, read ? dio_effect_text(site->assets, site->asset, &error) : NULL,
                      &error);
}

void use_scene(Site *site, const Reader *reader) {
    if (dio_level_load(site->app, reader->entry, NULL, NULL).id) site_play(site);
    DioError error = {0};
    DioSceneFile *scene = dio_scene_file_open(site->assets, reader->entry, &error);
    require(scene || site->is_starved, error.message);
    if (!scene) return;
    DioMeasure measure;
    dio_scene_file_check(scene, &measure, NULL);
    char *text = copy_of(dio_scene_file_text(scene, &error));
    bool read = text && dio_scene_file_set_text(scene, text, &error);
    require_same_text(site, text, read ? dio_scene_file_text(scene, &error) : NULL, &error);
    dio_scene_file_destroy(scene);
}
