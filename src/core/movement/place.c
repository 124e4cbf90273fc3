#include "movement/place.h"

#include "movement/crowd.h"
#include "movement/slots.h"
#include "space/circle.h"
#include "state/events.h"

/* No body reaches further than this from its centre to the centre of a tile that it covers. */
#define WIDEST_COVER (12 * FR_TILE)

bool fr_body_fits(const fray_world *world, const fr_body *body, fr_point at)
{
    const fr_mask *mask = fr_mask_of(world, body);
    if (fr_is_on_tiles(world)) {
        return fr_footprint_is_open(mask, fr_footprint_corner(at, body->size), body->size);
    }
    return fr_circle_fits(mask, at, body->radius);
}

fr_point fr_fit_within(const fray_world *world, const fr_body *body, fr_cell corner,
                       fr_point wanted)
{
    const fr_grid *grid = fr_grid_of(world);
    fr_point center = fr_footprint_center(corner, body->size);
    fr_point offset = fr_grid_offset(grid, center, wanted);
    int64_t slack = (int64_t)body->size * FR_HALF_TILE - fr_max(body->radius, FR_MIN_RADIUS);
    slack = fr_is_on_tiles(world) ? 0 : slack;
    return fr_grid_shift(grid, center,
                         (fr_point){(fr_length)fr_clamp(offset.x, -slack, slack),
                                    (fr_length)fr_clamp(offset.y, -slack, slack)});
}

fr_point fr_nearest_fit(const fray_world *world, const fr_body *body, fr_point at)
{
    at = fr_grid_confine(fr_grid_of(world), at);
    fr_cell corner = fr_footprint_corner(at, body->size);
    if (fr_body_fits(world, body, at)) {
        return fr_is_on_tiles(world) ? fr_fit_within(world, body, corner, at) : at;
    }
    fr_layer *layer = fr_layer_of(world, body);
    if (layer &&
        fr_pathfinder_move_into(&world->movement->pathfinder, layer, FR_ANY_REGION, &corner)) {
        return fr_fit_within(world, body, corner, at);
    }
    return fr_grid_confine(fr_grid_of(world), fr_fit_within(world, body, corner, at));
}

void fr_move_disturb(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    mover->is_stale = true;
    mover->pause = 0;
    fr_slot_redeal(world, index);
    fr_slots_redeal_round(world, index);
    fr_crowd_stir(world, index);
    fr_bits_add(fr_set_of(world, FR_SET_BUSY), index);
}

static void jump_to(fray_world *world, fr_index index, fr_point position)
{
    world->bodies[index].position = position;
    fr_spatial_move(&world->movement->index, index, position);
    fr_move_disturb(world, index);
    fr_emit(world, FRAY_EVENT_TELEPORT, FR_NOBODY, index)->point = fr_point_out(position);
}

fr_position fr_move_teleport(fray_world *world, fr_index index, fr_position to)
{
    if (fr_move_goal(world, index) == FR_GOAL_WALK) {
        fr_move_stop(world, index);
    }
    jump_to(world, index, fr_nearest_fit(world, &world->bodies[index], fr_flat(to)));
    return fr_position_of(world, index);
}

/* As much of the offset as can be gone in whole steps along its line. */
static fr_point shove_on_tiles(const fr_mask *mask, const fr_body *body, fr_point offset)
{
    fr_cell start = fr_corner_of(body);
    fr_cell at = start;
    int32_t steps =
        fr_tile_of((fr_length)fr_max(fr_abs(offset.x), fr_abs(offset.y)) + FR_HALF_TILE);
    fr_length longer = (fr_length)fr_max(fr_abs(offset.x), fr_abs(offset.y));
    for (int32_t i = 1; i <= steps; i++) {
        fr_point along = fr_point_add(body->position, fr_point_scale(offset, i * FR_TILE, longer));
        fr_cell next = fr_footprint_corner(along, body->size);
        if (!fr_step_is_open(mask, at, body->size, (fr_cell){next.x - at.x, next.y - at.y})) {
            break;
        }
        at = next;
    }
    return (fr_point){(at.x - start.x) * FR_TILE, (at.y - start.y) * FR_TILE};
}

void fr_move_shove(fray_world *world, fr_index index, fr_point offset)
{
    const fr_body *body = &world->bodies[index];
    const fr_mask *mask = fr_mask_of(world, body);
    offset = fr_point_limit(offset, FRAY_MAX_ZONE_SIDE * FR_TILE);
    fr_point moved = fr_is_on_tiles(world)
                         ? shove_on_tiles(mask, body, offset)
                         : fr_circle_advance(mask, body->position, offset, body->radius);
    jump_to(world, index, fr_grid_shift(fr_grid_of(world), body->position, moved));
}

void fr_move_restore(fray_world *world, fr_index index, const fr_body *body)
{
    fr_point position = fr_grid_confine(fr_grid_of(world), body->position);
    world->bodies[index] = *body;
    world->bodies[index].position = position;
    fr_spatial_move(&world->movement->index, index, position);
    fr_move_disturb(world, index);
}

bool fr_move_set_flying(fray_world *world, fr_index index, bool is_flying)
{
    fr_body changed = world->bodies[index];
    changed.is_flying = is_flying;
    if (!is_flying && !fr_body_fits(world, &changed, changed.position)) {
        return false;
    }
    world->bodies[index] = changed;
    fr_move_disturb(world, index);
    return true;
}

void fr_move_face(fray_world *world, fr_index index, fr_position at)
{
    fr_body *body = &world->bodies[index];
    fr_point offset = fr_offset(world, fr_position_of(world, index), at);
    if (!fr_point_is_zero(offset)) {
        body->facing = fr_direction(offset);
    }
}

/* Where that tile's change is in the list, or would go. */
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

void fr_ground_change(fray_world *world, fr_cell cell, fray_tile tile)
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
        fr_ground_change(world, cell, tile);
        movement->has_ground_changed = true;
    }
    fray_event *event = fr_emit(world, FRAY_EVENT_TILE, FR_NOBODY, FR_NOBODY);
    event->point = (fray_point){x, y};
    event->value = fr_grid_tile(fr_grid_of(world), cell);

    movement->scratch.count = 0;
    fr_visit_near(world, fr_with_height(fr_footprint_center(cell, 1), 0), WIDEST_COVER,
                  note_if_walled_in, world);
    FR_EACH (const uint64_t, index, movement->scratch) {
        const fr_body *body = &world->bodies[*index];
        jump_to(world, (fr_index)*index, fr_nearest_fit(world, body, body->position));
    }
}

/* Without its far edges, so that a warp of one tile is one tile. */
static bool is_in_warp(const fr_warp *warp, fr_point point)
{
    fr_box region = *warp->region;
    return point.x >= region.x_min && point.x < region.x_max && point.y >= region.y_min &&
           point.y < region.y_max;
}

/* Looks a tile at a time, so that a runner cannot leap over it. */
static bool enters_warp(const fray_world *world, const fr_warp *warp, fr_point from,
                        fr_point offset)
{
    if (is_in_warp(warp, from)) {
        return false;
    }
    int32_t looks = fr_tile_of((fr_length)fr_max(fr_abs(offset.x), fr_abs(offset.y)) - 1) + 1;
    for (int32_t i = 1; i <= looks; i++) {
        if (is_in_warp(warp,
                       fr_grid_shift(fr_grid_of(world), from, fr_point_scale(offset, i, looks)))) {
            return true;
        }
    }
    return false;
}

static void go_through(fray_world *world, fr_index index, const fr_location *to)
{
    fr_position point = {to->x, to->y, to->height};
    if (to->zone == 0 || to->zone == world->zone_number) {
        fr_move_teleport(world, index, point);
        return;
    }
    fray_event *event = fr_emit(world, FRAY_EVENT_WARP, FR_NOBODY, index);
    event->value = to->zone;
    fr_event_at(event, point);
}

void fr_take_warp(fray_world *world, fr_index index, fr_point offset)
{
    fr_point from =
        fr_grid_shift(fr_grid_of(world), world->bodies[index].position, fr_point_negate(offset));
    for (size_t i = 0; i < world->zone->warp_count; i++) {
        const fr_warp *warp = &world->zone->warps[i];
        if (enters_warp(world, warp, from, offset)) {
            go_through(world, index, warp->to);
            return;
        }
    }
}
