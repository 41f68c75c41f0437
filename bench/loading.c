// The cases that load a file: load, load-cooked, load-packed, load-obj and load-nodes.
#include "bench.h"
#include "inputs.h"

#include "core/file.h"
#include "game/assets.h"

#include <diorama/import.h>
#include <diorama/pack.h>

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Loading {
    DioAssets *assets;
    const char *path;
    char own_path[4096];             // of the file that the case made, if any
    char folder[4096], prefab[4096]; // of products, if any
} Loading;

static void name_temporary(char *path, size_t capacity) {
    const char *folder = getenv("TMPDIR");
    text_format(path, capacity, "%s/diorama-bench-XXXXXX", folder && folder[0] ? folder : "/tmp");
}

static bool write_input(Loading *loading, bool (*make)(Glb *), DioError *error) {
    name_temporary(loading->own_path, sizeof loading->own_path);
    int file = mkstemp(loading->own_path);
    if (file < 0)
        return error_set(error, DIO_ERROR_IO, "%s: %s", loading->own_path, strerror(errno));
    close(file);
    loading->path = loading->own_path;
    Glb glb = {0};
    bool written = (make(&glb) || error_no_memory(error)) &&
                   file_write_atomic(loading->path, glb.items, glb.count, error);
    free(glb.items);
    return written;
}

// Loads the file once, for its size; the caller releases `asset`.
static const Prefab *set_up(Loading *loading, const Settings *settings, bool (*make)(Glb *),
                            DioAsset *asset, DioError *error) {
#ifdef M_MMAP_THRESHOLD
    // Or glibc would hand each iteration the last one's pages, which a game's one load never gets.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
    DioAssetsOptions options = dio_assets_options();
    options.threads = settings->threads;
    loading->assets = dio_assets_create(&options, error);
    loading->path = settings->model;
    if (!loading->assets || (!loading->path && !write_input(loading, make, error))) return NULL;
    *asset = dio_asset_load(loading->assets, loading->path, NULL, error);
    return asset->id ? registry_get(&loading->assets->registry, *asset)->prefab : NULL;
}

static bool set_up_triangles(Run *run, const Settings *settings, bool (*make)(Glb *),
                             DioError *error) {
    Loading *loading = run->state;
    DioAsset asset = {0};
    const Prefab *prefab = set_up(loading, settings, make, &asset, error);
    for (uint32_t i = 0; prefab && i < prefab->mesh_count; i++)
        run->items += prefab->meshes[i].index_count / 3;
    dio_asset_release(loading->assets, asset);
    return prefab != NULL;
}

static bool set_up_glb(Run *run, const Settings *settings, DioError *error) {
    return set_up_triangles(run, settings, input_grid, error);
}

// A copy is imported, since an import writes a .meta beside its source.
static bool set_up_cooked(Run *run, const Settings *settings, DioError *error) {
    Loading *loading = run->state;
    if (!set_up_glb(run, settings, error)) return false;
    name_temporary(loading->folder, sizeof loading->folder);
    if (!mkdtemp(loading->folder))
        return error_set(error, DIO_ERROR_IO, "%s: %s", loading->folder, strerror(errno));
    char copy[4096];
    text_format(copy, sizeof copy, "%s/model.glb", loading->folder);
    text_format(loading->prefab, sizeof loading->prefab, "%s/model.dioprefab", loading->folder);
    Arena arena = {0};
    Bytes source;
    bool copied = file_read(loading->path, &arena, &source, error) &&
                  file_write_as(FILE_DISPOSABLE, copy, source, error);
    arena_release(&arena);
    DioImportOptions options = dio_import_options();
    options.project = loading->folder;
    DioImport *import = copied ? dio_import_start(copy, &options, error) : NULL;
    bool cooked = import && dio_import_wait(import, error);
    dio_import_destroy(import);
    return cooked;
}

static bool set_up_packed(Run *run, const Settings *settings, DioError *error) {
    Loading *loading = run->state;
    if (!set_up_cooked(run, settings, error)) return false;
    char pack[4096];
    const char *folder = loading->folder;
    text_format(pack, sizeof pack, "%s/model.diopack", folder);
    text_format(loading->prefab, sizeof loading->prefab, "%s", "model.glb");
    DioPackOptions options = dio_pack_options();
    options.project = folder;
    return dio_pack_write(loading->assets, &folder, 1, pack, &options, error) &&
           dio_pack_mount(loading->assets, pack, NULL, error);
}

static bool set_up_obj(Run *run, const Settings *settings, DioError *error) {
    return set_up_triangles(run, settings, input_obj_grid, error);
}

static bool set_up_nodes(Run *run, const Settings *settings, DioError *error) {
    Loading *loading = run->state;
    DioAsset asset = {0};
    const Prefab *prefab = set_up(loading, settings, input_nodes, &asset, error);
    if (prefab) run->items = prefab->node_count;
    dio_asset_release(loading->assets, asset);
    return prefab != NULL;
}

static bool load_and_release(Run *run, DioError *error) {
    const Loading *loading = run->state;
    const char *path = loading->prefab[0] ? loading->prefab : loading->path;
    DioAsset asset = dio_asset_load(loading->assets, path, NULL, error);
    dio_asset_release(loading->assets, asset);
    return asset.id != 0;
}

static bool read_into_fresh_memory(Run *run, DioError *error) {
    const Loading *loading = run->state;
    struct stat status;
    int file = open(loading->path, O_RDONLY);
    char *bytes = file >= 0 && fstat(file, &status) == 0 ? malloc((size_t)status.st_size) : NULL;
    bool whole = bytes && read(file, bytes, (size_t)status.st_size) == status.st_size;
    free(bytes);
    if (file >= 0) close(file);
    return whole || error_set(error, DIO_ERROR_IO, "%s: cannot be read in one call", loading->path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void tear_down(Run *run) {
    Loading *loading = run->state;
    dio_assets_destroy(loading->assets);
    if (loading->path == loading->own_path) unlink(loading->own_path);
    if (loading->prefab[0]) nftw(loading->folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const Case load_case = {.name = "load",
                        .item = "triangles",
                        .iterations = 30,
                        .state_size = sizeof(Loading),
                        .set_up = set_up_glb,
                        .iterate = load_and_release,
                        .baseline = read_into_fresh_memory,
                        .tear_down = tear_down};

const Case load_cooked_case = {.name = "load-cooked",
                               .item = "triangles",
                               .iterations = 30,
                               .state_size = sizeof(Loading),
                               .set_up = set_up_cooked,
                               .iterate = load_and_release,
                               .baseline = read_into_fresh_memory,
                               .tear_down = tear_down};

const Case load_packed_case = {.name = "load-packed",
                               .item = "triangles",
                               .iterations = 30,
                               .state_size = sizeof(Loading),
                               .set_up = set_up_packed,
                               .iterate = load_and_release,
                               .baseline = read_into_fresh_memory,
                               .tear_down = tear_down};

const Case load_obj_case = {.name = "load-obj",
                            .item = "triangles",
                            .iterations = 10,
                            .state_size = sizeof(Loading),
                            .set_up = set_up_obj,
                            .iterate = load_and_release,
                            .baseline = read_into_fresh_memory,
                            .tear_down = tear_down};

const Case load_nodes_case = {.name = "load-nodes",
                              .item = "nodes",
                              .iterations = 20,
                              .state_size = sizeof(Loading),
                              .set_up = set_up_nodes,
                              .iterate = load_and_release,
                              .tear_down = tear_down};
