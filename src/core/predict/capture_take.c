/* Takes a capture from a server's world. */
#include "predict/capture.h"

#include "base/memory.h"
#include "combat/aura_values.h"
#include "combat/equipment.h"
#include "combat/fighter.h"
#include "combat/vitals.h"
#include "movement/movement.h"
#include "predict/foresight.h"
#include "state/sheet.h"

static bool affects_prediction(const fray_defs *defs, const fr_aura *aura)
{
    bool matters = aura->group != 0;
    for (size_t i = 0; !matters && i < aura->effect_count; i++) {
        matters = fr_aura_effect_matters(defs, aura, &aura->effects[i]);
    }
    return matters || aura->tags.count > 0; /* `remove_aura` counts it */
}

static bool has_values(const fr_aura *aura)
{
    bool has = aura->has_extra_values;
    for (size_t i = 0; !has && i < aura->effect_count; i++) {
        const fr_effect *effect = &aura->effects[i];
        has = effect->add_formula || effect->magnitude_formula || effect->amount_formula;
    }
    return has;
}

static uint8_t take_aura_values(const fr_aura *aura, const fr_aura_instance *instance,
                                fr_captured_values *values)
{
    size_t count = fr_aura_value_count(aura);
    if (!has_values(aura) || count > FR_MAX_CAPTURED_VALUES - values->count) {
        return 0;
    }
    memcpy(&values->items[values->count], instance->amounts, count * sizeof(fr_fixed));
    values->count += (uint32_t)count;
    return (uint8_t)count;
}

/* A formula may read any aura, so where there are formulas the predictor must see every one end. */
static void take_auras(const fray_world *world, fr_index index, fr_capture *capture)
{
    bool takes_all = capture->ability_count > 0 || capture->has_derived_stats;
    capture->aura_count = capture->aura_values.count = 0;
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
        bool matters = affects_prediction(world->defs, aura);
        if (capture->aura_count < FR_MAX_CAPTURED_AURAS && (matters || takes_all)) {
            capture->aura_value_counts[capture->aura_count] =
                matters ? take_aura_values(aura, instance, &capture->aura_values) : 0;
            fr_aura_instance *taken = &capture->auras[capture->aura_count++];
            *taken = *instance;
            taken->source.id = fr_index_of(world, instance->source) == index;
        }
    }
}

static void take_ability(const fray_world *world, fr_index index, fray_def ability,
                         fr_capture *capture)
{
    fr_captured_values *values = &capture->ability_values;
    fr_ability_plan plan;
    fr_plan_ability(world->defs, fr_defs_ability(world->defs, ability), &plan);
    if (plan.formula_count == 0 || plan.formula_count > FR_MAX_CAPTURED_VALUES - values->count ||
        capture->ability_count == FR_MAX_CAPTURED_ABILITIES) {
        return;
    }
    capture->ability_value_counts[capture->ability_count] = (uint8_t)plan.formula_count;
    capture->abilities[capture->ability_count++] = ability;
    for (size_t i = 0; i < plan.formula_count; i++) {
        values->items[values->count++] =
            fr_formula_read(world, plan.formulas[i], fr_scope_of(index, index));
    }
}

static void take_abilities(const fray_world *world, fr_index index, fr_capture *capture)
{
    capture->ability_count = capture->ability_values.count = 0;
    if (world->defs->formulas.count == 0 ||
        world->aura_sets[index].auras.count > FR_MAX_CAPTURED_AURAS) {
        return;
    }
    uint32_t cursor = 0;
    for (fray_def ability; (ability = fr_next_ability(world, index, &cursor));) {
        take_ability(world, index, ability, capture);
    }
    FR_EACH (const fr_item_stack, stack, fr_sheet_of(world, index)->inventory) {
        fray_def ability = fr_defs_item(world->defs, stack->item)->ability;
        if (ability) {
            take_ability(world, index, ability, capture);
        }
    }
}

/* With charges, a cooldown that is over still tells how many are back. */
static void take_caster(const fray_world *world, fr_index index, fr_capture *capture)
{
    const fr_caster *caster = &world->casters[index];
    capture->attack = fr_attack_of(world, index);
    capture->caster = *caster;
    capture->caster_extra = *fr_caster_extra_of(caster);
    capture->cooldown_count = 0;
    FR_EACH (const fr_cooldown, cooldown, caster->cooldowns) {
        bool matters =
            cooldown->ability && (cooldown->ready > world->now ||
                                  fr_defs_ability(world->defs, cooldown->ability)->charges > 1);
        if (capture->cooldown_count < FR_MAX_CAPTURED_COOLDOWNS && matters) {
            capture->cooldowns[capture->cooldown_count++] = *cooldown;
        }
    }
}

/* A predictor wears nothing, so to it an item's `stats` are part of the base. */
static fr_fixed stat_before_auras(const fray_world *world, fr_index index, uint32_t stat)
{
    return fr_saturate(fr_base_stat_of(world, index, stat) +
                       fr_equipment_bonus(world, index, stat));
}

static void take_resources(const fray_world *world, fr_index index, fr_capture *capture)
{
    const fr_creature *def = fr_def_of(world, index);
    capture->resource_set = def->pools >> FR_BUILT_IN_POOLS;
    for (uint32_t pool = FR_BUILT_IN_POOLS; pool < world->pool_count; pool++) {
        const fr_pool_stats *stats = &world->defs->pool_stats[pool];
        capture->resources[pool - FR_BUILT_IN_POOLS] =
            (fr_captured_resource){stat_before_auras(world, index, stats->max),
                                   stat_before_auras(world, index, stats->regen),
                                   fr_pool_units_of(world, index, (fray_pool)pool)};
    }
    capture->has_derived_stats = false;
    for (size_t i = 0; i < def->derived_stat_count; i++) {
        capture->has_derived_stats |= fr_is_predicted_stat(world->defs, def->derived_stats[i].stat);
    }
}

static void take_vitals(const fray_world *world, fr_index index, fr_capture *capture)
{
    for (size_t i = 0; i < FR_COUNT(fr_captured_stats); i++) {
        capture->base_stats[fr_captured_stats[i]] =
            stat_before_auras(world, index, fr_captured_stats[i]);
    }
    capture->mp = fr_pool_units_of(world, index, FRAY_POOL_MP);
    capture->ep = fr_pool_units_of(world, index, FRAY_POOL_EP);
    capture->can_fly = fr_def_of(world, index)->can_fly;
    capture->immunities = fr_def_of(world, index)->immunities;
    capture->emotion = world->vitals[index].emotion;
    capture->rest = world->vitals[index].rest;
    capture->combat_state = world->fighters[index].state;
    capture->combat_state_ends = world->fighters[index].state_ends;
    capture->promotion = world->fighters[index].promotion;
}

void fr_capture_take(fr_capture *capture, const fray_world *world, fr_index index)
{
    capture->ticks = world->ticks;
    capture->last_input = fr_input_last(world, index);
    capture->waiting_inputs = fr_input_count(world, index);
    capture->is_led = fr_move_goal(world, index) != FR_GOAL_NONE || world->vitals[index].is_feared;
    capture->is_down = !fr_is_active(world, index);
    capture->body = world->bodies[index];
    take_vitals(world, index, capture);
    take_resources(world, index, capture);
    take_caster(world, index, capture);
    take_abilities(world, index, capture);
    take_auras(world, index, capture);
}
