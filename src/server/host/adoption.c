/* Taking over a zone that a draining host has offered. */
#include "server/host/move.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "net/arena.h"
#include "server/base/log.h"
#include "server/bus/bodies.h"
#include "server/host/placement.h"
#include "server/host/seats.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct adopt_job {
    host_job base;
    zone_move *move; /* for the hub's thread only */
    char *zone;
    int64_t copy, epoch;
    node_id from;
    buffer characters; /* their ids */

    storage_result result;
    zone_flag_list flags;
} adopt_job;

static void answer(struct host *host, node_id to, zone_message_type type, const char *zone,
                   int64_t copy)
{
    zone_message *message = zone_message_create_text(type, 0, zone);
    message->place.copy = copy;
    cluster_send(host->cluster, to, message);
}

static void run_adopt(host_job *job, storage *store)
{
    adopt_job *adopt = (adopt_job *)job;
    adopt->result = storage_adopt_zone(store, adopt->zone, adopt->copy, adopt->epoch, adopt->from,
                                       (const int64_t *)adopt->characters.data,
                                       adopt->characters.size / sizeof(int64_t));
    if (adopt->result == STORAGE_OK &&
        !placement_read_flags(store, adopt->zone, adopt->copy, &adopt->flags)) {
        adopt->result = STORAGE_FAILED;
    }
}

/* A reload reaches only the zones in the list, which this one has yet to join. */
static void catch_up_on_content(const struct host *host, struct zone *zone)
{
    if (zone_frozen_content(zone) != host->zones->content) {
        zone_post_reload(zone, host->zones->content);
    }
}

static bool finish_adopt(host_job *job, struct host *host)
{
    adopt_job *adopt = (adopt_job *)job;
    zone_move *move = adopt->move;
    if (adopt->result == STORAGE_OK) {
        log_line(LOG_LEVEL_INFO, "zone %s has come from node %" PRId64, adopt->zone, adopt->from);
        zone_take_flags(move->zone, &adopt->flags);
        catch_up_on_content(host, move->zone);
        for (struct resident *each = NULL; (each = move_next_resident(host, move, each)) != NULL;) {
            resident_admit(host, each, move->zone);
            seat_take(host, each, NULL, each->info.party);
        }
        zone_list_add(host->zones, move->zone);
        answer(host, adopt->from, ZONE_MESSAGE_ZONE_TAKEN, adopt->zone, adopt->copy);
    } else if (adopt->result == STORAGE_TAKEN) {
        move_reenter(host, move);
        zone_destroy(move->zone);
        answer(host, adopt->from, ZONE_MESSAGE_ZONE_REFUSED, adopt->zone, adopt->copy);
    } else {
        return false;
    }
    move_end(host, move);
    return true;
}

static void release_adopt(host_job *job)
{
    adopt_job *adopt = (adopt_job *)job;
    free(adopt->zone);
    buffer_free(&adopt->characters);
    zone_flags_free(&adopt->flags);
}

/* Its row will have the next epoch once the zone has been adopted. */
static void expect_player(struct host *host, struct zone *zone,
                          const Fray__Cluster__OfferedPlayer *player)
{
    struct resident *resident = resident_find(host, player->character);
    if (resident == NULL) {
        resident = resident_add(host, player->character, player->name, player->class_id);
    }
    resident_set_state(resident, RESIDENT_MOVING);
    resident->zone = zone;
    resident->epoch = player->epoch + 1;
    resident->revision = player->revision;
    resident_set_arrival(resident,
                         zone_message_create(ZONE_MESSAGE_ARRIVE, player->character, NULL, 0));
    resident->arrival->transfer.entity.id = player->entity;
    session_info info;
    body_read_info(player->info, &info);
    resident_set_info(host, resident, &info);
}

static void adopt_later(struct host *host, node_id from, struct zone *zone,
                        const Fray__Cluster__ZoneOffer *offer)
{
    static const host_job_type type = {sizeof(adopt_job), run_adopt, finish_adopt, release_adopt};
    adopt_job *adopt = host_job_add(host, &type);
    adopt->move = move_begin(host, zone, true);
    adopt->move->other = adopt->from = from;
    adopt->zone = heap_text(offer->zone);
    adopt->copy = offer->copy;
    adopt->epoch = offer->epoch;
    for (size_t i = 0; i < offer->n_players; i++) {
        buffer_add(&adopt->characters, &offer->players[i]->character, sizeof(int64_t));
        expect_player(host, zone, offer->players[i]);
    }
}

static bool is_text(const char *text)
{
    return body_is_text(text, strlen(text), false);
}

static bool is_well_formed(const Fray__Cluster__ZoneOffer *offer)
{
    bool is_valid = offer != NULL && is_text(offer->zone) && offer->epoch < INT64_MAX;
    for (size_t i = 0; is_valid && i < offer->n_players; i++) {
        const Fray__Cluster__OfferedPlayer *player = offer->players[i];
        session_info info;
        char name[TEXT_NAME_SIZE];
        is_valid = player->character > (i == 0 ? 0 : offer->players[i - 1]->character) &&
                   player->epoch < INT64_MAX && player->revision < INT64_MAX &&
                   player->entity != 0 && body_read_info(player->info, &info) &&
                   body_read_name(player->name, name) && is_text(player->class_id);
    }
    return is_valid;
}

/* Null if there is none. */
static const char *reason_to_refuse(const struct host *host, const Fray__Cluster__ZoneOffer *offer)
{
    if (host->cluster->self.is_draining) {
        return "this host is draining too";
    }
    if (offer->content != host->zones->content->digest ||
        offer->simulation != host->cluster->self.simulation) {
        return "its content or simulation version differs";
    }
    bool is_here = move_find(host, offer->zone, offer->copy) != NULL ||
                   zone_list_find(host->zones, offer->zone, offer->copy) != NULL;
    for (size_t i = 0; i < offer->n_players; i++) {
        const struct resident *resident = resident_find(host, offer->players[i]->character);
        is_here |= resident != NULL && resident->zone != NULL;
    }
    return is_here ? "it, or one of its characters, is here already" : NULL;
}

/* Returns why it cannot be taken, or null. */
static const char *take(struct host *host, node_id from, const Fray__Cluster__ZoneOffer *offer)
{
    const char *refusal = reason_to_refuse(host, offer);
    if (refusal != NULL) {
        return refusal;
    }
    zone_origin origin = {
        {.copy = offer->copy, .epoch = offer->epoch + 1}, offer->world.data, offer->world.len};
    fray_status status = FRAY_OK;
    struct zone *zone = zone_list_create(host->zones, offer->zone, &origin, &status);
    if (zone == NULL) {
        return fray_status_name(status);
    }
    adopt_later(host, from, zone, offer);
    return NULL;
}

void adoption_read_offer(struct host *host, const zone_message *message)
{
    arena scratch = {0};
    ProtobufCAllocator allocator = arena_allocator(&scratch);
    const Fray__Cluster__ZoneOffer *offer =
        fray__cluster__zone_offer__unpack(&allocator, message->size, message->bytes);
    const char *refusal = NULL;
    if (!is_well_formed(offer) || offer->world.len == 0) {
        log_line(LOG_LEVEL_WARNING, "dropped a malformed offer of a zone from node %" PRId64,
                 message->node);
    } else if ((refusal = take(host, message->node, offer)) != NULL) {
        log_line(LOG_LEVEL_WARNING, "cannot take zone %s from node %" PRId64 ": %s", offer->zone,
                 message->node, refusal);
        answer(host, message->node, ZONE_MESSAGE_ZONE_REFUSED, offer->zone, offer->copy);
    }
    arena_free(&scratch);
}
