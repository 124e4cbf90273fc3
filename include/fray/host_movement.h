/*
 * Zones with `movement = "host"`, for games that have their own physics or navmesh. Fray has no
 * grid there and moves nobody. Each tick:
 *
 *     fray_world_place(world, placements, count);    say where everyone is
 *     fray_world_step(world);
 *     fray_world_wishes(world, wishes, capacity);    read where they want to go, and move them
 *
 * Fray asks about the level through fray_host's `can_see` and `can_reach`. x and y are horizontal,
 * and a position is at a creature's feet. docs/host-movement.md has the rest.
 */
#ifndef FRAY_HOST_MOVEMENT_H
#define FRAY_HOST_MOVEMENT_H

#include "fray/orders.h"

FRAY_BEGIN_DECLS

/* No coordinate or height may be further from 0. */
#define FRAY_MAX_COORDINATE 4096

/* A FRAY_ORDER_PLACE, compact enough to send for a whole zone every tick. Start from all zeros. */
typedef struct fray_placement {
    fray_entity entity;
    float x, y, height;
    float facing_x, facing_y; /* a direction; leave it zero to face the way that it moved */
    uint32_t flags;           /* FRAY_ORDER_SPRINT, FRAY_ORDER_PUSHED */
} fray_placement;

/*
 * Places many creatures, immediately. Call it between steps, as often as you like: the next step
 * treats all that they walked as that tick's movement. Stale entities are skipped.
 *
 * On FRAY_ERROR_ARGUMENT nobody is placed: the zone is of another kind, or a placement has an
 * unknown flag, a NaN or a number beyond FRAY_MAX_COORDINATE.
 */
FRAY_API fray_status fray_world_place(fray_world *world, const fray_placement *placements,
                                      size_t count);

typedef enum fray_wish_type {
    FRAY_WISH_NONE,  /* stand still. A player that the host controls has this wish */
    FRAY_WISH_GO,    /* take a path to the point, and stop within stop_distance of it */
    FRAY_WISH_STEER, /* head straight for the point, with no path: a `move` or `input` order */
    /* These two last until the creature is next placed. */
    FRAY_WISH_SHOVE,   /* a knock-back or a dash: slide towards the point, stopping at a wall */
    FRAY_WISH_TELEPORT /* appear at the point, or at the nearest place that fits */
} fray_wish_type;

enum {
    FRAY_WISH_SPRINT = 1 << 0,   /* `speed` is a sprint, and moving costs EP */
    FRAY_WISH_EXHAUSTED = 1 << 1 /* it has too little EP to sprint */
};

/* Where a creature wants to go. */
typedef struct fray_wish {
    fray_entity entity; /* none where the index is free */
    /* If set, the point is where this creature should be after one more tick. */
    fray_entity target;
    /* The height of a point that Fray chose is that of a creature near it: look for the ground. */
    float x, y, height;
    float stop_distance;
    /* A second. With FRAY_WISH_NONE it is the walking speed; 0 if stunned, rooted or dead. */
    float speed;
    float facing_x, facing_y; /* as last placed, or turned since to cast or talk */
    uint16_t type;            /* fray_wish_type */
    uint16_t flags;
    uint64_t reserved;
} fray_wish;

/*
 * Fills wishes[fray_entity_index] for every index up to the highest that has been in use, but at
 * most `capacity`. Returns the total, which is 0 in a zone of another kind.
 */
FRAY_API size_t fray_world_wishes(const fray_world *world, fray_wish *wishes, size_t capacity);

FRAY_END_DECLS

#endif
