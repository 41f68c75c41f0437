// The studio's state: a project, and the documents that are open in it.
#ifndef DIORAMA_STUDIO_STUDIO_H
#define DIORAMA_STUDIO_STUDIO_H

#include "document.h"
#include "messages.h"

enum { MOST_DOCUMENTS = 64 };

typedef struct Browser Browser;
typedef struct Content Content;
typedef struct KeptText KeptText;
typedef struct Painter Painter;

struct Studio {
    DioApp *app;
    DioAssets *assets;
    char *root; // the project's folder: absolute, and without a last slash
    Content *content;
    Browser *browser;
    View view;
    Messages messages;
    Document *documents[MOST_DOCUMENTS];
    int document_count;
    Document *active;   // or NULL
    Document *doubted;  // is to be closed, once the user says what becomes of its edits; or NULL
    const char *wanted; // a kept path, for studio_open_soon; or NULL
    bool is_quitting;
    bool is_busy; // set in any frame in which something moves, to keep the frames coming fast
    KeptText *texts;
};

// The app and the painter stay the caller's. NULL on failure.
Studio *studio_create(DioApp *app, Painter *painter, const char *folder, DioError *error);
void studio_destroy(Studio *studio);

// Before the panels, in each frame.
void studio_update(Studio *studio, float seconds);

// Makes the file's document the active one. NULL on a failure, which it reports. Unless the active
// one is kept, this destroys it.
Document *studio_open(Studio *studio, const char *path);

// The same as the next frame starts, which is safe in an editor's panels.
void studio_open_soon(Studio *studio, const char *path);

void studio_activate(Studio *studio, Document *document);

// Both leave a document with unsaved edits `doubted`, for studio_settle_doubt.
void studio_close(Studio *studio, Document *document);
void studio_quit(Studio *studio);

typedef enum Answer { ANSWER_SAVE, ANSWER_DISCARD, ANSWER_CANCEL } Answer;
void studio_settle_doubt(Studio *studio, Answer answer);

void studio_say(Studio *studio, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Reports the error unless `done`, which it returns.
bool studio_check(Studio *studio, bool done, const DioError *error);

// Both fill the error, and are false.
bool fail_with(DioError *error, DioErrorCode code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool fail_for_memory(DioError *error);

// A copy that lasts as long as the studio, for a field of an options struct. NULL for "", or if
// there is no memory.
const char *studio_keep_text(Studio *studio, const char *text);

// From the project's root, if it is inside that. Both point into `path`.
const char *studio_short_path(const Studio *studio, const char *path);
const char *file_name_of(const char *path);

// Ignoring case. `ending` has its dot.
bool path_ends_with(const char *path, const char *ending);

#endif
