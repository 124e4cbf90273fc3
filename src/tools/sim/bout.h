/* One run of a scenario, played until it is won, and measured. */
#ifndef TOOLS_SIM_BOUT_H
#define TOOLS_SIM_BOUT_H

#include "fray/scenario.h"
#include "tools/sim/tally.h"

enum {
    MATCHUP_MAX_SIDES = 64
};

/*
 * What all the runs of a scenario share. The sides are the factions of its actors and, if those
 * have no enemy among themselves, of the creatures that the zone starts with.
 */
typedef struct matchup {
    const fray_scenario *scenario;
    int32_t tick_rate;
    bool includes_zone;
    size_t side_count;
    char *sides[MATCHUP_MAX_SIDES];      /* their names, owned */
    uint64_t enemies[MATCHUP_MAX_SIDES]; /* a bit for each hostile side */
    const char **factions;               /* of each actor; they point to `sides` */
} matchup;

/* A tick rate of 0 is the world's own. Too many sides is FRAY_ERROR_LIMIT. Always free it. */
fray_status matchup_create(matchup *m, const fray_scenario *scenario, int32_t tick_rate);
void matchup_free(matchup *m);

/* Whether any two sides are hostile, so that a run can be won. */
bool matchup_is_contested(const matchup *m);

typedef struct bout_outcome {
    uint64_t winners; /* a bit for each side that was left standing; none in a draw */
    uint32_t ticks;
    bool is_decided; /* no two who stand are enemies; or else the scenario's time ran out */
} bout_outcome;

/* Adds one run to the tally. */
fray_status bout_run(const matchup *m, uint64_t seed, tally *sums, bout_outcome *outcome);

#endif
