/* `fray bots`: a load test. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "memory/heap.h"
#include "tools/bots/swarm.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_BOTS = 60000, /* each takes a port */
    MAX_SECONDS = 86400,
    MAX_URLS = 64
};

static int report(const load_stats *stats, bool is_json)
{
    fray_status status = FRAY_OK;
    if (is_json) {
        status = stats_print_json(stats, stdout);
    } else {
        stats_print(stats, stdout);
    }
    fflush(stdout);
    if (status != FRAY_OK) {
        return cli_failure("cannot write the report: %s", fray_status_name(status));
    }
    if (stats->failed + stats->dropped > 0) {
        return cli_failure("%" PRIu64 " of %" PRIu64 " bots could not join, and %" PRIu64
                           " were dropped",
                           stats->failed, stats->bots, stats->dropped);
    }
    return CLI_EXIT_OK;
}

static int run(const swarm_options *options, bool is_json)
{
    if (options->ca_file != NULL && access(options->ca_file, R_OK) != 0) {
        return cli_failure("cannot read %s: %s", options->ca_file, strerror(errno));
    }
    if (isatty(STDERR_FILENO)) {
        fprintf(stderr, "Joining for %.0f s and playing for %g s. Ctrl-C ends it early.\n",
                (double)options->count / options->rate, options->seconds);
    }
    load_stats *stats = heap_zeroed(1, sizeof *stats);
    const char *problem = swarm_run(options, stats);
    int status = problem != NULL ? cli_failure("%s", problem) : report(stats, is_json);
    free(stats);
    return status;
}

int bots_command(int argc, char **argv)
{
    swarm_options set = {.count = 10, .rate = 200, .seconds = 10};
    bool is_json = false;
    /* clang-format off */
    const cli_option options[] = {
        {"bots", 'n', "N", "How many (10)", .integer = &set.count, .min = 1, .max = MAX_BOTS},
        {"seconds", 0, "S", "How long they play, once all have joined (10)",
         .number = &set.seconds, .min = 1, .max = MAX_SECONDS},
        {"rate", 0, "N", "How many connect in a second (200)",
         .number = &set.rate, .min = 1, .max = MAX_BOTS},
        {"accounts", 0, "NAME", "Sign in as NAME1, NAME2 and so on, with $FRAY_BOTS_PASSWORD",
         .text = &set.accounts.prefix},
        {"create", 0, NULL, "Create those accounts", .flag = &set.accounts.are_new},
        {"tls-ca", 0, "FILE", "Trust this PEM certificate, such as a self-signed one",
         .text = &set.ca_file},
        {"json", 0, NULL, "Report as JSON", .flag = &is_json},
    };
    /* clang-format on */
    const cli_syntax syntax = {
        .command = "bots",
        .operands = "URL...",
        .description =
            "Loads a server of yours with players who send an input every tick, read their\n"
            "snapshots and fight monsters. It fails if any cannot join or is dropped. All come\n"
            "from one address, so give `fray serve` a --max-per-address that lets them in.\n"
            "They take several URLs in turn. Without --accounts they are guests, and not saved.",
        .examples = "fray bots http://127.0.0.1:8080 -n 500 --seconds 60",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = MAX_URLS,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    swarm_address servers[MAX_URLS];
    for (int i = 0; i < arguments.count; i++) {
        if (!swarm_read_url(arguments.operands[i], &servers[i])) {
            return cli_usage_error("bots", "a URL is written like http://127.0.0.1:8080, not %s",
                                   arguments.operands[i]);
        }
    }
    set.servers = servers;
    set.server_count = (size_t)arguments.count;
    set.accounts.password = getenv("FRAY_BOTS_PASSWORD");
    if (set.accounts.prefix != NULL && set.accounts.password == NULL) {
        return cli_usage_error("bots", "--accounts needs their password in FRAY_BOTS_PASSWORD");
    }
    if (set.accounts.prefix == NULL && set.accounts.are_new) {
        return cli_usage_error("bots", "--create needs --accounts");
    }
    return run(&set, is_json);
}
