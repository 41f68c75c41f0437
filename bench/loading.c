// The cases that load a file: load, load-cooked, load-packed, load-obj and load-nodes.
#include "bench.h"
#include "inputs.h"
#include "temporary.h"

#include "core/file.h"
#include "core/memory_use.h"
#include "game/assets.h"

#include <diorama/import.h>
#include <diorama/pack.h>

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Loading {
    DioAssets *assets;
    DioLimits limits;
    Temporary folder;
    const char *path;   // of the source
    const char *loaded; // that, or what stands for it
} Loading;

typedef bool (*MakeInput)(Glb *file, const Settings *settings);

static bool make_grid(Glb *file, const Settings *settings) {
    return input_grid(file, sized(settings, GRID_ROWS));
}

static bool make_obj(Glb *file, const Settings *settings) {
    return input_obj_grid(file, GRID_COLUMNS, sized(settings, GRID_ROWS));
}

static bool make_nodes(Glb *file, const Settings *settings) {
    return input_nodes(file, sized(settings, TREE_NODES));
}

static const char *in_folder(Run *run, const char *name, DioError *error) {
    const char *path =
        arena_format(&run->arena, "%s/%s", ((Loading *)run->state)->folder.path, name);
    if (!path) (void)error_no_memory(error);
    return path;
}

static bool write_input(Run *run, const Settings *settings, MakeInput make, DioError *error) {
    Loading *loading = run->state;
    Glb file = {0};
    bool written =
        (loading->path = in_folder(run, make == make_obj ? "model.obj" : "model.glb", error)) &&
        (make(&file, settings) || error_no_memory(error)) &&
        file_write_atomic(loading->path, file.items, file.count, error) &&
        (!settings->keep_input ||
         file_write_atomic(settings->keep_input, file.items, file.count, error));
    free(file.items);
    return written;
}

static bool prepare_source(Run *run, const Settings *settings, MakeInput make, DioError *error) {
#ifdef M_MMAP_THRESHOLD
    // Or glibc would hand each iteration the last one's pages, which a game's one load never gets.
    mallopt(M_MMAP_THRESHOLD, 128 << 10);
#endif
    Loading *loading = run->state;
    DioAssetsOptions options = dio_assets_options();
    options.threads = settings->threads;
    loading->assets = dio_assets_create(&options, error);
    loading->path = settings->model;
    loading->limits = dio_limits();
    loading->limits.decoded_mib = 4096; // for the largest --size
    bool ready = loading->assets &&
                 dio_assets_set_limits(loading->assets, &loading->limits, error) &&
                 temporary_make_folder(&loading->folder, error) &&
                 (loading->path || write_input(run, settings, make, error));
    loading->loaded = loading->path;
    return ready;
}

// Making the input took more memory than loading it will. False where the system does not let it.
static bool forget_peak_memory(void) {
#ifdef M_TRIM_THRESHOLD
    malloc_trim(0);
#endif
    int file = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    bool forgotten = file >= 0 && write(file, "5", 1) == 1;
    if (file >= 0) close(file);
    return forgotten;
}

// For the items, and for the memory that it takes.
static bool load_once(Run *run, bool counts_nodes, DioError *error) {
    const Loading *loading = run->state;
    if (forget_peak_memory()) run->file_bytes = (int64_t)file_stamp(loading->path).size;
    int64_t before = process_memory().now;
    DioAsset asset = dio_asset_load(loading->assets, loading->loaded, NULL, error);
    run->added_bytes = process_memory().peak - before;
    const AssetRevision *model =
        asset.id ? assets_require(loading->assets, asset, loading->loaded, error) : NULL;
    if (!model) return false;
    if (counts_nodes) run->items = model->prefab->node_count;
    for (uint32_t i = 0; !counts_nodes && i < model->prefab->mesh_count; i++)
        run->items += model->prefab->meshes[i].index_count / 3;
    dio_asset_release(loading->assets, asset);
    return true;
}

static bool set_up_glb(Run *run, const Settings *settings, DioError *error) {
    return prepare_source(run, settings, make_grid, error) && load_once(run, false, error);
}

// A given model is copied, since an import writes a .meta beside its source.
static bool cook(Run *run, const Settings *settings, DioError *error) {
    Loading *loading = run->state;
    if (!prepare_source(run, settings, make_grid, error)) return false;
    const char *copy = in_folder(run, "model.glb", error);
    Arena arena = {0};
    Bytes source;
    bool copied =
        copy && (!settings->model || (file_read(loading->path, &arena, &source, error) &&
                                      file_write_as(FILE_DISPOSABLE, copy, source, error)));
    arena_release(&arena);
    DioImportOptions options = dio_import_options();
    options.project = loading->folder.path;
    options.limits = &loading->limits;
    DioImport *import = copied ? dio_import_start(copy, &options, error) : NULL;
    bool cooked = import && dio_import_wait(import, error);
    dio_import_destroy(import);
    return cooked && (loading->loaded = in_folder(run, "model.dioprefab", error));
}

static bool set_up_cooked(Run *run, const Settings *settings, DioError *error) {
    return cook(run, settings, error) && load_once(run, false, error);
}

static bool set_up_packed(Run *run, const Settings *settings, DioError *error) {
    Loading *loading = run->state;
    if (!cook(run, settings, error)) return false;
    const char *folder = loading->folder.path, *pack = in_folder(run, "model.diopack", error);
    loading->loaded = "model.glb";
    DioPackOptions options = dio_pack_options();
    options.project = folder;
    return pack && dio_pack_write(loading->assets, &folder, 1, pack, &options, error) &&
           dio_pack_mount(loading->assets, pack, NULL, error) && load_once(run, false, error);
}

static bool set_up_obj(Run *run, const Settings *settings, DioError *error) {
    return prepare_source(run, settings, make_obj, error) && load_once(run, false, error);
}

static bool set_up_nodes(Run *run, const Settings *settings, DioError *error) {
    return prepare_source(run, settings, make_nodes, error) && load_once(run, true, error);
}

static bool load_and_release(Run *run, DioError *error) {
    const Loading *loading = run->state;
    DioAsset asset = dio_asset_load(loading->assets, loading->loaded, NULL, error);
    dio_asset_release(loading->assets, asset);
    return asset.id != 0;
}

static void add_up_mesh(Sums *sums, const Prefab *prefab, uint32_t index) {
    const Mesh *mesh = &prefab->meshes[index];
    for (uint32_t corner = 0; corner < mesh->index_count; corner++) {
        size_t at = (size_t)mesh_index(mesh, corner) * 3;
        sums_add_vector(sums, 0, mesh->positions + at);
        if (mesh->normals) sums_add_vector(sums, 3, mesh->normals + at);
    }
}

static void add_up_node(Sums *sums, const Prefab *prefab, uint32_t index) {
    const PrefabNode *node = &prefab->nodes[index];
    DioVec3 place = node->rest.position, scale = node->rest.scale;
    float turn = fabsf(node->rest.rotation.w), has_parent = node->parent != NO_INDEX ? 1.0f : 0.0f;
    sums_add_vector(sums, 0, (float[]){place.x, place.y, place.z});
    sums_add_vector(sums, 3, (float[]){scale.x, scale.y, scale.z});
    sums_add_vector(sums, 6, (float[]){turn, (float)strlen(node->name), has_parent});
}

// The positions and normals of every corner, which no order of vertices changes; or with no mesh,
// the nodes.
static bool add_up(Run *run, DioError *error) {
    const Loading *loading = run->state;
    DioAsset asset = dio_asset_load(loading->assets, loading->loaded, NULL, error);
    const AssetRevision *model =
        asset.id ? assets_require(loading->assets, asset, loading->loaded, error) : NULL;
    if (!model) return false;
    const Prefab *prefab = model->prefab;
    for (uint32_t i = 0; i < prefab->mesh_count; i++) add_up_mesh(&run->sums, prefab, i);
    for (uint32_t i = 0; prefab->mesh_count == 0 && i < prefab->node_count; i++)
        add_up_node(&run->sums, prefab, i);
    dio_asset_release(loading->assets, asset);
    return true;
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

static void tear_down(Run *run) {
    Loading *loading = run->state;
    dio_assets_destroy(loading->assets);
    temporary_remove(&loading->folder);
}

const Case load_case = {.name = "load",
                        .item = "triangles",
                        .iterations = 30,
                        .state_size = sizeof(Loading),
                        .set_up = set_up_glb,
                        .iterate = load_and_release,
                        .baseline = read_into_fresh_memory,
                        .add_up = add_up,
                        .tear_down = tear_down};

const Case load_cooked_case = {.name = "load-cooked",
                               .item = "triangles",
                               .iterations = 30,
                               .state_size = sizeof(Loading),
                               .set_up = set_up_cooked,
                               .iterate = load_and_release,
                               .baseline = read_into_fresh_memory,
                               .add_up = add_up,
                               .tear_down = tear_down};

const Case load_packed_case = {.name = "load-packed",
                               .item = "triangles",
                               .iterations = 30,
                               .state_size = sizeof(Loading),
                               .set_up = set_up_packed,
                               .iterate = load_and_release,
                               .baseline = read_into_fresh_memory,
                               .add_up = add_up,
                               .tear_down = tear_down};

const Case load_obj_case = {.name = "load-obj",
                            .item = "triangles",
                            .iterations = 10,
                            .state_size = sizeof(Loading),
                            .set_up = set_up_obj,
                            .iterate = load_and_release,
                            .baseline = read_into_fresh_memory,
                            .add_up = add_up,
                            .tear_down = tear_down};

const Case load_nodes_case = {.name = "load-nodes",
                              .item = "nodes",
                              .iterations = 20,
                              .state_size = sizeof(Loading),
                              .set_up = set_up_nodes,
                              .iterate = load_and_release,
                              .add_up = add_up,
                              .tear_down = tear_down};
