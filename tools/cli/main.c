#include "arguments.h"
#include "help.h"
#include "terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const Command *const commands[] = {
    &view_command, &render_command, &inspect_command, &import_command,
    &pack_command, &new_command,    &studio_command,  NULL};

static const Command *find_command(const char *name) {
    Line names = {0};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0) return *command;
        line_add_item(&names, "%s", (*command)->name);
    }
    say_error("'%s' is not a command; the commands are: %s", name, names.text);
    fputs("Try 'diorama --help'.\n", stderr);
    return NULL;
}

static ExitStatus run_command(const Command *command, int word_count, char **words) {
    Arguments arguments = {.items = calloc((size_t)word_count + 1, sizeof(Argument))};
    if (!arguments.items) {
        say_error("out of memory");
        return EXIT_FAILED;
    }
    ExitStatus status = EXIT_DONE;
    if (!arguments_parse(&arguments, command, word_count, words)) {
        status = EXIT_WRONG_USAGE;
    } else if (arguments_text(&arguments, &help_flag)) {
        help_print_command(command);
    } else {
        status = command->run(&arguments);
    }
    if (status == EXIT_WRONG_USAGE) fprintf(stderr, "Try 'diorama %s --help'.\n", command->name);
    free(arguments.items);
    return status;
}

static ExitStatus run(int word_count, char **words) {
    if (word_count < 1) {
        help_print_overview(stderr, commands);
        return EXIT_WRONG_USAGE;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("diorama %s\n", dio_version());
        return EXIT_DONE;
    }
    if (strcmp(words[0], help_flag.name) == 0 || strcmp(words[0], help_flag.alias) == 0) {
        help_print_overview(stdout, commands);
        return EXIT_DONE;
    }
    const Command *command = find_command(words[0]);
    return command ? run_command(command, word_count - 1, words + 1) : EXIT_WRONG_USAGE;
}

int main(int argc, char **argv) {
    ExitStatus status = run(argc - 1, argv + 1);
    // A script must not take a cut-off result for a whole one.
    bool flushed = fflush(stdout) == 0;
    if (!flushed || ferror(stdout)) {
        say_error("cannot write to standard output: %s", strerror(flushed ? EIO : errno));
        return EXIT_FAILED;
    }
    return (int)status;
}
