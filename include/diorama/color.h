// Colours. sRGB and linear values are different types so that they cannot be mixed up.
#ifndef DIORAMA_COLOR_H
#define DIORAMA_COLOR_H

#include <diorama/base.h>

// sRGB, as in a paint program or CSS, from 0 to 1, with straight alpha.
typedef struct DioColor {
    float r, g, b, a;
} DioColor;

// Linear light, as in glTF's colour factors, with straight alpha.
typedef struct DioLinearColor {
    float r, g, b, a;
} DioLinearColor;

// An opaque colour from 0xRRGGBB.
DIO_API DioColor dio_color_from_hex(uint32_t rgb);

// Reads #RGB, #RGBA, #RRGGBB or #RRGGBBAA (the # is optional), "transparent", or one of CSS's
// basic colour names.
DIO_API bool dio_color_parse(const char *text, DioColor *color, DioError *error);

// Mixes the sRGB values and the alpha, as tweens and gradients do. `t` is clamped to 0..1.
DIO_API DioColor dio_color_lerp(DioColor from, DioColor to, float t);

DIO_API DioLinearColor dio_color_to_linear(DioColor color);

// Clamps to 0..1.
DIO_API DioColor dio_color_from_linear(DioLinearColor color);

#endif
