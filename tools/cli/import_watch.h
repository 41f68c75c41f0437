// `diorama import --watch`.
#ifndef DIORAMA_CLI_IMPORT_WATCH_H
#define DIORAMA_CLI_IMPORT_WATCH_H

#include "command.h"

#include <diorama/import.h>

// Until SIGINT or SIGTERM, which is a success whatever failed on the way.
ExitStatus import_and_watch(const char *path, const DioImportOptions *options);

#endif
