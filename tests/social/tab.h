/* A player at a browser on the simulated machine, who knows only what the server tells it. */
#ifndef TESTS_SOCIAL_TAB_H
#define TESTS_SOCIAL_TAB_H

#include "machine/network.h"
#include "social/game.h"
#include "support/test.h"

#define TAB_PASSWORD "long enough"

typedef struct tab {
    const char *name;
    test_pipe *pipe;
    buffer heard; /* each line of chat, as "FROM>TO: TEXT" or, from the server, as it is */
    char token[TOKEN_LENGTH + 1]; /* empty until it has joined */
    uint32_t last_sequence;       /* as it was told on joining */
    uint64_t entity;
    Fray__FailureCode failure; /* the latest */
    Fray__ServerMessage *party;
} tab;

/* These return once it has been answered. A tab lasts until tabs_close. */
tab *tab_guest(machine_node *gateway, const char *name);
tab *tab_sign_in(machine_node *gateway, const char *name, bool is_new);
tab *tab_member(machine_node *gateway, const char *name, bool is_new);
tab *tab_resume(machine_node *gateway, const tab *earlier);

/* Guests who only stand there. */
void tab_crowd(machine_node *gateway, size_t count);

/* Closes the game too. */
int tabs_close(void **state);

/* Sends a command, with a number unless that is 0. */
void tab_type(const tab *player, const char *line, uint32_t sequence);

/* The same after forgetting what it has heard, and then it waits a moment. */
void tab_do(tab *player, const char *line);

/* The first invites the second, who accepts. */
void tab_recruit(tab *leader, tab *member);

int tab_count_heard(tab *player, const char *words);

/* The names in its party's frames, as "Ana Bo (Cy)" where Cy is not connected. */
const char *tab_frames(const tab *player);

#define assert_heard(player, words) assert_int_equal(tab_count_heard(player, words), 1)
#define assert_not_heard(player, words) assert_int_equal(tab_count_heard(player, words), 0)
#define assert_frames(player, names) assert_string_equal(tab_frames(player), names)
#define assert_failure(player, NAME) \
    assert_int_equal((player)->failure, FRAY__FAILURE_CODE__FAILURE_CODE_##NAME)

#endif
