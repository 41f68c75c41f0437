#include "studio.h"

#include "content/browser.h"
#include "content/content.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

struct KeptText {
    KeptText *next;
    char chars[];
};

static bool find_root(Studio *studio, const char *folder, DioError *error) {
    struct stat status;
    studio->root = realpath(folder, NULL);
    if (studio->root && stat(studio->root, &status) == 0 && S_ISDIR(status.st_mode)) return true;
    return fail_with(error, DIO_ERROR_NOT_FOUND,
                     "%s: %s; name a project's folder, or make it first", folder,
                     studio->root ? "it is not a folder" : strerror(errno));
}

Studio *studio_create(DioApp *app, Painter *painter, const char *folder, DioError *error) {
    Studio *studio = calloc(1, sizeof *studio);
    if (!studio) {
        fail_for_memory(error);
        return NULL;
    }
    studio->app = app;
    studio->assets = dio_app_assets(app);
    dio_assets_on_log(studio->assets, messages_add, &studio->messages);
    if (find_root(studio, folder, error) && view_create(&studio->view, app, error))
        studio->content = content_create(studio, error);
    studio->messages.root = studio->root;
    if (studio->content) studio->browser = browser_create(studio, painter, error);
    if (studio->browser) return studio;
    studio_destroy(studio);
    return NULL;
}

void studio_destroy(Studio *studio) {
    if (!studio) return;
    while (studio->document_count > 0)
        document_destroy(studio->documents[--studio->document_count]);
    browser_destroy(studio->browser);
    content_destroy(studio->content);
    dio_assets_on_log(studio->assets, NULL, NULL);
    for (KeptText *text = studio->texts, *next = NULL; text; text = next) {
        next = text->next;
        free(text);
    }
    free(studio->root);
    free(studio);
}

void studio_update(Studio *studio, float seconds) {
    studio->is_busy = false;
    content_update(studio->content);
    browser_update(studio->browser);
    if (studio->wanted) studio_open(studio, studio->wanted);
    studio->wanted = NULL;
    Document *active = studio->active;
    if (active && active->kind->update) active->kind->update(active, seconds);
}

void studio_activate(Studio *studio, Document *document) {
    if (studio->active == document) return;
    if (studio->active) {
        document_finish_edit(studio->active);
        document_hide(studio->active);
    }
    studio->active = document;
    if (document) document_show(document);
}

static void discard(Studio *studio, Document *document) {
    int kept = 0, place = 0;
    for (int i = 0; i < studio->document_count; i++) {
        if (studio->documents[i] == document)
            place = i;
        else
            studio->documents[kept++] = studio->documents[i];
    }
    studio->document_count = kept;
    if (studio->active == document) {
        studio_activate(studio, kept ? studio->documents[place ? place - 1 : 0] : NULL);
    }
    document_destroy(document);
}

Document *studio_open(Studio *studio, const char *path) {
    Document *document = NULL, *passing = NULL;
    for (int i = 0; i < studio->document_count; i++) {
        if (strcmp(studio->documents[i]->path, path) == 0)
            document = studio->documents[i];
        else if (!studio->documents[i]->is_kept)
            passing = studio->documents[i];
    }
    if (document) {
        studio_activate(studio, document);
        return document;
    }
    DioError error;
    if (studio->document_count < MOST_DOCUMENTS) {
        document = document_open(studio, path, &error);
    } else {
        fail_with(&error, DIO_ERROR_LIMIT, "%d files are open; close one first", MOST_DOCUMENTS);
    }
    if (!studio_check(studio, document != NULL, &error)) return NULL;
    studio->documents[studio->document_count++] = document;
    studio_activate(studio, document);
    if (passing) discard(studio, passing);
    return document;
}

void studio_open_soon(Studio *studio, const char *path) {
    studio->wanted = studio_keep_text(studio, path);
    studio->is_busy = true;
}

void studio_close(Studio *studio, Document *document) {
    document_finish_edit(document);
    if (document_has_unsaved(document)) {
        studio_activate(studio, document);
        studio->doubted = document;
    } else {
        discard(studio, document);
    }
}

void studio_quit(Studio *studio) {
    studio->is_quitting = true;
    for (int i = 0; i < studio->document_count; i++) {
        document_finish_edit(studio->documents[i]);
        if (!document_has_unsaved(studio->documents[i])) continue;
        studio_close(studio, studio->documents[i]);
        return;
    }
    dio_app_quit(studio->app);
}

void studio_settle_doubt(Studio *studio, Answer answer) {
    Document *document = studio->doubted;
    studio->doubted = NULL;
    if (!document || answer == ANSWER_CANCEL ||
        (answer == ANSWER_SAVE && !document_save(document))) {
        studio->is_quitting = false;
        return;
    }
    discard(studio, document);
    if (studio->is_quitting) studio_quit(studio);
}

void studio_say(Studio *studio, const char *format, ...) {
    char text[sizeof(DioError)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    messages_add(DIO_LOG_NOTE, text, &studio->messages);
}

bool studio_check(Studio *studio, bool done, const DioError *error) {
    if (!done) messages_add(DIO_LOG_ERROR, error->message, &studio->messages);
    return done;
}

bool fail_with(DioError *error, DioErrorCode code, const char *format, ...) {
    DioError made = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *error = made;
    return false;
}

bool fail_for_memory(DioError *error) {
    return fail_with(error, DIO_ERROR_MEMORY, "out of memory");
}

const char *studio_keep_text(Studio *studio, const char *text) {
    if (!text || !*text) return NULL;
    for (KeptText *kept = studio->texts; kept; kept = kept->next) {
        if (strcmp(kept->chars, text) == 0) return kept->chars;
    }
    KeptText *kept = malloc(sizeof *kept + strlen(text) + 1);
    if (!kept) return NULL;
    memcpy(kept->chars, text, strlen(text) + 1);
    kept->next = studio->texts;
    studio->texts = kept;
    return kept->chars;
}

const char *studio_short_path(const Studio *studio, const char *path) {
    size_t length = strlen(studio->root);
    return strncmp(path, studio->root, length) == 0 && path[length] == '/' ? path + length + 1
                                                                           : path;
}

const char *file_name_of(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_ends_with(const char *path, const char *ending) {
    size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && strcasecmp(path + length - wanted, ending) == 0;
}
