/* Chases on random maps, with every legal move tried by brute force whenever a target gets away. */
#include "movement/field.h"
#include "movement/reach.h"
#include "space/circle.h"
#include "support/test.h"

#define CHASER 0
#define TARGET 1

typedef struct chase_run {
    random_ground ground;
    test_field field;
    fray_entity hunter, target;
    fr_random random;
    int kept, lost; /* moves of a target that was in reach */
} chase_run;

static bool is_in_reach(const chase_run *run)
{
    return fr_reach(run->field.world, CHASER, TARGET, 0) == FRAY_REFUSAL_NONE;
}

static bool reaches_from(const chase_run *run, fr_point position)
{
    fr_reach_test reach = fr_reach_test_of(run->field.world, CHASER, TARGET, 0);
    return fr_reaches_between(&reach, position, reach.target->position);
}

/* It cannot step through the tiles where its target will be. */
static bool can_step_into_reach(const chase_run *run, fr_cell corner, int32_t size, int steps)
{
    const fr_body *target = &run->field.world->bodies[TARGET];
    for (int32_t i = 0; steps > 0 && i < 9; i++) {
        fr_cell step = {i % 3 - 1, i / 3 - 1};
        fr_cell next = fr_cell_add(corner, step);
        fr_point center = fr_footprint_center(next, size);
        fr_point gap = fr_grid_offset(fr_grid_of(run->field.world), center, target->position);
        bool overlaps =
            2 * fr_max(fr_abs(gap.x), fr_abs(gap.y)) < (size + target->size) * (int64_t)FR_TILE;
        if (!overlaps && ground_allows_step(&run->ground, corner, size, false, step) &&
            (reaches_from(run, center) || can_step_into_reach(run, next, size, steps - 1))) {
            return true;
        }
    }
    return false;
}

/* Tries 1,024 moves. One counts if it ends at least 0.02 tiles inside reach. */
static bool can_move_into_reach(const chase_run *run, const fr_body *before, fr_length span)
{
    const fray_world *world = run->field.world;
    fr_length reach = fr_reach_distance(world, CHASER, TARGET, 0) - FR_TILE / 50;
    for (int32_t i = 0; i < 4 * 256; i++) {
        fr_point wanted = fr_along(fr_direction_at((fr_angle)(i * 256)), span * (4 - i / 256) / 4);
        fr_point end = fr_grid_shift(
            fr_grid_of(world), before->position,
            fr_circle_slide(fr_mask_of(world, before), before->position, wanted, before->radius));
        if (fr_grid_is_within(fr_grid_of(world), end, world->bodies[TARGET].position, reach) &&
            reaches_from(run, end)) {
            return true;
        }
    }
    return false;
}

static bool could_have_kept_reach(const chase_run *run, const fr_body *before)
{
    const fray_world *world = run->field.world;
    bool may_run = world->bodies[TARGET].is_sprinting;
    if (run->field.on_tiles) {
        return can_step_into_reach(run, fr_corner_of(before), before->size, 1 + may_run);
    }
    return can_move_into_reach(run, before,
                               before->speed * (2 + may_run) / (2 * (fr_length)world->tick_rate));
}

static void dodge(chase_run *run)
{
    fray_order order = {.type = FRAY_ORDER_WALK_TO, .actor = run->target};
    order.flags = fr_random_below(&run->random, 3) ? FRAY_ORDER_SPRINT : 0;
    order.point = fr_point_out(ground_random_point(&run->ground, &run->random));
    if (fr_random_below(&run->random, 3) == 0) {
        order.type = FRAY_ORDER_MOVE;
        order.point = fr_point_out(fr_direction_at((fr_angle)fr_random_next(&run->random)));
    }
    field_order(&run->field, order);
}

static void watch_a_tick(chase_run *run)
{
    fr_body before = run->field.world->bodies[CHASER];
    bool was_in_reach = is_in_reach(run);
    field_step(&run->field, 1);
    if (was_in_reach && !is_in_reach(run)) {
        assert_false(could_have_kept_reach(run, &before));
        run->lost++;
    } else if (was_in_reach) {
        run->kept += run->field.world->bodies[TARGET].has_moved;
    }
}

static void hunt_once(chase_run *run, bool on_tiles, int round)
{
    fray_zone_def zone = field_zone_of(&run->ground, on_tiles);
    run->field = field_open(&zone, 10 + round % 3 * 10);
    fray_point at = fr_point_out(ground_random_point(&run->ground, &run->random));
    run->hunter = field_player(&run->field, round % 5 == 3 ? FIELD_LARGE : FIELD_PLAIN, at);
    run->target = field_player(&run->field, round % 5 == 4 ? FIELD_LARGE : FIELD_PLAIN, at);
    for (int tick = 0; tick < 600; tick++) {
        if (tick % 50 == 0) {
            field_order(&run->field, (fray_order){.type = FRAY_ORDER_ATTACK,
                                                  .actor = run->hunter,
                                                  .target = run->target});
        }
        if (fr_random_below(&run->random, 15) == 0) {
            dodge(run);
        }
        watch_a_tick(run);
    }
    field_close(&run->field);
}

TEST(a_chaser_stays_in_reach_whenever_a_legal_move_allows_it)
{
    for (int on_tiles = 0; on_tiles <= 1; on_tiles++) {
        chase_run run = {.random = {1}};
        for (int round = 0; round < 90; round++) {
            ground_make(&run.ground, &run.random, 12, 30);
            hunt_once(&run, on_tiles, round);
        }
        assert_true(run.kept > 1000 && run.lost > 0);
    }
}

TEST(in_the_open_a_chaser_is_in_reach_on_every_tick)
{
    for (int on_tiles = 0; on_tiles <= 1; on_tiles++) {
        chase_run run = {.random = {2}, .ground = {.width = 40, .height = 30, .wraps = true}};
        for (int round = 0; round < 30; round++) {
            hunt_once(&run, on_tiles, round);
        }
        assert_true(run.kept > 500);
        assert_int_equal(run.lost, 0);
    }
}

/* True if terrain left it a place to attack from. */
static bool check_arrival(chase_run *run, bool on_tiles, field_body body, fr_length range)
{
    fray_zone_def zone = field_zone_of(&run->ground, on_tiles);
    run->field = field_open(&zone, 10);
    fray_world *world = run->field.world;
    run->hunter = field_player(&run->field, body,
                               fr_point_out(ground_random_point(&run->ground, &run->random)));
    run->target = field_player(&run->field, FIELD_PLAIN,
                               fr_point_out(ground_random_point(&run->ground, &run->random)));
    bool is_possible = fr_can_get_in_range(world, CHASER, TARGET, range);
    for (int tick = 0; is_possible && fr_reach(world, CHASER, TARGET, range) != FRAY_REFUSAL_NONE;
         tick++) {
        assert_in_range(tick, 0, 1500);
        fr_move_chase(world, CHASER, TARGET, range, 0);
        field_step(&run->field, 1);
    }
    field_close(&run->field);
    return is_possible;
}

TEST(a_chaser_gets_to_any_target_that_it_is_said_to_be_able_to)
{
    const fr_length ranges[] = {0, 2 * FR_TILE, 0, 6 * FR_TILE, 0};
    chase_run run = {.random = {3}};
    int possible = 0;
    for (int round = 0; round < 900; round++) {
        ground_make(&run.ground, &run.random, 10, 30);
        possible += check_arrival(&run, round % 2, round % 3 ? FIELD_PLAIN : FIELD_LARGE,
                                  ranges[round % 5]);
    }
    assert_in_range(possible, 500, 850);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chaser_stays_in_reach_whenever_a_legal_move_allows_it),
        cmocka_unit_test(in_the_open_a_chaser_is_in_reach_on_every_tick),
        cmocka_unit_test(a_chaser_gets_to_any_target_that_it_is_said_to_be_able_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
