/* The behaviour state machine, and when an NPC thinks next. */
#include "mind/behavior.h"

#include "combat/cast.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "space/geometry.h"
#include "state/events.h"

#define TO(behavior) (1U << FRAY_BEHAVIOR_##behavior)

enum {
    ALWAYS = TO(IDLE) | TO(FLEE),
    ROUTINES = TO(PATROL) | TO(WANDER) | TO(GUARD) | TO(FOLLOW) | TO(WORKING) | TO(INTERACT),
    FIGHT = TO(CHASE) | TO(ATTACK),
    ANYWHERE = ALWAYS | ROUTINES | FIGHT | TO(RETURN)
};

/* The behaviours that each may lead to. */
static const uint16_t transitions[FR_BEHAVIOR_COUNT] = {
    [FRAY_BEHAVIOR_IDLE] = ANYWHERE,
    [FRAY_BEHAVIOR_PATROL] = ANYWHERE,
    [FRAY_BEHAVIOR_WANDER] = ANYWHERE,
    [FRAY_BEHAVIOR_GUARD] = ANYWHERE,
    [FRAY_BEHAVIOR_WORKING] = ANYWHERE,
    [FRAY_BEHAVIOR_FOLLOW] = ANYWHERE,
    [FRAY_BEHAVIOR_INTERACT] = ANYWHERE,
    [FRAY_BEHAVIOR_CHASE] = ALWAYS | TO(ATTACK) | TO(RETURN) | TO(FOLLOW),
    [FRAY_BEHAVIOR_ATTACK] = ALWAYS | TO(CHASE) | TO(RETURN) | TO(FOLLOW),
    [FRAY_BEHAVIOR_FLEE] = ALWAYS | ROUTINES | FIGHT | TO(RETURN),
    [FRAY_BEHAVIOR_RETURN] = ALWAYS | ROUTINES | FIGHT,
};

bool fr_behavior_may_follow(fray_behavior from, fray_behavior to)
{
    return transitions[from] >> to & 1;
}

static void enter(fray_world *world, fr_index npc, fray_behavior behavior)
{
    fr_mind *mind = &world->minds[npc];
    mind->previous_behavior = mind->behavior;
    mind->behavior = (uint8_t)behavior;
    mind->behavior_since = world->begin;
    fr_move_set_pace(world, npc, world->settings->behavior_speed[behavior]);
    fr_emit(world, FRAY_EVENT_BEHAVIOR, FR_NOBODY, npc)->value = behavior;
}

void fr_set_behavior(fray_world *world, fr_index npc, fray_behavior behavior)
{
    fray_behavior present = (fray_behavior)world->minds[npc].behavior;
    if (present == behavior) {
        return;
    }
    if (!fr_behavior_may_follow(present, behavior)) {
        enter(world, npc, FRAY_BEHAVIOR_IDLE);
    }
    enter(world, npc, behavior);
}

fray_behavior fr_behavior_of(const fray_world *world, fr_index index)
{
    if (!world->entities[index].is_player) {
        return (fray_behavior)world->minds[index].behavior;
    }
    const fr_body *body = &world->bodies[index];
    bool is_attacking = world->casters[index].is_attacking;
    if (!fr_is_active(world, index)) {
        return FRAY_BEHAVIOR_IDLE;
    }
    if (body->is_moving) {
        return body->is_sprinting || is_attacking ? FRAY_BEHAVIOR_CHASE : FRAY_BEHAVIOR_WANDER;
    }
    return is_attacking || fr_is_casting(world, index) ? FRAY_BEHAVIOR_ATTACK : FRAY_BEHAVIOR_IDLE;
}

void fr_activity_begin(fray_world *world, fr_index npc, fr_activity activity)
{
    fr_mind *mind = &world->minds[npc];
    mind->activity = (uint8_t)activity;
    mind->activity_ends = 0;
    mind->focus = (fray_entity){0};
    mind->noticed = (fray_entity){0};
    mind->react_at = FR_NEVER;
    fr_mind_set_flag(mind,
                     FR_MIND_WALKING | FR_MIND_CALLED | FR_MIND_FOUGHT | FR_MIND_ORDERED |
                         FR_MIND_MAY_SPREAD | FR_MIND_SPREADING,
                     false);
    fr_move_stop(world, npc);
    fr_move_set_pace(world, npc, world->settings->behavior_speed[mind->behavior]);
    fr_think_soon(world, npc);
}

fr_position fr_standing_point(const fray_world *world, fr_index index, fr_position point)
{
    if (world->zone->movement != FRAY_MOVEMENT_TILE) {
        return point;
    }
    int32_t size = world->bodies[index].size;
    return fr_with_height(fr_footprint_center(fr_footprint_corner(fr_flat(point), size), size), 0);
}

fr_length fr_speed_in(const fray_world *world, fr_index npc, fray_behavior behavior)
{
    return fr_scale_length(world->bodies[npc].speed, world->settings->behavior_speed[behavior]);
}

fr_length fr_top_speed(const fray_world *world, fr_index index)
{
    const fr_settings *settings = world->settings;
    fr_fixed factor = world->entities[index].is_player
                          ? settings->sprint_multiplier
                          : settings->behavior_speed[FRAY_BEHAVIOR_FLEE];
    return fr_scale_length(world->bodies[index].speed, fr_max(factor, FR_ONE));
}

fr_time fr_closing_time(const fray_world *world, fr_length gap, fr_length speed)
{
    if (speed <= 0) {
        return FR_NEVER;
    }
    /* In a tile zone bodies move in whole steps, two at once when running. */
    fr_length jump = world->zone->movement == FRAY_MOVEMENT_TILE ? 3 * FR_TILE : 0;
    return world->now + fr_max(gap - jump, 0) * FR_SECOND / speed;
}

void fr_think_at_destination(fray_world *world, fr_index npc, fr_position destination)
{
    fr_length way = fr_distance(world, fr_position_of(world, npc), destination);
    fr_length speed = fr_speed_in(world, npc, (fray_behavior)world->minds[npc].behavior);
    fr_think_at(world, npc, fr_closing_time(world, way, speed));
}

void fr_think_every(fray_world *world, fr_index npc, fr_time period)
{
    fr_time phase = (fr_time)(fr_mix(npc) >> 44);
    fr_think_at(world, npc, world->now + period - (world->now + phase) % period);
}
