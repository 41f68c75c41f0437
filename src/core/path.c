#include "core/path.h"

#include "core/confinement.h"
#include "core/error.h"
#include "core/name_likeness.h"

#include <string.h>

enum {
    MOST_NAMES = 64,           // in a reference, since each one takes a look at the disk
    MOST_TRAILING_FOLDERS = 3, // of an absolute path, to look for beside the referrer
};

typedef enum Match { MATCH_NONE, MATCH_EXACT, MATCH_OTHER_CASE } Match;

typedef struct Search {
    Files files;
    const char *referrer;
    char *found;
    bool out_of_memory;
} Search;

const char *path_file_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        if (*path == '/' || *path == '\\') name = path + 1;
    }
    return name;
}

static bool is_letter(char c) { return text_lower(c) >= 'a' && text_lower(c) <= 'z'; }

static int hex_digit(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    return is_letter(c) && text_lower(c) <= 'f' ? text_lower(c) - 'a' + 10 : -1;
}

int path_escaped_byte(const char *text) {
    if (text[0] != '%' || hex_digit(text[1]) < 0 || hex_digit(text[2]) < 0) return -1;
    return hex_digit(text[1]) * 16 + hex_digit(text[2]);
}

// `out` has room for `text`.
static void normalise(const char *text, bool unescape, char *out) {
    while (*text) {
        int escaped = unescape ? path_escaped_byte(text) : -1;
        int byte = escaped > 0 ? escaped : *text;
        text += escaped > 0 ? 3 : 1;
        *out++ = (char)(byte == '\\' ? '/' : byte);
    }
    *out = '\0';
}

// The length of the "https" in "https://"; 0 for anything else, such as a drive letter.
static size_t scheme_length(const char *text) {
    size_t length = 0;
    while (is_letter(text[length]) || (length > 0 && text[length] >= '0' && text[length] <= '9')) {
        length++;
    }
    return length > 1 && strncmp(text + length, ":/", 2) == 0 ? length : 0;
}

static bool is_file_uri(const char *text) {
    char scheme[5];
    text_format(scheme, sizeof scheme, "%s", text);
    return scheme_length(text) == 4 && text_equal_ignoring_case(scheme, "file");
}

static bool is_absolute(const char *path) {
    return path[0] == '/' || (is_letter(path[0]) && path[1] == ':' && path[2] == '/');
}

static bool is_regular_file(const Search *search, const char *path) {
    return files_look(search->files, path).kind == FILE_REGULAR;
}

typedef struct Respelling {
    const char *wanted;
    char best[256];
} Respelling;

// Of several it takes the least, since the order of a listing differs between machines.
static void consider_name(const char *name, void *context) {
    Respelling *respelling = context;
    if (names_are_alike(name, respelling->wanted) &&
        (!respelling->best[0] || strcmp(name, respelling->best) < 0))
        text_format(respelling->best, sizeof respelling->best, "%s", name);
}

// Respells the last name in search->found, which starts at `start`, as its folder has it.
static bool respell_last_name(Search *search, size_t start) {
    char *name = search->found + start, folder[PATH_CAPACITY];
    text_format(folder, sizeof folder, "%.*s", (int)start, search->found);
    Respelling respelling = {name, ""};
    search->out_of_memory |= !files_list(search->files, folder, consider_name, &respelling);
    return respelling.best[0] &&
           text_format(name, PATH_CAPACITY - start, "%s", respelling.best) < PATH_CAPACITY - start;
}

// With each run of slashes as one, and none at the end.
static bool append_path(char path[PATH_CAPACITY], size_t length, const char *relative) {
    for (; *relative && length + 1 < PATH_CAPACITY; relative++) {
        if (*relative != '/' || (relative[1] && relative[1] != '/')) path[length++] = *relative;
    }
    path[length] = '\0';
    return !*relative;
}

static Match find_beside_referrer(Search *search, const char *relative) {
    const char *slash = strrchr(search->referrer, '/');
    size_t length = slash ? (size_t)(slash + 1 - search->referrer) : 0;
    if (length >= PATH_CAPACITY) return MATCH_NONE;
    memcpy(search->found, search->referrer, length);
    search->found[length] = '\0';
    // A miss is recorded too, in case the file appears there.
    if (append_path(search->found, length, relative) && is_regular_file(search, search->found))
        return MATCH_EXACT;
    search->found[length] = '\0';
    for (int names = 0; *relative; names++) {
        size_t name_length = strcspn(relative, "/");
        if (names == MOST_NAMES || length + name_length + 2 > PATH_CAPACITY) return MATCH_NONE;
        memcpy(search->found + length, relative, name_length);
        search->found[length + name_length] = '\0';
        if (!files_exist(files_unrecorded(search->files), search->found) &&
            !respell_last_name(search, length))
            return MATCH_NONE;
        relative += name_length + strspn(relative + name_length, "/");
        length = strlen(search->found);
        if (length + 2 > PATH_CAPACITY) return MATCH_NONE;
        if (*relative) search->found[length++] = '/';
    }
    return is_regular_file(search, search->found) ? MATCH_OTHER_CASE : MATCH_NONE;
}

// A copy that travelled with the referrer comes first, so that every machine loads the same.
static bool find_absolute(Search *search, const char *path) {
    int folders = 0;
    for (const char *c = path + strlen(path); c > path && folders <= MOST_TRAILING_FOLDERS; c--) {
        if (c[-1] != '/' || *c == '/') continue;
        if (find_beside_referrer(search, c) != MATCH_NONE) return true;
        folders++;
    }
    if (files_pack_length(search->files, search->referrer) > 0) return false;
    while (path[0] == '/' && path[1] == '/') path++;
    text_format(search->found, PATH_CAPACITY, "%s", path);
    return path[0] == '/' && is_regular_file(search, path);
}

static bool find(Search *search, const char *text, bool unescape, Notes *notes) {
    char path[PATH_CAPACITY] = "";
    normalise(is_file_uri(text) ? text + strlen("file:") : text, unescape, path);
    if (is_absolute(path)) {
        if (!find_absolute(search, path)) return false;
        notes_add(notes, "path-absolute",
                  "\"%s\" is an absolute path, and was found as \"%s\"; export with relative paths",
                  text, search->found);
        return true;
    }
    Match match = find_beside_referrer(search, path);
    if (match == MATCH_OTHER_CASE) {
        notes_add(notes, "path-case",
                  "\"%s\" was found as \"%s\", in another letter case or encoding; rename one to "
                  "match",
                  text, search->found);
    }
    return match != MATCH_NONE;
}

static bool leads_outside(Reference reference) {
    char path[PATH_CAPACITY] = "", whole[2 * PATH_CAPACITY];
    const char *text = reference.text, *slash = strrchr(reference.referrer, '/');
    if (!reference.files.confinement || files_pack_length(reference.files, reference.referrer) > 0)
        return false;
    normalise(is_file_uri(text) ? text + strlen("file:") : text, reference.syntax == REFERENCE_URI,
              path);
    int folder = slash && path[0] != '/' ? (int)(slash + 1 - reference.referrer) : 0;
    text_format(whole, sizeof whole, "%.*s%s", folder, reference.referrer, path);
    return !confinement_admits(reference.files.confinement, whole);
}

bool path_resolve(Reference reference, char found[PATH_CAPACITY], Notes *notes, DioError *error) {
    const char *text = reference.text;
    if (strlen(text) >= PATH_CAPACITY) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "a path is longer than %d bytes; use a shorter one", PATH_CAPACITY - 1);
    }
    if (scheme_length(text) > 0 && !is_file_uri(text)) {
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "\"%s\" is an address, and nothing is fetched from a network; download "
                         "the file and refer to it by a relative path",
                         text);
    }
    // Some exporters do not escape, so the % in a URI may be part of the file's name.
    Search search = {reference.files, reference.referrer, .found = found};
    bool is_uri = reference.syntax == REFERENCE_URI;
    bool is_found = find(&search, text, is_uri, notes) ||
                    (is_uri && strchr(text, '%') && find(&search, text, false, notes));
    if (search.out_of_memory) return error_no_memory(error);
    const FileRecord *record = reference.files.record;
    if (is_found && record && record->on_reference)
        record->on_reference(reference.referrer, text, found, record->user);
    if (!is_found && leads_outside(reference))
        return error_set(error, DIO_ERROR_NOT_FOUND, "\"%.700s\" " LEADS_OUTSIDE, text);
    return is_found || error_set(error, DIO_ERROR_NOT_FOUND,
                                 "\"%s\" was not found as a regular file; put it at that path, "
                                 "relative to the file that refers to it",
                                 text);
}
