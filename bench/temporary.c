#include "temporary.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool temporary_make_folder(Temporary *folder, DioError *error) {
    const char *parent = getenv("TMPDIR");
    text_format(folder->path, sizeof folder->path, "%s/diorama-bench-XXXXXX",
                parent && parent[0] ? parent : "/tmp");
    if (mkdtemp(folder->path)) return true;
    error_format(error, DIO_ERROR_IO, "%s: %s", folder->path, strerror(errno));
    folder->path[0] = '\0';
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void temporary_remove(Temporary *folder) {
    if (folder->path[0]) nftw(folder->path, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    folder->path[0] = '\0';
}
