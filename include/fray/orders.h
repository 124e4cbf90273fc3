/* Orders: the commands that players and the host give a world. They run in the next step. */
#ifndef FRAY_ORDERS_H
#define FRAY_ORDERS_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

/* Each type's comment lists the members and flags that it reads. `actor` carries the order out. */
typedef enum fray_order_type {
    /* What a player may do. */
    FRAY_ORDER_INPUT = 1,    /* point (a direction), sequence, SPRINT: one tick's steering */
    FRAY_ORDER_MOVE = 2,     /* point (a direction), SPRINT: held until the next movement order */
    FRAY_ORDER_WALK_TO = 3,  /* point, SPRINT, APPEND, NO_RUN */
    FRAY_ORDER_STOP = 4,     /* ends moving, attacking and casting */
    FRAY_ORDER_ATTACK = 5,   /* target, SPRINT: chases it and repeats the `attack` ability */
    FRAY_ORDER_CAST = 6,     /* def (an ability), and target or, with AT_POINT, point */
    FRAY_ORDER_RELEASE = 7,  /* lets go of a charged ability */
    FRAY_ORDER_FINISH = 8,   /* target: kills the unconscious */
    FRAY_ORDER_LOOT = 9,     /* target, def (one item, or 0 for all): walks there first */
    FRAY_ORDER_USE = 10,     /* def (an item), and target or point as for CAST */
    FRAY_ORDER_EQUIP = 11,   /* def (an item) */
    FRAY_ORDER_UNEQUIP = 12, /* def (an item) */
    FRAY_ORDER_POSTURE = 13, /* value (fray_posture: standing, resting, sleeping or flying) */
    FRAY_ORDER_TALK = 14,    /* target: walks there first */
    /* value (a choice from 1, or 0 to leave), amount (the fray_talk.turn answered; 0 for any) */
    FRAY_ORDER_REPLY = 15,
    FRAY_ORDER_PET_ATTACK = 16, /* target. These four go to all of the actor's pets */
    FRAY_ORDER_PET_FOLLOW = 17,
    FRAY_ORDER_PET_STAY = 18,
    FRAY_ORDER_PET_STANCE = 19, /* value (fray_stance) */
    FRAY_ORDER_FACE = 20,       /* target or, with AT_POINT, point: turns without moving */
    /* target (an NPC), def (an item), value (a count). These four walk there first */
    FRAY_ORDER_BUY = 21,
    FRAY_ORDER_SELL = 22,
    FRAY_ORDER_DEPOSIT = 23,
    FRAY_ORDER_WITHDRAW = 24,
    FRAY_ORDER_TRADE = 25, /* target: asks that player to trade, or agrees to */
    FRAY_ORDER_OFFER = 26, /* def (an item), value (how many are on offer from now on, or 0) */
    FRAY_ORDER_ACCEPT_TRADE = 27, /* value (the fray_trade.revision that is accepted; 0 for any) */
    FRAY_ORDER_CANCEL_TRADE = 28, /* with a target, turns down that player's request */
    FRAY_ORDER_OPEN_DOOR = 29,    /* name (a door's id): walks there first */
    FRAY_ORDER_CLOSE_DOOR = 30,   /* likewise */

    /* What only the host may do. Never pass one of these on from a client. */
    FRAY_ORDER_FIRST_HOST = 100,
    FRAY_ORDER_DESPAWN = 100, /* TRANSFER. The actor leaves at the end of the step */
    /* For these four the actor is the source, and may be none. */
    FRAY_ORDER_DAMAGE = 101,        /* target, amount, value (fray_damage_type), name (a school) */
    FRAY_ORDER_HEAL = 102,          /* target, amount, value (fray_pool) */
    FRAY_ORDER_APPLY_AURA = 103,    /* target, def (an aura) */
    FRAY_ORDER_REMOVE_AURA = 104,   /* target, def (an aura): every caster's */
    FRAY_ORDER_TELEPORT = 105,      /* point */
    FRAY_ORDER_LOCK_MOVEMENT = 106, /* value (1 locks, 0 frees) */
    FRAY_ORDER_SET_TILE = 107,      /* point, value (fray_tile); no actor */
    FRAY_ORDER_GIVE = 108,          /* def (an item), value (a count): to the actor */
    FRAY_ORDER_TAKE = 109,          /* def (an item), value (a count): from the actor */
    FRAY_ORDER_SET_FLAG = 110,      /* name, value */
    FRAY_ORDER_ADD_STAT = 111,      /* name, amount: a permanent change */
    FRAY_ORDER_LEARN = 112,         /* def (an ability) */
    FRAY_ORDER_FORGET = 113,        /* def (an ability) */
    FRAY_ORDER_SET_EMOTION = 114,   /* value (fray_emotion), amount (seconds; 0 until changed) */
    FRAY_ORDER_SET_PARTY = 115,     /* value (any number but 0, which leaves the party) */
    FRAY_ORDER_FLEE = 116,          /* an NPC runs from target or, with AT_POINT, point */
    /* point, height, facing, SPRINT, PUSHED: where the actor is, in a host zone (host_movement.h)
     */
    FRAY_ORDER_PLACE = 117,
    FRAY_ORDER_SET_ZONE_FLAG = 118, /* name, value; no actor */
    /* amount: what `now` reads in this tick, in seconds up to a billion. It runs on from there */
    FRAY_ORDER_SET_CALENDAR = 119,
    FRAY_ORDER_SET_HOUR = 120, /* amount: the game clock in this tick, under 24. Likewise */
    /* For a host that may have lost a zone, and NPCs whose schedules had taken them there. */
    FRAY_ORDER_REPLACE_TRAVELLERS = 121, /* no actor: spawners replace all who are in other zones */
    /* The actor, just come from another zone, leaves if here are more of it than spawners keep. */
    FRAY_ORDER_DESPAWN_SURPLUS = 122
} fray_order_type;

enum {
    FRAY_ORDER_SPRINT = 1 << 0,
    FRAY_ORDER_AT_POINT = 1 << 1,
    FRAY_ORDER_APPEND = 1 << 2, /* walk there after the points already queued */
    FRAY_ORDER_NO_RUN = 1 << 3, /* no sprinting on the way to this point */
    /* Waits for the actor's input with this `sequence` and runs just after it. Submit it after
     * that input; if that has been used or dropped, it runs at once. */
    FRAY_ORDER_WITH_INPUT = 1 << 4,
    /*
     * The creature has been saved to go elsewhere. It leaves as the step begins, before it can do
     * anything more, and its spawner does not replace it.
     */
    FRAY_ORDER_TRANSFER = 1 << 5,
    /* It did not walk there: it was jostled, fell or rode a platform. That cancels no cast. */
    FRAY_ORDER_PUSHED = 1 << 6
};

/* Start from all zeros. */
typedef struct fray_order {
    fray_order_type type;
    uint32_t id; /* the caller's own; a refusal echoes it */
    uint32_t flags;
    uint32_t sequence; /* rises by one for each input, and may wrap */
    fray_entity actor;
    fray_entity target;
    fray_point point;
    double amount;
    int64_t value;
    fray_def def;
    float height;             /* of `point`; only a host zone reads it */
    const char *name;         /* copied */
    float facing_x, facing_y; /* for FRAY_ORDER_PLACE; zero faces the way that it moved */
    uint64_t reserved[1];
} fray_order;

/*
 * Queues an order; orders run in the sequence they were submitted. A malformed order (an unknown
 * type, flag or definition, NaN, infinity, a value out of range, a non-zero reserved member)
 * returns FRAY_ERROR_ARGUMENT. An order that the game's rules reject changes nothing and emits
 * FRAY_EVENT_REFUSED. One submitted from a host callback runs in the following step.
 */
FRAY_API fray_status fray_world_submit(fray_world *world, const fray_order *order);

typedef enum fray_refusal {
    FRAY_REFUSAL_NONE,
    FRAY_REFUSAL_RANGE,
    FRAY_REFUSAL_SIGHT,
    FRAY_REFUSAL_COST,
    FRAY_REFUSAL_COOLDOWN,
    FRAY_REFUSAL_STATE,          /* the actor is dead, stunned, disengaging, in combat, ... */
    FRAY_REFUSAL_STALE_TARGET,   /* the target is gone or dead */
    FRAY_REFUSAL_INVALID_TARGET, /* a wrong or missing target, such as a friend or an evading NPC */
    FRAY_REFUSAL_STALE_ACTOR,
    FRAY_REFUSAL_UNKNOWN,   /* an ability that the actor has not learnt */
    FRAY_REFUSAL_CONDITION, /* a condition is false, or an action cannot be done */
    FRAY_REFUSAL_NO_ITEM,
    FRAY_REFUSAL_NOT_YOURS, /* someone else's loot */
    FRAY_REFUSAL_UNREACHABLE,
    FRAY_REFUSAL_STALE_CHOICE,
    FRAY_REFUSAL_LIMIT /* too many orders are waiting for inputs */
} fray_refusal;

/* "walk_to"; "stale_target"; "the target is gone". Never null. */
FRAY_API const char *fray_order_name(fray_order_type type);
FRAY_API const char *fray_refusal_name(fray_refusal refusal);
FRAY_API const char *fray_refusal_text(fray_refusal refusal);

FRAY_END_DECLS

#endif
