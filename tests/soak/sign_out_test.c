/*
 * Several tabs race over one account, on slow threads. However their requests interleave, signing
 * out or changing the password shuts all of them out, and no deleted character stays in play.
 */
#include "machine/machine.h"
#include "machine/network.h"
#include "memory/heap.h"
#include "net/wire.h"
#include "support/test.h"

#include <string.h>

enum {
    SEEDS = 40,
    TAB_COUNT = 6,
    MOVES = 60,
    TOKEN_SIZE = 65
};

#define PASSWORD "long enough"

static const char *const names[] = {"Ana", "Bea", "Cy"};
static test_pipe *tabs[TAB_COUNT];
static buffer tokens; /* all that were ever issued, TOKEN_SIZE bytes each */

static void receive(void *context, const uint8_t *bytes, size_t size)
{
    (void)context;
    Fray__ServerMessage *message =
        bytes == NULL ? NULL : fray__server_message__unpack(NULL, size, bytes);
    if (message != NULL && message->body_case == FRAY__SERVER_MESSAGE__BODY_JOINED) {
        buffer_add(&tokens, message->joined->token, TOKEN_SIZE);
    }
    fray__server_message__free_unpacked(message, NULL);
}

static test_pipe *open_tab(void)
{
    Fray__Hello hello = FRAY__HELLO__INIT;
    hello.version = MESSAGE_VERSION;
    test_pipe *tab = network_connect((pipe_setup){.kind = CLIENT_WEB, .receive = receive});
    pipe_send_message(tab, &hello.base);
    return tab;
}

static test_pipe *sign_in(bool creates)
{
    Fray__SignIn request = FRAY__SIGN_IN__INIT;
    request.name = wire_text("owner");
    request.password = wire_text(PASSWORD);
    request.create = creates;
    test_pipe *tab = open_tab();
    pipe_send_message(tab, &request.base);
    return tab;
}

static test_pipe *resume(size_t index)
{
    Fray__Resume request = FRAY__RESUME__INIT;
    request.token = wire_text(tokens.size == 0 ? "" : (char *)tokens.data + index * TOKEN_SIZE);
    test_pipe *tab = open_tab();
    pipe_send_message(tab, &request.base);
    return tab;
}

static test_pipe *resume_a_recent_token(void)
{
    size_t count = tokens.size / TOKEN_SIZE;
    return resume(count == 0 ? 0 : count - 1 - draw_below(&machine.random, count < 3 ? count : 3));
}

static void make_a_move(bool knows_password)
{
    Fray__Play play = FRAY__PLAY__INIT;
    Fray__DeleteCharacter deletion = FRAY__DELETE_CHARACTER__INIT;
    play.name = deletion.name = wire_text(DRAW_FROM(&machine.random, names));
    deletion.password = wire_text(PASSWORD);
    test_pipe **tab = &DRAW_FROM(&machine.random, tabs);
    uint32_t move = draw_below(&machine.random, 10);
    if (move < 4) {
        pipe_close(*tab);
        *tab = move < 2 && knows_password ? sign_in(false) : resume_a_recent_token();
    } else if (move < 7) {
        pipe_send_message(*tab, &play.base);
    } else if (move < 9) {
        pipe_send_message(*tab, &deletion.base);
    } else {
        pipe_send_message(*tab, &(Fray__SwitchCharacter)FRAY__SWITCH_CHARACTER__INIT.base);
    }
}

static void check_that_characters_in_play_exist(void)
{
    const struct session_table *sessions = &machine.hub->sessions;
    for (struct session *session = NULL; (session = session_next(sessions, session)) != NULL;) {
        char sql[96];
        snprintf(sql, sizeof sql, "SELECT count(*) FROM characters WHERE id = %d",
                 (int)session->character);
        assert_true(session->account == 0 ||
                    database_number(&machine.hub->persistence.store.db, sql) == 1);
    }
}

static void race(int moves, double longest_pause, bool knows_password)
{
    for (int i = 0; i < moves; i++) {
        make_a_move(knows_password);
        machine_run(draw_between(&machine.random, 0, longest_pause));
        check_that_characters_in_play_exist();
    }
}

static size_t count_signed_in(void)
{
    size_t count = 0;
    for (struct connection *each = machine.hub->connections.first; each != NULL;
         each = each->next) {
        count += ((const struct client *)each)->account != 0;
    }
    return count;
}

static void check_that_no_token_works(void)
{
    size_t issued = tokens.size / TOKEN_SIZE;
    for (size_t i = 0; i < issued; i++) {
        resume(i);
    }
    machine_run(5);
    assert_int_equal(tokens.size / TOKEN_SIZE, issued);
}

static test_pipe *start(uint64_t seed)
{
    machine_open((machine_setup){.seed = seed, .jitter = 0.1});
    machine.options.world = FRAY_SOURCE_DIR "/tests/server/world";
    machine.options.no_guests = true;
    machine.options.grace = 0;
    machine.options.max_per_address = machine.options.max_failed_logins = 1000;
    machine_start_server();
    test_pipe *owner = sign_in(true);
    machine_run(2);
    for (size_t i = 0; i < TAB_COUNT; i++) {
        tabs[i] = sign_in(false);
    }
    return owner;
}

/* The owner sends the request while the others are resuming, playing and switching. */
static void check_shuts_out(const ProtobufCMessage *request, bool is_password_changed)
{
    size_t issued = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        test_pipe *owner = start(seed);
        race(MOVES, 0.2, true);
        /* Whoever has the password may sign in again after a sign-out, so let those finish. */
        for (size_t i = 0; !is_password_changed && i < TAB_COUNT; i++) {
            pipe_close(tabs[i]);
        }
        machine_run(is_password_changed ? 0 : 2);
        race(MOVES / 10, 0.03, is_password_changed);
        pipe_send_message(owner, request);
        race(MOVES / 2, 0.05, is_password_changed);
        machine_run(10);
        assert_int_equal(count_signed_in(), is_password_changed ? 1 : 0);
        check_that_no_token_works();
        assert_true(machine_stop_server());
        machine_close();
        issued += tokens.size / TOKEN_SIZE;
        buffer_free(&tokens);
    }
    assert_true(issued > (size_t)5 * SEEDS);
}

TEST(signing_out_shuts_every_tab_out)
{
    check_shuts_out(&(Fray__SignOut)FRAY__SIGN_OUT__INIT.base, false);
}

TEST(a_new_password_shuts_every_other_tab_out)
{
    Fray__ChangePassword request = FRAY__CHANGE_PASSWORD__INIT;
    request.password = wire_text(PASSWORD);
    request.new_password = wire_text("longer still");
    check_shuts_out(&request.base, true);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(signing_out_shuts_every_tab_out),
        cmocka_unit_test(a_new_password_shuts_every_other_tab_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
