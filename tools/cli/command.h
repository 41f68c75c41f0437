// A command is a row of data, from which both the parsing and the help derive. To add one, define
// a Command in a file of its own and list it in main.c.
#ifndef DIORAMA_CLI_COMMAND_H
#define DIORAMA_CLI_COMMAND_H

typedef struct Arguments Arguments;

typedef enum ExitStatus { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_WRONG_USAGE = 2 } ExitStatus;

typedef struct Flag {
    const char *name;  // with its dashes
    const char *alias; // a short form such as "-o", or NULL
    const char *value; // what the help calls its value; NULL if it takes none
    const char *help;
} Flag;

typedef struct Command {
    const char *name;
    const char *synopsis; // what follows the name, leaving out the optional flags
    const char *summary;
    const char *example;
    int least_operands, most_operands;
    const Flag *const *flags;      // ends with NULL
    void (*print_more_help)(void); // may be NULL
    ExitStatus (*run)(const Arguments *arguments);
} Command;

extern const Command view_command, render_command, inspect_command, import_command, pack_command,
    new_command, studio_command;

#endif
