/* Starting a cluster's nodes, and the things that can happen to one. */
#include "soak/cluster.h"

#include "machine/database_server.h"
#include "memory/heap.h"
#include "soak/rows.h"
#include "soak/whereabouts.h"

void nodes_open(void)
{
    enum {
        G = NODE_GATEWAY,
        Z = NODE_ZONES
    };
    /* Each has two of either role. */
    static const unsigned shapes[][CLUSTER_MAX_NODES] = {
        {G, G, Z, Z},   {G, G, Z, Z},      {G, G, Z, Z, Z},
        {G | Z, G | Z}, {G | Z, G | Z, Z}, {G, G | Z, Z},
    };
    const unsigned *roles = DRAW_FROM(&cluster.random, shapes);
    for (size_t i = 0; i < CLUSTER_MAX_NODES && roles[i] != 0; i++) {
        test_node *node = &cluster.nodes[cluster.node_count++];
        snprintf(node->process.name, sizeof node->process.name, "%s%zu",
                 roles[i] == G ? "gateway" : (roles[i] == Z ? "host" : "both"), i);
        node->process.clock_offset = draw_below(&cluster.random, 100000);
        node->options = machine.options;
        node->options.nats_url = "nats://simulated";
        node->options.node_name = node->process.name;
        node->options.roles = roles[i];
    }
}

node_id node_id_of(const test_node *node)
{
    return node->process.hub == NULL ? 0 : node->process.hub->cluster.self.id;
}

test_node *nodes_draw(unsigned roles)
{
    for (;;) {
        test_node *node = &cluster.nodes[draw_below(&cluster.random, cluster.node_count)];
        if ((node->options.roles & roles) != 0) {
            return node;
        }
    }
}

machine_node *nodes_draw_gateway(fr_random *random)
{
    test_node *node = &cluster.nodes[draw_below(random, cluster.node_count)];
    bool is_open = (node->options.roles & NODE_GATEWAY) != 0 && node->process.hub != NULL &&
                   !node->process.is_frozen;
    return is_open ? &node->process : NULL;
}

void node_start(test_node *node)
{
    if (node->process.hub == NULL) {
        machine_start_node(&node->process, &node->options);
    }
}

static void note_end(const test_node *node)
{
    const struct hub *hub = node->process.hub;
    link_counters links = links_counters(hub->cluster.links);
    simulation.counters[COUNTER_RESEND] += links.resends;
    simulation.counters[COUNTER_MALFORMED] += links.malformed;
    simulation.counters[COUNTER_HANDOVER] += hub->host.handovers;
    simulation.counters[COUNTER_RELOAD] += hub->reloader.reloads;
    /* What the nodes themselves send is never malformed. */
    REQUIRE(simulation.counters[COUNTER_MALFORMED] <= simulation.garbage_sent);
    REQUIRE(links.unknown == 0);
}

void node_stop(test_node *node)
{
    node_id id = node_id_of(node);
    if (node->process.hub != NULL && !node->process.is_frozen) {
        bool was_member = id != 0 && !rows_node_is_gone(id);
        note_end(node);
        if (machine_stop_node(&node->process) && was_member) {
            whereabouts_note_clean_stop(id);
            simulation.counters[COUNTER_STOP]++;
        }
    }
}

void node_kill(test_node *node)
{
    if (node->process.hub != NULL) {
        note_end(node);
        machine_kill_node(&node->process);
        simulation.counters[COUNTER_KILL]++;
    }
}

void node_set_frozen(test_node *node, bool is_frozen)
{
    if (node->process.hub != NULL && node->process.is_frozen != is_frozen) {
        machine_log("%s %s", node->process.name, is_frozen ? "freezes" : "wakes");
        simulation.counters[COUNTER_LATE_WAKING] +=
            !is_frozen && rows_node_is_gone(node_id_of(node));
        machine_set_frozen(&node->process, is_frozen);
    }
}

void node_cut_off(test_node *node, bool from_bus, bool from_database)
{
    machine_node *process = &node->process;
    if (process->is_off_bus != from_bus || process->is_off_database != from_database) {
        machine_log("%s is %s the bus, and %s the database", process->name, from_bus ? "off" : "on",
                    from_database ? "off" : "on");
    }
    process->is_off_bus = from_bus;
    process->is_off_database = from_database;
}

void node_drain(test_node *node, bool is_draining)
{
    if (node_id_of(node) != 0) {
        if (is_draining) {
            machine_log("%s is drained", node->process.name);
        }
        storage_drain(database_server_store(), node_id_of(node), is_draining);
    }
}

void node_reload(test_node *node)
{
    if (node->process.hub != NULL && !node->process.is_frozen) {
        machine.running = &node->process;
        reloader_start(&node->process.hub->reloader, false);
        machine.running = NULL;
    }
}
