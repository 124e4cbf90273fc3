/*
 * Requests to add and remove creatures. They wait for the Despawns phase, because adding a creature
 * may move the arrays that the other phases hold pointers into.
 */
#ifndef FR_STATE_SPAWN_QUEUE_H
#define FR_STATE_SPAWN_QUEUE_H

#include "state/world.h"

typedef struct fr_spawn_request {
    const fr_creature *def;
    bool is_player;
    fr_position at;     /* moved to the nearest place that fits */
    const fr_box *home; /* null is the mob's own, or else where it starts */
    fray_entity owner;
    fray_stance stance; /* these three are the mob's own where they are zero */
    fr_name group;
    fray_role role;
    bool is_restored; /* a saved character: it gets no starting inventory or flags */
    bool is_summon;   /* it leaves when its owner dies, evades or leaves */
    fr_time leaves;   /* when it despawns by itself; 0 for never */
    bool gives_no_rewards;
} fr_spawn_request;

/* Empty between ticks. */
typedef struct fr_spawn_queue {
    FR_LIST(fr_spawn_request) summons;
    fr_entity_list despawns;
} fr_spawn_queue;

/* A duration of 0 has no end. */
void fr_summon(fray_world *world, fr_index owner, fray_def mob, fr_position at, fr_time duration,
               bool rewards);

/* A mob that belongs to no one, and that no spawner replaces. */
void fr_spawn_later(fray_world *world, fray_def mob, fr_position at);

/* Its pets leave with it. */
void fr_despawn(fray_world *world, fr_index index);

void fr_dismiss_summons(fray_world *world, fr_index owner);
/* Only those of this mob that have no duration. */
void fr_dismiss_lasting_summons(fray_world *world, fr_index owner, fray_def mob);

#endif
