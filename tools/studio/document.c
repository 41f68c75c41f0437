#include "document.h"

#include "kinds.h"
#include "studio.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool record(Document *document, const char *edit, DioError *error) {
    const char *text = document->kind->text(document, error);
    return text && (history_record(&document->history, edit, text) || fail_for_memory(error));
}

bool document_start_history(Document *document, DioError *error) {
    history_release(&document->history);
    document->edit[0] = '\0';
    if (!document->kind->text) return true;
    return record(document, "", error) &&
           (history_mark_saved(&document->history) || fail_for_memory(error));
}

Document *document_open(Studio *studio, const char *path, DioError *error) {
    const DocumentKind *kind = kind_for(studio, path);
    Document *document = calloc(1, sizeof *document);
    if (!document) {
        fail_for_memory(error);
        return NULL;
    }
    *document = (Document){.studio = studio,
                           .kind = kind,
                           .state = calloc(1, kind->state_size + 1),
                           .path = strdup(path),
                           .is_kept = kind->stays_open};
    bool opened = ((document->state && document->path) || fail_for_memory(error)) &&
                  (!kind->open || kind->open(document, error)) &&
                  document_start_history(document, error);
    if (opened) return document;
    document_destroy(document);
    return NULL;
}

void document_destroy(Document *document) {
    document_hide(document);
    if (document->state && document->path && document->kind->release)
        document->kind->release(document);
    history_release(&document->history);
    free(document->state);
    free(document->path);
    free(document);
}

void document_show(Document *document) {
    Studio *studio = document->studio;
    document_hide(document);
    document->fault.code = DIO_OK;
    document->root = dio_node_create(studio->app, NULL, &document->fault);
    studio->view.viewpoint = &document->viewpoint;
    bool shown = document->root.id != 0 &&
                 (!document->kind->show || document->kind->show(document, &document->fault));
    if (shown && !document->viewpoint.is_set) view_frame_node(&studio->view, document->root);
}

void document_hide(Document *document) {
    if (document->root.id == 0) return;
    if (document->kind->hide) document->kind->hide(document);
    dio_node_destroy(document->studio->app, document->root);
    document->root = (DioNode){0};
    document->studio->view.viewpoint = NULL;
}

void document_touch(Document *document, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(document->edit, sizeof document->edit, format, arguments);
    va_end(arguments);
    document->is_kept = true;
}

void document_finish_edit(Document *document) {
    DioError error;
    if (!document->edit[0] || !document->kind->text) return;
    studio_check(document->studio, record(document, document->edit, &error), &error);
    document->edit[0] = '\0';
}

void document_step_history(Document *document, int step) {
    document_finish_edit(document);
    History *history = &document->history;
    const char *edit = history_edit_at(history, step);
    if (!edit) return;
    size_t index = step > 0 ? history->current + 1 : history->current - 1;
    DioError error;
    bool done = document->kind->set_text(document, history->snapshots[index].text, &error);
    if (!studio_check(document->studio, done, &error)) return;
    history->current = index;
    studio_say(document->studio, "%s: %s", step > 0 ? "Redone" : "Undone", edit);
}

bool document_save(Document *document) {
    if (!document->kind->save) return true;
    document_finish_edit(document);
    DioError error;
    // Saving may change the text, by giving it an id.
    const char *text =
        document->kind->save(document, &error) ? document->kind->text(document, &error) : NULL;
    History *history = &document->history;
    bool done = text && ((history_amend(history, text) && history_mark_saved(history)) ||
                         fail_for_memory(&error));
    if (done)
        studio_say(document->studio, "Saved %s",
                   studio_short_path(document->studio, document->path));
    return studio_check(document->studio, done, &error);
}

bool document_has_edits(const Document *document) {
    return document->edit[0] || history_has_unsaved(&document->history);
}

bool document_has_unsaved(const Document *document) {
    DiskState disk = document->disk.state;
    return document_has_edits(document) || disk == DISK_GONE || disk == DISK_DIFFERS;
}
