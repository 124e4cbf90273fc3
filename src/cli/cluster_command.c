/* `fray cluster`: shows a cluster's nodes, and drains one. It speaks only to the database. */
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/report.h"
#include "server/base/clock.h"
#include "server/storage/location.h"
#include "server/storage/storage.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const double poll_seconds = 0.2;

typedef struct cluster_view {
    storage store;
    buffer records;
    const node_record *nodes;
    size_t count;
} cluster_view;

static bool read_nodes(cluster_view *view)
{
    view->records.size = 0;
    bool is_read = storage_list_nodes(&view->store, &view->records);
    view->nodes = (const node_record *)view->records.data;
    view->count = view->records.size / sizeof *view->nodes;
    return is_read;
}

static int fail_to_use(const cluster_view *view)
{
    return cli_failure("cannot use %s: %s", view->store.db.name, view->store.db.error);
}

static const char *roles_of(const node_record *node)
{
    if ((node->roles & NODE_ZONES) == 0) {
        return "gateway";
    }
    return (node->roles & NODE_GATEWAY) != 0 ? "both" : "zones";
}

static const char *state_of(const node_record *node)
{
    if (node->is_alone) {
        return "alone";
    }
    if (node->silence >= STORAGE_SILENT_SECONDS) {
        return "silent";
    }
    if (!node->is_on_bus) {
        return "off-bus";
    }
    if (node->is_draining) {
        return node->zones > 0 ? "draining" : "drained";
    }
    return "up";
}

/* The name comes last, since its width on a terminal is not known. */
static void print_node(const node_record *node)
{
    buffer name = {0};
    text_add_line(&name, node->name);
    printf("%4" PRId64 "  %-7s  %-8s  %5" PRId64 "s  %7" PRId64 "  %5" PRId64 "  %7" PRId64
           "  %016" PRIx64 "  %10" PRIu32 "  %s\n",
           node->id, roles_of(node), state_of(node), node->silence, node->connections, node->zones,
           node->players, node->content, node->simulation, buffer_text(&name));
    buffer_free(&name);
}

static int show_status(const cluster_view *view)
{
    if (view->count == 0) {
        puts("No node is running.");
        return CLI_EXIT_OK;
    }
    puts("NODE  ROLES    STATE     SILENT  CLIENTS  ZONES  PLAYERS  CONTENT           SIMULATION  "
         "NAME");
    bool content_differs = false;
    bool simulation_differs = false;
    for (size_t i = 0; i < view->count; i++) {
        print_node(&view->nodes[i]);
        content_differs |= view->nodes[i].content != view->nodes[0].content;
        simulation_differs |= view->nodes[i].simulation != view->nodes[0].simulation;
    }
    if (content_differs) {
        puts("The nodes have different content. No zone moves live between those that differ.");
    }
    if (simulation_differs) {
        puts("The nodes have different simulation versions. No zone moves live between those that "
             "differ.");
    }
    return CLI_EXIT_OK;
}

/* An id comes before a name. Null, having said why, unless exactly one fits. */
static const node_record *choose_node(const cluster_view *view, const char *wanted)
{
    const node_record *named = NULL;
    size_t count = 0;
    for (size_t i = 0; i < view->count; i++) {
        char id[sizeof "-9223372036854775808"];
        snprintf(id, sizeof id, "%" PRId64, view->nodes[i].id);
        if (strcmp(id, wanted) == 0) {
            return &view->nodes[i];
        }
        if (strcmp(view->nodes[i].name, wanted) == 0) {
            named = &view->nodes[i];
            count++;
        }
    }
    if (count == 0) {
        cli_failure("there is no node `%s`; `fray cluster status` lists them", wanted);
    } else if (count > 1) {
        cli_failure("%zu nodes are called `%s`; give the id of one", count, wanted);
    }
    return count == 1 ? named : NULL;
}

/* With `must_be_alike`, one that can take its zones live. */
static bool has_other_host(const cluster_view *view, const node_record *drained, bool must_be_alike)
{
    for (size_t i = 0; i < view->count; i++) {
        const node_record *node = &view->nodes[i];
        bool is_alike =
            node->content == drained->content && node->simulation == drained->simulation;
        if (node != drained && (node->roles & NODE_ZONES) != 0 && (is_alike || !must_be_alike) &&
            strcmp(state_of(node), "up") == 0) {
            return true;
        }
    }
    return false;
}

static const node_record *find_node(const cluster_view *view, node_id id)
{
    for (size_t i = 0; i < view->count; i++) {
        if (view->nodes[i].id == id) {
            return &view->nodes[i];
        }
    }
    return NULL;
}

/*
 * A zone may have been on its way to the node as the drain began, so the node must have renewed its
 * lease since then, and still have none.
 */
static int await_drain(cluster_view *view, node_id id, double timeout)
{
    double deadline = clock_now() + timeout;
    int64_t first_renewal = -1;
    for (;;) {
        if (!read_nodes(view)) {
            return fail_to_use(view);
        }
        const node_record *node = find_node(view, id);
        if (node == NULL) {
            return cli_failure("node %" PRId64 " has left before it was drained", id);
        }
        if (!node->is_draining) {
            return cli_failure("the drain of node %" PRId64 " has been undone", id);
        }
        first_renewal = first_renewal < 0 ? node->renewals : first_renewal;
        if (node->zones == 0 && node->renewals > first_renewal) {
            printf("Node %" PRId64 " has no zones, and can be stopped.\n", id);
            return CLI_EXIT_OK;
        }
        if (clock_now() > deadline) {
            return cli_failure("node %" PRId64 " is not drained after %g s (zones left: %" PRId64
                               "); it stays draining, and its log may say why",
                               id, timeout, node->zones);
        }
        clock_sleep(poll_seconds);
    }
}

static int set_draining(cluster_view *view, node_id id, bool is_draining)
{
    storage_result result = storage_drain(&view->store, id, is_draining);
    if (result == STORAGE_ABSENT) {
        return cli_failure("node %" PRId64 " has just left", id);
    }
    return result == STORAGE_OK ? CLI_EXIT_OK : fail_to_use(view);
}

static int drain(cluster_view *view, const node_record *node, double timeout)
{
    if ((node->roles & NODE_ZONES) == 0) {
        return cli_failure("node %" PRId64 " is a gateway, and has no zones; when it is stopped, "
                           "its clients resume through another",
                           node->id);
    }
    if (!has_other_host(view, node, false)) {
        return cli_failure("no other zone host is up to take the zones of node %" PRId64
                           "; start one first",
                           node->id);
    }
    if (!has_other_host(view, node, true)) {
        puts("No other host has its content and simulation version, so its zones start afresh.");
    }
    int status = set_draining(view, node->id, true);
    return status == CLI_EXIT_OK ? await_drain(view, node->id, timeout) : status;
}

static int undrain(cluster_view *view, const node_record *node)
{
    int status = set_draining(view, node->id, false);
    if (status == CLI_EXIT_OK) {
        printf("Node %" PRId64 " is not draining.\n", node->id);
    }
    return status;
}

static int run(cluster_view *view, const cli_arguments *arguments, double timeout)
{
    if (arguments->count == 1) {
        return show_status(view);
    }
    const node_record *node = choose_node(view, arguments->operands[1]);
    if (node == NULL) {
        return CLI_EXIT_FAILURE;
    }
    return strcmp(arguments->operands[0], "drain") == 0 ? drain(view, node, timeout)
                                                        : undrain(view, node);
}

static bool is_well_formed(const cli_arguments *arguments)
{
    const char *action = arguments->operands[0];
    return arguments->count == 1 ? strcmp(action, "status") == 0
                                 : strcmp(action, "drain") == 0 || strcmp(action, "undrain") == 0;
}

int cluster_command(int argc, char **argv)
{
    const char *url = "";
    double timeout = 60;
    const cli_option options[] = {
        {"db", 0, "URL", "The cluster's database, as postgresql://...", .text = &url},
        {"timeout", 0, "SECONDS", "How long `drain` waits (60)", .number = &timeout, .max = 86400},
    };
    const cli_syntax syntax = {
        .command = "cluster",
        .operands = "status | drain NODE | undrain NODE",
        .description =
            "`status` lists the nodes. `drain` has a zone host move its zones to the others, and\n"
            "waits until it has none. It is then given no more, until `undrain` or its restart.\n"
            "NODE is an id or a name.",
        .examples = "fray cluster status --db postgresql://fray@db.example.com/game\n"
                    "fray cluster drain 3 --db postgresql://fray@db.example.com/game",
        .options = options,
        .option_count = CLI_COUNT(options),
        .min_operands = 1,
        .max_operands = 2,
    };
    cli_arguments arguments;
    if (!cli_parse(&syntax, argc, argv, &arguments)) {
        return arguments.exit_status;
    }
    if (!is_well_formed(&arguments)) {
        return cli_usage_error("cluster", "give `status`, `drain NODE` or `undrain NODE`");
    }
    if (!location_is_postgresql(url)) {
        return cli_usage_error("cluster", "give the cluster's database as --db postgresql://...");
    }
    cluster_view view = {0};
    int status = storage_open(&view.store, url, DATABASE_VISIT) && read_nodes(&view)
                     ? run(&view, &arguments, timeout)
                     : fail_to_use(&view);
    storage_close(&view.store);
    buffer_free(&view.records);
    return status;
}
