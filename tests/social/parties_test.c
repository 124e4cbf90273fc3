/* Parties. Each test runs on one server, and then with its players at different gateways. */
#include "machine/database_server.h"
#include "machine/nats.h"
#include "net/wire.h"
#include "social/tab.h"

static bool is_cluster;
static tab *ana, *bo, *cy;

/* Ana and Bo are a party, and Cy is in none. */
static int set_up(void **state)
{
    (void)state;
    game_open(is_cluster);
    ana = tab_member(east, "Ana", true);
    bo = tab_member(west, "Bo", true);
    cy = tab_member(west, "Cy", true);
    tab_recruit(ana, bo);
    return 0;
}

TEST(members_share_a_party_in_the_world_and_talk_among_themselves)
{
    assert_heard(ana, "You invite Bo.");
    assert_heard(ana, "Bo joins the party.");
    assert_true(game_party_of("Ana") > 0);
    assert_int_equal(game_party_of("Bo"), game_party_of("Ana"));
    assert_int_equal(game_party_of("Cy"), 0);
    tab_do(ana, "party this way");
    assert_heard(ana, "Ana>: this way");
    assert_heard(bo, "Ana>: this way");
    assert_not_heard(cy, "this way");
}

TEST(frames_follow_vitals_zones_and_connections)
{
    tab_do(bo, "cast ward");
    const Fray__PartyMember *frame = ana->party->party->members[1];
    assert_true(frame->entity == bo->entity && frame->mp_current == 30 && frame->mp_max == 50);
    tab_do(bo, "go 10 6");
    machine_run(3);
    frame = ana->party->party->members[1];
    assert_string_equal(frame->zone_name, "The Cave");
    assert_int_equal(frame->entity, 0);
    pipe_close(bo->pipe);
    tab_do(ana, "look");
    tab_do(ana, "party");
    assert_frames(ana, "Ana (Bo)");
    assert_heard(ana, "Bo, fighter, in The Cave (away)");
}

TEST(a_party_outlasts_logouts_and_restarts_with_no_tick_apart)
{
    int64_t party = game_party_of("Bo");
    game_count_ticks_alone("Bo");
    tab_do(bo, "quit");
    tab_do(ana, "party");
    assert_heard(ana, "Bo, fighter (offline)");
    assert_frames(tab_member(east, "Bo", false), "Ana Bo");
    game_restart();
    assert_frames(tab_member(west, "Bo", false), "Bo (Ana)");
    assert_int_equal(game_party_of("Bo"), party);
    assert_int_equal(game_count_ticks_alone("Cy"), 0);
    tab_member(west, "Cy", false);
    assert_true(game_count_ticks_alone(NULL) > 0);
}

TEST(one_who_remains_keeps_the_id_and_no_id_is_used_again)
{
    int64_t first = game_party_of("Ana");
    tab_do(ana, "leave");
    assert_heard(ana, "You leave the party.");
    assert_heard(bo, "Ana leaves the party.\nThe party has ended.");
    assert_frames(bo, "");
    assert_int_equal(game_party_of("Ana"), 0);
    assert_int_equal(game_party_of("Bo"), first);
    tab_recruit(bo, cy);
    assert_int_equal(game_party_of("Cy"), first);

    tab_do(cy, "leave");
    tab_recruit(ana, bo);
    int64_t second = game_party_of("Bo");
    assert_true(second > first && second == game_party_of("Ana"));
    tab_recruit(tab_guest(east, "Di"), tab_guest(west, "Ed"));
    int64_t of_guests = game_party_of("Di");
    game_restart();
    tab_recruit(tab_guest(east, "Fay"), tab_guest(west, "Gus"));
    assert_true(of_guests > second && game_party_of("Fay") > of_guests);
}

TEST(the_most_senior_who_is_playing_leads)
{
    tab_do(ana, "quit");
    assert_heard(bo, "Bo now leads the party.");
    tab_recruit(bo, cy);
    assert_frames(cy, "Bo (Ana) Cy");
    tab_do(bo, "promote ana");
    assert_heard(bo, "Only one who is playing can lead.");
    ana = tab_member(east, "Ana", false);
    assert_heard(cy, "Ana now leads the party.");
    tab_do(ana, "promote CY");
    assert_heard(ana, "Cy now leads the party.");
    assert_frames(bo, "Cy Ana Bo");
}

TEST(only_the_leader_removes_a_member_who_may_be_offline)
{
    tab_recruit(ana, cy);
    tab_do(bo, "uninvite Cy");
    assert_heard(bo, "Only Ana, the leader, can do that.");
    tab_do(ana, "uninvite Nobody");
    assert_heard(ana, "Name another member of your party.");
    tab_do(ana, "uninvite cy");
    assert_heard(cy, "The leader removes you from the party.");
    assert_int_equal(game_party_of("Cy"), 0);
    tab_do(bo, "quit");
    tab_do(ana, "uninvite Bo");
    assert_heard(ana, "The party has ended.");
    assert_frames(tab_member(west, "Bo", false), "");
}

TEST(a_guest_or_a_deleted_character_leaves_for_good)
{
    tab *di = tab_guest(west, "Di");
    tab_recruit(ana, di);
    assert_int_equal(game_party_of("Di"), game_party_of("Ana"));
    tab_do(di, "quit");
    assert_heard(ana, "Di leaves the party.");

    tab_do(bo, "characters");
    Fray__DeleteCharacter deletion = FRAY__DELETE_CHARACTER__INIT;
    deletion.name = wire_text("Bo");
    deletion.password = wire_text(TAB_PASSWORD);
    pipe_send_message(bo->pipe, &deletion.base);
    machine_run(2);
    assert_heard(ana, "Bo leaves the party.\nThe party has ended.");
}

TEST(of_two_who_accept_the_last_place_at_once_one_gets_it)
{
    static const char *const names[] = {"Di", "Ed", "Fay", "Gus", "Hal"};
    for (size_t i = 0; i < 5; i++) {
        tab_recruit(ana, tab_guest(i % 2 == 0 ? east : west, names[i]));
    }
    tab *ivy = tab_guest(east, "Ivy");
    tab_do(ana, "invite Cy");
    tab_do(ana, "invite Ivy");
    tab_type(cy, "accept", 0);
    tab_do(ivy, "accept");
    assert_heard(ana, "joins the party");
    assert_heard(ana, "cannot join: your party is full");
    assert_true((game_party_of("Cy") == 0) != (game_party_of("Ivy") == 0));
    assert_int_equal(bo->party->party->n_members, PARTY_MAX_SIZE);
}

TEST(two_who_accept_each_other_at_once_make_one_party)
{
    tab *di = tab_guest(east, "Di");
    tab_do(cy, "invite Di");
    tab_do(di, "invite Cy");
    tab_type(cy, "accept", 0);
    tab_do(di, "accept");
    assert_true(game_party_of("Cy") > 0 && game_party_of("Cy") == game_party_of("Di"));
    assert_heard(di, "joins the party");
}

/* The rest are for a cluster. */

TEST(a_change_whose_announcement_is_lost_is_read_all_the_same)
{
    nats_set_state(NATS_DOWN);
    tab_do(ana, "leave");
    machine_kill_node(east);
    assert_heard(bo, "Ana leaves the party.");
    nats_set_state(NATS_UP);
}

TEST(without_the_database_a_party_talks_but_cannot_change)
{
    database_server_set_state(DATABASE_DOWN);
    tab_do(bo, "leave");
    assert_heard(bo, "Parties cannot be changed just now.");
    tab_do(bo, "party still here");
    assert_heard(ana, "Bo>: still here");
    database_server_set_state(DATABASE_UP);
    tab_do(bo, "leave");
    assert_heard(ana, "The party has ended.");
}

TEST(a_guest_that_is_lost_with_its_gateway_leaves_in_the_end)
{
    tab_recruit(ana, tab_guest(west, "Di"));
    machine_kill_node(west);
    machine_run(GAME_EVICTION);
    assert_frames(ana, "Ana (Bo) (Di)");
    machine_run(GAME_GRACE + 120);
    assert_frames(ana, "Ana (Bo)");
}

#define PARTY_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tabs_close)

int main(void)
{
    const struct CMUnitTest everywhere[] = {
        PARTY_TEST(members_share_a_party_in_the_world_and_talk_among_themselves),
        PARTY_TEST(frames_follow_vitals_zones_and_connections),
        PARTY_TEST(a_party_outlasts_logouts_and_restarts_with_no_tick_apart),
        PARTY_TEST(one_who_remains_keeps_the_id_and_no_id_is_used_again),
        PARTY_TEST(the_most_senior_who_is_playing_leads),
        PARTY_TEST(only_the_leader_removes_a_member_who_may_be_offline),
        PARTY_TEST(a_guest_or_a_deleted_character_leaves_for_good),
        PARTY_TEST(of_two_who_accept_the_last_place_at_once_one_gets_it),
        PARTY_TEST(two_who_accept_each_other_at_once_make_one_party),
    };
    const struct CMUnitTest under_faults[] = {
        PARTY_TEST(a_change_whose_announcement_is_lost_is_read_all_the_same),
        PARTY_TEST(without_the_database_a_party_talks_but_cannot_change),
        PARTY_TEST(a_guest_that_is_lost_with_its_gateway_leaves_in_the_end),
    };
    int failed = cmocka_run_group_tests_name("alone", everywhere, NULL, NULL);
    is_cluster = true;
    failed += cmocka_run_group_tests_name("in a cluster", everywhere, NULL, NULL);
    return failed + cmocka_run_group_tests(under_faults, NULL, NULL);
}
