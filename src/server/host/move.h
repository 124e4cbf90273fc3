/*
 * Moving a zone to another host with its fights still going. The old host freezes it, flushes its
 * saves, and offers its world. The new host loads that, takes the rows of the zone and its
 * characters in one statement, and answers. If no host can take it, it starts afresh elsewhere.
 */
#ifndef SERVER_HOST_MOVE_H
#define SERVER_HOST_MOVE_H

#include "server/host/resident.h"

typedef struct zone_move {
    queue_link link;
    struct zone *zone; /* one that is coming is in no list yet */
    bool is_coming;
    node_id other; /* the host that it comes from, or has been offered to; 0 until then */
} zone_move;

/* Null unless that zone is on its way here or away. */
zone_move *move_find(const struct host *host, const char *zone, int64_t copy);

zone_move *move_begin(struct host *host, struct zone *zone, bool is_coming);
void move_end(struct host *host, zone_move *move);

/* The move's characters by rising id, starting from null. Null after the last. */
struct resident *move_next_resident(const struct host *host, const zone_move *move,
                                    const struct resident *previous);

/* Has each of the move's characters enter the world again, from its row. */
void move_reenter(struct host *host, const zone_move *move);

void move_drop_all(struct host *host);

/* drain.c: the old host. Call the first often. */
void drain_advance(struct host *host);
void drain_read_frozen(struct host *host, const zone_message *frozen);
void drain_read_answer(struct host *host, const zone_message *answer);

/* adoption.c: the new host. */
void adoption_read_offer(struct host *host, const zone_message *message);

#endif
