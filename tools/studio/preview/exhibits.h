// The nodes that show each type of asset.
#ifndef DIORAMA_STUDIO_PREVIEW_EXHIBITS_H
#define DIORAMA_STUDIO_PREVIEW_EXHIBITS_H

#include "preview.h"

// From the preview's asset, in place of all that is under the document's root. It sets the
// preview's nodes, box and counts.
bool exhibit_make(Document *document, DioError *error);

// The same after a reload. A model and a map follow that by themselves, and are only measured.
bool exhibit_refresh(Document *document, DioError *error);

void exhibit_clear(Document *document);

#endif
