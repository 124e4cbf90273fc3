/* Carrying out the effects of abilities and triggers. */
#ifndef FR_COMBAT_EFFECTS_H
#define FR_COMBAT_EFFECTS_H

#include "combat/battle.h"

/* A list of effects as it lands. */
typedef struct fr_impact {
    const fr_effect *effects;
    size_t effect_count;
    fr_index source;
    fray_def ability; /* 0 for a trigger's */
    fr_index target;  /* whom it was aimed at, or FR_NOBODY */
    fr_point point;   /* where */
    fr_point origin;  /* what a knock-back pushes away from */
    fr_fixed power;
    fr_time at;
    bool is_reaction;
} fr_impact;

/* The effects that go to a target; for each one that an area hits. */
void fr_impact_hit(fray_world *world, const fr_impact *impact, fr_index target);
/* Those that go to the source or move it; once. */
void fr_impact_return(fray_world *world, const fr_impact *impact);

void fr_delivery_queue(fray_world *world, const fr_delivery *delivery);
/* Lands every delivery that is due. */
void fr_delivery_land_all(fray_world *world);

#endif
