/* Chat. */
#include "server/sessions/chat.h"

#include "server/sessions/relay.h"
#include "server/sessions/whisper.h"

#include <string.h>

enum {
    MAX_CHAT = 500 /* bytes */
};

static const rate_limit chat_rate = {10, 5};

struct profile *chat_find_player(const struct session *asker, const char *name)
{
    struct profile *found = directory_named(asker->sessions, name);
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

static zone_message *message_of(zone_message_type type, int64_t character, const chat_line *line)
{
    zone_message *message = zone_message_create_text(type, character, line->text);
    message->chat.channel = line->channel;
    message->chat.receipt_id = line->receipt_id;
    snprintf(message->chat.from, sizeof message->chat.from, "%s", line->from);
    snprintf(message->chat.to, sizeof message->chat.to, "%s", line->to);
    return message;
}

void chat_broadcast(struct session_table *sessions, const chat_line *line)
{
    relay_broadcast(sessions, message_of(ZONE_MESSAGE_SHOUT, 0, line));
}

void chat_deliver(struct session_table *sessions, int64_t character, const chat_line *line)
{
    relay_send(sessions, message_of(ZONE_MESSAGE_CHAT, character, line));
}

void chat_notify(struct session_table *sessions, int64_t character, const char *format, ...)
{
    buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    chat_deliver(sessions, character,
                 &(chat_line){FRAY__CHANNEL__CHANNEL_SYSTEM, "", "", buffer_text(&text), {0}, 0});
    buffer_free(&text);
}

/* A client that sends no receipts is taken to have got it. */
void chat_show(const struct session *reader, const zone_message *message)
{
    struct client *client = session_listener(reader);
    if (client == NULL) {
        return;
    }
    bool sends_receipts = client->sends_receipts;
    client->protocol->chat(
        client, &(chat_line){.channel = (Fray__Channel)message->chat.channel,
                             .from = message->chat.from,
                             .to = message->chat.to,
                             .text = (const char *)message->bytes,
                             .receipt_id = sends_receipts ? message->chat.receipt_id : 0});
    if (!sends_receipts) {
        whisper_confirm(reader, message->chat.receipt_id);
    }
}

static void tell(const struct session *speaker, const char *to, const char *text)
{
    struct profile *recipient = chat_find_player(speaker, to);
    if (recipient != NULL) {
        whisper_send(speaker, recipient, text);
    }
}

static void tell_party(const struct session *speaker, const chat_line *line)
{
    const struct party *party = party_of(speaker->sessions, speaker->character);
    if (party == NULL) {
        session_notify(speaker, "You are in no party.");
    }
    for (size_t i = 0; party != NULL && i < party->size; i++) {
        chat_deliver(speaker->sessions, party->members[i]->character, line);
    }
}

static void speak(const struct session *speaker, chat_line line, const char *to)
{
    if (line.channel == FRAY__CHANNEL__CHANNEL_WORLD) {
        chat_broadcast(speaker->sessions, &line);
    } else if (line.channel == FRAY__CHANNEL__CHANNEL_TELL) {
        tell(speaker, to, line.text);
    } else if (line.channel == FRAY__CHANNEL__CHANNEL_PARTY) {
        tell_party(speaker, &line);
    } else {
        session_send(speaker,
                     zone_message_create_text(ZONE_MESSAGE_SAY, speaker->character, line.text));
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
