/* Runs a scenario: creates its world, submits its steps on time, and labels its creatures. */
#ifndef TOOLS_RUNNER_H
#define TOOLS_RUNNER_H

#include "fray/save.h"
#include "fray/scenario.h"
#include "record/recorder.h"
#include "tools/stand_in_host.h"

/* A creature that is or was in the world. */
typedef struct runner_creature {
    fray_entity entity;
    int32_t actor; /* or FRAY_NO_ACTOR for one from a spawner or a summons */
    char *label;   /* the actor's id, or else such as "wolf#3" */
} runner_creature;

typedef struct runner {
    const fray_scenario *scenario;
    fray_world *world;
    recorder *recording; /* may be null; not owned */
    fray_entity *actors; /* in the scenario's order; stale once despawned */
    stand_in_host host;
    int32_t tick_rate;
    int64_t tick; /* how many have run */
    int64_t last_tick;
    size_t next_step;
    runner_creature *creatures; /* sorted by entity id */
    size_t creature_count, creature_capacity;
    size_t unnamed_count; /* how many creatures are not actors; numbers their labels */
} runner;

/* A tick rate of 0 is the world's own. Call runner_finish even if this fails. */
fray_status runner_start(runner *r, const fray_scenario *scenario, uint64_t seed,
                         int32_t tick_rate);
fray_status runner_start_recorded(runner *r, const fray_scenario *scenario, uint64_t seed,
                                  int32_t tick_rate, recorder *recording);
void runner_finish(runner *r);

bool runner_is_over(const runner *r);

/* Submits the steps that are due. Doing so again before the next tick changes nothing. */
fray_status runner_submit_steps(runner *r);

/*
 * Submits the steps that are due and runs one tick. There is only the one zone, so a creature that
 * warps to another is despawned at the end of the following tick.
 */
fray_status runner_advance(runner *r);

/* Replaces the world by one that is loaded from a save of it. Not while recording. */
fray_status runner_save_and_load(runner *r, fray_buffer *buffer);

/* The first tick at or after a time, and the last at or before it. */
int64_t runner_tick_from(const runner *r, double time);
int64_t runner_tick_until(const runner *r, double time);

/* Null for an entity that has never been in this world. */
const runner_creature *runner_creature_of(const runner *r, fray_entity entity);
const char *runner_label(const runner *r, fray_entity entity);
/* The creature with this label, or an entity with id 0. */
fray_entity runner_find(const runner *r, const char *label);

#endif
