// One attempt to read a source, cook it and put its products and .meta in place.
#ifndef DIORAMA_IMPORT_PROJECT_COOKING_H
#define DIORAMA_IMPORT_PROJECT_COOKING_H

#include "import/project/source.h"
#include "import/project/stage.h"

typedef enum CookingEnd {
    COOKING_DONE,
    COOKING_OVERTAKEN, // a file changed meanwhile, as the error says, and nothing was written
    COOKING_FAILED,
    COOKING_PUT_OFF,
} CookingEnd;

// Fills the record as far as it gets, in `arena`. Given `put_off`, a small source that has no
// products yet is cooked but not written, and is left there for the functions below.
CookingEnd source_cook(const Source *source, const SourceOptions *options, Arena *arena,
                       Record *record, Cooking **put_off, DioError *error);

// Adds it to a stage of newcomers, under the lock of the source's folder, and gives its .meta as
// meta_draft does. False if it is no newcomer after all, or fails.
bool cooking_stage_newcomer(Cooking *cooking, const Stage *stage, Bytes *meta);

void cooking_release(Cooking *cooking);

#endif
