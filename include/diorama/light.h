// 3D lights. A light is a node; directional and spot lights shine along its -Z axis.
// A world without any light is lit by a neutral rig: see DioAppOptions.default_lights.
#ifndef DIORAMA_LIGHT_H
#define DIORAMA_LIGHT_H

#include <diorama/color.h>
#include <diorama/node.h>
#include <diorama/options.h>

typedef enum DioLightType {
    DIO_LIGHT_DIRECTIONAL = 0,
    DIO_LIGHT_POINT = 1,
    DIO_LIGHT_SPOT = 2,
    DIO_LIGHT_AMBIENT = 3,
} DioLightType;

typedef struct DioLightOptions {
    DioOptionsHeader header;
    DioColor color;        // for an ambient light, the colour from above
    DioColor ground_color; // ambient: the colour from below
    float intensity;       // 1 shows a white matte surface that faces the light as white
    float range;           // point and spot: metres at which the light has faded to nothing
    float inner_angle;     // spot: radians from the axis within which it is at full strength
    float outer_angle;     // spot: radians from the axis beyond which it is dark

    // Shadow maps, for one directional light at a time.
    bool cast_shadows;
    float shadow_distance;   // metres from the camera at which they have faded out
    int32_t shadow_cascades; // maps, each for a farther and larger part of the view
    int32_t shadow_size;     // texels along a side of each
    float shadow_softness;   // the radius of an edge's blur, in texels
    float shadow_bias;       // in texels; raise it if surfaces shade themselves
} DioLightOptions;

DIO_API void dio_light_options_init(DioLightOptions *options, size_t size);
static inline DioLightOptions dio_light_options(void) {
    DioLightOptions options;
    dio_light_options_init(&options, sizeof options);
    return options;
}

DIO_API DioNode dio_light_create(DioApp *app, DioLightType type, const DioLightOptions *options,
                                 DioError *error);

// False for any node that is no light.
DIO_API bool dio_light_has_type(const DioApp *app, DioNode node, DioLightType type);

// `options` must have come from dio_light_options. The range of a light that came with a model is
// in the model's units, and grows with the scale of the model's root.
DIO_API bool dio_light_get_options(const DioApp *app, DioNode light, DioLightOptions *options,
                                   DioError *error);
DIO_API bool dio_light_set_options(DioApp *app, DioNode light, const DioLightOptions *options,
                                   DioError *error);

#endif
