/* Routes each message from a zone: to a client, to storage, or on to another zone. */
#include "server/hub/routing.h"

#include "server/base/log.h"
#include "server/sessions/party.h"

#include <string.h>

static void store(const struct session *session, const zone_message *state)
{
    if (session->character != 0) {
        persistence_save(session->sessions->persistence, session->character, &session->token,
                         state->bytes, state->size);
    }
}

/* Each of these takes ownership of its message. */

static void read_departure(struct session *session, zone_message *message)
{
    store(session, message);
    if (message->transfer.zone != NULL) {
        session_travel(session, zone_list_find(session->sessions->zones, message->transfer.zone),
                       message);
    } else if (session->client != NULL) {
        session_travel(session, session->zone,
                       message); /* its player came back as it was leaving */
    } else {
        log_line(LOG_LEVEL_INFO, "%s left", session->label.name);
        session_end(session);
        zone_message_free(message);
    }
}

static void read_rejection(struct session *session, zone_message *message)
{
    const char *reason = (const char *)message->bytes;
    log_line(LOG_LEVEL_ERROR, "%s cannot enter zone %s: %s", session->label.name,
             zone_id(session->zone), reason);
    if (session->client != NULL) {
        connection_reject(&session->client->connection,
                          FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE,
                          "This character cannot enter the world: %s.", reason);
    }
    session_end(session);
    zone_message_free(message);
}

static void read_state(struct session *session, zone_message *message)
{
    if (message->type == ZONE_MESSAGE_SAVED) {
        store(session, message);
    } else if (memcmp(&session->vitals, &message->vitals, sizeof session->vitals) != 0) {
        session->vitals = message->vitals;
        party_touch(session);
    }
    zone_message_free(message);
}

static void read_output(const struct session *session, zone_message *message)
{
    struct client *client = session->client;
    if (client == NULL || message->connection_serial != session->info.connection_serial) {
        zone_message_free(message);
    } else if (message->type == ZONE_MESSAGE_HEARD) {
        client->protocol->chat(
            client, &(chat_line){FRAY__CHANNEL__CHANNEL_SAY, message->speaker.name, "",
                                 (const char *)message->bytes, message->speaker.entity, 0});
        zone_message_free(message);
    } else if (message->type == ZONE_MESSAGE_PROSE) {
        client->protocol->prose(client, (const char *)message->bytes);
        zone_message_free(message);
    } else {
        client->protocol->deliver(client, message);
    }
}

static void read_message(struct hub *hub, zone_message *message)
{
    struct session *session = session_with_id(&hub->sessions, message->session);
    if (message->type == ZONE_MESSAGE_LEFT && message->session.generation == 0) {
        message->type = ZONE_MESSAGE_ARRIVE;
        zone_post(zone_list_find(&hub->zones, message->transfer.zone), message);
    } else if (message->type == ZONE_MESSAGE_FLAG) {
        persistence_save_flag(&hub->persistence, message->flag.zone, (const char *)message->bytes,
                              message->flag.value);
        zone_message_free(message);
    } else if (session == NULL) {
        zone_message_free(message);
    } else if (message->type == ZONE_MESSAGE_LEFT) {
        read_departure(session, message);
    } else if (message->type == ZONE_MESSAGE_COMMAND || message->type == ZONE_MESSAGE_SAY) {
        zone_post(session->zone, message);
    } else if (message->type == ZONE_MESSAGE_REJECTED) {
        read_rejection(session, message);
    } else if (message->type == ZONE_MESSAGE_SAVED || message->type == ZONE_MESSAGE_VITALS) {
        read_state(session, message);
    } else {
        read_output(session, message);
    }
}

/*
 * A zone posts all that came of its step at once, and no flush can start until this returns. So
 * the two saves of a trade are written in one transaction.
 */
void routing_read_messages(struct hub *hub)
{
    queue messages = mailbox_collect(&hub->inbox);
    while (messages.first != NULL) {
        read_message(hub, queue_pop(&messages));
    }
}
