/* A client that speaks telnet: the login menu, and then commands in and prose out. */
#include "server/clients/protocols.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/prose.h"
#include "server/clients/login_menu.h"
#include "server/sessions/commands.h"
#include "server/sessions/session.h"

#include <string.h>
#include <strings.h>

enum {
    MAX_PENDING_LINES = 32,
    MIN_PACKET_COST = 256 /* bytes */
};

typedef struct telnet_client {
    struct client base;
    terminal term;
    struct login_menu menu;
    queue pending_lines; /* typed, or sent by a script, while a login was under way */
    size_t uncounted;    /* bytes since the last line; each TERMINAL_MAX_LINE counts as a message */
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
    if (telnet->base.session == NULL) {
        login_menu_answer(&telnet->menu, line);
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

static void update_capabilities(telnet_client *telnet)
{
    struct client *client = &telnet->base;
    if (client->columns != telnet->term.columns || client->rows != telnet->term.rows ||
        client->has_mapper != telnet->term.has_mapper) {
        client->columns = telnet->term.columns;
        client->rows = telnet->term.rows;
        client->has_mapper = telnet->term.has_mapper;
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
    update_capabilities(telnet);
    if (line == NULL) {
        prose_line(&telnet->prose, PROSE_WARNING, "The limit is %d bytes to a line.",
                   TERMINAL_MAX_LINE);
        flush_with_prompt(telnet);
    } else if (telnet->base.login == NULL) {
        answer(telnet, line);
    } else if (telnet->pending_lines.count < MAX_PENDING_LINES) {
        queue_push(&telnet->pending_lines,
                   &zone_message_create_text(ZONE_MESSAGE_COMMAND, 0, line)->link);
    }
}

static void receive(struct client *client, const uint8_t *bytes, size_t size, bool ends_message)
{
    (void)ends_message;
    telnet_client *telnet = (telnet_client *)client;
    telnet->uncounted += size + MIN_PACKET_COST;
    terminal_receive(&telnet->term, bytes, size);
    update_capabilities(telnet);
    while (telnet->uncounted > TERMINAL_MAX_LINE && connection_admit_message(&client->connection)) {
        telnet->uncounted -= TERMINAL_MAX_LINE;
    }
    flush(telnet);
}

static void show_account(struct client *client, const stored_account *account)
{
    telnet_client *telnet = (telnet_client *)client;
    login_menu_show_account(&telnet->menu, account);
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
    if (client->session == NULL) {
        /* What a script sent next answers other questions, and may hold a password. */
        zone_message_free_all(&telnet->pending_lines);
        login_menu_restart(&telnet->menu);
    }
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

/* A MUD player hears of changes to a party or a role in prose. */
static void show_nothing(struct client *client)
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
    const char *name = fray_defs_settings(client->sessions->zones->content->defs)->name;
    terminal_open(&telnet->term, take_line, telnet);
    update_capabilities(telnet);
    connection_extend_deadline(&client->connection);
    /* No colour yet: the terminal has not said what it is. */
    prose_line(&telnet->prose, PROSE_PLAIN, "Welcome to %s.", name == NULL ? "Fray" : name);
    telnet->menu =
        (struct login_menu){.client = client, .term = &telnet->term, .prose = &telnet->prose};
    login_menu_restart(&telnet->menu);
    flush_with_prompt(telnet);
}

static void close_client(struct client *client)
{
    telnet_client *telnet = (telnet_client *)client;
    sodium_memzero(&telnet->menu, sizeof telnet->menu); /* it may hold a password */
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
    .party = show_nothing,
    .role_changed = show_nothing,
    .deliver = deliver,
};
