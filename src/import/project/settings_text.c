#include "import/project/settings_text.h"

#include "core/error.h"

#include <string.h>

static void copy_trimmed(char *out, size_t capacity, const char *start, const char *end) {
    while (start < end && *start == ' ') start++;
    while (end > start && end[-1] == ' ') end--;
    text_format(out, capacity, "%.*s", (int)(end - start), start);
}

bool settings_set_from_text(DioImportSettings *settings, const char *list, DioError *error) {
    for (const char *end = list; list && *list; list = end + (*end == ',')) {
        end = list + strcspn(list, ",");
        const char *equals = memchr(list, '=', (size_t)(end - list));
        char name[128], value[128];
        if (!equals || end - list >= (ptrdiff_t)sizeof name) {
            return error_set(error, DIO_ERROR_ARGUMENT,
                             "\"%.*s\" is not a setting with its value, such as scale=0.01",
                             (int)(end - list), list);
        }
        copy_trimmed(name, sizeof name, list, equals);
        copy_trimmed(value, sizeof value, equals + 1, end);
        if (!dio_options_set(settings, name, value, error)) return false;
    }
    return true;
}
