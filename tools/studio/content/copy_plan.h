// Where a model from outside the project goes, and each file that it needs. Files keep their places
// beside the model if they can; for the rest, the references in the copies are changed.
#ifndef DIORAMA_STUDIO_CONTENT_COPY_PLAN_H
#define DIORAMA_STUDIO_CONTENT_COPY_PLAN_H

#include "paths.h"

typedef enum Occupant { OCCUPANT_NONE, OCCUPANT_SAME, OCCUPANT_OTHER } Occupant;

typedef struct CopiedFile {
    const char *from;
    char *origin; // where `from` leads, through any links
    char *to;
    uint64_t size;
    Occupant occupant; // what is at `to` already
} CopiedFile;

// In the copy of the file `holder`, a reference changes.
typedef struct Respelling {
    int holder;
    char *old_text, *new_text;
} Respelling;

// It points into the source's path and its references.
typedef struct CopyPlan {
    CopiedFile *files; // the model is first
    Respelling *respellings;
    int file_count, respelling_count;
} CopyPlan;

// `typed` is where the user wants the model. It reads files, and so may take long. Release the plan
// whatever the result.
bool copy_plan_make(CopyPlan *plan, const char *root, const char *source,
                    const DioReferences *references, const char *typed, DioError *error);
void copy_plan_release(CopyPlan *plan);

int copy_plan_count_replaced(const CopyPlan *plan);

#endif
