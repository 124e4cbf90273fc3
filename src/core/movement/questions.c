/* What the rest of the core asks about space. */
#include "movement/place.h"
#include "space/sight.h"

fr_point fr_zone_start(const fray_world *world)
{
    return world->movement->start;
}

fr_point fr_shift(const fray_world *world, fr_point point, fr_point offset)
{
    return fr_grid_shift(fr_grid_of(world), point, offset);
}

fr_point fr_offset(const fray_world *world, fr_point from, fr_point to)
{
    return fr_grid_offset(fr_grid_of(world), from, to);
}

fr_length fr_distance(const fray_world *world, fr_point from, fr_point to)
{
    return fr_grid_distance(fr_grid_of(world), from, to);
}

bool fr_is_within(const fray_world *world, fr_point from, fr_point to, fr_length distance)
{
    return fr_grid_is_within(fr_grid_of(world), from, to, distance);
}

bool fr_has_sight(const fray_world *world, fr_point from, fr_point to)
{
    return fr_grid_has_sight(fr_grid_of(world), from, to);
}

bool fr_fits(const fray_world *world, const fr_creature *def, fr_point at)
{
    fr_body body = {.is_flying = def->flying};
    fr_body_shape(world, &body, def);
    return fr_body_fits(world, &body, at);
}

bool fr_can_walk_to(const fray_world *world, fr_index index, fr_point to)
{
    fr_atlas *atlas = &world->movement->atlas;
    const fr_body *body = &world->bodies[index];
    fr_layer *layer = fr_layer_of(world, body);
    fr_cell start = fr_corner_of(body);
    return layer && fr_atlas_move_into(atlas, layer, FR_ANY_REGION, &start) &&
           fr_atlas_region(atlas, layer, start) ==
               fr_atlas_region(atlas, layer, fr_footprint_corner(to, body->size));
}

void fr_visit_near(const fray_world *world, fr_point center, fr_length radius, fr_visitor *visit,
                   void *context)
{
    const fr_spatial_index *index = &world->movement->index;
    fr_squares squares = fr_squares_near(index, center, radius);
    for (fr_index member = fr_squares_next(&squares); member != FR_LIST_END;
         member = fr_squares_after(&squares, member)) {
        if (fr_grid_is_within(index->grid, center, index->entries[member].position, radius) &&
            !visit(context, member)) {
            return;
        }
    }
}
