/* A game on the simulated machine: one server alone, or two gateways and two zone hosts. */
#ifndef TESTS_SOCIAL_GAME_H
#define TESTS_SOCIAL_GAME_H

#include "machine/machine.h"

enum {
    GAME_GRACE = 30,   /* seconds */
    GAME_EVICTION = 12 /* seconds by which the others have noticed that a node is gone */
};

/* Both are the same node in a game that is served alone. */
extern machine_node *east, *west;

void game_open(bool is_cluster);
void game_close(void);

/* Starts a node that has been killed or stopped. */
void game_start(machine_node *node);

/* Kills every process, and starts them again. */
void game_restart(void);

/* A connection to the database, for between two calls of machine_run. */
storage *game_store(void);

/* The party that its zone has a character in, or -1 if it is in no zone. */
int64_t game_party_of(const char *name);

/* The node that runs that character's zone, or null. */
machine_node *game_host_of(const char *name);

/* In all zones. */
size_t game_count_players(void);

/* How often a zone has had that character in no party, in a tick since the last call. */
int game_count_ticks_alone(const char *name);

#endif
