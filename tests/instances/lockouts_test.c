/* What a boss's death binds players to. */
#include "instances/cast.h"

TEST(no_change_of_party_or_login_gives_a_fresh_boss)
{
    begin(3);
    enter_as_party();
    kill_mob(&ana, "lich");
    assert_true(hero_has_heard(&bea, "bound to this copy of the Crypt for 10 minutes"));
    hero_enter(&cy, "crypt");
    hero_enter(&bea, "road");
    hero_do(&bea, "leave", "");
    hero_invite(&cy, &bea);
    hero_log_out(&bea);
    hero_log_in(&bea);
    hero_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "Your party has another copy"));
    assert_true(are_together(&ana, &bea));
    machine_run(WARNING + A_LITTLE);
    assert_true(are_together(&ana, &bea));
    assert_int_equal(hero_count_mobs(&bea, "lich"), 0);
    assert_int_equal(hero_count_mobs(&cy, "lich"), 1);
}

TEST(a_lockout_outlasts_its_copy_and_a_crash_and_then_ends)
{
    begin(1);
    hero_enter(&ana, "crypt");
    kill_mob(&ana, "lich");
    double ends = machine.now + LOCKOUT;
    kill_mob(&ana, "rat");
    hero_enter(&ana, "road");
    machine_run(KEEP_EMPTY + A_LITTLE);
    realm_restart();
    hero_log_in(&ana);
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "lich"), 0);
    assert_int_equal(hero_count_mobs(&ana, "warden"), 1);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 1);
    hero_do(&ana, "lockouts", "");
    assert_true(hero_has_heard(&ana, "the Crypt, for 9 minutes more. Defeated: Lich."));

    machine_run(ends + A_LITTLE - machine.now);
    assert_string_equal(ana.client.zone, "crypt");
    hero_do(&ana, "lockouts", "");
    assert_true(hero_has_heard(&ana, "You have no lockouts"));
    hero_enter(&ana, "road");
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "lich"), 1);
}

TEST(a_party_and_its_dead_bosses_outlast_a_restart)
{
    begin(3);
    enter_as_party();
    hero_invite(&ana, &cy);
    kill_mob(&ana, "lich");
    kill_mob(&ana, "warden");
    realm_restart();
    hero_log_in(&cy); /* who was not there, and is not bound */
    hero_enter(&cy, "crypt");
    assert_int_equal(hero_count_mobs(&cy, "lich") + hero_count_mobs(&cy, "warden"), 0);
    hero_log_in(&ana);
    assert_true(are_together(&ana, &cy));
    hero_do(&ana, "lockouts", "");
    assert_true(hero_has_heard(&ana, "Defeated: Lich, Warden."));
    hero_do(&cy, "lockouts", "");
    assert_true(hero_has_heard(&cy, "You have no lockouts"));
}

TEST(one_who_steps_out_for_the_kill_and_back_for_the_loot_is_bound)
{
    begin(2);
    enter_as_party();
    hero_enter(&bea, "road");
    hero_do(&ana, "cast smite", "lich");
    hero_enter(&bea, "crypt");
    assert_true(hero_has_heard(&bea, "You are bound"));
}

TEST(a_new_party_follows_a_member_who_was_bound_alone)
{
    begin(2);
    hero_enter(&ana, "crypt");
    kill_mob(&ana, "lich");
    hero_enter(&ana, "road");
    machine_run(KEEP_EMPTY + A_LITTLE);
    hero_invite(&ana, &bea);
    hero_enter(&bea, "crypt");
    hero_enter(&ana, "crypt");
    assert_true(are_together(&ana, &bea));
    assert_int_equal(hero_count_mobs(&bea, "lich"), 0);
}

TEST(a_bound_member_who_enters_first_does_not_take_the_party_from_a_later_copy)
{
    begin(2);
    hero_enter(&ana, "crypt");
    kill_mob(&ana, "lich");
    hero_enter(&ana, "road");
    hero_enter(&bea, "crypt");
    kill_mob(&bea, "rat");
    hero_enter(&bea, "road");
    hero_invite(&ana, &bea);
    hero_enter(&ana, "crypt");
    assert_true(hero_has_heard(&ana, "Your party has another copy"));
    hero_enter(&bea, "crypt");
    assert_int_equal(hero_count_mobs(&bea, "lich"), 1);
    assert_int_equal(hero_count_mobs(&bea, "rat"), 0);
}

TEST(a_party_is_not_held_to_the_lockout_of_one_who_has_left_it)
{
    begin(2);
    hero_invite(&ana, &bea);
    hero_enter(&bea, "crypt");
    kill_mob(&bea, "lich");
    hero_enter(&bea, "road");
    hero_do(&bea, "leave", "");
    machine_run(KEEP_EMPTY + A_LITTLE);
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "lich"), 1);
    hero_enter(&bea, "crypt");
    assert_int_equal(hero_count_mobs(&bea, "lich"), 0);
}

TEST(one_who_stays_on_only_by_a_lockout_is_moved_out_when_it_ends)
{
    begin(2);
    enter_as_party();
    kill_mob(&ana, "lich");
    hero_do(&ana, "uninvite", "Bea");
    machine_run(LOCKOUT - A_LITTLE);
    assert_true(are_together(&ana, &bea));
    machine_run(WARNING + 2 * A_LITTLE);
    assert_true(hero_has_heard(&bea, "moved out"));
    assert_string_equal(bea.client.zone, "road");
    assert_string_equal(ana.client.zone, "crypt");
}

TEST(without_a_lockout_a_boss_respawns_and_binds_nobody)
{
    begin(1);
    hero_enter(&ana, "cellar");
    kill_mob(&ana, "lich");
    machine_run(KEEP_EMPTY);
    assert_int_equal(hero_count_mobs(&ana, "lich"), 1);
    assert_false(hero_has_heard(&ana, "bound"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(no_change_of_party_or_login_gives_a_fresh_boss),
        IN_BOTH(a_lockout_outlasts_its_copy_and_a_crash_and_then_ends),
        IN_BOTH(a_party_and_its_dead_bosses_outlast_a_restart),
        IN_BOTH(one_who_steps_out_for_the_kill_and_back_for_the_loot_is_bound),
        IN_BOTH(a_new_party_follows_a_member_who_was_bound_alone),
        IN_BOTH(a_bound_member_who_enters_first_does_not_take_the_party_from_a_later_copy),
        IN_BOTH(a_party_is_not_held_to_the_lockout_of_one_who_has_left_it),
        IN_BOTH(one_who_stays_on_only_by_a_lockout_is_moved_out_when_it_ends),
        IN_BOTH(without_a_lockout_a_boss_respawns_and_binds_nobody),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
