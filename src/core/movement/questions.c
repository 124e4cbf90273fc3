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

static void visit_kinds(const fray_world *world, uint8_t kinds, fr_point center, fr_length radius,
                        fr_visitor *visit, void *context)
{
    const fr_spatial_index *index = &world->movement->index;
    fr_squares squares = fr_squares_near(index, center, radius);
    squares.kinds = kinds;
    for (fr_index member = fr_squares_next(&squares); member != FR_LIST_END;
         member = fr_squares_after(&squares, member)) {
        const fr_entry *entry = &index->entries[member];
        if ((entry->kind & kinds) &&
            fr_grid_is_within(index->grid, center, entry->position, radius) &&
            !visit(context, member)) {
            return;
        }
    }
}

void fr_visit_near(const fray_world *world, fr_point center, fr_length radius, fr_visitor *visit,
                   void *context)
{
    visit_kinds(world, FR_EVERY_KIND, center, radius, visit, context);
}

/* Among players and their pets, parties decide and not factions. */
static uint8_t kinds_hostile_to(const fray_world *world, fr_index index)
{
    const fr_entity_info *info = &world->entities[index];
    if (info->is_players_side && world->zone->pvp) {
        return FR_EVERY_KIND;
    }
    uint8_t kinds = FR_EVERY_KIND;
    for (uint32_t faction = 0; faction < FR_FACTIONS_APART; faction++) {
        bool is_known = faction < world->defs->factions.names.count;
        if (!is_known || fr_defs_allied(world->defs, info->faction, faction)) {
            kinds ^= fr_kind_of_faction(faction);
        }
    }
    return kinds;
}

void fr_visit_hostiles(const fray_world *world, fr_index index, fr_length radius, fr_visitor *visit,
                       void *context)
{
    visit_kinds(world, kinds_hostile_to(world, index), world->bodies[index].position, radius, visit,
                context);
}
