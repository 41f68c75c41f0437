#include "subject.h"

#include <string.h>

static DioAssetType type_for(const DioProjectEntry *entry) {
    switch (entry ? entry->kind : DIO_ENTRY_PREFAB) {
    case DIO_ENTRY_ATLAS: return DIO_ASSET_ATLAS;
    case DIO_ENTRY_MAP: return DIO_ASSET_MAP;
    default: return DIO_ASSET_AUTO;
    }
}

Outlook subject_of(const Studio *studio, const char *path, Subject *subject, DioError *error) {
    if (!content_project(studio->content)) return SUBJECT_PENDING;
    const DioProjectEntry *entry = content_find(studio->content, path), *shown = entry;
    if (entry && entry->kind == DIO_ENTRY_SOURCE && !entry->prefab) {
        if (!entry->error) return SUBJECT_PENDING;
        *error = *entry->error;
        return SUBJECT_FAILED;
    }
    subject->is_clip =
        entry && entry->kind == DIO_ENTRY_CLIP && entry->source && entry->source->prefab;
    if (subject->is_clip) shown = entry->source;
    subject->type = type_for(entry);
    if (path_format(&subject->path, "%s", shown ? content_usable_path(shown) : path))
        return SUBJECT_READY;
    fail_with(error, DIO_ERROR_LIMIT, "%s: its path is too long; move it to a higher folder",
              file_name_of(path));
    return SUBJECT_FAILED;
}

bool subjects_are_equal(const Subject *a, const Subject *b) {
    return a->type == b->type && a->is_clip == b->is_clip &&
           strcmp(a->path.text, b->path.text) == 0;
}

bool is_source(const Studio *studio, const char *path) {
    const DioProjectEntry *entry = content_find(studio->content, path);
    if (entry) return entry->kind == DIO_ENTRY_SOURCE;
    return path_is_inside(studio->root, path) &&
           (path_ends_with(path, ".glb") || path_ends_with(path, ".gltf") ||
            path_ends_with(path, ".obj"));
}
