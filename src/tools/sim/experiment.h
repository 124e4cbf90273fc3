/* A whole simulation: every variant of a sweep or a search, gathered into one report. */
#ifndef TOOLS_SIM_EXPERIMENT_H
#define TOOLS_SIM_EXPERIMENT_H

#include "tools/document.h"
#include "tools/sim/batch.h"

enum {
    EXPERIMENT_MAX_SWEEPS = 32
};

/* Which value of `key` gives `faction` a win rate of `target`? */
typedef struct experiment_question {
    const char *key;
    double low, high;
    const char *faction;
    double target;
} experiment_question;

typedef struct experiment {
    const char *path;
    const char *const *sweeps; /* sound ones, as sweep.h has them */
    size_t sweep_count;
    const experiment_question *question; /* or null; with one, each sweep has a single value */
    batch_options batch;                 /* but for its progress */
    /* Gives the scenario, or says why not. The experiment destroys `*content`. */
    const fray_scenario *(*load)(const fray_source *source, bool is_quiet, fray_content **content);
    /* May be null. `share` is of the whole, from 0 to 1; a search may finish early. */
    void (*on_progress)(void *context, double share);
    void *context;
} experiment;

/*
 * Fills a document that has just been begun. FRAY_ERROR_CONTENT means that `load` gave nothing, and
 * FRAY_ERROR_NOT_FOUND that the question's faction is not among the report's "factions".
 */
fray_status experiment_run(const experiment *e, document *report);

#endif
