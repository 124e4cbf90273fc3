/* Each failure that the manual makes promises about, alone, and the checks of those promises. */
#include "soak/cluster.h"

#include "machine/database_server.h"
#include "machine/nats.h"
#include "memory/heap.h"
#include "soak/bot.h"
#include "soak/rows.h"
#include "soak/whereabouts.h"
#include "soak/worlds.h"

#include <inttypes.h>
#include <math.h>

/* Seconds. */
static const double max_failover = 15;
static const double max_drain_pause = 1;
static const double max_drain = 10;
static const double max_hiccup = 2.5; /* of a warp between hosts, when nothing is wrong */

static simulation_state before;

static void begin(const char *what)
{
    machine_log("== %s", what);
    before = simulation;
    whereabouts_reset();
    bots_reset_records();
}

static uint64_t counted(counter kind)
{
    return simulation.counters[kind] - before.counters[kind];
}

static double draw_seconds(double least, double most)
{
    return draw_between(&cluster.random, least, most);
}

/* The longest that its character stood still, or that its client saw nothing, up to now. */
static double longest_wait(const test_bot *bot)
{
    const sighting *character = whereabouts_of(bot->name);
    double wait = fmax(character->longest_absence, machine.now - character->at);
    if (bot->behaviour == &web_behaviour) {
        wait = fmax(wait, fmax(bot->record.longest_silence, machine.now - bot->snapshot_at));
    }
    return wait;
}

/* Each steady bot, but for those that were connected to `excused`. */
static void check_bots_stayed(double max_wait, const test_node *excused)
{
    for (const test_bot *bot = NULL; (bot = bots_next_steady(bot)) != NULL;) {
        if (excused == NULL || bot->record.first_gateway != &excused->process) {
            machine_log("%s waited %.2f s at most", bot->name, longest_wait(bot));
            REQUIRE(bot->record.connections == 0 && bot->pipe != NULL);
            REQUIRE(longest_wait(bot) < max_wait);
        }
    }
}

static void check_nobody_was_replaced(void)
{
    REQUIRE(simulation.nodes_gone == before.nodes_gone);
}

static size_t steady_bots_on(const test_node *host)
{
    size_t count = 0;
    for (const test_bot *bot = NULL; (bot = bots_next_steady(bot)) != NULL;) {
        count += whereabouts_of(bot->name)->host == node_id_of(host) &&
                 bot->record.first_gateway != &host->process;
    }
    return count;
}

enum {
    HOST_KILLED,
    HOST_FROZEN,
    HOST_OFF_BUS,
    HOST_OFF_DATABASE,
    HOST_OFF_BOTH,
    HOST_FAULT_COUNT
};

enum {
    UNLIKE_IN_CONTENT,
    UNLIKE_IN_SIMULATION
};

static void lose_host(int fault)
{
    static const counter counters[HOST_FAULT_COUNT] = {
        COUNTER_BACK_FROM_KILLED, COUNTER_BACK_FROM_FROZEN, COUNTER_BACK_FROM_OFF_BUS,
        COUNTER_BACK_FROM_OFF_DATABASE, COUNTER_BACK_FROM_OFF_BOTH};
    test_node *host = cluster_await_busy_host();
    begin("a host is lost");
    node_id id = node_id_of(host);
    simulation.counters[counters[fault]] += steady_bots_on(host);
    if (fault == HOST_KILLED) {
        node_kill(host);
    }
    node_set_frozen(host, fault == HOST_FROZEN);
    node_cut_off(host, fault == HOST_OFF_BUS || fault == HOST_OFF_BOTH,
                 fault == HOST_OFF_DATABASE || fault == HOST_OFF_BOTH);
    double restart = draw_seconds(0, 2 * max_failover);
    cluster_pass(fmin(restart, max_failover));
    if (restart < max_failover) {
        node_start(host);
        cluster_pass(max_failover - restart);
    }
    REQUIRE(rows_node_is_gone(id) && counted(COUNTER_EVICTION) <= 1);
    check_bots_stayed(max_failover, host);
    cluster_settle(); /* in which it wakes */
    check_bots_stayed(max_failover, host);
}

/* A lease is long enough for this. */
static void freeze_briefly(int variant)
{
    (void)variant;
    test_node *node = nodes_draw(NODE_GATEWAY | NODE_ZONES);
    double seconds = draw_seconds(0, 5);
    begin("a node stalls");
    node_set_frozen(node, true);
    cluster_pass(seconds);
    cluster_settle();
    check_nobody_was_replaced();
    check_bots_stayed(seconds + max_hiccup, node);
}

static void lose_gateway(int variant)
{
    (void)variant;
    begin("a gateway is killed");
    test_node *gateway = nodes_draw(NODE_GATEWAY);
    node_id id = node_id_of(gateway);
    bool is_only_gateway = gateway->options.roles == NODE_GATEWAY;
    node_kill(gateway);
    cluster_pass(max_failover);
    check_bots_stayed(is_only_gateway ? max_hiccup : max_failover, gateway);
    for (const test_bot *bot = NULL; (bot = bots_next_steady(bot)) != NULL;) {
        if (bot->record.first_gateway != &gateway->process) {
            continue;
        }
        machine_log("%s had played through node %" PRId64, bot->name, id);
        REQUIRE(bot->is_playing && bot->record.connections == 1);
        REQUIRE(bot->behaviour != &web_behaviour || bot->record.sign_ins == 0);
        if (is_only_gateway) {
            /* It never left the world, so it is the same creature in the same fight. */
            REQUIRE(whereabouts_of(bot->name)->longest_absence < max_hiccup);
            REQUIRE(longest_wait(bot) < machine.options.grace);
            simulation.counters[COUNTER_RESUME]++;
            simulation.counters[COUNTER_RESUME_IN_FIGHT] += bot->record.has_rejoined_fight;
        }
    }
    cluster_settle();
}

static void lose_bus(int state)
{
    const double noticing = 2.5;
    double seconds = draw_seconds(0, 14);
    cluster_await_busy_host();
    begin("NATS is lost");
    nats_set_state((nats_state)state);
    cluster_pass(fmin(seconds, noticing));
    uint64_t ticks = counted(COUNTER_TICK);
    cluster_pass(seconds - noticing);
    REQUIRE(counted(COUNTER_TICK) == ticks);
    cluster_settle();
    check_nobody_was_replaced();
    check_bots_stayed(seconds + 2 * max_hiccup, NULL);
    simulation.counters[COUNTER_BUS_OUTAGE] += seconds > noticing;
}

static void lose_database(int state)
{
    double seconds = draw_seconds(0, 25);
    cluster_await_busy_host();
    begin("the database is lost");
    database_server_set_state((database_state)state);
    cluster_pass(seconds);
    REQUIRE(whereabouts_longest_pause() < max_drain_pause);
    for (const test_bot *bot = NULL; (bot = bots_next_steady(bot)) != NULL;) {
        /* Unless it is waiting to warp. */
        simulation.counters[COUNTER_PLAY_WITHOUT_DATABASE] +=
            seconds > 10 && longest_wait(bot) < max_drain_pause;
    }

    /* One node finds it again later than the rest. */
    double lag = draw_seconds(0, 4);
    node_cut_off(nodes_draw(NODE_GATEWAY | NODE_ZONES), false, true);
    database_server_set_state(DATABASE_UP);
    cluster_pass(lag);
    cluster_settle();
    check_nobody_was_replaced();
    check_bots_stayed(seconds + lag + 2 * max_hiccup, NULL);
}

static void await_drained(test_node *host)
{
    const struct hub *hub = host->process.hub;
    node_drain(host, true);
    for (double limit = machine.now + max_drain;
         !hub->cluster.self.is_draining || hub->zones.count > 0 || hub->host.residents.count > 0;) {
        REQUIRE(machine.now < limit);
        cluster_pass(0.25);
    }
}

static size_t occupied_zones(const test_node *host)
{
    const zone_list *zones = &host->process.hub->zones;
    size_t count = 0;
    for (size_t i = 0; i < zones->count; i++) {
        count += zone_timings(zones->items[i])->players > 0;
    }
    return count;
}

static test_node *draw_occupied_host(void)
{
    test_node *host = nodes_draw(NODE_ZONES);
    for (int tries = 0; tries < 8 && occupied_zones(host) == 0; tries++) {
        host = nodes_draw(NODE_ZONES);
    }
    return host;
}

static void make_all_alike(void)
{
    for (size_t i = 0; i < cluster.node_count; i++) {
        node_reload(&cluster.nodes[i]);
    }
    cluster_settle();
}

/* As for an upgrade. */
static void drain_host(int variant)
{
    (void)variant;
    make_all_alike();
    test_node *host = draw_occupied_host();
    begin("a host is drained");
    await_drained(host);
    REQUIRE(counted(COUNTER_COLD_MOVE) == 0);
    REQUIRE(whereabouts_longest_pause() < max_drain_pause);
    check_nobody_was_replaced();
    check_bots_stayed(max_hiccup, NULL);
    node_stop(host);
    cluster_settle();
    check_bots_stayed(max_hiccup, host);
}

/* whereabouts.c checks that no zone moves live. Its players must get there all the same. */
static void drain_unlike_host(int difference)
{
    bool by_content = difference == UNLIKE_IN_CONTENT;
    make_all_alike();
    test_node *host = draw_occupied_host();
    begin("a host that differs from the rest is drained");
    if (by_content) {
        worlds_write(&cluster.random, WORLD_RETUNED);
        node_reload(host);
    } else {
        REQUIRE(database_query(&database_server_store()->db,
                               "UPDATE nodes SET simulation = simulation + 1 WHERE id = $1",
                               SQL_VALUES(sql_integer(node_id_of(host)))));
    }
    cluster_pass(5); /* a difference is logged once it has outlasted a reload */
    REQUIRE(simulation.differences_logged > before.differences_logged);
    await_drained(host);
    check_nobody_was_replaced();
    check_bots_stayed(max_failover, NULL);
    simulation.counters[by_content ? COUNTER_UNLIKE_CONTENT : COUNTER_UNLIKE_SIMULATION] +=
        counted(COUNTER_COLD_MOVE);
    node_stop(host);
    make_all_alike();
}

void episodes_run_one(size_t number)
{
    static const struct {
        void (*run)(int variant);
        int variant;
    } episodes[] = {
        {lose_host, HOST_KILLED},
        {drain_host, 0},
        {lose_bus, NATS_DOWN},
        {lose_host, HOST_FROZEN},
        {lose_gateway, 0},
        {lose_database, DATABASE_DOWN},
        {lose_host, HOST_OFF_BUS},
        {drain_unlike_host, UNLIKE_IN_CONTENT},
        {freeze_briefly, 0},
        {lose_host, HOST_OFF_DATABASE},
        {lose_bus, NATS_FROZEN},
        {drain_unlike_host, UNLIKE_IN_SIMULATION},
        {lose_database, DATABASE_FROZEN},
        {lose_host, HOST_OFF_BOTH},
        {lose_gateway, 0},
    };
    number %= COUNT_OF(episodes);
    episodes[number].run(episodes[number].variant);
}
