/* Prediction over a slow network: no corrections for what can be predicted, and quick recovery. */
#include "predict/rig.h"

enum {
    ROUND_TRIP = 200,
    JITTER = 40,
    TICK = 100
};

static rig *create_slow(const char *zone, int32_t tick_rate, uint64_t seed)
{
    rig *r = rig_create((rig_options){zone, tick_rate, ROUND_TRIP, JITTER, .seed = seed});
    rig_run(r, 2000);
    return r;
}

typedef struct tally {
    int exhaustions;
    int slides; /* ticks in which a wall turned the body aside */
    double distance;
} tally;

/* Holds random keys for a minute, with sprint down for most of it. */
static tally roam(rig *r)
{
    tally seen = {0};
    for (int end = r->now + 60000; r->now < end;) {
        int x = rig_roll(r, 3) - 1;
        int y = rig_roll(r, 3) - 1;
        rig_steer(r, x, y, rig_roll(r, 8) > 0);
        for (int ticks = 2 + rig_roll(r, 14); ticks > 0; ticks--) {
            fray_creature before = rig_server_state(r);
            rig_run(r, TICK);
            fray_creature after = rig_server_state(r);
            fray_point moved = fray_world_offset(r->world, before.position, after.position);
            seen.exhaustions += before.ep >= 2 && after.ep < 2;
            seen.slides += x != 0 && y != 0 && ticks == 1 && (moved.x == 0) != (moved.y == 0);
            seen.distance += rig_distance(r, before.position, after.position);
        }
    }
    return seen;
}

static void check_roaming(const char *zone, int32_t tick_rate)
{
    tally all = {0};
    for (uint64_t seed = 1; seed <= 5; seed++) {
        rig *r = create_slow(zone, tick_rate, seed);
        tally seen = roam(r);
        all.exhaustions += seen.exhaustions;
        all.slides += seen.slides;
        assert_true(seen.distance > 60);
        assert_near(rig_prediction(r).largest_correction, 0, 0.01);
        assert_int_equal(rig_prediction(r).correction_count, 0);
        assert_true(r->largest_capture < 64);
        rig_destroy(r);
    }
    assert_true(all.exhaustions >= 5);
    assert_true(all.slides >= 5);
}

TEST(a_minute_of_walking_sprinting_and_sliding_needs_no_correction)
{
    check_roaming("yard", 10);
}

TEST(nor_does_it_on_tiles)
{
    check_roaming("board", 10);
}

TEST(nor_in_a_zone_that_wraps)
{
    check_roaming("ring", 10);
}

TEST(nor_at_other_tick_rates)
{
    check_roaming("yard", 20);
    check_roaming("yard", 30);
    check_roaming("yard", 60);
}

TEST(the_picture_moves_evenly_in_every_frame)
{
    rig *r = create_slow("plain", 10, 1);
    rig_steer(r, 1, 0, false);
    rig_run(r, 200);
    for (int frame = 0; frame < 600; frame++) {
        double before = rig_prediction(r).picture.x;
        rig_run(r, RIG_FRAME);
        assert_near(rig_prediction(r).picture.x - before, 5 * RIG_FRAME / 1000.0, 0.005);
    }
    rig_destroy(r);
}

TEST(a_key_moves_the_picture_within_two_frames)
{
    for (int phase = 0; phase < TICK; phase += 10) {
        rig *r = create_slow("plain", 10, 1);
        rig_run(r, phase);
        double before = rig_prediction(r).picture.x;
        rig_steer(r, 1, 0, false);
        rig_run(r, 2 * RIG_FRAME);
        assert_true(rig_prediction(r).picture.x > before + 0.05);
        rig_destroy(r);
    }
}

TEST(an_unpredicted_stun_is_reconciled_within_a_round_trip)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        rig *r = create_slow("plain", 10, seed);
        rig_steer(r, 1, 0, true);
        rig_run(r, 1000);
        rig_apply_aura(r, "daze");
        while (!(rig_server_state(r).flags & FRAY_IS_STUNNED)) {
            rig_run(r, 1);
        }
        fray_point stopped = rig_server_state(r).position;
        assert_true(rig_distance(r, rig_prediction(r).position, stopped) > 0.5);
        rig_run(r, ROUND_TRIP);
        assert_near(rig_distance(r, rig_prediction(r).position, stopped), 0, 1e-9);
        assert_near(rig_distance(r, rig_prediction(r).picture, stopped), 0, 1e-9);

        /* Its end is predicted. */
        uint32_t corrections = rig_prediction(r).correction_count;
        rig_run(r, 3000);
        assert_true(rig_server_state(r).position.x > stopped.x + 5);
        assert_int_equal(rig_prediction(r).correction_count, corrections);
        rig_destroy(r);
    }
}

static double worst_lag(rig *r, int milliseconds)
{
    double worst = 0;
    for (int end = r->now + milliseconds; r->now < end; rig_run(r, RIG_FRAME)) {
        double lag = rig_prediction(r).input_lag;
        worst = lag > worst ? lag : worst;
    }
    return worst;
}

static void check_stall(bool stalls_up, bool stalls_down, int32_t tick_rate)
{
    for (uint64_t seed = 1; seed <= 10; seed++) {
        rig *r = create_slow("plain", tick_rate, seed);
        rig_steer(r, 1, 0, false); /* so that the server has no empty input to skip */
        rig_run(r, 2000);
        double usual = worst_lag(r, 10000);
        assert_true(usual < (ROUND_TRIP + JITTER + 3 * TICK) / 1000.0);

        r->up.stalled_until = stalls_up ? r->now + 1000 : 0;
        r->down.stalled_until = stalls_down ? r->now + 1000 : 0;
        rig_run(r, 1000);
        assert_true(worst_lag(r, 3000) > (stalls_up ? 0.9 : 0));
        /* With one input spare, lag lies anywhere within a tick, by when in it inputs arrive. */
        assert_true(worst_lag(r, 5000) < usual + 1.0 / tick_rate);
        assert_int_equal(rig_prediction(r).correction_count, 0);
        rig_destroy(r);
    }
}

TEST(input_lag_is_back_to_normal_within_three_seconds_of_a_stall)
{
    check_stall(true, true, 10);
    check_stall(true, false, 10);
    check_stall(false, true, 10);
    check_stall(true, true, 30);
}

TEST(a_long_stall_does_not_carry_the_player_far)
{
    rig *r = create_slow("plain", 10, 1);
    rig_steer(r, 1, 0, false);
    rig_run(r, 1000);
    r->up.stalled_until = r->down.stalled_until = r->now + 4000;
    rig_run(r, 4000);
    assert_true(rig_distance(r, rig_prediction(r).position, rig_server_state(r).position) < 8);
    rig_run(r, 5000);
    assert_true(rig_prediction(r).queued_inputs <= 2);
    assert_true(rig_server_state(r).flags & FRAY_IS_MOVING);
    rig_destroy(r);
}

TEST(the_client_keeps_one_input_spare)
{
    rig *r = create_slow("plain", 10, 1);
    rig_steer(r, 1, 0, false);
    rig_run(r, 5000);
    double queued = 0;
    for (int tick = 0; tick < 300; tick++) {
        rig_run(r, TICK);
        queued += rig_server_state(r).waiting_inputs / 300.0;
        assert_true(rig_server_state(r).flags & FRAY_IS_MOVING);
    }
    assert_near(queued, 1, 0.2);
    rig_destroy(r);
}

static rig *rig_from(uint32_t origin)
{
    return rig_create((rig_options){.zone = "plain",
                                    .round_trip = ROUND_TRIP,
                                    .jitter = JITTER,
                                    .seed = 1,
                                    .last_sequence = origin,
                                    .first_tick = origin});
}

static void play_frame(rig *r, int frame)
{
    rig_steer(r, 1, frame % 90 < 45 ? 0.5 : -0.5, frame % 100 < 30);
    if (frame % 100 == 80) {
        rig_cast(r, frame < 100 ? "haste" : "roll");
    } else if (frame == 170) {
        rig_apply_aura(r, "frost");
    }
    rig_run(r, RIG_FRAME);
}

TEST(ticks_and_sequences_may_start_just_under_a_power_of_two)
{
    const uint32_t origins[] = {UINT16_MAX - 30, INT32_MAX - 30, UINT32_MAX - 30};
    for (size_t i = 0; i < sizeof origins / sizeof *origins; i++) {
        rig *plain = rig_from(0);
        rig *late = rig_from(origins[i]);
        for (int frame = 0; frame < 400; frame++) {
            play_frame(plain, frame);
            play_frame(late, frame);
            fray_prediction a = rig_prediction(plain);
            fray_prediction b = rig_prediction(late);
            assert_true(a.picture.x == b.picture.x && a.picture.y == b.picture.y && a.ep == b.ep);
            assert_int_equal(a.unanswered_inputs, b.unanswered_inputs);
            assert_int_equal(a.correction_count, b.correction_count);
        }
        assert_in_range(rig_server_state(plain).last_input, 50, 70);
        assert_int_equal(rig_server_state(late).last_input - origins[i],
                         rig_server_state(plain).last_input);
        rig_destroy(plain);
        rig_destroy(late);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_minute_of_walking_sprinting_and_sliding_needs_no_correction),
        cmocka_unit_test(nor_does_it_on_tiles),
        cmocka_unit_test(nor_in_a_zone_that_wraps),
        cmocka_unit_test(nor_at_other_tick_rates),
        cmocka_unit_test(the_picture_moves_evenly_in_every_frame),
        cmocka_unit_test(a_key_moves_the_picture_within_two_frames),
        cmocka_unit_test(an_unpredicted_stun_is_reconciled_within_a_round_trip),
        cmocka_unit_test(input_lag_is_back_to_normal_within_three_seconds_of_a_stall),
        cmocka_unit_test(a_long_stall_does_not_carry_the_player_far),
        cmocka_unit_test(the_client_keeps_one_input_spare),
        cmocka_unit_test(ticks_and_sequences_may_start_just_under_a_power_of_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
