#include "combat/damage.h"

#include "combat/aura.h"
#include "combat/combat.h"
#include "combat/fighter.h"
#include "combat/harm.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "mind/mind.h"
#include "script/script.h"
#include "world/events.h"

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
    (void)FR_PUSH(&world->store, world->battle->operations, *operation);
}

fr_fixed fr_effect_amount(const fray_world *world, fr_index source, const fr_effect *effect)
{
    fr_fixed amount = effect->amount;
    if (source == FR_NOBODY) {
        return amount;
    }
    if (effect->attribute != FR_NO_STAT) {
        amount += fr_scale(fr_stat_of(world, source, effect->attribute), effect->scaling);
    }
    if (effect->type == FRAY_EFFECT_DAMAGE || effect->type == FRAY_EFFECT_PERIODIC_DAMAGE) {
        amount = fr_scale(amount, fr_emotion_of(world, source)->damage);
    }
    return fr_clamp(amount, 0, FR_FIXED_MAX);
}

bool fr_roll_hit(fray_world *world, fr_index source)
{
    fr_fixed accuracy = fr_stat_of(world, source, FR_STAT_ACCURACY);
    return fr_random_chance(&world->random,
                            fr_scale(accuracy, fr_emotion_of(world, source)->accuracy));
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

fr_fixed fr_resist(fr_fixed amount, fr_fixed resistance, fr_fixed defence)
{
    if (amount <= 0) {
        return 0;
    }
    int64_t points = amount * 100 / (100 * FR_ONE + fr_max(resistance, LOWEST_RESISTANCE));
    return fr_max(fr_mul_div(points * FR_ONE, FR_ONE, defence), FR_ONE);
}

static fr_fixed after_resistance(const fray_world *world, fr_index target,
                                 const fr_operation *operation)
{
    if (operation->damage_type == FRAY_DAMAGE_TRUE) {
        return operation->amount;
    }
    bool is_magical = operation->damage_type == FRAY_DAMAGE_MAGICAL;
    fr_fixed resistance =
        fr_stat_of(world, target, is_magical ? FR_STAT_MAGIC_RESIST : FR_STAT_ARMOR);
    if (operation->resistance != FR_NO_STAT) {
        resistance += fr_stat_of(world, target, operation->resistance);
    }
    return fr_resist(operation->amount, resistance, fr_emotion_of(world, target)->defence);
}

/* Null without memory. */
static fr_tally *tally_of(fray_world *world, fr_index index)
{
    fr_battle *battle = world->battle;
    uint32_t *place = &world->vitals[index].tally;
    if (!*place && FR_PUSH(&world->store, battle->tallies,
                           (fr_tally){.index = index, .attacker = FR_NOBODY})) {
        *place = battle->tallies.count;
    }
    return *place ? &battle->tallies.items[*place - 1] : NULL;
}

/* The target's tally if the operation can still touch it. */
static fr_tally *open_tally(fray_world *world, const fr_operation *operation)
{
    fr_index target = fr_index_of(world, operation->target);
    if (target == FR_NOBODY || world->tags[target].life == FR_LIFE_DEAD) {
        return NULL;
    }
    bool is_hittable = fr_is_active(world, target) && !world->tags[target].is_evading;
    if (operation->kind == FR_OPERATION_DAMAGE && !is_hittable) {
        return NULL;
    }
    fr_tally *tally = tally_of(world, target);
    return tally && !tally->has_fallen ? tally : NULL;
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

/* Stages 2 and 3. The operation is left holding what got past resistance. */
static void sum_damage(fray_world *world, fr_operation *operation, fr_tally *tally)
{
    fr_fixed amount = after_resistance(world, tally->index, operation);
    fr_fixed absorbed = fr_aura_absorb(world, tally->index, amount);
    operation->amount = amount;
    tally->damage = fr_saturate(tally->damage + amount - absorbed);
    tally->attacker = fr_index_of(world, operation->source);
    fray_event *event = report(world, FRAY_EVENT_DAMAGE, operation);
    event->amount = fr_fixed_out(amount - absorbed);
    event->absorbed = fr_fixed_out(absorbed);
    event->value = operation->damage_type;
}

/* The operation is left holding what it really restored, which is no more than there is room for.
 */
static void sum_healing(fray_world *world, fr_operation *operation, fr_tally *tally)
{
    fr_drops missing = world->vitals[tally->index].pools[FRAY_POOL_HP].max -
                       fr_drops_of(world, tally->index, FRAY_POOL_HP);
    fr_fixed room =
        (missing + world->tick_rate - 1) / world->tick_rate + tally->damage - tally->healing;
    operation->amount = fr_clamp(operation->amount, 0, room);
    tally->healing += operation->amount;
    report(world, FRAY_EVENT_HEAL, operation)->amount = fr_fixed_out(operation->amount);
}

/* Adds up the operations of one kind, and clears the target of those that come to nothing. */
static void sum_all(fray_world *world, uint32_t first, fr_operation_kind kind)
{
    for (uint32_t i = first; i < world->battle->operations.count; i++) {
        fr_operation *operation = &world->battle->operations.items[i];
        if (operation->kind != kind) {
            continue;
        }
        fr_tally *tally = open_tally(world, operation);
        if (!tally) {
            operation->target = (fray_entity){0};
        } else if (kind == FR_OPERATION_DAMAGE) {
            sum_damage(world, operation, tally);
        } else if (kind == FR_OPERATION_HEAL) {
            sum_healing(world, operation, tally);
        } else {
            tally->has_fallen = tally->is_finished = true;
            tally->attacker = fr_index_of(world, operation->source);
        }
    }
}

/* Stage 4. */
static void apply_tallies(fray_world *world)
{
    FR_EACH (fr_tally, tally, world->battle->tallies) {
        fr_vitals_change(world, tally->index, FRAY_POOL_HP, tally->healing - tally->damage);
        tally->has_fallen |=
            tally->damage > 0 && fr_drops_of(world, tally->index, FRAY_POOL_HP) == 0;
        tally->damage = 0;
        tally->healing = 0;
    }
}

static void follow_damage(fray_world *world, const fr_operation *operation, fr_index source,
                          fr_index target)
{
    fr_provoke(world, source, target, operation->amount);
    fr_fighter_note_damage(world, target);
    fr_fighter_credit(world, target, operation->credit, operation->amount);
    fr_talk_end_for(world, target);
    if (source != FR_NOBODY) {
        fr_fighter_note_damage(world, source);
    }
    if (!operation->is_reaction) {
        if (fr_is_active(world, source) && !(operation->event_flags & FRAY_EVENT_PERIODIC)) {
            fr_trigger_fire(world, source, FRAY_TRIGGER_HIT, target);
        }
        fr_trigger_fire(world, target, FRAY_TRIGGER_DAMAGED, source);
    }
    if (fr_drops_of(world, target, FRAY_POOL_HP) > 0) {
        fr_trigger_fire(world, target, FRAY_TRIGGER_HEALTH_BELOW, source);
    }
}

static void follow_healing(fray_world *world, const fr_operation *operation, fr_index source,
                           fr_index target)
{
    if (!(operation->event_flags & FRAY_EVENT_PERIODIC)) {
        fr_note_help(world, source, target);
    }
    if (fr_is_active(world, source)) {
        fr_threat_from_healing(world, source, target, operation->amount);
    }
}

/*
 * Threat, timers and triggers wait until every sum is applied. They can change an emotion or a
 * stat, and so would otherwise make the order of a tick's blows matter.
 */
static void follow_up(fray_world *world, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++) {
        fr_operation operation = world->battle->operations.items[i];
        fr_index source = fr_index_of(world, operation.source);
        fr_index target = fr_index_of(world, operation.target);
        if (target != FR_NOBODY && operation.kind == FR_OPERATION_DAMAGE) {
            follow_damage(world, &operation, source, target);
        } else if (target != FR_NOBODY && operation.kind == FR_OPERATION_HEAL) {
            follow_healing(world, &operation, source, target);
        }
    }
}

/* What triggers queue is summed in a further round. It fires no hit or damaged trigger, so they
 * end. */
void fr_combat_resolve(fray_world *world)
{
    fr_battle *battle = world->battle;
    fr_trigger_run(world);
    for (uint32_t first = 0; first < battle->operations.count;) {
        uint32_t end = battle->operations.count;
        sum_all(world, first, FR_OPERATION_FINISH);
        sum_all(world, first, FR_OPERATION_DAMAGE);
        sum_all(world, first, FR_OPERATION_HEAL);
        apply_tallies(world);
        follow_up(world, first, end);
        fr_trigger_run(world);
        first = end;
    }
    battle->operations.count = 0;
}

void fr_combat_damage(fray_world *world, fr_index source, fr_index target, fr_fixed amount,
                      fray_damage_type type, uint32_t school)
{
    if (!fr_harm_gets_through(world, source, target, 0)) {
        return;
    }
    if (fr_def_of(world, target)->immunities & FR_EFFECT_BIT(FRAY_EFFECT_DAMAGE)) {
        fr_harm_missed(world, source, target, 0, FRAY_MISS_IMMUNE);
        return;
    }
    fr_operation operation = fr_operation_between(world, FR_OPERATION_DAMAGE, source, target);
    operation.amount = amount;
    operation.damage_type =
        (uint8_t)(type == FRAY_DAMAGE_DEFAULT ? fr_defs_school_type(world->defs, school) : type);
    operation.resistance =
        school == FR_NO_ID ? FR_NO_STAT : fr_defs_resistance(world->defs, school);
    fr_operation_queue(world, &operation);
}
