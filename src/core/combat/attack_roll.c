/* An attack's way to the damage queue: defences, the rolls, and the host's say. */
#include "combat/effects.h"

#include "combat/cast.h"
#include "combat/damage.h"
#include "combat/hostility.h"
#include "combat/protection.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "state/events.h"

fr_operation fr_impact_operation(fray_world *world, const fr_impact *impact,
                                 const fr_effect *effect, fr_index target)
{
    fr_operation_kind kind =
        effect->type == FRAY_EFFECT_DAMAGE ? FR_OPERATION_DAMAGE : FR_OPERATION_HEAL;
    fr_operation operation = fr_operation_between(world, kind, impact->source, target);
    operation.amount = fr_scale(
        fr_effect_amount(world, effect, fr_impact_scope(impact, effect, target)), impact->power);
    operation.ability = impact->ability;
    operation.damage_type = (uint8_t)effect->damage_type;
    operation.resistance = effect->resistance;
    operation.is_reaction = impact->is_reaction;
    operation.event_flags = impact->is_pulse ? FRAY_EVENT_PERIODIC : 0;
    return operation;
}

/* Lets the host change the result. Returns whether it hits. */
static bool ask_host(fray_world *world, fr_operation *operation, bool hits)
{
    const fr_ability *ability = fr_defs_ability(world->defs, operation->ability);
    fray_attack attack = {
        .source = operation->source,
        .target = operation->target,
        .ability = operation->ability,
        .amount = fr_fixed_out(operation->amount),
        .damage_type = operation->damage_type,
        .hits = hits,
        .is_critical = operation->event_flags & FRAY_EVENT_CRITICAL,
        .sound = ability->sound,
        .graphic = ability->graphic,
    };
    world->host.resolve_attack(world->host.context, world, &attack);
    operation->amount = fr_max(fr_fixed_from(attack.amount), 0);
    if (attack.damage_type >= FRAY_DAMAGE_PHYSICAL && attack.damage_type <= FRAY_DAMAGE_TRUE) {
        operation->damage_type = (uint8_t)attack.damage_type;
    }
    operation->event_flags &= (uint8_t)~FRAY_EVENT_CRITICAL;
    operation->event_flags |= attack.is_critical ? FRAY_EVENT_CRITICAL : 0;
    operation->sound =
        attack.sound == ability->sound ? attack.sound : fr_event_text(world, attack.sound);
    operation->graphic =
        attack.graphic == ability->graphic ? attack.graphic : fr_event_text(world, attack.graphic);
    return attack.hits;
}

/* A trigger's damage and an area's pulses always hit, and the host is not asked about them. */
static bool is_rolled(const fr_impact *impact)
{
    return impact->ability && !impact->is_pulse;
}

bool fr_strike(fray_world *world, const fr_impact *impact, const fr_effect *effect, fr_index target)
{
    const fr_attack_roll *roll = impact->roll;
    if (fr_is_immune_to_school(world, target, effect->resistance)) {
        fr_harm_missed(world, impact->source, target, impact->ability, FRAY_MISS_IMMUNE);
        return true;
    }
    fr_operation operation = fr_impact_operation(world, impact, effect, target);
    operation.amount = fr_scale(operation.amount, roll->multiplier);
    operation.event_flags |= roll->is_undefended ? FRAY_EVENT_UNDEFENDED : 0;
    bool hits = roll->hits;
    if (hits) {
        operation.outcome = roll->outcome;
        fr_roll_crit(world, impact->source, &operation);
    }
    if (is_rolled(impact) && world->host.resolve_attack) {
        hits = ask_host(world, &operation, hits);
    } else if (impact->ability) {
        operation.sound = fr_defs_ability(world->defs, impact->ability)->sound;
        operation.graphic = fr_defs_ability(world->defs, impact->ability)->graphic;
    }
    if (hits) {
        fr_operation_mitigate(world, &operation);
        fr_operation_queue(world, &operation);
    }
    return hits;
}

/* A telegraphed attack meets the target's defence. False if that stops it. */
static bool gets_past_defence(fray_world *world, const fr_impact *impact, fr_victim *victim)
{
    const fr_ability *attack =
        impact->ability ? fr_defs_ability(world->defs, impact->ability) : NULL;
    if (!attack || impact->is_pulse || attack->countered_by_count == 0) {
        return true;
    }
    fr_caster_extra *defender = world->casters[victim->index].extra;
    if (!defender || !defender->defence || impact->at > defender->defence_ends) {
        victim->roll.multiplier = world->settings->undefended_multiplier;
        victim->roll.is_undefended = true;
        return true;
    }
    for (size_t i = 0; i < attack->countered_by_count; i++) {
        if (attack->countered_by[i] == defender->defence) {
            defender->recovery_ends = impact->at;
            fray_event *event = fr_emit(world, FRAY_EVENT_COUNTER, impact->source, victim->index);
            event->ability = impact->ability;
            event->value = defender->defence;
            fr_provoke(world, impact->source, victim->index, 0);
            return false;
        }
    }
    return true;
}

static bool is_damage_to_target(const fr_effect *effect)
{
    return effect->type == FRAY_EFFECT_DAMAGE && !fr_effect_goes_to_source(effect);
}

static const fr_effect *first_damage(const fr_impact *impact)
{
    for (size_t i = 0; i < impact->effect_count; i++) {
        if (is_damage_to_target(&impact->effects[i])) {
            return &impact->effects[i];
        }
    }
    return NULL;
}

static bool roll_hit(fray_world *world, fr_scope scope)
{
    const fr_expr *formula = world->settings->formulas->hit;
    fr_fixed chance = formula ? fr_formula_roll(world, formula, scope)
                              : fr_scale(fr_stat_of(world, scope.self, FR_STAT_ACCURACY),
                                         fr_emotion_of(world, scope.self)->accuracy);
    return fr_random_chance(&world->random, chance);
}

/* One roll, of which each row takes its share in turn. */
static void roll_outcome(fray_world *world, fr_scope scope, fr_attack_roll *roll)
{
    const fr_settings *settings = world->settings;
    fr_fixed rest = fr_random_below(&world->random, FR_ONE);
    for (size_t i = 0; i < settings->outcome_count; i++) {
        rest -= FR_ROLL(world, &settings->outcomes[i], chance, scope);
        if (rest < 0) {
            fr_fixed factor = FR_ROLL(world, &settings->outcomes[i], damage, scope);
            roll->outcome = (uint8_t)(i + 1);
            roll->hits = factor > 0;
            roll->multiplier = roll->hits ? fr_scale(roll->multiplier, factor) : roll->multiplier;
            return;
        }
    }
}

/*
 * The host can turn a hit into a miss, and a miss stops every other effect. So with a host to ask,
 * all of the damage is dealt here, ahead of the rest. Returns whether any of it hit.
 */
static bool strike_for_host(fray_world *world, const fr_impact *impact, fr_victim *victim)
{
    bool has_asked = false;
    bool has_hit = false;
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        if (is_damage_to_target(effect) &&
            fr_effect_happens(world, effect, fr_impact_scope(impact, effect, victim->index))) {
            has_hit |= fr_strike(world, impact, effect, victim->index);
            has_asked = true;
        }
    }
    victim->takes_damage = false;
    if (!has_asked && victim->roll.hits) {
        fr_provoke(world, impact->source, victim->index, 0);
    }
    return has_asked ? has_hit : victim->roll.hits;
}

static void report_miss(fray_world *world, const fr_impact *impact, const fr_victim *victim,
                        fr_event_facts facts)
{
    facts.outcome = victim->roll.hits ? 0 : victim->roll.outcome;
    facts.is_miss = facts.outcome == 0;
    fr_harm_avoided(world, impact->source, victim->index, impact->ability,
                    facts.is_miss ? FRAY_MISS_ACCURACY : FRAY_MISS_AVOIDED, facts.outcome);
    if (!impact->is_reaction) {
        fr_trigger_fire(world, impact->source, FRAY_TRIGGER_MISSED, victim->index, &facts);
        fr_trigger_fire(world, victim->index, FRAY_TRIGGER_AVOIDED, impact->source, &facts);
    }
}

static bool roll_attack(fray_world *world, const fr_impact *impact, fr_victim *victim,
                        const fr_effect *damage)
{
    fr_event_facts facts = {.ability = impact->ability,
                            .school_stat = damage->resistance,
                            .damage_type = (uint8_t)damage->damage_type};
    fr_scope scope = fr_scope_with(impact->source, victim->index, &facts);
    victim->roll.hits = roll_hit(world, scope);
    if (victim->roll.hits && world->settings->outcome_count > 0) {
        roll_outcome(world, scope, &victim->roll);
    }
    bool hits =
        world->host.resolve_attack ? strike_for_host(world, impact, victim) : victim->roll.hits;
    if (!hits) {
        report_miss(world, impact, victim, facts);
    }
    return hits;
}

bool fr_attack_roll_for(fray_world *world, const fr_impact *impact, fr_victim *victim)
{
    victim->roll = (fr_attack_roll){.multiplier = FR_ONE, .hits = true};
    if (!gets_past_defence(world, impact, victim)) {
        return false;
    }
    /* Damage provokes later, after the tick's damage is summed, so that anger cannot change that
     * sum. */
    const fr_effect *damage = first_damage(impact);
    victim->takes_damage = damage && !fr_is_immune(world, victim->index, damage);
    if (!damage) {
        fr_provoke(world, impact->source, victim->index, 0);
    } else if (!victim->takes_damage) {
        fr_harm_missed(world, impact->source, victim->index, impact->ability, FRAY_MISS_IMMUNE);
    }
    return !victim->takes_damage || !is_rolled(impact) ||
           roll_attack(world, impact, victim, damage);
}
