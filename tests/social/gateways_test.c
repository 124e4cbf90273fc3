/* What players do to each other, and to their own accounts, from different gateways. */
#include "machine/database_server.h"
#include "machine/nats.h"
#include "net/wire.h"
#include "server/sessions/directory.h"
#include "social/tab.h"

static tab *ana, *bo;

static int set_up(void **state)
{
    (void)state;
    game_open(true);
    ana = tab_member(east, "Ana", true);
    bo = tab_member(west, "Bo", true);
    return 0;
}

static void make_admin(tab *player)
{
    assert_int_equal(storage_set_role(game_store(), player->name, ROLE_ADMIN), STORAGE_OK);
    machine_run(1);
    assert_heard(player, "Your role is now admin.");
}

TEST(chat_crosses_gateways_once_even_without_the_database)
{
    database_server_set_state(DATABASE_DOWN);
    nats_set_noise((nats_noise){.loss = 0.1, .duplication = 0.1});
    tab_type(ana, "tell BO psst", 0);
    tab_type(ana, "shout ahoy", 0);
    tab_type(ana, "say hello", 0);
    tab_type(ana, "tell Nobody psst", 0);
    machine_run(4);
    for (size_t i = 0; i < 2; i++) {
        assert_heard(i == 0 ? ana : bo, "Ana>Bo: psst");
        assert_heard(i == 0 ? ana : bo, "Ana>: ahoy");
        assert_heard(i == 0 ? ana : bo, "Ana>: hello");
    }
    assert_heard(ana, "Nobody of that name is playing.");
    tab_do(ana, "who");
    assert_heard(ana, "2 playing:");
    database_server_set_state(DATABASE_UP);
}

TEST(who_lists_those_whose_host_has_them)
{
    tab *cy = tab_guest(west, "Cy");
    make_admin(bo);
    tab_do(ana, "who");
    assert_heard(ana, "3 playing:\n  Ana, fighter, in The Field\n  Bo, fighter, in The Field"
                      " (admin)\n  Cy, fighter, in The Field (guest)");
    assert_failure(tab_guest(east, cy->name), NAME_TAKEN);

    /* A gateway that starts now has never heard of them. */
    machine_kill_node(west);
    machine_run(GAME_EVICTION);
    game_start(west);
    tab *di = tab_guest(west, "Di");
    tab_do(di, "who");
    assert_heard(di, "4 playing:");
    assert_heard(di, "Cy, fighter, in The Field (guest) (away)");
    tab_do(di, "tell Ana hello");
    assert_heard(ana, "Di>Ana: hello");
    machine_run(GAME_GRACE);
    tab_do(di, "who");
    assert_heard(di, "2 playing:");
}

TEST(an_admin_announces_kicks_teleports_and_reloads)
{
    make_admin(ana);
    make_admin(bo);
    tab_do(ana, "announce Closing soon");
    assert_heard(bo, "Closing soon");
    tab_do(ana, "teleport Bo");
    assert_heard(ana, "You teleport to");
    tab_do(ana, "reload");
    assert_heard(bo, "On host1:");
    assert_heard(bo, "On east:");
    tab_do(ana, "kick bo");
    assert_failure(bo, KICKED);
    assert_failure(tab_resume(east, bo), TOKEN);
    assert_int_equal(game_party_of("Bo"), -1);
}

TEST(one_who_is_kicked_after_losing_its_gateway_cannot_resume)
{
    make_admin(ana);
    machine_kill_node(west);
    machine_run(GAME_EVICTION);
    tab_do(ana, "kick Bo");
    assert_failure(tab_resume(east, bo), TOKEN);
}

TEST(two_players_trade)
{
    tab_do(ana, "trade Bo");
    tab_do(bo, "trade Ana");
    tab_do(ana, "offer 7 coins");
    tab_do(ana, "trade");
    tab_do(bo, "trade");
    tab_do(ana, "accept");
    tab_do(bo, "accept");
    tab_do(bo, "inventory");
    assert_heard(bo, "coin x1007");
}

TEST(a_second_login_replaces_the_first)
{
    tab *again = tab_member(east, "Bo", false);
    assert_failure(bo, REPLACED);
    assert_int_equal(again->entity, bo->entity);
    assert_failure(tab_resume(west, bo), TOKEN);
    tab_do(ana, "tell Bo psst");
    assert_heard(again, "psst");
}

TEST(quitting_does_not_end_the_token_of_the_next_login)
{
    tab *next = tab_sign_in(east, "Bo", false);
    west->is_off_database = true;
    tab_do(bo, "quit");
    Fray__Play play = FRAY__PLAY__INIT;
    play.name = wire_text("Bo");
    pipe_send_message(next->pipe, &play.base);
    machine_run(1);
    west->is_off_database = false;
    machine_run(6);
    assert_int_equal(tab_resume(west, next)->entity, next->entity);
    assert_true(next->entity != 0);
}

/* The failed login's write has landed, which the host of the next zone finds. */
TEST(a_login_that_failed_does_not_shut_its_player_out)
{
    assert_true(database_run(&game_store()->db, "UPDATE logins SET number = number + 1"));
    tab_do(bo, "go 10 6");
    machine_run(3);
    assert_failure(bo, SHUTDOWN);
    assert_true(tab_resume(west, bo)->entity != 0);
}

static void check_shuts_out(const ProtobufCMessage *request)
{
    tab *idle = tab_sign_in(west, "Bo", false);
    pipe_send_message(tab_sign_in(east, "Bo", false)->pipe, request);
    machine_run(3);
    assert_failure(bo, TOKEN);
    assert_failure(idle, TOKEN);
    assert_failure(tab_resume(east, bo), TOKEN);
    assert_failure(tab_resume(west, bo), TOKEN);
    assert_int_equal(game_party_of("Bo"), -1);
    assert_failure(ana, UNSPECIFIED);
}

TEST(signing_out_reaches_every_gateway)
{
    check_shuts_out(&(Fray__SignOut)FRAY__SIGN_OUT__INIT.base);
}

TEST(a_new_password_reaches_every_gateway)
{
    Fray__ChangePassword request = FRAY__CHANGE_PASSWORD__INIT;
    request.password = wire_text(TAB_PASSWORD);
    request.new_password = wire_text("longer still");
    check_shuts_out(&request.base);
}

TEST(a_whisper_and_an_invitation_outlast_the_gateway_that_had_them)
{
    tab_do(ana, "invite Bo");
    machine_kill_node(west);
    tab_do(ana, "tell Bo psst");
    assert_not_heard(ana, "psst");
    tab *back = tab_resume(east, bo);
    assert_heard(back, "Ana>Bo: psst");
    assert_heard(ana, "Ana>Bo: psst");
    assert_string_equal(back->party->party->invited_by, "Ana");
    tab_do(back, "accept");
    assert_frames(ana, "Ana Bo");
}

TEST(each_end_of_an_invitation_is_told)
{
    tab_do(ana, "invite Bo");
    tab_do(bo, "decline");
    assert_heard(ana, "Bo declines.");
    tab_do(ana, "invite Bo");
    tab *cy = tab_guest(east, "Cy");
    tab_do(cy, "invite Bo");
    assert_heard(cy, "Bo has an invitation to answer already.");
    tab_do(bo, "quit");
    assert_heard(ana, "Bo has left, so your invitation has ended.");
    assert_not_heard(cy, "has left");
}

/* The gateway that it resumes through has just started, so only its host knows what has run. */
TEST(a_resumed_client_is_in_the_same_fight_and_knows_which_lines_ran)
{
    tab_type(bo, "attack dummy", 1);
    tab_type(bo, "shout charge", 2);
    machine_run(3);
    machine_kill_node(west);
    game_start(west);
    tab *back = tab_resume(west, bo);
    assert_int_equal(back->last_sequence, 2);
    assert_int_equal(back->entity, bo->entity);
    machine_run(GAME_EVICTION);
    tab_do(back, "score");
    assert_heard(back, "fighting");
}

TEST(a_line_that_the_former_gateway_passes_on_late_is_not_run_again)
{
    tab_type(bo, "say first", 1);
    machine_run(1);
    west->is_off_bus = true;
    tab_type(bo, "say second", 2);
    tab *back = tab_resume(east, bo);
    assert_int_equal(back->last_sequence, 1);
    tab_type(back, "say second", 2);
    west->is_off_bus = false;
    machine_run(5);
    assert_failure(bo, REPLACED);
    assert_heard(ana, "Bo>: second");
    assert_failure(back, UNSPECIFIED);
}

TEST(a_gateway_that_has_lost_its_lease_learns_of_everyone_again)
{
    machine_set_frozen(west, true);
    machine_run(GAME_EVICTION);
    tab *cy = tab_guest(east, "Cy");
    tab_recruit(ana, cy);
    machine_set_frozen(west, false);
    machine_run(3);
    tab *back = tab_resume(west, bo);
    tab_recruit(ana, back);
    assert_frames(back, "Ana Cy Bo");
}

TEST(vitals_go_only_to_the_gateways_of_a_party)
{
    tab *cy = tab_guest(east, "Cy");
    tab_recruit(ana, cy);
    tab_do(cy, "cast ward");
    assert_int_equal(ana->party->party->members[1]->mp_current, 30);
    assert_int_equal(directory_named(&west->hub->sessions, "Cy")->vitals.mp, 0);

    /* They do not change again, so a gateway that comes to need them must be sent them. */
    tab *moved = tab_resume(west, ana);
    machine_run(2);
    assert_int_equal(moved->party->party->members[1]->mp_current, 30);
}

/* In simulated time. A write for each claim, or a long queue of them, would make it late. */
TEST(a_lost_hosts_crowd_is_back_in_15_seconds_though_the_database_is_far)
{
    tab_crowd(east, 58);
    assert_int_equal(game_count_players(), 60);
    database_server_set_distance(0.02);
    machine_run(20); /* for the hosts to notice */
    machine_kill_node(game_host_of("Ana"));
    machine_run(11);
    assert_in_range(game_count_players(), 1, 59);
    machine_run(4);
    assert_int_equal(game_count_players(), 60);
}

TEST(a_guest_who_is_away_as_its_host_is_lost_comes_back_to_its_party)
{
    tab *cy = tab_guest(west, "Cy");
    tab_recruit(ana, cy);
    pipe_close(cy->pipe);
    machine_kill_node(game_host_of("Cy"));
    machine_run(GAME_EVICTION);
    assert_frames(tab_resume(east, cy), "Ana Cy");
    assert_int_equal(game_party_of("Cy"), game_party_of("Ana"));
}

TEST(one_who_leaves_a_party_while_its_zone_moves_has_left_it_there_too)
{
    tab_recruit(ana, bo);
    machine_node *drained = game_host_of("Bo");
    storage_drain(game_store(), drained->hub->cluster.self.id, true);
    while (drained->hub->host.moves.count == 0) {
        machine_run(0.001);
    }
    drained->is_off_database = true; /* which holds the offer back */
    tab_type(bo, "leave", 0);
    machine_run(0.3);
    drained->is_off_database = false;
    machine_run(3);
    assert_ptr_not_equal(game_host_of("Bo"), drained);
    assert_int_equal(game_party_of("Bo"), 0);
}

#define GATEWAY_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tabs_close)

int main(void)
{
    const struct CMUnitTest tests[] = {
        GATEWAY_TEST(chat_crosses_gateways_once_even_without_the_database),
        GATEWAY_TEST(who_lists_those_whose_host_has_them),
        GATEWAY_TEST(an_admin_announces_kicks_teleports_and_reloads),
        GATEWAY_TEST(one_who_is_kicked_after_losing_its_gateway_cannot_resume),
        GATEWAY_TEST(two_players_trade),
        GATEWAY_TEST(a_second_login_replaces_the_first),
        GATEWAY_TEST(quitting_does_not_end_the_token_of_the_next_login),
        GATEWAY_TEST(a_login_that_failed_does_not_shut_its_player_out),
        GATEWAY_TEST(signing_out_reaches_every_gateway),
        GATEWAY_TEST(a_new_password_reaches_every_gateway),
        GATEWAY_TEST(a_whisper_and_an_invitation_outlast_the_gateway_that_had_them),
        GATEWAY_TEST(each_end_of_an_invitation_is_told),
        GATEWAY_TEST(a_resumed_client_is_in_the_same_fight_and_knows_which_lines_ran),
        GATEWAY_TEST(a_line_that_the_former_gateway_passes_on_late_is_not_run_again),
        GATEWAY_TEST(a_gateway_that_has_lost_its_lease_learns_of_everyone_again),
        GATEWAY_TEST(vitals_go_only_to_the_gateways_of_a_party),
        GATEWAY_TEST(a_lost_hosts_crowd_is_back_in_15_seconds_though_the_database_is_far),
        GATEWAY_TEST(a_guest_who_is_away_as_its_host_is_lost_comes_back_to_its_party),
        GATEWAY_TEST(one_who_leaves_a_party_while_its_zone_moves_has_left_it_there_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
