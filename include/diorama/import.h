// Cooking models into products that load at the speed of reading them. See docs/importing.md.
// None of this needs an app.
#ifndef DIORAMA_IMPORT_H
#define DIORAMA_IMPORT_H

#include <diorama/id.h>
#include <diorama/import_settings.h>
#include <diorama/load_limits.h>

// One run over a file or a folder. It works on threads of its own.
typedef struct DioImport DioImport;

typedef struct DioImportOptions {
    DioOptionsHeader header;
    const char *output;  // the folder for products, laid out as the sources are; NULL: beside them
    const char *project; // the root; NULL: the nearest folder upwards that has a diorama.json
    const char *set;     // settings to save in each source's .meta, as "scale=0.01, palette=on"
    const char *depfile; // gets a rule for Make or Ninja, if every source succeeds; or NULL
    const char *stamp;   // is written then too, and is that rule's target in place of the prefabs
    bool force;          // cooks even what is up to date
    int32_t threads;     // 0 means one for each core
    bool outside;        // allows files from outside the project, as it does by default
    const DioLimits *limits; // on each source, and copied; NULL means the defaults
} DioImportOptions;

DIO_API void dio_import_options_init(DioImportOptions *options, size_t size);
static inline DioImportOptions dio_import_options(void) {
    DioImportOptions options;
    dio_import_options_init(&options, sizeof options);
    return options;
}

typedef enum DioImportStatus {
    DIO_IMPORT_UP_TO_DATE = 0,
    DIO_IMPORT_COOKED = 1,
    DIO_IMPORT_FAILED = 2, // the products that it had still load
    // Only an import of a folder notices these two.
    DIO_IMPORT_MISSING = 3, // the source is gone but its .meta is not, so its products stay
    DIO_IMPORT_REMOVED = 4, // both were deleted or moved, and the products have been deleted
} DioImportStatus;

// What became of one source. It lasts as long as its import, and may grow at its end. Paths lead
// from the working folder.
typedef struct DioImportResult {
    const char *source;
    DioImportStatus status;
    DioId id;                    // the source's; null if it has none yet
    const char *prefab;          // NULL unless it is up to date or cooked
    const char *const *products; // the prefab among them
    const char *const *inputs;   // every file that was read or looked for, the .meta too
    const DioNote *notes;        // if it was up to date, those of the import that cooked it
    int32_t product_count, input_count, note_count;
    const DioError *error; // NULL unless it failed
} DioImportResult;

// Imports a model, or all that are in a folder and below it, and logs the notes. One bad file does
// not stop the others: it is logged, and the call then fails.
DIO_API bool dio_import(const char *path, const DioImportOptions *options, DioError *error);

// The same in the background, with nothing logged. The options are copied. NULL on failure.
DIO_API DioImport *dio_import_start(const char *path, const DioImportOptions *options,
                                    DioError *error);

// Each result once, in the order in which they come. Waits for up to `seconds`, which may be 0 or
// INFINITY. NULL if there is none by then, or none is left.
DIO_API const DioImportResult *dio_import_next(DioImport *import, double seconds);

typedef struct DioImportProgress {
    int32_t done, total; // sources; the total is 0 until the folder has been listed
    bool finished;       // no more results will come, though some may wait to be taken
} DioImportProgress;

DIO_API DioImportProgress dio_import_progress(DioImport *import);

// Waits until it has finished. False if a source failed, or the run as a whole did.
DIO_API bool dio_import_wait(DioImport *import, DioError *error);

// Waits only for the sources that are under way, and leaves out the rest. NULL does no harm.
DIO_API void dio_import_destroy(DioImport *import);

// The settings in a source's .meta; the defaults if it has none. `settings` comes from
// dio_import_settings().
DIO_API bool dio_import_settings_load(const char *source, DioImportSettings *settings,
                                      DioError *error);

// Keeps the rest of the .meta. The next import of the source follows the new settings.
DIO_API bool dio_import_settings_save(const char *source, const DioImportSettings *settings,
                                      DioError *error);

#endif
