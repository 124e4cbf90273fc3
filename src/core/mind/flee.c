/* Running away. */
#include "mind/flee.h"

#include "base/memory.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/emotion.h"
#include "mind/fight.h"
#include "mind/home.h"
#include "mind/targeting.h"
#include "movement/movement.h"
#include "space/geometry.h"

#define FLIGHT_STRIDE (8 * FR_TILE)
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

typedef struct flight {
    const fray_world *world;
    fr_index npc;
    fr_position danger;
    fr_length least_distance; /* from the menace, for a move to be worth making */
    fr_length most_leash;     /* 0 is no limit */
    bool needs_sight;         /* of the refuge, from where it is */
    bool keeps_watch;         /* it must see the menace from the refuge */
} flight;

static flight plan_flight(const fray_world *world, fr_index npc, fr_position danger)
{
    fr_position position = fr_position_of(world, npc);
    fr_length distance = fr_distance(world, danger, position);
    flight run = {world, npc, danger, distance + FR_TILE / 4, 0, true, false};
    fr_length leash = fr_leash_range(world, npc);
    if (leash > 0) {
        /* On tiles the body ends up on the centre of one, which can be farther out. */
        fr_length margin = world->zone->movement == FRAY_MOVEMENT_TILE ? FR_TILE : 0;
        fr_length in_use = fr_leash_needed(world, npc, position);
        run.most_leash = (fr_length)fr_max(fr_max(leash - leash / 4, in_use) - margin, 1);
    }
    return run;
}

static bool is_escape(const flight *run, fr_position point)
{
    const fray_world *world = run->world;
    return fr_distance(world, run->danger, point) >= run->least_distance &&
           (run->most_leash == 0 || fr_leash_needed(world, run->npc, point) <= run->most_leash) &&
           fr_can_walk_to(world, run->npc, point) &&
           (!run->needs_sight || fr_has_sight(world, fr_position_of(world, run->npc), point)) &&
           (!run->keeps_watch || fr_has_sight(world, point, run->danger));
}

/* Straight away for as long as it can, by ever shorter strides, and then ever more to the side. */
static bool find_escape(const flight *run, fr_length longest, fr_position *escape)
{
    enum {
        SLANT = 46341 /* the sine of an eighth of a turn */
    };
    static const fr_point turns[] = {
        {FR_TILE, 0}, {SLANT, SLANT}, {SLANT, -SLANT}, {0, FR_TILE}, {0, -FR_TILE}};
    const fr_body *body = &run->world->bodies[run->npc];
    fr_position position = fr_position_of(run->world, run->npc);
    fr_point away = fr_direction(fr_offset(run->world, run->danger, position));
    away = fr_point_is_zero(away) ? body->facing : away;
    for (size_t i = 0; i < FR_COUNT(turns); i++) {
        for (fr_length stride = longest; stride >= fr_max(longest / 4, FR_TILE); stride /= 2) {
            *escape = fr_shift(run->world, position, fr_along(fr_rotate(away, turns[i]), stride));
            if (is_escape(run, *escape)) {
                return true;
            }
        }
    }
    return false;
}

bool fr_find_escape(const fray_world *world, fr_index npc, fr_index danger, fr_length stride,
                    fr_position *escape)
{
    flight run = plan_flight(world, npc, fr_position_of(world, danger));
    run.keeps_watch = !world->bodies[danger].is_moving;
    return find_escape(&run, stride, escape);
}

/* Failing open ground, it takes a way that leads round corners. */
static bool find_way_out(const fray_world *world, fr_index npc, fr_position danger,
                         fr_position *escape)
{
    flight run = plan_flight(world, npc, danger);
    if (find_escape(&run, FLIGHT_STRIDE, escape)) {
        return true;
    }
    run.needs_sight = false;
    return find_escape(&run, FLIGHT_STRIDE, escape);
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

/* Where the menace is, or was last. */
static fr_position track_danger(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_index danger = fr_top_threat(world, npc);
    danger = danger == FR_NOBODY ? fr_index_of(world, mind->focus) : danger;
    if (fr_is_active(world, danger)) {
        fr_set_spot(world, npc, fr_position_of(world, danger));
    }
    return fr_spot_of(world, npc);
}

static bool is_flight_over(fray_world *world, fr_index npc)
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
    if (is_flight_over(world, npc)) {
        fr_resume(world, npc);
        return;
    }
    if (world->fighters[npc].target.id && !fr_is_taunted(world, npc)) {
        fr_fighter_set_target(world, npc, FR_NOBODY);
    }
    if (find_way_out(world, npc, track_danger(world, npc), &escape)) {
        fr_move_walk_to(world, npc, escape, 0);
        fr_think_on_arrival(world, npc, escape);
    }
    mind->decision.tick = (uint32_t)world->ticks;
    fr_think_at(world, npc, world->now + FR_THINK_INTERVAL);
}
