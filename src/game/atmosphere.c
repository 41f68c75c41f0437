// The public functions on a camera's fog, sky and bloom.
#include "game/cameras.h"

#include "core/options.h"

#define FARTHEST 1e12
#define ENABLED(Struct) FIELD(Struct, enabled, BOOL, "on", .help = "Off takes it away.")

static const char *const fog_modes[] = {"linear", "exponential", NULL};

static const DioField fog_fields[] = {
    ENABLED(DioFogOptions),
    FIELD(DioFogOptions, mode, ENUM, "linear", .choices = fog_modes,
          .help = "Linear goes by the two distances, and exponential by the density."),
    FIELD(DioFogOptions, color, COLOR, "transparent",
          .help = "As far as it is transparent, the sky's colour or the background's."),
    FIELD(DioFogOptions, near_distance, FLOAT, "10", .max = FARTHEST,
          .help = "Metres from the camera at which linear fog starts."),
    FIELD(DioFogOptions, far_distance, FLOAT, "100", .max = FARTHEST,
          .help = "Metres from the camera at which linear fog hides everything."),
    FIELD(DioFogOptions, density, FLOAT, "0.02", .max = 1e6,
          .help = "Exponential fog leaves exp(-(density * distance)^2)."),
    FIELD(DioFogOptions, height_falloff, FLOAT, "0", .max = 1e6,
          .help = "It thins by a factor of e in 1 / this metres upwards. 0 is even."),
    FIELD(DioFogOptions, base_height, FLOAT, "0", .min = -FARTHEST, .max = FARTHEST,
          .help = "The height at which it is as thick as the other options say."),
};
static const DioFieldTable fog_table = FIELD_TABLE(DioFogOptions, dio_fog_options, fog_fields);

void dio_fog_options_init(DioFogOptions *options, size_t size) {
    options_init(&fog_table, options, size);
}

static const DioField sky_fields[] = {
    ENABLED(DioSkyOptions),
    FIELD(DioSkyOptions, top, COLOR, "#4a8ad8", .help = "Straight up."),
    FIELD(DioSkyOptions, horizon, COLOR, "#d4e6f2", .help = "All round."),
    FIELD(DioSkyOptions, bottom, COLOR, "#8fa3b3", .help = "Straight down."),
    FIELD(DioSkyOptions, sharpness, FLOAT, "5", .min = 0.1, .max = 1000,
          .help = "Higher keeps the horizon's colour to a narrower band."),
    FIELD(DioSkyOptions, sun_radius, FLOAT, "0", .max = 1,
          .help = "Radians from the middle of the sun's disc to its edge. 0 is no sun."),
    FIELD(DioSkyOptions, sun_direction, VEC3, "0,0.25,-1", .min = -FARTHEST, .max = FARTHEST,
          .help = "Towards the sun. 0,0,0 is no sun."),
    FIELD(DioSkyOptions, sun_color, COLOR, "#fff4d8", .help = "Of its disc and its glow."),
};
static const DioFieldTable sky_table = FIELD_TABLE(DioSkyOptions, dio_sky_options, sky_fields);

void dio_sky_options_init(DioSkyOptions *options, size_t size) {
    options_init(&sky_table, options, size);
}

static const DioField bloom_fields[] = {
    ENABLED(DioBloomOptions),
    FIELD(DioBloomOptions, threshold, FLOAT, "0.85", .max = 0.99,
          .help = "What is brighter glows. In linear light after tone mapping, where 1 is white."),
    FIELD(DioBloomOptions, intensity, FLOAT, "2", .max = 100,
          .help = "1 spreads as much light as white has."),
    FIELD(DioBloomOptions, radius, FLOAT, "0.06", .max = 0.5,
          .help = "Of the glow, as a share of the picture's height."),
};
static const DioFieldTable bloom_table =
    FIELD_TABLE(DioBloomOptions, dio_bloom_options, bloom_fields);

void dio_bloom_options_init(DioBloomOptions *options, size_t size) {
    options_init(&bloom_table, options, size);
}

// Any of the three, which all start alike.
typedef union Setting {
    DioFogOptions fog;
    DioSkyOptions sky;
    DioBloomOptions bloom;
} Setting;

static bool get(const DioApp *app, DioNode node, const DioFieldTable *table, size_t place,
                void *options, const char *function, DioError *error) {
    DioError failure;
    const Camera *camera = cameras_require(app, node, function, &failure);
    if (!camera) return app_report(app, &failure, error);
    Setting setting;
    memcpy(&setting, (const char *)camera + place, table->size);
    if (!dio_options_name(&setting)) {
        options_init(table, &setting, table->size);
        setting.fog.enabled = false;
    }
    return options_write(table, &setting, options, &failure) || app_report(app, &failure, error);
}

static bool check_fog(const DioFogOptions *fog, DioError *error) {
    return fog->mode != DIO_FOG_LINEAR || fog->near_distance <= fog->far_distance ||
           error_set(
               error, DIO_ERROR_ARGUMENT,
               "DioFogOptions.near_distance cannot be %g; it must not exceed far_distance, %g",
               fog->near_distance, fog->far_distance);
}

static bool set(DioApp *app, DioNode node, const DioFieldTable *table, size_t place,
                const void *options, const char *function, DioError *error) {
    DioError failure;
    Setting setting;
    Camera *camera = cameras_require(app, node, function, &failure);
    if (!camera || !options_read(table, options, &setting, &failure) ||
        (table == &fog_table && !check_fog(&setting.fog, &failure))) {
        return app_report(app, &failure, error);
    }
    if (camera->options.projection == DIO_PROJECTION_2D && setting.fog.enabled) {
        app_wrong_kind(app, camera->slot, "a 3D camera", function, &failure);
        return app_report(app, &failure, error);
    }
    memcpy((char *)camera + place, &setting, table->size);
    return true;
}

bool dio_camera_get_fog(const DioApp *app, DioNode camera, DioFogOptions *options,
                        DioError *error) {
    return get(app, camera, &fog_table, offsetof(Camera, fog), options, __func__, error);
}

bool dio_camera_set_fog(DioApp *app, DioNode camera, const DioFogOptions *options,
                        DioError *error) {
    return set(app, camera, &fog_table, offsetof(Camera, fog), options, __func__, error);
}

bool dio_camera_get_sky(const DioApp *app, DioNode camera, DioSkyOptions *options,
                        DioError *error) {
    return get(app, camera, &sky_table, offsetof(Camera, sky), options, __func__, error);
}

bool dio_camera_set_sky(DioApp *app, DioNode camera, const DioSkyOptions *options,
                        DioError *error) {
    return set(app, camera, &sky_table, offsetof(Camera, sky), options, __func__, error);
}

bool dio_camera_get_bloom(const DioApp *app, DioNode camera, DioBloomOptions *options,
                          DioError *error) {
    return get(app, camera, &bloom_table, offsetof(Camera, bloom), options, __func__, error);
}

bool dio_camera_set_bloom(DioApp *app, DioNode camera, const DioBloomOptions *options,
                          DioError *error) {
    return set(app, camera, &bloom_table, offsetof(Camera, bloom), options, __func__, error);
}
