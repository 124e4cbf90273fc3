/* Spatial queries: distance, sight and who is nearby. */
#include "movement/fit.h"
#include "movement/host_zone.h"
#include "space/nearby.h"
#include "space/sight.h"

fr_position fr_zone_start(const fray_world *world)
{
    return world->movement->start;
}

fr_position fr_shift(const fray_world *world, fr_position point, fr_point offset)
{
    return fr_with_height(fr_grid_shift(fr_grid_of(world), fr_flat(point), offset), point.height);
}

fr_point fr_offset(const fray_world *world, fr_position from, fr_position to)
{
    return fr_grid_offset(fr_grid_of(world), fr_flat(from), fr_flat(to));
}

fr_length fr_rise(const fray_world *world, fr_position from, fr_position to)
{
    return fr_is_host_zone(world) ? to.height - from.height : 0;
}

static int64_t distance_squared(const fray_world *world, fr_position from, fr_position to)
{
    return fr_length_squared_3d(fr_offset(world, from, to), fr_rise(world, from, to));
}

fr_length fr_distance(const fray_world *world, fr_position from, fr_position to)
{
    return (fr_length)fr_square_root(distance_squared(world, from, to));
}

bool fr_is_within(const fray_world *world, fr_position from, fr_position to, fr_length distance)
{
    return distance_squared(world, from, to) <= fr_squared(distance);
}

fr_length fr_distance_outside(const fray_world *world, fr_box region, fr_position position)
{
    /* Measured from the centre, so that a wrapping zone's shortest offset is used. */
    fr_position center = fr_box_center(region, position.height);
    fr_point offset = fr_offset(world, center, position);
    offset.x -= (fr_length)fr_clamp(offset.x, region.x_min - center.x, region.x_max - center.x);
    offset.y -= (fr_length)fr_clamp(offset.y, region.y_min - center.y, region.y_max - center.y);
    return (fr_length)fr_square_root(
        fr_length_squared_3d(offset, fr_rise(world, center, position)));
}

bool fr_is_inside(const fray_world *world, fr_box region, fr_position position)
{
    bool is_on_level = !fr_is_host_zone(world) || (position.height >= region.height_min &&
                                                   position.height <= region.height_max);
    return is_on_level && position.x >= region.x_min && position.x <= region.x_max &&
           position.y >= region.y_min && position.y <= region.y_max;
}

bool fr_is_at(const fray_world *world, fr_index index, fr_position position)
{
    const fr_body *body = &world->bodies[index];
    if (fr_is_on_tiles(world)) {
        return fr_cell_equal(fr_corner_of(body),
                             fr_footprint_corner(fr_flat(position), body->size));
    }
    if (fr_is_host_zone(world)) {
        /* The host's ground may lie somewhat above or below the point. */
        return fr_point_is_within(fr_point_subtract(fr_flat(position), body->position),
                                  FR_TILE / 4) &&
               fr_abs(position.height - world->heights[index]) <= FR_TILE;
    }
    return fr_distance(world, fr_position_of(world, index), position) <= FR_TILE / 8;
}

bool fr_has_sight(const fray_world *world, fr_position from, fr_position to)
{
    if (fr_is_host_zone(world)) {
        return fr_host_has_sight(world, from, to);
    }
    return fr_grid_has_sight(fr_grid_of(world), fr_flat(from), fr_flat(to));
}

bool fr_can_see(const fray_world *world, fr_index index, fr_index other)
{
    if (fr_is_host_zone(world)) {
        return fr_host_can_see(world, index, other);
    }
    return fr_has_sight(world, fr_position_of(world, index), fr_position_of(world, other));
}

bool fr_fits(const fray_world *world, const fr_creature *def, fr_position at)
{
    fr_body body = {.is_flying = def->flying};
    fr_body_shape(world, &body, def);
    return fr_body_fits(world, &body, fr_flat(at));
}

bool fr_can_walk_to(const fray_world *world, fr_index index, fr_position to)
{
    if (fr_is_host_zone(world)) {
        return fr_host_has_path(world, index, fr_position_of(world, index), to);
    }
    fr_pathfinder *pathfinder = &world->movement->pathfinder;
    const fr_body *body = &world->bodies[index];
    fr_layer *layer = fr_layer_of(world, body);
    fr_cell start = fr_corner_of(body);
    return layer && fr_pathfinder_move_into(pathfinder, layer, FR_ANY_REGION, &start) &&
           fr_pathfinder_region(pathfinder, layer, start) ==
               fr_pathfinder_region(pathfinder, layer,
                                    fr_footprint_corner(fr_flat(to), body->size));
}

static void visit_index(const fray_world *world, uint8_t kinds, fr_point center, fr_length radius,
                        fr_visitor *visit, void *context)
{
    fr_spatial_visit(&world->movement->index, center, radius, kinds, visit, context);
}

/* A host zone's index wraps and knows no heights, so it finds some who are not near at all. */
typedef struct true_distance_filter {
    const fray_world *world;
    fr_position center;
    fr_length radius;
    bool ignores_height;
    fr_visitor *visit;
    void *context;
} true_distance_filter;

static bool visit_if_near(void *context, fr_index index)
{
    const true_distance_filter *filter = context;
    fr_position at = fr_position_of(filter->world, index);
    at.height = filter->ignores_height ? filter->center.height : at.height;
    return !fr_is_within(filter->world, filter->center, at, filter->radius) ||
           filter->visit(filter->context, index);
}

static void visit_kinds(const fray_world *world, uint8_t kinds, fr_position center,
                        fr_length radius, fr_visitor *visit, void *context)
{
    if (!fr_is_host_zone(world)) {
        visit_index(world, kinds, fr_flat(center), radius, visit, context);
        return;
    }
    true_distance_filter filter = {world, center, radius, false, visit, context};
    visit_index(world, kinds, fr_index_position(world, fr_flat(center)), radius, visit_if_near,
                &filter);
}

void fr_visit_column(const fray_world *world, fr_point center, fr_length radius, fr_visitor *visit,
                     void *context)
{
    true_distance_filter filter = {world, fr_with_height(center, 0), radius, true, visit, context};
    visit_index(world, FR_EVERY_KIND, fr_index_position(world, center), radius, visit_if_near,
                &filter);
}

void fr_visit_near(const fray_world *world, fr_position center, fr_length radius, fr_visitor *visit,
                   void *context)
{
    visit_kinds(world, FR_EVERY_KIND, center, radius, visit, context);
}

/* The kinds of the index that hold only its allies. The last kind is shared, so it never counts. */
static uint8_t allied_kinds(const fray_world *world, fr_index index)
{
    uint32_t count = (uint32_t)fr_min(world->defs->factions.names.count, FR_INDEXED_FACTIONS);
    uint8_t kinds = 0;
    for (uint32_t faction = 0; faction < count; faction++) {
        if (fr_defs_allied(world->defs, world->entities[index].faction, faction)) {
            kinds |= fr_kind_of_faction(faction);
        }
    }
    return kinds;
}

void fr_visit_hostiles(const fray_world *world, fr_index index, fr_length radius, fr_visitor *visit,
                       void *context)
{
    /* Among players and their pets, parties decide and not factions. */
    bool has_rivals = world->entities[index].is_players_side && world->zone->pvp;
    uint8_t kinds = has_rivals ? FR_EVERY_KIND : FR_EVERY_KIND ^ allied_kinds(world, index);
    visit_kinds(world, kinds, fr_position_of(world, index), radius, visit, context);
}

void fr_visit_allies(const fray_world *world, fr_index index, fr_length radius, fr_visitor *visit,
                     void *context)
{
    uint8_t kinds = allied_kinds(world, index) | fr_kind_of(world, index) |
                    fr_kind_of_faction(FR_INDEXED_FACTIONS);
    visit_kinds(world, kinds, fr_position_of(world, index), radius, visit, context);
}
