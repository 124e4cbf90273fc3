/* The option parser that every command shares. A command's syntax is also its --help. */
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CLI_COUNT(array) (sizeof(array) / sizeof(array)[0])

enum {
    CLI_MAX_OPTIONS = 64, /* of one command */
    CLI_MAX_REPEATS = 32
};

/* The values of an option that may be repeated. They point into argv. */
typedef struct cli_list {
    const char *items[CLI_MAX_REPEATS];
    size_t count;
} cli_list;

/* Written `--name VALUE`, `--name=VALUE` or `-l VALUE`, anywhere before a lone `--`. */
typedef struct cli_option {
    const char *name;  /* without its dashes */
    char letter;       /* or 0 */
    const char *value; /* what the help calls its value, such as "FILE"; null for a flag */
    const char *help;
    /* Exactly one of these five receives it. An absent option leaves it as it was. */
    bool *flag;
    const char **text;
    int64_t *integer;
    double *number;
    cli_list *list;
    int64_t min, max; /* for an integer or a number; both are allowed */
} cli_option;

typedef struct cli_syntax {
    const char *command;
    const char *operands;    /* for the usage line, such as "PATH..."; may be null */
    const char *description; /* lines of at most 100 columns */
    const char *examples;    /* lines too; may be null */
    const cli_option *options;
    size_t option_count;
    int min_operands, max_operands;
} cli_syntax;

typedef struct cli_arguments {
    char **operands; /* within argv, which is reordered */
    int count;
    int exit_status; /* what to return when cli_parse says to stop */
} cli_arguments;

/* False if the command should stop: its help was printed, or a mistake was reported. */
bool cli_parse(const cli_syntax *syntax, int argc, char **argv, cli_arguments *arguments);

#endif
