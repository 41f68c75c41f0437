#include "import/importer.h"

#include "core/error.h"

#include <string.h>

static bool fail_for_memory(const ImportRequest *request, DioError *error) {
    return error_set(error, DIO_ERROR_MEMORY, "%s: out of memory", request->path);
}

bool import_begin(Import *import, const ImportRequest *request, DioError *error) {
    *import = (Import){.request = request, .simd = simd_detect()};
    import->budget = budget_begin(request->files, &import->scratch);
    import->prefab = prefab_create(request->path);
    Blob *source = import->source = import_new_blob(import);
    if (!import->prefab || !source) return fail_for_memory(request, error);
    import->notes.arena = &import->prefab->arena;
    if (!import_read_source(request, &source->arena, &source->bytes, error)) return false;
    budget_count_source(&import->budget, request, source->bytes);
    return true;
}

Prefab *import_end(Import *import, bool succeeded) {
    for (Blob *blob = import->blobs; blob; blob = blob->next) {
        if (succeeded && blob->kept) arena_adopt(&import->prefab->arena, &blob->arena);
        arena_release(&blob->arena);
    }
    arena_release(&import->scratch);
    if (succeeded) return import->prefab;
    prefab_destroy(import->prefab);
    return NULL;
}

Blob *import_new_blob(Import *import) {
    Blob *blob = ARENA_NEW(&import->scratch, Blob, 1);
    if (!blob) return NULL;
    blob->next = import->blobs;
    import->blobs = blob;
    return blob;
}

Blob *import_read_reference(Import *import, const char *text, ReferenceSyntax syntax,
                            DioError *error) {
    char path[PATH_CAPACITY];
    Reference reference = {import->request->path, text, syntax, import->request->files};
    if (!path_resolve(reference, path, &import->notes, error)) return NULL;
    return import_read_file(import, path, error);
}

Blob *import_read_file(Import *import, const char *path, DioError *error) {
    if (!budget_count_file(&import->budget, path, error)) return NULL;
    Blob *blob = import_new_blob(import);
    if (blob) blob->path = arena_copy_text(&import->scratch, path, strlen(path));
    if (!blob || !blob->path) {
        (void)error_no_memory(error);
        return NULL;
    }
    Files files = import->request->files;
    if (!files_read(files, path, &blob->arena, &blob->bytes, error)) return NULL;
    return blob;
}

bool import_keep_origin(Import *import, ImageOrigin origin) {
    if (!import->request->is_for_cooking) return true;
    Prefab *prefab = import->prefab;
    ImageOrigin *kept = ARENA_NEW(&prefab->arena, ImageOrigin, 1);
    if (!kept) return false;
    *kept = (ImageOrigin){.pixels = origin.pixels, .next = prefab->origins};
    prefab->origins = kept;
    if (!origin.path) return file_copy_from_memory(origin.encoded, &prefab->arena, &kept->encoded);
    kept->path = arena_copy_text(&prefab->arena, origin.path, strlen(origin.path));
    return kept->path != NULL;
}

bool import_find_option(Import *import, const char *option, const char *text,
                        char found[PATH_CAPACITY], DioError *error) {
    Reference reference = {import->request->path, text, REFERENCE_PLAIN, import->request->files};
    if (text[0] != '/' && path_resolve(reference, found, &import->notes, error)) return true;
    if (text[0] != '/' && error->code == DIO_ERROR_MEMORY) return false;
    if (files_exist(import->request->files, text)) {
        text_format(found, PATH_CAPACITY, "%s", text);
        return true;
    }
    return error_set(error, DIO_ERROR_NOT_FOUND,
                     "the option %s names \"%s\", which was not found; give its path from the "
                     "model's folder or from the working folder",
                     option, text);
}

// Copying arrays out takes time once, but dead weight would stay for as long as the prefab.
bool blob_keep(Blob *blob) {
    if (blob->spent <= blob->bytes.size / 4) blob->kept = true;
    return blob->kept;
}
