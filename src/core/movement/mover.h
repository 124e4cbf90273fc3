/* A creature's movement goal, route and slot. */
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
typedef struct fr_waypoint {
    fr_position point;
    uint8_t flags;
} fr_waypoint;

/* Queued inputs and waypoints, oldest first. Allocated on demand, as few NPCs have any. */
typedef struct fr_move_queues {
    FR_LIST(fr_input) inputs;
    FR_LIST(fr_waypoint) waypoints;
    uint32_t last_input;
} fr_move_queues;

/*
 * Attackers of one target stand in rings around it. Only the inner ring has slots and is in reach.
 */
enum {
    FR_RING_NONE,    /* too far away, or not using slots */
    FR_RING_JOINING, /* it will be assigned a ring in the next tick */
    FR_RING_ALONE,
    FR_RING_INNER,
    FR_RING_OUTER /* this and higher values: rings of attackers who wait for a slot */
};

/* What others read about it comes first. Timers count ticks down to 0. */
typedef struct fr_mover {
    fray_entity target; /* of an approach or a chase, or whose slot it keeps */
    uint8_t goal;       /* fr_goal */
    uint8_t flags;      /* FR_MOVE_... */
    uint8_t ring;
    uint8_t repath_timer;      /* until it checks its route again */
    uint8_t pause_timer;       /* until it retries a move that other bodies blocked */
    uint8_t squeeze_timer;     /* while it may push through those bodies */
    uint8_t separation_timer;  /* while it may slide away from bodies that it overlaps */
    uint8_t seek_timer;        /* while it heads for its slot although already in reach */
    uint8_t blocked_count : 4; /* times blocked since it or its target last made progress */
    bool is_for_one_tick : 1;  /* its goal came from an input */
    bool has_route : 1;        /* it follows `route` and not a straight line */
    bool needs_repath : 1;     /* its route must be found again */
    bool is_partial : 1;       /* its route stops short of the goal */

    fr_move_status status;

    /* As a target. */
    uint8_t layout_timer; /* until its attackers' slots are reassigned, if they are dirty */
    uint8_t last_ring;
    fr_index first_attacker; /* an unordered list of its attackers that have a ring */
    fr_index next_attacker, previous_attacker;

    fray_entity leader; /* the creature ahead of it in a stalled queue */
    fr_point aim;       /* a direction to steer in, a side to circle to, or its destination */
    fr_point slot;      /* in the inner ring, the offset from its target */
    fr_length range;
    int32_t pace;            /* in millionths */
    FR_LIST(fr_point) route; /* turning points, the next one last */
    fr_move_queues *queues;  /* null until it is needed */
} fr_mover;

#endif
