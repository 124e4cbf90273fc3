/* The typed commands that reach beyond one zone. */
#include "server/sessions/commands.h"

#include "memory/heap.h"
#include "server/base/log.h"
#include "server/commands/commands.h"
#include "server/sessions/account.h"
#include "server/sessions/chat.h"
#include "server/sessions/invitation.h"
#include "server/sessions/party.h"
#include "server/sessions/party_request.h"
#include "server/sessions/relay.h"
#include "server/sessions/who.h"

#include <string.h>
#include <strings.h>

/* One command being run. */
typedef struct command_call {
    struct session *session;
    char *arguments;
    buffer *reply;
    bool is_for_zone; /* set by a command that finds it is not the one meant */
} command_call;

static void say_command(command_call *call)
{
    chat_send(call->session, FRAY__CHANNEL__CHANNEL_SAY, "", call->arguments);
}

static void shout_command(command_call *call)
{
    chat_send(call->session, FRAY__CHANNEL__CHANNEL_WORLD, "", call->arguments);
}

static void tell_command(command_call *call)
{
    const char *name = text_take_word(&call->arguments);
    if (call->arguments[0] == '\0') {
        prose_line(call->reply, PROSE_WARNING, "Type: tell NAME WORDS");
    }
    chat_send(call->session, FRAY__CHANNEL__CHANNEL_TELL, name, call->arguments);
}

static void party_command(command_call *call)
{
    if (call->arguments[0] != '\0') {
        chat_send(call->session, FRAY__CHANNEL__CHANNEL_PARTY, "", call->arguments);
    } else {
        who_list_party(call->session, call->reply);
    }
}

static void who_command(command_call *call)
{
    who_list_everyone(call->session);
}

static void invite_command(command_call *call)
{
    const struct profile *invitee = chat_find_player(call->session, call->arguments);
    if (invitee != NULL && chat_may_speak(call->session)) {
        invitation_send(call->session, invitee);
    }
}

/* `accept` and `decline` answer an invitation if there is one, and otherwise a trade. */
static bool answers_invitation(command_call *call)
{
    call->is_for_zone =
        strcasecmp(call->arguments, "trade") == 0 ||
        (call->session->profile->inviter == 0 && strcasecmp(call->arguments, "party") != 0);
    return !call->is_for_zone;
}

static void accept_command(command_call *call)
{
    if (answers_invitation(call)) {
        invitation_accept(call->session);
    }
}

static void decline_command(command_call *call)
{
    if (answers_invitation(call)) {
        invitation_decline(call->session);
    }
}

static void leave_command(command_call *call)
{
    const struct session *session = call->session;
    party_request(session->sessions, PARTY_LEAVE, session->character, session->character);
}

/* It counts as chat, since every member is told, and it takes a write to the database. */
static void act_on_member(const command_call *call, party_action action)
{
    struct session *session = call->session;
    if (chat_may_speak(session)) {
        party_request(session->sessions, action, session->character,
                      party_find_member(session, call->arguments));
    }
}

static void uninvite_command(command_call *call)
{
    act_on_member(call, PARTY_REMOVE);
}

static void promote_command(command_call *call)
{
    act_on_member(call, PARTY_PROMOTE);
}

static void reload_command(command_call *call)
{
    log_line(LOG_LEVEL_INFO, "%s asked for a reload", call->session->label.name);
    cluster_broadcast(call->session->sessions->cluster, NODE_GATEWAY | NODE_ZONES,
                      zone_message_create(ZONE_MESSAGE_LOAD_CONTENT, 0, NULL, 0));
}

static void announce_command(command_call *call)
{
    chat_broadcast(call->session->sessions,
                   &(chat_line){FRAY__CHANNEL__CHANNEL_SYSTEM, "", "", call->arguments, {0}, 0});
}

static void kick_command(command_call *call)
{
    struct session_table *sessions = call->session->sessions;
    const struct profile *victim = chat_find_player(call->session, call->arguments);
    if (victim == NULL) {
        return;
    }
    log_line(LOG_LEVEL_INFO, "%s kicked %s", call->session->label.name, victim->label.name);
    prose_line(call->reply, PROSE_PLAIN, "You kick %s.", victim->label.name);
    /* One whose gateway has died has no connection, but must not resume either. */
    if (!relay_send(sessions, zone_message_create(ZONE_MESSAGE_KICK, victim->character, NULL, 0))) {
        persistence_save_token(sessions->persistence, victim->character, &(token_hash){0});
    }
}

static void quit_command(command_call *call)
{
    session_notify(call->session, "Goodbye.");
    session_quit(call->session);
}

static void characters_command(command_call *call)
{
    account_switch_character(call->session->client);
}

static void signout_command(command_call *call)
{
    account_sign_out(call->session->client);
}

static void help_command(command_call *call);

static const struct {
    usage help;
    void (*run)(command_call *call); /* null if a terminal runs it itself */
} commands[] = {
    {{"Talking", "say", "WORDS", "Speak to those nearby", ROLE_NONE}, say_command},
    {{"Talking", "tell whisper", "NAME WORDS", "Speak to one player", ROLE_NONE}, tell_command},
    {{"Talking", "shout", "WORDS", "Speak to everyone", ROLE_NONE}, shout_command},
    {{"Talking", "who", "", "See who is playing", ROLE_NONE}, who_command},
    {{"Parties", "party p", "[WORDS]", "See your party, or speak to it", ROLE_NONE}, party_command},
    {{"Parties", "invite", "NAME", "Ask a player to join you", ROLE_NONE}, invite_command},
    {{"Parties", "accept", "[party]", "Take up an invitation", ROLE_NONE}, accept_command},
    {{"Parties", "decline", "[party]", "Turn one down", ROLE_NONE}, decline_command},
    {{"Parties", "leave", "", "Leave your party", ROLE_NONE}, leave_command},
    {{"Parties", "uninvite", "NAME", "As its leader, remove a member", ROLE_NONE},
     uninvite_command},
    {{"Parties", "promote", "NAME", "Pass the lead to a member", ROLE_NONE}, promote_command},
    {{"Other", "colour color", "[on | off]", "Turn a terminal's colours on or off", ROLE_NONE},
     NULL},
    {{"Other", "help ?", "[COMMAND]", "See this list, or one line of it", ROLE_NONE}, help_command},
    {{"Other", "quit", "", "Leave the game", ROLE_NONE}, quit_command},
    {{"Other", "characters", "", "Go back to your characters", ROLE_NONE}, characters_command},
    {{"Other", "signout", "", "Leave, and sign out everywhere", ROLE_NONE}, signout_command},
    {{"Building", "reload", "", "Load the world's files again", ROLE_BUILDER}, reload_command},
    {{"Admin", "announce", "WORDS", "Tell everyone, as the server", ROLE_ADMIN}, announce_command},
    {{"Admin", "kick", "NAME", "Close a player's connection", ROLE_ADMIN}, kick_command},
};

static void explain_if_wanted(const command_call *call, const usage *command, const char *topic,
                              bool *has_heading)
{
    const char *wanted = call->arguments;
    if (command->summary == NULL || command->min_role > call->session->info.role ||
        strcmp(command->topic, topic) != 0 ||
        (wanted[0] != '\0' && !usage_is_called(command, wanted) &&
         strcasecmp(topic, wanted) != 0)) {
        return;
    }
    if (!*has_heading) {
        prose_line(call->reply, PROSE_TITLE, "%s", topic);
        *has_heading = true;
    }
    usage_explain(command, call->reply);
}

static void help_command(command_call *call)
{
    static const char *const topics[] = {"Looking", "Moving",  "Fighting", "Items",    "Trading",
                                         "Talking", "Parties", "Other",    "Building", "Admin"};
    for (size_t topic = 0; topic < COUNT_OF(topics); topic++) {
        bool has_heading = false;
        for (size_t i = 0; command_usage(i) != NULL; i++) {
            explain_if_wanted(call, command_usage(i), topics[topic], &has_heading);
        }
        for (size_t i = 0; i < COUNT_OF(commands); i++) {
            explain_if_wanted(call, &commands[i].help, topics[topic], &has_heading);
        }
    }
    if (call->reply->size == 0) {
        prose_line(call->reply, PROSE_WARNING, "There is no help on that. Type just help.");
    }
}

/* False if it is not one of the hub's. */
static bool run_here(struct session *session, char *line, buffer *reply)
{
    const char *word = line[0] == '\'' ? "say" : NULL;
    command_call call = {session, line + (word != NULL), reply, false};
    word = word != NULL ? word : text_take_word(&call.arguments);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i].run != NULL && usage_is_called(&commands[i].help, word)) {
            if (usage_permits(&commands[i].help, session->info.role, call.arguments, reply)) {
                commands[i].run(&call);
            }
            return !call.is_for_zone;
        }
    }
    return false;
}

void session_command(struct session *session, const char *line)
{
    buffer clean = {0};
    buffer reply = {0};
    text_add_line(&clean, line);
    char *trimmed = text_trim(buffer_text(&clean));
    zone_message *message =
        zone_message_create_text(ZONE_MESSAGE_COMMAND, session->character, trimmed);
    if (trimmed[0] == '\0' || run_here(session, trimmed, &reply)) {
        zone_message_free(message);
    } else {
        session_send(session, message);
    }
    if (reply.size > 0) {
        session_show_prose(session, buffer_text(&reply));
    }
    buffer_free(&reply);
    buffer_free(&clean);
}
