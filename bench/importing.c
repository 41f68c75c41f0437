// The first import of a folder of models, against the same on one thread: import and import-tiny.
#include "bench.h"
#include "inputs.h"
#include "temporary.h"

#include "core/file.h"
#include "core/file_mark.h"

#include <diorama/import.h>

#include <stdlib.h>

enum { MODELS = 20, MODEL_SIDE = 200, TINY_MODELS = 200 };

typedef struct Folder {
    Temporary folder;
    Glb model;
    int32_t threads;
} Folder;

static bool set_up_with(Run *run, const Settings *settings, int32_t count, int32_t side,
                        DioError *error) {
    Folder *folder = run->state;
    folder->threads = settings->threads;
    run->items = sized(settings, count);
    return input_obj_grid(&folder->model, side, side) || error_no_memory(error);
}

static bool set_up(Run *run, const Settings *settings, DioError *error) {
    return set_up_with(run, settings, MODELS, MODEL_SIDE, error);
}

static bool set_up_tiny(Run *run, const Settings *settings, DioError *error) {
    return set_up_with(run, settings, TINY_MODELS, 1, error);
}

static bool fill_new_folder(Run *run, DioError *error) {
    Folder *folder = run->state;
    temporary_remove(&folder->folder);
    bool filled = temporary_make_folder(&folder->folder, error);
    Bytes model = {(const uint8_t *)folder->model.items, folder->model.count};
    for (int i = 0; filled && i < run->items; i++) {
        char path[sizeof folder->folder.path + 32];
        text_format(path, sizeof path, "%s/model%d.obj", folder->folder.path, i);
        filled = file_write_as(FILE_DISPOSABLE, path, model, error);
    }
    file_clock_await_tick(); // or the import would, to see that they are not still being written
    return filled;
}

static bool import_with(Run *run, int32_t threads, DioError *error) {
    DioImportOptions options = dio_import_options();
    options.project = ((Folder *)run->state)->folder.path;
    options.threads = threads;
    DioImport *import = dio_import_start(options.project, &options, error);
    bool done = import && dio_import_wait(import, error);
    int cooked = 0;
    for (const DioImportResult *result; (result = dio_import_next(import, 0));)
        cooked += result->status == DIO_IMPORT_COOKED;
    dio_import_destroy(import);
    return done && (cooked == run->items ||
                    error_set(error, DIO_ERROR_INVALID, "only %d models were cooked", cooked));
}

static bool import_all(Run *run, DioError *error) {
    return import_with(run, ((Folder *)run->state)->threads, error);
}

static bool import_on_one_thread(Run *run, DioError *error) { return import_with(run, 1, error); }

static void tear_down(Run *run) {
    Folder *folder = run->state;
    temporary_remove(&folder->folder);
    free(folder->model.items);
}

const Case import_case = {.name = "import",
                          .item = "models",
                          .iterations = 5,
                          .state_size = sizeof(Folder),
                          .set_up = set_up,
                          .prepare = fill_new_folder,
                          .iterate = import_all,
                          .baseline = import_on_one_thread,
                          .tear_down = tear_down,
                          .baseline_is_one_thread = true};

const Case import_tiny_case = {.name = "import-tiny",
                               .item = "models",
                               .iterations = 5,
                               .state_size = sizeof(Folder),
                               .set_up = set_up_tiny,
                               .prepare = fill_new_folder,
                               .iterate = import_all,
                               .baseline = import_on_one_thread,
                               .tear_down = tear_down,
                               .baseline_is_one_thread = true};
