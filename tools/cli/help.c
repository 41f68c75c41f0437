#include "help.h"

#include "arguments.h"
#include "terminal.h"

#include <string.h>

enum { MEANING_COLUMN = 28, PAGE_WIDTH = 80 };

void help_print_entry(FILE *stream, const char *term, const char *meaning) {
    int column = fprintf(stream, "  %s", term);
    bool needs_new_line = column + 2 > MEANING_COLUMN;
    while (*meaning) {
        int length = (int)strcspn(meaning, " ");
        if (needs_new_line || column + 1 + length > PAGE_WIDTH) {
            fputc('\n', stream);
            column = 0;
            needs_new_line = false;
        }
        int gap = column < MEANING_COLUMN ? MEANING_COLUMN - column : 1;
        fprintf(stream, "%*s%.*s", gap, "", length, meaning);
        column += gap + length;
        meaning += length;
        meaning += strspn(meaning, " ");
    }
    fputc('\n', stream);
}

void help_print_overview(FILE *stream, const Command *const *commands) {
    fputs("Usage: diorama COMMAND [FLAGS]\n\nCommands:\n", stream);
    for (const Command *const *command = commands; *command; command++) {
        Line term = {0};
        line_add(&term, "%s %s", (*command)->name, (*command)->synopsis);
        help_print_entry(stream, term.text, (*command)->summary);
    }
    fputs("\nFILE is a model (glTF, OBJ or block JSON), a Tiled map, a scene or an effect.\n",
          stream);
    fputs("\nFlags:\n", stream);
    help_print_entry(stream, "-h, --help", "Print this help, or after a command its own");
    help_print_entry(stream, "--version", "Print the version");
    fputs("\nExamples:\n", stream);
    for (const Command *const *command = commands; *command; command++) {
        fprintf(stream, "  %s\n", (*command)->example);
    }
}

static void print_flag(const Flag *flag) {
    Line term = {0};
    if (flag->alias) line_add_item(&term, "%s", flag->alias);
    line_add_item(&term, "%s", flag->name);
    if (flag->value) line_add(&term, " %s", flag->value);
    help_print_entry(stdout, term.text, flag->help);
}

void help_print_command(const Command *command) {
    printf("Usage: diorama %s %s [FLAGS]\n\n%s.\n\nFlags:\n", command->name, command->synopsis,
           command->summary);
    for (const Flag *const *flag = command->flags; *flag; flag++) print_flag(*flag);
    print_flag(&help_flag);
    if (command->print_more_help) command->print_more_help();
    printf("\nExample:\n  %s\n", command->example);
}
