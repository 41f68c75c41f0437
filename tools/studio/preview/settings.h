// A source's import settings, as the text of its document.
#ifndef DIORAMA_STUDIO_PREVIEW_SETTINGS_H
#define DIORAMA_STUDIO_PREVIEW_SETTINGS_H

#include "preview.h"

// Takes what the .meta says and starts a new history, unless there are unsaved edits or it says
// what it did before.
void settings_follow_file(Document *document);

// For the DocumentKind. Saving re-imports.
bool settings_open(Document *document, DioError *error);
const char *settings_text(Document *document, DioError *error);
bool settings_set_text(Document *document, const char *text, DioError *error);
bool settings_save(Document *document, DioError *error);

#endif
