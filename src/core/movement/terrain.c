/* The public terrain and path queries. */
#include "fray/terrain.h"

#include "base/sized.h"
#include "fray/creature.h"
#include "movement/state.h"
#include "space/sight.h"

#define ROOT_OF_TWO 1.4142135623730951

fray_tile fray_world_tile(const fray_world *world, int32_t x, int32_t y)
{
    if (world && fr_is_host_zone(world)) {
        return FRAY_TILE_OPEN;
    }
    return world ? fr_grid_tile(fr_grid_of(world), (fr_cell){x, y}) : FRAY_TILE_WALL;
}

const uint8_t *fray_world_tiles(const fray_world *world)
{
    return world ? fr_grid_of(world)->tiles : NULL;
}

fray_point fray_world_start(const fray_world *world)
{
    return fr_point_out(world ? fr_flat(fr_zone_start(world)) : FR_NO_MOVE);
}

static fr_point offset_between(const fray_world *world, fray_point from, fray_point to)
{
    return world ? fr_grid_offset(fr_grid_of(world), fr_point_from(from), fr_point_from(to))
                 : FR_NO_MOVE;
}

fray_point fray_world_offset(const fray_world *world, fray_point from, fray_point to)
{
    return fr_point_out(offset_between(world, from, to));
}

double fray_world_distance(const fray_world *world, fray_point from, fray_point to)
{
    return fr_length_out(fr_point_length(offset_between(world, from, to)));
}

bool fray_world_has_sight(const fray_world *world, fray_point from, fray_point to)
{
    return world && (fr_is_host_zone(world) ||
                     fr_grid_has_sight(fr_grid_of(world), fr_point_from(from), fr_point_from(to)));
}

void fray_path_defaults_into(fray_path *def, size_t size)
{
    const fray_path defaults = {.struct_size = sizeof(fray_path), .size = 1};
    fr_sized_start(def, size, &defaults, sizeof defaults);
}

static bool is_valid(const fray_path *path)
{
    return path->size >= 1 && path->size <= FRAY_MAX_BODY_SIZE && fr_is_finite(path->from.x) &&
           fr_is_finite(path->from.y) && fr_is_finite(path->to.x) && fr_is_finite(path->to.y);
}

static void describe(const fr_grid *grid, const fr_path *found, fray_path *path)
{
    fr_cell at = found->start;
    int64_t steps[2] = {0, 0}; /* straight and diagonal */
    for (uint32_t i = 0; i < found->leg_count; i++) {
        fr_cell leg = found->legs[found->leg_count - 1 - i];
        steps[leg.x != 0 && leg.y != 0] += fr_max(fr_abs(leg.x), fr_abs(leg.y));
        at = fr_grid_wrap_cell(grid, fr_cell_add(at, leg));
        if (path->points && i < path->capacity) {
            path->points[i] = fr_point_out(fr_grid_wrap(grid, fr_footprint_center(at, path->size)));
        }
    }
    path->count = found->leg_count;
    path->length = (double)steps[0] + (double)steps[1] * ROOT_OF_TWO;
    path->is_partial = found->is_partial;
}

fray_status fray_world_find_path(fray_world *world, fray_path *path)
{
    fray_path whole = fray_path_defaults();
    if (!world || fr_is_host_zone(world) || !fr_sized_read(&whole, sizeof whole, path) ||
        !is_valid(&whole)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_pathfinder *pathfinder = &world->movement->pathfinder;
    bool had_failed = pathfinder->store.has_failed;
    pathfinder->store.has_failed = false;
    fr_layer *layer = fr_pathfinder_layer(pathfinder, whole.size, whole.flying);
    fr_path found = {.is_partial = true};
    if (layer) {
        (void)fr_pathfinder_find_path(
            pathfinder, layer, fr_footprint_corner(fr_point_from(whole.from), whole.size),
            fr_footprint_corner(fr_point_from(whole.to), whole.size), &found);
    }
    describe(&pathfinder->grid, &found, &whole);
    fr_sized_write(path, &whole, sizeof whole);
    fray_status status = pathfinder->store.has_failed ? FRAY_ERROR_MEMORY : FRAY_OK;
    pathfinder->store.has_failed = had_failed;
    return status;
}

size_t fray_creature_path(const fray_world *world, fray_entity entity, fray_point *points,
                          size_t capacity)
{
    fr_index index = world ? fr_index_of(world, entity) : FR_NOBODY;
    if (index == FR_NOBODY) {
        return 0;
    }
    const fr_mover *mover = &world->movers[index];
    size_t turns = mover->route.count;
    size_t count = turns + (mover->queues ? mover->queues->waypoints.count : 0);
    for (size_t i = 0; points && i < count && i < capacity; i++) {
        points[i] =
            fr_point_out(i < turns ? mover->route.items[turns - 1 - i]
                                   : fr_flat(mover->queues->waypoints.items[i - turns].point));
    }
    return count;
}
