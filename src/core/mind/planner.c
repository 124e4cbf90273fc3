/* The attack planner's seven rules. The first that matches wins. */
#include "mind/planner.h"

static int32_t first_match(const fr_plan_context *context)
{
    fr_length distance = context->distance;
    if (context->should_flee) {
        return 1;
    }
    if (context->may_retreat && distance < context->emergency_distance) {
        return 2;
    }
    if (context->is_casting) {
        return 7;
    }
    if (context->may_retreat && distance < context->comfort_distance) {
        return 3;
    }
    if (context->has_ability) {
        return distance <= context->ability_range && !context->is_obstructed ? 4 : 5;
    }
    bool is_too_far = distance > fr_slack_distance(context->preferred_distance);
    return is_too_far || context->is_obstructed ? 6 : 7;
}

static fr_length closing_distance(const fr_plan_context *context)
{
    fr_length in_range = fr_safe_range(context->ability_range);
    bool prefers_nearer = context->has_preference && context->preferred_distance < in_range;
    return prefers_nearer ? context->preferred_distance : in_range;
}

fr_length fr_plan_goal(const fr_plan_context *context, int32_t rule)
{
    switch (rule) {
    case 2:
    case 3:
        return context->comfort_distance;
    case 5:
        return closing_distance(context);
    case 6:
        return context->preferred_distance;
    default:
        return 0;
    }
}

fr_plan_result fr_plan(const fr_plan_context *context)
{
    static const fray_plan plans[] = {
        [1] = FRAY_PLAN_FLEE,      [2] = FRAY_PLAN_EMERGENCY_RETREAT,
        [3] = FRAY_PLAN_BACK_AWAY, [4] = FRAY_PLAN_ATTACK,
        [5] = FRAY_PLAN_CLOSE,     [6] = FRAY_PLAN_CLOSE,
        [7] = FRAY_PLAN_HOLD,
    };
    int32_t rule = first_match(context);
    return (fr_plan_result){plans[rule], rule, fr_plan_goal(context, rule)};
}
