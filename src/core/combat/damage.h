/* The damage and healing pipeline. Nothing else changes HP. */
#ifndef FR_COMBAT_DAMAGE_H
#define FR_COMBAT_DAMAGE_H

#include "combat/queues.h"

/* A new operation, with no amount yet. The source may be FR_NOBODY. */
fr_operation fr_operation_between(const fray_world *world, fr_operation_kind kind, fr_index source,
                                  fr_index target);
void fr_operation_queue(fray_world *world, const fr_operation *operation);

/* What formulas and triggers can read about it, as it stands. */
fr_event_facts fr_operation_facts(const fr_operation *operation);

/* `amount` + `scaling` x the source's attribute and, for damage, x its emotion. */
fr_fixed fr_effect_amount(fray_world *world, const fr_effect *effect, fr_scope scope);

/* Multiplies the operation's amount and marks it, if the roll is a crit. */
void fr_roll_crit(fray_world *world, fr_index source, fr_operation *operation);

/*
 * Applies the target's resistance as it is now, so that an effect listed later cannot change it.
 * An operation that is queued without this gets it when it is summed.
 */
void fr_operation_mitigate(fray_world *world, fr_operation *operation);

/* What the built-in mitigation leaves of an amount above 0. */
fr_fixed fr_resist(fr_fixed amount, fr_fixed resistance);

#endif
