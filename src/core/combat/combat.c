/* Combat's phases of the tick, and its part in spawning, despawning and saving. */
#include "combat/combat.h"

#include "archive/archive.h"
#include "combat/death.h"
#include "combat/effects.h"
#include "combat/equipment.h"
#include "combat/fighter.h"
#include "combat/inventory.h"
#include "combat/lasting_area.h"
#include "combat/prefetch.h"
#include "combat/protection.h"
#include "combat/trigger.h"
#include "combat/vitals.h"
#include "state/entity_set.h"

bool fr_combat_create(fray_world *world)
{
    world->combat = fr_store_allocate(&world->store, 1, sizeof(fr_combat_queues));
    if (!world->combat) {
        return false;
    }
    world->combat->percents =
        fr_store_allocate(&world->store, world->defs->stats.names.count, sizeof(fr_fixed));
    return world->combat->percents != NULL;
}

/* After the abilities have landed, so that the one which ends an aura still gains by it. */
static void end_auras_on_cast(fray_world *world)
{
    FR_EACH (const fr_index, caster, world->combat->casters) {
        fr_aura_end_on(world, *caster, FRAY_ENDS_ON_CAST, fr_entity_at(world, *caster));
    }
    world->combat->casters.count = 0;
}

static void advance_casts(fray_world *world)
{
    fr_lookahead ahead = fr_lookahead_of(world, world->cast_timers.candidates);
    FR_EACH_DUE (index, &world->cast_timers, world->index_limit, world->now) {
        fr_look_ahead(&ahead, index, fr_prefetch_caster, fr_prefetch_execution, NULL);
        fr_timer_set(&world->cast_timers, index, fr_cast_advance(world, index));
    }
}

static void pulse_auras(fray_world *world)
{
    fr_lookahead ahead = fr_lookahead_of(world, world->aura_timers.candidates);
    FR_EACH_DUE (index, &world->aura_timers, world->index_limit, world->now) {
        fr_look_ahead(&ahead, index, fr_prefetch_combatant, fr_prefetch_lists, NULL);
        fr_aura_pulse(world, index);
        fr_timer_hasten(&world->aura_timers, index, world->now); /* for upkeep */
    }
}

void fr_combat_act(fray_world *world)
{
    advance_casts(world);
    fr_delivery_land_all(world);
    end_auras_on_cast(world);
    fr_lasting_areas_run(world);
    pulse_auras(world);
}

/* NPCs learn of a lost target through their threat lists; players have none. */
static void drop_lost_targets(fray_world *world)
{
    FR_EACH_BIT (player, world->players, world->index_limit) {
        fr_index target = fr_target_of(world, player);
        bool is_attackable = fr_is_active(world, target) && !world->entities[target].is_evading &&
                             fr_is_hostile(world, player, target) &&
                             !fr_is_hidden_from(world, target, player);
        if (world->fighters[player].target.id && !is_attackable) {
            fr_fighter_set_target(world, player, FR_NOBODY);
        }
    }
}

void fr_combat_upkeep(fray_world *world)
{
    fr_deaths_process(world);
    fr_trigger_run(world);
    drop_lost_targets(world);
    fr_lookahead ahead = fr_lookahead_of(world, world->upkeep_timers.candidates);
    FR_EACH_DUE (index, &world->upkeep_timers, world->index_limit, world->now) {
        fr_look_ahead(&ahead, index, fr_prefetch_combatant, fr_prefetch_lists, NULL);
        fr_time next = fr_is_active(world, index) ? fr_fighter_upkeep(world, index)
                                                  : fr_death_upkeep(world, index);
        fr_timer_set(&world->upkeep_timers, index,
                     fr_min(next, fr_respawn_protection_upkeep(world, index)));
    }
    world->regen_ticks++;
    FR_EACH_DUE (index, &world->aura_timers, world->index_limit, world->now) {
        fr_timer_set(&world->aura_timers, index, fr_aura_expire(world, index));
    }
}

static void give_possessions(fray_world *world, fr_index index)
{
    const fr_creature *def = fr_def_of(world, index);
    for (size_t i = 0; i < def->inventory_count; i++) {
        fr_item_add(world, index, def->inventory[i].item, def->inventory[i].count);
        if (def->inventory[i].equipped) {
            fr_item_wear(world, index, def->inventory[i].item);
        }
    }
    if (world->entities[index].is_player && world->settings->level_count > 0) {
        int64_t level = fr_min(def->level, (int64_t)world->settings->level_count);
        fr_flag_store(world, index, FR_LEVEL_FLAG, level);
        fr_flag_store(world, index, FR_EXPERIENCE_FLAG, world->settings->levels[level - 1]);
    }
    for (size_t i = 0; i < def->flag_count; i++) {
        fr_flag_store(world, index, def->flags[i].name, def->flags[i].value / FR_ONE);
    }
}

/* A pool that starts full is full at the maximum that its flags and equipment have just given it.
 */
static void fill_derived_pools(fray_world *world, fr_index index)
{
    fr_vitals_refresh_derived(world, index);
    for (uint32_t pool = 0; pool < world->pool_count; pool++) {
        if (fr_def_of(world, index)->start[pool] == FR_FIXED_MAX) {
            fr_pool_set(world, index, (fray_pool)pool, FR_FIXED_MAX);
        }
    }
}

void fr_combat_spawn(fray_world *world, fr_index index, bool is_restored)
{
    fr_trigger_update_types(world, index);
    fr_vitals_spawn(world, index);
    if (!is_restored) {
        fr_aura_apply_innate(world, index, true);
        give_possessions(world, index);
        fill_derived_pools(world, index);
        fr_combat_enter(world, index);
    }
}

void fr_combat_enter(fray_world *world, fr_index index)
{
    fr_trigger_fire(world, index, FRAY_TRIGGER_ENTER, FR_NOBODY, NULL);
}

void fr_combat_release(fray_world *world, fr_index index)
{
    fr_threat_clear(world, index);
    fr_threat_forget(world, index);
}

void fr_combat_despawn(fray_world *world, fr_index index)
{
    fr_fighter_free(world, index);
    fr_caster_free(world, index);
    fr_aura_set_free(world, index);
    fr_vitals_free(world, index);
}

void fr_combat_archive_creature(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_vitals_archive(archive, world, index);
    fr_fighter_archive(archive, world, index);
    fr_caster_archive(archive, world, index);
    fr_aura_set_archive(archive, world, index);
    if (fr_archive_has_version(archive, 2)) {
        fr_respawn_protection_archive(archive, world, index);
    }
}

static void archive_delivery(fr_archive *archive, fr_delivery *delivery)
{
    fr_archive_time(archive, &delivery->at);
    fr_archive_entity(archive, &delivery->source);
    fr_archive_entity(archive, &delivery->target);
    fr_archive_position(archive, &delivery->point);
    fr_archive_fixed(archive, &delivery->power);
    fr_archive_u8(archive, &delivery->kind, FR_DELIVER_AURA_REMOVAL);
    fr_archive_def(archive,
                   delivery->kind == FR_DELIVER_ABILITY ? FRAY_KIND_ABILITY : FRAY_KIND_AURA,
                   &delivery->def);
    fr_archive_bool(archive, &delivery->is_reaction);
}

static void archive_operation(fr_archive *archive, fr_operation *operation)
{
    fr_archive_entity(archive, &operation->source);
    fr_archive_entity(archive, &operation->credit);
    fr_archive_entity(archive, &operation->target);
    fr_archive_fixed(archive, &operation->amount);
    fr_archive_def(archive, FRAY_KIND_ABILITY, &operation->ability);
    fr_archive_def(archive, FRAY_KIND_AURA, &operation->aura);
    fr_archive_stat(archive, &operation->resistance);
    fr_archive_u8(archive, &operation->kind, FR_OPERATION_FINISH);
    fr_archive_u8(archive, &operation->damage_type, FRAY_DAMAGE_TRUE);
    fr_archive_u8(archive, &operation->event_flags, UINT8_MAX);
    fr_archive_bool(archive, &operation->is_reaction);
    if (fr_archive_has_version(archive, 2)) {
        fr_archive_bool(archive, &operation->is_mitigated);
    }
}

/* Operations wait here between ticks only when a death's triggers queued them. */
void fr_combat_archive(fr_archive *archive, fray_world *world)
{
    fr_combat_queues *queues = world->combat;
    FR_ARCHIVE_LIST(archive, queues->deliveries);
    FR_EACH (fr_delivery, delivery, queues->deliveries) {
        archive_delivery(archive, delivery);
    }
    FR_ARCHIVE_LIST(archive, queues->operations);
    FR_EACH (fr_operation, operation, queues->operations) {
        archive_operation(archive, operation);
    }
    if (fr_archive_has_version(archive, 2)) {
        fr_trigger_queue_archive(archive, world);
        fr_lasting_areas_archive(archive, world);
    }
}

void fr_combat_loaded(fray_world *world)
{
    FR_EACH_BIT (index, world->present, world->index_limit) {
        FR_EACH (const fr_threat, threat, world->fighters[index].threats) {
            fr_entity_list *engaged_npcs =
                &world->fighters[fray_entity_index(threat->entity)].engaged_npcs;
            fr_entity_set_add(&world->store, engaged_npcs, fr_entity_at(world, index));
        }
        fr_aura_changed(world, index);
        fr_equipment_sync(world, index);
    }
}
