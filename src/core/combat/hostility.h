/* What every hostile act has in common, whether or not it ends in damage. */
#ifndef FR_COMBAT_HOSTILITY_H
#define FR_COMBAT_HOSTILITY_H

#include "state/world.h"

/*
 * Whether harm from this source, which may be FR_NOBODY, can get to the target at all. If not, it
 * raises a miss event, unless the two simply may not fight.
 */
bool fr_harm_gets_through(fray_world *world, fr_index source, fr_index target, fray_def ability);

/* Raises the miss event. The attempt still starts a fight. */
void fr_harm_missed(fray_world *world, fr_index source, fr_index target, fray_def ability,
                    fray_miss why);

/* The same with a row of the attack table. */
void fr_harm_avoided(fray_world *world, fr_index source, fr_index target, fray_def ability,
                     fray_miss why, uint8_t outcome);

/* Puts both in combat, adds threat, and notifies the target's mind and both sides' pets. */
void fr_provoke(fray_world *world, fr_index source, fr_index target, fr_fixed threat);

void fr_alert_pets(fray_world *world, fr_index owner, fr_index enemy);

/* Healing or buffing another who is in combat brings the helper into that fight. */
void fr_note_help(fray_world *world, fr_index source, fr_index target);

#endif
