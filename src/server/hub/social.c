/* Chat, and the typed commands that concern more than one zone. */
#include "server/hub/social.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/hub/party.h"
#include "server/mud/commands.h"

#include <string.h>

enum {
    LONGEST_CHAT = 500, /* bytes */
    MOST_NAMES_LISTED = 100
};

static const rate chat_rate = {10, 5};

/* If nobody is, the asker is told. */
static session *find_player(const session *asker, const char *name)
{
    session *found = session_named(asker->center, name);
    if (found == NULL) {
        session_notify(asker, "Nobody of that name is playing.");
    }
    return found;
}

static bool may_speak(session *speaker)
{
    if (allowance_take(&speaker->chatter, chat_rate, clock_now())) {
        return true;
    }
    session_notify(speaker, "The limit is %.0f lines of chat in %.0f seconds.", chat_rate.burst,
                   chat_rate.seconds);
    return false;
}

static void hear(const session *hearer, const chat_line *line)
{
    if (hearer->client != NULL) {
        hearer->client->speech->chat(hearer->client, line);
    }
}

static void tell(const session *speaker, chat_line line)
{
    const session *hearer = find_player(speaker, line.to);
    if (hearer != NULL && hearer->client == NULL) {
        session_notify(speaker, "%s is not connected.", hearer->label.name);
    } else if (hearer != NULL) {
        line.to = hearer->label.name;
        hear(hearer, &line);
        if (hearer != speaker) {
            hear(speaker, &line);
        }
    }
}

static void broadcast(const hub *center, const chat_line *line)
{
    for (session *stay = session_next(center, NULL); stay != NULL;
         stay = session_next(center, stay)) {
        hear(stay, line);
    }
}

static void speak(const session *speaker, chat_line line, const char *to)
{
    if (line.channel == FRAY__CHANNEL__CHANNEL_WORLD) {
        broadcast(speaker->center, &line);
    } else if (line.channel == FRAY__CHANNEL__CHANNEL_TELL) {
        line.to = to;
        tell(speaker, line);
    } else if (line.channel != FRAY__CHANNEL__CHANNEL_PARTY) {
        zone_post(speaker->place, letter_make_text(LETTER_SAY, speaker->id, line.text));
    } else if (speaker->group == NULL) {
        session_notify(speaker, "You are in no party.");
    } else {
        for (size_t i = 0; i < speaker->group->size; i++) {
            hear(speaker->group->members[i], &line);
        }
    }
}

void social_chat(session *speaker, Fray__Channel channel, const char *to, const char *text)
{
    buffer clean = {0};
    text_add_line(&clean, text);
    const char *words = text_trim(buffer_text(&clean));
    if (strlen(words) > LONGEST_CHAT) {
        session_notify(speaker, "The limit is %d bytes to a line of chat.", LONGEST_CHAT);
    } else if (words[0] != '\0' && may_speak(speaker)) {
        speak(speaker, (chat_line){channel, speaker->label.name, "", words, {0}}, to);
    }
    buffer_free(&clean);
}

/* One command being run. */
typedef struct call {
    session *stay;
    char *arguments;
    buffer *reply;
} call;

static void say_command(call *typed)
{
    social_chat(typed->stay, FRAY__CHANNEL__CHANNEL_SAY, "", typed->arguments);
}

static void shout_command(call *typed)
{
    social_chat(typed->stay, FRAY__CHANNEL__CHANNEL_WORLD, "", typed->arguments);
}

static void tell_command(call *typed)
{
    const char *name = text_take_word(&typed->arguments);
    if (typed->arguments[0] == '\0') {
        prose_line(typed->reply, PROSE_WARNING, "Type: tell NAME WORDS");
    }
    social_chat(typed->stay, FRAY__CHANNEL__CHANNEL_TELL, name, typed->arguments);
}

static void list_player(const session *stay, buffer *reply)
{
    prose_add(reply, PROSE_HELP, "  %s", stay->label.name);
    if (stay->label.class_id[0] != '\0') {
        prose_add(reply, PROSE_PLAIN, ", %s", stay->label.class_id);
    }
    prose_add(reply, PROSE_PLAIN, ", in %s", party_zone_name(stay));
    if (stay->character == 0 || stay->who.rank > ROLE_PLAYER) {
        prose_add(reply, PROSE_DETAIL, " (%s)",
                  stay->character == 0 ? "guest" : role_name(stay->who.rank));
    }
    prose_line(reply, PROSE_DETAIL, "%s", stay->client == NULL ? " (away)" : "");
}

static void party_command(call *typed)
{
    const party *group = typed->stay->group;
    if (typed->arguments[0] != '\0') {
        social_chat(typed->stay, FRAY__CHANNEL__CHANNEL_PARTY, "", typed->arguments);
        return;
    }
    prose_line(typed->reply, PROSE_TITLE, "%s",
               group == NULL ? "You are in no party." : "Your party:");
    for (size_t i = 0; group != NULL && i < group->size; i++) {
        list_player(group->members[i], typed->reply);
    }
}

static void who_command(call *typed)
{
    const hub *center = typed->stay->center;
    prose_line(typed->reply, PROSE_TITLE, "%zu playing:", center->session_count);
    const session *stay = session_next(center, NULL);
    for (int i = 0; stay != NULL && i < MOST_NAMES_LISTED; i++, stay = session_next(center, stay)) {
        list_player(stay, typed->reply);
    }
    if (stay != NULL) {
        prose_line(typed->reply, PROSE_DETAIL, "  and %zu more.",
                   center->session_count - MOST_NAMES_LISTED);
    }
}

static void invite_command(call *typed)
{
    session *guest = find_player(typed->stay, typed->arguments);
    if (guest != NULL && may_speak(typed->stay)) {
        party_invite(typed->stay, guest);
    }
}

static void accept_command(call *typed)
{
    party_accept(typed->stay);
}

static void decline_command(call *typed)
{
    party_decline(typed->stay);
}

static void leave_command(call *typed)
{
    prose_line(typed->reply, PROSE_PLAIN, "%s",
               typed->stay->group == NULL ? "You are in no party." : "You leave the party.");
    party_remove(typed->stay);
}

static void reload_command(call *typed)
{
    log_line(LOG_LEVEL_INFO, "%s asked for a reload", typed->stay->label.name);
    reload_start(typed->stay->center, false);
}

static void announce_command(call *typed)
{
    broadcast(typed->stay->center,
              &(chat_line){FRAY__CHANNEL__CHANNEL_SYSTEM, "", "", typed->arguments, {0}});
}

static void kick_command(call *typed)
{
    session *victim = find_player(typed->stay, typed->arguments);
    if (victim == NULL) {
        return;
    }
    log_line(LOG_LEVEL_INFO, "%s kicked %s", typed->stay->label.name, victim->label.name);
    prose_line(typed->reply, PROSE_PLAIN, "You kick %s.", victim->label.name);
    if (victim->client != NULL) {
        connection_expel(victim->client, FRAY__FAILURE_CODE__FAILURE_CODE_KICKED,
                         "An admin has closed your connection.");
    }
    session_dismiss(victim);
}

static void quit_command(call *typed)
{
    session_notify(typed->stay, "Goodbye.");
    session_dismiss(typed->stay);
}

static void help_command(call *typed);

static const struct {
    usage help;
    void (*run)(call *typed); /* null if a terminal runs it itself */
} commands[] = {
    {{"Talking", "say", "WORDS", "Speak to those nearby", ROLE_NONE}, say_command},
    {{"Talking", "tell whisper", "NAME WORDS", "Speak to one player", ROLE_NONE}, tell_command},
    {{"Talking", "shout", "WORDS", "Speak to everyone", ROLE_NONE}, shout_command},
    {{"Talking", "who", "", "See who is playing", ROLE_NONE}, who_command},
    {{"Parties", "party p", "[WORDS]", "See your party, or speak to it", ROLE_NONE}, party_command},
    {{"Parties", "invite", "NAME", "Ask a player to join you", ROLE_NONE}, invite_command},
    {{"Parties", "accept", "", "Take up an invitation", ROLE_NONE}, accept_command},
    {{"Parties", "decline", "", "Turn one down", ROLE_NONE}, decline_command},
    {{"Parties", "leave", "", "Leave your party", ROLE_NONE}, leave_command},
    {{"Other", "colour color", "[on | off]", "Turn a terminal's colours on or off", ROLE_NONE},
     NULL},
    {{"Other", "help ?", "[COMMAND]", "See this list, or one line of it", ROLE_NONE}, help_command},
    {{"Other", "quit", "", "Leave the game", ROLE_NONE}, quit_command},
    {{"Building", "reload", "", "Load the world's files again", ROLE_BUILDER}, reload_command},
    {{"Admin", "announce", "WORDS", "Tell everyone, as the server", ROLE_ADMIN}, announce_command},
    {{"Admin", "kick", "NAME", "Close a player's connection", ROLE_ADMIN}, kick_command},
};

static void explain_if_wanted(const call *typed, const usage *command, const char *topic,
                              bool *has_heading)
{
    const char *wanted = typed->arguments;
    if (command->summary == NULL || command->least_role > typed->stay->who.rank ||
        strcmp(command->topic, topic) != 0 ||
        (wanted[0] != '\0' && !usage_is_called(command, wanted) &&
         !text_is_same_name(topic, wanted))) {
        return;
    }
    if (!*has_heading) {
        prose_line(typed->reply, PROSE_TITLE, "%s", topic);
        *has_heading = true;
    }
    usage_explain(command, typed->reply);
}

static void help_command(call *typed)
{
    static const char *const topics[] = {"Looking", "Moving", "Fighting", "Items", "Talking",
                                         "Parties", "Other",  "Building", "Admin"};
    for (size_t topic = 0; topic < COUNT_OF(topics); topic++) {
        bool has_heading = false;
        for (size_t i = 0; command_usage(i) != NULL; i++) {
            explain_if_wanted(typed, command_usage(i), topics[topic], &has_heading);
        }
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            explain_if_wanted(typed, &commands[i].help, topics[topic], &has_heading);
        }
    }
    if (typed->reply->size == 0) {
        prose_line(typed->reply, PROSE_WARNING, "There is no help on that. Type just help.");
    }
}

/* False if it is not one of the hub's. */
static bool run_here(session *stay, char *line, buffer *reply)
{
    const char *word = line[0] == '\'' ? "say" : NULL;
    call typed = {stay, line + (word != NULL), reply};
    word = word != NULL ? word : text_take_word(&typed.arguments);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i].run != NULL && usage_is_called(&commands[i].help, word)) {
            if (usage_permits(&commands[i].help, stay->who.rank, typed.arguments, reply)) {
                commands[i].run(&typed);
            }
            return true;
        }
    }
    return false;
}

void social_command(session *stay, const char *line)
{
    buffer clean = {0};
    buffer reply = {0};
    text_add_line(&clean, line);
    char *trimmed = text_trim(buffer_text(&clean));
    letter *note = letter_make_text(LETTER_COMMAND, stay->id, trimmed);
    if (trimmed[0] == '\0' || run_here(stay, trimmed, &reply)) {
        letter_free(note);
    } else {
        zone_post(stay->place, note);
    }
    if (reply.size > 0 && stay->client != NULL) {
        stay->client->speech->prose(stay->client, buffer_text(&reply));
    }
    buffer_free(&reply);
    buffer_free(&clean);
}
