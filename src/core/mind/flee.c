/* Running away. */
#include "mind/flee.h"

#include "base/memory.h"
#include "combat/fighter.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/emotion.h"
#include "mind/engagement.h"
#include "mind/hazard.h"
#include "mind/home.h"
#include "mind/targeting.h"
#include "movement/movement.h"
#include "space/geometry.h"

#define FLEE_STRIDE (8 * FR_TILE)
#define NEVER_FLEES (-1)

static fr_fixed flee_threshold(const fray_world *world, fr_index npc)
{
    const fr_personality *personality = fr_def_of(world, npc)->personality;
    if (personality->flee_at >= 0) {
        return personality->flee_at;
    }
    switch (personality->style) {
    case FRAY_STYLE_PATHETIC:
        return FR_PERCENT(50);
    case FRAY_STYLE_BERSERKER:
    case FRAY_STYLE_DETERMINED:
    case FRAY_STYLE_RAMPAGING:
        return NEVER_FLEES;
    default:
        return fr_emotion_of(world, npc)->flee_at;
    }
}

bool fr_should_flee(const fray_world *world, fr_index npc)
{
    return world->fighters[npc].threats.count > 0 &&
           fr_health_of(world, npc) <= flee_threshold(world, npc);
}

typedef struct escape_query {
    const fray_world *world;
    fr_index runner;
    fr_index leashed; /* whose leash the destination must be inside, or FR_NOBODY */
    fr_position danger;
    fr_length min_distance; /* from the danger, for a move to be worth making */
    fr_length max_leash;    /* 0 is no limit */
    bool needs_straight_path;
    bool needs_sight_of_danger;
    bool avoids_hazards;
} escape_query;

static escape_query escape_query_of(const fray_world *world, fr_index runner, fr_index leashed,
                                    fr_position danger)
{
    fr_position position = fr_position_of(world, runner);
    escape_query query = {
        .world = world,
        .runner = runner,
        .leashed = leashed,
        .danger = danger,
        .min_distance = fr_distance(world, danger, position) + FR_TILE / 4,
        .needs_straight_path = true,
        .avoids_hazards = !world->vitals[runner].is_feared,
    };
    fr_length leash = leashed == FR_NOBODY ? 0 : fr_leash_range(world, leashed);
    if (leash > 0) {
        /* In a tile zone the body ends up on a tile's centre, which can be farther out. */
        fr_length margin = world->zone->movement == FRAY_MOVEMENT_TILE ? FR_TILE : 0;
        fr_length in_use = fr_leash_needed(world, leashed, position);
        query.max_leash = (fr_length)fr_max(fr_max(leash - leash / 4, in_use) - margin, 1);
    }
    return query;
}

static bool is_escape(const escape_query *query, fr_position point)
{
    const fray_world *world = query->world;
    return fr_distance(world, query->danger, point) >= query->min_distance &&
           (query->max_leash == 0 ||
            fr_leash_needed(world, query->leashed, point) <= query->max_leash) &&
           (!query->avoids_hazards || !fr_is_hazard(world, query->runner, point)) &&
           fr_can_walk_to(world, query->runner, point) &&
           (!query->needs_straight_path ||
            fr_has_sight(world, fr_position_of(world, query->runner), point)) &&
           (!query->needs_sight_of_danger || fr_has_sight(world, point, query->danger));
}

/* Tries straight away from the danger, then 45 and 90 degrees to each side; long strides first. */
static bool find_escape(const escape_query *query, fr_length longest, fr_position *escape)
{
    enum {
        SLANT = 46341 /* the sine of an eighth of a turn */
    };
    static const fr_point turns[] = {
        {FR_TILE, 0}, {SLANT, SLANT}, {SLANT, -SLANT}, {0, FR_TILE}, {0, -FR_TILE}};
    const fr_body *body = &query->world->bodies[query->runner];
    fr_position position = fr_position_of(query->world, query->runner);
    fr_point away = fr_direction(fr_offset(query->world, query->danger, position));
    away = fr_point_is_zero(away) ? body->facing : away;
    for (size_t i = 0; i < FR_COUNT(turns); i++) {
        for (fr_length stride = longest; stride >= fr_max(longest / 4, FR_TILE); stride /= 2) {
            *escape = fr_shift(query->world, position, fr_along(fr_rotate(away, turns[i]), stride));
            if (is_escape(query, *escape)) {
                return true;
            }
        }
    }
    return false;
}

bool fr_find_retreat_point(const fray_world *world, fr_index npc, fr_index danger, fr_length stride,
                           fr_position *escape)
{
    escape_query query = escape_query_of(world, npc, npc, fr_position_of(world, danger));
    query.needs_sight_of_danger = !world->bodies[danger].is_moving;
    return find_escape(&query, stride, escape);
}

bool fr_find_flee_point(const fray_world *world, fr_index runner, fr_index leashed,
                        fr_position danger, fr_position *escape)
{
    escape_query query = escape_query_of(world, runner, leashed, danger);
    if (find_escape(&query, FLEE_STRIDE, escape)) {
        return true;
    }
    query.needs_straight_path = false;
    return find_escape(&query, FLEE_STRIDE, escape);
}

static void flee_begin(fray_world *world, fr_index npc, fr_position danger, fr_reason reason)
{
    fr_mind *mind = &world->minds[npc];
    fr_remember_post(world, npc);
    fr_fight_break_off(world, npc);
    fr_activity_begin(world, npc, FR_ACTIVITY_FLEEING);
    fr_set_spot(world, npc, danger);
    mind->activity_ends = world->begin + fr_def_of(world, npc)->flee_time;
    fr_set_mood(world, npc, FRAY_EMOTION_AFRAID);
    fr_set_behavior(world, npc, FRAY_BEHAVIOR_FLEE);
    fr_decide(world, npc, reason);
    mind->decision.should_flee = reason == FR_REASON_HURT;
}

void fr_flee_from_creature(fray_world *world, fr_index npc, fr_index danger, fr_reason reason)
{
    fr_index from = danger == FR_NOBODY ? npc : danger;
    flee_begin(world, npc, fr_position_of(world, from), reason);
    world->minds[npc].focus = fr_entity_at(world, danger);
}

void fr_flee_from_point(fray_world *world, fr_index npc, fr_position point)
{
    flee_begin(world, npc, point, FR_REASON_TOLD_TO_FLEE);
}

/* Where the danger is, or was last seen. */
static fr_position track_danger(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_index danger = fr_top_threat(world, npc);
    danger = danger == FR_NOBODY ? fr_index_of(world, mind->focus) : danger;
    if (fr_is_active(world, danger) && !fr_is_hidden_from(world, danger, npc)) {
        fr_set_spot(world, npc, fr_position_of(world, danger));
    }
    return fr_spot_of(world, npc);
}

static bool is_done_fleeing(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    if (fr_is_fighting(world, npc)) {
        fr_mind_set_flag(mind, FR_MIND_FOUGHT | FR_MIND_AWAY, true);
        return false;
    }
    return fr_mind_has_flag(mind, FR_MIND_FOUGHT) ||
           fr_timer_expired(world, npc, mind->activity_ends);
}

void fr_flee_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_position escape;
    if (is_done_fleeing(world, npc)) {
        fr_resume(world, npc);
        return;
    }
    if (world->fighters[npc].target.id && !fr_is_taunted(world, npc)) {
        fr_fighter_set_target(world, npc, FR_NOBODY);
    }
    if (fr_find_flee_point(world, npc, npc, track_danger(world, npc), &escape)) {
        fr_move_walk_to(world, npc, escape, 0);
        fr_think_at_destination(world, npc, escape);
    }
    mind->decision.tick = (uint32_t)world->ticks;
    fr_think_at(world, npc, world->now + FR_THINK_INTERVAL);
}
