/* A run has three parts: play with faults, play without, and everybody leaving. */
#include "soak/simulation.h"

#include "machine/disk.h"
#include "memory/heap.h"
#include "server/hub/metrics.h"
#include "soak/bot.h"
#include "soak/checks.h"
#include "soak/departures.h"
#include "soak/history.h"
#include "soak/ledger.h"
#include "soak/worlds.h"

#include <math.h>

enum {
    FAULTY_SECONDS = 90,
    CALM_SECONDS = 20
};

simulation_state simulation;

static fr_random random_state;
static disk_fault fault;
static double fault_ends;

static void audit_database(void)
{
    if (!simulation.has_guests) {
        ledger_check_database(&machine.hub->persistence.store.db, machine.hub->zones.content->defs);
    }
}

static void start_server(void)
{
    worlds_write(&random_state, WORLD_FOR_START);
    machine_start_server();
    audit_database();
}

static void note_end_of_process(void)
{
    const connection_counters *counted = &machine.hub->connections.counters;
    simulation.counters[COUNTER_SLOW_DROP] += counted->dropped_slow;
    simulation.counters[COUNTER_RELOAD] += machine.hub->reloader.reloads;
    simulation.counters[COUNTER_FAILED_RELOAD] += machine.hub->reloader.failed_reloads;
    simulation.counters[COUNTER_FAILED_WRITE] += machine.hub->persistence.failed_flushes;
    checks_forget_zones();
}

static void set_fault(disk_fault next, double seconds)
{
    static const char *const names[] = {"sound", "full", "flaky", "locked"};
    if (next != fault) {
        machine_log("the disk is %s", names[next]);
    }
    fault = next;
    fault_ends = machine.now + seconds;
    disk_set_fault(next);
}

static void stop_server(void)
{
    disk_crash_after(0);
    note_end_of_process();
    bool is_saved = machine_stop_server();
    REQUIRE(is_saved || fault != DISK_OK);
    if (!is_saved) {
        history_allow_rewind();
        departures_forget();
        ledger_note_crash();
    }
    simulation.counters[COUNTER_STOP] += is_saved;
}

static void kill_server(void)
{
    bool loses_power = draw_chance(&random_state, 0.5);
    note_end_of_process();
    machine_kill_server(loses_power);
    history_allow_rewind();
    departures_forget();
    ledger_note_crash();
    simulation.counters[loses_power ? COUNTER_POWER_CUT : COUNTER_KILL]++;
}

static void restart_server(void)
{
    set_fault(DISK_OK, 0);
    machine_run(draw_between(&random_state, 0, 2));
    start_server();
    machine.faulty_until = fmax(machine.faulty_until, machine.now);
}

static void inject_fault(void)
{
    uint32_t roll = draw_below(&random_state, 100);
    if (roll < 6) {
        worlds_write(&random_state, roll == 0 ? WORLD_BROKEN : WORLD_EDITED);
        reloader_start(&machine.hub->reloader, false);
    } else if (roll < 9) {
        double seconds = draw_between(&random_state, 0, 10);
        set_fault((disk_fault)(1 + draw_below(&random_state, DISK_FAULT_COUNT - 1)), seconds);
    } else if (roll < 10) {
        stop_server();
        restart_server();
    } else if (roll < 11) {
        disk_crash();
    } else if (roll < 12) {
        disk_crash_after(1 + draw_below(&random_state, 20));
    }
}

static void pass_a_second(void)
{
    if (fault != DISK_OK) {
        machine.faulty_until = fmax(machine.faulty_until, machine.now + 1.01);
    }
    if (!disk_has_crashed()) {
        machine_run(draw_between(&random_state, 0.9, 1));
    }
    if (disk_has_crashed()) {
        kill_server();
        restart_server();
    }
    if (machine.now >= fault_ends) {
        set_fault(DISK_OK, 0);
    }
    if (fault == DISK_OK) {
        audit_database();
    }
}

static void play_with_faults(void)
{
    while (machine.now < FAULTY_SECONDS) {
        inject_fault();
        pass_a_second();
    }
    disk_crash_after(0);
    set_fault(DISK_OK, 0);
    machine.setup.stall_chance = 0;
}

static void play_calmly(void)
{
    buffer health = {0};
    machine_run(CALM_SECONDS);
    REQUIRE(metrics_write_health(machine.hub, &health));
    buffer_free(&health);
}

static void wait_until_all_have_left(void)
{
    double limit = machine.now + BOT_MAX_STALL + machine.options.grace + WORLDS_MAX_STAY + 5;
    bots_leave();
    while (machine.hub->connections.count > 0 || machine.hub->sessions.by_character.count > 0) {
        REQUIRE(machine.now < limit);
        machine_run(1);
    }
    machine_run(1);
    for (size_t i = 0; i < machine.hub->zones.count; i++) {
        REQUIRE(zone_timings(machine.hub->zones.items[i])->players == 0);
    }
}

static void check_database(void)
{
    database *db = &machine.hub->persistence.store.db;
    REQUIRE(database_number(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check") == 1);
    audit_database();
}

static void open_machine(void)
{
    static const double jitters[] = {0.001, 0.02, 0.15};
    static const double stall_chances[] = {0, 0, 0.0003};
    static const double origins[] = {65500, 2147483600.0, 4294967260.0};
    const simulation_setup *setup = &simulation.setup;
    machine_setup box = {.seed = setup->seed, .is_verbose = setup->is_verbose};
    box.origin = setup->is_twin ? origins[setup->seed % COUNT_OF(origins)] : 1000;
    box.jitter = DRAW_FROM(&random_state, jitters);
    box.stall_chance = DRAW_FROM(&random_state, stall_chances);
    box.after_tick = checks_after_tick;
    machine_open(box);
    machine.options.world = machine.folder;
    machine.options.seed = (int64_t)(1 + setup->seed % INT32_MAX);
    machine.options.grace = draw_below(&random_state, 8);
    machine.options.slow_timeout = 3 + draw_below(&random_state, 5);
    machine.options.view_distance = 8 + draw_below(&random_state, 24);
    machine.options.max_failed_logins = 100;
    machine.options.max_per_address = 3 + draw_below(&random_state, 8);
}

void simulation_run(simulation_setup setup)
{
    simulation = (simulation_state){.setup = setup};
    random_state = (fr_random){fr_mix(setup.seed)};
    simulation.has_guests = draw_chance(&random_state, 0.5);
    open_machine();
    worlds_open(&random_state);
    start_server();
    bots_open(&random_state);
    play_with_faults();
    play_calmly();
    wait_until_all_have_left();
    check_database();
    stop_server();
    simulation.seconds = machine.now;
    bots_close();
    history_close();
    ledger_close();
    departures_forget();
    machine_close();
}
