/* A zone starts when it is needed. A server that runs alone has all but the instances already. */
#include "server/host/placement.h"

#include "fray/defs.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/host/move.h"
#include "server/storage/instances.h"

#include <stdlib.h>

const char placement_closed[] = "That way is closed just now. Try again shortly.";

/* Opens a zone, for an NPC or for nobody. */
typedef struct open_job {
    host_job base;
    placement place;
    zone_message *npc;
} open_job;

placement placement_of(const char *zone, int64_t copy)
{
    return (placement){.zone = heap_text(zone), .copy = copy};
}

void placement_free(placement *place)
{
    free(place->zone);
    zone_flags_free(&place->flags);
}

bool placement_read_flags(storage *store, const char *zone, int64_t copy, zone_flag_list *flags)
{
    return copy == 0 ? storage_read_zone_flags(store, zone, flags)
                     : storage_read_defeats(store, zone, copy, flags);
}

void placement_find(placement *place, storage *store)
{
    zone_flags_free(&place->flags);
    place->row = (zone_place){.host = store->self.id};
    bool is_placed = !store->is_shared ||
                     storage_place_zone(store, place->zone, place->copy, &place->row) == STORAGE_OK;
    if (is_placed && place->row.host == store->self.id) {
        is_placed = placement_read_flags(store, place->zone, place->copy, &place->flags);
    }
    place->refusal = is_placed ? NULL : placement_closed;
}

struct zone *placement_running_zone(const struct host *host, const char *zone, int64_t copy)
{
    return move_find(host, zone, copy) == NULL ? zone_list_find(host->zones, zone, copy) : NULL;
}

static void release_row(struct host *host, const char *zone, int64_t copy, int64_t epoch)
{
    if (!cluster_is_alone(host->cluster)) {
        persistence_save_zone(host->persistence, zone, copy, epoch, 0, true);
        host->release_flush = persistence_hurry(host->persistence);
    }
}

static struct zone *start_zone(struct host *host, placement *place)
{
    zone_origin origin = {.row = {.copy = place->copy, .epoch = place->row.epoch}};
    fray_status status = FRAY_OK;
    struct zone *zone = zone_list_create(host->zones, place->zone, &origin, &status);
    if (zone == NULL) {
        log_line(LOG_LEVEL_ERROR, "cannot start zone %s: %s", place->zone,
                 fray_status_name(status));
        release_row(host, place->zone, place->copy, place->row.epoch);
        place->refusal = placement_closed;
        return NULL;
    }
    zone_take_flags(zone, &place->flags);
    zone_list_add(host->zones, zone);
    return zone;
}

struct zone *placement_open_zone(struct host *host, placement *place, const host_job *job)
{
    if (move_find(host, place->zone, place->copy) != NULL) {
        return NULL;
    }
    struct zone *zone = zone_list_find(host->zones, place->zone, place->copy);
    /* The row may have been read just before this host gave it up, or all of its rows. */
    if (zone != NULL || job->flush < host->release_flush || host->is_releasing) {
        return zone;
    }
    if (host->cluster->self.is_draining && cluster_has_other_host(host->cluster)) {
        release_row(host, place->zone, place->copy, place->row.epoch);
        return NULL;
    }
    return start_zone(host, place);
}

void placement_close_zone(struct host *host, struct zone *zone)
{
    release_row(host, zone_id(zone), zone_row_of(zone)->copy, zone_row_of(zone)->epoch);
    zone_list_remove(host->zones, zone);
}

static void run_open(host_job *job, storage *store)
{
    placement_find(&((open_job *)job)->place, store);
}

static void spawn_npc(struct zone *zone, zone_message *npc)
{
    npc->type = ZONE_MESSAGE_ARRIVE;
    zone_post(zone, npc);
}

static bool finish_open(host_job *job, struct host *host)
{
    open_job *open = (open_job *)job;
    if (open->place.refusal != NULL) {
        return false;
    }
    bool is_here = open->place.row.host == host->cluster->self.id;
    struct zone *zone = is_here ? placement_open_zone(host, &open->place, job) : NULL;
    if (is_here && zone == NULL) {
        return open->place.refusal != NULL;
    }
    if (open->npc != NULL && is_here) {
        spawn_npc(zone, open->npc);
    } else if (open->npc != NULL) {
        cluster_send(host->cluster, open->place.row.host, open->npc);
    }
    open->npc = NULL;
    return true;
}

static void release_open(host_job *job)
{
    open_job *open = (open_job *)job;
    placement_free(&open->place);
    if (open->npc != NULL) {
        zone_message_free(open->npc);
    }
}

static void open_later(struct host *host, const char *zone, zone_message *npc)
{
    static const host_job_type type = {sizeof(open_job), run_open, finish_open, release_open};
    open_job *open = host_job_add(host, &type);
    open->place = placement_of(zone, 0);
    open->npc = npc;
}

void placement_send_npc(struct host *host, zone_message *npc)
{
    const char *id = npc->transfer.zone;
    struct zone *zone = id == NULL ? NULL : placement_running_zone(host, id, 0);
    if (zone != NULL) {
        spawn_npc(zone, npc);
    } else if (id != NULL) {
        open_later(host, id, npc);
    } else {
        zone_message_free(npc);
    }
}

static void report_loads(struct host *host)
{
    for (size_t i = 0; i < host->zones->count; i++) {
        struct zone *zone = host->zones->items[i];
        zone_row *row = zone_row_of(zone);
        int64_t players = zone_timings(zone)->players;
        if (players != row->players) {
            row->players = players;
            persistence_save_zone(host->persistence, zone_id(zone), row->copy, row->epoch, players,
                                  false);
        }
    }
}

/*
 * Starts the zones that run without players, and has those that are running replace lost
 * travellers. Every host asks for each, since only the one that a zone is given to can start it.
 */
static void review_unattended(struct host *host)
{
    const content_version *content = host->zones->content;
    if (host->checked_content == content->number &&
        host->checked_departures == host->cluster->departures) {
        return;
    }
    bool has_node_left = host->checked_departures != host->cluster->departures;
    host->checked_content = content->number;
    host->checked_departures = host->cluster->departures;
    for (fray_def def = 1; def <= fray_defs_count(content->defs, FRAY_KIND_ZONE); def++) {
        const char *id = fray_defs_id(content->defs, FRAY_KIND_ZONE, def);
        if (!zone_runs_unattended(content->defs, def)) {
            continue;
        }
        struct zone *zone = zone_list_find(host->zones, id, 0);
        if (zone == NULL) {
            open_later(host, id, NULL);
        } else if (has_node_left) {
            zone_post(zone, zone_message_create(ZONE_MESSAGE_NODE_LEFT, 0, NULL, 0));
        }
    }
}

void placement_sweep(struct host *host)
{
    if (!cluster_is_alone(host->cluster)) {
        report_loads(host);
    }
    review_unattended(host);
}
