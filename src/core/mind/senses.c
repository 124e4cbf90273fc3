/* How an NPC at peace notices an enemy, and how its temper makes it react. */
#include "mind/senses.h"

#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/behavior.h"
#include "mind/emotion.h"
#include "mind/engagement.h"
#include "mind/flee.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/rotation.h"
#include "mind/target_scoring.h"
#include "mind/targeting.h"
#include "movement/movement.h"
#include "space/geometry.h"

/* How far beyond its range it scans: as far as a sprinter gets between two scans. */
#define SCAN_MARGIN (6 * FR_TILE)
/* How often it checks on an enemy who is in range, but out of sight or unreachable. */
#define RECHECK_INTERVAL (FR_SECOND / 10)

fr_length fr_aggro_range(const fray_world *world, fr_index npc)
{
    return fr_scale_length(fr_def_of(world, npc)->aggro_range,
                           fr_emotion_of(world, npc)->aggro_range);
}

fr_length fr_detection_range(const fray_world *world, fr_index npc)
{
    return fr_scale_length(fr_def_of(world, npc)->detection_range,
                           fr_emotion_of(world, npc)->detection);
}

fray_temper fr_temper_of(const fray_world *world, fr_index npc)
{
    if (fr_owner_of(world, npc) != FR_NOBODY) {
        bool is_aggressive = world->minds[npc].stance == FRAY_STANCE_AGGRESSIVE;
        return is_aggressive ? FRAY_TEMPER_AGGRESSIVE : FRAY_TEMPER_DEFENSIVE;
    }
    return fr_def_of(world, npc)->temper;
}

void fr_notice(fray_world *world, fr_index npc, fr_index enemy)
{
    fr_mind *mind = &world->minds[npc];
    if (mind->react_at == FR_NEVER) {
        fr_fixed factor = fr_emotion_of(world, npc)->reaction_time;
        mind->react_at = world->begin + fr_scale(fr_def_of(world, npc)->reaction_time, factor);
    }
    if (enemy != FR_NOBODY) {
        mind->noticed = fr_entity_at(world, enemy);
    }
    fr_think_at(world, npc, mind->react_at);
}

void fr_notice_call(fray_world *world, fr_index npc, fr_index enemy)
{
    fr_mind_set_flag(&world->minds[npc], FR_MIND_CALLED, true);
    fr_notice(world, npc, enemy);
}

typedef struct enemy_scan {
    const fray_world *world;
    fr_index npc;
    fr_length range;
    bool must_reach; /* it means to attack, so the unreachable do not count */
    fr_index seen;   /* the nearest */
    fr_length seen_distance;
    fr_time next_scan;
} enemy_scan;

static bool counts_as_seen(const enemy_scan *scan, fr_index other)
{
    const fray_world *world = scan->world;
    fr_position there = fr_position_of(world, other);
    if (!fr_can_see(world, scan->npc, other)) {
        return false;
    }
    if (!scan->must_reach) {
        return true;
    }
    bool checks_leash = fr_owner_of(world, scan->npc) != FR_NOBODY ||
                        fr_mind_has_flag(&world->minds[scan->npc], FR_MIND_LEASHED);
    return fr_may_target(world, scan->npc, other) && fr_can_reach(world, scan->npc, other) &&
           (!checks_leash || fr_leash_allows(world, scan->npc, there));
}

static bool examine(void *context, fr_index other)
{
    enemy_scan *scan = context;
    const fray_world *world = scan->world;
    if (!fr_is_enemy(world, scan->npc, other)) {
        return true;
    }
    fr_length distance =
        fr_distance(world, fr_position_of(world, scan->npc), fr_position_of(world, other));
    if (distance > scan->range) {
        fr_length speed = fr_top_speed(world, other) + world->bodies[scan->npc].speed;
        fr_time in_range = fr_closing_time(world, distance - scan->range, speed);
        scan->next_scan = fr_min(scan->next_scan, in_range);
    } else if (distance < scan->seen_distance && counts_as_seen(scan, other)) {
        scan->seen = other;
        scan->seen_distance = distance;
    } else {
        scan->next_scan = fr_min(scan->next_scan, world->now + RECHECK_INTERVAL);
    }
    return true;
}

/* The nearest enemy in sight. It thinks again by the time that another could be. */
static fr_index scan_for_enemies(fray_world *world, fr_index npc, fr_length range, bool must_reach)
{
    enemy_scan scan = {world, npc, range, must_reach, FR_NOBODY, INT32_MAX, FR_NEVER};
    fr_visit_hostiles(world, npc, range + SCAN_MARGIN, examine, &scan);
    fr_think_at(world, npc, scan.next_scan);
    fr_think_every(world, npc, FR_THINK_INTERVAL);
    return scan.seen;
}

static fr_index scan_by_temper(fray_world *world, fr_index npc)
{
    fray_temper temper = fr_temper_of(world, npc);
    if (temper == FRAY_TEMPER_DEFENSIVE || world->minds[npc].activity == FR_ACTIVITY_WATCHING) {
        return FR_NOBODY;
    }
    if (temper != FRAY_TEMPER_AGGRESSIVE) {
        return scan_for_enemies(world, npc, fr_detection_range(world, npc), false);
    }
    if (!fr_will_fight(world, npc)) {
        return FR_NOBODY;
    }
    return scan_for_enemies(world, npc, fr_aggro_range(world, npc), true);
}

static void watch_begin(fray_world *world, fr_index npc, fr_index intruder)
{
    fr_mind *mind = &world->minds[npc];
    fr_remember_post(world, npc);
    fr_activity_begin(world, npc, FR_ACTIVITY_WATCHING);
    mind->focus = fr_entity_at(world, intruder);
    mind->activity_ends = world->begin + world->settings->watch_time;
    fr_set_mood(world, npc, FRAY_EMOTION_ALERT);
}

static void react_to_sight(fray_world *world, fr_index npc, fr_index enemy)
{
    fray_temper temper = fr_temper_of(world, npc);
    if (temper == FRAY_TEMPER_WATCHFUL) {
        watch_begin(world, npc, enemy);
    } else if (temper == FRAY_TEMPER_TIMID) {
        fr_flee_from_creature(world, npc, enemy, FR_REASON_TIMID);
    } else if (temper == FRAY_TEMPER_AGGRESSIVE) {
        fr_group_call(world, npc, enemy);
        fr_fight_begin(world, npc, enemy);
    }
}

/* `enemy` may be FR_NOBODY, if its threat list is not empty. */
static void react_to_fight(fray_world *world, fr_index npc, fr_index enemy)
{
    if (fr_should_flee(world, npc)) {
        fr_flee_from_creature(world, npc, enemy, FR_REASON_HURT);
    } else if (fr_temper_of(world, npc) == FRAY_TEMPER_TIMID) {
        fr_flee_from_creature(world, npc, enemy, FR_REASON_TIMID);
    } else if (fr_will_fight(world, npc)) {
        fr_fight_begin(world, npc, enemy);
    }
}

static void react(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_index noticed = fr_index_of(world, mind->noticed);
    fr_index enemy = fr_is_enemy(world, npc, noticed) ? noticed : FR_NOBODY;
    bool is_called = fr_mind_has_flag(mind, FR_MIND_CALLED);
    mind->noticed = (fray_entity){0};
    mind->react_at = FR_NEVER;
    fr_mind_set_flag(mind, FR_MIND_CALLED, false);
    if (world->fighters[npc].threats.count > 0) {
        fr_group_call(world, npc, fr_top_threat(world, npc));
        react_to_fight(world, npc, FR_NOBODY);
    } else if (enemy != FR_NOBODY && is_called) {
        react_to_fight(world, npc, enemy);
    } else if (enemy != FR_NOBODY) {
        react_to_sight(world, npc, enemy);
    }
}

/* An NPC that evaded unreachable enemies ignores them afterwards, or it would evade for ever. */
static void ignore_unreachable(fray_world *world, fr_index npc)
{
    const fr_fighter *fighter = &world->fighters[npc];
    FR_EACH (const fr_threat, threat, fighter->threats) {
        fr_index other = fr_index_of(world, threat->entity);
        if (other != FR_NOBODY && fr_can_reach(world, npc, other)) {
            return;
        }
    }
    if (fighter->threats.count > 0 && !world->settings->safe_spots) {
        fr_fighter_leave_combat(world, npc);
    }
}

static bool would_respond(const fray_world *world, fr_index npc)
{
    return fr_will_fight(world, npc) || fr_should_flee(world, npc) ||
           fr_temper_of(world, npc) == FRAY_TEMPER_TIMID;
}

static void use_senses(fray_world *world, fr_index npc)
{
    if (world->fighters[npc].threats.count > 0) {
        if (would_respond(world, npc)) {
            fr_notice(world, npc, FR_NOBODY);
        }
        return;
    }
    fr_index seen = scan_by_temper(world, npc);
    if (seen != FR_NOBODY) {
        fr_notice(world, npc, seen);
        fr_become_alert(world, npc);
    }
}

bool fr_senses_react(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    uint8_t activity = mind->activity;
    if (fr_mind_has_flag(mind, FR_MIND_IGNORES_UNREACHABLE)) {
        ignore_unreachable(world, npc);
    }
    if (mind->react_at == FR_NEVER) {
        use_senses(world, npc);
    }
    if (fr_timer_expired(world, npc, mind->react_at)) {
        react(world, npc);
    }
    return mind->activity != activity;
}

void fr_watch_think(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    fr_index seen = scan_for_enemies(world, npc, fr_detection_range(world, npc), false);
    fr_set_behavior(world, npc, FRAY_BEHAVIOR_GUARD);
    fr_decide(world, npc, FR_REASON_WATCHING);
    if (seen != FR_NOBODY) {
        mind->focus = fr_entity_at(world, seen);
        fr_move_face(world, npc, fr_position_of(world, seen));
        fr_think_at(world, npc, world->now + RECHECK_INTERVAL);
        return;
    }
    if (mind->focus.id) {
        mind->focus = (fray_entity){0};
        mind->activity_ends = world->begin + world->settings->watch_time;
    }
    if (mind->react_at == FR_NEVER && fr_timer_expired(world, npc, mind->activity_ends)) {
        fr_resume(world, npc);
    }
}

typedef struct fallen_search {
    const fray_world *world;
    fr_index npc;
    fr_index nearest;
    fr_length distance;
} fallen_search;

static bool offer_fallen(void *context, fr_index other)
{
    fallen_search *search = context;
    const fray_world *world = search->world;
    if (fr_is_fallen_ally(world, search->npc, other)) {
        fr_length distance =
            fr_distance(world, fr_position_of(world, search->npc), fr_position_of(world, other));
        if (distance < search->distance && fr_can_see(world, search->npc, other)) {
            search->nearest = other;
            search->distance = distance;
        }
    }
    return true;
}

fr_index fr_find_fallen_ally(const fray_world *world, fr_index npc, fr_length range)
{
    fallen_search search = {world, npc, FR_NOBODY, INT32_MAX};
    fr_visit_near(world, fr_position_of(world, npc), range, offer_fallen, &search);
    return search.nearest;
}
