/*
 * Checks that a warp, a new login or a restart never leaves a character better off than staying
 * would have.
 */
#ifndef TESTS_SOAK_DEPARTURES_H
#define TESTS_SOAK_DEPARTURES_H

#include "server/zone/zone.h"

/* For each player's character that is in the zone's world after a tick. */
void departures_note(const struct zone *zone, fray_entity entity);

/* After a kill, when characters may come back as they were earlier; and at the end. */
void departures_forget(void);
void departures_forget_one(const char *name);

#endif
