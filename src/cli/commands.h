/* The commands of the `fray` program. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

/*
 * X(name, summary), in the order that --help lists them. Each is `name_command`, in
 * name_command.c: it gets its own name as argv[0], and returns a cli_exit.
 */
/* clang-format off */
#define CLI_COMMANDS(X) \
    /* For designers. */ \
    X(new, "Write a small world to start from") \
    X(check, "Validate a world, a scenario or a map") \
    X(map, "Show what was recognised in a Tiled map") \
    X(schema, "Print a JSON Schema for editors, or the content reference") \
    X(compile, "Write a world as one file that the core alone can load") \
    /* Playing scenarios. */ \
    X(run, "Play a scenario and print its combat log") \
    X(test, "Play scenarios and check their expectations") \
    X(sim, "Play a scenario many times and report its balance") \
    X(replay, "Verify a recording, or watch it in a browser") \
    /* For operators. */ \
    X(serve, "Run a world for browsers and MUD clients") \
    X(role, "Make an account a player, a builder or an admin") \
    X(password, "Reset the password of an account") \
    X(backup, "Copy the database, even from a running server") \
    X(migrate, "Move a game from SQLite to PostgreSQL, or back") \
    X(cluster, "Show a cluster's nodes, or drain one") \
    X(bots, "Load a server with players who fight, and report how it copes") \
    X(help, "Show the help of a command")
/* clang-format on */

#define CLI_DECLARE_COMMAND(name, summary) int name##_command(int argc, char **argv);
CLI_COMMANDS(CLI_DECLARE_COMMAND)

#endif
