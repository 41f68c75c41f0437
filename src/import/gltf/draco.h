// The Draco decoder, for C. Whatever it hands out has been checked, apart from the indices.
#ifndef DIORAMA_IMPORT_GLTF_DRACO_H
#define DIORAMA_IMPORT_GLTF_DRACO_H

#ifdef __cplusplus
extern "C" {
#endif

#include "import/gltf/elements.h"

typedef struct DracoMesh DracoMesh;

typedef enum DracoStatus {
    DRACO_OK,
    DRACO_NO_MEMORY,
    DRACO_DAMAGED,
    DRACO_TOO_LARGE,
    DRACO_OTHER_VERSION, // than 2.2, which is the one that glTF uses
} DracoStatus;

typedef struct DracoCounts {
    uint32_t vertices, triangles;
} DracoCounts;

// What the header claims. The decoder allocates for that before it looks for the data.
DracoStatus draco_peek(const uint8_t *bytes, size_t size, DracoCounts *claimed);

// `room` is for the values of its attributes, in bytes.
DracoStatus draco_decode(const uint8_t *bytes, size_t size, uint64_t room, DracoMesh **mesh,
                         DracoCounts *counts);
void draco_destroy(DracoMesh *mesh);

void draco_copy_corners(const DracoMesh *mesh, uint32_t *corners);

// Sets the count, width, component type and stride. False if no usable attribute has the id.
bool draco_describe(const DracoMesh *mesh, uint32_t id, Elements *elements);

// Of an attribute that was described. False if a vertex has no value.
bool draco_copy_values(const DracoMesh *mesh, uint32_t id, const Elements *elements, uint8_t *out);

#ifdef __cplusplus
}
#endif

#endif
