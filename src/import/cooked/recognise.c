// Tells products from their first bytes.
#include "import/cooked/cooked.h"

#include "core/json.h"
#include "import/cooked/layout.h"

enum { LONGEST_VALUE = 36 };

static bool has_magic(Bytes content, const char magic[8]) {
    return content.size >= 8 && memcmp(content.data, magic, 8) == 0;
}

static size_t skip_blanks(Bytes text, size_t at) {
    while (at < text.size && text.data[at] <= ' ') at++;
    return at;
}

// The string or number after `"key":`, if that is near the start and before any inner value; else
// "".
static void peek_at_member(Bytes text, const char *quoted_key, char value[LONGEST_VALUE + 1]) {
    value[0] = '\0';
    if (!json_opens_object(text)) return;
    if (text.size > COOKED_HEAD_SIZE) text.size = COOKED_HEAD_SIZE;
    size_t length = strlen(quoted_key), openings = 0, at = 0;
    for (; at + length <= text.size && memcmp(text.data + at, quoted_key, length) != 0; at++) {
        if ((text.data[at] == '{' || text.data[at] == '[') && ++openings > 1) return;
    }
    at = skip_blanks(text, at + length);
    if (at >= text.size || text.data[at] != ':') return;
    at = skip_blanks(text, at + 1);
    if (at < text.size && text.data[at] == '"') at++;
    size_t size = 0;
    while (at < text.size && !strchr("\",} \t\r\n", text.data[at]) && size < LONGEST_VALUE) {
        value[size++] = (char)text.data[at++];
    }
    value[size] = '\0';
}

static bool has_format(Bytes content, const char *format) {
    char value[LONGEST_VALUE + 1];
    peek_at_member(content, "\"format\"", value);
    return strcmp(value, format) == 0;
}

bool cooked_is_mesh(Bytes content) { return has_magic(content, MESH_MAGIC); }
bool cooked_is_clip(Bytes content) { return has_magic(content, CLIP_MAGIC); }
bool cooked_is_prefab(Bytes content) { return has_format(content, PREFAB_FORMAT); }
bool cooked_is_material(Bytes content) { return has_format(content, MATERIAL_FORMAT); }

DioId cooked_id(Bytes head) {
    DioId id = {{0}};
    if (!cooked_is_mesh(head) && !cooked_is_clip(head)) {
        char value[LONGEST_VALUE + 1];
        peek_at_member(head, "\"id\"", value);
        (void)dio_id_parse(value, &id);
    } else if (head.size >= sizeof(BinaryHeader)) {
        memcpy(&id, head.data + offsetof(BinaryHeader, id), sizeof id);
    }
    return id;
}

bool cooked_is_newer(Bytes head) {
    if (cooked_is_mesh(head) || cooked_is_clip(head)) {
        BinaryHeader header = {0};
        memcpy(&header, head.data, head.size < sizeof header ? head.size : sizeof header);
        return header.version > (cooked_is_mesh(head) ? MESH_VERSION : CLIP_VERSION);
    }
    char value[LONGEST_VALUE + 1];
    double version = 0;
    peek_at_member(head, "\"version\"", value);
    return text_to_double(value, &version) &&
           version > (cooked_is_material(head) ? MATERIAL_VERSION : PREFAB_VERSION);
}
