/* A zone's tick: letters in, one step of its world, letters out. */
#include "server/zone/player.h"

#include "memory/heap.h"
#include "net/lists.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/mud/commands.h"
#include "server/zone/recording.h"

#include <stdlib.h>
#include <string.h>

static void end_phase(void *context, fray_phase phase)
{
    zone *place = context;
    timing_end_phase(&place->timing, (int)phase);
}

zone *zone_create(edition *content, fray_def def, const zone_setup *setup, fray_status *status)
{
    zone *place = heap_zeroed(1, sizeof *place);
    place->id = heap_text(fray_defs_id(content->defs, FRAY_KIND_ZONE, def));
    place->setup = *setup;
    place->content = edition_hold(content);
    place->timing.last_tick = clock_now();
    mailbox_open(&place->inbox, NULL, NULL);

    fray_host host = fray_host_defaults();
    host.context = place;
    host.phase_done = end_phase;
    fray_world_def world = fray_world_defaults();
    world.defs = content->defs;
    world.zone = def;
    world.seed = setup->seed + def;
    world.tick_rate = setup->tick_rate;
    world.start_hour = setup->start_hour;
    world.host = &host;
    *status = recording_open(setup, content, place->id, &place->recording);
    if (*status == FRAY_OK) {
        *status = recorder_create_world(place->recording, &world, &place->world);
    }
    if (*status != FRAY_OK) {
        zone_destroy(place);
        return NULL;
    }
    return place;
}

void zone_destroy(zone *place)
{
    queue unread = mailbox_collect(&place->inbox);
    letter_free_all(&unread);
    while (place->player_count > 0) {
        player_free(place, place->players[0]);
    }
    mailbox_close(&place->inbox);
    recorder_close(place->recording);
    fray_world_destroy(place->world);
    edition_release(place->content);
    scene_free(&place->stage);
    arena_free(&place->scratch);
    buffer_free(&place->ground);
    buffer_free(&place->message);
    fray_buffer_free(&place->saved);
    free(place->players);
    free(place->by_place);
    free(place->turns);
    free(place->id);
    free(place);
}

void zone_post(zone *place, letter *note)
{
    mailbox_post(&place->inbox, &note->link);
}

const char *zone_id(const zone *place)
{
    return place->id;
}

const zone_timing *zone_timings(const zone *place)
{
    return &place->timing;
}

static void reload(zone *place, edition *content)
{
    fray_status status =
        recorder_reload(place->recording, place->world, recording_content(&place->setup, content));
    if (status != FRAY_OK) {
        log_line(LOG_LEVEL_ERROR, "zone %s keeps its old content: %s", place->id,
                 fray_status_name(status));
        return;
    }
    edition_release(place->content);
    place->content = edition_hold(content);
    place->ground.size = 0;
    for (size_t i = 0; i < place->player_count; i++) {
        player *someone = place->players[i];
        someone->needs_greeting |= someone->who.client == CLIENT_WEB;
    }
}

static void take_orders(zone *place, player *someone, const letter *note)
{
    for (size_t at = 0; at < note->size; at += sizeof(fray_order)) {
        fray_order order;
        memcpy(&order, note->bytes + at, sizeof order);
        fray_refusal refusal = player_order(place, someone, order);
        if (refusal != FRAY_REFUSAL_NONE) {
            snapshot_refuse(&someone->stream, order.id, refusal);
        }
    }
}

static void say(zone *place, const player *speaker, const letter *words)
{
    size_t count = 0;
    const fray_entity *near = player_surroundings(place, speaker, &count);
    for (size_t i = 0; i < count; i++) {
        const player *hearer = player_of_entity(place, near[i]);
        if (hearer != NULL && hearer->who.client != CLIENT_NONE) {
            letter *heard = player_write(place, hearer, LETTER_HEARD, words->bytes, words->size);
            heard->speaker.entity = speaker->entity;
            memcpy(heard->speaker.name, speaker->name, sizeof speaker->name);
        }
    }
}

static void read_from_player(zone *place, player *someone, letter *note)
{
    switch (note->type) {
    case LETTER_PRESENCE:
        player_set_presence(place, someone, note->who);
        break;
    case LETTER_ORDERS:
        take_orders(place, someone, note);
        break;
    case LETTER_SELECT:
        someone->stream.player.selected = note->selection.entity;
        someone->stream.player.explains =
            note->selection.explains && someone->who.rank >= ROLE_BUILDER;
        break;
    case LETTER_COMMAND:
        command_run(place, someone, (char *)note->bytes);
        break;
    case LETTER_SAY:
        say(place, someone, note);
        break;
    default:
        break;
    }
}

static void read_letter(zone *place, letter *note)
{
    player *someone = player_find(place, note->session);
    if (note->type == LETTER_RELOAD) {
        reload(place, note->content);
    } else if (note->type == LETTER_ARRIVE && note->session.serial == 0) {
        fray_entity npc;
        travel_arrive(place, note, &npc);
    } else if (note->type == LETTER_ARRIVE) {
        player_arrive(place, note);
    } else if (someone != NULL) {
        read_from_player(place, someone, note);
    } else if (note->type == LETTER_COMMAND || note->type == LETTER_SAY) {
        /* It was typed as the character was leaving, and the hub knows where to. */
        queue_push(&place->outbox,
                   &letter_make(note->type, note->session, note->bytes, note->size)->link);
    }
}

static void read_letters(zone *place)
{
    queue letters = mailbox_collect(&place->inbox);
    for (letter *note = queue_pop(&letters); note != NULL; note = queue_pop(&letters)) {
        arena_reset(&place->scratch);
        read_letter(place, note);
        letter_free(note);
    }
}

static void step(zone *place)
{
    fray_status status = recorder_step(place->recording, place->world);
    if (status != FRAY_OK) {
        log_line(LOG_LEVEL_ERROR, "zone %s: %s", place->id, fray_status_name(status));
    }
    size_t count = 0;
    const fray_event *events = fray_world_events(place->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_TILE) {
            place->ground.size = 0;
        }
    }
}

static int compare_turns(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Neighbours take their turns together, while what they both see is still in the cache. */
static void inform_players(zone *place)
{
    if (place->player_count == 0) {
        return;
    }
    scene_read(&place->stage, place->world);
    uint64_t *turns = HEAP_RESERVE(place->turns, place->turn_capacity, place->player_count);
    for (size_t i = 0; i < place->player_count; i++) {
        const scene_body *body = scene_find(&place->stage, place->players[i]->entity);
        turns[i] = (uint64_t)(body == NULL ? 0 : body->rank) << 32 | i;
    }
    qsort(turns, place->player_count, sizeof *turns, compare_turns);
    for (size_t i = 0; i < place->player_count; i++) {
        player_inform(place, place->players[(uint32_t)turns[i]]);
    }
}

static void follow_warps(zone *place)
{
    size_t count = 0;
    const fray_event *events = fray_world_events(place->world, &count);
    for (size_t i = 0; i < count; i++) {
        if (events[i].type == FRAY_EVENT_WARP) {
            travel_depart(place, events[i].target, (fray_def)events[i].value, &events[i].point);
        }
    }
}

static void keep_players(zone *place)
{
    /* Backward, because one who leaves is replaced by the last. */
    for (size_t i = place->player_count; i-- > 0;) {
        player_keep(place, place->players[i]);
    }
    place->timing.players = (uint32_t)place->player_count;
    place->timing.hour = fray_world_hour(place->world);
    place->timing.creatures = fray_world_population(place->world);
}

void zone_tick(void *context)
{
    zone *place = context;
    timing_start_tick(&place->timing);
    place->now = place->timing.tick_start;
    read_letters(place);
    timing_end_phase(&place->timing, TIMING_LETTERS);
    step(place);
    inform_players(place);
    timing_end_phase(&place->timing, TIMING_SNAPSHOTS);
    follow_warps(place);
    keep_players(place);
    timing_end_phase(&place->timing, TIMING_SAVES);
    timing_end_tick(&place->timing);
    mailbox_post_all(place->setup.hub, &place->outbox);
}

void zone_finish(zone *place)
{
    read_letters(place);
    for (size_t i = 0; i < place->player_count; i++) {
        player_save(place, place->players[i]);
    }
    mailbox_post_all(place->setup.hub, &place->outbox);
}
