#include "import/project/values.h"

#include <stdlib.h>

uint64_t json_as_hash(Json value) {
    if (!json_exists(value)) return 0;
    JsonText text = json_as_text(value);
    if (text.length == 16 && strspn(text.chars, "0123456789abcdefABCDEF") == 16)
        return strtoull(text.chars, NULL, 16);
    json_report_invalid(value, "%s", "it must be 16 hexadecimal digits");
    return 0;
}

void json_write_hash(JsonWriter *writer, const char *key, uint64_t hash) {
    if (hash == 0) return;
    char digits[17] = "";
    for (int i = 0; i < 16; i++) digits[i] = "0123456789abcdef"[hash >> (60 - 4 * i) & 15];
    json_write_text(writer, key, digits);
}

const char *json_as_copy(Json value, Arena *arena) {
    JsonText text = json_as_text(value);
    const char *copy = arena_copy_text(arena, text.chars, text.length);
    if (!copy) json_report(value, DIO_ERROR_MEMORY, "%s", "out of memory");
    return copy ? copy : "";
}

const char *json_as_product_name(Json value, Arena *arena) {
    const char *name = json_as_copy(value, arena);
    if (*name && *name != '.' && !strpbrk(name, "/\\")) return name;
    json_report_invalid(value, "%s", "it must be the name of a file, without a folder");
    return "";
}

void *json_room_for(Json array, size_t item_size, Arena *arena) {
    void *room = arena_zalloc(arena, json_count(array), item_size);
    if (!room) json_report(array, DIO_ERROR_MEMORY, "%s", "out of memory");
    return room;
}
