// Tiled's typed properties.
#ifndef DIORAMA_ASSET_MAP_PROPERTIES_H
#define DIORAMA_ASSET_MAP_PROPERTIES_H

#include "asset/extras.h"

#include <diorama/map_inspect.h>

enum { PROPERTIES_DEEPEST = 16 }; // lists within lists, the outermost included

// No pointer to one is NULL in a map: what has no properties points to `no_properties`. Lists are
// shared between the things that have the same.
struct DioProperties {
    const DioProperty *items; // in strcmp's order of their names, which are distinct
    uint32_t count;
    // The same for dio_node_property_*, with the members of a class as "outer.inner". The lists of
    // members themselves leave it empty.
    Extras extras;
};

extern const DioProperties no_properties;

// In both, `properties` may be NULL. Only in the second may `name` be "outer.inner".
const DioProperty *properties_find_own(const DioProperties *properties, const char *name);
const DioProperty *properties_find(const DioProperties *properties, const char *name);

// As the names of options match: ignoring case and underscores.
const DioProperty *properties_find_option(const DioProperties *properties, const char *name);

// Whether its value is in `number`. Otherwise it is in `text`, unless it is a class.
static inline bool property_is_number(const DioProperty *property) {
    return property->type == DIO_PROPERTY_INT || property->type == DIO_PROPERTY_FLOAT ||
           property->type == DIO_PROPERTY_BOOL || property->type == DIO_PROPERTY_OBJECT;
}

#endif
