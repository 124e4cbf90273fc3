/* A story in three parts: play with faults, play without, and everybody leaving. */
#include "soak/simulation.h"

#include "machine/disk.h"
#include "memory/heap.h"
#include "soak/checks.h"
#include "soak/ledger.h"
#include "soak/visitor.h"
#include "soak/worlds.h"

#include <math.h>

enum {
    FAULTY_SECONDS = 90,
    CALM_SECONDS = 20,
    LONGEST_STAY = 300 /* of a character in combat, beyond its grace period */
};

simulation_state simulation;

static fr_random fate;
static disk_fault fault;
static double fault_ends;

static void start_server(void)
{
    worlds_write(&fate, WORLD_FOR_START);
    machine_start_server();
}

static void note_end_of_process(void)
{
    const hub_counters *counted = &machine.center->counters;
    simulation.feats[FEAT_SLOW_DROP] += counted->dropped_slow;
    simulation.feats[FEAT_RELOAD] += counted->reloads;
    simulation.feats[FEAT_FAILED_RELOAD] += counted->failed_reloads;
    simulation.feats[FEAT_FAILED_WRITE] += counted->failed_flushes;
    checks_forget_zones();
}

static void set_fault(disk_fault next, double seconds)
{
    static const char *const names[] = {"sound", "full", "flaky", "locked"};
    if (next != fault) {
        machine_tell("the disk is %s", names[next]);
    }
    fault = next;
    fault_ends = machine.now + seconds;
    disk_set_fault(next);
}

static void stop_server(void)
{
    disk_light_fuse(0);
    note_end_of_process();
    bool is_saved = machine_stop_server();
    REQUIRE(is_saved || fault != DISK_SOUND);
    if (!is_saved) {
        ledger_allow_rewind();
    }
    simulation.feats[FEAT_STOP] += is_saved;
}

static void kill_server(void)
{
    bool loses_power = draw_chance(&fate, 0.5);
    note_end_of_process();
    machine_kill_server(loses_power);
    ledger_allow_rewind();
    simulation.feats[loses_power ? FEAT_POWER_CUT : FEAT_KILL]++;
}

static void restart_server(void)
{
    set_fault(DISK_SOUND, 0);
    machine_run(draw_between(&fate, 0, 2));
    start_server();
    machine.trouble_until = fmax(machine.trouble_until, machine.now);
}

static void meddle(void)
{
    uint32_t roll = draw_below(&fate, 100);
    if (roll < 6) {
        worlds_write(&fate, roll == 0 ? WORLD_BROKEN : WORLD_EDITED);
        reload_start(machine.center, false);
    } else if (roll < 9) {
        double seconds = draw_between(&fate, 0, 10);
        set_fault((disk_fault)(1 + draw_below(&fate, DISK_FAULT_COUNT - 1)), seconds);
    } else if (roll < 10) {
        stop_server();
        restart_server();
    } else if (roll < 11) {
        disk_blow();
    } else if (roll < 12) {
        disk_light_fuse(1 + draw_below(&fate, 20));
    }
}

static void pass_a_second(void)
{
    if (fault != DISK_SOUND) {
        machine.trouble_until = fmax(machine.trouble_until, machine.now + 1.01);
    }
    if (!disk_has_blown()) {
        machine_run(draw_between(&fate, 0.9, 1));
    }
    if (disk_has_blown()) {
        kill_server();
        restart_server();
    }
    if (machine.now >= fault_ends) {
        set_fault(DISK_SOUND, 0);
    }
}

static void play_with_faults(void)
{
    while (machine.now < FAULTY_SECONDS) {
        meddle();
        pass_a_second();
    }
    disk_light_fuse(0);
    set_fault(DISK_SOUND, 0);
    machine.setup.stall_chance = 0;
}

static void play_calmly(void)
{
    buffer health = {0};
    machine_run(CALM_SECONDS);
    REQUIRE(metrics_write_health(machine.center, &health));
    buffer_free(&health);
}

static void wait_until_all_have_left(void)
{
    double limit = machine.now + VISITOR_LONGEST_STALL + machine.options.grace + LONGEST_STAY + 5;
    visitors_leave();
    while (machine.center->connection_count > 0 || machine.center->session_count > 0) {
        REQUIRE(machine.now < limit);
        machine_run(1);
    }
    machine_run(1);
    for (size_t i = 0; i < machine.center->zone_count; i++) {
        REQUIRE(zone_timings(machine.center->zones[i])->players == 0);
    }
}

static void check_database(void)
{
    database *db = &machine.center->store.db;
    REQUIRE(database_number(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check") == 1);
}

static void open_machine(void)
{
    static const double jitters[] = {0.001, 0.02, 0.15};
    static const double stall_chances[] = {0, 0, 0.0003};
    static const double origins[] = {65500, 2147483600.0, 4294967260.0};
    const simulation_setup *setup = &simulation.setup;
    machine_setup box = {.seed = setup->seed, .is_verbose = setup->is_verbose};
    box.origin = setup->is_twin ? origins[setup->seed % COUNT_OF(origins)] : 1000;
    box.jitter = DRAW_FROM(&fate, jitters);
    box.stall_chance = DRAW_FROM(&fate, stall_chances);
    box.after_tick = checks_after_tick;
    machine_open(box);
    machine.options.world = machine.folder;
    machine.options.seed = (int64_t)(1 + setup->seed % INT32_MAX);
    machine.options.grace = draw_below(&fate, 8);
    machine.options.slow_timeout = 3 + draw_below(&fate, 5);
    machine.options.view_distance = 8 + draw_below(&fate, 24);
    machine.options.max_failed_logins = 100;
    machine.options.max_per_address = 3 + draw_below(&fate, 8);
}

void simulation_run(simulation_setup setup)
{
    simulation = (simulation_state){.setup = setup};
    fate = (fr_random){fr_mix(setup.seed)};
    open_machine();
    worlds_open(&fate);
    start_server();
    visitors_open(&fate);
    play_with_faults();
    play_calmly();
    wait_until_all_have_left();
    check_database();
    stop_server();
    visitors_close();
    ledger_close();
    machine_close();
}
