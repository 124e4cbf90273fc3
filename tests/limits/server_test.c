/* The server's limits at their defaults, on the simulated machine, where a rate can be exact. */
#include "limits/cap.h"
#include "machine/machine.h"
#include "machine/network.h"
#include "memory/heap.h"
#include "net/wire.h"
#include "server/clients/terminal.h"

#include <string.h>

/* The short writes to all clients, run together. A failure has its text in them as it is. */
static buffer heard;
static size_t closed;

static void receive(void *context, const uint8_t *bytes, size_t size)
{
    (void)context;
    closed += bytes == NULL;
    for (size_t i = 0; bytes != NULL && i < size && size < 512; i++) {
        buffer_add(&heard, bytes[i] == 0 ? (const uint8_t *)" " : bytes + i, 1);
    }
}

/* Lets a second pass, and returns whether these words were sent since the last call. */
static bool is_told(const char *words)
{
    machine_run(1);
    bool is_found = strstr(buffer_text(&heard), words) != NULL;
    heard.size = 0;
    return is_found;
}

static test_pipe *connect_client(client_kind kind, size_t host)
{
    Fray__Hello hello = FRAY__HELLO__INIT;
    hello.version = MESSAGE_VERSION;
    test_pipe *line =
        network_connect((pipe_setup){.kind = kind, .host = (uint8_t)host, .receive = receive});
    if (kind == CLIENT_WEB) {
        pipe_send_message(line, &hello.base);
    }
    return line;
}

static int start(void **state)
{
    (void)state;
    cap(1024, 60);
    closed = 0;
    machine_open((machine_setup){.seed = 1});
    machine.options.world = FRAY_SOURCE_DIR "/tests/server/world";
    machine_start_server();
    return 0;
}

static int stop(void **state)
{
    (void)state;
    bool is_saved = machine_stop_server();
    machine_close();
    buffer_free(&heard);
    return !is_saved;
}

static void send_padded(test_pipe *line, size_t size, const char *ending)
{
    char *text = memset(heap_zeroed(size + strlen(ending) + 1, 1), 'a', size);
    memcpy(text + size, ending, strlen(ending) + 1);
    pipe_send_text(line, text);
    free(text);
}

static void send_chat_of_size(test_pipe *line, size_t size)
{
    const size_t framing = 6; /* two tags, and two lengths of two bytes */
    Fray__Chat chat = FRAY__CHAT__INIT;
    chat.text = memset(heap_zeroed(size, 1), 'a', size - framing);
    assert_int_equal(fray__chat__get_packed_size(&chat), size - framing / 2);
    pipe_send_message(line, &chat.base);
    free(chat.text);
}

TEST(a_message_may_have_4096_bytes)
{
    test_pipe *line = connect_client(CLIENT_WEB, 1);
    send_chat_of_size(line, MESSAGE_MAX_SIZE);
    assert_false(is_told("limit"));
    send_chat_of_size(line, MESSAGE_MAX_SIZE + 1);
    assert_true(is_told("The limit is 4096 bytes to a message."));
    send_padded(connect_client(CLIENT_WEB, 1), 64 << 20, "");
    assert_true(is_told("The limit is 4096 bytes to a message."));
    assert_int_equal(closed, 2);
}

TEST(a_line_may_have_4096_bytes)
{
    test_pipe *line = connect_client(CLIENT_MUD, 1);
    send_padded(line, TERMINAL_MAX_LINE, "\r\n");
    assert_false(is_told("bytes to a line"));
    send_padded(line, TERMINAL_MAX_LINE + 1, "\r\n");
    assert_true(is_told("The limit is 4096 bytes to a line."));
    assert_int_equal(closed, 0);
    send_padded(line, 4 << 20, "");
    assert_true(is_told("The limit is 100 messages a second."));
}

static void send_at_once(test_pipe *line, client_kind kind, int count)
{
    for (int i = 0; i < count; i++) {
        if (kind == CLIENT_WEB) {
            pipe_send_message(line, &(Fray__Ping)FRAY__PING__INIT.base);
        } else {
            pipe_send_text(line, "\r\n");
        }
    }
}

TEST(a_client_may_send_ten_messages_a_tick_for_ever)
{
    for (client_kind kind = CLIENT_WEB; kind <= CLIENT_MUD; kind++) {
        test_pipe *line = connect_client(kind, 1);
        for (int second = 0; second < 60; second++) {
            assert_false(is_told("limit"));
            send_at_once(line, kind, 100);
        }
        assert_false(is_told("limit"));
        send_at_once(line, kind, 201); /* it has yet to use the second that it started with */
        assert_true(is_told("The limit is 100 messages a second."));
    }
    assert_int_equal(closed, 2);
}

TEST(what_a_stall_holds_up_may_come_at_once_for_15_seconds_worth)
{
    test_pipe *line = connect_client(CLIENT_WEB, 1);
    machine_run(60);
    send_at_once(line, CLIENT_WEB, 1500);
    assert_false(is_told("limit"));
    machine_run(60);
    send_at_once(line, CLIENT_WEB, 1501);
    assert_true(is_told("The limit is 100 messages a second."));
}

TEST(an_invitation_lasts_a_minute_and_both_are_told_when_it_expires)
{
    test_pipe *ana = connect_client(CLIENT_MUD, 1);
    pipe_send_text(ana, "guest Ana\r\n1\r\n");
    pipe_send_text(connect_client(CLIENT_MUD, 1), "guest Bo\r\n1\r\n");
    machine_run(1);
    pipe_send_text(ana, "invite Bo\r\n");
    machine_run(58);
    assert_false(is_told("expired"));
    machine_run(2);
    assert_non_null(strstr(buffer_text(&heard), "Ana's invitation has expired."));
    assert_true(is_told("Your invitation to Bo has expired."));
}

TEST(there_may_be_4096_connections_and_32_from_an_address)
{
    test_pipe *last = NULL;
    for (size_t i = 0; i < 4096; i++) {
        last = connect_client(i % 2 == 0 ? CLIENT_WEB : CLIENT_MUD, i / 32);
    }
    assert_false(is_told("limit"));
    connect_client(CLIENT_WEB, 200);
    assert_true(is_told("its limit is 4096 connections."));
    pipe_close(last);
    machine_run(5);
    connect_client(CLIENT_MUD, 0);
    assert_true(is_told("The limit is 32 connections from one address."));
    connect_client(CLIENT_MUD, 200);
    assert_false(is_told("limit"));
    assert_int_equal(machine.hub->connections.count, 4096);
}

static void sign_in(size_t host, int number, bool creates)
{
    char name[TEXT_NAME_SIZE];
    snprintf(name, sizeof name, "owner%d", number);
    Fray__SignIn request = FRAY__SIGN_IN__INIT;
    request.name = name;
    request.password = wire_text("long enough");
    request.create = creates;
    pipe_send_message(connect_client(CLIENT_WEB, host), &request.base);
}

static void try_ten_and_more(bool creates, const char *refusal, double seconds_for_one)
{
    for (int i = 0; i < 10; i++) {
        sign_in(1, i, creates);
    }
    assert_false(is_told("limit"));
    machine_run(seconds_for_one - 3);
    sign_in(1, 10, creates);
    assert_true(is_told(refusal));
    sign_in(2, 11, creates);
    machine_run(1);
    sign_in(1, 12, creates);
    assert_false(is_told("limit"));
}

TEST(an_address_may_fail_ten_logins_in_ten_minutes)
{
    try_ten_and_more(false, "The limit is 10 failed logins in ten minutes", 60);
}

TEST(an_address_may_make_ten_accounts_an_hour)
{
    try_ten_and_more(true, "The limit is 10 new accounts an hour", 360);
}

#define SERVED(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SERVED(a_message_may_have_4096_bytes),
        SERVED(a_line_may_have_4096_bytes),
        SERVED(a_client_may_send_ten_messages_a_tick_for_ever),
        SERVED(what_a_stall_holds_up_may_come_at_once_for_15_seconds_worth),
        SERVED(an_invitation_lasts_a_minute_and_both_are_told_when_it_expires),
        SERVED(there_may_be_4096_connections_and_32_from_an_address),
        SERVED(an_address_may_fail_ten_logins_in_ten_minutes),
        SERVED(an_address_may_make_ten_accounts_an_hour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
