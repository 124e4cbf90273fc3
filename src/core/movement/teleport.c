/* Instant changes to a body: teleports, shoves, taking off and turning. */
#include "movement/teleport.h"

#include "movement/crowd.h"
#include "movement/fit.h"
#include "movement/host_zone.h"
#include "movement/slots.h"
#include "space/circle.h"
#include "state/events.h"

void fr_move_invalidate(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    mover->needs_repath = true;
    mover->pause_timer = 0;
    fr_slot_invalidate(world, index);
    fr_slots_invalidate_around(world, index);
    fr_crowd_on_moved(world, index);
    fr_bits_add(fr_set_of(world, FR_SET_BUSY), index);
}

void fr_move_jump_to(fray_world *world, fr_index index, fr_point position)
{
    world->bodies[index].position = position;
    fr_spatial_move(&world->movement->index, index, position);
    fr_move_invalidate(world, index);
    fr_emit(world, FRAY_EVENT_TELEPORT, FR_NOBODY, index)->point = fr_point_out(position);
}

fr_position fr_move_teleport(fray_world *world, fr_index index, fr_position to)
{
    if (fr_move_goal(world, index) == FR_GOAL_WALK) {
        fr_move_stop(world, index);
    }
    if (fr_is_host_zone(world)) {
        fr_host_teleport(world, index, to);
        return fr_clamp_position(to);
    }
    fr_move_jump_to(world, index, fr_nearest_fit(world, &world->bodies[index], fr_flat(to)));
    return fr_position_of(world, index);
}

/* The part of the offset that whole, open steps along its line can cover. */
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
    if (fr_is_host_zone(world)) {
        fr_host_shove(world, index, offset);
        return;
    }
    fr_point moved = fr_is_on_tiles(world)
                         ? shove_on_tiles(mask, body, offset)
                         : fr_circle_advance(mask, body->position, offset, body->radius);
    fr_move_jump_to(world, index, fr_grid_shift(fr_grid_of(world), body->position, moved));
}

void fr_move_restore(fray_world *world, fr_index index, const fr_body *body)
{
    fr_point position = fr_grid_confine(fr_grid_of(world), body->position);
    world->bodies[index] = *body;
    world->bodies[index].position = position;
    fr_spatial_move(&world->movement->index, index, position);
    fr_move_invalidate(world, index);
}

bool fr_move_set_flying(fray_world *world, fr_index index, bool is_flying)
{
    fr_body changed = world->bodies[index];
    changed.is_flying = is_flying;
    if (!is_flying && !fr_body_fits(world, &changed, changed.position)) {
        return false;
    }
    world->bodies[index] = changed;
    fr_move_invalidate(world, index);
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
