#include "core/pack/pack_names.h"

#include "core/text.h"

#include <string.h>

static bool is_word(const char *text, size_t length, const char *word) {
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

bool pack_name_of(const char *path, char name[PATH_CAPACITY]) {
    size_t length = 0, above = 0; // the latter is the length of the ".up/" at its start
    for (size_t part = 0; *path; path += part + strspn(path + part, "/")) {
        part = strcspn(path, "/");
        bool goes_up = is_word(path, part, "..");
        if (part == 0 || is_word(path, part, ".")) continue;
        if (goes_up && length > above) {
            for (length--; length > 0 && name[length - 1] != '/';) length--;
            continue;
        }
        bool is_above = length == above && (goes_up || is_word(path, part, PACK_ABOVE));
        size_t size = is_above ? strlen(PACK_ABOVE) : part;
        if (length + size + 1 >= PATH_CAPACITY) return false;
        memcpy(name + length, is_above ? PACK_ABOVE : path, size);
        length += size;
        name[length++] = '/';
        if (is_above) above = length;
    }
    name[length > 0 ? length - 1 : 0] = '\0';
    return true;
}

bool pack_name_is_above(const char *name) { return is_word(name, strcspn(name, "/"), PACK_ABOVE); }

bool pack_has_ending(const char *path, size_t length) {
    size_t size = strlen(PACK_ENDING);
    for (size_t i = 0; i < size; i++) {
        if (length < size || text_lower(path[length - size + i]) != PACK_ENDING[i]) return false;
    }
    return true;
}
