/* Makes the predictor's world, and overwrites its player from captures. */
#include "predict/replica.h"

#include "combat/fighter.h"
#include "combat/vitals.h"
#include "fray/world.h"
#include "movement/movement.h"
#include "predict/fields.h"
#include "predict/foresight.h"

static bool make_class(fr_replica *replica)
{
    fray_defs *defs = replica->defs;
    uint32_t count = replica->header.ability_count;
    fray_def *abilities = fr_store_allocate(&defs->store, count, sizeof *abilities);
    replica->stats = fr_store_allocate(&defs->store, defs->stats.names.count, sizeof(fr_fixed));
    for (uint32_t i = 0; abilities && i < count; i++) {
        abilities[i] = i + 1;
    }
    replica->creature = *defs->blank;
    replica->creature.abilities = abilities;
    replica->creature.ability_count = count;
    replica->creature.stats = replica->stats;
    return !defs->store.has_failed;
}

static bool find_formulas(fr_replica *replica)
{
    fray_defs *defs = replica->defs;
    uint32_t count = replica->header.ability_count;
    replica->has_values = fr_store_allocate(&defs->store, count, sizeof(bool));
    replica->has_formulas = fr_store_allocate(&defs->store, count, sizeof(bool));
    for (uint32_t i = 0; replica->has_formulas && i < count; i++) {
        fr_ability_plan plan;
        fr_plan_ability(defs, fr_defs_ability(defs, i + 1), &plan);
        replica->has_formulas[i] = plan.formula_count > 0;
    }
    return !defs->store.has_failed;
}

fray_status fr_replica_create(fr_replica *replica, const fray_predictor_def *def)
{
    fray_status status = fr_rules_read(def, &replica->header, &replica->defs);
    if (status != FRAY_OK) {
        return status;
    }
    fray_world_def world = fray_world_defaults();
    world.defs = replica->defs;
    world.tick_rate = replica->header.tick_rate;
    world.capacity = 1;
    world.allocator = def->allocator;
    status = make_class(replica) && find_formulas(replica)
                 ? fray_world_create(&world, &replica->world)
                 : FRAY_ERROR_MEMORY;
    if (status != FRAY_OK) {
        return status;
    }
    fray_spawn spawn = fray_spawn_defaults();
    spawn.kind = FRAY_KIND_CLASS;
    spawn.is_player = true;
    status = fray_world_spawn(replica->world, &spawn, &replica->player);
    if (status == FRAY_OK) {
        replica->index = fray_entity_index(replica->player);
        replica->world->identities[replica->index].def = &replica->creature;
        replica->world->vitals[replica->index].stats = replica->stats;
    }
    return status;
}

void fr_replica_destroy(fr_replica *replica)
{
    fray_world_destroy(replica->world);
    fray_defs_destroy(replica->defs);
}

/* The world's clock is rewound too, so every phase's timer for the player is made due. */
static void restore_clock(fr_replica *replica, const fr_capture *capture)
{
    fray_world *world = replica->world;
    world->ticks = capture->ticks;
    world->regen_ticks = capture->ticks;
    world->now = fr_capture_time(capture, &replica->header);
    world->begin = world->now;
    fr_timer_set(&world->cast_timers, replica->index, 0);
    fr_timer_set(&world->aura_timers, replica->index, 0);
    fr_timer_set(&world->upkeep_timers, replica->index, 0);
}

static void restore_class(fr_replica *replica, const fr_capture *capture)
{
    memcpy(replica->stats, capture->base_stats, sizeof capture->base_stats);
    replica->stats[FR_STAT_HP_MAX] = FR_FIXED_MAX; /* death is never predicted */
    replica->stats[FR_STAT_ACCURACY] = FR_ONE;
    replica->creature.attack = capture->attack;
    replica->creature.can_fly = capture->can_fly;
    replica->creature.immunities = capture->immunities;
    replica->creature.pools = replica->defs->blank->pools | capture->resource_set
                                                                << FR_BUILT_IN_POOLS;
    for (uint32_t i = 0; i < replica->header.resource_count; i++) {
        const fr_pool_stats *stats = &replica->defs->pool_stats[FR_BUILT_IN_POOLS + i];
        replica->stats[stats->max] = capture->resources[i].base_max;
        replica->stats[stats->regen] = capture->resources[i].base_regen;
    }
}

static void restore_formulas(fr_replica *replica, const fr_capture *capture)
{
    const fr_fixed *values = capture->ability_values.items;
    for (uint32_t i = 0; i < replica->header.ability_count; i++) {
        replica->has_values[i] = false;
    }
    for (uint32_t i = 0; i < capture->ability_count; values += capture->ability_value_counts[i++]) {
        fr_ability_plan plan;
        fr_plan_ability(replica->defs, fr_defs_ability(replica->defs, capture->abilities[i]),
                        &plan);
        bool fits = plan.formula_count == capture->ability_value_counts[i];
        replica->has_values[capture->abilities[i] - 1] = fits;
        for (size_t at = 0; fits && at < plan.formula_count; at++) {
            fr_formula_set_value(plan.formulas[at], values[at]);
        }
    }
    replica->has_derived_stats = capture->has_derived_stats;
    replica->are_values_stale = replica->awaits_server = false;
}

/* Respawning is not predicted: a player who is down stays so until a capture says otherwise. */
static void restore_fighter(fray_world *world, fr_index index, const fr_capture *capture)
{
    fr_fighter *fighter = &world->fighters[index];
    world->entities[index].life = capture->is_down ? FR_LIFE_DEAD : FR_LIFE_ACTIVE;
    fighter->state = capture->is_down ? FRAY_COMBAT_DEAD : capture->combat_state;
    fighter->state_ends =
        fighter->state == FRAY_COMBAT_DEAD ? FR_NEVER : capture->combat_state_ends;
    fighter->promotion = capture->promotion;
}

static void restore_auras(fr_replica *replica, const fr_capture *capture)
{
    fray_world *world = replica->world;
    fr_aura_set_free(world, replica->index);
    world->aura_sets[replica->index] = (fr_aura_set){0};
    const fr_fixed *values = capture->aura_values.items;
    for (uint32_t i = 0; i < capture->aura_count; values += capture->aura_value_counts[i++]) {
        fr_aura_instance instance = capture->auras[i];
        instance.source = instance.source.id ? replica->player : (fray_entity){0};
        instance.started = world->now;
        instance.amounts = (fr_fixed *)values; /* only read */
        fr_aura_restore(world, replica->index, &instance, capture->aura_value_counts[i]);
    }
    fr_aura_changed(world, replica->index);
}

static fr_cast aimed(const fr_replica *replica, fr_cast cast)
{
    cast.has_point = fr_replica_is_for_ground(replica, cast.ability);
    cast.target = cast.has_point ? (fray_entity){0} : replica->player;
    return cast;
}

static void restore_caster(fr_replica *replica, const fr_capture *capture)
{
    fray_world *world = replica->world;
    fr_caster *caster = &world->casters[replica->index];
    fr_caster_free(world, replica->index);
    *caster = capture->caster;
    caster->cast = aimed(replica, capture->caster.cast);
    for (uint32_t i = 0; i < capture->cooldown_count; i++) {
        const fr_cooldown *cooldown = &capture->cooldowns[i];
        fr_cooldown_start(world, replica->index, cooldown->ability, cooldown->ready);
    }
    if (fr_caster_extra_edit(world, replica->index)) {
        *caster->extra = capture->caster_extra;
        caster->extra->queued = aimed(replica, capture->caster_extra.queued);
    }
}

static void set_level(fr_pool *pool, fr_pool_units level, int64_t ticks)
{
    pool->value = fr_min(level, pool->max);
    pool->since = ticks;
}

static void restore_vitals(fray_world *world, fr_index index, const fr_capture *capture)
{
    fr_vitals *vitals = &world->vitals[index];
    vitals->emotion = capture->emotion;
    vitals->rest = capture->rest;
    fr_vitals_refresh(world, index);
    set_level(fr_pool_of(world, index, FRAY_POOL_HP), INT64_MAX, capture->ticks);
    set_level(fr_pool_of(world, index, FRAY_POOL_MP), capture->mp, capture->ticks);
    set_level(fr_pool_of(world, index, FRAY_POOL_EP), capture->ep, capture->ticks);
    for (uint32_t pool = FR_BUILT_IN_POOLS; pool < world->pool_count; pool++) {
        set_level(fr_pool_of(world, index, (fray_pool)pool),
                  capture->resources[pool - FR_BUILT_IN_POOLS].level, capture->ticks);
    }
}

void fr_replica_restore(fr_replica *replica, const fr_capture *capture)
{
    restore_clock(replica, capture);
    restore_class(replica, capture);
    restore_formulas(replica, capture);
    fr_move_restore(replica->world, replica->index, &capture->body);
    restore_fighter(replica->world, replica->index, capture);
    restore_auras(replica, capture);
    restore_vitals(replica->world, replica->index, capture);
    restore_caster(replica, capture);
    fr_update_move_status(replica->world, replica->index);
}
