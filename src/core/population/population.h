/* Adding creatures to a world and removing them, with every subsystem taking its part. */
#ifndef FR_POPULATION_POPULATION_H
#define FR_POPULATION_POPULATION_H

#include "state/spawn_queue.h"

bool fr_population_create(fray_world *world, uint32_t capacity);
void fr_population_destroy(fray_world *world);
/* Who exists and what each is. It comes first, so that the rest of a save can tell a stale id. */
void fr_population_archive(fr_archive *archive, fray_world *world);
void fr_population_loaded(fray_world *world);

/*
 * Adds a creature at once, or gives FR_NOBODY at the limit or without memory. The arrays may move:
 * call it only between steps or from the spawn and despawn phases, holding no pointer into them.
 */
fr_index fr_spawn(fray_world *world, const fr_spawn_request *request);

/* Removes it at once, with its pets. Only between steps or phases. */
void fr_remove(fray_world *world, fr_index index);
/* The same for one that goes to another zone, which its spawner does not replace. */
void fr_transfer_out(fray_world *world, fr_index index);
/* Removes up to `count` of the living bosses whose deaths this zone flag counts. */
void fr_remove_defeated(fray_world *world, const char *flag, int64_t count);

/* The Despawns phase: carries out the spawn queue. */
void fr_spawn_queue_run(fray_world *world);

#endif
