/*
 * Chat for one player. A connection can be dead for many seconds before either end notices, so a
 * whisper to a client that sends receipts is kept until its receipt comes, and only then shown to
 * its sender.
 */
#ifndef SERVER_SESSIONS_WHISPER_H
#define SERVER_SESSIONS_WHISPER_H

#include "server/sessions/session.h"

void whisper_send(const struct session *sender, struct session *recipient, const char *text);
void whisper_confirm(struct session *recipient, uint32_t receipt_id);

/* Sends the unconfirmed ones again, to the client that has just taken the character over. */
void whisper_resend(struct session *recipient);

/* Tells the senders of those that have waited for some seconds. */
void whisper_sweep(const struct session *recipient, double now);

/* The recipient is leaving the world. Tells the senders of those that still wait. */
void whisper_drop_all(struct session *recipient);

#endif
