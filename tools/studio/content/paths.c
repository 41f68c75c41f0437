#include "paths.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool path_format(Path *path, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(path->text, sizeof path->text, format, arguments);
    va_end(arguments);
    return length >= 0 && length < PATH_CAPACITY;
}

void path_tidy(Path *path) {
    char *end = path->text;
    for (const char *part = path->text; *(part += strspn(part, "/"));) {
        size_t length = strcspn(part, "/");
        if (length == 2 && strncmp(part, "..", 2) == 0) {
            while (end > path->text && *--end != '/') {}
        } else if (length != 1 || *part != '.') {
            *end++ = '/';
            memmove(end, part, length);
            end += length;
        }
        part += length;
    }
    if (end == path->text) *end++ = '/';
    *end = '\0';
}

void path_cut_to_folder(Path *path) {
    char *slash = strrchr(path->text, '/');
    *(slash ? slash : path->text) = '\0';
}

bool path_is_inside(const char *folder, const char *path) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}

bool path_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

static bool fail_for_length(DioError *error) {
    return fail_with(error, DIO_ERROR_LIMIT, "That path is too long. Choose a shorter one.");
}

// A link could lead out of the project, and a listing follows none to a folder.
static bool check_folders(const char *root, Path path, DioError *error) {
    char *inner = path.text + strlen(root) + 1;
    struct stat status;
    for (char *slash = inner; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (lstat(path.text, &status) != 0 || S_ISDIR(status.st_mode)) continue;
        return fail_with(error, DIO_ERROR_ARGUMENT, "%s is a %s. Choose another folder.", inner,
                         S_ISLNK(status.st_mode) ? "link, which may lead out of the project"
                                                 : "file");
    }
    if (lstat(path.text, &status) != 0) return errno != ENAMETOOLONG || fail_for_length(error);
    return !S_ISDIR(status.st_mode) ||
           fail_with(error, DIO_ERROR_ARGUMENT, "%s is a folder. Choose another name.", inner);
}

bool path_from_typed(const char *root, const char *typed, const char *ending, Path *path,
                     DioError *error) {
    if (!*file_name_of(typed))
        return fail_with(error, DIO_ERROR_ARGUMENT, "Type a name for the file.");
    if (!path_format(path, "%s/%s%s", *typed == '/' ? "" : root, typed,
                     path_ends_with(typed, ending) ? "" : ending))
        return fail_for_length(error);
    path_tidy(path);
    if (!path_is_inside(root, path->text)) {
        return fail_with(error, DIO_ERROR_ARGUMENT,
                         "That is outside the project. Choose a path inside %s.", root);
    }
    if (strstr(path->text + strlen(root), "/.")) {
        return fail_with(error, DIO_ERROR_ARGUMENT,
                         "A name that starts with a dot is hidden, and left out of the project.");
    }
    return check_folders(root, *path, error);
}

bool path_make_folders(const char *path, DioError *error) {
    Path folder;
    if (!path_format(&folder, "%s", path)) return fail_for_length(error);
    for (char *slash = folder.text + 1; (slash = strchr(slash, '/')); *slash++ = '/') {
        *slash = '\0';
        if (path_is_taken(folder.text) || mkdir(folder.text, 0777) == 0 || errno == EEXIST)
            continue;
        return fail_with(error, DIO_ERROR_IO, "%s: the folder cannot be made: %s", folder.text,
                         strerror(errno));
    }
    return true;
}

bool path_find_free(const char *root, const char *wanted, Path *path, DioError *error) {
    const char *dot = strrchr(file_name_of(wanted), '.');
    int stem = (int)(dot ? (size_t)(dot - wanted) : strlen(wanted));
    char number[16] = "";
    for (int next = 2;; next++) {
        if (!path_format(path, "%s/%.*s%s%s", *wanted == '/' ? "" : root, stem, wanted, number,
                         wanted + stem))
            return fail_for_length(error);
        path_tidy(path);
        if (!path_is_taken(path->text)) return true;
        snprintf(number, sizeof number, "_%d", next);
    }
}
