// The binary products. Their arrays are validated and then used where they lie, so the bytes must
// last as long as the prefab and start at a multiple of 4. Errors name no file.
#ifndef DIORAMA_IMPORT_COOKED_BINARY_H
#define DIORAMA_IMPORT_COOKED_BINARY_H

#include "core/error.h"
#include "import/cooked/layout.h"
#include "import/importer.h"

// False, with an error that says where the damage is and what to do.
#define cooked_damaged(error, offset, ...) (cooked_report_damage(error, offset, __VA_ARGS__), false)
void cooked_report_damage(DioError *error, uint64_t offset, const char *format, ...)
    PRINTF_LIKE(3, 4);

// Copies out a header of `size` bytes, which starts with a BinaryHeader and ends with 8 zeros.
bool cooked_read_header(Bytes bytes, uint32_t newest, void *header, size_t size, DioError *error);

// That the file is as long as its header says.
bool cooked_check_size(Bytes bytes, uint64_t size, DioError *error);

bool cooked_check_finite(const Import *import, Bytes bytes, const float *numbers, size_t count,
                         const char *what, DioError *error);

bool cooked_read_mesh(Import *import, Bytes bytes, Mesh *mesh, DioError *error);

// A clip with the nodes that its paths pass through, each named by its step.
typedef struct CookedClip {
    DioId id;
    Clip clip;
    Channel *channels; // the clip's
    PrefabNode *nodes; // in the arena that was given
    uint32_t node_count;
} CookedClip;

bool cooked_read_clip(Import *import, Bytes bytes, Arena *for_nodes, CookedClip *clip,
                      DioError *error);

#endif
