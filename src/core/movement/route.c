#include "movement/route.h"

#include "movement/fit.h"
#include "movement/reach.h"
#include "space/circle.h"

#define REPATH_MILLISECONDS 500
/* Lets a sweep graze a wall that the body is only touching. */
#define SWEEP_SLACK 8

static fr_point *next_point(fr_mover *mover)
{
    return &mover->route.items[mover->route.count - 1];
}

bool fr_can_go_straight(const fray_world *world, const fr_body *body, fr_point from,
                        fr_point offset)
{
    const fr_mask *mask = fr_mask_of(world, body);
    fr_length radius = (fr_length)fr_max(body->radius, FR_MIN_RADIUS) - SWEEP_SLACK;
    if (body->size == 1 && !fr_sweep_bounds_are_open(mask, from, FR_NO_MOVE, radius)) {
        /* The circle's bounding square overlaps a corner, so sweep its inscribed square. */
        radius = radius / 10 * 7;
    }
    return fr_sweep_is_open(mask, from, offset, radius);
}

void fr_route_cut_corners(fray_world *world, fr_index index, fr_point from)
{
    fr_mover *mover = &world->movers[index];
    while (mover->route.count > 1 &&
           fr_can_go_straight(world, &world->bodies[index], from,
                              fr_grid_offset(fr_grid_of(world), from, next_point(mover)[-1]))) {
        mover->route.count--;
    }
}

static void add_point(fray_world *world, fr_index index, fr_cell corner)
{
    fr_point center = fr_footprint_center(corner, world->bodies[index].size);
    (void)FR_PUSH(&world->store, world->movers[index].route,
                  fr_grid_wrap(fr_grid_of(world), center));
}

/* Long legs are split: over half the width of a wrapping zone, one would be walked backwards. */
static void add_legs(fray_world *world, fr_index index, const fr_path *path)
{
    const fr_grid *grid = fr_grid_of(world);
    int64_t longest =
        grid->wraps ? fr_max(fr_min(grid->width, grid->height) / 2 - 1, 1) : INT32_MAX;
    fr_cell at = path->end;
    for (uint32_t i = 0; i < path->leg_count; i++) {
        fr_cell leg = path->legs[i];
        for (int64_t left = fr_max(fr_abs(leg.x), fr_abs(leg.y)); left > 0; left -= longest) {
            int32_t steps = (int32_t)fr_min(left, longest);
            add_point(world, index, at);
            at = fr_grid_wrap_cell(
                grid, (fr_cell){at.x - fr_sign(leg.x) * steps, at.y - fr_sign(leg.y) * steps});
        }
    }
}

/* In a free zone a route starts anywhere within a tile, and ends exactly on the goal. */
static void add_free_route(fray_world *world, fr_index index, const fr_path *path, fr_point to)
{
    const fr_body *body = &world->bodies[index];
    bool ends_on_point = !path->is_partial && fr_body_fits(world, body, to);
    fr_point end = ends_on_point ? fr_grid_wrap(fr_grid_of(world), to)
                                 : fr_fit_within(world, body, path->end, to);
    (void)FR_PUSH(&world->store, world->movers[index].route, end);
    add_legs(world, index, path);
    add_point(world, index, path->start);
}

void fr_route_find(fray_world *world, fr_index index, fr_point from, fr_point to)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    fr_route_clear(world, mover);
    mover->aim = to;
    mover->has_route = true;
    mover->repath_timer = fr_ticks_in(world, REPATH_MILLISECONDS);
    if (!fr_is_on_tiles(world) &&
        fr_can_go_straight(world, body, from, fr_grid_offset(fr_grid_of(world), from, to)) &&
        fr_body_fits(world, body, to)) {
        (void)FR_PUSH(&world->store, mover->route, fr_grid_wrap(fr_grid_of(world), to));
        return;
    }
    fr_layer *layer = fr_layer_of(world, body);
    fr_path path;
    if (!layer || !fr_pathfinder_find_path(&world->movement->pathfinder, layer,
                                           fr_footprint_corner(from, body->size),
                                           fr_footprint_corner(to, body->size), &path)) {
        mover->is_partial = true;
        return;
    }
    mover->is_partial = path.is_partial;
    (void)FR_RESERVE(&world->store, mover->route, path.leg_count + 2);
    if (fr_is_on_tiles(world)) {
        add_legs(world, index, &path);
    } else {
        add_free_route(world, index, &path, to);
        fr_route_cut_corners(world, index, from);
    }
}

static bool is_off_route(const fray_world *world, fr_index index)
{
    const fr_body *body = &world->bodies[index];
    fr_mover *mover = &world->movers[index];
    if (mover->route.count == 0) {
        return false;
    }
    fr_point offset = fr_grid_offset(fr_grid_of(world), body->position, *next_point(mover));
    if (fr_is_on_tiles(world)) {
        return !fr_leg_is_open(fr_mask_of(world, body), fr_corner_of(body), body->size,
                               fr_cell_of(offset));
    }
    return !fr_can_go_straight(world, body, body->position, offset);
}

/* Tile zones call this only when a step is due, so they need no timer. */
static bool is_time_to_repath(fray_world *world, fr_mover *mover)
{
    if (!fr_is_on_tiles(world) && !mover->needs_repath && !fr_count_down(&mover->repath_timer)) {
        return false;
    }
    mover->repath_timer = fr_ticks_in(world, REPATH_MILLISECONDS);
    return true;
}

void fr_route_refresh(fray_world *world, fr_index index)
{
    fr_mover *mover = &world->movers[index];
    if (is_time_to_repath(world, mover) && (mover->needs_repath || is_off_route(world, index))) {
        fr_route_find(world, index, world->bodies[index].position, mover->aim);
    }
}

static bool can_close_directly(const fray_world *world, const fr_body *body, fr_point at,
                               fr_length distance)
{
    fr_point offset = fr_grid_offset(fr_grid_of(world), body->position, at);
    fr_length excess = fr_point_length(offset) - distance;
    return fr_sweep_is_open(&fr_grid_of(world)->walls, body->position, offset, 0) &&
           (excess <= 0 ||
            fr_can_go_straight(world, body, body->position, fr_point_resize(offset, excess)));
}

/* The further away a target is, the further it may move before the route needs redoing. */
static bool has_strayed(const fray_world *world, fr_index index, fr_point at)
{
    const fr_grid *grid = fr_grid_of(world);
    const fr_mover *mover = &world->movers[index];
    int64_t strayed = fr_grid_distance_squared(grid, mover->aim, at);
    if (mover->route.count == 0) {
        return strayed > 0;
    }
    return strayed > fr_grid_distance_squared(grid, world->bodies[index].position, at) / 16;
}

void fr_route_pursue(fray_world *world, fr_index index, fr_index target, fr_point at,
                     fr_length distance)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    if (!is_time_to_repath(world, mover)) {
        return;
    }
    if (!fr_is_on_tiles(world) && can_close_directly(world, body, at, distance)) {
        fr_route_clear(world, mover);
        mover->repath_timer = fr_ticks_in(world, REPATH_MILLISECONDS);
        return;
    }
    if (mover->has_route && !mover->needs_repath && !has_strayed(world, index, at) &&
        !is_off_route(world, index)) {
        return;
    }
    fr_reach_test reach = fr_reach_test_of(world, index, target, mover->range);
    fr_point position = at;
    if (mover->goal == FR_GOAL_CHASE) {
        (void)fr_find_attack_position(world, &reach, at, &position);
    }
    fr_route_find(world, index, body->position, position);
    mover->aim = at;
}

fr_point fr_route_advance(fray_world *world, fr_index index, fr_point from, fr_length *max_move)
{
    fr_mover *mover = &world->movers[index];
    const fr_body *body = &world->bodies[index];
    fr_point at = from;
    while (mover->route.count > 0 && *max_move > 0) {
        fr_point leg = fr_grid_offset(fr_grid_of(world), at, *next_point(mover));
        bool gets_there = fr_point_is_within(leg, *max_move);
        fr_point wanted = gets_there ? leg : fr_point_resize(leg, *max_move);
        *max_move = gets_there ? *max_move - fr_point_length(leg) - 1 : 0;
        at = fr_point_add(at, fr_circle_slide(fr_mask_of(world, body), at, wanted, body->radius));
        if (gets_there) {
            mover->route.count--;
            fr_route_cut_corners(world, index, at);
        }
    }
    return fr_point_subtract(at, from);
}

fr_cell fr_route_step(const fray_world *world, fr_index index, fr_cell at, uint32_t *left)
{
    const fr_mover *mover = &world->movers[index];
    fr_cell point = fr_footprint_corner(mover->route.items[*left - 1], world->bodies[index].size);
    fr_cell offset = fr_grid_cell_offset(fr_grid_of(world), at, point);
    fr_cell step = {fr_sign(offset.x), fr_sign(offset.y)};
    *left -= fr_cell_equal(step, offset);
    return step;
}

int64_t fr_route_length(const fray_world *world, fr_index index, fr_point end)
{
    const fr_mover *mover = &world->movers[index];
    int64_t length = 0;
    /* Use `end` in place of the route's final point, which may be out of date. */
    for (uint32_t i = 1; i < mover->route.count; i++) {
        length += fr_grid_distance(fr_grid_of(world), mover->route.items[i], end);
        end = mover->route.items[i];
    }
    return length + fr_grid_distance(fr_grid_of(world), fr_next_position(world, index), end);
}
