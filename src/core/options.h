// Field tables: the one description of each options struct, from which its defaults, its checks
// and its reference page come.
//
// A program passes the size that the struct had when it was compiled. So a new field goes after
// the end of the released struct, padding included, and older programs get its default.
#ifndef DIORAMA_CORE_OPTIONS_H
#define DIORAMA_CORE_OPTIONS_H

#include "core/arena.h"
#include "core/array.h"

#include <diorama/options.h>

struct DioFieldTable {
    const char *name;     // of the struct
    const char *function; // that fills it
    uint32_t size;
    const DioField *fields;
    uint32_t field_count;
};

#define FIELD_TABLE(Struct, function, fields)                                                      \
    { #Struct, #function, sizeof(Struct), fields, COUNT_OF(fields) }

// The rest of the arguments are more members of DioField: the help, and a range or choices.
#define FIELD(Struct, member, field_type, text, ...)                                               \
    {                                                                                              \
        .name = #member, .type = DIO_FIELD_##field_type, .offset = offsetof(Struct, member),       \
        .size = MEMBER_SIZE(Struct, member), .default_text = text, __VA_ARGS__                     \
    }

#define MEMBER_SIZE(Struct, member) sizeof(((Struct *)0)->member)

// A struct inside another, with the FIELDs of its own members. It can never grow once released.
#define GROUP_FIELD(Struct, member, fields, ...)                                                   \
    FIELD(Struct, member, GROUP, "", .members = (fields), .member_count = COUNT_OF(fields),        \
          __VA_ARGS__)

// For a member that is a struct {int32_t count; Item items[N];}, and starts empty. `item` is made
// by FIELD or GROUP_FIELD from that struct's `items[0]`.
#define LIST_FIELD(Struct, member, item, ...)                                                      \
    FIELD(Struct, member, LIST, "0", .members = &(item), .member_count = 1,                        \
          .max = (uint32_t)(COUNT_OF(((Struct *)0)->member.items)), __VA_ARGS__)

void options_init(const DioFieldTable *table, void *options, size_t size);

// Fills `checked`, a struct of today's size, from what a program gave, which may be NULL.
bool options_read(const DioFieldTable *table, const void *given, void *checked, DioError *error);

// Copies as many of `values` as the program's struct has room for.
bool options_write(const DioFieldTable *table, const void *values, void *given, DioError *error);

// The struct as one field at offset 0. It has no name unless it is an options struct.
DioField options_as_group(const void *options);

// Where the value of a field is, by its name or path. NULL if there is none, or its list is
// shorter.
void *options_value(void *options, const char *name);

// Points each string of a checked struct at a copy. False if there is no memory.
bool options_copy_texts(void *options, Arena *arena);

// Of two checked structs of one type, by the fields in its table.
bool options_are_equal(const void *a, const void *b);

#endif
