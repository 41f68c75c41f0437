// The panels of a preview.
#ifndef DIORAMA_STUDIO_PANELS_PREVIEW_PANELS_H
#define DIORAMA_STUDIO_PANELS_PREVIEW_PANELS_H

#include "editors.h"

extern "C" {
#include "../preview/preview.h"
}

extern const Editor preview_editor, source_editor;

void show_preview_inspector(Document *document);

// What stands for having no clip.
const char *name_of_no_clip(const Document *document);

#endif
