/* A scenario: a small fight in one file, with who takes part, what they do and what must hold. */
#ifndef FRAY_SCENARIO_H
#define FRAY_SCENARIO_H

#include "fray/condition.h"
#include "fray/content.h"
#include "fray/orders.h"

FRAY_BEGIN_DECLS

/* In place of an index into a scenario's actors. */
#define FRAY_NO_ACTOR (-1)

typedef struct fray_actor {
    const char *id;
    fray_def mob; /* a definition for this actor only, named after its `name` or id */
    bool is_player;
    const fray_point *at; /* null is the zone's start */
    int32_t owner;        /* an actor, perhaps a later one, or FRAY_NO_ACTOR; never in a cycle */
    fray_stance stance;
    const char *group; /* or null */
    fray_role role;
    fray_place place;
    uint64_t reserved[4];
} fray_actor;

typedef struct fray_step {
    double time;      /* submit it when the clock reads this */
    int32_t actor;    /* or FRAY_NO_ACTOR */
    int32_t target;   /* or FRAY_NO_ACTOR */
    fray_order order; /* complete but for its `actor` and `target`; `id` is its index plus 1 */
    fray_place place;
    uint64_t reserved[4];
} fray_step;

typedef struct fray_expectation {
    /* The condition must hold on every tick from `from` to `to`. Both equal `time` if the file
     * gives that, and the scenario's duration if it gives no time. */
    double from, to;
    const char *text;
    const fray_condition *condition; /* its creatures are the actors, in their order */
    fray_place place;
    uint64_t reserved[4];
} fray_expectation;

typedef struct fray_scenario {
    const fray_defs *defs;
    fray_def zone;
    double duration;
    uint64_t seed;
    const int32_t *tick_rates; /* those that it is to be tested at, if it lists any */
    size_t tick_rate_count;
    const fray_actor *actors;
    size_t actor_count;
    const fray_step *steps; /* by time, then as written */
    size_t step_count;
    const fray_expectation *expectations; /* as written */
    size_t expectation_count;
} fray_scenario;

/* Null unless the source's path was a scenario, and had no errors. */
FRAY_API const fray_scenario *fray_content_scenario(const fray_content *content);

/*
 * The paths of the scenario files under a world's folder, which are not loaded as part of the
 * world. Sorted; null past the last. They are listed even if the world has errors.
 */
FRAY_API const char *fray_content_scenario_path(const fray_content *content, size_t index);

FRAY_END_DECLS

#endif
