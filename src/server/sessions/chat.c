/* Chat. */
#include "server/sessions/chat.h"

#include "server/sessions/party.h"
#include "server/sessions/whisper.h"

#include <string.h>

enum {
    MAX_CHAT = 500 /* bytes */
};

static const rate_limit chat_rate = {10, 5};

struct session *chat_find_player(const struct session *asker, const char *name)
{
    struct session *found = session_named(asker->sessions, name);
    if (found == NULL) {
        session_notify(asker, "Nobody of that name is playing.");
    }
    return found;
}

bool chat_may_speak(struct session *speaker)
{
    if (rate_limiter_take(&speaker->chat_limiter, chat_rate, clock_now())) {
        return true;
    }
    session_notify(speaker, "The limit is %.0f lines of chat in %.0f seconds.", chat_rate.burst,
                   chat_rate.seconds);
    return false;
}

static void deliver(const struct session *recipient, const chat_line *line)
{
    if (recipient->client != NULL) {
        recipient->client->protocol->chat(recipient->client, line);
    }
}

static void tell(const struct session *speaker, const char *to, const char *text)
{
    struct session *recipient = chat_find_player(speaker, to);
    if (recipient != NULL) {
        whisper_send(speaker, recipient, text);
    }
}

void chat_broadcast(const struct session_table *sessions, const chat_line *line)
{
    for (struct session *session = session_next(sessions, NULL); session != NULL;
         session = session_next(sessions, session)) {
        deliver(session, line);
    }
}

static void speak(const struct session *speaker, chat_line line, const char *to)
{
    if (line.channel == FRAY__CHANNEL__CHANNEL_WORLD) {
        chat_broadcast(speaker->sessions, &line);
    } else if (line.channel == FRAY__CHANNEL__CHANNEL_TELL) {
        tell(speaker, to, line.text);
    } else if (line.channel != FRAY__CHANNEL__CHANNEL_PARTY) {
        session_send(speaker,
                     zone_message_create_text(ZONE_MESSAGE_SAY, speaker->character, line.text));
    } else if (speaker->party == NULL) {
        session_notify(speaker, "You are in no party.");
    } else {
        for (size_t i = 0; i < speaker->party->size; i++) {
            deliver(speaker->party->members[i], &line);
        }
    }
}

void chat_send(struct session *speaker, Fray__Channel channel, const char *to, const char *text)
{
    buffer clean = {0};
    text_add_line(&clean, text);
    const char *words = text_trim(buffer_text(&clean));
    if (strlen(words) > MAX_CHAT) {
        session_notify(speaker, "The limit is %d bytes to a line of chat.", MAX_CHAT);
    } else if (words[0] != '\0' && chat_may_speak(speaker)) {
        speak(speaker, (chat_line){channel, speaker->label.name, "", words, {0}, 0}, to);
    }
    buffer_free(&clean);
}
