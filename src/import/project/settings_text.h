#ifndef DIORAMA_IMPORT_PROJECT_SETTINGS_TEXT_H
#define DIORAMA_IMPORT_PROJECT_SETTINGS_TEXT_H

#include <diorama/import_settings.h>

// From a list such as "scale=0.01, palette=on", which may be NULL.
bool settings_set_from_text(DioImportSettings *settings, const char *list, DioError *error);

#endif
