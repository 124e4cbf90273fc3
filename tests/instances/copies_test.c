/* Who gets which copy of a zone, and for how long. */
#include "instances/cast.h"

#include <string.h>

/* A party's copy. */

TEST(each_party_and_each_lone_player_has_its_own_copy)
{
    begin(4);
    assert_int_equal(realm_count_copies("crypt"), 0);
    enter_as_party();
    hero_enter(&cy, "crypt");
    hero_enter(&dee, "crypt");
    assert_int_equal(realm_count_copies("crypt"), 3);
    kill_mob(&ana, "lich");
    assert_int_equal(hero_count_mobs(&cy, "lich"), 1);
    assert_int_equal(hero_count_mobs(&dee, "lich"), 1);
}

TEST(a_party_that_wipes_runs_back_to_its_copy)
{
    begin(2);
    enter_as_party();
    kill_mob(&ana, "rat");
    hero_do(&ana, "cast perish", "");
    hero_do(&bea, "cast perish", "");
    machine_run(KEEP_EMPTY - A_LITTLE);
    assert_string_equal(ana.client.zone, "road");
    assert_string_equal(bea.client.zone, "road");
    hero_enter(&bea, "crypt");
    hero_enter(&ana, "crypt");
    assert_true(are_together(&ana, &bea));
    assert_int_equal(hero_count_mobs(&ana, "rat"), 0);
}

TEST(a_party_keeps_its_copy_whoever_leads_leaves_or_joins)
{
    begin(4);
    enter_as_party();
    kill_mob(&ana, "rat");
    hero_enter(&ana, "road");
    hero_enter(&bea, "road");
    hero_do(&ana, "leave", ""); /* the leader, of a party of two */
    hero_invite(&bea, &cy);
    hero_invite(&bea, &dee);
    hero_do(&bea, "leave", ""); /* now nobody in it has been inside */
    hero_enter(&dee, "crypt");
    hero_enter(&cy, "crypt");
    assert_true(are_together(&cy, &dee));
    assert_int_equal(hero_count_mobs(&dee, "rat"), 0);
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "rat"), 1);
}

TEST(a_lone_players_copy_becomes_their_partys)
{
    begin(2);
    hero_enter(&ana, "crypt");
    hero_invite(&bea, &ana);
    hero_enter(&bea, "crypt");
    machine_run(WARNING + A_LITTLE);
    assert_string_equal(ana.client.zone, "crypt");
    assert_true(are_together(&ana, &bea));
}

TEST(so_does_one_that_they_have_stepped_out_of_whoever_enters_first)
{
    begin(2);
    hero_enter(&ana, "crypt");
    kill_mob(&ana, "rat");
    hero_enter(&ana, "road");
    hero_invite(&ana, &bea);
    hero_enter(&bea, "crypt");
    assert_int_equal(hero_count_mobs(&bea, "rat"), 0);
    hero_enter(&ana, "crypt");
    assert_true(are_together(&ana, &bea));
}

TEST(and_stays_the_partys_when_they_leave_it)
{
    begin(3);
    hero_enter(&ana, "crypt");
    hero_enter(&ana, "road");
    hero_invite(&bea, &ana);
    hero_enter(&bea, "crypt");
    kill_mob(&bea, "rat");
    hero_enter(&bea, "road");
    hero_do(&ana, "leave", "");
    hero_enter(&ana, "crypt");
    assert_int_equal(hero_count_mobs(&ana, "rat"), 1);
    hero_enter(&bea, "crypt");
    assert_int_equal(hero_count_mobs(&bea, "rat"), 0);
}

/* At each moment between two of a host's sweeps. */
TEST(a_friend_who_enters_as_soon_as_they_accept_finds_that_copy)
{
    begin(2);
    for (int tenths = 0; tenths < 5; tenths++) {
        hero_enter(&ana, "cellar");
        hero_do(&ana, "invite", "Bea");
        machine_run(0.1 * tenths);
        player_type(&bea.client, "accept");
        machine_run(0.1);
        hero_enter(&bea, "cellar");
        assert_true(are_together(&ana, &bea));
        hero_enter(&ana, "road");
        hero_enter(&bea, "road");
        hero_do(&ana, "leave", "");
    }
}

TEST(the_last_of_a_party_brings_its_copy_to_another)
{
    begin(3);
    enter_as_party();
    hero_enter(&bea, "road");
    hero_do(&bea, "leave", "");
    hero_invite(&cy, &ana);
    machine_run(WARNING + A_LITTLE);
    assert_false(hero_has_heard(&ana, "moved out"));
    hero_enter(&cy, "crypt");
    assert_true(are_together(&ana, &cy));
    hero_enter(&bea, "crypt");
    assert_false(are_together(&ana, &bea));
}

TEST(a_party_that_enters_at_once_gets_one_copy_and_no_more_seats_than_it_has)
{
    begin(5);
    for (size_t i = 1; i < 5; i++) {
        hero_invite(&ana, everyone[i]);
    }
    hero_enter(&bea, "road"); /* so that in a cluster two hosts are asking */
    hero_enter(&dee, "road");
    for (size_t i = 0; i < 5; i++) {
        player_type(&everyone[i]->client, "use crypt");
    }
    machine_run(2);
    int inside = 0;
    for (size_t i = 0; i < 5; i++) {
        bool is_inside = strcmp(everyone[i]->client.zone, "crypt") == 0;
        inside += is_inside;
        assert_true(is_inside != hero_has_heard(everyone[i], "it takes only 3 at a time"));
    }
    assert_int_equal(inside, 3);
    assert_int_equal(realm_count_copies("crypt"), 1);
}

TEST(one_who_leaves_a_full_copy_frees_a_seat)
{
    begin(4);
    enter_as_party();
    hero_invite(&ana, &cy);
    hero_invite(&ana, &dee);
    hero_enter(&cy, "crypt");
    hero_try_to_enter(&dee, "crypt");
    assert_string_equal(dee.client.zone, "town");
    hero_log_out(&cy);
    hero_enter(&dee, "crypt");
    hero_log_in(&cy);
    assert_true(hero_has_heard(&cy, "your copy is full"));
    assert_at(&cy, "road", 15, 15);
}

/* Empty copies. */

TEST(one_who_returns_after_the_copy_is_gone_is_at_the_entrance)
{
    begin(1);
    hero_do(&ana, "use deep", "");
    kill_mob(&ana, "rat");
    hero_log_out(&ana);
    machine_run(KEEP_EMPTY - 2 * A_LITTLE);
    hero_log_in(&ana);
    assert_at(&ana, "crypt", 23, 2);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 0);

    hero_log_out(&ana);
    machine_run(KEEP_EMPTY + A_LITTLE);
    assert_int_equal(realm_count_copies("crypt"), 0);
    hero_log_in(&ana);
    assert_at(&ana, "crypt", 3, 5);
    assert_int_equal(hero_count_mobs(&ana, "rat"), 1);
}

TEST(one_who_returns_after_a_restart_is_at_the_entrance)
{
    begin(1);
    hero_do(&ana, "use deep", "");
    hero_log_out(&ana);
    realm_restart();
    hero_log_in(&ana);
    assert_at(&ana, "crypt", 3, 5);
}

TEST(a_copy_with_anyone_inside_never_expires)
{
    begin(2);
    enter_as_party();
    kill_mob(&ana, "rat");
    hero_enter(&bea, "road");
    machine_run(5 * KEEP_EMPTY);
    hero_enter(&bea, "crypt");
    assert_true(are_together(&ana, &bea));
    assert_int_equal(hero_count_mobs(&bea, "rat"), 0);
}

TEST(one_who_is_no_longer_entitled_is_warned_and_moved_out)
{
    begin(2);
    enter_as_party();
    hero_do(&bea, "leave", "");
    assert_true(hero_has_heard(&bea, "You will be moved out in 30 seconds"));
    machine_run(WARNING - A_LITTLE);
    assert_true(are_together(&ana, &bea));
    machine_run(2 * A_LITTLE);
    assert_at(&bea, "road", 15, 15);
    assert_string_equal(ana.client.zone, "crypt");
    assert_false(hero_has_heard(&ana, "moved out"));
}

/* The acceptance and the order to leave reach the zone in one tick. */
TEST(a_trade_that_ends_as_one_is_moved_out_doubles_nothing)
{
    begin(2);
    enter_as_party();
    hero_do(&ana, "trade", "Bea");
    hero_do(&bea, "trade", "Ana");
    hero_do(&bea, "offer", "cellar");
    hero_do(&bea, "accept", "");
    struct zone *zone = realm_zone_of(&ana);
    zone_post(zone, zone_message_create_text(ZONE_MESSAGE_COMMAND, hero_character(&ana), "accept"));
    zone_post(zone, zone_message_create(ZONE_MESSAGE_EXPEL, hero_character(&bea), NULL, 0));
    machine_run(2);
    assert_true(hero_has_heard(&ana, "Your trade is off")); /* as Bea was saved with the stone */
}

TEST(a_mud_client_hears_what_a_zone_says_as_it_enters)
{
    realm_edit("[zone.cellar]",
               "[zone.cellar]\ntriggers = [{ on = 'enter', action = \"tell('It is damp.')\" }]");
    begin(1);
    hero_enter(&ana, "cellar");
    assert_true(hero_has_heard(&ana, "It is damp."));
}

TEST(one_who_rejoins_in_time_stays)
{
    begin(2);
    enter_as_party();
    hero_do(&bea, "leave", "");
    hero_invite(&ana, &bea);
    assert_true(hero_has_heard(&bea, "You may stay"));
    machine_run(WARNING + A_LITTLE);
    assert_true(are_together(&ana, &bea));
}

/* Overflow. */

TEST(a_full_zone_overflows_but_a_party_stays_together)
{
    begin(5);
    assert_true(are_together(&ana, &dee));
    assert_false(are_together(&ana, &eve));
    hero_invite(&ana, &eve);
    hero_enter(&eve, "road");
    hero_enter(&eve, "town");
    assert_true(are_together(&ana, &eve));
    machine_run(WARNING);
    assert_int_equal(realm_count_copies("town"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH(each_party_and_each_lone_player_has_its_own_copy),
        IN_BOTH(a_party_that_wipes_runs_back_to_its_copy),
        IN_BOTH(a_party_keeps_its_copy_whoever_leads_leaves_or_joins),
        IN_BOTH(a_lone_players_copy_becomes_their_partys),
        IN_BOTH(so_does_one_that_they_have_stepped_out_of_whoever_enters_first),
        IN_BOTH(and_stays_the_partys_when_they_leave_it),
        IN_BOTH(a_friend_who_enters_as_soon_as_they_accept_finds_that_copy),
        IN_BOTH(the_last_of_a_party_brings_its_copy_to_another),
        IN_BOTH(a_party_that_enters_at_once_gets_one_copy_and_no_more_seats_than_it_has),
        IN_BOTH(one_who_leaves_a_full_copy_frees_a_seat),
        IN_BOTH(one_who_returns_after_the_copy_is_gone_is_at_the_entrance),
        IN_BOTH(one_who_returns_after_a_restart_is_at_the_entrance),
        IN_BOTH(a_copy_with_anyone_inside_never_expires),
        IN_BOTH(one_who_is_no_longer_entitled_is_warned_and_moved_out),
        ALONE(a_trade_that_ends_as_one_is_moved_out_doubles_nothing),
        ALONE(a_mud_client_hears_what_a_zone_says_as_it_enters),
        IN_BOTH(one_who_rejoins_in_time_stays),
        IN_BOTH(a_full_zone_overflows_but_a_party_stays_together),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
