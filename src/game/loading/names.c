#include "game/loading/names.h"

#include "core/text_hash.h"
#include "game/assets.h"

#include <stdlib.h>
#include <string.h>

static void read_file(void *context) {
    NamedAsset *named = context;
    named->content = source_read(&named->source, &named->error);
    named->was_read = true;
}

static NamedAsset *allocate(const char *name) {
    NamedAsset *named = calloc(1, sizeof *named);
    if (named) named->name = arena_copy_text(&named->texts, name, strlen(name));
    if (!named || !named->name) {
        free(named);
        return NULL;
    }
    named->name_hash = text_hash(name);
    named->holders = 1;
    named->task.function = read_file;
    named->task.context = named;
    return named;
}

static void free_name(NamedAsset *named) {
    content_destroy(named->content);
    arena_release(&named->texts);
    free(named);
}

NamedAsset *name_create(const DioAssets *assets, const char *name, const char *path,
                        DioAssetType type) {
    NamedAsset *named = allocate(name);
    if (!named) return NULL;
    if (!source_find(assets, path, type, NULL, &named->texts, &named->source)) {
        free_name(named);
        return NULL;
    }
    named->key_hash = text_hash(named->source.key);
    return named;
}

void name_drop(DioAssets *assets, NamedAsset *named) {
    if (--named->holders > 0) return;
    if (!jobs_cancel(assets->jobs, &named->task)) jobs_finish(assets->jobs, &named->task);
    if (named->unlisted_link) *named->unlisted_link = named->next_unlisted;
    if (named->next_unlisted) named->next_unlisted->unlisted_link = named->unlisted_link;
    for (uint32_t i = 0; i < named->parts.count; i++) name_retire(assets, named->parts.items[i]);
    free(named->parts.items);
    free(named->parts_by_key.slots);
    free_name(named);
}

// A read that is under way is left to end: its preload still holds the name.
void name_retire(DioAssets *assets, NamedAsset *named) {
    jobs_cancel(assets->jobs, &named->task);
    if (named->state == NAME_READY) registry_drop_use(&assets->registry, named->asset);
    named->state = NAME_GONE;
    hash_index_remove(&assets->names.by_name, named->name_hash, named);
    hash_index_remove(&assets->names.readers, named->key_hash, named);
    name_drop(assets, named);
}

bool names_reserve(DioAssets *assets, uint32_t count) {
    AssetNames *names = &assets->names;
    return ARRAY_RESERVE(*names, count) && hash_index_reserve(&names->by_name, count) &&
           hash_index_reserve(&names->readers, count);
}

NamedAsset *names_find(const DioAssets *assets, const char *name) {
    uint32_t hash = text_hash(name);
    size_t cursor = 0;
    for (NamedAsset *named; (named = hash_index_next(&assets->names.by_name, hash, &cursor));) {
        if (name_is(named, name, hash)) return named;
    }
    return NULL;
}

static uint32_t index_of(const DioAssets *assets, const char *name) {
    const NamedAsset *named = names_find(assets, name);
    if (!named) return NO_INDEX;
    uint32_t low = 0;
    for (uint32_t high = assets->names.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (assets->names.items[middle]->turn < named->turn)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// It takes over the place and the count of the one at `index`, if any, which has the same name.
static void list(DioAssets *assets, NamedAsset *named, uint32_t index) {
    if (index == NO_INDEX) {
        index = assets->names.count++;
        named->turn = assets->names.turns++;
    } else {
        named->count = assets->names.items[index]->count;
        named->turn = assets->names.items[index]->turn;
        name_retire(assets, assets->names.items[index]);
    }
    named->count++;
    assets->names.items[index] = named;
    hash_index_add(&assets->names.by_name, named->name_hash, named);
}

static void bind_asset(DioAssets *assets, NamedAsset *named, DioAsset asset) {
    registry_add_use(&assets->registry, asset);
    named->asset = asset;
    named->state = NAME_READY;
}

// Turns one load into the name's use, which no miscounted release can take away.
static bool bind_load(DioAssets *assets, NamedAsset *named, DioAsset asset) {
    if (asset.id == 0) return false;
    bind_asset(assets, named, asset);
    registry_drop_load(&assets->registry, asset);
    return true;
}

static bool share(DioAssets *assets, NamedAsset *named) {
    return bind_load(assets, named, registry_load_again(&assets->registry, named->source.key));
}

static bool have_one_file(const NamedAsset *a, const NamedAsset *b) {
    return a->key_hash == b->key_hash && a->source.key && b->source.key &&
           strcmp(a->source.key, b->source.key) == 0;
}

static bool is_reader(const NamedAsset *named) {
    return !task_is_idle(&named->task) || named->was_read;
}

// Of the names that are waiting for one file, only the first reads it.
static NamedAsset *reader_for(const DioAssets *assets, NamedAsset *named) {
    if (is_reader(named)) return named;
    size_t cursor = 0;
    for (NamedAsset *other;
         (other = hash_index_next(&assets->names.readers, named->key_hash, &cursor));) {
        if (have_one_file(other, named) && other->state == NAME_LOADING && is_reader(other)) {
            return other;
        }
    }
    return named;
}

NamedAsset *names_start(DioAssets *assets, NamedAsset *named) {
    uint32_t index = index_of(assets, named->name);
    NamedAsset *old = index == NO_INDEX ? NULL : assets->names.items[index];
    if (old && old->state != NAME_FAILED && have_one_file(old, named)) {
        old->count++;
        old->holders++;
        name_drop(assets, named);
        return old;
    }
    named->holders++;
    list(assets, named, index);
    if (share(assets, named)) return named;
    if (!source_prepare(assets, &named->source, &named->error)) {
        named->was_read = true;
    } else if (reader_for(assets, named) == named) {
        hash_index_add(&assets->names.readers, named->key_hash, named);
        jobs_start(assets->jobs, &named->task);
    }
    return named;
}

static NamedAsset *start_unlisted(DioAssets *assets, NamedAsset *named) {
    if (!named) return NULL;
    named->next_unlisted = assets->unlisted;
    if (assets->unlisted) assets->unlisted->unlisted_link = &named->next_unlisted;
    named->unlisted_link = &assets->unlisted;
    assets->unlisted = named;
    if (!share(assets, named)) jobs_start(assets->jobs, &named->task);
    return named;
}

NamedAsset *name_start_unlisted(DioAssets *assets, const char *path, DioAssetType type) {
    return start_unlisted(assets, name_create(assets, path, path, type));
}

NamedAsset *name_start_at(DioAssets *assets, const char *path, DioAssetType type) {
    NamedAsset *named = allocate(path);
    if (named && !source_at(assets, named->name, type, NULL, &named->texts, &named->source)) {
        free_name(named);
        return NULL;
    }
    if (named) named->key_hash = text_hash(named->source.key);
    return start_unlisted(assets, named);
}

static void settle(DioAssets *assets, NamedAsset *named) {
    jobs_finish(assets->jobs, &named->task);
    if (share(assets, named)) {
        content_destroy(named->content);
    } else {
        if (!named->was_read) read_file(named); // the name that was to read it failed, or went
        if (named->content.data) {
            DioAsset asset = registry_add(&assets->registry, named->content, named->source.key);
            named->has_notes_to_log = bind_load(assets, named, asset);
            (void)error_no_memory(&named->error);
        }
    }
    named->content = (AssetContent){0};
    if (named->state == NAME_READY) return;
    named->state = NAME_FAILED;
    DioError cause = named->error;
    error_format(&named->error, cause.code, "asset \"%s\": %s", named->name, cause.message);
}

void name_finish(DioAssets *assets, NamedAsset *named) {
    if (named->state != NAME_LOADING) return;
    NamedAsset *reader = reader_for(assets, named);
    if (reader != named) settle(assets, reader);
    settle(assets, named);
}

static void finish_if_packed(DioAssets *assets, NamedAsset *named) {
    const ImportRequest *request = &named->source.request;
    if (named->state == NAME_LOADING && files_pack_length(request->files, request->path) > 0)
        name_finish(assets, named);
}

void names_finish_packed(DioAssets *assets) {
    for (uint32_t i = 0; i < assets->names.count; i++)
        finish_if_packed(assets, assets->names.items[i]);
    for (NamedAsset *named = assets->unlisted; named; named = named->next_unlisted)
        finish_if_packed(assets, named);
}

bool names_add(DioAssets *assets, const char *name, DioAsset asset) {
    NamedAsset *named = names_reserve(assets, 1) ? allocate(name) : NULL;
    if (!named) return false;
    AssetContent content = registry_get(&assets->registry, asset)->content;
    const char *path = arena_copy_text(&named->texts, content.path, strlen(content.path));
    if (!path) {
        free_name(named);
        return false;
    }
    named->source = (AssetSource){.type = content.type, .request.path = path};
    bind_asset(assets, named, asset);
    list(assets, named, index_of(assets, name));
    return true;
}

void names_describe(const DioAssets *assets, char *text, size_t capacity) {
    char names[640] = "";
    for (uint32_t i = 0; i < assets->names.count; i++) {
        text_list_append(names, sizeof names, assets->names.items[i]->name);
    }
    text_format(text, capacity, "%s%s",
                names[0] ? "the names are: " : "there are none until a manifest is preloaded",
                names);
}

void names_release(DioAssets *assets) {
    // All first, or the workers would go on taking files while each is waited for.
    for (uint32_t i = 0; i < assets->names.count; i++) {
        jobs_cancel(assets->jobs, &assets->names.items[i]->task);
    }
    for (uint32_t i = 0; i < assets->names.count; i++) name_retire(assets, assets->names.items[i]);
    free(assets->names.items);
    free(assets->names.by_name.slots);
    free(assets->names.readers.slots);
    assets->names = (AssetNames){0};
}

bool dio_asset_add_name(DioAssets *assets, DioAsset asset, const char *name, DioError *error) {
    DioError failure;
    if (assets_require_any(assets, asset, __func__, &failure)) {
        if (!name || !name[0]) {
            error_format(&failure, DIO_ERROR_ARGUMENT, "%s: the name is NULL or empty", __func__);
        } else if (names_add(assets, name, asset) || error_no_memory(&failure)) {
            return true;
        }
    }
    return assets_report(assets, &failure, error);
}

bool dio_asset_unload(DioAssets *assets, const char *name, DioError *error) {
    DioError failure;
    if (!assets || !name) {
        error_format(&failure, DIO_ERROR_ARGUMENT, "%s: assets or name is NULL", __func__);
        return assets_report(assets, &failure, error);
    }
    uint32_t index = index_of(assets, name);
    if (index == NO_INDEX) {
        char names[sizeof failure.message];
        names_describe(assets, names, sizeof names);
        error_format(&failure, DIO_ERROR_NOT_FOUND, "%s: no asset is called \"%s\"; %s", __func__,
                     name, names);
        return assets_report(assets, &failure, error);
    }
    NamedAsset **place = &assets->names.items[index];
    if (--(*place)->count > 0) return true;
    name_retire(assets, *place);
    memmove(place, place + 1, (--assets->names.count - index) * sizeof *place);
    return true;
}
