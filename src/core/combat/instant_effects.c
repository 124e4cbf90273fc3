/* The handler of each instant effect. defs/effect_types.h says which is whose. */
#include "combat/effects.h"

#include "combat/aura.h"
#include "combat/cast.h"
#include "combat/combat.h"
#include "combat/damage.h"
#include "combat/death.h"
#include "combat/fighter.h"
#include "movement/movement.h"
#include "pools/pools.h"
#include "state/events.h"
#include "state/notify.h"
#include "state/spawn_queue.h"

static void add_to_pool(fray_world *world, fr_index source, fr_index target, fray_pool pool,
                        fr_fixed amount, fray_def ability)
{
    fr_fixed before = fr_pool_value(world, target, pool);
    fr_pool_add(world, target, pool, amount);
    fray_event *event = fr_emit(world, FRAY_EVENT_RESTORE, source, target);
    event->amount = fr_fixed_out(fr_pool_value(world, target, pool) - before);
    event->value = pool;
    event->ability = ability;
}

void fr_combat_heal(fray_world *world, fr_index source, fr_index target, fray_pool pool,
                    fr_fixed amount)
{
    if (pool == FRAY_POOL_HP) {
        fr_operation operation = fr_operation_between(world, FR_OPERATION_HEAL, source, target);
        operation.amount = amount;
        operation.is_reaction = world->combat->is_running_triggers;
        fr_operation_queue(world, &operation);
    } else if (world->entities[target].life != FR_LIFE_DEAD) {
        add_to_pool(world, source, target, pool, amount, 0);
    }
}

/* What a caster does to itself fails in silence. */
static void report_immune(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                          fr_index target)
{
    if (!fr_effect_goes_to_source(effect)) {
        fray_event *event = fr_emit(world, FRAY_EVENT_MISS, impact->source, target);
        event->ability = impact->ability;
        event->value = FRAY_MISS_IMMUNE;
    }
}

static void apply_aura(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                       fr_index target)
{
    fr_aura_application application = {
        .aura = effect->aura,
        .source = fr_entity_at(world, impact->source),
        .credit = fr_entity_at(world, fr_master_of(world, impact->source)),
        .is_reaction = impact->is_reaction,
        .at = impact->at,
        .event = impact->event,
    };
    if (!fr_aura_apply(world, target, &application)) {
        report_immune(world, impact, effect, target);
    }
}

static fr_length distance_of(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                             fr_index target)
{
    return (fr_length)FR_ROLL(world, effect, distance, fr_impact_scope(impact, effect, target));
}

static int32_t count_of(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                        fr_index target)
{
    return (int32_t)FR_ROLL(world, effect, count, fr_impact_scope(impact, effect, target));
}

/* A duration of 0 has no end, which a formula that comes to 0 cannot have meant. */
static fr_time duration_of(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                           fr_index target)
{
    return fr_max(FR_ROLL(world, effect, duration, fr_impact_scope(impact, effect, target)),
                  effect->duration_formula ? 1 : 0);
}

static fr_fixed amount_of(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                          fr_index target)
{
    return fr_scale(fr_effect_amount(world, effect, fr_impact_scope(impact, effect, target)),
                    impact->power);
}

static void displace(fray_world *world, const fr_impact *impact, fr_index target, fr_point offset)
{
    if (fr_cast_holds_still(world, target)) {
        fr_cast_cancel(world, target);
    }
    fr_move_shove(world, target, offset);
    fr_notify_with(world, (fr_notification){FR_NOTIFY_DISPLACED, target, .other = impact->source});
}

/* To within melee reach of the caster, or to the centre of an area on the ground. */
static void pull(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                 fr_index target)
{
    fr_point way = impact->target == FR_NOBODY
                       ? fr_offset(world, fr_position_of(world, target), impact->origin)
                       : fr_offset_to_melee(world, target, impact->source);
    if (effect->distance > 0) {
        way = fr_point_limit(way, distance_of(world, impact, effect, target));
    }
    if (target != impact->source && !fr_point_is_zero(way)) {
        displace(world, impact, target, way);
    }
}

static void knock_back(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                       fr_index target)
{
    fr_point away = fr_offset(world, impact->origin, fr_position_of(world, target));
    if (fr_point_is_zero(away)) {
        away = world->bodies[impact->source].facing;
    }
    displace(world, impact, target,
             fr_point_resize(away, distance_of(world, impact, effect, target)));
}

/* A dash or a teleport. Aimed at a creature it stops beside it; aimed at the ground, on that spot.
 */
static void leap(fray_world *world, const fr_impact *impact, const fr_effect *effect, fr_index self)
{
    fr_position from = fr_position_of(world, self);
    fr_length distance = distance_of(world, impact, effect, self);
    if (impact->target == self) {
        fr_move_shove(world, self, fr_along(world->bodies[self].facing, distance));
        return;
    }
    fr_point way = impact->target == FR_NOBODY ? fr_offset(world, from, impact->point)
                                               : fr_offset_to_melee(world, self, impact->target);
    if (fr_point_is_zero(way)) {
        return;
    }
    fr_point allowed = effect->distance > 0 ? fr_point_limit(way, distance) : way;
    if (effect->type == FRAY_EFFECT_DASH) {
        fr_move_shove(world, self, allowed);
        return;
    }
    /* It rises by the share of the way that it covers. */
    fr_position to = fr_shift(world, from, allowed);
    to.height += (fr_length)fr_mul_div(fr_rise(world, from, impact->point),
                                       fr_point_length(allowed), fr_point_length(way));
    fr_move_teleport(world, self, to);
}

static void summon(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                   fr_index owner)
{
    int32_t count = count_of(world, impact, effect, owner);
    fr_time duration = duration_of(world, impact, effect, owner);
    if (duration == 0) {
        fr_dismiss_lasting_summons(world, owner, effect->mob);
    }
    fr_position center = impact->target == FR_NOBODY ? impact->point : fr_position_of(world, owner);
    bool is_on_spot = impact->target == FR_NOBODY && count == 1;
    for (int32_t i = 0; i < count; i++) {
        fr_angle angle = (fr_angle)(FR_FULL_TURN * i / count + FR_QUARTER_TURN);
        fr_position at =
            fr_shift(world, center, fr_rotate(world->bodies[owner].facing, fr_direction_at(angle)));
        bool is_beside = !is_on_spot && fr_can_walk_to(world, owner, at);
        fr_summon(world, owner, effect->mob, is_beside ? at : center, duration, effect->rewards);
    }
}

static void damage(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                   fr_index target)
{
    if (impact->roll) {
        fr_strike(world, impact, effect, target);
        return;
    }
    fr_operation operation = fr_impact_operation(world, impact, effect, target);
    fr_operation_mitigate(world, &operation);
    fr_operation_queue(world, &operation);
}

static void heal(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                 fr_index target)
{
    fr_operation operation = fr_impact_operation(world, impact, effect, target);
    fr_operation_queue(world, &operation);
}

/* HP changes only through the damage phase, so for that pool it is a heal, or `true` damage. */
static void restore(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                    fr_index target)
{
    if (effect->pool != FRAY_POOL_HP) {
        add_to_pool(world, impact->source, target, effect->pool,
                    amount_of(world, impact, effect, target), impact->ability);
        return;
    }
    fr_operation operation = fr_impact_operation(world, impact, effect, target);
    if (operation.amount < 0) {
        operation.kind = FR_OPERATION_DAMAGE;
        operation.damage_type = FRAY_DAMAGE_TRUE;
        operation.amount = -operation.amount;
    }
    fr_operation_queue(world, &operation);
}

static void revive(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                   fr_index target)
{
    if (fr_can_be_revived(world, target)) {
        fr_revive(world, target, impact->source, amount_of(world, impact, effect, target));
    }
}

static void remove_aura(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                        fr_index target)
{
    fr_aura_remove_stacks(world, target, effect, count_of(world, impact, effect, target));
}

/* On an enemy, its threat toward the caster. On anyone else, every NPC's threat toward that one. */
static void change_threat(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                          fr_index target)
{
    fr_fixed amount = amount_of(world, impact, effect, target);
    if (fr_is_hostile(world, impact->source, target)) {
        fr_threat_change(world, target, impact->source, amount);
        return;
    }
    FR_EACH (const fray_entity, npc, world->fighters[target].engaged_npcs) {
        fr_threat_change(world, fray_entity_index(*npc), target, amount);
    }
}

static void dispel(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                   fr_index target)
{
    bool is_on_enemy = fr_is_hostile(world, impact->source, target);
    bool takes_buffs = fr_effect_intent(world->defs, effect, is_on_enemy) == FR_INTENT_HARMFUL;
    fr_aura_dispel(world, target, takes_buffs ? FRAY_AURA_BUFF : FRAY_AURA_DEBUFF,
                   count_of(world, impact, effect, target));
}

static void taunt(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                  fr_index target)
{
    (void)effect;
    if (fr_is_hostile(world, impact->source, target)) {
        fr_threat_taunt(world, target, impact->source);
    }
}

static void interrupt(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                      fr_index target)
{
    (void)impact;
    (void)effect;
    fr_cast_cancel(world, target);
}

static void set_emotion(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                        fr_index target)
{
    fr_time duration = duration_of(world, impact, effect, target);
    fr_notify_with(world, (fr_notification){FR_NOTIFY_EMOTION, target, .emotion = effect->emotion,
                                            .time = duration});
}

#define HANDLER(_, type, name, intent, traits, keys, handler) [FRAY_EFFECT_##type] = (handler),

void fr_effect_apply(fray_world *world, const fr_impact *impact, const fr_effect *effect,
                     fr_index target)
{
    static void (*const handlers[])(fray_world *, const fr_impact *, const fr_effect *,
                                    fr_index) = {FR_INSTANT_EFFECTS(HANDLER, _)};
    if (fr_is_immune(world, target, effect)) {
        report_immune(world, impact, effect, target);
    } else {
        handlers[effect->type](world, impact, effect, target);
    }
}
