/* Invariants of movement, under random orders on random maps. */
#include "movement/field.h"
#include "movement/fit.h"
#include "support/test.h"

#include <math.h>

#define CREATURES 16

typedef struct random_run {
    random_ground ground;
    test_field field;
    fr_random random;
    fray_entity creatures[CREATURES];
} random_run;

static fray_point random_place(random_run *run)
{
    return fr_point_out(ground_random_point(&run->ground, &run->random));
}

static void begin(random_run *run, int round)
{
    ground_make(&run->ground, &run->random, 12, 30);
    fray_zone_def zone = field_zone_of(&run->ground, round % 2);
    run->field = field_open(&zone, 10 + round % 3 * 10);
    for (int i = 0; i < CREATURES; i++) {
        field_body body = (field_body)(i % 2 ? FIELD_PLAIN : 1 + i / 2 % FIELD_MORTAL);
        run->creatures[i] =
            (i < 5 ? field_player : field_npc)(&run->field, body, random_place(run));
    }
}

static fray_order random_order(random_run *run)
{
    static const fray_order_type types[] = {
        FRAY_ORDER_ATTACK,   FRAY_ORDER_ATTACK,   FRAY_ORDER_ATTACK,        FRAY_ORDER_WALK_TO,
        FRAY_ORDER_WALK_TO,  FRAY_ORDER_MOVE,     FRAY_ORDER_INPUT,         FRAY_ORDER_STOP,
        FRAY_ORDER_TELEPORT, FRAY_ORDER_SET_TILE, FRAY_ORDER_LOCK_MOVEMENT,
    };
    fr_random *random = &run->random;
    fray_order order = {.type = types[fr_random_below(random, sizeof types / sizeof types[0])]};
    order.actor = run->creatures[fr_random_below(random, CREATURES)];
    order.target = run->creatures[fr_random_below(random, 3)];
    order.point = random_place(run);
    order.flags = fr_random_below(random, 2) ? FRAY_ORDER_SPRINT : 0;
    if (order.type == FRAY_ORDER_MOVE || order.type == FRAY_ORDER_INPUT) {
        order.point = (fray_point){order.point.x / 4 - 2, order.point.y / 4 - 2};
    } else if (order.type == FRAY_ORDER_WALK_TO) {
        order.flags |= fr_random_below(random, 2) ? FRAY_ORDER_APPEND : 0;
    } else if (order.type == FRAY_ORDER_SET_TILE) {
        order.value = fr_random_below(random, 3);
    } else if (order.type == FRAY_ORDER_LOCK_MOVEMENT) {
        order.value = fr_random_below(random, 4) == 0;
    }
    return order;
}

static bool has_jumped(const test_field *field, fr_index index)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(field->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_TELEPORT && fray_entity_index(events[i].target) == index) {
            return true;
        }
    }
    return false;
}

/* The furthest that it may have gone in the last tick. No NPC is quicker than one that flees. */
static double top_distance(const test_field *field, fr_index index)
{
    const fr_body *body = &field->world->bodies[index];
    if (body->is_locked) {
        return 0;
    }
    if (field->on_tiles) {
        return 2 * sqrt(2);
    }
    double pace = field->world->entities[index].is_player ? 1 : 1.5;
    double speed = fr_length_out(body->speed) * pace * (body->is_sprinting ? 1.5 : 1);
    return speed / field->world->tick_rate + 1e-4;
}

static void check_bodies(const test_field *field, const fr_position *before)
{
    const fray_world *world = field->world;
    for (fr_index i = 0; i < CREATURES; i++) {
        const fr_body *body = &world->bodies[i];
        fr_cell corner = {0, 0};
        bool has_room = fr_pathfinder_move_into(&world->movement->pathfinder,
                                                fr_layer_of(world, body), FR_ANY_REGION, &corner);
        assert_true(!has_room || fr_body_fits(world, body, body->position));
        assert_true(fr_point_equal(body->position, fr_next_position(world, i)));
        double distance = fr_length_out(fr_distance(world, before[i], fr_position_of(world, i)));
        assert_true(distance <= top_distance(field, i) || has_jumped(field, i));
    }
}

TEST(nobody_is_inside_a_wall_or_faster_than_their_speed)
{
    random_run run = {.random = {1}};
    for (int round = 0; round < 40; round++) {
        begin(&run, round);
        for (int tick = 0; tick < 400; tick++) {
            fr_position before[CREATURES];
            for (fr_index i = 0; i < CREATURES; i++) {
                before[i] = fr_position_of(run.field.world, i);
            }
            if (tick % 2 == 0) {
                field_order(&run.field, random_order(&run));
            }
            field_step(&run.field, 1);
            check_bodies(&run.field, before);
        }
        field_close(&run.field);
    }
}

TEST(a_saved_world_goes_on_as_if_it_had_not_stopped)
{
    random_run run = {.random = {2}};
    for (int round = 0; round < 16; round++) {
        begin(&run, round);
        test_field twin = run.field;
        twin.world = NULL;
        for (int tick = 0; tick < 300; tick++) {
            if (tick % 23 == 0) {
                fray_world_destroy(twin.world);
                twin.world = field_copy(&run.field);
            }
            if (tick % 3 == 0) {
                fray_order order = random_order(&run);
                field_order(&run.field, order);
                field_order(&twin, order);
            }
            field_step(&run.field, 1);
            field_step(&twin, 1);
            assert_true(fray_world_hash(run.field.world) == fray_world_hash(twin.world));
        }
        fray_world_destroy(twin.world);
        field_close(&run.field);
    }
}

/* How many seconds a walk takes. `end` receives where it stopped. */
static double time_walk(const fray_zone_def *zone, int32_t rate, fray_order walk, fray_point from,
                        fray_point *end)
{
    test_field field = field_open(zone, rate);
    walk.actor = field_player(&field, (field_body)walk.value, from);
    walk.value = 0;
    field_order(&field, walk);
    int ticks = 0;
    do {
        field_step(&field, 1);
        assert_in_range(++ticks, 1, 200 * rate);
    } while (fr_move_goal(field.world, 0) == FR_GOAL_WALK);
    *end = field_get(&field, walk.actor).position;
    field_close(&field);
    return (double)ticks / rate;
}

TEST(a_walk_ends_in_the_same_place_and_time_at_any_tick_rate)
{
    random_run run = {.random = {3}};
    for (int round = 0; round < 200; round++) {
        ground_make(&run.ground, &run.random, 12, 30);
        fray_zone_def zone = field_zone_of(&run.ground, round % 2);
        fray_order walk = {
            .type = FRAY_ORDER_WALK_TO, .point = random_place(&run), .value = 1 + round % 3};
        walk.flags = round % 5 ? 0 : FRAY_ORDER_SPRINT;
        fray_point from = random_place(&run);
        fray_point end;
        double seconds = time_walk(&zone, 10, walk, from, &end);
        for (int32_t rate = 20; rate <= 30; rate += 10) {
            fray_point other_end;
            double other_seconds = time_walk(&zone, rate, walk, from, &other_end);
            assert_point(other_end, end.x, end.y);
            assert_true(fabs(other_seconds - seconds) <= 0.1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nobody_is_inside_a_wall_or_faster_than_their_speed),
        cmocka_unit_test(a_saved_world_goes_on_as_if_it_had_not_stopped),
        cmocka_unit_test(a_walk_ends_in_the_same_place_and_time_at_any_tick_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
