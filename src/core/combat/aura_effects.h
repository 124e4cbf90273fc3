/* What the auras on a creature add up to: its current stats, and the rest below. */
#ifndef FR_COMBAT_AURA_EFFECTS_H
#define FR_COMBAT_AURA_EFFECTS_H

#include "state/world.h"

typedef struct fr_modifiers {
    fr_fixed speed_change; /* boosts less slows */
    bool is_stunned;
    bool is_rooted;
    bool is_feared;
    bool is_hidden;
    bool has_block;
    bool has_immunity;
} fr_modifiers;

/* Works out its current stats again, and returns what else its auras do. */
fr_modifiers fr_modifiers_apply(fray_world *world, fr_index index);

/* Whether gaining or losing this aura can change that result. */
bool fr_aura_modifies(const fr_aura *aura);

/* Makes its stats those of its definition, and frees its own. */
void fr_stats_release(fray_world *world, fr_index index);

#endif
