// Replacing a source's products, all or none.
//
// The new files are written to .diorama/stage, the prefab first. Moving the prefab to its place
// commits them, so a stage that still has its prefab is void, and one that has not is the truth:
// readers prefer its files, and the next import into the folder moves them out.
#ifndef DIORAMA_IMPORT_PROJECT_STAGE_H
#define DIORAMA_IMPORT_PROJECT_STAGE_H

#include "core/file_lock.h"
#include "import/project/record.h"

#define STAGE_FOLDER RECORDS_FOLDER "/stage"
#define STAGED_PREFAB STAGE_FOLDER "/.prefab"
#define SWAP_LOCK RECORDS_FOLDER "/swap" // readers share it, and files move only without them

enum { STAGE_LOCK_SECONDS = 120 };

// The sole right to write in an output folder.
typedef struct Stage {
    Arena *arena;
    const char *output;
    FileLock lock;
} Stage;

// Whether an import left work for stage_open.
bool stage_is_left_over(const char *output);

// Makes the folder, waits for other imports, and finishes or discards what a dead one left.
bool stage_open(Stage *stage, const char *output, Arena *arena, DioError *error);

// Discards what was not committed.
void stage_close(Stage *stage);

// The prefab starts a set. Each sets the product's mark.
bool stage_add_prefab(Stage *stage, RecordedFile *product, Bytes bytes, DioError *error);
bool stage_add(Stage *stage, RecordedFile *product, Bytes bytes, DioError *error);

// Ends the set, and waits until all of it is on the disk.
bool stage_add_record(Stage *stage, const Record *record, DioError *error);

// Puts the set and its record in place, and deletes the record's stale products.
bool stage_commit(Stage *stage, const char *prefab, DioError *error);

// Sources that have no products in the folder yet replace nothing, so many can share the waits for
// the disk. Their stage stays void, and each prefab moves only once all else of its set has. What a
// kill leaves in place by then is known from the .meta, which must be saved before the commit.
typedef struct Newcomers {
    const Record *const *records;
    uint32_t count;
} Newcomers;

// Each newcomer's products, its prefab too, go through stage_add, and then its record is added.
bool stage_begin_newcomers(Stage *stage, DioError *error);
bool stage_add_newcomer(Stage *stage, const Record *record, DioError *error);
bool stage_commit_newcomers(Stage *stage, Newcomers sets, DioError *error);

// A record alone.
bool stage_save_record(Stage *stage, const Record *record, DioError *error);

// Deletes those of a record's products that are as they were written, the prefab first.
bool stage_retire(Stage *stage, RecordedFiles products, DioError *error);

#endif
