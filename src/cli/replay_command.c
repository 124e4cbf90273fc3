/* `fray replay`: verifies a recording, or shows it in a browser. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "cli/share.h"

#include "record/replay.h"
#include "server/viewer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void print_count(const char *before, uint64_t count, const char *noun)
{
    printf("%s%" PRIu64 " %s%s", before, count, noun, count == 1 ? "" : "s");
}

static void print_match(const replay_result *result)
{
    if (result->ticks == 0) {
        puts("The recording holds no tick.");
        return;
    }
    print_count("Every hash matches: ", result->ticks, "tick");
    printf(" (%.1f s), up to tick %" PRIu64 " with hash %016" PRIx64 ".\n",
           (double)result->ticks / result->tick_rate, result->last_tick, result->last_hash);
    print_count("Replayed ", result->orders, "order");
    print_count(", ", result->arrivals, "arrival");
    print_count(", ", result->answers, "host answer");
    print_count(" and ", result->reloads, "reload");
    print_count(", and checked ", result->keyframes, "keyframe");
    puts(".");
}

static int verify(const char *path)
{
    replay_result result = replay_verify(path);
    if (result.verdict == REPLAY_OTHER_VERSION) {
        return cli_failure("%s %s; --watch still shows it", path, result.cause);
    }
    if (result.verdict == REPLAY_UNREADABLE && result.ticks > 0) {
        return cli_failure("%s %s; it matches up to tick %" PRIu64, path, result.cause,
                           result.last_tick);
    }
    if (result.verdict != REPLAY_MATCHES) {
        return cli_failure("%s %s", path, result.cause);
    }
    print_match(&result);
    if (result.missing_ticks > 0) {
        print_count("It lacks ", result.missing_ticks, "tick");
        puts(", left out while the disk was too slow.");
    }
    if (!result.has_ending) {
        puts("It was cut off there, or is still being written.");
    }
    return CLI_EXIT_OK;
}

static int show(chapter_index *shown, const char *path, int port)
{
    const char *problem = chapter_index_problem(shown);
    if (chapter_index_tick_count(shown) == 0) {
        return cli_failure("%s %s", path, problem != NULL ? problem : "holds no tick to show");
    }
    if (problem != NULL) {
        cli_failure("%s %s; showing what comes before", path, problem);
    }
    char *page = cli_share_path("web");
    if (page != NULL) {
        viewer_serve(shown, page, port);
        cli_failure("cannot listen on 127.0.0.1 port %d; see --port", port);
    }
    free(page);
    return CLI_EXIT_FAILURE;
}

static int watch(const char *path, int port)
{
    chapter_index *shown = chapter_index_open(path);
    int exit_status = show(shown, path, port);
    chapter_index_close(shown);
    return exit_status;
}

int replay_command(int argc, char **argv)
{
    bool is_watching = false;
    int64_t port = 0;
    const cli_option options[] = {
        {"watch", 0, NULL, "Show it in a browser instead, until Ctrl-C", .flag = &is_watching},
        {"port", 0, "PORT", "Where to show it, on 127.0.0.1 (a free one)", .integer = &port,
         .max = UINT16_MAX},
    };
    const cli_syntax syntax = {
        .command = "replay",
        .operands = "FILE",
        .description = "Runs a recording again and verifies the hash of every tick, or names the "
                       "first that differs.\n"
                       "`fray run --record` and `fray serve --record` make recordings.",
        .examples = "  fray replay duel.frayrec\n"
                    "  fray replay duel.frayrec --watch",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = 1,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (port != 0 && !is_watching) {
        return cli_usage_error("replay", "--port needs --watch");
    }
    return is_watching ? watch(arguments.operands[0], (int)port) : verify(arguments.operands[0]);
}
