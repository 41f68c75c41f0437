#include "random_options.h"

#include "core/field.h"
#include "core/options.h"
#include "support/check.h"

#include <math.h>

static float number_in(Dice *dice, const DioField *field) {
    return dice_float(dice, (float)field->min, (float)field->max);
}

static void randomise_numbers(Dice *dice, const DioField *field, float *numbers) {
    bool is_unset = field->optional && dice_below(dice, 4) == 0;
    for (size_t i = 0; i < field->size / sizeof(float); i++)
        numbers[i] = is_unset ? NAN : number_in(dice, field);
    if (field->type == DIO_FIELD_RANGE && numbers[0] > numbers[1]) numbers[0] = numbers[1];
}

// One of whole 255ths is written another way.
static DioColor random_color(Dice *dice) {
    float channels[4];
    bool is_bytes = dice_flip(dice);
    for (int i = 0; i < 4; i++)
        channels[i] = is_bytes ? (float)dice_below(dice, 256) / 255 : dice_float(dice, 0, 1);
    return (DioColor){channels[0], channels[1], channels[2], channels[3]};
}

static void randomise_keys(Dice *dice, const DioField *field, void *value) {
    DioCurve *curve = value;
    DioGradient *gradient = value;
    bool is_curve = field->type == DIO_FIELD_CURVE;
    int32_t count = 1 + (int32_t)dice_below(dice, dice_flip(dice) ? 2 : DIO_MAX_CURVE_KEYS);
    *(is_curve ? &curve->count : &gradient->count) = count;
    if (is_curve) curve->smooth = dice_flip(dice);
    float time = 0;
    for (int32_t i = 0; i < count; i++) {
        if (dice_flip(dice)) time = dice_float(dice, time, 1);
        if (is_curve)
            curve->keys[i] = (DioCurveKey){time, number_in(dice, field)};
        else
            gradient->keys[i] = (DioGradientKey){time, random_color(dice)};
    }
}

static int32_t random_whole(Dice *dice, const DioField *field) {
    uint64_t span = (uint64_t)(field->max - field->min);
    uint64_t steps[] = {0, span, dice_bits(dice) % (span + 1)};
    return (int32_t)((int64_t)field->min + (int64_t)DICE_PICK(dice, steps));
}

static int32_t random_choice(Dice *dice, const DioField *field) {
    uint32_t count = 1;
    while (field->choices[count]) count++;
    return (int32_t)dice_below(dice, count);
}

void randomise_field(Dice *dice, const DioField *field, void *value) {
    switch (field->type) {
    case DIO_FIELD_BOOL: *(bool *)value = dice_flip(dice); break;
    case DIO_FIELD_INT: *(int32_t *)value = random_whole(dice, field); break;
    case DIO_FIELD_ENUM: *(int32_t *)value = random_choice(dice, field); break;
    case DIO_FIELD_MASK: *(uint32_t *)value = (uint32_t)dice_bits(dice); break;
    case DIO_FIELD_STRING: *(const char **)value = dice_text(dice); break;
    case DIO_FIELD_COLOR: *(DioColor *)value = random_color(dice); break;
    case DIO_FIELD_FLOAT:
    case DIO_FIELD_VEC3:
    case DIO_FIELD_RANGE: randomise_numbers(dice, field, value); break;
    case DIO_FIELD_CURVE:
    case DIO_FIELD_GRADIENT: randomise_keys(dice, field, value); break;
    case DIO_FIELD_LIST:
        field_resize_list(field, value, (uint32_t)random_whole(dice, field));
        break;
    case DIO_FIELD_GROUP: break;
    }
    for (uint32_t i = 0; i < field_part_count(field, value); i++) {
        if (field->type == DIO_FIELD_LIST || dice_flip(dice))
            randomise_field(dice, field_part(field, i),
                            (char *)value + field_part_offset(field, i));
    }
}

void randomise_options(Dice *dice, void *options) {
    DioField group = options_as_group(options);
    randomise_field(dice, &group, options);
}

void assert_same_options(const void *a, const void *b) {
    for (int32_t i = 0; i < dio_options_field_count(a); i++) {
        const DioField *field = dio_options_field(a, i);
        const char *first = (const char *)a + field->offset;
        const char *second = (const char *)b + field->offset;
        if (field_values_are_equal(field, first, second)) continue;
        char texts[2][1024];
        field_format(field, first, texts[0], sizeof texts[0]);
        field_format(field, second, texts[1], sizeof texts[1]);
        fail_msg("%s was %s, and came back as %s", field->name, texts[0], texts[1]);
    }
}
