/*
 * Triggers of creatures and of their auras. Firing one only checks it and queues it; it runs in the
 * damage or upkeep phase, so that its effects never land in the middle of other work.
 */
#ifndef FR_COMBAT_TRIGGER_H
#define FR_COMBAT_TRIGGER_H

#include "combat/aura.h"

void fr_trigger_fire_all(fray_world *world, fr_index index, fray_trigger_type type, fr_index other);

/* `other` may be FR_NOBODY. */
static inline void fr_trigger_fire(fray_world *world, fr_index index, fray_trigger_type type,
                                   fr_index other)
{
    if (world->aura_sets[index].trigger_types >> type & 1) {
        fr_trigger_fire_all(world, index, type, other);
    }
}

/* Starts, stops and fires its timers. */
void fr_trigger_tick(fray_world *world, fr_index index);
fr_time fr_trigger_next_timer(const fray_world *world, fr_index index);

/* Runs all that are queued. */
void fr_trigger_run(fray_world *world);

/* Notes which types of trigger it has, after its auras change. */
void fr_trigger_update_types(fray_world *world, fr_index index);
/* Forgets every cooldown and spent threshold, or those of one aura. */
void fr_trigger_rearm(fray_world *world, fr_index index);
void fr_trigger_forget(fray_world *world, fr_index index, fray_def aura);

void fr_trigger_archive(fr_archive *archive, fray_world *world, fr_index index);

#endif
