#include "core/options.h"
#include "game/assets.h"
#include "import/pack/build.h"

#include <stdlib.h>

static const DioField pack_fields[] = {
    FIELD(DioPackOptions, project, STRING, "",
          .help = "The root, from which the pack's names count. Empty means the nearest folder "
                  "upwards with a diorama.json, or else the one that holds all of the paths."),
    FIELD(DioPackOptions, depfile, STRING, "",
          .help = "A file that gets a rule for Make or Ninja."),
    FIELD(DioPackOptions, outside, BOOL, "off", .help = "Allows files from outside the project."),
};
static const DioFieldTable pack_table = FIELD_TABLE(DioPackOptions, dio_pack_options, pack_fields);

void dio_pack_options_init(DioPackOptions *options, size_t size) {
    options_init(&pack_table, options, size);
}

// The ending keeps a slip of the hand from replacing an asset.
static bool check_arguments(const DioAssets *assets, const char *const *paths, int32_t count,
                            const char *output, DioError *error) {
    bool are_given = assets && paths && output && count > 0;
    for (int32_t i = 0; are_given && i < count; i++) are_given = paths[i] != NULL;
    if (!are_given) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_pack_write: assets, a path or output is NULL, or there are no paths");
    }
    return pack_has_ending(output, strlen(output)) ||
           error_set(error, DIO_ERROR_ARGUMENT, "%s: a pack's name must end in " PACK_ENDING,
                     output);
}

static const char *null_if_empty(const char *text) { return text && text[0] ? text : NULL; }

bool dio_pack_write(DioAssets *assets, const char *const *paths, int32_t count, const char *output,
                    const DioPackOptions *options, DioError *error) {
    DioError failure;
    PackRequest request = {paths, (uint32_t)count, .output = output};
    if (!check_arguments(assets, paths, count, output, &failure) ||
        !options_read(&pack_table, options, &request.options, &failure))
        return assets_report(assets, &failure, error);
    request.options.project = null_if_empty(request.options.project);
    request.options.depfile = null_if_empty(request.options.depfile);
    request.jobs = assets->jobs;
    request.limits = assets->files.limits;
    Arena arena = {0};
    PackNotes notes = {0};
    bool done = pack_build(&request, &arena, &notes, &failure);
    Log log = assets->log; // its callback may destroy the set
    for (uint32_t i = 0; i < notes.count; i++)
        log_write(&log, DIO_LOG_NOTE, "%s [%s]", notes.items[i].message, notes.items[i].code);
    if (!done) error_report(&log, &failure, error);
    free(notes.items);
    arena_release(&arena);
    return done;
}
