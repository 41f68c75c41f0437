// The model's file, and the chain of parents that it builds on.
#include "import/blocks/reader.h"

#include "core/json_nesting.h"

static bool add_file(Blocks *blocks, const char *path, const char *identity, Bytes text) {
    ModelFile *file = &blocks->files[blocks->file_count++];
    file->path = path;
    file->identity = identity;
    if (json_parse_within(blocks->import->request->files.limits, &file->document, text,
                          BLOCKS_ADVICE, &file->error)) {
        file->root = json_root(&file->document);
        (void)json_first_member(file->root); // which fails all but an object
    } else {
        file->document.failed = true;
    }
    return blocks_ok(blocks);
}

static bool check_chain(Blocks *blocks, Json parent, const char *identity) {
    char names[512] = "";
    bool is_cycle = false;
    for (uint32_t i = 0; i < blocks->file_count; i++) {
        is_cycle |= strcmp(blocks->files[i].identity, identity) == 0;
        if (is_cycle) text_list_append(names, sizeof names, path_file_name(blocks->files[i].path));
    }
    if (is_cycle) {
        json_report(parent, DIO_ERROR_INVALID,
                    "the parents go round in a cycle (%s); take \"parent\" out of one", names);
    } else if (blocks->file_count == BLOCKS_MOST_FILES) {
        json_report(parent, DIO_ERROR_LIMIT, "there are more than %d parents; merge some",
                    BLOCKS_MOST_FILES - 1);
    }
    return blocks_ok(blocks);
}

static bool read_parent(Blocks *blocks, Json parent, const char *found) {
    Arena *scratch = &blocks->import->scratch;
    const char *path = arena_copy_text(scratch, found, strlen(found));
    const char *identity = files_identity(blocks->import->request->files, found, scratch);
    if (!path || !identity) return error_no_memory(blocks->error);
    if (!check_chain(blocks, parent, identity)) return false;
    const Blob *blob = import_read_file(blocks->import, path, blocks->error);
    return blob && add_file(blocks, path, identity, blob->bytes);
}

static bool is_flat_item(const char *name) {
    return strcmp(name, "item/generated") == 0 || strcmp(name, "builtin/generated") == 0 ||
           strncmp(name, "item/handheld", strlen("item/handheld")) == 0;
}

// With elements of its own, a model needs a parent only for textures; Minecraft's two common bases
// have none.
static bool go_without(Blocks *blocks, Json parent, const DioError *cause) {
    const char *name = without_default_namespace(json_as_text(parent).chars);
    if (cause->code == DIO_ERROR_MEMORY) return error_no_memory(blocks->error);
    if (json_exists(blocks_inherited(blocks, "elements"))) {
        if (strcmp(name, "block/block") != 0 && strcmp(name, "block/thin_block") != 0) {
            blocks_note(blocks, parent, "parent-missing", "%s", cause->message);
        }
    } else if (is_flat_item(name) || strncmp(name, "builtin/", strlen("builtin/")) == 0) {
        json_report(parent, DIO_ERROR_UNSUPPORTED,
                    "\"%s\" leaves it to Minecraft to make the shape; load the texture as a "
                    "sprite, or give the model elements in Blockbench",
                    name);
    } else {
        json_report(parent, cause->code, "the model has no elements of its own, and %s",
                    cause->message);
    }
    return blocks_ok(blocks);
}

bool blocks_read_parents(Blocks *blocks) {
    Import *import = blocks->import;
    const char *identity =
        files_identity(blocks->import->request->files, import->request->path, &import->scratch);
    if (!identity) return error_no_memory(blocks->error);
    if (!add_file(blocks, import->request->path, identity, import->source->bytes)) return false;
    for (;;) {
        Json parent = json_member(blocks->files[blocks->file_count - 1].root, "parent");
        JsonText location = json_as_text(parent);
        if (location.length == 0) return blocks_ok(blocks);
        char found[PATH_CAPACITY];
        DioError cause;
        if (!blocks_find_resource(blocks, location.chars, RESOURCE_MODEL, found, &cause)) {
            return go_without(blocks, parent, &cause);
        }
        if (!read_parent(blocks, parent, found)) return false;
    }
}
