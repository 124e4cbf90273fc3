/* Other creatures between snapshots. */
#include "predict/rig.h"

typedef struct watcher {
    rig *rig;
    fray_interpolator *interpolator;
} watcher;

static watcher watch(const char *zone)
{
    watcher w = {.rig = rig_create((rig_options){.zone = zone, .seed = 1})};
    assert_int_equal(fray_interpolator_create(&w.rig->def, &w.interpolator), FRAY_OK);
    return w;
}

static void stop_watching(watcher w)
{
    fray_interpolator_destroy(w.interpolator);
    rig_destroy(w.rig);
}

static void show(watcher w, uint64_t tick, double x, bool jumps)
{
    fray_interpolator_begin(w.interpolator, tick);
    assert_int_equal(fray_interpolator_place(w.interpolator, 7, (fray_point){x, 1.5}, jumps),
                     FRAY_OK);
}

static double x_after(watcher w, double seconds)
{
    fray_interpolator_advance(w.interpolator, seconds);
    return fray_interpolator_picture(w.interpolator, 7).x;
}

TEST(a_runner_glides_through_jitter_a_little_in_the_past)
{
    watcher w = watch("plain");
    int tick = 0;
    int halts = 0;
    double x = 0;
    for (int now = 0, arrival = 0; now < 30000; now += 10) {
        if (now >= arrival) {
            show(w, UINT32_MAX - 100 + (uint64_t)tick, 0.5 * tick, tick == 0);
            arrival = 100 * ++tick + rig_roll(w.rig, 41);
        }
        double step = x_after(w, 0.01) - x;
        x += step;
        assert_true(step >= 0 && step <= 0.056);
        halts += now > 3000 && step < 0.04;
        assert_true(now < 3000 || (x < 0.005 * now - 0.45 && x > 0.005 * now - 0.9));
    }
    assert_true(halts <= 2);
    stop_watching(w);
}

TEST(a_stall_leaves_no_lasting_delay)
{
    watcher w = watch("plain");
    int tick = 0;
    for (int now = 0; now < 9000; now += 10) {
        bool is_stalled = now > 2000 && now < 3000;
        for (; !is_stalled && 100 * tick <= now; tick++) {
            show(w, (uint64_t)tick, 0.5 * tick, tick == 0);
        }
        double x = x_after(w, 0.01);
        assert_true(x <= 0.5 * (tick - 1)); /* it never guesses */
        assert_true(now < 8000 || x > 0.005 * now - 0.7);
    }
    stop_watching(w);
}

TEST(a_merged_snapshot_is_spread_over_its_ticks)
{
    watcher w = watch("plain");
    show(w, 10, 1, true);
    x_after(w, 1);
    show(w, 14, 3, false);
    assert_near(x_after(w, 0.2), 2, 0.1);
    assert_near(x_after(w, 1), 3, 0);
    stop_watching(w);
}

TEST(a_teleport_is_not_interpolated)
{
    watcher w = watch("plain");
    show(w, 0, 1, true);
    show(w, 1, 1.5, false);
    show(w, 2, 30, true);
    assert_near(x_after(w, 0.01), 30, 0);
    stop_watching(w);
}

TEST(crossing_the_seam_takes_the_short_way)
{
    watcher w = watch("ring");
    show(w, 0, 29.6, true);
    x_after(w, 1);
    show(w, 1, 0.2, false);
    assert_near(x_after(w, 0.05), 29.9, 0.02);
    assert_near(x_after(w, 0.035), 0.11, 0.02);
    stop_watching(w);
}

TEST(a_step_between_tiles_takes_the_whole_beat)
{
    watcher w = watch("board");
    show(w, 0, 1.5, true);
    x_after(w, 1);
    for (int tick = 1; tick <= 3; tick++) {
        show(w, (uint64_t)tick, 2.5, false);
        assert_near(x_after(w, 0.1), 1.5 + tick / 3.0, 0.03);
    }
    stop_watching(w);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_runner_glides_through_jitter_a_little_in_the_past),
        cmocka_unit_test(a_stall_leaves_no_lasting_delay),
        cmocka_unit_test(a_merged_snapshot_is_spread_over_its_ticks),
        cmocka_unit_test(a_teleport_is_not_interpolated),
        cmocka_unit_test(crossing_the_seam_takes_the_short_way),
        cmocka_unit_test(a_step_between_tiles_takes_the_whole_beat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
