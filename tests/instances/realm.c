#include "instances/realm.h"

#include "machine/database_server.h"
#include "memory/heap.h"
#include "net/lists.h"
#include "server/host/resident.h"
#include "server/zone/player.h"

#include <string.h>

enum {
    GATEWAYS = 2,
    NODES = 4
};

static const double moment = 1.5;

static struct realm {
    size_t node_count;
    machine_node nodes[NODES];
    server_options options[NODES];
    size_t logins;
    char world[4096];
} realm;

static void write_world(void)
{
    char path[sizeof machine.folder + sizeof "/world.toml"];
    snprintf(path, sizeof path, "%s/world.toml", machine.folder);
    FILE *file = fopen(path, "w");
    REQUIRE(file != NULL && fputs(realm.world, file) >= 0 && fclose(file) == 0);
}

void realm_open(bool is_cluster)
{
    realm = (struct realm){.node_count = is_cluster ? NODES : 1};
    machine_open((machine_setup){.seed = 1, .jitter = 0.005, .is_verbose = getenv("VERBOSE")});
    machine.options.world = machine.folder;
    machine.options.max_new_accounts = 100;
    FILE *file = fopen(FRAY_SOURCE_DIR "/tests/instances/world/world.toml", "r");
    REQUIRE(file != NULL && fread(realm.world, 1, sizeof realm.world - 1, file) > 0 && feof(file));
    fclose(file);
    write_world();
}

bool realm_is_cluster(void)
{
    return realm.node_count > 1;
}

void realm_start(void)
{
    for (size_t i = 0; i < realm.node_count; i++) {
        server_options *options = &realm.options[i];
        *options = machine.options;
        if (realm_is_cluster()) {
            snprintf(realm.nodes[i].name, sizeof realm.nodes[i].name, "node%d", (uint8_t)i);
            options->nats_url = "nats://simulated";
            options->node_name = realm.nodes[i].name;
            options->roles = i < GATEWAYS ? NODE_GATEWAY : NODE_ZONES;
        }
        REQUIRE(machine_start_node(&realm.nodes[i], options));
    }
    machine_run(2);
}

void realm_close(void)
{
    for (size_t i = 0; i < realm.node_count; i++) {
        REQUIRE(realm.nodes[i].hub == NULL || machine_stop_node(&realm.nodes[i]));
    }
    machine_close();
}

void realm_restart(void)
{
    const double lease_and_more = 20;
    for (size_t i = 0; i < realm.node_count; i++) {
        machine_kill_node(&realm.nodes[i]);
    }
    realm_start();
    machine_run(realm_is_cluster() ? lease_and_more : 0);
}

static void replace_text(const char *old_text, const char *new_text)
{
    const char *at = strstr(realm.world, old_text);
    REQUIRE(at != NULL);
    buffer text = {0};
    buffer_print(&text, "%.*s%s%s", (int)(at - realm.world), realm.world, new_text,
                 at + strlen(old_text));
    snprintf(realm.world, sizeof realm.world, "%s", buffer_text(&text));
    buffer_free(&text);
    write_world();
}

static void reload(machine_node *node)
{
    machine.running = node;
    reloader_start(&node->hub->reloader, false);
    machine.running = NULL;
}

void realm_edit(const char *old_text, const char *new_text)
{
    replace_text(old_text, new_text);
    for (size_t i = 0; i < realm.node_count && realm.nodes[i].hub != NULL; i++) {
        reload(&realm.nodes[i]);
    }
    machine_run(moment);
}

void realm_edit_one(machine_node *node, const char *old_text, const char *new_text)
{
    replace_text(old_text, new_text);
    reload(node);
    machine_run(moment);
}

void realm_set_draining(const machine_node *host, bool is_draining)
{
    storage_drain(database_server_store(), host->hub->cluster.self.id, is_draining);
}

machine_node *realm_first_host(void)
{
    return &realm.nodes[GATEWAYS];
}

static const struct resident *find_resident(const machine_node *node, const hero *who)
{
    const id_map *residents = node->hub != NULL ? &node->hub->host.residents : &(id_map){0};
    for (size_t i = 0; i < residents->count; i++) {
        const struct resident *each = residents->entries[i].value;
        if (each->state == RESIDENT_PLAYING && strcmp(each->name, who->name) == 0) {
            return each;
        }
    }
    return NULL;
}

machine_node *realm_host_of(const hero *who)
{
    size_t index = 0;
    while (find_resident(&realm.nodes[index], who) == NULL) {
        REQUIRE(++index < realm.node_count);
    }
    return &realm.nodes[index];
}

struct zone *realm_zone_of(const hero *who)
{
    return find_resident(realm_host_of(who), who)->zone;
}

machine_node *realm_other_host(const machine_node *host)
{
    return &realm.nodes[host == &realm.nodes[GATEWAYS] ? GATEWAYS + 1 : GATEWAYS];
}

int64_t hero_character(const hero *who)
{
    return find_resident(realm_host_of(who), who)->character;
}

size_t realm_count_copies(const char *zone)
{
    size_t count = 0;
    for (const machine_node *node = realm.nodes; node < realm.nodes + realm.node_count; node++) {
        for (size_t i = 0; node->hub != NULL && i < node->hub->zones.count; i++) {
            count += strcmp(zone_id(node->hub->zones.items[i]), zone) == 0;
        }
    }
    return count;
}

static void answer(hero *who, const char *line)
{
    player_type(&who->client, "%s", line);
    machine_run(0.7);
}

void hero_log_in(hero *who)
{
    buffer_free(&who->client.heard);
    player_connect(&who->client, &realm.nodes[realm_is_cluster() ? realm.logins++ % GATEWAYS : 0]);
    if (!who->has_account) {
        answer(who, "new");
    }
    answer(who, who->name);
    answer(who, "long enough");
    if (!who->has_account) {
        answer(who, "long enough");
    }
    answer(who, who->name);
    machine_run(moment);
    who->has_account = true;
    REQUIRE(who->client.zone[0] != '\0');
}

void hero_log_out(hero *who)
{
    hero_do(who, "quit", "");
    machine_run(moment);
    player_close(&who->client);
}

void hero_do(hero *who, const char *command, const char *argument)
{
    player_forget(&who->client);
    player_type(&who->client, "%s %s", command, argument);
    machine_run(moment);
}

void hero_try_to_enter(hero *who, const char *zone)
{
    hero_do(who, "use", zone);
}

void hero_enter(hero *who, const char *zone)
{
    hero_try_to_enter(who, zone);
    REQUIRE(strcmp(who->client.zone, zone) == 0);
}

void hero_invite(hero *leader, hero *member)
{
    hero_do(leader, "invite", member->name);
    hero_do(member, "accept", "party");
}

bool hero_has_heard(hero *who, const char *words)
{
    return player_has_heard(&who->client, words);
}

int hero_count_mobs(const hero *who, const char *mob)
{
    const fray_world *world = realm_zone_of(who)->world;
    fray_def def = fray_defs_find(fray_world_defs(world), FRAY_KIND_MOB, mob);
    int count = 0;
    for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0;) {
        fray_creature it = creature_of(world, each);
        count += it.kind == FRAY_KIND_MOB && it.def == def && it.combat != FRAY_COMBAT_DEAD;
    }
    return count;
}
