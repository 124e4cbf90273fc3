/* Auras while they last: pulses, shields and expiry. */
#include "combat/aura.h"

#include "combat/aura_values.h"
#include "combat/damage.h"
#include "combat/fighter.h"
#include "combat/hostility.h"
#include "combat/protection.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "movement/body.h"

#define PULSES \
    (FR_EFFECT_BIT(FRAY_EFFECT_PERIODIC_DAMAGE) | FR_EFFECT_BIT(FRAY_EFFECT_PERIODIC_HEAL))

int32_t fr_aura_stacks(const fray_world *world, fr_index index, fray_def aura)
{
    int32_t stacks = 0;
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        stacks += instance->aura == aura ? instance->stacks : 0;
    }
    return stacks;
}

fr_time fr_aura_remaining(const fray_world *world, fr_index index, fray_def aura)
{
    fr_time expires = world->now;
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        expires = instance->aura == aura ? fr_max(expires, instance->expires) : expires;
    }
    return expires == FR_NEVER ? FR_NEVER : (expires - world->now) / 10 * 10;
}

bool fr_aura_has_timed(const fray_world *world, fr_index index)
{
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        if (instance->expires != FR_NEVER) {
            return true;
        }
    }
    return false;
}

/* How many pulses there have been up to and at a moment. */
static int64_t pulses_by(const fr_aura_instance *instance, const fr_effect *effect, fr_time moment)
{
    return fr_max(fr_min(moment, instance->expires) - instance->started, 0) / effect->period;
}

static void pulse(fray_world *world, fr_index index, const fr_aura_instance *instance, size_t which)
{
    const fr_effect *effect = &fr_defs_aura(world->defs, instance->aura)->effects[which];
    bool is_damage = effect->type == FRAY_EFFECT_PERIODIC_DAMAGE;
    fr_index source = fr_index_of(world, instance->source);
    fr_operation operation = fr_operation_between(
        world, is_damage ? FR_OPERATION_DAMAGE : FR_OPERATION_HEAL, FR_NOBODY, index);
    operation.source = instance->source;
    operation.credit = instance->credit;
    operation.amount = fr_saturate(instance->amounts[which] * instance->stacks);
    operation.aura = instance->aura;
    operation.damage_type = (uint8_t)effect->damage_type;
    operation.resistance = effect->resistance;
    operation.event_flags = FRAY_EVENT_PERIODIC;
    operation.is_reaction = instance->is_reaction;
    const fr_number_list tags = fr_defs_aura(world->defs, instance->aura)->tags;
    if (is_damage && !fr_harm_gets_through(world, source, index, 0)) {
        return;
    }
    if (is_damage && (fr_is_immune_to_tags(world, index, tags) ||
                      fr_is_immune_to_school(world, index, effect->resistance))) {
        fr_harm_missed(world, source, index, 0, FRAY_MISS_IMMUNE);
        return;
    }
    if (is_damage) {
        fr_roll_crit(world, source, &operation);
    }
    fr_operation_queue(world, &operation);
}

/* Pulses are counted from the aura's start, so there is no timer to drift or to save. */
void fr_aura_pulse(fray_world *world, fr_index index)
{
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
        for (size_t i = 0; i < aura->effect_count && (aura->effect_types & PULSES); i++) {
            const fr_effect *effect = &aura->effects[i];
            if (effect->period == 0 || !fr_aura_effect_acts(world, index, instance, effect)) {
                continue;
            }
            int64_t count = pulses_by(instance, effect, world->now) -
                            pulses_by(instance, effect, world->begin - 1);
            while (count-- > 0) {
                pulse(world, index, instance, i);
            }
        }
    }
    fr_trigger_tick(world, index);
}

/* Whether something other than time can end it, or depends on it, from one tick to the next. */
static bool needs_every_tick(const fr_aura *aura)
{
    return aura->lasts_while ||
           (aura->ends_on & (1U << FRAY_ENDS_ON_MOVE | 1U << FRAY_ENDS_ON_COMBAT)) ||
           (aura->effect_types & FR_EFFECT_BIT(FRAY_EFFECT_HIDDEN));
}

static bool is_over(const fray_world *world, fr_index index, const fr_aura_instance *instance)
{
    const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
    bool is_broken = ((aura->ends_on >> FRAY_ENDS_ON_MOVE & 1) && world->bodies[index].has_moved) ||
                     ((aura->ends_on >> FRAY_ENDS_ON_COMBAT & 1) && fr_is_fighting(world, index));
    return instance->expires <= world->now || (is_broken && !instance->is_new) ||
           (aura->lasts_while &&
            !fr_expr_holds(world, aura->lasts_while,
                           fr_scope_of(fr_index_of(world, instance->source), index)));
}

static fr_time next_pulse_or_end(const fray_world *world, const fr_aura_instance *instance)
{
    const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
    fr_time next = instance->control_ends ? fr_min(instance->expires, instance->control_ends)
                                          : instance->expires;
    for (size_t i = 0; i < aura->effect_count; i++) {
        const fr_effect *effect = &aura->effects[i];
        if (effect->period > 0) {
            next = fr_min(next, instance->started +
                                    (pulses_by(instance, effect, world->now) + 1) * effect->period);
        }
    }
    return next;
}

static fr_time next_moment(const fray_world *world, const fr_aura_instance *instance)
{
    return needs_every_tick(fr_defs_aura(world->defs, instance->aura))
               ? world->now
               : next_pulse_or_end(world, instance);
}

fr_time fr_aura_next_change(const fray_world *world, fr_index index)
{
    fr_time next = FR_NEVER;
    FR_EACH (const fr_aura_instance, instance, world->aura_sets[index].auras) {
        if (instance->is_new || is_over(world, index, instance)) {
            return world->now;
        }
        /* A condition can turn on the time of day or on regeneration, so it has to be polled. */
        if (fr_defs_aura(world->defs, instance->aura)->lasts_while) {
            next = fr_min(next, (world->now / FR_SECOND + 1) * FR_SECOND);
        }
        next = fr_min(next, next_pulse_or_end(world, instance));
    }
    return next;
}

fr_time fr_aura_expire(fray_world *world, fr_index index)
{
    fr_aura_set *set = &world->aura_sets[index];
    fr_time next = FR_NEVER;
    bool has_changed = false;
    for (uint32_t i = set->auras.count; i-- > 0;) {
        fr_aura_instance *instance = &set->auras.items[i];
        if (instance->control_ends != 0 && instance->control_ends <= world->now) {
            instance->control_ends = 0;
            has_changed = true;
        }
        if (is_over(world, index, instance)) {
            fr_aura_end(world, index, i, 0);
            has_changed = true;
        } else {
            instance->is_new = false;
            next = fr_min(next, next_moment(world, instance));
        }
    }
    if (has_changed) {
        fr_aura_changed(world, index);
    }
    if (world->entities[index].is_hidden) {
        fr_shake_off_enemies(world, index);
    }
    return fr_min(next, fr_trigger_next_timer(world, index));
}

/* Subtracts what its shields absorb from `damage`, and returns what is left of the shields. */
static fr_fixed spend_shields(fray_world *world, fr_index index, fr_aura_instance *instance,
                              fr_fixed *damage)
{
    const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
    fr_fixed left = 0;
    for (size_t i = 0; i < aura->effect_count; i++) {
        if (aura->effects[i].type != FRAY_EFFECT_ABSORB) {
            continue;
        }
        if (fr_aura_effect_acts(world, index, instance, &aura->effects[i])) {
            fr_fixed spent = fr_min(instance->amounts[i], *damage);
            instance->amounts[i] -= spent;
            *damage -= spent;
            if (instance->origin == FR_AURA_EQUIPPED) {
                fr_spent_shield_add(world, index, instance->aura, spent);
            }
        }
        left += instance->amounts[i];
    }
    return left;
}

/* An aura that is nothing but a shield ends when that is spent. */
fr_fixed fr_aura_absorb(fray_world *world, fr_index index, fr_fixed damage)
{
    const fr_effect_set shield = FR_EFFECT_BIT(FRAY_EFFECT_ABSORB);
    fr_aura_set *set = &world->aura_sets[index];
    fr_fixed rest = damage;
    bool has_changed = false;
    for (uint32_t i = 0; i < set->auras.count && rest > 0;) {
        fr_aura_instance *instance = &set->auras.items[i];
        const fr_aura *aura = fr_defs_aura(world->defs, instance->aura);
        bool is_spent =
            (aura->effect_types & shield) && spend_shields(world, index, instance, &rest) == 0;
        bool ends =
            is_spent && aura->effect_types == shield && instance->origin != FR_AURA_EQUIPPED;
        has_changed |= ends || ((aura->effect_types & shield) && aura->group);
        if (ends) {
            fr_aura_end(world, index, i, 0);
        } else {
            i++;
        }
    }
    if (has_changed) {
        fr_aura_changed(world, index);
    }
    return damage - rest;
}
