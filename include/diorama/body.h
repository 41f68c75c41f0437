// What collision in 2D and in 3D share. Their bodies never meet: see body2d.h and body3d.h.
#ifndef DIORAMA_BODY_H
#define DIORAMA_BODY_H

#include <diorama/options.h>

// Two bodies make contact only if one of them is MOVING or a MOVING_SENSOR. Any may be moved.
typedef enum DioBodyType {
    DIO_BODY_MOVING = 0,        // solid: a character
    DIO_BODY_STATIC = 1,        // solid: a wall or a platform
    DIO_BODY_SENSOR = 2,        // not solid: a trigger or a coin
    DIO_BODY_MOVING_SENSOR = 3, // not solid: a bullet or a sword's swing
} DioBodyType;

typedef struct DioBodyOptions {
    DioOptionsHeader header;
    DioBodyType type;
    uint32_t layers; // that it is on, a bit each
    uint32_t mask;   // the layers that block it, and that it is told of
    bool one_way;    // it blocks only what comes from above
} DioBodyOptions;

DIO_API void dio_body_options_init(DioBodyOptions *options, size_t size);
static inline DioBodyOptions dio_body_options(void) {
    DioBodyOptions options;
    dio_body_options_init(&options, sizeof options);
    return options;
}

typedef struct DioQueryOptions {
    DioOptionsHeader header;
    uint32_t mask; // the layers to look at
    bool solids, sensors;
} DioQueryOptions;

DIO_API void dio_query_options_init(DioQueryOptions *options, size_t size);
static inline DioQueryOptions dio_query_options(void) {
    DioQueryOptions options;
    dio_query_options_init(&options, sizeof options);
    return options;
}

#endif
