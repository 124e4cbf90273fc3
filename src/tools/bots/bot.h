/* One guest's side of the protocol, with no socket or clock of its own. Times are in seconds. */
#ifndef TOOLS_BOTS_BOT_H
#define TOOLS_BOTS_BOT_H

#include "net/arena.h"
#include "tools/bots/ledger.h"
#include "tools/bots/tactics.h"

#include "session.pb-c.h"

enum {
    BOT_TIMED_INPUTS = 128
};

typedef enum bot_stage {
    BOT_JOINING,
    BOT_PLAYING, /* from its first snapshot */
    BOT_GONE
} bot_stage;

typedef struct bot bot;
typedef void bot_sender(bot *self, const Fray__ClientMessage *message);

struct bot {
    uint32_t number;
    bot_stage stage;
    ledger *book;
    bot_sender *send;

    sight known;
    tactics plan;
    uint64_t entity;
    uint64_t tick; /* of its last snapshot; 0 on entering a zone */
    bool has_asked_to_play, has_struck;

    double started_at, heard_at;
    double period; /* between ticks */
    double input_at, ping_at;
    uint32_t sequence, acknowledged;
    double sent_at[BOT_TIMED_INPUTS]; /* by sequence */
};

bot bot_make(uint32_t number, ledger *book, bot_sender *send, double now);

/* Once it is connected. */
void bot_greet(bot *self);

/* One ServerMessage. `scratch` is reset. */
void bot_receive(bot *self, arena *scratch, const uint8_t *bytes, size_t size, double now);

/* Sends what is due, and gives up on a server that is silent. Call it many times in a tick. */
void bot_act(bot *self, double now);

/* Each makes it BOT_GONE and frees what it holds. Neither does anything to one that is gone. */
void bot_leave(bot *self);
void bot_lose(bot *self, const char *reason);

#endif
