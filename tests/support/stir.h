/* Random orders for any world. It needs only the core, and draws alike on every machine. */
#ifndef TESTS_SUPPORT_STIR_H
#define TESTS_SUPPORT_STIR_H

#include "base/random.h"
#include "fray/fray.h"

/* Adds a player of each class, or a blank one, until there are `count`. */
fray_status stir_add_players(fray_world *world, uint32_t count);

/* Of any type, mostly a player's. Some are malformed, and many are refused. */
fray_order stir_order(const fray_world *world, fr_random *random);

/* Submits a few such orders and steps. Only a want of memory is a failure. */
fray_status stir_tick(fray_world *world, fr_random *random);

#endif
