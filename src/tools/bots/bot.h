/* One player on libfray-client, with no socket or clock of its own. Times are in seconds. */
#ifndef TOOLS_BOTS_BOT_H
#define TOOLS_BOTS_BOT_H

#include "tools/bots/stats.h"
#include "tools/bots/tactics.h"

enum {
    BOT_TIMED_INPUTS = 128
};

typedef enum bot_stage {
    BOT_JOINING,
    BOT_PLAYING, /* from its first snapshot */
    BOT_GONE
} bot_stage;

/* Bot 1 signs in as "<prefix>1", and plays a character of that name. */
typedef struct bot_accounts {
    const char *prefix; /* null for guests */
    const char *password;
    bool are_new;
} bot_accounts;

typedef struct bot bot;
typedef void bot_sender(bot *self, const void *bytes, size_t size);

struct bot {
    uint32_t number;
    bot_stage stage;
    const bot_accounts *accounts;
    load_stats *stats;
    bot_sender *send;
    fray_client *client;
    struct tactics tactics;

    uint64_t tick; /* of its last snapshot; 0 on entering a zone */
    bool has_dealt_damage;
    double started_at, snapshot_at, advanced_at, wake_at;
    uint32_t last_input_sent, last_input_used;
    double sent_at[BOT_TIMED_INPUTS]; /* by sequence */
};

bot bot_make(uint32_t number, const bot_accounts *accounts, load_stats *stats, bot_sender *send,
             double now);

/* Once it is connected. */
void bot_greet(bot *self);

/* One ServerMessage. */
void bot_receive(bot *self, const uint8_t *bytes, size_t size, double now);

/* Sends what is due, and gives up on a server that is silent. Call it many times in a tick. */
void bot_act(bot *self, double now);

/* Each makes it BOT_GONE and frees what it holds. Neither does anything to one that is gone. */
void bot_leave(bot *self);
void bot_lose(bot *self, const char *reason);

#endif
