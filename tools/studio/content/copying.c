#include "copying.h"

#include "respelling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16 };

static bool fail_on(const char *path, const char *deed, DioError *error) {
    return fail_with(error, DIO_ERROR_IO, "%s cannot be %s: %s", path, deed, strerror(errno));
}

static bool is_respelled(const CopyPlan *plan, int index) {
    for (int i = 0; i < plan->respelling_count; i++) {
        if (plan->respellings[i].holder == index) return true;
    }
    return false;
}

static bool write_respelled(const CopyPlan *plan, int index, FILE *in, FILE *out) {
    struct stat status;
    if (fstat(fileno(in), &status) != 0) return false;
    char *bytes = calloc(1, (size_t)status.st_size + 1);
    if (!bytes) return false;
    respell_file(plan, index, bytes, fread(bytes, 1, (size_t)status.st_size, in), out);
    free(bytes);
    return !ferror(in) && !ferror(out) && fseek(out, 0, SEEK_SET) == 0;
}

// What the copy is to hold. NULL on failure, with errno set.
static FILE *open_content(const CopyPlan *plan, int index) {
    FILE *in = fopen(plan->files[index].origin, "rb");
    if (!in || !is_respelled(plan, index)) return in;
    FILE *out = tmpfile();
    bool done = out && write_respelled(plan, index, in, out);
    int cause = errno;
    fclose(in);
    if (out && !done) fclose(out);
    errno = cause;
    return done ? out : NULL;
}

static bool is_same(const CopyPlan *plan, int index) {
    FILE *first = open_content(plan, index), *second = fopen(plan->files[index].to, "rb");
    bool agree = first && second;
    char a[CHUNK], b[CHUNK];
    for (size_t count = CHUNK; agree && count == CHUNK;) {
        count = fread(a, 1, CHUNK, first);
        agree = fread(b, 1, CHUNK, second) == count && memcmp(a, b, count) == 0;
    }
    if (first) fclose(first);
    if (second) fclose(second);
    return agree;
}

bool copying_survey(CopyPlan *plan, int index, DioError *error) {
    CopiedFile *file = &plan->files[index];
    struct stat status;
    file->origin = realpath(file->from, NULL);
    if (!file->origin || stat(file->origin, &status) != 0)
        return fail_on(file->from, "read", error);
    file->size = (uint64_t)status.st_size;
    if (lstat(file->to, &status) != 0) return true;
    file->occupant =
        S_ISREG(status.st_mode) && is_same(plan, index) ? OCCUPANT_SAME : OCCUPANT_OTHER;
    return true;
}

static bool stage(const CopyPlan *plan, int index, const char *staged, CopyProgress *progress,
                  DioError *error) {
    const CopiedFile *file = &plan->files[index];
    FILE *in = open_content(plan, index);
    if (!in) return fail_on(file->from, "read", error);
    FILE *out = fopen(staged, "wbx");
    bool done = out || fail_on(file->to, "written", error);
    char bytes[CHUNK];
    for (size_t count = CHUNK; out && done && count == CHUNK; progress->bytes += count) {
        count = fread(bytes, 1, CHUNK, in);
        done = (!ferror(in) || fail_on(file->from, "read", error)) &&
               (fwrite(bytes, 1, count, out) == count || fail_on(file->to, "written", error)) &&
               (!progress->is_cancelled || fail_with(error, DIO_ERROR_IO, "It was cancelled"));
    }
    if (out && done && (fflush(out) != 0 || fsync(fileno(out)) != 0))
        done = fail_on(file->to, "written", error);
    if (out) fclose(out);
    fclose(in);
    return done;
}

static bool fail_for_newcomer(const CopiedFile *file, DioError *error) {
    return fail_with(error, DIO_ERROR_IO,
                     "%s has appeared meanwhile, and was not replaced; drop the model again",
                     file->to);
}

// A link, unlike a rename, never replaces. Not every file system has links.
static bool commit(const CopiedFile *file, const char *staged, DioError *error) {
    if (file->occupant == OCCUPANT_NONE) {
        if (link(staged, file->to) == 0) return true;
        if (path_is_taken(file->to)) return fail_for_newcomer(file, error);
    }
    return rename(staged, file->to) == 0 || fail_on(file->to, "written", error);
}

static bool make_room(const CopiedFile *file, const char *root, DioError *error) {
    Path checked;
    if (file->occupant == OCCUPANT_NONE && path_is_taken(file->to))
        return fail_for_newcomer(file, error);
    return path_from_typed(root, file->to, "", &checked, error) &&
           path_make_folders(file->to, error);
}

bool copying_run(const CopyPlan *plan, const char *root, CopyProgress *progress, DioError *error) {
    Path folder, staged;
    path_format(&folder, "%s/.copying-XXXXXX", root);
    if (!mkdtemp(folder.text)) return fail_on(root, "written", error);
    bool done = true;
    for (int i = 0; done && i < plan->file_count; i++) {
        path_format(&staged, "%s/%d", folder.text, i);
        done = plan->files[i].occupant == OCCUPANT_SAME ||
               stage(plan, i, staged.text, progress, error);
    }
    for (int i = 0; done && i < plan->file_count; i++)
        done = make_room(&plan->files[i], root, error);
    for (int i = plan->file_count - 1; i >= 0; i--) {
        path_format(&staged, "%s/%d", folder.text, i);
        done = done && (plan->files[i].occupant == OCCUPANT_SAME ||
                        commit(&plan->files[i], staged.text, error));
        unlink(staged.text);
    }
    rmdir(folder.text);
    return done;
}
