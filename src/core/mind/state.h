/* The AI state of a creature. A player uses only its emotion and its fear. */
#ifndef FR_MIND_STATE_H
#define FR_MIND_STATE_H

#include "state/world.h"

/* An NPC's top-level state, which selects its think function. Clients see only its behaviour. */
typedef enum fr_activity {
    FR_ACTIVITY_ROUTINE,
    FR_ACTIVITY_WATCHING,
    FR_ACTIVITY_FIGHTING,
    FR_ACTIVITY_FLEEING,
    FR_ACTIVITY_RETURNING,
    FR_ACTIVITY_EVADING,
    FR_ACTIVITY_TALKING,
    FR_ACTIVITY_ORDERED_MOVE, /* walking where the host said */
    FR_ACTIVITY_DOWN,         /* dead or unconscious */
    FR_ACTIVITY_COUNT
} fr_activity;

/* The bits of fr_mind.flags. Saves hold them: add new ones at the end. */
typedef enum fr_mind_flag {
    FR_MIND_CALLED = 1 << 0,         /* `noticed` is the enemy of its group or its owner */
    FR_MIND_TALKING = 1 << 1,        /* a player is in conversation with it */
    FR_MIND_AWAY = 1 << 2,           /* it has left its post, and must go back */
    FR_MIND_WALKING = 1 << 3,        /* it has started a walk for this activity */
    FR_MIND_FOUGHT = 1 << 4,         /* it has been in combat since it began to flee */
    FR_MIND_RETREATING = 1 << 5,     /* it is using up its retreat time */
    FR_MIND_VARIETY_ROLLED = 1 << 6, /* variety was rolled for the coming attack */
    FR_MIND_OPENING = 1 << 7,        /* it has not yet acted against this target */
    FR_MIND_CLOCKWISE = 1 << 8,      /* the direction of its variety move */
    FR_MIND_ORDERED = 1 << 9,        /* its owner chose its target */
    FR_MIND_STAYING = 1 << 10,       /* a pet told to stay */
    FR_MIND_RECALLED = 1 << 11,      /* a pet that ignores fights until it rejoins its owner */
    FR_MIND_IGNORES_UNREACHABLE = 1 << 12, /* since its last evade; see senses.c */
    FR_MIND_WAITING = 1 << 13,             /* for a cast or crowd control to end */
    FR_MIND_ON_SCHEDULE = 1 << 14,         /* it has started an entry of its schedule */
    FR_MIND_FLED = 1 << 15,                /* it has run as a `flee` routine asks */
    FR_MIND_ASLEEP = 1 << 16,              /* far from every player */
    FR_MIND_JUST_WOKEN = 1 << 17,          /* it has not thought since it was woken */
    FR_MIND_LEASHED = 1 << 18,    /* it evaded at its leash, and ignores enemies beyond it */
    FR_MIND_MAY_SPREAD = 1 << 19, /* it has attacked from range, and next checks for crowding */
    FR_MIND_SPREADING = 1 << 20,  /* it is walking to a less crowded spot */
} fr_mind_flag;

/* The latest decision and its inputs, for fray_mind_explain. */
typedef struct fr_decision {
    uint32_t tick; /* the low 32 bits of world->ticks */
    fray_def ability;
    fr_length distance;
    fr_length ability_range;
    fr_length preferred_distance;
    uint8_t reason; /* fr_reason */
    bool should_flee;
    bool is_casting;
    bool may_retreat;
} fr_decision;

typedef struct fr_mind_extra fr_mind_extra; /* see mind/extra.h */

#define FR_NO_ENTRY (-1)

/* Fields used in combat come first, to fit in two cache lines. */
typedef struct fr_mind {
    uint32_t flags;            /* fr_mind_flag */
    uint8_t activity;          /* fr_activity */
    uint8_t behavior;          /* fray_behavior */
    uint8_t previous_behavior; /* likewise */
    uint8_t mood;              /* its fray_emotion, unless one is imposed */
    uint8_t role;              /* fray_role */
    uint8_t stance;            /* fray_stance; never DEFAULT */
    uint8_t maneuver;          /* fray_maneuver: the variety move under way */
    int32_t retreat_used;      /* microseconds, as of retreat_changed */
    fr_time retreat_changed;   /* when it last began or stopped retreating */
    fr_time emotion_ends;      /* when an imposed emotion ends, or FR_NEVER */
    fr_time behavior_since;
    fr_time next_action_at;    /* the pacing timer: it uses no ability before this */
    fr_time retarget_at;       /* or FR_NEVER */
    fr_time unreachable_since; /* or FR_NEVER */
    /* When its watching, fleeing, evading, pause, variety move or rogue's opener ends. */
    fr_time activity_ends;
    fr_mind_extra *extra; /* null until it is needed */
    fr_decision decision;
    /* Use the accessors below for `post`, `spot` and the home: they add the heights. */
    fr_point post; /* where it returns to after a fight */
    fr_point home_min, home_max;

    fr_point spot;          /* where it flees from, where it walks to, or where it fell asleep */
    fr_time next_heal_scan; /* when a healer next looks for hurt allies */
    fr_time react_at;       /* or FR_NEVER */
    fray_entity noticed;    /* whom it is about to react to */
    fray_entity focus;      /* whom it heals, watches or flees from */
    fr_name group;
    int32_t entry_hour; /* the hour of its schedule entry, or FR_NO_ENTRY */
    uint32_t waypoint;

    fr_index next_sleeper; /* derived: the list of sleepers in its sector */
    fr_index previous_sleeper;
} fr_mind;

/* The heights of a mind's positions, in a host zone. */
typedef struct fr_mind_heights {
    fr_length post, spot;
    fr_length home_min, home_max;
} fr_mind_heights;

static inline fr_position fr_post_of(const fray_world *world, fr_index npc)
{
    fr_length height = fr_is_host_zone(world) ? world->mind_heights[npc].post : 0;
    return fr_with_height(world->minds[npc].post, height);
}

static inline void fr_set_post(fray_world *world, fr_index npc, fr_position post)
{
    world->minds[npc].post = fr_flat(post);
    if (fr_is_host_zone(world)) {
        world->mind_heights[npc].post = post.height;
    }
}

static inline fr_position fr_spot_of(const fray_world *world, fr_index npc)
{
    fr_length height = fr_is_host_zone(world) ? world->mind_heights[npc].spot : 0;
    return fr_with_height(world->minds[npc].spot, height);
}

static inline void fr_set_spot(fray_world *world, fr_index npc, fr_position spot)
{
    world->minds[npc].spot = fr_flat(spot);
    if (fr_is_host_zone(world)) {
        world->mind_heights[npc].spot = spot.height;
    }
}

static inline fr_box fr_home_of(const fray_world *world, fr_index npc)
{
    const fr_mind *mind = &world->minds[npc];
    fr_box home = {mind->home_min.x, mind->home_min.y, mind->home_max.x, mind->home_max.y, 0, 0};
    if (fr_is_host_zone(world)) {
        home.height_min = world->mind_heights[npc].home_min;
        home.height_max = world->mind_heights[npc].home_max;
    }
    return home;
}

/* Unlike fr_home_set, it leaves the post where it is. */
static inline void fr_store_home(fray_world *world, fr_index npc, fr_box home)
{
    world->minds[npc].home_min = (fr_point){home.x_min, home.y_min};
    world->minds[npc].home_max = (fr_point){home.x_max, home.y_max};
    if (fr_is_host_zone(world)) {
        world->mind_heights[npc].home_min = home.height_min;
        world->mind_heights[npc].home_max = home.height_max;
    }
}

static inline bool fr_mind_has_flag(const fr_mind *mind, uint32_t flags)
{
    return (mind->flags & flags) != 0;
}

static inline void fr_mind_set_flag(fr_mind *mind, uint32_t flags, bool is_set)
{
    mind->flags = is_set ? mind->flags | flags : mind->flags & ~flags;
}

/* Sets its wake-up time: it thinks again no later than this. */
static inline void fr_think_at(fray_world *world, fr_index index, fr_time time)
{
    world->mind_due[index] = fr_min(world->mind_due[index], time);
}

/* It thinks in the next Minds phase, or possibly later in the current one. */
static inline void fr_think_soon(fray_world *world, fr_index index)
{
    world->mind_due[index] = 0;
}

/* Whether a timer has run out. If it has not, the mind thinks again when it does. */
static inline bool fr_timer_expired(fray_world *world, fr_index index, fr_time time)
{
    if (time > world->now) {
        fr_think_at(world, index, time);
    }
    return time <= world->now;
}

#endif
