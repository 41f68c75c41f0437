// Materials and textures, from a prefab and from .diomat files.
#ifndef DIORAMA_IMPORT_COOKED_MATERIALS_H
#define DIORAMA_IMPORT_COOKED_MATERIALS_H

#include "import/cooked/document.h"

// Both fill the prefab's materials, textures and images.
bool cooked_read_materials(Document *prefab);
bool cooked_read_one_material(Document *material);

#endif
