// Importing what changes in a folder, for as long as a tool runs. See docs/live-reload.md.
#ifndef DIORAMA_IMPORT_WATCH_H
#define DIORAMA_IMPORT_WATCH_H

#include <diorama/import.h>

// It works on threads of its own, and logs nothing.
typedef struct DioImportWatch DioImportWatch;

typedef enum DioWatchEventType {
    // These four are for files of every kind, products too, once they have settled.
    DIO_WATCH_NEW = 0,
    DIO_WATCH_CHANGED = 1,
    DIO_WATCH_MOVED = 2,
    DIO_WATCH_DELETED = 3,
    DIO_WATCH_IMPORTED = 4, // every source at first; then one that is cooked, or fares otherwise
    DIO_WATCH_FAILED = 5,   // an import as a whole; the watch goes on
    DIO_WATCH_IDLE = 6,     // all that had settled has been seen to
} DioWatchEventType;

// Fields that do not belong to the type are NULL. It may grow at its end.
typedef struct DioWatchEvent {
    DioWatchEventType type;
    const char *path;              // of the file or the source; else the one that is watched
    const char *old_path;          // MOVED
    const DioImportResult *result; // IMPORTED
    const DioError *error;         // FAILED
} DioWatchEvent;

// Imports a model or a folder as dio_import_start does, and again whenever it, or anything that it
// refers to, changes. `force` holds for the first time only. NULL on failure.
DIO_API DioImportWatch *dio_import_watch_start(const char *path, const DioImportOptions *options,
                                               DioError *error);

// The oldest event, which lasts until the next call. Waits for up to `seconds`, which may be 0 or
// INFINITY. NULL if there is none by then.
DIO_API const DioWatchEvent *dio_import_watch_next(DioImportWatch *watch, double seconds);

// Of the import that is under way, or else of the last.
DIO_API DioImportProgress dio_import_watch_progress(DioImportWatch *watch);

// Waits only for the sources that are under way. NULL does no harm.
DIO_API void dio_import_watch_destroy(DioImportWatch *watch);

#endif
