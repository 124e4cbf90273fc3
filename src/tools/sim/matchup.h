/* The sides of a simulated fight, and which of them are enemies. */
#ifndef TOOLS_SIM_MATCHUP_H
#define TOOLS_SIM_MATCHUP_H

#include "fray/scenario.h"

enum {
    MATCHUP_MAX_SIDES = 64,
    MATCHUP_NO_SIDE = -1
};

/*
 * Shared by all runs of a scenario. Each faction among the actors is a side. If no two of those
 * are enemies, the factions of the zone's own creatures are sides too (`includes_zone`).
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

/* The same among some of the sides, given as a bit for each. */
bool matchup_has_enemies_among(const matchup *m, uint64_t sides);

/* The index of a faction's side, or MATCHUP_NO_SIDE. */
int32_t matchup_find_side(const matchup *m, const char *faction);

#endif
