/* Follows a session's character from host to host, and passes its zone's output to its client. */
#include "server/sessions/output.h"

#include "memory/cache.h"
#include "memory/heap.h"
#include "server/base/log.h"

#include <stdlib.h>
#include <string.h>

/* Word from two hosts can arrive in either order. The later one has the higher epoch. */
static void read_admission(struct session *session, const zone_message *admission)
{
    const char *zone = (const char *)admission->bytes;
    struct profile *profile = session->profile;
    if (admission->place.epoch < session->epoch) {
        return;
    }
    if (strcmp(zone, profile->zone) != 0 || admission->place.copy != profile->copy ||
        admission->node != session->host) {
        free(profile->zone);
        profile->zone = heap_text(zone);
        profile->copy = admission->place.copy;
        profile->vitals.entity = (fray_entity){0};
        directory_publish(session->sessions, profile, PROFILE_CHANGED);
    }
    session->epoch = admission->place.epoch;
    if (admission->node != session->host) {
        session->host = admission->node;
        session_sync(session); /* the last news may have gone astray on the way */
    }
}

static void welcome(struct session *session, const zone_message *admission)
{
    if (session->is_welcome_due && admission->place.login == session->info.login) {
        if (admission->place.last_sequence > session->profile->last_sequence) {
            session->profile->last_sequence = admission->place.last_sequence;
        }
        session_welcome(session);
    }
}

/* A login that is known only from the database may have failed, so the client may try to resume. */
static void read_replacement(struct session *session, const zone_message *replacement)
{
    if (replacement->login != 0) {
        session_close(session, FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED, SESSION_IS_REPLACED);
    } else {
        session_close(session, FRAY__FAILURE_CODE__FAILURE_CODE_SHUTDOWN,
                      "A later login has interrupted this one. Connect again.");
    }
}

static void read_rejection(struct session *session, const char *reason)
{
    if (reason[0] == '\0') {
        session_close(session, FRAY__FAILURE_CODE__FAILURE_CODE_TOKEN, SESSION_HAS_ENDED);
        return;
    }
    buffer text = {0};
    buffer_print(&text, "This character cannot enter the world: %s.", reason);
    session_close(session, FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE, buffer_text(&text));
    buffer_free(&text);
}

static void read_news(struct session *session, const zone_message *message)
{
    bool is_from_its_host = message->node == session->host;
    if (message->type == ZONE_MESSAGE_ADMITTED) {
        read_admission(session, message);
        welcome(session, message);
    } else if (message->type == ZONE_MESSAGE_REPLACED &&
               message->info.login == session->info.login) {
        read_replacement(session, message);
    } else if (message->type == ZONE_MESSAGE_REJECTED) {
        read_rejection(session, (const char *)message->bytes);
    } else if (message->type == ZONE_MESSAGE_ABSENT && is_from_its_host) {
        session_recover(session);
    } else if (message->type == ZONE_MESSAGE_VITALS && is_from_its_host) {
        directory_set_vitals(session->sessions, session->profile, &message->vitals);
    }
}

/* Returns false if it has left the message for the caller to free. */
static bool read_output(struct session *session, zone_message *message)
{
    struct client *client = session->client;
    if (client == NULL || message->connection_serial != session->info.connection_serial) {
        return false;
    }
    if (session->is_welcome_due) {
        session_welcome(session); /* it cannot wait any longer */
    }
    if (message->type == ZONE_MESSAGE_HEARD) {
        client->protocol->chat(
            client, &(chat_line){FRAY__CHANNEL__CHANNEL_SAY, message->speaker.name, "",
                                 (const char *)message->bytes, message->speaker.entity, 0});
    } else if (message->type == ZONE_MESSAGE_PROSE) {
        client->protocol->prose(client, (const char *)message->bytes);
    } else if (message->node == session->host) {
        client->protocol->deliver(client, message);
        return true;
    }
    return false;
}

/* A host thinks that this gateway has the character's session, and would keep it for ever. */
static void disown(struct session_table *sessions, const zone_message *admission)
{
    zone_message *reply = zone_message_create(ZONE_MESSAGE_PRESENCE, admission->character, NULL, 0);
    reply->info = (session_info){.gateway = sessions->cluster->self.id,
                                 .login = admission->place.login,
                                 .revision = UINT32_MAX};
    cluster_send(sessions->cluster, admission->node, reply);
}

/* In stages, so that the waits for memory overlap. */
void session_table_prefetch(const struct session_table *sessions, const queue_link *first)
{
    const struct session *found[SESSION_PREFETCH_COUNT] = {0};
    for (size_t i = 0; i < COUNT_OF(found) && first != NULL; i++, first = first->next) {
        found[i] = session_of_character(sessions, ((const zone_message *)first)->character);
        if (found[i] != NULL) {
            cache_prefetch(&found[i]->client, 2 * sizeof(void *) + sizeof(session_info));
        }
    }
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        if (found[i] != NULL && found[i]->client != NULL) {
            cache_prefetch(found[i]->client, sizeof(struct client));
        }
    }
    for (size_t i = 0; i < COUNT_OF(found); i++) {
        if (found[i] != NULL && found[i]->client != NULL) {
            cache_prefetch(found[i]->client->connection.socket, SOCKET_SIZE_GUESS);
        }
    }
}

void session_table_receive(struct session_table *sessions, zone_message *message)
{
    struct session *session = session_of_character(sessions, message->character);
    if (session != NULL && message->type >= ZONE_MESSAGE_PACKET &&
        message->type <= ZONE_MESSAGE_HEARD) {
        if (read_output(session, message)) {
            return;
        }
    } else if (session != NULL) {
        read_news(session, message);
    } else if (message->type == ZONE_MESSAGE_ADMITTED) {
        disown(sessions, message);
    }
    zone_message_free(message);
}
