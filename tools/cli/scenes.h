// What the commands do with a .dioscene that they do not do with a model.
#ifndef DIORAMA_CLI_SCENES_H
#define DIORAMA_CLI_SCENES_H

#include "command.h"

#include <diorama/asset.h>

// Both say what is wrong when they fail.

// The scene says which clips play, so --clip is refused.
bool scenes_check_flags(const Arguments *arguments);

// Prints the report of `inspect`.
bool scenes_inspect(DioAssets *assets, const Arguments *arguments, bool as_json);

#endif
