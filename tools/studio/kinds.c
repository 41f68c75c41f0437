#include "kinds.h"

const DocumentKind *kind_for(const Studio *studio, const char *path) {
    static const DocumentKind *const kinds[] = {
        &effect_kind,
        &scene_kind,
        &source_kind,
        &preview_kind,
    };
    const DocumentKind *const *kind = kinds;
    while (!(*kind)->takes(studio, path)) kind++;
    return *kind;
}
