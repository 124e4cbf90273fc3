/* NPCs' daily schedules, which follow the time of day. */
#ifndef FR_MIND_SCHEDULE_H
#define FR_MIND_SCHEDULE_H

#include "mind/state.h"

/* Its current entry, which can be out of date while it is busy. Null for none. */
const fr_schedule *fr_schedule_entry_of(const fray_world *world, fr_index npc);
/* Whether that entry is for another zone, where the host has yet to take it. */
bool fr_schedule_is_in_other_zone(const fray_world *world, fr_index npc);

/* Gives a new NPC the entry for this hour. It goes to the location when it first thinks. */
void fr_schedule_start(fray_world *world, fr_index npc);
/* For an NPC that is not busy: starts the entry for this hour. True if that was a new one. */
bool fr_schedule_update(fray_world *world, fr_index npc);

/* When a sleeper's schedule next wakes it, or FR_NEVER. It errs early. */
fr_time fr_schedule_next_change(const fray_world *world, fr_index npc);

/* Sets the time of day, and has everyone with a schedule look at it again. */
void fr_schedules_set_hour(fray_world *world, fr_fixed hour);

/* Wakes the sleepers whose schedules have moved on. */
void fr_schedules_run(fray_world *world);

#endif
