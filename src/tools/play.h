/* One playing of a scenario: its world, who is in it, and the steps still to come. */
#ifndef TOOLS_PLAY_H
#define TOOLS_PLAY_H

#include "fray/save.h"
#include "fray/scenario.h"
#include "record/recorder.h"

/* A creature that is or was in the world. */
typedef struct play_member {
    fray_entity entity;
    int32_t actor; /* or FRAY_NO_ACTOR for one from a spawner or a summons */
    char *label;   /* the actor's id, or else such as "wolf#3" */
} play_member;

typedef struct play {
    const fray_scenario *scenario;
    fray_world *world;
    recorder *recording; /* or null; not its own */
    fray_entity *actors; /* in the scenario's order; stale once despawned */
    int32_t tick_rate;
    int64_t tick; /* how many have run */
    int64_t last_tick;
    size_t next_step;
    play_member *members; /* by entity id */
    size_t member_count, member_capacity;
    size_t extra_count; /* of the members that are no actors */
} play;

/* A tick rate of 0 is the world's own. Call play_finish even if this fails. */
fray_status play_start(play *p, const fray_scenario *scenario, uint64_t seed, int32_t tick_rate);
fray_status play_start_recorded(play *p, const fray_scenario *scenario, uint64_t seed,
                                int32_t tick_rate, recorder *recording);
void play_finish(play *p);

bool play_is_over(const play *p);

/* Submits the steps that are due. Doing so again before the next tick changes nothing. */
fray_status play_submit_steps(play *p);

/*
 * Submits them and runs one tick. There is only the one zone, so a creature that warps to another
 * is despawned at the end of the following tick.
 */
fray_status play_advance(play *p);

/* Replaces the world by one that is loaded from a save of it. Not while recording. */
fray_status play_save_and_load(play *p, fray_buffer *buffer);

/* The first tick at or after a time, and the last at or before it. */
int64_t play_tick_from(const play *p, double time);
int64_t play_tick_until(const play *p, double time);

/* Null for none, and for an entity that it never met. */
const play_member *play_member_of(const play *p, fray_entity entity);
const char *play_label(const play *p, fray_entity entity);
/* The member with this label, or none. */
fray_entity play_find(const play *p, const char *label);

#endif
