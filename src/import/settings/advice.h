// Notes that name the import setting which would suit a model. They are for whoever imports it,
// and not for each run of the game.
#ifndef DIORAMA_IMPORT_SETTINGS_ADVICE_H
#define DIORAMA_IMPORT_SETTINGS_ADVICE_H

#include "asset/prefab.h"
#include "core/notes.h"

#include <diorama/import_settings.h>

// For a prefab that was read for cooking, with these settings.
void settings_advise(const Prefab *prefab, const DioImportSettings *settings, bool units_are_pixels,
                     Notes *notes);

#endif
