/* Abilities between their execution and their effects: projectiles in flight. */
#include "combat/aura.h"
#include "combat/combat.h"
#include "combat/effects.h"
#include "combat/hostility.h"
#include "combat/interception.h"
#include "combat/prefetch.h"
#include "movement/movement.h"
#include "state/events.h"

static void land_ability(fray_world *world, const fr_delivery *delivery, fr_index source,
                         fr_index target)
{
    const fr_ability *ability = fr_defs_ability(world->defs, delivery->def);
    if (world->combat->interceptors.count > 0) {
        target = fr_intercept(world, ability, source, target);
    }
    fr_impact impact = {
        .effects = ability->effects,
        .effect_count = ability->effect_count,
        .source = source,
        .ability = delivery->def,
        .target = target,
        .point = target == FR_NOBODY ? delivery->point : fr_position_of(world, target),
        .origin = fr_position_of(world, source),
        .power = delivery->power,
        .at = fr_max(delivery->at, world->begin),
        .is_reaction = delivery->is_reaction,
        .other = FR_NOBODY,
    };
    fr_impact_land(world, &impact);
}

static void land_aura(fray_world *world, const fr_delivery *delivery, fr_index source,
                      fr_index target)
{
    fr_aura_application application = {
        .aura = delivery->def,
        .source = delivery->source,
        .credit = fr_entity_at(world, fr_master_of(world, source)),
        .at = world->begin,
    };
    bool is_debuff = fr_defs_aura(world->defs, delivery->def)->kind == FRAY_AURA_DEBUFF;
    if (world->entities[target].life == FR_LIFE_DEAD ||
        (is_debuff && !fr_harm_gets_through(world, source, target, 0))) {
        return;
    }
    if (!fr_aura_apply(world, target, &application)) {
        fr_emit(world, FRAY_EVENT_MISS, source, target)->value = FRAY_MISS_IMMUNE;
    }
    if (!is_debuff) {
        fr_note_help(world, source, target);
    } else if (source != FR_NOBODY) {
        fr_provoke(world, source, target, 0);
    }
}

/* An ability outlives its caster's death, but is lost if the caster has left the world. */
static void land(fray_world *world, const fr_delivery *delivery)
{
    fr_index source = fr_index_of(world, delivery->source);
    fr_index target = fr_index_of(world, delivery->target);
    if (!delivery->def) {
        return; /* a reload took it away */
    }
    if (delivery->kind == FR_DELIVER_ABILITY && source != FR_NOBODY) {
        land_ability(world, delivery, source, target);
    } else if (delivery->kind == FR_DELIVER_AURA && target != FR_NOBODY) {
        land_aura(world, delivery, source, target);
    } else if (delivery->kind == FR_DELIVER_AURA_REMOVAL && target != FR_NOBODY) {
        fr_aura_remove(world, target, delivery->def, FR_AURA_APPLIED);
        fr_aura_remove(world, target, delivery->def, FR_AURA_INNATE);
    }
}

void fr_delivery_queue(fray_world *world, const fr_delivery *delivery)
{
    (void)FR_PUSH(&world->store, world->combat->deliveries, *delivery);
}

static inline void prefetch_delivery(const fray_world *world, uint32_t position,
                                     fr_prefetcher *prefetch)
{
    const fr_combat_queues *queues = world->combat;
    if (position < queues->deliveries.count &&
        queues->deliveries.items[position].at <= world->now) {
        const fr_delivery *delivery = &queues->deliveries.items[position];
        fr_prefetch_parties(world, delivery->source, delivery->target, prefetch);
    }
}

void fr_delivery_land_all(fray_world *world)
{
    fr_combat_queues *queues = world->combat;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queues->deliveries.count; i++) {
        prefetch_delivery(world, i + FR_LOOKAHEAD, fr_prefetch_combatant);
        prefetch_delivery(world, i + FR_LOOKAHEAD / 2, fr_prefetch_lists);
        fr_delivery delivery = queues->deliveries.items[i];
        if (delivery.at <= world->now) {
            land(world, &delivery);
        } else {
            queues->deliveries.items[kept++] = delivery;
        }
    }
    queues->deliveries.count = kept;
}

void fr_combat_invoke(fray_world *world, fr_index source, fray_def ability, fr_index target)
{
    bool is_for_self =
        target == FR_NOBODY || fr_defs_ability(world->defs, ability)->target == FRAY_TARGET_SELF;
    target = is_for_self ? source : target;
    fr_delivery delivery = {
        .source = fr_entity_at(world, source),
        .target = fr_entity_at(world, target),
        .point = fr_position_of(world, target),
        .power = FR_ONE,
        .def = ability,
        .is_reaction = true,
    };
    fray_event *event = fr_emit(world, FRAY_EVENT_CAST, source, target);
    event->ability = ability;
    fr_event_at(event, delivery.point);
    fr_delivery_queue(world, &delivery);
}

void fr_combat_set_aura(fray_world *world, fr_index source, fr_index target, fray_def aura,
                        bool is_on)
{
    fr_delivery delivery = {
        .source = fr_entity_at(world, source),
        .target = fr_entity_at(world, target),
        .def = aura,
        .kind = is_on ? FR_DELIVER_AURA : FR_DELIVER_AURA_REMOVAL,
    };
    fr_delivery_queue(world, &delivery);
}
