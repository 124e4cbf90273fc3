/* Plays a scenario and checks its expectations. */
#ifndef TOOLS_TRIAL_H
#define TOOLS_TRIAL_H

#include "fray/scenario.h"

typedef struct trial_options {
    const char *path; /* of the scenario, for messages */
    uint64_t seed;
    int32_t tick_rate; /* 0 is the world's own */
    /* Also plays a twin that is saved and loaded at intervals, and demands the same hashes. */
    bool verify_saves;
} trial_options;

/* Whether it passed. Each expectation that did not is written to `out`, at its first failure. */
bool trial_run(const fray_scenario *scenario, const trial_options *options, FILE *out);

#endif
