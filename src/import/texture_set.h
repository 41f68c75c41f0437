// The images and textures of a model whose format names image files. Files are added one by one,
// decoded all at once, and reach the prefab only if a texture shows them. One that is damaged gets
// a note, and does not end the load.
#ifndef DIORAMA_IMPORT_TEXTURE_SET_H
#define DIORAMA_IMPORT_TEXTURE_SET_H

#include "import/importer.h"
#include "import/key_table.h"

typedef struct SetImage SetImage;

// After a failure the functions give NO_INDEX or NULL, so a run of them needs one check.
typedef struct TextureSet {
    Import *import;
    DioError *error;
    bool failed;
    ARRAY(SetImage *) images;
    ARRAY(Image) shown;
    ARRAY(Texture) textures;
    KeyTable files, texture_keys;
    uint32_t placeholder;
} TextureSet;

TextureSet texture_set_begin(Import *import, DioError *error);

// If all went well, gives the images and textures to the prefab. Releases the rest.
bool texture_set_end(TextureSet *set, bool succeeded);

// Fails the set for want of memory unless `has_memory`, which it returns.
bool texture_set_check(TextureSet *set, bool has_memory);

// These give the number of an image in the set. A file is read once, however it is spelled.
uint32_t texture_set_add_file(TextureSet *set, const char *path);
uint32_t texture_set_placeholder(TextureSet *set);

// The request's `texture`, decoded at once. The game asked for it, so any fault fails the set.
uint32_t texture_set_add_pinned(TextureSet *set);

// An image that the caller then fills, through `pixels`. `name` must last as long as the prefab.
uint32_t texture_set_add_blank(TextureSet *set, const char *name, uint32_t width, uint32_t height,
                               uint8_t **pixels);

bool texture_set_decode(TextureSet *set);

// NULL for NO_INDEX, and for a file that could not be decoded.
const Image *texture_set_image(const TextureSet *set, uint32_t image);

// Of an image that came from a file.
const char *texture_set_path(const TextureSet *set, uint32_t image);

// How many texels of a decoded image are see-through.
typedef struct Coverage {
    uint64_t clear, partial;
    uint64_t even; // partial, and much like the next to the right and below: not a soft edge
} Coverage;

Coverage texture_set_coverage(TextureSet *set, uint32_t image);

// The index in the prefab of a texture that shows a decoded image.
uint32_t texture_set_texture(TextureSet *set, uint32_t image, Sampler sampler);

#endif
