/* Areas that stay on the ground, or on their caster, and pulse. */
#ifndef FR_COMBAT_LASTING_AREA_H
#define FR_COMBAT_LASTING_AREA_H

#include "combat/effects.h"

/* One that follows its caster replaces that caster's last of the same ability. */
void fr_lasting_area_start(fray_world *world, const fr_impact *impact, const fr_area *area);

/* Moves those that follow, lands the pulses that are due, and drops those that are over. */
void fr_lasting_areas_run(fray_world *world);

void fr_lasting_areas_end_for(fray_world *world, fr_index source);

/* The first that would harm this creature if it stood there, or null. */
const fr_lasting_area *fr_harmful_area_at(const fray_world *world, fr_index index,
                                          fr_position position);

/* Its shape and times. */
static inline const fr_area *fr_lasting_area_def(const fray_world *world,
                                                 const fr_lasting_area *area)
{
    return fr_defs_ability(world->defs, area->ability)->area;
}

void fr_lasting_areas_archive(fr_archive *archive, fray_world *world);

#endif
