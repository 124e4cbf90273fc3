/* Parses a command line against a command's syntax. */
#include "cli/options.h"

#include "cli/report.h"

#include "fray/base.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LABEL_SIZE = 96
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

/* Also gives the value that is part of the word, as in --seed=7 or -n7, or null. */
static const cli_option *find_option(const cli_syntax *syntax, const char *word, const char **value)
{
    bool is_long = word[1] == '-';
    size_t length = is_long ? strcspn(word + 2, "=") : 0;
    for (size_t i = 0; option_at(syntax, i); i++) {
        const cli_option *option = option_at(syntax, i);
        if (is_long && strncmp(word + 2, option->name, length) == 0 && !option->name[length]) {
            *value = word[2 + length] ? word + 3 + length : NULL;
            return option;
        }
        if (!is_long && word[1] == option->letter && (option->value || !word[2])) {
            *value = word[2] ? word + 2 : NULL;
            return option;
        }
    }
    return NULL;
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

/* Reads the option at argv[*index], and moves on to its value if that is the next word. */
static int read_option(const cli_syntax *syntax, int argc, char **argv, int *index, bool *is_help)
{
    const char *value = NULL;
    const cli_option *option = find_option(syntax, argv[*index], &value);
    if (!option) {
        return refuse_unknown(syntax, argv[*index]);
    }
    if (!option->value) {
        if (value) {
            return cli_usage_error(syntax->command, "--%s takes no value", option->name);
        }
        *(option->flag ? option->flag : is_help) = true;
        return CLI_EXIT_OK;
    }
    if (!value && (*index + 1 == argc || strncmp(argv[*index + 1], "--", 2) == 0)) {
        return cli_usage_error(syntax->command, "--%s needs a value: %s", option->name,
                               option->value);
    }
    return store_value(syntax, option, value ? value : argv[++*index]);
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
    bool options_are_over = false;
    bool is_help = false;
    for (int i = 1; i < argc && !is_help && arguments->exit_status == CLI_EXIT_OK; i++) {
        if (options_are_over || argv[i][0] != '-' || !argv[i][1]) {
            arguments->operands[arguments->count++] = argv[i];
        } else if (strcmp(argv[i], "--") == 0) {
            options_are_over = true;
        } else {
            arguments->exit_status = read_option(syntax, argc, argv, &i, &is_help);
        }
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
