#include "core/options_json.h"

#include "core/color.h"
#include "core/field.h"
#include "core/options.h"

#include <math.h>
#include <stdlib.h>

// As text if that loses nothing.
static void write_color(JsonWriter *writer, const char *key, DioColor color) {
    NumberText text = field_color_text(color);
    DioColor back;
    if (color_parse(text.chars, &back) && back.r == color.r && back.g == color.g &&
        back.b == color.b && back.a == color.a) {
        json_write_text(writer, key, text.chars);
    } else {
        json_write_floats(writer, key, (const float[]){color.r, color.g, color.b, color.a}, 4);
    }
}

static void write_curve(JsonWriter *writer, const char *key, const DioCurve *curve) {
    if (curve->count == 1 && curve->keys[0].time == 0 && !curve->smooth) {
        json_write_float(writer, key, curve->keys[0].value);
        return;
    }
    if (curve->smooth) {
        json_begin_object(writer, key, JSON_ONE_LINE);
        json_write_bool(writer, "smooth", true);
    }
    json_begin_array(writer, curve->smooth ? "keys" : key, JSON_ONE_LINE);
    for (int32_t i = 0; i < curve->count; i++) {
        json_write_floats(writer, NULL, (const float[]){curve->keys[i].time, curve->keys[i].value},
                          2);
    }
    json_end(writer);
    if (curve->smooth) json_end(writer);
}

static void write_gradient(JsonWriter *writer, const char *key, const DioGradient *gradient) {
    json_begin_array(writer, key, JSON_ONE_LINE);
    for (int32_t i = 0; i < gradient->count; i++) {
        json_begin_array(writer, NULL, JSON_ONE_LINE);
        json_write_float(writer, NULL, gradient->keys[i].time);
        write_color(writer, NULL, gradient->keys[i].color);
        json_end(writer);
    }
    json_end(writer);
}

static bool is_default(JsonWriter *writer, const DioField *field, const void *value) {
    void *usual = calloc(1, field->size);
    DioError unwanted;
    writer->failed |= !usual;
    bool is_equal = usual && field_set_default(field, usual, &unwanted) &&
                    field_values_are_equal(field, value, usual);
    free(usual);
    return is_equal;
}

static void write_field(JsonWriter *writer, const char *key, const DioField *field,
                        const char *value, OptionsChoice which);

static void write_parts(JsonWriter *writer, const DioField *field, const char *value,
                        OptionsChoice which) {
    bool is_list = field->type == DIO_FIELD_LIST;
    for (uint32_t i = 0; i < field_part_count(field, value); i++) {
        const DioField *part = field_part(field, i);
        const char *at = value + field_part_offset(field, i);
        if (!is_list && which == OPTIONS_CHANGED && is_default(writer, part, at)) continue;
        write_field(writer, is_list ? NULL : part->name, part, at, which);
    }
}

static void write_numbers(JsonWriter *writer, const char *key, const DioField *field,
                          const float *numbers) {
    if (isnan(numbers[0])) {
        json_write_text(writer, key, "unset");
    } else if (isinf(numbers[0])) {
        json_write_text(writer, key, text_of_float(numbers[0]).chars); // JSON has no such number
    } else if (field->type == DIO_FIELD_FLOAT ||
               (field->type == DIO_FIELD_RANGE && numbers[0] == numbers[1])) {
        json_write_float(writer, key, numbers[0]);
    } else {
        json_write_floats(writer, key, numbers, field->size / sizeof(float));
    }
}

static void write_field(JsonWriter *writer, const char *key, const DioField *field,
                        const char *value, OptionsChoice which) {
    const void *at = value;
    char text[64];
    switch (field->type) {
    case DIO_FIELD_BOOL: json_write_bool(writer, key, *(const bool *)at); break;
    case DIO_FIELD_INT: json_write_whole(writer, key, *(const int32_t *)at); break;
    case DIO_FIELD_FLOAT:
    case DIO_FIELD_VEC3:
    case DIO_FIELD_RANGE: write_numbers(writer, key, field, at); break;
    case DIO_FIELD_STRING: {
        const char *string = *(const char *const *)at;
        json_write_text(writer, key, string ? string : "");
        break;
    }
    case DIO_FIELD_COLOR: write_color(writer, key, *(const DioColor *)at); break;
    case DIO_FIELD_CURVE: write_curve(writer, key, at); break;
    case DIO_FIELD_GRADIENT: write_gradient(writer, key, at); break;
    case DIO_FIELD_GROUP:
    case DIO_FIELD_LIST:
        (field->type == DIO_FIELD_LIST ? json_begin_array : json_begin_object)(
            writer, key, key ? JSON_LINES : JSON_ONE_LINE);
        write_parts(writer, field, value, which);
        json_end(writer);
        break;
    default: field_format(field, at, text, sizeof text); json_write_text(writer, key, text);
    }
}

void field_to_json(JsonWriter *writer, const char *key, const DioField *field, const void *value) {
    write_field(writer, key, field, value, OPTIONS_CHANGED);
}

void options_to_json(JsonWriter *writer, const void *options, OptionsChoice which) {
    DioField group = options_as_group(options);
    write_parts(writer, &group, options, which);
}
