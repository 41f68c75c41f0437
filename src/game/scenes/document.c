#include "game/scenes/document.h"

#include "core/path_parts.h"

void **catalogue_entry(Catalogue *catalogue, const void *key, size_t size) {
    uint32_t *index = key_table_value(&catalogue->indices, key, size);
    if (!index) return NULL;
    if (*index != NO_INDEX) return &catalogue->entries[*index];
    if (catalogue->count == catalogue->capacity) {
        uint32_t capacity = catalogue->capacity * 2 + 16;
        void **entries = ARENA_NEW(catalogue->indices.arena, void *, capacity);
        if (!entries) return NULL;
        for (uint32_t i = 0; i < catalogue->count; i++) entries[i] = catalogue->entries[i];
        catalogue->entries = entries;
        catalogue->capacity = capacity;
    }
    *index = catalogue->count++;
    return &catalogue->entries[*index];
}

AssetContent document_create(const char *path) {
    AssetContent content = content_create(DIO_ASSET_SCENE, path, sizeof(SceneDocument));
    if (!content.data) return content;
    *(SceneDocument *)content.data = (SceneDocument){.arena = content.arena,
                                                     .path = content.path,
                                                     .root.name = "",
                                                     .items.indices.arena = content.arena,
                                                     .files.indices.arena = content.arena};
    return content;
}

SceneFile *document_file(SceneDocument *document, AssetReference reference, DioAssetType type,
                         bool *is_new) {
    const char *key = arena_format(document->arena, "%d %s%s", (int)type,
                                   dio_id_text(reference.id).chars, reference.path);
    void **entry = key ? catalogue_entry(&document->files, key, strlen(key)) : NULL;
    if (!entry) return NULL;
    *is_new = !*entry;
    if (*entry) return *entry;
    SceneFile *file = *entry = ARENA_NEW(document->arena, SceneFile, 1);
    if (file) *file = (SceneFile){reference, type, .path = reference.path};
    return file;
}

// A check of a scene that stays open comes here again and again, mostly with the same answer.
static bool keep_text(Arena *arena, const char **kept, const char *text) {
    if (*kept && strcmp(*kept, text) == 0) return true;
    const char *copy = arena_copy_text(arena, text, strlen(text));
    if (copy) *kept = copy;
    return copy != NULL;
}

bool document_find_file(SceneDocument *document, SceneFile *file, FileSearch *search) {
    char found[PATH_CAPACITY];
    DioError error;
    if (reference_resolve_cached(&search->cache, search->files, document->path, file->reference,
                                 found, &search->notes, &error)) {
        file->fault = NULL;
        return keep_text(document->arena, &file->path, found);
    }
    const char *path = file->reference.path;
    int folder = path[0] == '/' ? 0 : (int)(path_last_name(document->path) - document->path);
    text_format(found, sizeof found, "%.*s%s", folder, document->path, path);
    return error.code != DIO_ERROR_MEMORY &&
           keep_text(document->arena, &file->fault, error.message) &&
           keep_text(document->arena, &file->path, found);
}

Item *document_item(SceneDocument *document, DioId id) {
    if (id_is_null(id)) return &document->root;
    Item *item = catalogue_find(&document->items, &id, sizeof id);
    const Item *top = item;
    while (top && top->parent) top = top->parent;
    return top == &document->root ? item : NULL;
}

Item *document_new_item(SceneDocument *document, DioId id, DioSceneItemKind kind,
                        const char *name) {
    Item *item = ARENA_NEW(document->arena, Item, 1);
    const char *copy = arena_copy_text(document->arena, name, strlen(name));
    void **entry = item && copy ? catalogue_entry(&document->items, &id, sizeof id) : NULL;
    if (!entry) return NULL;
    *item = (Item){.id = id, .kind = kind, .name = copy};
    *entry = item;
    return item;
}

void item_attach(Item *item, Item *parent, Item *after) {
    Item **link = after ? &after->next : &parent->first_child;
    item->parent = parent;
    item->next = *link;
    *link = item;
    if (!item->next) parent->last_child = item;
}

void item_detach(Item *item) {
    Item *parent = item->parent, *before = NULL;
    for (Item *at = parent->first_child; at != item; at = at->next) before = at;
    *(before ? &before->next : &parent->first_child) = item->next;
    if (!item->next) parent->last_child = before;
    item->parent = item->next = NULL;
}

Item *item_next(const Item *item, const Item *top) {
    if (item->first_child) return item->first_child;
    while (item != top && !item->next) item = item->parent;
    return item == top ? NULL : item->next;
}

uint32_t item_depth(const Item *item) {
    uint32_t depth = 0;
    for (; item->parent; item = item->parent) depth++;
    return depth;
}

static bool comes_before(const Setting *a, const Setting *b) {
    return a->section != b->section ? a->section < b->section : a->field < b->field;
}

void settings_put_option(Settings *settings, Setting *option) {
    Setting **link = &settings->options;
    while (*link && comes_before(*link, option)) link = &(*link)->next;
    option->next = *link && (*link)->field == option->field ? (*link)->next : *link;
    *link = option;
}

Setting *settings_find(const Settings *settings, Section section, const char *key) {
    EACH_SETTING(setting, settings) {
        if (setting->section == section && strcmp(setting->key, key) == 0) return setting;
    }
    return NULL;
}
