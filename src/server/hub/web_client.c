/* A client that speaks the protocol, over a WebSocket. */
#include "server/hub/connection.h"

#include "fray/defs.h"
#include "net/wire.h"
#include "server/hub/login.h"
#include "server/hub/party.h"
#include "server/hub/social.h"

typedef struct web_client {
    connection base;
    buffer partial;   /* of a message that is arriving in pieces */
    uint32_t edition; /* whose catalog it has; 0 before its Hello */
} web_client;

static buffer *fresh_message(const connection *client)
{
    client->center->message.size = 0;
    return &client->center->message;
}

static void send_message(connection *client, const ProtobufCMessage *body)
{
    buffer *message = fresh_message(client);
    message_write(message, body);
    connection_send_buffer(client, message);
}

static void send_catalog(web_client *web, const edition *content)
{
    if (web->edition != content->number) {
        web->edition = content->number;
        connection_send_buffer(&web->base, &content->catalog);
    }
}

static void send_failure(connection *client, Fray__FailureCode code, const char *text, bool closing)
{
    buffer *message = fresh_message(client);
    message_write_failure(message, code, text, closing);
    connection_send_buffer(client, message);
}

static void send_chat(connection *client, const chat_line *line)
{
    buffer *message = fresh_message(client);
    message_write_chat(message, line->channel, line->from, line->to, line->text, line->speaker);
    connection_send_buffer(client, message);
}

static void send_prose(connection *client, const char *prose)
{
    buffer plain = {0};
    text_add_lines(&plain, prose);
    plain.size -= plain.size > 0 && plain.data[plain.size - 1] == '\n';
    send_chat(client,
              &(chat_line){FRAY__CHANNEL__CHANNEL_SYSTEM, "", "", buffer_text(&plain), {0}});
    buffer_free(&plain);
}

static void send_party(connection *client)
{
    buffer *message = fresh_message(client);
    party_write(client->playing, message);
    connection_send_buffer(client, message);
}

static void send_account(connection *client, const stored_account *account)
{
    Fray__CharacterInfo characters[STORAGE_MAX_CHARACTERS];
    Fray__CharacterInfo *list[STORAGE_MAX_CHARACTERS];
    for (size_t i = 0; i < account->character_count; i++) {
        list[i] = &characters[i];
        fray__character_info__init(list[i]);
        list[i]->name = wire_text(account->characters[i].name);
        list[i]->class_id = wire_text(account->characters[i].class_id);
    }
    Fray__Account shown = FRAY__ACCOUNT__INIT;
    shown.name = wire_text(account->name);
    shown.role = (Fray__Role)account->rank;
    shown.characters = list;
    shown.n_characters = account->character_count;
    send_message(client, &shown.base);
}

static void send_joined(connection *client, const char *token)
{
    const session *stay = client->playing;
    Fray__Joined joined = FRAY__JOINED__INIT;
    joined.name = wire_text(stay->label.name);
    joined.role = (Fray__Role)stay->who.rank;
    joined.guest = stay->character == 0;
    joined.token = wire_text(token);
    send_message(client, &joined.base);
}

static void deliver(connection *client, letter *note)
{
    if (note->content != NULL) {
        send_catalog((web_client *)client, note->content);
    }
    connection_send(client, note);
}

static void expel_as_malformed(connection *client, const char *why)
{
    client->center->counters.dropped_malformed++;
    connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_MALFORMED, "%s", why);
}

static void greet(web_client *web, const Fray__Hello *hello)
{
    const hub *center = web->base.center;
    if (hello->version != MESSAGE_VERSION) {
        connection_expel(&web->base, FRAY__FAILURE_CODE__FAILURE_CODE_VERSION,
                         "This server speaks version %d of the protocol, not %u.", MESSAGE_VERSION,
                         hello->version);
        return;
    }
    Fray__Welcome welcome = FRAY__WELCOME__INIT;
    welcome.version = MESSAGE_VERSION;
    welcome.world_name = wire_text(fray_defs_settings(center->content->defs)->name);
    welcome.server_version = wire_text(fray_version());
    welcome.guests_allowed = !center->options->no_guests;
    welcome.grace_seconds = (uint32_t)center->options->grace;
    web->base.predicts = hello->predicts;
    connection_extend_deadline(&web->base);
    send_message(&web->base, &welcome.base);
    send_catalog(web, center->content);
}

/* Anything else that it sends meanwhile, such as the last inputs of a lost connection, is dropped.
 */
static void handle_joining(connection *client, const Fray__ClientMessage *message)
{
    switch (message->body_case) {
    case FRAY__CLIENT_MESSAGE__BODY_SIGN_IN:
        login_sign_in(client, message->sign_in->name, message->sign_in->password,
                      message->sign_in->create);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_PLAY:
        login_play(client, message->play->name, message->play->class_id);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_RESUME:
        login_resume(client, message->resume->token);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_LEAVE:
        connection_close(client);
        break;
    default:
        break;
    }
}

static void pass_orders(session *stay, const Fray__ClientMessage *message)
{
    fray_order orders[MESSAGE_MAX_ORDERS];
    size_t count = message_orders(message, orders);
    if (count == 0) {
        expel_as_malformed(stay->client, "An order has an unknown type or a number that is not "
                                         "finite, or an input has more than 4 orders.");
        return;
    }
    zone_post(stay->place, letter_make(LETTER_ORDERS, stay->id, orders, count * sizeof *orders));
}

static void pass_selection(const session *stay, const Fray__Select *select)
{
    letter *note = letter_make(LETTER_SELECT, stay->id, NULL, 0);
    note->selection.entity.id = select->entity;
    note->selection.explains = select->explain;
    zone_post(stay->place, note);
}

static void handle_playing(session *stay, const Fray__ClientMessage *message)
{
    switch (message->body_case) {
    case FRAY__CLIENT_MESSAGE__BODY_INPUT:
    case FRAY__CLIENT_MESSAGE__BODY_ORDER:
        pass_orders(stay, message);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_SELECT:
        pass_selection(stay, message->select);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_CHAT:
        social_chat(stay, message->chat->channel, message->chat->to, message->chat->text);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_COMMAND:
        social_command(stay, message->command->line);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_LEAVE:
        session_dismiss(stay);
        break;
    default:
        break; /* it may be from a later version of the protocol */
    }
}

static bool asks_to_join(const Fray__ClientMessage *message)
{
    return message->body_case == FRAY__CLIENT_MESSAGE__BODY_SIGN_IN ||
           message->body_case == FRAY__CLIENT_MESSAGE__BODY_PLAY ||
           message->body_case == FRAY__CLIENT_MESSAGE__BODY_RESUME;
}

static void handle(web_client *web, const Fray__ClientMessage *message)
{
    connection *client = &web->base;
    if (message == NULL) {
        expel_as_malformed(client, "That is not a ClientMessage.");
    } else if ((message->body_case == FRAY__CLIENT_MESSAGE__BODY_HELLO) != (web->edition == 0)) {
        expel_as_malformed(client, "Hello comes first, and only once.");
    } else if (web->edition == 0) {
        greet(web, message->hello);
    } else if (message->body_case == FRAY__CLIENT_MESSAGE__BODY_PING) {
        Fray__Ping pong = FRAY__PING__INIT;
        pong.client_time_ms = message->ping->client_time_ms;
        send_message(client, &pong.base);
    } else if (asks_to_join(message) && (client->attempt != NULL || client->playing != NULL)) {
        send_failure(client, FRAY__FAILURE_CODE__FAILURE_CODE_INVALID,
                     "This connection is joining or playing already.", false);
    } else if (client->playing == NULL) {
        handle_joining(client, message);
    } else {
        handle_playing(client->playing, message);
    }
}

static void receive(connection *client, const uint8_t *bytes, size_t size, bool ends_message)
{
    web_client *web = (web_client *)client;
    if (web->partial.size + size > MESSAGE_MAX_SIZE) {
        client->center->counters.dropped_malformed++;
        connection_expel(client, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                         "The limit is %d bytes to a message.", MESSAGE_MAX_SIZE);
        return;
    }
    buffer_add(&web->partial, bytes, size);
    if (ends_message && connection_admit_message(client)) {
        arena *scratch = &client->center->scratch;
        arena_reset(scratch);
        handle(web, message_read(scratch, buffer_text(&web->partial), web->partial.size));
        sodium_memzero(web->partial.data, web->partial.size); /* it may have held a password */
        web->partial.size = 0;
    }
}

static void open_client(connection *client)
{
    buffer_room(&((web_client *)client)->partial, 1);
}

static void close_client(connection *client)
{
    buffer_free(&((web_client *)client)->partial);
}

const dialect web_dialect = {
    .kind = CLIENT_WEB,
    .size = sizeof(web_client),
    .open = open_client,
    .close = close_client,
    .receive = receive,
    .signed_in = send_account,
    .joined = send_joined,
    .fail = send_failure,
    .chat = send_chat,
    .prose = send_prose,
    .party = send_party,
    .deliver = deliver,
};
