/* What a zone has that outlasts a restart: its saved flags, and the calendar. */
#ifndef SERVER_TICK_LASTING_STATE_H
#define SERVER_TICK_LASTING_STATE_H

#include "server/zone/player.h"

/* Before the first step, and after a reload, which may have added to the zone's `saved`. */
void lasting_state_restore_flags(struct zone *zone);

/* For a FRAY_EVENT_ZONE_FLAG: sends the flag to be stored, if the zone lists it as `saved`. */
void lasting_state_store_flag(struct zone *zone, const char *name, int64_t value);

/* Before each step: sets the calendar if it is a second or more from the real one. */
void lasting_state_sync_calendar(struct zone *zone);

#endif
