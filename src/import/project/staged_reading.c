#include "import/project/staged_reading.h"

#include "core/confinement.h"
#include "core/file_steps.h"
#include "core/path_parts.h"
#include "import/project/kinds.h"
#include "import/project/stage.h"

#include <string.h>

static bool beside(const char *file, const char *folder, const char *name,
                   char path[PATH_CAPACITY]) {
    int length = (int)(path_last_name(file) - file);
    return text_format(path, PATH_CAPACITY, "%.*s%s%s", length, file, folder, name) < PATH_CAPACITY;
}

Prefab *staged_read_whole(const ImportRequest *request, PrefabReader read, DioError *error) {
    char path[PATH_CAPACITY];
    if (request->bytes || entry_kind_of_name(request->path) != DIO_ENTRY_PREFAB ||
        !beside(request->path, "", SWAP_LOCK, path) ||
        !confinement_admits(request->files.confinement, path)) {
        return read(request, error);
    }
    FileLock lock;
    if (file_stamp(path).kind != FILE_REGULAR) {
        Prefab *prefab = read(request, error);
        // Unless the folder's first import has come meanwhile.
        if (file_stamp(path).kind != FILE_REGULAR) return prefab;
        prefab_destroy(prefab);
    }
    if (!file_lock_shared(&lock, path, STAGE_LOCK_SECONDS, error)) return NULL;
    Prefab *prefab = read(request, error);
    file_unlock(lock);
    return prefab;
}

void staged_final_path(const char *path, char final[PATH_CAPACITY]) {
    const char *name = path_last_name(path);
    size_t folder = (size_t)(name - path), stage = strlen(STAGE_FOLDER "/");
    if (folder >= stage && memcmp(name - stage, STAGE_FOLDER "/", stage) == 0) folder -= stage;
    text_format(final, PATH_CAPACITY, "%.*s%s", (int)folder, path, name);
}

bool staged_find(Files files, const char *referrer, const char *name, char found[PATH_CAPACITY]) {
    char path[PATH_CAPACITY];
    if (strchr(name, '/') || !beside(referrer, STAGE_FOLDER "/", name, found) ||
        !confinement_admits(files.confinement, found) || file_stamp(found).kind != FILE_REGULAR ||
        !beside(referrer, "", STAGED_PREFAB, path) || file_name_is_taken(path)) {
        return false;
    }
    // A void stage is emptied before it loses its prefab, so the file is looked for again.
    if (file_stamp(found).kind != FILE_REGULAR) return false;
    if (beside(referrer, "", name, path)) files_look(files, path); // the load depends on it
    return true;
}
