#include "import/pack/parcel.h"

#include "core/error.h"
#include "core/path_parts.h"
#include "import/project/asset_id.h"
#include "import/project/kinds.h"
#include "import/project/source.h"

#include <stdlib.h>

void parcel_init(Parcel *parcel, const PackRoot *root, Wanted wanted, const char *name) {
    *parcel =
        (Parcel){root, wanted, name, .files = {.record = &parcel->record, .limits = root->limits},
                 .notes.arena = &parcel->arena};
    file_record_init(&parcel->record);
}

void parcel_release(Parcel *parcel) {
    file_record_release(&parcel->record);
    arena_release(&parcel->arena);
    free(parcel->packed.items);
    free(parcel->wants.items);
}

bool parcel_want(Parcel *parcel, Need need, const char *path) {
    Wanted wanted = {need, path ? arena_copy_text(&parcel->arena, path, strlen(path)) : NULL,
                     .referrer = parcel->wanted.path};
    return (wanted.path && ARRAY_PUSH(parcel->wants, wanted)) || error_no_memory(&parcel->error);
}

// A mesh is to load at the speed of reading, and the others are compressed already.
static bool may_compress(const char *name) {
    static const char *const endings[] = {".diomesh", ".jpg",  ".jpeg", ".webp", ".ogg",
                                          ".oga",     ".opus", ".mp3",  ".flac", ".woff"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (text_equal_ignoring_case(path_ending(name), endings[i])) return false;
    }
    return true;
}

bool parcel_add(Parcel *parcel, const char *name, Bytes bytes, DioId id) {
    Packed packed = {name, .id = id};
    return (name && zip_data_make(bytes, may_compress(name), &parcel->arena, &packed.data) &&
            ARRAY_PUSH(parcel->packed, packed)) ||
           error_no_memory(&parcel->error);
}

static bool tells_of_missing_file(const char *code) {
    static const char *const codes[] = {"file-missing",      "image-missing", "image-unreadable",
                                        "mcmeta-unreadable", "mtl-missing",   "mtl-unreadable",
                                        "parent-missing"};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        if (strcmp(code, codes[i]) == 0) return true;
    }
    return false;
}

bool parcel_take_notes(Parcel *parcel, const DioNote *notes, uint32_t count) {
    for (const DioNote *note = notes; count-- > 0; note++) {
        if (tells_of_missing_file(note->code)) {
            // What a load does until the file is there is beside the point.
            const char *remark = strstr(note->message, ". Until then");
            int length = remark ? (int)(remark - note->message) : (int)strlen(note->message);
            bool is_absent = strstr(note->code, "missing") != NULL;
            return error_set(&parcel->error, is_absent ? DIO_ERROR_NOT_FOUND : DIO_ERROR_INVALID,
                             "%s: %.*s", parcel->wanted.path, length, note->message);
        }
        const char *code = arena_format(&parcel->arena, "%s", note->code);
        if (!code) return error_no_memory(&parcel->error);
        notes_add(&parcel->notes, code, "%s", note->message);
    }
    return true;
}

static bool copy(Parcel *parcel) {
    const char *path = parcel->wanted.path, *meta = meta_path(path, &parcel->arena);
    Bytes bytes;
    DioId id;
    if (!meta || !asset_id_read(path, &id)) return error_no_memory(&parcel->error);
    files_look(parcel->files, meta);
    if (files_read(parcel->files, path, &parcel->arena, &bytes, &parcel->error))
        return parcel_add(parcel, parcel->name, bytes, id);
    if (parcel->wanted.referrer) error_prefix(&parcel->error, parcel->wanted.referrer);
    return false;
}

static bool find_kind(Parcel *parcel, int *kind) {
    *kind = entry_kind_of_name(parcel->wanted.path);
    if (*kind != ENTRY_JSON) return true;
    Arena scratch = {0};
    Bytes content;
    bool was_read = file_read(parcel->wanted.path, &scratch, &content, &parcel->error);
    if (was_read) *kind = entry_kind_of_json(content);
    arena_release(&scratch);
    return was_read;
}

// A product on the disk may be stale, so its source is cooked again if that is beside it.
static bool examine(Parcel *parcel) {
    const char *path = parcel->wanted.path, *source = NULL;
    int kind = ENTRY_NONE;
    if (!find_kind(parcel, &kind)) return false;
    if (kind == DIO_ENTRY_SOURCE) return parcel_cook(parcel);
    if (!parcel_find_source(parcel, path, &source)) return false;
    if (source && parcel->wanted.need == NEED_FOUND) return true;
    if (!source && kind == DIO_ENTRY_PREFAB &&
        !source_check_product(path, &parcel->arena, &parcel->error))
        return false;
    if (!(source ? parcel_want(parcel, NEED_ASSET, source)
                 : parcel_follow_references(parcel, kind)))
        return false;
    return ARRAY_PUSH(parcel->wants,
                      ((Wanted){NEED_BYTES, path, .referrer = parcel->wanted.referrer})) ||
           error_no_memory(&parcel->error);
}

void parcel_fill(Parcel *parcel) {
    parcel->is_done = (parcel->wanted.need == NEED_BYTES ? copy(parcel) : examine(parcel)) &&
                      (notes_finish(&parcel->notes) || error_no_memory(&parcel->error));
}
