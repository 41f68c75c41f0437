#include "import/project/depfile.h"

#include "core/error.h"
#include "core/file.h"

#include <stdlib.h>
#include <string.h>

static void append(Depfile *depfile, const char *text) {
    for (; *text; text++) depfile->out_of_memory |= !ARRAY_PUSH(depfile->rules, *text);
}

// Make drops "./", and takes such names as .IGNORE and .SECONDEXPANSION for orders.
static const char *special_start(const char *path) {
    while (path[0] == '.' && path[1] == '/') path += 1 + strspn(path + 1, "/");
    bool is_special =
        path[0] == '.' || strcmp(path, "define") == 0 || strcmp(path, "undefine") == 0;
    return is_special && !strchr(path, '/') ? path : NULL;
}

// Some characters have no escape that both tools read, and would end the name or start a recipe.
// To Make, the ? in their place matches them; Ninja finds no such file, and so always runs the
// step. CMake drops the escape of an input's colon as it rewrites the file for Make.
static void append_name(Depfile *depfile, const char *path, bool is_input) {
    const char *special = special_start(path);
    for (const char *c = path; *c; c++) {
        bool has_no_escape = c == special || (is_input && *c == ':') || (unsigned char)*c < ' ' ||
                             strchr(";=|\\%[", *c) || (!c[1] && strchr(") &", *c)) ||
                             (c == path && *c == '~');
        if (!has_no_escape && strchr(" #:$", *c)) append(depfile, *c == '$' ? "$" : "\\");
        append(depfile, has_no_escape ? "?" : (char[]){*c, '\0'});
    }
}

void depfile_add_target(Depfile *depfile, const char *path) {
    if (depfile->has_rule) append(depfile, "\n");
    depfile->has_rule = true;
    append_name(depfile, path, false);
    append(depfile, ":");
}

void depfile_add_input(Depfile *depfile, const char *path) {
    append(depfile, " \\\n  ");
    uint32_t start = depfile->rules.count;
    append_name(depfile, path, true);
    uint32_t length = depfile->rules.count - start;
    if (depfile->out_of_memory || !ARRAY_RESERVE(depfile->empty_rules, length + 2)) {
        depfile->out_of_memory = true;
        return;
    }
    char *end = depfile->empty_rules.items + depfile->empty_rules.count;
    memcpy(end, depfile->rules.items + start, length);
    end[length] = ':';
    end[length + 1] = '\n';
    depfile->empty_rules.count += length + 2;
}

bool depfile_save(Depfile *depfile, const char *path, DioError *error) {
    append(depfile, "\n");
    depfile->out_of_memory |= !ARRAY_PUSH(depfile->empty_rules, '\0');
    if (!depfile->out_of_memory) append(depfile, depfile->empty_rules.items);
    bool saved = depfile->out_of_memory
                     ? error_no_memory(error)
                     : file_write_atomic(path, depfile->rules.items, depfile->rules.count, error);
    free(depfile->rules.items);
    free(depfile->empty_rules.items);
    *depfile = (Depfile){0};
    return saved;
}
