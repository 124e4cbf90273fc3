/*
 * Triggers of creatures, auras and zones. Firing one only queues it, so that its effects never
 * land in the middle of other work. The queue runs in order, and each trigger's condition sees
 * what those before it did.
 */
#ifndef FR_COMBAT_TRIGGER_H
#define FR_COMBAT_TRIGGER_H

#include "combat/aura.h"

void fr_trigger_fire_all(fray_world *world, fr_index index, fray_trigger_type type, fr_index other,
                         const fr_event_facts *event);

/* `other` may be FR_NOBODY, and `event` null. */
static inline void fr_trigger_fire(fray_world *world, fr_index index, fray_trigger_type type,
                                   fr_index other, const fr_event_facts *event)
{
    if (world->aura_sets[index].trigger_types >> type & 1) {
        fr_trigger_fire_all(world, index, type, other, event);
    }
}

/* One of the zone's triggers, by its position among them. */
void fr_trigger_fire_of_zone(fray_world *world, fr_index player, uint32_t position);

/* Starts, stops and fires its timers. */
void fr_trigger_tick(fray_world *world, fr_index index);
fr_time fr_trigger_next_timer(const fray_world *world, fr_index index);
/* When the next timer of its auras fires. Outside a fight, it has no others. */
fr_time fr_trigger_next_aura_timer(const fray_world *world, fr_index index);

/* Runs all that are queued. */
void fr_trigger_run(fray_world *world);

/* Notes which types of trigger it has, after its auras change. */
void fr_trigger_update_types(fray_world *world, fr_index index);
/* Forgets every cooldown and spent threshold, as when an NPC evades. */
void fr_trigger_reset(fray_world *world, fr_index index);
/* For a new life: re-arms spent thresholds and restarts timers, but cooldowns go on. */
void fr_trigger_rearm(fray_world *world, fr_index index);
/* When the last instance of an aura has ended. */
void fr_trigger_aura_ended(fray_world *world, fr_index index, const fr_aura_instance *instance);

void fr_trigger_set_state(fray_world *world, fr_index index, fr_trigger_state state);

void fr_trigger_archive(fr_archive *archive, fray_world *world, fr_index index);

void fr_trigger_queue_archive(fr_archive *archive, fray_world *world);

#endif
