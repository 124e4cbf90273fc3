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
    fr_point way = impact->target == FR_NOBODY ? fr_offset(world, from, impact->point)
                                               : fr_way_to_reach(world, self, impact->target);
    if (fr_point_is_zero(way)) {
        return;
    }
    way = effect->distance > 0 ? fr_point_limit(way, effect->distance) : way;
    if (effect->type == FRAY_EFFECT_DASH) {
        fr_move_shove(world, self, way);
    } else {
        fr_move_teleport(world, self, fr_shift(world, from, way));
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
    if (fr_is_immune(world, target, effect)) {
        return false;
    }
    fr_operation operation;
    switch (effect->type) {
    case FRAY_EFFECT_DAMAGE:
    case FRAY_EFFECT_HEAL:
        operation = fr_impact_operation(world, impact, effect, target);
        fr_operation_queue(world, &operation);
        break;
    case FRAY_EFFECT_RESTORE_MP:
    case FRAY_EFFECT_RESTORE_EP:
        restore(world, impact->source, target,
                effect->type == FRAY_EFFECT_RESTORE_MP ? FRAY_POOL_MP : FRAY_POOL_EP,
                fr_impact_operation(world, impact, effect, target).amount, impact->ability);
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
        if (!fr_effect_goes_to_source(effect) && does_harm(world, impact, effect, target)) {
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
        if (fr_effect_goes_to_source(effect) || effect->type == FRAY_EFFECT_DAMAGE ||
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
                      !fr_impact_deal_damage(world, impact, target))) {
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
        if (fr_effect_goes_to_source(effect) && is_able) {
            apply(world, impact, effect, impact->source);
        }
    }
}
