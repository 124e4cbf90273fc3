/*
 * What one player does to another goes as a message to the other's gateway, which may be this one.
 * So the same code serves one process and a cluster. Each function takes ownership of the message.
 */
#ifndef SERVER_SESSIONS_RELAY_H
#define SERVER_SESSIONS_RELAY_H

#include "server/sessions/session.h"

/* To the gateway of the message's character. False if that has no session anywhere. */
bool relay_send(struct session_table *sessions, zone_message *message);

/* To every gateway. This one reads it before the call returns. */
void relay_broadcast(struct session_table *sessions, zone_message *message);

void relay_receive(struct session_table *sessions, zone_message *message);

/* A message of one of the types that have an `id`. */
zone_message *relay_message(zone_message_type type, int64_t character, int64_t id);

#endif
