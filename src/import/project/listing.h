#ifndef DIORAMA_IMPORT_PROJECT_LISTING_H
#define DIORAMA_IMPORT_PROJECT_LISTING_H

#include "core/options.h"

extern const DioFieldTable project_options_table;

#endif
