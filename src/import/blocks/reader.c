#include "import/blocks/reader.h"

void blocks_note(Blocks *blocks, Json value, const char *code, const char *format, ...) {
    if (!notes_admit(&blocks->import->notes, code)) return;
    char path[256], message[768];
    const char *file = "";
    for (uint32_t i = 1; i < blocks->file_count; i++) {
        if (value.document == &blocks->files[i].document) file = blocks->files[i].path;
    }
    json_path(value, path, sizeof path);
    va_list arguments;
    va_start(arguments, format);
    text_format_list(message, sizeof message, format, arguments);
    va_end(arguments);
    notes_add(&blocks->import->notes, code, "%s%s%s%s%s", path_file_name(file), *file ? ": " : "",
              path, *path ? ": " : "", message);
}

bool blocks_ok(Blocks *blocks) {
    for (uint32_t i = 0; i < blocks->file_count; i++) {
        const ModelFile *file = &blocks->files[i];
        if (!file->document.failed) continue;
        *blocks->error = file->error;
        if (i > 0) error_prefix(blocks->error, file->path);
        return false;
    }
    return true;
}

Json blocks_inherited(Blocks *blocks, const char *key) {
    Json value = {&blocks->files[0].document, NULL};
    for (uint32_t i = 0; i < blocks->file_count && !json_exists(value); i++) {
        value = json_member(blocks->files[i].root, key);
    }
    return value;
}
