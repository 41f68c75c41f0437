// Fog, a sky and bloom. Each belongs to a 3D camera, which starts with none of them. Setting one
// turns it on, unless its `enabled` is off. docs/drawing.md has the formulas.
#ifndef DIORAMA_ATMOSPHERE_H
#define DIORAMA_ATMOSPHERE_H

#include <diorama/camera.h>

typedef enum DioFogMode {
    DIO_FOG_LINEAR = 0,      // from nothing at near_distance to all at far_distance
    DIO_FOG_EXPONENTIAL = 1, // leaves exp(-(density * distance)^2)
} DioFogMode;

typedef struct DioFogOptions {
    DioOptionsHeader header;
    bool enabled;
    DioFogMode mode;
    DioColor color;                    // as far as it is transparent, the sky's or the background's
    float near_distance, far_distance; // metres from the camera, in any direction
    float density;                     // for each metre
    float height_falloff; // it thins by a factor of e in 1 / this metres upwards; 0 is even
    float base_height;    // metres up, at which it is as thick as the rest says
} DioFogOptions;

DIO_API void dio_fog_options_init(DioFogOptions *options, size_t size);
static inline DioFogOptions dio_fog_options(void) {
    DioFogOptions options;
    dio_fog_options_init(&options, sizeof options);
    return options;
}

DIO_API bool dio_camera_get_fog(const DioApp *app, DioNode camera, DioFogOptions *options,
                                DioError *error);
DIO_API bool dio_camera_set_fog(DioApp *app, DioNode camera, const DioFogOptions *options,
                                DioError *error);

// A gradient in place of the background. It gives no light: an ambient light does that.
typedef struct DioSkyOptions {
    DioOptionsHeader header;
    bool enabled;
    DioColor top, horizon, bottom;
    float sharpness; // higher keeps the horizon's colour to a narrower band

    // A disc with a glow, which sets behind the horizon.
    float sun_radius;      // radians; 0 is no sun
    DioVec3 sun_direction; // towards it, of any length
    DioColor sun_color;    // its alpha fades it
} DioSkyOptions;

DIO_API void dio_sky_options_init(DioSkyOptions *options, size_t size);
static inline DioSkyOptions dio_sky_options(void) {
    DioSkyOptions options;
    dio_sky_options_init(&options, sizeof options);
    return options;
}

DIO_API bool dio_camera_get_sky(const DioApp *app, DioNode camera, DioSkyOptions *options,
                                DioError *error);
DIO_API bool dio_camera_set_sky(DioApp *app, DioNode camera, const DioSkyOptions *options,
                                DioError *error);

// A glow around what is bright.
typedef struct DioBloomOptions {
    DioOptionsHeader header;
    bool enabled;
    float threshold; // in linear light after tone mapping, where 1 is white
    float intensity;
    float radius; // as a share of the picture's height
} DioBloomOptions;

DIO_API void dio_bloom_options_init(DioBloomOptions *options, size_t size);
static inline DioBloomOptions dio_bloom_options(void) {
    DioBloomOptions options;
    dio_bloom_options_init(&options, sizeof options);
    return options;
}

DIO_API bool dio_camera_get_bloom(const DioApp *app, DioNode camera, DioBloomOptions *options,
                                  DioError *error);
DIO_API bool dio_camera_set_bloom(DioApp *app, DioNode camera, const DioBloomOptions *options,
                                  DioError *error);

#endif
