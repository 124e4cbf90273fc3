/* Chat, and the typed commands that concern more than one zone. */
#ifndef SERVER_HUB_SOCIAL_H
#define SERVER_HUB_SOCIAL_H

#include "server/hub/session.h"

/* Both take text just as the client sent it. */
void social_chat(session *speaker, Fray__Channel channel, const char *to, const char *text);

/* What the hub does not know goes on to the character's zone. */
void social_command(session *stay, const char *line);

#endif
