/*
 * Chat for one player. A connection can be dead for many seconds before either end notices, and a
 * gateway can die. So the sender's gateway keeps a whisper until its receipt comes, and only then
 * shows it to its sender.
 */
#ifndef SERVER_SESSIONS_WHISPER_H
#define SERVER_SESSIONS_WHISPER_H

#include "server/sessions/session.h"

void whisper_send(const struct session *sender, struct profile *recipient, const char *text);

/* Its client has got a whisper. This sends a ZONE_MESSAGE_RECEIPT, which the second reads. */
void whisper_confirm(const struct session *recipient, uint32_t receipt_id);
void whisper_read_receipt(struct session_table *sessions, const zone_message *receipt);

/* Sends the unconfirmed ones again, to the client that has just taken the character over. */
void whisper_resend(struct session_table *sessions, const struct profile *recipient);

/* Tells the senders of those that have waited for some seconds. */
void whisper_sweep(struct session_table *sessions, const struct profile *recipient, double now);

/* The recipient has left the world. Tells the senders of those that still wait. */
void whisper_abandon(struct session_table *sessions, const struct profile *recipient);

void whisper_free_all(struct profile *recipient);

#endif
