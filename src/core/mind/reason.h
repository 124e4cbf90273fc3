/* Every reason that a mind can give for what it does. */
#ifndef FR_MIND_REASON_H
#define FR_MIND_REASON_H

#include "mind/state.h"

/* Saves hold these numbers: add new ones at the end. */
typedef enum fr_reason {
    FR_REASON_NEW,
    /* The planner's rules, by their numbers. */
    FR_REASON_HURT,
    FR_REASON_EMERGENCY,
    FR_REASON_CROWDED,
    FR_REASON_IN_RANGE,
    FR_REASON_OUT_OF_RANGE,
    FR_REASON_TOO_FAR,
    FR_REASON_IN_POSITION,
    /* The rest of fighting. */
    FR_REASON_CASTING,
    FR_REASON_STUNNED,
    FR_REASON_UNREACHABLE,
    FR_REASON_VARIETY,
    FR_REASON_STUMBLING,
    FR_REASON_HEALING,
    FR_REASON_APPROACHING_PATIENT,
    FR_REASON_TAUNTING,
    FR_REASON_INTERPOSING,
    FR_REASON_SNEAKING,
    FR_REASON_BRACING,
    FR_REASON_DEFENDING,
    /* Leaving a fight. */
    FR_REASON_TIMID,
    FR_REASON_TOLD_TO_FLEE,
    FR_REASON_LEASHED,
    FR_REASON_GAVE_UP,
    FR_REASON_RESETTING,
    FR_REASON_RETURNING,
    /* At peace. */
    FR_REASON_NOTICED,
    FR_REASON_WATCHING,
    FR_REASON_TALKING,
    FR_REASON_ORDERED_MOVE,
    FR_REASON_STANDING,
    FR_REASON_STRAYED,
    FR_REASON_PATROLLING,
    FR_REASON_WANDERING,
    FR_REASON_CONFUSED,
    FR_REASON_FOLLOWING,
    FR_REASON_STAYING,
    FR_REASON_LEAVING,
    FR_REASON_ASLEEP,
    FR_REASON_DOWN,
    FR_REASON_FEARED,
    FR_REASON_SPREADING,
    FR_REASON_LEAVING_HAZARD,
    FR_REASON_HELD_OFF,
    FR_REASON_REVIVING,
    FR_REASON_COUNT
} fr_reason;

/* Records a decision that was made without the planner. */
static inline void fr_decide(fray_world *world, fr_index npc, fr_reason reason)
{
    world->minds[npc].decision =
        (fr_decision){.tick = (uint32_t)world->ticks, .reason = (uint8_t)reason};
}

/* Gives the last decision another reason, and keeps the context that the planner saw. */
static inline void fr_set_reason(fray_world *world, fr_index npc, fr_reason reason)
{
    world->minds[npc].decision.reason = (uint8_t)reason;
}

#endif
