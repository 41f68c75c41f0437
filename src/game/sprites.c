// The public functions on sprites.
#include "game/app.h"

#include "game/images.h"
#include "game/kept_assets.h"
#include "scene/sprite_clips.h"

enum { MOST_CLIP_FRAMES = 1 << 20 };

#define LONGEST_FRAME 1e6f

static Sprite *sprite_of(const DioApp *app, DioNode node) {
    return app ? sprite_at(&app->scene, app_slot(app, node)) : NULL;
}

static Sprite *require_sprite(const DioApp *app, DioNode node, const char *function,
                              DioError *error) {
    uint32_t slot = app_require_slot(app, node, function, error);
    Sprite *sprite = sprite_of(app, node);
    if (slot != NO_INDEX && !sprite) app_wrong_kind(app, slot, "a sprite", function, error);
    return sprite;
}

static Sprite *sprite_to_change(const DioApp *app, DioNode node, const char *function) {
    Sprite *sprite = sprite_of(app, node);
    if (!sprite) app_log_wrong_kind(app, node, "a sprite", function);
    return sprite;
}

static bool show(DioApp *app, const Sprite *sprite, DioError *error) {
    if (sprite_show(&app->scene, sprite)) return true;
    DioError failure;
    (void)error_no_memory(&failure);
    return app_report(app, &failure, error);
}

static DioAssetType type_of_path(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && text_equal_ignoring_case(ending, ".json") ? DIO_ASSET_ATLAS : DIO_ASSET_IMAGE;
}

// What a call asks for, checked.
typedef struct SpriteRequest {
    SpriteImages images;
    DioSpriteOptions values;
    const DioSpriteOptions *options; // those, or NULL
} SpriteRequest;

// Loading the normal map may run the log's callback, so the app must be held, and nodes and the
// image be looked up afterwards.
static bool read_request(DioApp *app, const DioSpriteOptions *options, SpriteRequest *request,
                         const char *function, DioError *error) {
    if (options && !sprite_options_read(options, &request->values, error)) return false;
    request->options = options ? &request->values : NULL;
    const char *name = options ? request->values.normal_map : NULL;
    if (name && name[0]) {
        DioAsset normals = kept_assets_load(app, name, type_of_path(name), error);
        if (normals.id == 0 || !images_require(app->assets, normals, function, error)) return false;
        request->images.normal_map = normals;
    }
    return images_require(app->assets, request->images.color, function, error) != NULL;
}

static DioNode spawn(DioApp *app, DioAsset asset, const DioSpriteOptions *options,
                     const char *function, DioError *error) {
    DioError failure;
    if (!app_require(app, function, &failure)) {
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    app_hold(app);
    SpriteRequest request;
    request.images = (SpriteImages){.color = asset};
    DioNode sprite = {0};
    if (read_request(app, options, &request, function, &failure)) {
        uint32_t slot = app_add_node(app, "");
        if (slot == NO_INDEX) {
            (void)error_no_memory(&failure);
        } else if (sprite_add(&app->scene, slot, request.images, request.options, &failure)) {
            sprite = tree_node(&app->scene.tree, slot);
        } else {
            scene_destroy_node(&app->scene, slot);
        }
    }
    return app_finish_call(app, sprite.id != 0, &failure, error) ? sprite : (DioNode){0};
}

DioNode dio_sprite_spawn(DioApp *app, DioAsset asset, const DioSpriteOptions *options,
                         DioError *error) {
    return spawn(app, asset, options, __func__, error);
}

DioNode dio_sprite_load(DioApp *app, const char *name, const DioSpriteOptions *options,
                        DioError *error) {
    DioError failure;
    if (!app_require(app, __func__, &failure) || !name) {
        if (app) error_format(&failure, DIO_ERROR_ARGUMENT, "%s: the name is NULL", __func__);
        app_report(app, &failure, error);
        return (DioNode){0};
    }
    app_hold(app);
    DioAsset asset = kept_assets_load(app, name, type_of_path(name), error);
    DioNode sprite = asset.id != 0 ? spawn(app, asset, options, __func__, error) : (DioNode){0};
    app_let_go(app);
    return sprite;
}

DioAsset dio_sprite_asset(const DioApp *app, DioNode sprite) {
    const Sprite *found = sprite_of(app, sprite);
    return found ? found->asset : (DioAsset){0};
}

bool dio_sprite_get_options(const DioApp *app, DioNode sprite, DioSpriteOptions *options,
                            DioError *error) {
    DioError failure;
    const Sprite *found = require_sprite(app, sprite, __func__, &failure);
    DioSpriteOptions values = {0};
    if (found) sprite_describe(&app->scene, found, &values);
    return (found && sprite_options_write(&values, options, &failure)) ||
           app_report(app, &failure, error);
}

static bool change(DioApp *app, DioNode sprite, DioAsset asset, const DioSpriteOptions *options,
                   const char *function, DioError *error) {
    DioError failure;
    if (!app_require(app, function, &failure)) return app_report(app, &failure, error);
    app_hold(app);
    SpriteRequest request = {.images.color = asset};
    Sprite *found = read_request(app, options, &request, function, &failure)
                        ? require_sprite(app, sprite, function, &failure)
                        : NULL;
    if (found && request.images.normal_map.id == 0) request.images.normal_map = found->normal_map;
    bool is_set =
        found && sprite_set_image(&app->scene, found, request.images, request.options, &failure);
    return app_finish_call(app, is_set, &failure, error);
}

bool dio_sprite_set_image(DioApp *app, DioNode sprite, DioAsset asset,
                          const DioSpriteOptions *options, DioError *error) {
    return change(app, sprite, asset, options, __func__, error);
}

bool dio_sprite_set_options(DioApp *app, DioNode sprite, const DioSpriteOptions *options,
                            DioError *error) {
    DioSpriteOptions defaults = dio_sprite_options();
    return change(app, sprite, dio_sprite_asset(app, sprite), options ? options : &defaults,
                  __func__, error);
}

bool dio_sprite_set_normal_map(DioApp *app, DioNode sprite, DioAsset image, DioError *error) {
    DioError failure;
    Sprite *found = require_sprite(app, sprite, __func__, &failure);
    return (found && (image.id == 0 || images_require(app->assets, image, __func__, &failure)) &&
            sprite_set_image(&app->scene, found, (SpriteImages){found->asset, image}, NULL,
                             &failure)) ||
           app_report(app, &failure, error);
}

static bool set_frame(DioApp *app, Sprite *sprite, uint32_t index, DioError *error) {
    sprite_clips_stop(sprite);
    look_set_frame(&sprite->look, index);
    return show(app, sprite, error);
}

bool dio_sprite_set_frame(DioApp *app, DioNode sprite, const char *name, DioError *error) {
    DioError failure;
    Sprite *found = require_sprite(app, sprite, __func__, &failure);
    if (found && look_has_grid(&found->look)) {
        error_format(&failure, DIO_ERROR_ARGUMENT,
                     "%s: the frames of a grid have no names; call dio_sprite_set_frame_index",
                     __func__);
    } else if (found) {
        uint32_t index = sheet_require_frame(&found->revision->content, name ? name : "", &failure);
        if (index != NO_INDEX) return set_frame(app, found, index, error);
    }
    return app_report(app, &failure, error);
}

bool dio_sprite_set_frame_index(DioApp *app, DioNode sprite, int32_t index, DioError *error) {
    DioError failure;
    Sprite *found = require_sprite(app, sprite, __func__, &failure);
    if (!found || !look_check_frame(&found->look, &found->revision->content, index, &failure)) {
        return app_report(app, &failure, error);
    }
    return set_frame(app, found, (uint32_t)index, error);
}

int32_t dio_sprite_frame_index(const DioApp *app, DioNode sprite) {
    const Sprite *found = sprite_of(app, sprite);
    return found ? (int32_t)look_frame(&found->look) : -1;
}

int32_t dio_sprite_frame_count(const DioApp *app, DioNode sprite) {
    const Sprite *found = sprite_of(app, sprite);
    return found ? (int32_t)look_frame_count(&found->look, sprite_sheet(found)) : 0;
}

// NaN passes: it stands for the frame's own.
static bool check_pair(const DioApp *app, DioVec2 pair, float least, float most,
                       const char *function) {
    if (!(pair.x < least || pair.x > most || pair.y < least || pair.y > most)) return true;
    log_write(&app->assets->log, DIO_LOG_ERROR,
              "%s: (%g, %g) is not within %g to %g, so the sprite stays as it was", function,
              pair.x, pair.y, least, most);
    return false;
}

void dio_sprite_set_anchor(DioApp *app, DioNode sprite, DioVec2 anchor) {
    Sprite *found = sprite_to_change(app, sprite, __func__);
    if (!found || !check_pair(app, anchor, -LARGEST_ANCHOR, LARGEST_ANCHOR, __func__)) return;
    found->look.anchor = anchor;
    show(app, found, NULL);
}

void dio_sprite_set_size(DioApp *app, DioNode sprite, DioVec2 size) {
    Sprite *found = sprite_to_change(app, sprite, __func__);
    if (!found || !check_pair(app, size, 0, LARGEST_SPRITE, __func__)) return;
    found->look.size = size;
    show(app, found, NULL);
}

void dio_sprite_set_flip(DioApp *app, DioNode sprite, bool flip_x, bool flip_y) {
    Sprite *found = sprite_to_change(app, sprite, __func__);
    if (!found || (found->look.flip_x == flip_x && found->look.flip_y == flip_y)) return;
    found->look.flip_x = flip_x;
    found->look.flip_y = flip_y;
    show(app, found, NULL);
}

static bool check_clip(const char *name, const int32_t *frames, int32_t count, float frame_time,
                       const char *function, DioError *error) {
    if (!name || !name[0] || !frames || count < 1 || count > MOST_CLIP_FRAMES) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: a clip needs a name and 1 to %d frames",
                         function, MOST_CLIP_FRAMES);
    }
    return (frame_time > 0 && frame_time <= LONGEST_FRAME) ||
           error_set(error, DIO_ERROR_ARGUMENT,
                     "%s: a frame cannot last %g seconds; give more than 0, and at most %g",
                     function, frame_time, LONGEST_FRAME);
}

bool dio_sprite_add_clip(DioApp *app, DioNode sprite, const char *name, const int32_t *frames,
                         int32_t count, float frame_time, DioError *error) {
    DioError failure;
    Sprite *found = require_sprite(app, sprite, __func__, &failure);
    return (found && check_clip(name, frames, count, frame_time, __func__, &failure) &&
            sprite_clips_add(&app->scene, found, name, frames, (uint32_t)count, frame_time,
                             &failure)) ||
           app_report(app, &failure, error);
}
