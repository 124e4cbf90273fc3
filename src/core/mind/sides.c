#include "mind/sides.h"

#include "mind/behavior.h"
#include "movement/movement.h"

/* From farther away than this, a plain chase goes the same way. */
#define STEERING_RANGE (5 * FR_TILE)

static void walk_to_side(const fr_fight *fight, fr_position spot, fr_reason reason)
{
    fray_world *world = fight->world;
    fr_set_behavior(world, fight->npc, FRAY_BEHAVIOR_CHASE);
    fr_move_walk_to(world, fight->npc, spot, 0);
    fr_set_reason(world, fight->npc, reason);
    fr_think_at(world, fight->npc, world->now + FR_STEERING_INTERVAL);
    fr_think_at_destination(world, fight->npc, spot);
}

/* The point within reach of the target that lies in that direction from it. */
static fr_position spot_beside_target(const fr_fight *fight, fr_point direction)
{
    fr_length reach = fight->context.preferred_distance;
    if (fight->world->zone->movement == FRAY_MOVEMENT_TILE) {
        bool is_across = fr_abs(direction.x) >= fr_abs(direction.y);
        direction = is_across ? (fr_point){direction.x, 0} : (fr_point){0, direction.y};
    } else {
        reach = fr_safe_range(reach);
    }
    return fr_shift(fight->world, fr_position_of(fight->world, fight->target),
                    fr_point_resize(direction, reach));
}

/* The next point on a way to that side of the target which does not lead through it. */
static fr_position way_round_target(const fr_fight *fight, fr_point side)
{
    fray_world *world = fight->world;
    fr_position center = fr_position_of(world, fight->target);
    fr_point from_target = fr_offset(world, center, fr_position_of(world, fight->npc));
    if (fr_dot(from_target, side) >= 0 || world->zone->movement == FRAY_MOVEMENT_TILE) {
        return spot_beside_target(fight, side);
    }
    fr_length reach = fight->context.preferred_distance;
    fr_point flank = fr_point_resize(fr_perpendicular(side), reach + reach / 4);
    flank = fr_dot(flank, from_target) >= 0 ? flank : fr_point_negate(flank);
    return fr_shift(world, center, fr_point_add(flank, fr_point_resize(side, reach / 2)));
}

bool fr_is_on_side(const fr_fight *fight, fr_point side)
{
    fray_world *world = fight->world;
    fr_point from_target =
        fr_offset(world, fr_position_of(world, fight->target), fr_position_of(world, fight->npc));
    int64_t along = fr_dot(from_target, fr_direction(side)) / FR_TILE;
    return along * 10 >= (int64_t)fight->context.distance * 7 &&
           fr_reach(world, fight->npc, fight->target, fight->stand_range) == FRAY_REFUSAL_NONE;
}

fr_length fr_distance_to_steering_range(const fr_fight *fight)
{
    return fight->context.distance - fight->context.preferred_distance - STEERING_RANGE;
}

bool fr_go_to_side(const fr_fight *fight, fr_point side, fr_reason reason)
{
    fray_world *world = fight->world;
    if (fr_distance_to_steering_range(fight) > 0 || fr_is_on_side(fight, side) ||
        !fr_can_walk_to(world, fight->npc, spot_beside_target(fight, side))) {
        return false;
    }
    walk_to_side(fight, way_round_target(fight, side), reason);
    return true;
}
