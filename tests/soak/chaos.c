/* Faults that overlap, and come at the worst moments. */
#include "soak/cluster.h"

#include "machine/database_server.h"
#include "machine/nats.h"
#include "memory/heap.h"
#include "soak/whereabouts.h"
#include "soak/worlds.h"

static database_state database_now;
static bool is_database_noisy;

static bool flip(double chance)
{
    return draw_chance(&cluster.random, chance);
}

static void trouble_node(test_node *node)
{
    uint32_t roll = draw_below(&cluster.random, 10);
    if (roll < 3) {
        node_kill(node);
    } else if (roll < 4) {
        node_stop(node);
    } else if (roll < 7) {
        node_set_frozen(node, true);
    } else {
        node_cut_off(node, roll != 7, roll != 8);
    }
}

static void trouble_any_node(void)
{
    trouble_node(nodes_draw(NODE_GATEWAY | NODE_ZONES));
}

static void trouble_busy_host(void)
{
    trouble_node(cluster_await_busy_host());
}

static void mend_node(void)
{
    test_node *node = nodes_draw(NODE_GATEWAY | NODE_ZONES);
    node_cut_off(node, false, false);
    node_set_frozen(node, false);
    node_drain(node, false);
    node_start(node);
}

static void drain_into_trouble(void)
{
    node_drain(nodes_draw(NODE_ZONES), true);
    if (flip(0.7)) {
        trouble_busy_host();
    }
}

static void change_bus(void)
{
    static const nats_state states[] = {NATS_UP, NATS_UP, NATS_UP, NATS_DOWN, NATS_FROZEN};
    nats_set_state(DRAW_FROM(&cluster.random, states));
}

static void change_database(void)
{
    static const database_state states[] = {DATABASE_UP, DATABASE_UP, DATABASE_UP, DATABASE_DOWN,
                                            DATABASE_FROZEN};
    database_now = DRAW_FROM(&cluster.random, states);
    database_server_set_state(database_now);
}

static void edit_world(void)
{
    worlds_write(&cluster.random, WORLD_EDITED);
    node_reload(nodes_draw(NODE_GATEWAY | NODE_ZONES));
}

static void send_garbage(void)
{
    uint8_t bytes[32] = {0};
    size_t size = draw_below(&cluster.random, sizeof bytes);
    for (size_t i = 3; i < size; i++) {
        bytes[i] = (uint8_t)draw_below(&cluster.random, i == 3 ? size : 256);
    }
    nats_inject(node_id_of(nodes_draw(NODE_GATEWAY | NODE_ZONES)), bytes, size);
    simulation.garbage_sent++;
}

/*
 * What a node would write if it had missed a handover. Its lease is good and its revision is ahead,
 * so only the epoch can stop it.
 */
static void save_in_old_epoch(void)
{
    const machine_node *node = &nodes_draw(NODE_ZONES)->process;
    database *db = &database_server_store()->db;
    REQUIRE(database_run(db, "SELECT id, epoch - 1, revision + 1000 FROM characters"
                             " WHERE epoch > 1 ORDER BY revision DESC, id"));
    if (node->hub != NULL && db->rows.count > 0) {
        const sql_value *row = db->rows.items[0];
        persistence_save(&node->hub->persistence, &(character_save){row[0].integer, row[1].integer,
                                                                    row[2].integer, .zone = ""});
        simulation.counters[COUNTER_STALE_SAVE]++;
    }
}

static double draw_noise(void)
{
    static const double chances[] = {0, 0.01, 0.03, 0.15};
    return DRAW_FROM(&cluster.random, chances);
}

static void start_noise(void)
{
    if (flip(0.6)) {
        nats_noise noise = {.loss = draw_noise()};
        noise.duplication = draw_noise();
        noise.delay = draw_noise();
        nats_set_noise(noise);
    }
    is_database_noisy = flip(0.6);
    if (is_database_noisy) {
        database_noise noise = {.early_failure = draw_noise()};
        noise.late_failure = draw_noise();
        noise.late_landing = draw_noise();
        database_server_set_noise(noise);
    }
    machine.setup.stall_chance = flip(0.3) ? 0.001 : 0;
}

static bool is_saving_in_trouble(void)
{
    bool is_cut_off = false;
    for (size_t i = 0; i < cluster.node_count; i++) {
        is_cut_off |= cluster.nodes[i].process.is_off_database;
    }
    return is_cut_off || database_now != DATABASE_UP || is_database_noisy;
}

void chaos_run(double seconds)
{
    static void (*const moves[])(void) = {
        trouble_any_node,   trouble_busy_host, trouble_busy_host, drain_into_trouble,
        drain_into_trouble, mend_node,         mend_node,         mend_node,
        mend_node,          mend_node,         mend_node,         change_bus,
        change_database,    edit_world,        send_garbage,      save_in_old_epoch,
    };
    machine_log("== chaos");
    simulation.forbids_reloads = false;
    database_now = DATABASE_UP;
    start_noise();
    whereabouts_excuse_losses(is_saving_in_trouble());
    double pace = flip(0.5) ? 1 : 4;
    for (double end = machine.now + seconds; machine.now < end;) {
        DRAW_FROM(&cluster.random, moves)();
        whereabouts_excuse_losses(is_saving_in_trouble());
        cluster_pass(draw_between(&cluster.random, 0, pace));
    }
    whereabouts_excuse_losses(false);
    cluster_settle();
}
