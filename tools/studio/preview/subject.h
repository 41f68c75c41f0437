// What a preview has to load to show a file.
#ifndef DIORAMA_STUDIO_PREVIEW_SUBJECT_H
#define DIORAMA_STUDIO_PREVIEW_SUBJECT_H

#include "../content/content.h"

typedef struct Subject {
    Path path; // for a source or a clip, that of the prefab
    DioAssetType type;
    bool is_clip; // the file itself is loaded too, to tell which of the prefab's clips it is
} Subject;

typedef enum Outlook { SUBJECT_READY, SUBJECT_PENDING, SUBJECT_FAILED } Outlook;

// It is pending until the project has been listed, and a source until its first import.
Outlook subject_of(const Studio *studio, const char *path, Subject *subject, DioError *error);

bool subjects_are_equal(const Subject *a, const Subject *b);

// By its ending alone while it is not listed.
bool is_source(const Studio *studio, const char *path);

#endif
