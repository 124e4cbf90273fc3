/* Whether an ability may be used, and if not, why. */
#include "combat/cast.h"

#include "combat/area.h"
#include "combat/death.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/protection.h"
#include "combat/vitals.h"
#include "defs/wording.h"
#include "expr/expr.h"
#include "movement/movement.h"
#include "state/events.h"

fr_length fr_cast_range(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_ability *def = fr_defs_ability(world->defs, ability);
    fr_length override = fr_def_of(world, index)->combat_distance;
    return override >= 0 && def->target == FRAY_TARGET_ENEMY ? override : def->range;
}

fr_time fr_cast_own_ready_time(const fray_world *world, fr_index index, fray_def ability)
{
    bool is_defence = fr_defs_ability(world->defs, ability)->active > 0;
    return fr_max(fr_cooldown_end(world, index, ability),
                  is_defence ? fr_caster_extra_of(&world->casters[index])->recovery_ends : 0);
}

fr_time fr_cast_ready_time(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_ability *def = fr_defs_ability(world->defs, ability);
    return fr_max(fr_cast_own_ready_time(world, index, ability),
                  def->off_global_cooldown ? 0 : world->casters[index].global_ready);
}

/* The first cost that it cannot pay, or null. One in HP must leave some. */
static const fr_cost *unpayable_cost(const fray_world *world, fr_index index, fray_def ability,
                                     fr_index target)
{
    const fr_ability *def = fr_defs_ability(world->defs, ability);
    for (size_t i = 0; i < def->cost_count; i++) {
        const fr_cost *cost = &def->cost[i];
        fr_fixed amount = FR_READ(world, cost, amount, fr_scope_of(index, target));
        fr_pool_units needed = amount * world->tick_rate + (cost->pool == FRAY_POOL_HP);
        if (fr_pool_units_of(world, index, cost->pool) < needed) {
            return cost;
        }
    }
    return NULL;
}

static bool can_afford(const fray_world *world, fr_index index, fray_def ability, fr_index target)
{
    return fr_defs_ability(world->defs, ability)->cost_count == 0 ||
           !unpayable_cost(world, index, ability, target);
}

bool fr_cast_can_afford(const fray_world *world, fr_index index, fray_def ability)
{
    return can_afford(world, index, ability, fr_target_of(world, index));
}

static bool is_able(const fray_world *world, fr_index index, fray_def ability)
{
    const fr_vitals *vitals = &world->vitals[index];
    if (!fr_is_active(world, index) || fr_is_controlled(world, index) ||
        world->entities[index].is_evading ||
        (vitals->has_block && fr_is_blocked(world, index, ability))) {
        return false;
    }
    bool dashes =
        fr_defs_ability(world->defs, ability)->effect_types & FR_EFFECT_BIT(FRAY_EFFECT_DASH);
    return !dashes || !(vitals->is_rooted || world->bodies[index].is_locked);
}

static fray_refusal check_start(const fray_world *world, fr_index index, fray_def ability,
                                fr_index target, fr_time ready)
{
    bool is_winding_down = world->fighters[index].state == FRAY_COMBAT_DISENGAGING &&
                           !world->settings->abilities_while_disengaging;
    if (!is_able(world, index, ability) ||
        (is_winding_down && ability != fr_attack_of(world, index))) {
        return FRAY_REFUSAL_STATE;
    }
    if (ready > world->now) {
        return FRAY_REFUSAL_COOLDOWN;
    }
    return can_afford(world, index, ability, target) ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_COST;
}

fray_refusal fr_cast_check_caster(const fray_world *world, fr_index index, fray_def ability)
{
    return check_start(world, index, ability, fr_target_of(world, index),
                       fr_cast_ready_time(world, index, ability));
}

static bool is_fit_target(const fray_world *world, fr_index index, const fr_ability *ability,
                          fr_index target)
{
    bool is_enemy = fr_is_hostile(world, index, target);
    if (is_enemy && (!fr_is_active(world, target) || world->entities[target].is_evading)) {
        return false;
    }
    switch (ability->target) {
    case FRAY_TARGET_ENEMY:
        return is_enemy;
    case FRAY_TARGET_ALLY:
        return !is_enemy;
    case FRAY_TARGET_DEAD_ALLY:
        return !is_enemy && fr_can_be_revived(world, target);
    case FRAY_TARGET_ANY:
        return !ability->harms || ability->helps || fr_may_harm(world, index, target);
    default:
        return true;
    }
}

static fray_refusal check_condition(const fray_world *world, fr_index index,
                                    const fr_ability *ability, fr_index target)
{
    bool holds =
        !ability->condition || fr_expr_holds(world, ability->condition, fr_scope_of(index, target));
    return holds ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_CONDITION;
}

fray_refusal fr_cast_check_target(const fray_world *world, fr_index index, fray_def ability,
                                  fr_index target)
{
    const fr_ability *def = fr_defs_ability(world->defs, ability);
    if (def->target == FRAY_TARGET_SELF) {
        return check_condition(world, index, def, index);
    }
    if (target == FR_NOBODY || fr_is_hidden_from(world, target, index) ||
        (world->entities[target].life == FR_LIFE_DEAD && def->target != FRAY_TARGET_DEAD_ALLY)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    return is_fit_target(world, index, def, target) ? check_condition(world, index, def, target)
                                                    : FRAY_REFUSAL_INVALID_TARGET;
}

fr_cast fr_cast_aim(const fray_world *world, fr_index index, fr_cast cast)
{
    const fr_ability *ability = fr_defs_ability(world->defs, cast.ability);
    bool is_unaimed = !cast.target.id && !cast.has_point;
    bool prefers_self = ability->target == FRAY_TARGET_ALLY ||
                        (ability->target == FRAY_TARGET_ANY && !ability->harms);
    if (ability->target == FRAY_TARGET_SELF || (is_unaimed && prefers_self)) {
        cast.target = fr_entity_at(world, index);
    } else if (is_unaimed) {
        cast.target = world->fighters[index].target;
    }
    fr_index target = fr_index_of(world, cast.target);
    if (ability->target == FRAY_TARGET_GROUND && !cast.has_point && target != FR_NOBODY &&
        !fr_is_hidden_from(world, target, index)) {
        cast.point = fr_position_of(world, target);
        cast.has_point = true;
    }

    cast.has_point &= ability->target == FRAY_TARGET_GROUND || fr_area_is_directed(ability->area);
    if (cast.has_point) {
        cast.target = (fray_entity){0};
    }
    return cast;
}

static fray_refusal check_aim(const fray_world *world, fr_index index, const fr_cast *cast)
{
    const fr_ability *ability = fr_defs_ability(world->defs, cast->ability);
    fr_length range = fr_cast_range(world, index, cast->ability);
    if (cast->has_point) {
        /* A point only gives a cone or a line its direction, so any will do. */
        bool is_spot = !fr_area_is_directed(ability->area);
        fray_refusal refusal =
            is_spot ? fr_reach_point(world, index, cast->point, range) : FRAY_REFUSAL_NONE;
        return refusal ? refusal : check_condition(world, index, ability, FR_NOBODY);
    }
    if (!cast->target.id) {
        return FRAY_REFUSAL_INVALID_TARGET;
    }
    fr_index target = fr_index_of(world, cast->target);
    fray_refusal refusal = fr_cast_check_target(world, index, cast->ability, target);
    return refusal || target == index ? refusal : fr_reach(world, index, target, range);
}

fray_refusal fr_cast_check(const fray_world *world, fr_index index, const fr_cast *cast)
{
    if (cast->item ? fr_item_count(world, index, cast->item) == 0
                   : !fr_knows(world, index, cast->ability)) {
        return cast->item ? FRAY_REFUSAL_NO_ITEM : FRAY_REFUSAL_UNKNOWN;
    }
    fray_refusal refusal =
        check_start(world, index, cast->ability, fr_index_of(world, cast->target),
                    fr_cast_own_ready_time(world, index, cast->ability));
    return refusal ? refusal : check_aim(world, index, cast);
}

/* Starting to disengage in mid-cast does not spoil a cast that was allowed when it began. */
fray_refusal fr_cast_recheck(const fray_world *world, fr_index index, const fr_cast *cast,
                             bool has_paid)
{
    if (!is_able(world, index, cast->ability)) {
        return FRAY_REFUSAL_STATE;
    }
    if (!has_paid && cast->item && fr_item_count(world, index, cast->item) == 0) {
        return FRAY_REFUSAL_NO_ITEM;
    }
    if (!has_paid && !can_afford(world, index, cast->ability, fr_index_of(world, cast->target))) {
        return FRAY_REFUSAL_COST;
    }
    return check_aim(world, index, cast);
}

fray_refusal fr_cast_explain(fray_world *world, fr_index index, const fr_cast *cast,
                             fray_refusal refusal)
{
    const fr_ability *ability = fr_defs_ability(world->defs, cast->ability);
    fr_scope scope =
        fr_scope_of(index, fr_index_of(world, fr_cast_aim(world, index, *cast).target));
    const fr_cost *cost = refusal == FRAY_REFUSAL_COST
                              ? unpayable_cost(world, index, cast->ability, scope.other)
                              : NULL;
    if (cost) {
        char reason[FR_REASON_SIZE];
        fr_text why = fr_text_over(reason, sizeof reason);
        fr_word_lack(&why, fr_pool_name(world->defs, cost->pool),
                     FR_READ(world, cost, amount, scope), fr_pool_value(world, index, cost->pool));
        fr_give_reason(world, index, reason);
    } else if (refusal == FRAY_REFUSAL_CONDITION) {
        (void)fr_expr_require(world, ability->condition, ability->refusal, scope);
    }
    return refusal;
}
