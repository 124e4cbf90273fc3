/* Who is in a world: arrivals, departures, and the arrays that they take a place in. */
#ifndef FR_WORLD_ROSTER_H
#define FR_WORLD_ROSTER_H

#include "world/state.h"

typedef struct fr_arrival {
    const fr_creature *def;
    bool is_player;
    fr_point at;         /* moved to the nearest place that fits */
    const fr_rect *home; /* null is the mob's own, or else where it starts */
    fray_entity owner;
    fray_stance stance; /* these three are the mob's own where they are zero */
    fr_name group;
    fray_role role;
    bool is_restored; /* a saved character: it gets no starting inventory or flags */
    bool is_summon;   /* it leaves when its owner dies, evades or leaves */
    fr_time leaves;   /* when it despawns by itself; 0 for never */
} fr_arrival;

bool fr_roster_create(fray_world *world, uint32_t capacity);
void fr_roster_destroy(fray_world *world);
/* Who is there and what each is, so that the rest of a walk can tell a stale id. */
void fr_roster_archive(fr_archive *archive, fray_world *world);
void fr_roster_loaded(fray_world *world);

/*
 * Adds a creature at once, or gives FR_NOBODY at the limit or without memory. The arrays may move:
 * call it only between steps or from the spawn and despawn phases, holding no pointer into them.
 */
fr_index fr_spawn(fray_world *world, const fr_arrival *arrival);

/*
 * These two take effect at the end of the tick. Pets leave with their owner. A transfer is not
 * replaced by its spawner.
 */
void fr_summon(fray_world *world, fr_index owner, fray_def mob, fr_point at, fr_time duration);
void fr_despawn(fray_world *world, fr_index index, bool is_transfer);

void fr_dismiss_summons(fray_world *world, fr_index owner);
/* Only those of this mob that would not leave by themselves. */
void fr_dismiss_lasting_summons(fray_world *world, fr_index owner, fray_def mob);

/* At once, with its pets: only between steps. */
void fr_remove(fray_world *world, fr_index index);

/* The last phase of a tick. */
void fr_roster_settle(fray_world *world);

/* The creature at the top of its chain of owners, which is itself if it has none. */
fr_index fr_master_of(const fray_world *world, fr_index index);

#endif
