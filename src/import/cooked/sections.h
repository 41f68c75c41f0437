// The sections of a .dioprefab, in the order in which they are read. Each fills its part of the
// import's prefab, and needs those before it.
#ifndef DIORAMA_IMPORT_COOKED_SECTIONS_H
#define DIORAMA_IMPORT_COOKED_SECTIONS_H

#include "import/cooked/materials.h"

bool cooked_read_shapes(Document *document); // and the meshes
bool cooked_read_lights(Document *document);
bool cooked_read_cameras(Document *document);
bool cooked_read_nodes(Document *document); // and the skins
bool cooked_read_clips(Document *document); // and the player

#endif
