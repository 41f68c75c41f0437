// The kinds of document.
#ifndef DIORAMA_STUDIO_KINDS_H
#define DIORAMA_STUDIO_KINDS_H

#include "document.h"

extern const DocumentKind effect_kind;
extern const DocumentKind scene_kind;
extern const DocumentKind source_kind;  // a preview that has import settings
extern const DocumentKind preview_kind; // takes any file

const DocumentKind *kind_for(const Studio *studio, const char *path);

#endif
