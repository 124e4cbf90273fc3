/* An impact's damage on its way to the queue: defences, the rolls, and the host's say. */
#include "combat/cast.h"
#include "combat/damage.h"
#include "combat/effects.h"
#include "combat/hostility.h"
#include "state/events.h"

/* How a blow meets one target, shared by all of its damage effects. */
typedef struct blow {
    fr_index target;
    fr_fixed multiplier;
    bool hits;
    bool is_undefended;
} blow;

fr_operation fr_impact_operation(const fray_world *world, const fr_impact *impact,
                                 const fr_effect *effect, fr_index target)
{
    fr_operation_kind kind =
        effect->type == FRAY_EFFECT_DAMAGE ? FR_OPERATION_DAMAGE : FR_OPERATION_HEAL;
    fr_operation operation = fr_operation_between(world, kind, impact->source, target);
    operation.amount = fr_scale(fr_effect_amount(world, impact->source, effect), impact->power);
    operation.ability = impact->ability;
    operation.damage_type = (uint8_t)effect->damage_type;
    operation.resistance = effect->resistance;
    operation.is_reaction = impact->is_reaction;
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

/* Returns whether it hit. */
static bool strike(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                   const blow *swing)
{
    fr_operation operation = fr_impact_operation(world, impact, effect, swing->target);
    operation.amount = fr_scale(operation.amount, swing->multiplier);
    operation.event_flags = swing->is_undefended ? FRAY_EVENT_UNDEFENDED : 0;
    bool hits = swing->hits;
    if (hits) {
        fr_roll_crit(world, impact->source, &operation);
    }
    if (impact->ability && world->host.resolve_attack) {
        hits = ask_host(world, &operation, hits);
    } else if (impact->ability) {
        operation.sound = fr_defs_ability(world->defs, impact->ability)->sound;
        operation.graphic = fr_defs_ability(world->defs, impact->ability)->graphic;
    }
    if (hits) {
        fr_operation_queue(world, &operation);
    }
    return hits;
}

/* A telegraphed attack meets the target's defence. False if that stops it. */
static bool gets_past_defence(fray_world *world, const fr_impact *impact, blow *swing)
{
    const fr_ability *attack =
        impact->ability ? fr_defs_ability(world->defs, impact->ability) : NULL;
    fr_caster *defender = &world->casters[swing->target];
    if (!attack || attack->countered_by_count == 0) {
        return true;
    }
    if (!defender->defence || impact->at > defender->defence_ends) {
        swing->multiplier = world->settings->undefended_multiplier;
        swing->is_undefended = true;
        return true;
    }
    for (size_t i = 0; i < attack->countered_by_count; i++) {
        if (attack->countered_by[i] == defender->defence) {
            defender->recovery_ends = impact->at;
            fray_event *event = fr_emit(world, FRAY_EVENT_COUNTER, impact->source, swing->target);
            event->ability = impact->ability;
            event->value = defender->defence;
            fr_provoke(world, impact->source, swing->target, 0);
            return false;
        }
    }
    return true;
}

bool fr_impact_deal_damage(fray_world *world, const fr_impact *impact, fr_index target)
{
    blow swing = {.target = target, .multiplier = FR_ONE};
    if (!gets_past_defence(world, impact, &swing)) {
        return false;
    }
    bool has_rolled = false;
    bool has_hit = false;
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        if (effect->type != FRAY_EFFECT_DAMAGE || fr_effect_goes_to_source(effect)) {
            continue;
        }
        if (fr_is_immune(world, target, effect)) {
            fr_harm_missed(world, impact->source, target, impact->ability, FRAY_MISS_IMMUNE);
            return true;
        }
        if (!has_rolled) {
            swing.hits = !impact->ability || fr_roll_hit(world, impact->source);
            has_rolled = true;
        }
        has_hit |= strike(world, impact, effect, &swing);
    }
    if (has_rolled && !has_hit) {
        fr_harm_missed(world, impact->source, target, impact->ability, FRAY_MISS_ACCURACY);
    }
    return has_hit || !has_rolled;
}
