// diorama-growth [PREFIX]: reads each generated file at its usual size and at ten times that, each
// in a new process, and prints the processor time and the rise in peak memory as a table.
#include "cases.h"

#include "asset/image_codec.h"
#include "core/text.h"

#include <diorama/diorama.h>

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { RUNS = 3, NAME_SIZE = 32 };

typedef struct Cost {
    double milliseconds, mebibytes;
} Cost;

typedef struct Job {
    const GrowthCase *growth;
    int count;
    Cost *cost; // shared with the parent
} Job;

static void put(FILE *file, const char *text, int item) {
    for (; text && *text; text++) {
        if (*text == '#' || *text == '@')
            fprintf(file, "%d", item + (*text == '@'));
        else if (*text == '*')
            fprintf(file, "%d", item % 2);
        else
            fputc(*text == '\'' ? '"' : *text, file);
    }
}

static void name_item(const Job *job, int item, char name[NAME_SIZE]) {
    text_format(name, NAME_SIZE, "%d%s", item, job->growth->each_file + 1);
}

static bool write_files(const Job *job, DioError *error) {
    const GrowthCase *growth = job->growth;
    FILE *file = fopen(growth->file, "w");
    if (!file) return false;
    for (const Part *part = growth->parts; part->once; part++) {
        put(file, part->once, 0);
        for (int i = 0; i < job->count; i++) put(file, part->each, i);
    }
    if (fclose(file) != 0) return false;
    for (int i = 0; growth->each_file && i < job->count; i++) {
        char name[NAME_SIZE];
        name_item(job, i, name);
        file = fopen(name, "w");
        if (!file) return false;
        put(file, growth->each_content, i);
        if (fclose(file) != 0) return false;
    }
    static const uint8_t pixels[8 * 8 * 4];
    return image_write_png(&(Image){"", 8, 8, pixels}, "dot.png", error);
}

static Cost used_so_far(void) {
    struct timespec time;
    struct rusage usage;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    getrusage(RUSAGE_SELF, &usage);
    return (Cost){(double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6,
                  (double)usage.ru_maxrss / 1024};
}

static void ignore(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)message, (void)user;
}

static bool preload(const Job *job, DioApp *app, DioError *error) {
    DioManifestEntry *manifest = calloc((size_t)job->count, sizeof *manifest);
    char(*names)[NAME_SIZE] = calloc((size_t)job->count, NAME_SIZE);
    bool done = manifest && names;
    for (int i = 0; done && i < job->count; i++) {
        name_item(job, i, names[i]);
        manifest[i] = (DioManifestEntry){.path = names[i], .type = DIO_ASSET_DATA};
    }
    DioPreloadOptions options = dio_preload_options();
    options.background = true;
    done = done && dio_preload(app, manifest, job->count, DIO_STAGE_NONE, &options, error);
    while (done && dio_preload_progress(app) < 1) dio_app_step(app, 0.01f);
    for (int i = 0; done && i < job->count; i++)
        done = dio_asset_load(dio_app_assets(app), names[i], NULL, error).id != 0;
    free(manifest);
    free((void *)names);
    return done;
}

static bool read_saves(const Job *job, DioApp *app, DioError *error) {
    for (int i = 0; i < job->count; i++) {
        char key[NAME_SIZE];
        text_format(key, sizeof key, "k%d", i);
        if (!dio_save_register_int(app, key, 0, error) ||
            dio_save_get_int(app, key, error) != i + 1)
            return false;
    }
    return true;
}

// What can be spawned is, since a game waits for that too.
static bool use(const Job *job, DioApp *app, DioError *error) {
    const char *path = job->growth->file;
    DioAssets *assets = dio_app_assets(app);
    char packed[64];
    switch (job->growth->use) {
    case USE_PRELOAD: return preload(job, app, error);
    case USE_SAVES: return read_saves(job, app, error);
    case USE_REPLAY: return dio_replay_play(app, path, error);
    case USE_SCENE: return dio_scene_load(app, path, (DioNode){0}, NULL, error).id != 0;
    case USE_COOKED:
        if (!dio_pack_write(assets, &path, 1, "a.diopack", NULL, error)) return false;
        snprintf(packed, sizeof packed, "a.diopack/%s", path);
        path = packed;
        break;
    default: break;
    }
    DioAsset asset = dio_asset_load(assets, path, NULL, error);
    switch (dio_asset_type(assets, asset)) {
    case DIO_ASSET_MODEL: return dio_model_spawn(app, asset, NULL, error).id != 0;
    case DIO_ASSET_MAP: return dio_map_spawn(app, asset, NULL, error).id != 0;
    default: return asset.id != 0 && dio_asset_type(assets, asset) != DIO_ASSET_DATA;
    }
}

static bool measure(const Job *job, DioError *error) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.threads = 1;
    options.save_folder = ".";
    DioApp *app = dio_app_create("Growth", &options, error);
    if (!app) return false;
    dio_assets_on_log(dio_app_assets(app), ignore, NULL);
    Cost before = used_so_far();
    bool done = use(job, app, error);
    dio_app_step(app, 0.01f);
    dio_node_destroy(app, dio_app_world(app));
    Cost after = used_so_far();
    double milliseconds = after.milliseconds - before.milliseconds;
    if (job->cost->milliseconds == 0 || milliseconds < job->cost->milliseconds)
        *job->cost = (Cost){milliseconds, after.mebibytes - before.mebibytes};
    return done;
}

static bool in_a_child(bool (*work)(const Job *, DioError *), const Job *job) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        DioError error = {.message = "it failed"};
        bool done = work(job, &error);
        if (!done) fprintf(stderr, "%s: %s\n", job->growth->name, error.message);
        _exit(done ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool run(const Job *job) {
    char folder[] = "/tmp/diorama-growth-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) != 0) return false;
    *job->cost = (Cost){0};
    bool done = in_a_child(write_files, job);
    for (int i = 0; done && i < RUNS; i++) done = in_a_child(measure, job);
    DIR *listing = opendir(".");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) unlink(entry->d_name);
    if (listing) closedir(listing);
    return chdir("/") == 0 && rmdir(folder) == 0 && done;
}

int main(int argc, char **argv) {
    Cost *costs =
        mmap(NULL, 2 * sizeof *costs, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (costs == MAP_FAILED) return EXIT_FAILURE;
    bool all_done = true;
    puts("| Case | Items | ms | ms at 10x | Ratio | MiB | MiB at 10x "
         "|\n|---|--:|--:|--:|--:|--:|--:|");
    for (const GrowthCase *growth = growth_cases; growth < growth_cases + growth_case_count;
         growth++) {
        if (argc > 1 && strncmp(growth->name, argv[1], strlen(argv[1])) != 0) continue;
        bool done = run(&(Job){growth, growth->usual, &costs[0]}) &&
                    run(&(Job){growth, 10 * growth->usual, &costs[1]});
        all_done &= done;
        if (!done) continue;
        printf("| `%s` | %d | %.1f | %.1f | %.1f | %.1f | %.1f |\n", growth->name, growth->usual,
               costs[0].milliseconds, costs[1].milliseconds,
               costs[1].milliseconds / costs[0].milliseconds, costs[0].mebibytes,
               costs[1].mebibytes);
    }
    return all_done ? EXIT_SUCCESS : EXIT_FAILURE;
}
