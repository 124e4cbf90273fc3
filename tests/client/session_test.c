/* Joining, being refused, losing the connection and leaving, against the real server. */
#include "client/game.h"

#include "memory/heap.h"
#include "support/test.h"

#include <string.h>

static const char password[] = "correct horse";

static const char *said(const struct game *game, const char *message, const char *field)
{
    return fray_message_text(fray_client_message(game->client, message), field, 0);
}

static int64_t failure_code(const struct game *game)
{
    return fray_message_integer(fray_client_message(game->client, "failure"), "code", 0);
}

static void join(struct game *game, fray_join request)
{
    request.struct_size = sizeof request;
    assert_int_equal(fray_client_join(game->client, &request), FRAY_OK);
}

static struct game *play_new_account(void)
{
    struct game *game = game_open(fray_client_defaults());
    join(game, (fray_join){
                   .account = "ana", .password = password, .creates_account = true, .name = "Zoë"});
    game_await(game, FRAY_CLIENT_PLAYING);
    return game;
}

static void finish(struct game *game)
{
    game_close(game);
    game_stop_server();
}

TEST(the_lobby_has_the_catalog_and_a_guest_joins_from_it)
{
    game_start_server();
    struct game *game = game_open(fray_client_defaults());
    game_await(game, FRAY_CLIENT_LOBBY);
    assert_string_equal(said(game, "welcome", "world_name"), "Testing Ground");
    fray_def mage = fray_client_find(game->client, FRAY_KIND_CLASS, "MAGE");
    const fray_message *class = fray_client_definition(game->client, FRAY_KIND_CLASS, mage);
    assert_string_equal(fray_message_text(class, "name", 0), "Mage");
    assert_int_equal(fray_client_find(game->client, FRAY_KIND_CLASS, "bard"), 0);
    assert_int_equal(fray_client_order(game->client, &(fray_order){.type = FRAY_ORDER_STOP}),
                     FRAY_ERROR_STALE);

    join(game, (fray_join){.name = "Ana", .class_id = "mage"});
    fray_join again = fray_join_defaults();
    assert_int_equal(fray_client_join(game->client, &again), FRAY_ERROR_BUSY);
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_string_equal(game_self(game).name, "Ana");
    assert_int_equal(game_self(game).def, mage);
    machine_run(2);
    assert_true(game_info(game).round_trip >= 0.08 && game_info(game).round_trip < 0.25);
    finish(game);
}

TEST(a_refusal_leads_back_to_the_lobby_and_an_account_lists_its_characters)
{
    game_start_server();
    struct game *game = play_new_account();
    assert_int_equal(fray_client_leave(game->client), FRAY_OK);
    game_await(game, FRAY_CLIENT_ENDED);
    machine_run(1);
    assert_null(directory_named(&machine.hub->sessions, "Zoë"));
    assert_int_equal(game->connections, 1);
    game_close(game);

    game = game_open(fray_client_defaults());
    join(game, (fray_join){.account = "ana", .password = "wrong horse", .name = "Zoë"});
    game_await(game, FRAY_CLIENT_LOBBY);
    assert_int_equal(failure_code(game), FRAY__FAILURE_CODE__FAILURE_CODE_CREDENTIALS);

    join(game, (fray_join){.account = "ana", .password = password});
    game_await(game, FRAY_CLIENT_LOBBY);
    assert_null(fray_client_message(game->client, "failure"));
    const fray_message *account = fray_client_message(game->client, "account");
    assert_string_equal(fray_message_text(fray_message_child(account, "characters", 0), "name", 0),
                        "Zoë");

    join(game, (fray_join){.name = "Bo", .class_id = "bard"});
    game_await(game, FRAY_CLIENT_LOBBY);
    assert_int_equal(failure_code(game), FRAY__FAILURE_CODE__FAILURE_CODE_INVALID);
    join(game, (fray_join){.name = "Zoë"});
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_false(fray_message_integer(fray_client_message(game->client, "joined"), "guest", 0));
    assert_int_equal(game->connections, 1);
    finish(game);
}

TEST(a_sign_in_that_is_lost_in_the_lobby_does_not_become_a_guest)
{
    game_start_server();
    struct game *game = game_open(fray_client_defaults());
    fray_join character = fray_join_defaults();
    character.name = "Ana";
    for (int has_asked = 0; has_asked <= 1; has_asked++) {
        join(game,
             (fray_join){.account = "ana", .password = password, .creates_account = !has_asked});
        game_await(game, FRAY_CLIENT_LOBBY);
        if (has_asked) {
            join(game, character);
        }
        game_drop(game);
        game_await(game, FRAY_CLIENT_LOBBY);
        assert_null(fray_client_message(game->client, "account"));
        assert_int_equal(fray_client_join(game->client, &character), FRAY_ERROR_STALE);
    }
    finish(game);
}

TEST(switching_characters_and_signing_out_lead_to_the_lobby)
{
    game_start_server();
    struct game *game = play_new_account();
    assert_int_equal(fray_client_send(game->client, "switch_character", NULL, 0), FRAY_OK);
    game_await(game, FRAY_CLIENT_LOBBY);
    assert_int_equal(game_info(game).creature_count, 0);
    join(game, (fray_join){.name = "Bo"});
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_false(fray_message_integer(fray_client_message(game->client, "joined"), "guest", 0));

    assert_int_equal(fray_client_send(game->client, "sign_out", NULL, 0), FRAY_OK);
    game_await(game, FRAY_CLIENT_LOBBY);
    assert_null(fray_client_message(game->client, "account"));
    join(game, (fray_join){.name = "Cy"});
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_true(fray_message_integer(fray_client_message(game->client, "joined"), "guest", 0));
    finish(game);
}

static void assert_can_walk(struct game *game)
{
    fray_creature on_server = FRAY_CREATURE_INIT;
    double x = game_self(game).position.x;
    fray_client_steer(game->client, (fray_point){-1, 0}, false);
    machine_run(0.4);
    fray_client_steer(game->client, (fray_point){0, 0}, false);
    machine_run(1);
    assert_int_equal(fray_creature_get(game_server_world(game), game_info(game).self, &on_server),
                     FRAY_OK);
    assert_true(on_server.position.x < x - 1);
    assert_near(game_self(game).position.x, on_server.position.x, 0.02);
}

TEST(it_resumes_after_a_lost_connection_and_after_a_silent_one)
{
    game_start_server();
    struct game *game = game_play_guest(fray_client_defaults(), "Ana");
    fray_entity self = game_info(game).self;
    assert_can_walk(game);
    game_drop(game);
    assert_int_equal(fray_client_state_of(game->client), FRAY_CLIENT_WAITING);
    assert_string_equal(game_self(game).name, "Ana"); /* the world stays, to be drawn */
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_can_walk(game);

    double stalled_at = machine.now;
    pipe_stall(game->pipe, 1000);
    game_await(game, FRAY_CLIENT_WAITING);
    assert_near(machine.now - stalled_at, 10, 0.3);
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_can_walk(game);
    assert_int_equal(game_info(game).self.id, self.id);
    assert_int_equal(game->connections, 3);
    assert_int_equal(game->event_counts[FRAY_EVENT_SPAWN] - game->event_counts[FRAY_EVENT_DESPAWN],
                     game_info(game).creature_count);
    finish(game);
}

TEST(a_long_frame_is_not_taken_for_silence)
{
    game_start_server();
    struct game *game = game_play_guest(fray_client_defaults(), "Ana");
    machine_run(0.05);
    assert_int_equal(fray_client_advance(game->client, 60), FRAY_OK);
    assert_int_equal(fray_client_advance(game->client, 60), FRAY_OK);
    machine_run(2);
    assert_can_walk(game);
    assert_int_equal(game->connections, 1);
    finish(game);
}

TEST(after_a_restart_an_account_resumes_and_a_guest_is_in_the_lobby)
{
    game_start_server();
    struct game *game = play_new_account();
    struct game *guest = game_play_guest(fray_client_defaults(), "Bo");
    assert_true(machine_stop_server());
    machine_run(30);
    /* The delay doubles from 0.25 s to 4 s, less up to half. */
    assert_in_range(game->connections, 10, 22);
    machine_start_server();
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_string_equal(game_self(game).name, "Zoë");
    assert_can_walk(game);

    game_await(guest, FRAY_CLIENT_LOBBY);
    assert_int_equal(failure_code(guest), FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN);
    assert_int_equal(game_info(guest).creature_count, 0);
    assert_null(fray_client_message(guest->client, "zone"));
    game_close(guest);
    finish(game);
}

TEST(a_token_moves_the_character_to_a_new_client_and_the_old_one_stays_away)
{
    for (int predicts = 0; predicts <= 1; predicts++) {
        game_start_server();
        struct game *old = game_play_guest(fray_client_defaults(), "Ana");
        assert_can_walk(old);
        fray_client_def def = fray_client_defaults();
        def.predicts = predicts;
        struct game *game = game_open(def);
        join(game, (fray_join){.token = said(old, "joined", "token")});
        game_await(game, FRAY_CLIENT_PLAYING);
        machine_run(10);
        assert_can_walk(game);
        assert_string_equal(game_self(game).name, "Ana");
        assert_int_equal(fray_client_state_of(old->client), FRAY_CLIENT_ENDED);
        assert_int_equal(failure_code(old), FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED);
        assert_int_equal(old->connections, 1);
        game_close(old);
        finish(game);
    }
}

TEST(an_expired_token_falls_back_on_the_rest_of_the_request)
{
    game_start_server();
    struct game *game = game_open(fray_client_defaults());
    join(game, (fray_join){.token = "0123", .name = "Ana"});
    game_await(game, FRAY_CLIENT_PLAYING);
    assert_string_equal(game_self(game).name, "Ana");
    finish(game);
}

TEST(other_requests_are_sent_by_name)
{
    game_start_server();
    struct game *game = game_play_guest(fray_client_defaults(), "Ana");
    struct game *other = game_play_guest(fray_client_defaults(), "Bo");
    char long_text[5000] = {0};
    memset(long_text, 'a', 200);
    fray_message_field tell[] = {{"channel", .integer = FRAY__CHANNEL__CHANNEL_TELL},
                                 {"to", .text = "bo"},
                                 {"text", .text = long_text}};
    assert_int_equal(fray_client_send(game->client, "chat", tell, COUNT_OF(tell)), FRAY_OK);
    RUN_UNTIL(strstr(buffer_text(&other->chat), long_text))
    fray_message_field invite = {"line", .text = "invite Bo"};
    assert_int_equal(fray_client_send(game->client, "command", &invite, 1), FRAY_OK);
    RUN_UNTIL(strcmp(said(other, "party", "invited_by"), "Ana") == 0)

    memset(long_text, 'a', sizeof long_text - 1);
    assert_int_equal(fray_client_send(game->client, "chat", tell, 3), FRAY_ERROR_LIMIT);
    assert_int_equal(fray_client_send(game->client, "chat", &invite, 1), FRAY_ERROR_NOT_FOUND);
    assert_int_equal(fray_client_send(game->client, "chatter", NULL, 0), FRAY_ERROR_NOT_FOUND);
    assert_int_equal(fray_client_send(game->client, "hello", NULL, 0), FRAY_ERROR_ARGUMENT);
    invite = (fray_message_field){"line", .integer = 1};
    assert_int_equal(fray_client_send(game->client, "command", &invite, 1), FRAY_ERROR_ARGUMENT);
    game_drop(other);
    assert_int_equal(fray_client_send(other->client, "chat", tell, 2), FRAY_ERROR_STALE);
    machine_run(1);
    assert_int_equal(game->connections, 1);
    game_close(other);
    finish(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lobby_has_the_catalog_and_a_guest_joins_from_it),
        cmocka_unit_test(a_refusal_leads_back_to_the_lobby_and_an_account_lists_its_characters),
        cmocka_unit_test(a_sign_in_that_is_lost_in_the_lobby_does_not_become_a_guest),
        cmocka_unit_test(switching_characters_and_signing_out_lead_to_the_lobby),
        cmocka_unit_test(it_resumes_after_a_lost_connection_and_after_a_silent_one),
        cmocka_unit_test(a_long_frame_is_not_taken_for_silence),
        cmocka_unit_test(after_a_restart_an_account_resumes_and_a_guest_is_in_the_lobby),
        cmocka_unit_test(a_token_moves_the_character_to_a_new_client_and_the_old_one_stays_away),
        cmocka_unit_test(an_expired_token_falls_back_on_the_rest_of_the_request),
        cmocka_unit_test(other_requests_are_sent_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
