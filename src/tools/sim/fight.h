/* One run of a scenario, played until it is won, and measured. */
#ifndef TOOLS_SIM_FIGHT_H
#define TOOLS_SIM_FIGHT_H

#include "tools/sim/matchup.h"
#include "tools/sim/tally.h"

typedef struct fight_outcome {
    uint64_t winners; /* a bit for each side that was left standing; none in a draw */
    uint32_t ticks;
    bool is_decided; /* false if the scenario's time ran out with enemies still standing */
} fight_outcome;

/* Adds one run to the tally. */
fray_status fight_run(const matchup *m, uint64_t seed, tally *sums, fight_outcome *outcome);

#endif
