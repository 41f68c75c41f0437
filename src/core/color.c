#include "core/color.h"

#include "core/array.h"
#include "core/error.h"
#include "core/vector.h"

#include <string.h>

static const struct {
    const char *name;
    uint32_t rgb;
} named_colors[] = {
    {"aqua", 0x00FFFF},   {"black", 0x000000},  {"blue", 0x0000FF},   {"fuchsia", 0xFF00FF},
    {"gray", 0x808080},   {"green", 0x008000},  {"grey", 0x808080},   {"lime", 0x00FF00},
    {"maroon", 0x800000}, {"navy", 0x000080},   {"olive", 0x808000},  {"orange", 0xFFA500},
    {"purple", 0x800080}, {"red", 0xFF0000},    {"silver", 0xC0C0C0}, {"teal", 0x008080},
    {"white", 0xFFFFFF},  {"yellow", 0xFFFF00}, {"cyan", 0x00FFFF},   {"magenta", 0xFF00FF},
};

DioColor dio_color_from_hex(uint32_t rgb) {
    return (DioColor){(float)(rgb >> 16 & 255) / 255, (float)(rgb >> 8 & 255) / 255,
                      (float)(rgb & 255) / 255, 1};
}

static int hex_value(char digit) {
    char lower = text_lower(digit);
    if (lower >= '0' && lower <= '9') return lower - '0';
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

static bool parse_hex(const char *digits, DioColor *color) {
    size_t length = strlen(digits);
    if (length != 3 && length != 4 && length != 6 && length != 8) return false;
    size_t width = length > 4 ? 2 : 1;
    float channels[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < length / width; i++) {
        int high = hex_value(digits[i * width]);
        int low = hex_value(digits[i * width + width - 1]);
        if (high < 0 || low < 0) return false;
        channels[i] = (float)(high * 16 + low) / 255;
    }
    *color = (DioColor){channels[0], channels[1], channels[2], channels[3]};
    return true;
}

bool color_parse(const char *text, DioColor *color) {
    if (text_equal_ignoring_case(text, "transparent")) {
        *color = (DioColor){0, 0, 0, 0};
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(named_colors); i++) {
        if (!text_equal_ignoring_case(text, named_colors[i].name)) continue;
        *color = dio_color_from_hex(named_colors[i].rgb);
        return true;
    }
    return parse_hex(text[0] == '#' ? text + 1 : text, color);
}

bool dio_color_parse(const char *text, DioColor *color, DioError *error) {
    if (text && color && color_parse(text, color)) return true;
    DioError failure;
    error_format(&failure, DIO_ERROR_ARGUMENT,
                 "\"%s\" is not a colour; write #RRGGBB, #RRGGBBAA or a name such as white",
                 text ? text : "");
    if (!color) error_format(&failure, DIO_ERROR_ARGUMENT, "dio_color_parse: color is NULL");
    error_report(NULL, &failure, error);
    return false;
}

static bool is_fraction(float x) { return x >= 0 && x <= 1; }

bool color_is_valid(DioColor color) {
    return is_fraction(color.r) && is_fraction(color.g) && is_fraction(color.b) &&
           is_fraction(color.a);
}

DioColor color_clamped(DioColor c) {
    return (DioColor){float_clamp(c.r, 0, 1), float_clamp(c.g, 0, 1), float_clamp(c.b, 0, 1),
                      float_clamp(c.a, 0, 1)};
}

static float decode(float c) {
    return c <= 0.04045f ? c / 12.92f : powf((c + 0.055f) / 1.055f, 2.4f);
}

static float encode(float c) {
    if (c >= 1) return 1;
    return c > 0.0031308f ? 1.055f * powf(c, 1 / 2.4f) - 0.055f : float_max(12.92f * c, 0);
}

DioLinearColor dio_color_to_linear(DioColor color) {
    return (DioLinearColor){decode(color.r), decode(color.g), decode(color.b), color.a};
}

DioColor dio_color_from_linear(DioLinearColor color) {
    return (DioColor){encode(color.r), encode(color.g), encode(color.b),
                      float_clamp(color.a, 0, 1)};
}

bool color_check(DioColor color, const char *function, DioError *error) {
    return color_is_valid(color) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: (%g, %g, %g, %g) is not within 0 to 1",
                     function, color.r, color.g, color.b, color.a);
}

DioColor dio_color_lerp(DioColor from, DioColor to, float t) {
    t = dio_clamp(t, 0, 1);
    return (DioColor){dio_lerp(from.r, to.r, t), dio_lerp(from.g, to.g, t),
                      dio_lerp(from.b, to.b, t), dio_lerp(from.a, to.a, t)};
}
