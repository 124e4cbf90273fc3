/*
 * A character's seat in a copy of an instanced zone. Its host renews the seat while it stays, and
 * reviews its right to be there when its party changes. One who has none is warned, and moved out.
 */
#ifndef SERVER_HOST_SEATS_H
#define SERVER_HOST_SEATS_H

#include "server/host/resident.h"
#include "server/storage/instances.h"

/*
 * It has been admitted to its zone, which may be no instance. `choice` is what sent it there, for
 * `party`. With null, as when the zone has come from another host, the seat is reviewed at once.
 */
void seat_take(struct host *host, struct resident *resident, const copy_choice *choice,
               int64_t party);

/* Whether it has a seat in a copy of that zone. */
bool seat_is_in(const struct resident *resident, const char *zone);

/*
 * Frees its seat for another, unless that is in this copy. A null zone is none. Until then, one
 * who is turned back on the way out still has its place.
 */
void seat_give_up(struct host *host, struct resident *resident, const char *zone, int64_t copy);

/* Call it as soon as its party changes, or a new member could open another copy for the party. */
void seat_review_if_due(struct host *host, struct resident *resident);

void seat_sweep(struct host *host, struct resident *resident, double now);

#endif
