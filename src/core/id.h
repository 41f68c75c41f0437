// Making ids.
#ifndef DIORAMA_CORE_ID_H
#define DIORAMA_CORE_ID_H

#include <diorama/id.h>

static inline bool id_is_null(DioId id) { return dio_id_equal(id, (DioId){{0}}); }

// A version 4 UUID, from the system's randomness.
DioId id_random(void);

// A version 8 UUID that follows from the two alone.
DioId id_derive(DioId parent, const char *key);

#endif
