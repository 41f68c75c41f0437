#include "uses.h"

#include "game/save/saves.h"
#include "import/project/record.h"

#include <stdio.h>
#include <string.h>

enum { MOST_ENTRIES_LOADED = 8, MOST_STEPS_REPLAYED = 50 };

#define SOURCE "project/steps.obj"

static void plant(Site *site, const char *name, const char *path) {
    for (const Seed *seed = site->seeds; seed < site->seeds + site->seed_count; seed++) {
        if (strcmp(seed->name, name) == 0 && file_stamp(path).kind == FILE_ABSENT) {
            write_file(path, seed->bytes);
        }
    }
}

static bool import_project(const char **prefab, DioImport **import, DioError *error) {
    DioImportOptions options = dio_import_options();
    options.threads = 1;
    *prefab = NULL;
    if (!(*import = dio_import_start("project", &options, error))) return false;
    for (const DioImportResult *result; (result = dio_import_next(*import, 1e9));) {
        if (result->prefab) *prefab = result->prefab;
        if (!result->error) continue;
        *error = *result->error;
        return false;
    }
    return dio_import_wait(*import, error);
}

bool load_project(Site *site, const Reader *reader, DioError *error) {
    plant(site, "steps.obj", SOURCE);
    plant(site, "steps.obj.meta", SOURCE ".meta");
    plant(site, "diorama.json", "project/diorama.json");
    if (strstr(reader->file, RECORDS_FOLDER)) {
        Arena arena = {0};
        const char *record = record_path("project", "steps.obj", &arena);
        bool is_placed = record && rename(reader->file, record) == 0;
        arena_release(&arena);
        if (!is_placed) return error_set(error, DIO_ERROR_MEMORY, "%s", "out of memory");
    }
    DioImport *import = NULL;
    const char *prefab = NULL;
    bool imported = import_project(&prefab, &import, error);
    if (imported && prefab) {
        site->asset = dio_asset_load(site->assets, prefab, NULL, error);
        require(site->asset.id || site->is_starved, error->message);
        imported = site->asset.id != 0;
    }
    dio_import_destroy(import);
    require(file_stamp(SOURCE).kind != FILE_ABSENT, "an import leaves its source");
    return imported;
}

// What an import wrote, the next one reads.
void use_project(Site *site, const Reader *reader) {
    (void)reader;
    DioImport *import = NULL;
    const char *prefab = NULL;
    DioError error;
    require(import_project(&prefab, &import, &error) || site->is_starved, error.message);
    dio_import_destroy(import);
    dio_model_load(site->app, SOURCE, NULL, NULL);
    DioProject *project = dio_project_open("project", NULL, &error);
    for (int32_t i = 0; project && i < dio_project_entry_count(project); i++) {
        require_text(dio_project_entry(project, i)->path);
    }
    dio_project_destroy(project);
}

void tidy_project(Site *site, const Reader *reader) {
    (void)site;
    remove_tree(reader->entry);
}

bool load_pack(Site *site, const Reader *reader, DioError *error) {
    return dio_pack_mount(site->assets, reader->entry, NULL, error);
}

typedef struct Listing {
    char names[MOST_ENTRIES_LOADED][128];
    int count;
} Listing;

static void list_entry(const DioPackEntry *entry, void *user) {
    Listing *listing = user;
    require_text(entry->name);
    if (listing->count == MOST_ENTRIES_LOADED) return;
    text_format(listing->names[listing->count++], sizeof listing->names[0], "%s", entry->name);
}

void use_pack(Site *site, const Reader *reader) {
    Listing listing = {0};
    dio_pack_list(site->assets, reader->entry, list_entry, &listing, NULL);
    for (int i = 0; i < listing.count; i++) {
        DioAsset asset = dio_asset_load(site->assets, listing.names[i], NULL, NULL);
        DioAssetType type = dio_asset_type(site->assets, asset);
        if (type == DIO_ASSET_MODEL || type == DIO_ASSET_MAP || type == DIO_ASSET_SCENE) {
            dio_level_load(site->app, listing.names[i], NULL, NULL);
            dio_app_step(site->app, 0.1f);
        }
        dio_asset_release(site->assets, asset);
    }
    // Only one allocation is ever doomed.
    DioError error;
    require(dio_pack_unmount(site->assets, reader->entry, &error) ||
                dio_pack_unmount(site->assets, reader->entry, &error),
            error.message);
}

bool load_save(Site *site, const Reader *reader, DioError *error) {
    (void)reader;
    return dio_save_register_int(site->app, "score", 0, error);
}

static void close_saves(Site *site) {
    saves_destroy(site->app);
    site->app->saves = NULL;
}

// Whatever the file held, what is set next is there in the next run.
void use_save(Site *site, const Reader *reader) {
    DioApp *app = site->app;
    dio_save_register_number(app, "volume", 1, NULL);
    dio_save_register_bool(app, "seen", false, NULL);
    dio_save_register_string(app, "name", "", NULL);
    require_text(dio_save_get_string(app, "name", NULL));
    int64_t score = dio_save_get_int(app, "score", NULL) / 2 + 7;
    DioError error;
    bool saved = dio_save_set_int(app, "score", score, &error) && dio_save_flush(app, &error);
    close_saves(site);
    if (site->is_starved) return;
    require(saved && load_save(site, reader, &error), error.message);
    require(dio_save_get_int(app, "score", NULL) == score, "a save keeps what was set");
}

void tidy_save(Site *site, const Reader *reader) {
    (void)reader;
    close_saves(site);
    remove_tree("saves");
}

bool load_recording(Site *site, const Reader *reader, DioError *error) {
    return dio_replay_play(site->app, reader->entry, error);
}

void use_recording(Site *site, const Reader *reader) {
    (void)reader;
    dio_shape_create_rect(site->app, (DioRect){0, 0, 8, 8}, NULL, NULL);
    for (int i = 0; i < MOST_STEPS_REPLAYED && dio_replay_is_playing(site->app); i++) {
        dio_app_step(site->app, 0);
    }
    dio_replay_stop(site->app, NULL);
}
