/* `fray role`: makes an account a player, a builder or an admin. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "server/server.h"
#include "server/storage/storage.h"

#include <stdio.h>

static void print_role(void *context, int64_t account, const char *name, enum role role)
{
    (void)context;
    (void)account;
    printf("%s\t%s\n", name, role_name(role));
}

/* Without a role, it only shows the account's. */
static int grant(storage *store, const char *name, enum role role)
{
    stored_account account;
    storage_result result = role == ROLE_NONE ? STORAGE_OK : storage_set_role(store, name, role);
    if (result == STORAGE_OK) {
        result = storage_find_account(store, name, &account);
    }
    if (result == STORAGE_ABSENT) {
        return cli_failure("there is no account `%s`; its owner creates it by signing up", name);
    }
    if (result != STORAGE_OK) {
        return cli_failure("%s", store->db.error);
    }
    print_role(NULL, account.id, account.name, account.role);
    return CLI_EXIT_OK;
}

int role_command(int argc, char **argv)
{
    const char *path = server_defaults().database;
    const cli_option options[] = {
        {"db", 0, "DATABASE", "The server's SQLite file or postgresql:// URL (fray.db)",
         .text = &path},
    };
    const cli_syntax syntax = {
        .command = "role",
        .operands = "[ACCOUNT [player|builder|admin]]",
        .description = "Sets or shows an account's role, or lists the builders and admins.\n"
                       "A running server follows a change within a second.",
        .examples = "fray role ana builder",
        .options = options,
        .option_count = CLI_COUNT(options),
        .max_operands = 2,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    enum role role = arguments.count == 2 ? role_named(arguments.operands[1]) : ROLE_NONE;
    if (arguments.count == 2 && role == ROLE_NONE) {
        return cli_usage_error("role", "a role is player, builder or admin, not `%s`",
                               arguments.operands[1]);
    }
    storage store;
    int status = CLI_EXIT_OK;
    if (!storage_open(&store, path, DATABASE_EDIT)) {
        status = cli_failure("cannot use %s: %s", store.db.name, store.db.error);
    } else if (arguments.count > 0) {
        status = grant(&store, arguments.operands[0], role);
    } else if (!storage_each_privileged(&store, print_role, NULL)) {
        status = cli_failure("%s", store.db.error);
    }
    storage_close(&store);
    return status;
}
