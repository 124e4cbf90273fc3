/* Carrying out the effects of abilities and triggers. */
#ifndef FR_COMBAT_EFFECTS_H
#define FR_COMBAT_EFFECTS_H

#include "combat/queues.h"

/* A list of effects as it lands. */
typedef struct fr_impact {
    const fr_effect *effects;
    size_t effect_count;
    fr_index source;
    fray_def ability;   /* 0 for a trigger's */
    fr_index target;    /* whom it was aimed at, or FR_NOBODY */
    fr_position point;  /* where */
    fr_position origin; /* what a knock-back pushes away from */
    fr_fixed power;
    fr_time at;
    bool is_reaction;
} fr_impact;

static inline bool fr_effect_goes_to_source(const fr_effect *effect)
{
    return effect->on == FRAY_RECIPIENT_SELF ||
           (FR_EFFECTS_WITH(FR_ON_CASTER) & FR_EFFECT_BIT(effect->type));
}

static inline bool fr_is_immune(const fray_world *world, fr_index target, const fr_effect *effect)
{
    return fr_def_of(world, target)->immunities & FR_EFFECT_BIT(effect->type);
}

/* An effect's operation on a target, with its amount but no roll. */
fr_operation fr_impact_operation(const fray_world *world, const fr_impact *impact,
                                 const fr_effect *effect, fr_index target);
/* Runs the handler of one effect, with no roll to hit. */
void fr_effect_apply(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                     fr_index target);

/* The damage effects, on one roll to hit. False if all of them missed, and so the rest does too. */
bool fr_impact_deal_damage(fray_world *world, const fr_impact *impact, fr_index target);

/* The effects that go to a target; for each one that an area hits. */
void fr_impact_hit(fray_world *world, const fr_impact *impact, fr_index target);
/* Those that go to the source or move it; once. */
void fr_impact_hit_source(fray_world *world, const fr_impact *impact);

void fr_delivery_queue(fray_world *world, const fr_delivery *delivery);
/* Lands every delivery that is due. */
void fr_delivery_land_all(fray_world *world);

#endif
