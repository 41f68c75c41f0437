// A source's settings, to and from its .meta.
#include "core/error.h"
#include "import/project/meta.h"
#include "import/settings/table.h"

#include <diorama/import.h>

enum { MOST_ATTEMPTS = 8 };

static bool check_source(const char *function, const char *source, const void *settings,
                         DioError *error) {
    if (!source || !settings)
        return error_set(error, DIO_ERROR_ARGUMENT, "%s: an argument is NULL", function);
    return file_stamp(source).kind == FILE_REGULAR ||
           error_set(error, DIO_ERROR_NOT_FOUND,
                     "%s: there is no such file; check the name and the working folder", source);
}

bool dio_import_settings_load(const char *source, DioImportSettings *settings,
                              DioError *callers_error) {
    DioError error;
    Arena arena = {0};
    Meta meta;
    bool loaded = check_source(__func__, source, settings, &error) &&
                  meta_read(source, &arena, &meta, NULL, &error) &&
                  options_write(&import_settings_table, &meta.settings, settings, &error);
    arena_release(&arena);
    if (!loaded) error_report(NULL, &error, callers_error);
    return loaded;
}

static bool save(const char *source, const DioImportSettings *settings, Arena *arena,
                 DioError *error) {
    for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        Meta old;
        if (!meta_read(source, arena, &old, NULL, error)) return false;
        Meta meta = old;
        meta.has_settings = true;
        meta.settings = *settings;
        MetaSaving saving = meta_save(source, &old, &meta, arena, error);
        if (saving != META_OVERTAKEN) return saving == META_SAVED;
    }
    return error_set(error, DIO_ERROR_IO, "%s.meta: it keeps changing; try again", source);
}

bool dio_import_settings_save(const char *source, const DioImportSettings *settings,
                              DioError *callers_error) {
    DioError error;
    Arena arena = {0};
    DioImportSettings checked;
    bool saved = check_source(__func__, source, settings, &error) &&
                 options_read(&import_settings_table, settings, &checked, &error) &&
                 save(source, &checked, &arena, &error);
    arena_release(&arena);
    if (!saved) error_report(NULL, &error, callers_error);
    return saved;
}
