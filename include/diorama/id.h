// Ids: UUIDs that stay with an asset, or a part of one, through renames and re-exports.
#ifndef DIORAMA_ID_H
#define DIORAMA_ID_H

#include <diorama/base.h>

// All zeros is the null id, which nothing has.
typedef struct DioId {
    uint8_t bytes[16];
} DioId;

// In the usual form, with hyphens.
typedef struct DioIdText {
    char chars[37];
} DioIdText;

DIO_API DioIdText dio_id_text(DioId id);

// False, changing nothing, unless all of `text` is an id, in either letter case.
DIO_API bool dio_id_parse(const char *text, DioId *id);

DIO_API bool dio_id_equal(DioId a, DioId b);
DIO_API bool dio_id_is_null(DioId id);

#endif
