/* A character's stay in the world. */
#include "server/hub/session.h"

#include "fray/save.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/base/prose.h"
#include "server/hub/party.h"

#include <stdlib.h>
#include <string.h>

enum {
    ZONE_ID_SIZE = 1024
};

static session *enrol(hub *center)
{
    size_t place = 0;
    while (place < center->session_capacity && center->sessions[place] != NULL) {
        place++;
    }
    center->sessions =
        heap_grow(center->sessions, &center->session_capacity, place + 1, sizeof(void *));
    center->last_serial += center->last_serial == UINT32_MAX ? 2 : 1;
    center->session_count++;
    session *stay = heap_zeroed(1, sizeof *stay);
    stay->center = center;
    stay->id = (session_id){(uint32_t)place, center->last_serial};
    center->sessions[place] = stay;
    return stay;
}

/* Where it was saved or, if the content no longer has that zone, the start. */
static zone *home_of(const hub *center, const buffer *state)
{
    char id[ZONE_ID_SIZE];
    zone *place = NULL;
    if (state->size > 0 &&
        fray_character_zone(state->data, state->size, id, sizeof id) == FRAY_OK) {
        place = hub_find_zone(center, id);
    }
    return place != NULL ? place : hub_start_zone(center);
}

session *session_begin(connection *client, const stored_character *character)
{
    session *stay = enrol(client->center);
    stay->character = character->id;
    stay->account = character->account;
    stay->label = character->label;
    stay->name_digest = text_name_digest(stay->label.name);
    stay->origin = client->peer;
    stay->origin->sessions++;
    stay->who.rank = character->rank;
    stay->who.is_stored = character->id != 0;

    const buffer *state = &character->state;
    letter *arrival = state->size == 0
                          ? letter_make_text(LETTER_ARRIVE, stay->id, character->label.class_id)
                          : letter_make(LETTER_ARRIVE, stay->id, state->data, state->size);
    arrival->journey.is_new = state->size == 0;
    session_travel(stay, home_of(client->center, state), arrival);
    return stay;
}

void session_end(session *stay)
{
    hub *center = stay->center;
    party_remove(stay);
    stay->origin->sessions--;
    if (stay->character != 0) {
        center->ending_stamps[stay->character % HUB_ENDING_STAMPS] = ++center->endings;
    }
    center->sessions[stay->id.place] = NULL;
    center->session_count--;
    free(stay);
}

void session_travel(session *stay, zone *place, letter *note)
{
    stay->place = place;
    stay->pools.entity = (fray_entity){0};
    note->type = LETTER_ARRIVE;
    note->journey.who = stay->who;
    memcpy(note->journey.name, stay->label.name, sizeof note->journey.name);
    zone_post(place, note);
    party_touch(stay);
}

void session_announce(session *stay)
{
    const connection *client = stay->client;
    stay->who.client = client == NULL ? CLIENT_NONE : client->speech->kind;
    if (client != NULL) {
        stay->who.predicts = client->predicts;
        stay->who.is_behind = client->is_behind;
        stay->who.columns = client->columns;
        stay->who.rows = client->rows;
    }
    letter *note = letter_make(LETTER_PRESENCE, stay->id, NULL, 0);
    note->who = stay->who;
    zone_post(stay->place, note);
}

static void set_token(session *stay, const token_hash *token)
{
    stay->token = *token;
    if (stay->character != 0) {
        keeper_put(stay->center, stay->character, token, NULL);
    }
}

void session_attach(session *stay, connection *client, const token_hash *hash, const char *token)
{
    connection *former = stay->client;
    if (former != NULL) {
        former->playing = NULL;
        connection_expel(former, FRAY__FAILURE_CODE__FAILURE_CODE_REPLACED,
                         "Another connection has taken over this character.");
    }
    log_line(LOG_LEVEL_INFO, "%s %s from %s", stay->label.name,
             stay->who.attachment == 0 ? "joined" : "came back", client->peer->name);
    stay->client = client;
    client->playing = stay;
    stay->who.attachment++;
    stay->who.must_leave = false;
    set_token(stay, hash);
    session_announce(stay);
    party_touch(stay);
    client->speech->joined(client, token);
}

void session_detach(session *stay)
{
    /* A MUD client has no token, so its guest cannot come back. */
    stay->who.must_leave |= stay->character == 0 && stay->who.client == CLIENT_MUD;
    stay->client->playing = NULL;
    stay->client = NULL;
    stay->grace_ends = clock_now() + stay->center->options->grace;
    session_announce(stay);
    party_touch(stay);
}

void session_dismiss(session *stay)
{
    set_token(stay, &(token_hash){0});
    stay->who.must_leave = true;
    session_announce(stay);
    if (stay->client != NULL) {
        connection_close(stay->client);
    }
}

void session_sweep(hub *center, double now)
{
    for (session *stay = session_next(center, NULL); stay != NULL;
         stay = session_next(center, stay)) {
        if (stay->client == NULL && !stay->who.must_leave && now >= stay->grace_ends) {
            stay->who.must_leave = true;
            session_announce(stay);
        }
    }
}

session *session_next(const hub *center, const session *previous)
{
    size_t place = previous == NULL ? 0 : previous->id.place + 1;
    while (place < center->session_capacity && center->sessions[place] == NULL) {
        place++;
    }
    return place < center->session_capacity ? center->sessions[place] : NULL;
}

session *session_with_id(const hub *center, session_id id)
{
    session *stay = id.place < center->session_capacity ? center->sessions[id.place] : NULL;
    return stay != NULL && stay->id.serial == id.serial ? stay : NULL;
}

session *session_named(const hub *center, const char *name)
{
    uint32_t digest = text_name_digest(name);
    session *stay = session_next(center, NULL);
    while (stay != NULL &&
           (stay->name_digest != digest || !text_is_same_name(stay->label.name, name))) {
        stay = session_next(center, stay);
    }
    return stay;
}

void session_notify(const session *stay, const char *format, ...)
{
    if (stay->client == NULL) {
        return;
    }
    buffer text = {0};
    buffer prose = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_print_list(&text, format, arguments);
    va_end(arguments);
    prose_line(&prose, PROSE_WARNING, "%s", buffer_text(&text));
    stay->client->speech->prose(stay->client, buffer_text(&prose));
    buffer_free(&prose);
    buffer_free(&text);
}
