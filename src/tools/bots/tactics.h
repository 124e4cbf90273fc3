/* How a bot plays: it fights a monster that it can see, and roams while it sees none. */
#ifndef TOOLS_BOTS_TACTICS_H
#define TOOLS_BOTS_TACTICS_H

#include "tools/bots/sight.h"

enum {
    TACTICS_MOST_ABILITIES = 16
};

/* Times are in seconds, on the caller's clock. */
typedef struct tactics {
    uint64_t random;
    uint64_t target;  /* 0 while it roams */
    uint64_t shunned; /* the last that it gave up on */
    double heading;   /* radians */
    double turn_at, give_up_at, order_at;
    uint32_t abilities[TACTICS_MOST_ABILITIES];
    size_t ability_count;
} tactics;

/* One tick's play. The order's type is unspecified if there is none. */
typedef struct tactics_move {
    float x, y;
    Fray__Order order;
} tactics_move;

/* Bots that are numbered in a row set out in evenly spread directions. */
tactics tactics_make(uint32_t number);

void tactics_learn(tactics *plan, const Fray__Abilities *known);
void tactics_note_blow(tactics *plan, double now);
tactics_move tactics_decide(tactics *plan, const sight *known, uint64_t own_entity, double now);

#endif
