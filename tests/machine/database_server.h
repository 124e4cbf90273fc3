/*
 * The database of a simulated cluster. It is one SQLite file, which the nodes reach as they would
 * PostgreSQL: each request takes time, during which other nodes run, and may end in doubt.
 */
#ifndef TESTS_MACHINE_DATABASE_SERVER_H
#define TESTS_MACHINE_DATABASE_SERVER_H

#include "machine/machine.h"

typedef enum database_state {
    DATABASE_UP,
    DATABASE_DOWN,  /* requests fail at once */
    DATABASE_FROZEN /* they hang until the node's deadline, and may land when it thaws */
} database_state;

/* Chances for each request, which its node sees fail. */
typedef struct database_noise {
    double early_failure; /* it does nothing */
    double late_failure;  /* it has committed */
    double late_landing;  /* it commits up to ten seconds later */
} database_noise;

typedef struct database_counters {
    uint64_t early_failures, late_failures, late_landings;
} database_counters;

void database_server_set_state(database_state state);
void database_server_set_noise(database_noise noise);

/* Adds so many seconds each way, as for a database in another town. */
void database_server_set_distance(double seconds);
database_counters database_server_counters(void);

/* A connection that no fault affects, as a tool or a check uses. It lasts until a node starts. */
storage *database_server_store(void);

/* Called with that connection each time that it is opened. Every node's requests run on it. */
void database_server_on_open(void (*prepare)(database *db));

/* The node whose request is being run, by the id that it had when it sent that; or 0. */
node_id database_server_sender(void);

/* For server.c. The simulated disk takes one connection at a time, so a node opens it alone. */
bool database_server_is_reachable(const machine_node *node);
void database_server_lend_file(void);
void database_server_adopt(database *db);
void database_server_close(void);

#endif
