/* Claiming a character's row. */
#include "server/host/entry.h"

#include "fray/defs.h"
#include "fray/save.h"
#include "memory/heap.h"
#include "server/base/log.h"
#include "server/host/route.h"
#include "server/host/seats.h"

#include <stdlib.h>
#include <string.h>

enum {
    ZONE_ID_SIZE = 1024
};

typedef struct claim_job {
    host_job base;
    int64_t character;
    bool is_claimed_ahead;
    storage_result result;
    stored_character found;
} claim_job;

typedef struct claim_ahead_job {
    host_job base;
    buffer characters; /* their ids */
} claim_ahead_job;

void entry_reject(struct host *host, struct resident *resident, const char *reason)
{
    log_line(LOG_LEVEL_ERROR, "%s cannot enter the world: %s", resident->name, reason);
    resident_tell(host, resident, ZONE_MESSAGE_REJECTED, reason);
    resident_save(host, resident, 0, NULL, 0);
    seat_give_up(host, resident, NULL, 0);
    resident_remove(host, resident);
}

/* Where it was saved, or else the start. False if it was saved in a zone that the content lacks. */
static bool read_home(const struct host *host, struct resident *resident,
                      const stored_character *found)
{
    const fray_defs *defs = host->zones->content->defs;
    char id[ZONE_ID_SIZE];
    bool has_zone =
        found->state.size > 0 &&
        fray_character_zone(found->state.data, found->state.size, id, sizeof id) == FRAY_OK &&
        fray_defs_find(defs, FRAY_KIND_ZONE, id) != 0;
    free(resident->saved_zone);
    resident->saved_zone = heap_text(has_zone ? id : zone_list_start_id(host->zones));
    resident->saved_copy = has_zone ? found->copy : 0;
    return has_zone || found->state.size == 0;
}

/*
 * During an upgrade, a zone that this host lacks may be new, and not removed. A character is only
 * ever passed to a later host for that, so it cannot go round and round. 0 if there is none.
 */
static node_id later_host_with_other_content(const struct cluster *cluster)
{
    for (const cluster_peer *node = NULL; (node = cluster_next_peer(cluster, node)) != NULL;) {
        if (node->record.id > cluster->self.id && cluster_takes_zones(node) &&
            !cluster_is_alike(cluster, &node->record)) {
            return node->record.id;
        }
    }
    return 0;
}

/* A destination that came with it holds only for the save that was handed over. */
static void take_possession(struct host *host, struct resident *resident,
                            const stored_character *found)
{
    resident->epoch = found->epoch;
    resident->revision = found->revision;
    if (!cluster_is_alone(host->cluster) && found->login > resident->info.login) {
        resident_note_login(host, resident, found->login);
    }
    node_id better_host =
        read_home(host, resident, found) ? 0 : later_host_with_other_content(host->cluster);
    struct transfer transfer = resident->arrival->transfer;
    transfer.is_new = found->state.size == 0;
    transfer.absence = found->absence;
    resident_set_arrival(resident,
                         zone_message_create_transfer(
                             ZONE_MESSAGE_ARRIVE, resident->character, &transfer,
                             transfer.is_new ? (void *)resident->class_id : found->state.data,
                             transfer.is_new ? strlen(resident->class_id) : found->state.size));
    if (transfer.zone != NULL && transfer.revision == found->revision) {
        route_onward(host, resident);
    } else if (better_host != 0) {
        resident->saved_copy = found->copy;
        route_back_through(host, resident, better_host);
    } else {
        route_back(host, resident);
    }
}

static void run_claim(host_job *job, storage *store)
{
    claim_job *claim = (claim_job *)job;
    claim->result = storage_claim(store, claim->character, &claim->found);
}

static bool finish_claim(host_job *job, struct host *host)
{
    const claim_job *claim = (claim_job *)job;
    struct resident *resident = resident_awaiting(job, claim->character);
    if (resident == NULL) {
        return true;
    }
    if (claim->result == STORAGE_OK) {
        take_possession(host, resident, &claim->found);
    } else if (claim->result == STORAGE_TAKEN) {
        route_send_on(host, resident, claim->found.owner);
    } else if (claim->result == STORAGE_ABSENT) {
        resident_tell(host, resident, ZONE_MESSAGE_REJECTED, "");
        resident_remove(host, resident);
    } else {
        return false;
    }
    return true;
}

static void release_claim(host_job *job)
{
    buffer_free(&((claim_job *)job)->found.state);
}

static const host_job_type claim_type = {sizeof(claim_job), run_claim, finish_claim, release_claim};

void entry_claim(struct host *host, struct resident *resident)
{
    if (resident->arrival == NULL) {
        resident->arrival = zone_message_create(ZONE_MESSAGE_ARRIVE, resident->character, NULL, 0);
    }
    resident->state = RESIDENT_ENTERING;
    /* In a failover the first few then start their zones, and the rest need not look for them. */
    claim_job *claim = host_job_add_last(host, &claim_type);
    claim->character = resident->character;
    resident->job = &claim->base;
}

static void run_claim_ahead(host_job *job, storage *store)
{
    const buffer *ids = &((claim_ahead_job *)job)->characters;
    storage_claim_ahead(store, (const int64_t *)ids->data, ids->size / sizeof(int64_t));
}

static void release_claim_ahead(host_job *job)
{
    buffer_free(&((claim_ahead_job *)job)->characters);
}

void entry_sweep(struct host *host)
{
    static const host_job_type type = {sizeof(claim_ahead_job), run_claim_ahead, NULL,
                                       release_claim_ahead};
    if (cluster_is_alone(host->cluster)) {
        return; /* whose claims write nothing */
    }
    buffer ids = {0};
    for (queue_link *link = host->backlog.first; link != NULL; link = link->next) {
        claim_job *claim = (claim_job *)link;
        if (claim->base.type == &claim_type && !claim->is_claimed_ahead) {
            claim->is_claimed_ahead = true;
            buffer_add(&ids, &claim->character, sizeof claim->character);
        }
    }
    if (ids.size > 0) {
        ((claim_ahead_job *)host_job_add(host, &type))->characters = ids;
    }
}

void entry_begin(struct host *host, const zone_message *enter)
{
    struct resident *resident = resident_find(host, enter->character);
    bool is_here =
        resident != NULL && resident->state != RESIDENT_SENT && resident->state != RESIDENT_GONE;
    if (resident == NULL) {
        resident =
            resident_add(host, enter->character, enter->transfer.name, (const char *)enter->bytes);
    }
    if (enter->node != host->cluster->self.id) {
        cluster_send(host->cluster, enter->node,
                     zone_message_create(ZONE_MESSAGE_RECEIVED, enter->character, NULL, 0));
    }
    resident_set_info(host, resident, &enter->transfer.info);
    if (is_here) {
        resident_tell_place(host, resident);
        return;
    }
    if (resident->arrival == NULL || enter->transfer.zone != NULL) {
        resident_set_arrival(resident,
                             zone_message_create_transfer(ZONE_MESSAGE_ARRIVE, enter->character,
                                                          &enter->transfer, NULL, 0));
    }
    if (enter->character > 0) {
        entry_claim(host, resident);
    } else {
        take_possession(host, resident, &(stored_character){0});
    }
}
