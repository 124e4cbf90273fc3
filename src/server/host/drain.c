/* A draining host's side of moving its zones away. */
#include "server/host/move.h"

#include "net/arena.h"
#include "net/wire.h"
#include "server/base/log.h"
#include "server/bus/bodies.h"
#include "server/host/placement.h"

#include <inttypes.h>

enum {
    MAX_MOVES = 4 /* at once, so that no zone's pause is spent waiting for the others */
};

/* Waits for the zone's last saves. Without them a trade could be half in the database. */
typedef struct offer_job {
    host_job base;
    zone_move *move;
    buffer world;
} offer_job;

static int64_t load_of(const cluster_peer *node)
{
    return node->record.players + STORAGE_ZONE_WEIGHT * node->record.zones;
}

/* The least loaded host that runs this content, or null. */
static cluster_peer *choose_host(const struct cluster *cluster, const content_version *content)
{
    cluster_peer *best = NULL;
    for (cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        bool fits = node->record.content == content->digest &&
                    node->record.simulation == cluster->self.simulation;
        if (cluster_takes_zones(node) && fits && (best == NULL || load_of(node) < load_of(best))) {
            best = node;
        }
    }
    return best;
}

/* Gives the zone up without its state. Its players enter it again wherever it next starts. */
static void move_cold(struct host *host, zone_move *move, const char *reason)
{
    log_line(LOG_LEVEL_WARNING, "zone %s starts afresh on another host: %s", zone_id(move->zone),
             reason);
    host->zones_moved_cold++;
    move_reenter(host, move);
    placement_close_zone(host, move->zone);
    move_end(host, move);
}

static Fray__Cluster__OfferedPlayer *describe(const struct resident *resident, arena *scratch)
{
    Fray__Cluster__OfferedPlayer *player = arena_take(scratch, 1, sizeof *player);
    fray__cluster__offered_player__init(player);
    player->character = resident->character;
    player->epoch = resident->epoch;
    player->revision = resident->revision;
    player->name = wire_text(resident->name);
    player->class_id = wire_text(resident->class_id);
    player->entity = zone_frozen_entity(resident->zone, resident->character).id;
    player->info = body_write_info(&resident->info, scratch);
    return player;
}

static void send_offer(struct host *host, const zone_move *move, const buffer *world)
{
    arena scratch = {0};
    Fray__Cluster__ZoneOffer offer = FRAY__CLUSTER__ZONE_OFFER__INIT;
    offer.zone = wire_text(zone_id(move->zone));
    offer.copy = zone_row_of(move->zone)->copy;
    offer.epoch = zone_row_of(move->zone)->epoch;
    offer.content = zone_frozen_content(move->zone)->digest;
    offer.simulation = host->cluster->self.simulation;
    offer.world = (ProtobufCBinaryData){world->size, world->data};
    offer.players = arena_take(&scratch, host->residents.count, sizeof(void *));
    for (struct resident *each = NULL; (each = move_next_resident(host, move, each)) != NULL;) {
        offer.players[offer.n_players++] = describe(each, &scratch);
    }
    buffer packed = {0};
    wire_add_fields(&packed, &offer.base);
    cluster_send(host->cluster, move->other,
                 zone_message_create(ZONE_MESSAGE_ZONE_OFFER, 0, packed.data, packed.size));
    buffer_free(&packed);
    arena_free(&scratch);
}

static bool finish_offer(host_job *job, struct host *host)
{
    const offer_job *offer = (offer_job *)job;
    zone_move *move = offer->move;
    cluster_peer *target = choose_host(host->cluster, zone_frozen_content(move->zone));
    if (target == NULL || offer->world.size == 0) {
        move_cold(host, move,
                  target == NULL ? "none has its content and simulation version"
                                 : "there is not enough memory to save it");
        drain_advance(host);
        return true;
    }
    /* Until the next flush reads the real figures. */
    target->record.zones++;
    target->record.players += zone_timings(move->zone)->players;
    move->other = target->record.id;
    send_offer(host, move, &offer->world);
    return true;
}

static void release_offer(host_job *job)
{
    buffer_free(&((offer_job *)job)->world);
}

void drain_read_frozen(struct host *host, const zone_message *frozen)
{
    static const host_job_type type = {sizeof(offer_job), NULL, finish_offer, release_offer};
    zone_move *move = move_find(host, zone_id(frozen->frozen), zone_row_of(frozen->frozen)->copy);
    offer_job *offer = host_job_after_flush(host, &type);
    offer->move = move;
    buffer_add(&offer->world, frozen->bytes, frozen->size);
}

void drain_read_answer(struct host *host, const zone_message *answer)
{
    zone_move *move = move_find(host, (const char *)answer->bytes, answer->place.copy);
    if (move == NULL || move->is_coming || move->other != answer->node) {
        return;
    }
    if (answer->type == ZONE_MESSAGE_ZONE_REFUSED) {
        move_cold(host, move, "the host that it was offered to cannot take it");
    } else {
        log_line(LOG_LEVEL_INFO, "zone %s has moved to node %" PRId64, zone_id(move->zone),
                 move->other);
        host->zones_moved_live++;
        for (struct resident *each = NULL; (each = move_next_resident(host, move, each)) != NULL;) {
            resident_forward(host, each, move->other);
        }
        placement_close_zone(host, move->zone);
        move_end(host, move);
    }
    drain_advance(host);
}

static void freeze(struct host *host, struct zone *zone)
{
    const zone_move *move = move_begin(host, zone, false);
    for (struct resident *each = NULL; (each = move_next_resident(host, move, each)) != NULL;) {
        resident_set_state(each, RESIDENT_MOVING);
    }
    zone_post(zone, zone_message_create(ZONE_MESSAGE_FREEZE, 0, NULL, 0));
}

static void abandon_lost_offers(struct host *host)
{
    for (queue_link *each = host->moves.first, *next = NULL; each != NULL; each = next) {
        zone_move *move = (zone_move *)each;
        next = each->next;
        if (!move->is_coming && move->other != 0 && cluster_has_left(host->cluster, move->other)) {
            move_cold(host, move, "the host that it was offered to has gone");
        }
    }
}

static void run_release(host_job *job, storage *store)
{
    (void)job;
    storage_release_zones(store);
}

static bool finish_release(host_job *job, struct host *host)
{
    (void)job;
    host->is_releasing = false;
    host->release_flush = persistence_hurry(host->persistence);
    return true;
}

/* It may have been given zones that nobody then entered, so that it never started them. */
static void release_unstarted(struct host *host)
{
    static const host_job_type type = {sizeof(host_job), run_release, finish_release, NULL};
    if (host->zones->count == 0 && host->moves.count == 0 && host->cluster->self.zones > 0 &&
        !host->is_releasing) {
        host->is_releasing = true;
        host_job_add(host, &type);
    }
}

void drain_advance(struct host *host)
{
    abandon_lost_offers(host);
    if (!host->cluster->self.is_draining || host->persistence->is_failing ||
        host->zones->is_paused || !cluster_has_other_host(host->cluster)) {
        return;
    }
    for (size_t i = 0; i < host->zones->count && host->moves.count < MAX_MOVES; i++) {
        struct zone *zone = host->zones->items[i];
        if (move_find(host, zone_id(zone), zone_row_of(zone)->copy) == NULL) {
            freeze(host, zone);
        }
    }
    release_unstarted(host);
}
