/* Changing tiles while a world runs, as doors do. */
#include "movement/tiles.h"

#include "movement/fit.h"
#include "movement/teleport.h"
#include "state/events.h"

/* No body reaches further than this from its centre to the centre of a tile that it covers. */
#define LARGEST_EXTENT (12 * FR_TILE)

/* The index of that tile's change in the sorted list, or where it would be inserted. */
static uint32_t find_change(const fr_movement *movement, uint32_t tile)
{
    uint32_t low = 0;
    for (uint32_t high = movement->changes.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (movement->changes.items[middle].tile < tile) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void fr_tile_store(fray_world *world, fr_cell cell, fray_tile tile)
{
    fr_movement *movement = world->movement;
    fr_tile_change change = {(uint32_t)(cell.y * world->zone->width + cell.x), (uint8_t)tile};
    uint32_t at = find_change(movement, change.tile);
    if (at < movement->changes.count && movement->changes.items[at].tile == change.tile) {
        FR_REMOVE(movement->changes, at);
    }
    uint8_t original = world->zone->tiles ? world->zone->tiles[change.tile] : FRAY_TILE_OPEN;
    if (tile == original || FR_INSERT(&world->store, movement->changes, at, change)) {
        fr_pathfinder_set_tile(&movement->pathfinder, cell, tile);
    }
}

static bool note_if_walled_in(void *context, fr_index index)
{
    fray_world *world = context;
    const fr_body *body = &world->bodies[index];
    return fr_body_fits(world, body, body->position) ||
           FR_PUSH(&world->store, world->movement->scratch, index);
}

void fr_move_set_tile(fray_world *world, int32_t x, int32_t y, fray_tile tile)
{
    fr_movement *movement = world->movement;
    fr_cell cell = {x, y};
    if (fr_grid_tile(fr_grid_of(world), cell) != tile) {
        fr_tile_store(world, cell, tile);
        movement->have_tiles_changed = true;
    }
    fray_event *event = fr_emit(world, FRAY_EVENT_TILE, FR_NOBODY, FR_NOBODY);
    event->point = (fray_point){x, y};
    event->value = fr_grid_tile(fr_grid_of(world), cell);

    movement->scratch.count = 0;
    fr_visit_near(world, fr_with_height(fr_footprint_center(cell, 1), 0), LARGEST_EXTENT,
                  note_if_walled_in, world);
    FR_EACH (const uint64_t, index, movement->scratch) {
        const fr_body *body = &world->bodies[*index];
        fr_move_jump_to(world, (fr_index)*index, fr_nearest_fit(world, body, body->position));
    }
}
