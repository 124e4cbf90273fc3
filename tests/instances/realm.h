/* A game on the simulated machine, served alone or by a cluster, and players at MUD clients. */
#ifndef TESTS_INSTANCES_REALM_H
#define TESTS_INSTANCES_REALM_H

#include "soak/telnet_player.h"

typedef struct hero {
    const char *name;
    telnet_player client;
    bool has_account;
} hero;

/* Its world is `world.toml` in the machine's folder. The options can be changed until it starts. */
void realm_open(bool is_cluster);
void realm_start(void);
void realm_close(void);
bool realm_is_cluster(void);

/* Kills every process, and starts them again. */
void realm_restart(void);

/* Replaces a piece of the world's text, and has every node reload it. */
void realm_edit(const char *old_text, const char *new_text);

/* The same, but only this node reloads it, as in the middle of an upgrade. */
void realm_edit_one(machine_node *node, const char *old_text, const char *new_text);

machine_node *realm_first_host(void);

/* As `fray cluster drain` and `undrain` do, without waiting. */
void realm_set_draining(const machine_node *host, bool is_draining);

/* The node that runs the zone that a hero is in, and that zone. */
machine_node *realm_host_of(const hero *who);
struct zone *realm_zone_of(const hero *who);
machine_node *realm_other_host(const machine_node *host);

/* Copies that are running, on all nodes. */
size_t realm_count_copies(const char *zone);

int64_t hero_character(const hero *who);

/* The first time, it makes an account. In a cluster, each login is at the next gateway. */
void hero_log_in(hero *who);
void hero_log_out(hero *who);

/* Forgets what it has heard, types a line, and waits a moment. */
void hero_do(hero *who, const char *command, const char *argument);

/* Uses that zone's stone. */
void hero_try_to_enter(hero *who, const char *zone);
void hero_enter(hero *who, const char *zone);

void hero_invite(hero *leader, hero *member);
bool hero_has_heard(hero *who, const char *words);

/* Of the living ones in its copy. */
int hero_count_mobs(const hero *who, const char *mob);

#endif
