/* What a MUD player is told each tick: arrivals, departures and events in prose, and a prompt. */
#ifndef SERVER_MUD_NARRATION_H
#define SERVER_MUD_NARRATION_H

#include "server/zone/player.h"

/* Call it after the zone's scene has been read. */
void narration_send(struct zone *zone, struct player *player);

#endif
