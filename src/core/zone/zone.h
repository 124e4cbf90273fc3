/* What a zone remembers beside its creatures: its flags, its doors and the calendar. It also runs
 * the zone's triggers. */
#ifndef FR_ZONE_ZONE_H
#define FR_ZONE_ZONE_H

#include "state/flags.h"

typedef struct fr_door_state {
    bool is_open;
    bool needs_drawing; /* after a reload that changed how it starts */
    fr_time closes;     /* or FR_NEVER */
} fr_door_state;

typedef struct fr_zone_state {
    fr_flags flags;
    fr_door_state *doors;    /* as the zone lists them */
    fr_time calendar_offset; /* what the calendar is ahead of the world's own time */
} fr_zone_state;

bool fr_zone_state_create(fray_world *world);
void fr_zone_state_archive(fr_archive *archive, fray_world *world);

int64_t fr_zone_flag_get(const fray_world *world, const char *name);
void fr_zone_flag_set(fray_world *world, const char *name, int64_t value);

fr_time fr_calendar(const fray_world *world);
void fr_calendar_set(fray_world *world, fr_time now);

/* Counts defeated bosses, closes doors, and runs the triggers for regions and the timers. */
void fr_zone_upkeep(fray_world *world);
/* When that next does something, if there are no players and nobody moves. */
fr_time fr_zone_next_change(const fray_world *world);

#endif
