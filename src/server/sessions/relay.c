/* Messages between gateways: sending each, and giving it to the code that reads it. */
#include "server/sessions/relay.h"

#include "server/sessions/account.h"
#include "server/sessions/chat.h"
#include "server/sessions/invitation.h"
#include "server/sessions/party_request.h"
#include "server/sessions/whisper.h"

zone_message *relay_message(zone_message_type type, int64_t character, int64_t id)
{
    zone_message *message = zone_message_create(type, character, NULL, 0);
    message->id = id;
    return message;
}

bool relay_send(struct session_table *sessions, zone_message *message)
{
    const struct profile *profile = directory_find(sessions, message->character);
    if (profile == NULL || profile->gateway == 0) {
        zone_message_free(message);
        return false;
    }
    if (profile->gateway == sessions->cluster->self.id) {
        relay_receive(sessions, message);
    } else {
        cluster_send(sessions->cluster, profile->gateway, message);
    }
    return true;
}

void relay_broadcast(struct session_table *sessions, zone_message *message)
{
    cluster_send_to_peers(sessions->cluster, NODE_GATEWAY, message);
    relay_receive(sessions, message);
}

static void read_for_session(struct session *session, const zone_message *message)
{
    if (message->type == ZONE_MESSAGE_CHAT) {
        chat_show(session, message);
    } else if (message->type == ZONE_MESSAGE_INVITE) {
        invitation_receive(session, message->id);
    } else if (message->type == ZONE_MESSAGE_KICK) {
        session_kick(session);
    }
}

void relay_receive(struct session_table *sessions, zone_message *message)
{
    struct session *session = session_of_character(sessions, message->character);
    if (message->type == ZONE_MESSAGE_PROFILE) {
        directory_read(sessions, message);
    } else if (message->type == ZONE_MESSAGE_RECEIPT) {
        whisper_read_receipt(sessions, message);
    } else if (message->type == ZONE_MESSAGE_SHOUT) {
        for (struct session *each = NULL; (each = session_next(sessions, each)) != NULL;) {
            chat_show(each, message);
        }
    } else if (message->type == ZONE_MESSAGE_SIGN_OUT) {
        account_read_sign_out(sessions, message->id);
    } else if (message->type == ZONE_MESSAGE_PARTIES_CHANGED) {
        party_request_reading(sessions);
    } else if (session != NULL) {
        read_for_session(session, message);
    }
    zone_message_free(message);
}
