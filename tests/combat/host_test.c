/* The host supplies the results of attacks. */
#include "support/rig.h"

#include <string.h>

static const char content[] = "[zone.field]\nsize = [20, 20]\n"
                              "[class.hero]\nabilities = ['slash']\n"
                              "[ability.slash]\nsound = 'swish'\ngraphic = 'arc'\neffects = [{ "
                              "type = 'damage', amount = 10 }, { type = 'aura', aura = 'cut' }]\n"
                              "[aura.cut]\nkind = 'debuff'\n"
                              "[mob.boar]\narmor = 100\nhp_regen = 0\nloot = ['hide']\n"
                              "[item.hide]\n[item.gem]\n";

typedef struct referee {
    fray_attack seen;
    fray_attack verdict;
    char sound[16];
    fray_status nested_step;
    fray_phase phases[16];
    size_t phase_count;
} referee;

static void resolve_attack(void *context, fray_world *world, fray_attack *attack)
{
    referee *host = context;
    host->seen = *attack;
    host->nested_step = fray_world_step(world);
    attack->amount = host->verdict.amount;
    attack->hits = host->verdict.hits;
    attack->is_critical = host->verdict.is_critical;
    attack->sound = host->sound;
    fray_order reward = {
        .type = FRAY_ORDER_SET_FLAG, .actor = attack->source, .name = "swung", .value = 1};
    assert_int_equal(fray_world_submit(world, &reward), FRAY_OK);
}

static void resolve_drops(void *context, fray_world *world, fray_drops *drops)
{
    (void)context;
    drops->drops[drops->count++] =
        (fray_drop){fray_defs_find(fray_world_defs(world), FRAY_KIND_ITEM, "gem"), 3};
    drops->drops[drops->count++] = (fray_drop){999, 1};
}

static void phase_done(void *context, fray_phase phase)
{
    referee *host = context;
    host->phase_count = phase == FRAY_PHASE_ORDERS ? 0 : host->phase_count;
    host->phases[host->phase_count++] = phase;
}

typedef struct duel {
    rig r;
    fray_entity hero;
    fray_entity boar;
} duel;

static duel slash_once(referee *judge)
{
    fray_host host = fray_host_defaults();
    host.context = judge;
    host.resolve_attack = resolve_attack;
    host.resolve_drops = resolve_drops;
    host.phase_done = phase_done;
    fray_world_def def = fray_world_defaults();
    def.host = judge ? &host : NULL;
    duel d = {.r = rig_open(content, &def)};
    d.hero = rig_spawn(&d.r, FRAY_KIND_CLASS, "hero", 5, 5);
    d.boar = rig_spawn(&d.r, FRAY_KIND_MOB, "boar", 5.9, 5);
    rig_submit(&d.r, (fray_order){.type = FRAY_ORDER_CAST,
                                  .actor = d.hero,
                                  .target = d.boar,
                                  .def = rig_find(&d.r, FRAY_KIND_ABILITY, "slash")});
    rig_run(&d.r, 1);
    return d;
}

TEST(without_a_host_events_carry_the_abilitys_sound_and_graphic)
{
    duel d = slash_once(NULL);
    assert_string_equal(rig_event(&d.r, FRAY_EVENT_CAST)->graphic, "arc");
    assert_string_equal(rig_event(&d.r, FRAY_EVENT_DAMAGE)->sound, "swish");
    assert_near(rig_event(&d.r, FRAY_EVENT_DAMAGE)->amount, 5);
    rig_close(&d.r);
}

TEST(the_hosts_result_replaces_the_engines_and_is_resisted)
{
    referee judge = {.verdict = {.amount = 60, .hits = true, .is_critical = true},
                     .sound = "crunch"};
    duel d = slash_once(&judge);
    memset(judge.sound, 0, sizeof judge.sound);
    assert_near(judge.seen.amount, 10);
    assert_int_equal(judge.seen.target.id, d.boar.id);
    const fray_event *blow = rig_event(&d.r, FRAY_EVENT_DAMAGE);
    assert_near(blow->amount, 30);
    assert_true(blow->flags & FRAY_EVENT_CRITICAL);
    assert_string_equal(blow->sound, "crunch");
    assert_string_equal(blow->graphic, "arc");
    rig_close(&d.r);
}

TEST(a_miss_by_the_host_spoils_the_whole_ability)
{
    referee judge = {.verdict = {.amount = 60, .hits = false}};
    duel d = slash_once(&judge);
    assert_non_null(rig_event(&d.r, FRAY_EVENT_MISS));
    assert_null(rig_event(&d.r, FRAY_EVENT_DAMAGE));
    assert_null(rig_event(&d.r, FRAY_EVENT_AURA));
    rig_close(&d.r);
}

TEST(the_host_adds_to_the_drops)
{
    referee judge = {.verdict = {.amount = 1000, .hits = true}};
    duel d = slash_once(&judge);
    assert_int_equal(rig_count_items(&d.r, d.boar, "hide"), 1);
    assert_int_equal(rig_count_items(&d.r, d.boar, "gem"), 3);
    assert_int_equal(fray_creature_items(d.r.world, d.boar, NULL, 0), 2);
    assert_true(fray_creature_may_loot(d.r.world, d.hero, d.boar));
    rig_close(&d.r);
}

TEST(a_callback_cannot_step_and_its_orders_wait_for_the_next_tick)
{
    referee judge = {.verdict = {.hits = true}};
    duel d = slash_once(&judge);
    assert_int_equal(judge.nested_step, FRAY_ERROR_BUSY);
    assert_int_equal(fray_creature_flag(d.r.world, d.hero, "swung"), 0);
    rig_run(&d.r, 1);
    assert_int_equal(fray_creature_flag(d.r.world, d.hero, "swung"), 1);
    assert_int_equal(judge.phase_count, FRAY_PHASE_DESPAWNS + 1);
    for (size_t i = 0; i < judge.phase_count; i++) {
        assert_int_equal(judge.phases[i], i);
    }
    rig_close(&d.r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_host_events_carry_the_abilitys_sound_and_graphic),
        cmocka_unit_test(the_hosts_result_replaces_the_engines_and_is_resisted),
        cmocka_unit_test(a_miss_by_the_host_spoils_the_whole_ability),
        cmocka_unit_test(the_host_adds_to_the_drops),
        cmocka_unit_test(a_callback_cannot_step_and_its_orders_wait_for_the_next_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
