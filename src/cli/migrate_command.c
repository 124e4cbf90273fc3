/* `fray migrate`: moves a game from one database to another. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "server/storage/copy.h"
#include "server/storage/location.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static int migrate(database *source, const char *target)
{
    int64_t accounts = database_number(source, "SELECT count(*) FROM accounts");
    int64_t characters = database_number(source, "SELECT count(account) FROM characters");
    if (!database_copy(source, target)) {
        return cli_failure("%s", source->error);
    }
    char *name = database_display_name(target);
    printf("Copied %" PRId64 " account%s and %" PRId64 " character%s to %s\n", accounts,
           accounts == 1 ? "" : "s", characters, characters == 1 ? "" : "s", name);
    free(name);
    return CLI_EXIT_OK;
}

int migrate_command(int argc, char **argv)
{
    const char *from = NULL;
    const char *to = NULL;
    const cli_option options[] = {
        {"from", 0, "DATABASE", "A SQLite file or a postgresql:// URL that no server is using",
         .text = &from},
        {"to", 0, "DATABASE", "An empty PostgreSQL database, or a file that does not exist",
         .text = &to},
    };
    const cli_syntax syntax = {
        .command = "migrate",
        .description = "Copies a game's whole database to another, or on any failure none of it.\n"
                       "The first is kept. Afterwards, serve the second with --db.",
        .examples = "fray migrate --from game.db --to postgresql://fray@db.example.com/game",
        .options = options,
        .option_count = CLI_COUNT(options),
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (from == NULL || to == NULL) {
        return cli_usage_error("migrate", "give both --from and --to");
    }
    database source;
    int status = database_open(&source, from, DATABASE_EXPORT)
                     ? migrate(&source, to)
                     : cli_failure("cannot use %s: %s", source.name, source.error);
    database_close(&source);
    return status;
}
