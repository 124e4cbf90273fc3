/* Which host runs a zone, as hosts are lost, drained and upgraded. */
#include "instances/cast.h"

static void drain(const machine_node *host)
{
    realm_set_draining(host, true);
    machine_run(A_LITTLE);
}

/* The farm's pedlar is always on the road, and the two zones are on different hosts. */
static void begin_with_a_pedlar(void)
{
    realm_edit("[zone.road]", "[zone.farm]\nsize = [9, 9]\nspawners = [{ mob = 'pedlar' }]\n"
                              "[mob.pedlar]\nschedule = [{ hour = 0, location = [9, 9, 'road'] }]\n"
                              "[zone.road]");
    begin(1);
    hero_enter(&ana, "road");
    assert_null(zone_list_find(&realm_host_of(&ana)->hub->zones, "farm", 0));
    assert_int_equal(hero_count_mobs(&ana, "pedlar"), 1);
}

TEST(a_traveller_who_is_lost_with_a_host_is_replaced)
{
    begin_with_a_pedlar();
    machine_kill_node(realm_host_of(&ana));
    machine_run(15);
    assert_int_equal(hero_count_mobs(&ana, "pedlar"), 1);
}

TEST(a_traveller_whose_home_starts_afresh_is_not_doubled)
{
    begin_with_a_pedlar();
    machine_kill_node(realm_other_host(realm_host_of(&ana)));
    machine_run(15);
    assert_int_equal(realm_count_copies("farm"), 1);
    assert_int_equal(hero_count_mobs(&ana, "pedlar"), 1);
}

TEST(a_drained_host_takes_zones_again_if_no_other_is_left)
{
    begin(1);
    machine_node *drained = realm_host_of(&ana);
    drain(drained);
    machine_kill_node(realm_other_host(drained));
    machine_run(15);
    assert_ptr_equal(realm_host_of(&ana), drained);
    hero_enter(&ana, "road");
}

TEST(a_zone_that_runs_without_players_starts_again_after_a_drain_to_other_content)
{
    realm_edit("[zone.road]", "[zone.road]\ntriggers = [{ on = 'timer', interval = 1, target = "
                              "'self', action = \"add_zone_flag('seconds', 1)\" }]");
    begin(0);
    machine_node *old = realm_first_host();
    assert_non_null(zone_list_find(&old->hub->zones, "road", 0));
    realm_edit_one(realm_other_host(old), "the Crypt", "the Tomb");
    drain(old);
    assert_non_null(zone_list_find(&realm_other_host(old)->hub->zones, "road", 0));
}

/* Logins go to each host in turn. */
TEST(a_zone_that_only_an_upgraded_host_has_can_be_entered_and_logged_in_to)
{
    begin(1);
    machine_node *upgraded = realm_other_host(realm_first_host());
    realm_edit_one(upgraded, "[zone.road]",
                   "[zone.isle]\nsize = [9, 9]\n"
                   "[zone.road]\nwarps = [{ region = [5, 5, 6, 6], to = [2.5, 7.5, 'isle'] }]");
    drain(realm_first_host());
    realm_set_draining(realm_first_host(), false);
    machine_run(A_LITTLE); /* Ana is on the upgraded host, and the other has less load */
    hero_enter(&ana, "road");
    hero_do(&ana, "go", "7 5");
    hero_do(&ana, "go", "5 5");
    assert_at(&ana, "isle", 2, 7);
    for (int logins = 0; logins < 4; logins++) {
        hero_log_out(&ana);
        hero_log_in(&ana);
        assert_at(&ana, "isle", 2, 7);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CLUSTER(a_traveller_who_is_lost_with_a_host_is_replaced),
        IN_CLUSTER(a_traveller_whose_home_starts_afresh_is_not_doubled),
        IN_CLUSTER(a_drained_host_takes_zones_again_if_no_other_is_left),
        IN_CLUSTER(a_zone_that_runs_without_players_starts_again_after_a_drain_to_other_content),
        IN_CLUSTER(a_zone_that_only_an_upgraded_host_has_can_be_entered_and_logged_in_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
