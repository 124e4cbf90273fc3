/* Whom an NPC fights: by group role, then its personality's targeting, then threat. */
#include "mind/targeting.h"

#include "combat/cast.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "mind/group.h"
#include "mind/home.h"
#include "mind/rotation.h"
#include "mind/senses.h"
#include "mind/spare.h"
#include "mind/target_scoring.h"
#include "movement/movement.h"

/* How good a target is. It is compared member by member, and more is better. */
typedef struct priority {
    bool is_unspared; /* it has no reason to spare them */
    int64_t by_targeting;
    fr_fixed threat;
    int64_t nearness; /* only for enemies that are not on the threat list */
} priority;

typedef struct search {
    const fray_world *world;
    fr_index npc;
    fray_targeting targeting;
    uint64_t salt;         /* shuffles the candidates, for random targeting */
    bool skips_bystanders; /* among those in sight, it considers only who is in combat */
    fr_index except;
    fr_index best;
    priority best_priority;
} search;

static bool is_better(priority a, priority b)
{
    if (a.is_unspared != b.is_unspared) {
        return a.is_unspared;
    }
    if (a.by_targeting != b.by_targeting) {
        return a.by_targeting > b.by_targeting;
    }
    return a.threat != b.threat ? a.threat > b.threat : a.nearness > b.nearness;
}

static fr_length distance_to(const search *query, fr_index other)
{
    return fr_distance(query->world, fr_position_of(query->world, query->npc),
                       fr_position_of(query->world, other));
}

static int64_t priority_by_targeting(const search *query, fr_index other)
{
    switch (query->targeting) {
    case FRAY_TARGETING_RANDOM:
        return (int64_t)(fr_mix(query->salt + other) >> 1);
    case FRAY_TARGETING_WEAKEST:
        return -fr_pool_value(query->world, other, FRAY_POOL_HP);
    case FRAY_TARGETING_NEAREST:
        return -distance_to(query, other);
    case FRAY_TARGETING_THREAT:
        break;
    }
    return 0;
}

static priority priority_of(const search *query, fr_index other, fr_fixed threat, int64_t nearness)
{
    return (priority){!fr_is_spared(query->world, query->npc, other),
                      priority_by_targeting(query, other), threat, nearness};
}

static bool would_win(const search *query, fr_index other, priority its_priority)
{
    return other != query->except &&
           (query->best == FR_NOBODY || is_better(its_priority, query->best_priority));
}

static void offer(search *query, fr_index other, priority its_priority)
{
    if (would_win(query, other, its_priority) && fr_can_reach(query->world, query->npc, other)) {
        query->best = other;
        query->best_priority = its_priority;
    }
}

static void search_threat_list(search *query)
{
    FR_EACH (const fr_threat, threat, query->world->fighters[query->npc].threats) {
        fr_index other = fr_index_of(query->world, threat->entity);
        if (fr_is_active(query->world, other) && !query->world->entities[other].is_evading) {
            offer(query, other, priority_of(query, other, threat->amount, 0));
        }
    }
}

static bool offer_if_seen(void *context, fr_index other)
{
    search *query = context;
    const fray_world *world = query->world;
    if (!fr_is_enemy(world, query->npc, other) ||
        (query->skips_bystanders && !fr_is_fighting(world, other))) {
        return true;
    }
    priority its_priority = priority_of(query, other, 0, -1 - distance_to(query, other));
    if (would_win(query, other, its_priority) && fr_can_see(world, query->npc, other)) {
        offer(query, other, its_priority);
    }
    return true;
}

static void search_sight(search *query)
{
    const fray_world *world = query->world;
    bool could_win = query->targeting != FRAY_TARGETING_THREAT || query->best == FR_NOBODY ||
                     !query->best_priority.is_unspared;
    if (could_win) {
        fr_visit_hostiles(world, query->npc, fr_sight_range(world, query->npc), offer_if_seen,
                          query);
    }
}

static bool is_rampaging(const fray_world *world, fr_index npc)
{
    return fr_def_of(world, npc)->personality->style == FRAY_STYLE_RAMPAGING &&
           world->minds[npc].role != FRAY_ROLE_TANK;
}

static search search_begin(fray_world *world, fr_index npc)
{
    search query = {.world = world, .npc = npc, .except = FR_NOBODY, .best = FR_NOBODY};
    if (is_rampaging(world, npc)) {
        query.targeting = FRAY_TARGETING_RANDOM;
    } else if (world->minds[npc].role != FRAY_ROLE_TANK) {
        query.targeting = fr_def_of(world, npc)->personality->targeting;
    }
    if (query.targeting == FRAY_TARGETING_RANDOM) {
        query.salt = fr_random_next(&world->random);
    }
    return query;
}

static fr_index if_attackable(const fray_world *world, fr_index npc, fr_index other)
{
    bool is_fit = fr_is_enemy(world, npc, other) && !fr_is_spared(world, npc, other) &&
                  fr_leash_allows(world, npc, fr_position_of(world, other)) &&
                  fr_can_reach(world, npc, other);
    return is_fit ? other : FR_NOBODY;
}

static fr_index target_by_role(fray_world *world, fr_index npc)
{
    uint8_t role = world->minds[npc].role;
    if (role != FRAY_ROLE_DPS && role != FRAY_ROLE_SUPPORT) {
        return FR_NOBODY;
    }
    return if_attackable(world, npc, fr_group_tank_target(world, npc));
}

/* The enemy of its owner or its group. */
static fr_index target_of_friends(fray_world *world, fr_index npc)
{
    fr_index owner = fr_leash_holder(world, npc);
    fr_index owners = owner != FR_NOBODY ? fr_target_of(world, owner) : FR_NOBODY;
    owners = if_attackable(world, npc, owners);
    return owners != FR_NOBODY ? owners : if_attackable(world, npc, fr_group_target(world, npc));
}

static fr_index built_in_pick(fray_world *world, fr_index npc)
{
    fr_index by_role = target_by_role(world, npc);
    if (by_role != FR_NOBODY) {
        return by_role;
    }
    search query = search_begin(world, npc);
    search_threat_list(&query);
    bool is_all_spared = query.best != FR_NOBODY && !query.best_priority.is_unspared;
    query.skips_bystanders = fr_temper_of(world, npc) != FRAY_TEMPER_AGGRESSIVE;
    if (is_all_spared || !query.skips_bystanders) {
        search_sight(&query);
    }
    if (query.best != FR_NOBODY && query.best_priority.is_unspared) {
        return query.best;
    }
    fr_index of_friends = target_of_friends(world, npc);
    return of_friends != FR_NOBODY ? of_friends : query.best;
}

fr_index fr_target_pick(fray_world *world, fr_index npc)
{
    fr_index built_in = built_in_pick(world, npc);
    return fr_scores_targets(world, npc) ? fr_target_by_score(world, npc, built_in) : built_in;
}

fr_index fr_target_unreachable(const fray_world *world, fr_index npc)
{
    fr_index top = fr_top_threat(world, npc);
    bool was_rejected = top != FR_NOBODY && fr_scores_targets(world, npc) &&
                        (!fr_may_target(world, npc, top) || fr_can_reach(world, npc, top));
    return was_rejected ? FR_NOBODY : top;
}

static fr_index rampage(fray_world *world, fr_index npc, fr_index target)
{
    if (!fr_random_chance(&world->random, fr_def_of(world, npc)->personality->retarget_chance)) {
        return FR_NOBODY;
    }
    search query = search_begin(world, npc);
    query.except = target;
    search_sight(&query);
    return query.best;
}

/* The one to switch to, if any. A tie keeps the present target. */
static fr_index find_better(fray_world *world, fr_index npc, fr_index target)
{
    const fr_threat *threat = fr_threat_find(world, npc, target);
    fr_fixed amount = threat ? threat->amount : 0;
    search query = search_begin(world, npc);
    query.best = target;
    query.best_priority = priority_of(&query, target, amount, 0);
    search_threat_list(&query);
    search_sight(&query);
    bool needs_lead = query.targeting == FRAY_TARGETING_THREAT;
    fr_fixed lead = query.best_priority.threat - amount;
    return needs_lead && lead < fr_def_of(world, npc)->tactics->switch_threshold ? FR_NOBODY
                                                                                 : query.best;
}

static void schedule_review(fray_world *world, fr_index npc, fr_time from)
{
    fr_time interval = fr_def_of(world, npc)->tactics->retarget_interval;
    world->minds[npc].retarget_at = interval > 0 ? fr_max(from, world->begin) + interval : FR_NEVER;
    fr_think_at(world, npc, world->minds[npc].retarget_at);
}

static void switch_to(fray_world *world, fr_index npc, fr_index target)
{
    fr_mind *mind = &world->minds[npc];
    mind->unreachable_since = FR_NEVER;
    mind->maneuver = FRAY_MANEUVER_NONE;
    fr_mind_set_flag(mind, FR_MIND_ORDERED, false);
    fr_fighter_set_target(world, npc, target);
}

void fr_target_take(fray_world *world, fr_index npc, fr_index target)
{
    fr_mind *mind = &world->minds[npc];
    fr_mind_set_flag(mind, FR_MIND_OPENING, true);
    mind->activity_ends = world->begin + fr_def_of(world, npc)->tactics->opener_time;
    schedule_review(world, npc, world->begin);
    switch_to(world, npc, target);
}

/* What the built-in rules would have it fight now. */
static fr_index built_in_review(fray_world *world, fr_index npc, fr_index target)
{
    if (fr_is_spared(world, npc, target)) {
        fr_index other = built_in_pick(world, npc);
        return other == FR_NOBODY || fr_is_spared(world, npc, other) ? target : other;
    }
    fr_index next = target_by_role(world, npc);
    if (next == FR_NOBODY) {
        next = is_rampaging(world, npc) ? rampage(world, npc, target)
                                        : find_better(world, npc, target);
    }
    return next == FR_NOBODY || fr_is_spared(world, npc, next) ? target : next;
}

/* Whether its target must be given up now, rather than at the next review. */
static bool is_off_limits(fray_world *world, fr_index npc)
{
    if (!world->minds_shared->features.spares_targets && !fr_target_score_of(world, npc)) {
        return false;
    }
    if (fr_is_casting(world, npc)) {
        fr_think_at(world, npc, world->casters[npc].due); /* a last look, just before it lands */
    }
    fr_index target = fr_target_of(world, npc);
    return fr_is_spared(world, npc, target) || !fr_may_target(world, npc, target);
}

void fr_target_review(fray_world *world, fr_index npc)
{
    fr_mind *mind = &world->minds[npc];
    bool is_urgent = is_off_limits(world, npc);
    if (fr_timer_expired(world, npc, mind->retarget_at)) {
        schedule_review(world, npc, mind->retarget_at);
    } else if (!is_urgent) {
        return;
    }
    if (fr_is_taunted(world, npc) || fr_mind_has_flag(mind, FR_MIND_ORDERED)) {
        return;
    }
    fr_index target = fr_target_of(world, npc);
    fr_index next = built_in_review(world, npc, target);
    next = fr_scores_targets(world, npc) ? fr_target_by_score(world, npc, next) : next;
    if (next == target) {
        return;
    }
    fray_def casting = world->casters[npc].cast.ability;
    if (is_urgent && casting && fr_defs_ability(world->defs, casting)->harms) {
        fr_cast_cancel(world, npc);
    }
    switch_to(world, npc, next);
}

fr_index fr_top_threat(const fray_world *world, fr_index npc)
{
    const fr_threat *top = NULL;
    FR_EACH (const fr_threat, threat, world->fighters[npc].threats) {
        if (!top || threat->amount > top->amount) {
            top = threat;
        }
    }
    return top ? fr_index_of(world, top->entity) : FR_NOBODY;
}
