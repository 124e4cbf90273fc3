/* What combat's phases will read about a creature. See state/lookahead.h. */
#ifndef FR_COMBAT_PREFETCH_H
#define FR_COMBAT_PREFETCH_H

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "movement/body.h"
#include "movement/mover.h"
#include "state/lookahead.h"

static inline void fr_prefetch_combatant(const fray_world *world, fr_index index)
{
    fr_prefetch(&world->fighters[index], sizeof(fr_fighter));
    fr_prefetch(&world->aura_sets[index], sizeof(fr_aura_set));
    fr_prefetch(&world->vitals[index], 1);
    fr_prefetch(&world->identities[index], 1);
    fr_prefetch(&world->upkeep_timers.due[index], 1);
    fr_prefetch(fr_pool_of(world, index, FRAY_POOL_HP), 1);
}

static inline void fr_prefetch_caster(const fray_world *world, fr_index index)
{
    fr_prefetch(&world->casters[index], sizeof(fr_caster));
    fr_prefetch(&world->bodies[index], 1);
}

/* Most who are due only check that they have not moved, and need no more. */
static inline void fr_prefetch_execution(const fray_world *world, fr_index index)
{
    const fr_caster *caster = &world->casters[index];
    if (caster->due <= world->now) {
        fr_prefetch_combatant(world, index);
        fr_prefetch(fr_pool_of(world, index, FRAY_POOL_EP), 1);
        fr_prefetch(&world->movers[index].status, 1);
        fr_prefetch_block(world, caster->cooldowns.items, 1);
    }
}

static inline void fr_prefetch_lists(const fray_world *world, fr_index index)
{
    fr_prefetch_block(world, world->aura_sets[index].auras.items, 2 * sizeof(fr_aura_instance));
    fr_prefetch_block(world, world->fighters[index].threats.items, 1);
    fr_prefetch_block(world, world->fighters[index].contributions.items, 1);
}

/* For the loops over queues: the two parties to a blow that comes a little later. */
static inline void fr_prefetch_parties(const fray_world *world, fray_entity source,
                                       fray_entity target, fr_prefetcher *prefetch)
{
    if (world->index_limit >= FR_FEWEST_TO_PREFETCH) {
        prefetch(world, fr_likely_index(world, source));
        prefetch(world, fr_likely_index(world, target));
    }
}

#endif
