#include "core/field.h"

#include "core/color.h"
#include "core/error.h"
#include "core/field_spans.h"

#include <math.h>
#include <string.h>

typedef union FieldValue {
    bool flag;
    int32_t whole; // enums too
    uint32_t mask;
    float number;
    const char *string;
    DioColor color;
    float parts[3];
} FieldValue;

static FieldValue load(const DioField *field, const void *value) {
    FieldValue loaded = {0};
    memcpy(&loaded, value, field->members ? sizeof loaded.whole : field->size);
    return loaded;
}

bool field_names_match(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, "_-");
        b += strspn(b, "_-");
        if (text_lower(*a) != text_lower(*b)) return false;
        if (*a == '\0') return true;
    }
}

static int32_t choice_count(const DioField *field) {
    int32_t count = 0;
    while (field->choices[count]) count++;
    return count;
}

static int32_t find_choice(const char *const *choices, const char *text) {
    for (int32_t i = 0; choices[i]; i++) {
        if (field_names_match(choices[i], text)) return i;
    }
    return -1;
}

static bool refuse(const DioField *field, const char *shown, DioError *error) {
    char wanted[256] = "";
    switch (field->type) {
    case DIO_FIELD_BOOL: text_format(wanted, sizeof wanted, "on or off"); break;
    case DIO_FIELD_MASK: text_format(wanted, sizeof wanted, "32 bits, such as 0xFF"); break;
    case DIO_FIELD_COLOR:
        text_format(wanted, sizeof wanted, "a colour, such as #RRGGBB, with channels from 0 to 1");
        break;
    case DIO_FIELD_VEC3:
        text_format(wanted, sizeof wanted, "x,y,z, each from %g to %g%s", field->min, field->max,
                    field->optional ? ", or unset" : "");
        break;
    case DIO_FIELD_RANGE:
    case DIO_FIELD_CURVE:
    case DIO_FIELD_GRADIENT: span_describe(field, wanted, sizeof wanted); break;
    case DIO_FIELD_LIST:
        text_format(wanted, sizeof wanted, "a count of up to %g", field->max);
        break;
    case DIO_FIELD_GROUP:
        for (int32_t i = 0; i < field->member_count; i++) {
            text_list_append(wanted, sizeof wanted, field->members[i].name);
        }
        return error_set(error, DIO_ERROR_ARGUMENT, "is a group; name one of its members: %s",
                         wanted);
    case DIO_FIELD_ENUM:
        for (int32_t i = 0; field->choices[i]; i++) {
            text_list_append(wanted, sizeof wanted, field->choices[i]);
        }
        return error_set(error, DIO_ERROR_ARGUMENT, "cannot be %s; choose from %s", shown, wanted);
    default:
        text_format(wanted, sizeof wanted, "a %snumber from %g to %g%s",
                    field->type == DIO_FIELD_INT ? "whole " : "", field->min, field->max,
                    field->optional ? ", or unset" : "");
    }
    return error_set(error, DIO_ERROR_ARGUMENT, "cannot be %s; it must be %s", shown, wanted);
}

static bool is_in_range(const DioField *field, float number) {
    return number >= (float)field->min && number <= (float)field->max;
}

static bool is_unset(const float parts[3]) {
    return isnan(parts[0]) && isnan(parts[1]) && isnan(parts[2]);
}

static bool is_allowed(const DioField *field, FieldValue value) {
    switch (field->type) {
    case DIO_FIELD_LIST:
    case DIO_FIELD_INT: return value.whole >= field->min && value.whole <= field->max;
    case DIO_FIELD_ENUM: return value.whole >= 0 && value.whole < choice_count(field);
    case DIO_FIELD_COLOR: return color_is_valid(value.color);
    case DIO_FIELD_FLOAT:
        if (isnan(value.number)) return field->optional;
        return is_in_range(field, value.number);
    case DIO_FIELD_VEC3:
        if (is_unset(value.parts)) return field->optional;
        return is_in_range(field, value.parts[0]) && is_in_range(field, value.parts[1]) &&
               is_in_range(field, value.parts[2]);
    default: return true;
    }
}

static bool parse_whole(const char *text, double low, double high, double *number) {
    return text_to_double(text, number) && *number >= low && *number <= high &&
           *number == floor(*number);
}

static bool parse_float(const char *text, float *value) {
    double number = NAN;
    if (!field_names_match(text, "unset") && !text_to_double(text, &number)) return false;
    // FLT_MAX, in its fewest digits, is a little more than itself. From here on it rounds to
    // infinity.
    if (isfinite(number) && fabs(number) >= 0x1.ffffffp127) return false;
    *value = (float)number;
    return true;
}

static bool parse_parts(const char *text, float parts[3]) {
    parts[0] = parts[1] = parts[2] = NAN;
    if (field_names_match(text, "unset")) return true;
    for (int i = 0; i < 3; i++) {
        char part[64];
        text += strspn(text, " ");
        size_t length = strcspn(text, ", ");
        if (length >= sizeof part) return false;
        text_format(part, sizeof part, "%.*s", (int)length, text);
        if (!parse_float(part, &parts[i]) || isnan(parts[i])) return false;
        text += length + strspn(text + length, " ");
        if (i < 2 && *text == ',') text++;
    }
    return *text == '\0';
}

static bool parse(const DioField *field, const char *text, FieldValue *value) {
    static const char *const flags[] = {"off", "on", "false", "true", "no", "yes", "0", "1", NULL};
    double number = 0;
    switch (field->type) {
    case DIO_FIELD_BOOL: {
        int32_t choice = text[0] == '-' ? -1 : find_choice(flags, text);
        value->flag = choice % 2 == 1;
        return choice >= 0;
    }
    case DIO_FIELD_LIST:
    case DIO_FIELD_INT:
        if (!parse_whole(text, INT32_MIN, INT32_MAX, &number)) return false;
        value->whole = (int32_t)number;
        return true;
    case DIO_FIELD_MASK:
        if (!parse_whole(text, 0, UINT32_MAX, &number)) return false;
        value->mask = (uint32_t)number;
        return true;
    case DIO_FIELD_FLOAT: return parse_float(text, &value->number);
    case DIO_FIELD_ENUM: value->whole = find_choice(field->choices, text); return true;
    case DIO_FIELD_STRING: value->string = text[0] ? text : NULL; return true;
    case DIO_FIELD_COLOR: return color_parse(text, &value->color);
    case DIO_FIELD_VEC3: return parse_parts(text, value->parts);
    default: return false;
    }
}

static bool parse_span(const DioField *field, const char *text, void *value) {
    SpanValue parsed;
    memset(&parsed, 0, sizeof parsed);
    if (!span_parse(field, text, &parsed) || !span_is_allowed(field, &parsed)) return false;
    memcpy(value, &parsed, field->size);
    return true;
}

static bool parse_plain(const DioField *field, const char *text, void *value) {
    FieldValue parsed = {0};
    if (!parse(field, text, &parsed) || !is_allowed(field, parsed)) return false;
    if (field->type == DIO_FIELD_LIST) {
        field_resize_list(field, value, (uint32_t)parsed.whole);
    } else {
        memcpy(value, &parsed, field->size);
    }
    return true;
}

bool field_parse(const DioField *field, const char *text, void *value, DioError *error) {
    if ((field_is_span(field) ? parse_span : parse_plain)(field, text, value)) return true;
    char quoted[128];
    text_format(quoted, sizeof quoted, "\"%s\"", text);
    return refuse(field, quoted, error);
}

bool field_check(const DioField *field, const void *value, DioError *error) {
    if (field->type == DIO_FIELD_GROUP) return true;
    if (field_is_span(field) ? span_is_allowed(field, value)
                             : is_allowed(field, load(field, value)))
        return true;
    char shown[128];
    if (field->type == DIO_FIELD_COLOR) {
        DioColor c = load(field, value).color;
        text_format(shown, sizeof shown, "(%g, %g, %g, %g)", c.r, c.g, c.b, c.a);
    } else {
        field_format(field, value, shown, sizeof shown);
    }
    return refuse(field, shown, error);
}

static size_t format_parts(const float parts[3], char *text, size_t capacity) {
    return text_format(text, capacity, "%s,%s,%s", text_of_float(parts[0]).chars,
                       text_of_float(parts[1]).chars, text_of_float(parts[2]).chars);
}

static unsigned to_byte(float channel) {
    return channel > 0 ? (unsigned)lroundf(fminf(channel, 1) * 255) : 0;
}

NumberText field_color_text(DioColor c) {
    NumberText text;
    text_format(text.chars, sizeof text.chars, "#%02X%02X%02X%02X", to_byte(c.r), to_byte(c.g),
                to_byte(c.b), to_byte(c.a));
    return text;
}

size_t field_format(const DioField *field, const void *value, char *text, size_t capacity) {
    if (field_is_span(field)) return span_format(field, value, text, capacity);
    if (field->type == DIO_FIELD_GROUP) return text_format(text, capacity, "%s", "");
    FieldValue v = load(field, value);
    switch (field->type) {
    case DIO_FIELD_BOOL: return text_format(text, capacity, "%s", v.flag ? "on" : "off");
    case DIO_FIELD_MASK: return text_format(text, capacity, "0x%X", v.mask);
    case DIO_FIELD_STRING: return text_format(text, capacity, "%s", v.string ? v.string : "");
    case DIO_FIELD_COLOR: return text_format(text, capacity, "%s", field_color_text(v.color).chars);
    case DIO_FIELD_FLOAT:
        if (field->optional && isnan(v.number)) return text_format(text, capacity, "unset");
        return text_format(text, capacity, "%s", text_of_float(v.number).chars);
    case DIO_FIELD_VEC3:
        if (field->optional && is_unset(v.parts)) return text_format(text, capacity, "unset");
        return format_parts(v.parts, text, capacity);
    default:
        if (field->type == DIO_FIELD_ENUM && is_allowed(field, v)) {
            return text_format(text, capacity, "%s", field->choices[v.whole]);
        }
        return text_format(text, capacity, "%d", v.whole);
    }
}
