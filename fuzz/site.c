#include "site.h"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PICTURE_SIDE = 16 };

_Noreturn void broken(const char *promise, const char *detail) {
    fprintf(stderr, "broken: %s: %s\n", promise, detail);
    abort();
}

void require_text(const char *text) { require(text && strlen(text) < SIZE_MAX / 2, "a text"); }

void write_file(const char *path, Bytes bytes) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    require(file >= 0 && write(file, bytes.data, bytes.size) == (ssize_t)bytes.size, path);
    close(file);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void remove_tree(const char *path) { nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

static void plant_seeds(Site *site, const char *folder) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    require(count > 0, folder);
    for (int i = 0; i < count; i++) {
        Arena *arena = &site->scratch.arena;
        Seed seed = {.name = arena_format(arena, "%s", entries[i]->d_name)};
        DioError of_a_folder;
        if (file_read(arena_format(arena, "%s/%s", folder, seed.name), arena, &seed.bytes,
                      &of_a_folder)) {
            require(site->seed_count < MOST_SEEDS, seed.name);
            site->seeds[site->seed_count++] = seed;
            write_file(seed.name, seed.bytes);
        }
        free(entries[i]);
    }
    free(entries);
}

static void read_message(DioLogLevel level, const char *message, void *user) {
    (void)level, (void)user;
    require_text(message);
    if (getenv("DIORAMA_FUZZ_LOG")) fprintf(stderr, "%s\n", message);
}

// Low enough that an input which is within them takes only a moment.
static void lower_limits(DioAssets *assets) {
    DioLimits limits = dio_limits();
    limits.file_mib = limits.decoded_mib = limits.pixels_mib = 1;
    limits.expansion = 0;
    limits.nodes = limits.copies = limits.particles = 5000;
    limits.map_cells = 1 << 18;
    DioError error;
    require(dio_assets_set_limits(assets, &limits, &error), error.message);
}

void site_open(Site *site) {
    *site = (Site){.draws = true};
    // In memory if it can be, since files are written thousands of times a second.
    if (access("/dev/shm", W_OK) == 0) setenv("TMPDIR", "/dev/shm", 0);
    require(chdir(scratch_path(&site->scratch, "")) == 0, "the scratch folder");
    plant_seeds(site, SOURCE_DIR "/fuzz/seeds");
    plant_seeds(site, SOURCE_DIR "/tests/frozen");
    plant_seeds(site, SOURCE_DIR "/tests/frozen/project");

    DioAppOptions options = dio_app_options();
    options.headless = true;
    options.width = options.height = PICTURE_SIDE;
    options.samples = options.threads = 1;
    options.save_folder = "saves";
    DioError error;
    site->app = dio_app_create("fuzz", &options, &error);
    require(site->app, error.message);
    site->assets = dio_app_assets(site->app);
    dio_assets_on_log(site->assets, read_message, NULL);
    lower_limits(site->assets);
    require(dio_assets_confine(site->assets, ".", &error), error.message);
    site_clear(site);
}

void site_close(Site *site) {
    dio_app_destroy(site->app);
    require(chdir("/") == 0, "leaving the scratch folder");
    scratch_remove(&site->scratch);
}

void site_play(Site *site) {
    static const float steps[] = {1 / 60.0f, 0.3f, 1.1f};
    for (size_t i = 0; i < COUNT_OF(steps); i++) dio_app_step(site->app, steps[i]);
    if (!site->draws) return;
    DioError error;
    require(dio_app_draw(site->app, &error) || error.code == DIO_ERROR_LIMIT || site->is_starved,
            error.message);
}

void site_clear(Site *site) {
    DioStageChangeOptions at_once = dio_stage_change_options();
    at_once.force = true;
    dio_stage_change(site->app, DIO_STAGE_DEFAULT, NULL, &at_once, NULL);
    dio_app_step(site->app, 0);
    if (site->asset.id) dio_asset_release(site->assets, site->asset);
    site->asset = (DioAsset){0};
}
