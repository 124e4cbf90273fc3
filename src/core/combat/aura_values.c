#include "combat/aura_values.h"

#include "combat/damage.h"
#include "combat/effects.h"
#include "expr/tree.h"
#include "state/sheet.h"

/* The one formula, other than `percent`, that an effect which has no amount can have. */
static const fr_expr *own_formula(const fr_effect *effect)
{
    if (effect->add_formula) {
        return effect->add_formula;
    }
    return effect->magnitude_formula ? effect->magnitude_formula : effect->distance_formula;
}

static fr_spent_shield *spent_shield_of(const fray_world *world, fr_index index, fray_def aura)
{
    FR_EACH (fr_spent_shield, spent, fr_sheet_of(world, index)->spent_shields) {
        if (spent->aura == aura) {
            return spent;
        }
    }
    return NULL;
}

void fr_spent_shield_add(fray_world *world, fr_index index, fray_def aura, fr_fixed amount)
{
    fr_spent_shield *spent = spent_shield_of(world, index, aura);
    fr_sheet *sheet = amount > 0 ? fr_sheet_edit(world, index) : NULL;
    if (sheet && spent) {
        spent->amount = fr_saturate(spent->amount + fr_saturate(amount));
    } else if (sheet) {
        (void)FR_PUSH(&world->store, sheet->spent_shields,
                      (fr_spent_shield){aura, fr_saturate(amount)});
    }
}

static void subtract_spent_shield(const fr_aura *aura, const fr_spent_shield *spent,
                                  fr_fixed *values)
{
    fr_fixed rest = spent ? spent->amount : 0;
    for (size_t i = 0; i < aura->effect_count; i++) {
        fr_fixed taken = aura->effects[i].type == FRAY_EFFECT_ABSORB ? fr_min(values[i], rest) : 0;
        values[i] -= taken;
        rest -= taken;
    }
}

fr_effect_set fr_aura_read_values(fray_world *world, fr_index index,
                                  const fr_aura_application *application, fr_fixed *values)
{
    const fr_aura *aura = fr_defs_aura(world->defs, application->aura);
    fr_scope scope = fr_scope_of(fr_index_of(world, application->source), index);
    scope.event = application->event;
    memset(values, 0, fr_aura_value_count(aura) * sizeof *values);
    if (aura->duration_formula) {
        /* A duration of 0 would mean for ever. */
        values[fr_aura_extra_at(aura, FR_AURA_DURATION)] =
            fr_max(fr_formula_roll(world, aura->duration_formula, scope), 1);
    }
    fr_effect_set types = 0;
    for (size_t i = 0; i < aura->effect_count; i++) {
        const fr_effect *effect = &aura->effects[i];
        if (!fr_effect_happens(world, effect, scope)) {
            values[fr_aura_extra_at(aura, FR_AURA_SKIPPED)] |= INT64_C(1) << i;
            continue;
        }
        types |= FR_EFFECT_BIT(effect->type);
        const fr_expr *formula = own_formula(effect);
        values[i] = formula ? fr_formula_roll(world, formula, scope)
                            : fr_effect_amount(world, effect, scope);
        if (effect->percent_formula) {
            values[aura->effect_count + i] = fr_formula_roll(world, effect->percent_formula, scope);
        }
    }
    if (application->origin == FR_AURA_EQUIPPED) {
        subtract_spent_shield(aura, spent_shield_of(world, index, application->aura), values);
    }
    return types;
}

void fr_aura_restore_values(const fr_aura *aura, const fr_fixed *saved, size_t saved_count,
                            fr_fixed *values)
{
    size_t count = fr_aura_value_count(aura);
    for (size_t i = 0; i < aura->effect_count; i++) {
        const fr_effect *effect = &aura->effects[i];
        fr_fixed least = effect->add_formula ? -FR_FIXED_MAX : 0;
        fr_fixed most = effect->magnitude_formula ? effect->magnitude_formula->max : FR_FIXED_MAX;
        values[i] = i < saved_count ? fr_clamp(saved[i], least, most) : effect->amount;
    }
    for (size_t i = aura->effect_count; i < count; i++) {
        values[i] = saved_count == count ? fr_saturate(saved[i]) : 0;
    }
}

const fr_effect *fr_aura_effect_at(const fr_aura *aura, const fr_fixed *values, size_t position,
                                   fr_effect *scratch)
{
    const fr_effect *effect = &aura->effects[position];
    if (!own_formula(effect) && !effect->percent_formula) {
        return effect;
    }
    *scratch = *effect;
    scratch->add = effect->add_formula ? values[position] : effect->add;
    scratch->magnitude = effect->magnitude_formula ? values[position] : effect->magnitude;
    if (effect->distance_formula) {
        scratch->distance = (fr_length)fr_min(values[position], INT32_MAX);
    }
    if (effect->percent_formula) {
        scratch->percent = values[aura->effect_count + position];
    }
    return scratch;
}

bool fr_aura_effect_acts(const fray_world *world, fr_index index, const fr_aura_instance *instance,
                         const fr_effect *effect)
{
    const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
    fr_effect_set type = FR_EFFECT_BIT(effect->type);
    bool is_skipped =
        aura->has_extra_values && (instance->amounts[fr_aura_extra_at(aura, FR_AURA_SKIPPED)] &
                                   INT64_C(1) << (effect - aura->effects));
    bool is_over = (type & FR_EFFECTS_WITH(FR_CONTROL)) && instance->control_ends == 0;
    return !instance->is_suppressed && !is_skipped && !is_over &&
           !(fr_def_of(world, index)->immunities & type);
}

const fr_effect *fr_aura_next_effect(const fray_world *world, fr_index index,
                                     fr_effect_cursor *cursor)
{
    const fr_aura_set *set = &world->aura_sets[index];
    for (; cursor->next_aura < set->auras.count; cursor->next_aura++, cursor->next_effect = 0) {
        const fr_aura_instance *instance = &set->auras.items[cursor->next_aura];
        const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
        while ((aura->effect_types & cursor->types) && cursor->next_effect < aura->effect_count) {
            const fr_effect *effect = &aura->effects[cursor->next_effect++];
            if ((FR_EFFECT_BIT(effect->type) & cursor->types) &&
                fr_aura_effect_acts(world, index, instance, effect)) {
                cursor->instance = instance;
                return fr_aura_effect_at(aura, instance->amounts, cursor->next_effect - 1,
                                         &cursor->scratch);
            }
        }
    }
    return NULL;
}
