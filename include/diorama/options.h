// Options structs and their field tables.
//
// An options struct comes filled with its defaults from a function, such as dio_app_options();
// passing NULL for one means the defaults. Its table lists the fields, so that tools can show, get
// and set any option by name. Names match ignoring case and underscores.
#ifndef DIORAMA_OPTIONS_H
#define DIORAMA_OPTIONS_H

#include <diorama/curve.h>

typedef struct DioFieldTable DioFieldTable;

// The first member of every options struct. Leave it alone.
typedef struct DioOptionsHeader {
    uint32_t magic;
    uint32_t size;
    const DioFieldTable *table;
} DioOptionsHeader;

typedef enum DioFieldType {
    DIO_FIELD_BOOL = 0,   // bool; as text on, off, true, false, yes, no, 1 or 0
    DIO_FIELD_INT = 1,    // int32_t
    DIO_FIELD_FLOAT = 2,  // float
    DIO_FIELD_ENUM = 3,   // an enum counting from 0; as text one of `choices`
    DIO_FIELD_STRING = 4, // const char *, not copied; NULL is the empty text
    DIO_FIELD_COLOR = 5,  // DioColor; as text whatever dio_color_parse reads
    DIO_FIELD_MASK = 6,   // uint32_t, a bit each; as text decimal, or hexadecimal after 0x
    DIO_FIELD_VEC3 = 7,   // DioVec3; as text x,y,z
    DIO_FIELD_RANGE = 8,  // DioRange; as text 1..2, or one number
    DIO_FIELD_CURVE = 9,  // DioCurve; as text 0:1, 0.5:2, 1:0, perhaps after "smooth"; or a number
    DIO_FIELD_GRADIENT = 10, // DioGradient; as text 0:#FFF, 1:#F000; or one colour
    DIO_FIELD_GROUP = 11,    // a struct of `members`, which are named as in "sheet.rows"
    // An int32_t count, and then room for `max` of members[0], which are named as in "bursts[2]".
    // As text it is the count, and new items start as the defaults.
    DIO_FIELD_LIST = 12,
} DioFieldType;

// Owned by the library and valid for ever.
typedef struct DioField {
    const char *name;
    DioFieldType type;
    uint32_t offset;            // in bytes, from the start of the struct
    const char *default_text;   // the default, as dio_options_set reads it
    double min, max;            // inclusive, for each number in the value
    bool optional;              // a FLOAT or VEC3 that is unset if it is NaN; as text "unset"
    const char *const *choices; // for ENUM; ends with NULL
    const char *help;
    const struct DioField *members; // for GROUP and LIST; their offsets are from this field's start
    int32_t member_count;
    uint32_t size; // in bytes
} DioField;

// In these functions `options` points to any options struct that came from its function.

// The struct's type name, such as "DioAppOptions"; NULL if `options` is not an options struct.
DIO_API const char *dio_options_name(const void *options);

DIO_API int32_t dio_options_field_count(const void *options);

// NULL if there is no such field. A name may be a path, such as "bursts[2].time".
DIO_API const DioField *dio_options_field(const void *options, int32_t index);
DIO_API const DioField *dio_options_find(const void *options, const char *name);

// Sets a field from text, whatever the locale. Naming the item after a list's last adds it. A
// failure changes nothing.
DIO_API bool dio_options_set(void *options, const char *name, const char *text, DioError *error);

// Writes a field as text that dio_options_set reads back. Fails if `capacity` bytes are too few.
DIO_API bool dio_options_get(const void *options, const char *name, char *text, size_t capacity,
                             DioError *error);

#endif
