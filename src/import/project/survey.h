// The assets in a folder and below it, with their ids. No source is read.
#ifndef DIORAMA_IMPORT_PROJECT_SURVEY_H
#define DIORAMA_IMPORT_PROJECT_SURVEY_H

#include "core/arena.h"
#include "core/confinement.h"

#include <diorama/id.h>

typedef struct Surveyed {
    const char *path; // from the folder
    int kind;         // by its name: see kinds.h
    DioId id;
    const char *imported_as; // the path in its .meta, or ""
    bool is_product;
    const char *source; // of a product, from the folder
} Surveyed;

typedef struct Survey {
    const char *folder; // as path_real_folder spells it
    Surveyed *assets;   // by path
    Surveyed **by_id;   // and then by path
    uint32_t count;
    const Confinement *confinement;
} Survey;

// It leaves out the links that lead outside `confinement`, which may be NULL.
bool survey_take(const char *folder, const Confinement *confinement, Arena *arena, Survey *survey,
                 DioError *error);

// NULL if there is none.
Surveyed *survey_find(const Survey *survey, const char *path);

// The run of `by_id` that has this id.
Surveyed *const *survey_find_id(const Survey *survey, DioId id, uint32_t *count);

#endif
