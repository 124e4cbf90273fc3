/* How a bot plays: it fights a monster that it can see, and roams while it sees none. */
#ifndef TOOLS_BOTS_TACTICS_H
#define TOOLS_BOTS_TACTICS_H

#include "fray/client.h"

/* Times are in seconds, on the caller's clock. */
struct tactics {
    uint64_t random;
    fray_entity target;    /* none while it roams */
    fray_entity abandoned; /* the last target that it gave up on */
    double heading;        /* radians */
    double turn_at, give_up_at, order_at;
    fray_look *looks; /* scratch */
    size_t look_capacity;
};

/* Bots that are numbered in a row set out in evenly spread directions. */
struct tactics tactics_make(uint32_t number);
void tactics_free(struct tactics *tactics);

/* It has dealt damage, so its target is worth staying with. */
void tactics_note_hit(struct tactics *tactics, double now);

/* Steers the client and gives it an order, just before its next input. */
void tactics_play(struct tactics *tactics, fray_client *client, fray_entity self, double now);

#endif
