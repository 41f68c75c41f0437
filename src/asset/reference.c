#include "asset/reference.h"

AssetReference reference_read(Json value, Arena *arena) {
    AssetReference reference = {0};
    if (!json_exists(value)) return reference;
    bool is_whole = json_kind(value) == JSON_KIND_OBJECT;
    if (is_whole) reference.id = json_as_id(json_member(value, "id"));
    JsonText path = json_as_text(is_whole ? json_required(value, "path") : value);
    reference.path = arena_copy_text(arena, path.chars, path.length);
    if (!reference.path) json_report(value, DIO_ERROR_MEMORY, "%s", "out of memory");
    return reference;
}

void reference_write(JsonWriter *writer, const char *key, AssetReference reference) {
    if (!reference.path) return;
    if (id_is_null(reference.id)) {
        json_write_text(writer, key, reference.path);
        return;
    }
    json_begin_object(writer, key, JSON_ONE_LINE);
    json_write_id(writer, "id", reference.id);
    json_write_text(writer, "path", reference.path);
    json_end(writer);
}
