/* An interceptor takes the projectiles and melee blows aimed at its ward while it is in the way. */
#ifndef FR_COMBAT_INTERCEPTION_H
#define FR_COMBAT_INTERCEPTION_H

#include "combat/queues.h"

void fr_interceptor_add(fray_world *world, fr_index interceptor, fray_entity ward);
void fr_interceptor_remove(fray_world *world, fr_index interceptor, fray_entity ward);

/* Whom an ability that is landing on `target` hits: the interceptor nearest its source, or that. */
fr_index fr_intercept(const fray_world *world, const fr_ability *ability, fr_index source,
                      fr_index target);

#endif
