/*
 * The copies of instanced zones. The database chooses who goes into which (storage/instances.h). A
 * copy starts like any other zone, when someone is sent to it, and ends some time after it empties.
 *
 * Copies are numbered from 1. An overflow zone also has a spare, numbered 0, for those whom no copy
 * can be opened for. It has no seats, and ends as soon as it is empty.
 */
#ifndef SERVER_HOST_COPIES_H
#define SERVER_HOST_COPIES_H

#include "server/host/resident.h"
#include "server/storage/instances.h"

/* A zone's definition in the newest content. One that it lacks reads as no instance. */
const fray_zone_def *copies_rules(const struct host *host, const char *zone);

/* It borrows `zone`. */
copy_request copies_request(const struct host *host, const struct resident *resident,
                            const char *zone);

/* Appends a sentence for the player, on why a request was not granted. */
void copies_explain(const struct host *host, const copy_request *request, copy_verdict verdict,
                    buffer *out);

/*
 * Where those go who cannot be in a zone: where its first warp leads, or else its `respawn_at`,
 * passing over any that lead to a party's instance. If none is left, `zone` is null.
 */
fray_location copies_exit(const struct host *host, const char *zone);

/* Keeps a copy from being ended for a moment. Call it in each sweep, before copies_sweep. */
void copies_note_occupied(struct zone *zone);

/* Ends the copies that have been empty for their `keep_empty`. */
void copies_sweep(struct host *host, double now);

#endif
