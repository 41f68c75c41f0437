#include "arguments.h"
#include "limit_flag.h"
#include "terminal.h"

#include <diorama/pack.h>

#include <stdlib.h>

static const Flag output_flag = {"--output", "-o", "OUT.diopack", "The pack to write"};
static const Flag project_flag = {
    "--project", NULL, "DIR",
    "The root, from which the pack's names count. By default it is the nearest folder upwards with "
    "a diorama.json, or else the one that holds every PATH"};
static const Flag outside_flag = {"--outside", NULL, NULL, "Allow files from outside the project"};
static const Flag depfile_flag = {"--depfile", NULL, "FILE",
                                  "Write what the pack depends on, for Make or Ninja"};
static const Flag list_flag = {"--list", NULL, NULL, "Print the name of each file in the pack"};

typedef struct Tally {
    bool lists;
    int files, models;
    uint64_t size, packed_size;
} Tally;

static void count_entry(const DioPackEntry *entry, void *user) {
    Tally *tally = user;
    *(entry->prefab ? &tally->models : &tally->files) += 1;
    tally->size += entry->size;
    tally->packed_size += entry->packed_size;
    if (tally->lists)
        print_line("%s%s%s", entry->name, entry->prefab ? " -> " : "",
                   entry->prefab ? entry->prefab : "");
}

static bool report(DioAssets *assets, const char *output, bool lists, DioError *error) {
    Tally tally = {.lists = lists};
    if (!dio_pack_list(assets, output, count_entry, &tally, error)) return false;
    print_line("%s: %d file%s, %d model%s cooked, %.1f KiB packed into %.1f", output, tally.files,
               tally.files == 1 ? "" : "s", tally.models, tally.models == 1 ? "" : "s",
               (double)tally.size / 1024, (double)tally.packed_size / 1024);
    return true;
}

static bool pack(const Arguments *arguments, const char **paths, const char *output,
                 const DioLimits *limits) {
    int32_t count = 0;
    for (int i = 0; i < arguments->count; i++) {
        if (!arguments->items[i].flag) paths[count++] = arguments->items[i].text;
    }
    DioPackOptions options = dio_pack_options();
    options.project = arguments_text(arguments, &project_flag);
    options.depfile = arguments_text(arguments, &depfile_flag);
    options.outside = arguments_text(arguments, &outside_flag) != NULL;
    DioError error;
    DioAssets *assets = dio_assets_create(NULL, &error);
    dio_assets_on_log(assets, say_log, NULL);
    bool done = assets && dio_assets_set_limits(assets, limits, &error) &&
                dio_pack_write(assets, paths, count, output, &options, &error) &&
                report(assets, output, arguments_text(arguments, &list_flag) != NULL, &error);
    dio_assets_destroy(assets);
    return say_if_failed(done, &error);
}

static ExitStatus run(const Arguments *arguments) {
    const char *output = arguments_text(arguments, &output_flag);
    if (!output) {
        say_error("%s", "pack needs a file to write: add -o OUT.diopack");
        return EXIT_WRONG_USAGE;
    }
    DioLimits limits;
    if (!limit_flag_read(&limits, arguments)) return EXIT_WRONG_USAGE;
    const char **paths = calloc((size_t)arguments->count, sizeof *paths);
    if (!paths) say_error("%s", "out of memory");
    bool done = paths && pack(arguments, paths, output, &limits);
    free(paths);
    return done ? EXIT_DONE : EXIT_FAILED;
}

const Command pack_command = {
    .name = "pack",
    .synopsis = "PATH... -o OUT.diopack",
    .summary = "Pack files or folders with all that they refer to",
    .example = "diorama pack assets -o game.diopack",
    .least_operands = 1,
    .most_operands = INT32_MAX,
    .flags = (const Flag *const[]){&output_flag, &project_flag, &outside_flag, &depfile_flag,
                                   &list_flag, &limit_flag, NULL},
    .run = run,
};
