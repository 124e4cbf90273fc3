/* A player's character in a zone: its session, its orders and its saves. */
#include "server/zone/player.h"

#include "memory/heap.h"
#include "net/lists.h"

#include <stdlib.h>
#include <string.h>

/* In seconds. */
static const double save_interval = 2;
static const double max_combat_logout = 300;

/* In tiles: an order names what was in view when it was given, a moment ago. */
static const double view_slack = 2;

struct player *player_find(const struct zone *zone, int64_t character)
{
    return character == 0 ? NULL : id_map_find(&zone->by_character, character);
}

struct player *player_of_entity(const struct zone *zone, fray_entity entity)
{
    struct player *player =
        player_find(zone, (int64_t)fray_creature_user_data(zone->world, entity));
    return player != NULL && player->entity.id == entity.id ? player : NULL;
}

zone_message *zone_report(struct zone *zone, zone_message_type type, int64_t character,
                          const void *bytes, size_t size)
{
    zone_message *message = zone_message_create(type, character, bytes, size);
    queue_push(&zone->outbox, &message->link);
    return message;
}

zone_message *player_message(const struct player *player, zone_message_type type, const void *bytes,
                             size_t size)
{
    zone_message *message = zone_message_create(type, player->character, bytes, size);
    message->node = player->info.gateway;
    message->connection_serial = player->info.connection_serial;
    return message;
}

zone_message *player_send(struct zone *zone, const struct player *player, zone_message_type type,
                          const void *bytes, size_t size)
{
    zone_message *message = player_message(player, type, bytes, size);
    queue_push(&zone->outbox, &message->link);
    return message;
}

static void add_player(struct zone *zone, struct player *player)
{
    zone->players =
        heap_grow(zone->players, &zone->player_capacity, zone->player_count + 1, sizeof(void *));
    player->index = zone->player_count++;
    zone->players[player->index] = player;
    id_map_put(&zone->by_character, player->character, player);
    fray_creature_set_user_data(zone->world, player->entity, (uint64_t)player->character);
}

/* A character whose client has gone stops walking, talking and trading, but goes on with its fight.
 */
static void release_controls(struct zone *zone, const struct player *player)
{
    player_order(zone, player, (fray_order){.type = FRAY_ORDER_CANCEL_TRADE});
    fray_talk talk;
    if (fray_talk_get(zone->world, player->entity, &talk)) {
        player_order(zone, player, (fray_order){.type = FRAY_ORDER_REPLY});
    }
    if ((creature_of(zone->world, player->entity).flags & FRAY_IS_ATTACKING) == 0) {
        player_order(zone, player, (fray_order){.type = FRAY_ORDER_STOP});
    }
}

struct player *player_arrive(struct zone *zone, const zone_message *arrival)
{
    fray_entity entity = {0};
    recording_expect_player(zone);
    fray_status status = travel_arrive(zone, arrival, &entity);
    if (status != FRAY_OK) {
        const char *reason = fray_status_name(status);
        zone_report(zone, ZONE_MESSAGE_NOT_SPAWNED, arrival->character, reason, strlen(reason));
        return NULL;
    }
    struct player *player = heap_zeroed(1, sizeof *player);
    player->character = arrival->character;
    player->entity = entity;
    memcpy(player->name, arrival->transfer.name, sizeof player->name);
    add_player(zone, player);
    /* One that came with the world may have left its party, or lost its client, on the way. */
    player->info.party = creature_of(zone->world, entity).party;
    player_set_info(zone, player, arrival->transfer.info);
    if (arrival->transfer.entity.id != 0 && player->info.client == CLIENT_NONE) {
        release_controls(zone, player);
    }
    return player;
}

void player_free(struct zone *zone, struct player *player)
{
    struct player *last = zone->players[--zone->player_count];
    last->index = player->index;
    zone->players[last->index] = last;
    id_map_remove(&zone->by_character, player->character);
    snapshot_close(&player->stream);
    text_view_close(&player->text);
    buffer_free(&player->prose);
    buffer_free(&player->last_saved);
    free(player);
}

static void change_client(struct zone *zone, struct player *player, client_kind former)
{
    snapshot_close(&player->stream);
    text_view_close(&player->text);
    player->stream = snapshot_open(player->entity, zone->setup.view_distance);
    player->stream.own.predicts = player->info.predicts;
    player->stream.own.has_separate_inventory = player->info.has_separate_inventory;
    player->stream.reads_repeated_moves = player->info.reads_repeated_moves;
    player->text = text_view_open(player->entity, zone->setup.view_distance);
    player->is_walking = false;
    player->prose.size = 0;
    player->needs_full_state = true;
    if (former != CLIENT_NONE) {
        release_controls(zone, player);
    }
}

void player_set_info(struct zone *zone, struct player *player, session_info info)
{
    session_info was = player->info;
    player->info = info;
    if (info.gateway != was.gateway || info.connection_serial != was.connection_serial ||
        info.client != was.client) {
        change_client(zone, player, was.client);
    }
    if (info.party != was.party) {
        player_order(zone, player, (fray_order){.type = FRAY_ORDER_SET_PARTY, .value = info.party});
    }
    /*
     * A snapshot says whether a creature is hostile only when it comes into view. In a PvP zone a
     * change of party can alter that, so the view is sent again.
     */
    if (info.party_revision != was.party_revision &&
        fray_defs_zone(zone->content->defs, fray_world_zone(zone->world))->pvp) {
        snapshot_reset(&player->stream);
    }
    if (info.must_leave && !was.must_leave) {
        player->leave_by = zone->now + max_combat_logout;
    }
    player->stream.own.explains &= info.role >= ROLE_BUILDER;
}

fray_entity *player_nearby(struct zone *zone, const struct player *player, size_t *count)
{
    fray_point here = creature_of(zone->world, player->entity).position;
    double radius = zone->setup.view_distance;
    *count = fray_world_find_near(zone->world, here, radius, NULL, 0);
    fray_entity *found = arena_take(&zone->scratch, *count, sizeof *found);
    fray_world_find_near(zone->world, here, radius, found, *count);
    return found;
}

static bool sees(const struct zone *zone, const struct player *player, fray_entity entity)
{
    fray_point from = creature_of(zone->world, player->entity).position;
    fray_point to = creature_of(zone->world, entity).position;
    return fray_creature_exists(zone->world, entity) &&
           !fray_creature_is_hidden_from(zone->world, entity, player->entity) &&
           fray_world_distance(zone->world, from, to) <= zone->setup.view_distance + view_slack;
}

/* A client names a door by its number, and the world by its id. */
static const char *door_id(const struct zone *zone, int64_t number)
{
    const fray_zone_def *def = fray_defs_zone(zone->content->defs, fray_world_zone(zone->world));
    return number >= 1 && (size_t)number <= def->door_count ? def->doors[number - 1].id : NULL;
}

fray_refusal player_order(struct zone *zone, const struct player *player, fray_order order)
{
    if (order.target.id != 0 && !sees(zone, player, order.target)) {
        return FRAY_REFUSAL_STALE_TARGET;
    }
    /* To the world, 0 accepts whatever is on offer by then, which the other could swap. */
    if (order.type == FRAY_ORDER_ACCEPT_TRADE && order.value == 0) {
        return FRAY_REFUSAL_STALE_CHOICE;
    }
    if (order.type == FRAY_ORDER_OPEN_DOOR || order.type == FRAY_ORDER_CLOSE_DOOR) {
        order.name = door_id(zone, order.value);
        order.value = 0;
    }
    order.actor = player->entity;
    fray_status status = recorder_submit(zone->recording, zone->world, &order);
    if (status == FRAY_OK) {
        return FRAY_REFUSAL_NONE;
    }
    return status == FRAY_ERROR_ARGUMENT ? FRAY_REFUSAL_UNKNOWN : FRAY_REFUSAL_LIMIT;
}

bool player_save(struct zone *zone, struct player *player)
{
    const fray_buffer *saved = &zone->saved;
    buffer *last = &player->last_saved;
    if (fray_character_save(zone->world, player->entity, &zone->saved) != FRAY_OK) {
        return false;
    }
    if (saved->size != last->size || memcmp(saved->data, last->data, last->size) != 0) {
        last->size = 0;
        buffer_add(last, saved->data, saved->size);
        zone_report(zone, ZONE_MESSAGE_SAVED, player->character, saved->data, saved->size);
    }
    return true;
}

/* One who is knocked out is no longer in combat, but can still be finished off. */
static bool may_leave(const struct zone *zone, const struct player *player)
{
    fray_creature self = creature_of(zone->world, player->entity);
    return self.combat == FRAY_COMBAT_OUT && self.posture != FRAY_POSTURE_UNCONSCIOUS;
}

void player_autosave_or_leave(struct zone *zone, struct player *player)
{
    if (player->info.must_leave && (may_leave(zone, player) || zone->now >= player->leave_by)) {
        travel_depart(zone, player->entity, 0, NULL);
    } else if (player->character > 0 && zone->now >= player->next_save) {
        player->next_save = zone->now + save_interval;
        player_save(zone, player);
    }
}
