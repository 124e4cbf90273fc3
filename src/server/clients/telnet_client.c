/* A client that speaks telnet: the login prompts, and then commands in and prose out. */
#include "server/clients/protocols.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/prose.h"
#include "server/clients/terminal.h"
#include "server/sessions/commands.h"
#include "server/sessions/login.h"
#include "server/sessions/session.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_PENDING_LINES = 32,
    MIN_PACKET_COST = 256 /* bytes */
};

typedef enum login_prompt {
    ASKING_ACCOUNT,
    ASKING_PASSWORD,
    ASKING_NEW_ACCOUNT,
    ASKING_NEW_PASSWORD,
    ASKING_PASSWORD_AGAIN,
    ASKING_CHARACTER,
    ASKING_CLASS,
    ASKING_NOTHING
} login_prompt;

typedef struct telnet_client {
    struct client base;
    terminal term;
    login_prompt asking;
    char name[TEXT_NAME_SIZE];
    uint8_t password_digest[crypto_generichash_BYTES]; /* of the first entry, to compare with the
                                                          second */
    stored_account account;
    queue pending_lines; /* typed, or sent by a script, while a login was under way */
    size_t uncounted;    /* bytes since the last line; each TERMINAL_MAX_LINE of them counts as a
                            message */
    buffer prose;        /* being put together */
} telnet_client;

static void flush(telnet_client *telnet)
{
    terminal_write(&telnet->term, buffer_text(&telnet->prose));
    telnet->prose.size = 0;
    if (telnet->term.output.size > 0) {
        connection_send_buffer(&telnet->base.connection, &telnet->term.output);
        telnet->term.output.size = 0;
    }
}

static void flush_with_prompt(telnet_client *telnet)
{
    terminal_write(&telnet->term, buffer_text(&telnet->prose));
    telnet->prose.size = 0;
    terminal_show_prompt(&telnet->term);
    flush(telnet);
}

static const fray_defs *defs_of(const telnet_client *telnet)
{
    return telnet->base.sessions->zones->content->defs;
}

static void list_classes(telnet_client *telnet)
{
    const fray_defs *defs = defs_of(telnet);
    for (fray_def i = 1; i <= fray_defs_count(defs, FRAY_KIND_CLASS); i++) {
        const char *description = fray_defs_class(defs, i)->description;
        prose_add(&telnet->prose, PROSE_HELP, "  %u. %s", i,
                  fray_defs_name(defs, FRAY_KIND_CLASS, i));
        prose_line(&telnet->prose, PROSE_PLAIN, "%s%s", description == NULL ? "" : ": ",
                   description == NULL ? "" : description);
    }
}

static void list_characters(telnet_client *telnet)
{
    for (size_t i = 0; i < telnet->account.character_count; i++) {
        const character_label *label = &telnet->account.characters[i];
        prose_add(&telnet->prose, PROSE_HELP, "  %zu. %s", i + 1, label->name);
        prose_line(&telnet->prose, PROSE_DETAIL, " %s", label->class_id);
    }
}

static void ask(telnet_client *telnet, login_prompt next)
{
    static const char *const prompts[] = {
        [ASKING_ACCOUNT] = "Account name, \"new\" or \"guest\": ",
        [ASKING_PASSWORD] = "Password: ",
        [ASKING_NEW_ACCOUNT] = "Name for the new account: ",
        [ASKING_NEW_PASSWORD] = "Choose a password: ",
        [ASKING_PASSWORD_AGAIN] = "The password again: ",
        [ASKING_CHARACTER] = "Character to play, or a new one's name: ",
        [ASKING_CLASS] = "Class: ",
        [ASKING_NOTHING] = "",
    };
    bool lacks_guests = next == ASKING_ACCOUNT && telnet->base.sessions->options->no_guests;
    telnet->asking = next;
    if (next == ASKING_CLASS) {
        list_classes(telnet);
    } else if (next == ASKING_CHARACTER) {
        list_characters(telnet);
    }
    terminal_hide_input(&telnet->term, next == ASKING_PASSWORD || next == ASKING_NEW_PASSWORD ||
                                           next == ASKING_PASSWORD_AGAIN);
    terminal_set_prompt(&telnet->term, lacks_guests ? "Account name or \"new\": " : prompts[next]);
}

/* Stores the name, or says why it is not valid and returns false. */
static bool keep_name(telnet_client *telnet, const char *name)
{
    const char *problem = text_name_problem(name);
    if (problem != NULL) {
        prose_line(&telnet->prose, PROSE_WARNING, "%s", problem);
        return false;
    }
    snprintf(telnet->name, sizeof telnet->name, "%s", name);
    return true;
}

static void play(telnet_client *telnet, const char *class_id)
{
    ask(telnet, ASKING_NOTHING);
    login_play(&telnet->base, telnet->name, class_id);
}

static void play_new(telnet_client *telnet)
{
    if (fray_defs_count(defs_of(telnet), FRAY_KIND_CLASS) > 1) {
        ask(telnet, ASKING_CLASS);
    } else {
        play(telnet, "");
    }
}

static void answer_new_account(telnet_client *telnet, char *line)
{
    ask(telnet, keep_name(telnet, text_trim(line)) ? ASKING_NEW_PASSWORD : ASKING_ACCOUNT);
}

static void answer_account(telnet_client *telnet, char *line)
{
    const char *word = text_take_word(&line);
    telnet->name[0] = '\0';
    if (strcasecmp(word, "guest") == 0) {
        if (line[0] == '\0' || keep_name(telnet, line)) {
            play_new(telnet);
        }
    } else if (strcasecmp(word, "new") == 0 && line[0] == '\0') {
        ask(telnet, ASKING_NEW_ACCOUNT);
    } else if (strcasecmp(word, "new") == 0) {
        answer_new_account(telnet, line);
    } else if (word[0] != '\0' && keep_name(telnet, word)) {
        ask(telnet, ASKING_PASSWORD);
    }
}

static void answer_password(telnet_client *telnet, char *line)
{
    ask(telnet, ASKING_NOTHING);
    login_sign_in(&telnet->base, telnet->name, line, false);
}

static void digest(uint8_t out[crypto_generichash_BYTES], const char *text)
{
    crypto_generichash(out, crypto_generichash_BYTES, (const uint8_t *)text, strlen(text), NULL, 0);
}

static void answer_new_password(telnet_client *telnet, char *line)
{
    if (login_password_problem(line) != NULL) {
        prose_line(&telnet->prose, PROSE_WARNING, "%s", login_password_problem(line));
        return;
    }
    digest(telnet->password_digest, line);
    ask(telnet, ASKING_PASSWORD_AGAIN);
}

static void answer_password_again(telnet_client *telnet, char *line)
{
    uint8_t again[sizeof telnet->password_digest];
    digest(again, line);
    bool matches = memcmp(again, telnet->password_digest, sizeof again) == 0;
    sodium_memzero(telnet->password_digest, sizeof again);
    ask(telnet, matches ? ASKING_NOTHING : ASKING_NEW_PASSWORD);
    if (matches) {
        login_sign_in(&telnet->base, telnet->name, line, true);
    } else {
        prose_line(&telnet->prose, PROSE_WARNING, "Those differ.");
    }
}

static void answer_character(telnet_client *telnet, char *line)
{
    const char *name = text_trim(line);
    unsigned long number = strtoul(name, NULL, 10);
    for (size_t i = 0; i < telnet->account.character_count; i++) {
        const char *known = telnet->account.characters[i].name;
        if (number == i + 1 || text_is_same_name(known, name)) {
            keep_name(telnet, known);
            play(telnet, "");
            return;
        }
    }
    if (keep_name(telnet, name)) {
        play_new(telnet);
    }
}

static void answer_class(telnet_client *telnet, char *line)
{
    const fray_defs *defs = defs_of(telnet);
    const char *wanted = text_trim(line);
    for (fray_def i = 1; i <= fray_defs_count(defs, FRAY_KIND_CLASS); i++) {
        const char *id = fray_defs_id(defs, FRAY_KIND_CLASS, i);
        if (strtoul(wanted, NULL, 10) == i || fray_id_compare(id, wanted) == 0 ||
            fray_id_compare(fray_defs_name(defs, FRAY_KIND_CLASS, i), wanted) == 0) {
            play(telnet, id);
            return;
        }
    }
    prose_line(&telnet->prose, PROSE_WARNING, "Type a class's name or number.");
}

/* False if the line is some other command. */
static bool set_colour(telnet_client *telnet, const char *line)
{
    char copy[sizeof "colour  off "];
    char *rest = copy;
    bool fits = snprintf(copy, sizeof copy, "%s", line) < (int)sizeof copy;
    const char *word = text_take_word(&rest);
    if (!fits || (strcasecmp(word, "colour") != 0 && strcasecmp(word, "color") != 0)) {
        return false;
    }
    telnet->term.has_colour =
        rest[0] == '\0' ? !telnet->term.has_colour : strcasecmp(rest, "off") != 0;
    prose_line(&telnet->prose, PROSE_HELP, "Colour is %s.", telnet->term.has_colour ? "on" : "off");
    return true;
}

static void answer(telnet_client *telnet, char *line)
{
    static void (*const answers[])(telnet_client * telnet, char *line) = {
        [ASKING_ACCOUNT] = answer_account,
        [ASKING_PASSWORD] = answer_password,
        [ASKING_NEW_ACCOUNT] = answer_new_account,
        [ASKING_NEW_PASSWORD] = answer_new_password,
        [ASKING_PASSWORD_AGAIN] = answer_password_again,
        [ASKING_CHARACTER] = answer_character,
        [ASKING_CLASS] = answer_class,
    };
    if (telnet->asking != ASKING_NOTHING) {
        answers[telnet->asking](telnet, line);
    } else if (!set_colour(telnet, line) && line[strspn(line, " ")] != '\0') {
        session_command(telnet->base.session, line);
        return; /* the prompt follows the answer */
    }
    flush_with_prompt(telnet);
}

static void read_pending_lines(telnet_client *telnet)
{
    flush_with_prompt(telnet);
    while (telnet->pending_lines.count > 0 && telnet->base.login == NULL &&
           !telnet->base.connection.is_closing) {
        zone_message *line = queue_pop(&telnet->pending_lines);
        answer(telnet, (char *)line->bytes);
        sodium_memzero(line->bytes, line->size);
        zone_message_free(line);
    }
}

static void update_window_size(telnet_client *telnet)
{
    struct client *client = &telnet->base;
    if (client->columns != telnet->term.columns || client->rows != telnet->term.rows) {
        client->columns = telnet->term.columns;
        client->rows = telnet->term.rows;
        if (client->session != NULL) {
            session_sync(client->session);
        }
    }
}

static void take_line(void *context, char *line)
{
    telnet_client *telnet = context;
    if (!connection_admit_message(&telnet->base.connection)) {
        return;
    }
    telnet->uncounted = 0;
    update_window_size(telnet);
    if (line == NULL) {
        prose_line(&telnet->prose, PROSE_WARNING, "The limit is %d bytes to a line.",
                   TERMINAL_MAX_LINE);
        flush_with_prompt(telnet);
    } else if (telnet->base.login == NULL) {
        answer(telnet, line);
    } else if (telnet->pending_lines.count < MAX_PENDING_LINES) {
        queue_push(&telnet->pending_lines,
                   &zone_message_create_text(ZONE_MESSAGE_COMMAND, (session_id){0}, line)->link);
    }
}

static void receive(struct client *client, const uint8_t *bytes, size_t size, bool ends_message)
{
    (void)ends_message;
    telnet_client *telnet = (telnet_client *)client;
    telnet->uncounted += size + MIN_PACKET_COST;
    terminal_receive(&telnet->term, bytes, size);
    update_window_size(telnet);
    while (telnet->uncounted > TERMINAL_MAX_LINE && connection_admit_message(&client->connection)) {
        telnet->uncounted -= TERMINAL_MAX_LINE;
    }
    flush(telnet);
}

static void show_account(struct client *client, const stored_account *account)
{
    telnet_client *telnet = (telnet_client *)client;
    telnet->account = *account;
    prose_line(&telnet->prose, PROSE_PLAIN, "Hello, %s.", account->name);
    ask(telnet, ASKING_CHARACTER);
    read_pending_lines(telnet);
}

static void show_joined(struct client *client, const char *token)
{
    (void)token;
    telnet_client *telnet = (telnet_client *)client;
    prose_line(&telnet->prose, PROSE_PLAIN, "You are %s. Type help to see what you can do.",
               client->session->label.name);
    read_pending_lines(telnet);
}

static void show_failure(struct client *client, Fray__FailureCode code, const char *text,
                         bool closing)
{
    (void)code;
    telnet_client *telnet = (telnet_client *)client;
    prose_line(&telnet->prose, PROSE_WARNING, "%s", text);
    if (closing) {
        flush(telnet);
        return;
    }
    /* What a script sent next answers other questions, and may hold a password. */
    zone_message_free_all(&telnet->pending_lines);
    ask(telnet, client->account == 0 ? ASKING_ACCOUNT : ASKING_CHARACTER);
    flush_with_prompt(telnet);
}

static void show_chat(struct client *client, const chat_line *line)
{
    static const char *const verbs[][2] = {
        [FRAY__CHANNEL__CHANNEL_SAY] = {"say", "says"},
        [FRAY__CHANNEL__CHANNEL_PARTY] = {"tell the party", "tells the party"},
        [FRAY__CHANNEL__CHANNEL_WORLD] = {"shout", "shouts"},
        [FRAY__CHANNEL__CHANNEL_TELL] = {"tell ", "tells you"},
    };
    telnet_client *telnet = (telnet_client *)client;
    if (line->channel == FRAY__CHANNEL__CHANNEL_SYSTEM) {
        prose_line(&telnet->prose, PROSE_WARNING, "%s", line->text);
    } else if (strcmp(line->from, client->session->label.name) == 0) {
        prose_line(&telnet->prose, PROSE_SPEECH, "You %s%s, \"%s\"", verbs[line->channel][0],
                   line->to, line->text);
    } else {
        prose_line(&telnet->prose, PROSE_SPEECH, "%s %s, \"%s\"", line->from,
                   verbs[line->channel][1], line->text);
    }
    flush_with_prompt(telnet);
}

static void show_prose(struct client *client, const char *prose)
{
    telnet_client *telnet = (telnet_client *)client;
    buffer_add_text(&telnet->prose, prose);
    flush_with_prompt(telnet);
}

/* A MUD player hears of changes in prose, and can type `party`. */
static void show_party(struct client *client)
{
    (void)client;
}

static void deliver(struct client *client, zone_message *message)
{
    telnet_client *telnet = (telnet_client *)client;
    if (message->type == ZONE_MESSAGE_PROMPT) {
        terminal_set_prompt(&telnet->term, (const char *)message->bytes);
    } else {
        terminal_send_gmcp(&telnet->term, (const char *)message->bytes);
    }
    zone_message_free(message);
    flush(telnet);
}

static void open_client(struct client *client)
{
    telnet_client *telnet = (telnet_client *)client;
    const char *name = fray_defs_settings(defs_of(telnet))->name;
    terminal_open(&telnet->term, take_line, telnet);
    update_window_size(telnet);
    connection_extend_deadline(&client->connection);
    /* No colour yet: the terminal has not said what it is. */
    prose_line(&telnet->prose, PROSE_PLAIN, "Welcome to %s.", name == NULL ? "Fray" : name);
    ask(telnet, ASKING_ACCOUNT);
    flush_with_prompt(telnet);
}

static void close_client(struct client *client)
{
    telnet_client *telnet = (telnet_client *)client;
    terminal_close(&telnet->term);
    zone_message_free_all(&telnet->pending_lines);
    buffer_free(&telnet->prose);
}

const client_protocol telnet_protocol = {
    .kind = CLIENT_MUD,
    .size = sizeof(telnet_client),
    .open = open_client,
    .close = close_client,
    .receive = receive,
    .signed_in = show_account,
    .joined = show_joined,
    .fail = show_failure,
    .chat = show_chat,
    .prose = show_prose,
    .party = show_party,
    .deliver = deliver,
};
