// --limit, which every command that loads a file takes.
#ifndef DIORAMA_CLI_LIMIT_FLAG_H
#define DIORAMA_CLI_LIMIT_FLAG_H

#include "command.h"

#include <diorama/load_limits.h>

extern const Flag limit_flag;

// The defaults, changed by each --limit. Says what is wrong when it fails.
bool limit_flag_read(DioLimits *limits, const Arguments *arguments);

#endif
