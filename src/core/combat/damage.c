#include "combat/damage.h"

#include "combat/aura.h"
#include "combat/combat.h"
#include "combat/fighter.h"
#include "combat/hostility.h"
#include "combat/prefetch.h"
#include "combat/protection.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "state/events.h"
#include "state/notify.h"

/* Negative resistance amplifies, by ten at the most. */
#define LOWEST_RESISTANCE (-90 * FR_ONE)

fr_operation fr_operation_between(const fray_world *world, fr_operation_kind kind, fr_index source,
                                  fr_index target)
{
    return (fr_operation){
        .kind = (uint8_t)kind,
        .source = fr_entity_at(world, source),
        .credit = fr_entity_at(world, fr_master_of(world, source)),
        .target = fr_entity_at(world, target),
        .resistance = FR_NO_STAT,
    };
}

void fr_operation_queue(fray_world *world, const fr_operation *operation)
{
    (void)FR_PUSH(&world->store, world->combat->operations, *operation);
}

fr_event_facts fr_operation_facts(const fr_operation *operation)
{
    bool is_damage = operation->kind == FR_OPERATION_DAMAGE;
    return (fr_event_facts){
        .amount = operation->amount,
        .ability = operation->ability,
        .school_stat = operation->resistance,
        .damage_type = is_damage ? operation->damage_type : FRAY_DAMAGE_DEFAULT,
        .outcome = operation->outcome,
        .is_critical = operation->event_flags & FRAY_EVENT_CRITICAL,
    };
}

fr_fixed fr_effect_amount(fray_world *world, const fr_effect *effect, fr_scope scope)
{
    fr_fixed amount = FR_ROLL(world, effect, amount, scope);
    if (scope.self != FR_NOBODY && effect->attribute != FR_NO_STAT) {
        amount += fr_scale(fr_stat_of(world, scope.self, effect->attribute), effect->scaling);
    }
    bool is_damage =
        effect->type == FRAY_EFFECT_DAMAGE || effect->type == FRAY_EFFECT_PERIODIC_DAMAGE;
    /* A `death` trigger runs before its emotion is cleared, but the dead are not angry. */
    if (is_damage && scope.self != FR_NOBODY && world->entities[scope.self].life != FR_LIFE_DEAD) {
        amount = fr_scale(amount, fr_emotion_of(world, scope.self)->damage);
    }
    bool is_signed = FR_EFFECTS_WITH(FR_SIGNED) & FR_EFFECT_BIT(effect->type);
    return fr_clamp(amount, is_signed ? -FR_FIXED_MAX : 0, FR_FIXED_MAX);
}

void fr_roll_crit(fray_world *world, fr_index source, fr_operation *operation)
{
    if (source != FR_NOBODY &&
        fr_random_chance(&world->random, fr_stat_of(world, source, FR_STAT_CRIT_CHANCE))) {
        fr_fixed multiplier = fr_max(fr_stat_of(world, source, FR_STAT_CRIT_MULTIPLIER), 0);
        operation->amount = fr_scale(operation->amount, multiplier);
        operation->event_flags |= FRAY_EVENT_CRITICAL;
    }
}

fr_fixed fr_resist(fr_fixed amount, fr_fixed resistance)
{
    int64_t points = amount * 100 / (100 * FR_ONE + fr_max(resistance, LOWEST_RESISTANCE));
    /* A trace is kept of what rounds to nothing, so that it still does the least damage. */
    return fr_clamp(points * FR_ONE, 1, FR_FIXED_MAX);
}

void fr_operation_mitigate(fray_world *world, fr_operation *operation)
{
    if (operation->is_mitigated || operation->damage_type == FRAY_DAMAGE_TRUE) {
        return;
    }
    operation->is_mitigated = true;
    fr_index target = fray_entity_index(operation->target);
    bool is_magical = operation->damage_type == FRAY_DAMAGE_MAGICAL;
    fr_fixed resistance =
        fr_stat_of(world, target, is_magical ? FR_STAT_MAGIC_RESIST : FR_STAT_ARMOR);
    if (operation->resistance != FR_NO_STAT) {
        resistance += fr_stat_of(world, target, operation->resistance);
    }
    const fr_expr *formula = world->settings->formulas->mitigation;
    if (formula) {
        fr_event_facts facts = fr_operation_facts(operation);
        facts.resistance = resistance;
        operation->amount = fr_formula_roll(
            world, formula, fr_scope_with(fr_index_of(world, operation->source), target, &facts));
    } else if (operation->amount > 0) {
        operation->amount = fr_resist(operation->amount, resistance);
    }
}

/* The built-in mitigation ends here, so that all of a tick's blows meet the same emotion. */
static fr_fixed after_resistance(fray_world *world, fr_index target, fr_operation *operation)
{
    fr_operation_mitigate(world, operation);
    if (!operation->is_mitigated || world->settings->formulas->mitigation ||
        operation->amount <= 0) {
        return operation->amount;
    }
    return fr_max(fr_mul_div(operation->amount, FR_ONE, fr_emotion_of(world, target)->defence),
                  FR_ONE);
}

/* Null without memory. */
static fr_hp_total *total_of(fray_world *world, fr_index index)
{
    fr_combat_queues *queues = world->combat;
    uint32_t *place = &world->vitals[index].total;
    if (!*place && FR_PUSH(&world->store, queues->totals,
                           (fr_hp_total){.index = index, .attacker = FR_NOBODY})) {
        *place = queues->totals.count;
    }
    return *place ? &queues->totals.items[*place - 1] : NULL;
}

/* The target's total if the operation can still touch it. */
static fr_hp_total *total_for(fray_world *world, const fr_operation *operation)
{
    fr_index target = fr_index_of(world, operation->target);
    if (target == FR_NOBODY || world->entities[target].life == FR_LIFE_DEAD) {
        return NULL;
    }
    bool is_hittable = fr_is_active(world, target) && !world->entities[target].is_evading;
    if (operation->kind == FR_OPERATION_DAMAGE && !is_hittable) {
        return NULL;
    }
    fr_hp_total *total = total_of(world, target);
    return total && !total->has_fallen ? total : NULL;
}

static fray_event *report(fray_world *world, fray_event_type type, const fr_operation *operation)
{
    fray_event *event = fr_emit(world, type, FR_NOBODY, fray_entity_index(operation->target));
    event->source = operation->source;
    event->ability = operation->ability;
    event->aura = operation->aura;
    event->flags = operation->event_flags;
    event->sound = operation->sound;
    event->graphic = operation->graphic;
    return event;
}

/* Resistance and shields. The operation is left holding what got past resistance. */
static void sum_damage(fray_world *world, fr_operation *operation, fr_hp_total *total)
{
    fr_fixed amount = after_resistance(world, total->index, operation);
    fr_fixed absorbed = fr_aura_absorb(world, total->index, amount);
    operation->amount = amount;
    operation->absorbed = absorbed;
    total->damage = fr_saturate(total->damage + amount - absorbed);
    total->attacker = fr_index_of(world, operation->source);
    total->blow = fr_operation_facts(operation);
    total->blow.amount -= absorbed;
    fray_event *event = report(world, FRAY_EVENT_DAMAGE, operation);
    event->amount = fr_fixed_out(amount - absorbed);
    event->absorbed = fr_fixed_out(absorbed);
    event->value = operation->damage_type;
    event->outcome = operation->outcome;
}

/* Overhealing is cut from the operation's amount.
 */
static void sum_healing(fray_world *world, fr_operation *operation, fr_hp_total *total)
{
    fr_pool_units missing = fr_pool_of(world, total->index, FRAY_POOL_HP)->max -
                            fr_pool_units_of(world, total->index, FRAY_POOL_HP);
    fr_fixed room =
        (missing + world->tick_rate - 1) / world->tick_rate + total->damage - total->healing;
    operation->amount = fr_clamp(operation->amount, 0, room);
    total->healing += operation->amount;
    report(world, FRAY_EVENT_HEAL, operation)->amount = fr_fixed_out(operation->amount);
}

static inline void prefetch_operations_after(const fray_world *world, uint32_t position)
{
    const fr_combat_queues *queues = world->combat;
    if (position + FR_LOOKAHEAD < queues->operations.count) {
        const fr_operation *later = &queues->operations.items[position + FR_LOOKAHEAD];
        const fr_operation *sooner = &queues->operations.items[position + FR_LOOKAHEAD / 2];
        fr_prefetch_parties(world, later->source, later->target, fr_prefetch_combatant);
        fr_prefetch_parties(world, sooner->source, sooner->target, fr_prefetch_lists);
    }
}

/* Adds up the operations of one kind, and marks those that had no effect by clearing their target.
 */
static void sum_all(fray_world *world, uint32_t first, fr_operation_kind kind)
{
    for (uint32_t i = first; i < world->combat->operations.count; i++) {
        fr_operation *operation = &world->combat->operations.items[i];
        if (operation->kind != kind) {
            continue;
        }
        prefetch_operations_after(world, i);
        fr_hp_total *total = total_for(world, operation);
        if (!total) {
            operation->target = (fray_entity){0};
        } else if (kind == FR_OPERATION_DAMAGE) {
            sum_damage(world, operation, total);
        } else if (kind == FR_OPERATION_HEAL) {
            sum_healing(world, operation, total);
        } else {
            total->has_fallen = total->is_finished = true;
            total->attacker = fr_index_of(world, operation->source);
        }
    }
}

/* HP changes once, by healing less damage. */
static void apply_totals(fray_world *world)
{
    FR_EACH (fr_hp_total, total, world->combat->totals) {
        fr_pool_add(world, total->index, FRAY_POOL_HP, total->healing - total->damage);
        total->has_fallen |=
            total->damage > 0 && fr_pool_units_of(world, total->index, FRAY_POOL_HP) == 0;
        total->damage = 0;
        total->healing = 0;
    }
}

static void follow_damage(fray_world *world, const fr_operation *operation, fr_index source,
                          fr_index target)
{
    fr_event_facts facts = fr_operation_facts(operation);
    fr_provoke(world, source, target, fr_threat_from(world, source, target, facts));
    fr_fighter_note_damage(world, target);
    fr_fighter_credit(world, target, operation->credit, operation->amount);
    fr_notify(world, FR_NOTIFY_INTERRUPTED, target);
    if (source != FR_NOBODY) {
        fr_fighter_note_damage(world, source);
    }
    facts.amount -= operation->absorbed;
    bool is_hit = fr_is_active(world, source) && !(operation->event_flags & FRAY_EVENT_PERIODIC);
    if (is_hit && !operation->is_reaction) {
        fr_trigger_fire(world, source, FRAY_TRIGGER_HIT, target, &facts);
        fr_aura_end_on(world, source, FRAY_ENDS_ON_HIT, operation->source);
    }
    if (!operation->is_reaction) {
        fr_trigger_fire(world, target, FRAY_TRIGGER_DAMAGED, source, &facts);
    }
    if (fr_pool_units_of(world, target, FRAY_POOL_HP) > 0) {
        fr_trigger_fire(world, target, FRAY_TRIGGER_HEALTH_BELOW, source, &facts);
    }
    fr_aura_end_on(world, target, FRAY_ENDS_ON_DAMAGED, operation->source);
}

static void follow_healing(fray_world *world, const fr_operation *operation, fr_index source,
                           fr_index target)
{
    if (!(operation->event_flags & FRAY_EVENT_PERIODIC)) {
        fr_note_help(world, source, target);
    }
    fr_event_facts facts = fr_operation_facts(operation);
    if (fr_is_active(world, source)) {
        fr_threat_from_healing(world, source, target, facts);
    }
    if (!operation->is_reaction) {
        fr_trigger_fire(world, target, FRAY_TRIGGER_HEALED, source, &facts);
    }
}

/*
 * Threat, timers and triggers wait until every sum is applied. They can change an emotion or a
 * stat, and so would otherwise make the order of a tick's blows matter.
 */
static void follow_up(fray_world *world, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        prefetch_operations_after(world, i);
        fr_operation operation = world->combat->operations.items[i];
        fr_index source = fr_index_of(world, operation.source);
        fr_index target = fr_index_of(world, operation.target);
        if (target != FR_NOBODY && operation.kind == FR_OPERATION_DAMAGE) {
            follow_damage(world, &operation, source, target);
        } else if (target != FR_NOBODY && operation.kind == FR_OPERATION_HEAL) {
            follow_healing(world, &operation, source, target);
        }
    }
}

/* What triggers queue is summed in a further round. It sets off no `hit`, `damaged` or
 * `healed` trigger, so the rounds come to an end. */
void fr_combat_resolve(fray_world *world)
{
    fr_combat_queues *queues = world->combat;
    fr_trigger_run(world);
    for (uint32_t first = 0; first < queues->operations.count;) {
        uint32_t end = queues->operations.count;
        sum_all(world, first, FR_OPERATION_FINISH);
        sum_all(world, first, FR_OPERATION_DAMAGE);
        sum_all(world, first, FR_OPERATION_HEAL);
        apply_totals(world);
        follow_up(world, first, end);
        fr_trigger_run(world);
        first = end;
    }
    queues->operations.count = 0;
}

void fr_combat_damage(fray_world *world, fr_index source, fr_index target, fr_fixed amount,
                      fray_damage_type type, uint32_t school)
{
    if (!fr_harm_gets_through(world, source, target, 0)) {
        return;
    }
    uint32_t school_stat =
        school == FR_NO_ID ? FR_NO_STAT : fr_defs_resistance(world->defs, school);
    if ((fr_def_of(world, target)->immunities & FR_EFFECT_BIT(FRAY_EFFECT_DAMAGE)) ||
        fr_is_immune_to_school(world, target, school_stat)) {
        fr_harm_missed(world, source, target, 0, FRAY_MISS_IMMUNE);
        return;
    }
    fr_operation operation = fr_operation_between(world, FR_OPERATION_DAMAGE, source, target);
    operation.amount = amount;
    operation.damage_type =
        (uint8_t)(type == FRAY_DAMAGE_DEFAULT ? fr_defs_school_type(world->defs, school) : type);
    operation.resistance = school_stat;
    fr_operation_queue(world, &operation);
}
