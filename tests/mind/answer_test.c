/* How often a mob answers a telegraphed attack with each defence, over many seeded trials. */
#include "stage.h"

enum {
    TRIALS = 2000
};

static const char content[] =
    "zone.dojo.size = [8, 8]\n"
    "mob.student = { abilities = ['punch left'], attributes = { power = 1 }, ep_regen = 100 }\n"
    "ability.costly = { target = 'self', ep_cost = 1000, active = 0.6 }\n"
    "[mob.master]\n"
    "moves = ['dodge left', 'dodge right', 'parry high', 'parry low', 'duck', 'costly']\n"
    "[mob.novice]\n"
    "moves = ['duck', 'jump']\n";

typedef struct totals {
    int raised[64]; /* by ability */
    int countered;
    int undefended;
} totals;

static void count_events(const stage *scene, fray_entity mob, totals *counts)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(scene->world, &count);
    for (const fray_event *event = events; event < events + count; event++) {
        counts->raised[event->ability] +=
            event->type == FRAY_EVENT_CAST && event->source.id == mob.id;
        counts->countered += event->type == FRAY_EVENT_COUNTER;
        counts->undefended +=
            event->type == FRAY_EVENT_DAMAGE && event->flags & FRAY_EVENT_UNDEFENDED;
    }
}

static totals spar(const stage *scene, const char *partner)
{
    totals counts = {0};
    fray_entity student = stage_player(scene, "student", 2.5, 2.5);
    fray_def punch = stage_def(scene, FRAY_KIND_ABILITY, "punch left");
    for (int trial = 0; trial < TRIALS; trial++) {
        fray_entity mob = stage_npc(scene, partner, 3.4, 2.5);
        stage_order(
            scene,
            (fray_order){.type = FRAY_ORDER_CAST, .actor = student, .target = mob, .def = punch});
        for (int tick = 0; tick < 32; tick++) {
            stage_step(scene);
            count_events(scene, mob, &counts);
        }
        stage_order(scene, (fray_order){.type = FRAY_ORDER_DESPAWN, .actor = mob});
        stage_step(scene);
    }
    return counts;
}

/* Within about three standard deviations. */
static void assert_rate(int count, int percent)
{
    assert_in_range(count, TRIALS * (percent - 3) / 100, TRIALS * (percent + 3) / 100);
}

static int raised(const stage *scene, const totals *counts, const char *defence)
{
    return counts->raised[stage_def(scene, FRAY_KIND_ABILITY, defence)];
}

/* Each of five defences gets a fifth of 60%, and each of the two right ones half of 40% besides. */
TEST(it_picks_a_right_counter_two_times_in_five_and_otherwise_any_that_it_can_afford)
{
    stage scene = stage_open(content, NULL, 1);
    totals counts = spar(&scene, "master");
    assert_rate(raised(&scene, &counts, "dodge right"), 32);
    assert_rate(raised(&scene, &counts, "parry high"), 32);
    assert_rate(raised(&scene, &counts, "dodge left"), 12);
    assert_rate(raised(&scene, &counts, "parry low"), 12);
    assert_rate(raised(&scene, &counts, "duck"), 12);
    assert_rate(counts.countered, 64);
    assert_int_equal(counts.undefended, 0);
    stage_close(&scene);
}

TEST(one_that_knows_no_right_counter_still_defends)
{
    stage scene = stage_open(content, NULL, 2);
    totals counts = spar(&scene, "novice");
    assert_rate(raised(&scene, &counts, "duck"), 50);
    assert_int_equal(raised(&scene, &counts, "duck") + raised(&scene, &counts, "jump"), TRIALS);
    assert_int_equal(counts.countered, 0);
    assert_int_equal(counts.undefended, 0);
    stage_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            it_picks_a_right_counter_two_times_in_five_and_otherwise_any_that_it_can_afford),
        cmocka_unit_test(one_that_knows_no_right_counter_still_defends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
