/* The hub's process on the simulated machine: its loop, and its ways of ending. */
#include "machine/machine.h"

#include "machine/disk.h"
#include "machine/network.h"
#include "memory/heap.h"

static char database_path[sizeof machine.folder + sizeof "/game.db"];
static bool is_woken;

static void poll_hub(void *hub)
{
    is_woken = false;
    hub_poll(hub);
}

static void wake(void *hub)
{
    if (!is_woken) {
        is_woken = true;
        machine_call_after(machine_lateness(), poll_hub, hub);
    }
}

static void housekeep(void *hub)
{
    hub_housekeep(hub);
    machine_call_after(HUB_HOUSEKEEPING_MS / 1000.0, housekeep, hub);
}

void machine_start_server(void)
{
    machine_log("the server starts");
    snprintf(database_path, sizeof database_path, "%s/game.db", machine.folder);
    machine.options.database = database_path;
    machine.hub = heap_zeroed(1, sizeof(struct hub));
    is_woken = false;
    REQUIRE(hub_open(machine.hub, &machine.options, wake, machine.hub));
    hub_start(machine.hub, 2);
    machine_call_after(HUB_HOUSEKEEPING_MS / 1000.0, housekeep, machine.hub);
}

static bool end_process(void)
{
    bool is_saved = hub_stop(machine.hub);
    network_close_server_ends();
    hub_close(machine.hub);
    machine_cancel(machine.hub);
    free(machine.hub);
    machine.hub = NULL;
    return is_saved;
}

bool machine_stop_server(void)
{
    machine_log("the server is stopped");
    return end_process();
}

/* It is still wound down, to free its memory, but nothing of that reaches a client or the disk. */
void machine_kill_server(bool loses_power)
{
    machine_log(loses_power ? "the power fails" : "the server is killed");
    disk_crash();
    network_close_server_ends();
    end_process();
    disk_recover(loses_power);
}
