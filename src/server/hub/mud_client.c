/* A client that speaks telnet: the questions that sign it in, and then its lines and its prose. */
#include "server/hub/connection.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/prose.h"
#include "server/hub/login.h"
#include "server/hub/session.h"
#include "server/hub/social.h"
#include "server/mud/terminal.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_LINES_AHEAD = 32,
    LEAST_PACKET_COST = 256 /* bytes */
};

typedef enum question {
    ASKING_ACCOUNT,
    ASKING_PASSWORD,
    ASKING_NEW_ACCOUNT,
    ASKING_NEW_PASSWORD,
    ASKING_PASSWORD_AGAIN,
    ASKING_CHARACTER,
    ASKING_CLASS,
    ASKING_NOTHING
} question;

typedef struct mud_client {
    connection base;
    terminal screen;
    question asking;
    char name[TEXT_NAME_SIZE];
    uint8_t password_digest[crypto_generichash_BYTES]; /* of the first of the two times */
    stored_account account;
    queue lines_ahead; /* typed, or sent by a script, while a login was under way */
    size_t uncounted;  /* bytes since the last line: each line's worth counts as a message */
    buffer prose;      /* being put together */
} mud_client;

static void flush(mud_client *mud)
{
    terminal_write(&mud->screen, buffer_text(&mud->prose));
    mud->prose.size = 0;
    if (mud->screen.output.size > 0) {
        connection_send_buffer(&mud->base, &mud->screen.output);
        mud->screen.output.size = 0;
    }
}

static void flush_with_prompt(mud_client *mud)
{
    terminal_write(&mud->screen, buffer_text(&mud->prose));
    mud->prose.size = 0;
    terminal_show_prompt(&mud->screen);
    flush(mud);
}

static const fray_defs *defs_of(const mud_client *mud)
{
    return mud->base.center->content->defs;
}

static void list_classes(mud_client *mud)
{
    const fray_defs *defs = defs_of(mud);
    for (fray_def i = 1; i <= fray_defs_count(defs, FRAY_KIND_CLASS); i++) {
        const char *description = fray_defs_class(defs, i)->description;
        prose_add(&mud->prose, PROSE_HELP, "  %u. %s", i, fray_defs_name(defs, FRAY_KIND_CLASS, i));
        prose_line(&mud->prose, PROSE_PLAIN, "%s%s", description == NULL ? "" : ": ",
                   description == NULL ? "" : description);
    }
}

static void list_characters(mud_client *mud)
{
    for (size_t i = 0; i < mud->account.character_count; i++) {
        const character_label *label = &mud->account.characters[i];
        prose_add(&mud->prose, PROSE_HELP, "  %zu. %s", i + 1, label->name);
        prose_line(&mud->prose, PROSE_DETAIL, " %s", label->class_id);
    }
}

static void ask(mud_client *mud, question next)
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
    bool lacks_guests = next == ASKING_ACCOUNT && mud->base.center->options->no_guests;
    mud->asking = next;
    if (next == ASKING_CLASS) {
        list_classes(mud);
    } else if (next == ASKING_CHARACTER) {
        list_characters(mud);
    }
    terminal_hide_input(&mud->screen, next == ASKING_PASSWORD || next == ASKING_NEW_PASSWORD ||
                                          next == ASKING_PASSWORD_AGAIN);
    terminal_set_prompt(&mud->screen, lacks_guests ? "Account name or \"new\": " : prompts[next]);
}

/* If the name will not do, says why. */
static bool keep_name(mud_client *mud, const char *name)
{
    const char *problem = text_name_problem(name);
    if (problem != NULL) {
        prose_line(&mud->prose, PROSE_WARNING, "%s", problem);
        return false;
    }
    snprintf(mud->name, sizeof mud->name, "%s", name);
    return true;
}

static void play(mud_client *mud, const char *class_id)
{
    ask(mud, ASKING_NOTHING);
    login_play(&mud->base, mud->name, class_id);
}

static void play_new(mud_client *mud)
{
    if (fray_defs_count(defs_of(mud), FRAY_KIND_CLASS) > 1) {
        ask(mud, ASKING_CLASS);
    } else {
        play(mud, "");
    }
}

static void answer_new_account(mud_client *mud, char *line)
{
    ask(mud, keep_name(mud, text_trim(line)) ? ASKING_NEW_PASSWORD : ASKING_ACCOUNT);
}

static void answer_account(mud_client *mud, char *line)
{
    const char *word = text_take_word(&line);
    mud->name[0] = '\0';
    if (strcasecmp(word, "guest") == 0) {
        if (line[0] == '\0' || keep_name(mud, line)) {
            play_new(mud);
        }
    } else if (strcasecmp(word, "new") == 0 && line[0] == '\0') {
        ask(mud, ASKING_NEW_ACCOUNT);
    } else if (strcasecmp(word, "new") == 0) {
        answer_new_account(mud, line);
    } else if (word[0] != '\0' && keep_name(mud, word)) {
        ask(mud, ASKING_PASSWORD);
    }
}

static void answer_password(mud_client *mud, char *line)
{
    ask(mud, ASKING_NOTHING);
    login_sign_in(&mud->base, mud->name, line, false);
}

static void digest(uint8_t out[crypto_generichash_BYTES], const char *text)
{
    crypto_generichash(out, crypto_generichash_BYTES, (const uint8_t *)text, strlen(text), NULL, 0);
}

static void answer_new_password(mud_client *mud, char *line)
{
    if (login_password_problem(line) != NULL) {
        prose_line(&mud->prose, PROSE_WARNING, "%s", login_password_problem(line));
        return;
    }
    digest(mud->password_digest, line);
    ask(mud, ASKING_PASSWORD_AGAIN);
}

static void answer_password_again(mud_client *mud, char *line)
{
    uint8_t again[sizeof mud->password_digest];
    digest(again, line);
    bool matches = memcmp(again, mud->password_digest, sizeof again) == 0;
    sodium_memzero(mud->password_digest, sizeof again);
    ask(mud, matches ? ASKING_NOTHING : ASKING_NEW_PASSWORD);
    if (matches) {
        login_sign_in(&mud->base, mud->name, line, true);
    } else {
        prose_line(&mud->prose, PROSE_WARNING, "Those differ.");
    }
}

static void answer_character(mud_client *mud, char *line)
{
    const char *name = text_trim(line);
    unsigned long number = strtoul(name, NULL, 10);
    for (size_t i = 0; i < mud->account.character_count; i++) {
        const char *known = mud->account.characters[i].name;
        if (number == i + 1 || text_is_same_name(known, name)) {
            keep_name(mud, known);
            play(mud, "");
            return;
        }
    }
    if (keep_name(mud, name)) {
        play_new(mud);
    }
}

static void answer_class(mud_client *mud, char *line)
{
    const fray_defs *defs = defs_of(mud);
    const char *wanted = text_trim(line);
    for (fray_def i = 1; i <= fray_defs_count(defs, FRAY_KIND_CLASS); i++) {
        const char *id = fray_defs_id(defs, FRAY_KIND_CLASS, i);
        if (strtoul(wanted, NULL, 10) == i || fray_id_compare(id, wanted) == 0 ||
            fray_id_compare(fray_defs_name(defs, FRAY_KIND_CLASS, i), wanted) == 0) {
            play(mud, id);
            return;
        }
    }
    prose_line(&mud->prose, PROSE_WARNING, "Type a class's name or number.");
}

/* False if the line is some other command. */
static bool set_colour(mud_client *mud, const char *line)
{
    char copy[sizeof "colour  off "];
    char *rest = copy;
    bool fits = snprintf(copy, sizeof copy, "%s", line) < (int)sizeof copy;
    const char *word = text_take_word(&rest);
    if (!fits || (strcasecmp(word, "colour") != 0 && strcasecmp(word, "color") != 0)) {
        return false;
    }
    mud->screen.has_colour =
        rest[0] == '\0' ? !mud->screen.has_colour : strcasecmp(rest, "off") != 0;
    prose_line(&mud->prose, PROSE_HELP, "Colour is %s.", mud->screen.has_colour ? "on" : "off");
    return true;
}

static void answer(mud_client *mud, char *line)
{
    static void (*const answers[])(mud_client * mud, char *line) = {
        [ASKING_ACCOUNT] = answer_account,
        [ASKING_PASSWORD] = answer_password,
        [ASKING_NEW_ACCOUNT] = answer_new_account,
        [ASKING_NEW_PASSWORD] = answer_new_password,
        [ASKING_PASSWORD_AGAIN] = answer_password_again,
        [ASKING_CHARACTER] = answer_character,
        [ASKING_CLASS] = answer_class,
    };
    if (mud->asking != ASKING_NOTHING) {
        answers[mud->asking](mud, line);
    } else if (!set_colour(mud, line) && line[strspn(line, " ")] != '\0') {
        social_command(mud->base.playing, line);
        return; /* the prompt follows the answer */
    }
    flush_with_prompt(mud);
}

static void read_lines_ahead(mud_client *mud)
{
    flush_with_prompt(mud);
    while (mud->lines_ahead.count > 0 && mud->base.attempt == NULL && !mud->base.is_closing) {
        letter *line = queue_pop(&mud->lines_ahead);
        answer(mud, (char *)line->bytes);
        sodium_memzero(line->bytes, line->size);
        letter_free(line);
    }
}

static void note_size(mud_client *mud)
{
    connection *client = &mud->base;
    if (client->columns != mud->screen.columns || client->rows != mud->screen.rows) {
        client->columns = mud->screen.columns;
        client->rows = mud->screen.rows;
        if (client->playing != NULL) {
            session_announce(client->playing);
        }
    }
}

static void take_line(void *context, char *line)
{
    mud_client *mud = context;
    if (!connection_admit_message(&mud->base)) {
        return;
    }
    mud->uncounted = 0;
    note_size(mud);
    if (line == NULL) {
        prose_line(&mud->prose, PROSE_WARNING, "The limit is %d bytes to a line.",
                   TERMINAL_MAX_LINE);
        flush_with_prompt(mud);
    } else if (mud->base.attempt == NULL) {
        answer(mud, line);
    } else if (mud->lines_ahead.count < MOST_LINES_AHEAD) {
        queue_push(&mud->lines_ahead,
                   &letter_make_text(LETTER_COMMAND, (session_id){0}, line)->link);
    }
}

static void receive(connection *client, const uint8_t *bytes, size_t size, bool ends_message)
{
    (void)ends_message;
    mud_client *mud = (mud_client *)client;
    mud->uncounted += size + LEAST_PACKET_COST;
    terminal_receive(&mud->screen, bytes, size);
    note_size(mud);
    while (mud->uncounted > TERMINAL_MAX_LINE && connection_admit_message(client)) {
        mud->uncounted -= TERMINAL_MAX_LINE;
    }
    flush(mud);
}

static void show_account(connection *client, const stored_account *account)
{
    mud_client *mud = (mud_client *)client;
    mud->account = *account;
    prose_line(&mud->prose, PROSE_PLAIN, "Hello, %s.", account->name);
    ask(mud, ASKING_CHARACTER);
    read_lines_ahead(mud);
}

static void show_joined(connection *client, const char *token)
{
    (void)token;
    mud_client *mud = (mud_client *)client;
    prose_line(&mud->prose, PROSE_PLAIN, "You are %s. Type help to see what you can do.",
               client->playing->label.name);
    read_lines_ahead(mud);
}

static void show_failure(connection *client, Fray__FailureCode code, const char *text, bool closing)
{
    (void)code;
    mud_client *mud = (mud_client *)client;
    prose_line(&mud->prose, PROSE_WARNING, "%s", text);
    if (closing) {
        flush(mud);
        return;
    }
    /* What a script sent next answers other questions, and may hold a password. */
    letter_free_all(&mud->lines_ahead);
    ask(mud, client->account == 0 ? ASKING_ACCOUNT : ASKING_CHARACTER);
    flush_with_prompt(mud);
}

static void show_chat(connection *client, const chat_line *line)
{
    static const char *const verbs[][2] = {
        [FRAY__CHANNEL__CHANNEL_SAY] = {"say", "says"},
        [FRAY__CHANNEL__CHANNEL_PARTY] = {"tell the party", "tells the party"},
        [FRAY__CHANNEL__CHANNEL_WORLD] = {"shout", "shouts"},
        [FRAY__CHANNEL__CHANNEL_TELL] = {"tell ", "tells you"},
    };
    mud_client *mud = (mud_client *)client;
    if (line->channel == FRAY__CHANNEL__CHANNEL_SYSTEM) {
        prose_line(&mud->prose, PROSE_WARNING, "%s", line->text);
    } else if (strcmp(line->from, client->playing->label.name) == 0) {
        prose_line(&mud->prose, PROSE_SPEECH, "You %s%s, \"%s\"", verbs[line->channel][0], line->to,
                   line->text);
    } else {
        prose_line(&mud->prose, PROSE_SPEECH, "%s %s, \"%s\"", line->from, verbs[line->channel][1],
                   line->text);
    }
    flush_with_prompt(mud);
}

static void show_prose(connection *client, const char *prose)
{
    mud_client *mud = (mud_client *)client;
    buffer_add_text(&mud->prose, prose);
    flush_with_prompt(mud);
}

/* It is told of changes in words, and can ask with `party`. */
static void show_party(connection *client)
{
    (void)client;
}

static void deliver(connection *client, letter *note)
{
    mud_client *mud = (mud_client *)client;
    if (note->type == LETTER_PROMPT) {
        terminal_set_prompt(&mud->screen, (const char *)note->bytes);
    } else {
        terminal_send_gmcp(&mud->screen, (const char *)note->bytes);
    }
    letter_free(note);
    flush(mud);
}

static void open_client(connection *client)
{
    mud_client *mud = (mud_client *)client;
    const char *name = fray_defs_settings(defs_of(mud))->name;
    terminal_open(&mud->screen, take_line, mud);
    note_size(mud);
    connection_extend_deadline(client);
    /* No colour yet: the terminal has not said what it is. */
    prose_line(&mud->prose, PROSE_PLAIN, "Welcome to %s.", name == NULL ? "Fray" : name);
    ask(mud, ASKING_ACCOUNT);
    flush_with_prompt(mud);
}

static void close_client(connection *client)
{
    mud_client *mud = (mud_client *)client;
    terminal_close(&mud->screen);
    letter_free_all(&mud->lines_ahead);
    buffer_free(&mud->prose);
}

const dialect mud_dialect = {
    .kind = CLIENT_MUD,
    .size = sizeof(mud_client),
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
