/* Who takes part in a run, when it is over, and that threads change nothing. */
#include "tools/fixture.h"

#include "tools/sim/batch.h"

#define ARENA                                                                 \
    "scenario.duration = 60\n"                                                \
    "zone.arena.size = [12, 12]\n"                                            \
    "mob.brawler = { abilities = ['strike'], temper = 'aggressive', hp = 40," \
    " personality = 'berserker', crit_chance = 0.3 }\n"

typedef struct simulation {
    fray_content *content;
    batch batch;
} simulation;

static simulation simulate(const char *text, batch_options options)
{
    simulation s = {.content = fixture_load(text)};
    fray_content_print(s.content, stderr);
    assert_non_null(fray_content_scenario(s.content));
    assert_int_equal(batch_run(&s.batch, fray_content_scenario(s.content), &options), FRAY_OK);
    return s;
}

static void finish(simulation *s)
{
    batch_free(&s->batch);
    fray_content_destroy(s->content);
}

static const char melee[] =
    ARENA "ability.call = { target = 'self', cooldown = 4,"
          " effects = [{ type = 'summon', mob = 'brawler', duration = 3 }] }\n"
          "actor = [{ id = 'a', mob = 'brawler', faction = 'red', at = [3, 3], hp = 70 },\n"
          "         { id = 'b', mob = 'brawler', faction = 'red', at = [3, 5] },\n"
          "         { id = 'c', mob = 'brawler', faction = 'blue', at = [8, 4], hp = 110,"
          " abilities = ['strike', 'call'] }]\n";

TEST(any_number_of_threads_gives_the_same_sums)
{
    simulation alone = simulate(melee, (batch_options){.runs = 64, .threads = 1});
    assert_true(alone.batch.decided_ticks[0] <
                alone.batch.decided_ticks[alone.batch.decided_count - 1]);
    for (uint32_t threads = 2; threads < 100; threads *= 3) {
        simulation shared = simulate(melee, (batch_options){.runs = 64, .threads = threads});
        const tally *sums = &shared.batch.sums;
        assert_int_equal(shared.batch.wins[0].count, alone.batch.wins[0].count);
        assert_memory_equal(shared.batch.decided_ticks, alone.batch.decided_ticks,
                            64 * sizeof(uint32_t));
        assert_int_equal(sums->count, alone.batch.sums.count);
        for (size_t i = 0; i < sums->count; i++) {
            assert_memory_equal(sums->entries[i].sums, alone.batch.sums.entries[i].sums,
                                sizeof sums->entries[i].sums);
        }
        finish(&shared);
    }
    finish(&alone);
}

TEST(the_seed_of_an_example_plays_that_ending)
{
    simulation s = simulate(melee, (batch_options){.runs = 64, .threads = 2});
    for (size_t side = 0; side < 2; side++) {
        tally sums = {0};
        fight_outcome outcome;
        assert_true(s.batch.wins[side].count > 0);
        assert_int_equal(
            fight_run(&s.batch.matchup, s.batch.wins[side].first_seed, &sums, &outcome), FRAY_OK);
        assert_int_equal(outcome.winners, 1U << side);
        tally_free(&sums);
    }
    assert_true(batch_seed_of(1, BATCH_MAX_RUNS - 1) < batch_seed_of(2, 0));
    finish(&s);
}

TEST(summons_are_measured_together_under_their_mob)
{
    simulation s = simulate(melee, (batch_options){.runs = 8, .threads = 1});
    const tally_entry *last = &s.batch.sums.entries[s.batch.sums.count - 1];
    assert_int_equal(last->key.row,
                     3 + fray_defs_find(fray_content_defs(s.content), FRAY_KIND_MOB, "brawler"));
    assert_true(last->sums[TALLY_DAMAGE] > 0);
    finish(&s);
}

#define TRIO                                                                 \
    "actor = [{ id = 'a', player = true, faction = 'red', at = [2, 2] },\n"  \
    "         { id = 'b', player = true, faction = 'pink', at = [4, 2] },\n" \
    "         { id = 'c', at = [9, 9], defeat = 'knockout' }]\n"
#define KILL(time, target) \
    "[[step]]\ntime = " time "\ndo = 'damage'\namount = 999\ntarget = '" target "'\n"

TEST(allies_win_together_and_the_unconscious_do_not_stand)
{
    simulation s = simulate(ARENA TRIO KILL("2", "c"), (batch_options){.runs = 1, .threads = 1});
    assert_true(s.batch.wins[0].count == 1 && s.batch.wins[1].count == 1 &&
                s.batch.wins[2].count == 0);
    assert_int_equal(s.batch.decided_ticks[0], 21);
    finish(&s);
}

TEST(a_respawn_does_not_bring_a_player_back_into_the_fight)
{
    simulation s = simulate(ARENA TRIO KILL("0", "a") KILL("20", "b"),
                            (batch_options){.runs = 1, .threads = 1});
    assert_int_equal(s.batch.wins[2].count, 1);
    assert_int_equal(s.batch.decided_ticks[0], 201);
    finish(&s);
}

TEST(falling_together_is_a_draw)
{
    simulation s = simulate(ARENA TRIO KILL("1", "a") KILL("1", "b") KILL("1", "c"),
                            (batch_options){.runs = 1, .threads = 1});
    assert_true(s.batch.draws.count == 1 && s.batch.timeouts.count == 0 &&
                s.batch.wins[0].count == 0);
    finish(&s);
}

TEST(actors_with_no_enemy_among_them_fight_the_zone)
{
    simulation s = simulate(
        ARENA "zone.arena.spawners = [{ mob = 'brawler', count = 2, region = [4, 4, 8, 8] }]\n"
              "actor = [{ id = 'a', mob = 'brawler', faction = 'red', at = [6, 6], hp = 900 }]\n",
        (batch_options){.runs = 4, .threads = 2});
    assert_string_equal(s.batch.matchup.sides[1], "monsters");
    assert_int_equal(s.batch.wins[0].count, 4);
    finish(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_the_same_sums),
        cmocka_unit_test(the_seed_of_an_example_plays_that_ending),
        cmocka_unit_test(summons_are_measured_together_under_their_mob),
        cmocka_unit_test(allies_win_together_and_the_unconscious_do_not_stand),
        cmocka_unit_test(a_respawn_does_not_bring_a_player_back_into_the_fight),
        cmocka_unit_test(falling_together_is_a_draw),
        cmocka_unit_test(actors_with_no_enemy_among_them_fight_the_zone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
