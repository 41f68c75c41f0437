#include "portrait.h"

#include "../vectors.h"

static const DioColor backdrop = {0.24f, 0.255f, 0.3f, 1};

// Imports and previews tell of an asset's notes.
static void ignore(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

DioApp *portrait_create_app(DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = PORTRAIT_SIDE;
    options.threads = 1;
    options.background = backdrop;
    DioApp *app = dio_app_create("Diorama", &options, error);
    if (app) dio_assets_on_log(dio_app_assets(app), ignore, NULL);
    return app;
}

static DioNode spawn_sprite(DioApp *app, DioAsset asset, DioError *error) {
    int32_t width = 0, height = 0;
    dio_image_size(dio_app_assets(app), asset, &width, &height);
    DioNode sprite = dio_sprite_spawn(app, asset, NULL, error);
    if (sprite.id && (width > PORTRAIT_SIDE || height > PORTRAIT_SIDE))
        dio_node_set_filter(app, sprite, DIO_FILTER_LINEAR, NULL);
    return sprite;
}

static DioNode spawn(DioApp *app, DioAsset asset, DioError *error) {
    switch (dio_asset_type(dio_app_assets(app), asset)) {
    case DIO_ASSET_IMAGE:
    case DIO_ASSET_ATLAS: return spawn_sprite(app, asset, error);
    case DIO_ASSET_MAP: return dio_map_spawn(app, asset, NULL, error);
    case DIO_ASSET_SCENE: return dio_scene_spawn(app, asset, (DioNode){0}, NULL, error);
    case DIO_ASSET_EFFECT: return dio_effect_spawn(app, asset, NULL, error);
    default: return dio_model_spawn(app, asset, NULL, error);
    }
}

static bool is_2d(const DioAssets *assets, DioAsset asset) {
    DioAssetType type = dio_asset_type(assets, asset);
    DioEffectSettings settings = dio_effect_settings();
    if (type == DIO_ASSET_EFFECT)
        return dio_effect_get_settings(assets, asset, &settings, NULL) && settings.is_2d;
    return type == DIO_ASSET_IMAGE || type == DIO_ASSET_ATLAS || type == DIO_ASSET_MAP;
}

// The last of these times at which it has the most particles: a burst has spread by then.
static bool seek_best_moment(DioApp *app, DioNode effect, DioError *error) {
    static const double times[] = {0.05, 0.15, 0.3, 0.6, 1.2, 2.4};
    double best = 0;
    int32_t most = 0;
    for (size_t i = 0; i < sizeof times / sizeof *times; i++) {
        if (!dio_effect_seek(app, effect, times[i], error)) return false;
        int32_t count = dio_effect_particle_count(app, effect);
        if (count >= most) best = times[i];
        if (count > most) most = count;
    }
    return dio_effect_seek(app, effect, best, error);
}

static bool draw(DioApp *app, DioAsset asset, DioNode node, uint8_t *pixels, DioError *error) {
    const DioAssets *assets = dio_app_assets(app);
    DioAssetType type = dio_asset_type(assets, asset);
    if (type == DIO_ASSET_EFFECT && !seek_best_moment(app, node, error)) return false;
    for (int i = 0; type == DIO_ASSET_SCENE && i < 10; i++) dio_app_step(app, 0.1f);
    DioCameraOptions lens = dio_camera_options();
    lens.background = backdrop;
    if (is_2d(assets, asset)) lens.projection = DIO_PROJECTION_2D;
    DioNode camera = dio_camera_create(app, &lens, error);
    bool drawn = camera.id && dio_camera_use(app, camera, error) &&
                 dio_camera_frame_node(app, camera, node, vector(0.6f, 0.45f, 0.8f), error) &&
                 dio_app_read_pixels(app, pixels, PORTRAIT_BYTES, error);
    dio_node_destroy(app, camera);
    return drawn;
}

bool portrait_draw(DioApp *app, const char *path, uint8_t pixels[PORTRAIT_BYTES], DioError *error) {
    DioAssets *assets = dio_app_assets(app);
    DioAsset asset = dio_asset_load(assets, path, NULL, error);
    DioNode node = asset.id ? spawn(app, asset, error) : (DioNode){0};
    bool drawn = node.id && draw(app, asset, node, pixels, error);
    dio_node_destroy(app, node);
    dio_asset_release(assets, asset);
    dio_app_step(app, 0.1f);
    return drawn;
}
