/* Players walking into warps. */
#include "movement/teleport.h"
#include "state/events.h"

/* Excludes the far edges, so that a one-tile warp covers one tile. */
static bool is_in_warp(const fr_warp *warp, fr_point point)
{
    fr_box region = *warp->region;
    return point.x >= region.x_min && point.x < region.x_max && point.y >= region.y_min &&
           point.y < region.y_max;
}

/* Samples the move once per tile, so that a fast body cannot skip over the warp. */
static bool enters_warp(const fray_world *world, const fr_warp *warp, fr_point from,
                        fr_point offset)
{
    if (is_in_warp(warp, from)) {
        return false;
    }
    int32_t samples = fr_tile_of((fr_length)fr_max(fr_abs(offset.x), fr_abs(offset.y)) - 1) + 1;
    for (int32_t i = 1; i <= samples; i++) {
        if (is_in_warp(
                warp, fr_grid_shift(fr_grid_of(world), from, fr_point_scale(offset, i, samples)))) {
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
