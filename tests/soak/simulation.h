/* One seed's run: a random world on the real hub, with bots, faults and checks. */
#ifndef TESTS_SOAK_SIMULATION_H
#define TESTS_SOAK_SIMULATION_H

#include "machine/machine.h"

/* X(name, words): what a run counts, to show that the checks had something to check. */
#define COMMON_COUNTERS(X)                                        \
    X(TICK, "ticks")                                              \
    X(WEB_JOIN, "joins by protocol")                              \
    X(MUD_JOIN, "joins by telnet")                                \
    X(DEATH, "deaths")                                            \
    X(LOOT, "items looted")                                       \
    X(TALK, "turns of dialogue")                                  \
    X(PURCHASE, "purchases and sales")                            \
    X(BANKING, "deposits and withdrawals")                        \
    X(TRADE, "trades that changed what the two were worth")       \
    X(AUDIT, "audits of a database that held a trade")            \
    X(WARP, "warps")                                              \
    X(COPY, "copies of instanced zones started")                  \
    X(KEPT_COOLDOWN, "cooldowns that had to outlast a departure") \
    X(KEPT_EMOTION, "emotions that had to")                       \
    X(KEPT_COMBAT, "fights that had to")                          \
    X(TAKEOVER, "takeovers")                                      \
    X(RELOAD, "reloads")                                          \
    X(STOP, "clean restarts")                                     \
    X(KILL, "kills")                                              \
    X(REWIND, "characters that lost some play")

#define CLUSTER_COUNTERS(X)                                                             \
    X(BOUNDED_LOSS, "of those, losses that had to be under 5 s")                        \
    X(HANDOVER, "handovers between hosts")                                              \
    X(EVICTION, "evictions")                                                            \
    X(BACK_FROM_KILLED, "players put back within 15 s after a host was killed")         \
    X(BACK_FROM_FROZEN, "after one froze")                                              \
    X(BACK_FROM_OFF_BUS, "after one was cut off from the bus")                          \
    X(BACK_FROM_OFF_DATABASE, "from the database")                                      \
    X(BACK_FROM_OFF_BOTH, "from both")                                                  \
    X(LATE_WAKING, "nodes that woke after their eviction")                              \
    X(EVICTED_TICK, "ticks of evicted nodes")                                           \
    X(STALE_SAVE, "saves from an old epoch, none of which was accepted")                \
    X(RESUME, "players who went on through another gateway")                            \
    X(RESUME_IN_FIGHT, "of those, in a fight")                                          \
    X(SPREAD_PARTY, "sightings of a party's member at another gateway than its leader") \
    X(BUS_OUTAGE, "outages of NATS that paused play and dropped nobody")                \
    X(RESEND, "times that a link went back to resend")                                  \
    X(PROBE, "numbered orders, each of which ran once")                                 \
    X(MALFORMED, "malformed messages dropped")                                          \
    X(PLAY_WITHOUT_DATABASE, "players who played on for 10 s without the database")     \
    X(EARLY_FAILURE, "requests that failed before they ran")                            \
    X(LATE_FAILURE, "after they had committed")                                         \
    X(LATE_LANDING, "and that landed late")                                             \
    X(LIVE_MOVE, "zones moved live")                                                    \
    X(LIVE_MOVE_IN_FIGHT, "of those, in a fight")                                       \
    X(COLD_MOVE, "zones with players that had to start afresh on a move")               \
    X(UNLIKE_CONTENT, "of those, for other content")                                    \
    X(UNLIKE_SIMULATION, "for another simulation version")                              \
    X(FAULT_IN_TRANSIT, "faults as a character was between zones")                      \
    X(FAULT_IN_TRADE, "just after a trade")                                             \
    X(FAULT_IN_MOVE, "as a zone was moving")

#define ALONE_COUNTERS(X)                                                   \
    X(KEPT_PET_COOLDOWN, "pets' cooldowns that had to outlast a departure") \
    X(TRADE_HANG_UP, "disconnects in mid-trade")                            \
    X(TRADE_WARP, "warps in mid-trade")                                     \
    X(TRADE_CRASH, "characters in mid-trade when the server was killed")    \
    X(EVADE, "evades")                                                      \
    X(SLOW_DROP, "slow clients dropped")                                    \
    X(FAILED_RELOAD, "reloads refused")                                     \
    X(FAILED_WRITE, "failed writes")                                        \
    X(POWER_CUT, "power cuts")

#define COUNTERS(X) COMMON_COUNTERS(X) CLUSTER_COUNTERS(X) ALONE_COUNTERS(X)
#define COUNTER_NAME(name, words) COUNTER_##name,
typedef enum counter {
    COUNTERS(COUNTER_NAME) COUNTER_COUNT,
    COUNTER_FIRST_OF_CLUSTER = COUNTER_BOUNDED_LOSS,
    COUNTER_FIRST_OF_ALONE = COUNTER_KEPT_PET_COOLDOWN
} counter;

typedef struct simulation_setup {
    uint64_t seed;
    bool is_verbose;
    bool is_cluster;
    /* The clock and input sequences start elsewhere, packets are split, and zones are saved and
     * loaded as they go. None of that may change the digest. */
    bool is_twin;
} simulation_setup;

typedef struct simulation_state {
    simulation_setup setup;
    bool has_guests;
    uint64_t digest; /* of what happened in every tick */
    uint64_t counters[COUNTER_COUNT];
    double seconds; /* that it lasted */

    /* Of a cluster. */
    bool forbids_reloads; /* by builders */
    uint64_t nodes_gone, garbage_sent, differences_logged;
} simulation_state;

extern simulation_state simulation;

/* One server alone, and a cluster. Each leaves its results in `simulation`, or aborts. */
void simulation_run(simulation_setup setup);
void cluster_run(simulation_setup setup);

#endif
