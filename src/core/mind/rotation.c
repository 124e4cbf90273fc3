/* Which ability an NPC uses next. Abilities are classified by their effects. */
#include "mind/rotation.h"

#include "combat/cast.h"
#include "expr/expr.h"
#include "mind/ability_scoring.h"
#include "mind/scores.h"
#include "mind/senses.h"
#include "mind/shared.h"
#include "mind/usefulness.h"
#include "movement/movement.h"
#include "state/sheet.h"

/* How much each style favours an ability that harms, and one that does not. */
static const struct {
    int64_t harmful;
    int64_t other;
} weights[] = {
    [FRAY_STYLE_BALANCED] = {2, 2},   [FRAY_STYLE_AGGRESSIVE] = {4, 1},
    [FRAY_STYLE_DEFENSIVE] = {1, 4},  [FRAY_STYLE_CAUTIOUS] = {2, 4},
    [FRAY_STYLE_PATHETIC] = {1, 4},   [FRAY_STYLE_BERSERKER] = {8, 1},
    [FRAY_STYLE_DETERMINED] = {2, 2}, [FRAY_STYLE_RAMPAGING] = {8, 1},
};

static bool only_helps(const fr_ability *ability)
{
    return ability->helps && !ability->harms;
}

static bool is_revive(const fr_ability *ability)
{
    return ability->target == FRAY_TARGET_DEAD_ALLY;
}

static bool is_in_rotation(const fr_ability *ability)
{
    bool is_defence = ability->active > 0;
    return !is_defence &&
           (ability->target == FRAY_TARGET_SELF || !only_helps(ability) || is_revive(ability));
}

static bool restores_hp(const fr_ability *ability)
{
    for (size_t i = 0; i < ability->effect_count; i++) {
        const fr_effect *effect = &ability->effects[i];
        if (effect->type == FRAY_EFFECT_RESTORE && effect->pool == FRAY_POOL_HP) {
            return true;
        }
    }
    return false;
}

static bool is_heal(const fr_ability *ability)
{
    uint32_t heals = FR_EFFECT_BIT(FRAY_EFFECT_HEAL) | FR_EFFECT_BIT(FRAY_EFFECT_PERIODIC_HEAL);
    return only_helps(ability) && ((ability->effect_types & heals) || restores_hp(ability)) &&
           ability->active == 0 && !is_revive(ability);
}

bool fr_allows_moving(const fr_ability *ability)
{
    return ability->while_moving ||
           (ability->cast_time == 0 && ability->channel_time == 0 && ability->charge_time == 0);
}

static inline bool serves(const fr_ability *ability, fr_purpose purpose)
{
    switch (purpose) {
    case FR_PURPOSE_FIGHT:
        return is_in_rotation(ability);
    case FR_PURPOSE_FIGHT_MOVING:
        return is_in_rotation(ability) && fr_allows_moving(ability);
    case FR_PURPOSE_TAUNT:
        return (ability->effect_types & FR_EFFECT_BIT(FRAY_EFFECT_TAUNT)) != 0;
    case FR_PURPOSE_HEAL:
        return is_heal(ability);
    case FR_PURPOSE_REVIVE:
        return is_revive(ability);
    }
    return false;
}

static fr_option aim_at_enemy(const fray_world *world, fr_index npc, fray_def def, fr_index enemy)
{
    bool is_own = fr_is_self_cast(fr_defs_ability(world->defs, def));
    return (fr_option){def, is_own ? npc : enemy, fr_range_against_enemy(world, npc, def), false};
}

static fr_option aim_at_ally(const fray_world *world, fr_index npc, fray_def def, fr_index ally)
{
    const fr_ability *ability = fr_defs_ability(world->defs, def);
    if (ally == npc) {
        return (fr_option){def, npc, FR_ANY_RANGE, false};
    }
    if (ability->target != FRAY_TARGET_SELF) {
        return (fr_option){def, ally, fr_cast_range(world, npc, def), false};
    }
    return ability->area ? (fr_option){def, npc, fr_area_extent(ability->area), false}
                         : (fr_option){0};
}

bool fr_rotation_is_ready(fray_world *world, fr_index npc, fray_def def)
{
    return fr_timer_expired(world, npc, fr_cast_ready_time(world, npc, def)) &&
           fr_cast_check_caster(world, npc, def) == FRAY_REFUSAL_NONE;
}

/* An ability's `score` overrules the judgement of what is wasted. */
static bool is_worth_using(const fray_world *world, fr_index npc, fray_def def, fr_index subject)
{
    if (!world->minds_shared->features.checks_usefulness) {
        return true;
    }
    return (fr_has_score(fr_defs_ability(world->defs, def)) ||
            !fr_is_wasted(world, npc, def, subject)) &&
           !(world->minds_shared->features.spares_targets &&
             fr_would_break_control(world, npc, def, subject));
}

/* In a fight it revives only those whom it need not walk to. */
static fr_option revive_in_passing(fray_world *world, fr_index npc, fray_def def)
{
    fr_length range = fr_reach_distance(world, npc, npc, fr_cast_range(world, npc, def));
    fr_index fallen = fr_find_fallen_ally(world, npc, range);
    if (fallen == FR_NOBODY ||
        fr_reach(world, npc, fallen, fr_cast_range(world, npc, def)) != FRAY_REFUSAL_NONE ||
        fr_cast_check_target(world, npc, def, fallen) != FRAY_REFUSAL_NONE) {
        return (fr_option){0};
    }
    return (fr_option){def, fallen, FR_ANY_RANGE, true};
}

fr_option fr_rotation_consider(fray_world *world, fr_index npc, fray_def def, fr_index subject,
                               fr_purpose purpose)
{
    const fr_ability *ability = fr_defs_ability(world->defs, def);
    if (!serves(ability, purpose) || !fr_rotation_is_ready(world, npc, def)) {
        return (fr_option){0};
    }
    if (is_revive(ability) && purpose != FR_PURPOSE_REVIVE) {
        return revive_in_passing(world, npc, def);
    }
    bool is_for_ally = purpose == FR_PURPOSE_HEAL || purpose == FR_PURPOSE_REVIVE;
    fr_option option = is_for_ally ? aim_at_ally(world, npc, def, subject)
                                   : aim_at_enemy(world, npc, def, subject);
    if (!option.ability || fr_cast_check_target(world, npc, def, option.aim) != FRAY_REFUSAL_NONE ||
        !is_worth_using(world, npc, def, subject)) {
        return (fr_option){0};
    }
    option.is_in_reach =
        option.range < 0 || fr_reach(world, npc, subject, option.range) == FRAY_REFUSAL_NONE;
    return option;
}

/* In range beats out of range; then a revive wins; then the longer cooldown, weighted by style. */
static inline int64_t rank(const fray_world *world, fr_index npc, fr_option option)
{
    const fr_ability *ability = fr_defs_ability(world->defs, option.ability);
    fray_style style = fr_def_of(world, npc)->personality->style;
    int64_t weight = ability->harms ? weights[style].harmful : weights[style].other;
    fr_time cooldown = FR_READ(world, ability, cooldown, fr_scope_of(npc, option.aim));
    bool revives = ability->effect_types & FR_EFFECT_BIT(FRAY_EFFECT_REVIVE);
    return (int64_t)option.is_in_reach << 60 | (int64_t)revives << 59 |
           (cooldown + FR_SECOND) * weight;
}

int64_t fr_rotation_rank(const fray_world *world, fr_index npc, fr_option option)
{
    return rank(world, npc, option);
}

static fr_option best_ranked(fray_world *world, fr_index npc, fr_index subject, fr_purpose purpose)
{
    fr_option best = {0};
    int64_t best_rank = 0;
    uint32_t cursor = 0;
    for (fray_def def; (def = fr_next_ability(world, npc, &cursor)) != 0;) {
        fr_option option = fr_rotation_consider(world, npc, def, subject, purpose);
        int64_t option_rank = option.ability ? rank(world, npc, option) : 0;
        if (option_rank > best_rank) {
            best = option;
            best_rank = option_rank;
        }
    }
    return best;
}

/* A random one of its `moves` that is in reach; failing that, the first that is usable. */
static fr_option random_move(fray_world *world, fr_index npc, fr_index enemy, fr_purpose purpose)
{
    const fr_creature *def = fr_def_of(world, npc);
    fr_option chosen = {0};
    uint32_t in_reach = 0;
    for (size_t i = 0; i < def->move_count; i++) {
        bool is_known = fr_knows(world, npc, def->moves[i]);
        fr_option option = is_known
                               ? fr_rotation_consider(world, npc, def->moves[i], enemy, purpose)
                               : (fr_option){0};
        in_reach += option.is_in_reach;
        if (option.is_in_reach ? fr_random_below(&world->random, in_reach) == 0 : !chosen.ability) {
            chosen = option;
        }
    }
    return chosen;
}

fr_option fr_rotation_built_in(fray_world *world, fr_index npc, fr_index subject,
                               fr_purpose purpose)
{
    fr_option move =
        fr_is_fight_purpose(purpose) ? random_move(world, npc, subject, purpose) : (fr_option){0};
    return move.ability ? move : best_ranked(world, npc, subject, purpose);
}

fr_option fr_rotation_choose(fray_world *world, fr_index npc, fr_index subject, fr_purpose purpose)
{
    if (world->minds_shared->features.scores_abilities) {
        return fr_choose_by_score(world, npc, subject, purpose);
    }
    return fr_rotation_built_in(world, npc, subject, purpose);
}

bool fr_rotation_has_ready(fray_world *world, fr_index npc, fr_purpose purpose)
{
    uint32_t cursor = 0;
    for (fray_def def; (def = fr_next_ability(world, npc, &cursor)) != 0;) {
        if (serves(fr_defs_ability(world->defs, def), purpose) &&
            fr_rotation_is_ready(world, npc, def)) {
            return true;
        }
    }
    return false;
}

static fr_time roll_pacing(fray_world *world, fr_index npc)
{
    const fr_creature *def = fr_def_of(world, npc);
    fr_time jitter = fr_random_between(&world->random, 0, def->tactics->attack_cooldown_jitter);
    fr_time pacing = def->tactics->attack_cooldown + jitter;
    return def->move_count > 0 ? fr_max(pacing, world->settings->move_interval) : pacing;
}

/*
 * The exact time at which the ability became usable, if that was within the last tick. Timing the
 * cast from then keeps its rhythm the same at every tick rate.
 */
static fr_time moment_due(const fray_world *world, fr_index npc, fray_def ability)
{
    fr_time due = fr_max(world->minds[npc].next_action_at, fr_cast_ready_time(world, npc, ability));
    fr_time last_begin = world->begin - FR_SECOND / world->tick_rate;
    return due > 0 && due >= last_begin ? due : world->begin;
}

bool fr_rotation_use(fray_world *world, fr_index npc, fr_option option)
{
    fr_mind *mind = &world->minds[npc];
    fr_time moment = moment_due(world, npc, option.ability);
    fr_cast cast = {
        .ability = option.ability, .target = fr_entity_at(world, option.aim), .is_silent = true};
    if (fr_cast_request(world, npc, &cast, moment) != FRAY_REFUSAL_NONE) {
        return false;
    }
    if (fr_cast_holds_still(world, npc) && fr_move_goal(world, npc) != FR_GOAL_CHASE) {
        fr_move_stop(world, npc);
    }
    mind->next_action_at = moment + roll_pacing(world, npc);
    fr_mind_set_flag(mind, FR_MIND_WAITING, fr_cast_holds_still(world, npc));
    fr_think_at(world, npc, mind->next_action_at);
    return true;
}
