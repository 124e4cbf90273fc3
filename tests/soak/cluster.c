/* A cluster's run: single failures and spells of chaos by turns, and then everybody leaving. */
#include "soak/cluster.h"

#include "machine/database_server.h"
#include "machine/nats.h"
#include "memory/heap.h"
#include "server/host/resident.h"
#include "server/hub/metrics.h"
#include "soak/bot.h"
#include "soak/checks.h"
#include "soak/departures.h"
#include "soak/history.h"
#include "soak/ledger.h"
#include "soak/rows.h"
#include "soak/whereabouts.h"
#include "soak/worlds.h"

#include <math.h>
#include <string.h>

enum {
    EPISODES = 8,
    CHAOS_SECONDS = 20,
    SETTLING_SECONDS = 30,
    STRAY_SECONDS = 35 /* for a host to release a character that never reached it */
};

static const double audit_interval = 1;

test_cluster cluster;

static content_version *audit_content;
static double next_audit;

static void audit_database(void)
{
    if (!simulation.has_guests) {
        ledger_check_database(&database_server_store()->db, audit_content->defs);
    }
    next_audit = machine.now + audit_interval;
}

void cluster_pass(double seconds)
{
    for (double end = machine.now + seconds; machine.now < end;) {
        machine_run(fmin(end, next_audit) - machine.now);
        if (machine.now >= next_audit) {
            audit_database();
        }
    }
}

/* The counter for what it is in the middle of, or COUNTER_COUNT. */
static counter business_of(const test_node *node)
{
    const struct hub *hub = node->process.hub;
    if (hub == NULL) {
        return COUNTER_COUNT;
    }
    if (hub->host.moves.count > 0) {
        return COUNTER_FAULT_IN_MOVE;
    }
    for (size_t i = 0; i < hub->host.residents.count; i++) {
        const struct resident *resident = hub->host.residents.entries[i].value;
        if (resident->state == RESIDENT_ENTERING || resident->state == RESIDENT_SENT) {
            return COUNTER_FAULT_IN_TRANSIT;
        }
        if (ledger_has_just_traded(resident->name) && resident->state == RESIDENT_PLAYING) {
            return COUNTER_FAULT_IN_TRADE;
        }
    }
    return COUNTER_COUNT;
}

test_node *cluster_await_busy_host(void)
{
    for (double limit = machine.now + 3; machine.now < limit;) {
        cluster_pass(draw_between(&cluster.random, 0, 0.02));
        test_node *node = nodes_draw(NODE_ZONES);
        counter business = business_of(node);
        if (business != COUNTER_COUNT) {
            simulation.counters[business]++;
            return node;
        }
    }
    return nodes_draw(NODE_ZONES);
}

/* A MUD client whose session has ended may not find out until its connection closes, seconds later.
 */
static bool has_session(const test_bot *bot)
{
    const struct hub *hub = bot->gateway->hub;
    const struct session *each = NULL;
    while (hub != NULL && (each = session_next(&hub->sessions, each)) != NULL) {
        if (each->client != NULL && strcmp(each->label.name, bot->name) == 0) {
            return true;
        }
    }
    return false;
}

/* Why the cluster has not settled, or null. */
static const char *find_unrest(void)
{
    const char *unrest = NULL;
    buffer health = {0};
    for (test_node *node = cluster.nodes; node < cluster.nodes + cluster.node_count; node++) {
        machine.running = &node->process;
        const struct hub *hub = node->process.hub;
        if (node_id_of(node) == 0 || rows_node_is_gone(node_id_of(node)) ||
            hub->cluster.peers.count != cluster.node_count - 1 || hub->cluster.self.is_draining ||
            hub->host.moves.count > 0 || !metrics_write_health(node->process.hub, &health)) {
            unrest = node->process.name;
        }
    }
    machine.running = NULL;
    buffer_free(&health);
    for (const test_bot *bot = NULL; (bot = bots_next_steady(bot)) != NULL;) {
        double recent = machine.now - 0.5;
        if (bot->pipe == NULL || !bot->is_playing || !has_session(bot) ||
            whereabouts_of(bot->name)->at < recent ||
            (bot->behaviour == &web_behaviour && bot->snapshot_at < recent)) {
            unrest = bot->name;
        }
    }
    return unrest != NULL ? unrest : agreement_find_fault();
}

void cluster_settle(void)
{
    const int steady_looks = 3;
    simulation.forbids_reloads = true;
    machine.setup.stall_chance = 0;
    nats_set_state(NATS_UP);
    nats_set_noise((nats_noise){0});
    database_server_set_state(DATABASE_UP);
    database_server_set_noise((database_noise){0});
    for (test_node *node = cluster.nodes; node < cluster.nodes + cluster.node_count; node++) {
        node_cut_off(node, false, false);
        node_set_frozen(node, false);
        node_start(node);
        node_drain(node, false);
    }
    double limit = machine.now + SETTLING_SECONDS;
    for (int looks = 0; looks < steady_looks || machine.now < machine.faulty_until;) {
        cluster_pass(0.7);
        const char *unrest = find_unrest();
        looks = unrest == NULL ? looks + 1 : 0;
        if (machine.now >= limit && unrest != NULL) {
            machine_log("%s is still not well", unrest);
            REQUIRE(machine.now < limit);
        }
    }
    machine_log("the cluster has settled");
}

static bool is_anyone_left(void)
{
    for (const test_node *node = cluster.nodes; node < cluster.nodes + cluster.node_count; node++) {
        const struct hub *hub = node->process.hub;
        if (hub->connections.count > 0 || hub->sessions.by_character.count > 0 ||
            hub->host.residents.count > 0) {
            return true;
        }
    }
    return false;
}

static void wait_until_all_have_left(void)
{
    double limit = machine.now + BOT_MAX_STALL + machine.options.grace + WORLDS_MAX_STAY + 10;
    bots_leave();
    while (is_anyone_left()) {
        REQUIRE(machine.now < limit);
        cluster_pass(1);
    }
    limit = machine.now + STRAY_SECONDS;
    while (database_number(&database_server_store()->db,
                           "SELECT count(*) FROM characters, nodes WHERE owner = nodes.id") != 0) {
        REQUIRE(machine.now < limit);
        cluster_pass(1);
    }
}

static void stop_all(void)
{
    for (size_t i = 0; i < cluster.node_count; i++) {
        node_stop(&cluster.nodes[i]);
    }
    database *db = &database_server_store()->db;
    REQUIRE(database_number(db, "SELECT count(*) FROM nodes") == 0);
    REQUIRE(database_number(db, "SELECT integrity_check = 'ok' FROM pragma_integrity_check") == 1);
    audit_database();
    database_counters failures = database_server_counters();
    simulation.counters[COUNTER_EARLY_FAILURE] = failures.early_failures;
    simulation.counters[COUNTER_LATE_FAILURE] = failures.late_failures;
    simulation.counters[COUNTER_LATE_LANDING] = failures.late_landings;
}

static void read_log(const char *line)
{
    simulation.differences_logged += strstr(line, "no zone moves live") != NULL;
}

static void open_machine(void)
{
    static const double jitters[] = {0.001, 0.005, 0.02};
    machine_open((machine_setup){.seed = simulation.setup.seed,
                                 .origin = 1000,
                                 .jitter = DRAW_FROM(&cluster.random, jitters),
                                 .is_verbose = simulation.setup.is_verbose,
                                 .before_tick = whereabouts_before_tick,
                                 .after_tick = whereabouts_after_tick,
                                 .read_log = read_log});
    machine.options.world = machine.folder;
    machine.options.seed = (int64_t)(1 + simulation.setup.seed % INT32_MAX);
    machine.options.grace = 6 + draw_below(&cluster.random, 6);
    machine.options.slow_timeout = 3 + draw_below(&cluster.random, 5);
    machine.options.view_distance = 8 + draw_below(&cluster.random, 24);
    machine.options.max_failed_logins = 1000;
    machine.options.max_new_accounts = 1000;
}

void cluster_run(simulation_setup setup)
{
    simulation = (simulation_state){.setup = setup};
    cluster = (test_cluster){.random = {fr_mix(setup.seed)}};
    simulation.has_guests = draw_chance(&cluster.random, 0.3);
    next_audit = 0;
    open_machine();
    rows_open();
    worlds_open(&cluster.random);
    worlds_write(&cluster.random, WORLD_FOR_START);
    audit_content = content_version_load(machine.folder, 1);
    nodes_open();
    bots_open(&cluster.random);
    cluster_settle();
    for (size_t i = 0; i < EPISODES; i++) {
        episodes_run_one(setup.seed * EPISODES + i);
        if (i % 2 == 1) {
            chaos_run(CHAOS_SECONDS);
        }
    }
    wait_until_all_have_left();
    stop_all();
    simulation.seconds = machine.now;
    content_version_release(audit_content);
    bots_close();
    history_close();
    ledger_close();
    departures_forget();
    checks_forget_zones();
    whereabouts_close();
    machine_close();
    rows_close();
}
