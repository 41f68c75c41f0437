// What a .dioscene says. It is both the data of a scene asset and the thing that a tool edits, so
// it holds only what was set, and keeps what it does not understand.
#ifndef DIORAMA_GAME_SCENES_DOCUMENT_H
#define DIORAMA_GAME_SCENES_DOCUMENT_H

#include "asset/content.h"
#include "core/notes.h"
#include "import/key_table.h"
#include "import/project/references.h"
#include "import/scenes/references.h"

enum { DEEPEST_ITEM = 64 };

// In the order in which they are written.
typedef enum Section {
    SECTION_NODE,
    SECTION_MODEL,
    SECTION_LIGHT,
    SECTION_CAMERA,
    SECTION_EFFECT,
    SECTION_EMITTER,
    SECTION_SHADER,
    SECTION_UNIFORMS, // from here on they have no field table
    SECTION_PROPERTIES,
    SECTION_COUNT,
} Section;

// Shared by all that name it in the same way.
typedef struct SceneFile {
    AssetReference reference;
    DioAssetType type;
    const char *path;  // where it was found, or else where it should be
    const char *fault; // why it was not found; or NULL
} SceneFile;

// What it points to never changes, so copies share that.
typedef struct Setting {
    struct Setting *next;
    Section section;
    const char *key;
    const DioField *field; // NULL for a uniform, a property or an unknown key
    const void *value;     // the field's; or without one, JSON text
    SceneFile *file;       // in place of the value, for a material or a uniform's image
    DioId id;              // of a clip
} Setting;

typedef struct Settings {
    Setting *options; // those with a field, by section and in the table's order
    Setting *others;  // in the order of their making
} Settings;

typedef struct Override {
    struct Override *next;
    AssetReference target; // a node's id and path of names, or an emitter's name
    Settings settings;
} Override;

typedef struct Item {
    DioId id;
    DioSceneItemKind kind;
    const char *name;
    SceneFile *file; // for a model, a scene or an effect
    Settings settings;
    Override *overrides;
    struct Item *parent, *first_child, *last_child, *next; // a removed one has no parent
} Item;

// Pointers by key, in an arena.
typedef struct Catalogue {
    KeyTable indices;
    void **entries;
    uint32_t count, capacity;
} Catalogue;

// The entry, which is NULL for a new key, until the next call. NULL if there is no memory.
void **catalogue_entry(Catalogue *catalogue, const void *key, size_t size);

// NULL if there is none.
static inline void *catalogue_find(const Catalogue *catalogue, const void *key, size_t size) {
    uint32_t index = key_table_find(&catalogue->indices, key, size);
    return index < catalogue->count ? catalogue->entries[index] : NULL;
}

typedef struct SceneDocument {
    Arena *arena;
    const char *path;
    DioId id;
    Item root; // has the null id, the scene's properties and its unknown keys
    Catalogue items, files;
} SceneDocument;

// The row of DIO_ASSET_SCENE. It looks for the files that the scene names, and reads none of them.
AssetContent scene_read(const ImportRequest *request, DioError *error);

// An empty one; none if there is no memory.
AssetContent document_create(const char *path);

// For a file that is to be at `path`, with each reference made afresh. With NULL, as it stands.
bool document_write(const SceneDocument *document, const char *path, Arena *arena, Bytes *text,
                    DioError *error);

// Of all that it says, but for its name, transform and children. False if there is no memory.
bool item_hash_content(const Item *item, uint64_t *hash);

// One that `is_new` has yet to be looked for. NULL if there is no memory.
SceneFile *document_file(SceneDocument *document, AssetReference reference, DioAssetType type,
                         bool *is_new);

// One search for a document's files.
typedef struct FileSearch {
    Files files;
    ReferenceCache cache;
    Notes notes;
} FileSearch;

// False if there is no memory.
bool document_find_file(SceneDocument *document, SceneFile *file, FileSearch *search);

// NULL if there is no such item.
Item *document_item(SceneDocument *document, DioId id);

// Not yet attached. The id must be new. NULL if there is no memory.
Item *document_new_item(SceneDocument *document, DioId id, DioSceneItemKind kind, const char *name);

// As the first child if `after` is NULL.
void item_attach(Item *item, Item *parent, Item *after);
void item_detach(Item *item);

// Depth first under `top`; NULL after the last.
Item *item_next(const Item *item, const Item *top);

// 0 for the root.
uint32_t item_depth(const Item *item);

// Takes the place of any option with the same field.
void settings_put_option(Settings *settings, Setting *option);

// NULL if it is not set. The key of an option is in its table's spelling.
Setting *settings_find(const Settings *settings, Section section, const char *key);

// The options and then the others. `after` is NULL for the first.
static inline Setting *settings_next(const Settings *settings, const Setting *after) {
    Setting *next = after ? after->next : settings->options;
    return next || (after && !after->field) ? next : settings->others;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name to declare
#define EACH_SETTING(setting, settings)                                                            \
    for (Setting *setting = settings_next(settings, NULL); setting;                                \
         setting = settings_next(settings, setting))
// NOLINTEND(bugprone-macro-parentheses)

#endif
