// A file that is open in a tab. Only the active one has nodes in the world.
#ifndef DIORAMA_STUDIO_DOCUMENT_H
#define DIORAMA_STUDIO_DOCUMENT_H

#include "disk.h"
#include "history.h"
#include "view.h"

typedef struct Studio Studio;

// Any function but `takes` may be NULL. A kind that has `text` can be edited, undone and saved.
typedef struct DocumentKind {
    bool (*takes)(const Studio *studio, const char *path);
    size_t state_size; // of Document.state, which starts zeroed
    bool stays_open;   // else it gives way to the next file that is chosen, until it is edited

    bool (*open)(Document *document, DioError *error);
    void (*release)(Document *document); // even if `open` failed

    // Makes its nodes under document->root, which is new. `hide` comes before they are destroyed.
    bool (*show)(Document *document, DioError *error);
    void (*hide)(Document *document);
    void (*update)(Document *document, float seconds); // in each frame, while it is shown

    // All that an edit can change. It lasts until the next call on the document.
    const char *(*text)(Document *document, DioError *error);
    bool (*set_text)(Document *document, const char *text, DioError *error);
    bool (*save)(Document *document, DioError *error);

    // For disk.h. `read` is given the file's bytes, and changes nothing if it fails.
    bool (*read)(Document *document, const char *bytes, size_t size, DioError *error);
    bool (*write)(Document *document, DioError *error);
} DocumentKind;

struct Document {
    Studio *studio;
    const DocumentKind *kind;
    void *state;
    char *path;   // absolute
    DioNode root; // null unless it is shown
    Viewpoint viewpoint;
    History history;
    Disk disk;
    char edit[64];  // the one that is under way, or ""
    bool is_kept;   // it does not give way
    DioError fault; // of showing it, for the view to say; its code is DIO_OK if there is none
};

// NULL on failure.
Document *document_open(Studio *studio, const char *path, DioError *error);
void document_destroy(Document *document);

// Showing it again makes its nodes anew. The view frames it the first time.
void document_show(Document *document);
void document_hide(Document *document);

// Says that its text has changed. Changes become one step of undo, under the last name given, once
// the user lets go of the mouse or the field.
void document_touch(Document *document, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void document_finish_edit(Document *document);

// Forgets the history, and takes the text as it is now for what the file holds.
bool document_start_history(Document *document, DioError *error);

// These report their own failures. `step` is -1 to undo, or 1 to redo.
void document_step_history(Document *document, int step);
bool document_save(Document *document);

bool document_has_edits(const Document *document);

// Whether closing it would lose something: it has edits, or its file no longer holds it.
bool document_has_unsaved(const Document *document);

#endif
