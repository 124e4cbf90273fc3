/* The connection's state machine: greeting, joining, resuming, pinging, and trying again. */
#include "client/state.h"

enum {
    PROTOCOL_VERSION = 1,
    MAX_JOIN_TEXT = 1024 /* bytes: beyond what any server takes, and within a packet */
};

/* In seconds. */
static const double ping_interval = 1;
static const double max_silence_in_play = 10;
static const double max_silence = 30; /* a large catalog can take that long to arrive */
static const double first_retry_delay = 0.25;
static const double max_retry_delay = 4;

static const char *text_of(fr_block text)
{
    return text.data ? text.data : "";
}

/* Through a volatile pointer, since a compiler may drop a memset that comes just before a free. */
static void erase(fray_client *client, fr_block *text)
{
    volatile char *bytes = text->data;
    for (size_t i = 0; bytes && i < text->size; i++) {
        bytes[i] = 0;
    }
    fr_block_free(&client->def.allocator, text);
}

static bool set_text(fray_client *client, fr_block *text, const char *value)
{
    erase(client, text);
    if (!value || !*value) {
        return true;
    }
    if (!fr_block_grow(&client->def.allocator, text, strlen(value) + 1)) {
        return false;
    }
    memcpy(text->data, value, strlen(value) + 1);
    return true;
}

static void forget_request(fray_client *client)
{
    fr_session *session = &client->session;
    erase(client, &session->account);
    erase(client, &session->password);
    erase(client, &session->name);
    erase(client, &session->class_id);
    session->wants_to_play = false;
}

void fr_session_free(fray_client *client)
{
    forget_request(client);
    erase(client, &client->session.token);
}

fray_client_state fray_client_state_of(const fray_client *client)
{
    return client ? client->session.state : FRAY_CLIENT_ENDED;
}

bool fr_session_is_connected(const fr_session *session)
{
    return session->state != FRAY_CLIENT_CONNECTING && session->state != FRAY_CLIENT_WAITING &&
           session->state != FRAY_CLIENT_ENDED;
}

static fray_status send_request(fray_client *client, pb_ClientMessage body,
                                const fray_message_field *fields, size_t count)
{
    fr_packet packet;
    packet.size = 0;
    fr_packet_fields(&packet, fr_pb_numbered(&fr_pb_ClientMessage, body), fields, count);
    return fr_client_push(client, &packet);
}

#define FIELDS(...)                      \
    (fray_message_field[]){__VA_ARGS__}, \
        sizeof((fray_message_field[]){__VA_ARGS__}) / sizeof(fray_message_field)

/* Opening and closing. */

fray_status fray_client_opened(fray_client *client)
{
    if (!client || client->session.state != FRAY_CLIENT_CONNECTING) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_session *session = &client->session;
    const fray_client_def *def = &client->def;
    session->state = FRAY_CLIENT_JOINING;
    session->awaited = FR_AWAITS_CATALOG;
    session->silence = 0;
    session->next_ping = client->time + ping_interval;
    fray_status status = send_request(
        client, PB_ClientMessage_hello,
        FIELDS({"version", .integer = PROTOCOL_VERSION},
               {"predicts", .integer = def->predicts || def->is_load_test},
               {"accepts_compressed", .integer = !def->is_load_test},
               {"separate_inventory", .integer = true}, {"reads_repeated_moves", .integer = true}));
    if (status != FRAY_OK) {
        fray_client_closed(client);
    }
    return status;
}

/* From 0.5 to 1, by the token, so that a restarted server is not met by every client at once. */
static double retry_jitter(const fr_session *session)
{
    uint8_t hash = 0;
    for (const char *at = text_of(session->token); *at; at++) {
        hash = (uint8_t)(hash * 31 + *at);
    }
    return 0.5 + hash / 510.0;
}

static void disconnect(fray_client *client, fray_client_state state)
{
    fr_session *session = &client->session;
    double doubled = 2 * session->retry_delay;
    session->retry_delay = doubled > first_retry_delay ? doubled : first_retry_delay;
    session->retry_delay = doubled < max_retry_delay ? session->retry_delay : max_retry_delay;
    session->retry_at = client->time + session->retry_delay * retry_jitter(session);
    /* A sign-in ends with its connection. Asking to play without it would quietly make a guest. */
    if (fray_client_message(client, "account") && !session->has_character &&
        !session->account.data) {
        session->has_lost_sign_in = true;
        forget_request(client);
    }
    fr_client_forget(client, "account");
    session->state = state;
    session->awaited = FR_AWAITS_NOTHING;
    session->has_character = false;
    fr_outbox_clear(&client->outbox);
    if (state == FRAY_CLIENT_ENDED) {
        fr_session_free(client);
    }
}

void fray_client_closed(fray_client *client)
{
    fray_client_state state = fray_client_state_of(client);
    if (state != FRAY_CLIENT_WAITING && state != FRAY_CLIENT_ENDED) {
        disconnect(client, state == FRAY_CLIENT_LEAVING ? FRAY_CLIENT_ENDED : FRAY_CLIENT_WAITING);
    }
}

/* Joining. */

/* Sends the next request that is needed, or settles in the lobby if there is none. */
static fray_status continue_joining(fray_client *client)
{
    fr_session *session = &client->session;
    session->state = FRAY_CLIENT_JOINING;
    if (session->token.data) {
        session->awaited = FR_AWAITS_RESUME;
        return send_request(client, PB_ClientMessage_resume,
                            FIELDS({"token", .text = text_of(session->token)}));
    }
    if (session->account.data && !fray_client_message(client, "account")) {
        session->awaited = FR_AWAITS_SIGN_IN;
        return send_request(client, PB_ClientMessage_sign_in,
                            FIELDS({"name", .text = text_of(session->account)},
                                   {"password", .text = text_of(session->password)},
                                   {"create", .integer = session->creates_account}));
    }
    if (session->wants_to_play) {
        session->awaited = FR_AWAITS_PLAY;
        return send_request(client, PB_ClientMessage_play,
                            FIELDS({"name", .text = text_of(session->name)},
                                   {"class_id", .text = text_of(session->class_id)}));
    }
    forget_request(client);
    session->state = FRAY_CLIENT_LOBBY;
    session->awaited = FR_AWAITS_NOTHING;
    return FRAY_OK;
}

static bool is_given(const char *text)
{
    return text && *text;
}

static fray_status store_request(fray_client *client, const fray_join *join)
{
    fr_session *session = &client->session;
    const char *texts[] = {join->token, join->account, join->password, join->name, join->class_id};
    fr_block *copies[] = {&session->token, &session->account, &session->password, &session->name,
                          &session->class_id};
    for (size_t i = 0; i < FR_CLIENT_COUNT(texts); i++) {
        if (texts[i] && strlen(texts[i]) > MAX_JOIN_TEXT) {
            return FRAY_ERROR_LIMIT;
        }
        if (!set_text(client, copies[i], texts[i])) {
            return FRAY_ERROR_MEMORY;
        }
    }
    session->creates_account = join->creates_account;
    session->wants_to_play =
        is_given(join->name) || !(is_given(join->account) || is_given(join->token));
    return FRAY_OK;
}

fray_status fray_client_join(fray_client *client, const fray_join *join)
{
    fray_join whole = fray_join_defaults();
    if (!client || !fr_client_copy_sized(&whole, join, join, sizeof whole)) {
        return FRAY_ERROR_ARGUMENT;
    }
    fr_session *session = &client->session;
    if (session->state == FRAY_CLIENT_ENDED || session->state == FRAY_CLIENT_LEAVING) {
        return FRAY_ERROR_STALE;
    }
    if (session->has_character || session->token.data || session->account.data ||
        session->wants_to_play) {
        return FRAY_ERROR_BUSY;
    }
    bool needs_sign_in =
        session->has_lost_sign_in && !is_given(whole.account) && !is_given(whole.token);
    session->has_lost_sign_in = false;
    if (needs_sign_in) {
        return FRAY_ERROR_STALE;
    }
    fray_status status = store_request(client, &whole);
    if (status != FRAY_OK) {
        fr_session_free(client);
        return status;
    }
    fr_client_forget(client, "failure");
    if (session->account.data) {
        fr_client_forget(client, "account");
    }
    status = session->state == FRAY_CLIENT_LOBBY ? continue_joining(client) : FRAY_OK;
    if (status != FRAY_OK) {
        fray_client_closed(client);
    }
    return status;
}

/* With no connection there is nobody to tell, and the character waits out its grace period. */
fray_status fray_client_leave(fray_client *client)
{
    if (!client) {
        return FRAY_ERROR_ARGUMENT;
    }
    if (client->session.state == FRAY_CLIENT_LEAVING) {
        return FRAY_OK;
    }
    bool is_connected = fr_session_is_connected(&client->session);
    fray_status status =
        is_connected ? send_request(client, PB_ClientMessage_leave, NULL, 0) : FRAY_OK;
    fr_session_free(client);
    client->session.state = FRAY_CLIENT_LEAVING;
    if (!is_connected || status != FRAY_OK) {
        disconnect(client, FRAY_CLIENT_ENDED);
    }
    return status;
}

/* The server's answers. */

static fray_status return_to_lobby(fray_client *client)
{
    erase(client, &client->session.token);
    client->session.has_character = false;
    fr_client_forget(client, "joined");
    fr_client_forget(client, "party");
    fray_status status = fr_zone_leave(client);
    return status == FRAY_OK ? continue_joining(client) : status;
}

static fray_status handle_joined(fray_client *client, const fray_message *joined)
{
    fr_session *session = &client->session;
    const char *token = fray_message_text(joined, "token", 0);
    if (strlen(token) > MAX_JOIN_TEXT) {
        return FRAY_ERROR_LIMIT;
    }
    forget_request(client);
    fr_client_forget(client, "failure");
    session->state = FRAY_CLIENT_JOINING;
    session->awaited = FR_AWAITS_NOTHING;
    session->has_character = true;
    return set_text(client, &session->token, token) ? FRAY_OK : FRAY_ERROR_MEMORY;
}

/* After these, connecting again would be of no use, or would fight another client. */
static bool is_final(int64_t code)
{
    return code == PB_FAILURE_CODE_VERSION || code == PB_FAILURE_CODE_MALFORMED ||
           code == PB_FAILURE_CODE_REPLACED || code == PB_FAILURE_CODE_KICKED;
}

static fray_status handle_failure(fray_client *client, const fray_message *failure)
{
    fr_awaited awaited = client->session.awaited;
    int64_t code = fray_message_integer(failure, "code", 0);
    bool is_closing = fray_message_integer(failure, "closing", 0);
    bool is_temporary = code == PB_FAILURE_CODE_UNAVAILABLE || code == PB_FAILURE_CODE_SHUTDOWN;
    bool is_refusal = !is_temporary && (awaited == FR_AWAITS_SIGN_IN || awaited == FR_AWAITS_PLAY);
    fray_status status = FRAY_OK;
    if (is_refusal) {
        forget_request(client);
    }
    if (code == PB_FAILURE_CODE_TOKEN && is_closing) {
        fr_client_forget(client, "account"); /* it has been signed out */
    }
    if (is_refusal || code == PB_FAILURE_CODE_TOKEN) {
        status = return_to_lobby(client);
    } else {
        is_closing |= awaited != FR_AWAITS_NOTHING; /* to ask again a little later */
    }
    if (is_final(code) || is_closing) {
        disconnect(client, is_final(code) ? FRAY_CLIENT_ENDED : FRAY_CLIENT_WAITING);
    }
    return status;
}

/* The server returns a ping's time unread, so it can be finer than the field's name says. */
static uint32_t microseconds(const fray_client *client)
{
    return (uint32_t)(uint64_t)(client->time * 1e6);
}

fray_status fr_session_handle(fray_client *client, pb_ServerMessage kind, const fray_message *body)
{
    fr_session *session = &client->session;
    if (session->state == FRAY_CLIENT_LEAVING) {
        return FRAY_OK;
    }
    switch (kind) {
    case PB_ServerMessage_catalog: /* it comes again after a reload, followed by the zone */
        return session->awaited == FR_AWAITS_CATALOG ? continue_joining(client) : FRAY_OK;
    case PB_ServerMessage_account: /* also the answer to "switch_character" */
        session->creates_account = false;
        return return_to_lobby(client);
    case PB_ServerMessage_joined:
        return handle_joined(client, body);
    case PB_ServerMessage_zone:
        if (!session->has_character) {
            return FRAY_OK;
        }
        session->state = FRAY_CLIENT_JOINING;
        return fr_zone_enter(client, body);
    case PB_ServerMessage_pong:
        session->round_trip = 1e-6 * (microseconds(client) -
                                      (uint32_t)fray_message_integer(body, "client_time_ms", 0));
        return FRAY_OK;
    case PB_ServerMessage_failure:
        return handle_failure(client, body);
    default:
        return FRAY_OK;
    }
}

void fr_session_note_snapshot(fr_session *session)
{
    if (session->state == FRAY_CLIENT_JOINING) {
        session->state = FRAY_CLIENT_PLAYING;
        session->retry_delay = 0;
    }
}

fray_status fr_session_advance(fray_client *client, double seconds)
{
    fr_session *session = &client->session;
    if (session->state == FRAY_CLIENT_WAITING && client->time >= session->retry_at) {
        session->state = FRAY_CLIENT_CONNECTING;
        session->silence = 0;
        return FRAY_OK;
    }
    /* A long frame is the game's own stall, in which it could not have read the socket. */
    session->silence += seconds < ping_interval ? seconds : ping_interval;
    bool is_playing = session->state == FRAY_CLIENT_PLAYING;
    if (session->silence > (is_playing ? max_silence_in_play : max_silence)) {
        fray_client_closed(client);
    }
    if (client->time < session->next_ping || !fr_session_is_connected(session) ||
        session->state == FRAY_CLIENT_LEAVING) {
        return FRAY_OK;
    }
    session->next_ping = client->time + ping_interval;
    return send_request(client, PB_ClientMessage_ping,
                        FIELDS({"client_time_ms", .integer = microseconds(client)}));
}
