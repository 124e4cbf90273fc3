/* A hub's process on the simulated machine: its loop, and its ways of ending. */
#include "machine/machine.h"

#include "machine/database_server.h"
#include "machine/disk.h"
#include "machine/network.h"
#include "memory/heap.h"
#include "server/bus/links.h"

#include <math.h>

static machine_node alone;

static void poll_hub(void *context)
{
    machine_node *node = context;
    node->poll_at = machine.now >= node->poll_at ? INFINITY : node->poll_at;
    hub_poll(node->hub);
}

static void wake_after(void *context, double seconds)
{
    machine_node *node = context;
    if (machine.now + seconds < node->poll_at) {
        node->poll_at = machine.now + seconds;
        machine_call_on(node, seconds, poll_hub, node);
    }
}

static void poll_when_woken(void *context)
{
    machine_node *node = context;
    node->is_woken = false;
    hub_poll(node->hub);
}

static void wake(void *context)
{
    machine_node *node = context;
    if (!node->is_woken) {
        node->is_woken = true;
        machine_call_on(node, machine_lateness(), poll_when_woken, node);
    }
}

static void housekeep(void *context)
{
    machine_node *node = context;
    hub_housekeep(node->hub);
    machine_call_on(node, HUB_HOUSEKEEPING_MS / 1000.0, housekeep, node);
}

static void free_hub(machine_node *node)
{
    hub_close(node->hub);
    machine_cancel(node);
    free(node->hub);
    node->hub = NULL;
}

bool machine_start_node(machine_node *node, server_options *options)
{
    node->is_in_cluster = options->nats_url != NULL;
    if (node->is_in_cluster && !database_server_is_reachable(node)) {
        return false;
    }
    machine.running = node;
    machine_log("the server starts");
    database_server_lend_file();
    options->database = machine.database_path;
    node->hub = heap_zeroed(1, sizeof(struct hub));
    node->is_woken = node->is_killed = false;
    node->poll_at = INFINITY;
    bus_waker waker = {wake, wake_after, node};
    if (hub_open(node->hub, options, waker)) {
        if (node->is_in_cluster) {
            database_server_adopt(&node->hub->persistence.store.db);
        }
        hub_start(node->hub, 2);
        machine_call_on(node, HUB_HOUSEKEEPING_MS / 1000.0, housekeep, node);
    } else {
        free_hub(node);
    }
    machine.running = NULL;
    return node->hub != NULL;
}

static bool end_process(machine_node *node)
{
    bool is_saved = hub_stop(node->hub);
    network_close_server_ends(node);
    free_hub(node);
    machine.running = NULL;
    return is_saved;
}

bool machine_stop_node(machine_node *node)
{
    machine.running = node;
    machine_log("the server is stopped");
    return end_process(node);
}

/* It is still wound down, to free its memory, but nothing of that reaches anyone. */
void machine_kill_node(machine_node *node)
{
    machine.running = node;
    machine_log("the server is killed");
    node->is_killed = true;
    network_close_server_ends(node);
    end_process(node);
    machine_set_frozen(node, false);
}

void machine_start_server(void)
{
    REQUIRE(machine_start_node(&alone, &machine.options));
    machine.alone = &alone;
    machine.hub = alone.hub;
}

bool machine_stop_server(void)
{
    bool is_saved = machine_stop_node(&alone);
    machine.hub = NULL;
    return is_saved;
}

void machine_kill_server(bool loses_power)
{
    if (loses_power) {
        machine_log("the power fails");
    }
    disk_crash();
    machine_kill_node(&alone);
    machine.hub = NULL;
    disk_recover(loses_power);
}
