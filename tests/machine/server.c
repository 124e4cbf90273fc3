/* The hub's process on the pretended machine: its loop, and its ways of ending. */
#include "machine/machine.h"

#include "machine/disk.h"
#include "machine/network.h"
#include "memory/heap.h"

static char database_path[sizeof machine.folder + sizeof "/game.db"];
static bool has_rung;

static void read_mail(void *center)
{
    has_rung = false;
    hub_read_mail(center);
}

static void ring(void *center)
{
    if (!has_rung) {
        has_rung = true;
        machine_call_after(machine_lateness(), read_mail, center);
    }
}

static void do_chores(void *center)
{
    hub_do_chores(center);
    machine_call_after(HUB_CHORE_INTERVAL_MS / 1000.0, do_chores, center);
}

void machine_start_server(void)
{
    machine_tell("the server starts");
    snprintf(database_path, sizeof database_path, "%s/game.db", machine.folder);
    machine.options.database = database_path;
    machine.center = heap_zeroed(1, sizeof(hub));
    has_rung = false;
    REQUIRE(hub_open(machine.center, &machine.options, ring, machine.center));
    hub_start(machine.center, 2);
    machine_call_after(HUB_CHORE_INTERVAL_MS / 1000.0, do_chores, machine.center);
}

static bool end_process(void)
{
    bool is_saved = hub_stop(machine.center);
    network_close_server_ends();
    hub_close(machine.center);
    machine_cancel(machine.center);
    free(machine.center);
    machine.center = NULL;
    return is_saved;
}

bool machine_stop_server(void)
{
    machine_tell("the server is stopped");
    return end_process();
}

/* It is still wound down, to free its memory, but nothing of that reaches a client or the disk. */
void machine_kill_server(bool loses_power)
{
    machine_tell(loses_power ? "the power fails" : "the server is killed");
    disk_blow();
    network_close_server_ends();
    end_process();
    disk_recover(loses_power);
}
