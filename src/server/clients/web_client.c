/* A client that speaks the protocol, over a WebSocket. */
#include "server/clients/protocols.h"

#include "fray/defs.h"
#include "net/wire.h"
#include "server/sessions/account.h"
#include "server/sessions/chat.h"
#include "server/sessions/commands.h"
#include "server/sessions/login.h"
#include "server/sessions/party.h"
#include "server/sessions/whisper.h"

typedef struct web_client {
    struct client base;
    buffer partial; /* of a message that is arriving in pieces */
    bool is_greeted;
    uint64_t catalog_digest; /* of the one that it has */
    bool accepts_compressed;
} web_client;

static buffer *fresh_message(const struct client *client)
{
    client->connection.list->packet.size = 0;
    return &client->connection.list->packet;
}

static void send_message(struct client *client, const ProtobufCMessage *body)
{
    buffer *message = fresh_message(client);
    message_write(message, body);
    connection_send_buffer(&client->connection, message);
}

static void send_catalog(web_client *web, const content_version *content)
{
    if (web->catalog_digest != content->catalog_digest) {
        web->catalog_digest = content->catalog_digest;
        blob *catalog = web->accepts_compressed ? content->compressed_catalog : content->catalog;
        connection_send(&web->base.connection, zone_message_create_shared(catalog));
    }
}

static void send_failure(struct client *client, Fray__FailureCode code, const char *text,
                         bool closing)
{
    buffer *message = fresh_message(client);
    message_write_failure(message, code, text, closing);
    connection_send_buffer(&client->connection, message);
}

static void send_chat(struct client *client, const chat_line *line)
{
    Fray__Chat chat = FRAY__CHAT__INIT;
    chat.channel = line->channel;
    chat.from = wire_text(line->from);
    chat.to = wire_text(line->to);
    chat.text = wire_text(line->text);
    chat.entity = line->speaker.id;
    chat.receipt_id = line->receipt_id;
    send_message(client, &chat.base);
}

static void send_prose(struct client *client, const char *prose)
{
    buffer plain = {0};
    text_add_lines(&plain, prose);
    plain.size -= plain.size > 0 && plain.data[plain.size - 1] == '\n';
    send_chat(client,
              &(chat_line){FRAY__CHANNEL__CHANNEL_SYSTEM, "", "", buffer_text(&plain), {0}, 0});
    buffer_free(&plain);
}

static void send_party(struct client *client)
{
    buffer *message = fresh_message(client);
    party_write(client->session, message);
    connection_send_buffer(&client->connection, message);
}

static void send_account(struct client *client, const stored_account *account)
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
    shown.role = (Fray__Role)account->role;
    shown.characters = list;
    shown.n_characters = account->character_count;
    send_message(client, &shown.base);
}

static void send_joined(struct client *client, const char *token)
{
    const struct session *session = client->session;
    Fray__Joined joined = FRAY__JOINED__INIT;
    joined.name = wire_text(session->label.name);
    joined.role = (Fray__Role)session->info.role;
    joined.guest = session->account == 0;
    joined.token = wire_text(token);
    joined.last_sequence = session->profile->last_sequence;
    send_message(client, &joined.base);
}

static void send_role(struct client *client)
{
    Fray__RoleChange change = FRAY__ROLE_CHANGE__INIT;
    change.role = (Fray__Role)client->session->info.role;
    send_message(client, &change.base);
}

static void deliver(struct client *client, zone_message *message)
{
    if (message->type == ZONE_MESSAGE_RELOADED) {
        ((web_client *)client)->catalog_digest = 0;
        zone_message_free(message);
        return;
    }
    if (message->content != NULL) {
        send_catalog((web_client *)client, message->content);
        /* A slow client's queue must not keep a whole old version of the content alive. */
        content_version_release(message->content);
        message->content = NULL;
    }
    connection_send(&client->connection, message);
}

static void expel_as_malformed(struct client *client, const char *why)
{
    client->connection.list->counters.dropped_malformed++;
    connection_reject(&client->connection, FRAY__FAILURE_CODE__FAILURE_CODE_MALFORMED, "%s", why);
}

static void greet(web_client *web, const Fray__Hello *hello)
{
    const struct session_table *sessions = web->base.sessions;
    if (hello->version != MESSAGE_VERSION) {
        connection_reject(&web->base.connection, FRAY__FAILURE_CODE__FAILURE_CODE_VERSION,
                          "This server speaks version %d of the protocol, not %u.", MESSAGE_VERSION,
                          hello->version);
        return;
    }
    Fray__Welcome welcome = FRAY__WELCOME__INIT;
    welcome.version = MESSAGE_VERSION;
    welcome.world_name = wire_text(fray_defs_settings(sessions->zones->content->defs)->name);
    welcome.server_version = wire_text(fray_version());
    welcome.guests_allowed = !sessions->options->no_guests;
    welcome.grace_seconds = (uint32_t)sessions->options->grace;
    web->base.predicts = hello->predicts;
    web->base.has_separate_inventory = hello->separate_inventory;
    web->base.reads_repeated_moves = hello->reads_repeated_moves;
    web->base.sends_receipts = hello->sends_receipts;
    web->is_greeted = true;
    web->accepts_compressed = hello->accepts_compressed;
    connection_extend_deadline(&web->base.connection);
    send_message(&web->base, &welcome.base);
    send_catalog(web, sessions->zones->content);
}

/*
 * Before it has joined. Other messages, such as inputs left over from a lost connection, are
 * dropped.
 */
static void handle_joining(struct client *client, const Fray__ClientMessage *message)
{
    switch (message->body_case) {
    case FRAY__CLIENT_MESSAGE__BODY_SIGN_IN:
        (message->sign_in->create ? account_create : account_sign_in)(
            client, message->sign_in->name, message->sign_in->password);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_CHANGE_PASSWORD:
        account_change_password(client, message->change_password->password,
                                message->change_password->new_password);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_DELETE_CHARACTER:
        account_delete_character(client, message->delete_character->name,
                                 message->delete_character->password);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_PLAY:
        login_play(client, message->play->name, message->play->class_id, message->play->mode);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_RESUME:
        login_resume(client, message->resume->token);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_LEAVE:
        connection_close(&client->connection);
        break;
    default:
        break;
    }
}

static void pass_orders(struct session *session, const Fray__ClientMessage *message)
{
    fray_order orders[MESSAGE_MAX_ORDERS];
    size_t count = message_orders(message, orders);
    if (count == 0) {
        expel_as_malformed(session->client, "An order has an unknown type or a number that is not "
                                            "finite, or an input has more than 4 orders.");
        return;
    }
    session_send(session, zone_message_create(ZONE_MESSAGE_ORDERS, session->character, orders,
                                              count * sizeof *orders));
}

static void pass_selection(const struct session *session, const Fray__Select *select)
{
    zone_message *message = zone_message_create(ZONE_MESSAGE_SELECT, session->character, NULL, 0);
    message->selection.entity.id = select->entity;
    message->selection.explains = select->explain;
    session_send(session, message);
}

static void handle_playing(struct session *session, const Fray__ClientMessage *message)
{
    switch (message->body_case) {
    case FRAY__CLIENT_MESSAGE__BODY_INPUT:
    case FRAY__CLIENT_MESSAGE__BODY_ORDER:
        pass_orders(session, message);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_SELECT:
        pass_selection(session, message->select);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_CHAT:
        session_count_line(session, message->chat->sequence);
        chat_send(session, message->chat->channel, message->chat->to, message->chat->text);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_COMMAND:
        session_count_line(session, message->command->sequence);
        session_command(session, message->command->line);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_RECEIPT:
        whisper_confirm(session, message->receipt->id);
        break;
    case FRAY__CLIENT_MESSAGE__BODY_LEAVE:
        session_quit(session);
        break;
    default:
        break; /* it may be from a later version of the protocol */
    }
}

static bool is_out_of_turn(const struct client *client, const Fray__ClientMessage *message)
{
    switch (message->body_case) {
    case FRAY__CLIENT_MESSAGE__BODY_SIGN_IN:
    case FRAY__CLIENT_MESSAGE__BODY_CHANGE_PASSWORD:
    case FRAY__CLIENT_MESSAGE__BODY_DELETE_CHARACTER:
    case FRAY__CLIENT_MESSAGE__BODY_PLAY:
    case FRAY__CLIENT_MESSAGE__BODY_RESUME:
        return client->login != NULL || client->session != NULL;
    case FRAY__CLIENT_MESSAGE__BODY_SWITCH_CHARACTER:
        return client->login != NULL;
    default:
        return false;
    }
}

static void handle(web_client *web, const Fray__ClientMessage *message)
{
    struct client *client = &web->base;
    if (message == NULL) {
        expel_as_malformed(client, "That is not a ClientMessage.");
    } else if ((message->body_case == FRAY__CLIENT_MESSAGE__BODY_HELLO) == web->is_greeted) {
        expel_as_malformed(client, "Hello comes first, and only once.");
    } else if (!web->is_greeted) {
        greet(web, message->hello);
    } else if (message->body_case == FRAY__CLIENT_MESSAGE__BODY_PING) {
        Fray__Ping pong = FRAY__PING__INIT;
        pong.client_time_ms = message->ping->client_time_ms;
        send_message(client, &pong.base);
    } else if (is_out_of_turn(client, message)) {
        send_failure(client, FRAY__FAILURE_CODE__FAILURE_CODE_INVALID,
                     "This connection is joining or playing already.", false);
    } else if (message->body_case == FRAY__CLIENT_MESSAGE__BODY_SIGN_OUT) {
        account_sign_out(client);
    } else if (message->body_case == FRAY__CLIENT_MESSAGE__BODY_SWITCH_CHARACTER) {
        account_switch_character(client);
    } else if (client->session == NULL) {
        handle_joining(client, message);
    } else {
        handle_playing(client->session, message);
    }
}

static void receive(struct client *client, const uint8_t *bytes, size_t size, bool ends_message)
{
    web_client *web = (web_client *)client;
    if (web->partial.size + size > MESSAGE_MAX_SIZE) {
        client->connection.list->counters.dropped_malformed++;
        connection_reject(&client->connection, FRAY__FAILURE_CODE__FAILURE_CODE_LIMIT,
                          "The limit is %d bytes to a message.", MESSAGE_MAX_SIZE);
        return;
    }
    buffer_add(&web->partial, bytes, size);
    if (ends_message && connection_admit_message(&client->connection)) {
        arena *scratch = &client->connection.list->scratch;
        arena_reset(scratch);
        handle(web, message_read(scratch, buffer_text(&web->partial), web->partial.size));
        sodium_memzero(web->partial.data, web->partial.size); /* it may have held a password */
        web->partial.size = 0;
    }
}

static void open_client(struct client *client)
{
    buffer_room(&((web_client *)client)->partial, 1);
}

static void close_client(struct client *client)
{
    buffer_free(&((web_client *)client)->partial);
}

const client_protocol web_protocol = {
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
    .role_changed = send_role,
    .deliver = deliver,
};
