#include "core/field_spans.h"

#include "core/color.h"
#include "core/field.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct Piece {
    char chars[64];
} Piece;

// Without the spaces around it; empty if it is too long to mean anything.
static Piece piece_of(const char *start, const char *end) {
    Piece piece = {{0}};
    while (start < end && *start == ' ') start++;
    while (end > start && end[-1] == ' ') end--;
    if ((size_t)(end - start) < sizeof piece.chars)
        memcpy(piece.chars, start, (size_t)(end - start));
    return piece;
}

static bool parse_number(Piece piece, float *value) {
    double number = 0;
    if (!text_to_double(piece.chars, &number) || !(fabs(number) <= FLT_MAX)) return false;
    *value = (float)number;
    return true;
}

static bool parse_range(const char *text, DioRange *range) {
    const char *end = text + strlen(text), *dots = strstr(text, "..");
    return parse_number(piece_of(text, dots ? dots : end), &range->min) &&
           parse_number(piece_of(dots ? dots + 2 : text, end), &range->max);
}

static bool parse_keys(const char *text, bool is_curve, SpanValue *value) {
    int32_t *count = is_curve ? &value->curve.count : &value->gradient.count;
    for (const char *end = NULL; !end || *end; text = end + 1) {
        end = text + strcspn(text, ",");
        const char *colon = memchr(text, ':', (size_t)(end - text));
        float time = 0;
        bool has_time = colon ? parse_number(piece_of(text, colon), &time) : !*count && !*end;
        if (!has_time || *count == DIO_MAX_CURVE_KEYS) return false;
        Piece rest = piece_of(colon ? colon + 1 : text, end);
        if (is_curve) {
            value->curve.keys[*count].time = time;
            if (!parse_number(rest, &value->curve.keys[*count].value)) return false;
        } else {
            value->gradient.keys[*count].time = time;
            if (!color_parse(rest.chars, &value->gradient.keys[*count].color)) return false;
        }
        ++*count;
    }
    return true;
}

bool span_parse(const DioField *field, const char *text, SpanValue *value) {
    static const char smooth[] = "smooth ";
    if (field->type == DIO_FIELD_RANGE) return parse_range(text, &value->range);
    bool is_curve = field->type == DIO_FIELD_CURVE;
    if (is_curve && strncmp(text, smooth, strlen(smooth)) == 0) {
        value->curve.smooth = true;
        text += strlen(smooth);
    }
    return parse_keys(text, is_curve, value);
}

static bool is_within(const DioField *field, float number) {
    return number >= (float)field->min && number <= (float)field->max;
}

bool span_is_allowed(const DioField *field, const void *value) {
    if (field->type == DIO_FIELD_RANGE) {
        const DioRange *range = value;
        return is_within(field, range->min) && is_within(field, range->max) &&
               range->min <= range->max;
    }
    bool is_curve = field->type == DIO_FIELD_CURVE;
    const DioCurve *curve = value;
    const DioGradient *gradient = value;
    int32_t count = is_curve ? curve->count : gradient->count;
    if (count < 1 || count > DIO_MAX_CURVE_KEYS) return false;
    float earliest = 0;
    for (int32_t i = 0; i < count; i++) {
        float time = is_curve ? curve->keys[i].time : gradient->keys[i].time;
        bool is_sound = is_curve ? is_within(field, curve->keys[i].value)
                                 : color_is_valid(gradient->keys[i].color);
        if (!is_sound || !(time >= earliest && time <= 1)) return false;
        earliest = time;
    }
    return true;
}

void span_describe(const DioField *field, char *text, size_t capacity) {
    if (field->type == DIO_FIELD_RANGE) {
        text_format(text, capacity,
                    "a number from %g to %g, or a range of them with the least first", field->min,
                    field->max);
        return;
    }
    char one[80] = "a colour";
    if (field->type == DIO_FIELD_CURVE) {
        text_format(one, sizeof one, "a number from %g to %g", field->min, field->max);
    }
    text_format(text, capacity,
                "%s, or up to %d keys that each have one, at rising times from 0 to 1", one,
                DIO_MAX_CURVE_KEYS);
}

size_t span_format(const DioField *field, const void *value, char *text, size_t capacity) {
    if (field->type == DIO_FIELD_RANGE) {
        const DioRange *range = value;
        bool is_one = range->min == range->max;
        return text_format(text, capacity, "%s%s%s", text_of_float(range->min).chars,
                           is_one ? "" : "..", is_one ? "" : text_of_float(range->max).chars);
    }
    bool is_curve = field->type == DIO_FIELD_CURVE;
    const DioCurve *curve = value;
    const DioGradient *gradient = value;
    int32_t count = is_curve ? curve->count : gradient->count;
    char whole[DIO_MAX_CURVE_KEYS * 40];
    size_t length =
        text_format(whole, sizeof whole, "%s", is_curve && curve->smooth ? "smooth " : "");
    for (int32_t i = 0; i < count && i < DIO_MAX_CURVE_KEYS; i++) {
        float time = is_curve ? curve->keys[i].time : gradient->keys[i].time;
        if (count > 1 || time != 0) {
            length += text_format(whole + length, sizeof whole - length, "%s%s:", i ? ", " : "",
                                  text_of_float(time).chars);
        }
        NumberText shown = is_curve ? text_of_float(curve->keys[i].value)
                                    : field_color_text(gradient->keys[i].color);
        length += text_format(whole + length, sizeof whole - length, "%s", shown.chars);
    }
    return text_format(text, capacity, "%s", count > 0 ? whole : "no keys");
}
