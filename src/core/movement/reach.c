#include "movement/reach.h"

#include "movement/fit.h"
#include "movement/host_zone.h"
#include "space/sight.h"

#define POLEARM_RANGE (2 * FR_TILE)
/*
 * When terrain separates the two, attack positions are sought up to this many tiles from the
 * target.
 */
#define MAX_SEARCH_TILES 32

/* A longer range is measured from centre to centre, less half of each size rounded down. */
static fr_length size_allowance(const fr_body *body)
{
    return body->size / 2 * FR_TILE;
}

fr_length fr_tile_reach(const fr_body *attacker, const fr_body *target, fr_length range)
{
    if (range <= FR_TILE) {
        return (attacker->size + target->size) * FR_HALF_TILE;
    }
    return range + size_allowance(attacker) + size_allowance(target);
}

/* The centre of a body's tile that is nearest to `offset`, from its own centre. */
static fr_point nearest_tile(const fr_body *body, fr_point offset)
{
    fr_length limit = (body->size - 1) * FR_HALF_TILE;
    return (fr_point){(fr_length)fr_clamp(offset.x, -limit, limit),
                      (fr_length)fr_clamp(offset.y, -limit, limit)};
}

static bool has_line_on_tiles(const fr_reach_test *reach, fr_point from, fr_point offset)
{
    fr_point eye = nearest_tile(reach->attacker, offset);
    fr_point line = fr_point_subtract(offset, eye);
    line = fr_point_add(line, nearest_tile(reach->target, fr_point_negate(line)));
    return fr_sweep_is_open(&reach->grid->walls, fr_point_add(from, eye), line, 0);
}

static fray_refusal reach_on_tiles(const fr_reach_test *reach, fr_point from, fr_point offset)
{
    /* The gaps between the footprints on each axis: negative where they overlap. */
    fr_length touching = (reach->attacker->size + reach->target->size) * FR_HALF_TILE;
    int64_t wider = fr_max(fr_abs(offset.x), fr_abs(offset.y)) - touching;
    int64_t narrower = fr_min(fr_abs(offset.x), fr_abs(offset.y)) - touching;
    if (wider == 0 && narrower < 0) {
        return FRAY_REFUSAL_NONE;
    }
    bool is_diagonal = reach->range > FR_TILE && wider == 0;
    bool is_one_apart = reach->range >= POLEARM_RANGE && wider == FR_TILE && narrower < 0;
    bool is_in_range = reach->range > POLEARM_RANGE && fr_point_is_within(offset, reach->distance);
    if (!is_diagonal && !is_one_apart && !is_in_range) {
        return FRAY_REFUSAL_RANGE;
    }
    return has_line_on_tiles(reach, from, offset) ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_SIGHT;
}

static fray_refusal reach_in_host_zone(const fr_reach_test *reach, fr_point offset)
{
    if (fr_length_squared_3d(offset, reach->rise) > fr_squared(reach->distance)) {
        return FRAY_REFUSAL_RANGE;
    }
    return reach->has_sight ? FRAY_REFUSAL_NONE : FRAY_REFUSAL_SIGHT;
}

fray_refusal fr_reach_unless_free(const fr_reach_test *reach, fr_point from, fr_point offset)
{
    return reach->movement == FRAY_MOVEMENT_TILE ? reach_on_tiles(reach, from, offset)
                                                 : reach_in_host_zone(reach, offset);
}

fray_refusal fr_reach(const fray_world *world, fr_index index, fr_index target, fr_length range)
{
    if (index == target) {
        return FRAY_REFUSAL_NONE;
    }
    fr_reach_test reach = fr_reach_test_of(world, index, target, range);
    if (fr_flight_prevents_melee(&reach)) {
        return FRAY_REFUSAL_RANGE;
    }
    fr_point from = reach.attacker->position;
    fr_point offset = fr_grid_offset(reach.grid, from, reach.target->position);
    if (reach.movement != FRAY_MOVEMENT_HOST) {
        return fr_reach_at_offset(&reach, from, offset);
    }
    /* The host is asked only about a target that is in range. */
    reach.rise = fr_reach_rise(world, index, target, range);
    fray_refusal refusal = reach_in_host_zone(&reach, offset);
    return refusal == FRAY_REFUSAL_SIGHT && fr_host_can_see(world, index, target)
               ? FRAY_REFUSAL_NONE
               : refusal;
}

fray_refusal fr_reach_point(const fray_world *world, fr_index index, fr_position point,
                            fr_length range)
{
    const fr_body *body = &world->bodies[index];
    const fr_body spot = {.size = 1};
    fr_length distance = fr_free_reach(body, &spot, range);
    if (fr_is_on_tiles(world)) {
        /* A point anywhere in the next tile is within melee reach. */
        distance = (range > 0 ? range : 3 * FR_HALF_TILE) + size_allowance(body);
    }
    if (!fr_is_within(world, fr_position_of(world, index), point, distance)) {
        return FRAY_REFUSAL_RANGE;
    }
    return fr_has_sight(world, fr_position_of(world, index), point) ? FRAY_REFUSAL_NONE
                                                                    : FRAY_REFUSAL_SIGHT;
}

fr_length fr_reach_distance(const fray_world *world, fr_index index, fr_index target,
                            fr_length range)
{
    return fr_reach_test_of(world, index, target, range).distance;
}

/* The offset of a tile position that touches the nearest side of the target, but not a corner. */
static fr_point beside_on_tiles(fr_point offset, fr_length touching)
{
    fr_length edge = touching - FR_TILE;
    if (fr_abs(offset.x) >= fr_abs(offset.y)) {
        return (fr_point){offset.x < 0 ? -touching : touching,
                          (fr_length)fr_clamp(offset.y, -edge, edge)};
    }
    return (fr_point){(fr_length)fr_clamp(offset.x, -edge, edge),
                      offset.y < 0 ? -touching : touching};
}

fr_point fr_offset_to_melee(const fray_world *world, fr_index index, fr_index target)
{
    fr_reach_test reach = fr_reach_test_of(world, index, target, 0);
    fr_point offset =
        fr_grid_offset(fr_grid_of(world), reach.attacker->position, reach.target->position);
    fr_point gap = fr_is_on_tiles(world)
                       ? beside_on_tiles(offset, reach.distance)
                       : fr_point_limit(offset, fr_scale_length(reach.distance, FR_PERCENT(90)));
    return fr_point_subtract(offset, gap);
}

typedef struct position_search {
    const fray_world *world;
    const fr_reach_test *reach;
    fr_layer *layer;
    fr_region region;
    fr_point target;
    fr_point best;
    int64_t best_squared; /* from the attacker */
} position_search;

static void offer_position(position_search *search, fr_cell corner)
{
    const fr_body *attacker = search->reach->attacker;
    if (fr_pathfinder_region(&search->world->movement->pathfinder, search->layer, corner) !=
        search->region) {
        return;
    }
    fr_point position = fr_fit_within(search->world, attacker, corner, search->target);
    int64_t squared = fr_grid_distance_squared(search->reach->grid, attacker->position, position);
    if (squared < search->best_squared &&
        fr_reaches_between(search->reach, position, search->target)) {
        search->best = position;
        search->best_squared = squared;
    }
}

static void offer_positions_around(position_search *search, fr_cell middle)
{
    const fr_reach_test *reach = search->reach;
    int32_t extent = (int32_t)fr_min(fr_tile_of(reach->distance) + 1, MAX_SEARCH_TILES);
    for (int32_t y = middle.y - extent; y <= middle.y + extent; y++) {
        for (int32_t x = middle.x - extent; x <= middle.x + extent; x++) {
            offer_position(search, (fr_cell){x, y});
        }
    }
}

/* Whether a walk to where the target stands is sure to come within reach of it. */
static bool passes_through_reach(const fr_reach_test *reach, fr_cell start, fr_cell end)
{
    if (reach->movement != FRAY_MOVEMENT_TILE || reach->range > POLEARM_RANGE) {
        return true;
    }
    return reach->attacker->size == 1 && reach->target->size == 1 && !fr_cell_equal(start, end);
}

bool fr_find_attack_position(const fray_world *world, const fr_reach_test *reach, fr_point at,
                             fr_point *position)
{
    fr_pathfinder *pathfinder = &world->movement->pathfinder;
    fr_layer *layer = fr_layer_of(world, reach->attacker);
    fr_cell start = fr_corner_of(reach->attacker);
    if (!layer || !fr_pathfinder_move_into(pathfinder, layer, FR_ANY_REGION, &start)) {
        return false;
    }
    position_search search = {
        world, reach, layer, fr_pathfinder_region(pathfinder, layer, start), at, at, INT64_MAX};
    fr_cell end = fr_footprint_corner(at, reach->attacker->size);
    if (fr_pathfinder_region(pathfinder, layer, end) == search.region &&
        passes_through_reach(reach, start, end)) {
        *position = at;
        return true;
    }
    fr_cell nearest = end;
    if (!fr_pathfinder_move_into(pathfinder, layer, search.region, &nearest)) {
        return false;
    }
    offer_position(&search, nearest);
    fr_point edge = fr_footprint_center(nearest, reach->attacker->size);
    if (search.best_squared == INT64_MAX &&
        fr_grid_is_within(reach->grid, edge, at, reach->distance + 2 * FR_TILE)) {
        offer_positions_around(&search, end);
    }
    *position = search.best;
    return search.best_squared != INT64_MAX;
}

bool fr_can_get_in_range(const fray_world *world, fr_index index, fr_index target, fr_length range)
{
    fr_reach_test reach = fr_reach_test_of(world, index, target, range);
    if (fr_flight_prevents_melee(&reach)) {
        return false;
    }
    if (fr_is_host_zone(world)) {
        return fr_reach(world, index, target, range) == FRAY_REFUSAL_NONE ||
               fr_host_can_get_within(world, index, target, reach.distance);
    }
    fr_point position;
    /* Either test suffices. Try the cheaper first: reach for melee, regions for ranged attacks. */
    if (range == 0 && fr_reach(world, index, target, range) == FRAY_REFUSAL_NONE) {
        return true;
    }
    return fr_find_attack_position(world, &reach, reach.target->position, &position) ||
           fr_reach(world, index, target, range) == FRAY_REFUSAL_NONE;
}
