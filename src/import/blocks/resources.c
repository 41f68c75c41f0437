// A resource pack keeps "mod:block/pot" in assets/mod/models/block/pot.json, or in
// assets/mod/textures/block/pot.png. A model outside one keeps its files beside it.
#include "core/file_search.h"
#include "import/blocks/reader.h"

#define DEFAULT_NAMESPACE "minecraft"

static const char *const folders[] = {[RESOURCE_MODEL] = "models", [RESOURCE_TEXTURE] = "textures"};
static const char *const endings[] = {[RESOURCE_MODEL] = ".json", [RESOURCE_TEXTURE] = ".png"};

const char *without_default_namespace(const char *location) {
    size_t length = strlen(DEFAULT_NAMESPACE ":");
    return strncmp(location, DEFAULT_NAMESPACE ":", length) == 0 ? location + length : location;
}

// The length of the path up to the end of its last folder called "models"; 0 if it has none.
static size_t models_folder_length(Files files, const char *path) {
    size_t length = 0;
    for (const char *name = path + files_pack_length(files, path), *slash;
         (slash = strchr(name, '/')); name = slash + 1) {
        char folder[sizeof "models" + 1];
        text_format(folder, sizeof folder, "%.*s", (int)(slash - name), name);
        if (text_equal_ignoring_case(folder, "models")) length = (size_t)(slash - path);
    }
    return length;
}

// The path as given makes shorter messages, but may start inside the folder.
bool blocks_find_pack(Blocks *blocks) {
    Arena *scratch = &blocks->import->scratch;
    Files files = blocks->import->request->files;
    const char *path = blocks->import->request->path;
    if (models_folder_length(files, path) == 0) path = file_path_from_root(path, scratch);
    if (!path) return error_no_memory(blocks->error);
    size_t length = models_folder_length(files, path);
    if (length == 0) return true;
    blocks->pack_anchor = arena_copy_text(scratch, path, length);
    return blocks->pack_anchor || error_no_memory(blocks->error);
}

typedef struct Search {
    Blocks *blocks;
    ResourceKind kind;
    char *found;
    bool out_of_memory;
} Search;

// A guess must not lead back to a file that is being read: a mod's "cross" may build on
// Minecraft's.
static bool is_being_read(Search *search) {
    const char *identity = files_identity(search->blocks->import->request->files, search->found,
                                          &search->blocks->import->scratch);
    search->out_of_memory |= !identity;
    for (uint32_t i = 0; identity && i < search->blocks->file_count; i++) {
        if (strcmp(identity, search->blocks->files[i].identity) == 0) return true;
    }
    return false;
}

static bool look(Search *search, const char *referrer, const char *folder, const char *name) {
    const char *dot = strrchr(name, '.'), *ending = endings[search->kind];
    char relative[PATH_CAPACITY + 1];
    text_format(relative, sizeof relative, "%s%s%s%s", folder, *folder ? "/" : "", name,
                dot && text_equal_ignoring_case(dot, ending) ? "" : ending);
    DioError cause;
    Reference reference = {referrer, relative, REFERENCE_URI,
                           search->blocks->import->request->files};
    if (!referrer || search->out_of_memory) return false;
    if (path_resolve(reference, search->found, &search->blocks->import->notes, &cause)) return true;
    search->out_of_memory = cause.code == DIO_ERROR_MEMORY;
    return false;
}

static bool guess(Search *search, const char *referrer, const char *folder, const char *name) {
    return look(search, referrer, folder, name) && !is_being_read(search);
}

bool blocks_find_resource(Blocks *blocks, const char *location, ResourceKind kind,
                          char found[PATH_CAPACITY], DioError *error) {
    Search search = {blocks, kind, found, false};
    const char *model = blocks->import->request->path, *colon = strchr(location, ':');
    if (colon && (colon[1] == '/' || colon[1] == '\\')) colon = NULL; // a drive letter
    const char *name = colon ? colon + 1 : location, *space = colon ? location : DEFAULT_NAMESPACE;
    char folder[256];
    text_format(folder, sizeof folder, "../%.*s/%s",
                (int)(colon ? (size_t)(colon - location) : strlen(space)), space, folders[kind]);
    bool is_exact = look(&search, blocks->pack_anchor, folder, name) ||
                    (!colon && guess(&search, model, "", name));
    bool is_guessed = !is_exact && (guess(&search, blocks->pack_anchor, folders[kind], name) ||
                                    guess(&search, model, "", name) ||
                                    guess(&search, model, folders[kind], name) ||
                                    guess(&search, model, "", path_file_name(name)));
    if (search.out_of_memory) return error_no_memory(error);
    if (is_guessed) {
        notes_add(&blocks->import->notes, "path-guessed",
                  "\"%s\" is not at assets/%s/%s%s, so \"%s\" is used", location,
                  folder + strlen("../"), name, endings[kind], found);
    }
    return is_exact || is_guessed ||
           error_set(error, DIO_ERROR_NOT_FOUND,
                     "\"%s\" was not found; put it at assets/%s/%s%s in the model's resource "
                     "pack, or beside the model",
                     location, folder + strlen("../"), name, endings[kind]);
}
