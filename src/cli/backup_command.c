/* `fray backup`: copies a server's database, even while it runs. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "server/server.h"
#include "server/storage/database.h"

int backup_command(int argc, char **argv)
{
    const char *path = server_defaults().database;
    const cli_option options[] = {
        {"db", 0, "FILE", "The database to copy (fray.db)", .text = &path},
    };
    const cli_syntax syntax = {
        .command = "backup",
        .operands = "COPY",
        .description = "Writes a consistent copy of the database to a new file. The server may be\n"
                       "running. To restore, serve the copy with --db.",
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
    database db;
    int status = CLI_EXIT_OK;
    if (!database_open(&db, path, DATABASE_VISIT)) {
        status = cli_failure("cannot use %s: %s", path, db.error);
    } else if (!database_copy(&db, arguments.operands[0])) {
        status = cli_failure("cannot write %s: %s", arguments.operands[0], db.error);
    }
    database_close(&db);
    return status;
}
