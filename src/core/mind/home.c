/* Home, the leash, returning and evading. */
#include "mind/home.h"

#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/boss.h"
#include "mind/displacement.h"
#include "mind/emotion.h"
#include "mind/flying.h"
#include "movement/movement.h"
#include "space/geometry.h"

/* Where it stands if that is at home, and otherwise the centre. */
static fr_position position_at_home(const fray_world *world, fr_index npc)
{
    fr_box home = fr_home_of(world, npc);
    fr_position position = fr_position_of(world, npc);
    return fr_is_inside(world, home, position) ? position : fr_box_center(home, position.height);
}

void fr_home_set(fray_world *world, fr_index npc, fr_box home)
{
    fr_store_home(world, npc, home);
    fr_set_post(world, npc, position_at_home(world, npc));
}

fr_position fr_anchor_of(const fray_world *world, fr_index npc)
{
    fr_index owner = fr_leash_holder(world, npc);
    return owner == FR_NOBODY ? fr_post_of(world, npc) : fr_position_of(world, owner);
}

fr_length fr_leash_range(const fray_world *world, fr_index npc)
{
    const fr_creature *def = fr_def_of(world, npc);
    fr_length own = def->leash_range;
    fr_length owners =
        fr_leash_holder(world, npc) == FR_NOBODY ? 0 : def->tactics->owner_leash_range;
    return owners > 0 && (own == 0 || owners < own) ? owners : own;
}

fr_length fr_leash_needed(const fray_world *world, fr_index npc, fr_position point)
{
    fr_length from_anchor = fr_distance(world, fr_anchor_of(world, npc), point);
    if (fr_leash_holder(world, npc) != FR_NOBODY) {
        return from_anchor;
    }
    return (fr_length)fr_min(from_anchor,
                             fr_distance_outside(world, fr_home_of(world, npc), point));
}

bool fr_leash_allows(const fray_world *world, fr_index npc, fr_position point)
{
    fr_length leash = fr_leash_range(world, npc);
    return leash == 0 || fr_leash_needed(world, npc, point) <= leash;
}

/* A patrol or a leader can take it so far from home that a fight there would make it evade. */
static bool has_travelled_far(const fray_world *world, fr_index npc)
{
    const fr_mind *mind = &world->minds[npc];
    fr_length leash = fr_def_of(world, npc)->leash_range;
    bool is_travelling =
        mind->behavior == FRAY_BEHAVIOR_PATROL || mind->behavior == FRAY_BEHAVIOR_FOLLOW;
    return is_travelling && leash > 0 &&
           fr_distance_outside(world, fr_home_of(world, npc), fr_position_of(world, npc)) >
               leash / 2;
}

void fr_remember_post(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (mind->activity == FR_ACTIVITY_ROUTINE && !fr_mind_has_flag(mind, FR_MIND_AWAY)) {
        bool is_far = has_travelled_far(world, npc);
        fr_set_post(world, npc, is_far ? fr_position_of(world, npc) : position_at_home(world, npc));
    }
}

static void arrive_at_post(fray_world *world, fr_index npc)
{
    fr_mind_set_flag(&world->minds[npc], FR_MIND_AWAY, false);
    fr_displacement_clear(world, npc);
    fr_flying_reset(world, npc);
}

void fr_resume(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    bool follows_owner = fr_leash_holder(world, npc) != FR_NOBODY;
    if (fr_mind_has_flag(mind, FR_MIND_AWAY) &&
        (follows_owner || fr_is_at(world, npc, fr_post_of(world, npc)))) {
        arrive_at_post(world, npc);
    }
    bool is_away = fr_mind_has_flag(mind, FR_MIND_AWAY);
    fr_activity_begin(world, npc, is_away ? FR_ACTIVITY_RETURNING : FR_ACTIVITY_ROUTINE);
}

/* Starts or continues the walk. True once it has arrived, or can get no closer. */
static bool walk_back(fray_world *world, fr_index npc, fr_position to, uint32_t flags)
{
    fr_mind *mind = &world->minds[npc];
    if (!fr_mind_has_flag(mind, FR_MIND_WALKING)) {
        fr_mind_set_flag(mind, FR_MIND_WALKING, true);
        fr_set_behavior(world, npc, FRAY_BEHAVIOR_RETURN);
        fr_flying_take_off_for(world, npc, to);
        fr_move_walk_to(world, npc, to, flags);
    } else if (fr_move_goal(world, npc) == FR_GOAL_NONE) {
        return true;
    }
    fr_think_at_destination(world, npc, to);
    fr_think_every(world, npc, FR_THINK_INTERVAL);
    return false;
}

void fr_return_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (mind->react_at == FR_NEVER) {
        fr_set_mood(world, npc, FRAY_EMOTION_ALERT);
    }
    fr_decide(world, npc, FR_REASON_RETURNING);
    if (walk_back(world, npc, fr_post_of(world, npc), FR_MOVE_OUT_OF_COMBAT)) {
        arrive_at_post(world, npc);
        fr_resume(world, npc);
    }
}

void fr_evade_begin(fray_world *world, fr_index npc, fr_reason reason)
{
    fr_mind *mind = &world->minds[npc];
    fr_fighter_evade(world, npc);
    fr_boss_reset(world, npc);
    fr_activity_begin(world, npc, FR_ACTIVITY_EVADING);
    mind->activity_ends = world->begin + world->settings->evade_timeout;
    fr_set_spot(world, npc, fr_anchor_of(world, npc));
    fr_mind_set_flag(mind, FR_MIND_IGNORES_UNREACHABLE, reason == FR_REASON_GAVE_UP);
    fr_mind_set_flag(mind, FR_MIND_LEASHED, reason == FR_REASON_LEASHED);
    fr_set_mood(world, npc, FRAY_EMOTION_ALERT);
    fr_decide(world, npc, reason);
}

static void finish_evading(fray_world *world, fr_index npc)
{
    fr_fighter_end_evade(world, npc);
    arrive_at_post(world, npc);
    fr_resume(world, npc);
}

/* Near is enough, since others of its pack may be standing on the exact spot. */
static bool is_near_home(const fray_world *world, fr_index npc, fr_position home)
{
    fr_length margin = 2 * FR_TILE + 2 * world->bodies[npc].radius;
    fr_position position = fr_position_of(world, npc);
    return fr_distance(world, position, home) <= margin && fr_has_sight(world, position, home);
}

void fr_evade_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    bool has_stopped = walk_back(world, npc, fr_spot_of(world, npc), 0);
    if (has_stopped && is_near_home(world, npc, fr_spot_of(world, npc))) {
        finish_evading(world, npc);
    } else if (fr_timer_expired(world, npc, mind->activity_ends)) {
        fr_move_teleport(world, npc, fr_anchor_of(world, npc));
        finish_evading(world, npc);
    }
}
