/* `fray backup`: copies a server's database, even while it runs. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "server/server.h"
#include "server/storage/copy.h"

int backup_command(int argc, char **argv)
{
    const char *path = server_defaults().database;
    const cli_option options[] = {
        {"db", 0, "DATABASE", "The SQLite file or postgresql:// URL to copy (fray.db)",
         .text = &path},
    };
    const cli_syntax syntax = {
        .command = "backup",
        .operands = "COPY",
        .description =
            "Writes a consistent copy of the database to a new SQLite file. Servers may be\n"
            "running. To restore, serve the copy with --db, or give it to `fray migrate`.",
        .examples = "fray backup --db fray.db monday.db",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (location_is_postgresql(arguments.operands[0])) {
        return cli_usage_error("backup", "the copy is a file; give the database as --db URL");
    }
    database db;
    int status = CLI_EXIT_OK;
    if (!database_open(&db, path, DATABASE_VISIT)) {
        status = cli_failure("cannot use %s: %s", db.name, db.error);
    } else if (!database_copy(&db, arguments.operands[0])) {
        status = cli_failure("%s", db.error);
    }
    database_close(&db);
    return status;
}
