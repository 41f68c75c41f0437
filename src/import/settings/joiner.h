// Gathers meshes by material, and adds each gathering to the prefab as one part.
#ifndef DIORAMA_IMPORT_SETTINGS_JOINER_H
#define DIORAMA_IMPORT_SETTINGS_JOINER_H

#include "import/importer.h"
#include "import/mesh_join.h"

typedef struct JoinItem {
    MeshPiece piece;
    uint32_t material;
    uint32_t order; // the joiner's own
} JoinItem;

typedef struct Joiner {
    Import *import;
    const char *setting; // for messages
    Mesh *meshes;
    Part *parts;
} Joiner;

// Makes room in the prefab for this many more meshes and parts.
bool joiner_begin(Joiner *joiner, Import *import, const char *setting, size_t room,
                  DioError *error);

// Appends a part for each gathering to `parts`, which has room for one an item. The items are left
// in another order.
bool joiner_join(Joiner *joiner, JoinItem *items, uint32_t count, uint32_t *parts,
                 uint32_t *part_count, DioError *error);

// Gives the index of a new part.
uint32_t joiner_add_part(Joiner *joiner, const Mesh *mesh, uint32_t material);

#endif
