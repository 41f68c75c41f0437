#include "import/project/asset_id.h"

#include "core/file_start.h"
#include "core/json.h"
#include "core/path_parts.h"
#include "import/cooked/cooked.h"
#include "import/cooked/layout.h"
#include "import/project/kinds.h"
#include "import/project/meta.h"
#include "import/project/record.h"

static OwnLabel label_of_binary(Bytes bytes) {
    BinaryHeader header = {0};
    if (bytes.size >= sizeof header) memcpy(&header, bytes.data, sizeof header);
    uint32_t newest = cooked_is_mesh(bytes) ? MESH_VERSION : CLIP_VERSION;
    return (OwnLabel){header.id, header.version > newest};
}

OwnLabel own_label_of(Bytes bytes) {
    if (cooked_is_mesh(bytes) || cooked_is_clip(bytes)) return label_of_binary(bytes);
    OwnLabel label = {.id = cooked_id(bytes)};
    if (!json_opens_object(bytes)) return label;
    JsonDocument document;
    DioError ignored;
    if (json_parse(&document, bytes, "", &ignored)) {
        Json top = json_root(&document);
        uint32_t newest = cooked_is_material(bytes) ? MATERIAL_VERSION : PREFAB_VERSION;
        label.is_newer = json_as_double(json_member(top, "version"), 0) > newest;
        label.id = json_as_id(json_member(top, "id"));
    }
    json_release(&document);
    return label;
}

static DioId own_id_of(const char *path, Arena *arena, DioError *error) {
    uint8_t head[COOKED_HEAD_SIZE];
    Bytes bytes = {head, file_read_start(path, head, sizeof head)};
    DioId id = cooked_id(bytes);
    // An editor may have put the keys in another order.
    if (id_is_null(id) && json_opens_object(bytes) && file_read(path, arena, &bytes, error))
        return own_label_of(bytes).id;
    return id;
}

bool asset_id_read(const char *path, DioId *id) {
    Arena scratch = {0};
    Meta meta;
    DioError error = {0};
    *id = (DioId){{0}};
    if (entry_holds_own_id(entry_kind_of_name(path))) {
        *id = own_id_of(path, &scratch, &error);
    } else if (meta_read(path, &scratch, &meta, NULL, &error)) {
        *id = meta.id;
    }
    arena_release(&scratch);
    return error.code != DIO_ERROR_MEMORY;
}

bool meta_is_admitted(const Confinement *confinement, const char *asset) {
    char path[PATH_CAPACITY];
    return !confinement || (text_format(path, sizeof path, "%s.meta", asset) < sizeof path &&
                            confinement_admits(confinement, path));
}

bool asset_or_product_id_read(const Confinement *confinement, const char *path, DioId *id) {
    if (!asset_id_read(path, id)) return false;
    if (!id_is_null(*id) || entry_kind_of_name(path) != DIO_ENTRY_IMAGE) return true;
    Arena scratch = {0};
    Meta meta;
    DioError error = {0};
    Record record;
    const char *source = record_of_product(path, &scratch, &record);
    const char *spelling =
        source && *source ? path_join(path_folder(path, &scratch), record.source, &scratch) : NULL;
    if (spelling && meta_is_admitted(confinement, spelling) &&
        meta_read(source, &scratch, &meta, NULL, &error)) {
        for (uint32_t i = 0; i < meta.product_count; i++) {
            if (strcmp(meta.things[i].file, path_last_name(path)) == 0) *id = meta.things[i].id;
        }
    }
    bool had_memory = source && (spelling || !*source) && error.code != DIO_ERROR_MEMORY;
    arena_release(&scratch);
    return had_memory;
}
