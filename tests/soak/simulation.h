/* One seed's run: a random world on the real hub, with bots, faults and checks. */
#ifndef TESTS_SOAK_SIMULATION_H
#define TESTS_SOAK_SIMULATION_H

#include "machine/machine.h"

/* X(name, words): what a run counts, to show that the checks had something to check. */
#define COUNTERS(X)                                                      \
    X(TICK, "ticks")                                                     \
    X(WEB_JOIN, "joins by protocol")                                     \
    X(MUD_JOIN, "joins by telnet")                                       \
    X(DEATH, "deaths")                                                   \
    X(LOOT, "items looted")                                              \
    X(TALK, "turns of dialogue")                                         \
    X(PURCHASE, "purchases and sales")                                   \
    X(BANKING, "deposits and withdrawals")                               \
    X(TRADE, "trades that changed what the two were worth")              \
    X(TRADE_HANG_UP, "disconnects in mid-trade")                         \
    X(TRADE_WARP, "warps in mid-trade")                                  \
    X(TRADE_CRASH, "characters in mid-trade when the server was killed") \
    X(AUDIT, "audits of a database that held a trade")                   \
    X(EVADE, "evades")                                                   \
    X(WARP, "warps")                                                     \
    X(KEPT_COOLDOWN, "cooldowns that had to outlast a departure")        \
    X(KEPT_PET_COOLDOWN, "pets' cooldowns that had to")                  \
    X(KEPT_EMOTION, "emotions that had to")                              \
    X(KEPT_COMBAT, "fights that had to")                                 \
    X(TAKEOVER, "takeovers")                                             \
    X(SLOW_DROP, "slow clients dropped")                                 \
    X(RELOAD, "reloads")                                                 \
    X(FAILED_RELOAD, "reloads refused")                                  \
    X(FAILED_WRITE, "failed writes")                                     \
    X(STOP, "clean restarts")                                            \
    X(KILL, "kills")                                                     \
    X(POWER_CUT, "power cuts")                                           \
    X(REWIND, "characters that lost some play")

#define COUNTER_NAME(name, words) COUNTER_##name,
typedef enum counter {
    COUNTERS(COUNTER_NAME) COUNTER_COUNT
} counter;

typedef struct simulation_setup {
    uint64_t seed;
    bool is_verbose;
    /* The clock and input sequences start elsewhere, packets are split, and zones are saved and
     * loaded as they go. None of that may change the digest. */
    bool is_twin;
} simulation_setup;

typedef struct simulation_state {
    simulation_setup setup;
    bool has_guests;
    uint64_t digest; /* of what happened in every tick */
    uint64_t counters[COUNTER_COUNT];
} simulation_state;

extern simulation_state simulation;

/* Leaves its results in `simulation`. A check that fails aborts. */
void simulation_run(simulation_setup setup);

#endif
