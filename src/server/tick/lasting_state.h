/* What a zone has that outlasts a restart: its saved flags, its dead bosses, and its clocks. */
#ifndef SERVER_TICK_LASTING_STATE_H
#define SERVER_TICK_LASTING_STATE_H

#include "server/zone/player.h"

/* Before the first step, and after a reload, which may have added to the zone's `saved`. */
void lasting_state_restore_flags(struct zone *zone);

/* Before the first step: removes the bosses that are dead in this copy. */
void lasting_state_restore_defeats(struct zone *zone);

/* For a FRAY_EVENT_ZONE_FLAG: sends the flag to be stored, if it is `saved` or counts a defeat. */
void lasting_state_store_flag(struct zone *zone, const char *name, int64_t value);

/* Only ever in a copy that has a lockout. */
bool lasting_state_has_boss_corpse(const struct zone *zone);

/* Before each step: sets the calendar and the hour, if either is a second or more out. */
void lasting_state_sync_clocks(struct zone *zone);

/*
 * Sets the hour if it is behind at all. An NPC that came from a zone whose clock was ahead of this
 * one's would turn straight back.
 */
void lasting_state_catch_up_hour(struct zone *zone);

#endif
