// The files of a new game, from tools/template, with the game's names filled in.
#ifndef DIORAMA_CLI_NEW_TEMPLATE_H
#define DIORAMA_CLI_NEW_TEMPLATE_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

typedef struct TemplateFile {
    const char *path; // in the game's folder; NULL ends the list
    const unsigned char *bytes;
    const size_t *size;
    bool has_blanks;
} TemplateFile;

extern const TemplateFile template_files[];

// What goes in the blanks, each already fit for the language around it.
typedef struct Blanks {
    char name[80];                // @NAME@, the program's: ASCII letters, digits, - and _
    char title[4 * NAME_MAX + 1]; // @TITLE@, inside a C string
    char hint[2 * PATH_MAX + 16]; // @HINT@, arguments of find_package that lead to this Diorama
} Blanks;

// `folder_name` is the last part of the game's path.
void blanks_choose(Blanks *blanks, const char *folder_name);

// A failure shows in ferror(stream).
void template_write(FILE *stream, const TemplateFile *file, const Blanks *blanks);

#endif
