/* A player at a MUD client on the simulated machine, who knows only what the server tells it. */
#ifndef TESTS_SOAK_TELNET_PLAYER_H
#define TESTS_SOAK_TELNET_PLAYER_H

#include "machine/network.h"

typedef struct telnet_player {
    test_pipe *pipe;
    buffer heard;    /* the prose, as one line */
    bool is_cut_off; /* the server has closed the connection */
    /* From GMCP. */
    char zone[32];
    int x, y;
    int hp, max_hp, level;
    bool is_fighting, is_dead;
} telnet_player;

/* A null gateway is the server that runs alone. */
void player_connect(telnet_player *player, machine_node *gateway);
void player_close(telnet_player *player);

/* Sends a line. `heard` goes on growing. */
__attribute__((format(printf, 2, 3))) void player_type(telnet_player *player, const char *format,
                                                       ...);

/* Whether it has been told these words, since it last forgot. */
bool player_has_heard(telnet_player *player, const char *words);
void player_forget(telnet_player *player);

#endif
