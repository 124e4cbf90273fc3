/* A player's character in a zone: its orders, its snapshots and its saves. */
#include "server/zone/player.h"

#include "memory/heap.h"
#include "net/catalog.h"
#include "net/lists.h"

#include <stdlib.h>
#include <string.h>

/* In seconds. */
static const double save_interval = 2;
static const double vitals_interval = 0.5;
static const double longest_stay = 300;

/* In tiles: an order names what was in view when it was given, a moment ago. */
static const double view_slack = 2;

player *player_find(const zone *place, session_id session)
{
    player *someone = session.place < place->place_capacity ? place->by_place[session.place] : NULL;
    return someone != NULL && someone->session.serial == session.serial ? someone : NULL;
}

player *player_of_entity(const zone *place, fray_entity entity)
{
    uint64_t data = fray_creature_user_data(place->world, entity);
    player *someone = player_find(place, (session_id){(uint32_t)data, (uint32_t)(data >> 32)});
    return someone != NULL && someone->entity.id == entity.id ? someone : NULL;
}

letter *player_write(zone *place, const player *someone, letter_type type, const void *bytes,
                     size_t size)
{
    letter *note = letter_make(type, someone->session, bytes, size);
    note->attachment = someone->who.attachment;
    queue_push(&place->outbox, &note->link);
    return note;
}

static void enlist(zone *place, player *someone)
{
    session_id session = someone->session;
    place->players =
        heap_grow(place->players, &place->player_capacity, place->player_count + 1, sizeof(void *));
    place->by_place =
        heap_grow(place->by_place, &place->place_capacity, session.place + 1, sizeof(void *));
    someone->position = place->player_count++;
    place->players[someone->position] = someone;
    place->by_place[session.place] = someone;
    fray_creature_set_user_data(place->world, someone->entity,
                                (uint64_t)session.serial << 32 | session.place);
}

player *player_arrive(zone *place, const letter *arrival)
{
    fray_entity entity = {0};
    fray_status status = travel_arrive(place, arrival, &entity);
    if (status != FRAY_OK) {
        letter *note =
            letter_make_text(LETTER_REJECTED, arrival->session, fray_status_name(status));
        queue_push(&place->outbox, &note->link);
        return NULL;
    }
    player *someone = heap_zeroed(1, sizeof *someone);
    someone->session = arrival->session;
    someone->entity = entity;
    memcpy(someone->name, arrival->journey.name, sizeof someone->name);
    enlist(place, someone);
    player_set_presence(place, someone, arrival->journey.who);
    return someone;
}

void player_free(zone *place, player *someone)
{
    player *last = place->players[--place->player_count];
    last->position = someone->position;
    place->players[last->position] = last;
    place->by_place[someone->session.place] = NULL;
    snapshot_close(&someone->stream);
    reader_close(&someone->mud);
    buffer_free(&someone->prose);
    buffer_free(&someone->last_saved);
    free(someone);
}

/* With nobody at the controls it stops walking and talking, but goes on with its fight. */
static void let_go(zone *place, const player *someone)
{
    fray_talk talk;
    if (fray_talk_get(place->world, someone->entity, &talk)) {
        player_order(place, someone, (fray_order){.type = FRAY_ORDER_REPLY});
    }
    if ((creature_of(place->world, someone->entity).flags & FRAY_IS_ATTACKING) == 0) {
        player_order(place, someone, (fray_order){.type = FRAY_ORDER_STOP});
    }
}

static void change_client(zone *place, player *someone, client_kind former)
{
    snapshot_close(&someone->stream);
    reader_close(&someone->mud);
    someone->stream = snapshot_open(someone->entity, place->setup.view_distance);
    someone->stream.player.predicts = someone->who.predicts;
    someone->mud = reader_open(someone->entity, place->setup.view_distance);
    someone->prose.size = 0;
    someone->needs_greeting = true;
    if (former != CLIENT_NONE) {
        let_go(place, someone);
    }
}

void player_set_presence(zone *place, player *someone, presence who)
{
    presence was = someone->who;
    someone->who = who;
    if (who.attachment != was.attachment || who.client != was.client) {
        change_client(place, someone, was.client);
    }
    if (who.party != was.party) {
        player_order(place, someone,
                     (fray_order){.type = FRAY_ORDER_SET_PARTY, .value = who.party});
    }
    /* Who is hostile is told on entry, and only here can a party change that. */
    if (who.party_revision != was.party_revision &&
        fray_defs_zone(place->content->defs, fray_world_zone(place->world))->pvp) {
        snapshot_reset(&someone->stream);
    }
    if (who.must_leave && !was.must_leave) {
        someone->leave_by = place->now + longest_stay;
    }
    someone->stream.player.explains &= who.rank >= ROLE_BUILDER;
}

fray_entity *player_surroundings(zone *place, const player *someone, size_t *count)
{
    fray_point here = creature_of(place->world, someone->entity).position;
    double radius = place->setup.view_distance;
    *count = fray_world_find_near(place->world, here, radius, NULL, 0);
    fray_entity *found = arena_take(&place->scratch, *count, sizeof *found);
    fray_world_find_near(place->world, here, radius, found, *count);
    return found;
}

static bool sees(const zone *place, const player *someone, fray_entity entity)
{
    fray_point from = creature_of(place->world, someone->entity).position;
    fray_point to = creature_of(place->world, entity).position;
    return fray_creature_exists(place->world, entity) &&
           fray_world_distance(place->world, from, to) <= place->setup.view_distance + view_slack;
}

fray_refusal player_order(zone *place, const player *someone, fray_order order)
{
    if (order.target.id != 0 && !sees(place, someone, order.target)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    order.actor = someone->entity;
    fray_status status = recorder_submit(place->recording, place->world, &order);
    if (status == FRAY_OK) {
        return FRAY_REFUSAL_NONE;
    }
    return status == FRAY_ERROR_ARGUMENT ? FRAY_REFUSAL_UNKNOWN : FRAY_REFUSAL_LIMIT;
}

static void send_zone(zone *place, const player *someone)
{
    if (place->ground.size == 0) {
        const buffer *art = &place->content->art[fray_world_zone(place->world) - 1];
        catalog_write_ground(&place->ground, place->world);
        buffer_add(&place->ground, art->data, art->size);
    }
    buffer *message = &place->message;
    message->size = 0;
    catalog_write_zone(message, place->world, &place->ground, someone->entity,
                       place->setup.view_distance);
    player_write(place, someone, LETTER_MESSAGE, message->data, message->size)->content =
        edition_hold(place->content);
}

static void send_snapshot(zone *place, player *someone)
{
    if (someone->needs_greeting) {
        send_zone(place, someone);
        snapshot_reset(&someone->stream);
        someone->stream.held.size = 0;
    }
    if (someone->who.is_behind) {
        snapshot_skip(&someone->stream, &place->stage);
        return;
    }
    place->message.size = 0;
    snapshot_write(&someone->stream, &place->stage, &place->message);
    player_write(place, someone, LETTER_MESSAGE, place->message.data, place->message.size);
}

static void send_vitals(zone *place, player *someone)
{
    fray_creature self = creature_of(place->world, someone->entity);
    someone->next_vitals = place->now + vitals_interval;
    player_write(place, someone, LETTER_VITALS, NULL, 0)->pools =
        (vitals){someone->entity, scene_points_up(self.hp), scene_points_up(self.hp_max),
                 scene_points_down(self.mp), scene_points_down(self.mp_max)};
}

void player_inform(zone *place, player *someone)
{
    arena_reset(&place->scratch);
    if (someone->who.client == CLIENT_WEB) {
        send_snapshot(place, someone);
    } else if (someone->who.client == CLIENT_MUD) {
        reader_tell(place, someone);
    }
    someone->needs_greeting = false;
    if (someone->prose.size > 0) {
        player_write(place, someone, LETTER_PROSE, someone->prose.data, someone->prose.size);
        someone->prose.size = 0;
    }
    if (someone->who.party != 0 && place->now >= someone->next_vitals) {
        send_vitals(place, someone);
    }
}

void player_save(zone *place, player *someone)
{
    const fray_buffer *saved = &place->saved;
    buffer *last = &someone->last_saved;
    if (fray_character_save(place->world, someone->entity, &place->saved) != FRAY_OK ||
        (saved->size == last->size && memcmp(saved->data, last->data, last->size) == 0)) {
        return;
    }
    last->size = 0;
    buffer_add(last, saved->data, saved->size);
    player_write(place, someone, LETTER_SAVED, saved->data, saved->size);
}

void player_keep(zone *place, player *someone)
{
    if (someone->who.must_leave &&
        (creature_of(place->world, someone->entity).combat == FRAY_COMBAT_OUT ||
         place->now >= someone->leave_by)) {
        travel_depart(place, someone->entity, 0, NULL);
    } else if (someone->who.is_stored && place->now >= someone->next_save) {
        someone->next_save = place->now + save_interval;
        player_save(place, someone);
    }
}
