/* Plays a scenario and checks its expectations. */
#ifndef TOOLS_SCENARIO_TEST_H
#define TOOLS_SCENARIO_TEST_H

#include "fray/scenario.h"

typedef struct scenario_test_options {
    const char *path; /* of the scenario, for messages */
    uint64_t seed;
    int32_t tick_rate; /* 0 is the world's own */
    /* Also runs a copy that is saved and loaded at intervals, and requires equal hashes. */
    bool verify_saves;
} scenario_test_options;

/* Whether it passed. Each expectation that did not is written to `out`, at its first failure. */
bool scenario_test_run(const fray_scenario *scenario, const scenario_test_options *options,
                       FILE *out);

#endif
