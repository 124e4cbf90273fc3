#include "social/game.h"

#include "machine/database_server.h"
#include "net/lists.h"
#include "server/zone/player.h"

#include <string.h>

enum {
    GATEWAYS = 2,
    NODES = 4
};

machine_node *east, *west;

static struct game {
    size_t node_count;
    machine_node nodes[NODES];
    server_options options[NODES];
    const char *watched;
    int ticks_alone;
} game;

static int64_t party_in(const struct zone *zone, const char *name)
{
    for (size_t i = 0; i < zone->player_count; i++) {
        if (strcmp(zone->players[i]->name, name) == 0) {
            return creature_of(zone->world, zone->players[i]->entity).party;
        }
    }
    return -1;
}

static void watch(struct zone *zone)
{
    game.ticks_alone += game.watched != NULL && party_in(zone, game.watched) == 0;
}

int game_count_ticks_alone(const char *name)
{
    int count = game.ticks_alone;
    game.ticks_alone = 0;
    game.watched = name;
    return count;
}

static int64_t party_on(const machine_node *node, const char *name)
{
    int64_t party = -1;
    for (size_t i = 0; party < 0 && node->hub != NULL && i < node->hub->zones.count; i++) {
        party = party_in(node->hub->zones.items[i], name);
    }
    return party;
}

machine_node *game_host_of(const char *name)
{
    for (machine_node *node = game.nodes; node < game.nodes + game.node_count; node++) {
        if (party_on(node, name) >= 0) {
            return node;
        }
    }
    return NULL;
}

int64_t game_party_of(const char *name)
{
    const machine_node *host = game_host_of(name);
    return host != NULL ? party_on(host, name) : -1;
}

size_t game_count_players(void)
{
    size_t count = 0;
    for (const machine_node *node = game.nodes; node < game.nodes + game.node_count; node++) {
        for (size_t i = 0; node->hub != NULL && i < node->hub->zones.count; i++) {
            count += node->hub->zones.items[i]->player_count;
        }
    }
    return count;
}

void game_start(machine_node *node)
{
    REQUIRE(machine_start_node(node, &game.options[node - game.nodes]));
}

static void start_all(void)
{
    for (size_t i = 0; i < game.node_count; i++) {
        game_start(&game.nodes[i]);
    }
    machine_run(2);
}

void game_open(bool is_cluster)
{
    static const char *const names[NODES] = {"east", "west", "host1", "host2"};
    game = (struct game){.node_count = is_cluster ? NODES : 1};
    machine_open((machine_setup){
        .seed = 1, .jitter = 0.005, .is_verbose = getenv("VERBOSE") != NULL, .after_tick = watch});
    machine.options.world = FRAY_SOURCE_DIR "/tests/server/world";
    machine.options.grace = GAME_GRACE;
    machine.options.max_new_accounts = machine.options.max_per_address = 100;
    for (size_t i = 0; i < game.node_count; i++) {
        game.options[i] = machine.options;
        if (is_cluster) {
            snprintf(game.nodes[i].name, sizeof game.nodes[i].name, "%s", names[i]);
            game.options[i].nats_url = "nats://simulated";
            game.options[i].node_name = names[i];
            game.options[i].roles = i < GATEWAYS ? NODE_GATEWAY : NODE_ZONES;
        }
    }
    east = &game.nodes[0];
    west = &game.nodes[is_cluster];
    start_all();
}

void game_close(void)
{
    for (size_t i = 0; i < game.node_count; i++) {
        REQUIRE(game.nodes[i].hub == NULL || machine_stop_node(&game.nodes[i]));
    }
    machine_close();
}

void game_restart(void)
{
    for (size_t i = 0; i < game.node_count; i++) {
        machine_kill_node(&game.nodes[i]);
    }
    start_all();
    machine_run(east != west ? GAME_EVICTION : 0);
}

storage *game_store(void)
{
    return east != west ? database_server_store() : &east->hub->persistence.store;
}
