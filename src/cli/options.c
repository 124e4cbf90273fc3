/* Parses a command line with getopt_long, checks the values, and prints --help. */
#include "cli/options.h"

#include "cli/report.h"

#include "fray/base.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LABEL_SIZE = 96,
    /* What getopt_long returns, apart from letters. */
    OPERAND_CODE = 1,
    FIRST_LONG_CODE = 256
};

static const cli_option help_option = {.name = "help", .letter = 'h', .help = "Show this help"};

/* The syntax's own options, then --help, then null. */
static const cli_option *option_at(const cli_syntax *syntax, size_t index)
{
    if (index < syntax->option_count) {
        return &syntax->options[index];
    }
    return index == syntax->option_count ? &help_option : NULL;
}

static int write_label(const cli_option *option, char label[LABEL_SIZE])
{
    char letter[] = {'-', option->letter, ',', 0};
    return snprintf(label, LABEL_SIZE, "%3s --%s %s", option->letter ? letter : "", option->name,
                    option->value ? option->value : "");
}

static void print_options(const cli_syntax *syntax)
{
    char label[LABEL_SIZE];
    int width = 0;
    for (size_t i = 0; option_at(syntax, i); i++) {
        int length = write_label(option_at(syntax, i), label);
        width = length > width ? length : width;
    }
    for (size_t i = 0; option_at(syntax, i); i++) {
        write_label(option_at(syntax, i), label);
        printf("  %-*s  %s\n", width, label, option_at(syntax, i)->help);
    }
}

static void print_help(const cli_syntax *syntax)
{
    printf("Usage: fray %s%s%s%s\n\n%s\n\nOptions:\n", syntax->command, syntax->operands ? " " : "",
           syntax->operands ? syntax->operands : "", syntax->option_count ? " [OPTIONS]" : "",
           syntax->description);
    print_options(syntax);
    if (syntax->examples) {
        printf("\nExamples:\n%s\n", syntax->examples);
    }
}

static int refuse_unknown(const cli_syntax *syntax, const char *word)
{
    char name[LABEL_SIZE];
    const char *start = word + strspn(word, "-");
    snprintf(name, sizeof name, "%.*s", (int)strcspn(start, "="), start);
    fray_suggestion near = {.wanted = name};
    for (size_t i = 0; option_at(syntax, i); i++) {
        fray_suggestion_offer(&near, option_at(syntax, i)->name);
    }
    if (near.best) {
        return cli_usage_error(syntax->command, "there is no option `%s`; did you mean `--%s`?",
                               word, near.best);
    }
    return cli_usage_error(syntax->command, "there is no option `%s`", word);
}

static bool store_number(const cli_option *option, const char *value)
{
    char *end = NULL;
    bool is_in_range = false;
    errno = 0;
    if (option->integer) {
        *option->integer = strtoll(value, &end, 10);
        is_in_range = *option->integer >= option->min && *option->integer <= option->max;
    } else {
        *option->number = strtod(value, &end);
        is_in_range =
            *option->number >= (double)option->min && *option->number <= (double)option->max;
    }
    return is_in_range && errno == 0 && end != value && !*end;
}

static int store_value(const cli_syntax *syntax, const cli_option *option, const char *value)
{
    if (option->text) {
        *option->text = value;
    } else if (option->list) {
        if (option->list->count == CLI_MAX_REPEATS) {
            return cli_usage_error(syntax->command, "--%s can be given at most %d times",
                                   option->name, CLI_MAX_REPEATS);
        }
        option->list->items[option->list->count++] = value;
    } else if (!store_number(option, value)) {
        return cli_usage_error(
            syntax->command, "--%s takes a %snumber from %" PRId64 " to %" PRId64 ", not `%s`",
            option->name, option->integer ? "whole " : "", option->min, option->max, value);
    }
    return CLI_EXIT_OK;
}

/* A command's syntax in the form that getopt_long takes. */
typedef struct getopt_tables {
    struct option names[CLI_MAX_OPTIONS + 2]; /* with --help and the terminator */
    char letters[2 * CLI_MAX_OPTIONS + 4];
} getopt_tables;

static void fill_tables(const cli_syntax *syntax, getopt_tables *tables)
{
    assert(syntax->option_count <= CLI_MAX_OPTIONS);
    /* "-" returns operands where they stand, even under POSIXLY_CORRECT. ":" silences errors. */
    *tables = (getopt_tables){.letters = "-:"};
    char *letter = tables->letters + 2;
    for (size_t i = 0; option_at(syntax, i); i++) {
        const cli_option *option = option_at(syntax, i);
        tables->names[i] =
            (struct option){option->name, option->value ? required_argument : no_argument, NULL,
                            FIRST_LONG_CODE + (int)i};
        if (option->letter) {
            *letter++ = option->letter;
        }
        if (option->letter && option->value) {
            *letter++ = ':';
        }
    }
}

/*
 * The option that getopt_long's `code` stands for, or null. Abbreviations such as --see are not
 * accepted, since a script that used one would break when a later release added an option.
 */
static const cli_option *option_for(const cli_syntax *syntax, int code, const char *word)
{
    if (code >= FIRST_LONG_CODE) {
        const cli_option *option = option_at(syntax, (size_t)(code - FIRST_LONG_CODE));
        return strcspn(word + 2, "=") == strlen(option->name) ? option : NULL;
    }
    for (size_t i = 0; code && option_at(syntax, i); i++) {
        if (option_at(syntax, i)->letter == code) {
            return option_at(syntax, i);
        }
    }
    return NULL;
}

/* Acts on one result of getopt_long. `word` is the argument that the option was written in. */
static int take_option(const cli_syntax *syntax, int code, const char *word, bool *is_help)
{
    bool is_mistake = code == '?' || code == ':';
    const cli_option *option = option_for(syntax, is_mistake ? optopt : code, word);
    if (!option) {
        return refuse_unknown(syntax, word);
    }
    if (code == '?') {
        return cli_usage_error(syntax->command, "--%s takes no value", option->name);
    }
    if (!option->value) {
        *(option->flag ? option->flag : is_help) = true;
        return CLI_EXIT_OK;
    }
    /* In `--seed --trace` the value was forgotten, but getopt_long takes --trace for it. */
    bool is_attached = word[1] == '-' ? strchr(word, '=') != NULL : word[2] != '\0';
    if (code == ':' || (!is_attached && strncmp(optarg, "--", 2) == 0)) {
        return cli_usage_error(syntax->command, "--%s needs a value: %s", option->name,
                               option->value);
    }
    return store_value(syntax, option, optarg);
}

static int check_operands(const cli_syntax *syntax, const cli_arguments *arguments)
{
    if (arguments->count < syntax->min_operands) {
        return cli_usage_error(syntax->command, "`fray %s` needs %s", syntax->command,
                               syntax->operands);
    }
    if (arguments->count > syntax->max_operands) {
        return cli_usage_error(syntax->command, "`%s` is one argument too many",
                               arguments->operands[syntax->max_operands]);
    }
    return CLI_EXIT_OK;
}

bool cli_parse(const cli_syntax *syntax, int argc, char **argv, cli_arguments *arguments)
{
    *arguments = (cli_arguments){.operands = argv + 1};
    getopt_tables tables;
    fill_tables(syntax, &tables);
    bool is_help = false;
    optind = 0; /* resets getopt_long: `fray help run` parses twice */
    while (!is_help && arguments->exit_status == CLI_EXIT_OK) {
        const char *word = argv[optind ? optind : 1];
        int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1) {
            break;
        }
        if (code == OPERAND_CODE) {
            arguments->operands[arguments->count++] = optarg;
        } else {
            arguments->exit_status = take_option(syntax, code, word, &is_help);
        }
    }
    while (optind < argc) { /* what follows "--" */
        arguments->operands[arguments->count++] = argv[optind++];
    }
    if (is_help) {
        print_help(syntax);
        return false;
    }
    if (arguments->exit_status == CLI_EXIT_OK) {
        arguments->exit_status = check_operands(syntax, arguments);
    }
    return arguments->exit_status == CLI_EXIT_OK;
}
