/* What an NPC does at peace: standing, patrolling, wandering or following. */
#include "mind/routine.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/emotion.h"
#include "mind/flee.h"
#include "mind/group.h"
#include "mind/hazard.h"
#include "mind/home.h"
#include "mind/schedule.h"
#include "mind/specialty.h"
#include "movement/movement.h"
#include "space/geometry.h"
#include "state/spawn_slots.h"

/* How far one wandering walk goes, and how far it wanders from a home that is a point. */
#define WANDER_RANGE (5 * FR_TILE)
#define SHORTEST_PAUSE FR_SECOND
#define LONGEST_PAUSE (3 * FR_SECOND)
/* How long it waits before it tries again to walk to a home that it could not reach. */
#define RETRY_HOME_DELAY (10 * FR_SECOND)

typedef struct route {
    const fr_position *points;
    size_t count;
} route;

/* Decided by its owner, its schedule, its spawner or its definition, in that order. */
static fray_behavior routine_of(const fray_world *world, fr_index npc)
{
    if (fr_owner_of(world, npc) != FR_NOBODY) {
        bool stays = fr_mind_has_flag(&world->minds[npc], FR_MIND_STAYING);
        return stays ? FRAY_BEHAVIOR_GUARD : FRAY_BEHAVIOR_FOLLOW;
    }
    const fr_schedule *entry = fr_schedule_entry_of(world, npc);
    if (entry) {
        return entry->state;
    }
    const fr_spawner *spawner = fr_spawner_of(world, npc);
    return spawner && spawner->patrol_count > 0 ? FRAY_BEHAVIOR_PATROL
                                                : fr_def_of(world, npc)->behavior;
}

/* `flee` and `return` end by themselves, and it is then idle. */
static fray_behavior behavior_at_rest(fray_behavior routine)
{
    bool is_temporary = routine == FRAY_BEHAVIOR_FLEE || routine == FRAY_BEHAVIOR_RETURN;
    return is_temporary ? FRAY_BEHAVIOR_IDLE : routine;
}

void fr_routine_start(fray_world *world, fr_index npc)
{
    fray_behavior behavior = behavior_at_rest(routine_of(world, npc));
    world->minds[npc].behavior = (uint8_t)behavior;
    fr_move_set_pace(world, npc, world->settings->behavior_speed[behavior]);
}

static bool is_walking(const fray_world *world, fr_index npc)
{
    return fr_mind_has_flag(&world->minds[npc], FR_MIND_WALKING) &&
           fr_move_goal(world, npc) != FR_GOAL_NONE;
}

/* True once, when its walk has ended. */
static bool has_arrived(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    bool is_over = fr_mind_has_flag(mind, FR_MIND_WALKING) && !is_walking(world, npc);
    if (is_over) {
        fr_mind_set_flag(mind, FR_MIND_WALKING, false);
    }
    return is_over;
}

static void start_walk(fray_world *world, fr_index npc, fr_position to)
{
    fr_mind *mind = &world->minds[npc];
    bool is_patrol = mind->behavior == FRAY_BEHAVIOR_PATROL;
    fray_behavior pace_of = is_patrol ? FRAY_BEHAVIOR_PATROL : FRAY_BEHAVIOR_WANDER;
    fr_move_set_pace(world, npc, world->settings->behavior_speed[pace_of]);
    fr_mind_set_flag(mind, FR_MIND_WALKING, true);
    fr_set_spot(world, npc, to);
    fr_move_walk_to(world, npc, to, FR_MOVE_OUT_OF_COMBAT);
}

static void head_for_center(fray_world *world, fr_index npc, fr_box region)
{
    start_walk(world, npc, fr_box_center(region, fr_position_of(world, npc).height));
}

static bool is_point(fr_box region)
{
    return region.x_min == region.x_max && region.y_min == region.y_max;
}

static bool has_strayed(const fray_world *world, fr_index npc, fr_box region)
{
    /* The margin allows for being pushed by others, and for standing on a tile's centre. */
    bool needs_margin = is_point(region) || world->zone->movement == FRAY_MOVEMENT_TILE;
    fr_length margin = needs_margin ? FR_TILE / 4 * 3 + world->bodies[npc].radius / 2 : 0;
    return fr_distance_outside(world, region, fr_position_of(world, npc)) > margin;
}

static void stand(fray_world *world, fr_index npc, fr_reason reason)
{
    fr_mind *mind = &world->minds[npc];
    if (has_arrived(world, npc) && has_strayed(world, npc, fr_home_of(world, npc))) {
        mind->activity_ends = world->begin + RETRY_HOME_DELAY;
    }
    if (!is_walking(world, npc) && has_strayed(world, npc, fr_home_of(world, npc)) &&
        !fr_is_fighting(world, npc) && fr_timer_expired(world, npc, mind->activity_ends)) {
        head_for_center(world, npc, fr_home_of(world, npc));
    }
    fr_decide(world, npc, is_walking(world, npc) ? FR_REASON_STRAYED : reason);
}

static route route_of(const fray_world *world, fr_index npc)
{
    const fr_schedule *entry = fr_schedule_entry_of(world, npc);
    if (entry && entry->waypoint_count > 0) {
        return (route){entry->waypoints, entry->waypoint_count};
    }
    const fr_spawner *spawner = fr_spawner_of(world, npc);
    if (spawner && spawner->patrol_count > 0) {
        return (route){spawner->patrol, spawner->patrol_count};
    }
    const fr_creature *def = fr_def_of(world, npc);
    return (route){def->waypoints, def->waypoint_count};
}

static void patrol(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    route way = route_of(world, npc);
    fr_decide(world, npc, way.count > 0 ? FR_REASON_PATROLLING : FR_REASON_STANDING);
    mind->waypoint += has_arrived(world, npc);
    for (size_t tried = 0; tried < way.count && !is_walking(world, npc); tried++) {
        mind->waypoint %= (uint32_t)way.count;
        if (!fr_is_at(world, npc, way.points[mind->waypoint])) {
            start_walk(world, npc, way.points[mind->waypoint]);
            break;
        }
        mind->waypoint++;
    }
    if (fr_mind_has_flag(mind, FR_MIND_WALKING)) {
        fr_think_at_destination(world, npc, fr_spot_of(world, npc));
    }
}

static fr_box widened(fr_box region, fr_length by)
{
    return (fr_box){region.x_min - by, region.y_min - by,      region.x_max + by,
                    region.y_max + by, region.height_min - by, region.height_max + by};
}

static fr_length random_near(fray_world *world, fr_length center, fr_length low, fr_length high)
{
    return (fr_length)fr_random_between(&world->random, fr_clamp(center - WANDER_RANGE, low, high),
                                        fr_clamp(center + WANDER_RANGE, low, high));
}

static void wander_within(fray_world *world, fr_index npc, fr_box region)
{
    enum {
        TRIES = 4
    };
    fr_position center = fr_box_center(region, 0);
    fr_position position = fr_position_of(world, npc);
    fr_point near = fr_point_add(fr_flat(center), fr_offset(world, center, position));
    for (int i = 0; i < TRIES; i++) {
        fr_point drawn;
        drawn.x = random_near(world, near.x, region.x_min, region.x_max);
        drawn.y = random_near(world, near.y, region.y_min, region.y_max);
        fr_position to = fr_shift(world, position, fr_point_subtract(drawn, near));
        if (fr_can_walk_to(world, npc, to) && fr_has_sight(world, position, to)) {
            start_walk(world, npc, to);
            return;
        }
    }
}

static void wander(fray_world *world, fr_index npc, fr_reason reason)
{
    fr_mind *mind = &world->minds[npc];
    fr_box region = is_point(fr_home_of(world, npc)) ? widened(fr_home_of(world, npc), WANDER_RANGE)
                                                     : fr_home_of(world, npc);
    if (has_arrived(world, npc)) {
        mind->activity_ends =
            world->begin + fr_random_between(&world->random, SHORTEST_PAUSE, LONGEST_PAUSE);
    }
    if (!is_walking(world, npc) && fr_timer_expired(world, npc, mind->activity_ends)) {
        if (reason == FR_REASON_CONFUSED && has_strayed(world, npc, region)) {
            wander_within(world, npc, widened(fr_box_at(fr_position_of(world, npc)), WANDER_RANGE));
        } else if (has_strayed(world, npc, region)) {
            head_for_center(world, npc, region);
        } else {
            wander_within(world, npc, region);
        }
    }
    fr_decide(world, npc, reason);
}

static void follow(fray_world *world, fr_index npc, fr_index leader)
{
    const fr_settings *settings = world->settings;
    fr_position there = fr_position_of(world, leader);
    fr_length distance = fr_distance(world, fr_position_of(world, npc), there);
    fr_decide(world, npc, FR_REASON_FOLLOWING);
    if (distance <= settings->follow_distance) {
        fr_length slack = settings->follow_distance - distance;
        fr_mind_set_flag(&world->minds[npc], FR_MIND_RECALLED, false);
        fr_think_at(world, npc, fr_closing_time(world, slack, fr_top_speed(world, leader)));
    } else if (distance > settings->sleep_distance && leader == fr_owner_of(world, npc)) {
        fr_move_teleport(world, npc, there);
    } else {
        /* Well inside the distance, so that it does not stop and start at every step. */
        fr_move_approach(world, npc, leader, settings->follow_distance / 3 * 2, 0);
        fr_think_every(world, npc, FR_THINK_INTERVAL);
    }
}

static fr_index leader_of(fray_world *world, fr_index npc)
{
    fr_index owner = fr_owner_of(world, npc);
    fr_index leader = owner != FR_NOBODY ? owner : fr_group_leader(world, npc);
    return leader == npc ? FR_NOBODY : leader;
}

static void run_routine(fray_world *world, fr_index npc, fray_behavior routine)
{
    fr_index leader = routine == FRAY_BEHAVIOR_FOLLOW ? leader_of(world, npc) : FR_NOBODY;
    if (fr_schedule_is_in_other_zone(world, npc)) {
        fr_decide(world, npc, FR_REASON_LEAVING);
    } else if (routine == FRAY_BEHAVIOR_PATROL) {
        patrol(world, npc);
    } else if (routine == FRAY_BEHAVIOR_WANDER) {
        wander(world, npc, FR_REASON_WANDERING);
    } else if (leader != FR_NOBODY) {
        follow(world, npc, leader);
    } else {
        bool stays = fr_mind_has_flag(&world->minds[npc], FR_MIND_STAYING);
        stand(world, npc, stays ? FR_REASON_STAYING : FR_REASON_STANDING);
    }
}

/* Changing behaviour ends any walk of the previous one. */
static void switch_behavior(fray_world *world, fr_index npc, fray_behavior behavior)
{
    fr_mind *mind = &world->minds[npc];
    if (mind->behavior != behavior) {
        fr_mind_set_flag(mind, FR_MIND_WALKING, false);
        fr_move_stop(world, npc);
        fr_set_behavior(world, npc, behavior);
    }
}

static void flee_as_routine(fray_world *world, fr_index npc)
{
    const fr_position *from = fr_def_of(world, npc)->flee_from;
    fr_mind_set_flag(&world->minds[npc], FR_MIND_FLED, true);
    fr_flee_from_point(world, npc, from ? *from : fr_position_of(world, npc));
}

/* One that is hit and does not fight back stays angry until it has left combat. */
static void calm_down(fray_world *world, fr_index npc)
{
    const fr_mind *mind = &world->minds[npc];
    bool is_provoked = world->fighters[npc].threats.count > 0 || mind->react_at != FR_NEVER;
    if (!is_provoked) {
        fr_reset_mood(world, npc);
    }
}

void fr_routine_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (fr_mind_has_flag(mind, FR_MIND_AWAY)) { /* a fear has chased it from its post */
        fr_resume(world, npc);
        return;
    }
    fray_behavior routine = routine_of(world, npc);
    fr_think_every(world, npc, FR_SECOND);
    calm_down(world, npc);
    if (routine != FRAY_BEHAVIOR_PATROL && fr_avoid_hazards_at_peace(world, npc)) {
        fr_mind_set_flag(mind, FR_MIND_WALKING, false);
    } else if (fr_cast_holds_still(world, npc) || fr_healer_act_at_peace(world, npc)) {
        fr_mind_set_flag(mind, FR_MIND_WALKING, false);
        fr_mind_set_flag(mind, FR_MIND_WAITING, true);
    } else if (routine == FRAY_BEHAVIOR_FLEE && !fr_mind_has_flag(mind, FR_MIND_FLED)) {
        flee_as_routine(world, npc);
    } else if (world->vitals[npc].emotion == FRAY_EMOTION_CONFUSED) {
        switch_behavior(world, npc, FRAY_BEHAVIOR_WANDER);
        wander(world, npc, FR_REASON_CONFUSED);
    } else {
        switch_behavior(world, npc, behavior_at_rest(routine));
        run_routine(world, npc, routine);
    }
}
