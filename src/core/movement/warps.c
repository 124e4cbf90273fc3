/* Players walking into warps. */
#include "expr/expr.h"
#include "movement/teleport.h"
#include "state/events.h"

bool fr_is_in_region(const fray_world *world, const fr_box *region, fr_position at)
{
    return fr_is_inside(world, *region, at) && at.x < region->x_max && at.y < region->y_max;
}

/* Samples the move once per tile, so that a fast body cannot skip over the warp. */
static bool enters_warp(const fray_world *world, const fr_warp *warp, fr_position from,
                        fr_point offset, fr_length rise)
{
    if (fr_is_in_region(world, warp->region, from)) {
        return false;
    }
    int64_t longest = fr_max(fr_max(fr_abs(offset.x), fr_abs(offset.y)), fr_abs(rise));
    int32_t samples = fr_tile_of((fr_length)longest - 1) + 1;
    for (int32_t i = 1; i <= samples; i++) {
        fr_position at = fr_shift(world, from, fr_point_scale(offset, i, samples));
        at.height += (fr_length)((int64_t)rise * i / samples);
        if (fr_is_in_region(world, warp->region, at)) {
            return true;
        }
    }
    return false;
}

fr_position fr_move_send(fray_world *world, fr_index index, const fr_location *to)
{
    fr_position point = {to->x, to->y, to->height};
    if (to->zone == 0 || to->zone == world->zone_number) {
        return fr_move_teleport(world, index, point);
    }
    fray_event *event = fr_emit(world, FRAY_EVENT_WARP, FR_NOBODY, index);
    event->value = to->zone;
    fr_event_at(event, point);
    return point;
}

static void go_through(fray_world *world, fr_index index, const fr_warp *warp)
{
    if (fr_expr_require(world, warp->condition, warp->refusal, fr_scope_of(index, index))) {
        fr_move_send(world, index, warp->to);
    } else {
        fr_emit_refusal(world, fr_entity_at(world, index), 0, FRAY_REFUSAL_CONDITION, 0, 0);
    }
}

void fr_take_warp(fray_world *world, fr_index index, fr_point offset, fr_length rise)
{
    fr_position from = fr_shift(world, fr_position_of(world, index), fr_point_negate(offset));
    from.height -= rise;
    for (size_t i = 0; i < world->zone->warp_count; i++) {
        const fr_warp *warp = &world->zone->warps[i];
        if (enters_warp(world, warp, from, offset, rise)) {
            go_through(world, index, warp);
            return;
        }
    }
}
