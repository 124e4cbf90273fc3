/* A whole simulation: every variant of a sweep or a search, gathered into one report. */
#ifndef TOOLS_SIM_EXPERIMENT_H
#define TOOLS_SIM_EXPERIMENT_H

#include "tools/json_builder.h"
#include "tools/sim/batch.h"

enum {
    EXPERIMENT_MAX_SWEEPS = 32
};

/* Which value of `key` gives `faction` a win rate of `target`? */
typedef struct experiment_goal {
    const char *key;
    double low, high;
    const char *faction;
    double target;
} experiment_goal;

typedef struct experiment {
    const char *path;
    const char *const *sweeps; /* valid KEY=V1,V2,... strings; see sweep.h */
    size_t sweep_count;
    const experiment_goal *goal; /* or null; with one, each sweep has a single value */
    batch_options batch;         /* its `on_progress` is ignored */
    /* Gives the scenario, or says why not. The experiment destroys `*content`. */
    const fray_scenario *(*load)(const fray_source *source, bool is_quiet, fray_content **content);
    /* May be null. `share` is of the whole, from 0 to 1; a search may finish early. */
    void (*on_progress)(void *context, double share);
    void *context;
} experiment;

/*
 * Fills an empty report. FRAY_ERROR_CONTENT means that `load` gave nothing, and
 * FRAY_ERROR_NOT_FOUND that the goal's faction is not among the report's "factions".
 */
fray_status experiment_run(const experiment *e, json_builder *report);

#endif
