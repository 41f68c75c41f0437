#include "settings.h"

#include <stdio.h>
#include <string.h>

// A .meta that cannot be read is no reason not to show the model.
static void read_file(Document *document) {
    Preview *preview = preview_of(document);
    DioImportSettings settings = dio_import_settings();
    preview->settings_fault.code = DIO_OK;
    if (dio_import_settings_load(document->path, &settings, &preview->settings_fault))
        preview->settings = settings;
}

bool settings_open(Document *document, DioError *error) {
    (void)error;
    preview_of(document)->settings = dio_import_settings();
    read_file(document);
    return true;
}

void settings_follow_file(Document *document) {
    if (document_has_unsaved(document)) return;
    read_file(document);
    DioError error;
    const char *text = settings_text(document, &error), *saved = document->history.saved;
    if (text && saved && strcmp(text, saved) == 0) return;
    studio_check(document->studio, document_start_history(document, &error), &error);
}

// A line for each field's value, in the table's order.
const char *settings_text(Document *document, DioError *error) {
    Preview *preview = preview_of(document);
    size_t end = 0;
    for (int32_t i = 0; i < dio_options_field_count(&preview->settings); i++) {
        if (!dio_options_get(&preview->settings, dio_options_field(&preview->settings, i)->name,
                             preview->text + end, sizeof preview->text - end - 1, error)) {
            return NULL;
        }
        end += strlen(preview->text + end);
        preview->text[end++] = '\n';
    }
    preview->text[end] = '\0';
    return preview->text;
}

bool settings_set_text(Document *document, const char *text, DioError *error) {
    DioImportSettings settings = dio_import_settings();
    for (int32_t i = 0; *text && i < dio_options_field_count(&settings); i++) {
        char value[sizeof preview_of(document)->text];
        size_t length = strcspn(text, "\n");
        snprintf(value, sizeof value, "%.*s", (int)length, text);
        if (!dio_options_set(&settings, dio_options_field(&settings, i)->name, value, error))
            return false;
        text += length + (text[length] != '\0');
    }
    preview_of(document)->settings = settings;
    return true;
}

// The .meta may have changed meanwhile, so a setting that the user has left alone is taken from it.
static void merge_with_file(Document *document) {
    Preview *preview = preview_of(document);
    DioImportSettings theirs = dio_import_settings();
    DioError error; // saving reports a file that cannot be read
    const char *mine = settings_text(document, &error), *saved = document->history.saved;
    if (!mine || !saved || !dio_import_settings_load(document->path, &theirs, &error)) return;
    for (int32_t i = 0; i < dio_options_field_count(&theirs); i++) {
        const DioField *field = dio_options_field(&theirs, i);
        size_t length = strcspn(mine, "\n") + 1;
        if (strncmp(mine, saved, length) == 0) {
            memcpy((char *)&preview->settings + field->offset, (char *)&theirs + field->offset,
                   field->size);
        }
        mine += length;
        saved += strcspn(saved, "\n") + 1;
    }
}

bool settings_save(Document *document, DioError *error) {
    merge_with_file(document);
    if (!dio_import_settings_save(document->path, &preview_of(document)->settings, error))
        return false;
    content_reimport(document->studio->content, document->path);
    return true;
}
