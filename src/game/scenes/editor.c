// The public functions on a scene as a whole: opening, saving, showing and checking it.
#include "game/scenes/editor.h"

#include "game/scenes/spawn.h"
#include "scene/bounds.h"
#include "scene/model.h"

#include <stdlib.h>

bool editor_begin(DioSceneFile *scene, const char *function, DioError *error) {
    return scene || error_set(error, DIO_ERROR_ARGUMENT, "%s: the scene is NULL", function);
}

bool editor_end(DioSceneFile *scene, bool done, DioError *failure, DioError *callers_error) {
    if (scene) scene->cursor.item = NULL;
    if (done) return true;
    const char *path = scene ? scene->document->path : "";
    if (strncmp(failure->message, path, strlen(path)) != 0) error_prefix(failure, path);
    return assets_report(scene ? scene->assets : NULL, failure, callers_error);
}

Item *editor_item(DioSceneFile *scene, DioId id, DioError *error) {
    Item *item = document_item(scene->document, id);
    if (!item) error_format(error, DIO_ERROR_NOT_FOUND, "it has no item %s", dio_id_text(id).chars);
    return item;
}

// Whether it was found, or what it then was, may have changed; what still loads is not read again.
static void forget_faults(DioSceneFile *scene) {
    Catalogue *parts = &scene->parts.by_file;
    for (uint32_t i = 0; i < parts->count; i++) {
        const ScenePart *part = parts->entries[i];
        if (part && part->fault) parts->entries[i] = NULL;
    }
}

SceneFile *editor_file(DioSceneFile *scene, const char *path, DioAssetType type, DioError *error) {
    if (!path || !path[0]) {
        error_format(error, DIO_ERROR_ARGUMENT, "%s", "the path is NULL or empty");
        return NULL;
    }
    SceneDocument *document = scene->document;
    forget_faults(scene);
    const ScenePart *part = parts_get(&scene->parts, &(SceneFile){.type = type, .path = path});
    if (part && part->fault) {
        *error = *part->fault;
        return NULL;
    }
    AssetReference reference = reference_to(document->path, path, document->arena);
    bool is_new = false;
    SceneFile *file =
        part && reference.path ? document_file(document, reference, type, &is_new) : NULL;
    // The caller's spelling, since the scene's folder may not exist yet.
    const char *kept = file ? arena_copy_text(document->arena, path, strlen(path)) : NULL;
    if (!kept) {
        (void)error_no_memory(error);
        return NULL;
    }
    *file = (SceneFile){reference, type, .path = kept};
    return file;
}

static bool rebind_clip(const Host *host, const Settings *settings, Arena *arena) {
    Setting *clip = settings_find(settings, SECTION_NODE, "clip");
    uint32_t index = clip ? host_find_clip(host, clip) : NO_INDEX;
    if (index == NO_INDEX) return true;
    const Prefab *prefab = part_prefab(host->part);
    const char **name = ARENA_NEW(arena, const char *, 1);
    if (!name || !(*name = arena_format(arena, "%s", prefab->clips[index].name))) return false;
    clip->value = name;
    if (prefab->clip_ids) clip->id = prefab->clip_ids[index];
    return true;
}

bool editor_rebind(DioSceneFile *scene, Item *item) {
    if (!item->overrides && !settings_find(&item->settings, SECTION_NODE, "clip")) return true;
    Arena *arena = scene->document->arena;
    Host host;
    if (!host_of(&scene->parts, item, &host)) return false;
    for (Override *each = item->overrides; each; each = each->next) {
        uint32_t target = host_find_target(&host, each->target);
        AssetReference now =
            target == NO_INDEX ? each->target : host_name_target(&host, target, arena);
        if (!now.path || !rebind_clip(&host, &each->settings, arena)) return false;
        if (id_is_null(now.id)) now.id = each->target.id;
        each->target = now;
    }
    return rebind_clip(&host, &item->settings, arena);
}

static void take_content(DioSceneFile *scene, AssetContent content) {
    content_destroy(scene->content);
    scene->content = content;
    scene->document = content.data;
    editor_forget_listing(scene);
}

static DioSceneFile *start(DioAssets *assets, const char *path, bool is_new, DioError *error) {
    if (!assets || !path || !path[0]) {
        error_format(error, DIO_ERROR_ARGUMENT, "%s: assets or the path is NULL or empty",
                     is_new ? "dio_scene_file_create" : "dio_scene_file_open");
        return NULL;
    }
    (void)error_no_memory(error);
    DioSceneFile *scene = calloc(1, sizeof *scene);
    // Before the read, so that a change meanwhile is not taken for known.
    if (!scene || !files_sum(assets->files, path, &scene->file_sum)) {
        free(scene);
        return NULL;
    }
    AssetContent content =
        is_new ? document_create(path)
               : scene_read(&(ImportRequest){.path = path, .files = assets->files}, error);
    if (!content.data) {
        free(scene);
        return NULL;
    }
    scene->assets = assets;
    parts_init(&scene->parts, assets);
    take_content(scene, content);
    if (is_new) scene->document->id = id_random();
    return scene;
}

DioSceneFile *dio_scene_file_create(DioAssets *assets, const char *path, DioError *error) {
    DioError failure;
    DioSceneFile *scene = start(assets, path, true, &failure);
    if (!scene) assets_report(assets, &failure, error);
    return scene;
}

DioSceneFile *dio_scene_file_open(DioAssets *assets, const char *path, DioError *error) {
    DioError failure;
    DioSceneFile *scene = start(assets, path, false, &failure);
    if (!scene) assets_report(assets, &failure, error);
    return scene;
}

void dio_scene_file_destroy(DioSceneFile *scene) {
    if (!scene) return;
    parts_release(&scene->parts);
    content_destroy(scene->content);
    arena_release(&scene->listing.arena);
    arena_release(&scene->checked);
    arena_release(&scene->reply);
    free(scene);
}

static AssetContent read_text(const DioSceneFile *scene, const char *path, Bytes text,
                              DioError *error) {
    ImportRequest request = {path, text.data, text.size, .files = scene->assets->files};
    return scene_read(&request, error);
}

// Anything else that is there, a damaged scene included, is the user's to replace.
static bool may_replace(const char *path, Arena *scratch, DioError *error) {
    Bytes text;
    DioError failure;
    JsonDocument json = {0};
    bool is_known = file_read(path, scratch, &text, &failure) &&
                    json_parse(&json, text, SCENE_ADVICE, &failure) &&
                    json_version(json_root(&json), SCENE_VERSION) != 0;
    json_release(&json);
    if (is_known || (failure.code != DIO_ERROR_UNSUPPORTED && failure.code != DIO_ERROR_MEMORY))
        return true;
    return error_set(error, failure.code, "%s is not replaced: %s", path, failure.message);
}

static bool find_files(DioSceneFile *scene, FileSearch *search) {
    SceneDocument *document = scene->document;
    forget_faults(scene);
    editor_forget_listing(scene);
    for (uint32_t i = 0; i < document->files.count; i++) {
        SceneFile *file = document->files.entries[i];
        if (file && !document_find_file(document, file, search)) return false;
    }
    return true;
}

// What is written is read back first, which proves it sound and gives the scene its new state.
static bool save(DioSceneFile *scene, const char *path, Arena *scratch, DioError *error) {
    SceneDocument *document = scene->document;
    if (item_kind_of_path(path) != DIO_ITEM_SCENE)
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "it cannot be saved as \"%s\", which must end in .dioscene", path);
    if (!may_replace(path, scratch, error)) return false;
    const char *from = files_identity(scene->assets->files, document->path, scratch);
    const char *to = files_identity(scene->assets->files, path, scratch);
    bool is_bound = from && to;
    for (Item *item = &document->root; item && is_bound; item = item_next(item, &document->root))
        is_bound = editor_rebind(scene, item);
    if (!is_bound) return error_no_memory(error);
    DioId own = document->id;
    if (id_is_null(own) || strcmp(from, to) != 0) document->id = id_random();
    Bytes text;
    bool is_written = document_write(document, path, scratch, &text, error);
    document->id = own;
    AssetContent saved = is_written ? read_text(scene, path, text, error) : (AssetContent){0};
    if (saved.data && file_write_atomic(path, text.data, text.size, error)) {
        take_content(scene, saved);
        scene->file_sum = files_sum_of(text);
        return true;
    }
    content_destroy(saved);
    return false;
}

static bool check_unchanged(const DioSceneFile *scene, DioError *error) {
    uint64_t sum = 0;
    if (!files_sum(scene->assets->files, scene->document->path, &sum))
        return error_no_memory(error);
    return sum == 0 || sum == scene->file_sum ||
           error_set(error, DIO_ERROR_IO, "%s",
                     "it is not saved, since the file has changed on disk; open it again, or pass "
                     "its path to replace it");
}

bool dio_scene_file_save(DioSceneFile *scene, const char *path, DioError *error) {
    DioError failure;
    Arena scratch = {0};
    bool done = editor_begin(scene, __func__, &failure) &&
                (path || check_unchanged(scene, &failure)) &&
                save(scene, path ? path : scene->document->path, &scratch, &failure);
    arena_release(&scratch);
    return editor_end(scene, done, &failure, error);
}

const char *dio_scene_file_text(DioSceneFile *scene, DioError *error) {
    DioError failure;
    Bytes text = {0};
    if (scene) arena_release(&scene->reply);
    bool done = editor_begin(scene, __func__, &failure) &&
                document_write(scene->document, NULL, &scene->reply, &text, &failure);
    return editor_end(scene, done, &failure, error) ? (const char *)text.data : NULL;
}

bool dio_scene_file_set_text(DioSceneFile *scene, const char *text, DioError *error) {
    DioError failure;
    AssetContent content = {0};
    if (editor_begin(scene, __func__, &failure) &&
        (text || error_set(&failure, DIO_ERROR_ARGUMENT, "%s: the text is NULL", __func__))) {
        Bytes bytes = {(const uint8_t *)text, strlen(text)};
        content = read_text(scene, scene->document->path, bytes, &failure);
    }
    if (content.data) {
        // Other files may refer to the id that a save has given it since.
        DioId own = scene->document->id;
        take_content(scene, content);
        if (id_is_null(scene->document->id)) scene->document->id = own;
    }
    return editor_end(scene, content.data, &failure, error);
}

static bool prepare_root(const DioSceneFile *scene, DioApp *app, uint32_t slot, DioError *error) {
    const PlacedScene *placed = placed_scene_at(&app->scene, slot);
    const NodeDetails *details = &app->scene.details.items[slot];
    if (app->assets != scene->assets) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_scene_file_show: open the scene with dio_app_assets of this app");
    }
    if (placed && placed->asset.id == 0) return true;
    if (slot == WORLD_SLOT || placed || details->model || details->map_node ||
        (details->item && details->item->root.id != 0)) {
        app_wrong_kind(app, slot, "an empty node; pass one from dio_node_create",
                       "dio_scene_file_show", error);
        return false;
    }
    DioModelOptions options = dio_model_options();
    return spawn_make_root(&app->scene, slot, (DioAsset){0}, &options) || error_no_memory(error);
}

bool dio_scene_file_show(DioSceneFile *scene, DioApp *app, DioNode root, DioError *error) {
    DioError failure;
    uint32_t slot = editor_begin(scene, __func__, &failure)
                        ? app_require_slot(app, root, __func__, &failure)
                        : NO_INDEX;
    if (slot == NO_INDEX || !prepare_root(scene, app, slot, &failure))
        return editor_end(scene, false, &failure, error);
    app_hold(app);
    Spawn spawn;
    spawn_init(&spawn, app, &app->scene, app->assets);
    bool done = spawn_update(&spawn, slot, scene->document, &failure);
    if (done) spawn_announce(&spawn);
    spawn_release(&spawn);
    return app_finish_call(app, done, &failure, error);
}

static bool add_notes(DioSceneFile *scene, Spawn *spawn, const DioNote *notes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const char *message =
            arena_format(&spawn->arena, "%s: %s", scene->document->path, notes[i].message);
        void **entry = message ? catalogue_entry(&spawn->reported, message, strlen(message)) : NULL;
        if (!entry) return false;
        if (*entry) continue;
        *entry = spawn;
        if (!ARRAY_PUSH(spawn->problems, (DioSceneProblem){notes[i].code, message, .override = -1}))
            return false;
    }
    return true;
}

static bool keep_problems(DioSceneFile *scene, const Spawn *spawn) {
    DioSceneProblem *problems = ARENA_NEW(&scene->checked, DioSceneProblem, spawn->problems.count);
    for (uint32_t i = 0; problems && i < spawn->problems.count; i++) {
        problems[i] = spawn->problems.items[i];
        problems[i].message = arena_format(&scene->checked, "%s", problems[i].message);
        if (!problems[i].message) return false;
    }
    scene->problems = problems;
    scene->problem_count = problems ? spawn->problems.count : 0;
    return problems != NULL;
}

// In a world of its own, which is never drawn, so that it finds just what a game would.
static bool try_out(DioSceneFile *scene, Spawn *spawn, DioMeasure *measure, DioError *error) {
    Scene *world = spawn->scene;
    FileSearch search = {scene->assets->files, {.arena = &spawn->arena}, {.arena = &spawn->arena}};
    DioModelOptions options = dio_model_options();
    if (!scene_init(world, &scene->assets->registry, scene->assets->jobs) ||
        !find_files(scene, &search) || !notes_finish(&search.notes) ||
        !add_notes(scene, spawn, scene->content.notes, scene->content.note_count) ||
        !add_notes(scene, spawn, search.notes.items, search.notes.count))
        return error_no_memory(error);
    uint32_t root = scene_add_node(world, WORLD_SLOT, &TRANSFORM_IDENTITY);
    if (root == NO_INDEX || !spawn_make_root(world, root, (DioAsset){0}, &options))
        return error_no_memory(error);
    // The scene's own parts keep what is loaded for the next check.
    return parts_gather(&scene->parts, scene->document, error) &&
           spawn_update(spawn, root, scene->document, error) &&
           (((!measure || scene_measure(world, root, measure)) && keep_problems(scene, spawn)) ||
            error_no_memory(error));
}

bool dio_scene_file_check(DioSceneFile *scene, DioMeasure *measure, DioError *error) {
    DioError failure;
    if (!editor_begin(scene, __func__, &failure)) return editor_end(scene, false, &failure, error);
    arena_release(&scene->checked);
    scene->problem_count = 0;
    Scene world = {0};
    Spawn spawn;
    spawn_init(&spawn, NULL, &world, scene->assets);
    bool done = try_out(scene, &spawn, measure, &failure);
    spawn_release(&spawn);
    scene_release(&world);
    return editor_end(scene, done, &failure, error);
}

const DioSceneProblem *dio_scene_file_problem(const DioSceneFile *scene, int32_t index) {
    return scene && (uint32_t)index < scene->problem_count ? &scene->problems[index] : NULL;
}
