/* Sessions, and the table of them. */
#include "server/sessions/session.h"

#include "fray/save.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/base/prose.h"
#include "server/sessions/party.h"
#include "server/sessions/whisper.h"
#include "text/name.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ZONE_ID_SIZE = 1024
};

static struct session *allocate_session(struct session_table *sessions)
{
    size_t slot = 0;
    while (slot < sessions->capacity && sessions->slots[slot] != NULL) {
        slot++;
    }
    sessions->slots = heap_grow(sessions->slots, &sessions->capacity, slot + 1, sizeof(void *));
    sessions->last_generation += sessions->last_generation == UINT32_MAX ? 2 : 1;
    sessions->count++;
    struct session *session = heap_zeroed(1, sizeof *session);
    session->sessions = sessions;
    session->id = (session_id){(uint32_t)slot, sessions->last_generation};
    sessions->slots[slot] = session;
    return session;
}

/* Where it was saved or, if the content no longer has that zone, the start. */
static struct zone *home_of(const struct session_table *sessions, const buffer *state)
{
    char id[ZONE_ID_SIZE];
    struct zone *zone = NULL;
    if (state->size > 0 &&
        fray_character_zone(state->data, state->size, id, sizeof id) == FRAY_OK) {
        zone = zone_list_find(sessions->zones, id);
    }
    return zone != NULL ? zone : zone_list_start_zone(sessions->zones);
}

struct session *session_begin(struct client *client, const stored_character *character)
{
    struct session *session = allocate_session(client->sessions);
    session->character = character->id;
    session->account = character->account;
    session->label = character->label;
    name_add_key(&session->name_key, session->label.name);
    name_add_skeleton(&session->name_skeleton, session->label.name);
    session->origin = client->connection.peer;
    session->origin->sessions++;
    session->info.role = character->role;
    session->info.is_stored = character->id != 0;

    const buffer *state = &character->state;
    zone_message *arrival =
        state->size == 0
            ? zone_message_create_text(ZONE_MESSAGE_ARRIVE, session->id, character->label.class_id)
            : zone_message_create(ZONE_MESSAGE_ARRIVE, session->id, state->data, state->size);
    arrival->transfer.is_new = state->size == 0;
    arrival->transfer.absence = character->absence;
    session_travel(session, home_of(client->sessions, state), arrival);
    return session;
}

void session_end(struct session *session)
{
    struct session_table *sessions = session->sessions;
    party_end_session(session);
    whisper_drop_all(session);
    session->origin->sessions--;
    if (session->character != 0) {
        session_table_mark_changed(sessions, session->character);
    }
    sessions->slots[session->id.slot] = NULL;
    sessions->count--;
    buffer_free(&session->name_key);
    buffer_free(&session->name_skeleton);
    free(session);
}

void session_travel(struct session *session, struct zone *zone, zone_message *message)
{
    session->zone = zone;
    session->vitals.entity = (fray_entity){0};
    message->type = ZONE_MESSAGE_ARRIVE;
    message->transfer.info = session->info;
    memcpy(message->transfer.name, session->label.name, sizeof message->transfer.name);
    zone_post(zone, message);
    party_touch(session);
}

void session_sync(struct session *session)
{
    const struct client *client = session->client;
    session->info.client = client == NULL ? CLIENT_NONE : client->protocol->kind;
    if (client != NULL) {
        session->info.predicts = client->predicts;
        session->info.has_separate_inventory = client->has_separate_inventory;
        session->info.reads_repeated_moves = client->reads_repeated_moves;
        session->info.is_behind = client->connection.is_behind;
        session->info.columns = client->columns;
        session->info.rows = client->rows;
        session->info.has_mapper = client->has_mapper;
    }
    zone_message *message = zone_message_create(ZONE_MESSAGE_PRESENCE, session->id, NULL, 0);
    message->info = session->info;
    zone_post(session->zone, message);
}

static void set_token(struct session *session, const token_hash *token)
{
    session->token = *token;
    if (session->character != 0) {
        persistence_save(session->sessions->persistence, session->character, token, NULL, 0);
    }
}

void session_attach(struct session *session, struct client *client, const token_hash *hash,
                    const char *token)
{
    struct client *former = session->client;
    if (former != NULL) {
        former->session = NULL;
        connection_reject(&former->connection, FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED,
                          "Another connection has taken over this character.");
    }
    log_line(LOG_LEVEL_INFO, "%s %s from %s", session->label.name,
             session->info.connection_serial == 0 ? "joined" : "came back",
             client->connection.peer->name);
    session->client = client;
    client->session = session;
    client->account = session->account;
    client->password_version = hash->password_version;
    client->connection.deadline = INFINITY;
    session->info.connection_serial++;
    session->info.must_leave = false;
    set_token(session, hash);
    session_sync(session);
    party_touch(session);
    client->protocol->joined(client, token);
    party_show_again(session);
    whisper_resend(session);
}

void session_detach(struct session *session)
{
    /* A MUD client has no token, so its guest cannot come back. */
    session->info.must_leave |= session->character == 0 && session->info.client == CLIENT_MUD;
    session->client->session = NULL;
    session->client = NULL;
    session->grace_ends = clock_now() + session->sessions->options->grace;
    session_sync(session);
    party_touch(session);
}

void session_release(struct session *session)
{
    set_token(session, &(token_hash){0});
    session->info.must_leave = true;
    (session->client != NULL ? session_detach : session_sync)(session);
}

void session_quit(struct session *session)
{
    struct client *client = session->client;
    session_release(session);
    if (client != NULL) {
        connection_close(&client->connection);
    }
}

void session_table_close(struct session_table *sessions)
{
    while (sessions->count > 0) {
        session_end(session_next(sessions, NULL));
    }
    free(sessions->slots);
}

void session_table_mark_changed(struct session_table *sessions, int64_t character)
{
    sessions->changed_at[character % SESSION_CHANGE_STAMPS] = ++sessions->change_count;
}

void session_table_tell_builders(const struct session_table *sessions, const char *prose)
{
    for (struct session *session = NULL; (session = session_next(sessions, session)) != NULL;) {
        if (session->client != NULL && session->info.role >= ROLE_BUILDER) {
            session->client->protocol->prose(session->client, prose);
        }
    }
}

void session_table_sweep(struct session_table *sessions, double now)
{
    for (struct session *session = session_next(sessions, NULL); session != NULL;
         session = session_next(sessions, session)) {
        whisper_sweep(session, now);
        if (session->client == NULL && !session->info.must_leave && now >= session->grace_ends) {
            session->info.must_leave = true;
            session_sync(session);
        }
    }
}

struct session *session_next(const struct session_table *sessions, const struct session *previous)
{
    size_t slot = previous == NULL ? 0 : previous->id.slot + 1;
    while (slot < sessions->capacity && sessions->slots[slot] == NULL) {
        slot++;
    }
    return slot < sessions->capacity ? sessions->slots[slot] : NULL;
}

struct session *session_with_id(const struct session_table *sessions, session_id id)
{
    struct session *session = id.slot < sessions->capacity ? sessions->slots[id.slot] : NULL;
    return session != NULL && session->id.generation == id.generation ? session : NULL;
}

static bool is_equal(const buffer *a, const buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

/* Two names from an older release may share a key. Then the exact spelling decides. */
struct session *session_named(const struct session_table *sessions, const char *name)
{
    buffer key = {0};
    name_add_key(&key, name);
    struct session *found = NULL;
    for (struct session *each = NULL; (each = session_next(sessions, each)) != NULL;) {
        if (is_equal(&each->name_key, &key) &&
            (found == NULL || strcmp(each->label.name, name) == 0)) {
            found = each;
        }
    }
    buffer_free(&key);
    return found;
}

struct session *session_resembling(const struct session_table *sessions, const char *name)
{
    buffer skeleton = {0};
    name_add_skeleton(&skeleton, name);
    struct session *session = session_next(sessions, NULL);
    while (session != NULL && !is_equal(&session->name_skeleton, &skeleton)) {
        session = session_next(sessions, session);
    }
    buffer_free(&skeleton);
    return session;
}

struct session *session_of_character(const struct session_table *sessions, int64_t character)
{
    struct session *session = character == 0 ? NULL : session_next(sessions, NULL);
    while (session != NULL && session->character != character) {
        session = session_next(sessions, session);
    }
    return session;
}

void session_notify(const struct session *session, const char *format, ...)
{
    if (session->client == NULL) {
        return;
    }
    buffer text = {0};
    buffer prose = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    prose_line(&prose, PROSE_WARNING, "%s", buffer_text(&text));
    session->client->protocol->prose(session->client, buffer_text(&prose));
    buffer_free(&prose);
    buffer_free(&text);
}
