/* Clients that play at random, and check what they are sent. Some share a character. */
#ifndef TESTS_SOAK_BOT_H
#define TESTS_SOAK_BOT_H

#include "machine/network.h"
#include "soak/simulation.h"

enum {
    BOT_MAX_STALL = 12, /* seconds */
    BOT_SLOTS = 256,
    BOT_FIRST_PROBE = 1 /* no other order of a bot has an id */
};

typedef struct test_bot test_bot;

/* How one kind of client behaves. */
typedef struct bot_behaviour {
    client_kind kind;
    void (*greet)(test_bot *bot);
    void (*receive)(test_bot *bot, const uint8_t *bytes, size_t size);
    void (*play)(test_bot *bot); /* ten times a second */
    void (*deal)(test_bot *bot); /* likewise: shops, banks and trades */
} bot_behaviour;

extern const bot_behaviour web_behaviour, telnet_behaviour;

/* What has happened to a steady bot since bots_reset_records. */
typedef struct bot_record {
    const machine_node *first_gateway;
    uint32_t connections, sign_ins;
    double longest_silence;  /* between two snapshots */
    bool has_rejoined_fight; /* it connected again while its character was in combat */
} bot_record;

struct test_bot {
    fr_random random;
    const bot_behaviour *behaviour;
    char account[TEXT_NAME_SIZE]; /* empty for a guest */
    char name[TEXT_NAME_SIZE];
    bool is_builder;
    /* In a cluster: it has a good line and a character of its own, and never leaves by choice. */
    bool is_steady;
    bot_record record;
    bool has_account; /* as far as it knows */
    char token[128];

    test_pipe *pipe; /* null while it is away */
    machine_node *gateway;
    bool is_playing;
    double answer_due; /* it must have heard from the server by then */
    double stalled_until;
    bool is_trading; /* or has been asked to, as far as it knows */

    /* What a client of the protocol keeps. */
    uint64_t own_entity, tick;
    double snapshot_at;
    uint64_t slots[BOT_SLOTS];
    uint32_t trade_revision;
    uint32_t first_sequence, inputs_sent;
    uint32_t inputs_per_turn; /* 0 if it sends only orders */
    float move_x, move_y;
};

void bots_open(fr_random *random);
void bots_leave(void);
void bots_close(void);

/* Starting from null. Null after the last. */
const test_bot *bots_next_steady(const test_bot *previous);
void bots_reset_records(void);

/* For the behaviours. */

extern const char bot_password[];

void bot_signed_in(test_bot *bot);
void bot_joined(test_bot *bot, counter kind);
void bot_hang_up(test_bot *bot);
uint32_t bot_next_probe(void);

/* Appends a line that a player might type, sensible or not. */
void bot_add_command(test_bot *bot, buffer *line);

/* Now and then, and often during a trade, appends a line that moves items. False if it does not. */
bool bot_add_dealing(test_bot *bot, buffer *line);

#endif
