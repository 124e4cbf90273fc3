/* Chat between players, on every channel. */
#ifndef SERVER_SESSIONS_CHAT_H
#define SERVER_SESSIONS_CHAT_H

#include "server/sessions/session.h"

/* Takes the text as the client sent it, and cleans it. */
void chat_send(struct session *speaker, Fray__Channel channel, const char *to, const char *text);

/* To every player, and to one, at whichever gateway. */
void chat_broadcast(struct session_table *sessions, const chat_line *line);
void chat_deliver(struct session_table *sessions, int64_t character, const chat_line *line);

/* A line from the server to a player at any gateway, if it has a connection. */
__attribute__((format(printf, 3, 4))) void chat_notify(struct session_table *sessions,
                                                       int64_t character, const char *format, ...);

/* Shows its client a ZONE_MESSAGE_CHAT or a ZONE_MESSAGE_SHOUT. */
void chat_show(const struct session *reader, const zone_message *message);

/* Counts one line against the limit on chat. If it is over, tells the speaker and returns false. */
bool chat_may_speak(struct session *speaker);

/* If nobody of that name is playing, tells the asker and returns null. */
struct profile *chat_find_player(const struct session *asker, const char *name);

#endif
