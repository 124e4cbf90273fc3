/* `fray password`: gives an account a new password, for a player who has lost theirs. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "server/server.h"
#include "server/storage/storage.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum {
    INVENTED_LENGTH = 16,
    LINE_SIZE = PASSWORD_MAX_LENGTH + sizeof "\r\n"
};

/* 80 bits, with none of the letters and digits that are mistaken for each other. */
static void invent(char password[LINE_SIZE])
{
    static const char alphabet[] = "abcdefghijkmnpqrstuvwxyz23456789";
    for (size_t i = 0; i < INVENTED_LENGTH; i++) {
        password[i] = alphabet[randombytes_uniform(sizeof alphabet - 1)];
    }
}

static void read_line(char password[LINE_SIZE])
{
    if (fgets(password, LINE_SIZE, stdin) != NULL) {
        password[strcspn(password, "\r\n")] = '\0';
    }
}

static int reset(storage *store, const char *name, const char *password, bool shows_password)
{
    stored_account account;
    storage_result result = storage_find_account(store, name, &account);
    if (result == STORAGE_ABSENT) {
        return cli_failure("there is no account `%s`", name);
    }
    if (result == STORAGE_OK && !password_hash(password, account.password_hash)) {
        return cli_failure("cannot hash the password: %s", strerror(errno));
    }
    result = result == STORAGE_OK ? storage_set_password(store, &account) : result;
    if (result != STORAGE_OK) {
        return cli_failure("%s", result == STORAGE_FAILED ? store->db.error
                                                          : "its password has just been changed");
    }
    printf("%s%s%s\n", account.name, shows_password ? "\t" : "", shows_password ? password : "");
    return CLI_EXIT_OK;
}

static int reset_in(const char *path, const char *name, bool reads_stdin)
{
    char password[LINE_SIZE] = "";
    (reads_stdin ? read_line : invent)(password);
    if (password_problem(password) != NULL) {
        return cli_failure("%s", password_problem(password));
    }
    storage store;
    int status = storage_open(&store, path, DATABASE_EDIT)
                     ? reset(&store, name, password, !reads_stdin)
                     : cli_failure("cannot use %s: %s", store.db.name, store.db.error);
    storage_close(&store);
    return status;
}

int password_command(int argc, char **argv)
{
    const char *path = server_defaults().database;
    bool reads_stdin = false;
    const cli_option options[] = {
        {"db", 0, "DATABASE", "The server's SQLite file or postgresql:// URL (fray.db)",
         .text = &path},
        {"stdin", 0, NULL, "Read the new password from standard input", .flag = &reads_stdin},
    };
    const cli_syntax syntax = {
        .command = "password",
        .operands = "ACCOUNT",
        .description = "Gives an account a random password, and prints it. The account is signed\n"
                       "out everywhere; a running server follows within a second.",
        .examples = "fray password ana",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (sodium_init() < 0) {
        return cli_failure("cannot start libsodium");
    }
    return reset_in(path, arguments.operands[0], reads_stdin);
}
