/* The path is found afresh for each input, so a correction or a closed door needs no handling. */
#include "predict/route.h"

#include "combat/vitals.h"
#include "movement/fit.h"
#include "movement/movement.h"
#include "movement/state.h"
#include "space/sight.h"

enum {
    TURNS_AHEAD = 8,
    NEAR_ENOUGH = FR_TILE / 16
};

/* The next turning points, as offsets from the body: in a zone that wraps, not always short ones.
 */
typedef struct route {
    fr_point turns[TURNS_AHEAD];
    uint32_t count;
    bool reaches_goal; /* its last turn, or else the body, is on the goal's tile */
} route;

static route find_route(fray_world *world, const fr_body *body, fr_point goal)
{
    fr_pathfinder *pathfinder = &world->movement->pathfinder;
    fr_layer *layer = fr_pathfinder_layer(pathfinder, body->size, body->is_flying);
    fr_path path;
    if (!layer ||
        !fr_pathfinder_find_path(pathfinder, layer, fr_footprint_corner(body->position, body->size),
                                 fr_footprint_corner(goal, body->size), &path)) {
        return (route){0};
    }
    route found = {.reaches_goal = !path.is_partial && path.leg_count <= TURNS_AHEAD};
    fr_point at = fr_grid_offset(fr_grid_of(world), body->position,
                                 fr_footprint_center(path.start, body->size));
    while (found.count < path.leg_count && found.count < TURNS_AHEAD) {
        fr_cell leg = path.legs[path.leg_count - 1 - found.count];
        at = fr_point_add(at, (fr_point){leg.x * FR_TILE, leg.y * FR_TILE});
        found.turns[found.count++] = at;
    }
    return found;
}

/* A path ends at the centre of a tile, but a free body can go to the very spot. */
static void end_at_spot(const fray_world *world, const fr_body *body, fr_point goal, route *found)
{
    found->count += found->count == 0;
    fr_point *last = &found->turns[found->count - 1];
    *last = fr_point_add(
        *last, fr_grid_offset(fr_grid_of(world),
                              fr_grid_shift(fr_grid_of(world), body->position, *last), goal));
}

/* A sprint takes two steps in one direction, which would overshoot a turn one tile away. */
static void step_on_tiles(fr_point turn, fray_input *input)
{
    input->direction = (fray_point){fr_sign(turn.x), fr_sign(turn.y)};
    input->sprint = input->sprint && (fr_abs(turn.x) > FR_TILE || fr_abs(turn.y) > FR_TILE);
}

/* The farthest turn that it can go straight to, brushing past corners. */
static fr_point farthest_in_line(const fray_world *world, const fr_body *body, const route *found)
{
    const fr_mask *mask = fr_grid_mask(fr_grid_of(world), body->is_flying);
    uint32_t turn = found->count - 1;
    while (turn > 0 &&
           !fr_sweep_is_open(mask, body->position, found->turns[turn], body->radius / 4 * 3)) {
        turn--;
    }
    return found->turns[turn];
}

/* A direction shorter than 1 is a part of a step, so it does not overshoot. */
static bool step_freely(const fr_replica *replica, fr_point offset, fray_input *input)
{
    fray_world *world = replica->world;
    fr_body body = *fr_replica_body(replica);
    fr_pool *ep = fr_pool_of(world, replica->index, FRAY_POOL_EP);
    fr_motor motor = fr_motor_of(&world->movement->rules, &body, ep, world->regen_ticks, FR_ONE);
    fr_length span = fr_motor_max_move(&motor, input->sprint && fr_motor_can_sprint(&motor));
    fr_length distance = fr_point_length(offset);
    bool is_last_step = span > 0 && distance < span;
    input->direction =
        fr_point_out(is_last_step ? fr_point_scale(offset, FR_TILE, span) : fr_direction(offset));
    return distance > NEAR_ENOUGH;
}

bool fr_route_steer(const fr_replica *replica, fray_point goal, fray_input *input)
{
    fray_world *world = replica->world;
    const fr_body *body = fr_replica_body(replica);
    fr_point spot = fr_grid_confine(fr_grid_of(world), fr_point_from(goal));
    route found = find_route(world, body, spot);
    if (replica->header.zone.movement == FRAY_MOVEMENT_TILE) {
        step_on_tiles(found.turns[0], input);
        return found.count > 0;
    }
    if (found.reaches_goal && fr_body_fits(world, body, spot)) {
        end_at_spot(world, body, spot, &found);
    }
    return found.count > 0 && step_freely(replica, farthest_in_line(world, body, &found), input);
}
