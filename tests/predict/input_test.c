/* What a predictor is given: clicks, orders, and bytes or arguments that are wrong. */
#include "predict/rig.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Returns where the server has the player once the walk is over. */
static fray_point walk(rig *r, fray_point goal)
{
    assert_int_equal(fray_predictor_walk_to(r->predictor, goal), FRAY_OK);
    for (int end = r->now + 20000; rig_prediction(r).is_walking; rig_run(r, 50)) {
        assert_true(r->now < end);
    }
    rig_run(r, 600);
    return rig_server_state(r).position;
}

TEST(a_click_walks_round_walls_to_any_open_tile)
{
    const char *zones[] = {"yard", "board", "ring"};
    for (size_t zone = 0; zone < sizeof zones / sizeof *zones; zone++) {
        rig *r = rig_create((rig_options){zones[zone], 10, 200, 40, .seed = zone});
        for (int trip = 0; trip < 60; trip++) {
            fray_point goal = {rig_roll(r, 30) + 0.5, rig_roll(r, 12) + 0.5};
            bool is_open = fray_world_tile(r->world, (int)goal.x, (int)goal.y) == FRAY_TILE_OPEN;
            rig_steer(r, 0, 0, trip % 2);
            assert_near(rig_distance(r, walk(r, goal), goal), 0, is_open ? 0.07 : 1.5);
        }
        assert_int_equal(rig_prediction(r).correction_count, 0);
        rig_destroy(r);
    }
}

TEST(a_key_or_a_cast_that_takes_time_ends_a_walk)
{
    rig *r = rig_create((rig_options){.zone = "plain"});
    fray_predictor_walk_to(r->predictor, (fray_point){300, 10});
    rig_cast(r, "haste");
    rig_run(r, 300);
    assert_true(rig_prediction(r).is_walking);
    rig_cast(r, "focus");
    rig_run(r, 800);
    assert_false(rig_prediction(r).is_walking);
    assert_int_equal(rig_server_state(r).casting, rig_find(r, FRAY_KIND_ABILITY, "focus"));

    fray_predictor_walk_to(r->predictor, (fray_point){300, 10});
    rig_steer(r, 0, 1, false);
    assert_false(rig_prediction(r).is_walking);
    rig_destroy(r);
}

TEST(an_input_carries_at_most_four_orders)
{
    rig *r = rig_create((rig_options){0});
    fray_order order = {.type = FRAY_ORDER_STOP};
    for (order.id = 0; order.id < 8; order.id++) {
        assert_int_equal(fray_predictor_order(r->predictor, &order), FRAY_OK);
    }
    assert_int_equal(fray_predictor_order(r->predictor, &order), FRAY_ERROR_LIMIT);
    fray_predictor_advance(r->predictor, 0.3);
    for (uint32_t first = 0; first < 8; first += 4) {
        fray_input input;
        assert_true(fray_predictor_next_input(r->predictor, &input));
        assert_int_equal(input.order_count, 4);
        assert_int_equal(input.orders[3].id, first + 3);
    }
    rig_destroy(r);
}

TEST(bad_arguments_are_refused)
{
    rig *r = rig_create((rig_options){0});
    fray_predictor *other = NULL;
    assert_int_equal(fray_predictor_steer(r->predictor, (fray_point){NAN, 0}, false),
                     FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_predictor_walk_to(r->predictor, (fray_point){0, INFINITY}),
                     FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_predictor_order(r->predictor, &(fray_order){.type = FRAY_ORDER_TELEPORT}),
                     FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_predictor_set_tile(r->predictor, 30, 0, FRAY_TILE_WALL),
                     FRAY_ERROR_ARGUMENT);
    assert_int_equal(fray_predictor_check(r->predictor, 9999, NULL), FRAY_REFUSAL_UNKNOWN);
    assert_int_equal(fray_prediction_capture(r->world, (fray_entity){0}, NULL, 0), 0);
    fray_predictor_advance(r->predictor, NAN);
    assert_near(rig_distance(r, walk(r, (fray_point){1e300, -1e300}), (fray_point){29.5, 0.5}), 0,
                0.7);

    r->def.tile_count--;
    assert_int_equal(fray_predictor_create(&r->def, &other), FRAY_ERROR_ARGUMENT);
    r->def.tile_count++;
    r->rules[0] += 8;
    assert_int_equal(fray_predictor_create(&r->def, &other), FRAY_ERROR_VERSION);
    assert_null(other);
    rig_destroy(r);
}

/* A capture with something in each of its parts. */
static size_t capture_busy_player(rig *r, uint8_t *capture)
{
    rig_apply_aura(r, "chill");
    rig_cast(r, "haste");
    rig_cast(r, "focus");
    rig_cast(r, "roll");
    rig_run(r, 500);
    return fray_prediction_capture(r->world, r->player, capture, FRAY_MAX_CAPTURE_SIZE);
}

TEST(cut_off_bytes_are_refused_and_change_nothing)
{
    rig *r = rig_create((rig_options){0});
    uint8_t capture[FRAY_MAX_CAPTURE_SIZE];
    size_t size = capture_busy_player(r, capture);
    double mp = rig_prediction(r).mp;
    for (size_t cut = 0; cut < size; cut++) {
        assert_int_equal(fray_predictor_reconcile(r->predictor, capture, cut), FRAY_ERROR_CORRUPT);
    }
    assert_near(rig_prediction(r).mp, mp, 0);
    while (r->def.rules_size-- > 0) {
        fray_predictor *other = NULL;
        assert_int_equal(fray_predictor_create(&r->def, &other), FRAY_ERROR_CORRUPT);
    }
    rig_destroy(r);
}

static void play_a_little(rig *r, fray_predictor *predictor)
{
    fray_input input;
    for (int tick = 0; tick < 4; tick++) {
        fray_predictor_walk_to(predictor, (fray_point){20, 5});
        fray_predictor_order(
            predictor, &(fray_order){.type = FRAY_ORDER_CAST, .def = (fray_def)rig_roll(r, 20)});
        fray_predictor_advance(predictor, 0.1);
        fray_predictor_next_input(predictor, &input);
    }
}

TEST(damaged_bytes_are_refused_or_harmless)
{
    rig *r = rig_create((rig_options){.seed = 1});
    uint8_t capture[FRAY_MAX_CAPTURE_SIZE];
    size_t size = capture_busy_player(r, capture);
    int played = 0;
    for (int trial = 0; trial < 3000; trial++) {
        uint8_t *byte = trial % 2 ? &capture[rig_roll(r, (int)size)]
                                  : &r->rules[rig_roll(r, (int)r->def.rules_size)];
        uint8_t was = *byte;
        *byte = (uint8_t)rig_roll(r, 256);
        fray_predictor *predictor = NULL;
        if (fray_predictor_create(&r->def, &predictor) == FRAY_OK &&
            fray_predictor_reconcile(predictor, capture, size) == FRAY_OK) {
            play_a_little(r, predictor);
            played++;
        }
        fray_predictor_destroy(predictor);
        *byte = was;
    }
    assert_in_range(played, 100, 2900);
    rig_destroy(r);
}

static void *resize_or_fail(void *context, void *block, size_t old_size, size_t new_size)
{
    int *allowed = context;
    (void)old_size;
    if (new_size == 0) {
        free(block);
        return NULL;
    }
    return (*allowed)-- == 0 ? NULL : realloc(block, new_size);
}

TEST(running_out_of_memory_is_an_error)
{
    rig *r = rig_create((rig_options){0});
    int failures = 0;
    for (fray_status status = FRAY_ERROR_MEMORY; status != FRAY_OK; failures++) {
        int allowed = failures;
        fray_predictor *predictor = NULL;
        r->def.allocator = (fray_allocator){resize_or_fail, &allowed};
        status = fray_predictor_create(&r->def, &predictor);
        assert_int_equal(status, allowed < 0 ? FRAY_ERROR_MEMORY : FRAY_OK);
        fray_predictor_destroy(predictor);
    }
    assert_true(failures > 3);
    rig_destroy(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_click_walks_round_walls_to_any_open_tile),
        cmocka_unit_test(a_key_or_a_cast_that_takes_time_ends_a_walk),
        cmocka_unit_test(an_input_carries_at_most_four_orders),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(cut_off_bytes_are_refused_and_change_nothing),
        cmocka_unit_test(damaged_bytes_are_refused_or_harmless),
        cmocka_unit_test(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
