// The textures that a load meets. An image that cannot be read gets a note, as in a source.
#ifndef DIORAMA_IMPORT_COOKED_TEXTURES_H
#define DIORAMA_IMPORT_COOKED_TEXTURES_H

#include "import/cooked/document.h"
#include "import/texture_set.h"

#define TEXTURE_KEYS                                                                               \
    "name", "image", "image_name", "wrap_u", "wrap_v", "magnify", "minify", "mipmaps"

typedef struct ListedTexture {
    Texture texture; // its image is one of the set's, or NO_INDEX
    const char *image_name;
} ListedTexture;

typedef struct Textures {
    TextureSet set;
    DioError set_error;
    ARRAY(ListedTexture) listed;
    KeyTable known;
} Textures;

void textures_begin(Textures *textures, Import *import);

// Its index. If it `may_share`, that of an equal one from before.
uint32_t textures_add(Textures *textures, Document *document, Json object, bool may_share);

// Decodes the images, takes from the materials the maps that have none, and gives it all to the
// prefab. Call it even if the document has failed.
bool textures_end(Textures *textures, Document *document, Material *materials, uint32_t count);

#endif
