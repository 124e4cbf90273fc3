/* A world without players comes to rest, and skipping its idle ticks is the same as stepping. */
#include "support/rig.h"
#include "support/stir.h"

#include <stdlib.h>

enum {
    RATE = 10,
    BRAWL_TICKS = 150,
    EMPTY_TICKS = 900,
    SEEDS = 4
};

static const char village[] =
    "[world]\ntick_rate = 10\nhour_length = 5\ncorpse_time = 20\nsleep_distance = 12\n"
    "[item.coin]\n"
    "[aura.mending]\neffects = [{ type = 'periodic_heal', amount = 1, period = 13 }]\n"
    "[aura.muttering]\ntriggers = [{ on = 'timer', interval = 17, action = \"say('Hm')\" }]\n"
    "[aura.lurking]\neffects = [{ type = 'hidden' }]\n"
    "[mob.rat]\nloot = [{ item = 'coin' }]\nrespawn = 33\n"
    "[mob.troll]\nauras = ['mending', 'muttering']\n"
    "[mob.thief]\nauras = ['lurking']\n"
    "[mob.dummy]\ndefeat = 'knockout'\nhp_regen = 0\n"
    "[mob.baker]\nschedule = [{ hour = 2, state = 'working', location = [3, 3] },\n"
    "  { hour = 15, state = 'idle', location = [20, 3] }]\n"
    "[zone.village]\nsize = [30, 12]\n"
    "spawners = [{ mob = 'rat', count = 3 }, { mob = 'troll' }, { mob = 'thief' },\n"
    "  { mob = 'dummy' }, { mob = 'baker' }]\n"
    "doors = [{ id = 'gate', region = [28, 0, 29, 1], closes_after = 7 }]\n"
    "triggers = [{ on = 'timer', interval = 29.95, action = [\"open_door('gate')\",\n"
    "  \"add_zone_flag('bells')\"] }]\n";

static bool is_player(const fray_world *world, fray_entity entity)
{
    fray_creature creature = FRAY_INIT(fray_creature);
    return fray_creature_get(world, entity, &creature) == FRAY_OK &&
           (creature.flags & FRAY_IS_PLAYER) != 0;
}

/* No NPC is given orders, since one that is told to keep walking never rests. */
static void brawl(fray_world *world, fr_random random)
{
    assert_int_equal(stir_add_players(world, 3), FRAY_OK);
    for (int tick = 0; tick < BRAWL_TICKS; tick++) {
        for (int i = 0; i < 3; i++) {
            fray_order order = stir_order(world, &random);
            if (is_player(world, order.actor)) {
                (void)fray_world_submit(world, &order);
            }
        }
        assert_int_equal(fray_world_step(world), FRAY_OK);
        assert_int_equal(fray_world_idle_ticks(world), 0);
    }
}

static void remove_players(fray_world *world)
{
    for (fray_entity each = {0}; (each = fray_world_next(world, each)).id != 0;) {
        if (is_player(world, each)) {
            rig_submit(&(rig){.world = world}, (fray_order){FRAY_ORDER_DESPAWN, .actor = each});
        }
    }
}

static fray_world *copy_of(const fray_world *world)
{
    fray_buffer saved = {0};
    fray_world_def def = fray_world_defaults();
    def.defs = fray_world_defs(world);
    fray_world *copy = NULL;
    assert_int_equal(fray_world_save(world, &saved), FRAY_OK);
    assert_int_equal(fray_world_load(&def, saved.data, saved.size, &copy), FRAY_OK);
    fray_buffer_free(&saved);
    return copy;
}

/* Returns how many ticks it could skip. */
static uint32_t compare_skipping_with_stepping(fray_world *stepped)
{
    fray_world *skipping = copy_of(stepped);
    uint32_t total = 0;
    for (uint32_t done = 0; done < EMPTY_TICKS; done++) {
        assert_int_equal(fray_world_idle_ticks(skipping), fray_world_idle_ticks(stepped));
        uint32_t skipped = fray_world_skip(skipping, EMPTY_TICKS - done);
        for (uint32_t i = 0; i < skipped; i++) {
            size_t events = 0;
            assert_int_equal(fray_world_step(stepped), FRAY_OK);
            fray_world_events(stepped, &events);
            assert_int_equal(events, 0);
        }
        assert_int_equal(fray_world_step(stepped), FRAY_OK);
        assert_int_equal(fray_world_step(skipping), FRAY_OK);
        assert_int_equal(fray_world_hash(skipping), fray_world_hash(stepped));
        done += skipped;
        total += skipped;
    }
    fray_world_destroy(skipping);
    return total;
}

static void check_after_brawls(const fray_defs *defs)
{
    const char *asked = getenv("FRAY_SEEDS");
    uint32_t seeds = asked != NULL ? (uint32_t)strtoul(asked, NULL, 10) : SEEDS;
    uint64_t skipped = 0;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        fray_world_def def = fray_world_defaults();
        def.defs = defs;
        def.zone = 1 + seed % fray_defs_count(defs, FRAY_KIND_ZONE);
        def.seed = seed;
        def.tick_rate = RATE + (int32_t)(seed % 3);
        fray_world *world = NULL;
        assert_int_equal(fray_world_create(&def, &world), FRAY_OK);
        brawl(world, (fr_random){seed});
        remove_players(world);
        skipped += compare_skipping_with_stepping(world);
        fray_world_destroy(world);
    }
    assert_true(skipped > (uint64_t)seeds * EMPTY_TICKS / 4);
}

TEST(skipping_gives_what_stepping_does)
{
    rig r = rig_load(village);
    check_after_brawls(r.defs);
    rig_close(&r);
    const char *const paths[] = {FRAY_SOURCE_DIR "/tests/support/medley",
                                 FRAY_SOURCE_DIR "/worlds/demo"};
    for (size_t i = 0; i < sizeof paths / sizeof *paths; i++) {
        fray_source source = fray_source_defaults();
        source.path = paths[i];
        fray_content *content = NULL;
        assert_int_equal(fray_content_load(&source, &content), FRAY_OK);
        check_after_brawls(fray_content_defs(content));
        fray_content_destroy(content);
    }
}

/* Returns how many steps that took. */
static int pass(rig *r, uint32_t seconds)
{
    int steps = 0;
    for (uint32_t left = seconds * RATE; (left -= fray_world_skip(r->world, left)) > 0; left--) {
        rig_run(r, 1);
        steps++;
    }
    return steps;
}

TEST(a_corpse_rots_and_its_mob_respawns_in_a_few_steps)
{
    rig r = rig_open("world = { tick_rate = 10, corpse_time = 100 }\nitem.coin = {}\n"
                     "mob.rat = { loot = [{ item = 'coin' }], respawn = 300 }\n"
                     "zone.z = { size = [9, 9], spawners = [{ mob = 'rat' }] }",
                     NULL);
    fray_entity rat = fray_world_next(r.world, (fray_entity){0});
    rig_submit(&r, (fray_order){FRAY_ORDER_DAMAGE, .target = rat, .amount = 1e6});
    int steps = pass(&r, 99);
    assert_int_equal(fray_world_population(r.world), 1);
    steps += pass(&r, 200);
    assert_int_equal(fray_world_population(r.world), 0);
    steps += pass(&r, 2);
    assert_int_equal(fray_world_population(r.world), 1);
    assert_in_range(steps, 3, 10);
    assert_int_equal(fray_world_idle_ticks(r.world), 3600 * RATE - 1);
    rig_close(&r);
}

TEST(an_aura_with_a_condition_ends_within_a_second)
{
    rig r = rig_open("world = { tick_rate = 10, start_hour = 0, hour_length = 10.05 }\n"
                     "aura.dawn.lasts_while = 'hour < 1'\nmob.owl.auras = ['dawn']\n"
                     "zone.z = { size = [9, 9], spawners = [{ mob = 'owl' }] }",
                     NULL);
    assert_in_range(pass(&r, 10), 10, 13);
    assert_null(rig_event(&r, FRAY_EVENT_AURA_END));
    assert_int_equal(pass(&r, 1), 1);
    assert_non_null(rig_event(&r, FRAY_EVENT_AURA_END));
    rig_close(&r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_gives_what_stepping_does),
        cmocka_unit_test(a_corpse_rots_and_its_mob_respawns_in_a_few_steps),
        cmocka_unit_test(an_aura_with_a_condition_ends_within_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
