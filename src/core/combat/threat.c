/* Threat lists. Each entry is mirrored in the other's `engaged_npcs`, so nothing searches all. */
#include "combat/fighter.h"
#include "combat/protection.h"
#include "movement/movement.h"
#include "state/entity_set.h"
#include "state/events.h"
#include "state/notify.h"

fr_threat *fr_threat_find(const fray_world *world, fr_index npc, fr_index other)
{
    fray_entity entity = fr_entity_at(world, other);
    FR_EACH (fr_threat, threat, world->fighters[npc].threats) {
        if (threat->entity.id == entity.id) {
            return threat;
        }
    }
    return NULL;
}

static fr_threat *add_entry(fray_world *world, fr_index npc, fr_index other)
{
    fr_fighter *fighter = &world->fighters[npc];
    if (!FR_RESERVE(&world->store, fighter->threats, fighter->threats.count + 1) ||
        !fr_entity_set_add(&world->store, &world->fighters[other].engaged_npcs,
                           fr_entity_at(world, npc))) {
        return NULL;
    }
    fr_threat *threat = &fighter->threats.items[fighter->threats.count++];
    *threat = (fr_threat){.entity = fr_entity_at(world, other)};
    fr_timer_set(&world->upkeep_timers, npc, 0);
    return threat;
}

void fr_threat_add(fray_world *world, fr_index npc, fr_index other, fr_fixed amount)
{
    const fr_entity_info *info = &world->entities[npc];
    if (info->is_player || info->is_evading || npc == other || !fr_is_active(world, npc) ||
        !fr_is_active(world, other) || world->entities[other].is_evading ||
        !fr_draws_aggro(world, other, npc)) {
        return;
    }
    fr_threat *known = fr_threat_find(world, npc, other);
    fr_threat *threat = known ? known : add_entry(world, npc, other);
    if (!threat) {
        return;
    }
    threat->amount = fr_saturate(threat->amount + amount);
    threat->renewed = world->now;
    if (!known) {
        fr_wake(world, npc);
        fr_fighter_engage(world, npc);
        fr_notify(world, FR_NOTIFY_THREAT_CHANGED, npc);
    }
}

void fr_threat_remove(fray_world *world, fr_index npc, fr_index other)
{
    fr_fighter *fighter = &world->fighters[npc];
    const fr_threat *threat = fr_threat_find(world, npc, other);
    if (!threat) {
        return;
    }
    size_t position = (size_t)(threat - fighter->threats.items);
    FR_REMOVE(fighter->threats, position);
    fr_entity_set_remove(&world->fighters[other].engaged_npcs, fr_entity_at(world, npc));
    if (fr_target_of(world, npc) == other) {
        fr_fighter_set_target(world, npc, FR_NOBODY);
    }
    fighter->has_aggroed &= fighter->threats.count > 0;
    fr_notify(world, FR_NOTIFY_THREAT_CHANGED, npc);
}

void fr_threat_clear(fray_world *world, fr_index npc)
{
    const fr_fighter *fighter = &world->fighters[npc];
    while (fighter->threats.count > 0) {
        fr_threat_remove(world, npc, fr_index_of(world, fighter->threats.items[0].entity));
    }
}

void fr_threat_forget(fray_world *world, fr_index index)
{
    const fr_entity_list *engaged_npcs = &world->fighters[index].engaged_npcs;
    while (engaged_npcs->count > 0) {
        fr_threat_remove(world, fr_index_of(world, engaged_npcs->items[engaged_npcs->count - 1]),
                         index);
    }
}

void fr_threat_renew_all(fray_world *world, fr_index npc)
{
    FR_EACH (fr_threat, threat, world->fighters[npc].threats) {
        threat->renewed = world->now;
    }
}

void fr_threat_change(fray_world *world, fr_index npc, fr_index other, fr_fixed amount)
{
    fr_threat *threat = fr_threat_find(world, npc, other);
    if (threat) {
        threat->amount = fr_clamp(threat->amount + amount, 0, FR_FIXED_MAX);
    }
}

fr_fixed fr_threat_from(fray_world *world, fr_index source, fr_index npc, fr_event_facts facts)
{
    const fr_expr *formula = world->settings->formulas->threat;
    if (!formula || source == FR_NOBODY || world->entities[npc].is_player) {
        return facts.amount;
    }
    return fr_formula_roll(world, formula, fr_scope_with(source, npc, &facts));
}

void fr_threat_from_healing(fray_world *world, fr_index healer, fr_index healed,
                            fr_event_facts heal)
{
    const fr_entity_list *engaged_npcs = &world->fighters[healed].engaged_npcs;
    uint32_t count = 0;
    FR_EACH (const fray_entity, engaged, *engaged_npcs) {
        count += fr_is_hostile(world, fray_entity_index(*engaged), healer);
    }
    if (count == 0 || heal.amount <= 0) {
        return;
    }
    heal.amount = fr_scale(heal.amount, world->settings->healing_threat) / count;
    for (uint32_t i = 0; i < engaged_npcs->count; i++) {
        fr_index npc = fray_entity_index(engaged_npcs->items[i]);
        if (fr_is_hostile(world, npc, healer)) {
            fr_threat_add(world, npc, healer, fr_threat_from(world, healer, npc, heal));
        }
    }
}

void fr_threat_taunt(fray_world *world, fr_index npc, fr_index taunter)
{
    fr_fighter *fighter = &world->fighters[npc];
    fr_threat_add(world, npc, taunter, 0);
    fr_threat *own = fr_threat_find(world, npc, taunter);
    if (!own) {
        return;
    }
    FR_EACH (const fr_threat, threat, fighter->threats) {
        own->amount = fr_max(own->amount, threat->amount);
    }
    fr_emit(world, FRAY_EVENT_TAUNT, taunter, npc);
    fr_fighter_set_target(world, npc, taunter);
    fighter->forced_until = world->now + world->settings->taunt_time;
    fr_move_face(world, npc, fr_position_of(world, taunter));
    fr_notify(world, FR_NOTIFY_THREAT_CHANGED, npc);
}

static fr_time next_expiry(const fray_world *world, fr_index npc)
{
    const fr_fighter *fighter = &world->fighters[npc];
    fr_time next = FR_NEVER;
    for (uint32_t i = 0; i < fighter->threats.count && fighter->threats.count > 1; i++) {
        next = fr_min(next, fighter->threats.items[i].renewed + world->settings->threat_timeout);
    }
    return next;
}

/* The last entry never expires. The current target's is removed last, so that it is the one kept.
 */
fr_time fr_threat_expire(fray_world *world, fr_index npc)
{
    fr_fighter *fighter = &world->fighters[npc];
    fr_time timeout = world->settings->threat_timeout;
    fr_threat *current = fr_threat_find(world, npc, fr_target_of(world, npc));
    bool would_lapse =
        current && fighter->threats.count > 1 && current->renewed + timeout <= world->now;
    if (would_lapse && fr_move_is_queuing(world, npc)) {
        current->renewed = world->now; /* waiting its turn is still fighting */
    }
    /* Being held is no reason to forget anyone. */
    if (next_expiry(world, npc) <= world->now && fr_is_hindered(world, npc, FR_NOBODY)) {
        fr_threat_renew_all(world, npc);
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = fighter->threats.count; i-- > 0 && fighter->threats.count > 1;) {
            const fr_threat *threat = &fighter->threats.items[i];
            bool is_its_turn = pass == 1 || threat->entity.id != fighter->target.id;
            if (is_its_turn && threat->renewed + timeout <= world->now) {
                fr_threat_remove(world, npc, fray_entity_index(threat->entity));
            }
        }
    }
    return next_expiry(world, npc);
}
