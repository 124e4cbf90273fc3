/* The hub's list of zones, and what it does with their letters. */
#include "server/hub/session.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/hub/party.h"

#include <string.h>

zone *hub_find_zone(const hub *center, const char *id)
{
    for (size_t i = 0; i < center->zone_count; i++) {
        if (fray_id_compare(zone_id(center->zones[i]), id) == 0) {
            return center->zones[i];
        }
    }
    return NULL;
}

zone *hub_start_zone(const hub *center)
{
    const fray_defs *defs = center->content->defs;
    const char *id = fray_defs_settings(defs)->start_zone;
    return hub_find_zone(center, id != NULL ? id : fray_defs_id(defs, FRAY_KIND_ZONE, 1));
}

void hub_add_zone(hub *center, zone *place)
{
    center->zones =
        heap_grow(center->zones, &center->zone_capacity, center->zone_count + 1, sizeof(void *));
    center->zones[center->zone_count++] = place;
    if (center->tickers != NULL) {
        pacer_add(center->tickers, zone_tick, place);
    }
}

static void store(const session *stay, const letter *state)
{
    if (stay->character != 0) {
        keeper_put(stay->center, stay->character, &stay->token, state);
    }
}

/* Each of these takes its letter. */

static void read_departure(session *stay, letter *note)
{
    store(stay, note);
    if (note->journey.zone != NULL) {
        session_travel(stay, hub_find_zone(stay->center, note->journey.zone), note);
    } else if (stay->client != NULL) {
        session_travel(stay, stay->place, note); /* its player came back as it was leaving */
    } else {
        log_line(LOG_LEVEL_INFO, "%s left", stay->label.name);
        session_end(stay);
        letter_free(note);
    }
}

static void read_rejection(session *stay, letter *note)
{
    const char *reason = (const char *)note->bytes;
    log_line(LOG_LEVEL_ERROR, "%s cannot enter zone %s: %s", stay->label.name, zone_id(stay->place),
             reason);
    if (stay->client != NULL) {
        connection_expel(stay->client, FRAY__FAILURE_CODE__FAILURE_CODE_UNAVAILABLE,
                         "This character cannot enter the world: %s.", reason);
    }
    session_end(stay);
    letter_free(note);
}

static void read_news(session *stay, letter *note)
{
    if (note->type == LETTER_SAVED) {
        store(stay, note);
    } else if (memcmp(&stay->pools, &note->pools, sizeof stay->pools) != 0) {
        stay->pools = note->pools;
        party_touch(stay);
    }
    letter_free(note);
}

static void read_output(const session *stay, letter *note)
{
    connection *client = stay->client;
    if (client == NULL || note->attachment != stay->who.attachment) {
        letter_free(note);
    } else if (note->type == LETTER_HEARD) {
        client->speech->chat(client,
                             &(chat_line){FRAY__CHANNEL__CHANNEL_SAY, note->speaker.name, "",
                                          (const char *)note->bytes, note->speaker.entity});
        letter_free(note);
    } else if (note->type == LETTER_PROSE) {
        client->speech->prose(client, (const char *)note->bytes);
        letter_free(note);
    } else {
        client->speech->deliver(client, note);
    }
}

static void read_letter(hub *center, letter *note)
{
    session *stay = session_with_id(center, note->session);
    if (note->type == LETTER_LEFT && note->session.serial == 0) {
        note->type = LETTER_ARRIVE;
        zone_post(hub_find_zone(center, note->journey.zone), note);
    } else if (stay == NULL) {
        letter_free(note);
    } else if (note->type == LETTER_LEFT) {
        read_departure(stay, note);
    } else if (note->type == LETTER_COMMAND || note->type == LETTER_SAY) {
        zone_post(stay->place, note);
    } else if (note->type == LETTER_REJECTED) {
        read_rejection(stay, note);
    } else if (note->type == LETTER_SAVED || note->type == LETTER_VITALS) {
        read_news(stay, note);
    } else {
        read_output(stay, note);
    }
}

void hub_read_letters(hub *center)
{
    queue letters = mailbox_collect(&center->letters);
    while (letters.first != NULL) {
        read_letter(center, queue_pop(&letters));
    }
}
