/* Creating and destroying movement state, for a world and for each creature. */
#include "base/memory.h"
#include "movement/fit.h"
#include "movement/host_zone.h"
#include "movement/slots.h"
#include "movement/state.h"
#include "movement/teleport.h"

static size_t tile_count(const fr_grid *grid)
{
    return (size_t)grid->width * (size_t)grid->height;
}

static fr_motor_rules rules_of(const fray_world *world)
{
    return (fr_motor_rules){
        .grid = fr_grid_of(world),
        .tick_rate = world->tick_rate,
        .on_tiles = world->zone->movement == FRAY_MOVEMENT_TILE,
        .beat = fr_beat_length(world->zone->step_time),
        .sprint_multiplier = world->settings->sprint_multiplier,
        .sprint_cost = world->settings->sprint_cost,
        .sprint_restart = world->settings->sprint_restart,
    };
}

/* Without a `start` key: the tile of the largest open region that is nearest the zone's middle. */
static bool find_start(fray_world *world)
{
    fr_pathfinder *pathfinder = &world->movement->pathfinder;
    fr_layer *layer = fr_pathfinder_layer(pathfinder, 1, false);
    fr_cell cell = {pathfinder->grid.width / 2, pathfinder->grid.height / 2};
    if (layer) {
        (void)fr_pathfinder_move_into(pathfinder, layer,
                                      fr_pathfinder_largest_region(pathfinder, layer), &cell);
    }
    world->movement->start =
        world->zone->start ? *world->zone->start : fr_with_height(fr_footprint_center(cell, 1), 0);
    return !pathfinder->store.has_failed;
}

static bool create_terrain(fray_world *world)
{
    const fray_allocator *allocator = &world->store.allocator;
    const fr_zone *zone = world->zone;
    fr_movement *movement = world->movement;
    if (!fr_pathfinder_create(&movement->pathfinder, allocator, zone->width, zone->height,
                              zone->wrap, zone->tiles) ||
        !fr_spatial_create(&movement->index, allocator, &movement->pathfinder.grid)) {
        return false;
    }
    if (movement->rules.on_tiles) {
        movement->reservations = fr_allocate(allocator, tile_count(&movement->pathfinder.grid), 1);
        if (!movement->reservations) {
            return false;
        }
    }
    return find_start(world);
}

/* The pathfinder stays zeroed: a grid of no tiles, which does not wrap. */
static bool create_for_host(fray_world *world)
{
    fr_movement *movement = world->movement;
    movement->start = world->zone->start ? *world->zone->start : (fr_position){0};
    movement->index_grid =
        (fr_grid){.width = FR_HOST_INDEX_SIDE, .height = FR_HOST_INDEX_SIDE, .wraps = true};
    return fr_spatial_create(&movement->index, &world->store.allocator, &movement->index_grid);
}

bool fr_movement_create(fray_world *world)
{
    world->movement = fr_allocate(&world->store.allocator, 1, sizeof *world->movement);
    if (!world->movement) {
        return false;
    }
    world->movement->rules = rules_of(world);
    return (fr_is_host_zone(world) ? create_for_host(world) : create_terrain(world)) &&
           fr_movement_reserve(world, world->capacity);
}

void fr_movement_destroy(fray_world *world)
{
    const fray_allocator *allocator = &world->store.allocator;
    fr_movement *movement = world->movement;
    if (!movement) {
        return;
    }
    for (int set = 0; set < FR_SET_COUNT; set++) {
        fr_release(allocator, movement->sets[set], movement->set_words[set], sizeof(uint64_t));
    }
    fr_release(allocator, movement->reservations, tile_count(&movement->pathfinder.grid), 1);
    fr_spatial_destroy(&movement->index, allocator);
    fr_pathfinder_destroy(&movement->pathfinder);
    fr_release(allocator, movement, 1, sizeof *movement);
    world->movement = NULL;
}

bool fr_movement_reserve(fray_world *world, uint32_t capacity)
{
    const fray_allocator *allocator = &world->store.allocator;
    fr_movement *movement = world->movement;
    uint32_t words = (capacity + 63) / 64;
    for (int set = 0; set < FR_SET_COUNT; set++) {
        if (movement->set_words[set] >= words) {
            continue;
        }
        uint64_t *grown =
            fr_grow(allocator, movement->sets[set], movement->set_words[set], words, sizeof *grown);
        if (!grown) {
            return false;
        }
        movement->sets[set] = grown;
        movement->set_words[set] = words;
    }
    return fr_spatial_reserve(&movement->index, allocator, capacity);
}

void fr_body_shape(const fray_world *world, fr_body *body, const fr_creature *def)
{
    body->radius = def->radius;
    int32_t circle_size = fr_tile_of(2 * def->radius - 1) + 1;
    body->size = (uint8_t)(fr_is_on_tiles(world) ? def->size : circle_size);
}

void fr_movement_spawn(fray_world *world, fr_index index, fr_position at)
{
    const fr_creature *def = fr_def_of(world, index);
    fr_body *body = &world->bodies[index];
    fr_body_shape(world, body, def);
    body->is_flying = def->flying;
    body->facing = (fr_point){0, FR_TILE};
    body->position = fr_nearest_fit(world, body, fr_flat(at));
    world->movers[index] = (fr_mover){.pace = FR_ONE, .first_attacker = FR_NOBODY};
    fr_spatial_add(&world->movement->index, index, fr_kind_of(world, index),
                   fr_index_position(world, body->position));
    if (fr_is_host_zone(world)) {
        world->heights[index] = fr_clamp_coordinate(at.height);
    }
    if (!world->entities[index].is_player) {
        world->movement->max_radius = (fr_length)fr_max(world->movement->max_radius, body->radius);
    }
    fr_move_invalidate(world, index);
}

fr_move_queues *fr_move_queues_of(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    if (!mover->queues) {
        mover->queues = fr_store_allocate(&world->store, 1, sizeof *mover->queues);
    }
    return mover->queues;
}

void fr_movement_despawn(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    fr_move_stop(world, index);
    while (mover->first_attacker != FR_NOBODY) {
        fr_slot_release(world, mover->first_attacker);
    }
    if (mover->queues) {
        FR_FREE(&world->store, mover->queues->inputs);
        FR_FREE(&world->store, mover->queues->waypoints);
        fr_store_free(&world->store, mover->queues, 1, sizeof *mover->queues);
        mover->queues = NULL;
    }
    fr_spatial_remove(&world->movement->index, index);
    for (int set = 0; set < FR_SET_COUNT; set++) {
        fr_bits_remove(world->movement->sets[set], index);
    }
}
