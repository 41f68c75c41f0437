#ifndef DIORAMA_IMPORT_SETTINGS_TABLE_H
#define DIORAMA_IMPORT_SETTINGS_TABLE_H

#include "core/options.h"

#include <diorama/import_settings.h>

extern const DioFieldTable import_settings_table;

#endif
