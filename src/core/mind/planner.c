/* The attack planner's seven rules. The first that matches wins. */
#include "mind/planner.h"

static fr_length closing_distance(const fr_plan_context *context)
{
    fr_length in_range = fr_safe_range(context->ability_range);
    bool prefers_nearer = context->has_preference && context->preferred_distance < in_range;
    return prefers_nearer ? context->preferred_distance : in_range;
}

fr_verdict fr_plan(const fr_plan_context *context)
{
    fr_length distance = context->distance;
    if (context->should_flee) {
        return (fr_verdict){FRAY_PLAN_FLEE, 1, 0};
    }
    if (context->may_retreat && distance < context->emergency_distance) {
        return (fr_verdict){FRAY_PLAN_EMERGENCY_RETREAT, 2, context->comfort_distance};
    }
    if (context->is_casting) {
        return (fr_verdict){FRAY_PLAN_HOLD, 7, 0};
    }
    if (context->may_retreat && distance < context->comfort_distance) {
        return (fr_verdict){FRAY_PLAN_BACK_AWAY, 3, context->comfort_distance};
    }
    if (context->has_ability && distance <= context->ability_range && !context->is_obstructed) {
        return (fr_verdict){FRAY_PLAN_ATTACK, 4, 0};
    }
    if (context->has_ability) {
        return (fr_verdict){FRAY_PLAN_CLOSE, 5, closing_distance(context)};
    }
    if (distance > fr_slack_distance(context->preferred_distance) || context->is_obstructed) {
        return (fr_verdict){FRAY_PLAN_CLOSE, 6, context->preferred_distance};
    }
    return (fr_verdict){FRAY_PLAN_HOLD, 7, 0};
}
