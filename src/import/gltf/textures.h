// Textures: an image and a sampler each. Only the images that materials use are read.
#ifndef DIORAMA_IMPORT_GLTF_TEXTURES_H
#define DIORAMA_IMPORT_GLTF_TEXTURES_H

#include "import/gltf/reader.h"

// Reads them all, and takes from the materials the maps that turn out to have no image.
bool gltf_read_textures(Gltf *gltf, JsonList list, Material *materials, uint32_t material_count);

#endif
