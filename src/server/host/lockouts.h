/* Binding players to the copy in which a boss has died, and telling them of it. */
#ifndef SERVER_HOST_LOCKOUTS_H
#define SERVER_HOST_LOCKOUTS_H

#include "server/host/resident.h"
#include "server/storage/instances.h"

/* Reads a ZONE_MESSAGE_DEFEAT, and binds all who are in that copy. */
void lockouts_read_defeat(struct host *host, const zone_message *flag);

/*
 * Binds one who has entered while a boss's corpse is there (ZONE_MESSAGE_LATECOMER). Otherwise a
 * player could step out for the kill, and back in for the loot.
 */
void lockouts_bind_latecomer(struct host *host, struct resident *resident);

/* Tells one who has just entered a copy of the lockout that chose it, if one did. */
void lockouts_remind(struct host *host, const struct resident *resident, const copy_choice *choice);

/* Answers the `lockouts` command. */
void lockouts_list(struct host *host, struct resident *resident);

#endif
