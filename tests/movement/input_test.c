/* The queue of inputs, and warps. */
#include "movement/field.h"
#include "support/test.h"

#include <math.h>

static void send_input(const test_field *field, fray_entity actor, uint32_t sequence, double x)
{
    field_order(field, (fray_order){.type = FRAY_ORDER_INPUT,
                                    .actor = actor,
                                    .sequence = sequence,
                                    .point = {x, 0}});
}

TEST(no_rate_of_inputs_gains_speed_and_bursts_lose_none)
{
    fray_zone_def zone = field_zone(100, 4, false);
    test_field field = field_open(&zone, 10);
    fray_entity steady = field_player(&field, FIELD_PLAIN, (fray_point){1, 1});
    fray_entity flooding = field_player(&field, FIELD_PLAIN, (fray_point){1, 2});
    fray_entity bursting = field_player(&field, FIELD_PLAIN, (fray_point){1, 3});
    for (uint32_t tick = 1; tick <= 100; tick++) {
        send_input(&field, steady, tick, 1);
        for (uint32_t i = 1; i <= 20; i++) {
            send_input(&field, flooding, 20 * tick + i, 1000);
        }
        for (uint32_t i = 1; tick % 5 == 0 && i <= 5; i++) {
            send_input(&field, bursting, tick - 5 + i, 1);
        }
        field_step(&field, 1);
    }
    assert_point(field_get(&field, steady).position, 51, 1);
    assert_point(field_get(&field, flooding).position, 51, 2);
    assert_int_equal(field_get(&field, flooding).waiting_inputs, 9);
    field_step(&field, 10);
    assert_point(field_get(&field, steady).position, 51, 1);
    assert_point(field_get(&field, bursting).position, 51, 3);
    assert_int_equal(field_get(&field, bursting).last_input, 100);
    field_close(&field);
}

TEST(a_second_of_inputs_waits_and_the_oldest_are_dropped)
{
    fray_zone_def zone = field_zone(100, 4, false);
    test_field field = field_open(&zone, 20);
    fray_entity hero = field_player(&field, FIELD_PLAIN, (fray_point){50, 1});
    for (uint32_t i = 0; i < 25; i++) {
        send_input(&field, hero, UINT32_MAX - 10 + i, i < 5 ? -1 : 0.5);
    }
    field_step(&field, 30);
    assert_point(field_get(&field, hero).position, 52.5, 1);
    assert_int_equal(field_get(&field, hero).last_input, 13);
    field_close(&field);
}

TEST(empty_inputs_are_skipped_while_more_than_two_wait)
{
    fray_zone_def zone = field_zone(100, 4, false);
    test_field field = field_open(&zone, 10);
    fray_entity hero = field_player(&field, FIELD_PLAIN, (fray_point){1, 1});
    for (uint32_t i = 1; i <= 8; i++) {
        send_input(&field, hero, i, i == 3);
    }
    field_step(&field, 1);
    assert_int_equal(field_get(&field, hero).last_input, 3);
    assert_point(field_get(&field, hero).position, 1.5, 1);
    field_step(&field, 1);
    assert_int_equal(field_get(&field, hero).last_input, 7);
    assert_int_equal(field_get(&field, hero).waiting_inputs, 1);
    field_close(&field);
}

TEST(only_an_input_with_a_direction_ends_a_walk)
{
    fray_zone_def zone = field_zone(100, 4, false);
    test_field field = field_open(&zone, 10);
    fray_entity hero = field_player(&field, FIELD_PLAIN, (fray_point){5, 1});
    field_order(&field, (fray_order){.type = FRAY_ORDER_WALK_TO, .actor = hero, .point = {90, 1}});
    send_input(&field, hero, 1, 0);
    field_step(&field, 2);
    send_input(&field, hero, 2, -1);
    field_step(&field, 5);
    assert_point(field_get(&field, hero).position, 5.5, 1);
    assert_point(field_get(&field, hero).facing, -1, 0);

    fray_order broken = {.type = FRAY_ORDER_INPUT, .actor = hero, .point = {NAN, 0}};
    assert_int_equal(fray_world_submit(field.world, &broken), FRAY_ERROR_ARGUMENT);
    field_close(&field);
}

static void check_warps(bool on_tiles)
{
    fray_warp_def warps[2] = {fray_warp_defaults(), fray_warp_defaults()};
    warps[0].region = &(fray_rect){3, 0, 4, 1};
    warps[0].to = &(fray_location){10.5, 2.5, NULL};
    warps[1].region = &(fray_rect){13, 2, 19, 3};
    warps[1].to = &(fray_location){1.5, 1.5, "beyond"};
    fray_zone_def zone = field_zone(20, 4, on_tiles);
    zone.warps = warps;
    zone.warp_count = 2;
    test_field field = field_open(&zone, 10);
    fray_order run = {.type = FRAY_ORDER_MOVE, .flags = FRAY_ORDER_SPRINT, .point = {1, 0}};
    run.actor = field_npc(&field, FIELD_PLAIN, (fray_point){0.5, 0.5});
    field_order(&field, run);
    run.actor = field_player(&field, FIELD_PLAIN, (fray_point){0.5, 0.5});
    field_order(&field, run);
    int teleports = 0;
    int departures = 0;
    for (int tick = 0; tick < 60; tick++) {
        field_step(&field, 1);
        teleports += field_events(&field, FRAY_EVENT_TELEPORT);
        departures += field_events(&field, FRAY_EVENT_WARP);
    }
    assert_int_equal(teleports, 1);
    assert_int_equal(departures, 1);
    assert_true(field_get(&field, run.actor).position.y == 2.5);
    field_close(&field);
}

TEST(a_running_player_takes_each_warp_once_and_an_npc_none)
{
    check_warps(false);
    check_warps(true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_rate_of_inputs_gains_speed_and_bursts_lose_none),
        cmocka_unit_test(a_second_of_inputs_waits_and_the_oldest_are_dropped),
        cmocka_unit_test(empty_inputs_are_skipped_while_more_than_two_wait),
        cmocka_unit_test(only_an_input_with_a_direction_ends_a_walk),
        cmocka_unit_test(a_running_player_takes_each_warp_once_and_an_npc_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
