/* The damage and healing pipeline. Nothing else changes HP. */
#ifndef FR_COMBAT_DAMAGE_H
#define FR_COMBAT_DAMAGE_H

#include "combat/queues.h"

/* An operation between two, the source perhaps FR_NOBODY, with no amount yet. */
fr_operation fr_operation_between(const fray_world *world, fr_operation_kind kind, fr_index source,
                                  fr_index target);
void fr_operation_queue(fray_world *world, const fr_operation *operation);

/* Stage 1, in its parts. The source may be FR_NOBODY. */

/* `amount` + `scaling` x the source's attribute and, for damage, x its emotion. */
fr_fixed fr_effect_amount(const fray_world *world, fr_index source, const fr_effect *effect);
bool fr_roll_hit(fray_world *world, fr_index source);
/* Multiplies the operation's amount and marks it, if the roll is a crit. */
void fr_roll_crit(fray_world *world, fr_index source, fr_operation *operation);

/* Stage 2: what is left of an amount against resistance R and an emotional defence. */
fr_fixed fr_resist(fr_fixed amount, fr_fixed resistance, fr_fixed defence);

#endif
