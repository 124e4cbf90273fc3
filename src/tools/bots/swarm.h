/* A load test: many bots, each on a WebSocket of its own, in one thread. */
#ifndef TOOLS_BOTS_SWARM_H
#define TOOLS_BOTS_SWARM_H

#include "tools/bots/bot.h"

enum {
    SWARM_URL_PART_SIZE = 256
};

typedef struct swarm_address {
    char host[SWARM_URL_PART_SIZE];
    char path[SWARM_URL_PART_SIZE];
    int port;
    bool has_tls;
} swarm_address;

typedef struct swarm_options {
    const swarm_address *servers; /* the bots take these in turn */
    size_t server_count;
    bot_accounts accounts;
    const char *ca_file; /* a PEM file of whom to trust for TLS; null is the system's list */
    int64_t count;
    double rate;    /* bots that connect in a second */
    double seconds; /* of play, from when the last has joined or failed to */
} swarm_options;

/* Reads a ws, wss, http or https URL. With no path, it is that of the game. */
bool swarm_read_url(const char *url, swarm_address *address);

/* Until time is up, no bot is left or a signal comes. Returns why it cannot start, or null. */
const char *swarm_run(const swarm_options *options, load_stats *stats);

#endif
