/* What a creature is trying to do with its body. All zeros but for its links is standing idle. */
#ifndef FR_MOVEMENT_MOVER_H
#define FR_MOVEMENT_MOVER_H

#include "movement/status.h"
#include "state/world.h"

typedef struct fr_input {
    uint32_t sequence;
    fr_point direction;
    bool sprint;
} fr_input;

/* A point to walk to later. */
typedef struct fr_stop {
    fr_point point;
    uint8_t flags;
} fr_stop;

/* What waits its turn, oldest first. Few NPCs ever have any. */
typedef struct fr_agenda {
    FR_LIST(fr_input) inputs;
    FR_LIST(fr_stop) stops;
    uint32_t last_input;
} fr_agenda;

/* A creature's place among those that attack one target in slots. */
enum {
    FR_RING_NONE,    /* too far off, or not using slots */
    FR_RING_JOINING, /* it gets a place in the next tick */
    FR_RING_ALONE,
    FR_RING_INNER,
    FR_RING_OUTER /* and up: the rings of those who wait */
};

/* Every wait here counts ticks down to 0. */
typedef struct fr_mover {
    fray_entity target; /* of an approach or a chase, or whose slot it keeps */
    fray_entity leader; /* the one ahead of it in a queue that has come to a stand */
    fr_point aim;       /* a direction to steer or a side to take, or where its route leads */
    fr_point slot;      /* in the inner ring, the offset from its target */
    fr_length range;
    int32_t pace;  /* in millionths */
    uint8_t goal;  /* fr_goal */
    uint8_t flags; /* FR_MOVE_... */
    uint8_t ring;
    uint8_t review_wait;  /* before it checks its way again */
    uint8_t pause;        /* before it tries again to get past the bodies in its way */
    uint8_t squeeze_wait; /* while it may push through them */
    uint8_t drift_wait;   /* while, standing, it edges away from those that it overlaps */
    uint8_t settle_wait;  /* while it makes for its slot, though it is in reach already */
    uint8_t held_up : 4;  /* how often it has had to pause, since it or its target last got on */
    bool is_for_one_tick : 1; /* its goal came from an input */
    bool is_routed : 1;       /* it follows `route` and not a straight line */
    bool is_stale : 1;        /* its route must be found again */
    bool is_partial : 1;      /* that does not lead all the way */

    fr_move_status status;

    /* As a target. */
    uint8_t layout_wait; /* before its attackers' slots are dealt again, if they are due to be */
    uint8_t last_ring;
    fr_index first_attacker; /* these three link those with a ring, in no set order */
    fr_index next_attacker, previous_attacker;

    FR_LIST(fr_point) route; /* turning points, the next one last */
    fr_agenda *agenda;       /* null until it is needed */
} fr_mover;

#endif
