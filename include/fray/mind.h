/* Debugging NPC AI: what an NPC last decided, and why. */
#ifndef FRAY_MIND_H
#define FRAY_MIND_H

#include "fray/types.h"

FRAY_BEGIN_DECLS

typedef enum fray_plan {
    FRAY_PLAN_NONE, /* it is not fighting */
    FRAY_PLAN_FLEE,
    FRAY_PLAN_EMERGENCY_RETREAT,
    FRAY_PLAN_BACK_AWAY,
    FRAY_PLAN_ATTACK,
    FRAY_PLAN_CLOSE,
    FRAY_PLAN_HOLD,
    FRAY_PLAN_VARIETY,
    FRAY_PLAN_HEAL,
    FRAY_PLAN_PROTECT,
    FRAY_PLAN_SNEAK,
    FRAY_PLAN_DEFEND,
    FRAY_PLAN_REPOSITION
} fray_plan;

/* An NPC's latest decision. Its strings are constants. */
typedef struct fray_explanation {
    size_t struct_size; /* set by the caller: start from FRAY_INIT */
    uint64_t tick;      /* when it was made */
    fray_plan plan;
    int32_t rule;       /* the planner's rule from 1 to 7, or 0 if something else decided */
    const char *reason; /* the rule in words */
    /* The context that the planner saw. */
    fray_entity target;
    fray_def ability; /* usable now, or 0 */
    double distance;
    double comfort_distance;
    double emergency_distance;
    double ability_range;
    double preferred_distance;
    bool should_flee;
    bool is_casting;
    bool may_retreat;
    /* Its situation. */
    double goal_distance;
    fray_behavior previous_behavior;
    double behavior_time; /* seconds in the present behaviour */
    fray_point home;
    double aggro_range;
    double detection_range;
    double leash_range;
    bool has_slot;
    fray_point slot;
    fray_stance stance;
} fray_explanation;

/* FRAY_ERROR_ARGUMENT for a player. */
FRAY_API fray_status fray_mind_explain(const fray_world *world, fray_entity npc,
                                       fray_explanation *explanation);

/* One thing that an NPC could choose: a target, or an ability and whom to use it on. */
typedef struct fray_option {
    fray_entity target;
    fray_def ability; /* 0 in a choice of target */
    double score;     /* its formula's result. Without one: 1, or 0 if NPCs never choose it */
    uint64_t reserved[2];
} fray_option;

/*
 * The options of an NPC's latest choice of target, and then those of its latest choice of ability.
 * Only a choice that a formula or a callback took part in is kept. Returns how many there are, and
 * writes as many as fit.
 */
FRAY_API size_t fray_mind_scores(const fray_world *world, fray_entity npc, fray_option *options,
                                 size_t capacity);

/* "back_away". Never null. */
FRAY_API const char *fray_plan_name(fray_plan plan);

FRAY_END_DECLS

#endif
