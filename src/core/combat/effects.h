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
    bool is_reaction;            /* a trigger caused it */
    bool is_pulse;               /* of a lasting area */
    const fr_area_place *place;  /* where that lies */
    fr_index other;              /* a trigger's */
    const fr_event_facts *event; /* likewise */
    const fr_attack_roll *roll;  /* against the victim at hand; null for the source's own effects */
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

/* For an effect's formulas. In one that goes to the source, `target` is still whom it aimed at. */
static inline fr_scope fr_impact_scope(const fr_impact *impact, const fr_effect *effect,
                                       fr_index recipient)
{
    bool means_aim = fr_effect_goes_to_source(effect) && impact->target != FR_NOBODY;
    return (fr_scope){impact->source, impact->other, impact->source,
                      means_aim ? impact->target : recipient, impact->event};
}

/* Reads the effect's own `condition` and `chance`. */
static inline bool fr_effect_happens(fray_world *world, const fr_effect *effect, fr_scope scope)
{
    return (!effect->condition || fr_expr_test(world, effect->condition, scope)) &&
           fr_random_chance(&world->random, FR_ROLL(world, effect, chance, scope));
}

/* Carries out the effects in their order, on the source and on the target or the area's victims. */
void fr_impact_land(fray_world *world, fr_impact *impact);

/* Runs the handler of one effect. */
void fr_effect_apply(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                     fr_index target);

/* An effect's operation on a target, with its amount but no roll. */
fr_operation fr_impact_operation(fray_world *world, const fr_impact *impact,
                                 const fr_effect *effect, fr_index target);

/*
 * Defences, immunity to damage, the roll to hit and the attack table, for a victim that takes harm.
 * False, having said why, if nothing of the impact gets to it.
 */
bool fr_attack_roll_for(fray_world *world, const fr_impact *impact, fr_victim *victim);

/* Queues one damage effect by `impact->roll`. False if it missed. */
bool fr_strike(fray_world *world, const fr_impact *impact, const fr_effect *effect,
               fr_index target);

void fr_delivery_queue(fray_world *world, const fr_delivery *delivery);
/* Lands every delivery that is due. */
void fr_delivery_land_all(fray_world *world);

#endif
