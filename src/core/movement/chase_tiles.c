/* Chasing in a tile zone: step to the nearest free tile in reach of the target's next position. */
#include "movement/crowd.h"
#include "movement/intents.h"
#include "movement/reach.h"
#include "movement/route.h"

/* How many steps ahead a chaser searches for a way around other bodies. */
#define DEPTH 8
#define SIDE (2 * DEPTH + 1)
#define PAUSE_MILLISECONDS 200
/* After this many pauses it squeezes past a few bodies, if there is room beyond them. */
#define MAX_BLOCKED_COUNT 6
#define LONGEST_SQUEEZE 4

/* Diagonals come first, so that of two equal paths the one that turns last wins. */
static const fr_cell steps[] = {{-1, -1}, {1, -1}, {-1, 1}, {1, 1},
                                {-1, 0},  {1, 0},  {0, 1},  {0, -1}};
#define STEP_COUNT 8

typedef struct tile_chase {
    fray_world *world;
    fr_index index, target;
    const fr_mask *mask;
    fr_reach_test reach;
    fr_cell corner;
    fr_point ahead;  /* where the target will be */
    int32_t allowed; /* steps in this tick */
} tile_chase;

/* An offset from the chaser's corner, and the steps that it takes. */
typedef struct tile_move {
    fr_cell offset;
    int32_t steps;
} tile_move;

typedef struct spot {
    int8_t x, y;
    uint8_t steps;
    uint8_t diagonals;
    uint16_t parent;
} spot;

typedef struct spot_search {
    spot spots[SIDE * SIDE]; /* in the order they were found */
    uint16_t count;
    uint16_t numbers[SIDE][SIDE]; /* a spot's index in that list, plus 1 */
} spot_search;

static uint8_t *reservation(const fray_world *world, fr_cell cell)
{
    cell = fr_mask_wrap(&fr_grid_of(world)->walls, cell);
    return &world->movement->reservations[(ptrdiff_t)cell.y * world->zone->width + cell.x];
}

/* A count may overflow under a huge pile of bodies, but still returns to 0. */
static void count_footprint(const fray_world *world, fr_cell corner, int32_t size, int change)
{
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            uint8_t *count = reservation(world, (fr_cell){corner.x + x, corner.y + y});
            *count = (uint8_t)(*count + change);
        }
    }
}

static void count_body(const fray_world *world, fr_index index, int change)
{
    int32_t size = world->bodies[index].size;
    count_footprint(world, fr_footprint_corner(fr_next_position(world, index), size), size, change);
}

void fr_reserve_tiles(fray_world *world)
{
    uint64_t *reserving = fr_set_of(world, FR_SET_RESERVING);
    FR_EACH_BIT (index, fr_set_of(world, FR_SET_PENDING), world->index_limit) {
        fr_index target = fr_index_of(world, world->movers[index].target);
        fr_bits_add(reserving, index);
        fr_bits_add(reserving, target == FR_NOBODY ? index : target);
    }
    FR_EACH_BIT (index, world->awake, world->index_limit) {
        if (world->movers[index].status.is_fighting && !world->entities[index].is_player) {
            fr_bits_add(reserving, index);
        }
    }
    FR_EACH_BIT (index, reserving, world->index_limit) {
        count_body(world, index, 1);
    }
}

void fr_release_tiles(fray_world *world)
{
    uint64_t *reserving = fr_set_of(world, FR_SET_RESERVING);
    FR_EACH_BIT (index, reserving, world->index_limit) {
        count_body(world, index, -1);
        fr_bits_remove(reserving, index);
    }
}

static bool is_free(const tile_chase *chase, fr_cell offset)
{
    fr_cell corner = fr_cell_add(chase->corner, offset);
    for (int32_t y = 0; y < chase->reach.attacker->size; y++) {
        for (int32_t x = 0; x < chase->reach.attacker->size; x++) {
            if (*reservation(chase->world, (fr_cell){corner.x + x, corner.y + y}) != 0) {
                return false;
            }
        }
    }
    return true;
}

static bool can_step(const tile_chase *chase, fr_cell offset, fr_cell step)
{
    return fr_step_is_open(chase->mask, fr_cell_add(chase->corner, offset),
                           chase->reach.attacker->size, step);
}

static fr_point center_at(const tile_chase *chase, fr_cell offset)
{
    return fr_footprint_center(fr_cell_add(chase->corner, offset), chase->reach.attacker->size);
}

static bool reaches_from(const tile_chase *chase, fr_cell offset)
{
    return fr_reaches_between(&chase->reach, center_at(chase, offset), chase->ahead);
}

/* 0 to 3 for a place to the west, east, south or north of the target. */
static int32_t side_of(const tile_chase *chase, fr_cell offset)
{
    fr_point way = fr_grid_offset(chase->reach.grid, chase->ahead, center_at(chase, offset));
    if (fr_abs(way.x) >= fr_abs(way.y)) {
        return way.x < 0 ? 0 : 1;
    }
    return way.y > 0 ? 2 : 3;
}

static void spread_from(const tile_chase *chase, spot_search *search, uint16_t number)
{
    spot from = search->spots[number];
    for (int i = 0; i < STEP_COUNT; i++) {
        fr_cell to = {from.x + steps[i].x, from.y + steps[i].y};
        spot next = {(int8_t)to.x, (int8_t)to.y, (uint8_t)(from.steps + 1),
                     (uint8_t)(from.diagonals + (steps[i].x && steps[i].y)), number};
        uint16_t *known = &search->numbers[to.y + DEPTH][to.x + DEPTH];
        bool is_better = *known == 0 || (search->spots[*known - 1].steps == next.steps &&
                                         search->spots[*known - 1].diagonals > next.diagonals);
        if (is_better && is_free(chase, to) &&
            can_step(chase, (fr_cell){from.x, from.y}, steps[i])) {
            *known = *known ? *known : ++search->count;
            search->spots[*known - 1] = next;
        }
    }
}

/* Among spots that are the same number of steps away, the best in reach; 0 if none is. */
static uint16_t best_spot(const tile_chase *chase, const spot_search *search, uint16_t first)
{
    uint16_t best = 0;
    int32_t best_rank = INT32_MAX;
    for (uint16_t i = first; i < search->count; i++) {
        fr_cell offset = {search->spots[i].x, search->spots[i].y};
        if (!reaches_from(chase, offset)) {
            continue;
        }
        int32_t rank = search->spots[i].diagonals * 4 + side_of(chase, offset);
        if (rank < best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* Searches breadth first, around walls and bodies, for the nearest free place in reach. */
static bool find_place(const tile_chase *chase, tile_move *move)
{
    fr_length horizon =
        chase->reach.distance + (DEPTH + chase->reach.attacker->size) * 3 * FR_HALF_TILE;
    if (!fr_grid_is_within(chase->reach.grid, chase->reach.attacker->position, chase->ahead,
                           horizon)) {
        return false;
    }
    spot_search search;
    memset(search.numbers, 0, sizeof search.numbers);
    search.spots[0] = (spot){0};
    search.numbers[DEPTH][DEPTH] = search.count = 1;
    uint16_t best = 0;
    for (uint16_t next = 0, depth = 0; depth < DEPTH && best == 0; depth++) {
        for (uint16_t end = search.count; next < end; next++) {
            spread_from(chase, &search, next);
        }
        best = best_spot(chase, &search, next);
    }
    const spot *place = &search.spots[best];
    while (place->steps > chase->allowed) {
        place = &search.spots[place->parent];
    }
    *move = (tile_move){{place->x, place->y}, place->steps};
    return best != 0;
}

/* Moves along its route as far as its speed and free tiles allow. */
static bool follow_route(const tile_chase *chase, tile_move *move)
{
    fr_mover *mover = &chase->world->movers[chase->index];
    uint32_t left = mover->route.count;
    fr_cell offset = {0, 0};
    for (int32_t taken = 1; taken <= chase->allowed && left > 0; taken++) {
        fr_cell step =
            fr_route_step(chase->world, chase->index, fr_cell_add(chase->corner, offset), &left);
        if (!can_step(chase, offset, step) || !is_free(chase, fr_cell_add(offset, step))) {
            break;
        }
        offset = fr_cell_add(offset, step);
        *move = (tile_move){offset, taken};
        mover->route.count = left;
    }
    return move->steps > 0;
}

/* A step aside. It must shorten an open way to the next turning point, so it cannot loop. */
static bool sidestep(const tile_chase *chase, tile_move *move)
{
    const fr_mover *mover = &chase->world->movers[chase->index];
    if (mover->route.count == 0) {
        return false;
    }
    const fr_body *body = chase->reach.attacker;
    fr_cell leg = fr_cell_of(fr_grid_offset(fr_grid_of(chase->world), body->position,
                                            mover->route.items[mover->route.count - 1]));
    int64_t least = fr_octile_cost(leg);
    for (int i = 0; i < STEP_COUNT; i++) {
        fr_cell rest = {leg.x - steps[i].x, leg.y - steps[i].y};
        if (fr_octile_cost(rest) < least && is_free(chase, steps[i]) &&
            can_step(chase, (fr_cell){0, 0}, steps[i]) &&
            fr_leg_is_open(chase->mask, fr_cell_add(chase->corner, steps[i]), body->size, rest)) {
            least = fr_octile_cost(rest);
            *move = (tile_move){steps[i], 1};
        }
    }
    return move->steps > 0;
}

typedef struct queue_check {
    const tile_chase *chase;
    fr_point center; /* the chaser's, after the step */
    bool must_wait;
} queue_check;

static bool check_queue(void *context, fr_index other)
{
    queue_check *check = context;
    const tile_chase *chase = check->chase;
    const fr_body *body = &chase->world->bodies[other];
    fr_point gap = fr_grid_offset(fr_grid_of(chase->world), check->center,
                                  fr_next_position(chase->world, other));
    fr_length touching = (body->size + chase->reach.attacker->size) * FR_HALF_TILE;
    check->must_wait = fr_max(fr_abs(gap.x), fr_abs(gap.y)) < touching && body->speed > 0 &&
                       !body->is_locked && fr_crowd_must_follow(chase->world, chase->index, other);
    return !check->must_wait;
}

static bool would_jump_queue(const tile_chase *chase, fr_cell step)
{
    queue_check check = {chase, center_at(chase, step), false};
    fr_visit_near(chase->world, fr_with_height(check.center, 0),
                  chase->reach.attacker->size * 2 * FR_TILE, check_queue, &check);
    return check.must_wait;
}

/* Steps onto the tiles of one that will not leave a doorway, such as an archer in range. */
static bool squeeze_past(const tile_chase *chase, tile_move *move)
{
    fr_mover *mover = &chase->world->movers[chase->index];
    uint32_t left = mover->blocked_count >= MAX_BLOCKED_COUNT ? mover->route.count : 0;
    fr_cell offset = {0, 0};
    fr_cell first = offset;
    bool has_room = false;
    for (int32_t i = 0; i < LONGEST_SQUEEZE && left > 0 && !has_room; i++) {
        fr_cell step =
            fr_route_step(chase->world, chase->index, fr_cell_add(chase->corner, offset), &left);
        if (reaches_from(chase, offset) || !can_step(chase, offset, step)) {
            return false;
        }
        offset = fr_cell_add(offset, step);
        first = i == 0 ? step : first;
        has_room = is_free(chase, offset);
    }
    if (!has_room || would_jump_queue(chase, first)) {
        return false;
    }
    *move = (tile_move){first, 1};
    mover->needs_repath = true;
    return true;
}

/*
 * For a chaser that shares its tiles: steps to the nearest free ones, or else away from the pile.
 */
static bool step_off(const tile_chase *chase, tile_move *move)
{
    const fr_grid *grid = chase->reach.grid;
    int64_t here = fr_grid_distance_squared(grid, chase->reach.attacker->position, chase->ahead);
    int64_t nearest = INT64_MAX;
    for (uint32_t i = 0; i < STEP_COUNT; i++) {
        fr_cell step = steps[(i + chase->index) % STEP_COUNT];
        int64_t there = fr_grid_distance_squared(grid, center_at(chase, step), chase->ahead);
        bool is_open = can_step(chase, (fr_cell){0, 0}, step);
        if (is_open && is_free(chase, step) && there < nearest) {
            nearest = there;
            *move = (tile_move){step, 1};
        } else if (is_open && there > here && move->steps == 0) {
            *move = (tile_move){step, 1};
        }
    }
    return move->steps > 0;
}

static bool make_progress(const tile_chase *chase, tile_move *move)
{
    if (find_place(chase, move)) {
        fr_route_clear(chase->world, &chase->world->movers[chase->index]);
        return true;
    }
    if (reaches_from(chase, (fr_cell){0, 0})) {
        return false;
    }
    fr_route_pursue(chase->world, chase->index, chase->target, chase->ahead, 0);
    return follow_route(chase, move) || sidestep(chase, move);
}

static tile_move choose_move(const tile_chase *chase)
{
    fr_mover *mover = &chase->world->movers[chase->index];
    tile_move move = {0};
    if (make_progress(chase, &move)) {
        mover->blocked_count = 0;
    } else if (!squeeze_past(chase, &move) &&
               (is_free(chase, move.offset) || !step_off(chase, &move))) {
        mover->pause_timer = fr_ticks_in(chase->world, PAUSE_MILLISECONDS);
        mover->blocked_count =
            mover->route.count > 0
                ? (uint8_t)fr_min(mover->blocked_count + 1, MAX_BLOCKED_COUNT) & 0xFU
                : 0;
    }
    return move;
}

/* Steps to the neighbouring free tile, in reach, that is furthest towards the wanted side. */
static tile_move circle_target(const tile_chase *chase)
{
    const fr_grid *grid = chase->reach.grid;
    fr_point side = fr_direction(chase->world->movers[chase->index].aim);
    fr_point from_target = fr_grid_offset(grid, chase->ahead, chase->reach.attacker->position);
    int64_t best = fr_dot(fr_direction(from_target), side);
    tile_move move = {0};
    for (int i = 0; i < STEP_COUNT; i++) {
        from_target = fr_grid_offset(grid, chase->ahead, center_at(chase, steps[i]));
        int64_t towards = fr_dot(fr_direction(from_target), side);
        if (towards > best && is_free(chase, steps[i]) &&
            can_step(chase, (fr_cell){0, 0}, steps[i]) && reaches_from(chase, steps[i])) {
            best = towards;
            move = (tile_move){steps[i], 1};
        }
    }
    return move;
}

/* A chaser at least as fast as its target steps in time with it; that gains it no speed. */
static bool falls_into_step(const tile_chase *chase, const fr_motor *motor)
{
    const fr_body *target = chase->reach.target;
    fr_point from = chase->reach.attacker->position;
    return motor->speed >= fr_scale(target->speed, chase->world->movers[chase->target].pace) &&
           !fr_point_equal(target->position, chase->ahead) &&
           fr_reaches_between(&chase->reach, from, target->position);
}

/* How many beats it may take in this tick: none unless it has an intent. */
static int32_t beats_for(const tile_chase *chase, const fr_motor *motor)
{
    const fr_cell here = {0, 0};
    bool is_rested = fr_count_down(&chase->world->movers[chase->index].pause_timer);
    if (motor->speed == 0 || (reaches_from(chase, here) && is_free(chase, here))) {
        return 0;
    }
    if (falls_into_step(chase, motor)) {
        motor->body->step_wait = 0;
        return fr_motor_beats(motor);
    }
    return is_rested ? fr_motor_beats(motor) : 0;
}

fr_point fr_chase_on_tiles(fray_world *world, fr_index index, fr_index target,
                           const fr_motor *motor)
{
    const fr_body *body = motor->body;
    tile_chase chase = {
        .world = world,
        .index = index,
        .target = target,
        .mask = fr_mask_of(world, body),
        .reach = fr_reach_test_of(world, index, target, world->movers[index].range),
        .corner = fr_corner_of(body),
        .ahead = fr_next_position(world, target),
    };
    count_footprint(world, chase.corner, body->size, -1);
    bool is_circling = world->movers[index].flags & FR_MOVE_CIRCLING;
    int32_t beats = is_circling ? fr_motor_beats(motor) : beats_for(&chase, motor);
    tile_move move = {0};
    if (beats > 0 && is_circling) {
        move = circle_target(&chase);
    } else if (beats > 0) {
        bool may_run =
            ((world->movers[index].flags & FR_MOVE_SPRINT) || chase.reach.target->is_sprinting) &&
            fr_motor_can_sprint(motor);
        chase.allowed = may_run ? 2 * beats : beats;
        move = choose_move(&chase);
    }
    count_footprint(world, fr_cell_add(chase.corner, move.offset), body->size, 1);
    fr_motor_finish_steps(motor, (int32_t)fr_min(move.steps, beats), move.steps > beats);
    return (fr_point){move.offset.x * FR_TILE, move.offset.y * FR_TILE};
}
