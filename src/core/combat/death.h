/* The end of a life and what follows it: knockouts, corpses, loot and respawning. */
#ifndef FR_COMBAT_DEATH_H
#define FR_COMBAT_DEATH_H

#include "state/world.h"

/* Takes down all who fell in this tick's damage phase. */
void fr_deaths_process(fray_world *world);
/* For one that is dead or unconscious. Returns when it next needs to run. */
fr_time fr_death_upkeep(fray_world *world, fr_index index);
/* Makes it dead or unconscious with no killer and no loot, as when such a character is loaded. */
void fr_death_set_down(fray_world *world, fr_index index, fr_life life);

/* In a zone with a `lockout`, a boss's death is final. */
static inline bool fr_kind_stays_dead(const fray_world *world, const fr_creature *def)
{
    return world->zone->lockout > 0 && def->boss && def->kind == FRAY_KIND_MOB;
}

/* The same for one creature. A boss that fights for players does not count. */
static inline bool fr_stays_dead(const fray_world *world, fr_index index)
{
    return fr_kind_stays_dead(world, fr_def_of(world, index)) &&
           !world->entities[index].is_players_side;
}

static inline bool fr_can_be_revived(const fray_world *world, fr_index index)
{
    return !fr_is_active(world, index) &&
           !(world->entities[index].life == FR_LIFE_DEAD && fr_stays_dead(world, index));
}

/* Brings the dead or unconscious back where they lie, with at least 1 HP. */
void fr_revive(fray_world *world, fr_index index, fr_index source, fr_fixed hp);

/* Has a new corpse removed no later than this long from now. */
void fr_corpse_limit(fray_world *world, fr_index index, fr_time longest);

/* These checks ignore distance, so that they can be made before walking to the target. */

fray_refusal fr_finish_check(const fray_world *world, fr_index index, fr_index target);
void fr_finish(fray_world *world, fr_index index, fr_index target);

/* An `item` of 0 is everything. */
fray_refusal fr_loot_check(const fray_world *world, fr_index index, fr_index corpse, fray_def item);
void fr_loot_take(fray_world *world, fr_index index, fr_index corpse, fray_def item);
/* Fills a new corpse. `credit` may be FR_NOBODY. */
void fr_loot_roll(fray_world *world, fr_index corpse, fr_index credit);
bool fr_has_loot(const fray_world *world, fr_index index);

#endif
