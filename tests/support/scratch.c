#include "support/scratch.h"

#include "core/checksum.h"
#include "support/check.h"

#include <ftw.h>
#include <inttypes.h>
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char *join(Scratch *scratch, const char *name) {
    if (!scratch->folder) {
        const char *parent = getenv("TMPDIR");
        char *pattern =
            arena_format(&scratch->arena, "%s/diorama-XXXXXX", parent ? parent : "/tmp");
        assert_non_null(pattern);
        scratch->folder = mkdtemp(pattern);
        assert_non_null(scratch->folder);
    }
    char *path = arena_format(&scratch->arena, "%s/%s", scratch->folder, name);
    assert_non_null(path);
    return path;
}

const char *scratch_path(Scratch *scratch, const char *name) { return join(scratch, name); }

static void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void keep_as_seed(const char *name, const void *bytes, size_t size) {
    enum { LARGEST_SEED = 12 << 10 };
    const char *folder = getenv("DIORAMA_KEEP_INPUTS"), *ending = strrchr(name, '.');
    if (!folder || !ending || strchr(ending, '/') || size > LARGEST_SEED) return;
    char path[4096];
    text_format(path, sizeof path, "%s/%016" PRIx64 "%.32s", folder,
                checksum_add(CHECKSUM_START, bytes, size), ending);
    write_bytes(path, bytes, size);
}

const char *scratch_write(Scratch *scratch, const char *name, const void *bytes, size_t size) {
    char *path = join(scratch, name);
    char *inside = path + strlen(path) - strlen(name);
    for (char *slash = strchr(inside, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, 0777);
        *slash = '/';
    }
    write_bytes(path, bytes, size);
    keep_as_seed(name, bytes, size);
    return path;
}

const char *scratch_write_text(Scratch *scratch, const char *name, const char *text) {
    return scratch_write(scratch, name, text, strlen(text));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void scratch_remove(Scratch *scratch) {
    if (scratch->folder) {
        assert_int_equal(nftw(scratch->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    }
    arena_release(&scratch->arena);
    scratch->folder = NULL;
}

void scratch_enter_comma_locale(Scratch *scratch) {
    char *command[] = {"localedef", "-i", "de_DE", "-f", "ISO-8859-1", join(scratch, "comma"),
                       NULL};
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, command[0], NULL, NULL, command, environ) == 0) {
        waitpid(child, &status, 0);
    }
    if (status != 0) fail_msg("%s", "localedef failed; install the locales package");
    setenv("LOCPATH", scratch_path(scratch, ""), 1);
    assert_non_null(setlocale(LC_ALL, "comma"));
    unsetenv("LOCPATH");
    assert_string_equal(localeconv()->decimal_point, ",");
}
