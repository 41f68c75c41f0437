// The file's images. Those that are asked for are found one by one, then decoded all at once.
// One that is missing or damaged gets a note, and does not end the load.
#ifndef DIORAMA_IMPORT_GLTF_IMAGES_H
#define DIORAMA_IMPORT_GLTF_IMAGES_H

#include "import/gltf/reader.h"

typedef struct GltfImage GltfImage;

typedef struct Images {
    Gltf *gltf;
    GltfImage *items;
    uint32_t count;
    Image *decoded; // the prefab's
    uint32_t placeholder;
} Images;

bool images_list(Gltf *gltf, Images *images);

// True if the image is there, and its header is good.
bool images_request(Images *images, uint32_t index);

bool images_decode(Images *images);

// After decoding, these give indices in the prefab. NO_INDEX for an image that could not be read.
uint32_t images_place(const Images *images, uint32_t index);
uint32_t images_placeholder(Images *images);

#endif
