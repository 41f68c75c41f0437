// The files that a prefab or a material names.
#ifndef DIORAMA_IMPORT_COOKED_PRODUCTS_H
#define DIORAMA_IMPORT_COOKED_PRODUCTS_H

#include "import/cooked/document.h"

typedef enum ProductKind {
    PRODUCT_MESH,
    PRODUCT_CLIP,
    PRODUCT_MATERIAL,
    PRODUCT_IMAGE
} ProductKind;

// Every reference is followed through this. One that is malformed, or names a prefab, fails the
// document. One that leads nowhere fills `cause`, and fails the document too unless it is an image.
bool cooked_find(Document *document, Json reference, ProductKind kind, char found[PATH_CAPACITY],
                 DioError *cause);

// A mesh, clip or material, checked to be of that kind; `index` is its place in its list. A file is
// read once, or a short list could ask for endless memory: a repeat gives NULL, and the place of
// the first in `first`. NULL also if it fails the document, and `first` is then NO_INDEX.
Blob *cooked_open(Document *document, Json reference, ProductKind kind, uint32_t index,
                  uint32_t *first);

// Fails the document with what went wrong in the file that the reference led to.
void cooked_blame(Json reference, const Blob *blob, const DioError *cause);

#endif
