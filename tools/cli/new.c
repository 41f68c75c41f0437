#include "arguments.h"
#include "help.h"
#include "new_template.h"
#include "terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// With the folders above it. It may exist already.
static bool make_folder(const char *path) {
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s/", path) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST) return false;
        *slash = '/';
    }
    return true;
}

static bool has_room(int folder, const char *path) {
    struct stat status;
    for (const TemplateFile *file = template_files; file->path; file++) {
        if (fstatat(folder, file->path, &status, AT_SYMLINK_NOFOLLOW) != 0) continue;
        say_error("%s/%s is there already, so nothing was written; choose another folder", path,
                  file->path);
        return false;
    }
    return true;
}

// A failure leaves no file, and its cause in errno.
static bool write_file(int folder, const TemplateFile *file, const Blanks *blanks) {
    int descriptor = openat(folder, file->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0) return false;
    FILE *stream = fdopen(descriptor, "wb");
    if (stream) template_write(stream, file, blanks);
    bool written = stream && !ferror(stream);
    if ((stream ? fclose(stream) : close(descriptor)) == 0 && written) return true;
    int cause = errno;
    unlinkat(folder, file->path, 0);
    errno = cause;
    return false;
}

// All or none, so that the command can be given again.
static bool write_files(int folder, const char *path, const Blanks *blanks) {
    bool made_assets = mkdirat(folder, "assets", 0777) == 0;
    const TemplateFile *file = template_files;
    while (file->path && write_file(folder, file, blanks)) file++;
    if (!file->path) return true;
    say_error("%s/%s cannot be written: %s", path, file->path, strerror(errno));
    while (file > template_files) unlinkat(folder, (--file)->path, 0);
    if (made_assets) unlinkat(folder, "assets", AT_REMOVEDIR);
    return false;
}

static ExitStatus run(const Arguments *arguments) {
    const char *path = arguments_operand(arguments, 0);
    if (!path[0]) {
        say_error("%s", "DIR is empty; name a folder, or . for the working one");
        return EXIT_WRONG_USAGE;
    }
    char whole[PATH_MAX];
    int folder = make_folder(path) && realpath(path, whole)
                     ? open(whole, O_RDONLY | O_DIRECTORY | O_CLOEXEC)
                     : -1;
    if (folder < 0) {
        say_error("%s cannot be the game's folder: %s", path, strerror(errno));
        return EXIT_FAILED;
    }
    Blanks blanks;
    blanks_choose(&blanks, basename(whole));
    bool done = has_room(folder, path) && write_files(folder, path, &blanks);
    close(folder);
    if (!done) return EXIT_FAILED;
    print_line("Wrote a game in %s. To play it, from that folder:", path);
    print_line("  cmake -B build && cmake --build build && build/%s", blanks.name);
    return EXIT_DONE;
}

static void print_files(void) {
    puts("\nWhat it writes, unless any of those files is there already:");
    help_print_entry(stdout, "main.c", "A robot that gathers gems, by keyboard or gamepad");
    help_print_entry(stdout, "assets/", "Its models and its sound");
    help_print_entry(stdout, "CMakeLists.txt",
                     "Builds the game, and cooks and packs its assets. The target dist makes a "
                     "folder to give to players");
    help_print_entry(stdout, "README.md, .gitignore", "How to build it, and what git leaves out");
}

const Command new_command = {
    .name = "new",
    .synopsis = "DIR",
    .summary = "Write a small game that builds and runs",
    .example = "diorama new my-game",
    .least_operands = 1,
    .most_operands = 1,
    .flags = (const Flag *const[]){NULL},
    .print_more_help = print_files,
    .run = run,
};
