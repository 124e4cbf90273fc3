/* The `fray` program: finds the command and runs it. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"

#include "fray/base.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct command {
    const char *name;
    const char *summary;
    int (*run)(int argc, char **argv);
} command;

#define COMMAND_ENTRY(name, summary) {#name, summary, name##_command},
static const command commands[] = {CLI_COMMANDS(COMMAND_ENTRY)};

static void print_overview(FILE *out)
{
    fputs("Fray, a combat and NPC engine for online RPGs.\n\n"
          "Usage: fray COMMAND [ARGUMENTS]\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < CLI_COUNT(commands); i++) {
        fprintf(out, "  %-8s  %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nEvery command has --help, and `fray --version` prints the version.\n"
          "Exit status: 0 success, 1 bad content or a failed check, 2 wrong usage.\n",
          out);
}

static int start_command(int argc, char **argv)
{
    fray_suggestion near = {.wanted = argv[0]};
    for (size_t i = 0; i < CLI_COUNT(commands); i++) {
        if (strcmp(commands[i].name, argv[0]) == 0) {
            return commands[i].run(argc, argv);
        }
        fray_suggestion_offer(&near, commands[i].name);
    }
    if (near.best) {
        return cli_usage_error(NULL, "there is no command `%s`; did you mean `%s`?", argv[0],
                               near.best);
    }
    return cli_usage_error(NULL, "there is no %s `%s`", argv[0][0] == '-' ? "option" : "command",
                           argv[0]);
}

int help_command(int argc, char **argv)
{
    const cli_syntax syntax = {
        .command = "help",
        .operands = "[COMMAND]",
        .description = "Lists the commands, or shows the help of one.",
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (arguments.count == 0) {
        print_overview(stdout);
        return CLI_EXIT_OK;
    }
    char help_option[] = "--help";
    return start_command(2, (char *[]){arguments.operands[0], help_option, NULL});
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return CLI_EXIT_USAGE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        return help_command(argc - 1, argv + 1);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("fray %s\n", fray_version());
        return CLI_EXIT_OK;
    }
    return start_command(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
    int status = dispatch(argc, argv);
    /* A result that never reached its file, as on a full disk, is no success. */
    errno = EIO;
    if (fflush(stdout) != 0 || ferror(stdout)) {
        return cli_failure("cannot write to standard output: %s", strerror(errno));
    }
    return status;
}
