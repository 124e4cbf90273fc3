/* Movement in a fight: retreats, variety moves, and stumbling when confused. */
#include "mind/maneuver.h"

#include "combat/cast.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/flee.h"
#include "mind/hazard.h"
#include "movement/movement.h"
#include "space/geometry.h"

#define RETREAT_STRIDE (4 * FR_TILE)

/* A step round the target, or to the side of it. */
typedef struct sidestep {
    fray_maneuver maneuver;
    fr_length stride;
    fr_length radius; /* how far from the target an orbit or a flank ends */
} sidestep;

static bool is_clockwise(const fr_fight *fight, fray_maneuver maneuver, fr_point from_target)
{
    const fr_mind *mind = &fight->world->minds[fight->npc];
    bool has_flag = fr_mind_has_flag(mind, FR_MIND_CLOCKWISE);
    if (maneuver == FRAY_MANEUVER_FLANK) {
        return fr_cross(fight->world->bodies[fight->target].facing, from_target) >= 0;
    }
    if (maneuver == FRAY_MANEUVER_STRAFE) {
        /* A second each way. */
        return has_flag != ((mind->activity_ends - fight->world->now) / FR_SECOND % 2 != 0);
    }
    return has_flag;
}

static fr_position sidestep_end(const fr_fight *fight, sidestep step, fr_point from_target,
                                bool clockwise)
{
    fr_point side = fr_point_resize(fr_perpendicular(from_target), step.stride);
    fr_point offset = fr_point_add(from_target, clockwise ? side : fr_point_negate(side));
    if (step.maneuver != FRAY_MANEUVER_STRAFE) {
        offset = fr_point_resize(offset, step.radius);
    }
    return fr_shift(fight->world, fr_position_of(fight->world, fight->target), offset);
}

static bool is_open(const fr_fight *fight, fr_position point)
{
    return !fr_is_hazard(fight->world, fight->npc, point) &&
           fr_can_walk_to(fight->world, fight->npc, point) &&
           fr_has_sight(fight->world, fr_position_of(fight->world, fight->npc), point);
}

/* Goes the other way if the first is blocked. False if both are. */
static bool find_sidestep(const fr_fight *fight, sidestep step, fr_position *end)
{
    fray_world *world = fight->world;
    fr_point from_target =
        fr_offset(world, fr_position_of(world, fight->target), fr_position_of(world, fight->npc));
    bool clockwise = is_clockwise(fight, step.maneuver, from_target);
    *end = sidestep_end(fight, step, from_target, clockwise);
    if (is_open(fight, *end)) {
        return true;
    }
    world->minds[fight->npc].flags ^= FR_MIND_CLOCKWISE;
    *end = sidestep_end(fight, step, from_target, !clockwise);
    return is_open(fight, *end);
}

static bool take_sidestep(const fr_fight *fight, sidestep step)
{
    fr_position end;
    if (!find_sidestep(fight, step, &end)) {
        return false;
    }
    fr_set_spot(fight->world, fight->npc, end);
    fr_move_walk_to(fight->world, fight->npc, end, FR_MOVE_KEEP_SLOT);
    return true;
}

static fr_time retreat_left(const fray_world *world, fr_index npc)
{
    const fr_mind *mind = &world->minds[npc];
    return fr_min(fr_def_of(world, npc)->tactics->retreat_time, INT32_MAX) - mind->retreat_used;
}

static void stop_retreating(fr_mind *mind, fr_time moment)
{
    fr_time spent = mind->retreat_used + moment - mind->retreat_changed;
    mind->retreat_used = (int32_t)fr_clamp(spent, 0, INT32_MAX);
    mind->retreat_changed = moment;
    fr_mind_set_flag(mind, FR_MIND_RETREATING, false);
}

void fr_retreat_end(fray_world *world, fr_index npc)
{
    if (fr_mind_has_flag(&world->minds[npc], FR_MIND_RETREATING)) {
        stop_retreating(&world->minds[npc], world->begin);
    }
}

void fr_retreat_forfeit(const fr_fight *fight)
{
    fr_mind *mind = &fight->world->minds[fight->npc];
    fr_length out_of_retreat_range = fight->context.comfort_distance + RETREAT_STRIDE;
    if (fr_mind_has_flag(mind, FR_MIND_RETREATING) &&
        fight->context.distance < out_of_retreat_range) {
        stop_retreating(mind, fight->world->begin);
        mind->retreat_used = INT32_MAX;
    }
}

fr_length fr_comfort_distance(const fr_fight *fight)
{
    const fray_world *world = fight->world;
    bool is_pursued = fr_mind_has_flag(&world->minds[fight->npc], FR_MIND_RETREATING) &&
                      world->bodies[fight->target].is_moving;
    return fr_def_of(world, fight->npc)->tactics->min_comfort_distance + (is_pursued ? FR_TILE : 0);
}

bool fr_may_retreat(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (fr_mind_has_flag(mind, FR_MIND_RETREATING)) {
        fr_time runs_out = mind->retreat_changed + retreat_left(world, npc);
        if (fr_timer_expired(world, npc, runs_out)) {
            stop_retreating(mind, runs_out);
        }
    }
    fr_time renewed = mind->retreat_changed + fr_def_of(world, npc)->tactics->retreat_cooldown;
    if (!fr_mind_has_flag(mind, FR_MIND_RETREATING) && mind->retreat_used > 0 &&
        fr_timer_expired(world, npc, renewed)) {
        mind->retreat_used = 0;
    }
    return retreat_left(world, npc) > 0 && fr_can_move(world, npc);
}

/* Whether the walk that it is on still leads well away from the target. */
static bool is_on_course(const fr_fight *fight)
{
    fray_world *world = fight->world;
    const fr_mind *mind = &world->minds[fight->npc];
    if (!fr_mind_has_flag(mind, FR_MIND_RETREATING) ||
        fr_move_goal(world, fight->npc) != FR_GOAL_WALK) {
        return false;
    }
    fr_position danger = fr_position_of(world, fight->target);
    return !fr_is_within(world, danger, fr_spot_of(world, fight->npc),
                         fight->context.distance + FR_TILE);
}

static bool step_back(const fr_fight *fight, fray_maneuver maneuver)
{
    fray_world *world = fight->world;
    fr_position position = fr_position_of(world, fight->npc);
    bool is_sideways = maneuver != FRAY_MANEUVER_NONE && maneuver != FRAY_MANEUVER_FLEE;
    sidestep step = {maneuver, RETREAT_STRIDE, fight->context.distance + RETREAT_STRIDE / 2};
    if (is_sideways && take_sidestep(fight, step)) {
        return true;
    }
    if (!is_on_course(fight)) {
        fr_position escape = fr_spot_of(world, fight->npc);
        bool is_found =
            fr_find_retreat_point(world, fight->npc, fight->target, RETREAT_STRIDE, &escape);
        fr_set_spot(world, fight->npc, escape);
        if (!is_found) {
            return false;
        }
        fr_move_walk_to(world, fight->npc, fr_spot_of(world, fight->npc), 0);
    }
    fr_length way = fr_distance(world, position, fr_spot_of(world, fight->npc));
    fr_think_at(world, fight->npc, fr_closing_time(world, way, fr_top_speed(world, fight->npc)));
    return true;
}

static void fire_on_the_move(const fr_fight *fight)
{
    fr_option option =
        fr_rotation_choose(fight->world, fight->npc, fight->target, FR_PURPOSE_FIGHT_MOVING);
    if (option.is_in_reach && fr_rotation_use(fight->world, fight->npc, option)) {
        fight->world->minds[fight->npc].decision.ability = option.ability;
    }
}

void fr_reposition(const fr_fight *fight, fr_position spot, fr_reason reason)
{
    fray_world *world = fight->world;
    world->minds[fight->npc].maneuver = FRAY_MANEUVER_NONE;
    fr_retreat_end(world, fight->npc);
    fr_set_behavior(world, fight->npc, FRAY_BEHAVIOR_CHASE);
    fr_set_spot(world, fight->npc, spot);
    fr_move_walk_to(world, fight->npc, spot, 0);
    fr_set_reason(world, fight->npc, reason);
    fr_think_at_destination(world, fight->npc, spot);
    if (fight->may_act) {
        fire_on_the_move(fight);
    }
}

bool fr_retreat(const fr_fight *fight, fray_plan plan)
{
    fray_world *world = fight->world;
    fr_index npc = fight->npc;
    fr_mind *mind = &world->minds[npc];
    bool is_emergency = plan == FRAY_PLAN_EMERGENCY_RETREAT;
    fray_maneuver maneuver =
        is_emergency ? fr_def_of(world, npc)->tactics->emergency_retreat_state : FRAY_MANEUVER_NONE;
    if (!step_back(fight, maneuver)) {
        return false;
    }
    if (!fr_mind_has_flag(mind, FR_MIND_RETREATING)) {
        fr_mind_set_flag(mind, FR_MIND_RETREATING, true);
        mind->retreat_changed = world->begin;
        fr_think_at(world, npc, world->begin + retreat_left(world, npc));
    }
    mind->maneuver = FRAY_MANEUVER_NONE;
    fr_set_behavior(world, npc,
                    maneuver == FRAY_MANEUVER_FLEE ? FRAY_BEHAVIOR_FLEE : FRAY_BEHAVIOR_CHASE);
    if (is_emergency) {
        fr_cast_cancel(world, npc);
    } else if (fight->may_act) {
        fire_on_the_move(fight);
    }
    fr_length gap = fight->context.comfort_distance - fight->context.distance;
    fr_think_at(world, npc, fr_closing_time(world, gap, fr_top_speed(world, npc)));
    return true;
}

/* Variety moves are slow, so a melee attacker makes none while its target is moving. */
static bool has_room_for_variety(const fr_fight *fight)
{
    const fr_plan_context *context = &fight->context;
    fr_fixed multiplier = fr_def_of(fight->world, fight->npc)->tactics->variety_range_multiplier;
    bool is_pursuing = !context->has_preference && fight->world->bodies[fight->target].is_moving;
    return !is_pursuing && !fr_is_avoiding_hazard(fight->world, fight->npc) &&
           context->distance <= fr_scale_length(context->preferred_distance, multiplier);
}

static void roll_variety(const fr_fight *fight)
{
    fray_world *world = fight->world;
    fr_mind *mind = &world->minds[fight->npc];
    const fr_archetype *tactics = fr_def_of(world, fight->npc)->tactics;
    if (tactics->variety_state_count == 0 || fr_mind_has_flag(mind, FR_MIND_VARIETY_ROLLED) ||
        !has_room_for_variety(fight)) {
        return;
    }
    fr_mind_set_flag(mind, FR_MIND_VARIETY_ROLLED, true);
    if (fr_random_chance(&world->random, tactics->variety_chance)) {
        uint32_t choice = fr_random_below(&world->random, (uint32_t)tactics->variety_state_count);
        mind->maneuver = (uint8_t)tactics->variety_states[choice];
        mind->activity_ends = fr_max(mind->next_action_at, world->begin) + tactics->variety_time;
        fr_mind_set_flag(mind, FR_MIND_CLOCKWISE, fr_random_below(&world->random, 2));
        fr_mind_set_flag(mind, FR_MIND_OPENING, false);
    }
}

static bool is_behind_target(const fr_fight *fight)
{
    fray_world *world = fight->world;
    fr_point from_target =
        fr_offset(world, fr_position_of(world, fight->target), fr_position_of(world, fight->npc));
    int64_t ahead = fr_dot(from_target, world->bodies[fight->target].facing) / FR_TILE;
    return ahead < -fight->context.distance / 2;
}

static void step_for_variety(const fr_fight *fight, fray_maneuver maneuver)
{
    fray_world *world = fight->world;
    bool is_there = maneuver == FRAY_MANEUVER_FLANK && is_behind_target(fight);
    sidestep step = {maneuver, fr_speed_in(world, fight->npc, FRAY_BEHAVIOR_ATTACK) / 2,
                     fight->context.distance};
    if (world->zone->movement == FRAY_MOVEMENT_TILE) {
        /* In melee, the next tile that is in reach can be a quarter of the way round. */
        step.stride = fight->context.has_preference ? FR_TILE : 2 * fight->context.distance;
    }
    if (!fight->context.has_preference) {
        fr_position end;
        if (is_there || !find_sidestep(fight, step, &end)) {
            end = fr_position_of(world, fight->npc);
        }
        fr_fight_circle_to(fight, fr_offset(world, fr_position_of(world, fight->target), end));
    } else if (!is_there) {
        take_sidestep(fight, step);
    }
}

bool fr_variety(const fr_fight *fight, fray_plan plan)
{
    fray_world *world = fight->world;
    fr_mind *mind = &world->minds[fight->npc];
    if (plan == FRAY_PLAN_ATTACK) {
        roll_variety(fight);
    }
    if (mind->maneuver == FRAY_MANEUVER_NONE) {
        return false;
    }
    if (!has_room_for_variety(fight) || fr_timer_expired(world, fight->npc, mind->activity_ends)) {
        mind->maneuver = FRAY_MANEUVER_NONE;
        mind->next_action_at =
            fr_max(mind->next_action_at, fr_min(mind->activity_ends, world->begin));
        return false;
    }
    fr_set_behavior(world, fight->npc, FRAY_BEHAVIOR_ATTACK);
    step_for_variety(fight, (fray_maneuver)mind->maneuver);
    fr_set_reason(world, fight->npc, FR_REASON_VARIETY);
    return true;
}

bool fr_stumble(const fr_fight *fight)
{
    fray_world *world = fight->world;
    if (world->vitals[fight->npc].emotion != FRAY_EMOTION_CONFUSED || fight->context.is_casting) {
        return false;
    }
    if (fr_move_goal(world, fight->npc) != FR_GOAL_WALK) {
        fr_angle angle = (fr_angle)fr_random_below(&world->random, FR_FULL_TURN);
        fr_position end =
            fr_shift(world, fr_position_of(world, fight->npc), fr_direction_at(angle));
        if (!is_open(fight, end)) {
            return false;
        }
        fr_move_walk_to(world, fight->npc, end, FR_MOVE_KEEP_SLOT);
    }
    fr_set_behavior(world, fight->npc, FRAY_BEHAVIOR_ATTACK);
    fr_set_reason(world, fight->npc, FR_REASON_STUMBLING);
    return true;
}
