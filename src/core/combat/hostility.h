/* What every hostile act has in common, whether or not it ends in damage. */
#ifndef FR_COMBAT_HOSTILITY_H
#define FR_COMBAT_HOSTILITY_H

#include "state/world.h"

/*
 * Whether harm from this source, which may be FR_NOBODY, can get to the target at all. If not, it
 * raises the miss event where there is something to tell.
 */
bool fr_harm_gets_through(fray_world *world, fr_index source, fr_index target, fray_def ability);

/* Raises the miss event. The attempt still starts a fight. */
void fr_harm_missed(fray_world *world, fr_index source, fr_index target, fray_def ability,
                    fray_miss why);

/* The two come to blows: combat, threat, and news for the target's mind and for both sides' pets.
 */
void fr_provoke(fray_world *world, fr_index source, fr_index target, fr_fixed threat);

void fr_alert_pets(fray_world *world, fr_index owner, fr_index enemy);

/* Healing or buffing another who is in combat counts as damage for the helper's timers. */
void fr_note_help(fray_world *world, fr_index source, fr_index target);

#endif
