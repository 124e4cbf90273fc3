/* What is predicted besides walking: speed effects, costs, cooldowns, leaps, and how errors are
 * shown. */
#include "predict/rig.h"

static rig *create_slow(const char *zone)
{
    rig *r = rig_create((rig_options){.zone = zone, .round_trip = 200, .jitter = 40, .seed = 1});
    rig_run(r, 2000);
    return r;
}

static fray_entity spawn_post(rig *r, fray_point at)
{
    fray_spawn spawn = fray_spawn_defaults();
    fray_entity post;
    spawn.kind = FRAY_KIND_MOB;
    spawn.def = rig_find(r, FRAY_KIND_MOB, "post");
    spawn.at = &at;
    assert_int_equal(fray_world_spawn(r->world, &spawn, &post), FRAY_OK);
    return post;
}

static void order(rig *r, fray_order given)
{
    assert_int_equal(fray_predictor_order(r->predictor, &given), FRAY_OK);
}

static fray_refusal check(const rig *r, const char *ability, double *wait)
{
    return fray_predictor_check(r->predictor, rig_find(r, FRAY_KIND_ABILITY, ability), wait);
}

/* Tiles a second, over the next three inputs. */
static double predicted_speed(rig *r)
{
    double from = rig_prediction(r).picture.x;
    rig_run(r, 20 * RIG_FRAME);
    return (rig_prediction(r).picture.x - from) / (20 * RIG_FRAME / 1000.0);
}

TEST(a_buff_its_cost_cooldown_and_expiry_are_predicted)
{
    rig *r = create_slow("plain");
    double wait = 0;
    rig_steer(r, 1, 0, false);
    rig_run(r, 500);
    assert_int_equal(check(r, "haste", &wait), FRAY_REFUSAL_NONE);
    rig_cast(r, "haste");
    rig_run(r, 120);
    assert_near(rig_server_state(r).mp, 50, 0);
    assert_near(rig_prediction(r).mp, 40, 0.5);
    assert_int_equal(check(r, "haste", &wait), FRAY_REFUSAL_COOLDOWN);
    assert_near(wait, 4.95, 0.11);

    rig_run(r, 100);
    assert_near(predicted_speed(r), 8, 0.4);
    rig_run(r, 1200);
    assert_near(predicted_speed(r), 5, 0.25);
    rig_run(r, 3100);
    assert_int_equal(check(r, "haste", &wait), FRAY_REFUSAL_NONE);
    assert_near(wait, 0, 0);
    assert_int_equal(rig_prediction(r).correction_count, 0);
    rig_destroy(r);
}

TEST(an_item_is_predicted_as_its_ability)
{
    rig *r = create_slow("plain");
    rig_steer(r, 1, 0, false);
    rig_run(r, 500);
    order(r, (fray_order){.type = FRAY_ORDER_USE, .def = rig_find(r, FRAY_KIND_ITEM, "tonic")});
    rig_run(r, 220);
    assert_near(predicted_speed(r), 8, 0.4);
    rig_run(r, 2000);
    assert_int_equal(rig_prediction(r).correction_count, 0);
    rig_destroy(r);
}

TEST(the_end_of_what_others_did_is_predicted)
{
    rig *r = create_slow("plain");
    rig_apply_aura(r, "frost");
    rig_apply_aura(r, "chill"); /* the weaker of the group, which resumes */
    rig_apply_aura(r, "boots");
    rig_run(r, 400);
    rig_steer(r, 1, 0, false);
    const double speeds[] = {7 * 0.5, 7 * 0.8, 5 * 0.8, 5};
    for (size_t i = 0; i < sizeof speeds / sizeof *speeds; i++) {
        for (int end = r->now + 2000; rig_server_state(r).speed > speeds[i] + 0.01 ||
                                      rig_server_state(r).speed < speeds[i] - 0.01;) {
            assert_true(r->now < end);
            rig_run(r, 10);
        }
    }
    rig_run(r, 500);
    assert_near(rig_prediction(r).largest_correction, 0, 0);
    rig_destroy(r);
}

TEST(a_cast_is_paid_for_at_its_end_and_moving_cancels_it)
{
    rig *r = create_slow("plain");
    fray_order bolt = {.type = FRAY_ORDER_CAST,
                       .def = rig_find(r, FRAY_KIND_ABILITY, "bolt"),
                       .target = spawn_post(r, (fray_point){15, 10})};
    order(r, bolt);
    rig_run(r, 600);
    assert_int_equal(rig_prediction(r).casting, bolt.def);
    assert_near(rig_prediction(r).cast_remaining, 0.4, 0.11);
    rig_steer(r, 0, 1, false);
    rig_run(r, 120);
    assert_int_equal(rig_prediction(r).casting, 0);
    assert_int_equal(rig_server_state(r).casting, bolt.def);
    rig_steer(r, 0, 0, false);
    rig_run(r, 1000);
    assert_near(rig_prediction(r).mp, 50, 0);

    order(r, bolt);
    rig_run(r, 1100);
    assert_near(rig_server_state(r).mp, 50, 0);
    assert_near(rig_prediction(r).mp, 20, 0.7);
    rig_run(r, 2200);
    assert_int_equal(check(r, "bolt", NULL), FRAY_REFUSAL_COST);
    rig_destroy(r);
}

TEST(a_cast_that_the_server_refuses_is_taken_back)
{
    rig *r = create_slow("plain");
    rig_cast(r, "strike"); /* at no one */
    rig_run(r, 120);
    assert_int_equal(check(r, "strike", NULL), FRAY_REFUSAL_COOLDOWN);
    rig_run(r, 400);
    assert_int_equal(check(r, "strike", NULL), FRAY_REFUSAL_NONE);
    rig_destroy(r);
}

TEST(charges_and_channels_are_predicted)
{
    rig *r = create_slow("plain");
    fray_def draw = rig_find(r, FRAY_KIND_ABILITY, "draw");
    order(r, (fray_order){.type = FRAY_ORDER_CAST,
                          .def = draw,
                          .target = spawn_post(r, (fray_point){15, 10})});
    rig_run(r, 3000);
    assert_int_equal(rig_prediction(r).casting, draw);
    order(r, (fray_order){.type = FRAY_ORDER_RELEASE});
    rig_run(r, 120);
    assert_near(rig_server_state(r).ep, 100, 0);
    assert_near(rig_prediction(r).ep, 50, 2);

    rig_cast(r, "focus");
    rig_run(r, 1150);
    assert_near(rig_server_state(r).mp, 50, 0);
    assert_near(rig_prediction(r).mp, 30, 0.7);
    rig_run(r, 1500);
    assert_near(rig_prediction(r).mp, rig_server_state(r).mp, 1); /* paid once */
    rig_destroy(r);
}

TEST(dashes_teleports_and_flight_are_predicted)
{
    rig *r = create_slow("yard");
    rig_steer(r, 1, 0, false);
    rig_run(r, 300);
    rig_cast(r, "roll");
    rig_run(r, 300);
    rig_steer(r, 0, 0, false);
    rig_run(r, 1000);
    assert_true(rig_server_state(r).position.x > 8);

    order(r, (fray_order){.type = FRAY_ORDER_CAST,
                          .def = rig_find(r, FRAY_KIND_ABILITY, "blink"),
                          .flags = FRAY_ORDER_AT_POINT,
                          .point = {15.5, 2.5}});
    rig_run(r, 1000);
    assert_near(rig_server_state(r).position.x, 15.5, 0.001);

    order(r, (fray_order){.type = FRAY_ORDER_POSTURE, .value = FRAY_POSTURE_FLYING});
    rig_run(r, 120);
    assert_int_equal(fray_predictor_walk_to(r->predictor, (fray_point){23.5, 4.5}), FRAY_OK);
    rig_run(r, 3000);
    assert_near(rig_distance(r, rig_server_state(r).position, (fray_point){23.5, 4.5}), 0, 0.07);
    assert_int_equal(rig_prediction(r).correction_count, 0);
    rig_destroy(r);
}

TEST(a_door_that_has_closed_stops_the_prediction_too)
{
    rig *r = create_slow("plain");
    rig_submit(
        r, (fray_order){.type = FRAY_ORDER_SET_TILE, .point = {8, 10}, .value = FRAY_TILE_WALL});
    assert_int_equal(fray_predictor_set_tile(r->predictor, 8, 10, FRAY_TILE_WALL), FRAY_OK);
    rig_steer(r, 1, 0, false);
    rig_run(r, 2000);
    assert_near(rig_prediction(r).position.x, 7.6, 0.001);
    assert_false(fray_predictor_has_sight(r->predictor, (fray_point){12, 10.5}));
    assert_true(fray_predictor_has_sight(r->predictor, (fray_point){2, 10.5}));
    assert_int_equal(rig_prediction(r).correction_count, 0);
    rig_destroy(r);
}

/* Moves the player on the server, and returns how far the picture lags once the client knows. */
static double lag_after_nudge(rig *r, double nudge)
{
    fray_point to = {rig_server_state(r).position.x + nudge, 10.5};
    rig_submit(r, (fray_order){.type = FRAY_ORDER_TELEPORT, .actor = r->player, .point = to});
    while (rig_distance(r, rig_prediction(r).position, to) > 0.0001) {
        rig_run(r, 1);
    }
    return to.x - rig_prediction(r).picture.x;
}

TEST(a_tiny_error_is_ignored_a_small_one_fades_and_a_large_one_snaps)
{
    rig *r = create_slow("plain");
    assert_near(lag_after_nudge(r, 0.009), 0, 0.0001);
    assert_int_equal(rig_prediction(r).correction_count, 0);
    assert_near(lag_after_nudge(r, 0.51), 0, 0.0001);
    assert_near(rig_prediction(r).last_correction, 0.51, 0.0001);

    double lag = lag_after_nudge(r, 0.49);
    assert_near(lag, 0.49, 0.08); /* a frame may have passed */
    rig_run(r, 6 * RIG_FRAME);
    assert_near(rig_prediction(r).position.x - rig_prediction(r).picture.x, lag * 0.383, 0.001);
    assert_int_equal(rig_prediction(r).correction_count, 2);
    rig_destroy(r);
}

TEST(a_chase_is_shown_as_a_walk_and_not_as_errors)
{
    rig *r = create_slow("plain");
    order(r, (fray_order){.type = FRAY_ORDER_ATTACK,
                          .flags = FRAY_ORDER_SPRINT,
                          .target = spawn_post(r, (fray_point){30, 10})});
    rig_run(r, 5000);
    assert_true(rig_prediction(r).is_led);
    assert_near(rig_distance(r, rig_prediction(r).picture, rig_server_state(r).position), 0, 0.001);
    assert_true(rig_server_state(r).position.x > 28);
    assert_true(r->largest_picture_step < 0.25);
    assert_int_equal(rig_prediction(r).correction_count, 0);
    rig_destroy(r);
}

/* The server chases on for a round trip after the key, and the client must hide that. */
TEST(steering_out_of_a_chase_shows_at_once_and_without_a_jump)
{
    static const fray_point directions[] = {{-1, 0}, {0, 1}, {1, 0}};
    for (int i = 0; i < 3 * 7; i++) {
        fray_point way = directions[i % 3];
        rig *r = create_slow("plain");
        order(r, (fray_order){.type = FRAY_ORDER_ATTACK,
                              .target = spawn_post(r, (fray_point){30, 10})});
        rig_run(r, 1500 + RIG_FRAME * (i / 3)); /* at each phase of a tick */
        assert_true(rig_prediction(r).is_led);
        rig_steer(r, way.x, way.y, false);
        r->largest_picture_step = 0;
        fray_point last = rig_prediction(r).picture;
        for (int frame = 0; frame < 50; frame++) {
            rig_run(r, RIG_FRAME);
            fray_point now = rig_prediction(r).picture;
            double progress = (now.x - last.x) * way.x + (now.y - last.y) * way.y;
            assert_true(frame < 2 || progress > 0.02);
            last = now;
        }
        assert_true(r->largest_picture_step < 0.15);
        rig_steer(r, 0, 0, false);
        rig_run(r, 2000);
        assert_near(rig_distance(r, rig_prediction(r).picture, rig_server_state(r).position), 0,
                    0.01);
        assert_int_equal(rig_prediction(r).correction_count, 0);
        rig_destroy(r);
    }
}

TEST(the_dead_stay_where_they_fell_until_the_server_raises_them)
{
    rig *r = create_slow("plain");
    rig_steer(r, 1, 0, false);
    rig_run(r, 2000);
    rig_submit(r, (fray_order){.type = FRAY_ORDER_DAMAGE, .target = r->player, .amount = 1000});
    rig_run(r, 4900);
    assert_near(rig_prediction(r).picture.x, rig_server_state(r).position.x, 0);
    assert_int_equal(check(r, "haste", NULL), FRAY_REFUSAL_STATE);
    rig_run(r, 1000);
    assert_int_equal(check(r, "haste", NULL), FRAY_REFUSAL_NONE);
    assert_near(predicted_speed(r), 5, 0.25);
    rig_destroy(r);
}

static rig *create_brute(void)
{
    rig *r = rig_create((rig_options){
        .zone = "plain", .round_trip = 200, .jitter = 40, .seed = 1, .class_id = "brute"});
    rig_run(r, 2000);
    return r;
}

static double predicted_rage(const rig *r)
{
    fray_pool_state rage;
    assert_int_equal(fray_predictor_pool(r->predictor, FRAY_POOL_EP + 1, &rage), FRAY_OK);
    return rage.value;
}

TEST(a_resource_charges_and_steady_formulas_are_predicted)
{
    rig *r = create_brute();
    fray_def charge = rig_find(r, FRAY_KIND_ABILITY, "charge");
    assert_int_equal(fray_predictor_charges(r->predictor, charge), 2);
    rig_cast(r, "charge");
    rig_run(r, 120);
    assert_near(rig_server_state(r).position.x, 5.5, 0);
    assert_near(rig_distance(r, rig_prediction(r).position, (fray_point){5.5, 10.5}), 2, 0.001);
    assert_near(predicted_rage(r), 50 - 2.5 - 20, 0.3);
    assert_int_equal(fray_predictor_charges(r->predictor, charge), 1);
    assert_false(rig_prediction(r).awaits_server);

    rig_run(r, 8500);
    assert_int_equal(check(r, "charge", NULL), FRAY_REFUSAL_COST);
    rig_run(r, 600);
    assert_int_equal(fray_predictor_charges(r->predictor, charge), 2);
    assert_int_equal(rig_prediction(r).correction_count, 0);
    rig_destroy(r);
}

TEST(a_roll_is_left_to_the_server_but_its_cost_is_not)
{
    rig *r = create_brute();
    rig_cast(r, "gamble");
    rig_run(r, 120);
    assert_true(rig_prediction(r).awaits_server);
    assert_near(predicted_rage(r), 50 - 2.5 - 5, 0.3);
    rig_run(r, 500);
    assert_false(rig_prediction(r).awaits_server);
    assert_true(predicted_rage(r) > 70);
    rig_destroy(r);
}

TEST(fear_is_shown_as_a_walk_whatever_keys_are_held)
{
    rig *r = create_brute();
    rig_submit(r, (fray_order){.type = FRAY_ORDER_APPLY_AURA,
                               .actor = spawn_post(r, (fray_point){4, 10.5}),
                               .target = r->player,
                               .def = rig_find(r, FRAY_KIND_AURA, "terror")});
    rig_run(r, 400);
    rig_steer(r, -1, 0, false);
    rig_run(r, 1000);
    assert_true(rig_prediction(r).is_led);
    assert_int_equal(check(r, "charge", NULL), FRAY_REFUSAL_STATE);
    assert_true(rig_prediction(r).picture.x > 8);
    assert_true(rig_distance(r, rig_prediction(r).picture, rig_server_state(r).position) < 2);
    rig_run(r, 1500);
    rig_steer(r, 0, 0, false);
    rig_run(r, 2000);
    assert_near(rig_distance(r, rig_prediction(r).picture, rig_server_state(r).position), 0, 0.01);
    assert_true(r->largest_picture_step < 0.25);
    assert_int_equal(rig_prediction(r).correction_count, 0);
    rig_destroy(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buff_its_cost_cooldown_and_expiry_are_predicted),
        cmocka_unit_test(an_item_is_predicted_as_its_ability),
        cmocka_unit_test(the_end_of_what_others_did_is_predicted),
        cmocka_unit_test(a_cast_is_paid_for_at_its_end_and_moving_cancels_it),
        cmocka_unit_test(a_cast_that_the_server_refuses_is_taken_back),
        cmocka_unit_test(charges_and_channels_are_predicted),
        cmocka_unit_test(dashes_teleports_and_flight_are_predicted),
        cmocka_unit_test(a_door_that_has_closed_stops_the_prediction_too),
        cmocka_unit_test(a_tiny_error_is_ignored_a_small_one_fades_and_a_large_one_snaps),
        cmocka_unit_test(a_chase_is_shown_as_a_walk_and_not_as_errors),
        cmocka_unit_test(steering_out_of_a_chase_shows_at_once_and_without_a_jump),
        cmocka_unit_test(the_dead_stay_where_they_fell_until_the_server_raises_them),
        cmocka_unit_test(a_resource_charges_and_steady_formulas_are_predicted),
        cmocka_unit_test(a_roll_is_left_to_the_server_but_its_cost_is_not),
        cmocka_unit_test(fear_is_shown_as_a_walk_whatever_keys_are_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
