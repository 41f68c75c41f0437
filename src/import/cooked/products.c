#include "import/cooked/products.h"

#include "import/cooked/cooked.h"
#include "import/project/references.h"
#include "import/project/staged_reading.h"

static const char *const nouns[] = {
    [PRODUCT_MESH] = "a .diomesh",
    [PRODUCT_CLIP] = "a .dioclip",
    [PRODUCT_MATERIAL] = "a .diomat",
    [PRODUCT_IMAGE] = "an image",
};

static bool refuse_prefab(const Document *document, Json reference, const char *found,
                          ProductKind kind) {
    return json_fail(reference, DIO_ERROR_INVALID,
                     "%s -> %s: that is a prefab, where %s belongs; a prefab cannot contain itself "
                     "or another, so place them together in a .dioscene",
                     path_file_name(document->path), path_file_name(found), nouns[kind]);
}

static bool is_named_as_prefab(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && text_equal_ignoring_case(dot + 1, PREFAB_FORMAT);
}

static bool resolve(const Document *document, AssetReference wanted, char found[PATH_CAPACITY],
                    DioError *cause) {
    Import *import = document->import;
    Files files = import->request->files;
    char referrer[PATH_CAPACITY];
    staged_final_path(document->path, referrer);
    if (staged_find(files, referrer, wanted.path, found)) return true;
    ReferenceCache cache = {&import->scratch, import->survey};
    bool is_found =
        reference_resolve_cached(&cache, files, referrer, wanted, found, document->notes, cause);
    import->survey = cache.survey;
    return is_found;
}

bool cooked_find(Document *document, Json reference, ProductKind kind, char found[PATH_CAPACITY],
                 DioError *cause) {
    Import *import = document->import;
    if (!json_exists(reference)) return json_invalid(reference, "it must name %s", nouns[kind]);
    AssetReference wanted = reference_read(reference, &import->scratch);
    if (!document_ok(document)) return false;
    if (resolve(document, wanted, found, cause)) {
        return !is_named_as_prefab(found) || refuse_prefab(document, reference, found, kind);
    }
    if (cause->code == DIO_ERROR_MEMORY) return document_check_memory(document, false);
    return kind != PRODUCT_IMAGE && json_fail(reference, cause->code, "%s", cause->message);
}

static bool is_lfs_pointer(Bytes content) {
    static const char start[] = "version https://git-lfs";
    return content.size >= sizeof start && memcmp(content.data, start, sizeof start - 1) == 0;
}

static bool is_of_kind(Bytes content, ProductKind kind) {
    if (kind == PRODUCT_MATERIAL) return json_opens_object(content);
    return kind == PRODUCT_MESH ? cooked_is_mesh(content) : cooked_is_clip(content);
}

static uint32_t *place_of_file(Document *document, ProductKind kind, const char *path) {
    Arena *scratch = document->opened.arena = &document->import->scratch;
    const char *identity = files_identity(document->import->request->files, path, scratch);
    const char *key = identity ? arena_format(scratch, "%d%s", (int)kind, identity) : NULL;
    return key ? key_table_value(&document->opened, key, strlen(key)) : NULL;
}

Blob *cooked_open(Document *document, Json reference, ProductKind kind, uint32_t index,
                  uint32_t *first) {
    char path[PATH_CAPACITY];
    DioError cause;
    *first = NO_INDEX;
    if (!cooked_find(document, reference, kind, path, &cause)) return NULL;
    uint32_t *place = place_of_file(document, kind, path);
    if (!document_check_memory(document, place != NULL)) return NULL;
    *first = *place;
    if (*first != NO_INDEX) return NULL;
    *place = index;
    Blob *blob = import_read_file(document->import, path, &cause);
    if (!blob) {
        json_report(reference, cause.code, "%s", cause.message);
    } else if (cooked_is_prefab(blob->bytes)) {
        refuse_prefab(document, reference, path, kind);
    } else if (is_lfs_pointer(blob->bytes)) {
        json_report(reference, DIO_ERROR_INVALID, "%s is a Git LFS pointer; run `git lfs pull`",
                    path);
    } else if (!is_of_kind(blob->bytes, kind)) {
        json_report_invalid(reference, "%s is not %s", path, nouns[kind]);
    }
    return document_ok(document) ? blob : NULL;
}

void cooked_blame(Json reference, const Blob *blob, const DioError *cause) {
    json_report(reference, cause->code, "%s: %s", blob->path, cause->message);
}
