/* Saving, loading and hashing movement. The index, sets and attacker lists are rebuilt on load. */
#include "archive/archive.h"

#include "fray/terrain.h"
#include "movement/fit.h"
#include "movement/host_zone.h"
#include "movement/slots.h"
#include "movement/tiles.h"

static void archive_change(fr_archive *archive, fray_world *world, uint32_t number)
{
    bool is_loading = fr_archive_is_loading(archive);
    fr_tile_change change =
        is_loading ? (fr_tile_change){0} : world->movement->changes.items[number];
    uint32_t width = (uint32_t)fr_max(world->zone->width, 1); /* a reload may give a host zone */
    uint16_t x = (uint16_t)(change.tile % width);
    uint16_t y = (uint16_t)(change.tile / width);
    fr_archive_u16(archive, &x);
    fr_archive_u16(archive, &y);
    fr_archive_u8(archive, &change.value, FRAY_TILE_LOW);
    /* The map may have been made smaller since. */
    if (is_loading && fr_grid_contains(fr_grid_of(world), (fr_cell){x, y})) {
        fr_tile_store(world, (fr_cell){x, y}, (fray_tile)change.value);
    }
}

static void archive_length(fr_archive *archive, fr_length *length, fr_length most)
{
    fr_archive_i32(archive, length);
    if (fr_archive_is_loading(archive) &&
        !fr_archive_check(archive, *length >= 0 && *length <= most)) {
        *length = 0;
    }
}

void fr_movement_archive(fr_archive *archive, fray_world *world)
{
    fr_movement *movement = world->movement;
    uint32_t count = movement->changes.count;
    fr_archive_u32(archive, &count);
    for (uint32_t i = 0;
         i < count && (!fr_archive_is_loading(archive) || fr_archive_check(archive, true)); i++) {
        archive_change(archive, world, i);
    }
    fr_archive_bool(archive, &movement->have_tiles_changed);
    archive_length(archive, &movement->max_radius, FRAY_MAX_BODY_SIZE * FR_TILE);
}

static void archive_body(fr_archive *archive, fr_body *body)
{
    fr_archive_point(archive, &body->position);
    fr_archive_point(archive, &body->facing);
    archive_length(archive, &body->step_wait, 1 << 28);
    fr_archive_u8(archive, &body->remainder, FRAY_MAX_TICK_RATE);
    body->is_flying = fr_archive_bit(archive, body->is_flying);
    body->is_locked = fr_archive_bit(archive, body->is_locked);
    body->is_exhausted = fr_archive_bit(archive, body->is_exhausted);
    body->has_moved = fr_archive_bit(archive, body->has_moved);
    body->is_moving = fr_archive_bit(archive, body->is_moving);
    body->is_sprinting = fr_archive_bit(archive, body->is_sprinting);
}

static void archive_mover(fr_archive *archive, fr_mover *mover)
{
    uint8_t *const bytes[] = {&mover->flags,       &mover->ring,          &mover->repath_timer,
                              &mover->pause_timer, &mover->squeeze_timer, &mover->separation_timer,
                              &mover->seek_timer,  &mover->layout_timer,  &mover->last_ring};
    for (size_t i = 0; i < sizeof bytes / sizeof bytes[0]; i++) {
        fr_archive_u8(archive, bytes[i], UINT8_MAX);
    }
    uint8_t blocked_count = mover->blocked_count;
    fr_archive_u8(archive, &blocked_count, UINT8_MAX);
    mover->blocked_count = blocked_count & 0xFU;
    fr_archive_u8(archive, &mover->goal, FR_GOAL_CHASE);
    fr_archive_entity(archive, &mover->target);
    fr_archive_entity(archive, &mover->leader);
    fr_archive_point(archive, &mover->aim);
    fr_archive_point(archive, &mover->slot);
    archive_length(archive, &mover->range, 1 << 30);
    archive_length(archive, &mover->pace, INT32_MAX);
    mover->is_for_one_tick = fr_archive_bit(archive, mover->is_for_one_tick);
    mover->has_route = fr_archive_bit(archive, mover->has_route);
    mover->needs_repath = fr_archive_bit(archive, mover->needs_repath);
    mover->is_partial = fr_archive_bit(archive, mover->is_partial);
    FR_ARCHIVE_LIST(archive, mover->route);
    FR_EACH (fr_point, point, mover->route) {
        fr_archive_point(archive, point);
    }
}

static void archive_queues(fr_archive *archive, fr_move_queues *queues)
{
    fr_archive_u32(archive, &queues->last_input);
    FR_ARCHIVE_LIST(archive, queues->inputs);
    FR_EACH (fr_input, input, queues->inputs) {
        fr_archive_u32(archive, &input->sequence);
        fr_archive_point(archive, &input->direction);
        fr_archive_bool(archive, &input->sprint);
    }
    FR_ARCHIVE_LIST(archive, queues->waypoints);
    FR_EACH (fr_waypoint, waypoint, queues->waypoints) {
        fr_archive_position(archive, &waypoint->point);
        fr_archive_u8(archive, &waypoint->flags, UINT8_MAX);
    }
}

void fr_movement_archive_creature(fr_archive *archive, fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    archive_body(archive, &world->bodies[index]);
    archive_mover(archive, mover);
    if (fr_archive_has_heights(archive)) {
        fr_host_archive_creature(archive, world, index);
    }

    bool are_slots_dirty = fr_bits_has(fr_set_of(world, FR_SET_SLOTS_DIRTY), index);
    fr_archive_bool(archive, &are_slots_dirty);
    if (are_slots_dirty && fr_archive_is_loading(archive)) {
        fr_bits_add(fr_set_of(world, FR_SET_SLOTS_DIRTY), index);
    }

    bool has_queues = mover->queues != NULL;
    fr_archive_bool(archive, &has_queues);
    fr_move_queues *queues = has_queues ? fr_move_queues_of(world, index) : NULL;
    if (queues) {
        archive_queues(archive, queues);
    } else if (has_queues) {
        fr_archive_out_of_memory(archive);
    }
}

/* New definitions may have changed its size, the map, or the kind of zone. */
static void restore_body(fray_world *world, fr_index index)
{
    fr_body *body = &world->bodies[index];
    fr_mover *mover = &world->movers[index];
    fr_body_shape(world, body, fr_def_of(world, index));
    fr_point position = fr_nearest_fit(world, body, body->position);
    mover->needs_repath = mover->needs_repath || !fr_point_equal(position, body->position);
    body->position = position;
    fr_spatial_add(&world->movement->index, index, fr_kind_of(world, index),
                   fr_index_position(world, position));
    if (fr_is_on_tiles(world)) {
        mover->ring = FR_RING_NONE;
        mover->separation_timer = 0;
    } else {
        body->step_wait = 0;
    }
    if (!world->entities[index].is_player) {
        world->movement->max_radius = (fr_length)fr_max(world->movement->max_radius, body->radius);
    }
}

static void restore_links(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    fr_index target = fr_index_of(world, mover->target);
    if (target == FR_NOBODY) {
        mover->ring = FR_RING_NONE;
    } else if (mover->ring != FR_RING_NONE) {
        fr_slot_link(world, index, target);
    }
    fr_bits_add(fr_set_of(world, FR_SET_BUSY), index);
    if (mover->goal == FR_GOAL_CHASE) {
        fr_bits_add(fr_set_of(world, FR_SET_CHASING), index);
    }
    if (mover->queues) {
        fr_bits_add(fr_set_of(world, FR_SET_HAS_INPUT), index);
    }
}

void fr_movement_loaded(fray_world *world)
{
    FR_EACH_BIT (index, world->present, world->index_limit) {
        world->movers[index].first_attacker = FR_NOBODY;
        restore_body(world, index);
    }
    FR_EACH_BIT (index, world->present, world->index_limit) {
        restore_links(world, index);
    }
}
