/* Copies at their limits, under faults and reloads, and as they move between hosts. */
#include "instances/cast.h"

#include "machine/database_server.h"
#include "machine/disk.h"
#include "memory/heap.h"
#include "server/hub/metrics.h"

#include <string.h>

TEST(past_the_most_copies_nobody_opens_another_but_all_can_log_in)
{
    machine.options.max_copies = 2;
    begin(4);
    hero_enter(&ana, "crypt");
    hero_try_to_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "no room for another copy"));
    assert_true(are_together(&bea, &cy));
    hero_log_in(&eve);
    hero_enter(&ana, "road");
    hero_try_to_enter(&ana, "town");
    assert_string_equal(ana.client.zone, "road");
    hero_log_out(&eve);
    hero_enter(&ana, "town");
    hero_log_in(&eve);
    assert_string_equal(eve.client.zone, "town");
    assert_false(are_together(&eve, &ana));
}

static void set_database_broken(bool is_broken)
{
    if (realm_is_cluster()) {
        database_server_set_state(is_broken ? DATABASE_DOWN : DATABASE_UP);
    } else {
        disk_set_fault(is_broken ? DISK_FULL : DISK_OK);
    }
}

TEST(without_the_database_nobody_enters_and_those_inside_play_on)
{
    begin(2);
    hero_enter(&ana, "crypt");
    set_database_broken(true);
    hero_try_to_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "closed just now"));
    hero_try_to_enter(&ana, "cellar");
    kill_mob(&ana, "lich");
    machine_run(3 * KEEP_EMPTY);
    set_database_broken(false);
    machine_run(A_LITTLE);
    assert_string_equal(ana.client.zone, "crypt");
    hero_enter(&bea, "crypt");
    hero_enter(&ana, "road");
    machine_run(KEEP_EMPTY + A_LITTLE);
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "lich"), 0);
}

TEST(a_reload_makes_a_zone_an_instance_and_unmakes_it)
{
    begin(3);
    hero_enter(&ana, "road");
    realm_edit("[zone.cellar]\nsize = [30, 10]\ninstance = \"party\"",
               "[zone.cellar]\nsize = [30, 10]");
    hero_enter(&ana, "cellar");
    hero_enter(&bea, "cellar");
    assert_true(are_together(&ana, &bea));
    realm_edit("[zone.cellar]", "[zone.cellar]\ninstance = \"party\"");
    hero_enter(&cy, "cellar");
    machine_run(WARNING + A_LITTLE);
    assert_true(are_together(&ana, &bea) && !are_together(&ana, &cy));
    hero_enter(&ana, "road");
    hero_enter(&bea, "road");
    machine_run(A_LITTLE);
    assert_int_equal(realm_count_copies("cellar"), 1);
}

static long read_metric(const struct hub *hub, const char *series)
{
    buffer page = {0};
    metrics_write(hub, &page);
    const char *at = strstr(buffer_text(&page), series);
    assert_true(at != NULL && strstr(at + 1, series) == NULL);
    long value = strtol(at + strlen(series), NULL, 10);
    buffer_free(&page);
    return value;
}

TEST(metrics_add_copies_together_and_no_counter_goes_back)
{
    static const char ticks[] = "fray_tick_seconds_count{zone=\"crypt\"}";
    begin(2);
    hero_enter(&ana, "crypt");
    hero_enter(&bea, "crypt");
    const struct hub *hub = realm_host_of(&ana)->hub;
    assert_int_equal(read_metric(hub, "fray_players{zone=\"crypt\"}"), 2);
    assert_int_equal(read_metric(hub, "fray_copies{zone=\"crypt\"}"), 2);
    long before = read_metric(hub, ticks);
    hero_enter(&ana, "road");
    hero_enter(&bea, "road");
    machine_run(KEEP_EMPTY + A_LITTLE);
    assert_int_equal(read_metric(hub, "fray_copies{zone=\"crypt\"}"), 0);
    assert_true(before > 0 && read_metric(hub, ticks) >= before);
}

TEST(a_lost_hosts_copy_starts_elsewhere_with_its_boss_dead)
{
    begin(2);
    hero_invite(&ana, &bea);
    hero_do(&ana, "use deep", "");
    hero_enter(&bea, "crypt");
    kill_mob(&ana, "lich");
    assert_false(hero_has_heard(&ana, "The world has paused"));
    machine_kill_node(realm_host_of(&ana));
    machine_run(15);
    assert_true(hero_has_heard(&ana, "The world has paused"));
    assert_true(are_together(&ana, &bea));
    assert_at(&ana, "crypt", 23, 2);
    assert_int_equal(hero_count_mobs(&ana, "lich"), 0);
    assert_int_equal(hero_count_mobs(&ana, "warden"), 1);
}

TEST(a_drained_copy_goes_on_and_still_binds_and_ends)
{
    begin(2);
    enter_as_party();
    kill_mob(&ana, "rat");
    const machine_node *drained = realm_host_of(&ana);
    realm_set_draining(drained, true);
    machine_run(A_LITTLE);
    assert_ptr_not_equal(realm_host_of(&ana), drained);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 0);
    kill_mob(&ana, "lich");
    assert_true(hero_has_heard(&bea, "You are bound"));
    machine_run(2 * KEEP_EMPTY);
    hero_enter(&ana, "road");
    hero_enter(&ana, "crypt");
    assert_true(are_together(&ana, &bea));
    hero_log_out(&ana);
    hero_log_out(&bea);
    machine_run(KEEP_EMPTY + A_LITTLE);
    assert_int_equal(realm_count_copies("crypt"), 0);
}

TEST(a_copy_that_is_on_its_way_to_a_host_follows_a_reload)
{
    begin(1);
    hero_enter(&ana, "crypt");
    machine_run(A_LITTLE + KEEP_EMPTY); /* for the town's copy to end */
    const machine_node *drained = realm_host_of(&ana);
    const struct hub *target = realm_other_host(drained)->hub;
    realm_set_draining(drained, true);
    for (double until = machine.now + A_LITTLE; target->host.moves.count == 0;) {
        assert_true(machine.now < until);
        machine_run(0.0002);
    }
    set_database_broken(true);
    realm_edit("the Crypt", "the Tomb");
    assert_int_equal(target->host.moves.count, 1);
    set_database_broken(false);
    machine_run(A_LITTLE);
    hero_do(&ana, "look", "");
    assert_true(hero_has_heard(&ana, "the Tomb"));
}

/* As if it had been handed over by a node that then died. */
TEST(a_host_releases_a_character_that_never_arrived_and_no_other)
{
    static const char owned[] = "SELECT count(*) FROM characters WHERE owner <> 0";
    begin(2);
    hero_log_out(&bea);
    database *db = &database_server_store()->db;
    assert_true(
        database_run(db, "UPDATE characters SET owner = (SELECT max(owner) FROM characters)"));
    machine_run(A_LITTLE);
    assert_int_equal(database_number(db, owned), 2);
    machine_run(WARNING);
    assert_int_equal(database_number(db, owned), 1);
    hero_enter(&ana, "road");
    hero_log_in(&bea);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(past_the_most_copies_nobody_opens_another_but_all_can_log_in),
        IN_BOTH(without_the_database_nobody_enters_and_those_inside_play_on),
        IN_BOTH(a_reload_makes_a_zone_an_instance_and_unmakes_it),
        ALONE(metrics_add_copies_together_and_no_counter_goes_back),
        IN_CLUSTER(a_lost_hosts_copy_starts_elsewhere_with_its_boss_dead),
        IN_CLUSTER(a_drained_copy_goes_on_and_still_binds_and_ends),
        IN_CLUSTER(a_copy_that_is_on_its_way_to_a_host_follows_a_reload),
        IN_CLUSTER(a_host_releases_a_character_that_never_arrived_and_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
