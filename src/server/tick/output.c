/* What each player is sent after a step: a snapshot for a browser, prose for a MUD client. */
#include "server/tick/output.h"

#include "memory/cache.h"
#include "memory/heap.h"
#include "net/catalog.h"
#include "net/lists.h"
#include "server/base/scheduler.h"
#include "server/commands/commands.h"
#include "server/mud/narration.h"

enum {
    BATCH_SIZE = 32 /* players whose snapshots one thread writes and posts together */
};

static const double vitals_interval = 0.5; /* seconds between updates to a player's party */

/*
 * Seconds. A hub that sends more slowly than zones write would otherwise fall ever further behind,
 * and read its sockets ever more rarely.
 */
static const double max_hub_delay = 0.25;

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

static void send_vitals(struct zone *zone, struct player *player)
{
    fray_creature self = creature_of(zone->world, player->entity);
    player->next_vitals = zone->now + vitals_interval;
    player_send(zone, player, ZONE_MESSAGE_VITALS, NULL, 0)->vitals =
        (party_vitals){player->entity, scene_points_up(self.hp), scene_points_up(self.hp_max),
                       scene_points_down(self.mp), scene_points_down(self.mp_max)};
}

static void send_first(struct zone *zone, struct player *player)
{
    arena_reset(&zone->scratch);
    teleport_report(zone, player);
    if (player->info.client == CLIENT_WEB && player->needs_full_state) {
        send_zone(zone, player);
        snapshot_reset(&player->stream);
        player->stream.deferred.size = 0;
    } else if (player->info.client == CLIENT_MUD) {
        narration_send(zone, player);
    }
    player->needs_full_state = false;
}

static void send_last(struct zone *zone, struct player *player)
{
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

static void write_snapshot(const struct zone *zone, struct player *player, snapshot_writer *writer,
                           queue *packets)
{
    const struct scene *scene = &zone->scene;
    buffer *packet = &writer->packet;
    if (player->info.is_behind || zone->is_hub_behind) {
        snapshot_skip(&player->stream, scene, &writer->work);
        return;
    }
    packet->size = 0;
    snapshot_write(&player->stream, scene, &writer->work, packet);
    queue_push(packets,
               &player_message(player, ZONE_MESSAGE_PACKET, packet->data, packet->size)->link);
}

static struct player *player_in_turn(const struct zone *zone, size_t turn)
{
    return zone->players[zone->scene.viewers.indexes[turn]];
}

/* Only within the batch, since another thread may be changing the streams of the next. */
static void prefetch_after(const struct zone *zone, size_t turn, size_t end)
{
    if (turn + 1 < end) {
        snapshot_prefetch(&player_in_turn(zone, turn + 1)->stream);
    }
    if (turn + 2 < end) {
        cache_prefetch(player_in_turn(zone, turn + 2), offsetof(struct player, text));
    }
}

/*
 * On any thread, beside other batches. It changes only its own players' streams and its own writer.
 * The hub can send one batch while the next is being written.
 */
static void send_batch(void *context, size_t batch, size_t worker)
{
    const struct zone *zone = context;
    size_t first = batch * BATCH_SIZE;
    size_t end = first + BATCH_SIZE < zone->player_count ? first + BATCH_SIZE : zone->player_count;
    queue packets = {0};
    for (size_t turn = first; turn < end; turn++) {
        struct player *player = player_in_turn(zone, turn);
        prefetch_after(zone, turn, end);
        if (player->info.client == CLIENT_WEB) {
            write_snapshot(zone, player, &zone->writers[worker], &packets);
        }
    }
    mailbox_post_all(zone->setup.hub, &packets);
}

static void send_snapshots(struct zone *zone)
{
    size_t batches = (zone->player_count + BATCH_SIZE - 1) / BATCH_SIZE;
    HEAP_RESERVE(zone->writers, zone->writer_capacity, batches);
    scheduler_share(batches, send_batch, zone);
}

void output_send(struct zone *zone)
{
    if (zone->player_count == 0) {
        return;
    }
    zone->is_hub_behind = mailbox_delay(zone->setup.hub) > max_hub_delay;
    read_scene(zone);
    for (size_t i = 0; i < zone->player_count; i++) {
        send_first(zone, zone->players[i]);
    }
    /* A Zone message, and the saves of a trade, must reach the hub before the snapshot does. */
    mailbox_post_all(zone->setup.hub, &zone->outbox);
    send_snapshots(zone);
    for (size_t i = 0; i < zone->player_count; i++) {
        send_last(zone, zone->players[i]);
    }
}
