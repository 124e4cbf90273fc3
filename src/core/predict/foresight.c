#include "predict/foresight.h"

#include "base/memory.h"
#include "expr/vocabulary.h"

bool fr_is_predicted_stat(const fray_defs *defs, uint32_t stat)
{
    for (uint32_t pool = FRAY_POOL_MP; pool < defs->pools.names.count; pool++) {
        if (stat == defs->pool_stats[pool].max || stat == defs->pool_stats[pool].regen) {
            return true;
        }
    }
    return stat == FR_STAT_SPEED || stat == FR_STAT_SPEED_MULTIPLIER;
}

/* In a group any number matters, since the strongest aura suppresses the others. */
bool fr_aura_effect_matters(const fray_defs *defs, const fr_aura *aura, const fr_effect *effect)
{
    switch (effect->type) {
    case FRAY_EFFECT_PERIODIC_DAMAGE:
    case FRAY_EFFECT_PERIODIC_HEAL:
    case FRAY_EFFECT_ABSORB:
    case FRAY_EFFECT_HIDDEN:
        return aura->group != 0;
    case FRAY_EFFECT_STAT:
        return aura->group != 0 || fr_is_predicted_stat(defs, effect->stat);
    default:
        return true;
    }
}

static bool is_steady(const fr_term *term, bool is_target_self)
{
    if (term->kind == FR_TERM_HOST_CALL ||
        (term->kind == FR_TERM_WORD && !term->word->is_pure && !term->word->is_steady)) {
        return false;
    }
    if (term->kind == FR_TERM_CREATURE) {
        return is_target_self || term->number == FR_NAMED_SELF || term->number == FR_NAMED_SUBJECT;
    }
    bool holds = !term->receiver || is_steady(term->receiver, is_target_self);
    for (const fr_term *operand = term->first; holds && operand; operand = operand->next) {
        holds = is_steady(operand, is_target_self);
    }
    return holds;
}

/* Each of these lists formulas in the plan, and is false if it meets what cannot be foreseen. */

static bool add_formula(fr_ability_plan *plan, const fr_expr *formula, bool is_target_self)
{
    if (!formula) {
        return true;
    }
    if (plan->formula_count == FR_MAX_ABILITY_FORMULAS ||
        !is_steady(formula->root, is_target_self)) {
        return false;
    }
    plan->formulas[plan->formula_count++] = formula;
    return true;
}

static bool add_numbers(fr_ability_plan *plan, const fr_effect *effect, bool is_target_self)
{
    const fr_expr *const formulas[] = {effect->amount_formula,   effect->count_formula,
                                       effect->distance_formula, effect->magnitude_formula,
                                       effect->add_formula,      effect->percent_formula};
    bool is_sure = !effect->condition && !effect->chance_formula && effect->chance == FR_ONE &&
                   effect->scaling == 0;
    for (size_t i = 0; is_sure && i < FR_COUNT(formulas); i++) {
        is_sure = add_formula(plan, formulas[i], is_target_self);
    }
    return is_sure;
}

static bool add_aura(fr_ability_plan *plan, const fray_defs *defs, const fr_aura *aura)
{
    bool is_sure = !aura->lasts_while && add_formula(plan, aura->duration_formula, true);
    for (size_t i = 0; is_sure && i < aura->effect_count; i++) {
        const fr_effect *effect = &aura->effects[i];
        is_sure = !fr_aura_effect_matters(defs, aura, effect) || add_numbers(plan, effect, true);
    }
    return is_sure;
}

/* HP is not predicted, and so neither is whether a cost in HP can be paid. */
static bool add_timing_and_costs(fr_ability_plan *plan, const fr_ability *ability)
{
    bool is_for_self = ability->target == FRAY_TARGET_SELF;
    bool is_sure = add_formula(plan, ability->cast_time_formula, is_for_self) &&
                   add_formula(plan, ability->cooldown_formula, is_for_self);
    for (size_t i = 0; is_sure && i < ability->cost_count; i++) {
        is_sure = ability->cost[i].pool != FRAY_POOL_HP &&
                  add_formula(plan, ability->cost[i].amount_formula, is_for_self);
    }
    return is_sure;
}

static bool reaches_caster(const fr_ability *ability)
{
    const fr_area *area = ability->area;
    bool is_spared = area && (area->affects == FRAY_AFFECTS_ENEMIES ||
                              area->shape != FRAY_SHAPE_CIRCLE || area->duration > 0);
    return ability->target == FRAY_TARGET_SELF && !is_spared;
}

/* Whether it is of a predicted type, and lands on the caster at once, whoever else is there. */
static bool lands_on_caster(const fr_ability *ability, const fr_effect *effect)
{
    fr_effect_set type = FR_EFFECT_BIT(effect->type);
    if (!(type & FR_EFFECTS_WITH(FR_PREDICTED)) || ability->projectile_speed > 0 ||
        (effect->type == FRAY_EFFECT_RESTORE && effect->pool == FRAY_POOL_HP)) {
        return false;
    }
    if (type & FR_EFFECTS_WITH(FR_ON_CASTER)) {
        return ability->target == FRAY_TARGET_SELF || ability->target == FRAY_TARGET_GROUND;
    }
    return effect->on == FRAY_RECIPIENT_SELF || reaches_caster(ability);
}

static bool add_effect(fr_ability_plan *plan, const fray_defs *defs, const fr_ability *ability,
                       const fr_effect *effect)
{
    return add_numbers(plan, effect, ability->target == FRAY_TARGET_SELF) &&
           (effect->type != FRAY_EFFECT_AURA || !effect->aura ||
            add_aura(plan, defs, fr_defs_aura(defs, effect->aura)));
}

void fr_plan_ability(const fray_defs *defs, const fr_ability *ability, fr_ability_plan *plan)
{
    plan->foresight = FR_FORESEES_ALL;
    plan->effects = 0;
    plan->formula_count = 0;
    if (!add_timing_and_costs(plan, ability)) {
        plan->foresight = FR_FORESEES_NOTHING;
        plan->formula_count = 0;
        return;
    }
    bool have_auras_changed = false; /* which a later effect's formula might read */
    for (size_t i = 0; i < ability->effect_count; i++) {
        const fr_effect *effect = &ability->effects[i];
        if (!lands_on_caster(ability, effect)) {
            continue;
        }
        size_t before = plan->formula_count;
        if (add_effect(plan, defs, ability, effect) &&
            !(have_auras_changed && plan->formula_count > before)) {
            plan->effects |= UINT64_C(1) << i;
        } else {
            plan->foresight = FR_FORESEES_PART;
            plan->formula_count = before;
        }
        have_auras_changed |= (FR_EFFECT_BIT(effect->type) & FR_AURA_CHANGES) != 0;
    }
}
