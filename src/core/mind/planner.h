/* The attack planner: a pure function from a context to a plan. */
#ifndef FR_MIND_PLANNER_H
#define FR_MIND_PLANNER_H

#include "defs/creature.h"
#include "fray/mind.h"

/* Distances are from centre to centre. */
typedef struct fr_plan_context {
    fr_length distance;
    fr_length comfort_distance;
    fr_length emergency_distance;
    fr_length ability_range;      /* of the usable ability, if there is one */
    fr_length preferred_distance; /* melee reach unless has_preference */
    bool has_preference;
    bool has_ability;
    bool is_obstructed; /* a wall or a corner is in the way, however near the target is */
    bool should_flee;
    bool may_retreat; /* it is not cornered, and has retreat time left */
    bool is_casting;  /* an ability that moving would cancel */
} fr_plan_context;

typedef struct fr_plan_result {
    fray_plan plan;
    int32_t rule;            /* from 1 to 7 */
    fr_length goal_distance; /* where a plan that moves ends */
} fr_plan_result;

fr_plan_result fr_plan(const fr_plan_context *context);
/* The goal distance that goes with a rule; 0 if it moves to none. */
fr_length fr_plan_goal(const fr_plan_context *context, int32_t rule);

static inline fr_length fr_emergency_distance(const fr_archetype *tactics)
{
    return fr_scale_length(tactics->min_comfort_distance, tactics->emergency_retreat_threshold);
}

/* How close it goes to use an ability: a little inside the range, in case the target steps away. */
static inline fr_length fr_safe_range(fr_length range)
{
    return (fr_length)((int64_t)range * 9 / 10);
}

/* How far the target may drift before the NPC closes again. */
static inline fr_length fr_slack_distance(fr_length preferred_distance)
{
    return (fr_length)((int64_t)preferred_distance * 11 / 10);
}

#endif
