#include "combat/effects.h"

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/combat.h"
#include "combat/damage.h"
#include "combat/fighter.h"
#include "combat/harm.h"
#include "combat/vitals.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "space/geometry.h"
#include "world/events.h"
#include "world/sheet.h"

/* How a blow meets one target, shared by all of its damage effects. */
typedef struct blow {
    fr_index target;
    fr_fixed multiplier;
    bool hits;
    bool is_undefended;
} blow;

static bool goes_to_source(const fr_effect *effect)
{
    return effect->on == FRAY_RECIPIENT_SELF || effect->type == FRAY_EFFECT_TELEPORT ||
           effect->type == FRAY_EFFECT_DASH || effect->type == FRAY_EFFECT_SUMMON;
}

static bool is_immune(const fray_world *world, fr_index target, const fr_effect *effect)
{
    return fr_def_of(world, target)->immunities & FR_EFFECT_BIT(effect->type);
}

static bool does_harm(const fray_world *world, const fr_impact *impact, const fr_effect *effect,
                      fr_index target)
{
    switch (effect->type) {
    case FRAY_EFFECT_DAMAGE:
    case FRAY_EFFECT_TAUNT:
    case FRAY_EFFECT_INTERRUPT:
    case FRAY_EFFECT_KNOCKBACK:
        return true;
    case FRAY_EFFECT_AURA:
        return fr_defs_aura(world->defs, effect->aura)->kind == FRAY_AURA_DEBUFF;
    case FRAY_EFFECT_DISPEL:
        return effect->removes == FRAY_AURA_BUFF || (effect->removes == FRAY_AURA_DEFAULT &&
                                                     fr_is_hostile(world, impact->source, target));
    case FRAY_EFFECT_EMOTION:
        return fr_is_hostile(world, impact->source, target);
    default:
        return false;
    }
}

static fr_fixed amount_of(const fray_world *world, const fr_impact *impact, const fr_effect *effect)
{
    return fr_scale(fr_effect_amount(world, impact->source, effect), impact->power);
}

static fr_operation operation_of(const fray_world *world, const fr_impact *impact,
                                 const fr_effect *effect, fr_index target)
{
    fr_operation_kind kind =
        effect->type == FRAY_EFFECT_DAMAGE ? FR_OPERATION_DAMAGE : FR_OPERATION_HEAL;
    fr_operation operation = fr_operation_between(world, kind, impact->source, target);
    operation.amount = amount_of(world, impact, effect);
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
    fr_operation operation = operation_of(world, impact, effect, swing->target);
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

/* The damage effects, on one roll to hit. False if all of them missed, and so the rest does too. */
static bool deal_damage(fray_world *world, const fr_impact *impact, fr_index target)
{
    blow swing = {.target = target, .multiplier = FR_ONE};
    if (!gets_past_defence(world, impact, &swing)) {
        return false;
    }
    bool has_rolled = false;
    bool has_hit = false;
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        if (effect->type != FRAY_EFFECT_DAMAGE || goes_to_source(effect)) {
            continue;
        }
        if (is_immune(world, target, effect)) {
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

static void restore(fray_world *world, fr_index source, fr_index target, fray_pool pool,
                    fr_fixed amount, fray_def ability)
{
    fr_fixed before = fr_level_of(world, target, pool);
    fr_vitals_change(world, target, pool, amount);
    fray_event *event = fr_emit(world, FRAY_EVENT_RESTORE, source, target);
    event->amount = fr_fixed_out(fr_level_of(world, target, pool) - before);
    event->value = pool;
    event->ability = ability;
}

void fr_combat_heal(fray_world *world, fr_index source, fr_index target, fray_pool pool,
                    fr_fixed amount)
{
    if (pool == FRAY_POOL_HP) {
        fr_operation operation = fr_operation_between(world, FR_OPERATION_HEAL, source, target);
        operation.amount = amount;
        fr_operation_queue(world, &operation);
    } else if (world->tags[target].life != FR_LIFE_DEAD) {
        restore(world, source, target, pool, amount, 0);
    }
}

static bool apply_aura(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                       fr_index target)
{
    fr_aura_application application = {
        .aura = effect->aura,
        .source = fr_entity_at(world, impact->source),
        .credit = fr_entity_at(world, fr_master_of(world, impact->source)),
        .is_reaction = impact->is_reaction,
        .at = impact->at,
    };
    return fr_aura_apply(world, target, &application);
}

static void knock_back(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                       fr_index target)
{
    fr_point away = fr_offset(world, impact->origin, fr_position_of(world, target));
    if (fr_point_is_zero(away)) {
        away = world->bodies[impact->source].facing;
    }
    if (fr_cast_holds_still(world, target)) {
        fr_cast_cancel(world, target);
    }
    fr_move_shove(world, target, fr_point_resize(away, effect->distance));
}

/* A dash or a teleport. It stops beside a creature, and on a spot. */
static void leap(fray_world *world, const fr_impact *impact, const fr_effect *effect)
{
    fr_index self = impact->source;
    fr_point from = fr_position_of(world, self);
    if (impact->target == self) {
        fr_move_shove(world, self, fr_along(world->bodies[self].facing, effect->distance));
        return;
    }
    fr_point way = fr_offset(world, from, impact->point);
    fr_length length = fr_point_length(way);
    if (impact->target != FR_NOBODY) {
        length -=
            fr_scale_length(fr_reach_distance(world, self, impact->target, 0), FR_PERCENT(90));
    }
    length = (fr_length)fr_clamp(length, 0, effect->distance > 0 ? effect->distance : INT32_MAX);
    if (length > 0 && effect->type == FRAY_EFFECT_DASH) {
        fr_move_shove(world, self, fr_point_resize(way, length));
    } else if (length > 0) {
        fr_move_teleport(world, self, fr_shift(world, from, fr_point_resize(way, length)));
    }
}

static void summon(fray_world *world, const fr_impact *impact, const fr_effect *effect)
{
    if (effect->duration == 0) {
        fr_dismiss_lasting_summons(world, impact->source, effect->mob);
    }
    fr_point center =
        impact->target == FR_NOBODY ? impact->point : fr_position_of(world, impact->source);
    bool is_on_spot = impact->target == FR_NOBODY && effect->count == 1;
    for (int32_t i = 0; i < effect->count; i++) {
        fr_angle angle = (fr_angle)(FR_FULL_TURN * i / effect->count + FR_QUARTER_TURN);
        fr_point at = fr_shift(
            world, center, fr_rotate(world->bodies[impact->source].facing, fr_direction_at(angle)));
        bool is_beside = !is_on_spot && fr_can_walk_to(world, impact->source, at);
        fr_summon(world, impact->source, effect->mob, is_beside ? at : center, effect->duration);
    }
}

/* Any one effect, without a roll to hit. False if the target is immune. */
static bool apply(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                  fr_index target)
{
    if (is_immune(world, target, effect)) {
        return false;
    }
    fr_operation operation;
    switch (effect->type) {
    case FRAY_EFFECT_DAMAGE:
    case FRAY_EFFECT_HEAL:
        operation = operation_of(world, impact, effect, target);
        fr_operation_queue(world, &operation);
        break;
    case FRAY_EFFECT_RESTORE_MP:
    case FRAY_EFFECT_RESTORE_EP:
        restore(world, impact->source, target,
                effect->type == FRAY_EFFECT_RESTORE_MP ? FRAY_POOL_MP : FRAY_POOL_EP,
                amount_of(world, impact, effect), impact->ability);
        break;
    case FRAY_EFFECT_AURA:
        return apply_aura(world, impact, effect, target);
    case FRAY_EFFECT_DISPEL:
        fr_aura_dispel(world, target,
                       does_harm(world, impact, effect, target) ? FRAY_AURA_BUFF : FRAY_AURA_DEBUFF,
                       effect->count);
        break;
    case FRAY_EFFECT_TAUNT:
        if (fr_is_hostile(world, impact->source, target)) {
            fr_threat_taunt(world, target, impact->source);
        }
        break;
    case FRAY_EFFECT_INTERRUPT:
        fr_cast_cancel(world, target);
        break;
    case FRAY_EFFECT_KNOCKBACK:
        knock_back(world, impact, effect, target);
        break;
    case FRAY_EFFECT_TELEPORT:
    case FRAY_EFFECT_DASH:
        leap(world, impact, effect);
        break;
    case FRAY_EFFECT_SUMMON:
        summon(world, impact, effect);
        break;
    case FRAY_EFFECT_EMOTION:
        fr_emotion_impose(world, target, effect->emotion, effect->duration);
        break;
    default:
        break;
    }
    return true;
}

static bool has_harm(const fray_world *world, const fr_impact *impact, fr_index target)
{
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        if (!goes_to_source(effect) && does_harm(world, impact, effect, target)) {
            return true;
        }
    }
    return false;
}

/* An ability for anyone that both harms and helps gives enemies the one and friends the other. */
static bool takes_sides(const fray_world *world, const fr_impact *impact)
{
    const fr_ability *ability =
        impact->ability ? fr_defs_ability(world->defs, impact->ability) : NULL;
    if (!ability || !ability->harms || !ability->helps) {
        return false;
    }
    return ability->area ? ability->area->affects == FRAY_AFFECTS_ALL
                         : ability->target == FRAY_TARGET_ANY;
}

static void apply_rest(fray_world *world, const fr_impact *impact, fr_index target, bool with_harm,
                       bool with_help)
{
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        bool harms = does_harm(world, impact, effect, target);
        if (goes_to_source(effect) || effect->type == FRAY_EFFECT_DAMAGE ||
            !(harms ? with_harm : with_help)) {
            continue;
        }
        if (!apply(world, impact, effect, target)) {
            fray_event *event = fr_emit(world, FRAY_EVENT_MISS, impact->source, target);
            event->ability = impact->ability;
            event->value = FRAY_MISS_IMMUNE;
        }
        if (!harms && effect->type != FRAY_EFFECT_HEAL) {
            fr_note_help(world, impact->source, target);
        }
    }
}

void fr_impact_hit(fray_world *world, const fr_impact *impact, fr_index target)
{
    if (target == FR_NOBODY || world->tags[target].life == FR_LIFE_DEAD) {
        return;
    }
    bool is_split = takes_sides(world, impact);
    bool is_enemy = fr_is_hostile(world, impact->source, target);
    bool with_harm = has_harm(world, impact, target) && (is_enemy || !is_split);
    uint32_t queued = world->battle->operations.count;
    if (with_harm && (!fr_harm_gets_through(world, impact->source, target, impact->ability) ||
                      !deal_damage(world, impact, target))) {
        return;
    }
    /* Damage provokes when it is summed, so that an emotion it stirs cannot change that sum. */
    if (with_harm && world->battle->operations.count == queued) {
        fr_provoke(world, impact->source, target, 0);
    }
    apply_rest(world, impact, target, with_harm, !is_enemy || !is_split);
}

void fr_impact_return(fray_world *world, const fr_impact *impact)
{
    for (size_t i = 0; i < impact->effect_count; i++) {
        const fr_effect *effect = &impact->effects[i];
        bool is_able = fr_is_active(world, impact->source) || effect->type == FRAY_EFFECT_SUMMON;
        if (goes_to_source(effect) && is_able) {
            apply(world, impact, effect, impact->source);
        }
    }
}
