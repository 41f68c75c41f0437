// One attempt to read a source, cook it and put its products and .meta in place.
#ifndef DIORAMA_IMPORT_PROJECT_COOKING_H
#define DIORAMA_IMPORT_PROJECT_COOKING_H

#include "import/project/source.h"

typedef enum CookingEnd {
    COOKING_DONE,
    COOKING_OVERTAKEN, // a file changed meanwhile, as the error says, and nothing was written
    COOKING_FAILED,
} CookingEnd;

// Fills the record as far as it gets, in `arena`.
CookingEnd source_cook(const Source *source, const SourceOptions *options, Arena *arena,
                       Record *record, DioError *error);

#endif
