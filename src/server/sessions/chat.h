/* Chat between players, on every channel. */
#ifndef SERVER_SESSIONS_CHAT_H
#define SERVER_SESSIONS_CHAT_H

#include "server/sessions/session.h"

/* Takes the text as the client sent it, and cleans it. */
void chat_send(struct session *speaker, Fray__Channel channel, const char *to, const char *text);
void chat_broadcast(const struct session_table *sessions, const chat_line *line);

/* Counts one line against the limit on chat. If it is over, tells the speaker and returns false. */
bool chat_may_speak(struct session *speaker);

/* If nobody of that name is playing, tells the asker and returns null. */
struct session *chat_find_player(const struct session *asker, const char *name);

#endif
