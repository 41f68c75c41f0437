// The public functions that change and list a scene's tree of items.
#include "game/scenes/editor.h"

#include "core/path_parts.h"

static Item *require_item(DioSceneFile *scene, DioId id, const char *function, DioError *error) {
    if (!editor_begin(scene, function, error)) return NULL;
    if (!id_is_null(id)) return editor_item(scene, id, error);
    error_format(error, DIO_ERROR_ARGUMENT, "%s: the id is null, which is the scene itself",
                 function);
    return NULL;
}

// `levels` is how many the new child has, itself included.
static bool has_room(const Item *parent, uint32_t levels, DioError *error) {
    return item_depth(parent) + levels <= DEEPEST_ITEM ||
           error_set(error, DIO_ERROR_LIMIT, "items would be nested more than %d deep",
                     DEEPEST_ITEM);
}

static bool finish(DioSceneFile *scene, const Item *item, DioId *id, DioError *failure,
                   DioError *callers_error) {
    if (item) editor_forget_listing(scene);
    if (id) *id = item ? item->id : DIO_SCENE_ROOT;
    return editor_end(scene, item != NULL, failure, callers_error);
}

static Item *add(DioSceneFile *scene, DioId parent_id, DioSceneItemKind kind, const char *name,
                 DioError *error) {
    Item *parent = editor_item(scene, parent_id, error);
    if (!parent || !has_room(parent, 1, error)) return NULL;
    Item *item = document_new_item(scene->document, id_random(), kind, name ? name : "");
    if (item) item_attach(item, parent, parent->last_child);
    if (!item) (void)error_no_memory(error);
    return item;
}

bool dio_scene_file_add(DioSceneFile *scene, DioId parent, DioSceneItemKind kind, const char *name,
                        DioId *added, DioError *error) {
    DioError failure;
    bool is_plain =
        (unsigned)kind < COUNT_OF(item_kind_names) && item_asset_type(kind) == DIO_ASSET_AUTO;
    bool may_add = editor_begin(scene, __func__, &failure) &&
                   (is_plain || error_set(&failure, DIO_ERROR_ARGUMENT,
                                          "%s: kind %d is no group, camera or light; a file is "
                                          "added with dio_scene_file_place",
                                          __func__, (int)kind));
    return finish(scene, may_add ? add(scene, parent, kind, name, &failure) : NULL, added, &failure,
                  error);
}

// Only a scene can lead back to this one.
static bool ends(DioSceneFile *scene, const Item *item, DioError *error) {
    return item->kind != DIO_ITEM_SCENE || parts_gather(&scene->parts, scene->document, error);
}

static Item *place(DioSceneFile *scene, DioId parent, const char *path, DioError *error) {
    DioSceneItemKind kind = item_kind_of_path(path ? path : "");
    SceneFile *file = editor_file(scene, path, item_asset_type(kind), error);
    if (!file) return NULL;
    char stem[256];
    const char *name = path_last_name(file->path);
    text_format(stem, sizeof stem, "%.*s", (int)(strlen(name) - strlen(path_ending(name))), name);
    Item *item = add(scene, parent, kind, stem, error);
    if (item) item->file = file;
    if (!item || ends(scene, item, error)) return item;
    item_detach(item);
    return NULL;
}

bool dio_scene_file_place(DioSceneFile *scene, DioId parent, const char *path, DioId *added,
                          DioError *error) {
    DioError failure;
    Item *item =
        editor_begin(scene, __func__, &failure) ? place(scene, parent, path, &failure) : NULL;
    return finish(scene, item, added, &failure, error);
}

static bool copy_list(Setting **list, Arena *arena) {
    for (; *list; list = &(*list)->next) {
        Setting *copy = ARENA_NEW(arena, Setting, 1);
        if (!copy) return false;
        *copy = **list;
        *list = copy;
    }
    return true;
}

static bool own_settings(Settings *settings, Arena *arena) {
    return copy_list(&settings->options, arena) && copy_list(&settings->others, arena);
}

// Not yet attached. NULL if there is no memory.
static Item *copy_item(SceneDocument *document, const Item *item) {
    Item *copy = document_new_item(document, id_random(), item->kind, item->name);
    if (!copy) return NULL;
    copy->file = item->file;
    copy->settings = item->settings;
    copy->overrides = item->overrides;
    for (Override **link = &copy->overrides; *link; link = &(*link)->next) {
        Override *own = ARENA_NEW(document->arena, Override, 1);
        if (!own) return NULL;
        *own = **link;
        *link = own;
        if (!own_settings(&own->settings, document->arena)) return NULL;
    }
    for (const Item *child = item->first_child; child; child = child->next) {
        Item *own = copy_item(document, child);
        if (!own) return NULL;
        item_attach(own, copy, copy->last_child);
    }
    return own_settings(&copy->settings, document->arena) ? copy : NULL;
}

bool dio_scene_file_duplicate(DioSceneFile *scene, DioId item, DioId *added, DioError *error) {
    DioError failure;
    Item *original = require_item(scene, item, __func__, &failure);
    Item *copy = original ? copy_item(scene->document, original) : NULL;
    if (copy) item_attach(copy, original->parent, original);
    if (original && !copy) (void)error_no_memory(&failure);
    return finish(scene, copy, added, &failure, error);
}

bool dio_scene_file_remove(DioSceneFile *scene, DioId item, DioError *error) {
    DioError failure;
    Item *found = require_item(scene, item, __func__, &failure);
    if (found) item_detach(found);
    return finish(scene, found, NULL, &failure, error);
}

bool dio_scene_file_rename(DioSceneFile *scene, DioId item, const char *name, DioError *error) {
    DioError failure;
    Item *found = require_item(scene, item, __func__, &failure);
    const char *copy = found ? arena_format(scene->document->arena, "%s", name ? name : "") : NULL;
    if (copy) found->name = copy;
    if (found && !copy) (void)error_no_memory(&failure);
    return finish(scene, copy ? found : NULL, NULL, &failure, error);
}

static uint32_t levels_of(const Item *item) {
    uint32_t below = 0;
    for (const Item *child = item->first_child; child; child = child->next) {
        uint32_t levels = levels_of(child);
        if (levels > below) below = levels;
    }
    return below + 1;
}

static bool reparent(Item *item, Item *parent, int32_t index, DioError *error) {
    for (const Item *above = parent; above; above = above->parent) {
        if (above != item) continue;
        return error_set(error, DIO_ERROR_ARGUMENT, "\"%s\" cannot go inside itself", item->name);
    }
    int32_t others = 0;
    for (const Item *child = parent->first_child; child; child = child->next)
        others += child != item;
    if (index < -1 || index > others) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "\"%s\" cannot go to index %d; give 0 to %d, or -1 for the last",
                         item->name, index, others);
    }
    if (!has_room(parent, levels_of(item), error)) return false;
    item_detach(item);
    Item *after = NULL;
    for (Item *next = parent->first_child; next && index != 0; next = next->next) {
        after = next;
        index -= index > 0;
    }
    item_attach(item, parent, after);
    return true;
}

bool dio_scene_file_reparent(DioSceneFile *scene, DioId item, DioId parent, int32_t index,
                             DioError *error) {
    DioError failure;
    Item *found = require_item(scene, item, __func__, &failure);
    Item *above = found ? editor_item(scene, parent, &failure) : NULL;
    bool done = above && reparent(found, above, index, &failure);
    return finish(scene, done ? found : NULL, NULL, &failure, error);
}

static void forget_clip_id(const Settings *settings) {
    Setting *clip = settings_find(settings, SECTION_NODE, "clip");
    if (clip) clip->id = (DioId){{0}};
}

// Ids mean nothing to another asset, so the names as they last were take over.
static void forget_ids(Item *item) {
    forget_clip_id(&item->settings);
    for (Override *each = item->overrides; each; each = each->next) {
        each->target.id = (DioId){{0}};
        forget_clip_id(&each->settings);
    }
}

static bool relink(DioSceneFile *scene, Item *item, const char *path, DioError *error) {
    if (!item->file || item->kind != item_kind_of_path(path ? path : "")) {
        return error_set(error, DIO_ERROR_ARGUMENT,
                         "\"%s\" is of the kind %s, and cannot be linked to %s; place that instead",
                         item->name, item_kind_names[item->kind], path ? path : "NULL");
    }
    SceneFile *old = item->file, *file = editor_file(scene, path, old->type, error);
    if (!file) return false;
    if (!editor_rebind(scene, item)) return error_no_memory(error);
    item->file = file;
    if (!ends(scene, item, error)) {
        item->file = old;
        return false;
    }
    if (!id_is_null(old->reference.id) && !dio_id_equal(old->reference.id, file->reference.id))
        forget_ids(item);
    return true;
}

bool dio_scene_file_relink(DioSceneFile *scene, DioId item, const char *path, DioError *error) {
    DioError failure;
    Item *found = require_item(scene, item, __func__, &failure);
    bool done = found && relink(scene, found, path, &failure);
    return finish(scene, done ? found : NULL, NULL, &failure, error);
}

void editor_forget_listing(DioSceneFile *scene) {
    arena_release(&scene->listing.arena);
    scene->listing = (SceneListing){.by_id.indices.arena = &scene->listing.arena};
}

static bool make_listing(SceneListing *listing, const SceneDocument *document) {
    const Item *root = &document->root;
    int32_t count = 0;
    for (const Item *item = root->first_child; item; item = item_next(item, root)) count++;
    DioSceneItem *items = ARENA_NEW(&listing->arena, DioSceneItem, (size_t)count), *next = items;
    for (const Item *item = root->first_child; item && items; item = item_next(item, root)) {
        void **entry = catalogue_entry(&listing->by_id, &item->id, sizeof item->id);
        if (!entry) return false;
        *next = (DioSceneItem){item->id,
                               item->parent->id,
                               item->kind,
                               item_kind_names[item->kind],
                               item->name,
                               item->file ? item->file->path : "",
                               (int32_t)item_depth(item) - 1};
        *entry = next++;
    }
    listing->info = (DioSceneInfo){document->id, document->path, count};
    listing->items = items;
    return items != NULL;
}

const DioSceneInfo *dio_scene_file_info(DioSceneFile *scene) {
    if (!scene) return NULL;
    if (scene->listing.items || make_listing(&scene->listing, scene->document))
        return &scene->listing.info;
    editor_forget_listing(scene);
    log_write(&scene->assets->log, DIO_LOG_ERROR, "%s: out of memory", scene->document->path);
    return NULL;
}

const DioSceneItem *dio_scene_file_item(DioSceneFile *scene, int32_t index) {
    const DioSceneInfo *info = dio_scene_file_info(scene);
    return info && index >= 0 && index < info->item_count ? &scene->listing.items[index] : NULL;
}

const DioSceneItem *dio_scene_file_find(DioSceneFile *scene, DioId item) {
    return dio_scene_file_info(scene) ? catalogue_find(&scene->listing.by_id, &item, sizeof item)
                                      : NULL;
}
