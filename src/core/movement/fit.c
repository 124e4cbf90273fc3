#include "movement/fit.h"

#include "movement/host_zone.h"
#include "space/circle.h"

bool fr_body_fits(const fray_world *world, const fr_body *body, fr_point at)
{
    if (fr_is_host_zone(world)) {
        return true;
    }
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
    if (fr_is_host_zone(world)) {
        return (fr_point){fr_clamp_coordinate(at.x), fr_clamp_coordinate(at.y)};
    }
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
