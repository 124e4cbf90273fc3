#include "mind/hazard.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "mind/behavior.h"
#include "mind/home.h"
#include "mind/maneuver.h"
#include "mind/specialty.h"
#include "movement/movement.h"

#define DIRECTIONS 16
/* The farthest that it looks for safe ground. */
#define LONGEST_STEP (24 * FR_TILE)

/* The directions to try, nearest to `ahead` first and alternating from side to side. */
static fr_point nth_direction(fr_point ahead, int32_t n, int32_t count)
{
    int32_t steps = n % 2 ? (n + 1) / 2 : -n / 2;
    fr_point start = fr_point_is_zero(ahead) ? (fr_point){FR_TILE, 0} : fr_direction(ahead);
    return fr_rotate(start, fr_direction_at((fr_angle)(steps * FR_FULL_TURN / count)));
}

static bool is_safe(const fray_world *world, fr_index npc, fr_position spot)
{
    return !fr_harmful_area_at(world, npc, spot) && fr_leash_allows(world, npc, spot) &&
           fr_can_walk_to(world, npc, spot);
}

/* The nearest safe spot in plain sight; with a target, one within `range` and in sight of that. */
static bool find_way_out(const fray_world *world, fr_index npc, const fr_lasting_area *area,
                         fr_index target, fr_length range, fr_position *spot)
{
    fr_position position = fr_position_of(world, npc);
    fr_position aim = target == FR_NOBODY ? position : fr_position_of(world, target);
    fr_point outward = fr_offset(world, area->place.origin, position);
    for (fr_length step = FR_TILE; step <= LONGEST_STEP;
         step += (fr_length)fr_max(step / 4, FR_TILE)) {
        for (int32_t i = 0; i < DIRECTIONS; i++) {
            fr_point offset = fr_along(nth_direction(outward, i, DIRECTIONS), step);
            *spot = fr_standing_point(world, npc, fr_shift(world, position, offset));
            if ((target == FR_NOBODY || fr_is_within(world, *spot, aim, range)) &&
                is_safe(world, npc, *spot) && fr_has_sight(world, position, *spot) &&
                (target == FR_NOBODY || fr_has_sight(world, *spot, aim))) {
                return true;
            }
        }
    }
    return false;
}

/* The nearest safe spot on a circle round its target. */
static bool find_other_side(const fr_fight *fight, fr_length radius, fr_position *spot)
{
    const fray_world *world = fight->world;
    fr_position center = fr_position_of(world, fight->target);
    fr_point side = fr_offset(world, center, fr_position_of(world, fight->npc));
    /* In a tile zone, melee reaches only along the two axes. */
    bool is_axial = world->zone->movement == FRAY_MOVEMENT_TILE && radius <= FR_CLOSE_QUARTERS;
    int32_t count = is_axial ? 4 : DIRECTIONS;
    if (is_axial) {
        side = fr_abs(side.x) >= fr_abs(side.y) ? (fr_point){side.x, 0} : (fr_point){0, side.y};
    }
    for (int32_t i = 0; i < count; i++) {
        fr_point offset = fr_along(nth_direction(side, i, count), radius);
        *spot = fr_standing_point(world, fight->npc, fr_shift(world, center, offset));
        if (is_safe(world, fight->npc, *spot) && fr_has_sight(world, *spot, center) &&
            !fr_is_at(world, fight->npc, *spot)) {
            return true;
        }
    }
    return false;
}

static bool find_attack_spot(const fr_fight *fight, fr_plan_result plan,
                             const fr_lasting_area *area, fr_position *spot)
{
    const fray_world *world = fight->world;
    const fr_plan_context *context = &fight->context;
    if (plan.plan == FRAY_PLAN_CLOSE) {
        return find_other_side(fight, plan.goal_distance, spot);
    }
    if (fight->stand_range <= FR_CLOSE_QUARTERS) {
        return find_other_side(fight, fr_safe_range(context->preferred_distance), spot);
    }
    fr_length range =
        (fr_length)fr_max(fr_safe_range(fr_striking_range(world, fight->npc)), context->distance);
    return find_way_out(world, fight->npc, area, fight->target, range, spot);
}

/* Where the plan will leave it standing. It does not mind running through a hazard to get there. */
static fr_position destination_of(const fr_fight *fight, fr_plan_result plan)
{
    const fray_world *world = fight->world;
    fr_position position = fr_position_of(world, fight->npc);
    if (plan.plan != FRAY_PLAN_CLOSE || fight->context.distance <= plan.goal_distance) {
        return position;
    }
    fr_position target = fr_position_of(world, fight->target);
    fr_point side = fr_point_resize(fr_offset(world, target, position), plan.goal_distance);
    return fr_standing_point(world, fight->npc, fr_shift(world, target, side));
}

/* If it waited for ever, standing in one's own fire would be a safe spot. */
static bool has_patience(const fr_fight *fight, fr_mind_extra *extra)
{
    fray_world *world = fight->world;
    fr_time timeout = fr_def_of(world, fight->npc)->tactics->unreachable_timeout;
    extra->held_off_since = extra->held_off_since ? extra->held_off_since : world->now;
    return timeout == 0 || !fr_timer_expired(world, fight->npc, extra->held_off_since + timeout);
}

static void leave(const fr_fight *fight, fr_position spot)
{
    if (fight->context.is_casting) {
        fr_cast_cancel(fight->world, fight->npc);
    }
    fr_reposition(fight, spot, FR_REASON_LEAVING_HAZARD);
}

/* False if it is inside, and there is no way out. */
static bool wait_outside(const fr_fight *fight)
{
    fray_world *world = fight->world;
    fr_index npc = fight->npc;
    const fr_lasting_area *area = fr_harmful_area_at(world, npc, fr_position_of(world, npc));
    fr_position spot;
    fr_fighter_on_freed(world, npc, fight->target); /* waiting is still fighting */
    if (area && !find_way_out(world, npc, area, FR_NOBODY, 0, &spot)) {
        return false;
    }
    if (area) {
        leave(fight, spot);
    } else if (!fr_healer_act(fight)) {
        fr_move_stop(world, npc);
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_ATTACK);
        fr_set_reason(world, npc, FR_REASON_HELD_OFF);
    }
    return true;
}

bool fr_hazard_replan(const fr_fight *fight, fr_plan_result plan)
{
    fray_world *world = fight->world;
    fr_index npc = fight->npc;
    const fr_lasting_area *area = fr_harmful_area_at(world, npc, destination_of(fight, plan));
    fr_mind_extra *extra = area ? fr_extra_edit(world, npc) : world->minds[npc].extra;
    if (!extra || !fr_can_move(world, npc)) {
        return false;
    }
    if (!area || extra->avoids_until <= world->now) {
        extra->held_off_since = 0;
    }
    if (!area) {
        return false;
    }
    const fr_area *def = fr_lasting_area_def(world, area);
    extra->avoids_until = fr_max(extra->avoids_until, area->started + def->duration + FR_SECOND);
    fr_position spot;
    if (find_attack_spot(fight, plan, area, &spot)) {
        leave(fight, spot);
        return true;
    }
    /* One that follows its caster cannot be waited out at its edge. */
    return !def->follows && has_patience(fight, extra) && wait_outside(fight);
}

bool fr_hazard_replan_at_peace(fray_world *world, fr_index npc)
{
    const fr_lasting_area *area = fr_harmful_area_at(world, npc, fr_position_of(world, npc));
    fr_position spot;
    if (area && fr_can_move(world, npc) && find_way_out(world, npc, area, FR_NOBODY, 0, &spot)) {
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_FLEE);
        fr_move_walk_to(world, npc, spot, 0);
        fr_think_at_destination(world, npc, spot);
        fr_decide(world, npc, FR_REASON_LEAVING_HAZARD);
        return true;
    }
    if (area || fr_leash_holder(world, npc) != FR_NOBODY ||
        !fr_harmful_area_at(world, npc, fr_post_of(world, npc))) {
        return false;
    }
    fr_move_stop(world, npc);
    fr_set_behavior(world, npc, FRAY_BEHAVIOR_IDLE);
    fr_decide(world, npc, FR_REASON_HELD_OFF);
    return true;
}
