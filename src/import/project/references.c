#include "import/project/references.h"

#include "core/path_parts.h"

bool reference_resolve(const ImportRequest *request, const char *referrer, AssetReference reference,
                       char found[PATH_CAPACITY], Notes *notes, DioError *error) {
    (void)request;
    Reference by_path = {.referrer = referrer, .text = reference.path};
    return path_resolve(by_path, found, notes, error);
}

AssetReference reference_to(const char *referrer, const char *target, Arena *arena) {
    const char *folder = path_folder(referrer, arena);
    return (AssetReference){.path = folder ? path_between(folder, target, arena) : NULL};
}
