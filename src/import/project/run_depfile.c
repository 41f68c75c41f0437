// What a build tool needs of a run: its depfile, and a target that is newer than the inputs.
#include "core/error.h"
#include "core/file_steps.h"
#include "core/path_parts.h"
#include "import/project/depfile.h"
#include "import/project/run.h"

#include <stdlib.h>

// A file that was looked for in vain is left out, or the step would never be up to date.
static int64_t add_existing(Depfile *depfile, const char *const *paths, int32_t count) {
    int64_t newest = 0;
    for (int32_t i = 0; i < count; i++) {
        FileStamp stamp = file_stamp(paths[i]);
        if (stamp.kind != FILE_REGULAR) continue;
        depfile_add_input(depfile, paths[i]);
        if (stamp.modified > newest) newest = stamp.modified;
    }
    return newest;
}

static bool add_result(const DioImport *run, const DioImportResult *result, Depfile *depfile,
                       DioError *error) {
    if (!run->options.stamp) depfile_add_target(depfile, result->prefab);
    int64_t newest = add_existing(depfile, result->inputs, result->input_count);
    if (run->options.stamp) {
        add_existing(depfile, result->products, result->product_count);
        return true;
    }
    // An input that was saved unchanged leaves the prefab as it was, and so older.
    return file_stamp(result->prefab).modified >= newest || file_touch(result->prefab, error);
}

static int by_source(const void *a, const void *b) {
    return strcmp((*(const DioImportResult *const *)a)->source,
                  (*(const DioImportResult *const *)b)->source);
}

static bool make_room_for(DioImport *run, const char *path, DioError *error) {
    const char *folder = path_folder(path, &run->arena);
    return folder ? folder_make(folder, error) : error_no_memory(error);
}

static bool write_rules(DioImport *run, DioError *error) {
    const DioImportResult **sorted =
        ARENA_NEW(&run->arena, const DioImportResult *, run->results.count);
    if (!sorted) return error_no_memory(error);
    for (uint32_t i = 0; i < run->results.count; i++) sorted[i] = run->results.items[i];
    qsort(sorted, run->results.count, sizeof(const DioImportResult *), by_source);
    if (!make_room_for(run, run->options.depfile, error)) return false;
    Depfile depfile = {0};
    if (run->options.stamp) depfile_add_target(&depfile, run->options.stamp);
    bool added = true;
    for (uint32_t i = 0; i < run->results.count; i++) {
        if (sorted[i]->prefab && !add_result(run, sorted[i], &depfile, error)) added = false;
    }
    return depfile_save(&depfile, run->options.depfile, error) && added;
}

bool run_write_depfile(DioImport *run, DioError *error) {
    const char *stamp = run->options.stamp;
    return (!run->options.depfile || write_rules(run, error)) &&
           (!stamp || (make_room_for(run, stamp, error) && file_write_atomic(stamp, "", 0, error)));
}
