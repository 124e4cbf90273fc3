#include "world/world.h"

#include "base/memory.h"
#include "base/sized.h"
#include "combat/combat.h"
#include "dialogue/talk.h"
#include "economy/trade.h"
#include "mind/mind.h"
#include "movement/movement.h"
#include "orders/queue.h"
#include "population/population.h"
#include "population/spawner.h"
#include "state/events.h"
#include "zone/zone.h"

uint32_t fray_simulation_version(void)
{
    return 2;
}

void fray_host_defaults_into(fray_host *def, size_t size)
{
    const fray_host defaults = {.struct_size = sizeof(fray_host)};
    fr_sized_start(def, size, &defaults, sizeof defaults);
}

void fray_world_defaults_into(fray_world_def *def, size_t size)
{
    const fray_world_def defaults = {.struct_size = sizeof(fray_world_def),
                                     .start_hour = FRAY_UNSET};
    fr_sized_start(def, size, &defaults, sizeof defaults);
}

bool fr_world_def_read(fray_world_def *whole, const fray_world_def *given)
{
    *whole = fray_world_defaults();
    if (!fr_sized_read(whole, sizeof *whole, given) || !whole->defs) {
        return false;
    }
    const fr_settings *settings = fr_defs_settings(whole->defs);
    whole->tick_rate = whole->tick_rate ? whole->tick_rate : settings->tick_rate;
    whole->zone = whole->zone ? whole->zone : (fray_def)fr_max(settings->start_zone, 1);
    if (whole->start_hour == FRAY_UNSET) {
        whole->start_hour = fr_fixed_out(settings->start_hour);
    }
    return whole->start_hour >= 0 && whole->start_hour < 24 &&
           whole->tick_rate >= FRAY_MIN_TICK_RATE && whole->tick_rate <= FRAY_MAX_TICK_RATE &&
           (!whole->host || fr_sized_check(whole->host, sizeof(fray_host)));
}

static uint32_t expected_population(const fr_zone *zone)
{
    int64_t count = 0;
    for (size_t i = 0; i < zone->spawner_count; i++) {
        count += zone->spawners[i].count;
    }
    return (uint32_t)count;
}

bool fr_world_open(fray_world *world, const fray_world_def *def)
{
    *world = (fray_world){
        .defs = def->defs,
        .settings = fr_defs_settings(def->defs),
        .zone = fr_defs_zone(def->defs, def->zone),
        .zone_number = def->zone,
        .host = fray_host_defaults(),
        .listener = fr_world_listen,
        .store = {.allocator = def->allocator},
        .random = {fr_mix(def->seed)},
        .keep_awake = def->keep_awake,
        .is_host_zone = fr_defs_zone(def->defs, def->zone)->movement == FRAY_MOVEMENT_HOST,
        .tick_rate = (uint32_t)def->tick_rate,
        .pool_count = def->defs->pools.names.count,
        .first_tick = def->first_tick,
        .start_hour = fr_fixed_from(def->start_hour),
    };
    fr_sized_read(&world->host, sizeof world->host, def->host);
    uint32_t capacity = (uint32_t)fr_max(def->capacity, expected_population(world->zone));
    return fr_events_create(world) && fr_order_queue_create(world) && fr_combat_create(world) &&
           fr_talks_create(world) && fr_trades_create(world) && fr_zone_state_create(world) &&
           fr_movement_create(world) && fr_mind_create(world) &&
           fr_population_create(world, capacity);
}

void fr_world_close(fray_world *world)
{

    fr_movement_destroy(world);
    fr_population_destroy(world);
    fr_store_destroy(&world->store);
}

fray_status fr_world_take_failure(fray_world *world)
{
    bool has_failed = world->store.has_failed;
    world->store.has_failed = false;
    return has_failed ? FRAY_ERROR_MEMORY : FRAY_OK;
}

fray_status fray_world_create(const fray_world_def *def, fray_world **world)
{
    fray_world_def whole;
    if (world) {
        *world = NULL;
    }
    if (!world || !fr_world_def_read(&whole, def)) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (!fray_defs_zone(whole.defs, whole.zone)) {
        return FRAY_ERROR_NOT_FOUND;
    }
    fray_world *made = fr_allocate(&whole.allocator, 1, sizeof *made);
    bool is_open = made && fr_world_open(made, &whole);
    if (is_open) {
        fr_spawners_match(made);
        fr_spawners_run(made);
    }
    if (!is_open || made->store.has_failed) {
        fray_world_destroy(made);
        return FRAY_ERROR_MEMORY;
    }
    *world = made;
    return FRAY_OK;
}

void fray_world_destroy(fray_world *world)
{
    if (world) {
        fray_allocator allocator = world->store.allocator;
        fr_world_close(world);
        fr_release(&allocator, world, 1, sizeof *world);
    }
}

const fray_defs *fray_world_defs(const fray_world *world)
{
    return world ? world->defs : NULL;
}

fray_def fray_world_zone(const fray_world *world)
{
    return world ? world->zone_number : 0;
}

int32_t fray_world_tick_rate(const fray_world *world)
{
    return world ? (int32_t)world->tick_rate : 0;
}

uint64_t fray_world_tick(const fray_world *world)
{
    return world ? world->first_tick + (uint64_t)world->ticks : 0;
}

double fray_world_time(const fray_world *world)
{
    return world ? (double)world->ticks / world->tick_rate : 0;
}

double fray_world_hour(const fray_world *world)
{
    return world ? fr_fixed_out(fr_hour(world)) : 0;
}

uint32_t fray_world_population(const fray_world *world)
{
    return world ? world->population : 0;
}

uint32_t fray_world_capacity(const fray_world *world)
{
    return world ? world->capacity : 0;
}
