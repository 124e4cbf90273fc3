/* A game that uses libfray-client, connected to the real server on the simulated machine. */
#ifndef TESTS_CLIENT_GAME_H
#define TESTS_CLIENT_GAME_H

#include "fray/client.h"
#include "machine/machine.h"
#include "machine/network.h"

#include <math.h>

#define GAME_FRAME (1.0 / 60)

struct game {
    fray_client *client;
    test_pipe *pipe; /* null while there is no connection */
    bool is_offline; /* so that connecting fails */
    int connections;
    int event_counts[64];       /* by type */
    fray_event last_events[64]; /* likewise, without their texts */
    buffer chat;                /* every line so far */
    buffer transcript;          /* every message so far, as transcript_add writes it */
    bool sees_other_version;    /* the prediction rules are changed, as if from a later release */
};

/* Starts the machine and a server, on a copy of tests/server/world. */
void game_start_server(void);
void game_stop_server(void);

/* Puts `text` in one more file of the world, and reloads. */
void game_reload_with(const char *text);

/* It runs a frame 60 times a second, over a link with a round trip of 100 to 200 ms. */
struct game *game_open(fray_client_def def);
void game_close(struct game *game);

/* Opens one, and runs until it is playing a guest. */
struct game *game_play_guest(fray_client_def def, const char *name);

/* Breaks the connection, as a network would. */
void game_drop(struct game *game);

/* Fails unless the condition comes to hold within a minute. */
#define RUN_UNTIL(condition)                               \
    for (double limit = machine.now + 60; !(condition);) { \
        REQUIRE(machine.now < limit);                      \
        machine_run(GAME_FRAME);                           \
    }

#define assert_near(actual, expected, slack) assert_true(fabs((actual) - (expected)) <= (slack))

void game_await(struct game *game, fray_client_state state);
fray_client_info game_info(const struct game *game);
fray_creature game_self(const struct game *game);

/* The creature in view with this name; none if there is none. */
fray_entity game_find(const struct game *game, const char *name);
void game_order(struct game *game, fray_order order);

/* The server's world of the zone that the game is in. */
fray_world *game_server_world(const struct game *game);

#endif
