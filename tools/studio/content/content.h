// What is in the project. It is watched, imported and listed in the background.
#ifndef DIORAMA_STUDIO_CONTENT_CONTENT_H
#define DIORAMA_STUDIO_CONTENT_CONTENT_H

#include "paths.h"

// Sets of kinds of entry.
enum {
    KINDS_MODELS = 1 << DIO_ENTRY_SOURCE | 1 << DIO_ENTRY_PREFAB,
    KINDS_IMAGES = 1 << DIO_ENTRY_IMAGE | 1 << DIO_ENTRY_ATLAS,
    KINDS_PLACEABLE = KINDS_MODELS | 1 << DIO_ENTRY_SCENE | 1 << DIO_ENTRY_EFFECT,
};

// Moves the studio's root up to the nearest diorama.json, or else writes one. NULL on failure.
Content *content_create(Studio *studio, DioError *error);
void content_destroy(Content *content);
void content_update(Content *content);

// The latest listing, or NULL before the first; dio_project_* take that for an empty one. It and
// its entries last until the next frame, and beyond for as long as the revision stays the same.
const DioProject *content_project(const Content *content);

// `path` is absolute, or counts from the root. NULL if it is not listed, or not yet.
const DioProjectEntry *content_find(const Content *content, const char *path);

// Rises with each new listing. One follows every change to a file, once that has been imported.
uint64_t content_revision(const Content *content);

// Never 0. It changes when the entry's file does, or one that may bear on how it looks.
uint64_t content_version_of(const Content *content, const DioProjectEntry *entry);

// Has the project listed again now, without waiting for a new file to settle.
void content_refresh(Content *content);

// Cooks a source again, even if it is up to date. A failure is reported, and is in the listing.
void content_reimport(Content *content, const char *source);

// The same at the user's word, which alone lets it take in files from outside the project.
void content_reimport_by_hand(Content *content, const char *source);

// From content_reimport until the listing shows the outcome.
bool content_is_reimporting(const Content *content, const char *source);

// Of all the work in the background. It has finished once the listing shows the outcome.
DioImportProgress content_progress(const Content *content);

// What a scene or an effect should refer to for this entry: a source's prefab if it has one.
const char *content_usable_path(const DioProjectEntry *entry);

// path_find_free, and then path_make_folders.
bool content_new_path(Studio *studio, const char *wanted, Path *path, DioError *error);

// Whether each word of `search` is in the text, ignoring case.
bool search_matches(const char *search, const char *text);

#endif
