/* What each player is sent after a step: a snapshot for a browser, prose for a MUD client. */
#include "server/tick/output.h"

#include "memory/heap.h"
#include "net/catalog.h"
#include "net/lists.h"
#include "server/commands/commands.h"
#include "server/mud/narration.h"

#include <stdlib.h>

static const double vitals_interval = 0.5; /* seconds between updates to a player's party */

static void send_zone(struct zone *zone, const struct player *player)
{
    if (zone->zone_fields.size == 0) {
        const buffer *art = &zone->content->art[fray_world_zone(zone->world) - 1];
        catalog_write_ground(&zone->zone_fields, zone->world);
        buffer_add(&zone->zone_fields, art->data, art->size);
    }
    buffer *packet = &zone->packet;
    packet->size = 0;
    catalog_write_zone(packet, zone->world, &zone->zone_fields, player->entity,
                       zone->setup.view_distance);
    player_send(zone, player, ZONE_MESSAGE_PACKET, packet->data, packet->size)->content =
        content_version_retain(zone->content);
}

static void send_snapshot(struct zone *zone, struct player *player)
{
    if (player->needs_full_state) {
        send_zone(zone, player);
        snapshot_reset(&player->stream);
        player->stream.deferred.size = 0;
    }
    if (player->info.is_behind) {
        snapshot_skip(&player->stream, &zone->scene, &zone->work);
        return;
    }
    zone->packet.size = 0;
    snapshot_write(&player->stream, &zone->scene, &zone->work, &zone->packet);
    player_send(zone, player, ZONE_MESSAGE_PACKET, zone->packet.data, zone->packet.size);
}

static void send_vitals(struct zone *zone, struct player *player)
{
    fray_creature self = creature_of(zone->world, player->entity);
    player->next_vitals = zone->now + vitals_interval;
    player_send(zone, player, ZONE_MESSAGE_VITALS, NULL, 0)->vitals =
        (party_vitals){player->entity, scene_points_up(self.hp), scene_points_up(self.hp_max),
                       scene_points_down(self.mp), scene_points_down(self.mp_max)};
}

static void send_to_player(struct zone *zone, struct player *player)
{
    arena_reset(&zone->scratch);
    teleport_report(zone, player);
    if (player->info.client == CLIENT_WEB) {
        send_snapshot(zone, player);
    } else if (player->info.client == CLIENT_MUD) {
        narration_send(zone, player);
    }
    player->needs_full_state = false;
    if (player->prose.size > 0) {
        player_send(zone, player, ZONE_MESSAGE_PROSE, player->prose.data, player->prose.size);
        player->prose.size = 0;
    }
    if (player->info.party != 0 && zone->now >= player->next_vitals) {
        send_vitals(zone, player);
    }
}

static void read_scene(struct zone *zone)
{
    arena_reset(&zone->scratch);
    fray_entity *viewers = arena_take(&zone->scratch, zone->player_count, sizeof *viewers);
    for (size_t i = 0; i < zone->player_count; i++) {
        viewers[i] = zone->players[i]->entity;
    }
    scene_read_around(&zone->scene, zone->world, viewers, zone->player_count,
                      view_outer_distance(zone->setup.view_distance));
    zone->scene.fills_texts = zone->content->needs_filled_texts;
}

static int compare_keys(const void *first, const void *second)
{
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Players are sorted by position, so that what neighbours both see is still in the CPU cache. */
void output_send(struct zone *zone)
{
    if (zone->player_count == 0) {
        return;
    }
    read_scene(zone);
    uint64_t *send_order =
        HEAP_RESERVE(zone->send_order, zone->send_order_capacity, zone->player_count);
    for (size_t i = 0; i < zone->player_count; i++) {
        const scene_body *body = scene_find(&zone->scene, zone->players[i]->entity);
        send_order[i] = (uint64_t)(body == NULL ? 0 : body->rank) << 32 | i;
    }
    qsort(send_order, zone->player_count, sizeof *send_order, compare_keys);
    for (size_t i = 0; i < zone->player_count; i++) {
        send_to_player(zone, zone->players[(uint32_t)send_order[i]]);
    }
}
