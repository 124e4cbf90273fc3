/* Makes the predictor's world, overwrites its player from captures, and steps it. */
#include "predict/replica.h"

#include "combat/fighter.h"
#include "combat/vitals.h"
#include "fray/world.h"
#include "movement/movement.h"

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
    status = make_class(replica) ? fray_world_create(&world, &replica->world) : FRAY_ERROR_MEMORY;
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
    world->cast_due[replica->index] = 0;
    world->aura_due[replica->index] = 0;
    world->upkeep_due[replica->index] = 0;
}

static void restore_class(fr_replica *replica, const fr_capture *capture)
{
    memcpy(replica->stats, capture->base_stats, sizeof capture->base_stats);
    replica->stats[FR_STAT_HP_MAX] = FR_FIXED_MAX; /* death is never predicted */
    replica->stats[FR_STAT_ACCURACY] = FR_ONE;
    replica->creature.attack = capture->attack;
    replica->creature.can_fly = capture->can_fly;
    replica->creature.immunities = capture->immunities;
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
    for (uint32_t i = 0; i < capture->aura_count; i++) {
        fr_aura_instance instance = capture->auras[i];
        instance.source = instance.source.id ? replica->player : (fray_entity){0};
        instance.started = world->now;
        fr_aura_restore(world, replica->index, &instance, 0);
    }
    fr_aura_changed(world, replica->index);
}

static bool is_for_ground(const fr_replica *replica, fray_def ability)
{
    return ability && fr_defs_ability(replica->defs, ability)->target == FRAY_TARGET_GROUND;
}

static fr_cast aimed(const fr_replica *replica, fr_cast cast)
{
    cast.has_point = is_for_ground(replica, cast.ability);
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
    caster->queued = fr_store_allocate(&world->store, 1, sizeof *caster->queued);
    if (caster->queued) {
        *caster->queued = aimed(replica, capture->queued);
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
}

void fr_replica_restore(fr_replica *replica, const fr_capture *capture)
{
    restore_clock(replica, capture);
    restore_class(replica, capture);
    fr_move_restore(replica->world, replica->index, &capture->body);
    restore_fighter(replica->world, replica->index, capture);
    restore_auras(replica, capture);
    restore_vitals(replica->world, replica->index, capture);
    restore_caster(replica, capture);
    fr_update_move_status(replica->world, replica->index);
}

/* The order with its target removed, as the replica can run it; of type 0 if it cannot. */
static fray_order predictable_order(const fr_replica *replica, const fray_order *given)
{
    fray_order order = {.type = given->type, .def = given->def, .value = given->value};
    if (order.type == FRAY_ORDER_USE && order.def && order.def <= replica->header.item_count) {
        order.type = FRAY_ORDER_CAST;
        order.def = fr_defs_item(replica->defs, given->def)->ability;
    }
    if (order.type == FRAY_ORDER_CAST && order.def && order.def <= replica->header.ability_count) {
        order.point = given->point;
        order.flags = given->flags & FRAY_ORDER_AT_POINT;
        return is_for_ground(replica, order.def) && !order.flags ? (fray_order){0} : order;
    }
    bool needs_no_target = order.type == FRAY_ORDER_STOP || order.type == FRAY_ORDER_RELEASE ||
                           order.type == FRAY_ORDER_POSTURE;
    return needs_no_target ? order : (fray_order){0};
}

bool fr_replica_is_stationary_cast(const fr_replica *replica, const fray_order *order)
{
    fray_order cast = predictable_order(replica, order);
    if (cast.type != FRAY_ORDER_CAST) {
        return false;
    }
    const fr_ability *ability = fr_defs_ability(replica->defs, cast.def);
    bool takes_time =
        ability->cast_time > 0 || ability->channel_time > 0 || ability->charge_time > 0;
    return takes_time && !ability->while_moving;
}

fray_status fr_replica_step(fr_replica *replica, const fray_input *input)
{
    fray_order steering = {.type = FRAY_ORDER_INPUT,
                           .flags = input->sprint ? FRAY_ORDER_SPRINT : 0,
                           .sequence = ++replica->sequence,
                           .actor = replica->player,
                           .point = input->direction};
    fray_status status = fray_world_submit(replica->world, &steering);
    for (size_t i = 0; i < input->order_count; i++) {
        fray_order order = predictable_order(replica, &input->orders[i]);
        order.actor = replica->player;
        order.sequence = steering.sequence;
        order.flags |= FRAY_ORDER_WITH_INPUT;
        /* A malformed order is ignored, as it is on the server. */
        if (order.type && fray_world_submit(replica->world, &order) == FRAY_ERROR_MEMORY) {
            status = FRAY_ERROR_MEMORY;
        }
    }
    fray_status stepped = fray_world_step(replica->world);
    return status == FRAY_OK ? stepped : status;
}
