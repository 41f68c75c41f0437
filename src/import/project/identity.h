// Whether an asset whose .meta speaks of another path was moved, and keeps its id, or copied.
#ifndef DIORAMA_IMPORT_PROJECT_IDENTITY_H
#define DIORAMA_IMPORT_PROJECT_IDENTITY_H

#include "import/project/meta.h"
#include "import/project/root.h"
#include "import/project/survey.h"

#include <pthread.h>

// A project during one run, shared by its threads. It is surveyed once, if at all.
typedef struct RunProject {
    ProjectRoot root;
    const DioError *error; // if its diorama.json cannot be read
    pthread_mutex_t lock;
    Arena arena;
    Survey survey;
    bool is_surveyed;
    struct RunProject *next;
} RunProject;

// NULL on failure.
const Survey *run_project_survey(RunProject *project, DioError *error);

// Both paths are from the root. Without a diorama.json the root is whichever folder is imported, so
// `recorded` may start further up.
bool identity_is_same_place(const ProjectRoot *root, const char *recorded, const char *path);

// Sets the id and path of `meta`, which is that of the asset at `path`. A copy gets a new id and a
// note, and forgets the things of its original.
bool identity_settle(RunProject *project, const char *path, Meta *meta, Notes *notes,
                     DioError *error);

#endif
