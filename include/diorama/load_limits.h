// How much a file may ask of the machine. A load that would pass a limit fails with
// DIO_ERROR_LIMIT, before it takes the memory. See docs/limits.md.
#ifndef DIORAMA_LOAD_LIMITS_H
#define DIORAMA_LOAD_LIMITS_H

#include <diorama/asset.h>

typedef struct DioLimits {
    DioOptionsHeader header;
    int32_t file_mib;    // one file, on the disk or unpacked
    int32_t decoded_mib; // what one load builds, apart from pixels and cells
    int32_t pixels_mib;  // all the images of one load, decoded
    int32_t expansion;   // bytes added to both for each byte read; 0 makes them absolute
    int32_t image_side;  // in pixels
    int32_t nodes;       // of a model, a map's objects, or all that a scene spawns
    int32_t copies;      // of meshes that a model or scene shows, instances included
    int32_t nesting;     // of JSON and XML
    int32_t map_cells;   // in all the layers of a map
    int32_t particles;   // that an effect, or all those of a scene, may have alive at once
} DioLimits;

DIO_API void dio_limits_init(DioLimits *limits, size_t size);
static inline DioLimits dio_limits(void) {
    DioLimits limits;
    dio_limits_init(&limits, sizeof limits);
    return limits;
}

// For the loads, packs and spawns that start from now on. An asset is reloaded under the limits
// that it was loaded with. NULL means the defaults.
DIO_API bool dio_assets_set_limits(DioAssets *assets, const DioLimits *limits, DioError *error);

// `limits` comes from dio_limits().
DIO_API bool dio_assets_get_limits(const DioAssets *assets, DioLimits *limits, DioError *error);

#endif
