// Finds and reads a model's MTL files.
#include "import/obj/mtl.h"
#include "import/obj/scanner.h"

#include <string.h>

#define UNTIL_THEN "Until then its materials are plain white"

static bool read_file(Library *library, const char *found, DioError *error) {
    Import *import = library->model->import;
    const char *path = arena_copy_text(&import->scratch, found, strlen(found));
    const char *identity = files_identity(import->request->files, found, &import->scratch);
    uint32_t *seen =
        identity ? key_table_value(&library->files_read, identity, strlen(identity)) : NULL;
    if (!path || !seen) return error_no_memory(error);
    if (*seen != NO_INDEX) return true;
    *seen = 0;
    const Blob *blob = import_read_file(import, path, error);
    if (!blob) return false;
    if (text_is_wide(blob->bytes)) {
        return error_set(error, DIO_ERROR_INVALID,
                         "%s: line 1: the text is UTF-16; save it as UTF-8", path);
    }
    return library_read_text(library, path, blob->bytes) || error_no_memory(error);
}

// The rest of these are false only if there is no memory.
static bool give_up(Library *library, const char *code, uint32_t line, const DioError *cause) {
    char place[32] = "";
    if (line > 0) text_format(place, sizeof place, "line %u: ", line);
    notes_add(&library->model->import->notes, code, "%s%s. " UNTIL_THEN, place, cause->message);
    library->lacks_a_file = true;
    return cause->code != DIO_ERROR_MEMORY;
}

static bool read_or_note(Library *library, const char *path, uint32_t line) {
    DioError cause;
    return read_file(library, path, &cause) || give_up(library, "mtl-unreadable", line, &cause);
}

static bool find(const Library *library, const char *name, char *found, DioError *cause) {
    Import *import = library->model->import;
    Reference reference = {import->request->path, name, REFERENCE_URI, import->request->files};
    return path_resolve(reference, found, &import->notes, cause);
}

// The length of the first of several names: one in quotes, or up to ".mtl" and a blank.
static size_t first_name_length(const char *names) {
    const char *quote = names[0] == '"' ? strchr(names + 1, '"') : NULL;
    if (quote) return (size_t)(quote + 1 - names);
    size_t at = 0;
    for (; names[at]; at++) {
        bool is_blank = names[at] == ' ' || names[at] == '\t';
        if (is_blank && at >= 4 && word_is((Word){names + at - 4, 4}, ".mtl")) break;
    }
    return at;
}

// What is missing is listed, since the file that is named after the model may stand in for it.
typedef struct Missing {
    uint32_t line;
    DioError cause;
    struct Missing *next;
} Missing;

static bool read_mention(Library *library, Mention mention, Missing ***last) {
    Arena *scratch = &library->model->import->scratch;
    for (const char *names = mention.name; *names; names += strspn(names, " \t")) {
        size_t length = first_name_length(names), quoted = length >= 2 && names[0] == '"';
        const char *name = arena_copy_text(scratch, names + quoted, length - 2 * quoted);
        uint32_t *seen = name ? key_table_value(&library->names_tried, name, strlen(name)) : NULL;
        if (!seen) return false;
        names += length;
        if (*seen != NO_INDEX) continue;
        *seen = 0;
        char found[PATH_CAPACITY];
        DioError cause;
        if (find(library, name, found, &cause)) {
            if (!read_or_note(library, found, mention.line)) return false;
            continue;
        }
        Missing *missing = ARENA_NEW(scratch, Missing, 1);
        if (!missing || cause.code == DIO_ERROR_MEMORY) return false;
        *missing = (Missing){mention.line, cause, NULL};
        **last = missing;
        *last = &missing->next;
    }
    return true;
}

static bool names_a_material(const ObjModel *model) {
    for (uint32_t i = 0; i < model->materials.count; i++) {
        if (*model->materials.items[i].name) return true;
    }
    return false;
}

// People rename the two files, and not the line in one that names the other.
static bool read_namesake(Library *library) {
    Import *import = library->model->import;
    char name[PATH_CAPACITY], found[PATH_CAPACITY];
    DioError cause;
    text_format(name, sizeof name, "%s.mtl", import->prefab->name);
    if (!find(library, name, found, &cause)) return cause.code != DIO_ERROR_MEMORY;
    notes_add(&import->notes, "path-guessed",
              "no mtllib line names a file that is there, so \"%s\" is used; name it in one",
              found);
    return read_or_note(library, found, 0);
}

static bool read_named_files(Library *library) {
    const ObjModel *model = library->model;
    Missing *missing = NULL, **last = &missing;
    for (uint32_t i = 0; i < model->libraries.count; i++) {
        if (!read_mention(library, model->libraries.items[i], &last)) return false;
    }
    if (library->files_read.count == 0 && names_a_material(model)) {
        if (!read_namesake(library)) return false;
        if (library->files_read.count > 0) return true;
    }
    for (; missing; missing = missing->next) {
        give_up(library, "mtl-missing", missing->line, &missing->cause);
    }
    return true;
}

bool library_read_files(Library *library) {
    Import *import = library->model->import;
    DioError *error = library->model->error;
    if (!import->request->mtl) return read_named_files(library) || error_no_memory(error);
    char found[PATH_CAPACITY];
    return import_find_option(import, "mtl", import->request->mtl, found, error) &&
           read_file(library, found, error);
}
