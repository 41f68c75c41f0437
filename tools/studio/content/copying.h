// Carrying out a plan. All the files are first written in a hidden folder, and then renamed into
// place with the model last, so nothing ever sees half of one.
#ifndef DIORAMA_STUDIO_CONTENT_COPYING_H
#define DIORAMA_STUDIO_CONTENT_COPYING_H

#include "copy_plan.h"

// Another thread may read the first, and set the second.
typedef struct CopyProgress {
    _Atomic uint64_t bytes;
    _Atomic bool is_cancelled;
} CopyProgress;

// Fills in a file's origin, size and occupant.
bool copying_survey(CopyPlan *plan, int index, DioError *error);

// It replaces only the files that the plan knows of.
bool copying_run(const CopyPlan *plan, const char *root, CopyProgress *progress, DioError *error);

#endif
